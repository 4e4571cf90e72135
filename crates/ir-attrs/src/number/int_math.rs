//! Arithmetic on integers of any width.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use num_bigint::BigInt;

use super::WideInt;

/// Arithmetic modulo `2^width`. A result has the width of `self`, and an operand of another width
/// counts by its value.
///
/// ```
/// use ir_attrs::WideInt;
///
/// let (a, b) = (WideInt::from_i64(8, 100), WideInt::from_i64(8, -56));
/// assert_eq!(a.wrapping_mul(&a).to_i64(), Some(16));
/// assert_eq!(a.checked_add_signed(&a), None);
/// assert_eq!(b.checked_div_unsigned(&a), Some(WideInt::from_i64(8, 2)));
/// ```
impl WideInt {
    /// The least signed number of `width` bits.
    pub fn min_signed(width: u32) -> Self {
        Self::from_i64(width, 1).shift_left(width.saturating_sub(1))
    }

    /// The greatest signed number of `width` bits.
    pub fn max_signed(width: u32) -> Self {
        !&Self::min_signed(width)
    }

    /// Whether the unsigned value is 1.
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        self.to_i64() == Some(-1)
    }

    /// The sum.
    pub fn wrapping_add(&self, rhs: &Self) -> Self {
        self.signed_op(rhs, i128::checked_add, |a, b| a + b).0
    }

    /// The difference.
    pub fn wrapping_sub(&self, rhs: &Self) -> Self {
        self.signed_op(rhs, i128::checked_sub, |a, b| a - b).0
    }

    /// The product.
    pub fn wrapping_mul(&self, rhs: &Self) -> Self {
        self.signed_op(rhs, i128::checked_mul, |a, b| a * b).0
    }

    /// The negation. That of the least signed number is itself.
    pub fn wrapping_neg(&self) -> Self {
        Self::from_i64(self.width(), 0).wrapping_sub(self)
    }

    /// The signed sum, if it fits.
    pub fn checked_add_signed(&self, rhs: &Self) -> Option<Self> {
        exact(self.signed_op(rhs, i128::checked_add, |a, b| a + b))
    }

    /// The signed difference, if it fits.
    pub fn checked_sub_signed(&self, rhs: &Self) -> Option<Self> {
        exact(self.signed_op(rhs, i128::checked_sub, |a, b| a - b))
    }

    /// The signed product, if it fits.
    pub fn checked_mul_signed(&self, rhs: &Self) -> Option<Self> {
        exact(self.signed_op(rhs, i128::checked_mul, |a, b| a * b))
    }

    /// The signed quotient, rounded towards zero, if there is one and it fits.
    pub fn checked_div_signed(&self, rhs: &Self) -> Option<Self> {
        exact(self.signed_op(divisor(rhs)?, i128::checked_div, |a, b| a / b))
    }

    /// The signed quotient, rounded down, if there is one and it fits.
    pub fn checked_floor_div_signed(&self, rhs: &Self) -> Option<Self> {
        let is_rounded_up =
            !self.checked_rem_signed(rhs)?.is_zero() && self.is_negative() != rhs.is_negative();
        self.checked_div_signed(rhs)?.checked_sub_signed(&Self::from_i64(2, is_rounded_up.into()))
    }

    /// The signed quotient, rounded up, if there is one and it fits.
    pub fn checked_ceil_div_signed(&self, rhs: &Self) -> Option<Self> {
        let is_rounded_down =
            !self.checked_rem_signed(rhs)?.is_zero() && self.is_negative() == rhs.is_negative();
        self.checked_div_signed(rhs)?.checked_add_signed(&Self::from_i64(2, is_rounded_down.into()))
    }

    /// The remainder with the sign of `self`, unless `rhs` is zero.
    pub fn checked_rem_signed(&self, rhs: &Self) -> Option<Self> {
        exact(self.signed_op(divisor(rhs)?, i128::checked_rem, |a, b| a % b))
    }

    /// The unsigned sum, if it fits.
    pub fn checked_add_unsigned(&self, rhs: &Self) -> Option<Self> {
        self.unsigned_op(rhs, u128::checked_add, |a, b| a + b)
    }

    /// The unsigned difference, unless it is negative.
    pub fn checked_sub_unsigned(&self, rhs: &Self) -> Option<Self> {
        self.unsigned_op(rhs, u128::checked_sub, |a, b| a - b)
    }

    /// The unsigned product, if it fits.
    pub fn checked_mul_unsigned(&self, rhs: &Self) -> Option<Self> {
        self.unsigned_op(rhs, u128::checked_mul, |a, b| a * b)
    }

    /// The unsigned quotient, rounded down, unless `rhs` is zero.
    pub fn checked_div_unsigned(&self, rhs: &Self) -> Option<Self> {
        self.unsigned_op(divisor(rhs)?, u128::checked_div, |a, b| a / b)
    }

    /// The unsigned quotient, rounded up, unless `rhs` is zero.
    pub fn checked_ceil_div_unsigned(&self, rhs: &Self) -> Option<Self> {
        self.unsigned_op(divisor(rhs)?, |a, b| Some(a.div_ceil(b)), |a, b| (a + &b - 1) / b)
    }

    /// The unsigned remainder, unless `rhs` is zero.
    pub fn checked_rem_unsigned(&self, rhs: &Self) -> Option<Self> {
        self.unsigned_op(divisor(rhs)?, u128::checked_rem, |a, b| a % b)
    }

    /// The bits moved up. By the width or more, none is left.
    pub fn shift_left(&self, amount: u32) -> Self {
        match self.to_i128() {
            _ if amount >= self.width() => Self::from_i64(self.width(), 0),
            Some(small) if self.width() <= 128 => Self::from_i128(self.width(), small << amount),
            _ => Self::from_big(self.width(), self.signed() << amount),
        }
    }

    /// The bits moved down, with copies of the top one coming in.
    pub fn shift_right_signed(&self, amount: u32) -> Self {
        match self.to_i128() {
            Some(small) => Self::from_i128(self.width(), small >> amount.min(127)),
            None => Self::from_big(self.width(), self.signed() >> amount),
        }
    }

    /// The bits moved down, with zeros coming in.
    pub fn shift_right_unsigned(&self, amount: u32) -> Self {
        match self.to_u128() {
            Some(small) => Self::from_u128(self.width(), small.checked_shr(amount).unwrap_or(0)),
            None => Self::from_big(self.width(), self.unsigned() >> amount),
        }
    }

    /// The order of the signed values.
    pub fn cmp_signed(&self, rhs: &Self) -> Ordering {
        match (self.to_i128(), rhs.to_i128()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.signed().cmp(&rhs.signed()),
        }
    }

    /// The order of the unsigned values.
    pub fn cmp_unsigned(&self, rhs: &Self) -> Ordering {
        match (self.to_u128(), rhs.to_u128()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.unsigned().cmp(&rhs.unsigned()),
        }
    }

    /// How many bits are set.
    pub fn count_ones(&self) -> u32 {
        self.unsigned().magnitude().count_ones() as u32
    }

    /// How many bits lie above the highest that is set.
    pub fn leading_zeros(&self) -> u32 {
        if self.is_negative() { 0 } else { self.width() - self.significant_bits(true) as u32 }
    }

    /// How many bits lie below the lowest that is set.
    pub fn trailing_zeros(&self) -> u32 {
        self.signed().trailing_zeros().map_or(self.width(), |count| count as u32)
    }

    /// The wrapped result, and whether that is the true one. `big` serves where `small` cannot.
    fn signed_op(
        &self,
        rhs: &Self,
        small: impl Fn(i128, i128) -> Option<i128>,
        big: impl Fn(BigInt, BigInt) -> BigInt,
    ) -> (Self, bool) {
        if let Some(value) = self.to_i128().zip(rhs.to_i128()).and_then(|(a, b)| small(a, b)) {
            let wrapped = Self::from_i128(self.width(), value);
            let fits = wrapped.to_i128() == Some(value);
            return (wrapped, fits);
        }
        let value = big(self.signed(), rhs.signed());
        let wrapped = Self::from_big(self.width(), value.clone());
        let fits = wrapped.signed() == value;
        (wrapped, fits)
    }

    fn unsigned_op(
        &self,
        rhs: &Self,
        small: impl Fn(u128, u128) -> Option<u128>,
        big: impl Fn(BigInt, BigInt) -> BigInt,
    ) -> Option<Self> {
        if let Some(value) = self.to_u128().zip(rhs.to_u128()).and_then(|(a, b)| small(a, b)) {
            return Some(Self::from_u128(self.width(), value))
                .filter(|it| it.to_u128() == Some(value));
        }
        let value = big(self.unsigned(), rhs.unsigned());
        Some(Self::from_big(self.width(), value.clone())).filter(|it| it.unsigned() == value)
    }
}

fn exact((value, fits): (WideInt, bool)) -> Option<WideInt> {
    fits.then_some(value)
}

fn divisor(value: &WideInt) -> Option<&WideInt> {
    (!value.is_zero()).then_some(value)
}

macro_rules! bitwise {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for &WideInt {
            type Output = WideInt;

            fn $method(self, rhs: Self) -> WideInt {
                self.signed_op(rhs, |a, b| Some(a.$method(b)), |a, b| a.$method(b)).0
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for &WideInt {
    type Output = WideInt;

    fn not(self) -> WideInt {
        self ^ &WideInt::from_i64(1, -1)
    }
}
