//! Why a formula has no answer.

use ir_attrs::{Error, ErrorKind};

/// Why a formula has no answer. Making one allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IndexError {
    /// A number does not fit an `i64`.
    #[error("index arithmetic overflows 64 bits")]
    Overflow,
    /// A size is below zero.
    #[error("the size {0} is negative")]
    NegativeSize(i64),
    /// A divisor, such as the size of a collapsed dimension, is not positive.
    #[error("cannot divide an index by {0}")]
    Divisor(i64),
    /// A list does not have one entry for each dimension.
    #[error("there are {expected} dimensions, but {found} entries")]
    Rank {
        /// The number of dimensions.
        expected: usize,
        /// The number of entries.
        found: usize,
    },
    /// Elements do not fill a word exactly.
    #[error("{element_bits}-bit elements do not divide {word_bits}-bit words")]
    Widths {
        /// The width of an element.
        element_bits: u32,
        /// The width of a word.
        word_bits: u32,
    },
    /// The groups of a reshape do not cover its dimensions.
    #[error("the groups do not cover the dimensions")]
    Groups,
    /// A shape is not another one less some unit dimensions.
    #[error("the result's shape is not the source's less some unit dimensions")]
    NotRankReduced,
    /// A subview leaves out some of its source's elements.
    #[error("the subview is not known to cover its whole source")]
    NotFull,
    /// A symbolic expression passes the context's limits.
    #[error("the index expression is too large for the context's limits")]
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

impl From<IndexError> for Error {
    fn from(error: IndexError) -> Self {
        let kind =
            if error == IndexError::Overflow { ErrorKind::Overflow } else { ErrorKind::Invalid };
        Self::new(kind, error.to_string())
    }
}

pub(super) type Result<T> = std::result::Result<T, IndexError>;
