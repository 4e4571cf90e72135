//! Branches, calls and the other ops that end a block.

use ir_attrs::{Result, Type};
use ir_ops::def::Hooks;
use ir_ops::syntax::control_flow::{verify_branch, verify_weights};
use ir_ops::syntax::function::verify_call;
use ir_ops::{BlockId, Op, OpParser, OpPrinter, OpState, Value};

use super::shared::{expect_count, expect_type, has_no_extras, parse_i32, value_as};
use crate::enums::StorageClass;
use crate::ops::{
    BranchConditionalOp, BranchOp, EXTEmitMeshTasksOp, FuncOp, FunctionCallOp, SwitchOp,
    UnreachableOp,
};
use crate::types::PointerType;

pub static HOOKS: &[Hooks] = ir_ops::hooks! {
    BranchOp { verify: verify_jump }
    BranchConditionalOp { parse: parse_choice, print: print_choice, verify: verify_choice }
    SwitchOp { verify: verify_switch }
    FunctionCallOp { verify: verify_result_count, verify_symbol_uses: verify_callee }
    UnreachableOp { verify: verify_unreachable }
    EXTEmitMeshTasksOp { verify: verify_payload }
};

fn verify_jump(op: BranchOp<'_>) -> Result<()> {
    verify_branch(op.op(), op.target(), op.target_operands())
}

fn parse_choice(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, condition) = (p.context(), p.operand()?);
    state.operands.push(p.resolve(condition, Type::I1)?);
    if p.eat("[") {
        let first = parse_i32(p)?;
        p.expect(",")?;
        let weights = ctx.array_attr(&[first, parse_i32(p)?])?;
        p.expect("]")?;
        state.set_raw(ctx, BranchConditionalOp::BRANCH_WEIGHTS, weights);
    }
    let mut sizes = [1, 0, 0];
    for size in &mut sizes[1..] {
        p.expect(",")?;
        let before = state.operands.len();
        state.successors.push(p.successor_and_operands(&mut state.operands)?);
        *size = state.operands.len() - before;
    }
    state.set_operand_segments(ctx, &sizes)
}

fn print_choice(p: &mut OpPrinter<'_>, op: BranchConditionalOp<'_>) -> Result<()> {
    has_no_extras(op.op())?;
    p.text(" ");
    p.operand(op.condition());
    if let Some(weights) = op.branch_weights()? {
        p.text(" [");
        p.separated(weights.iter(), |p, &weight| _ = p.integer(weight));
        p.text("]");
    }
    p.text(", ");
    p.successor_and_operands(op.true_target(), op.true_target_operands());
    p.text(", ");
    p.successor_and_operands(op.false_target(), op.false_target_operands());
    Ok(())
}

fn verify_choice(op: BranchConditionalOp<'_>) -> Result<()> {
    verify_branch(op.op(), op.true_target(), op.true_target_operands())?;
    verify_branch(op.op(), op.false_target(), op.false_target_operands())?;
    let Some(weights) = op.branch_weights()? else { return Ok(()) };
    expect_count(op.op(), "weights", weights.len() as u64, 2u64)?;
    verify_weights(op.op(), &weights)
}

impl<'m> SwitchOp<'m> {
    /// The block of each case, with the operands that it is given.
    ///
    /// # Errors
    ///
    /// If the operands are not divided among the blocks.
    pub fn cases(self) -> Result<Vec<(BlockId, &'m [Value])>> {
        let sizes = self.case_operand_segments()?;
        ir_ops::syntax::switch::cases(self.op(), self.targets(), sizes, self.target_operands())
    }
}

fn verify_switch(op: SwitchOp<'_>) -> Result<()> {
    let (ctx, cases) = (op.context(), op.cases()?);
    verify_branch(op.op(), op.default_target(), op.default_operands())?;
    cases.iter().try_for_each(|&(block, operands)| verify_branch(op.op(), block, operands))?;
    let Some(literals) = op.literals()?.and_then(|it| it.ty(ctx)?.as_shaped(ctx)) else {
        return Ok(());
    };
    expect_type(op.op(), "its cases", literals.element_type(), op.operand_type(0))?;
    let count = literals.element_count().map_err(|error| op.locate(error))?;
    expect_count(op.op(), "case values", count, cases.len() as u64)
}

fn verify_result_count(op: Op<'_>) -> Result<()> {
    ensure!(op, op.results().len() <= 1, "may have at most one result");
    Ok(())
}

fn verify_callee(op: FunctionCallOp<'_>) -> Result<()> {
    let callee = op.expect_symbol(op.callee()?, "a `spirv.func`", FuncOp::cast)?;
    callee.map_or(Ok(()), |callee| verify_call(op.op(), callee.function()?.ty()))
}

fn verify_unreachable(op: Op<'_>) -> Result<()> {
    ensure!(op, !op.block().is_some_and(|block| block.is_entry()), "cannot end an entry block");
    Ok(())
}

fn verify_payload(op: EXTEmitMeshTasksOp<'_>) -> Result<()> {
    const WANTED: StorageClass = StorageClass::TaskPayloadWorkgroupEXT;
    let Some(payload) = op.payload() else { return Ok(()) };
    let class = value_as::<PointerType>(op.op(), payload)?.storage_class;
    ensure!(op, class == WANTED, "needs a payload in {WANTED}, but has one in {class}");
    Ok(())
}
