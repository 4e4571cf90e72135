//! The two types that the formulas take from `ir-attrs`, for a build without it.
//!
//! They offer nothing that the originals lack, so turning on `attrs` breaks no program.

use core::fmt;

/// An operator of index arithmetic. A difference is a sum with a multiple of -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`.
    Add,
    /// `*`.
    Mul,
    /// `mod`, which is never negative.
    Mod,
    /// `floordiv`.
    FloorDiv,
    /// `ceildiv`.
    CeilDiv,
}

/// A size, stride or offset: a static number, or `?`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dim(i64);

impl Dim {
    /// Known only at run time.
    pub const DYNAMIC: Self = Self(i64::MIN);

    /// A static value, or [`Dim::DYNAMIC`] for `i64::MIN`.
    pub const fn new(value: i64) -> Self {
        Self(value)
    }

    /// The value, if it is static.
    pub const fn get(self) -> Option<i64> {
        if self.is_dynamic() { None } else { Some(self.0) }
    }

    /// Whether the value is known only at run time.
    pub const fn is_dynamic(self) -> bool {
        self.0 == i64::MIN
    }

    /// The value as MLIR stores it: `i64::MIN` when dynamic.
    pub const fn to_raw(self) -> i64 {
        self.0
    }
}

impl From<i64> for Dim {
    fn from(value: i64) -> Self {
        Self::new(value)
    }
}

impl fmt::Debug for Dim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get() {
            Some(value) => fmt::Display::fmt(&value, f),
            None => f.pad("?"),
        }
    }
}
