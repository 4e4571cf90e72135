//! C and C++ through clang and MLIR's importer.

use std::thread;

use ir_attrs::Limits;

use crate::conform::{Case, Harness, Outcome, Row, RowDef, ours};
use crate::reference::{Answer, DEBUGINFO};
use crate::{Result, parallel};

pub const ROW: RowDef = RowDef { name: "producers/clang", run };

macro_rules! programs {
    ($($name:literal)*) => { &[$(($name, include_str!($name))),*] };
}

const PROGRAMS: &[(&str, &str)] =
    programs!("records.c" "control.c" "parallel.c" "classes.cpp" "library.cpp");
const LEVELS: [&[&str]; 2] = [&["-O0"], &["-O2", "-g"]];

const ORDINARY_STACK: usize = 2 << 20;

fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let programs = PROGRAMS.iter().filter(|program| harness.selects(program.0));
    let builds = Vec::from_iter(programs.flat_map(|program| LEVELS.map(|level| (program, level))));
    let imported =
        parallel::map(&builds, |&(&(name, text), level)| import(harness, name, text, level));
    let (located, plain): (Vec<_>, Vec<_>) = imported.into_iter().collect::<Result<_>>()?;
    let as_library =
        parallel::map(&located, print_as_library).into_iter().collect::<Result<_>>()?;
    for (cases, flags, answers) in
        [(&plain, &[][..], ours::opt(&[], &plain)?), (&located, &[DEBUGINFO], as_library)]
    {
        for ((case, expected), actual) in
            cases.iter().zip(harness.reference.opt(flags, cases)?).zip(answers)
        {
            let outcome = match expected.text() {
                Some(text) => Outcome::of_texts(text, &actual.to_string()),
                None => Outcome::wrong(format!("the reference refuses it: {expected}")),
            };
            row.record(case, outcome);
        }
    }
    let bytes: usize = located.iter().map(|case| case.input.len()).sum();
    row.note(format!("{} modules, of {} MiB with their locations", located.len(), bytes >> 20));
    Ok(())
}

/// With the libraries' default limits, and on the stack that a new thread gets.
fn print_as_library(case: &Case) -> Result<Answer> {
    let mut driver = ours::driver(&[DEBUGINFO])?;
    driver.limits = Limits::default();
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(ORDINARY_STACK);
        let answer = worker.spawn_scoped(scope, || ours::answer(&driver, case))?.join();
        Ok(answer.map_err(|_| "the thread that reads a module has panicked")?)
    })
}

/// The module with and without its locations.
fn import(harness: &Harness, name: &str, text: &str, level: &[&str]) -> Result<(Case, Case)> {
    let language: &[&str] = if name.ends_with(".c") { &["-xc"] } else { &["-xc++", "-std=c++20"] };
    let common =
        ["-w", "-fenable-matrix", "-fdebug-compilation-dir=.", "-S", "-emit-llvm", "-o-", "-"];
    let compiled = harness
        .reference
        .run("clang-22", &[language, level, &common].concat(), text)?
        .into_result()?;
    let case = |suffix: &str, flags: &[&str]| -> Result<Case> {
        let module = harness.reference.run("mlir-translate-22", flags, &compiled)?.into_result()?;
        Ok(Case::new(format!("{name}{}{suffix}", level.concat()), String::from_utf8(module)?))
    };
    Ok((case("-located", &["--import-llvm", DEBUGINFO])?, case("", &["--import-llvm"])?))
}
