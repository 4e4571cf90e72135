//! What can be wrong with a datalayout string, and where.

use alloc::format;
use alloc::string::String;
use core::fmt;
use core::ops::Range;

use crate::{Error, ErrorKind};

/// Why a token is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    Empty,
    Unknown,
    Form(u8),
    Width,
    Space,
    Alignment,
    PreferredBelowAbi,
    ByteAlignment,
    IndexTooWide,
    Flag,
    SpecialSpaceZero,
    ReservedName,
    RepeatedName,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Form(letter) => return write!(f, "expected the form `{}`", form_of(letter)),
            Self::Empty => "there is nothing on one side of a `-`",
            Self::Unknown => "no token starts with this character",
            Self::Width => "a width is a number of bits from 1 to 16777215",
            Self::Space => "an address space is a number from 0 to 16777215",
            Self::Alignment => "an alignment is a power of two from 8 to 32768 bits",
            Self::PreferredBelowAbi => "the preferred alignment is below the ABI alignment",
            Self::ByteAlignment => "the ABI alignment of i8 is always 8 bits",
            Self::IndexTooWide => "the index is wider than the pointer",
            Self::Flag => "the only pointer flags are `u` and `e`",
            Self::SpecialSpaceZero => "pointers in address space 0 are always plain integers",
            Self::ReservedName => "the names `A`, `G` and `P` are reserved",
            Self::RepeatedName => "an earlier token has given this name to an address space",
        })
    }
}

/// The form of the tokens that start with `letter`.
fn form_of(letter: u8) -> &'static str {
    match letter {
        b'e' => "e",
        b'E' => "E",
        b'i' => "i<width>:<abi>[:<preferred>]",
        b'f' => "f<width>:<abi>[:<preferred>]",
        b'v' => "v<width>:<abi>[:<preferred>]",
        b'p' => "p[<flags>][<space>][(<name>)]:<width>:<abi>[:<preferred>[:<index width>]]",
        b'a' => "a:<abi>[:<preferred>]",
        b'm' => "m:<e|l|o|m|w|x|a>",
        b'n' => "ni:<space>[:<space>]...",
        b's' => "s[<width>]:<abi>[:<preferred>]",
        b'S' => "S<alignment>",
        b'F' => "F<i|n><alignment>",
        _ => "<P|A|G><space>",
    }
}

/// Characters that arrive by copying from a document, and look like ASCII.
const LOOKALIKES: [(char, &str); 11] = [
    ('\u{a0}', "no-break space"),
    ('\u{200b}', "zero-width space"),
    ('\u{2011}', "non-breaking hyphen"),
    ('\u{2013}', "en dash"),
    ('\u{2014}', "em dash"),
    ('\u{2018}', "left curly single quote"),
    ('\u{2019}', "right curly single quote"),
    ('\u{201c}', "left curly double quote"),
    ('\u{201d}', "right curly double quote"),
    ('\u{202f}', "narrow no-break space"),
    ('\u{feff}', "byte order mark"),
];

/// Text that is not a datalayout, with the place of the fault.
///
/// ```
/// let error = llvm_dl::DataLayout::parse("e-i64:48-S128").unwrap_err();
/// assert_eq!(error.span(), 2..8);
/// assert!(error.to_string().starts_with("bad datalayout token `i64:48`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    message: String,
    span: Range<usize>,
    is_unknown_target: bool,
}

impl ParseError {
    #[cold]
    pub(crate) fn in_token(token: &str, start: usize, problem: Problem) -> Self {
        let span = start..start + token.len();
        let message = match lookalike(token) {
            _ if token.is_empty() => format!("empty datalayout token: {problem}"),
            Some(found) => format!("bad datalayout token `{}`: {found}", excerpt(token)),
            None => format!("bad datalayout token `{}`: {problem}", excerpt(token)),
        };
        Self { message, span, is_unknown_target: false }
    }

    #[cold]
    pub(crate) fn unknown_target(triple: &str, cause: &str) -> Self {
        let cause = lookalike(triple).unwrap_or_else(|| cause.into());
        Self {
            message: format!("unknown target `{}`: {cause}", excerpt(triple)),
            span: 0..triple.len(),
            is_unknown_target: true,
        }
    }

    pub(crate) fn spanning(self, span: Range<usize>) -> Self {
        Self { span, ..self }
    }

    pub(crate) fn shifted(self, by: usize) -> Self {
        Self { span: self.span.start + by..self.span.end + by, ..self }
    }

    /// The cause, which names the faulty token.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether the text was taken for a target triple, and is not a known one.
    pub fn is_unknown_target(&self) -> bool {
        self.is_unknown_target
    }

    /// The bytes of the faulty token within the text that was given.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for ParseError {}

impl From<ParseError> for Error {
    /// Drops the span, which would be taken for a place in a module. The message names the token.
    fn from(error: ParseError) -> Self {
        let kind = if error.is_unknown_target { ErrorKind::Unsupported } else { ErrorKind::Syntax };
        Self::new(kind, error.message)
    }
}

fn lookalike(text: &str) -> Option<String> {
    let found = text.chars().find_map(|c| LOOKALIKES.iter().find(|known| known.0 == c))?;
    Some(format!("it has a {} (U+{:04X}) in it", found.1, u32::from(found.0)))
}

/// The start of `text`, safe to show on a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = String::new();
    for c in text.chars().take(SHOWN) {
        if c.is_ascii_graphic() { shown.push(c) } else { shown.extend(c.escape_debug()) }
    }
    if text.chars().nth(SHOWN).is_some() {
        shown.push_str("...");
    }
    shown
}
