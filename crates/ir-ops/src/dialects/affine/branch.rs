//! `affine.if`, and the `affine.yield` that ends every body.

use ir_attrs::{Attr, Result};

use super::operands::{parse_attr_as, parse_attributes, parse_exact_lists, print_applied};
use super::scope::verify_operands;
use super::{AffineForOp, AffineIfOp, AffineParallelOp, AffineYieldOp};
use crate::syntax::control_flow::verify_flow;
use crate::{Argument, Op, OpParser, OpPrinter, OpState, Region, RegionStyle};

/// Reads a region whose `affine.yield` may be left out.
pub(super) fn parse_body(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
    arguments: &[Argument],
) -> Result<()> {
    let body = p.region(arguments)?;
    state.regions.push(body);
    p.ensure_terminator(body, AffineYieldOp::NAME)
}

/// Prints a space and what [`parse_body`] reads.
pub(super) fn print_body(p: &mut OpPrinter<'_>, body: Region<'_>) {
    p.text(" ");
    p.region(body, RegionStyle::BODY.with_terminators(false));
}

pub(super) fn verify_yield(op: Op<'_>) -> Result<()> {
    let parents = [AffineForOp::NAME, AffineIfOp::NAME, AffineParallelOp::NAME];
    let Some(parent) = op.parent().filter(|parent| parents.contains(&parent.name())) else {
        return Err(op.error("can only end `affine.for`, `affine.if` or `affine.parallel`"));
    };
    verify_flow(op, ("operands", op.operands()), ("results of its parent", parent.results()))
}

pub(super) fn parse_if(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    let set = parse_attr_as(p, "an integer set", Attr::as_integer_set)?;
    state.set(ctx, AffineIfOp::CONDITION, set)?;
    parse_exact_lists(p, (set.dim_count(ctx), set.symbol_count(ctx)), &mut state.operands)?;
    p.optional_arrow_types(&mut state.result_types)?;
    parse_body(p, state, &[])?;
    if p.eat_keyword("else") {
        parse_body(p, state, &[])?;
    } else {
        state.regions.push(p.empty_region());
    }
    parse_attributes(p, state)
}

pub(super) fn print_if(p: &mut OpPrinter<'_>, view: AffineIfOp<'_>) -> Result<()> {
    let (op, set) = (view.op(), view.condition()?);
    p.text(" ");
    print_applied(p, set, set.dim_count(op.context()), op.operands());
    p.optional_arrow_types(op.result_types().iter().copied());
    print_body(p, view.then_region());
    if !view.else_region().is_empty() {
        p.text(" else");
        print_body(p, view.else_region());
    }
    p.attr_dict(op, op.elide(&[AffineIfOp::CONDITION.slot()]));
    Ok(())
}

pub(super) fn verify_if(view: AffineIfOp<'_>) -> Result<()> {
    let (op, set) = (view.op(), view.condition()?);
    let dims = set.dim_count(op.context()) as usize;
    let (inputs, given) = (dims + set.symbol_count(op.context()) as usize, op.operands().len());
    if inputs != given {
        return Err(op.error(format_args!("has a set of {inputs} inputs, but {given} operands")));
    }
    verify_operands(op, op.operands(), dims)
}

pub(super) fn verify_if_results(op: AffineIfOp<'_>) -> Result<()> {
    if op.else_region().is_empty() && !op.results().is_empty() {
        return Err(op.error("has results, so it needs an `else` region"));
    }
    Ok(())
}
