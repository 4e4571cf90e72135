//! The passes that know no dialect, on the pieces of the corpus.

use super::{Area, pieces_where};
use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome, Refusals, Row, ours};
use crate::reference::{Answer, GENERIC};

/// The share of pieces that must print as in MLIR, in percent.
const SAME_TEXT_GOAL: f64 = 99.0;
/// The share of the ops that MLIR removes which must go here too, in percent.
const REMOVED_GOAL: f64 = 90.0;

/// Those of `pieces` that both sides read, with what Ashlar makes of each under `flags`.
fn readable(
    harness: &Harness,
    pieces: Vec<Case>,
    flags: &[&str],
) -> Result<(Vec<Case>, Vec<Answer>)> {
    let verdicts = harness.reference.opt(&[GENERIC], &pieces)?;
    let valid = pieces.into_iter().zip(verdicts).filter(|it| it.1.text().is_some());
    let valid = Vec::from_iter(valid.map(|it| it.0));
    let (answers, plain) = (run_ours(flags, &valid)?, ours::driver(&[])?);
    let is_read = |(piece, answer): &(Case, Answer)| {
        answer.text().is_some() || ours::answer(&plain, piece).text().is_some()
    };
    Ok(valid.into_iter().zip(answers).filter(is_read).unzip())
}

fn run_ours(flags: &[&str], cases: &[Case]) -> Result<Vec<Answer>> {
    let driver = ours::driver(flags)?;
    Ok(crate::parallel::map(cases, |case| ours::answer(&driver, case)))
}

fn record_goal(harness: &Harness, row: &mut Row, share: f64, goal: f64, what: String) {
    if share < goal && harness.case_filter.is_none() {
        row.record(&Case::new("goal", ""), Outcome::wrong(format!("the goal is {goal}%")));
    }
    row.note(format!("{what}: {share:.1}%"));
}

/// Compares the pieces in fully covered dialects that have `mention` in their text.
///
/// A piece that prints otherwise even with no pass is left to the rows for its dialects, and counts
/// against the goal. The reference's `--symbol-dce` gives up on an unknown op that has a region.
pub fn same_text(harness: &Harness, row: &mut Row, flags: &[&str], mention: &str) -> Result<()> {
    let mut pieces = pieces_where(harness, Area::is_full)?;
    pieces.retain(|piece| piece.input.contains(mention));
    let (cases, actual) = readable(harness, pieces, flags)?;
    let expected = harness.reference.opt(flags, &cases)?;
    let mut outcomes = harness.grade(flags, &cases, &expected, &actual, Refusals::AnyLine)?;
    for (index, outcome) in outcomes.iter_mut().enumerate().filter(|it| it.1.grade == Grade::Wrong)
    {
        let (Some(text), case) = (actual[index].text(), &cases[index..=index]) else { continue };
        let reason = match &expected[index] {
            Answer::Refused { message, .. } if message.contains("symbol table") => {
                "the reference gives up"
            }
            _ if harness.reference.opt(&flags[1..], case)? != run_ours(&flags[1..], case)? => {
                "it differs with no pass too"
            }
            _ => continue,
        };
        if harness.reference.opt(&[], &[text])?[0].text().is_some() {
            (outcome.grade, outcome.reason) = (Grade::NotCovered, reason.into());
        }
    }
    let printed =
        Vec::from_iter(expected.iter().zip(&actual).filter(|pair| pair.0.text().is_some()));
    let same = printed.iter().filter(|pair| pair.0 == pair.1).count();
    let share = 100.0 * same as f64 / printed.len().max(1) as f64;
    record_goal(
        harness,
        row,
        share,
        SAME_TEXT_GOAL,
        format!("{same} of {} print the same", printed.len()),
    );
    row.record_all(&cases, outcomes);
    Ok(())
}

/// In generic form, each op starts a line with its results or its name.
fn count_ops(generic: &Answer) -> Option<i64> {
    let starts_op = |line: &&str| line.trim_start().starts_with(['%', '"']);
    Some(generic.text()?.lines().filter(starts_op).count() as i64)
}

/// Why the outputs of `--canonicalize` are no good, for each that is not. That they keep their meaning is
/// for the generated programs to show.
fn faults(harness: &Harness, actual: &[Answer]) -> Result<Vec<Option<Outcome>>> {
    let outputs = Vec::from_iter(actual.iter().map(|it| it.text().unwrap_or_default()));
    let verdicts = harness.reference.opt(&[GENERIC], &outputs)?;
    let fault = |(actual, verdict): (&Answer, Answer)| match (actual.text(), verdict.text()) {
        (None, _) => Some(Outcome::wrong("the pass fails").with("", actual)),
        (_, None) => Some(Outcome::wrong("the reference refuses the output").with(verdict, actual)),
        _ => None,
    };
    Ok(actual.iter().zip(verdicts).map(fault).collect())
}

const CANONICALIZE: &[&str] = &["--canonicalize", GENERIC];

/// In the host dialects and `memref`, the ops that go are counted against the reference's.
pub fn canonicalize(harness: &Harness, row: &mut Row) -> Result<()> {
    let (cases, actual) =
        readable(harness, pieces_where(harness, |area| area <= Area::Memref)?, CANONICALIZE)?;
    let (before, expected) =
        (harness.reference.opt(&[GENERIC], &cases)?, harness.reference.opt(CANONICALIZE, &cases)?);
    let (mut theirs, mut ours) = (0, 0);
    for (index, fault) in faults(harness, &actual)?.into_iter().enumerate() {
        let [before, wanted, left] =
            [&before, &expected, &actual].map(|all| count_ops(&all[index]));
        if let (Some(before), Some(wanted), Some(left)) = (before, wanted, left) {
            // A surplus on one piece makes up for no other.
            theirs += (before - wanted).max(0);
            ours += (before - left).clamp(0, (before - wanted).max(0));
        }
        let outcome = match wanted {
            None => Outcome::new(Grade::ReferenceFault, "the reference's pass fails"),
            _ if left > wanted => Outcome::new(Grade::NotCovered, "more ops stay"),
            _ if expected[index] == actual[index] => Outcome::identical(),
            _ => Outcome::new(Grade::SameMeaning, "other ops, and no more of them"),
        };
        row.record(&cases[index], fault.unwrap_or(outcome.with(&expected[index], &actual[index])));
    }
    let what = format!("removes {ours} of the {theirs} ops that the reference does");
    record_goal(harness, row, 100.0 * ours as f64 / theirs.max(1) as f64, REMOVED_GOAL, what);
    Ok(())
}

/// In the other dialects, the reference must accept the output. The few huge pieces are left out.
pub fn canonicalize_others(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut pieces = pieces_where(harness, |area| area > Area::Memref && area <= Area::Data)?;
    pieces.retain(|piece| piece.input.len() < 100_000);
    let (cases, actual) = readable(harness, pieces, CANONICALIZE)?;
    let outcomes =
        faults(harness, &actual)?.into_iter().map(|it| it.unwrap_or_else(Outcome::identical));
    row.record_all(&cases, outcomes.collect());
    Ok(())
}
