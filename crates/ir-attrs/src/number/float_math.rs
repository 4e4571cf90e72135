//! Arithmetic on floats of any format: the exact result, rounded once with ties to even.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_bigint::{BigInt, Sign};

use super::float::Class;
use super::format::Specials;
use super::{Float, FloatFormat, WideInt};

/// How a number between two integers becomes one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "RoundingMode")]
pub enum Rounding {
    /// The nearer, or else the even one.
    NearestEven,
    /// The nearer, or else the one further from zero.
    NearestAway,
    /// The lesser.
    Down,
    /// The greater.
    Up,
    /// The one nearer to zero.
    TowardZero,
}

/// `digits * 2^exponent`.
struct Exact {
    digits: BigInt,
    exponent: i32,
}

/// More than any format keeps, by the two bits that rounding needs, and less than a `u128` holds.
const WORKING_BITS: u64 = 120;

impl Exact {
    /// `None` for an infinity or a NaN.
    fn of(value: Float) -> Option<Self> {
        let (digits, exponent) = match value.class() {
            Class::Zero => (BigInt::ZERO, 0),
            Class::Finite { significand, exponent } => (significand.into(), exponent),
            Class::Infinite | Class::Nan { .. } => return None,
        };
        Some(Self { digits: if value.is_negative() { -digits } else { digits }, exponent })
    }

    /// Combines the digits of two numbers, once they have one exponent.
    fn aligned(self, other: Self, combine: impl FnOnce(BigInt, BigInt) -> BigInt) -> Self {
        let exponent = self.exponent.min(other.exponent);
        let scaled = |it: Self| it.digits << (it.exponent - exponent);
        Self { digits: combine(scaled(self), scaled(other)), exponent }
    }

    fn times(self, other: Self) -> Self {
        Self { digits: self.digits * other.digits, exponent: self.exponent + other.exponent }
    }

    /// If `is_cut`, the true value lies a little further from zero.
    fn round(&self, format: FloatFormat, is_cut: bool, is_zero_negative: bool) -> Float {
        let Some(zeros) = self.digits.trailing_zeros() else {
            return Float::encode(format, is_zero_negative, Class::Zero);
        };
        let dropped = self.digits.bits().saturating_sub(WORKING_BITS);
        let kept = u128::try_from(self.digits.magnitude() >> dropped).unwrap_or(u128::MAX);
        let significand = kept | u128::from(is_cut || zeros < dropped);
        let class = Class::Finite { significand, exponent: self.exponent + dropped as i32 };
        Float::encode(format, self.digits.sign() == Sign::Minus, class)
    }
}

impl FloatFormat {
    /// Whether it has infinities, NaNs and two zeros, as IEEE 754 lays down.
    pub const fn has_ieee_specials(self) -> bool {
        matches!(self.encoding().specials, Specials::Ieee)
    }
}

/// Arithmetic as IEEE 754 defines it, also through `+`, `-`, `*`, `/` and `%`. A result has the
/// format of `self`, and is the same on every host. One that the format lacks becomes what
/// [`Float::convert`] makes of it.
///
/// ```
/// use ir_attrs::{Float, FloatFormat};
///
/// let [one, three] = [1.0, 3.0].map(|x| Float::from_f64(FloatFormat::F16, x));
/// assert_eq!((one / three).to_bits(), 0x3555);
/// assert!((-one).sqrt().is_nan());
/// ```
impl Float {
    /// The nearest float to the signed value.
    pub fn from_signed(format: FloatFormat, value: &WideInt) -> Self {
        Exact { digits: value.signed(), exponent: 0 }.round(format, false, false)
    }

    /// The nearest float to the unsigned value.
    pub fn from_unsigned(format: FloatFormat, value: &WideInt) -> Self {
        Exact { digits: value.unsigned(), exponent: 0 }.round(format, false, false)
    }

    /// The whole part, if a signed integer of `width` bits holds it.
    pub fn to_signed(self, width: u32) -> Option<WideInt> {
        let whole = self.whole(Rounding::TowardZero)?;
        Some(WideInt::from_big(width, whole.clone())).filter(|it| it.signed() == whole)
    }

    /// The whole part, if an unsigned integer of `width` bits holds it.
    pub fn to_unsigned(self, width: u32) -> Option<WideInt> {
        let whole = self.whole(Rounding::TowardZero)?;
        Some(WideInt::from_big(width, whole.clone())).filter(|it| it.unsigned() == whole)
    }

    /// The order of the two numbers, in which both zeros are equal. `None` if either is a NaN.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match (Exact::of(self), Exact::of(other)) {
            (Some(a), Some(b)) => Some(a.aligned(b, |a, b| a - b).digits.cmp(&BigInt::ZERO)),
            _ => self.model().partial_cmp(&other.model()),
        }
    }

    /// The magnitude.
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    /// The magnitude, with the sign of `other`.
    pub fn copysign(self, other: Self) -> Self {
        if self.is_negative() == other.is_negative() { self } else { -self }
    }

    /// The lesser, where `-0.0` is less than `0.0`. A NaN if either is one.
    pub fn minimum(self, other: Self) -> Self {
        self.extreme(other, Ordering::Less)
    }

    /// The greater, where `0.0` is greater than `-0.0`. A NaN if either is one.
    pub fn maximum(self, other: Self) -> Self {
        self.extreme(other, Ordering::Greater)
    }

    /// A whole number nearby, with the same sign.
    pub fn round(self, rounding: Rounding) -> Self {
        let Some(digits) = self.whole(rounding) else { return self };
        Exact { digits, exponent: 0 }.round(self.format(), false, self.is_negative())
    }

    /// The square root.
    pub fn sqrt(self) -> Self {
        let Some(exact) = Exact::of(self).filter(|it| it.digits.sign() == Sign::Plus) else {
            return self.special(&[], self.model().sqrt());
        };
        let shift = 2 * WORKING_BITS as i32 + (exact.exponent & 1);
        let square = exact.digits << shift;
        let root = Exact { digits: square.sqrt(), exponent: (exact.exponent - shift) / 2 };
        root.round(self.format(), &root.digits * &root.digits != square, false)
    }

    /// `self * factor + addend`, rounded once.
    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        let model = self.model() * factor.model() + addend.model();
        let [Some(a), Some(b), Some(c)] = [self, factor, addend].map(Exact::of) else {
            return self.special(&[factor, addend], model);
        };
        a.times(b).aligned(c, |a, b| a + b).round(self.format(), false, model.is_sign_negative())
    }

    fn extreme(self, other: Self, wanted: Ordering) -> Self {
        let by_sign = other.is_negative().cmp(&self.is_negative());
        match self.compare(other) {
            Some(order) if order.then(by_sign) == wanted => self,
            Some(_) => other.convert(self.format()),
            None => self.special(&[other], f64::NAN),
        }
    }

    fn whole(self, rounding: Rounding) -> Option<BigInt> {
        let Exact { digits, exponent } = Exact::of(self)?;
        if exponent >= 0 {
            return Some(digits << exponent);
        }
        let floor = &digits >> -exponent;
        let rest = digits - (&floor << -exponent);
        let to_half = rest.cmp(&(BigInt::from(1) << (-exponent - 1)));
        let goes_up = match rounding {
            _ if rest == BigInt::ZERO => false,
            Rounding::Down => false,
            Rounding::Up => true,
            Rounding::TowardZero => self.is_negative(),
            Rounding::NearestEven if to_half.is_eq() => floor.bit(0),
            Rounding::NearestAway if to_half.is_eq() => !self.is_negative(),
            Rounding::NearestEven | Rounding::NearestAway => to_half.is_gt(),
        };
        Some(floor + u8::from(goes_up))
    }

    /// An `f64` of the same sign and class. The host's arithmetic on these tells what becomes of
    /// zeros and infinities.
    fn model(self) -> f64 {
        let magnitude = match self.class() {
            Class::Zero => 0.0,
            Class::Finite { .. } => 1.0,
            Class::Infinite => f64::INFINITY,
            Class::Nan { .. } => f64::NAN,
        };
        if self.is_negative() { -magnitude } else { magnitude }
    }

    /// The first NaN among `self` and `others`, made quiet, or else `model` in this format.
    fn special(self, others: &[Self], model: f64) -> Self {
        match [self].iter().chain(others).find(|it| it.is_nan()) {
            Some(nan) => Self::encode(self.format(), nan.is_negative(), nan.class()),
            // Hosts differ in the sign of the NaNs that they make.
            None if model.is_nan() => Self::encode(self.format(), false, Class::Nan { payload: 0 }),
            None => Self::from_f64(self.format(), model),
        }
    }
}

impl Neg for Float {
    type Output = Self;

    fn neg(self) -> Self {
        let (format, encoding) = (self.format(), self.format().encoding());
        if encoding.has_sign() && encoding.specials != Specials::NanNegativeZero {
            return Self::from_bits(format, self.to_bits() ^ 1 << (format.width() - 1));
        }
        Self::encode(format, !self.is_negative(), self.class())
    }
}

impl Add for Float {
    type Output = Self;

    fn add(self, rhs: Self) -> Self {
        self.mul_add(1f32.into(), rhs)
    }
}

impl Sub for Float {
    type Output = Self;

    fn sub(self, rhs: Self) -> Self {
        let model = self.model() - rhs.model();
        let [Some(a), Some(b)] = [self, rhs].map(Exact::of) else {
            return self.special(&[rhs], model);
        };
        a.aligned(b, |a, b| a - b).round(self.format(), false, model.is_sign_negative())
    }
}

impl Mul for Float {
    type Output = Self;

    fn mul(self, rhs: Self) -> Self {
        self.mul_add(rhs, (-0f32).into())
    }
}

impl Div for Float {
    type Output = Self;

    fn div(self, rhs: Self) -> Self {
        let model = self.model() / rhs.model();
        let (Some(a), Some(b), false) = (Exact::of(self), Exact::of(rhs), rhs.is_zero()) else {
            return self.special(&[rhs], model);
        };
        let shift = (WORKING_BITS + b.digits.bits()) as i32;
        let dividend = a.digits << shift;
        let quotient =
            Exact { digits: &dividend / &b.digits, exponent: a.exponent - shift - b.exponent };
        let is_cut = &quotient.digits * b.digits != dividend;
        quotient.round(self.format(), is_cut, model.is_sign_negative())
    }
}

impl Rem for Float {
    type Output = Self;

    /// The remainder with the sign of `self`, as C's `fmod` gives it.
    fn rem(self, rhs: Self) -> Self {
        match (Exact::of(self), Exact::of(rhs)) {
            (Some(a), Some(b)) if !rhs.is_zero() => {
                a.aligned(b, |a, b| a % b).round(self.format(), false, self.is_negative())
            }
            (Some(_), None) if rhs.is_infinite() => self,
            _ => self.special(&[rhs], f64::NAN),
        }
    }
}
