//! Input text, however an editor or a shell has saved it.

use std::fmt::Display;
use std::io::{self, Read};
use std::path::Path;

use ir_attrs::Position;

use super::excerpt::Excerpt;
use crate::failure::{Diagnostic, Failure};

/// A file, standard input or an argument.
#[derive(Debug)]
pub(crate) struct Source {
    name: String,
    text: Vec<u8>,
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
        let (name, bytes) = if path == Path::new("-") {
            let mut bytes = Vec::new();
            ("<stdin>".to_owned(), io::stdin().lock().read_to_end(&mut bytes).map(|_| bytes))
        } else {
            (path.display().to_string(), super::read::whole_file(path))
        };
        let bytes = bytes.map_err(|error| Failure::io(format_args!("read {name}"), &error))?;
        Ok(Self { name, text: with_plain_line_ends(without_mark(bytes)) })
    }

    /// Text that is at hand, such as an argument. Errors show `name` in place of a file.
    pub(crate) fn new(name: &str, text: impl Into<Vec<u8>>) -> Self {
        Self { name: name.to_owned(), text: text.into() }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    /// A library's error about this text.
    pub(crate) fn failure(&self, error: &ir_attrs::Error) -> Failure {
        self.failure_in(&Piece::whole(&self.text), error)
    }

    /// A library's error about one piece of this text.
    pub(crate) fn failure_in(&self, piece: &Piece<'_>, error: &ir_attrs::Error) -> Failure {
        self.place(error.into(), error.offset().map(|offset| piece.offset + offset)).into()
    }

    /// An error at a byte offset of this text.
    pub(crate) fn failure_at(&self, offset: usize, message: impl Display) -> Failure {
        self.place(
            Diagnostic { message: message.to_string(), ..Diagnostic::default() },
            Some(offset),
        )
        .into()
    }

    pub(crate) fn place(&self, diagnostic: Diagnostic, offset: Option<usize>) -> Diagnostic {
        let place = match offset {
            Some(offset) => format!("{}:{}", self.name, Position::of(&self.text, offset)),
            None => self.name.clone(),
        };
        let excerpt = offset.map(|offset| Excerpt::around(&self.text, offset));
        Diagnostic { place: Some(place), excerpt, ..diagnostic }
    }
}

/// Drops a byte order mark, and turns UTF-16 that has one into UTF-8.
fn without_mark(mut bytes: Vec<u8>) -> Vec<u8> {
    let from_utf16 = |pairs: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = pairs.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into_bytes()
    };
    match bytes.as_slice() {
        [0xFF, 0xFE, pairs @ ..] => from_utf16(pairs, u16::from_le_bytes),
        [0xFE, 0xFF, pairs @ ..] => from_utf16(pairs, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, ..] => bytes.split_off(3),
        _ => bytes,
    }
}

/// Turns CRLF into LF, and CR too if the text has no LF. The parser reads them all, but the text of
/// an unknown dialect's attribute passes through as it is, and a CR may be part of a string.
fn with_plain_line_ends(text: Vec<u8>) -> Vec<u8> {
    if memchr::memchr(b'\r', &text).is_none() {
        return text;
    }
    let lone_return = if text.contains(&b'\n') { b'\r' } else { b'\n' };
    let plain = text.iter().enumerate().filter_map(|(offset, &byte)| match byte {
        b'\r' if text.get(offset + 1) == Some(&b'\n') => None,
        b'\r' => Some(lone_return),
        _ => Some(byte),
    });
    plain.collect()
}
