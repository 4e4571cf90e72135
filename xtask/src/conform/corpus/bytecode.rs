//! Bytecode of the pieces that the reference's own bytecode keeps whole, locations included.

use ashlar::Driver;
use ir_attrs::ErrorKind;

use super::printed;
use crate::conform::{Case, Grade, Harness, Outcome, Row, judge_each, ours};
use crate::reference::{Answer, DEBUGINFO, GENERIC};
use crate::{Result, parallel};

const PRINT: &[&str] = &[GENERIC, DEBUGINFO];
const EMIT: &str = "--emit-bytecode";
/// Each older version gets one piece in this many.
const SAMPLE_STEP: usize = 24;
/// One piece in this many is also read on threads, which must not change its bytecode.
const THREADED_STEP: usize = 4;

/// Pieces in generic form with locations, and the reference's bytecode of each.
struct RoundTrips {
    cases: Vec<Case>,
    files: Vec<Vec<u8>>,
}

pub fn read(harness: &Harness, row: &mut Row) -> Result<()> {
    let trips = RoundTrips::of(harness, printed(harness, PRINT)?, &[EMIT])?;
    record_with_share(row, &trips.cases, trips.read(harness)?);
    Ok(())
}

pub fn write(harness: &Harness, row: &mut Row) -> Result<()> {
    let trips = RoundTrips::of(harness, printed(harness, PRINT)?, &[EMIT])?;
    record_with_share(row, &trips.cases, trips.write(harness, &[EMIT])?);
    Ok(())
}

pub fn older_versions(harness: &Harness, row: &mut Row) -> Result<()> {
    let all = printed(harness, PRINT)?;
    for version in 0..ir_bytecode::LATEST_VERSION as usize {
        let flags = [EMIT, &format!("--emit-bytecode-version={version}")];
        let sample = all.iter().skip(version).step_by(SAMPLE_STEP);
        let sample = sample.map(|case| Case::new(format!("{}-v{version}", case.name), &case.input));
        let trips = RoundTrips::of(harness, sample.collect(), &flags)?;
        row.record_all(&trips.cases, trips.read(harness)?);
        row.record_all(&trips.cases, trips.write(harness, &flags)?);
    }
    Ok(())
}

fn record_with_share(row: &mut Row, cases: &[Case], outcomes: Vec<Outcome>) {
    let same = outcomes.iter().filter(|outcome| outcome.grade == Grade::Identical).count();
    let tested = outcomes.iter().filter(|outcome| outcome.grade == Grade::NotCovered).count();
    let [all, real] =
        [cases.len(), cases.len() - tested].map(|total| 100.0 * same as f64 / total as f64);
    row.note(format!("{all:.2}% of those that the reference round-trips give the same IR"));
    row.note(format!("{real:.2}% do of those that need no definition from MLIR's own tests"));
    row.record_all(cases, outcomes);
}

impl RoundTrips {
    fn of(harness: &Harness, cases: Vec<Case>, flags: &[&str]) -> Result<Self> {
        let texts = Vec::from_iter(cases.iter().map(|case| case.input.as_str()));
        let files = harness.reference.write_bytecode(flags, &texts)?;
        let written =
            Vec::from_iter(cases.into_iter().zip(files).filter_map(|it| Some((it.0, it.1?))));
        let again = harness
            .reference
            .read_bytecode(PRINT, &Vec::from_iter(written.iter().map(|it| &*it.1)))?;
        let is_whole = |((case, _), again): &((Case, _), Answer)| {
            again.text().map(str::trim) == Some(case.input.trim())
        };
        let (cases, files): (Vec<_>, _) =
            written.into_iter().zip(again).filter(is_whole).map(|it| it.0).unzip();
        if cases.is_empty() && harness.case_filter.is_none() {
            return Err("the reference round-trips no piece".into());
        }
        Ok(Self { cases, files })
    }

    /// The reference's bytecode must read as its text does, which other rows compare. Old versions
    /// mix an unknown op's properties with its attributes, and the reference must part them again.
    fn read(&self, harness: &Harness) -> Result<Vec<Outcome>> {
        let (driver, threaded) = (ours::driver(PRINT)?, ours::threaded_driver(PRINT)?);
        let pairs = Vec::from_iter(self.cases.iter().zip(&self.files));
        let mut outcomes = judge_each(&pairs, |(case, file)| match driver.process(file) {
            plain
                if file.len().is_multiple_of(THREADED_STEP) && threaded.process(file) != plain =>
            {
                Outcome::wrong("threads and caches change what is read")
            }
            Ok(actual) if actual.trim_ascii() == case.input.trim().as_bytes() => {
                Outcome::identical()
            }
            Ok(actual) => match driver.process(case.input.as_bytes()) {
                Ok(expected) => same_text(&expected, &actual),
                Err(error) => refusal(&error),
            },
            Err(error) => refusal(&error),
        });
        let differs = |it: &(&Case, &mut Outcome)| it.1.reason == "another answer";
        let differing = Vec::from_iter(self.cases.iter().zip(&mut outcomes).filter(differs));
        let meanings = harness
            .reference
            .opt(PRINT, &Vec::from_iter(differing.iter().map(|it| &it.1.actual)))?;
        for ((case, outcome), meaning) in differing.into_iter().zip(meanings) {
            if meaning.text().map(str::trim) == Some(case.input.trim()) {
                outcome.grade = Grade::SameMeaning;
            }
        }
        Ok(outcomes)
    }

    /// The reference must read our bytecode to the text that it was made from, and so must we.
    fn write(&self, harness: &Harness, flags: &[&str]) -> Result<Vec<Outcome>> {
        let (printer, writer, threaded) =
            (ours::driver(PRINT)?, ours::driver(flags)?, ours::threaded_driver(flags)?);
        let files = parallel::map(&self.cases, |case| {
            let write = || write_and_reread([&writer, &threaded], &printer, case.input.as_bytes());
            ours::guard(write).unwrap_or_else(|panic| Err(Outcome::wrong(panic).into()))
        });
        let written = Vec::from_iter(files.iter().flatten().map(Vec::as_slice));
        let mut answers = harness.reference.read_bytecode(PRINT, &written)?.into_iter();
        let judge = |(case, file): (&Case, Result<_, Box<Outcome>>)| match file
            .map(|_| answers.next())
        {
            Ok(Some(Answer::Accepted(text))) => same_text(case.input.as_bytes(), text.as_bytes()),
            Ok(_) => Outcome::wrong("the reference cannot read our bytecode"),
            Err(outcome) => *outcome,
        };
        Ok(self.cases.iter().zip(files).map(judge).collect())
    }
}

fn write_and_reread(
    writers: [&Driver; 2],
    printer: &Driver,
    text: &[u8],
) -> Result<Vec<u8>, Box<Outcome>> {
    let file = writers[0].process(text).map_err(|error| refusal(&error))?;
    let is_sampled = text.len().is_multiple_of(THREADED_STEP);
    if is_sampled && writers[1].process(text).ok().as_ref() != Some(&file) {
        return Err(Outcome::wrong("threads and caches change the bytecode").into());
    }
    let again = printer.process(&file);
    if again.as_ref().is_ok_and(|again| again.trim_ascii() == text.trim_ascii()) {
        return Ok(file);
    }
    match (printer.process(text), again) {
        (Ok(expected), Ok(actual)) if expected == actual => Ok(file),
        (Ok(expected), Ok(actual)) => Err(same_text(&expected, &actual).into()),
        (_, Err(error)) | (Err(error), _) => {
            Err(Outcome::wrong(format!("our own bytecode: {error}")).into())
        }
    }
}

fn same_text(expected: &[u8], actual: &[u8]) -> Outcome {
    Outcome::of_texts(
        String::from_utf8_lossy(expected).trim(),
        String::from_utf8_lossy(actual).trim(),
    )
}

/// What is beyond Ashlar must get an error that names it: the `test` dialect, and ops for tests in others.
fn refusal(error: &ir_attrs::Error) -> Outcome {
    let is_for_tests =
        |name: &str| name == "test" || name.starts_with("test.") || name.contains(".test_");
    let named = error.message().split('`').nth(1);
    let is_excused = error.kind() == ErrorKind::Unsupported && named.is_some_and(is_for_tests);
    let grade = if is_excused { Grade::NotCovered } else { Grade::Wrong };
    Outcome::new(grade, error.message()).with("", error)
}
