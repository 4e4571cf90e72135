//! The ops that run a region at most once: `scf.if`, `scf.index_switch`, `scf.execute_region`.

use ir_attrs::{Result, Type};
use rustc_hash::FxHashSet;

use super::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp, terminator};
use crate::def::{ParsedArgs, PrintedArgs};
use crate::syntax::control_flow::verify_flow;
use crate::{Op, OpParser, OpPrinter, OpState, RegionId, RegionStyle, Warning};

fn parse_yielding_region(p: &mut OpParser<'_, '_>) -> Result<RegionId> {
    let region = p.region(&[])?;
    p.ensure_terminator(region, YieldOp::NAME)?;
    Ok(region)
}

/// Checks that every `scf.yield` of an op gives its results.
pub(super) fn verify_yields(op: Op<'_>) -> Result<()> {
    let ends = op.regions().flat_map(|region| region.blocks()).filter_map(|block| block.last_op());
    ends.filter_map(YieldOp::cast).try_for_each(|end| {
        verify_flow(op, ("yielded values", end.results()), ("results", op.results()))
    })
}

pub(super) fn parse_if(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let condition = p.operand()?;
    state.operands.push(p.resolve(condition, Type::I1)?);
    p.optional_arrow_types(&mut state.result_types)?;
    state.regions.push(parse_yielding_region(p)?);
    let otherwise =
        if p.eat_keyword("else") { parse_yielding_region(p)? } else { p.empty_region() };
    state.regions.push(otherwise);
    p.attr_dict(state)
}

pub(super) fn print_if(p: &mut OpPrinter<'_>, op: IfOp<'_>) -> Result<()> {
    p.text(" ");
    p.operand(op.condition());
    if !op.results().is_empty() {
        p.text(" -> (");
        p.value_types(op.results());
        p.text(")");
    }
    let style = RegionStyle::BODY.with_terminators(!op.results().is_empty());
    p.text(" ");
    p.region(op.then_region(), style);
    if !op.else_region().is_empty() {
        p.text(" else ");
        p.region(op.else_region(), style);
    }
    p.attr_dict(op.op(), |_, _| false);
    Ok(())
}

pub(super) fn verify_if(op: IfOp<'_>) -> Result<()> {
    if !op.results().is_empty() && op.else_region().is_empty() {
        return Err(op.error("has results, and so needs an `else` block"));
    }
    Ok(())
}

pub(super) fn parse_execute(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    p.optional_arrow_types(&mut state.result_types)?;
    if p.eat_keyword("no_inline") {
        state.set(p.context(), ExecuteRegionOp::NO_INLINE, true)?;
    }
    state.regions.push(p.region(&[])?);
    p.attr_dict(state)
}

pub(super) fn print_execute(p: &mut OpPrinter<'_>, op: ExecuteRegionOp<'_>) -> Result<()> {
    p.optional_arrow_types(op.result_types().iter().copied());
    p.text(if op.no_inline()? { " no_inline " } else { " " });
    p.region(op.region(), RegionStyle::BODY);
    p.attr_dict(op.op(), op.elide(&[ExecuteRegionOp::NO_INLINE.slot()]));
    Ok(())
}

pub(super) fn verify_execute(op: ExecuteRegionOp<'_>) -> Result<()> {
    if op.region().is_empty() || !op.region().arguments().is_empty() {
        return Err(op.error("needs an entry block with no arguments"));
    }
    Ok(())
}

// The positions of the arguments of `custom<SwitchCases>`.
const CASE_VALUES: usize = 0;
const CASE_REGIONS: usize = 1;

pub(super) fn parse_cases(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs) -> Result<()> {
    let mut values = Vec::<i64>::new();
    while p.eat_keyword("case") {
        values.push(p.integer()?);
        let region = p.region(&[])?;
        // Only the default region's terminator is implied.
        if p.missing_terminator(region, YieldOp::NAME).is_some() {
            return Err(p.op_error(format_args!("must end each case in `{}`", YieldOp::NAME)));
        }
        args.push_region(CASE_REGIONS, region);
    }
    args.set_attr(CASE_VALUES, p.context().dense_array(Type::I64, &values)?);
    Ok(())
}

pub(super) fn print_cases(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let op = IndexSwitchOp::cast(args.op()).ok_or_else(|| args.op().error("is malformed"))?;
    require_no_arguments(op.op())?;
    for (&value, region) in op.cases()?.iter().zip(op.case_regions()) {
        p.newline();
        p.text("case ");
        p.integer(value);
        p.text(" ");
        p.region(region, RegionStyle::BODY);
    }
    Ok(())
}

/// MLIR accepts such arguments, though nothing gives them a value and its syntax drops them.
fn require_no_arguments(op: Op<'_>) -> Result<()> {
    match op.regions().find(|region| !region.arguments().is_empty()) {
        Some(region) => Err(
            op.error(format_args!("passes nothing to the arguments of region {}", region.index()))
        ),
        None => Ok(()),
    }
}

pub(super) fn warn_switch(op: Op<'_>, warnings: &mut Vec<Warning>) {
    warnings.extend(require_no_arguments(op).err().map(Warning::from));
}

pub(super) fn verify_switch(op: IndexSwitchOp<'_>) -> Result<()> {
    let (values, regions) = (op.cases()?, op.region_count() - 1);
    if values.len() != regions {
        return Err(op.error(format_args!("has {} case values for {regions} cases", values.len())));
    }
    let mut seen = FxHashSet::default();
    if let Some(value) = values.iter().find(|&value| !seen.insert(value)) {
        return Err(op.error(format_args!("has the case {value} twice")));
    }
    for region in op.regions() {
        terminator(op.op(), region, YieldOp::NAME)?;
    }
    verify_yields(op.op())
}
