//! The tokens of a format.

use ir_attrs::{Error, Result};

/// What is left of a format, from the start of a token.
pub(super) struct Tokens(&'static str);

impl Tokens {
    pub(super) fn new(format: &'static str) -> Self {
        Self(format.trim_start())
    }

    pub(super) fn at_end_of_list(&self) -> bool {
        self.0.is_empty() || self.0.starts_with([')', '|'])
    }

    pub(super) fn is_at_qualified(&self) -> bool {
        Self(self.0).eat_word("qualified")
    }

    pub(super) fn expect_end(&self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(self.expected("the end")) }
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        self.0.strip_prefix(token).map(|rest| self.0 = rest.trim_start()).is_some()
    }

    pub(super) fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    /// A name, which may hold hyphens as `attr-dict` does.
    pub(super) fn word(&mut self) -> Result<&'static str> {
        self.optional_word().ok_or_else(|| self.expected("a name"))
    }

    fn optional_word(&mut self) -> Option<&'static str> {
        let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        let (word, rest) = self.0.split_at(self.0.find(|c| !is_part(c)).unwrap_or(self.0.len()));
        self.0 = rest.trim_start();
        Some(word).filter(|word| !word.is_empty())
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        let mut ahead = Self(self.0);
        let found = ahead.optional_word() == Some(word);
        if found {
            *self = ahead;
        }
        found
    }

    /// The text between two `quote`s, if one is next.
    pub(super) fn quoted(&mut self, quote: char) -> Result<Option<&'static str>> {
        let Some(open) = self.0.strip_prefix(quote) else { return Ok(None) };
        let (text, rest) =
            open.split_once(quote).ok_or_else(|| self.expected("a closing quote"))?;
        self.0 = rest.trim_start();
        Ok(Some(text))
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let next: String = self.0.chars().take(20).collect();
        Error::invalid(format!("expected {what} in its format, at \"{next}\""))
    }
}
