//! The sizes at which caches and threads come into play.

/// How large a text or module must be before it takes the cached and threaded paths. The outcome is
/// the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Thresholds {
    /// As large as it takes for them to pay.
    #[default]
    Tuned,
    /// A few lines. This is slow, and lets a small test show that hooks work on those paths.
    Tiny,
}

impl Thresholds {
    /// Whichever of the two values goes with these thresholds.
    #[inline]
    pub fn choose<T>(self, tuned: T, tiny: T) -> T {
        match self {
            Self::Tuned => tuned,
            Self::Tiny => tiny,
        }
    }
}
