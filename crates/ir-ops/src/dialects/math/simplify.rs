//! The dialect's folds.

use ir_attrs::{Attr, Float, FloatFormat, Rounding, WideInt};

use super::*;
use crate::def::Hooks;
use crate::{Folded, Op, fold};

/// The fold of an op that the host's math library computes, for `f32` and `f64`.
macro_rules! library {
    ($function:ident) => {
        |op: Op<'_>| {
            fold::elementwise(op, |[x]| on_host([x], |[x]| x.$function(), |[x]| x.$function()))
        }
    };
}

#[rustfmt::skip]
pub(super) static HOOKS: &[Hooks] = crate::hooks! {
    AbsIOp { fold: |op| integer(op, |x| if x.is_negative() { x.wrapping_neg() } else { x }) }
    CountLeadingZerosOp { fold: |op| count(op, WideInt::leading_zeros) }
    CountTrailingZerosOp { fold: |op| count(op, WideInt::trailing_zeros) }
    CtPopOp { fold: |op| count(op, WideInt::count_ones) }
    IPowIOp { fold: |op| fold::elementwise(op, integer_power) }

    AbsFOp { fold: |op| exact(op, |[x]| x.abs()) }
    CopySignOp { fold: |op| exact(op, |[x, sign]| x.copysign(sign)) }
    SqrtOp { fold: |op| exact(op, |[x]| x.sqrt()) }
    FmaOp { fold: |op| exact(op, |[a, b, c]| a.mul_add(b, c)) }
    CeilOp { fold: |op| round(op, Rounding::Up) }
    FloorOp { fold: |op| round(op, Rounding::Down) }
    RoundOp { fold: |op| round(op, Rounding::NearestAway) }
    RoundEvenOp { fold: |op| round(op, Rounding::NearestEven) }
    TruncOp { fold: |op| round(op, Rounding::TowardZero) }
    IsNaNOp { fold: |op| test(op, Float::is_nan) }
    IsInfOp { fold: |op| test(op, Float::is_infinite) }
    IsFiniteOp { fold: |op| test(op, |x| !x.is_nan() && !x.is_infinite()) }
    IsNormalOp { fold: |op| fold::elementwise(op, is_normal) }

    AcosOp { fold: library!(acos) }
    AsinOp { fold: library!(asin) }
    AtanOp { fold: library!(atan) }
    CbrtOp { fold: library!(cbrt) }
    CosOp { fold: library!(cos) }
    CoshOp { fold: library!(cosh) }
    ExpOp { fold: library!(exp) }
    Exp2Op { fold: library!(exp2) }
    ExpM1Op { fold: library!(exp_m1) }
    LogOp { fold: library!(ln) }
    Log10Op { fold: library!(log10) }
    Log1pOp { fold: library!(ln_1p) }
    Log2Op { fold: library!(log2) }
    SinOp { fold: library!(sin) }
    SinhOp { fold: library!(sinh) }
    TanOp { fold: library!(tan) }
    TanhOp { fold: library!(tanh) }
    Atan2Op { fold: |op| fold::elementwise(op, |xs| on_host(xs, |[y, x]| y.atan2(x), |[y, x]| y.atan2(x))) }
    PowFOp { fold: |op| fold::elementwise(op, |xs| on_host(xs, |[x, y]| x.powf(y), |[x, y]| x.powf(y))) }

    // Rust has no function for these that agrees with C's, so they fold only where they are exact.
    AsinhOp | AtanhOp | ErfOp { fold: |op| fold::elementwise(op, |[x]: [Float; 1]| x.is_zero().then_some(x)) }
    AcoshOp { fold: |op| at_point(op, 1.0, 0.0) }
    ErfcOp { fold: |op| at_point(op, 0.0, 1.0) }
};

fn integer(op: Op<'_>, function: fn(WideInt) -> WideInt) -> Option<Attr> {
    fold::elementwise(op, |[x]| Some(function(x)))
}

/// How many bits an `index` has is for the target to say.
fn count(op: Op<'_>, function: fn(&WideInt) -> u32) -> Option<Attr> {
    op.result_types()[0].element_type_or_self(op.context()).bit_width()?;
    fold::elementwise(op, |[x]: [WideInt; 1]| {
        Some(WideInt::from_u64(x.width(), function(&x).into()))
    })
}

/// A negative power is the quotient of 1 and the positive one.
fn integer_power([mut base, exponent]: [WideInt; 2]) -> Option<WideInt> {
    let mut power = WideInt::from_i64(base.width(), 1);
    if exponent.is_negative() {
        base = power.checked_div_signed(&base)?;
    }
    let mut rest = exponent.to_i64().filter(|_| base.width() > 1)?.unsigned_abs();
    while rest > 0 {
        if rest % 2 == 1 {
            power = power.wrapping_mul(&base);
        }
        (base, rest) = (base.wrapping_mul(&base), rest / 2);
    }
    Some(power)
}

fn exact<const N: usize>(op: Op<'_>, function: fn([Float; N]) -> Float) -> Option<Attr> {
    fold::elementwise(op, |xs| Some(function(xs)).filter(|it| it.format().has_ieee_specials()))
}

fn round(op: Op<'_>, rounding: Rounding) -> Option<Folded> {
    let is_whole = |inner: Op<'_>| {
        matches!(
            inner.name(),
            CeilOp::NAME | FloorOp::NAME | RoundOp::NAME | RoundEvenOp::NAME | TruncOp::NAME
        )
    };
    if op.module().defining_op(op.operand(0)).is_some_and(is_whole) {
        return Some(op.operand(0).into());
    }
    let rounded = |[x]: [Float; 1]| x.format().has_ieee_specials().then(|| x.round(rounding));
    fold::elementwise(op, rounded).map(Folded::from)
}

fn test(op: Op<'_>, holds: fn(Float) -> bool) -> Option<Attr> {
    fold::elementwise(op, |[x]| Some(holds(x)))
}

fn is_normal([x]: [Float; 1]) -> Option<bool> {
    match x.format() {
        FloatFormat::F32 => Some(x.to_f32().is_normal()),
        FloatFormat::F64 => Some(x.to_f64().is_normal()),
        _ => None,
    }
}

fn at_point(op: Op<'_>, point: f64, value: f64) -> Option<Attr> {
    fold::elementwise(op, |[x]: [Float; 1]| {
        let is_there = x.format().has_ieee_specials() && x.compare(point.into())?.is_eq();
        is_there.then(|| Float::from_f64(x.format(), value))
    })
}

/// A NaN is left to the target, whose sign for it may differ from the host's.
fn on_host<const N: usize>(
    inputs: [Float; N],
    single: fn([f32; N]) -> f32,
    double: fn([f64; N]) -> f64,
) -> Option<Float> {
    let result: Float = match inputs[0].format() {
        FloatFormat::F32 => single(inputs.map(Float::to_f32)).into(),
        FloatFormat::F64 => double(inputs.map(Float::to_f64)).into(),
        _ => return None,
    };
    (!result.is_nan()).then_some(result)
}
