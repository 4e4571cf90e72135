//! The committed scores, below which no row may fall.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use super::{Grade, Row};
use crate::Result;

const HEADING: &str = "# Written by `cargo xtask conform --record`: row, identical, identical or same meaning.\n\
                       # A corpus row holds for the corpus whose fingerprint follows its name.\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    identical: usize,
    right: usize,
}

impl Score {
    pub fn of(row: &Row) -> Self {
        let identical = row.count(Grade::Identical);
        Self { identical, right: identical + row.count(Grade::SameMeaning) }
    }

    pub fn is_below(self, floor: Self) -> bool {
        self.identical < floor.identical || self.right < floor.right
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
            [row, identical, right] => {
                Ok((row.to_owned(), Score { identical: identical.parse()?, right: right.parse()? }))
            }
            _ => Err(format!("`{line}` is not a row and two counts").into()),
        };
        text.lines()
            .filter(|line| !line.starts_with('#'))
            .map(entry)
            .collect::<Result<_>>()
            .map(Self)
    }

    pub fn save(&self) -> Result<()> {
        let line = |(row, score): (&String, &Score)| {
            format!("{row:<44}{:>8}{:>8}\n", score.identical, score.right)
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
        let floor = Scores::parse("# comment\na/b 10 12\n").unwrap().0["a/b"];
        assert!(Score { identical: 9, right: 13 }.is_below(floor));
        assert!(Score { identical: 11, right: 11 }.is_below(floor));
        assert!(!Score { identical: 12, right: 12 }.is_below(floor));
    }
}
