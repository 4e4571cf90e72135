//! Reshapes and transposes that cancel or merge.

use ir_attrs::Result;
use ir_ops::syntax::reassociation;
use ir_ops::{Matched, Rewriter, Value};

use super::casts::{are_compatible, exact_source};
use super::{refine_result, replace_with_cast};
use crate::ops::*;
use crate::ranked::Ranked;

pub(super) fn fold_collapse(op: CollapseShapeOp<'_>) -> Option<Value> {
    let inner = op.module().defined_by::<ExpandShapeOp>(op.src());
    let undone = inner.filter(|inner| inner.groups().ok() == op.groups().ok());
    Some(undone.map_or(op.src(), |inner| inner.src()))
}

pub(super) fn fold_expand(op: ExpandShapeOp<'_>) -> Option<Value> {
    let (groups, shape) = (op.groups().ok()?, Ranked::of(op.op(), op.result()).ok()?.shape);
    let inner = op.module().defined_by::<CollapseShapeOp>(op.src());
    let undone = inner.filter(|inner| {
        inner.groups().is_ok_and(|it| it == groups) && reassociation::has_one_split(&groups, shape)
    });
    Some(undone.map_or(op.src(), |inner| inner.src()))
}

pub(super) fn merge_collapses(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<CollapseShapeOp>,
) -> Result<()> {
    let (ctx, id, view) = (rewriter.context(), op.id(), op.view(rewriter));
    let (old, groups) = (view.result_types()[0], view.groups()?);
    let inner = rewriter.defined_by::<CollapseShapeOp>(view.src()).filter(|it| it.id() != id);
    let (source, groups) = match (inner, exact_source(rewriter, view.src())) {
        (Some(inner), _) => (inner.src(), reassociation::compose(&groups, &inner.groups()?)),
        (None, Some(source)) => (source, groups.to_vec()),
        (None, None) => return Ok(()),
    };
    let ty = collapsed_type(ctx, rewriter.value_type(source), &groups);
    let Some(ty) = ty.ok().filter(|&ty| are_compatible(ctx, ty, old)) else { return Ok(()) };
    rewriter.set_operand(id, 0, source);
    CollapseShapeOp::edit(rewriter, id)?
        .set(CollapseShapeOp::REASSOCIATION, &reassociation::attrs(ctx, &groups)?)?;
    refine_result(rewriter, id, ty)
}

pub(super) fn merge_expansions(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<ExpandShapeOp>,
) -> Result<()> {
    let (ctx, id, view) = (rewriter.context(), op.id(), op.view(rewriter));
    let Some(inner) = rewriter.defined_by::<ExpandShapeOp>(view.src()).filter(|it| it.id() != id)
    else {
        return Ok(());
    };
    let (source, result) = (inner.src(), Ranked::new(ctx, view.result_types()[0])?);
    let groups = reassociation::compose(&inner.groups()?, &view.groups()?);
    if expanded_type(ctx, inner.operand_type(0), result.shape, &groups).ok() == Some(result.ty) {
        rewriter.set_operand(id, 0, source);
        ExpandShapeOp::edit(rewriter, id)?
            .set(ExpandShapeOp::REASSOCIATION, &reassociation::attrs(ctx, &groups)?)?;
    }
    Ok(())
}

pub(super) fn simplify_transpose(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<TransposeOp>,
) -> Result<()> {
    let (ctx, id, view) = (rewriter.context(), op.id(), op.view(rewriter));
    let (source, permutation) = (view.in_(), view.permutation()?);
    if permutation.is_identity(ctx)
        && are_compatible(ctx, view.operand_type(0), view.result_types()[0])
    {
        return replace_with_cast(rewriter, id, source);
    }
    if let Some(inner) = rewriter.defined_by::<TransposeOp>(source).filter(|it| it.id() != id) {
        let (source, both) = (inner.in_(), permutation.compose(ctx, inner.permutation()?)?);
        rewriter.set_operand(id, 0, source);
        TransposeOp::edit(rewriter, id)?.set(TransposeOp::PERMUTATION, both)?;
    }
    Ok(())
}
