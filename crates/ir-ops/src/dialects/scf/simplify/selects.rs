//! What follows from the value of a condition, said with `arith` ops.

use ir_attrs::{Attr, Context, Result, Type};

use super::branches::{is_bare, yielded};
use crate::def::lookup_op;
use crate::dialects::arith::{self, SelectOp, XOrIOp};
use crate::dialects::scf::*;
use crate::{Block, Matched, Module, Op, OpId, Rewriter, Use, Value, fold};

/// How many uses of a condition are looked at, as many ops may share one.
const MAX_USES: usize = 64;

fn has_arith(ctx: &Context) -> bool {
    lookup_op(ctx, SelectOp::NAME).is_some()
}

fn is_inside(module: &Module<'_>, value: Value, op: Op<'_>) -> bool {
    module.value_owner(value).is_some_and(|owner| op.contains(owner))
}

fn set_known(rewriter: &mut Rewriter<'_, '_>, uses: Vec<Use>, truth: bool) -> Result<()> {
    if !uses.is_empty()
        && let Some(known) = arith::materialize_constant(rewriter, Attr::bool(truth), Type::I1)?
    {
        uses.into_iter().for_each(|it| rewriter.set_operand(it.op, it.index, known));
    }
    Ok(())
}

pub(super) fn propagate_condition(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<IfOp>,
) -> Result<()> {
    let (view, mut sides) = (op.view(rewriter), [Vec::new(), Vec::new()]);
    for it in rewriter.uses(view.condition()).take(MAX_USES) {
        let user = rewriter.op(it.op);
        let holder =
            std::iter::once(user).chain(user.ancestors()).find(|it| it.parent() == Some(view.op()));
        if let Some(region) = holder.and_then(Op::parent_region) {
            sides[region.index()].push(it);
        }
    }
    let [then_uses, else_uses] = sides;
    set_known(rewriter, then_uses, true)?;
    set_known(rewriter, else_uses, false)
}

/// A result for which both sides yield a value from outside needs no branch.
pub(super) fn select_results(rewriter: &mut Rewriter<'_, '_>, op: Matched<IfOp>) -> Result<()> {
    let (ctx, view) = (rewriter.context(), op.view(rewriter));
    let sides = yielded(view.then_region()).iter().zip(yielded(view.else_region()));
    let is_outer = |value| !is_inside(rewriter, value, view.op());
    let choices = view.results().iter().zip(sides).map(|(&result, (&yes, &no))| (result, yes, no));
    let choices =
        choices.filter(|&(it, yes, no)| rewriter.has_uses(it) && is_outer(yes) && is_outer(no));
    let (choices, condition) = (Vec::from_iter(choices), view.condition());
    for (result, yes, no) in choices.into_iter().filter(|_| has_arith(ctx)) {
        let chosen = SelectOp::build(ctx, condition, yes, no).value(rewriter)?;
        rewriter.replace_all_uses(result, chosen);
    }
    Ok(())
}

pub(super) fn drop_negation(rewriter: &mut Rewriter<'_, '_>, op: Matched<IfOp>) -> Result<()> {
    let view = op.view(rewriter);
    let is_not = |xor: &XOrIOp<'_>| fold::uniform(rewriter, xor.rhs()) == Some(true);
    let negation = rewriter.defined_by::<XOrIOp>(view.condition()).filter(is_not);
    let (Some(negation), Some(first), Some(second)) =
        (negation, view.then_region().entry(), view.else_region().entry())
    else {
        return Ok(());
    };
    let moves = [(view.else_region().id(), first.id()), (view.then_region().id(), second.id())];
    let condition = negation.lhs();
    rewriter.set_operand(op.id(), 0, condition);
    moves.into_iter().try_for_each(|(region, block)| rewriter.append_block(region, block))
}

/// An `if` that holds only another tests both conditions at once. The inner one may be poison where
/// the outer is false, so they are joined by a `select`.
pub(super) fn join_nested(rewriter: &mut Rewriter<'_, '_>, op: Matched<IfOp>) -> Result<()> {
    let (ctx, outer) = (rewriter.context(), op.view(rewriter));
    let is_plain = |it: IfOp<'_>| it.results().is_empty() && is_bare(it.else_region());
    let inner = outer.then_region().ops().next().and_then(IfOp::cast).filter(|inner| {
        inner.next().is_some_and(|end| end.next().is_none())
            && inner.discardable_attributes().is_empty()
    });
    let Some(inner) = inner.filter(|&inner| is_plain(inner) && is_plain(outer) && has_arith(ctx))
    else {
        return Ok(());
    };
    let Some(body) = inner.then_region().entry().map(Block::id) else { return Ok(()) };
    let (first, second, inner): (_, _, OpId) = (outer.condition(), inner.condition(), inner.id());
    let both = SelectOp::build(ctx, first, second, first).value(rewriter)?;
    rewriter.set_operand(op.id(), 0, both);
    rewriter.replace_by_block(inner, body, &[])
}

/// The body of a `while` runs only if the condition holds, so an argument that is passed it is true.
pub(super) fn propagate_loop_condition(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<WhileOp>,
) -> Result<()> {
    let view = op.view(rewriter);
    let Some(test) = view.before().entry().and_then(Block::last_op).and_then(ConditionOp::cast)
    else {
        return Ok(());
    };
    let passed = test.args().iter().zip(view.after().arguments());
    let known = passed.filter(|it| *it.0 == test.condition()).flat_map(|it| rewriter.uses(*it.1));
    let uses = Vec::from_iter(known);
    set_known(rewriter, uses, true)
}
