//! The syntax of comparisons: `"slt" %a, %b : i32`.

use ir_attrs::{Result, Type};
use ir_ops::def::constraints::bool_of_same_shape;
use ir_ops::def::{AttrSlot, Enum};
use ir_ops::{Op, OpParser, OpPrinter, OpState};

use super::dictionary;
use crate::llvm::{FCmpOp, ICmpOp};

pub(super) fn parse_integer(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    state.set(p.context(), ICmpOp::PREDICATE, predicate(p)?)?;
    parse_operands(p, state)
}

pub(super) fn parse_float(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    state.set(p.context(), FCmpOp::PREDICATE, predicate(p)?)?;
    parse_operands(p, state)
}

fn predicate<T: Enum>(p: &mut OpParser<'_, '_>) -> Result<T> {
    if p.peek() != b'"' {
        return Err(p.expected("a predicate in quotes"));
    }
    T::from_bits(T::DEF.parse(p)?).ok_or_else(|| p.op_error("has no valid predicate"))
}

fn parse_operands(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let left = p.operand()?;
    p.expect(",")?;
    let right = p.operand()?;
    dictionary::parse(p, state, &[])?;
    let ty = p.colon_type()?;
    state.result_types.push(bool_of_same_shape(p.context(), ty).unwrap_or(Type::I1));
    p.resolve_each(&[left, right], ty, &mut state.operands)
}

pub(super) fn print_integer(p: &mut OpPrinter<'_>, op: ICmpOp<'_>) -> Result<()> {
    print(p, op.op(), op.predicate()?.as_str(), &[ICmpOp::PREDICATE.slot()]);
    Ok(())
}

pub(super) fn print_float(p: &mut OpPrinter<'_>, op: FCmpOp<'_>) -> Result<()> {
    let slots = [FCmpOp::PREDICATE.slot(), FCmpOp::FASTMATH_FLAGS.slot()];
    let hidden = if op.fastmath_flags()?.is_empty() { &slots[..] } else { &slots[..1] };
    print(p, op.op(), op.predicate()?.as_str(), hidden);
    Ok(())
}

fn print(p: &mut OpPrinter<'_>, op: Op<'_>, predicate: &str, hidden: &[AttrSlot]) {
    p.text(" \"").text(predicate).text("\" ");
    p.operands(op.operands());
    p.attr_dict(op, op.elide(hidden));
    p.text(" : ").ty(op.operand_type(0));
}
