//! The checks that all structured ops share. Those of single ops are in the files beside this.

pub(super) mod contraction;
pub(super) mod relayout;
pub(super) mod shapes;
pub(super) mod winograd;

use ir_attrs::{AffineMap, Dim, Result, Type, TypeKind};
use ir_ops::syntax::control_flow::verify_same_types;
use ir_ops::{Op, Value};
use smallvec::{SmallVec, smallvec};

use super::structured::{Family, element_of};
use super::{IndexOp, Structured};

pub(super) fn structured(op: Op<'_>) -> Result<()> {
    let Some(view) = Structured::cast(op) else { return Ok(()) };
    let (ctx, body) = (op.context(), view.body());
    destinations(op, view.outputs())?;
    let has = |kind| op.operand_types().any(|ty| ty.kind() == kind);
    if !op.operands().is_empty() && has(TypeKind::Tensor) == has(TypeKind::MemRef) {
        return Err(op.error("needs either tensors or memrefs among its operands, and not both"));
    }
    let (maps, loop_count) = (view.maps()?, view.loop_count()?);
    verify_maps(view, &maps, loop_count)?;
    verify_bounds(view, &maps, &view.ranges(&maps, loop_count)?)?;
    if !body.has_one_block() {
        return Err(op.error("needs a body of one block"));
    }
    let elements = ("elements of its operands", op.operand_types().map(|ty| element_of(ctx, ty)));
    verify_same_types(op, ("block arguments", op.module().types_of(body.arguments())), elements)?;
    match view.kind().family {
        Family::Contraction => contraction::verify_family(view, &maps),
        Family::Convolution => contraction::verify_convolution(view, &maps, loop_count),
        Family::Other => Ok(()),
    }
}

/// Checks that each output is a memref, or a tensor with a result of its type.
fn destinations(op: Op<'_>, outputs: &[Value]) -> Result<()> {
    let is_tensor = |ty: &Type| ty.kind() == TypeKind::Tensor;
    let outputs = op.module().types_of(outputs);
    if let Some(ty) = outputs.clone().find(|ty| !is_tensor(ty) && ty.kind() != TypeKind::MemRef) {
        return Err(op.type_error([ty], "needs its outputs to be tensors or memrefs"));
    }
    let (results, tensors) =
        (op.result_types().iter().copied().filter(is_tensor), outputs.filter(is_tensor));
    if results.clone().eq(tensors.clone()) {
        return Ok(());
    }
    let (results, tensors) = (Vec::from_iter(results), Vec::from_iter(tensors));
    verify_same_types(op, ("results", results.into_iter()), ("tensor outputs", tensors.into_iter()))
}

fn verify_maps(view: Structured<'_>, maps: &[AffineMap], loop_count: usize) -> Result<()> {
    let (op, ctx) = (view.op(), view.op().context());
    let (count, operands) = (maps.len(), op.operands().len());
    if count != operands {
        return Err(op.error(format_args!("has {operands} operands, but {count} indexing maps")));
    }
    for (index, (map, &operand)) in maps.iter().zip(op.operands()).enumerate() {
        let (dims, results) = (map.dim_count(ctx) as usize, map.results(ctx).len());
        let rank = view.shape(operand).len();
        let fault = if map.symbol_count(ctx) != 0 {
            "has symbols".to_owned()
        } else if dims != loop_count {
            format!("takes {dims} loops, not {loop_count}")
        } else if results != rank {
            format!("gives {results} indices for a rank of {rank}")
        } else {
            continue;
        };
        return Err(op.error(format_args!("has a map for operand {index} that {fault}")));
    }
    Ok(())
}

/// Where all ranges are static, checks the indices at the first and the last point of the nest.
fn verify_bounds(view: Structured<'_>, maps: &[AffineMap], ranges: &[Dim]) -> Result<()> {
    let (op, ctx) = (view.op(), view.op().context());
    let last: Option<SmallVec<[i64; 10]>> = ranges.iter().map(|it| Some(it.get()? - 1)).collect();
    let Some(last) = last else { return Ok(()) };
    let first: SmallVec<[i64; 10]> = smallvec![0; last.len()];
    for (position, (map, &operand)) in maps.iter().zip(op.operands()).enumerate() {
        for (dim, (index, size)) in map.results(ctx).iter().zip(view.shape(operand)).enumerate() {
            let Some(size) = size.get().filter(|&size| size != 0) else { continue };
            let fault = match index.as_dim().map(|it| last[it as usize] + 1) {
                Some(range) if range == size => continue,
                Some(range) => format!("runs over {range} elements"),
                None => {
                    let ends = [&first, &last].map(|point| index.evaluate(ctx, point, &[]));
                    match ends.into_iter().flatten().find(|end| !(0..size).contains(end)) {
                        Some(end) => format!("reaches index {end}"),
                        None => continue,
                    }
                }
            };
            return Err(op.error(format_args!(
                "{fault} of dimension {dim} of operand {position}, whose size is {size}"
            )));
        }
    }
    Ok(())
}

/// The structured op around `op`, or `None` if that is unknown and so may be one.
fn enclosing(op: Op<'_>) -> Result<Option<Structured<'_>>> {
    match op.parent() {
        Some(parent) if parent.info().is_none() => Ok(None),
        parent => match parent.and_then(Structured::cast) {
            None => Err(op.error("must be directly inside a structured op of `linalg`")),
            found => Ok(found),
        },
    }
}

pub(super) fn verify_yield(op: Op<'_>) -> Result<()> {
    let Some(parent) = enclosing(op)? else { return Ok(()) };
    let elements = op.module().types_of(parent.outputs()).map(|ty| element_of(op.context(), ty));
    verify_same_types(op, ("operands", op.operand_types()), ("elements of the outputs", elements))
}

pub(super) fn verify_index(op: IndexOp<'_>) -> Result<()> {
    let Some(parent) = enclosing(op.op())? else { return Ok(()) };
    let (dim, count) = (op.dim()?, parent.loop_count()?);
    if dim >= count as i64 {
        return Err(op.error(format_args!("asks for loop {dim}, but there are {count}")));
    }
    Ok(())
}

/// The sizes of a value of any shaped type. One without a rank has none.
fn shape(op: Op<'_>, value: Value) -> &[Dim] {
    let shaped = op.module().value_type(value).as_shaped(op.context());
    shaped.and_then(|shaped| shaped.shape()).unwrap_or_default()
}

fn wrong_shape(op: Op<'_>, role: &str, wanted: &[Dim], found: &[Dim]) -> ir_attrs::Error {
    op.error(format_args!("needs its {role} to have the shape {wanted:?}, not {found:?}"))
}
