//! What each op needs, against MLIR's answer. Where they differ, `spirv-val` judges ours.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};

use ir_ops::{Op, ParseOptions};
use spirv_attrs::enums::Version;
use spirv_attrs::requirements::Requirements;

use super::judge::Verdict;
use super::{join, judge_without_target, probes};
use crate::conform::{Case, Grade, Harness, Outcome, Row};
use crate::reference::MLIR_OPT;
use crate::{Result, parallel};

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let seeds = probes::seeds();
    let mut covered = BTreeSet::new();
    for (seed, judged) in seeds.iter().zip(parallel::map(&seeds, |seed| grade(harness, seed))) {
        let (outcome, ops) = judged?;
        row.record(seed, outcome);
        covered.extend(ops);
    }
    let all = spirv_attrs::ops::DIALECT.ops.iter().map(|op| op.name);
    for name in all.filter(|&name| !covered.contains(name)) {
        row.record(
            &Case::new(name, ""),
            Outcome::new(Grade::NotCovered, format!("no case has {name}")),
        );
    }
    row.note(format!("{} ops", covered.len()));
    Ok(())
}

/// The outcome of a seed, and the names of its ops.
fn grade(harness: &Harness, seed: &Case) -> Result<(Outcome, Vec<String>)> {
    // The reference's pass looks only inside functions.
    let input = format!("func.func @all() {{ builtin.module {{\n{}\n}}\nreturn }}\n", seed.input);
    let flags = ["--allow-unregistered-dialect", "--test-spirv-op-availability", "-o", "/dev/null"];
    let output =
        String::from_utf8(harness.reference.run(MLIR_OPT, &flags, &input)?.into_result()?)?;

    let ctx = ashlar::context(Default::default());
    let module = ir_ops::parse(&ctx, &input, &ParseOptions::default())?;
    let ops = || module.root().walk().filter(|op| op.dialect() == "spirv");
    let [expected, actual] = [output, String::from_iter(ops().map(describe))].map(|report| {
        let lines = BTreeSet::from_iter(report.lines().filter(|line| line.starts_with("spirv.")));
        Vec::from_iter(lines).join("\n")
    });
    let outcome = if expected == actual {
        Outcome::identical()
    } else {
        settle(harness, seed, &expected, &actual)?
    };
    Ok((outcome.with(expected, actual), ops().map(|op| op.name().to_owned()).collect()))
}

/// Judges our answer in each kind of module in which the seed is valid. If there is none, the
/// modules written for the ops on which the answers differ stand in.
fn settle(harness: &Harness, seed: &Case, expected: &str, actual: &str) -> Result<Outcome> {
    let differing = actual.lines().filter(|&line| !expected.lines().any(|other| other == line));
    let ops = Vec::from_iter(differing.filter_map(|line| line.split(' ').next()));
    let mut stand_ins = Vec::new();
    probes::rules(&mut stand_ins);
    stand_ins
        .retain(|probe| !ops.is_empty() && ops.iter().all(|op| probe.case("").input.contains(op)));

    for probes in [probes::of_seed(seed), stand_ins] {
        let mut is_right = false;
        for probe in probes {
            match judge_without_target(harness, &probe.case(""))? {
                Verdict::Wrong(reason) => return Ok(Outcome::wrong(reason)),
                Verdict::Right(_) => is_right = true,
                Verdict::Invalid(_) | Verdict::Unwritable => {}
            }
        }
        if is_right {
            return Ok(Outcome::new(
                Grade::SameMeaning,
                "another answer, which `spirv-val` confirms",
            ));
        }
    }
    Ok(Outcome::wrong("another answer, and no valid module to judge it in"))
}

/// An op's requirements, laid out as the reference's pass lays them out.
fn describe(op: Op<'_>) -> String {
    fn lists<T: Display>(lists: &[&[T]]) -> String {
        format!(
            "[{} ]",
            String::from_iter(lists.iter().map(|&any_of| format!(" [{}]", join(any_of))))
        )
    }
    let needs = Requirements::of_op(op);
    let version = |version: Option<Version>| version.map_or("None", Version::as_str);
    let mut text = String::new();
    for (label, value) in [
        ("min version", version(needs.min_version)),
        ("max version", version(needs.max_version)),
        ("extensions", &lists(&needs.extensions)),
        ("capabilities", &lists(&needs.capabilities)),
    ] {
        let _ = writeln!(text, "{} {label}: {value}", op.name());
    }
    text
}
