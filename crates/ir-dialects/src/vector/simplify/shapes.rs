//! Ops that change a vector's shape: those that change nothing, and pairs that become one.

use ir_attrs::Result;
use ir_ops::{Folded, Matched, Op, OpId, Rewriter, Value};

use super::{dense_operand, uniform_result};
use crate::vector::*;

pub(super) fn fold_reshape(op: Op<'_>) -> Option<Folded> {
    let reshaped = || dense_operand(op, 0)?.reshape(op.result_types()[0]).ok();
    Some(uniform_result(op).or_else(reshaped).map_or(op.operand(0).into(), Folded::from))
}

/// This holds if the types are the same, which the driver checks.
pub(super) fn fold_bitcast(op: BitCastOp<'_>) -> Option<Value> {
    Some(op.source())
}

pub(super) fn merge(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let op = rewriter.op(id);
    let is_alike =
        |inner: &Op<'_>| *inner != op && inner.info().is_some() && inner.name() == op.name();
    if let Some(source) =
        rewriter.defining_op(op.operand(0)).filter(is_alike).map(|it| it.operand(0))
    {
        rewriter.set_operand(id, 0, source);
    }
    Ok(())
}

pub(super) fn fold_transpose(op: TransposeOp<'_>) -> Option<Folded> {
    let is_identity = op.permutation().ok()?.is_sorted();
    if is_identity { Some(op.vector().into()) } else { uniform_result(op.op()).map(Folded::from) }
}

pub(super) fn merge_transposes(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<TransposeOp>,
) -> Result<()> {
    let (id, view) = (op.id(), op.view(rewriter));
    if let Some(inner) =
        rewriter.defined_by::<TransposeOp>(view.vector()).filter(|it| it.id() != id)
    {
        let (source, first) = (inner.vector(), inner.permutation()?);
        let both = Vec::from_iter(view.permutation()?.iter().map(|&dim| first[dim as usize]));
        rewriter.set_operand(id, 0, source);
        TransposeOp::edit(rewriter, id)?.set(TransposeOp::PERMUTATION, &both)?;
    }
    Ok(())
}
