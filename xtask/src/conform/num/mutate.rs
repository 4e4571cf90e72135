//! Valid attributes and types with one token changed: both sides must reach the same verdict.

use super::types::UNREAD_ENCODINGS;
use super::{entity, piece};
use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome, Refusals, Row};
use crate::reference::Answer;
use crate::rng::Rng;

const STRAYS: &str = "< > ( ) [ ] { } , : :: = - + * ? x -> 0 1 -1 256 1.5 0x7F 0x 1e3 \
    4294967296 9223372036854775808 true unit i1 i8 ui8 si8 index f32 none \"\" \"0x01\" @a d0 offset to at unknown";

/// Splits text into words, strings and single other characters.
fn tokens(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || "_.".contains(c);
    let mut rest = text;
    std::iter::from_fn(|| {
        let first = rest.chars().next()?;
        let mut escaped = true;
        let closes = |c| {
            !std::mem::replace(&mut escaped, false)
                && (c == '"' || {
                    escaped = c == '\\';
                    false
                })
        };
        let len = match first {
            '"' => rest.find(closes).map(|quote| quote + 1),
            // The sizes of a shape are tokens of their own.
            '0'..='9' if !rest.starts_with("0x") => rest.find(|c| c == 'x' || !is_word(c)),
            'x' => Some(1),
            _ if is_word(first) => rest.find(|c| !is_word(c)),
            _ => Some(first.len_utf8()),
        };
        let (token, after) = rest.split_at(len.unwrap_or(rest.len()));
        rest = after;
        Some(token)
    })
    .collect()
}

fn mutated(rng: &mut Rng, text: &str) -> String {
    let mut tokens = tokens(text);
    let solid: Vec<usize> = (0..tokens.len()).filter(|&index| tokens[index] != " ").collect();
    let (here, there) = (*rng.pick(&solid), *rng.pick(&solid));
    let stray = *rng.pick(&STRAYS.split_whitespace().collect::<Vec<_>>());
    match rng.below(8) {
        0 | 1 => tokens[here] = "",
        2 => tokens.swap(here, there),
        3 => tokens[here] = tokens[there],
        4 => tokens.insert(here, *rng.pick(&[" ", stray, stray])),
        _ => tokens[here] = stray,
    }
    tokens.concat()
}

/// A change next to these can make one of the values that the reference gets wrong.
fn is_near_a_fault(text: &str) -> bool {
    ["f80", "f128", "f8E8M0FNU", "complex<i1>"].iter().any(|name| text.contains(name))
}

fn known_fault(outcome: &Outcome) -> Option<&'static str> {
    let has_unread_encoding =
        UNREAD_ENCODINGS.iter().any(|word| outcome.actual.contains(&format!(", {word}")));
    if has_unread_encoding && outcome.reason.ends_with("expected '>' in tensor type") {
        return Some("the reference cannot read a tensor encoding that it prints");
    }
    outcome
        .expected
        .contains("<<INVALID EMPTY SYMBOL>>")
        .then_some("the reference cannot print an empty symbol")
}

/// The reference checks the attributes and types of these dialects, which Ashlar passes through.
fn names_a_real_dialect(text: &str) -> bool {
    let mut after_sigils = text.split(['!', '#']).skip(1);
    after_sigils.any(|rest| {
        ["complex", "index", "memref", "tensor", "vector"].iter().any(|name| rest.starts_with(name))
    })
}

pub fn row(h: &Harness, row: &mut Row) -> Result<()> {
    let mut rng = h.rng("mutated");
    let texts = std::iter::repeat_with(|| {
        let valid = entity(&mut rng);
        mutated(&mut rng, &valid)
    });
    let texts = texts
        .filter(|text| text.len() < 200 && !is_near_a_fault(text) && !names_a_real_dialect(text));
    let cases: Vec<_> = texts
        .take(10_000)
        .enumerate()
        .map(|(index, text)| Case::new(index, piece(&text)))
        .collect();
    let answers = h.reference.opt(&[], &cases)?;
    let accepted = answers.iter().filter(|answer| matches!(answer, Answer::Accepted(_))).count();
    row.note(format!("the reference accepts {accepted} of them"));
    for (case, outcome) in cases.iter().zip(h.compare(&[], &cases, Refusals::AnyLine)?) {
        let fault = known_fault(&outcome).map(|reason| Outcome::new(Grade::ReferenceFault, reason));
        row.record(
            case,
            fault.map_or(outcome.clone(), |fault| fault.with(outcome.expected, outcome.actual)),
        );
    }
    Ok(())
}
