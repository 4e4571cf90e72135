//! Guesses at the op that a misspelled name means.

use crate::def::DialectDef;

/// `; did you mean ...?` for the op of `dialect` that is closest to `name`, or nothing.
pub(crate) fn suggestion(dialect: &DialectDef, name: &str) -> String {
    let allowed = (name.len().saturating_sub(dialect.name.len()) / 3).clamp(1, 4);
    let candidates = dialect.ops.iter().filter(|op| op.name.len().abs_diff(name.len()) <= allowed);
    let scored = candidates.map(|op| (distance(name.as_bytes(), op.name.as_bytes()), op.name));
    match scored.min().filter(|&(distance, _)| distance <= allowed) {
        Some((_, closest)) => format!("; did you mean `{closest}`?"),
        None => String::new(),
    }
}

/// The fewest insertions, deletions, changes and swaps of neighbours between two names, ignoring
/// case.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let same = |i: usize, j: usize| a[i - 1].eq_ignore_ascii_case(&b[j - 1]);
    let mut rows = vec![Vec::from_iter(0..=b.len())];
    for i in 1..=a.len() {
        let mut row = vec![i];
        for j in 1..=b.len() {
            let above = &rows[i - 1];
            let mut cost =
                (above[j - 1] + usize::from(!same(i, j))).min(above[j].min(row[j - 1]) + 1);
            if i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j) {
                cost = cost.min(rows[i - 2][j - 2] + 1);
            }
            row.push(cost);
        }
        rows.push(row);
    }
    rows[a.len()][b.len()]
}
