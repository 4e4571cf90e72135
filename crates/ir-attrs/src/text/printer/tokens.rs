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
            Ok(small) => write_i64(&mut self.out, small),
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

#[inline]
pub(crate) fn write_i64(out: &mut Vec<u8>, value: i64) {
    match value {
        0..10 => out.push(b'0' + value as u8),
        10..100 => out.extend_from_slice(&[b'0' + value as u8 / 10, b'0' + value as u8 % 10]),
        _ => write_long(out, value),
    }
}

#[inline(never)]
fn write_long(out: &mut Vec<u8>, value: i64) {
    match value {
        0..100_000_000 => write_eight_digits(out, value as u64),
        _ => out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes()),
    }
}

/// Halves the digits three times within one word, so that no branch depends on their number.
#[inline]
fn write_eight_digits(out: &mut Vec<u8>, value: u64) {
    let fours = (value / 10_000) | (value % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7F_0000_007F;
    let pairs = hundreds | (fours - hundreds * 100) << 16;
    let tens = (pairs * 103) >> 10 & 0x000F_000F_000F_000F;
    let digits = tens | (pairs - tens * 10) << 8;
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    let end = out.len() + 8 - zeros as usize;
    out.extend_from_slice(&((digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros)).to_le_bytes());
    out.truncate(end);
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

#[cfg(test)]
mod tests {
    #[test]
    fn integers_are_written_as_the_standard_library_does() {
        // Every value of either half, with a few of the other, and the ends of the fast range.
        let halves =
            (0..10_000).flat_map(|a| [0, 7, 9_999].map(|b| [a * 10_000 + b, b * 10_000 + a]));
        for value in halves.flatten().chain([-1, 100_000_000, i64::MIN, i64::MAX]) {
            let mut out = b"x".to_vec();
            super::write_i64(&mut out, value);
            assert_eq!(out, format!("x{value}").as_bytes());
        }
    }
}
