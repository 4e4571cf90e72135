//! An input: a binary as it is, or text, however an editor or a shell has saved it.

use std::cell::OnceCell;
use std::fmt::Display;
use std::io;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use ir_attrs::{ErrorKind, Position, SharedBytes};
use ir_ops::ErrorExt;

use super::advice;
use super::excerpt::Excerpt;
use super::read::Contents;
use crate::driver::format::Format;
use crate::failure::{Diagnostic, Failure};

/// A file, standard input or an argument.
#[derive(Debug)]
pub(crate) struct Source {
    name: String,
    text: SharedBytes,
    /// Found for the first message, so that many messages cost one reading.
    line_starts: OnceCell<Vec<usize>>,
}

/// A part of a source that is parsed on its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub(crate) text: &'a [u8],
    /// Where it begins in the source, in bytes and as a position.
    pub(crate) offset: usize,
    pub(crate) start: Position,
}

impl<'a> Piece<'a> {
    pub(crate) fn whole(text: &'a [u8]) -> Self {
        Self { text, offset: 0, start: Position { line: 1, column: 1 } }
    }
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub(crate) fn read(path: &Path) -> Result<Self, Failure> {
        let (name, contents) = match path == Path::new("-") {
            true => ("<stdin>".to_owned(), Contents::of(io::stdin().lock())),
            false => (path.display().to_string(), Contents::of_file(path)),
        };
        let Contents { bytes: text, has_returns } = (contents.and_then(decode))
            .map_err(|error| Failure::io(format_args!("read {name}"), &error))?;
        let has_returns = has_returns && Format::of(&text) == Format::Text;
        Ok(Self::new(&name, if has_returns { with_plain_line_ends(text) } else { text }))
    }

    /// Text that is at hand, such as an argument. Errors show `name` in place of a file.
    pub(crate) fn new(name: &str, text: impl Into<Vec<u8>>) -> Self {
        Self { name: name.to_owned(), text: text.into().into(), line_starts: OnceCell::new() }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(crate) fn buffer(&self) -> &SharedBytes {
        &self.text
    }

    /// The line and column of a byte offset.
    pub(crate) fn position(&self, offset: usize) -> Position {
        let starts = self.line_starts.get_or_init(|| {
            let ends = memchr::memchr2_iter(b'\n', b'\r', &self.text);
            let ends = ends.filter(|&end| !self.text[end..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|end| end + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        let column = offset.min(self.text.len()) - starts[line - 1] + 1;
        let [line, column] = [line, column].map(|count| count.try_into().unwrap_or(u32::MAX));
        Position { line, column }
    }

    /// A library's error about this text.
    pub(crate) fn failure(&self, error: &ir_attrs::Error) -> Failure {
        self.failure_in(&Piece::whole(&self.text), error)
    }

    /// A library's error about one piece of this text.
    pub(crate) fn failure_in(&self, piece: &Piece<'_>, error: &ir_attrs::Error) -> Failure {
        self.diagnostic(piece, error).into()
    }

    /// A library's error, warning or note about one piece of this text.
    pub(crate) fn diagnostic(&self, piece: &Piece<'_>, error: &ir_attrs::Error) -> Diagnostic {
        let notes = error.notes().iter().map(|note| self.diagnostic(piece, note)).collect();
        let offset = error.offset().map(|offset| piece.offset + offset);
        let mut diagnostic = Diagnostic { notes, ..self.place(error.into(), offset) };
        if let Some((file, position)) =
            error.origin().filter(|_| Format::of(&self.text) == Format::Bytecode)
        {
            let (place, message) =
                (Some(format!("{file}:{position}")), "it comes from here".into());
            diagnostic.notes.insert(0, Diagnostic { place, message, ..Diagnostic::default() });
        }
        // The verifier's errors are at an op, and the parser's at text that is none yet.
        if error.kind() == ErrorKind::Unsupported
            && error.op().is_none()
            && Format::of(&self.text) == Format::Text
        {
            let rest = offset.and_then(|offset| self.text.get(offset..));
            diagnostic.help = rest.and_then(advice::for_custom_syntax);
        }
        let is_at_start = |offset| {
            self.text
                .get(..offset)
                .is_some_and(|it: &[u8]| it.len() < 8 || it.trim_ascii().is_empty())
        };
        if error.op().is_none() && offset.is_some_and(is_at_start) {
            diagnostic.help = advice::for_other_format(&self.text).or(diagnostic.help);
        }
        diagnostic
    }

    /// An error at a byte offset of this text.
    pub(crate) fn failure_at(&self, offset: usize, message: impl Display) -> Failure {
        self.place(
            Diagnostic { message: message.to_string(), ..Diagnostic::default() },
            Some(offset),
        )
        .into()
    }

    fn place(&self, diagnostic: Diagnostic, offset: Option<usize>) -> Diagnostic {
        if let Some((unit, bytes)) = Format::of(&self.text).unit() {
            // A reader names the place itself, and the verifier does not.
            let message = match offset.filter(|_| !diagnostic.message.starts_with(unit)) {
                Some(offset) => format!("{unit} {}: {}", offset / bytes, diagnostic.message),
                None => diagnostic.message,
            };
            return Diagnostic { place: Some(self.name.clone()), message, ..diagnostic };
        }
        let place = match offset {
            Some(offset) => format!("{}:{}", self.name, self.position(offset)),
            None => self.name.clone(),
        };
        let excerpt = offset.map(|offset| Excerpt::around(&self.text, offset));
        Diagnostic { place: Some(place), excerpt, ..diagnostic }
    }
}

/// Drops a byte order mark, and turns UTF-16 that has one into UTF-8.
fn decode(contents: Contents) -> io::Result<Contents> {
    // No mark starts with ASCII, and the decoder would copy all of a large file.
    if contents.bytes.first().is_none_or(u8::is_ascii) {
        return Ok(contents);
    }
    let bytes = contents.bytes.as_slice();
    Contents::of(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

/// Turns CRLF into LF, and CR too if the text has no LF. The parser reads them all, but the text of
/// an unknown dialect's attribute passes through as it is, and a CR may be part of a string.
fn with_plain_line_ends(text: Vec<u8>) -> Vec<u8> {
    let lone_return = if text.contains(&b'\n') { b'\r' } else { b'\n' };
    let plain = text.iter().enumerate().filter_map(|(offset, &byte)| match byte {
        b'\r' if text.get(offset + 1) == Some(&b'\n') => None,
        b'\r' => Some(lone_return),
        _ => Some(byte),
    });
    plain.collect()
}
