//! Ops that make tensors and tuples, or rearrange them by static amounts.

use ir_attrs::{Result, Type};
use ir_ops::Op;

use super::{
    Extent, Extents, Signature, Tensor, distinct_axes, ensure, expect_length, fault, quantized,
    refuse, tensor_type,
};
use crate::stablehlo::*;

/// The type of the value. The elements may be the integers that store quantized ones.
pub fn constant(op: Op<'_>) -> Result<()> {
    let (ctx, result) = (op.context(), op.result_types()[0]);
    let value = op.module().constant_value(op.result(0)).and_then(|value| value.ty(ctx));
    if value == Some(result) {
        return Ok(());
    }
    let (value, result) = (Tensor::of(ctx, value.unwrap_or(Type::NONE))?, Tensor::of(ctx, result)?);
    let stored = quantized::of(ctx, result.element).map(|scheme| scheme.storage.written_type());
    ensure!(
        value.shape == result.shape && stored == Some(value.element),
        "has a value of the type {value}, but a result of {result}"
    );
    Ok(())
}

pub fn iota(op: IotaOp<'_>) -> Result<()> {
    Tensor::of_value(*op, op.output())?.axis("iota_dimension", op.iota_dimension()?).map(drop)
}

pub fn broadcast(x: Signature<'_>) -> Result<Type> {
    let (operand, sizes) = (x.tensor(0)?, x.get(BroadcastOp::BROADCAST_SIZES)?);
    ensure!(sizes.iter().all(|&size| size >= 0), "has a negative size in `broadcast_sizes`");
    let added = sizes.iter().map(|&size| Extent::of(size));
    operand.with_extents(&Extents::from_iter(added.chain(operand.extents().map(Extent::unbounded))))
}

/// Checks where a broadcast puts the operand's dimensions. `fits` judges a static size other than
/// 1 against the one that it becomes.
pub(super) fn expect_broadcast(
    op: Op<'_>,
    dimensions: &[i64],
    fits: fn(Extent, Extent) -> bool,
) -> Result<()> {
    let (operand, result) = Tensor::ends(op)?;
    expect_length("broadcast_dimensions", dimensions.len(), operand.rank())?;
    distinct_axes(result.rank(), &[("broadcast_dimensions", dimensions)])?;
    for (from, &dimension) in operand.extents().zip(dimensions) {
        let to = result.extent(dimension as usize);
        ensure!(
            matches!(from.size, None | Some(1)) || fits(from, to),
            "cannot broadcast a size of {from} to the {to} of dimension {dimension}"
        );
    }
    quantized::broadcast(operand, result, dimensions)
}

pub fn broadcast_in_dim(op: BroadcastInDimOp<'_>) -> Result<()> {
    let (operand, result) = Tensor::ends(*op)?;
    operand.expect_elements_of(result)?;
    expect_broadcast(*op, op.broadcast_dimensions()?, |from, to| from == to)
}

pub fn reshape(op: Op<'_>) -> Result<()> {
    let (operand, result) = Tensor::ends(op)?;
    operand.expect_elements_of(result)?;
    let Some((from, to)) = operand.count().zip(result.count()) else { return Ok(()) };
    ensure!(from == to, "needs {operand} and {result} to have as many elements");
    quantized::reshape(operand, result)
}

pub fn transpose(x: Signature<'_>) -> Result<Type> {
    let (operand, permutation) = (x.tensor(0)?, x.get(TransposeOp::PERMUTATION)?);
    expect_length("permutation", permutation.len(), operand.rank())?;
    distinct_axes(operand.rank(), &[("permutation", permutation)])?;
    let moved = permutation.iter().map(|&from| operand.extent(from as usize));
    operand.with_extents(&Extents::from_iter(moved))
}

pub fn transposed_scales(op: TransposeOp<'_>) -> Result<()> {
    let (operand, result) = Tensor::ends(*op)?;
    quantized::transpose(operand, result, op.permutation()?)
}

pub fn reverse(x: Signature<'_>) -> Result<Type> {
    let operand = x.tensor(0)?;
    distinct_axes(operand.rank(), &[("dimensions", x.get(ReverseOp::DIMENSIONS)?)])?;
    Ok(operand.ty)
}

pub fn concatenate(x: Signature<'_>) -> Result<Type> {
    let first = x.tensor(0)?;
    let along = first.axis("dimension", x.get(ConcatenateOp::DIMENSION)?)?;
    let mut extents = Extents::from_iter(first.extents());
    for index in 1..x.operands.len() {
        let next = x.tensor(index)?;
        let misfit =
            || fault(format_args!("cannot join {first} and {next} along dimension {along}"));
        if next.rank() != first.rank() {
            return Err(misfit());
        }
        for (position, (all, more)) in extents.iter_mut().zip(next.extents()).enumerate() {
            let joined = if position == along { sum(*all, more) } else { all.meet(more) };
            *all = joined.ok_or_else(misfit)?;
        }
    }
    first.with_extents(&extents)
}

/// `None` if it overflows.
fn sum(a: Extent, b: Extent) -> Option<Extent> {
    match (a.size.zip(b.size), a.limit().zip(b.limit())) {
        (Some((a, b)), _) => a.checked_add(b).map(Extent::of),
        (_, Some((a, b))) => Some(Extent { size: None, bound: Some(a.checked_add(b)?) }),
        _ => Some(Extent::UNKNOWN),
    }
}

pub fn dimension_size(x: Signature<'_>) -> Result<Type> {
    x.tensor(0)?.axis("dimension", x.get(GetDimensionSizeOp::DIMENSION)?)?;
    tensor_type(x.ctx, &[], Type::I32)
}

pub fn tuple(x: Signature<'_>) -> Result<Type> {
    x.ctx.tuple_type(x.operands)
}

pub fn tuple_element(x: Signature<'_>) -> Result<Type> {
    let members = x.operands.first().and_then(|ty| ty.as_tuple(x.ctx)).unwrap_or_default();
    let index = x.get(GetTupleElementOp::INDEX)?;
    let Some(&member) = members.get(index as usize) else {
        refuse!("asks for member {index} of a tuple of {}", members.len());
    };
    Ok(member)
}

/// Each result has the type of its operand.
pub fn unchanged(x: Signature<'_>) -> Result<Vec<Type>> {
    Ok(x.operands.to_vec())
}
