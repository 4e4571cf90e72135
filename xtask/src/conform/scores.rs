//! The committed scores, below which no row may fall.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use super::unstable::is_unjudged;
use super::{Grade, Row};
use crate::Result;

const HEADING: &str = "# Written by `cargo xtask conform --record`: row, identical, identical or same meaning, reference faults.\n\
                       # A corpus row holds for the corpus whose fingerprint follows its name.\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    identical: usize,
    right: usize,
    faults: usize,
    /// How many of the faults left no answer to go by. Only known for the present run.
    unjudged: usize,
}

impl Score {
    pub fn of(row: &Row) -> Self {
        let identical = row.count(Grade::Identical);
        Self {
            identical,
            right: identical + row.count(Grade::SameMeaning),
            faults: row.count(Grade::ReferenceFault),
            unjudged: row
                .graded(Grade::ReferenceFault)
                .filter(|(_, outcome)| is_unjudged(outcome))
                .count(),
        }
    }

    /// Where the reference reads out of bounds, it fails in some runs only. A case that is lost
    /// that way is no fall.
    pub fn is_below(self, floor: Self) -> bool {
        let unjudged = self.unjudged.min(self.faults.saturating_sub(floor.faults));
        self.identical + unjudged < floor.identical || self.right + unjudged < floor.right
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} identical and {} right", self.identical, self.right)
    }
}

pub struct Scores(pub BTreeMap<String, Score>);

impl Scores {
    pub fn load() -> Result<Self> {
        Self::parse(&fs::read_to_string(path())?)
    }

    fn parse(text: &str) -> Result<Self> {
        let entry = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [row, identical, right, faults] => {
                let (identical, right, faults) =
                    (identical.parse()?, right.parse()?, faults.parse()?);
                Ok((row.to_owned(), Score { identical, right, faults, unjudged: 0 }))
            }
            _ => Err(format!("`{line}` is not a row and three counts").into()),
        };
        text.lines()
            .filter(|line| !line.starts_with('#'))
            .map(entry)
            .collect::<Result<_>>()
            .map(Self)
    }

    pub fn save(&self) -> Result<()> {
        let line = |(row, score): (&String, &Score)| {
            format!("{row:<44}{:>8}{:>8}{:>8}\n", score.identical, score.right, score.faults)
        };
        Ok(fs::write(path(), HEADING.to_owned() + &self.0.iter().map(line).collect::<String>())?)
    }
}

fn path() -> PathBuf {
    crate::root().join("xtask/scores.txt")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fall_in_either_count_is_a_fall() {
        let floor = Scores::parse("# comment\na/b 10 12 3\n").unwrap().0["a/b"];
        let falls = |identical, right, faults, unjudged| {
            Score { identical, right, faults, unjudged }.is_below(floor)
        };
        assert!(falls(9, 13, 3, 3) && falls(11, 11, 3, 3) && !falls(12, 12, 3, 0));
        // Only a new crash of the reference accounts for a lost case.
        assert!(!falls(9, 11, 4, 1) && falls(9, 11, 4, 0) && falls(8, 10, 4, 4));
    }
}
