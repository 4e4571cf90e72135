//! `arith.select`, whose condition is one `i1` or has the shape of its result.

use ir_attrs::{Result, Type, TypeKind};

use super::SelectOp;
use crate::def::constraints::bool_of_same_shape;
use crate::{Op, OpParser, OpPrinter, OpState};

pub(super) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let condition = p.operand()?;
    p.expect(",")?;
    let if_true = p.operand()?;
    p.expect(",")?;
    let if_false = p.operand()?;
    p.attr_dict(state)?;
    let first = p.colon_type()?;
    let (condition_type, ty) = if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) };
    state.result_types.push(ty);
    p.resolve_all(&[condition, if_true, if_false], &[condition_type, ty, ty], &mut state.operands)
}

pub(super) fn print(p: &mut OpPrinter<'_>, op: SelectOp<'_>) -> Result<()> {
    p.text(" ");
    p.operands(op.operands());
    p.attr_dict(op.op(), |_, _| false);
    p.text(" : ");
    if op.module().value_type(op.condition()) != Type::I1 {
        p.value_types(&[op.condition()]);
        p.text(", ");
    }
    p.value_types(op.results());
    Ok(())
}

pub(super) fn condition_fits(op: Op<'_>) -> Result<()> {
    let condition = op.operand_type(0);
    let shape = |ty: Type| ty.as_shaped(op.context()).map(|shaped| shaped.shape());
    if condition == Type::I1 || shape(condition) == shape(op.result_types()[0]) {
        return Ok(());
    }
    Err(op.error("needs its condition to be `i1`, or to have the shape of its result"))
}

pub(super) fn verify(op: SelectOp<'_>) -> Result<()> {
    let (ctx, ty) = (op.context(), op.result_types()[0]);
    let condition = op.module().value_type(op.condition());
    let is_mapped = matches!(ty.kind(), TypeKind::Vector | TypeKind::Tensor);
    if condition == Type::I1 || (is_mapped && bool_of_same_shape(ctx, ty) == Some(condition)) {
        return Ok(());
    }
    let types = [condition, ty];
    let [condition, ty] = types.map(|ty| ty.display(ctx));
    Err(op
        .type_error(types, format!("cannot select a `{ty}` by a condition of type `{condition}`")))
}
