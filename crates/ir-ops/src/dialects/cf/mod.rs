//! The `cf` dialect: branches between blocks.

mod generated;

pub use generated::*;
use ir_attrs::{Context, Result};

use crate::def::DialectDef;
use crate::syntax::control_flow::{verify_branch, verify_weights};
use crate::syntax::switch;
use crate::{BlockId, Value};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("cf", OPS)
    .hooks(crate::hooks! {
        BranchOp { verify: verify_br }
        CondBranchOp { verify: verify_cond_br }
        SwitchOp { verify: verify_switch }
    })
    .directives(&[switch::CASES]);

/// Makes the dialect's operations known to `ctx`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn verify_br(op: BranchOp<'_>) -> Result<()> {
    verify_branch(op.op(), op.dest(), op.dest_operands())
}

fn verify_cond_br(op: CondBranchOp<'_>) -> Result<()> {
    verify_branch(op.op(), op.true_dest(), op.true_dest_operands())?;
    verify_branch(op.op(), op.false_dest(), op.false_dest_operands())?;
    verify_weights(op.op(), op.branch_weights()?.unwrap_or_default())
}

impl<'m> SwitchOp<'m> {
    /// The block of each case, with the operands that it is given.
    ///
    /// # Errors
    ///
    /// If the operands are not divided among the blocks.
    pub fn cases(self) -> Result<Vec<(BlockId, &'m [Value])>> {
        let sizes = self.case_operand_segments()?;
        switch::cases(self.op(), self.case_destinations(), sizes, self.case_operands())
    }
}

fn verify_switch(op: SwitchOp<'_>) -> Result<()> {
    let (ctx, cases) = (op.context(), op.cases()?);
    verify_branch(op.op(), op.default_destination(), op.default_operands())?;
    cases.iter().try_for_each(|&(block, operands)| verify_branch(op.op(), block, operands))?;
    let flag = op.module().value_type(op.flag());
    let (element, count) = match op.case_values()?.and_then(|v| v.ty(ctx)?.as_shaped(ctx)) {
        Some(values) => (values.element_type(), values.element_count()?),
        None => (flag, 0),
    };
    if element != flag {
        let (flag, element) = (flag.display(ctx).brief(), element.display(ctx).brief());
        return Err(op.error(format_args!("switches on {flag}, but its cases are of {element}")));
    }
    if count != cases.len() as u64 {
        return Err(op.error(format_args!("has {count} case values for {} blocks", cases.len())));
    }
    Ok(())
}
