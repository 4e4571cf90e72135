//! Why a formula has no answer.

use core::fmt;

#[cfg(feature = "attrs")]
use ir_attrs::{Error, ErrorKind};

/// Why a formula has no answer. Making one allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IndexError {
    /// A number does not fit an `i64`.
    Overflow,
    /// A size is below zero.
    NegativeSize(i64),
    /// A divisor, such as the size of a collapsed dimension, is not positive.
    Divisor(i64),
    /// A list does not have one entry for each dimension.
    Rank {
        /// The number of dimensions.
        expected: usize,
        /// The number of entries.
        found: usize,
    },
    /// Elements do not fill a word exactly.
    Widths {
        /// The width of an element.
        element_bits: u32,
        /// The width of a word.
        word_bits: u32,
    },
    /// The groups of a reshape do not cover its dimensions.
    Groups,
    /// A shape is not another one less some unit dimensions.
    NotRankReduced,
    /// A subview leaves out some of its source's elements.
    NotFull,
    /// A symbolic expression passes the context's limits.
    TooLarge,
}

impl IndexError {
    #[inline]
    pub(crate) fn check_rank(expected: usize, found: usize) -> Result<()> {
        if expected == found { Ok(()) } else { Err(Self::Rank { expected, found }) }
    }

    pub(crate) fn check_groups(rank: usize, groups: &[usize]) -> Result<()> {
        let rest = groups.iter().try_fold(rank, |rest, &length| rest.checked_sub(length));
        if rest == Some(0) { Ok(()) } else { Err(Self::Groups) }
    }
}

// By hand, as deriving it would take most of the light build's time.
impl fmt::Display for IndexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overflow => f.write_str("index arithmetic overflows 64 bits"),
            Self::NegativeSize(size) => write!(f, "the size {size} is negative"),
            Self::Divisor(divisor) => write!(f, "cannot divide an index by {divisor}"),
            Self::Rank { expected, found } => {
                write!(f, "there are {expected} dimensions, but {found} entries")
            }
            Self::Widths { element_bits, word_bits } => {
                write!(f, "{element_bits}-bit elements do not divide {word_bits}-bit words")
            }
            Self::Groups => f.write_str("the groups do not cover the dimensions"),
            Self::NotRankReduced => {
                f.write_str("the result's shape is not the source's less some unit dimensions")
            }
            Self::NotFull => f.write_str("the subview is not known to cover its whole source"),
            Self::TooLarge => {
                f.write_str("the index expression is too large for the context's limits")
            }
        }
    }
}

impl core::error::Error for IndexError {}

#[cfg(feature = "attrs")]
impl From<IndexError> for Error {
    fn from(error: IndexError) -> Self {
        let kind =
            if error == IndexError::Overflow { ErrorKind::Overflow } else { ErrorKind::Invalid };
        Self::new(kind, error.to_string())
    }
}

pub(super) type Result<T> = core::result::Result<T, IndexError>;
