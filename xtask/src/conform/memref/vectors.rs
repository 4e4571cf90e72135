//! Runs generated programs with vector accesses after a pass. The generator knows their results,
//! which the reference does not where elements are narrow: it packs vectors, and not memrefs.

use super::leftovers;
use super::program::{Program, Target};
use super::run::{CHECKING, LOWERING, PREPARING, body, execute, flag};
use crate::Result;
use crate::conform::{Case, Harness, Outcome, Row, ours};

const PROGRAMS: usize = 208;
/// How many programs share one run of the reference. All of a batch get the same flags.
const BATCH: usize = 13;

const TO_LOOPS: &[&str] =
    &["--convert-linalg-to-loops", "--lower-vector-mask", "--convert-vector-to-scf"];
/// Leaves scalar accesses, which can be checked against the bounds of their memrefs.
const TO_SCALARS: &[&str] = &["--test-vector-emulate-masked-load-store"];
const TO_LLVM: &[&str] =
    &["--expand-strided-metadata", "--lower-affine", "--convert-vector-to-llvm"];

pub fn lowering(checks_masked: bool) -> Vec<&'static str> {
    let masked = if checks_masked { TO_SCALARS } else { &[] };
    [PREPARING, TO_LOOPS, masked, &["--lower-affine"], CHECKING, TO_LLVM, LOWERING].concat()
}

pub fn row(harness: &Harness, row: &mut Row, target: Target) -> Result<()> {
    let (rng, mut batches) = (harness.rng(&flag(target, 0)).fork("vectors"), Vec::new());
    for batch in 0..PROGRAMS / BATCH {
        let names = (0..BATCH).map(|number| format!("p{}", batch * BATCH + number));
        let programs = (names.filter(|name| harness.selects(name)))
            .map(|name| Program::with_vectors(rng.fork(&name), name, target))
            .collect::<ir_attrs::Result<Vec<_>>>()?;
        let cases = Vec::from_iter(programs.iter().map(|it| Case::new(&it.name, &it.text)));
        let outputs = ours::opt(&[&flag(target, batch), "--mlir-print-local-scope"], &cases)?;
        batches.push((programs, cases, outputs, target == Target::Narrow && batch >= 8));
    }
    let runs = crate::parallel::map(&batches, |(programs, _, outputs, checks_masked)| {
        let texts = Vec::from_iter(outputs.iter().map(|output| with_checks(body(output.text()))));
        let named =
            Vec::from_iter(programs.iter().zip(&texts).map(|(it, text)| (&*it.name, &**text)));
        execute(harness, &lowering(*checks_masked), &named)
    });
    for ((programs, cases, outputs, _), runs) in batches.iter().zip(runs) {
        for (((program, case), output), run) in programs.iter().zip(cases).zip(outputs).zip(runs) {
            let leftover = output.text().map(|text| leftovers::find(target, text));
            let outcome = match (leftover, run) {
                (None, _) => Outcome::wrong("the pass fails"),
                (Some(Some(leftover)), _) => Outcome::wrong(leftover),
                (_, Err(why)) => Outcome::wrong(format!("the output does not run: {why}")),
                (_, Ok(result)) if result == program.result => Outcome::identical(),
                (_, Ok(result)) => {
                    Outcome::wrong(format!("computes {result}, not {}", program.result))
                }
            };
            row.record(case, outcome.with(&case.input, output));
        }
    }
    Ok(())
}

/// The reference checks no vector against its memref's bounds, so a row's last element is loaded too.
fn with_checks(program: &str) -> String {
    let check = |number: usize, line: &str| {
        let (_, rest) = line
            .split_once("vector.load ")
            .or_else(|| line.split_once("vector.store ")?.1.split_once(", "))?;
        let (memref, rest) = rest.split_once('[')?;
        let (index, types) = rest.split_once("] : ").filter(|(index, _)| !index.contains(','))?;
        let (ty, vector) = types.rsplit_once(", vector<")?;
        let last = vector.split_once('x')?.0.parse::<i64>().ok()? - 1;
        Some(format!(
            "%last{number} = arith.constant {last} : index\n\
             %end{number} = arith.addi {index}, %last{number} : index\n\
             %checked{number} = memref.load {memref}[%end{number}] : {ty}\n"
        ))
    };
    let lines = program.lines().enumerate();
    let runnable = |(number, line): (usize, &str)| {
        let line = as_transfer(number, line).unwrap_or_else(|| line.to_owned());
        check(number, &line).unwrap_or_default() + &line + "\n"
    };
    lines.map(runnable).collect()
}

/// The reference cannot lower a load or store of several rows, but a transfer means the same.
fn as_transfer(number: usize, line: &str) -> Option<String> {
    let (access, types) = line.split_once(" : ")?;
    let (memref, vector) = types.rsplit_once(", ")?;
    let (sizes, element) = vector.strip_prefix("vector<")?.strip_suffix('>')?.rsplit_once('x')?;
    let in_bounds = Vec::from_iter(sizes.split('x').map(|_| true));
    let attributes = (in_bounds.len() > 1).then(|| format!("{{in_bounds = {in_bounds:?}}}"))?;
    if let Some((_, operands)) = access.split_once("vector.store ") {
        return Some(format!("vector.transfer_write {operands} {attributes} : {vector}, {memref}"));
    }
    let (result, place) = access.split_once("vector.load ")?;
    Some(format!(
        "%padding{number} = ub.poison : {element}\n\
         {result}vector.transfer_read {place}, %padding{number} {attributes} : {types}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_element_of_a_row_is_loaded() {
        for op in ["%0 = vector.load %m[%i]", "vector.store %v, %m[%i]"] {
            let checked = with_checks(&format!("{op} : memref<8xi8>, vector<4xi8>"));
            assert!(checked.contains("constant 3") && checked.contains("%m[%end0] : memref<8xi8>"));
        }
    }
}
