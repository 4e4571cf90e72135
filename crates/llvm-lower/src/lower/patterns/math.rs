//! The ops of `math` for which LLVM has no intrinsic of the same shape.

use ir_attrs::{Error, FloatFormat, NamedAttr, Result, Type};
use ir_dialects::llvm::{self, ICmpPredicate};
use ir_ops::def::OpDef;
use ir_ops::dialects::arith::FastMathFlags;
use ir_ops::dialects::math::*;
use ir_ops::{OpId, Value};

use super::elementwise::fast_math_property;
use super::{Lowering, Patterns, numeric_parts};

/// The C library has a function of each one's name.
#[rustfmt::skip]
static IN_LIBRARY: &[&OpDef] = &[
    AcoshOp::DEF, AsinhOp::DEF, AtanhOp::DEF, CbrtOp::DEF, ErfOp::DEF, ErfcOp::DEF, ExpM1Op::DEF,
    Log1pOp::DEF,
];

/// The classes of `llvm.is.fpclass`, each with both signs.
const NAN: u32 = 0b00_0000_0011;
const INFINITE: u32 = 0b10_0000_0100;
const NORMAL: u32 = 0b01_0000_1000;
const FINITE: u32 = 0b01_1111_1000;

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    for (def, classes) in [
        (IsNaNOp::DEF, NAN),
        (IsInfOp::DEF, INFINITE),
        (IsNormalOp::DEF, NORMAL),
        (IsFiniteOp::DEF, FINITE),
    ] {
        patterns.add_for(&[def], move |l, op| {
            let (operands, ty) = numeric_parts(l, op)?;
            llvm::IsFPClassOp::build(l.ctx, operands[0], classes).result_types(&[ty]).value(l)
        });
    }
    patterns
        .add_for(IN_LIBRARY, call_library)
        .add_for(&[AbsIOp::DEF], |l, op| {
            numeric_parts(l, op).and_then(|(it, _)| magnitude(l, it[0]))
        })
        .add_for(&[CountLeadingZerosOp::DEF], |l, op| {
            numeric_parts(l, op).and_then(|(operands, _)| leading_zeros(l, operands[0]))
        })
        .add_for(&[CountTrailingZerosOp::DEF], |l, op| {
            let (operands, ty) = numeric_parts(l, op)?;
            llvm::CountTrailingZerosOp::build(l.ctx, operands[0], false)
                .result_types(&[ty])
                .value(l)
        })
        .add_for(&[RsqrtOp::DEF], reciprocal_root)
        .add_for(&[SincosOp::DEF], sine_and_cosine)
        .add_for(&[ClampFOp::DEF], clamp)
        .add_for(&[FPowIOp::DEF], float_power)
        .add_for(&[IPowIOp::DEF], integer_power);
}

fn flags(l: &Lowering<'_, '_, '_>, op: OpId) -> Result<Option<NamedAttr>> {
    let flags = l.op(op).property(SqrtOp::FASTMATH.as_str()).and_then(|it| it.downcast(l.ctx));
    fast_math_property(l, flags.copied().unwrap_or(FastMathFlags::NONE))
}

fn call_library(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Value> {
    let (operands, ty) = numeric_parts(l, op)?;
    let element = ty.element_type_or_self(l.ctx);
    let (suffix, passed) = match element.as_float() {
        Some(FloatFormat::F64) => ("", element),
        Some(FloatFormat::F80) => ("l", element),
        Some(FloatFormat::F128) => ("f128", element),
        _ => ("f", Type::F32),
    };
    let name = l.op(op).name().trim_start_matches("math.").to_owned() + suffix;
    l.map_lanes(operands[0], ty, |l, lane| {
        let argument = l.resize_float(lane, passed)?;
        let result = l.call_c(&name, &[argument], passed)?;
        l.resize_float(result, element)
    })
}

/// That of the lowest number is itself, which is right as an unsigned one.
fn magnitude(l: &mut Lowering<'_, '_, '_>, value: Value) -> Result<Value> {
    llvm::AbsOp::build(l.ctx, value, false).result_types(&[l.value_type(value)]).value(l)
}

fn leading_zeros(l: &mut Lowering<'_, '_, '_>, value: Value) -> Result<Value> {
    let ty = l.value_type(value);
    llvm::CountLeadingZerosOp::build(l.ctx, value, false).result_types(&[ty]).value(l)
}

fn reciprocal_root(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Value> {
    let ((operands, ty), flags) = (numeric_parts(l, op)?, flags(l, op)?);
    let (one, root) = (l.float(ty, 1.0)?, l.emit_with(llvm::SqrtOp::DEF, &operands, ty, flags)?);
    l.emit_with(llvm::FDivOp::DEF, &[one, root], ty, flags)
}

fn sine_and_cosine(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<[Value; 2]> {
    let ((operands, ty), flags) = (numeric_parts(l, op)?, flags(l, op)?);
    let sine = l.emit_with(llvm::SinOp::DEF, &operands, ty, flags)?;
    Ok([sine, l.emit_with(llvm::CosOp::DEF, &operands, ty, flags)?])
}

fn clamp(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Value> {
    let ((operands, ty), flags) = (numeric_parts(l, op)?, flags(l, op)?);
    let capped = l.emit_with(llvm::MinimumOp::DEF, &[operands[0], operands[2]], ty, flags)?;
    l.emit_with(llvm::MaximumOp::DEF, &[capped, operands[1]], ty, flags)
}

/// `base` to the magnitude of `exponent`, by squaring. `llvm.powi` takes only one `int`, and calls
/// the compiler's own library.
fn power(
    l: &mut Lowering<'_, '_, '_>,
    multiply: &OpDef,
    [one, base, exponent]: [Value; 3],
) -> Result<Value> {
    let (bits, ty) = (magnitude(l, exponent)?, l.value_type(exponent));
    let width = ty.element_type_or_self(l.ctx).bit_width();
    let mut rounds =
        l.int(Type::I32, width.ok_or_else(|| Error::invalid("it needs an integer"))?.into())?;
    if ty.is_number() {
        let unused = leading_zeros(l, bits)?;
        let unused = l.resize_unsigned(unused, Type::I32)?;
        rounds = l.binary(llvm::SubOp::DEF, rounds, unused)?;
    }
    let round = l.open_loop(rounds, &[one, base, bits])?;
    let (product, square, bits) = (round.carried[0], round.carried[1], round.carried[2]);
    let (is_odd, larger) =
        (l.resize_unsigned(bits, Type::I1)?, l.binary(multiply, product, square)?);
    let shift = l.int(ty, 1)?;
    let next = [
        l.select(is_odd, larger, product)?,
        l.binary(multiply, square, square)?,
        l.binary(llvm::LShrOp::DEF, bits, shift)?,
    ];
    Ok(l.close_loop(round, &next)?[0])
}

fn float_power(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Value> {
    let (operands, ty) = numeric_parts(l, op)?;
    let one = l.float(ty, 1.0)?;
    let power = power(l, llvm::FMulOp::DEF, [one, operands[0], operands[1]])?;
    let is_negative = l.compare_to(ICmpPredicate::Slt, operands[1], 0)?;
    let inverse = l.binary(llvm::FDivOp::DEF, one, power)?;
    l.select(is_negative, inverse, power)
}

/// A negative power rounds to 0, but for those of 1 and -1.
fn integer_power(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Value> {
    let (operands, ty) = numeric_parts(l, op)?;
    let (zero, one) = (l.int(ty, 0)?, l.int(ty, 1)?);
    let power = power(l, llvm::MulOp::DEF, [one, operands[0], operands[1]])?;
    let is_negative = l.compare(ICmpPredicate::Slt, operands[1], zero)?;
    let size = magnitude(l, operands[0])?;
    let shrinks = l.compare(ICmpPredicate::Ne, size, one)?;
    let vanishes = l.binary(llvm::AndOp::DEF, is_negative, shrinks)?;
    l.select(vanishes, zero, power)
}
