//! A valid case for every op, and small changes to the text of the custom syntax.

use std::collections::HashSet;

use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome, Refusals, Row};
use crate::reference::{DEBUGINFO, GENERIC};

fn seeds() -> Vec<Case> {
    let pieces = super::SEEDS.split("// -----").filter(|piece| !piece.trim().is_empty());
    pieces.enumerate().map(|(number, piece)| Case::new(format!("seed-{number}"), piece)).collect()
}

/// One outcome for each op: the worst of the seeds that hold it, in any form.
pub fn every_op(harness: &Harness, row: &mut Row) -> Result<()> {
    let seeds = seeds();
    let generic = harness.reference.opt(&[GENERIC], &seeds)?;
    let mut forms = Vec::new();
    for flags in [&[][..], &[GENERIC], &[DEBUGINFO]] {
        forms.push(harness.compare(flags, &seeds, Refusals::AnyLine)?);
    }
    for op in spirv_attrs::ops::OPS {
        let quoted = format!("\"{}\"(", op.name);
        let holds = |&at: &usize| generic[at].text().is_some_and(|text| text.contains(&quoted));
        let outcomes = (0..seeds.len())
            .filter(holds)
            .flat_map(|at| forms.iter().map(move |form| (at, &form[at])));
        match outcomes.max_by_key(|(_, outcome)| outcome.grade) {
            Some((at, worst)) => row.record(&Case::new(op.name, &seeds[at].input), worst.clone()),
            None => row.record(&Case::new(op.name, ""), Outcome::wrong("the op has no valid case")),
        }
    }
    Ok(())
}

/// Each seed with one token dropped, or an attribute dictionary put before it.
pub fn spellings(harness: &Harness, row: &mut Row) -> Result<()> {
    let (mut cases, mut seen) = (Vec::new(), HashSet::new());
    for seed in seeds().iter().filter(|seed| super::HARD_SEEDS.contains(&seed.input)) {
        let text = seed.input.as_str();
        for (start, end) in tokens(text) {
            for (change, new, from) in [("drop", "", end), ("extra", " {extra} ", start)] {
                let input = format!("{}{new}{}", &text[..start], &text[from..]);
                if seen.insert(input.clone()) {
                    cases.push(Case::new(format!("{}-{change}-{start}", seed.name), input));
                }
            }
        }
    }
    let mut outcomes = harness.compare(&[], &cases, Refusals::AnyLine)?;
    for (case, outcome) in cases.iter().zip(&mut outcomes) {
        let (before, after) = case.input.split_once("{extra}").unwrap_or_default();
        let line = before.trim_end().lines().last().unwrap_or_default();
        let is_as_printed = line.contains("spirv.Store ") && line.ends_with(": f32")
            || line.contains("spirv.CopyMemory ") && after.starts_with(" :")
            || case.input.contains("SubgroupBlockWrite  %");
        if outcome.grade == Grade::Wrong && is_as_printed {
            outcome.grade = Grade::ReferenceFault;
            outcome.reason = "the reference prints this, but cannot read it".to_owned();
        }
    }
    row.record_all(&cases, outcomes);
    Ok(())
}

/// The spans of the words, punctuation and line ends outside `<...>`, which other rows cover.
fn tokens(text: &str) -> Vec<(usize, usize)> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || b"%@^#!_.-\"|".contains(&byte);
    let (bytes, mut spans, mut at, mut depth) = (text.as_bytes(), Vec::new(), 0, 0);
    while at < bytes.len() {
        let start = at;
        let length = bytes[at..].iter().take_while(|&&byte| is_word(byte)).count();
        at += if bytes[at..].starts_with(b"->") { 2 } else { length.max(1) };
        match &bytes[start..at] {
            b"<" => depth += 1,
            b">" => depth -= 1,
            b" " => {}
            _ if depth == 0 => spans.push((start, at)),
            _ => {}
        }
    }
    spans
}
