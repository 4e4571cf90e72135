//! Integer, index, float and none types, which live in their handles and need no context.

use std::fmt;

use super::Type;
use crate::context::{Handle, Tag};
use crate::{Error, FloatFormat, Result};

/// How an integer type reads its top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each operation decides.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

impl Signedness {
    pub(crate) const fn prefix(self) -> &'static str {
        ["i", "si", "ui"][self as usize]
    }
}

/// The width and signedness of an integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntegerType {
    width: u32,
    signedness: Signedness,
}

impl IntegerType {
    /// The greatest width that MLIR allows.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// The width in bits, which may be 0.
    #[inline]
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The signedness.
    #[inline]
    pub const fn signedness(self) -> Signedness {
        self.signedness
    }
}

impl fmt::Display for IntegerType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.signedness.prefix(), self.width)
    }
}

impl From<IntegerType> for Type {
    fn from(ty: IntegerType) -> Self {
        Self::small_integer(ty.width, ty.signedness)
    }
}

impl From<FloatFormat> for Type {
    fn from(format: FloatFormat) -> Self {
        Self::float(format)
    }
}

macro_rules! constants {
    ($($name:ident $text:literal = $value:expr;)*) => {
        $(#[doc = concat!("`", $text, "`.")] pub const $name: Self = $value;)*
    };
}

impl Type {
    constants! {
        I1 "i1" = Self::small_integer(1, Signedness::Signless);
        I8 "i8" = Self::small_integer(8, Signedness::Signless);
        I16 "i16" = Self::small_integer(16, Signedness::Signless);
        I32 "i32" = Self::small_integer(32, Signedness::Signless);
        I64 "i64" = Self::small_integer(64, Signedness::Signless);
        UI32 "ui32" = Self::small_integer(32, Signedness::Unsigned);
        UI64 "ui64" = Self::small_integer(64, Signedness::Unsigned);
        F16 "f16" = Self::float(FloatFormat::F16);
        BF16 "bf16" = Self::float(FloatFormat::BF16);
        F32 "f32" = Self::float(FloatFormat::F32);
        F64 "f64" = Self::float(FloatFormat::F64);
        INDEX "index" = Self(Handle::inline(Tag::IndexType, 0));
        NONE "none" = Self(Handle::inline(Tag::NoneType, 0));
    }

    /// An integer type whose width is known to be allowed.
    #[inline]
    pub(crate) const fn small_integer(width: u32, signedness: Signedness) -> Self {
        Self(Handle::inline(Tag::IntegerType, (signedness as u64) << 32 | width as u64))
    }

    /// An integer type. Fails above [`IntegerType::MAX_WIDTH`].
    #[inline]
    pub fn integer(width: u32, signedness: Signedness) -> Result<Self> {
        if width > IntegerType::MAX_WIDTH {
            let most = IntegerType::MAX_WIDTH;
            return Err(Error::invalid(format!("an integer type has at most {most} bits")));
        }
        Ok(Self::small_integer(width, signedness))
    }

    /// A float type.
    #[inline]
    pub const fn float(format: FloatFormat) -> Self {
        Self(Handle::inline(Tag::FloatType, format as u64))
    }

    /// The width and signedness, if this is an integer type. `index` is not one.
    #[inline]
    pub const fn as_integer(self) -> Option<IntegerType> {
        if !self.0.is(Tag::IntegerType) {
            return None;
        }
        let signedness = match self.0.payload() >> 32 {
            0 => Signedness::Signless,
            1 => Signedness::Signed,
            _ => Signedness::Unsigned,
        };
        Some(IntegerType { width: self.0.payload() as u32, signedness })
    }

    /// The format, if this is a float type.
    #[inline]
    pub fn as_float(self) -> Option<FloatFormat> {
        self.0.is(Tag::FloatType).then(|| FloatFormat::ALL[self.0.payload() as usize])
    }

    /// Whether this is an integer type with no sign, such as `i32`.
    #[inline]
    pub fn is_signless_integer(self) -> bool {
        self.as_integer().is_some_and(|ty| ty.signedness == Signedness::Signless)
    }

    /// Whether this is an integer, index or float type.
    #[doc(alias = "isIntOrIndexOrFloat")]
    #[inline]
    pub fn is_number(self) -> bool {
        self == Self::INDEX || self.0.is(Tag::IntegerType) || self.0.is(Tag::FloatType)
    }

    /// The width of an integer or float type.
    #[doc(alias = "getIntOrFloatBitWidth")]
    #[inline]
    pub fn bit_width(self) -> Option<u32> {
        self.as_integer().map(IntegerType::width).or_else(|| Some(self.as_float()?.width()))
    }
}
