//! An alignment that knows its unit.

/// An alignment, which reads as bytes or as bits.
///
/// MLIR takes any number in an entry, so this need not be a power of two, and may be zero.
///
/// ```
/// assert_eq!(dlti::Alignment::from_bits(128).bytes(), 16);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Alignment {
    bits: u64,
}

impl Alignment {
    /// One byte.
    pub const ONE: Self = Self::from_bytes(1);

    /// An alignment of this many bits, as entries give it.
    pub const fn from_bits(bits: u64) -> Self {
        Self { bits }
    }

    /// An alignment of this many bytes. It stops growing at `u64::MAX` bits.
    pub const fn from_bytes(bytes: u64) -> Self {
        Self { bits: bytes.saturating_mul(8) }
    }

    /// The alignment in bits.
    pub const fn bits(self) -> u64 {
        self.bits
    }

    /// The alignment in whole bytes, rounded down as in MLIR.
    pub const fn bytes(self) -> u64 {
        self.bits / 8
    }
}
