//! The error of everything that builds, reads or prints attributes and types.

use std::fmt;

use crate::{Limit, Limits};

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for callers that act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Text does not follow the grammar.
    Syntax,
    /// Text is in an old spelling, which [`ParseOptions::legacy_syntax`](crate::ParseOptions) reads.
    LegacySyntax,
    /// A value breaks a rule of its kind.
    Invalid,
    /// A value cannot give what was asked of it.
    Unsupported,
    /// An index is outside its bounds.
    OutOfBounds,
    /// A computed number does not fit its type.
    Overflow,
    /// One of the [`Limits`] was reached.
    Limit(Limit),
}

/// A place in source text. Both numbers start at 1, and columns count bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

impl Position {
    /// The position of a byte offset. A line ends at LF, CRLF or a lone CR.
    pub fn of(source: &[u8], offset: usize) -> Self {
        let offset = offset.min(source.len());
        let (mut line, mut start) = (1u32, 0);
        for end in memchr::memchr2_iter(b'\n', b'\r', &source[..offset]) {
            if !source[end..].starts_with(b"\r\n") {
                (line, start) = (line.saturating_add(1), end + 1);
            }
        }
        Self { line, column: u32::try_from(offset - start + 1).unwrap_or(u32::MAX) }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// A cause and, for text, a place. It displays as `line:column: message`.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", .0.position.map(|at| format!("{at}: ")).unwrap_or_default(), .0.message)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    offset: Option<usize>,
    position: Option<Position>,
}

impl Error {
    /// An error with no place.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), offset: None, position: None }))
    }

    /// An error of kind [`ErrorKind::Invalid`], as verifiers give.
    #[cold]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// The error for reaching one of `limits`.
    #[cold]
    pub fn limit(limit: Limit, limits: &Limits) -> Self {
        Self::new(ErrorKind::Limit(limit), limit.describe(limits))
    }

    /// Places the error at a byte offset of the source, unless it has a place already.
    #[must_use]
    pub fn at(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// Works out [`Error::position`] from the offset. That reads the source up to the error, so
    /// it is done once, when a parse has failed for good.
    #[must_use]
    pub fn locate(mut self, source: &[u8]) -> Self {
        self.0.position = self.0.offset.map(|offset| Position::of(source, offset));
        self
    }

    /// Places an error that has no source text at a line and column.
    #[must_use]
    pub fn with_position(mut self, position: Position) -> Self {
        self.0.position = Some(position);
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The byte offset in the source, for an error in text.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// The line and column in the source, for an error in text.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}
