//! Parts of a vector that are known from how it was made.

use ir_attrs::{Attr, Dim, Element, Result, Type};
use ir_ops::syntax::index_list::{self, MixedIndex};
use ir_ops::{Folded, Matched, Op, OpId, Rewriter, Value};

use super::{dense_operand, uniform_result};
use crate::vector::*;

/// Empty for a scalar. `None` for a scalable vector, whose length is not known.
fn fixed_shape(op: Op<'_>, ty: Type) -> Option<&[Dim]> {
    match ty.as_vector(op.context()) {
        Some(vector) => (!vector.is_scalable()).then(|| vector.shape()),
        None => Some(&[]),
    }
}

/// Where the part at `position` starts in row-major order, and how many elements it has.
fn span(shape: &[Dim], position: &[i64]) -> Option<(u64, u64)> {
    let (mut start, mut length) = (0u64, 1u64);
    for (dim, size) in shape.iter().enumerate() {
        let size = u64::try_from(size.get()?).ok()?;
        let index = position
            .get(dim)
            .map_or(Some(0), |&it| u64::try_from(it).ok().filter(|&it| it < size))?;
        start = start.checked_mul(size)?.checked_add(index)?;
        length = length.checked_mul(if dim < position.len() { 1 } else { size })?;
    }
    Some((start, length))
}

fn is_static(position: &[i64]) -> bool {
    position.iter().all(|&index| index >= 0)
}

pub(super) fn fold_extract(op: ExtractOp<'_>) -> Option<Folded> {
    let (ctx, ty, position) = (op.context(), op.result_types()[0], op.static_position().ok()?);
    if position.is_empty() && op.operand_type(0) == ty {
        return Some(op.source().into());
    } else if let Some(uniform) = uniform_result(op.op()) {
        return Some(uniform.into());
    }
    let source = op.module().defining_op(op.source())?;
    let place = || span(fixed_shape(op.op(), op.operand_type(0))?, position);
    if let Some(elements) = dense_operand(op.op(), 0) {
        let (start, length) = place()?;
        if ty.as_vector(ctx).is_none() {
            return elements.value::<Attr>(start).ok().map(Folded::from);
        }
        let part = (start..start + length).map(|at| elements.value::<Element<'_>>(at).ok());
        return ctx.dense_elements(ty, &part.collect::<Option<Vec<_>>>()?).ok().map(Folded::from);
    }
    let value = match source.info()?.name() {
        BroadcastOp::NAME => source.operand(0),
        FromElementsOp::NAME => *source.operands().get(place()?.0 as usize)?,
        _ => {
            let insert = InsertOp::cast(source)?;
            (insert.position().ok()? == op.position().ok()?).then(|| insert.value_to_store())?
        }
    };
    Some(value.into())
}

/// How many inserts an extract looks past, so that long chains cost linear time.
const MAX_SKIPPED: usize = 64;

pub(super) fn simplify_extract(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<ExtractOp>,
) -> Result<()> {
    settle_position(rewriter, op.id())?;
    let view = op.view(rewriter);
    let position = view.static_position()?;
    let elsewhere = |&vector: &Value| {
        let insert = rewriter.defined_by::<InsertOp>(vector)?;
        let other = insert.static_position().ok()?;
        let is_apart = is_static(position)
            && is_static(other)
            && position.iter().zip(other).any(|(a, b)| a != b);
        is_apart.then(|| insert.dest())
    };
    let earlier = std::iter::successors(elsewhere(&view.source()), elsewhere).take(MAX_SKIPPED + 1);
    if let Some((_, source)) = earlier.enumerate().last().filter(|it| it.0 < MAX_SKIPPED) {
        rewriter.set_operand(op.id(), 0, source);
    }
    Ok(())
}

/// Moves the constant indices of an extract or an insert, if they are in bounds, into its attribute.
pub(super) fn settle_position(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let (ctx, op) = (rewriter.context(), rewriter.op(id));
    let (written, whole) = match (ExtractOp::cast(op), InsertOp::cast(op)) {
        (Some(it), _) if !it.dynamic_position().is_empty() => (it.position()?, op.operand_type(0)),
        (_, Some(it)) if !it.dynamic_position().is_empty() => (it.position()?, op.operand_type(1)),
        _ => return Ok(()),
    };
    let shape = whole.as_vector(ctx).map_or(&[][..], |vector| vector.shape());
    let settled = Vec::from_iter(written.iter().zip(shape).map(|(&index, size)| {
        let constant = index.constant(rewriter).filter(|it| (0..size.to_raw()).contains(it));
        constant.map_or(index, MixedIndex::Static)
    }));
    if settled != written {
        let (statics, values) = index_list::split(settled);
        rewriter.set_operand_group(id, "dynamic_position", &values)?;
        rewriter.set_property(
            id,
            ctx.name("static_position"),
            ctx.dense_array(Type::I64, &statics)?,
        )?;
    }
    Ok(())
}

/// Each insert into a constant makes a new one, so only short vectors are folded.
const MAX_INSERTED_INTO: u64 = 256;

pub(super) fn fold_insert(op: InsertOp<'_>) -> Option<Folded> {
    let (ctx, ty, position) = (op.context(), op.result_types()[0], op.static_position().ok()?);
    if position.is_empty() && op.operand_type(0) == ty {
        return Some(op.value_to_store().into());
    }
    let extract = op.module().defined_by::<ExtractOp>(op.value_to_store());
    if extract
        .is_some_and(|it| it.source() == op.dest() && it.position().ok() == op.position().ok())
    {
        return Some(op.dest().into());
    }
    let whole = dense_operand(op.op(), 1).filter(|it| it.len() <= MAX_INSERTED_INTO)?;
    let (start, length) = span(fixed_shape(op.op(), ty)?, position)?;
    let part = match dense_operand(op.op(), 0) {
        Some(part) => part.values::<Attr>().ok()?.collect(),
        None => vec![op.constant_operand(0).filter(|it| it.ty(ctx).is_some_and(Type::is_number))?],
    };
    let mut elements = Vec::from_iter(whole.values::<Attr>().ok()?);
    elements.splice(start as usize..(start + length) as usize, part);
    ctx.dense_elements(ty, &elements).ok().map(Folded::from)
}

/// A slice of the whole vector's type is that vector.
pub(super) fn fold_extract_slice(op: ExtractStridedSliceOp<'_>) -> Option<Folded> {
    Some(uniform_result(op.op()).map_or(op.source().into(), Folded::from))
}

pub(super) fn fold_insert_slice(op: InsertStridedSliceOp<'_>) -> Option<Value> {
    Some(op.value_to_store())
}

pub(super) fn fold_from_elements(op: FromElementsOp<'_>) -> Option<Folded> {
    let (ctx, elements) = (op.context(), op.elements());
    let split = op.module().defined_by::<ToElementsOp>(*elements.first()?);
    if let Some(split) = split.filter(|split| split.results() == elements) {
        return Some(split.source().into());
    }
    let is_number = |attr: &Attr| attr.ty(ctx).is_some_and(Type::is_number);
    let constants = (0..elements.len()).map(|index| op.constant_operand(index).filter(is_number));
    ctx.dense_elements(op.result_types()[0], &constants.collect::<Option<Vec<_>>>()?)
        .ok()
        .map(Folded::from)
}

pub(super) fn fold_to_elements(op: ToElementsOp<'_>) -> Option<Folded> {
    let joined = op.module().defined_by::<FromElementsOp>(op.source())?;
    Some(joined.elements().iter().copied().collect())
}

pub(super) fn fold_shuffle(op: ShuffleOp<'_>) -> Option<Value> {
    let mask = op.mask().ok()?;
    let first = fixed_shape(op.op(), op.operand_type(0))?.first()?.get()?;
    let runs_from = |start: i64| mask.iter().copied().eq(start..start + mask.len() as i64);
    [(0, op.v1()), (first, op.v2())].into_iter().find(|it| runs_from(it.0)).map(|it| it.1)
}
