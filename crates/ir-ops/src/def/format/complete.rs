//! Checking that a format leaves nothing out.

use ir_attrs::{Error, Result};

use super::{Part, Values};
use crate::def::groups::Layout;
use crate::def::infer::Plan;
use crate::def::{Arity, OpInfo, ValueGroupDef};

/// `placed` is all that the format names, and `plan` finds the types that it does not.
pub(super) fn check(
    info: &OpInfo,
    placed: &[Part],
    plan: &Plan,
    infers_by_hook: bool,
) -> Result<()> {
    let (def, has) = (info.def, |part| placed.contains(&part));
    let operands = 0..def.operands.len();
    let has_all_operands = has(Part::Operands(Values::AllOperands));
    let unplaced = |group| has_all_operands == has(Part::Operands(Values::Group(group)));
    let untyped = |group| !plan.knows(group) && (operands.contains(&group) || !infers_by_hook);
    let needs_sizes = |layout, groups: &[ValueGroupDef]| {
        layout == Layout::Segments && groups.iter().filter(|it| it.arity != Arity::One).count() > 1
    };
    let fault = if !has(Part::Dictionary) {
        "lacks `attr-dict`".to_owned()
    } else if let Some(group) = operands.clone().find(|&group| unplaced(group)) {
        format!("must hold `{}` once", def.operands[group].name)
    } else if let Some(group) = (0..def.value_count()).find(|&group| untyped(group)) {
        format!("lacks the type of `{}`", def.value(group).name)
    } else if let Some(index) = (0..def.regions.len()).find(|&index| !has(Part::Region(index))) {
        format!("lacks `{}`", def.regions[index].name)
    } else if let Some(index) = (0..def.successors.len()).find(|&at| !has(Part::Successor(at))) {
        format!("lacks `{}`", def.successors[index].name)
    } else if has_all_operands && needs_sizes(info.operand_layout, def.operands) {
        "cannot tell the groups of `operands` apart".to_owned()
    } else if has(Part::Types(Values::AllResults)) && needs_sizes(info.result_layout, def.results) {
        "cannot tell the groups of `results` apart".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("its format {fault}")))
}
