//! The dialect's folds and canonical patterns.

mod buffers;
mod casts;
mod queries;
mod reshapes;
mod slices;

use ir_attrs::{Result, Type};
use ir_ops::def::Hooks;
use ir_ops::{OpId, Rewriter, Value, simplify_passed_values};

use super::*;

#[rustfmt::skip]
pub(super) static HOOKS: &[Hooks] = ir_ops::hooks! {
    AllocOp | AllocaOp { canonicalize: buffers::erase_unread }
    AllocOp | AllocaOp | ViewOp { canonicalize: buffers::make_sizes_static }
    AllocaScopeOp { canonicalize: buffers::inline_scope }
    AllocaScopeOp { canonicalize: simplify_passed_values }
    CopyOp { canonicalize: buffers::erase_idle_copy }
    AssumeAlignmentOp { fold: buffers::fold_alignment }

    CastOp | MemorySpaceCastOp { fold: casts::fold_round_trip, canonicalize: casts::merge }
    CastOp { canonicalize: casts::bypass_for_users }
    LoadOp | StoreOp | AtomicRMWOp | PrefetchOp | CopyOp | DeallocOp | DimOp | RankOp | ExtractStridedMetadataOp {
        canonicalize: casts::bypass
    }

    DimOp { fold: queries::fold_dim }
    RankOp { fold: queries::fold_rank }
    ExtractStridedMetadataOp { canonicalize: queries::use_static_metadata }

    SubViewOp { canonicalize: slices::simplify_subview }
    ReinterpretCastOp { canonicalize: slices::simplify_reinterpret }
    CollapseShapeOp { fold: reshapes::fold_collapse, canonicalize: reshapes::merge_collapses }
    ExpandShapeOp { fold: reshapes::fold_expand, canonicalize: reshapes::merge_expansions }
    TransposeOp { canonicalize: reshapes::simplify_transpose }
};

/// Replaces the one result of `op` by `value`, which is cast if it has another type.
fn replace_with_cast(rewriter: &mut Rewriter<'_, '_>, op: OpId, mut value: Value) -> Result<()> {
    let ty = rewriter.op(op).result_types()[0];
    if rewriter.value_type(value) != ty {
        value = CastOp::build(rewriter.context(), value).result_types(&[ty]).value(rewriter)?;
    }
    rewriter.replace_op(op, value)
}

/// Gives the one result of `op` the more exact type `ty`. Its users get a cast to the old one.
fn refine_result(rewriter: &mut Rewriter<'_, '_>, op: OpId, ty: Type) -> Result<()> {
    let (ctx, result) = (rewriter.context(), rewriter.op(op).result(0));
    rewriter.refine_type(result, ty, |at, old| {
        CastOp::build(ctx, result).result_types(&[old]).create(at)
    })
}
