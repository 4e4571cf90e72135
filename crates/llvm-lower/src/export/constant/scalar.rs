//! Folding on integers of up to 128 bits and on floats of up to 64, by the rules of LLVM's language.

use std::cmp::Ordering;

use ir_attrs::{Float, FloatFormat, Type};
use ir_dialects::llvm::{FCmpPredicate, ICmpPredicate};

use super::{Constant, Form};
use crate::export::opcode::{Cast, Integer, Real};

pub(super) fn integer(operation: Integer, a: &Constant, b: &Constant) -> Option<Constant> {
    use Integer::*;
    let ty = a.ty();
    let width = ty.bit_width()?;
    let is_poison = match operation {
        UDiv | SDiv | URem | SRem => b.is_zero() || b.is_undef(),
        Shl | LShr | AShr => {
            b.is_undef() || !a.is_undef() && b.unsigned().is_some_and(|count| count >= width.into())
        }
        _ => false,
    };
    if is_poison || a.is_poison() || b.is_poison() {
        return Some(Constant::poison(ty));
    }
    if a.is_undef() || b.is_undef() {
        return Some(with_undef(operation, a, b));
    }
    let (Some(x), Some(y), ..=128) = (a.signed(), b.signed(), width) else {
        return symbolic(operation, a, b);
    };
    let (unsigned_x, unsigned_y) = (a.unsigned()?, b.unsigned()?);
    let value = match operation {
        SDiv | SRem if y == -1 && width > 1 && x == i128::MIN >> (128 - width) => {
            return Some(Constant::poison(ty));
        }
        Add => x.wrapping_add(y),
        Sub => x.wrapping_sub(y),
        Mul => x.wrapping_mul(y),
        SDiv => x / y,
        SRem => x % y,
        UDiv => (unsigned_x / unsigned_y).cast_signed(),
        URem => (unsigned_x % unsigned_y).cast_signed(),
        Shl => x << unsigned_y,
        LShr => (unsigned_x >> unsigned_y).cast_signed(),
        AShr => x >> unsigned_y,
        And => x & y,
        Or => x | y,
        Xor => x ^ y,
    };
    Some(Constant::integer(ty, value))
}

/// The result stays undefined where it could be anything. Otherwise one possible value is chosen.
fn with_undef(operation: Integer, a: &Constant, b: &Constant) -> Constant {
    use Integer::*;
    let (ty, are_both) = (a.ty(), a.is_undef() && b.is_undef());
    let other = if a.is_undef() { b } else { a }.signed();
    let is_anything = match operation {
        Add | Sub => true,
        Xor => !are_both,
        And => are_both || other == Some(-1),
        Or => are_both || other == Some(0),
        Mul => are_both || other.is_some_and(|it| it % 2 != 0),
        UDiv | SDiv => b.unsigned() == Some(1),
        Shl | LShr | AShr => other == Some(0),
        URem | SRem => false,
    };
    if is_anything {
        Constant::undef(ty)
    } else {
        Constant::integer(ty, if operation == Or { -1 } else { 0 })
    }
}

/// With an address as an operand, or a very wide integer. LLVM has expressions for three operations.
fn symbolic(operation: Integer, a: &Constant, b: &Constant) -> Option<Constant> {
    use Integer::*;
    let is_commutative = matches!(operation, Add | Mul | And | Or | Xor);
    let (a, b) = if is_commutative && a.signed().is_some() { (b, a) } else { (a, b) };
    match (operation, b.signed()) {
        (Add | Sub | Or | Xor | Shl | LShr | AShr, Some(0))
        | (Mul | UDiv | SDiv, Some(1))
        | (And, Some(-1)) => Some(a.clone()),
        (Mul | And, Some(0)) | (Or, Some(-1)) => Some(b.clone()),
        (Add | Sub | Xor, _) => {
            Some(Constant::new(a.ty(), Form::Binary(operation, [a.clone(), b.clone()])))
        }
        _ => None,
    }
}

/// The value of a float that `f64` holds exactly.
fn narrow_float(constant: &Constant) -> Option<f64> {
    match constant.form() {
        Form::Float(value) if value.format().width() <= 64 => Some(value.to_f64()),
        _ => None,
    }
}

pub(super) fn is_subnormal(constant: &Constant) -> bool {
    let Form::Float(value) = constant.form() else { return false };
    let magnitude = value.to_bits() & !(1 << (value.format().width() - 1));
    (1..1 << (value.format().precision() - 1)).contains(&magnitude)
}

fn rounded(ty: Type, value: f64) -> Option<Constant> {
    // The sign of a computed NaN differs between hosts.
    let value = if value.is_nan() { f64::from_bits(0x7FF8 << 48) } else { value };
    Some(Constant::new(ty, Form::Float(Float::from_f64(ty.as_float()?, value))))
}

pub(super) fn real(operation: Real, a: &Constant, b: &Constant) -> Option<Constant> {
    let ty = a.ty();
    if a.is_poison() || b.is_poison() {
        return Some(Constant::poison(ty));
    }
    let is = |operand, value: f64| narrow_float(operand).map(f64::to_bits) == Some(value.to_bits());
    let neutral = match operation {
        Real::Add => Some(-0.0),
        Real::Sub => Some(0.0),
        Real::Mul | Real::Div => Some(1.0),
        Real::Rem => None,
    };
    if neutral.is_some_and(|neutral| is(b, neutral)) {
        return Some(a.clone());
    }
    if matches!(operation, Real::Add | Real::Mul) && neutral.is_some_and(|neutral| is(a, neutral)) {
        return Some(b.clone());
    }
    if a.is_undef() || b.is_undef() {
        let is_anything = b.is_undef() && (a.is_undef() || operation == Real::Sub && is(a, -0.0));
        return if is_anything { Some(b.clone()) } else { rounded(ty, f64::NAN) };
    }
    let (x, y) = (narrow_float(a)?, narrow_float(b)?);
    if x.is_nan() || y.is_nan() {
        return Some(if x.is_nan() { quiet(a) } else { quiet(b) });
    }
    // `f64` has over twice the digits of each narrower format, so rounding twice does no harm.
    let value = match operation {
        Real::Add => x + y,
        Real::Sub => x - y,
        Real::Mul => x * y,
        Real::Div => x / y,
        Real::Rem => x % y,
    };
    rounded(ty, value)
}

fn quiet(nan: &Constant) -> Constant {
    let Form::Float(value) = nan.form() else { return nan.clone() };
    let bits = value.to_bits() | 1 << (value.format().precision() - 2);
    Constant::new(nan.ty(), Form::Float(Float::from_bits(value.format(), bits)))
}

pub(super) fn negate(a: &Constant) -> Option<Constant> {
    match a.form() {
        Form::Float(value) => {
            let bits = value.to_bits() ^ 1 << (value.format().width() - 1);
            Some(Constant::new(a.ty(), Form::Float(Float::from_bits(value.format(), bits))))
        }
        _ => (a.is_undef() || a.is_poison()).then(|| a.clone()),
    }
}

pub(super) fn truth(holds: bool) -> Constant {
    Constant::integer(Type::I1, holds.into())
}

pub(super) fn satisfies(predicate: ICmpPredicate, order: Ordering) -> bool {
    use ICmpPredicate::*;
    match order {
        Ordering::Less => matches!(predicate, Ne | Slt | Sle | Ult | Ule),
        Ordering::Equal => matches!(predicate, Eq | Sle | Sge | Ule | Uge),
        Ordering::Greater => matches!(predicate, Ne | Sgt | Sge | Ugt | Uge),
    }
}

pub(super) fn compare_integers(
    predicate: ICmpPredicate,
    a: &Constant,
    b: &Constant,
) -> Option<Constant> {
    use ICmpPredicate::*;
    let order = match predicate {
        _ if a.is_poison() || b.is_poison() => return Some(Constant::poison(Type::I1)),
        _ if a.is_undef() && b.is_undef() => return Some(Constant::undef(Type::I1)),
        Eq | Ne if a.is_undef() || b.is_undef() => return Some(Constant::undef(Type::I1)),
        _ if a.is_undef() || b.is_undef() || a.is_zero() && b.is_zero() => Ordering::Equal,
        Ult | Ule | Ugt | Uge => a.unsigned()?.cmp(&b.unsigned()?),
        _ => a.signed()?.cmp(&b.signed()?),
    };
    Some(truth(satisfies(predicate, order)))
}

pub(super) fn compare_reals(
    predicate: FCmpPredicate,
    a: &Constant,
    b: &Constant,
) -> Option<Constant> {
    use FCmpPredicate::*;
    let order = match predicate {
        False | True => return Some(truth(predicate == True)),
        _ if a.is_poison() || b.is_poison() => return Some(Constant::poison(Type::I1)),
        _ if a.is_undef() || b.is_undef() => None,
        _ => narrow_float(a)?.partial_cmp(&narrow_float(b)?),
    };
    Some(truth(match order {
        None => matches!(predicate, Ueq | Ugt | Uge | Ult | Ule | Une | Uno),
        Some(Ordering::Less) => matches!(predicate, Olt | Ole | One | Ord | Ult | Ule | Une),
        Some(Ordering::Equal) => matches!(predicate, Oeq | Oge | Ole | Ord | Ueq | Uge | Ule),
        Some(Ordering::Greater) => matches!(predicate, Ogt | Oge | One | Ord | Ugt | Uge | Une),
    }))
}

pub(super) fn select(operands: &[Constant]) -> Option<Constant> {
    let [condition, yes, no] = operands else { return None };
    Some(match condition.form() {
        Form::Poison => Constant::poison(yes.ty()),
        Form::Undef if yes.is_undef() => yes.clone(),
        Form::Undef => no.clone(),
        Form::Integer(value) => if value.is_zero() { no } else { yes }.clone(),
        _ => return None,
    })
}

pub(super) fn cast(cast: Cast, from: &Constant, ty: Type) -> Option<Constant> {
    use Cast::*;
    let form = match (cast, from.form()) {
        (ZExt | SExt | UiToFp | SiToFp, Form::Undef) => return Some(Constant::zero(ty)),
        (_, Form::Undef | Form::Poison) => from.form().clone(),
        // Another space may have another null.
        _ if from.is_zero() && cast != AddrSpace => return Some(Constant::zero(ty)),
        (Trunc | ZExt, Form::Integer(value)) => {
            Form::Integer(value.resize_unsigned(ty.bit_width()?))
        }
        (SExt, Form::Integer(value)) => Form::Integer(value.resize_signed(ty.bit_width()?)),
        (FpTrunc | FpExt, Form::Float(value)) => Form::Float(value.convert(ty.as_float()?)),
        (UiToFp, _) => Form::Float(nearest_float(false, from.unsigned()?, ty)?),
        (SiToFp, _) => {
            let value = from.signed()?;
            Form::Float(nearest_float(value < 0, value.unsigned_abs(), ty)?)
        }
        (FpToUi | FpToSi, _) => {
            let (whole, width) =
                (narrow_float(from)?.trunc(), ty.bit_width().filter(|&it| it <= 128)?);
            let half = (1u128 << width.checked_sub(1)?) as f64;
            return Some(match cast {
                FpToSi if (-half..half).contains(&whole) => Constant::integer(ty, whole as i128),
                FpToUi if (0.0..2.0 * half).contains(&whole) => {
                    Constant::integer(ty, (whole as u128).cast_signed())
                }
                _ => Constant::poison(ty),
            });
        }
        _ => return None,
    };
    Some(Constant::new(ty, form))
}

/// The float of type `ty` that is nearest to an integer other than zero.
fn nearest_float(is_negative: bool, magnitude: u128, ty: Type) -> Option<Float> {
    const FRACTION_BITS: u32 = 112;
    const BIAS: u32 = 16383;
    let (format, exponent) = (ty.as_float()?, magnitude.checked_ilog2()?);
    let below_top = magnitude ^ 1 << exponent;
    let fraction = match exponent.checked_sub(FRACTION_BITS) {
        None | Some(0) => below_top << (FRACTION_BITS - exponent),
        Some(_) if format == FloatFormat::F128 => return None,
        // The last bit stands for all that do not fit, so that the value is still rounded once.
        Some(excess) => below_top >> excess | u128::from(below_top.trailing_zeros() < excess),
    };
    let bits =
        u128::from(is_negative) << 127 | u128::from(BIAS + exponent) << FRACTION_BITS | fraction;
    Some(Float::from_bits(FloatFormat::F128, bits).convert(format))
}
