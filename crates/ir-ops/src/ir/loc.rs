//! Where operations come from. A position in the source is a byte offset, turned into a line and
//! a column, or an interned location, only when somebody asks.

use std::sync::OnceLock;

use ir_attrs::{Location, Name, Position};

use super::Module;

/// The origin of an operation or a block argument: where it stands in the parsed text, and the
/// `loc(...)` that it carries, if any.
///
/// Pass one op's `Loc` to the ops that replace it. [`Module::location`] gives the attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Loc {
    pub(super) offset: u32,
    pub(crate) explicit: Option<Location>,
}

impl Loc {
    /// No origin at all.
    pub const UNKNOWN: Self = Self { offset: u32::MAX, explicit: None };

    /// A byte offset in the input that the module is read from.
    #[inline]
    pub fn at(offset: usize) -> Self {
        Self { offset: u32::try_from(offset).unwrap_or(u32::MAX), explicit: None }
    }

    /// The same position in the text, carrying `location`.
    #[must_use]
    pub fn with_location(self, location: Location) -> Self {
        Self { explicit: Some(location), ..self }
    }

    /// The `loc(...)` that it carries. Unlike [`Module::location`], this interns nothing.
    pub fn explicit(self) -> Option<Location> {
        self.explicit
    }

    /// The byte offset in the parsed text.
    pub fn offset(self) -> Option<usize> {
        (self.offset != u32::MAX).then_some(self.offset as usize)
    }
}

impl Default for Loc {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl From<Location> for Loc {
    fn from(location: Location) -> Self {
        Self::UNKNOWN.with_location(location)
    }
}

/// The name and the line starts of the text that a module was read from.
#[derive(Debug)]
pub(crate) struct SourceMap {
    pub(super) file: Name,
    /// Where the text starts in its file.
    start: Position,
    /// Another thread may still be finding these while the text is parsed.
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceMap {
    /// It answers once [`SourceMap::find_lines`] has run.
    pub(crate) fn new(file: Name, start: Position) -> Self {
        Self { file, start, line_starts: OnceLock::new() }
    }

    /// `source` is shorter than 4 GiB.
    pub(crate) fn find_lines(&self, source: &[u8]) {
        let ends_line = |&at: &usize| source[at] == b'\n' || source.get(at + 1) != Some(&b'\n');
        let ends = memchr::memchr2_iter(b'\n', b'\r', source).filter(ends_line);
        self.line_starts
            .get_or_init(|| std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect());
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        self.position_on(self.line_near(0, offset), offset)
    }

    /// The index of the line that holds `offset`, which is probably `guess` or one soon after.
    #[inline]
    pub(super) fn line_near(&self, guess: usize, offset: usize) -> usize {
        let line_starts = self.line_starts.wait();
        let is_later = |&start: &u32| start as usize > offset;
        match line_starts[guess..].iter().take(8).position(is_later) {
            Some(after @ 1..) => guess + after - 1,
            _ => line_starts.partition_point(|start| !is_later(start)) - 1,
        }
    }

    #[inline]
    pub(super) fn position_on(&self, line: usize, offset: usize) -> Position {
        let line_starts = self.line_starts.wait();
        let first_column = if line == 0 { self.start.column } else { 1 };
        Position {
            line: self.start.line.saturating_add(line as u32),
            column: first_column.saturating_add(offset as u32 - line_starts[line]),
        }
    }
}

impl Module<'_> {
    /// The location attribute for `loc`: the one it carries, or else its file, line and column.
    #[doc(alias = "getLoc")]
    pub fn location(&self, loc: Loc) -> Location {
        match (loc.explicit, &self.source, loc.offset()) {
            (Some(location), ..) => location,
            (None, Some(source), Some(offset)) => {
                self.context().file_location(source.file, source.position(offset))
            }
            _ => Location::UNKNOWN,
        }
    }
}
