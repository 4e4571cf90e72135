//! Binary to decimal, with the digits that MLIR prints.
//!
//! MLIR tries six significant digits, then as many as the format needs, then the bits in hex. Its
//! digits are neither the shortest nor always the nearest: it writes the value as an integer times
//! a power of ten, cuts off a number of digits that it estimates from the integer's bit length, and
//! rounds what is left half up. So `0.7 : f32` is cut to 699999, which does not read back.

use std::io::Write;

use num_bigint::BigUint;

use super::powers::{self, TENS};
use super::read::{EXACT_SLACK, exact_class, nearest_fast};
use crate::number::float::{Class, Float};
use crate::number::format::FloatFormat;

/// How a float was written. Bits in hex read as an integer unless a type follows them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Spelling {
    Decimal,
    Hex,
}

const SHORT_DIGITS: u32 = 6;

/// Appends `value` as MLIR prints it.
#[inline]
pub(crate) fn write_float(out: &mut Vec<u8>, value: Float) -> Spelling {
    // Naming the format lets the compiler fold its parameters into each copy.
    let bits = value.to_bits();
    let written = match value.format() {
        FloatFormat::F32 => write_f32(out, bits as u32),
        FloatFormat::F64 => write_decimal(out, Float::from_bits(FloatFormat::F64, bits)),
        _ => write_decimal(out, value),
    };
    if written {
        return Spelling::Decimal;
    }
    // Writing to a vector cannot fail.
    let _ = write!(out, "0x{bits:X}");
    Spelling::Hex
}

fn write_f32(out: &mut Vec<u8>, bits: u32) -> bool {
    write_decimal(out, Float::from_bits(FloatFormat::F32, bits.into()))
}

/// Appends a decimal that reads back as `value`, here and in MLIR, if there is one.
#[inline(always)]
fn write_decimal(out: &mut Vec<u8>, value: Float) -> bool {
    let (format, negative) = (value.format(), value.is_negative());
    let (odd, exponent) = match value.class() {
        Class::Infinite | Class::Nan { .. } => return false,
        Class::Zero => {
            write_short(out, negative, 0, 0);
            return true;
        }
        Class::Finite { significand, exponent } => {
            let zeros = significand.trailing_zeros();
            (significand >> zeros, exponent + zeros as i32)
        }
    };
    // MLIR reads every decimal through an `f64`, and would change any other value.
    if format.width() > 64 && value.convert(FloatFormat::F64).convert(format) != value {
        return false;
    }
    let exact = Exact::new(odd as u64, exponent);

    let (digits, scale) = exact.rounded(SHORT_DIGITS);
    let read_back = match nearest_fast(format, digits, scale, EXACT_SLACK) {
        Some(magnitude) => Float::assemble(format, negative, magnitude.into()),
        None => Float::encode(format, negative, exact_class(digits.into(), scale)),
    };
    if read_back == value {
        let count = digits.ilog10() + 1;
        let six = (digits * TENS[(SHORT_DIGITS + 1 - count) as usize] / 10) as u32;
        write_short(out, negative, six, scale + count as i32 - 1);
        return true;
    }

    let precision = 2 + format.precision() * 59 / 196;
    let mut buffer = itoa::Buffer::new();
    let (digits, scale) = if format.width() > 64 {
        let (digits, scale) = exact.rounded_wide(precision);
        (buffer.format(digits), scale)
    } else {
        let (digits, scale) = exact.rounded(precision);
        (buffer.format(digits), scale)
    };
    write_long(out, negative, digits.as_bytes(), scale, precision)
}

/// `odd * 2^exponent`, seen as an integer of `bits` bits divided by `10^places`.
#[derive(Clone, Copy)]
struct Exact {
    odd: u64,
    exponent: i32,
    places: i32,
    bits: u32,
}

impl Exact {
    #[inline(always)]
    fn new(odd: u64, exponent: i32) -> Self {
        let places = (-exponent).max(0);
        let estimate = powers::five(places).and_then(|(five, top)| {
            let high = ((u128::from(odd << odd.leading_zeros()) * (five >> 64)) >> 64) as u64;
            let settled = high >> 63 == high.saturating_add(2) >> 63;
            settled.then_some(odd.ilog2() + 1 + top as u32 + (high >> 63) as u32)
        });
        let bits =
            estimate.unwrap_or_else(|| (powers::exact_five(places as u32) * odd).bits() as u32);
        Self { odd, exponent, places, bits: bits + exponent.max(0) as u32 }
    }

    /// The power of ten of the last digit that survives the cut. 196/59 is just above log2(10).
    #[inline(always)]
    fn cut(self, precision: u32) -> i32 {
        (self.bits.saturating_sub((precision * 196).div_ceil(59)) * 59 / 196) as i32 - self.places
    }

    /// At most `precision` digits (17 or fewer) and the power of ten of the last. Rounding up can
    /// give a one and `precision` zeros.
    #[inline(always)]
    fn rounded(self, precision: u32) -> (u64, i32) {
        let scale = self.cut(precision);
        let digits = self.truncated_fast(scale).unwrap_or_else(|| self.truncated(scale) as u64);
        match (digits.ilog10() + 1).saturating_sub(precision) {
            0 => (digits, scale),
            extra => (
                (digits + 5 * TENS[extra as usize - 1]) / TENS[extra as usize],
                scale + extra as i32,
            ),
        }
    }

    /// As [`rounded`](Self::rounded), for up to 36 digits.
    fn rounded_wide(self, precision: u32) -> (u128, i32) {
        let scale = self.cut(precision);
        let digits = self.truncated(scale);
        let extra = (digits.ilog10() + 1).saturating_sub(precision);
        let unit = 10u128.pow(extra);
        ((digits + unit / 2) / unit, scale + extra as i32)
    }

    /// The value over `10^scale`, rounded down, unless it is too close to call.
    #[inline(always)]
    fn truncated_fast(self, scale: i32) -> Option<u64> {
        let (five, top) = powers::five(-scale)?;
        let odd = u128::from(self.odd << self.odd.leading_zeros());
        let product = odd * (five >> 64) + ((odd * u128::from(five as u64)) >> 64);
        // The quotient has at most 62 bits, so it lies within the upper word.
        let shift = (62 - (self.odd.ilog2() as i32 + top + self.exponent - scale)) as u32;
        let [low, high] =
            [product, product.checked_add(4)?].map(|bound| (bound >> 64) as u64 >> shift);
        if low == high {
            return Some(low);
        }
        // Just below a whole number is where an exact quotient lands.
        let divisor = 5u64.checked_pow(u32::try_from(scale).ok()?)?;
        self.odd.is_multiple_of(divisor).then_some(high)
    }

    #[cold]
    fn truncated(self, scale: i32) -> u128 {
        let five = powers::exact_five(scale.unsigned_abs());
        let twos = self.exponent - scale;
        let value = BigUint::from(self.odd) << twos.max(0);
        let value = if scale < 0 { value * five } else { value / five };
        u128::try_from(value >> (-twos).max(0)).unwrap_or(u128::MAX)
    }
}

/// Writes six digits as `d.ddddd0e+XX`.
#[inline(always)]
fn write_short(out: &mut Vec<u8>, negative: bool, six: u32, exponent: i32) {
    let digit = |value: u32, unit: u32| b'0' + (value / unit % 10) as u8;
    let power = exponent.unsigned_abs();
    write_sign(out, negative);
    let [a, b, c, d, e, f] = [100_000, 10_000, 1000, 100, 10, 1].map(|unit| digit(six, unit));
    out.extend_from_slice(&[
        a,
        b'.',
        b,
        c,
        d,
        e,
        f,
        b'0',
        b'e',
        if exponent < 0 { b'-' } else { b'+' },
    ]);
    if power >= 100 {
        out.push(digit(power, 100));
    }
    out.extend_from_slice(&[digit(power, 10), digit(power, 1)]);
}

/// Writes `digits * 10^scale` with a point in it. A whole number that MLIR would write out in
/// full has none, and is not written.
#[inline(always)]
fn write_long(
    out: &mut Vec<u8>,
    negative: bool,
    digits: &[u8],
    scale: i32,
    precision: u32,
) -> bool {
    /// The most zeros that are written in place of an exponent.
    const PADDING: i32 = 3;
    let top = scale + digits.len() as i32 - 1;
    let digits =
        &digits[..digits.iter().rposition(|&digit| digit != b'0').map_or(1, |last| last + 1)];
    let zeros = top + 1 - digits.len() as i32;
    if (0..=PADDING).contains(&zeros) && top < precision as i32 {
        return false;
    }
    write_sign(out, negative);
    if zeros >= 0 || top < -PADDING {
        out.extend_from_slice(&[digits[0], b'.']);
        out.extend_from_slice(if digits.len() == 1 { b"0" } else { &digits[1..] });
        out.extend_from_slice(if top < 0 { b"E-" } else { b"E+" });
        out.extend_from_slice(itoa::Buffer::new().format(top.unsigned_abs()).as_bytes());
    } else if top < 0 {
        out.extend_from_slice(b"0.00");
        out.truncate(out.len() - (PADDING + top) as usize);
        out.extend_from_slice(digits);
    } else {
        let (whole, fraction) = digits.split_at(top as usize + 1);
        out.extend_from_slice(whole);
        out.push(b'.');
        out.extend_from_slice(fraction);
    }
    true
}

/// Signs are as good as random in real data, so this avoids a branch.
#[inline(always)]
fn write_sign(out: &mut Vec<u8>, negative: bool) {
    out.push(b'-');
    out.truncate(out.len() - usize::from(!negative));
}
