//! The text of attributes and types, read and written.

mod parser;
mod printer;
mod references;

pub use parser::{ParseOptions, Parser, PostponedBodies, TrailingLocation};
pub use printer::{Aliases, EntityDisplay, PreparedText, PrintOptions, Printer};
pub(crate) use printer::{LONGEST_INLINE_TUPLE, TypeSuffix, write_i64};
pub use references::References;

const STARTS_IDENTIFIER: u8 = 1;
const IN_IDENTIFIER: u8 = 2;
/// Allowed after a sigil, as in `%c-1` or `#a-b`.
const IN_SUFFIX: u8 = 4;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => STARTS_IDENTIFIER | IN_IDENTIFIER | IN_SUFFIX,
            b'0'..=b'9' | b'$' | b'.' => IN_IDENTIFIER | IN_SUFFIX,
            b'-' => IN_SUFFIX,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn has_class(byte: u8, class: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

#[inline]
fn run_length(bytes: &[u8], class: u8) -> usize {
    let ends_run = |&byte: &u8| !has_class(byte, class);
    // A chunk of a known size is scanned with no test for its end.
    let head = bytes.first_chunk::<16>().and_then(|head| head.iter().position(ends_run));
    head.or_else(|| bytes.iter().position(ends_run)).unwrap_or(bytes.len())
}

/// The length of the identifier that `bytes` starts with, or 0.
#[inline]
pub(crate) fn identifier_length(bytes: &[u8]) -> usize {
    match bytes.first() {
        Some(&first) if has_class(first, STARTS_IDENTIFIER) => run_length(bytes, IN_IDENTIFIER),
        _ => 0,
    }
}

/// The length of the name that follows a sigil: all digits, or no digit first.
#[inline]
fn suffix_length(bytes: &[u8]) -> usize {
    match bytes.first() {
        Some(b'0'..=b'9') => bytes.iter().take_while(|byte| byte.is_ascii_digit()).count(),
        _ => run_length(bytes, IN_SUFFIX),
    }
}

/// The first position of `byte` in `word`, or 8, found with no branch.
#[inline]
pub(crate) fn position_in_word(word: [u8; 8], byte: u8) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let zero_at_matches = u64::from_le_bytes(word) ^ (ONES * u64::from(byte));
    let found = zero_at_matches.wrapping_sub(ONES) & !zero_at_matches & (ONES << 7);
    found.trailing_zeros() as usize / 8
}

pub(crate) fn is_identifier(bytes: &[u8]) -> bool {
    !bytes.is_empty() && identifier_length(bytes) == bytes.len()
}

/// Input text for a message: in backticks, cut short, with control characters escaped.
pub(crate) fn quote(bytes: &[u8]) -> String {
    const LONGEST: usize = 80;
    let mut quoted = String::from("`");
    for c in String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST)]).chars() {
        if c.is_control() { quoted.extend(c.escape_default()) } else { quoted.push(c) }
    }
    quoted + if bytes.len() > LONGEST { "...`" } else { "`" }
}
