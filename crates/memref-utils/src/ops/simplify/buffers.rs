//! Allocations, their scopes, and copies.

use ir_attrs::{Dim, Result};
use ir_ops::def::{Effect, Traits};
use ir_ops::syntax::index_list;
use ir_ops::{Block, Matched, Op, OpId, Rewriter, Value};

use super::refine_result;
use crate::ops::*;
use crate::ranked::Ranked;

/// An allocation that is only stored to and freed goes, with those ops.
pub(super) fn erase_unread(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let buffer = rewriter.op(id).result(0);
    let is_blind = |user: Op<'_>| {
        DeallocOp::cast(user).is_some()
            || StoreOp::cast(user).is_some_and(|it| it.value() != buffer)
    };
    if !rewriter.users(buffer).all(is_blind) {
        return Ok(());
    }
    let users = Vec::from_iter(rewriter.users(buffer).map(Op::id));
    users.into_iter().chain([id]).try_for_each(|op| rewriter.erase_op(op))
}

pub(super) fn make_sizes_static(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let (ctx, op) = (rewriter.context(), rewriter.op(id));
    let group = if ViewOp::cast(op).is_some() { "sizes" } else { "dynamicSizes" };
    let (old, sizes) =
        (Ranked::new(ctx, op.result_types()[0])?, op.operand_group(group).unwrap_or_default());
    let Some((shape, rest)) = index_list::settled_shape(rewriter, old.shape, sizes) else {
        return Ok(());
    };
    let ty = old.reshaped(&shape, old.layout())?;
    rewriter.set_operand_group(id, group, &rest)?;
    refine_result(rewriter, id, ty)
}

/// A scope is not needed if nothing in it takes stack space, or another scope ends right after it.
pub(super) fn inline_scope(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<AllocaScopeOp>,
) -> Result<()> {
    let scope = op.view(rewriter);
    let may_allocate = |op: Op<'_>| {
        let is_on_heap = matches!(op.name(), AllocOp::NAME | ReallocOp::NAME);
        !is_on_heap && op.effects().is_none_or(|all| all.iter().any(|it| it.0 == Effect::Allocate))
    };
    // Loops count as scopes too, but no lowering frees their stack space after each trip.
    let is_last =
        scope.next().is_some_and(|end| end.next().is_none() && end.successors().is_empty())
            && scope.parent().is_some_and(|it| {
                it.has_trait(Traits::FUNCTION) || AllocaScopeOp::cast(it).is_some()
            });
    let is_needless = is_last || !scope.walk().skip(1).any(may_allocate);
    match scope.body_region().entry().map(Block::id).filter(|_| is_needless) {
        Some(block) => rewriter.replace_by_block(op.id(), block, &[]),
        None => Ok(()),
    }
}

pub(super) fn erase_idle_copy(rewriter: &mut Rewriter<'_, '_>, op: Matched<CopyOp>) -> Result<()> {
    let copy = op.view(rewriter);
    let is_empty =
        |ty| Ranked::cast(copy.context(), ty).is_some_and(|it| it.shape.contains(&Dim::new(0)));
    let is_idle = copy.source() == copy.target() || copy.operand_types().any(is_empty);
    if is_idle { rewriter.erase_op(op.id()) } else { Ok(()) }
}

pub(super) fn fold_alignment(op: AssumeAlignmentOp<'_>) -> Option<Value> {
    let inner = op.module().defined_by::<AssumeAlignmentOp>(op.memref())?;
    (inner.alignment().ok()? >= op.alignment().ok()?).then(|| op.memref())
}
