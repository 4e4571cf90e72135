//! Text, numbers, strings and lists.

use std::fmt;
use std::io::Write;

use super::Printer;
use crate::attrs::NameData;
use crate::{Dim, Name};

impl Printer<'_> {
    /// Writes text as it is.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    /// Writes anything that displays.
    pub fn display(&mut self, value: impl fmt::Display) -> &mut Self {
        if write!(self.out, "{value}").is_err() {
            self.fail(crate::Error::invalid("a value failed to display"));
        }
        self
    }

    /// Writes an integer in decimal.
    #[inline]
    pub fn integer(&mut self, value: impl Into<i128>) -> &mut Self {
        let value = value.into();
        match i64::try_from(value) {
            Ok(digit @ 0..10) => self.out.push(b'0' + digit as u8),
            Ok(small) => _ = self.text(itoa::Buffer::new().format(small)),
            Err(_) => _ = self.text(itoa::Buffer::new().format(value)),
        }
        self
    }

    /// Writes a size, stride or offset: a number or `?`.
    #[inline]
    pub fn dim(&mut self, dim: Dim) -> &mut Self {
        match dim.get() {
            Some(value) => self.integer(value),
            None => self.text("?"),
        }
    }

    /// Writes a string literal, with its quotes and escapes.
    pub fn string(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        write_quoted(&mut self.out, text.as_ref());
        self
    }

    /// Writes a name bare if it is an identifier, and else as a string.
    #[inline]
    pub fn keyword_or_string(&mut self, name: Name) -> &mut Self {
        let name = self.ctx.resolve::<NameData>(name.0);
        if !name.is_identifier {
            return self.string(&name.bytes);
        }
        self.out.extend_from_slice(&name.bytes);
        self
    }

    /// Writes `@name`.
    #[inline]
    pub fn symbol_name(&mut self, name: Name) -> &mut Self {
        self.text("@").keyword_or_string(name)
    }

    /// Writes each item, with `, ` between them.
    #[doc(alias = "interleaveComma")]
    #[inline]
    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
        self
    }
}

fn write_quoted(out: &mut Vec<u8>, mut bytes: &[u8]) {
    const HEX: &[u8; 16] = b"0123456789ABCDEF";
    let needs_escape = |&byte: &u8| !(b' '..=b'~').contains(&byte) || byte == b'"' || byte == b'\\';
    out.push(b'"');
    while let Some(at) = bytes.iter().position(needs_escape) {
        out.extend_from_slice(&bytes[..at]);
        match usize::from(bytes[at]) {
            0x5C => out.extend_from_slice(b"\\\\"),
            byte => out.extend_from_slice(&[b'\\', HEX[byte >> 4], HEX[byte & 15]]),
        }
        bytes = &bytes[at + 1..];
    }
    out.extend_from_slice(bytes);
    out.push(b'"');
}
