//! Conversions between float formats, some of which LLVM lacks.

use ir_attrs::{Dim, Error, Float, FloatFormat, Result, Signedness, Type};
use ir_dialects::llvm::{self, FCmpOp, FCmpPredicate, GEPNoWrapFlags, ICmpPredicate};
use ir_ops::dialects::arith::{ExtFOp, RoundingMode, ScalingExtFOp, TruncFOp};
use ir_ops::{Matched, OpId, Value};

use super::{Lowering, Patterns, flat_parts, numeric_parts};
use crate::lower::types::{self, is_small_float};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(extend).add(extend_and_scale).add(truncate);
}

fn extend(l: &mut Lowering<'_, '_, '_>, op: Matched<ExtFOp>) -> Result<Value> {
    let ((_, element), value) = (float_result(l, op.id())?, float_operand(l, op.id(), 0)?);
    l.resize_float(value, element)
}

fn extend_and_scale(l: &mut Lowering<'_, '_, '_>, op: Matched<ScalingExtFOp>) -> Result<Value> {
    let scale = op.view(l).operand_type(1).element_type_or_self(l.ctx);
    if scale.as_float() != Some(FloatFormat::F8E8M0FNU) {
        return Err(Error::invalid("its scale is no f8E8M0FNU"));
    }
    let (ty, wanted) = float_result(l, op.id())?;
    // Neither factor need fit a narrower result, though their product does.
    let working = if wanted.bit_width() < Some(32) { Type::F32 } else { wanted };
    let (value, scale) = (float_operand(l, op.id(), 0)?, float_operand(l, op.id(), 1)?);
    let (value, scale) = (l.resize_float(value, working)?, l.resize_float(scale, working)?);
    let product = l.emit(llvm::FMulOp::DEF, &[value, scale], l.with_lanes_of(ty, working)?)?;
    l.resize_float(product, wanted)
}

/// The type of the result, and that of its lanes.
fn float_result(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<(Type, Type)> {
    let (element, (_, ty)) =
        (l.op(op).result_types()[0].element_type_or_self(l.ctx), flat_parts(l, op)?);
    if is_small_float(element) {
        return Err(Error::invalid(format!("LLVM cannot compute with {}", element.display(l.ctx))));
    }
    Ok((ty, element))
}

/// An operand as floats that LLVM has. Small ones become `f32` through a table of all their values.
fn float_operand(l: &mut Lowering<'_, '_, '_>, op: OpId, operand: usize) -> Result<Value> {
    let (ctx, source) = (l.ctx, l.op(op).operand(operand));
    let (element, value) = (l.value_type(source).element_type_or_self(ctx), l.converted(source)?);
    let Some(format) = element.as_float().filter(|_| is_small_float(element)) else {
        return Ok(value);
    };
    let all =
        Vec::from_iter((0..1 << format.width()).map(|it| Float::from_bits(format, it).to_f32()));
    let count = [Dim::new(all.len() as i64)];
    let table = ctx.dense_elements(ctx.tensor_type(&count, Type::F32, None)?, &all)?;
    let table =
        l.literal(&format!(".{}", format.name()), table, types::arrays(ctx, &count, Type::F32)?)?;
    let ty = l.with_lanes_of(l.value_type(value), Type::F32)?;
    l.map_lanes(value, ty, |l, bits| {
        let position = l.resize_unsigned(bits, Type::I32)?;
        let entry = l.offset_by(table, Type::F32, position, GEPNoWrapFlags::INBOUNDS)?;
        l.load(entry, Type::F32)
    })
}

fn truncate(l: &mut Lowering<'_, '_, '_>, op: Matched<TruncFOp>) -> Result<Value> {
    let (operands, ty) = numeric_parts(l, op.id())?;
    let nearest = l.emit(llvm::FPTruncOp::DEF, &operands, ty)?;
    match op.view(l).roundingmode()? {
        None | Some(RoundingMode::ToNearestEven) => Ok(nearest),
        Some(mode) => round_directed(l, operands[0], nearest, mode),
    }
}

/// Steps from the `nearest` float to its neighbour, where that is on the wrong side of `exact`.
///
/// LLVM's constrained `fptrunc` would not do: its mode only tells how the machine is already set.
fn round_directed(
    l: &mut Lowering<'_, '_, '_>,
    exact: Value,
    nearest: Value,
    mode: RoundingMode,
) -> Result<Value> {
    let (ctx, wide, ty) = (l.ctx, l.value_type(exact), l.value_type(nearest));
    let width = ty.element_type_or_self(ctx).bit_width().filter(|width| width.is_power_of_two());
    let width = width.ok_or_else(|| Error::invalid("an f80 can only be rounded to the nearest"))?;
    let integers = l.with_lanes_of(ty, Type::integer(width, Signedness::Signless)?)?;
    let (bits, back) =
        (l.bitcast(nearest, integers)?, l.emit(llvm::FPExtOp::DEF, &[nearest], wide)?);
    // The bits count away from zero, on either side of it.
    let (is_negative, one) = (l.compare_to(ICmpPredicate::Slt, bits, 0)?, l.int(integers, 1)?);
    let (outer, inner) =
        (l.binary(llvm::AddOp::DEF, bits, one)?, l.binary(llvm::SubOp::DEF, bits, one)?);
    let holds = |l: &mut Lowering<'_, '_, '_>, predicate, lhs, rhs| {
        FCmpOp::build(l.context(), lhs, rhs, predicate).value(l)
    };
    let (is_wrong, neighbour) = match mode {
        RoundingMode::Downward => {
            (holds(l, FCmpPredicate::Ogt, back, exact)?, l.select(is_negative, outer, inner)?)
        }
        RoundingMode::Upward => {
            (holds(l, FCmpPredicate::Olt, back, exact)?, l.select(is_negative, inner, outer)?)
        }
        RoundingMode::TowardZero => {
            let size = |l: &mut Lowering<'_, '_, '_>, it| l.emit(llvm::FAbsOp::DEF, &[it], wide);
            let (rounded, wanted) = (size(l, back)?, size(l, exact)?);
            (holds(l, FCmpPredicate::Ogt, rounded, wanted)?, inner)
        }
        // It differs from the nearest even number only at a tie that went inwards.
        _ => {
            let further = l.bitcast(outer, ty)?;
            let further = l.emit(llvm::FPExtOp::DEF, &[further], wide)?;
            let below = l.binary(llvm::FSubOp::DEF, exact, back)?;
            let above = l.binary(llvm::FSubOp::DEF, further, exact)?;
            (holds(l, FCmpPredicate::Oeq, below, above)?, outer)
        }
    };
    let bits = l.select(is_wrong, neighbour, bits)?;
    l.bitcast(bits, ty)
}
