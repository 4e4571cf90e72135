//! The bounds of loops and the conditions of branches.

use ir_attrs::{AffineConstraint, Result};

use super::maps::{Applied, Extreme};
use crate::dialects::affine::*;
use crate::{Block, Matched, Op, Rewriter};

pub(super) fn simplify_bounds(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<AffineForOp>,
) -> Result<()> {
    let (ctx, view) = (rewriter.context(), op.view(rewriter));
    let simplified = |map, operands, extreme| {
        let is_constant = |it: &Applied| it.operands.is_empty() && it.results.len() == 1;
        Some(Applied::new(ctx, map, operands))
            .filter(|it| !is_constant(it))?
            .simplified(view.op(), Some(extreme))
    };
    let lower = simplified(view.lower_bound_map()?, view.lower_bound_operands(), Extreme::Max);
    let upper = simplified(view.upper_bound_map()?, view.upper_bound_operands(), Extreme::Min);
    for (new, group, key) in [
        (lower, "lowerBoundOperands", AffineForOp::LOWER_BOUND_MAP),
        (upper, "upperBoundOperands", AffineForOp::UPPER_BOUND_MAP),
    ] {
        if let Some(new) = new {
            rewriter.set_operand_group(op.id(), group, &new.operands)?;
            AffineForOp::edit(rewriter, op.id())?.set(key, new.map(ctx)?)?;
        }
    }
    Ok(())
}

/// A loop with no trip gives its initial values. One with some gives what it yields from outside.
pub(super) fn skip_loop(rewriter: &mut Rewriter<'_, '_>, op: Matched<AffineForOp>) -> Result<()> {
    let view = op.view(rewriter);
    let Some((trips, body)) = view.constant_trip_count().zip(view.region().entry()) else {
        return Ok(());
    };
    let (initial, yielded) = (view.inits(), body.last_op().map_or(&[][..], Op::operands));
    if trips == 0 {
        let initial = initial.to_vec();
        return rewriter.replace_op(op.id(), initial);
    }
    let last_value = |value| match view.carried_arguments().iter().position(|&it| it == value) {
        Some(index) => (trips == 1).then(|| initial[index]),
        None => {
            Some(value).filter(|&it| !rewriter.value_owner(it).is_some_and(|it| view.contains(it)))
        }
    };
    let pairs = view.results().iter().zip(yielded).filter(|pair| rewriter.has_uses(*pair.0));
    let pairs = Vec::from_iter(pairs.filter_map(|(&old, &new)| Some((old, last_value(new)?))));
    rewriter.replace_values(&pairs);
    Ok(())
}

pub(super) fn simplify_parallel_bounds(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<AffineParallelOp>,
) -> Result<()> {
    let (ctx, view) = (rewriter.context(), op.view(rewriter));
    let maps = [view.lower_bounds_map()?, view.upper_bounds_map()?];
    let Some(operands) = view.operands().split_at_checked(maps[0].input_count(ctx)) else {
        return Ok(());
    };
    let old = [Applied::new(ctx, maps[0], operands.0), Applied::new(ctx, maps[1], operands.1)];
    let new = old.each_ref().map(|bounds| bounds.simplified(view.op(), None));
    if new.iter().all(Option::is_none) {
        return Ok(());
    }
    let [lower, upper] = [0, 1].map(|side| new[side].as_ref().unwrap_or(&old[side]));
    rewriter.set_operands(op.id(), &[&lower.operands[..], &upper.operands].concat());
    (AffineParallelOp::edit(rewriter, op.id())?)
        .set(AffineParallelOp::LOWER_BOUNDS_MAP, lower.map(ctx)?)?
        .set(AffineParallelOp::UPPER_BOUNDS_MAP, upper.map(ctx)?)?;
    Ok(())
}

pub(super) fn simplify_condition(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<AffineIfOp>,
) -> Result<()> {
    let (ctx, id, view) = (rewriter.context(), op.id(), op.view(rewriter));
    let set = view.condition()?;
    let constraints = set.constraints(ctx);
    let truths = constraints.iter().map(|&constraint| match constraint {
        AffineConstraint::Zero(expr) => expr.as_constant(ctx).map(|it| it == 0),
        AffineConstraint::NonNegative(expr) => expr.as_constant(ctx).map(|it| it >= 0),
    });
    let never = truths.clone().any(|truth| truth == Some(false));
    if never || truths.clone().all(|truth| truth == Some(true)) {
        return match view.region(usize::from(never)).entry().map(Block::id) {
            Some(block) => rewriter.replace_by_block(id, block, &[]),
            None => rewriter.erase_op(id),
        };
    }
    let results = constraints.iter().map(|constraint| constraint.expr()).collect();
    let old =
        Applied { results, dims: set.dim_count(ctx) as usize, operands: view.operands().into() };
    let is_idle = |block: &Block<'_>| view.results().is_empty() && block.ops().nth(1).is_none();
    let (idle, new) = (
        view.else_region().entry().filter(is_idle).map(Block::id),
        old.simplified(view.op(), None),
    );
    if let Some(new) = new {
        let constraints =
            Vec::from_iter(constraints.iter().zip(&new.results).map(|pair| match pair {
                (AffineConstraint::Zero(_), &expr) => AffineConstraint::Zero(expr),
                (AffineConstraint::NonNegative(_), &expr) => AffineConstraint::NonNegative(expr),
            }));
        let set =
            ctx.integer_set(new.dims as u32, (new.operands.len() - new.dims) as u32, &constraints)?;
        rewriter.set_operands(id, &new.operands);
        AffineIfOp::edit(rewriter, id)?.set(AffineIfOp::CONDITION, set)?;
    }
    idle.map_or(Ok(()), |block| rewriter.erase_block(block))
}
