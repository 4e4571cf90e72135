//! Folding on integers and floats, by the rules of LLVM's language.

use std::cmp::Ordering;

use ir_attrs::{Float, Type, WideInt};
use ir_dialects::llvm::{FCmpPredicate, ICmpPredicate};

use super::{Constant, Form};
use crate::export::opcode::{Cast, Integer, Real};

/// Products and quotients of wider integers would take long.
const MAX_WIDTH: u32 = 1 << 12;

pub(super) fn integer(operation: Integer, a: &Constant, b: &Constant) -> Option<Constant> {
    use Integer::*;
    let ty = a.ty();
    let width = ty.bit_width()?;
    let shift = as_integer(b).map(|it| it.to_u64().filter(|&count| count < width.into()));
    let is_poison = match operation {
        UDiv | SDiv | URem | SRem => b.is_zero() || b.is_undef(),
        Shl | LShr | AShr => b.is_undef() || !a.is_undef() && shift == Some(None),
        _ => false,
    };
    if is_poison || a.is_poison() || b.is_poison() {
        return Some(Constant::poison(ty));
    }
    if a.is_undef() || b.is_undef() {
        return Some(with_undef(operation, a, b));
    }
    let (Some(x), Some(y), ..=MAX_WIDTH) = (as_integer(a), as_integer(b), width) else {
        return symbolic(operation, a, b);
    };
    let shift = shift.flatten().map(|count| count as u32);
    let value = match operation {
        Add => Some(x.wrapping_add(y)),
        Sub => Some(x.wrapping_sub(y)),
        Mul => Some(x.wrapping_mul(y)),
        // In one bit, -1 is also 1.
        SDiv | UDiv if width == 1 => Some(x.clone()),
        SRem | URem if width == 1 => return Some(Constant::zero(ty)),
        SDiv => x.checked_div_signed(y),
        SRem => x.checked_div_signed(y).and_then(|_| x.checked_rem_signed(y)),
        UDiv => x.checked_div_unsigned(y),
        URem => x.checked_rem_unsigned(y),
        Shl => shift.map(|count| x.shift_left(count)),
        LShr => shift.map(|count| x.shift_right_unsigned(count)),
        AShr => shift.map(|count| x.shift_right_signed(count)),
        And => Some(x & y),
        Or => Some(x | y),
        Xor => Some(x ^ y),
    };
    Some(Constant::new(ty, value.map_or(Form::Poison, Form::Integer)))
}

fn as_integer(constant: &Constant) -> Option<&WideInt> {
    match constant.form() {
        Form::Integer(value) => Some(value),
        _ => None,
    }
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

fn as_float(constant: &Constant) -> Option<Float> {
    match constant.form() {
        &Form::Float(value) => Some(value),
        _ => None,
    }
}

pub(super) fn is_subnormal(constant: &Constant) -> bool {
    let Form::Float(value) = constant.form() else { return false };
    let magnitude = value.to_bits() & !(1 << (value.format().width() - 1));
    (1..1 << (value.format().precision() - 1)).contains(&magnitude)
}

pub(super) fn real(operation: Real, a: &Constant, b: &Constant) -> Option<Constant> {
    let ty = a.ty();
    if a.is_poison() || b.is_poison() {
        return Some(Constant::poison(ty));
    }
    let number = |value| Some(Float::from_f64(ty.as_float()?, value));
    let is = |operand, value| as_float(operand).is_some_and(|it| Some(it) == number(value));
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
        return if is_anything {
            Some(b.clone())
        } else {
            Some(Constant::new(ty, Form::Float(number(f64::NAN)?)))
        };
    }
    let (x, y) = (as_float(a)?, as_float(b)?);
    let value = match operation {
        Real::Add => x + y,
        Real::Sub => x - y,
        Real::Mul => x * y,
        Real::Div => x / y,
        Real::Rem => x % y,
    };
    Some(Constant::new(ty, Form::Float(value)))
}

pub(super) fn negate(a: &Constant) -> Option<Constant> {
    match a.form() {
        &Form::Float(value) => Some(Constant::new(a.ty(), Form::Float(-value))),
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
        Ult | Ule | Ugt | Uge => as_integer(a)?.cmp_unsigned(as_integer(b)?),
        _ => as_integer(a)?.cmp_signed(as_integer(b)?),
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
        _ => as_float(a)?.compare(as_float(b)?),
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
        (UiToFp, Form::Integer(value)) => Form::Float(Float::from_unsigned(ty.as_float()?, value)),
        (SiToFp, Form::Integer(value)) => Form::Float(Float::from_signed(ty.as_float()?, value)),
        (FpToUi, Form::Float(value)) => {
            value.to_unsigned(ty.bit_width()?).map_or(Form::Poison, Form::Integer)
        }
        (FpToSi, Form::Float(value)) => {
            value.to_signed(ty.bit_width()?).map_or(Form::Poison, Form::Integer)
        }
        _ => return None,
    };
    Some(Constant::new(ty, form))
}
