//! A string or a triple, as people paste it.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use crate::datalayout::error::Problem;
use crate::datalayout::token::Token;
use crate::{DataLayout, ParseError};

impl DataLayout {
    /// Reads what a person might give for a layout: a string or a triple, with or without spaces
    /// and quotes around it, or a whole `target datalayout = "..."` or `target triple = "..."` line.
    ///
    /// Unlike LLVM, it does not take any word that starts with `s` for the obsolete token `s0:64`.
    ///
    /// ```
    /// use llvm_dl::DataLayout;
    ///
    /// assert_eq!(DataLayout::resolve(r#" target datalayout = "e-A5" "#)?.as_str(), "e-A5");
    /// assert_eq!(DataLayout::resolve("wasm32-wasip1")?.pointer_spec(0).width(), 32);
    /// # Ok::<(), llvm_dl::ParseError>(())
    /// ```
    pub fn resolve(text: &str) -> Result<Self, ParseError> {
        let core = unwrap(text);
        let first = core.split('-').next().unwrap_or_default();
        let layout = if core.contains(':') {
            string(core)
        } else if is_shaped_as_token(first) {
            // `i386` has that shape too.
            string(core).or_else(|error| match super::is_architecture(first) {
                true => Self::for_target(core),
                false => Err(error),
            })
        } else {
            Self::for_target(core)
        };
        layout.map_err(|error| error.shifted(core.as_ptr().addr() - text.as_ptr().addr()))
    }

    /// The string as it stands between the quotes of a `.ll` file, which is also safe to show on a
    /// terminal: a quote, a backslash and any byte that is not printable ASCII become `\XX`. Only
    /// the name of an address space can need that. [`DataLayout::resolve`] reads it back.
    pub fn escaped(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            self.as_str().bytes().try_for_each(|byte| match byte {
                b' '..=b'~' if !b"\"\\".contains(&byte) => f.write_char(byte.into()),
                _ => write!(f, "\\{byte:02X}"),
            })
        })
    }
}

/// Whether `word` is nothing, or the letters that start a token and then only digits.
fn is_shaped_as_token(word: &str) -> bool {
    let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
    matches!(letters, "" | "Fi" | "Fn" | "ni")
        || (letters.len() == 1 && "eEifvpamnSFPAG".contains(letters))
}

fn string(text: &str) -> Result<DataLayout, ParseError> {
    let layout = DataLayout::parse(text)?;
    let mut start = 0;
    for (written, token) in layout.tokens() {
        let has_only_numbers = || written[1..].bytes().all(|b| b == b':' || b.is_ascii_digit());
        if token == Token::Obsolete && !has_only_numbers() {
            return Err(ParseError::in_token(written, start, Problem::Form(b's')));
        }
        start += written.len() + 1;
    }
    match unescape(text) {
        // The places of the unescaped text are not those of the given one.
        Some(plain) => DataLayout::parse(&plain).map_err(|error| error.spanning(0..text.len())),
        None => Ok(layout),
    }
}

/// Undoes [`DataLayout::escaped`]. `None` if there is no escape, or a backslash that starts none.
fn unescape(text: &str) -> Option<String> {
    let (plain, mut escaped) = text.split_once('\\')?;
    let mut bytes = Vec::from(plain);
    loop {
        let (byte, rest) = match escaped.strip_prefix('\\') {
            Some(rest) => (b'\\', rest),
            None => (u8::from_str_radix(escaped.get(..2)?, 16).ok()?, &escaped[2..]),
        };
        bytes.push(byte);
        let Some((plain, next)) = rest.split_once('\\') else {
            bytes.extend(rest.bytes());
            return String::from_utf8(bytes).ok();
        };
        bytes.extend(plain.bytes());
        escaped = next;
    }
}

/// The part of `text` within any line syntax, quotes and spaces.
fn unwrap(text: &str) -> &str {
    fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
        text.strip_prefix(word).map(str::trim_ascii_start)
    }
    let text = text.trim_start_matches('\u{feff}').trim_ascii();
    let value = after(text, "target")
        .and_then(|rest| after(rest, "datalayout").or_else(|| after(rest, "triple")))
        .and_then(|rest| after(rest, "="));
    let text = value.unwrap_or(text);
    for quote in ['"', '\''] {
        if let Some((inside, rest)) =
            text.strip_prefix(quote).and_then(|rest| rest.split_once(quote))
            && (rest.is_empty() || rest.trim_ascii_start().starts_with(';'))
        {
            return unwrap_once_more(inside.trim_ascii(), value.is_none());
        }
    }
    text
}

/// A whole line may itself be in quotes, as a shell that keeps them passes it on.
fn unwrap_once_more(inside: &str, allowed: bool) -> &str {
    if allowed && inside.starts_with("target") { unwrap(inside) } else { inside }
}
