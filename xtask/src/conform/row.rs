//! One line of the scoreboard: cases, and how each came out.

use super::Harness;
use super::unstable::Question;
use crate::Result;

/// A named group of cases, such as `corpus/generic`.
pub struct RowDef {
    pub name: &'static str,
    pub run: fn(&Harness, &mut Row) -> Result<()>,
}

/// An input to both sides.
#[derive(Clone, Debug)]
pub struct Case {
    /// Tells cases apart in reports and file names.
    pub name: String,
    pub input: String,
}

impl Case {
    pub fn new(name: impl ToString, input: impl Into<String>) -> Self {
        Self { name: name.to_string(), input: input.into() }
    }
}

impl AsRef<str> for Case {
    fn as_ref(&self) -> &str {
        &self.input
    }
}

/// A column of the scoreboard, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Grade {
    /// The same bytes, or the same refusal
    Identical,
    /// Other bytes, which the reference reads back to the same IR
    SameMeaning,
    /// The reference crashes or is known to be at fault
    ReferenceFault,
    /// Needs something that Ashlar does not have
    NotCovered,
    /// Another meaning or verdict, or a panic
    Wrong,
}

/// How one case came out.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub grade: Grade,
    /// Reports group cases by this, ignoring numbers and quoted text.
    pub reason: String,
    pub expected: String,
    pub actual: String,
    /// What to ask the reference again, should the case stay wrong.
    pub question: Option<Question>,
}

impl Outcome {
    pub fn new(grade: Grade, reason: impl ToString) -> Self {
        Self {
            grade,
            reason: reason.to_string(),
            expected: String::new(),
            actual: String::new(),
            question: None,
        }
    }

    pub fn identical() -> Self {
        Self::new(Grade::Identical, "")
    }

    pub fn wrong(reason: impl ToString) -> Self {
        Self::new(Grade::Wrong, reason)
    }

    /// Identical if the texts are, and wrong otherwise.
    pub fn of_texts(expected: &str, actual: &str) -> Self {
        if expected == actual {
            Self::identical()
        } else {
            Self::wrong("another answer").with(expected, actual)
        }
    }

    /// Adds the two texts that a report compares.
    pub fn with(self, expected: impl ToString, actual: impl ToString) -> Self {
        Self { expected: expected.to_string(), actual: actual.to_string(), ..self }
    }
}

/// The results of a row.
#[derive(Default)]
pub struct Row {
    identical: usize,
    others: Vec<(Case, Outcome)>,
    notes: Vec<String>,
}

impl Row {
    pub fn record(&mut self, case: &Case, outcome: Outcome) {
        match outcome.grade {
            Grade::Identical => self.identical += 1,
            _ => self.others.push((case.clone(), outcome)),
        }
    }

    /// Records each case with the outcome at its position.
    pub fn record_all(&mut self, cases: &[Case], outcomes: Vec<Outcome>) {
        assert_eq!(cases.len(), outcomes.len(), "every case has an outcome");
        cases.iter().zip(outcomes).for_each(|(case, outcome)| self.record(case, outcome));
    }

    /// Adds a line below the row's counts.
    pub fn note(&mut self, note: impl ToString) {
        self.notes.push(note.to_string());
    }

    pub(super) fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(super) fn count(&self, grade: Grade) -> usize {
        if grade == Grade::Identical { self.identical } else { self.graded(grade).count() }
    }

    pub(super) fn wrong_mut(&mut self) -> impl Iterator<Item = &mut Outcome> {
        self.others
            .iter_mut()
            .map(|(_, outcome)| outcome)
            .filter(|outcome| outcome.grade == Grade::Wrong)
    }

    /// The cases of any grade but identical.
    pub(super) fn graded(&self, grade: Grade) -> impl Iterator<Item = &(Case, Outcome)> {
        self.others.iter().filter(move |(_, outcome)| outcome.grade == grade)
    }
}
