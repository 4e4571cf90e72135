//! Sizes that may scale with the length of the target's vectors.

use std::fmt;

/// A size in bits or bytes: either fixed, or a known minimum times the run-time constant `vscale`.
///
/// The two kinds never compare equal, and do not add.
///
/// ```
/// use dlti::TypeSize;
///
/// assert_eq!(TypeSize::fixed(16).as_fixed(), Some(16));
/// assert_eq!(TypeSize::scalable(16).as_fixed(), None);
/// assert_eq!(TypeSize::scalable(16).to_string(), "vscale x 16");
/// ```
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
