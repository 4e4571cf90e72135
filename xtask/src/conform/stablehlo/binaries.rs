//! Bytecode and portable artifacts, which must read as they do in JAX. They pass to it as hex.

use std::collections::BTreeMap;
use std::fs;

use super::{CHLO, STABLEHLO, pieces, settle_sparse_encodings};
use crate::conform::producers::jax::programs;
use crate::conform::{Case, Grade, Harness, Outcome, Row, ours};
use crate::reference::jax::{JAX, python};
use crate::reference::{Answer, DEBUGINFO, GENERIC};
use crate::{Result, parallel};

const IN_FULL: &[&str] = &[JAX, GENERIC, DEBUGINFO];
const AS_USUAL: &[&str] = &[JAX, DEBUGINFO];
const LOCAL_SCOPE: &str = "--mlir-print-local-scope";
const FROM_BYTECODE: &str = "--from=bytecode";
const FROM_ARTIFACT: &str = "--from=artifact";

/// The oldest version, one for each later version of bytecode, and some on up to the latest.
const VERSIONS: &[&str] = &["0.9.0", "0.11.0", "0.13.0", "0.14.0", "1.0.0", "1.8.0", "1.17.0"];
const EXPORTED_VERSION: &str = "1.15.0";

const SDY: &str = include_str!("../../../../crates/ir-dialects/tests/it/inputs/sdy.mlir");
const VHLO: &str = include_str!("../../../../crates/ir-dialects/tests/it/inputs/vhlo.mlir");

pub fn bytecode(harness: &Harness, row: &mut Row) -> Result<()> {
    both_ways(harness, row, &programs(harness)?.0, AS_USUAL)?;
    both_ways(harness, row, &seeds(harness)?, IN_FULL)
}

pub fn bytecode_of_files(harness: &Harness, row: &mut Row) -> Result<()> {
    both_ways(harness, row, &accepted(harness, pieces(harness)?)?, IN_FULL)
}

pub fn artifacts(harness: &Harness, row: &mut Row) -> Result<()> {
    let target = format!("--target={EXPORTED_VERSION}");
    let mut real = written(harness, &["--to=export", &target], &programs(harness)?.0)?;
    let json = harness.reference.run(&python()?, &["-"], include_str!("archived.py"))?;
    let archived: BTreeMap<String, String> = serde_json::from_slice(&json.into_result()?)?;
    row.note(format!(
        "{} of exported programs, {} from earlier releases",
        real.len(),
        archived.len()
    ));
    real.extend(archived.into_iter().map(|(name, hex)| Case::new(name, hex)));
    read(harness, row, &real, FROM_ARTIFACT, AS_USUAL)?;
    read(harness, row, &in_each_version(harness, &seeds(harness)?)?, FROM_ARTIFACT, IN_FULL)
}

pub fn artifacts_of_files(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut files = Vec::new();
    for entry in fs::read_dir(&harness.stablehlo.as_ref().ok_or("no --stablehlo")?.folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|ending| ending == "mlirbc") {
            let name = path.file_stem().unwrap_or_default().display();
            files.push(Case::new(name, const_hex::encode(fs::read(&path)?)));
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    row.note(format!("{} are files, and the others are made from pieces", files.len()));
    read(harness, row, &files, FROM_ARTIFACT, AS_USUAL)?;
    files.extend(in_each_version(harness, &accepted(harness, pieces(harness)?)?)?);
    read(harness, row, &files, FROM_ARTIFACT, IN_FULL)
}

fn seeds(harness: &Harness) -> Result<Vec<Case>> {
    let files =
        [("stablehlo", STABLEHLO.seeds), ("chlo", CHLO.seeds), ("sdy", SDY), ("vhlo", VHLO)];
    let cases = files.into_iter().flat_map(|(name, text)| {
        let pieces = text.split("// -----").enumerate();
        pieces.map(move |(number, piece)| Case::new(format!("{name}-seed-{number}"), piece))
    });
    let cases = Vec::from_iter(cases.filter(|case| harness.selects(&case.name)));
    for (case, answer) in cases.iter().zip(harness.reference.opt(IN_FULL, &cases)?) {
        answer.text().ok_or_else(|| format!("JAX refuses {}: {answer}", case.name))?;
    }
    Ok(cases)
}

fn accepted(harness: &Harness, cases: Vec<Case>) -> Result<Vec<Case>> {
    let answers = harness.reference.opt(&[JAX], &cases)?;
    Ok(cases.into_iter().zip(answers).filter_map(|(case, it)| it.text().and(Some(case))).collect())
}

/// The binaries that JAX writes under `flags`, of the cases for which it can.
fn written(harness: &Harness, flags: &[&str], cases: &[Case]) -> Result<Vec<Case>> {
    let answers = cases.iter().zip(harness.reference.opt(&[&[JAX], flags].concat(), cases)?);
    Ok(answers.filter_map(|(case, hex)| Some(Case::new(&case.name, hex.text()?))).collect())
}

fn in_each_version(harness: &Harness, cases: &[Case]) -> Result<Vec<Case>> {
    let of_version = |version: &&str| -> Result<Vec<Case>> {
        let made = written(harness, &["--to=artifact", &format!("--target={version}")], cases)?;
        Ok(made
            .into_iter()
            .map(|it| Case::new(format!("{}-v{version}", it.name), it.input))
            .collect())
    };
    Ok(parallel::map(VERSIONS, of_version).into_iter().collect::<Result<Vec<_>>>()?.concat())
}

/// Both sides read each binary, and print it under `flags`.
fn read(
    harness: &Harness,
    row: &mut Row,
    binaries: &[Case],
    from: &str,
    flags: &[&str],
) -> Result<()> {
    let ask = |flags: &[&str], binaries: &[Case]| -> Result<_> {
        let driver = ours::driver(flags)?;
        let actual = parallel::map(binaries, |case| {
            ours::answer_to_bytes(&driver, &const_hex::decode(&case.input).unwrap_or_default())
        });
        judge(harness, &harness.reference.opt(&[flags, &[from]].concat(), binaries)?, &actual)
    };
    for (case, mut outcome) in binaries.iter().zip(ask(flags, binaries)?) {
        // JAX gives a line, and column 0 of that line, an alias each, though they print alike.
        if outcome.grade == Grade::Wrong && outcome.expected.contains(":0)\n") {
            let inline = ask(&[flags, &[LOCAL_SCOPE]].concat(), std::slice::from_ref(case))?;
            if inline[0].grade == Grade::Identical {
                outcome.grade = Grade::SameMeaning;
            }
        }
        row.record(case, outcome);
    }
    Ok(())
}

/// Each side reads the bytecode that the other writes.
fn both_ways(harness: &Harness, row: &mut Row, cases: &[Case], flags: &[&str]) -> Result<()> {
    read(harness, row, &written(harness, &["--to=bytecode"], cases)?, FROM_BYTECODE, flags)?;
    let writer = ours::driver(&["--emit-bytecode"])?;
    let binaries = parallel::map(cases, |case| {
        let bytes = ours::guard(|| writer.process(case.input.as_bytes()));
        const_hex::encode(bytes.ok().and_then(|it| it.ok()).unwrap_or(b"unwritten".into()))
    });
    let actual = harness.reference.opt(&[flags, &[FROM_BYTECODE]].concat(), &binaries)?;
    let named =
        Vec::from_iter(cases.iter().map(|it| Case::new(format!("{}-ours", it.name), &it.input)));
    row.record_all(&named, judge(harness, &harness.reference.opt(flags, cases)?, &actual)?);
    Ok(())
}

fn judge(harness: &Harness, expected: &[Answer], actual: &[Answer]) -> Result<Vec<Outcome>> {
    let judge = |(expected, actual): (&Answer, &Answer)| match (expected, actual) {
        (Answer::Accepted(_), Answer::Refused { message, .. }) => Outcome::wrong(message),
        (Answer::Refused { .. }, Answer::Refused { .. }) => Outcome::identical(),
        _ => Outcome::of_texts(expected.to_string().trim_end(), actual.to_string().trim_end()),
    };
    let mut outcomes = Vec::from_iter(expected.iter().zip(actual).map(judge));
    settle_sparse_encodings(harness, &mut outcomes)?;
    Ok(outcomes)
}
