//! Exact floats of any format: decoding, rounding and conversion.

use std::fmt;

use super::decimal;
use super::format::{FloatFormat, Specials};

/// A float of any [`FloatFormat`], held exactly as its bits.
///
/// Equality and hashing go by format and bits, so a NaN equals itself and `0.0` differs from `-0.0`.
/// `Display` gives the text that MLIR prints.
///
/// ```
/// use ir_attrs::{Float, FloatFormat};
///
/// let tenth = Float::from_f64(FloatFormat::F16, 0.1);
/// assert_eq!(tenth.to_bits(), 0x2E66);
/// assert_eq!(tenth.to_string(), "9.997550e-02");
/// assert_eq!(Float::from(f32::INFINITY).to_string(), "0x7F800000");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias = "APFloat")]
pub struct Float {
    // Two halves, because a `u128` would pad the struct to 32 bytes.
    low: u64,
    high: u64,
    format: FloatFormat,
}

/// What the bits of a float stand for, its sign aside.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Class {
    Zero,
    /// `significand * 2^exponent`, which is not zero.
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    /// The payload is aligned to the top of the word.
    Nan {
        payload: u128,
    },
}

const X87_LEADING_ONE: u128 = 1 << 63;

impl Float {
    /// The float with these bits. Bits beyond the format's width are ignored.
    ///
    /// As on the hardware, an `f80` with a non-zero exponent and no leading one is a NaN.
    #[inline]
    pub fn from_bits(format: FloatFormat, bits: u128) -> Self {
        let mut bits = bits & (u128::MAX >> (128 - format.width()));
        if format.encoding().stores_leading_one() {
            match (bits >> 64 & 0x7FFF, bits & X87_LEADING_ONE != 0) {
                (0, true) => bits |= 1 << 64,
                (1.., false) => bits |= 0x7FFF << 64,
                _ => {}
            }
        }
        Self { low: bits as u64, high: (bits >> 64) as u64, format }
    }

    /// The value of `format` nearest to `value`. See [`convert`](Self::convert).
    #[inline]
    pub fn from_f64(format: FloatFormat, value: f64) -> Self {
        Self::from(value).convert(format)
    }

    /// The format.
    #[inline]
    pub const fn format(self) -> FloatFormat {
        self.format
    }

    /// The bits, in the low end of the result.
    #[doc(alias = "bitcastToAPInt")]
    #[inline]
    pub const fn to_bits(self) -> u128 {
        (self.high as u128) << 64 | self.low as u128
    }

    /// The nearest `f64`, which is exact for every format but `f80` and `f128`.
    #[doc(alias = "convertToDouble")]
    #[inline]
    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.convert(FloatFormat::F64).low)
    }

    /// The nearest `f32`.
    #[doc(alias = "convertToFloat")]
    #[inline]
    pub fn to_f32(self) -> f32 {
        f32::from_bits(self.convert(FloatFormat::F32).low as u32)
    }

    /// The nearest value of another format, with ties to even.
    ///
    /// A value that is too large becomes infinity; failing that, NaN; failing that, the largest
    /// value. A NaN becomes zero in a format that has none, and a negative number becomes NaN in a
    /// format with no sign.
    #[inline]
    pub fn convert(self, format: FloatFormat) -> Self {
        if format == self.format {
            self
        } else {
            Self::encode(format, self.is_negative(), self.class())
        }
    }

    /// Whether the sign bit is set.
    #[inline]
    pub fn is_negative(self) -> bool {
        let encoding = self.format.encoding();
        encoding.has_sign() && self.to_bits() >> (encoding.width - 1) != 0
    }

    /// Whether this is zero, of either sign.
    pub fn is_zero(self) -> bool {
        self.class() == Class::Zero
    }

    /// Whether this is an infinity, of either sign.
    pub fn is_infinite(self) -> bool {
        self.class() == Class::Infinite
    }

    /// Whether this is a NaN.
    pub fn is_nan(self) -> bool {
        matches!(self.class(), Class::Nan { .. })
    }

    #[inline(always)]
    pub(crate) fn class(self) -> Class {
        let encoding = self.format.encoding();
        let (bits, fraction_bits) = (self.to_bits(), encoding.fraction_bits());
        let fraction = bits & ((1 << fraction_bits) - 1);
        let field_start = fraction_bits + u32::from(encoding.stores_leading_one());
        let field = (bits >> field_start) as i32 & ((1 << encoding.exponent_bits) - 1);
        let magnitude = (field as u128) << fraction_bits | fraction;
        let lowest = encoding.min_exponent - fraction_bits as i32;

        if magnitude > encoding.largest_finite() {
            match encoding.specials {
                Specials::Ieee if fraction != 0 => {
                    Class::Nan { payload: fraction << (128 - fraction_bits) }
                }
                Specials::Ieee if !encoding.stores_leading_one() || bits & X87_LEADING_ONE != 0 => {
                    Class::Infinite
                }
                _ => Class::Nan { payload: 0 },
            }
        } else if encoding.is_exponent_only() {
            Class::Finite { significand: 1, exponent: lowest + field }
        } else if field != 0 {
            Class::Finite {
                significand: fraction | 1 << fraction_bits,
                exponent: lowest + field - 1,
            }
        } else if fraction != 0 {
            Class::Finite { significand: fraction, exponent: lowest }
        } else if encoding.specials == Specials::NanNegativeZero && bits != 0 {
            Class::Nan { payload: 0 }
        } else {
            Class::Zero
        }
    }

    /// Rounds to `format`. An inexact significand must have its lowest bit set, and at least two
    /// bits more than the format keeps.
    pub(crate) fn encode(format: FloatFormat, negative: bool, class: Class) -> Self {
        let encoding = format.encoding();
        let largest = encoding.largest_finite();
        let magnitude = match class {
            Class::Zero => 0,
            Class::Nan { payload } => return Self::nan(format, negative, payload),
            _ if negative && !encoding.has_sign() => u128::MAX,
            Class::Infinite => u128::MAX,
            Class::Finite { significand, exponent } => {
                nearest_magnitude(format, significand, exponent)
            }
        };
        match encoding.specials {
            _ if magnitude <= largest => Self::assemble(format, negative, magnitude),
            Specials::Ieee => Self::assemble(format, negative, largest + 1),
            Specials::None => Self::assemble(format, negative, largest),
            Specials::NanAllOnes | Specials::NanNegativeZero => Self::nan(format, negative, 0),
        }
    }

    fn nan(format: FloatFormat, negative: bool, payload: u128) -> Self {
        let encoding = format.encoding();
        match encoding.specials {
            Specials::Ieee => {
                let quiet = (payload | 1 << 127) >> (128 - encoding.fraction_bits());
                Self::assemble(format, negative, (encoding.largest_finite() + 1) | quiet)
            }
            Specials::NanAllOnes => Self::assemble(format, negative, encoding.all_ones()),
            Specials::NanNegativeZero => Self::from_bits(format, 1 << (encoding.width - 1)),
            Specials::None => Self::from_bits(format, 0),
        }
    }

    /// Joins a sign and a magnitude.
    #[inline(always)]
    pub(crate) fn assemble(format: FloatFormat, negative: bool, magnitude: u128) -> Self {
        let encoding = format.encoding();
        let has_sign = encoding.has_sign()
            && (magnitude != 0 || encoding.specials != Specials::NanNegativeZero);
        let mut bits = magnitude;
        if encoding.stores_leading_one() {
            let field = magnitude >> 63;
            bits = field << 64 | u128::from(field != 0) << 63 | magnitude & (X87_LEADING_ONE - 1);
        }
        Self::from_bits(format, bits | u128::from(negative && has_sign) << (encoding.width - 1))
    }
}

/// The magnitude nearest to `significand * 2^exponent`, which may be beyond the largest finite one.
fn nearest_magnitude(format: FloatFormat, significand: u128, exponent: i32) -> u128 {
    let encoding = format.encoding();
    let top = (exponent + significand.ilog2() as i32).max(encoding.min_exponent);
    let field = (top - encoding.min_exponent) as u128;
    if field >> encoding.exponent_bits != 0 {
        return u128::MAX;
    }
    let rounded = match top - encoding.fraction_bits() as i32 - exponent {
        dropped @ ..=0 => significand << -dropped,
        dropped @ 1..=128 => {
            let halves = significand >> (dropped - 1);
            let beyond_half = significand & ((1 << (dropped - 1)) - 1) != 0;
            (halves >> 1) + u128::from(halves & 1 == 1 && (beyond_half || halves & 2 != 0))
        }
        _ => 0,
    };
    // The leading one of a normal significand carries into the exponent field.
    let magnitude = (field << encoding.fraction_bits()) + rounded;
    magnitude.saturating_sub(u128::from(encoding.is_exponent_only()))
}

impl From<f32> for Float {
    #[inline]
    fn from(value: f32) -> Self {
        Self::from_bits(FloatFormat::F32, value.to_bits().into())
    }
}

impl From<f64> for Float {
    #[inline]
    fn from(value: f64) -> Self {
        Self::from_bits(FloatFormat::F64, value.to_bits().into())
    }
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        decimal::write_float(&mut text, *self);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : {}", self.format)
    }
}
