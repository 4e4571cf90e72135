//! The dialect's common folds and canonical patterns.

mod elements;
mod shapes;
mod slices;

use ir_attrs::{Context, Dim, Result, Type};
use ir_ops::def::Hooks;
use ir_ops::{Module, OpId, Rewriter, Value};

use super::*;

#[rustfmt::skip]
pub(super) static HOOKS: &[Hooks] = ir_ops::hooks! {
    ExtractOp { fold: elements::fold_extract }
    FromElementsOp { fold: elements::fold_from_elements }
    SplatOp { fold: elements::fold_splat }
    CastOp | BitcastOp | ConcatOp { fold: shapes::fold_same }
    CastOp { canonicalize: shapes::merge_casts }
    DimOp | ExtractOp | RankOp { canonicalize: shapes::bypass_cast }
    DimOp { fold: shapes::fold_dim }
    RankOp { fold: shapes::fold_rank }
    EmptyOp { canonicalize: shapes::make_sizes_static }
    CollapseShapeOp { fold: shapes::fold_collapse, canonicalize: shapes::merge_collapses }
    ExpandShapeOp { fold: shapes::fold_expand, canonicalize: shapes::merge_expansions }
    PadOp { fold: slices::fold_pad }
    ExtractSliceOp { fold: slices::fold_extract, canonicalize: slices::simplify_extract }
    InsertSliceOp { fold: slices::fold_insert, canonicalize: slices::simplify_insert }
};

fn shape_of(ctx: &Context, ty: Type) -> Option<&[Dim]> {
    ty.as_tensor(ctx)?.shape()
}

/// The tensor type `ty`, with another shape.
fn reshaped(ctx: &Context, ty: Type, shape: &[Dim]) -> Result<Type> {
    let encoding = ty.as_tensor(ctx).and_then(|tensor| tensor.encoding());
    ctx.tensor_type(shape, ty.element_type_or_self(ctx), encoding)
}

/// The source of the cast that defines `value`, if its type says all that the result's does.
fn exact_source(module: &Module<'_>, value: Value) -> Option<Value> {
    let (ctx, cast) = (module.context(), module.defined_by::<CastOp>(value)?);
    let (from, to) = (cast.operand_type(0).as_tensor(ctx)?, cast.result_types()[0].as_tensor(ctx)?);
    let knows_all = |to: &[Dim]| {
        from.shape()
            .is_some_and(|from| from.iter().zip(to).all(|(from, to)| to.is_dynamic() || from == to))
    };
    (from.encoding() == to.encoding() && to.shape().is_none_or(knows_all)).then(|| cast.source())
}

/// Gives the one result of `op` the more exact type `ty`. Its users get a cast to the old one.
fn refine_result(rewriter: &mut Rewriter<'_, '_>, op: OpId, ty: Type) -> Result<()> {
    let (ctx, result) = (rewriter.context(), rewriter.op(op).result(0));
    rewriter.refine_type(result, ty, |rewriter, old| {
        CastOp::build(ctx, result).result_types(&[old]).create(rewriter)
    })
}
