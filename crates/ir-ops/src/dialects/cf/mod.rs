//! The `cf` dialect: branches between blocks.

mod generated;

pub use generated::*;
use ir_attrs::{Context, Dim, Result};
use smallvec::SmallVec;

use crate::def::{DialectDef, Directive, ParsedArgs, PrintedArgs};
use crate::syntax::control_flow::{verify_branch, verify_weights};
use crate::{BlockId, OpParser, OpPrinter, Value};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("cf", OPS)
    .hooks(crate::hooks! {
        BranchOp { verify: verify_br }
        CondBranchOp { verify: verify_cond_br }
        SwitchOp { verify: verify_switch }
    })
    .directives(&[Directive::new("SwitchOpCases", parse_cases, print_cases)]);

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
        let (mut sizes, mut rest) = (self.case_operand_segments()?.iter(), self.case_operands());
        let cases = self
            .case_destinations()
            .iter()
            .map(|&block| Some((block, rest.split_off(..usize::try_from(*sizes.next()?).ok()?)?)));
        let cases: Option<_> = cases.collect();
        cases.ok_or_else(|| self.error("needs a group of operands for each case"))
    }
}

fn verify_switch(op: SwitchOp<'_>) -> Result<()> {
    let (ctx, cases) = (op.context(), op.cases()?);
    verify_branch(op.op(), op.default_destination(), op.default_operands())?;
    cases.iter().try_for_each(|&(block, operands)| verify_branch(op.op(), block, operands))?;
    let flag = op.module().value_type(op.flag());
    let (element, count) = match op.case_values()?.and_then(|v| v.ty(ctx)?.as_shaped(ctx)) {
        Some(values) => (values.element(), values.element_count()?),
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

// The positions of the arguments of `custom<SwitchOpCases>`. A block is followed by its operands,
// and those by their types.
const FLAG_TYPE: usize = 0;
const DEFAULT_BLOCK: usize = 1;
const CASE_VALUES: usize = 4;
const CASE_BLOCKS: usize = 5;

fn parse_target(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs, block: usize) -> Result<()> {
    p.expect(":")?;
    args.push_successor(block, p.successor()?);
    if !p.eat("(") {
        return Ok(());
    }
    let (mut operands, mut types) = (SmallVec::<[_; 4]>::new(), SmallVec::<[_; 4]>::new());
    p.operand_list(&mut operands)?;
    p.expect(":")?;
    p.type_list(&mut types)?;
    operands.into_iter().for_each(|operand| args.push_operand(block + 1, operand));
    types.into_iter().for_each(|ty| args.push_type(block + 2, ty));
    p.expect(")")
}

fn parse_cases(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs) -> Result<()> {
    let ctx = p.context();
    p.expect_keyword("default")?;
    parse_target(p, args, DEFAULT_BLOCK)?;
    let flag = args.types(FLAG_TYPE).first().and_then(|flag| Some((*flag, flag.as_integer()?)));
    let (flag, integer) = flag.ok_or_else(|| p.op_error("needs an integer to switch on"))?;
    let mut values = Vec::new();
    while p.eat(",") {
        values.push(ir_attrs::WideInt::from_i128(integer.width(), p.integer::<i128>()?));
        parse_target(p, args, CASE_BLOCKS)?;
        args.end_group(CASE_BLOCKS + 1);
    }
    if !values.is_empty() {
        let ty = ctx.vector_type(&[Dim::new(values.len() as i64)], flag)?;
        args.set_attr(CASE_VALUES, ctx.dense_elements(ty, &values)?);
    }
    Ok(())
}

fn print_cases(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let op = SwitchOp::cast(args.op()).ok_or_else(|| args.op().error("is malformed"))?;
    p.text("  default: ");
    p.successor_and_operands(op.default_destination(), op.default_operands());
    let Some(values) = op.case_values()? else { return Ok(()) };
    let values = values.as_elements(op.context()).ok_or_else(|| op.error("has no case values"))?;
    for (value, (block, operands)) in values.values::<ir_attrs::WideInt>()?.zip(op.cases()?) {
        p.text(",");
        p.newline();
        p.text("  ");
        // A wider value has no custom spelling that MLIR reads back.
        p.display(value.to_u64().ok_or_else(|| op.error("has a case beyond 64 bits"))?);
        p.text(": ");
        p.successor_and_operands(block, operands);
    }
    p.newline();
    Ok(())
}
