//! Slices and pads that take or give the whole tensor, and constants that move into their lists.

use ir_attrs::{Dim, Result};
use ir_ops::syntax::slice::{self, Slice};
use ir_ops::{Folded, Matched, Rewriter, Value};

use super::{exact_source, refine_result, reshaped, shape_of};
use crate::tensor::*;

pub(super) fn fold_pad(op: PadOp<'_>) -> Option<Value> {
    let (low, high) = (op.mixed_low().ok()?, op.mixed_high().ok()?);
    let adds_nothing = low.iter().chain(&high).all(|it| it.constant(op.module()) == Some(0));
    (adds_nothing && !op.nofold().ok()?).then(|| op.source())
}

pub(super) fn fold_extract(op: ExtractSliceOp<'_>) -> Option<Folded> {
    let (ctx, module, lists) = (op.context(), op.module(), op.lists().ok()?);
    if let Some(constant) = op.constant_operand(0).filter(|it| it.as_dense_elements(ctx).is_some())
    {
        let element = constant.as_elements(ctx)?.splat_value::<ir_attrs::Element<'_>>().ok()?;
        if let Some(splat) =
            element.and_then(|it| ctx.splat_elements(op.result_types()[0], it).ok())
        {
            return Some(splat.into());
        }
    }
    if Slice::settled(module, lists).0.is_whole(shape_of(ctx, op.operand_type(0))?) {
        return Some(op.source().into());
    }
    let insert = module.defined_by::<InsertSliceOp>(op.source())?;
    (insert.lists().ok()? == lists).then(|| insert.source().into())
}

pub(super) fn fold_insert(op: InsertSliceOp<'_>) -> Option<Value> {
    let (ctx, module, lists) = (op.context(), op.module(), op.lists().ok()?);
    if Slice::settled(module, lists).0.is_whole(shape_of(ctx, op.result_types()[0])?) {
        return Some(op.source());
    }
    let is_put_back = module.defined_by::<ExtractSliceOp>(op.source()).is_some_and(|extract| {
        extract.source() == op.dest() && extract.lists().is_ok_and(|it| it == lists)
    });
    (is_put_back || lists[1].0.contains(&0)).then(|| op.dest())
}

fn kept_sizes(lists: &Slice, dropped: &[bool]) -> Vec<Dim> {
    let [_, sizes, _] = lists.dims();
    sizes.into_iter().zip(dropped).filter(|it| !it.1).map(|it| it.0).collect()
}

pub(super) fn simplify_extract(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<ExtractSliceOp>,
) -> Result<()> {
    let (ctx, id, view) = (rewriter.context(), op.id(), op.view(rewriter));
    let source = exact_source(rewriter, view.source()).unwrap_or(view.source());
    let (lists, is_new) = Slice::settled(rewriter, view.lists()?);
    let fits =
        || shape_of(ctx, rewriter.value_type(source)).is_some_and(|it| lists.fits(view.op(), it));
    if (!is_new && source == view.source()) || !fits() {
        return Ok(());
    }
    let ty = reshaped(ctx, view.result_types()[0], &kept_sizes(&lists, &view.dropped_dims()?))?;
    rewriter.set_operand(id, 0, source);
    slice::set_lists(rewriter, id, &lists)?;
    refine_result(rewriter, id, ty)
}

pub(super) fn simplify_insert(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<InsertSliceOp>,
) -> Result<()> {
    let (ctx, id, view) = (rewriter.context(), op.id(), op.view(rewriter));
    let earlier = rewriter.defined_by::<InsertSliceOp>(view.dest()).filter(|it| it.id() != id);
    if let Some(overwritten) = earlier.filter(|it| it.lists().ok() == view.lists().ok()) {
        let dest = overwritten.dest();
        rewriter.set_operand(id, 1, dest);
        return Ok(());
    }
    let (lists, is_new) = Slice::settled(rewriter, view.lists()?);
    if !is_new || !shape_of(ctx, view.result_types()[0]).is_some_and(|it| lists.fits(view.op(), it))
    {
        return Ok(());
    }
    let (source, old) = (view.source(), view.operand_type(0));
    let ty = reshaped(ctx, old, &kept_sizes(&lists, &view.dropped_dims()?))?;
    if ty != old {
        let exact = CastOp::build(ctx, source).result_types(&[ty]).value(rewriter)?;
        rewriter.set_operand(id, 0, exact);
    }
    slice::set_lists(rewriter, id, &lists)
}
