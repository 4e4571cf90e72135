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

/// Pieces in generic form with locations, and the reference's bytecode of each.
struct RoundTrips {
    cases: Vec<Case>,
    files: Vec<Vec<u8>>,
}

pub fn read(harness: &Harness, row: &mut Row) -> Result<()> {
    let trips = RoundTrips::of(harness, printed(harness, PRINT)?, &[EMIT])?;
    record_with_share(row, &trips.cases, trips.read()?);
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
        row.record_all(&trips.cases, trips.read()?);
        row.record_all(&trips.cases, trips.write(harness, &flags)?);
    }
    Ok(())
}

fn record_with_share(row: &mut Row, cases: &[Case], outcomes: Vec<Outcome>) {
    let same = outcomes.iter().filter(|outcome| outcome.grade == Grade::Identical).count();
    let share = 100.0 * same as f64 / cases.len() as f64;
    row.note(format!("{share:.2}% of those that the reference round-trips give the same IR"));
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

    /// The reference's bytecode must read as its text does, which other rows compare.
    fn read(&self) -> Result<Vec<Outcome>> {
        let driver = ours::driver(PRINT)?;
        Ok(judge_each(&Vec::from_iter(self.cases.iter().zip(&self.files)), |(case, file)| {
            match (driver.process(case.input.as_bytes()), driver.process(file)) {
                (Ok(expected), Ok(actual)) => same_text(&expected, &actual),
                (_, Err(error)) | (Err(error), _) => refusal(&error),
            }
        }))
    }

    /// The reference must read our bytecode to the text that it was made from, and so must we.
    fn write(&self, harness: &Harness, flags: &[&str]) -> Result<Vec<Outcome>> {
        let (printer, writer, mut threaded) =
            (ours::driver(PRINT)?, ours::driver(flags)?, ours::driver(flags)?);
        threaded.thresholds = ir_attrs::Thresholds::Tiny;
        threaded.set_threads(2);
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
    if writers[1].process(text).ok().as_ref() != Some(&file) {
        return Err(Outcome::wrong("threads and caches change the bytecode").into());
    }
    match (printer.process(text), printer.process(&file)) {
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

/// Properties and encodings of a dialect that Ashlar lacks must get an error that names it.
fn refusal(error: &ir_attrs::Error) -> Outcome {
    let named = error.message().split('`').nth(1).and_then(|name| name.split('.').next());
    let ctx = ashlar::context(Default::default());
    let is_lacking =
        named.is_some_and(|dialect| ir_ops::def::lookup_dialect(&ctx, dialect).is_none());
    let is_excused = error.kind() == ErrorKind::Unsupported && is_lacking;
    let grade = if is_excused { Grade::NotCovered } else { Grade::Wrong };
    Outcome::new(grade, error.message()).with("", error)
}
