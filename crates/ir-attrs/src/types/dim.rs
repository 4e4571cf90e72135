//! A number in a type that may be known only at run time.

use std::fmt;

/// A size, stride or offset: a static number, or `?`.
///
/// As in MLIR, `i64::MIN` stands for the dynamic value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dim(i64);

impl Dim {
    /// Known only at run time.
    #[doc(alias = "kDynamic")]
    pub const DYNAMIC: Self = Self(i64::MIN);

    /// A static value, or [`Dim::DYNAMIC`] for `i64::MIN`.
    #[inline]
    pub const fn new(value: i64) -> Self {
        Self(value)
    }

    /// The value, if it is static.
    #[inline]
    pub const fn get(self) -> Option<i64> {
        if self.is_dynamic() { None } else { Some(self.0) }
    }

    /// Whether the value is known only at run time.
    #[inline]
    pub const fn is_dynamic(self) -> bool {
        self.0 == i64::MIN
    }

    /// The value as MLIR stores it in dense arrays: `i64::MIN` when dynamic.
    #[inline]
    pub const fn to_raw(self) -> i64 {
        self.0
    }
}

impl From<i64> for Dim {
    fn from(value: i64) -> Self {
        Self::new(value)
    }
}

impl From<Option<i64>> for Dim {
    fn from(value: Option<i64>) -> Self {
        value.map_or(Self::DYNAMIC, Self::new)
    }
}

impl fmt::Display for Dim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get() {
            Some(value) => fmt::Display::fmt(&value, f),
            None => f.pad("?"),
        }
    }
}

impl fmt::Debug for Dim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
