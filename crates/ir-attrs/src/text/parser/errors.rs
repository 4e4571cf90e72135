//! Errors that say what the parser wanted and what it found.

use super::Parser;
use crate::text::{IN_SUFFIX, quote, run_length};
use crate::{Error, ErrorKind};

/// Characters that word processors and web pages put in place of ASCII ones.
const LOOKALIKES: [(&[char], &str); 5] = [
    (&['\u{201C}', '\u{201D}', '\u{201E}', '\u{2018}', '\u{2019}'], "a curly quote"),
    (&['\u{A0}', '\u{202F}', '\u{2007}'], "a no-break space"),
    (&['\u{200B}', '\u{FEFF}'], "a zero-width space"),
    (&['\u{2013}', '\u{2014}', '\u{2212}'], "a typographic dash"),
    (&['\u{D7}'], "a multiplication sign"),
];

impl Parser<'_> {
    /// "expected `what`, found ...". When the next token is on a later line, the error is placed
    /// at the end of the last one, where the missing text belongs.
    #[cold]
    pub fn expected(&self, what: &str) -> Error {
        let gap = self.source.get(self.previous_end..self.position).unwrap_or_default();
        let breaks_line = memchr::memchr2(b'\n', b'\r', gap).is_some();
        let backs_up = self.previous_end > 0 && breaks_line && self.peek().is_ascii();
        let offset = if backs_up { self.previous_end } else { self.position };
        self.expected_at(offset, what)
    }

    /// MLIR blames the word that stands in place of a keyword or number, on whatever line.
    #[cold]
    pub(super) fn expected_here(&self, what: &str) -> Error {
        self.expected_at(self.position, what)
    }

    fn expected_at(&self, offset: usize, what: &str) -> Error {
        self.error_at(offset, format!("expected {what}, found {}", describe(self.rest())))
    }

    /// A syntax error at the next token.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.error_at(self.position, message)
    }

    /// A syntax error at a byte offset.
    #[cold]
    pub fn error_at(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Syntax, message).at(offset)
    }

    /// Succeeds if old spellings are allowed; else fails with [`ErrorKind::LegacySyntax`].
    pub fn require_legacy_syntax(&self, spelling: &str) -> Result<(), Error> {
        if self.options.legacy_syntax {
            return Ok(());
        }
        let message = format!("{spelling} is an old spelling");
        Err(Error::new(ErrorKind::LegacySyntax, message).at(self.position))
    }
}

fn describe(rest: &[u8]) -> String {
    let Some(&first) = rest.first() else {
        return "the end of the text".into();
    };
    if first.is_ascii() {
        let has_name = first.is_ascii_alphanumeric() || b"_%^#!@".contains(&first);
        return quote(&rest[..1 + if has_name { run_length(&rest[1..], IN_SUFFIX) } else { 0 }]);
    }
    let head = &rest[..rest.len().min(4)];
    match head.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        Some(c) => {
            let known = LOOKALIKES.iter().find(|(chars, _)| chars.contains(&c));
            let name = known.map_or("the character", |(_, name)| name);
            format!("{name} `{}` (U+{:04X})", c.escape_debug(), u32::from(c))
        }
        None => format!("the byte 0x{first:02X}, which is not UTF-8"),
    }
}
