//! Sizes, ranks and strides that a type or a view tells.

use ir_attrs::{Attr, Result, Type};
use ir_ops::dialects::arith;
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Folded, Matched, Op, Rewriter};

use crate::ops::*;
use crate::ranked::Ranked;

pub(super) fn fold_rank(op: RankOp<'_>) -> Option<Attr> {
    let ranked = Ranked::cast(op.context(), op.operand_type(0))?;
    Some(op.context().index_attr(ranked.rank() as i64))
}

pub(super) fn fold_dim(op: DimOp<'_>) -> Option<Folded> {
    let (ctx, module) = (op.context(), op.module());
    let dim = usize::try_from(op.constant_operand(1)?.as_i64(ctx)?).ok()?;
    let shape = Ranked::cast(ctx, op.operand_type(0))?.shape;
    let size = match shape.get(dim)?.get() {
        Some(size) => MixedIndex::Static(size),
        None => {
            let position = shape[..dim].iter().filter(|size| size.is_dynamic()).count();
            listed_size(module.defining_op(op.source())?, dim, position)?
        }
    };
    Some(match size {
        MixedIndex::Static(size) => ctx.index_attr(size).into(),
        MixedIndex::Dynamic(size) => size.into(),
    })
}

/// The size that `op` gives to a dimension of its result, which has `position` dynamic ones before it.
fn listed_size(op: Op<'_>, dim: usize, position: usize) -> Option<MixedIndex> {
    let dynamic = |group| op.operand_group(group)?.get(position).copied().map(MixedIndex::Dynamic);
    match op.info()?.name() {
        AllocOp::NAME | AllocaOp::NAME => dynamic("dynamicSizes"),
        ViewOp::NAME => dynamic("sizes"),
        ReallocOp::NAME => dynamic("dynamicResultSize"),
        ExpandShapeOp::NAME => {
            ExpandShapeOp::cast(op)?.mixed_output_shape().ok()?.get(dim).copied()
        }
        ReinterpretCastOp::NAME => {
            ReinterpretCastOp::cast(op)?.mixed_sizes().ok()?.get(dim).copied()
        }
        _ => {
            let view = SubViewOp::cast(op)?;
            let (sizes, dropped) = (view.mixed_sizes().ok()?, view.dropped_dims().ok()?);
            sizes.iter().zip(dropped.iter()).filter(|it| !it.1).nth(dim).map(|it| *it.0)
        }
    }
}

pub(super) fn use_static_metadata(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<ExtractStridedMetadataOp>,
) -> Result<()> {
    let view = op.view(rewriter);
    let source = Ranked::new(rewriter.context(), view.operand_type(0))?;
    let Ok(layout) = source.strided() else { return Ok(()) };
    let facts = [&[layout.offset()], source.shape, layout.strides()].concat();
    let known = view.results()[1..].iter().zip(facts).filter(|it| rewriter.has_uses(*it.0));
    for (result, value) in
        Vec::from_iter(known.filter_map(|(&result, fact)| Some((result, fact.get()?))))
    {
        let attr = rewriter.context().index_attr(value);
        if let Some(constant) = arith::materialize_constant(rewriter, attr, Type::INDEX)? {
            rewriter.replace_all_uses(result, constant);
        }
    }
    Ok(())
}
