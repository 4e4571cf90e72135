//! The error of everything that builds, reads or prints attributes and types.

use std::fmt;

use rustc_hash::FxHashSet;

use crate::{Context, Limit, Limits, Location, LocationView, Type};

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

/// A cause and, where one is known, a place.
///
/// An error in text displays as `line:column: message`. One with only a [location](Error::location)
/// displays as `file:line:column: message`. `{:#}` adds a line for each note.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    offset: Option<usize>,
    position: Option<Position>,
    location: Option<Location>,
    /// Taken from `location`, so that showing it needs no context.
    origin: Option<(String, Position)>,
    subject: Option<[u32; 3]>,
    types: Vec<Type>,
    notes: Vec<Error>,
}

impl Error {
    /// An error with no place.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            offset: None,
            position: None,
            location: None,
            origin: None,
            subject: None,
            types: Vec::new(),
            notes: Vec::new(),
        }))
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

    /// Places the error at a `loc(...)`.
    #[must_use]
    pub fn with_location(mut self, ctx: &Context, location: Location) -> Self {
        (self.0.location, self.0.origin) = (Some(location), first_place(ctx, location));
        self
    }

    /// Adds to the [types](Error::types) that the error is about.
    #[must_use]
    pub fn with_types(mut self, types: impl IntoIterator<Item = Type>) -> Self {
        self.0.types.extend(types);
        self
    }

    /// Adds a remark with a place of its own, such as that of an earlier definition.
    #[must_use]
    #[doc(alias = "attachNote")]
    pub fn with_note(mut self, note: Self) -> Self {
        self.0.notes.push(note);
        self
    }

    /// Keeps the id of an op for `ir-ops`, whose `ErrorExt::op` reads it.
    #[must_use]
    #[doc(hidden)]
    pub fn with_subject(mut self, subject: [u32; 3]) -> Self {
        self.0.subject = Some(subject);
        self
    }

    #[doc(hidden)]
    pub fn subject(&self) -> Option<[u32; 3]> {
        self.0.subject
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

    /// The location of the op or value at fault: its `loc(...)`, or else its place in the text.
    pub fn location(&self) -> Option<Location> {
        self.0.location
    }

    /// The first file and position that the [location](Error::location) holds.
    pub fn origin(&self) -> Option<(&str, Position)> {
        self.0.origin.as_ref().map(|(file, position)| (file.as_str(), *position))
    }

    /// The types at fault: those that were found, and then any that were wanted in their place.
    pub fn types(&self) -> &[Type] {
        &self.0.types
    }

    /// Remarks that help to find the cause. Each has its own message and place.
    pub fn notes(&self) -> &[Self] {
        &self.0.notes
    }

    fn write_place(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.position(), self.origin()) {
            (Some(position), _) => write!(f, "{position}: "),
            (None, Some((file, position))) => write!(f, "{file}:{position}: "),
            (None, None) => Ok(()),
        }
    }
}

/// Of a call site, the callee's comes first.
fn first_place(ctx: &Context, location: Location) -> Option<(String, Position)> {
    let (mut pending, mut seen) = (vec![location], FxHashSet::default());
    while let Some(location) = pending.pop() {
        match location.view(ctx) {
            LocationView::File { file, start, .. } => {
                return Some((file.to_string_lossy(ctx).into_owned(), start));
            }
            _ if !seen.insert(location) => {}
            LocationView::Named { child, .. } => pending.push(child),
            LocationView::CallSite { callee, caller } => pending.extend([caller, callee]),
            LocationView::Fused { locations, .. } => pending.extend(locations.iter().rev()),
            LocationView::Unknown | LocationView::Opaque(_) => {}
        }
    }
    None
}

/// Compares the kind, the message and the place in the text. Ids and handles would differ between
/// two readings of one text.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        let key = |error: &Self| (error.kind(), error.offset(), error.position());
        key(self) == key(other) && self.message() == other.message()
    }
}

impl Eq for Error {}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_place(f)?;
        f.write_str(self.message())?;
        let notes = if f.alternate() { self.notes() } else { &[] };
        notes.iter().try_for_each(|note| {
            writeln!(f)?;
            note.write_place(f)?;
            write!(f, "note: {}", note.message())
        })
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self:#}", self.kind())
    }
}
