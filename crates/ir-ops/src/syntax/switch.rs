//! Branches on an integer: `default: ^bb1(%a : i32), 7: ^bb2`.

use ir_attrs::{Dim, Result, WideInt};
use smallvec::SmallVec;

use crate::def::{Directive, ParsedArgs, PrintedArgs};
use crate::{BlockId, Op, OpParser, OpPrinter, Value};

/// The format directive `custom<SwitchOpCases>`. Its arguments are a reference to the type of the
/// flag; the default block, its operands and their types; the case values; and the blocks of the
/// cases, their operands and their types.
pub const CASES: Directive = Directive::new("SwitchOpCases", parse_cases, print_cases);

const FLAG_TYPE: usize = 0;
const DEFAULT_BLOCK: usize = 1;
const CASE_VALUES: usize = 4;
const CASE_BLOCKS: usize = 5;
const SHORTEST_CASE: &str = ",0:^a";

/// Pairs each of `blocks` with its share of `operands`, as `sizes` divides them.
///
/// # Errors
///
/// At `op`, if sizes or operands run out.
pub fn cases<'m>(
    op: Op<'_>,
    blocks: &[BlockId],
    sizes: &[i32],
    mut operands: &'m [Value],
) -> Result<Vec<(BlockId, &'m [Value])>> {
    let mut sizes = sizes.iter();
    let mut share = || operands.split_off(..usize::try_from(*sizes.next()?).ok()?);
    let cases: Option<_> = blocks.iter().map(|&block| Some((block, share()?))).collect();
    cases.ok_or_else(|| op.error("needs a group of operands for each case"))
}

fn parse_target(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs, block: usize) -> Result<()> {
    p.expect(":")?;
    args.push_successor(block, p.successor()?);
    if !p.eat("(") {
        return Ok(());
    }
    let (mut operands, mut types) = (SmallVec::<[_; 4]>::new(), SmallVec::<[_; 4]>::new());
    let start = p.offset();
    p.operand_list(&mut operands)?;
    p.expect(":")?;
    p.type_list(&mut types)?;
    if operands.len() != types.len() {
        return Err(p.count_error(start, operands.len(), types.len()));
    }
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
        p.count_expansion(integer.width().div_ceil(8) as usize, SHORTEST_CASE.len())?;
        values.push(WideInt::from_i128(integer.width(), p.integer::<i128>()?));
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
    let (op, blocks) = (args.op(), args.successors(CASE_BLOCKS));
    let unprintable = || op.error("has cases that its custom syntax cannot show");
    // MLIR cannot read `%r#0` among the operands of the default block.
    if args.values(DEFAULT_BLOCK + 1).iter().any(|&value| p.is_in_group(value)) {
        return Err(unprintable());
    }
    p.text("  default: ");
    let default = *args.successors(DEFAULT_BLOCK).first().ok_or_else(unprintable)?;
    p.successor_and_operands(default, args.values(DEFAULT_BLOCK + 1));
    let Some(values) = args.attr(CASE_VALUES) else { return Ok(()) };
    let values = values.as_elements(op.context()).ok_or_else(unprintable)?;
    let mut operands = args.values(CASE_BLOCKS + 1);
    for (value, &block) in values.values::<WideInt>()?.zip(blocks) {
        p.text(",");
        p.newline();
        p.text("  ").integer(value.to_u64().ok_or_else(unprintable)?).text(": ");
        let share = operands.split_off(..op.module().block(block).arguments().len());
        p.successor_and_operands(block, share.ok_or_else(unprintable)?);
    }
    p.newline();
    Ok(())
}
