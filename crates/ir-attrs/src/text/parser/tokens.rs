//! Punctuation, keywords, strings, integers and lists.

use std::borrow::Cow;

use super::Parser;
use crate::text::{
    IN_IDENTIFIER, has_class, identifier_length, position_in_word, quote, suffix_length,
};
use crate::{Name, Result};

impl<'a> Parser<'a> {
    /// Whether this punctuation is next. `-` is not the start of `->`, nor `{` of `{-#`.
    #[inline]
    pub fn is_at(&self, punctuation: &str) -> bool {
        let rest = self.rest();
        match *punctuation.as_bytes() {
            [b'-'] => rest.first() == Some(&b'-') && rest.get(1) != Some(&b'>'),
            [b'{'] => rest.first() == Some(&b'{') && !rest.starts_with(b"{-#"),
            [only] => rest.first() == Some(&only),
            _ => starts_with(rest, punctuation),
        }
    }

    /// Consumes this punctuation if it is next.
    #[inline]
    pub fn eat(&mut self, punctuation: &str) -> bool {
        let present = self.is_at(punctuation);
        if present {
            self.advance(punctuation.len());
        }
        present
    }

    /// Consumes this punctuation, or fails.
    #[inline]
    pub fn expect(&mut self, punctuation: &str) -> Result<()> {
        // Small enough to be inlined, so that a literal picks its arm at compile time.
        match *punctuation.as_bytes() {
            [mark] if mark != b'-' && mark != b'{' => self.expect_mark(mark),
            _ => self.expect_any(punctuation),
        }
    }

    #[inline]
    fn expect_mark(&mut self, mark: u8) -> Result<()> {
        if self.source.get(self.position) != Some(&mark) {
            return Err(self.missing(char::from(mark)));
        }
        self.advance(1);
        Ok(())
    }

    fn expect_any(&mut self, punctuation: &str) -> Result<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.missing(punctuation)) }
    }

    #[cold]
    fn missing(&self, token: impl std::fmt::Display) -> crate::Error {
        self.expected(&format!("`{token}`"))
    }

    /// The bytes between the quote that is next and the one after it, with escapes as written. A
    /// table of names can be asked with them before [`Parser::string`] has to run.
    #[inline]
    pub fn peek_quoted(&self) -> Option<&'a [u8]> {
        let rest = self.rest().strip_prefix(b"\"")?;
        // Names are too short for `memchr` to pay.
        let (words, tail) = rest.as_chunks();
        let in_words = words.iter().enumerate().find_map(|(index, &word)| {
            Some(position_in_word(word, b'"')).filter(|&at| at < 8).map(|at| 8 * index + at)
        });
        let in_tail = || Some(8 * words.len() + tail.iter().position(|&byte| byte == b'"')?);
        Some(&rest[..in_words.or_else(in_tail)?])
    }

    /// Consumes this keyword if it is the whole of the next token.
    #[inline]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let present = starts_with(self.rest(), keyword)
            && !has_class(self.byte_at(self.position + keyword.len()), IN_IDENTIFIER);
        if present {
            self.advance(keyword.len());
        }
        present
    }

    /// Consumes this keyword, or fails.
    #[inline]
    pub fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.eat_keyword(keyword) {
            Ok(())
        } else {
            Err(self.expected_here(&format!("`{keyword}`")))
        }
    }

    /// The next token, if it is an identifier: a letter or `_`, then those, digits, `$` and `.`.
    #[inline]
    pub fn peek_identifier(&self) -> Option<&'a str> {
        let length = identifier_length(self.rest());
        (length > 0).then(|| self.token(self.position, length))
    }

    /// Consumes an identifier if one is next.
    #[inline]
    pub fn optional_identifier(&mut self) -> Option<&'a str> {
        self.peek_identifier().inspect(|identifier| self.advance(identifier.len()))
    }

    /// Consumes an identifier, or fails.
    #[inline]
    pub fn identifier(&mut self) -> Result<&'a str> {
        self.optional_identifier().ok_or_else(|| self.expected_here("an identifier"))
    }

    /// The name after `sigil` in the next token, as `c-1` in `%c-1`.
    #[inline]
    pub(crate) fn peek_prefixed(&self, sigil: u8) -> Option<&'a str> {
        let length = suffix_length(self.rest().strip_prefix(&[sigil])?);
        (length > 0).then(|| self.token(self.position + 1, length))
    }

    /// Consumes a string literal, and gives its bytes with the escapes undone.
    #[inline]
    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.peek() != b'"' {
            return Err(self.expected("a string"));
        }
        let body = &self.rest()[1..];
        match memchr::memchr3(b'"', b'\\', b'\n', body) {
            Some(length) if body[length] == b'"' => {
                self.advance(length + 2);
                Ok(Cow::Borrowed(&body[..length]))
            }
            _ => self.escaped_string().map(Cow::Owned),
        }
    }

    fn escaped_string(&mut self) -> Result<Vec<u8>> {
        let hex = |digit: u8| char::from(digit).to_digit(16);
        let mut bytes = Vec::new();
        let mut rest = &self.rest()[1..];
        loop {
            let offset = self.source.len() - rest.len();
            let (byte, length) = match *rest {
                [b'"', ..] => {
                    self.seek(offset + 1);
                    return Ok(bytes);
                }
                [] | [b'\n', ..] => return Err(self.error("the string has no closing quote")),
                [b'\\', plain @ (b'"' | b'\\'), ..] => (plain, 2),
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                [b'\\', ..] => match rest.get(1..3).and_then(|d| hex(d[0]).zip(hex(d[1]))) {
                    Some((high, low)) => ((high << 4 | low) as u8, 3),
                    None => {
                        let known = r#"a backslash takes `"`, `\`, `n`, `t` or two hex digits"#;
                        return Err(self.error_at(offset, known));
                    }
                },
                [plain, ..] => (plain, 1),
            };
            bytes.push(byte);
            rest = &rest[length..];
        }
    }

    /// Consumes an identifier or a string, and interns it.
    #[inline]
    pub fn keyword_or_string(&mut self) -> Result<Name> {
        match self.optional_identifier() {
            Some(identifier) => Ok(self.ctx.name(identifier)),
            None if self.peek() == b'"' => Ok(self.ctx.name(self.string()?)),
            None => Err(self.expected("a name or a string")),
        }
    }

    /// Consumes `@name` or `@"name"`.
    pub fn symbol_name(&mut self) -> Result<Name> {
        match self.rest() {
            [b'@', name @ ..] if name.starts_with(b"\"") || identifier_length(name) > 0 => {
                self.position += 1;
                self.keyword_or_string()
            }
            [b'@', ..] => Err(self.error("a symbol's name starts with a letter, `_` or a quote")),
            _ => Err(self.expected_here("a symbol, such as `@name`")),
        }
    }

    /// Consumes a decimal or hex integer, with its sign, that fits `T` and has a magnitude of at
    /// most 64 bits. [`Parser::wide_integer`] reads larger ones.
    #[inline]
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        self.optional_integer()?.ok_or_else(|| self.expected_here("an integer"))
    }

    /// An integer in builtin syntax, where MLIR blames a missing one on the token before.
    pub(super) fn builtin_integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        self.optional_integer()?.ok_or_else(|| self.expected("an integer"))
    }

    /// Consumes an integer if a digit or a minus sign is next.
    #[inline]
    pub fn optional_integer<T: TryFrom<i128>>(&mut self) -> Result<Option<T>> {
        let start = self.position;
        if !self.peek().is_ascii_digit() && !self.is_at("-") {
            return Ok(None);
        }
        match self.signed_literal()?.map(T::try_from) {
            Some(Ok(value)) => Ok(Some(value)),
            _ => {
                let literal = quote(&self.source[start..self.previous_end]);
                Err(self.error_at(start, format!("the integer {literal} is out of range here")))
            }
        }
    }

    /// `None` for a magnitude of more than 64 bits.
    fn signed_literal(&mut self) -> Result<Option<i128>> {
        let negative = self.eat("-");
        let (radix, prefix) = match self.rest() {
            [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => (16, 2),
            _ => (10, 0),
        };
        let (magnitude, length) = digits(&self.rest()[prefix..], radix);
        if length == 0 || radix == 10 && self.byte_at(self.position + length) == b'.' {
            return Err(self.expected_here("an integer"));
        }
        self.advance(prefix + length);
        Ok(magnitude.map(i128::from).map(|value| if negative { -value } else { value }))
    }

    /// Reads `open`, one item and `close`.
    #[inline]
    pub fn delimited<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(open)?;
        let value = item(self)?;
        self.expect(close)?;
        Ok(value)
    }

    /// Reads one or more items with commas between them.
    #[inline]
    pub fn separated(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        loop {
            item(self)?;
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// Reads `open`, any number of items with commas between them, and `close`.
    #[inline]
    pub fn list(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.expect(open)?;
        if self.eat(close) {
            return Ok(());
        }
        self.separated(item)?;
        if self.eat(close) { Ok(()) } else { Err(self.expected(&format!("`,` or `{close}`"))) }
    }
}

/// Tokens are short and most guesses fail at once, so this beats a call to `memcmp`.
#[inline]
fn starts_with(bytes: &[u8], token: &str) -> bool {
    bytes.len() >= token.len() && bytes.iter().zip(token.as_bytes()).all(|(a, b)| a == b)
}

/// The value of the digits that `bytes` starts with, unless it overflows, and their number.
#[inline]
pub(super) fn digits(bytes: &[u8], radix: u32) -> (Option<u64>, usize) {
    /// No more decimal digits than this can overflow.
    const SAFE: usize = 19;
    if radix == 10 {
        let (mut value, mut length) = (0, 0);
        while let Some(&digit @ b'0'..=b'9') = bytes.get(length).filter(|_| length < SAFE) {
            (value, length) = (value * 10 + u64::from(digit - b'0'), length + 1);
        }
        if length < SAFE {
            return (Some(value), length);
        }
    }
    checked_digits(bytes, radix)
}

fn checked_digits(bytes: &[u8], radix: u32) -> (Option<u64>, usize) {
    let digits = bytes.iter().map_while(|&byte| char::from(byte).to_digit(radix));
    digits.fold((Some(0u64), 0), |(value, length), digit| {
        (value.and_then(|v| v.checked_mul(radix.into())?.checked_add(digit.into())), length + 1)
    })
}
