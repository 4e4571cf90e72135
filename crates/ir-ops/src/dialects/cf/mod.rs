//! The `cf` dialect: branches between blocks.

#[rustfmt::skip]
mod generated;
mod simplify;

pub use generated::*;
use ir_attrs::{Attr, Context, Result};

use crate::def::DialectDef;
use crate::interfaces::BranchInterface;
use crate::syntax::control_flow::verify_weights;
use crate::syntax::switch;
use crate::{BlockId, Op, Value};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("cf", OPS)
    .hooks(crate::hooks! {
        BranchOp { interface: &JUMP }
        CondBranchOp { verify: verify_cond_br, interface: &TWO_WAYS }
        SwitchOp { verify: verify_switch, interface: &MANY_WAYS }
    })
    .setup(|ctx| crate::def::add_static_hooks(ctx, simplify::HOOKS))
    .directives(&[switch::CASES]);

static JUMP: BranchInterface = BranchInterface::new(&["destOperands"]);
static TWO_WAYS: BranchInterface = BranchInterface::new(&["trueDestOperands", "falseDestOperands"])
    .decided_by(|op, condition| Some(condition.as_integer(op.context())?.value().is_zero().into()));
static MANY_WAYS: BranchInterface =
    BranchInterface::new(&["defaultOperands", "caseOperands"]).decided_by(taken_case);

/// Makes the dialect's operations known to `ctx`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn verify_cond_br(op: CondBranchOp<'_>) -> Result<()> {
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

/// The default is successor 0, and the cases follow it.
fn taken_case(op: Op<'_>, flag: Attr) -> Option<usize> {
    let ctx = op.context();
    flag.as_integer(ctx)?;
    let Some(values) = SwitchOp::cast(op)?.case_values().ok()? else { return Some(0) };
    let mut values = values.as_elements(ctx)?.values::<Attr>().ok()?;
    Some(values.position(|value| value == flag).map_or(0, |case| case + 1))
}

fn verify_switch(op: SwitchOp<'_>) -> Result<()> {
    let (ctx, cases) = (op.context(), op.cases()?);
    let flag = op.module().value_type(op.flag());
    let (element, count) = match op.case_values()?.and_then(|v| v.ty(ctx)?.as_shaped(ctx)) {
        Some(values) => (values.element_type(), values.element_count()?),
        None => (flag, 0),
    };
    if element != flag {
        let types = [element, flag];
        let (flag, element) = (flag.display(ctx).brief(), element.display(ctx).brief());
        return Err(op.type_error(
            types,
            format_args!("switches on {flag}, but its cases are of {element}"),
        ));
    }
    if count != cases.len() as u64 {
        return Err(op.error(format_args!("has {count} case values for {} blocks", cases.len())));
    }
    Ok(())
}
