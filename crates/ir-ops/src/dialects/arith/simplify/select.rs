//! Folds and patterns of `arith.select`. It is poison only if its condition or the chosen side is, so
//! it never becomes an `and` or an `or`.

use ir_attrs::{Attr, Result, WideInt};

use crate::dialects::arith::*;
use crate::fold::{self, Folded};
use crate::{Matched, Module, Rewriter, Value};

fn is_poison(module: &Module<'_>, value: Value) -> bool {
    module
        .constant_value(value)
        .is_some_and(|it| it.kind_name(module.context()) == Some("ub.poison"))
}

pub(super) fn fold(op: SelectOp<'_>) -> Option<Folded> {
    let (module, condition, yes, no) =
        (op.module(), op.condition(), op.true_value(), op.false_value());
    let truth = |value| fold::uniform::<bool>(module, value);
    let is_known = |side, wanted| side == condition || truth(side) == Some(wanted);
    let compared = module.defined_by::<CmpIOp>(condition).and_then(|test| {
        let is_of_sides = test.operands() == [yes, no] || test.operands() == [no, yes];
        test.predicate().ok().filter(|_| is_of_sides)
    });
    Some(match (truth(condition), compared) {
        (Some(true), _) | (_, Some(CmpIPredicate::Ne)) => yes.into(),
        (Some(false), _) | (_, Some(CmpIPredicate::Eq)) => no.into(),
        _ if yes == no || is_poison(module, no) => yes.into(),
        _ if is_poison(module, yes) => no.into(),
        _ if is_known(yes, true) && is_known(no, false) => condition.into(),
        _ => select_elements(op)?.into(),
    })
}

fn select_elements(op: SelectOp<'_>) -> Option<Attr> {
    let ctx = op.context();
    let elements = |index| {
        let constant =
            op.constant_operand(index).filter(|it| it.as_dense_elements(ctx).is_some())?;
        constant.as_elements(ctx)?.values::<ir_attrs::Element<'_>>().ok()
    };
    let conditions = op.constant_operand(0).filter(|it| it.as_dense_elements(ctx).is_some())?;
    let choices =
        conditions.as_elements(ctx)?.values::<bool>().ok()?.zip(elements(1)?.zip(elements(2)?));
    let chosen = Vec::from_iter(choices.map(|(is_yes, (yes, no))| if is_yes { yes } else { no }));
    ctx.dense_elements(op.result_types()[0], &chosen).ok()
}

pub(super) fn simplify(rewriter: &mut Rewriter<'_, '_>, op: Matched<SelectOp>) -> Result<()> {
    let (ctx, select) = (rewriter.context(), op.view(rewriter));
    let (condition, yes, no) = (select.condition(), select.true_value(), select.false_value());
    let (ty, condition_type) = (select.result_types()[0], select.operand_type(0));
    let is_true = |value| fold::uniform(rewriter, value) == Some(true);
    let negation = rewriter.defined_by::<XOrIOp>(condition).filter(|xor| is_true(xor.rhs()));
    let alike =
        |side| rewriter.defined_by::<SelectOp>(side).filter(|it| it.condition() == condition);
    let number = |side| fold::uniform::<WideInt>(rewriter, side);
    let is_bit =
        number(yes).is_some_and(|it| it.is_one()) && number(no).is_some_and(|it| it.is_zero());

    let operands = if let Some(negation) = negation {
        [negation.lhs(), no, yes]
    } else if alike(yes).or(alike(no)).is_some() {
        [
            condition,
            alike(yes).map_or(yes, SelectOp::true_value),
            alike(no).map_or(no, SelectOp::false_value),
        ]
    } else if ty == condition_type && is_true(no) && fold::uniform(rewriter, yes) == Some(false) {
        let new = XOrIOp::build(ctx, condition, no).value(rewriter)?;
        return rewriter.replace_op(op.id(), new);
    } else if is_bit && ty.is_signless_integer() && ty != condition_type {
        let new = ExtUIOp::build(ctx, condition).result_types(&[ty]).value(rewriter)?;
        return rewriter.replace_op(op.id(), new);
    } else {
        return Ok(());
    };
    if rewriter.op(op.id()).operands() != operands {
        rewriter.set_operands(op.id(), &operands);
    }
    Ok(())
}
