//! Decimal to binary, rounded once, in the target format.

use num_bigint::BigUint;

use super::powers;
use crate::number::float::{Class, Float};
use crate::number::format::FloatFormat;

/// The unsigned number `whole.fraction * 10^exponent`, as written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decimal<'a> {
    pub whole: &'a [u8],
    pub fraction: &'a [u8],
    pub exponent: i64,
    /// The digits of both parts as one number, which wraps if there are more than 19.
    pub digits: u64,
}

/// As many digits as always fit in a `u64`.
const SHORT: usize = 19;
/// No value of any format, and no midpoint of two, has as many significant digits as this.
const DECISIVE: usize = 12_000;

impl Decimal<'_> {
    #[inline(always)]
    pub fn to_float(self, format: FloatFormat, negative: bool) -> Float {
        if self.whole.len() + self.fraction.len() <= SHORT
            && let Ok(scale) = i32::try_from(self.scale())
            && let Some(magnitude) = nearest_fast(format, self.digits, scale, EXACT_SLACK)
        {
            return Float::assemble(format, negative, magnitude.into());
        }
        self.to_float_slowly(format, negative)
    }

    /// The power of ten of the last digit.
    #[inline(always)]
    fn scale(&self) -> i64 {
        self.exponent - self.fraction.len() as i64
    }

    #[inline(never)]
    fn to_float_slowly(self, format: FloatFormat, negative: bool) -> Float {
        let digits = self.whole.iter().chain(self.fraction).map(|digit| digit - b'0');
        let mut digits = digits.skip_while(|&digit| digit == 0);
        let count = digits.clone().count();
        // The value is below 10^order, and at least a tenth of that.
        let order = self.scale() + count as i64;
        let reach = if format.width() > 64 { 5000 } else { 330 };
        if count == 0 {
            return Float::encode(format, negative, Class::Zero);
        } else if order.abs() > reach {
            let far = Class::Finite { significand: 1, exponent: order.signum() as i32 * 20_000 };
            return Float::encode(format, negative, far);
        }

        let head = digits.clone().take(SHORT).fold(0, |head, digit| head * 10 + u64::from(digit));
        let scale = order as i32 - count.min(SHORT) as i32;
        if let Some(magnitude) = nearest_fast(format, head, scale, TRUNCATED_SLACK) {
            return Float::assemble(format, negative, magnitude.into());
        }

        let mut kept: Vec<u8> = digits.by_ref().take(DECISIVE).collect();
        if digits.any(|digit| digit != 0) {
            kept.push(1);
        }
        let value = BigUint::from_radix_be(&kept, 10).unwrap_or_default();
        Float::encode(format, negative, exact_class(value, order as i32 - kept.len() as i32))
    }
}

/// How many units the 64-bit product can be too low, for exact digits and for the first 19 of more.
pub(super) const EXACT_SLACK: u64 = 4;
const TRUNCATED_SLACK: u64 = 32;

/// The finite magnitude nearest to `digits * 10^scale`, unless it is too close to call.
#[inline(always)]
pub(super) fn nearest_fast(
    format: FloatFormat,
    digits: u64,
    scale: i32,
    slack: u64,
) -> Option<u64> {
    let encoding = format.encoding();
    if !encoding.is_plain() {
        return None;
    } else if digits == 0 {
        return Some(0);
    }
    let (five, five_top) = powers::five(scale)?;
    let product = u128::from(digits << digits.leading_zeros()) * (five >> 64);
    let carry = (product >> 127) as u32;
    let significand = ((product >> 64) as u64) << (1 - carry);
    let top = (digits.ilog2() + carry) as i32 + five_top + scale;

    let dropped = 64 - encoding.precision + (encoding.min_exponent - top).max(0) as u32;
    if dropped > 63 {
        return None;
    }
    let (rest, half) = (significand & ((1 << dropped) - 1), 1 << (dropped - 1));
    let field = (top - encoding.min_exponent).max(0) as u64;
    if u64::wrapping_sub(half, rest) <= slack || field >> encoding.exponent_bits != 0 {
        return None;
    }
    let magnitude =
        (field << encoding.fraction_bits()) + (significand >> dropped) + u64::from(rest > half);
    (magnitude <= encoding.largest_finite() as u64).then_some(magnitude)
}

/// `digits * 10^scale` to 120 bits or so, the last of which tells whether any more are set.
pub(super) fn exact_class(digits: BigUint, scale: i32) -> Class {
    let five = powers::exact_five(scale.unsigned_abs());
    let (mut above, mut below) =
        if scale < 0 { (digits, five) } else { (digits * five, BigUint::from(1u8)) };
    let shift = 120 + below.bits() as i32 - above.bits() as i32;
    if shift < 0 {
        below <<= -shift;
    } else {
        above <<= shift;
    }
    let quotient = &above / &below;
    let inexact = &quotient * below != above;
    match u128::try_from(quotient) {
        Ok(bits @ 1..) => {
            Class::Finite { significand: bits | u128::from(inexact), exponent: scale - shift }
        }
        _ => Class::Zero,
    }
}
