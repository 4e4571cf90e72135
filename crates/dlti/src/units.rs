//! Sizes and byte order. `dlti` and `llvm-dl` each have this file, so that `llvm-dl` can do without
//! `dlti`, and `cargo xtask ci` checks that the two are the same.

use alloc::format;
use core::fmt;

/// A size in bits or bytes: either fixed, or a known minimum times the run-time constant `vscale`.
///
/// The two kinds never compare equal, and do not add.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TypeSize {
    minimum: u64,
    scalable: bool,
}

impl TypeSize {
    /// A size that is known when compiling.
    pub const fn fixed(size: u64) -> Self {
        Self { minimum: size, scalable: false }
    }

    /// `minimum` times `vscale`.
    pub const fn scalable(minimum: u64) -> Self {
        Self { minimum, scalable: true }
    }

    /// The size, unless it is scalable.
    #[doc(alias = "getFixedValue")]
    pub const fn as_fixed(self) -> Option<u64> {
        if self.scalable { None } else { Some(self.minimum) }
    }

    /// The size when `vscale` is 1.
    #[doc(alias = "getKnownMinValue")]
    pub const fn minimum(self) -> u64 {
        self.minimum
    }

    /// Whether the size is a multiple of `vscale`.
    pub const fn is_scalable(self) -> bool {
        self.scalable
    }

    /// A size of the same kind with another minimum.
    #[must_use]
    pub const fn with_minimum(self, minimum: u64) -> Self {
        Self { minimum, ..self }
    }

    /// The whole bytes that hold this many bits.
    #[must_use]
    pub const fn bits_to_bytes(self) -> Self {
        self.with_minimum(self.minimum.div_ceil(8))
    }

    /// The sum, or `None` if it overflows or the sizes are of different kinds. Zero is of both.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let kind = match (self.minimum, other.minimum) {
            (0, _) => other,
            (_, 0) => self,
            _ if self.scalable == other.scalable => self,
            _ => return None,
        };
        self.minimum.checked_add(other.minimum).map(|sum| kind.with_minimum(sum))
    }

    /// The product, or `None` if it overflows.
    pub fn checked_mul(self, factor: u64) -> Option<Self> {
        self.minimum.checked_mul(factor).map(|product| self.with_minimum(product))
    }

    /// Rounds up to a multiple of `alignment`, or gives `None` on overflow. An alignment of zero
    /// asks for nothing.
    #[doc(alias = "alignTo")]
    pub fn checked_align_to(self, alignment: u64) -> Option<Self> {
        let rounded = self.minimum.checked_next_multiple_of(alignment.max(1))?;
        Some(self.with_minimum(rounded))
    }
}

/// A size equals a plain number only if it is fixed.
impl PartialEq<u64> for TypeSize {
    fn eq(&self, other: &u64) -> bool {
        self.as_fixed() == Some(*other)
    }
}

impl fmt::Display for TypeSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.scalable {
            f.pad(&format!("vscale x {}", self.minimum))
        } else {
            self.minimum.fmt(f)
        }
    }
}

/// The order of a value's bytes in memory. It displays as `little` or `big`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Endianness {
    /// The low byte comes first.
    Little,
    /// The high byte comes first.
    Big,
}

impl Endianness {
    /// Reads `little` or `big`.
    pub fn from_name(name: impl AsRef<[u8]>) -> Option<Self> {
        let name = name.as_ref();
        [Self::Little, Self::Big].into_iter().find(|order| order.name().as_bytes() == name)
    }

    /// `little` or `big`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Little => "little",
            Self::Big => "big",
        }
    }
}

impl fmt::Display for Endianness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
