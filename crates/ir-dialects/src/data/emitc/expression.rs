//! `emitc.expression %a, %b : (types) -> type { ... }`, whose region calls its arguments by the
//! names of the operands.

use ir_attrs::{Attr, Result};
use ir_ops::{Op, OpParser, OpPrinter, OpState, RegionId, RegionStyle, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::data::syntax::{require, require_arguments, set};

const NO_INLINE: &str = "do_not_inline";

pub(super) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (mut operands, mut types) = (Vec::new(), Vec::new());
    if p.at_operand() {
        p.operand_list(&mut operands)?;
    }
    if p.eat_keyword("noinline") {
        set(p.context(), state, NO_INLINE, Attr::UNIT);
    }
    p.expect(":")?;
    p.function_type(&mut types, &mut state.result_types)?;
    p.resolve_all(&operands, &types, &mut state.operands)?;
    if !are_distinct(&state.operands) {
        return Err(p.op_error("names an operand twice, which only the generic form can"));
    }
    let body = p.region(&[])?;
    state.regions.push(body);
    if !p.module().region(body).arguments().is_empty() {
        return Err(p.op_error("takes the arguments of its region from its operands"));
    }
    capture(p, body, &state.operands);
    Ok(())
}

/// Gives the region an argument for each of `values`, and uses that in its place.
fn capture(p: &mut OpParser<'_, '_>, body: RegionId, values: &[Value]) {
    let (entry, module) = (p.ensure_block(body), p.module_mut());
    let argument = |&value| (value, module.add_argument(entry, module.value_type(value)));
    let arguments = FxHashMap::from_iter(values.iter().map(argument));
    let mut uses = Vec::new();
    for op in module.region(body).ops().flat_map(Op::walk) {
        let operands = op.operands().iter().enumerate();
        uses.extend(operands.filter_map(|(at, it)| Some((op.id(), at, *arguments.get(it)?))));
    }
    uses.into_iter().for_each(|(op, index, argument)| module.set_operand(op, index, argument));
}

fn are_distinct(values: &[Value]) -> bool {
    FxHashSet::from_iter(values).len() == values.len()
}

pub(super) fn print(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    require_arguments(op.region(0), op.operand_types())?;
    require(are_distinct(op.operands()) && op.discardable_attributes().is_empty())?;
    p.text(" ");
    p.operands(op.operands());
    p.text(if op.property(NO_INLINE).is_some() { " noinline : " } else { " : " });
    p.functional_type(op.operand_types(), op.result_types().iter().copied());
    p.text(" ");
    p.shadowing_region(op.region(0), op.operands(), RegionStyle::BODY);
    Ok(())
}
