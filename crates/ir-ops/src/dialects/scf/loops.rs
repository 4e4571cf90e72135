//! The sequential loops, `scf.for` and `scf.while`.

use ir_attrs::{Result, Type};
use smallvec::{SmallVec, smallvec};

use super::{ConditionOp, ForOp, WhileOp, YieldOp, terminator};
use crate::syntax::control_flow::{Assignments, verify_flow};
use crate::{Argument, ArgumentSyntax, OpParser, OpPrinter, OpState, RegionStyle, Value};

impl<'m> ForOp<'m> {
    /// The loop variable. Only an invalid loop has none.
    #[doc(alias = "getInductionVar")]
    pub fn induction_variable(self) -> Option<Value> {
        self.region().arguments().first().copied()
    }

    /// The arguments of the body that carry values from one iteration to the next.
    #[doc(alias = "getRegionIterArgs")]
    pub fn carried_arguments(self) -> &'m [Value] {
        self.region().arguments().get(1..).unwrap_or_default()
    }
}

pub(super) fn parse_for(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    if p.eat_keyword("unsigned") {
        state.set(p.context(), ForOp::UNSIGNED_CMP, true)?;
    }
    let variable = p.argument(ArgumentSyntax::Name)?;
    p.expect("=")?;
    let lower = p.operand()?;
    p.expect_keyword("to")?;
    let upper = p.operand()?;
    p.expect_keyword("step")?;
    let step = p.operand()?;
    let mut carried = Assignments::default();
    if p.eat_keyword("iter_args") {
        carried = Assignments::parse(p)?;
        p.arrow_types(&mut state.result_types)?;
    }
    let ty = if p.eat(":") { p.ty()? } else { Type::INDEX };

    let mut arguments: SmallVec<[Argument; 2]> = smallvec![variable.with_type(ty)];
    arguments.extend(carried.arguments(p, &state.result_types)?);
    let body = p.region(&arguments)?;
    p.ensure_terminator(body, YieldOp::NAME)?;
    state.regions.push(body);
    p.resolve_each(&[lower, upper, step], ty, &mut state.operands)?;
    p.resolve_all(carried.values(), &state.result_types, &mut state.operands)?;
    p.attr_dict(state)
}

pub(super) fn print_for(p: &mut OpPrinter<'_>, op: ForOp<'_>) -> Result<()> {
    let arguments = op.region().arguments().split_first();
    let (&variable, carried) = arguments.ok_or_else(|| op.error("has no induction variable"))?;
    p.text(if op.unsigned_cmp()? { " unsigned " } else { " " });
    p.operand(variable);
    for (word, bound) in
        [(" = ", op.lower_bound()), (" to ", op.upper_bound()), (" step ", op.step())]
    {
        p.text(word);
        p.operand(bound);
    }
    if !op.init_args().is_empty() {
        Assignments::print(p, " iter_args", carried, op.init_args());
        p.text(" -> (");
        p.value_types(op.init_args());
        p.text(")");
    }
    p.text(" ");
    let ty = op.module().value_type(variable);
    if ty != Type::INDEX {
        p.text(" : ");
        p.ty(ty);
        p.text(" ");
    }
    p.region(op.region(), RegionStyle::BODY.with_terminators(!op.init_args().is_empty()));
    p.attr_dict(op.op(), op.elide(&[ForOp::UNSIGNED_CMP.slot()]));
    Ok(())
}

pub(super) fn verify_for(op: ForOp<'_>) -> Result<()> {
    verify_flow(op.op(), ("initial values", op.init_args()), ("results", op.results()))
}

pub(super) fn verify_for_body(op: ForOp<'_>) -> Result<()> {
    let (variable, carried) = op.region().arguments().split_at_checked(1).unwrap_or_default();
    verify_flow(op.op(), ("induction variables", variable), ("steps", &[op.step()]))?;
    verify_flow(op.op(), ("carried arguments", carried), ("results", op.results()))?;
    let yielded = terminator(op.op(), op.region(), YieldOp::NAME)?.operands();
    verify_flow(op.op(), ("yielded values", yielded), ("results", op.results()))
}

pub(super) fn parse_while(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let carried = if p.peek() == b'(' { Assignments::parse(p)? } else { Assignments::default() };
    p.expect(":")?;
    let mut inputs = SmallVec::<[Type; 4]>::new();
    p.function_type(&mut inputs, &mut state.result_types)?;
    let arguments: SmallVec<[Argument; 2]> = carried.arguments(p, &inputs)?.collect();
    p.resolve_all(carried.values(), &inputs, &mut state.operands)?;
    state.regions.push(p.region(&arguments)?);
    p.expect_keyword("do")?;
    state.regions.push(p.region(&[])?);
    p.attr_dict_with_keyword(state)
}

pub(super) fn print_while(p: &mut OpPrinter<'_>, op: WhileOp<'_>) -> Result<()> {
    Assignments::print(p, " ", op.before().arguments(), op.inits());
    p.text(" : ");
    p.functional_type(op.operand_types(), op.result_types().iter().copied());
    p.text(" ");
    p.region(op.before(), RegionStyle::BODY);
    p.text(" do ");
    p.region(op.after(), RegionStyle::DEFAULT);
    p.attr_dict_with_keyword(op.op(), |_, _| false);
    Ok(())
}

pub(super) fn verify_while(op: WhileOp<'_>) -> Result<()> {
    terminator(op.op(), op.before(), ConditionOp::NAME)?;
    terminator(op.op(), op.after(), YieldOp::NAME).map(drop)
}

pub(super) fn verify_while_flow(view: WhileOp<'_>) -> Result<()> {
    let op = view.op();
    let before = ("arguments of the first region", view.before().arguments());
    let after = ("arguments of the second region", view.after().arguments());
    let condition = terminator(op, view.before(), ConditionOp::NAME)?.operands();
    let forwarded = ("forwarded values", condition.get(1..).unwrap_or_default());
    let yielded = terminator(op, view.after(), YieldOp::NAME)?.operands();
    verify_flow(op, ("initial values", view.inits()), before)?;
    verify_flow(op, forwarded, ("results", view.results()))?;
    verify_flow(op, forwarded, after)?;
    verify_flow(op, ("yielded values", yielded), before)
}
