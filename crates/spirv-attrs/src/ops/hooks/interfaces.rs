//! Tells passes where the ops branch, and what they call.

use ir_attrs::Attr;
use ir_ops::Op;
use ir_ops::def::Hooks;
use ir_ops::interfaces::{BranchInterface, CallInterface, CallableInterface};

use crate::ops::{BranchConditionalOp, BranchOp, FuncOp, FunctionCallOp, GraphARMOp, SwitchOp};

pub static HOOKS: &[Hooks] = ir_ops::hooks! {
    BranchOp { interface: &JUMP }
    BranchConditionalOp { interface: &TWO_WAYS }
    SwitchOp { interface: &MANY_WAYS }
    FunctionCallOp { interface: &CALL }
    FuncOp | GraphARMOp { interface: &FUNCTION }
};

static JUMP: BranchInterface = BranchInterface::new(&["targetOperands"]);
static TWO_WAYS: BranchInterface =
    BranchInterface::new(&["trueTargetOperands", "falseTargetOperands"]).decided_by(taken_side);
static MANY_WAYS: BranchInterface =
    BranchInterface::new(&["defaultOperands", "targetOperands"]).decided_by(taken_case);
static CALL: CallInterface = CallInterface::new(FunctionCallOp::CALLEE.as_str(), "arguments");
static FUNCTION: CallableInterface = CallableInterface::new(FuncOp::FUNCTION_TYPE.as_str());

fn taken_side(_: Op<'_>, condition: Attr) -> Option<usize> {
    Some(if condition.as_bool()? { 0 } else { 1 })
}

/// The default is successor 0, and the cases follow it.
fn taken_case(op: Op<'_>, selector: Attr) -> Option<usize> {
    let ctx = op.context();
    if Some(selector.as_integer(ctx)?.ty()) != op.operand_types().next() {
        return None;
    }
    let Some(literals) = SwitchOp::cast(op)?.literals().ok()? else { return Some(0) };
    let mut literals = literals.as_elements(ctx)?.values::<Attr>().ok()?;
    Some(literals.position(|literal| literal == selector).map_or(0, |case| case + 1))
}
