//! Guesses at what a misspelled name means.

use crate::def::DialectDef;

/// `; did you mean ...?` for the op of `dialect` that is closest to `name`, or nothing.
pub(crate) fn op_suggestion(dialect: &DialectDef, name: &str) -> String {
    let mnemonic_length = name.len().saturating_sub(dialect.name.len());
    closest(name, mnemonic_length, dialect.all_ops().map(|op| op.name))
}

/// `; did you mean ...?` for the candidate that is closest to `name`, or nothing.
pub(crate) fn suggestion<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    closest(name, name.len(), candidates)
}

/// A typo changes at most a third of the `length` bytes that tell the candidates apart.
fn closest<'a>(name: &str, length: usize, candidates: impl Iterator<Item = &'a str>) -> String {
    let (allowed, name) = ((length / 3).clamp(1, 4), name.to_ascii_lowercase());
    let near = candidates.filter(|other| other.len().abs_diff(name.len()) <= allowed);
    let scored =
        near.map(|other| (strsim::osa_distance(&name, &other.to_ascii_lowercase()), other));
    match scored.min().filter(|&(distance, _)| distance <= allowed) {
        Some((_, closest)) => format!("; did you mean `{closest}`?"),
        None => String::new(),
    }
}
