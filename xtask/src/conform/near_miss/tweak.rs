//! Small changes to the text of a type or an attribute.

use std::ops::Range;

use crate::rng::Rng;

const SCALARS: &[&str] =
    &["i1", "i8", "i16", "i32", "i64", "si32", "ui32", "index", "f16", "bf16", "f32", "f64"];

/// Changes one number, `?` or scalar type, or the length of one list. `None` if the text has none.
pub fn tweak(rng: &mut Rng, text: &str) -> Option<String> {
    let tokens = tokens(text);
    let range = tokens.get(rng.below(tokens.len()))?.clone();
    let (before, token, after) = (&text[..range.start], &text[range.clone()], &text[range.end..]);
    let separator = ["x", ", "].into_iter().find(|separator| after.starts_with(separator));
    let replacement = match (token.parse::<i64>(), separator) {
        _ if SCALARS.contains(&token) => (*rng.pick(SCALARS)).to_owned(),
        (_, Some(separator)) if rng.chance(10) => {
            return Some(format!("{before}{}", &after[separator.len()..]));
        }
        (_, Some(separator)) if rng.chance(10) => format!("{token}{separator}{token}"),
        (Ok(_), Some("x")) if rng.chance(30) => "?".to_owned(),
        (Ok(number), _) => rng
            .pick(&[
                0,
                1,
                -1,
                number.wrapping_add(1),
                number.wrapping_sub(1),
                number.wrapping_mul(2),
            ])
            .to_string(),
        (Err(_), _) => rng.pick(&[0, 1, 4]).to_string(),
    };
    Some(format!("{before}{replacement}{after}"))
}

/// The words of `text` that [`tweak`] can change. The `x` of a shape ends a word.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let rest = &text.as_bytes()[start..];
        let run = |goes_on: fn(&u8) -> bool| {
            start + 1 + rest[1..].iter().take_while(|byte| goes_on(byte)).count()
        };
        let follows_size = tokens.last().is_some_and(|size: &Range<usize>| size.end == start);
        let (end, counts) = match rest[0] {
            b'?' => (start + 1, true),
            b'-' | b'0'..=b'9' => {
                (run(u8::is_ascii_digit), rest[0] != b'-' || run(u8::is_ascii_digit) > start + 1)
            }
            b'x' if follows_size => (start + 1, false),
            byte if byte.is_ascii_alphabetic() => {
                let end = run(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
                (end, SCALARS.contains(&&text[start..end]))
            }
            _ => (start + 1, false),
        };
        tokens.extend(counts.then_some(start..end));
        start = end;
    }
    tokens
}

/// Replaces each whole occurrence of the type `old` in `text`, as an element type too.
pub fn replace_type(text: &str, old: &str, new: &str) -> String {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut result = String::new();
    let mut done = 0;
    for (start, _) in text.match_indices(old) {
        let end = start + old.len();
        if !text[..start].ends_with(|c| is_word(c) && c != 'x') && !text[end..].starts_with(is_word)
        {
            result.extend([&text[done..start], new]);
            done = end;
        }
    }
    result + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_scalars_are_tokens() {
        let text = "memref<4x?xindex, affine_map<(d0) -> (d0 * -12)>>";
        assert_eq!(
            Vec::from_iter(tokens(text).into_iter().map(|range| &text[range])),
            ["4", "?", "index", "-12"]
        );
    }

    #[test]
    fn only_whole_types_are_replaced() {
        assert_eq!(
            replace_type("i1, i16, ui1, vector<4xi1>", "i1", "f32"),
            "f32, i16, ui1, vector<4xf32>"
        );
    }
}
