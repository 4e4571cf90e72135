//! The ops of `arith`, `index` and `ub` that take more than a change of name.

use ir_attrs::{Error, Result, Signedness, Type};
use ir_dialects::llvm::{self, FCmpOp, FCmpPredicate, ICmpPredicate};
use ir_ops::dialects::arith::*;
use ir_ops::dialects::{index, ub};
use ir_ops::{Matched, OpId, Value};

use super::elementwise::fast_math;
use super::{Lowering, Patterns, flat_parts, numeric_parts, require_flat};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    let constants = [ConstantOp::DEF, index::ConstantOp::DEF, index::BoolConstantOp::DEF];
    patterns
        .add_for(&constants, constant)
        .add_for(&[index::SizeOfOp::DEF], index_width)
        .add_for(&[ub::PoisonOp::DEF], |l, op| l.result_type(op).and_then(|ty| l.poison(ty)))
        .add(|l, op: Matched<CmpIOp>| compare(l, op.id(), op.view(l).predicate()?.as_str()))
        .add(|l, op: Matched<index::CmpOp>| compare(l, op.id(), op.view(l).pred()?.as_str()))
        .add(compare_floats)
        .add(select)
        .add_for(&[IndexCastOp::DEF, index::CastSOp::DEF], |l, op| cast(l, op, Signedness::Signed))
        .add_for(&[IndexCastUIOp::DEF, index::CastUOp::DEF], |l, op| {
            cast(l, op, Signedness::Unsigned)
        })
        .add_for(&[BitcastOp::DEF], |l, op| cast(l, op, Signedness::Signless))
        .add_for(&[FloorDivSIOp::DEF, index::FloorDivSOp::DEF], |l, op| {
            flat_parts(l, op).and_then(|(operands, _)| l.floor_divide(operands[0], operands[1]))
        })
        .add_for(&[CeilDivSIOp::DEF, index::CeilDivSOp::DEF], |l, op| {
            flat_parts(l, op).and_then(|(operands, _)| l.ceil_divide(operands[0], operands[1]))
        })
        .add_for(&[CeilDivUIOp::DEF, index::CeilDivUOp::DEF], ceil_divide_unsigned)
        .add_for(&[AddUIExtendedOp::DEF], add_with_carry)
        .add_for(&[MulSIExtendedOp::DEF], |l, op| multiply_wide(l, op, llvm::SExtOp::DEF))
        .add_for(&[MulUIExtendedOp::DEF], |l, op| multiply_wide(l, op, llvm::ZExtOp::DEF));
}

fn constant(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Value> {
    let (ctx, ty) = (l.ctx, l.result_type(op).and_then(|ty| require_flat(l, ty))?);
    let value = l.constant_value(l.op(op).result(0));
    let mut value = value.ok_or_else(|| Error::invalid("it has no value"))?;
    if value.as_elements(ctx).is_none() {
        return l.constant(l.number_as(value, ty)?);
    }
    value = l.elements_as(value, ty.element_type_or_self(ctx))?;
    match value.as_elements(ctx) {
        Some(all) if all.ty() != ty || value.as_dense_elements(ctx).is_none() => {
            l.constant(all.reshape(ty)?)
        }
        _ => l.constant(value),
    }
}

fn index_width(l: &mut Lowering<'_, '_, '_>, _: OpId) -> Result<Value> {
    let index = l.target().index_type();
    l.int(index, index.bit_width().unwrap_or_default().into())
}

fn compare(l: &mut Lowering<'_, '_, '_>, op: OpId, predicate: &str) -> Result<Value> {
    let (operands, _) = flat_parts(l, op)?;
    let predicate = ICmpPredicate::ALL.iter().find(|it| it.as_str() == predicate);
    let predicate = predicate.ok_or_else(|| Error::invalid("LLVM lacks its predicate"))?;
    l.compare(*predicate, operands[0], operands[1])
}

fn compare_floats(l: &mut Lowering<'_, '_, '_>, op: Matched<CmpFOp>) -> Result<Value> {
    let ((operands, ty), view) = (numeric_parts(l, op.id())?, op.view(l));
    // Both dialects number the predicates as LLVM does.
    let predicate = FCmpPredicate::from_bits(view.predicate()?.bits());
    let predicate = predicate.ok_or_else(|| Error::invalid("LLVM lacks its predicate"))?;
    let compare = FCmpOp::build(l.ctx, operands[0], operands[1], predicate).result_types(&[ty]);
    compare.set(FCmpOp::FASTMATH_FLAGS, fast_math(view.fastmath()?)).value(l)
}

fn select(l: &mut Lowering<'_, '_, '_>, op: Matched<SelectOp>) -> Result<Value> {
    let [condition, then, otherwise] = l.converted_operands(op.id())?;
    require_flat(l, l.value_type(condition))?;
    l.select(condition, then, otherwise)
}

/// A change of width, or for `Signless` of the type alone.
fn cast(l: &mut Lowering<'_, '_, '_>, op: OpId, extension: Signedness) -> Result<Value> {
    let (from, to) = (l.op(op).operand_type(0), l.op(op).result_types()[0]);
    let (operands, ty) = flat_parts(l, op)?;
    if from.as_memref(l.ctx).is_some() {
        let (old, new) = (l.storage(from)?, l.storage(to)?);
        if l.value_type(operands[0]) != ty || old.bit_width() != new.bit_width() {
            return Err(Error::invalid("a memref cannot change the width of its elements"));
        }
        return Ok(operands[0]);
    }
    let element = ty.element_type_or_self(l.ctx);
    match extension {
        Signedness::Signed => l.resize_signed(operands[0], element),
        Signedness::Unsigned => l.resize_unsigned(operands[0], element),
        Signedness::Signless => l.bitcast(operands[0], ty),
    }
}

fn ceil_divide_unsigned(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Value> {
    let (operands, ty) = flat_parts(l, op)?;
    let quotient = l.emit(llvm::UDivOp::DEF, &operands, ty)?;
    let remainder = l.emit(llvm::URemOp::DEF, &operands, ty)?;
    let is_inexact = l.compare_to(ICmpPredicate::Ne, remainder, 0)?;
    let one = l.resize_unsigned(is_inexact, ty.element_type_or_self(l.ctx))?;
    l.binary(llvm::AddOp::DEF, quotient, one)
}

fn add_with_carry(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<[Value; 2]> {
    let (operands, ty) = flat_parts(l, op)?;
    let sum = l.emit(llvm::AddOp::DEF, &operands, ty)?;
    Ok([sum, l.compare(ICmpPredicate::Ult, sum, operands[0])?])
}

fn multiply_wide(
    l: &mut Lowering<'_, '_, '_>,
    op: OpId,
    extend: &ir_ops::def::OpDef,
) -> Result<[Value; 2]> {
    let (operands, ty) = flat_parts(l, op)?;
    let element = ty.element_type_or_self(l.ctx);
    let width = element.bit_width().unwrap_or_default();
    let wide = l.with_lanes_of(ty, Type::integer(2 * width, Signedness::Signless)?)?;
    let (lhs, rhs) = (l.emit(extend, &operands[..1], wide)?, l.emit(extend, &operands[1..], wide)?);
    let (product, shift) = (l.binary(llvm::MulOp::DEF, lhs, rhs)?, l.int(wide, width.into())?);
    let high = l.binary(llvm::LShrOp::DEF, product, shift)?;
    Ok([l.resize_unsigned(product, element)?, l.resize_unsigned(high, element)?])
}
