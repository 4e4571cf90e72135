//! Generated programs, run before and after `--canonicalize --cse` through the reference's lowering.

pub mod program;

use program::Program;

use super::{Case, Grade, Harness, Outcome, Row, RowDef, ours};
use crate::Result;
use crate::reference::MLIR_OPT;

pub const ROWS: &[RowDef] = &[RowDef { name: "rewrite/programs", run }];

const PROGRAMS: usize = 2000;
/// How many programs share one run of the reference.
const BATCH: usize = 100;
const PASSES: &[&str] = &["--canonicalize", "--cse", "--mlir-print-local-scope"];
const LOWERING: &[&str] = &[
    "--expand-strided-metadata",
    "--affine-expand-index-ops",
    "--lower-affine",
    "--arith-expand",
    "--convert-scf-to-cf",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
];
const RUNNING: &[&str] =
    &["--entry-point-result=void", "--shared-libs=/usr/lib/llvm-22/lib/libmlir_c_runner_utils.so"];

/// What a program gives at each level of optimization that was asked for.
type Run = std::result::Result<Vec<u64>, String>;

fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let rng = harness.rng("rewrite");
    let names =
        (0..PROGRAMS).map(|number| format!("r{number}")).filter(|name| harness.selects(name));
    let programs = Vec::from_iter(names.map(|name| Program::generate(rng.fork(&name), name)));
    let cases = Vec::from_iter(programs.iter().map(|it| Case::new(&it.name, &it.text)));
    let driver = ours::driver(PASSES)?;
    let outputs = crate::parallel::map(&cases, |case| ours::answer(&driver, case));
    let bodies = outputs.iter().map(|output| {
        let body =
            output.text().and_then(|it| it.trim().strip_prefix("module {")?.strip_suffix('}'));
        body.unwrap_or_default()
    });
    let run_all = |texts: Vec<(&str, &str)>, levels: &[&str]| {
        let batches = Vec::from_iter(texts.chunks(BATCH));
        crate::parallel::map(&batches, |batch| execute(harness, batch, levels)).concat()
    };
    let before = run_all(programs.iter().map(|it| (&*it.name, &*it.text)).collect(), &["-O0"]);
    let after = run_all(programs.iter().map(|it| &*it.name).zip(bodies).collect(), &["-O0", "-O2"]);
    for (index, case) in cases.iter().enumerate() {
        let outcome = match outputs[index].text() {
            Some(_) => judge(programs[index].result, &before[index], &after[index]),
            None => Outcome::wrong("the passes fail"),
        };
        row.record(case, outcome.with(&case.input, &outputs[index]));
    }
    let lines =
        |texts: &mut dyn Iterator<Item = &str>| texts.map(|it| it.lines().count()).sum::<usize>();
    let (old, new) = (
        lines(&mut cases.iter().map(Case::as_ref)),
        lines(&mut outputs.iter().filter_map(|it| it.text())),
    );
    row.note(format!("{old} lines become {new}"));
    Ok(())
}

/// The generator knows the right result, which tells whose fault a difference is.
fn judge(right: u64, before: &Run, after: &Run) -> Outcome {
    let is_right = |results: &[u64]| results.iter().all(|&result| result == right);
    match (before, after) {
        (_, Err(why)) => Outcome::wrong(format!("the output does not run: {why}")),
        (Err(why), _) => Outcome::wrong(format!("the input does not run: {why}")),
        (_, Ok(after)) if !is_right(after) => Outcome::wrong(format!(
            "computes {after:?}, not {right} (before the passes, {before:?})"
        )),
        (Ok(before), _) if is_right(before) => Outcome::identical(),
        _ => Outcome::new(
            Grade::ReferenceFault,
            "the reference lowers the input wrongly; the output is right",
        ),
    }
}

/// The results of each named program. A batch that fails is halved to find the culprit.
fn execute(harness: &Harness, programs: &[(&str, &str)], levels: &[&str]) -> Vec<Run> {
    match execute_together(harness, programs, levels) {
        Ok(results) => results.into_iter().map(Ok).collect(),
        Err(_) if programs.len() > 1 => {
            let halves = programs.chunks(programs.len().div_ceil(2));
            halves.flat_map(|half| execute(harness, half, levels)).collect()
        }
        Err(error) => vec![Err(error.to_string().chars().take(300).collect())],
    }
}

fn execute_together(
    harness: &Harness,
    programs: &[(&str, &str)],
    levels: &[&str],
) -> Result<Vec<Vec<u64>>> {
    let mut module =
        String::from("func.func private @printU64(i64)\nfunc.func private @printNewline()\n");
    let mut main = String::from("func.func @main() {\n");
    for (name, text) in programs {
        module += text;
        main += &format!(
            "%{name} = call @{name}() : () -> i64\ncall @printU64(%{name}) : (i64) -> ()\n"
        );
        main += "call @printNewline() : () -> ()\n";
    }
    let lowered =
        harness.reference.run(MLIR_OPT, LOWERING, module + &main + "return\n}\n")?.into_result()?;
    let mut results = vec![Vec::new(); programs.len()];
    for level in levels {
        let printed =
            harness.reference.run("mlir-runner-22", &[RUNNING, &[level]].concat(), &lowered)?;
        let printed = String::from_utf8(printed.into_result()?)?;
        if printed.lines().count() != programs.len() {
            return Err("it prints no result".into());
        }
        for (results, line) in results.iter_mut().zip(printed.lines()) {
            results.push(line.parse()?);
        }
    }
    Ok(results)
}
