//! Casts, sizes and reshapes.

use ir_attrs::{Attr, Result};
use ir_ops::def::compatible_shapes;
use ir_ops::syntax::index_list::{self, MixedIndex};
use ir_ops::syntax::reassociation;
use ir_ops::{Folded, Matched, Op, OpId, Rewriter, Value};

use super::{exact_source, refine_result, reshaped, shape_of};
use crate::tensor::*;

/// An op that makes of its one operand a tensor of the same type.
pub(super) fn fold_same(op: Op<'_>) -> Option<Value> {
    (op.operands().len() == 1).then(|| op.operand(0))
}

pub(super) fn merge_casts(rewriter: &mut Rewriter<'_, '_>, op: Matched<CastOp>) -> Result<()> {
    let (ctx, cast) = (rewriter.context(), op.view(rewriter));
    let is_valid = |first: &CastOp<'_>| {
        let shapes =
            shape_of(ctx, first.operand_type(0)).zip(shape_of(ctx, cast.result_types()[0]));
        first.id() != op.id() && shapes.is_none_or(|(from, to)| compatible_shapes(from, to))
    };
    if let Some(source) =
        rewriter.defined_by::<CastOp>(cast.source()).filter(is_valid).map(CastOp::source)
    {
        rewriter.set_operand(op.id(), 0, source);
    }
    Ok(())
}

pub(super) fn bypass_cast(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let is_ranked =
        |&source: &Value| shape_of(rewriter.context(), rewriter.value_type(source)).is_some();
    if let Some(source) = exact_source(rewriter, rewriter.op(id).operand(0)).filter(is_ranked) {
        rewriter.set_operand(id, 0, source);
    }
    Ok(())
}

pub(super) fn fold_rank(op: RankOp<'_>) -> Option<Attr> {
    Some(op.context().index_attr(shape_of(op.context(), op.operand_type(0))?.len() as i64))
}

pub(super) fn fold_dim(op: DimOp<'_>) -> Option<Folded> {
    let ctx = op.context();
    let dim = usize::try_from(op.constant_operand(1)?.as_i64(ctx)?).ok()?;
    let shape = shape_of(ctx, op.operand_type(0))?;
    if let Some(size) = shape.get(dim)?.get() {
        return Some(ctx.index_attr(size).into());
    }
    let source = op.module().defining_op(op.source())?;
    let position = shape[..dim].iter().filter(|size| size.is_dynamic()).count();
    let size = match source.info()?.name() {
        EmptyOp::NAME | GenerateOp::NAME => (*source.operands().get(position)?).into(),
        SplatOp::NAME => (*source.operands().get(position + 1)?).into(),
        ExpandShapeOp::NAME => *ExpandShapeOp::cast(source)?.mixed_output_shape().ok()?.get(dim)?,
        _ => {
            let slice = ExtractSliceOp::cast(source)?;
            let (sizes, dropped) = (slice.mixed_sizes().ok()?, slice.dropped_dims().ok()?);
            *sizes.iter().zip(dropped.iter()).filter(|it| !it.1).nth(dim)?.0
        }
    };
    Some(match size {
        MixedIndex::Static(size) => ctx.index_attr(size).into(),
        MixedIndex::Dynamic(size) => size.into(),
    })
}

pub(super) fn make_sizes_static(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<EmptyOp>,
) -> Result<()> {
    let (ctx, empty) = (rewriter.context(), op.view(rewriter));
    let old = empty.result_types()[0];
    let settled =
        shape_of(ctx, old).and_then(|it| index_list::settled_shape(rewriter, it, empty.operands()));
    let Some((shape, rest)) = settled else { return Ok(()) };
    rewriter.set_operands(op.id(), &rest);
    refine_result(rewriter, op.id(), reshaped(ctx, old, &shape)?)
}

/// The constant that a reshape makes of a constant.
fn reshaped_constant(op: Op<'_>) -> Option<Folded> {
    let constant =
        op.constant_operand(0).filter(|it| it.as_dense_elements(op.context()).is_some())?;
    constant.as_elements(op.context())?.reshape(op.result_types()[0]).ok().map(Folded::from)
}

pub(super) fn fold_collapse(op: CollapseShapeOp<'_>) -> Option<Folded> {
    let inner = op.module().defined_by::<ExpandShapeOp>(op.src());
    let undone = inner.filter(|inner| inner.groups().ok() == op.groups().ok());
    reshaped_constant(op.op()).or(Some(undone.map_or(op.src(), |inner| inner.src()).into()))
}

pub(super) fn fold_expand(op: ExpandShapeOp<'_>) -> Option<Folded> {
    let (groups, shape) = (op.groups().ok()?, shape_of(op.context(), op.result_types()[0])?);
    let undone = op.module().defined_by::<CollapseShapeOp>(op.src()).filter(|inner| {
        inner.groups().is_ok_and(|it| it == groups) && reassociation::has_one_split(&groups, shape)
    });
    reshaped_constant(op.op()).or(Some(undone.map_or(op.src(), |inner| inner.src()).into()))
}

pub(super) fn merge_collapses(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<CollapseShapeOp>,
) -> Result<()> {
    let (ctx, id, view) = (rewriter.context(), op.id(), op.view(rewriter));
    if let Some(inner) =
        rewriter.defined_by::<CollapseShapeOp>(view.src()).filter(|it| it.id() != id)
    {
        let (source, groups) =
            (inner.src(), reassociation::compose(&view.groups()?, &inner.groups()?));
        rewriter.set_operand(id, 0, source);
        CollapseShapeOp::edit(rewriter, id)?
            .set(CollapseShapeOp::REASSOCIATION, &reassociation::attrs(ctx, &groups)?)?;
    }
    Ok(())
}

pub(super) fn merge_expansions(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<ExpandShapeOp>,
) -> Result<()> {
    let (ctx, id, view) = (rewriter.context(), op.id(), op.view(rewriter));
    if let Some(inner) = rewriter.defined_by::<ExpandShapeOp>(view.src()).filter(|it| it.id() != id)
    {
        let (source, groups) =
            (inner.src(), reassociation::compose(&inner.groups()?, &view.groups()?));
        rewriter.set_operand(id, 0, source);
        ExpandShapeOp::edit(rewriter, id)?
            .set(ExpandShapeOp::REASSOCIATION, &reassociation::attrs(ctx, &groups)?)?;
    }
    Ok(())
}
