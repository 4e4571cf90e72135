//! Small programs that use each op, and state what they print.

use super::build::{self, LEVELS};
use crate::conform::{Case, Grade, Harness, Outcome, Row};
use crate::reference::MLIR_OPT;
use crate::{Result, parallel};

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../../crates/llvm-lower/tests/lower/programs/", $name, ".mlir")))),*]
    };
}

const FILES: &[(&str, &str)] = files!("arith" "control" "math" "memref" "vector");

/// Starts the comment of a program that the reference does not get right.
const DIFFERS: &str = "// MLIR differs: ";

/// The reference's passes for all that one pass of Ashlar lowers.
#[rustfmt::skip]
const PIPELINE: &[&str] = &[
    "--math-expand-ops=ops=clampf",
    "--lower-vector-mask", "--lower-affine", "--convert-vector-to-scf", "--expand-realloc",
    "--expand-strided-metadata", "--lower-affine", "--arith-expand", "--convert-math-to-funcs",
    "--convert-scf-to-cf", "--convert-vector-to-llvm", "--convert-math-to-llvm",
    "--convert-math-to-libm", "--convert-to-llvm", "--reconcile-unrealized-casts",
];
const RUNNING: &[&str] = &[
    "--e=run",
    "--O0",
    "--entry-point-result=void",
    "--shared-libs=/usr/lib/llvm-22/lib/libmlir_c_runner_utils.so",
];

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let cases = FILES.iter().flat_map(|(file, text)| {
        let pieces = (1..).zip(text.split("// -----"));
        pieces.map(move |(number, piece)| Case::new(format!("{file}-{number}"), piece))
    });
    let cases = Vec::from_iter(cases.filter(|case| harness.selects(&case.name)));
    row.record_all(&cases, parallel::map(&cases, |case| judge(harness, &case.input)));
    Ok(())
}

fn words(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn judge(harness: &Harness, text: &str) -> Outcome {
    let stated = words(&String::from_iter(text.lines().filter_map(|it| it.strip_prefix("// =>"))));
    let program = build::main_of("call @run() : () -> ()\n") + text;
    for (target, level) in [None, Some(build::HOST)].into_iter().zip(LEVELS) {
        match build::to_llvm_ir(&program, target).and_then(|ir| build::run(harness, &ir, level)) {
            Ok(printed) if words(&printed) == stated => {}
            Ok(printed) => {
                return Outcome::wrong("prints another text").with(&stated, words(&printed));
            }
            Err(error) => return Outcome::wrong(format!("does not run: {error}")),
        }
    }
    let theirs = harness.reference.run(MLIR_OPT, PIPELINE, text).and_then(|lowered| {
        harness.reference.run("mlir-runner-22", RUNNING, lowered.into_result()?)?.into_result()
    });
    let theirs = theirs.map_or_else(|it| it.to_string(), |it| words(&String::from_utf8_lossy(&it)));
    match (theirs == stated, text.lines().find_map(|line| line.strip_prefix(DIFFERS))) {
        (true, None) => Outcome::identical(),
        (false, Some(fault)) => Outcome::new(Grade::ReferenceFault, fault).with(theirs, stated),
        (true, Some(_)) => Outcome::wrong("the reference does not differ"),
        (false, None) => Outcome::wrong("the reference prints another text").with(theirs, stated),
    }
}
