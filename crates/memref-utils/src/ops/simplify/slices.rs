//! `subview` and `reinterpret_cast`: constants move into their lists, and idle ones go.

use ir_attrs::{Dim, Result, StridedLayout, Type};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::syntax::slice::{self, Slice};
use ir_ops::{Matched, Op, Rewriter, Value};

use super::casts::{are_compatible, exact_source};
use super::{refine_result, replace_with_cast};
use crate::ops::*;
use crate::ranked::Ranked;

/// The type of a subview of `source` by these lists, without the dimensions that `view` drops.
fn sliced_type(view: SubViewOp<'_>, source: Type, lists: &Slice) -> Option<Type> {
    let (ctx, old) = (view.context(), view.result_types()[0]);
    let [offsets, sizes, strides] = lists.dims();
    let full = Ranked::cast(ctx, subview_type(ctx, source, &offsets, &sizes, &strides).ok()?)?;
    let (layout, dropped) = (full.strided().ok()?, view.dropped_dims().ok()?);
    let kept = |all: &[Dim]| {
        Vec::from_iter(all.iter().zip(dropped.iter()).filter(|it| !it.1).map(|it| *it.0))
    };
    let (shape, layout) =
        (kept(full.shape), StridedLayout::new(kept(layout.strides()), layout.offset()));
    let before = Ranked::cast(ctx, old)?;
    if before.shape == shape && before.strided().is_ok_and(|it| it == layout) {
        return Some(old);
    }
    full.restrided(&shape, &layout).ok().filter(|&new| are_compatible(ctx, new, old))
}

pub(super) fn simplify_subview(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<SubViewOp>,
) -> Result<()> {
    let (ctx, id, view) = (rewriter.context(), op.id(), op.view(rewriter));
    let source = exact_source(rewriter, view.source()).unwrap_or(view.source());
    let from = Ranked::new(ctx, rewriter.value_type(source))?;
    let (lists, is_new) = Slice::settled(rewriter, view.lists()?);
    if lists.is_whole(from.shape) && are_compatible(ctx, from.ty, view.result_types()[0]) {
        return replace_with_cast(rewriter, id, source);
    }
    if (!is_new && source == view.source()) || !lists.fits(view.op(), from.shape) {
        return Ok(());
    }
    let Some(ty) = sliced_type(view, from.ty, &lists) else { return Ok(()) };
    rewriter.set_operand(id, 0, source);
    slice::set_lists(rewriter, id, &lists)?;
    refine_result(rewriter, id, ty)
}

/// The source of a view that starts where its source's buffer does, as far as `reinterpret_cast` cares.
fn same_buffer(op: Op<'_>) -> Option<Value> {
    let is_at_start = |view: SubViewOp<'_>| {
        view.mixed_offsets()
            .is_ok_and(|all| all.iter().all(|it| it.constant(op.module()) == Some(0)))
    };
    let is_transparent = matches!(op.info()?.name(), CastOp::NAME | ReinterpretCastOp::NAME)
        || SubViewOp::cast(op).is_some_and(is_at_start);
    is_transparent.then(|| op.operand(0))
}

/// The memref that `view` puts together again from its own metadata.
fn rebuilt(view: ReinterpretCastOp<'_>, lists: &Slice) -> Option<Value> {
    let metadata = view.module().defined_by::<ExtractStridedMetadataOp>(view.source());
    let whole = metadata.map_or(view.source(), |it| it.source());
    let ranked = Ranked::of(view.op(), whole).ok()?;
    let layout = ranked.strided().ok()?;
    let facts = [&[layout.offset()], ranked.shape, layout.strides()].concat();
    let listed = [&lists.offsets[..], &lists.sizes, &lists.strides].concat();
    let is_same = |(at, (listed, fact)): (usize, (&MixedIndex, &Dim))| match *listed {
        MixedIndex::Static(constant) => fact.get() == Some(constant),
        MixedIndex::Dynamic(value) => metadata.is_some_and(|it| it.result(at + 1) == value),
    };
    let fits = are_compatible(view.context(), ranked.ty, view.result_types()[0]);
    (fits && listed.iter().zip(&facts).enumerate().all(is_same)).then_some(whole)
}

pub(super) fn simplify_reinterpret(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<ReinterpretCastOp>,
) -> Result<()> {
    let (id, view) = (op.id(), op.view(rewriter));
    let (lists, is_new) = Slice::settled(rewriter, view.lists()?);
    if let Some(whole) = rebuilt(view, &lists) {
        return replace_with_cast(rewriter, id, whole);
    }
    let earlier =
        rewriter.defining_op(view.source()).filter(|it| it.id() != id).and_then(same_buffer);
    if let Some(source) = earlier {
        rewriter.set_operand(id, 0, source);
    }
    if is_new { slice::set_lists(rewriter, id, &lists) } else { Ok(()) }
}
