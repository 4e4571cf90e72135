//! Single elements that are known, and tensors of constants.

use ir_attrs::Attr;
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Folded, Op};

use super::shape_of;
use crate::tensor::*;

/// The place in row-major order of the element that `op` reads, if that is constant and in bounds.
fn flat_position(op: ExtractOp<'_>) -> Option<i64> {
    let shape = shape_of(op.context(), op.operand_type(0))?;
    op.indices().iter().zip(shape).try_fold(0i64, |flat, (&index, size)| {
        let (index, size) = (MixedIndex::Dynamic(index).constant(op.module())?, size.get()?);
        flat.checked_mul(size)?.checked_add(index).filter(|_| (0..size).contains(&index))
    })
}

pub(super) fn fold_extract(op: ExtractOp<'_>) -> Option<Folded> {
    let (ctx, source) = (op.context(), op.module().defining_op(op.tensor())?);
    if let Some(constant) = op.constant_operand(0).filter(|it| it.as_dense_elements(ctx).is_some())
    {
        let elements = constant.as_elements(ctx).filter(|it| !it.is_empty())?;
        let position = if elements.is_splat() { 0 } else { flat_position(op)? };
        return elements.value::<Attr>(position as u64).ok().map(Folded::from);
    }
    let value = match source.info()?.name() {
        SplatOp::NAME => source.operand(0),
        FromElementsOp::NAME => *source.operands().get(flat_position(op)? as usize)?,
        _ => InsertOp::cast(source).filter(|insert| insert.indices() == op.indices())?.scalar(),
    };
    Some(value.into())
}

/// The first `count` operands of `op` as the elements of its result.
fn dense(op: Op<'_>, count: usize) -> Option<Attr> {
    let (ctx, ty) = (op.context(), op.result_types()[0]);
    let is_number = |attr: &Attr| attr.ty(ctx).is_some_and(|ty| ty.is_number());
    let constants = (0..count).map(|index| op.constant_operand(index).filter(is_number));
    let constants = constants.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())?;
    ctx.dense_elements(ty, &constants).ok()
}

pub(super) fn fold_from_elements(op: FromElementsOp<'_>) -> Option<Attr> {
    dense(op.op(), op.elements().len())
}

pub(super) fn fold_splat(op: SplatOp<'_>) -> Option<Attr> {
    dense(op.op(), 1)
}
