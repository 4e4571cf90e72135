//! `tosa.cond_if` and `tosa.while_loop`.

use ir_attrs::Result;
use ir_ops::{
    Argument, ArgumentSyntax, Op, OpParser, OpPrinter, OpState, Operand, RegionStyle, Value,
};

use crate::data::clauses::require;

/// Reads `(%argument = %input, ..)`, if it comes next.
fn parse_inputs(p: &mut OpParser<'_, '_>) -> Result<Option<(Vec<Argument>, Vec<Operand>)>> {
    if !p.is_at("(") {
        return Ok(None);
    }
    let (mut arguments, mut inputs) = (Vec::new(), Vec::new());
    p.list("(", ")", |p| {
        arguments.push(p.argument(ArgumentSyntax::Name)?);
        p.expect("=")?;
        p.operand().map(|input| inputs.push(input))
    })?;
    Ok(Some((arguments, inputs)))
}

fn print_inputs(p: &mut OpPrinter<'_>, arguments: &[Value], inputs: &[Value]) {
    if inputs.is_empty() {
        return;
    }
    p.text(" (");
    p.separated(arguments.iter().zip(inputs), |p, (&argument, &input)| {
        p.operand(argument);
        p.text(" = ");
        p.operand(input);
    });
    p.text(")");
}

/// The names in the list of inputs mean nothing: each region has a label of its own.
pub(super) fn parse_if<'c>(p: &mut OpParser<'_, 'c>, state: &mut OpState<'c>) -> Result<()> {
    let condition = p.operand()?;
    let inputs = parse_inputs(p)?;
    let ty = p.colon_type()?;
    state.operands.push(p.resolve(condition, ty)?);
    match inputs {
        Some((_, inputs)) => {
            let mut types = Vec::new();
            p.function_type(&mut types, &mut state.result_types)?;
            p.resolve_all(&inputs, &types, &mut state.operands)?;
        }
        None => p.optional_arrow_types(&mut state.result_types)?,
    }
    state.regions.push(p.region(&[])?);
    state.regions.push(if p.eat_keyword("else") { p.region(&[])? } else { p.empty_region() });
    p.attr_dict(state)
}

pub(super) fn print_if(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let (inputs, arguments) = (&op.operands()[1..], op.region(0).arguments());
    require(inputs.is_empty() || inputs.len() == arguments.len())?;
    p.text(" ");
    p.operand(op.operand(0));
    print_inputs(p, arguments, inputs);
    p.text(" : ").ty(op.operand_type(0));
    if !inputs.is_empty() {
        p.text(" (");
        p.value_types(inputs);
        p.text(")");
    }
    p.arrow_types(op.result_types().iter().copied());
    p.text(" ");
    p.region(op.region(0), RegionStyle::DEFAULT);
    if !op.region(1).is_empty() {
        p.text(" else ");
        p.region(op.region(1), RegionStyle::DEFAULT);
    }
    p.discardable_attr_dict(op);
    Ok(())
}

pub(super) fn parse_while<'c>(p: &mut OpParser<'_, 'c>, state: &mut OpState<'c>) -> Result<()> {
    let (mut arguments, inputs) = parse_inputs(p)?.unwrap_or_default();
    let mut types = Vec::new();
    p.expect(":")?;
    p.function_type(&mut types, &mut state.result_types)?;
    p.resolve_all(&inputs, &types, &mut state.operands)?;
    arguments.iter_mut().zip(types).for_each(|(argument, ty)| argument.ty = Some(ty));
    state.regions.push(p.region(&arguments)?);
    p.expect_keyword("do")?;
    state.regions.push(p.region(&[])?);
    p.attr_dict_with_keyword(state)
}

pub(super) fn print_while(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let arguments = op.region(0).arguments();
    require(op.module().types_of(arguments).eq(op.operand_types()))?;
    print_inputs(p, arguments, op.operands());
    p.text(" : ");
    p.functional_type(op.operand_types(), op.result_types().iter().copied());
    p.text(" ");
    p.region(op.region(0), RegionStyle::BODY);
    p.text(" do ");
    p.region(op.region(1), RegionStyle::DEFAULT);
    p.attr_dict_with_keyword(op, |_, _| false);
    Ok(())
}
