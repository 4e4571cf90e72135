//! How much of a corpus Ashlar answers as the reference does, and how much it has to.

use std::fmt;

use super::{Area, pieces_where};
use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome, Row, ours};
use crate::reference::Answer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    part: usize,
    whole: usize,
}

impl Share {
    fn count(&mut self, is_in_part: bool) {
        self.part += usize::from(is_in_part);
        self.whole += 1;
    }

    fn reaches(self, percent: usize) -> bool {
        self.part * 100 >= self.whole * percent
    }
}

impl std::ops::Add for Share {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { part: self.part + other.part, whole: self.whole + other.whole }
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounded down, so that a share that falls short never looks as if it were enough.
        let tenths = (self.part * 1000).checked_div(self.whole).unwrap_or(1000);
        write!(f, "{} of {} ({}.{}%)", self.part, self.whole, tenths / 10, tenths % 10)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Shares {
    /// Of the pieces that the reference accepts, those that print byte for byte.
    pub printed: Share,
    /// Of those that it refuses, those that Ashlar refuses. One that is kept with a warning is not.
    pub refused: Share,
}

impl Shares {
    /// Takes the reference's answer and Ashlar's for each piece.
    pub fn of<'a>(answers: impl Iterator<Item = (&'a Answer, &'a Answer)>) -> Self {
        let mut shares = Self::default();
        for (expected, actual) in answers {
            match expected {
                Answer::Accepted(_) => shares.printed.count(expected == actual),
                Answer::Refused { .. } => {
                    shares.refused.count(matches!(actual, Answer::Refused { .. }))
                }
                Answer::Crashed(_) => {}
            }
        }
        shares
    }
}

/// A case for each target. A target that the committed score has met fails the run when it is
/// missed. That no piece changes its meaning is left to the rows of each area.
pub fn against_targets(harness: &Harness, row: &mut Row) -> Result<()> {
    let shares = |is_wanted: fn(Area) -> bool| -> Result<Shares> {
        let cases = pieces_where(harness, is_wanted)?;
        let (expected, actual) = (harness.reference.opt(&[], &cases)?, ours::opt(&[], &cases)?);
        Ok(Shares::of(expected.iter().zip(&actual)))
    };
    let full = shares(Area::is_full)?;
    let with_tosa = full.printed + shares(|area| area == Area::Tosa)?.printed;
    let all = with_tosa + shares(|area| matches!(area, Area::Data | Area::Hlo))?.printed;
    for (name, share, percent) in [
        ("printed byte for byte, in the full dialects and tosa", with_tosa, 99),
        ("printed byte for byte, in all but the test dialect", all, 90),
        ("refused, in the full dialects", full.refused, 95),
    ] {
        row.note(format!("{name}: {share}, with a target of {percent}%"));
        let grade = if share.reaches(percent) { Grade::Identical } else { Grade::NotCovered };
        row.record(&Case::new(name, ""), Outcome::new(grade, "below its target"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_bytes_and_real_refusals_count() {
        let accepted = |text: &str| Answer::Accepted(text.into());
        let refused = || Answer::Refused { line: None, message: String::new() };
        let pairs = [
            (accepted("a"), accepted("a")),
            (accepted("a"), accepted("b")),
            (accepted("a"), refused()),
            (refused(), refused()),
            (refused(), Answer::Crashed(String::new())),
            (Answer::Crashed(String::new()), refused()),
        ];
        let shares = Shares::of(pairs.iter().map(|(expected, actual)| (expected, actual)));
        assert_eq!(shares.printed.to_string(), "1 of 3 (33.3%)");
        assert!(shares.refused.reaches(50) && !shares.refused.reaches(51));
    }
}
