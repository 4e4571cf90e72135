//! The generated programs of other rows, which must give their generators' own results.

use super::build::{self, LEVELS};
use crate::conform::{Case, Harness, Outcome, Row, memref, rewrite};
use crate::{Result, parallel};

/// How many programs share one compilation.
const BATCH: usize = 10;

/// Compiled and not run. The last is big-endian.
const OTHER_TARGETS: &[(&str, &[&str])] = &[
    ("amdgcn-amd-amdhsa", &["-mcpu=gfx900"]),
    ("nvptx64-nvidia-cuda", &["-mcpu=sm_70", "-mattr=+ptx78"]),
    ("wasm32-unknown-unknown", &[]),
    ("powerpc64-unknown-linux-gnu", &[]),
];

/// A function that takes nothing and gives an `i64`, among others that it needs.
pub struct Program {
    pub name: String,
    pub text: String,
    pub result: u64,
}

/// `count` programs for each of the four memref passes, and twice that with arithmetic and branches.
fn programs(harness: &Harness, count: usize) -> Result<Vec<Program>> {
    let (mut all, rng) = (memref::programs(harness, count)?, harness.rng("rewrite"));
    for name in (0..2 * count).map(|number| format!("r{number}")) {
        let rewrite::program::Program { name, text, result } =
            rewrite::program::Program::generate(rng.fork(&name), name);
        all.push(Program { name, text, result });
    }
    Ok(all)
}

pub fn on_host(harness: &Harness, row: &mut Row) -> Result<()> {
    record(harness, row, "", &programs(harness, 60)?, |batch| {
        check(batch, build::HOST, |ir, level| build::run(harness, ir, level))
    });
    Ok(())
}

pub fn on_other_targets(harness: &Harness, row: &mut Row) -> Result<()> {
    let sample = programs(harness, 10)?;
    record(harness, row, build::X86_32, &sample, |batch| {
        check(batch, build::X86_32, |ir, level| build::run_32_bit(harness, ir, level))
    });
    let sample = Vec::from_iter(sample.into_iter().step_by(2));
    for &(target, flags) in OTHER_TARGETS {
        record(harness, row, target, &sample, |batch| {
            let ir = build::to_llvm_ir(&module(batch), Some(target))?;
            let flags = [&["-O1", "-filetype=null"], flags].concat();
            harness.reference.run("llc-22", &flags, ir)?.into_result().map(drop)
        });
    }
    Ok(())
}

fn module(programs: &[&Program]) -> String {
    let texts = String::from_iter(programs.iter().map(|program| &*program.text));
    memref::STAND_INS.to_owned() + &texts
}

fn check(
    programs: &[&Program],
    target: &str,
    run: impl Fn(&str, &str) -> Result<String>,
) -> Result<()> {
    let call = |Program { name, .. }: &&Program| {
        format!("%{name} = call @{name}() : () -> i64\nvector.print %{name} : i64\n")
    };
    let main = build::main_of(&String::from_iter(programs.iter().map(call)));
    let ir = build::to_llvm_ir(&(module(programs) + &main), Some(target))?;
    let right =
        String::from_iter(programs.iter().map(|it| format!("{}\n", it.result.cast_signed())));
    for level in LEVELS {
        let printed = run(&ir, level)?;
        if printed != right {
            return Err(
                format!("at {level} it computes {}, not {}", printed.trim(), right.trim()).into()
            );
        }
    }
    Ok(())
}

/// Each program of a batch that fails is tried alone.
fn record(
    harness: &Harness,
    row: &mut Row,
    label: &str,
    programs: &[Program],
    check: impl Fn(&[&Program]) -> Result<()> + Sync,
) {
    let programs = Vec::from_iter(programs.iter().filter(|it| harness.selects(&it.name)));
    let outcomes = parallel::map(&Vec::from_iter(programs.chunks(BATCH)), |batch| {
        let all_pass = check(batch).is_ok();
        let alone = |program| match if all_pass { Ok(()) } else { check(&[program]) } {
            Ok(()) => Outcome::identical(),
            Err(error) => Outcome::wrong(format!("{:.300}", error.to_string())),
        };
        let mut outcomes = Vec::from_iter(batch.iter().copied().map(alone));
        if !all_pass && outcomes.iter().all(|it| it.reason.is_empty()) {
            outcomes[0] = Outcome::wrong("it fails only together with others");
        }
        outcomes
    });
    for (program, outcome) in programs.iter().zip(outcomes.concat()) {
        row.record(&Case::new(format!("{}{label}", program.name), module(&[program])), outcome);
    }
}
