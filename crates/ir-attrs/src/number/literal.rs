//! Number literals as written, and their values once the type is known.

use num_bigint::{BigInt, BigUint, Sign};

use super::decimal::{Decimal, TENS};
use super::wide_int::low_mask;
use super::{Float, FloatFormat, WideInt};

/// A number in the source text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Literal<'a> {
    pub negative: bool,
    pub digits: Digits<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Digits<'a> {
    /// Decimal digits, and their value modulo 2^64.
    Integer(&'a [u8], u64),
    /// The digits after `0x`.
    Hex(&'a [u8]),
    Float(Decimal<'a>),
}

/// The values that a literal of an integer type may have.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Range {
    Signed,
    Unsigned,
    /// Whatever fits as signed or as unsigned.
    Either,
}

/// Why a literal has no value of some type.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
pub(crate) enum LiteralError {
    #[error("a number with a point is not a value")]
    NotInteger,
    #[error("a number is not a value")]
    NotNumberType,
    #[error("a number needs a point, as in `1.0`, to be a value")]
    NotFloat,
    #[error("bits in hex take no minus sign as a value")]
    NegativeBits,
    #[error("`-0` is not a value")]
    NegativeZero,
    #[error("this number is outside the range")]
    OutOfRange,
    #[error("this number has more bits than the limit allows in a value")]
    TooLong,
}

impl<'a> Literal<'a> {
    /// Reads the unsigned number that starts at `text[start]`, and says where it ends.
    #[inline(always)]
    pub fn scan(text: &'a [u8], start: usize, negative: bool) -> Option<(Self, usize)> {
        let (point, value) = scan_digits(text, start, 0);
        let whole = text.get(start..point).filter(|whole| !whole.is_empty())?;
        let (digits, end) = match text.get(point) {
            Some(b'.') => {
                let (end, digits) = scan_fraction(text, point + 1, value);
                let (exponent, after) = scan_exponent(text, end).unwrap_or((0, end));
                (
                    Digits::Float(Decimal {
                        whole,
                        fraction: &text[point + 1..end],
                        exponent,
                        digits,
                    }),
                    after,
                )
            }
            Some(b'x')
                if whole == b"0" && text.get(point + 1).is_some_and(u8::is_ascii_hexdigit) =>
            {
                let rest = &text[point + 1..];
                let count = rest.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
                (Digits::Hex(&rest[..count]), point + 1 + count)
            }
            _ => (Digits::Integer(whole, value), point),
        };
        Some((Self { negative, digits }, end))
    }

    #[inline(always)]
    pub fn to_float(self, format: FloatFormat) -> Result<Float, LiteralError> {
        match self.digits {
            Digits::Float(decimal) => Ok(decimal.to_float(format, self.negative)),
            Digits::Integer(..) => Err(LiteralError::NotFloat),
            Digits::Hex(_) if self.negative => Err(LiteralError::NegativeBits),
            Digits::Hex(digits) => match small_magnitude(digits, 16) {
                Some(bits) if bits <= low_mask(format.width()) => {
                    Ok(Float::from_bits(format, bits))
                }
                _ => Err(LiteralError::OutOfRange),
            },
        }
    }

    /// The bits of the value in a type of at most 128 bits. The bits above those are zero.
    #[inline(always)]
    pub fn to_bits(self, width: u32, range: Range) -> Result<u128, LiteralError> {
        let magnitude = match self.digits {
            Digits::Integer(digits, value) if digits.len() < 20 => Some(value.into()),
            Digits::Integer(digits, _) => small_magnitude(digits, 10),
            Digits::Hex(digits) => small_magnitude(digits, 16),
            Digits::Float(_) => return Err(LiteralError::NotInteger),
        };
        let magnitude = magnitude.ok_or(LiteralError::OutOfRange)?;
        let below =
            magnitude.checked_sub(self.negative.into()).ok_or(LiteralError::NegativeZero)?;
        self.check_range((128 - below.leading_zeros()).into(), width, range)?;
        Ok(if self.negative { magnitude.wrapping_neg() } else { magnitude } & low_mask(width))
    }

    /// The value in a type of any width. Reading and printing take quadratic time, so `max_bits`
    /// bounds the value.
    pub fn to_wide(self, width: u32, range: Range, max_bits: u64) -> Result<WideInt, LiteralError> {
        if width <= 128 {
            return Ok(WideInt::from_u128(width, self.to_bits(width, range)?));
        }
        let (digits, radix) = match self.digits {
            Digits::Integer(digits, _) => (digits, 10u32),
            Digits::Hex(digits) => (digits, 16),
            Digits::Float(_) => return Err(LiteralError::NotInteger),
        };
        let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
        let at_least = digits.len().saturating_sub(1) as u64 * u64::from(radix.ilog2());
        if at_least > width.into() {
            return Err(LiteralError::OutOfRange);
        } else if at_least > max_bits {
            return Err(LiteralError::TooLong);
        } else if digits.is_empty() && self.negative {
            return Err(LiteralError::NegativeZero);
        }
        let magnitude = BigUint::parse_bytes(digits, radix).unwrap_or_default();
        self.check_range((&magnitude - u8::from(self.negative)).bits(), width, range)?;
        if magnitude.bits() > max_bits {
            return Err(LiteralError::TooLong);
        }
        let sign = if self.negative { Sign::Minus } else { Sign::Plus };
        Ok(WideInt::from_big(width, BigInt::from_biguint(sign, magnitude)))
    }

    /// `bits` is the length of the value in two's complement, without its sign bit.
    #[inline(always)]
    fn check_range(self, bits: u64, width: u32, range: Range) -> Result<(), LiteralError> {
        let sign_bit = self.negative || (range == Range::Signed && bits > 0);
        if bits + u64::from(sign_bit) > width.into() || (self.negative && range == Range::Unsigned)
        {
            return Err(LiteralError::OutOfRange);
        }
        Ok(())
    }
}

/// Appends the digits at `text[at..]` to `value`, and says where they end.
#[inline(always)]
fn scan_digits(text: &[u8], mut at: usize, mut value: u64) -> (usize, u64) {
    while let Some(digit @ 0..=9) = text.get(at).map(|byte| byte.wrapping_sub(b'0')) {
        value = value.wrapping_mul(10).wrapping_add(digit.into());
        at += 1;
    }
    (at, value)
}

/// As [`scan_digits`], eight bytes at a time: the lengths of fractions are too random to predict.
#[inline(always)]
fn scan_fraction(text: &[u8], mut at: usize, mut value: u64) -> (usize, u64) {
    const EACH_BYTE: u64 = u64::MAX / 0xFF;
    while let Some(bytes) = text.get(at..).and_then(<[u8]>::first_chunk) {
        let digits = u64::from_le_bytes(*bytes) ^ (EACH_BYTE * u64::from(b'0'));
        let others = (digits | digits.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xF0);
        let count = others.trailing_zeros() / 8;
        // Join neighbours: digits into pairs, pairs into fours, and fours into eight.
        let digits = digits.checked_shl(64 - 8 * count).unwrap_or(0);
        let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
        let eight = (fours & 0xFFFF) * 10_000 + (fours >> 32);
        value = value.wrapping_mul(TENS[count as usize]).wrapping_add(eight);
        at += count as usize;
        if !text.get(at).is_some_and(u8::is_ascii_digit) {
            return (at, value);
        }
    }
    scan_digits(text, at, value)
}

#[inline(always)]
fn scan_exponent(text: &[u8], at: usize) -> Option<(i64, usize)> {
    /// Beyond the length of any text, so that no run of zeros makes up for it.
    const HUGE: u128 = 1 << 60;
    if text.get(at)? | 0x20 != b'e' {
        return None;
    }
    let sign = *text.get(at + 1)?;
    let start = at + 1 + usize::from(sign == b'-' || sign == b'+');
    let (end, value) = scan_digits(text, start, 0);
    let value = match end - start {
        0 => return None,
        1..=18 => value as i64,
        _ => small_magnitude(&text[start..end], 10).map_or(HUGE, |value| value.min(HUGE)) as i64,
    };
    Some((if sign == b'-' { -value } else { value }, end))
}

fn small_magnitude(digits: &[u8], radix: u32) -> Option<u128> {
    digits.iter().try_fold(0u128, |value, &digit| {
        value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
    })
}
