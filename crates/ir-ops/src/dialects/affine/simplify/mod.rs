//! The dialect's folds and canonical patterns.

mod basis;
mod control;
mod maps;

use ir_attrs::{AffineExprView, AffineMap, Result};

use super::*;
use crate::def::Hooks;
use crate::interfaces::MemoryAccess;
use crate::syntax::index_list::MixedIndex;
use crate::{Folded, Op, OpId, Rewriter, simplify_passed_values};
use maps::Applied;

#[rustfmt::skip]
pub(super) static HOOKS: &[Hooks] = crate::hooks! {
    AffineApplyOp | AffineMinOp | AffineMaxOp { fold: fold_index, canonicalize: simplify_index }
    AffineLoadOp | AffineStoreOp | AffineVectorLoadOp | AffineVectorStoreOp | AffinePrefetchOp {
        canonicalize: simplify_access
    }
    AffineForOp { canonicalize: control::simplify_bounds }
    AffineForOp { canonicalize: control::skip_loop }
    AffineParallelOp { canonicalize: control::simplify_parallel_bounds }
    AffineIfOp { canonicalize: control::simplify_condition }
    AffineForOp | AffineIfOp { canonicalize: simplify_passed_values }
    AffineDelinearizeIndexOp { canonicalize: basis::simplify_delinearize }
    AffineLinearizeIndexOp { canonicalize: basis::simplify_linearize }
};

fn map_of(op: Op<'_>) -> Option<AffineMap> {
    op.info()?.first_attr(op)?.as_affine_map()
}

fn fold_index(op: Op<'_>) -> Option<Folded> {
    let (ctx, map) = (op.context(), map_of(op)?);
    let &[only] = map.results(ctx) else { return None };
    match only.view(ctx) {
        AffineExprView::Constant(value) => Some(ctx.index_attr(value).into()),
        AffineExprView::Dim(at) => Some(op.operand(at as usize).into()),
        AffineExprView::Symbol(at) => Some(op.operand((map.dim_count(ctx) + at) as usize).into()),
        AffineExprView::Binary(..) => None,
    }
}

fn simplify_index(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let (ctx, op) = (rewriter.context(), rewriter.op(id));
    let Some(map) = map_of(op) else { return Ok(()) };
    let old = Applied::new(ctx, map, op.operands());
    let extreme = match op.name() {
        AffineMinOp::NAME => Some(maps::Extreme::Min),
        AffineMaxOp::NAME => Some(maps::Extreme::Max),
        _ => None,
    };
    let new = old.simplified(op, extreme);
    if extreme.is_some() && new.as_ref().unwrap_or(&old).results.len() == 1 {
        let new = new.unwrap_or(old);
        let apply = AffineApplyOp::build(ctx, &new.operands, new.map(ctx)?).value(rewriter)?;
        return rewriter.replace_op(id, apply);
    }
    if let Some(new) = new {
        rewriter.set_operands(id, &new.operands);
        return rewriter.set_property(id, ctx.name("map"), new.map(ctx)?.into());
    }
    // A symbol that a fold has turned into a loop variable may leave a product that no map can hold.
    if extreme.is_none() && old.has_varying_symbol(op) {
        let operands = Vec::from_iter(old.operands.iter().copied().map(MixedIndex::Dynamic));
        let index = rewriter.affine_apply(map, &operands)?;
        let value = rewriter.index_value(index)?;
        return rewriter.replace_op(id, value);
    }
    Ok(())
}

fn simplify_access(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let (ctx, op) = (rewriter.context(), rewriter.op(id));
    let Some((access, map)) = MemoryAccess::cast(op).and_then(|it| Some((it, it.map()?))) else {
        return Ok(());
    };
    let Some(new) = Applied::new(ctx, map, access.indices()).simplified(op, None) else {
        return Ok(());
    };
    let memref = access.memref();
    MemoryAccess::redirect_through(rewriter, id, memref, new.map(ctx)?, &new.operands)
}
