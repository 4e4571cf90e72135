//! The syntax of `emitc`'s loops and branches.

use ir_attrs::{Result, Type};
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{Argument, ArgumentSyntax, Op, OpParser, OpPrinter, OpState, RegionId, RegionStyle};

use crate::data::syntax::{eliding, implied_style, require, require_arguments};

fn parse_body(p: &mut OpParser<'_, '_>, arguments: &[Argument]) -> Result<RegionId> {
    let body = p.region(arguments)?;
    p.ensure_terminator(body, "emitc.yield").map(|()| body)
}

/// `%i = %start to %end step %step : type { ... }`, where `index` may be left out.
pub(super) fn parse_for(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let variable = p.argument(ArgumentSyntax::Name)?;
    p.expect("=")?;
    let mut bounds = vec![p.operand()?];
    for keyword in ["to", "step"] {
        p.expect_keyword(keyword)?;
        bounds.push(p.operand()?);
    }
    let ty = if p.eat(":") { p.ty()? } else { Type::INDEX };
    p.resolve_each(&bounds, ty, &mut state.operands)?;
    state.regions.push(parse_body(p, &[variable.with_type(ty)])?);
    p.attr_dict(state)
}

pub(super) fn print_for(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let (body, ty) = (op.region(0), op.operand_type(0));
    require_arguments(body, [ty])?;
    let values = body.arguments().iter().chain(op.operands());
    for (before, &value) in [" ", " = ", " to ", " step "].into_iter().zip(values) {
        p.text(before);
        p.operand(value);
    }
    p.text(" ");
    if ty != Type::INDEX {
        p.text(" : ").ty(ty).text(" ");
    }
    p.region(body, implied_style(body));
    p.attr_dict(op, eliding(op, &[]));
    Ok(())
}

/// `%condition { ... } else { ... }`
pub(super) fn parse_if(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let condition = p.operand()?;
    state.operands.push(p.resolve(condition, Type::I1)?);
    state.regions.push(parse_body(p, &[])?);
    state.regions.push(if p.eat_keyword("else") { parse_body(p, &[])? } else { p.empty_region() });
    p.attr_dict(state)
}

pub(super) fn print_if(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    require(op.regions().all(|region| region.arguments().is_empty()))?;
    p.text(" ");
    p.operand(op.operand(0));
    for (before, region) in [" ", " else "].into_iter().zip(op.regions()) {
        if !region.is_empty() {
            p.text(before);
            p.region(region, implied_style(region));
        }
    }
    p.attr_dict(op, eliding(op, &[]));
    Ok(())
}

/// `case 1 { ... }`, any number of times.
pub(super) fn parse_cases(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let mut values = Vec::<i64>::new();
    while p.eat_keyword("case") {
        values.push(p.integer()?);
        args.push_region(1, p.region(&[])?);
    }
    args.set_attr(0, p.context().dense_array(Type::I64, &values)?);
    Ok(())
}

pub(super) fn print_cases(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let values = args.attr(0).and_then(|it| it.as_dense_array_slice::<i64>(p.context()));
    let values = values.unwrap_or_default();
    require(values.len() == args.regions(1).len())?;
    for (&value, region) in values.iter().zip(args.regions(1)) {
        p.newline();
        p.text("case ").integer(value).text(" ");
        p.region(region, RegionStyle::DEFAULT);
    }
    Ok(())
}
