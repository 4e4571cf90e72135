//! Attributes and types that are stored as their text.

use ir_attrs::{AttrKind, Entity, Error, ParseOptions, Parser, Result};

use super::Decoder;
use crate::format::{Cursor, DISTINCT_NOTE};

impl<'f> Decoder<'f> {
    pub(super) fn decode_text(&mut self, cursor: Cursor<'f>, is_type: bool) -> Result<Entity> {
        let Some(text) = cursor.rest().strip_suffix(b"\0") else {
            return Err(cursor.damaged("the text of an attribute or type does not end"));
        };
        // Each text numbers its distinct attributes afresh.
        let (text, noted) = split_note(text).unwrap_or((text, Vec::new()));
        let mut entries = noted.iter().map(|&(_, entry)| entry);
        let attrs =
            crate::Reader { cursor, decoder: self }.references(
                noted.len(),
                |reader| match entries.next().filter(|&entry| entry < reader.file().attr_count) {
                    Some(entry) => reader.decoder.attr(entry),
                    None => Err(reader.damaged("a distinct attribute is missing")),
                },
            )?;
        let pairs = noted.iter().map(|&(number, _)| number).zip(attrs);
        self.references.distinct = pairs.filter(|it| it.1.kind() == AttrKind::Distinct).collect();

        let mut options = ParseOptions::default();
        (options.keep_unknown_names, options.lenient_dialects) = (true, self.lenient_dialects);
        let mut parser = Parser::new(self.ctx, text, options);
        if self.is_fork {
            parser = parser.fork(0);
        }
        parser.swap_references(&mut self.references);
        let value =
            if is_type { parser.ty().map(Entity::Type) } else { parser.attr().map(Entity::Attr) };
        parser.swap_references(&mut self.references);
        let whole = value.and_then(|value| match parser.at_end() {
            true => Ok(value),
            false => Err(parser.expected("the end of the text")),
        });
        whole.map_err(|error| {
            let offset = cursor.offset() + error.offset().unwrap_or(0);
            Error::new(error.kind(), error.message()).at(offset)
        })
    }
}

/// The number of a distinct attribute in a text, and its entry in the file.
type Noted = (u64, usize);

/// The text before its note, and what that says.
fn split_note(text: &[u8]) -> Option<(&[u8], Vec<Noted>)> {
    let start = text.iter().rposition(|byte| !matches!(byte, b'0'..=b'9' | b'=' | b' '))? + 1;
    let body = text[..start].strip_suffix(DISTINCT_NOTE)?;
    let pairs = str::from_utf8(&text[start..]).ok()?.split_ascii_whitespace().map(|pair| {
        let (number, entry) = pair.split_once('=')?;
        Some((number.parse().ok()?, entry.parse().ok()?))
    });
    Some((body, pairs.collect::<Option<_>>()?))
}
