//! The part of a source line that an error quotes.

use std::fmt::Write;

/// How many bytes of a long line are quoted on each side of the error.
const REACH: usize = 80;
const TAB: &str = "    ";

/// One line, safe to show on a terminal.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub(crate) line: String,
    /// How many columns of the line come before the error.
    pub(crate) indent: usize,
}

impl Excerpt {
    pub(crate) fn around(text: &[u8], offset: usize) -> Self {
        let (before, after) = text.split_at(offset.min(text.len()));
        let (back, is_cut_before) = reach(before.iter().rev());
        let (ahead, is_cut_after) = reach(after.iter());
        let (mut before, mut after) = (&before[before.len() - back..], &after[..ahead]);
        if is_cut_before {
            before = &before[before.iter().take_while(|&&byte| is_continuation(byte)).count()..];
        }
        if is_cut_after {
            after = &after[..after.iter().rposition(|&byte| !is_continuation(byte)).unwrap_or(0)];
        }

        let ellipsis = |is_cut| if is_cut { "..." } else { "" };
        let lead = format!("{}{}", ellipsis(is_cut_before), visible(before));
        let line = format!("{lead}{}{}", visible(after), ellipsis(is_cut_after));
        Self { line, indent: unicode_width::UnicodeWidthStr::width(lead.as_str()) }
    }
}

/// How many of `bytes` to quote, and whether their line goes on after that.
fn reach<'a>(bytes: impl Iterator<Item = &'a u8>) -> (usize, bool) {
    let length = bytes.take(REACH + 1).take_while(|byte| !b"\n\r".contains(byte)).count();
    (length.min(REACH), length > REACH)
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// Spells out whatever a terminal would obey or hide.
pub(crate) fn visible(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            let reorders = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
            match character {
                '\t' => text.push_str(TAB),
                _ if character.is_control() || reorders => text.extend(character.escape_unicode()),
                _ => text.push(character),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caret_counts_what_is_shown() {
        let excerpt = Excerpt::around(b"first\n\t\x1B\xFF\xE6\x97\xA5 here\nlast", 13);
        assert_eq!(excerpt, Excerpt { line: "    \\u{1b}\\xFF\u{65E5} here".into(), indent: 17 });
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let side = "\u{20AC}".repeat(1000);
        let excerpt = Excerpt::around(format!("{side}!{side}").as_bytes(), side.len());
        let kept = "\u{20AC}".repeat(26);
        assert_eq!(excerpt, Excerpt { line: format!("...{kept}!{kept}..."), indent: 29 });
    }
}
