//! Masks that are all set or all clear, and the accesses that the latter switch off.

use ir_attrs::{Attr, Result};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Op, OpId, Rewriter, Value, fold};

use crate::vector::*;

pub(super) fn fold_uniform(op: Op<'_>) -> Option<Attr> {
    let (ctx, ty) = (op.context(), op.result_types()[0]);
    let bounds: Vec<_> = match ConstantMaskOp::cast(op) {
        Some(mask) => mask.mask_dim_sizes().ok()?.iter().copied().map(Some).collect(),
        None => {
            op.operands().iter().map(|&it| MixedIndex::Dynamic(it).constant(op.module())).collect()
        }
    };
    if bounds.iter().flatten().any(|&bound| bound <= 0) {
        return fold::splat(ctx, ty, false);
    }
    let vector = ty.as_vector(ctx).filter(|vector| !vector.is_scalable())?;
    let covers = |(dim, &bound): (usize, &Option<i64>)| {
        bound >= vector.shape().get(dim).map_or(Some(1), |it| it.get())
    };
    fold::splat(ctx, ty, bounds.iter().enumerate().all(covers).then_some(true)?)
}

fn is_switched_off(op: Op<'_>) -> bool {
    matches!(op.operand_group("mask"), Some(&[mask]) if fold::uniform(op.module(), mask) == Some(false))
}

pub(super) fn fold_idle_load(op: Op<'_>) -> Option<Value> {
    op.operand_group("pass_thru").filter(|_| is_switched_off(op))?.first().copied()
}

pub(super) fn erase_idle_store(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let op = rewriter.op(id);
    if !is_switched_off(op) {
        return Ok(());
    }
    // One on a tensor gives that tensor.
    let unchanged = op.operands()[..op.results().len()].to_vec();
    rewriter.replace_op(id, unchanged)
}
