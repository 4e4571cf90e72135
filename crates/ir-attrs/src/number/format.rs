//! The floating-point formats and the parameters of their encodings.

use std::fmt;

/// How a format spends the encodings that IEEE 754 reserves for infinities and NaNs.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Specials {
    /// The highest exponent holds the infinities and the NaNs.
    Ieee,
    /// No infinities; the magnitude with every bit set is the NaN.
    NanAllOnes,
    /// No infinities; the encoding of negative zero is the NaN.
    NanNegativeZero,
    /// Every encoding is a finite number.
    None,
}

/// The parameters of one format.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Encoding {
    pub width: u32,
    pub exponent_bits: u32,
    /// Bits of the significand, its leading one included.
    pub precision: u32,
    /// The power of two of the smallest normal number.
    pub min_exponent: i32,
    pub specials: Specials,
}

macro_rules! formats {
    ($($variant:ident $name:literal $doc:literal
        ($width:literal, $exponent:literal, $precision:literal, $min:literal, $specials:ident),)*) => {
        /// A floating-point format: one for each builtin float type.
        ///
        /// ```
        /// use ir_attrs::FloatFormat;
        ///
        /// assert_eq!(FloatFormat::from_name(b"bf16"), Some(FloatFormat::BF16));
        /// assert_eq!(FloatFormat::TF32.width(), 19);
        /// ```
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        #[doc(alias = "fltSemantics")]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum FloatFormat {
            $(#[doc = concat!("`", $name, "`: ", $doc, ".")] $variant,)*
        }

        impl FloatFormat {
            /// Every format, in the order of the variants.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The name of the format's type, such as `f32`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The format whose type has this name.
            pub fn from_name(name: impl AsRef<[u8]>) -> Option<Self> {
                let name = name.as_ref();
                $(if name == $name.as_bytes() {
                    return Some(Self::$variant);
                })*
                None
            }

            #[inline]
            pub(crate) const fn encoding(self) -> &'static Encoding {
                const TABLE: &[Encoding] = &[$(Encoding {
                    width: $width,
                    exponent_bits: $exponent,
                    precision: $precision,
                    min_exponent: $min,
                    specials: Specials::$specials,
                }),*];
                &TABLE[self as usize]
            }
        }
    };
}

formats! {
    F4E2M1FN "f4E2M1FN" "4 bits, finite values only" (4, 2, 2, 0, None),
    F6E2M3FN "f6E2M3FN" "6 bits, finite values only" (6, 2, 4, 0, None),
    F6E3M2FN "f6E3M2FN" "6 bits, finite values only" (6, 3, 3, -2, None),
    F8E5M2 "f8E5M2" "8 bits, by IEEE 754's rules" (8, 5, 3, -14, Ieee),
    F8E4M3 "f8E4M3" "8 bits, by IEEE 754's rules" (8, 4, 4, -6, Ieee),
    F8E4M3FN "f8E4M3FN" "8 bits, no infinities" (8, 4, 4, -6, NanAllOnes),
    F8E5M2FNUZ "f8E5M2FNUZ" "8 bits, no infinities, one zero" (8, 5, 3, -15, NanNegativeZero),
    F8E4M3FNUZ "f8E4M3FNUZ" "8 bits, no infinities, one zero" (8, 4, 4, -7, NanNegativeZero),
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" "as `f8E4M3FNUZ`, with a bias of 11" (8, 4, 4, -10, NanNegativeZero),
    F8E3M4 "f8E3M4" "8 bits, by IEEE 754's rules" (8, 3, 5, -2, Ieee),
    F8E8M0FNU "f8E8M0FNU" "a power of two, with no sign and no zero" (8, 8, 1, -127, NanAllOnes),
    BF16 "bf16" "the upper half of an `f32`" (16, 8, 8, -126, Ieee),
    F16 "f16" "IEEE 754 binary16" (16, 5, 11, -14, Ieee),
    TF32 "tf32" "19 bits, with the range of `f32` and the precision of `f16`" (19, 8, 11, -126, Ieee),
    F32 "f32" "IEEE 754 binary32" (32, 8, 24, -126, Ieee),
    F64 "f64" "IEEE 754 binary64" (64, 11, 53, -1022, Ieee),
    F80 "f80" "the x87 extended format" (80, 15, 64, -16382, Ieee),
    F128 "f128" "IEEE 754 binary128" (128, 15, 113, -16382, Ieee),
    F8E5M3FNU "f8E5M3FNU" "8 bits, no sign and no infinities; newer than MLIR 22" (8, 5, 4, -14, NanAllOnes),
}

impl FloatFormat {
    /// The number of bits in a value.
    #[inline]
    pub const fn width(self) -> u32 {
        self.encoding().width
    }

    /// The number of bits in the significand, its leading one included.
    #[doc(alias = "getFPMantissaWidth")]
    pub const fn precision(self) -> u32 {
        self.encoding().precision
    }
}

impl fmt::Display for FloatFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A *magnitude* is the exponent field followed by the fraction, with no sign and no explicit
/// leading one. Magnitudes count the non-negative values in order, so rounding up is adding one.
impl Encoding {
    #[inline]
    pub const fn fraction_bits(&self) -> u32 {
        self.precision - 1
    }

    /// The magnitude with every bit set.
    #[inline]
    pub const fn all_ones(&self) -> u128 {
        (1 << (self.exponent_bits + self.fraction_bits())) - 1
    }

    #[inline]
    pub const fn largest_finite(&self) -> u128 {
        match self.specials {
            Specials::Ieee => self.all_ones() - (1 << self.fraction_bits()),
            Specials::NanAllOnes => self.all_ones() - 1,
            Specials::NanNegativeZero | Specials::None => self.all_ones(),
        }
    }

    /// Whether this is `f8E8M0FNU`, where magnitude 0 is the smallest normal number.
    #[inline]
    pub const fn is_exponent_only(&self) -> bool {
        self.precision == 1
    }

    /// Whether a bit is left for the sign.
    #[inline]
    pub const fn has_sign(&self) -> bool {
        self.width > self.exponent_bits + self.fraction_bits()
    }

    /// Whether this is `f80`, which stores the leading one of the significand.
    #[inline]
    pub const fn stores_leading_one(&self) -> bool {
        self.width == 80
    }

    /// Whether the 64-bit conversions to and from decimal apply.
    #[inline]
    pub const fn is_plain(&self) -> bool {
        self.width <= 64 && self.has_sign()
    }
}
