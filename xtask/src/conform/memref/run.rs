//! Runs generated programs before and after a pass, through the reference's lowering and JIT.

use super::program::{Program, Target};
use super::{leftovers, stand_ins};
use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome, Row, ours};
use crate::reference::MLIR_OPT;

const PROGRAMS: usize = 240;
/// How many programs share one run of the reference. All of a batch get the same flags.
const BATCH: usize = 15;

/// The reference's own patterns misplace symbols in affine loops, so those go first.
pub(super) const PREPARING: &[&str] = &["--lower-affine", "--expand-realloc"];
/// Makes every access, view and copy stop the program if it leaves its memref.
pub(super) const CHECKING: &[&str] = &["--generate-runtime-verification=verbose-level=0"];
pub(super) const LOWERING: &[&str] = &[
    "--expand-strided-metadata",
    "--lower-affine",
    "--arith-expand=include-f4e2m1=false",
    "--convert-scf-to-cf",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
];
const RUNNING: &[&str] =
    &["--entry-point-result=void", "--shared-libs=/usr/lib/llvm-22/lib/libmlir_c_runner_utils.so"];

pub(super) fn flag(target: Target, batch: usize) -> String {
    match target {
        Target::Fold => "--fold-memref-alias-ops".to_owned(),
        Target::Flatten => "--flatten-memref".to_owned(),
        Target::DeadAllocs => "--erase-dead-allocs".to_owned(),
        Target::Narrow => {
            let plain = if batch % 8 < 4 { "" } else { " disable-atomic-rmw" };
            format!("--emulate-narrow-types=memref-load-bitwidth={}{plain}", 8 << (batch % 4))
        }
    }
}

pub fn row(harness: &Harness, row: &mut Row, target: Target) -> Result<()> {
    let rng = harness.rng(&flag(target, 0));
    let generate =
        |number| Program::generate(rng.fork(&format!("p{number}")), format!("p{number}"), target);
    let programs = (0..PROGRAMS).map(generate).collect::<ir_attrs::Result<Vec<_>>>()?;
    let mut batches = Vec::new();
    for (number, programs) in programs.chunks(BATCH).enumerate() {
        let programs: Vec<_> =
            programs.iter().filter(|program| harness.selects(&program.name)).collect();
        let cases: Vec<_> =
            programs.iter().map(|program| Case::new(&program.name, &program.text)).collect();
        let outputs = ours::opt(&[&flag(target, number), "--mlir-print-local-scope"], &cases)?;
        batches.push((programs, cases, outputs));
    }
    let runs = crate::parallel::map(&batches, |(programs, _, outputs)| {
        let before: Vec<_> = programs.iter().map(|p| (&*p.name, &*p.runnable)).collect();
        let after: Vec<_> = programs
            .iter()
            .zip(outputs)
            .map(|(p, output)| (&*p.name, body(output.text())))
            .collect();
        (
            execute(harness, &[PREPARING, LOWERING].concat(), &before),
            execute(harness, &[PREPARING, CHECKING, LOWERING].concat(), &after),
        )
    });
    for ((programs, cases, outputs), (before, after)) in batches.iter().zip(runs) {
        for (index, (program, case)) in programs.iter().zip(cases).enumerate() {
            let outcome = match outputs[index].text() {
                None => Outcome::wrong("the pass fails"),
                Some(text) => match leftovers::find(target, text) {
                    Some(leftover) => Outcome::wrong(leftover),
                    None => judge(program.result, &before[index], &after[index]),
                },
            };
            row.record(case, outcome.with(&case.input, &outputs[index]));
        }
    }
    Ok(())
}

/// The generator knows the right result, which tells whose fault a difference is.
fn judge(right: u64, before: &Run, after: &Run) -> Outcome {
    match (before, after) {
        (_, Err(why)) => Outcome::wrong(format!("the output does not run: {why}")),
        (Err(why), _) => Outcome::wrong(format!("the input does not run: {why}")),
        (Ok(before), Ok(after)) if before == after && *after == right => Outcome::identical(),
        (_, Ok(after)) if *after == right => Outcome::new(
            Grade::ReferenceFault,
            "the reference lowers a view wrongly; the output is right",
        ),
        (Ok(before), Ok(after)) => {
            Outcome::wrong(format!("computes {after}, not {right} (before the pass, {before})"))
        }
    }
}

pub(super) fn body(module: Option<&str>) -> &str {
    module
        .and_then(|text| text.trim().strip_prefix("module {")?.strip_suffix('}'))
        .unwrap_or_default()
}

type Run = std::result::Result<u64, String>;

/// The result of each named program. A batch that fails is halved to find the culprit.
pub(super) fn execute(harness: &Harness, lowering: &[&str], programs: &[(&str, &str)]) -> Vec<Run> {
    match execute_together(harness, lowering, programs) {
        Ok(results) if results.len() == programs.len() => results.into_iter().map(Ok).collect(),
        _ if programs.len() > 1 => programs
            .chunks(programs.len().div_ceil(2))
            .flat_map(|half| execute(harness, lowering, half))
            .collect(),
        Ok(_) => vec![Err("it prints no result".to_owned())],
        Err(error) => vec![Err(error.to_string().chars().take(300).collect())],
    }
}

fn execute_together(
    harness: &Harness,
    lowering: &[&str],
    programs: &[(&str, &str)],
) -> Result<Vec<u64>> {
    let mut module = "func.func private @printU64(i64)\nfunc.func private @printNewline()\n"
        .to_owned()
        + stand_ins::FUNCTIONS;
    let mut main = "func.func @main() {\n".to_owned();
    for (name, text) in programs {
        module += &stand_ins::apply(text);
        main += &format!(
            "%{name} = call @{name}() : () -> i64\ncall @printU64(%{name}) : (i64) -> ()\n"
        );
        main += "call @printNewline() : () -> ()\n";
    }
    let lowered =
        harness.reference.run(MLIR_OPT, lowering, module + &main + "return\n}\n")?.into_result()?;
    // The lowering promises that no address wraps as an unsigned number, which a negative stride
    // breaks. With the promise left in, such a program writes anywhere.
    let lowered =
        String::from_utf8(lowered)?.replace(" inbounds|nuw", "").replace(" overflow<nsw, nuw>", "");
    // It also promises that the sides of a contiguous copy are apart.
    let lowered = lowered.replace("llvm.intr.memcpy", "llvm.intr.memmove");
    let printed = harness.reference.run("mlir-runner-22", RUNNING, lowered)?.into_result()?;
    Ok(String::from_utf8(printed)?.lines().map(str::parse).collect::<Result<_, _>>()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_right_output_can_blame_the_reference() {
        for (before, after, grade) in [
            (7, 7, Grade::Identical),
            (5, 7, Grade::ReferenceFault),
            (5, 5, Grade::Wrong),
            (7, 5, Grade::Wrong),
        ] {
            assert_eq!(judge(7, &Ok(before), &Ok(after)).grade, grade, "{before} {after}");
        }
    }
}
