//! Near misses: for each op of a dialect, programs on both sides of the line between valid and
//! invalid. The reference says which are which.
//!
//! Ops are first drawn from their definitions and the pools. Each valid draw and each seed is then
//! changed in one respect at a time. Verdicts must agree, and a valid case must print the same in
//! both forms and parse back.

mod bodies;
mod draw;
mod host;
pub mod kernels;
pub mod llvm;
mod mutate;
mod pools;
mod program;
mod reader;
pub mod tables;
pub mod tensors;
mod tweak;

use std::collections::{HashMap, HashSet};

pub use host::ROWS;
use pools::{OpShape, Pools};
use program::{Program, Site};

use super::{Case, Grade, Harness, Outcome, Refusals, Row, ours};
use crate::Result;
use crate::reference::{Answer, GENERIC};

const DRAWS_PER_OP: usize = 30;
const MUTANTS_PER_OP: usize = 40;
/// An op that needs a seed has more to get wrong than one that a draw can make.
const MUTANTS_PER_SEEDED_OP: usize = 160;

/// What the generator needs to know about one dialect.
pub struct Suite {
    pub dialect: &'static str,
    /// The pool of types. Keep it small, and rich in types that the ops tie together.
    pub types: &'static [&'static str],
    /// Added to the common pool of attributes. Enum cases come from the definitions.
    pub attributes: &'static [&'static str],
    /// Valid pieces in any syntax, separated by `// -----`.
    pub seeds: &'static str,
    /// For a case that comes out wrong, the reference's known fault that explains it, if one does.
    pub known_fault: fn(&Case, &Outcome) -> Option<&'static str>,
}

pub fn run(harness: &Harness, row: &mut Row, suite: &Suite) -> Result<()> {
    run_with_flags(harness, row, suite, &[])
}

/// `flags` give both sides the dialect.
pub fn run_with_flags(
    harness: &Harness,
    row: &mut Row,
    suite: &Suite,
    flags: &[&str],
) -> Result<()> {
    let (pools, mut shapes) = Pools::of(&ours::driver(flags)?.context(), suite)?;
    shapes.retain(|shape| harness.selects(shape.name));

    let (mut cases, seeds) = read_seeds(harness, suite, flags)?;
    let (drawn_cases, draws) = draw_all(harness, &pools, &shapes, flags)?;
    cases.retain(|case| harness.selects(&case.name));
    cases.extend(drawn_cases);

    let (seeded, drawn) = (sites_by_op(&seeds), sites_by_op(&draws));
    let mut unreached = Vec::new();
    for shape in &shapes {
        let mut rng = harness.rng(shape.name).fork("mutants");
        // Seeds and draws also use ops merely as scaffolding, in the same way every time.
        let is_scaffolding = shape.name.starts_with("func.");
        let bases = [
            (seeded.get(shape.name), MUTANTS_PER_SEEDED_OP),
            (drawn.get(shape.name).filter(|_| !is_scaffolding), MUTANTS_PER_OP),
        ];
        if bases.iter().all(|(sites, _)| sites.is_none()) {
            unreached.push(shape.name);
            row.record(
                &Case::new(shape.name, ""),
                Outcome::wrong("the op has no valid case; add a seed"),
            );
        }
        for (sites, count) in bases.into_iter().filter_map(|(sites, count)| Some((sites?, count))) {
            for _ in 0..count {
                let (program, site) = rng.pick(sites);
                let (mutation, text) = mutate::mutate(&mut rng, &pools, shape, program, site);
                cases.push(Case::new(
                    format!("{}-{mutation}-{:04x}", shape.name, rng.bits() as u16),
                    text,
                ));
            }
        }
    }
    let mut seen = HashSet::new();
    cases.retain(|case| seen.insert(case.input.clone()));

    let valid = judge(harness, row, suite, &cases, flags, |_| false)?;
    let reached = shapes.len() - unreached.len();
    row.note(format!("{valid} cases are valid; {reached} of {} ops have one", shapes.len()));
    if !unreached.is_empty() {
        row.note(format!("no valid case: {}", unreached.join(" ")));
    }
    Ok(())
}

/// The seeds as cases, and as programs to mutate.
fn read_seeds(
    harness: &Harness,
    suite: &Suite,
    flags: &[&str],
) -> Result<(Vec<Case>, Vec<Program>)> {
    let pieces = suite.seeds.split("// -----").filter(|piece| !piece.trim().is_empty()).enumerate();
    let cases: Vec<_> = pieces
        .map(|(number, piece)| Case::new(format!("{}-seed-{number}", suite.dialect), piece))
        .collect();
    let answers =
        harness.reference.opt(&[flags, &[GENERIC, "--mlir-print-local-scope"]].concat(), &cases)?;
    let read = |(case, answer): (&Case, &Answer)| {
        answer
            .text()
            .and_then(reader::read)
            .ok_or_else(|| format!("this seed is of no use:\n{}\n{answer}", case.input))
    };
    let programs = cases.iter().zip(&answers).map(read).collect::<Result<_, _>>()?;
    Ok((cases, programs))
}

/// All draws as cases, and the valid ones as programs to mutate.
fn draw_all(
    harness: &Harness,
    pools: &Pools,
    shapes: &[OpShape],
    flags: &[&str],
) -> Result<(Vec<Case>, Vec<Program>)> {
    let (mut cases, mut programs) = (Vec::new(), Vec::new());
    for shape in shapes.iter().filter(|shape| shape.can_be_drawn) {
        let mut rng = harness.rng(shape.name);
        for number in 0..DRAWS_PER_OP {
            let program = draw::draw(&mut rng, pools, shape);
            cases.push(Case::new(format!("{}-drawn-{number}", shape.name), program.to_string()));
            programs.push(program);
        }
    }
    let verdicts = programs.into_iter().zip(harness.reference.opt(flags, &cases)?);
    Ok((cases, verdicts.filter_map(|(program, answer)| answer.text().map(|_| program)).collect()))
}

fn sites_by_op(programs: &[Program]) -> HashMap<&str, Vec<(&Program, Site)>> {
    let mut by_op = HashMap::<_, Vec<_>>::new();
    for program in programs {
        program
            .sites()
            .into_iter()
            .for_each(|(name, site)| by_op.entry(name).or_default().push((program, site)));
    }
    by_op
}

/// Records the worst of each case's outcomes, and returns how many cases are valid.
/// `lacks_syntax` tells the printed texts that Ashlar is not meant to read back.
fn judge(
    harness: &Harness,
    row: &mut Row,
    suite: &Suite,
    cases: &[Case],
    flags: &[&str],
    lacks_syntax: impl Fn(&str) -> bool,
) -> Result<usize> {
    let generic = [flags, &[GENERIC]].concat();
    let (expected, actual) = (harness.reference.opt(flags, cases)?, ours::opt(flags, cases)?);
    let mut outcomes = harness.grade(flags, cases, &expected, &actual, Refusals::AnyLine)?;

    let valid: Vec<usize> =
        (0..cases.len()).filter(|&index| expected[index].text().is_some()).collect();
    let as_given: Vec<_> = valid.iter().map(|&index| cases[index].clone()).collect();
    let as_printed: Vec<_> = valid
        .iter()
        .map(|&index| Case::new(&cases[index].name, expected[index].to_string()))
        .collect();
    let mut read_back = harness.compare_on_printed(&generic, &as_printed)?;
    for (case, outcome) in as_printed.iter().zip(&mut read_back) {
        // The other steps still judge the generic form.
        if outcome.grade == Grade::Wrong && lacks_syntax(&case.input) {
            outcome.grade = Grade::NotCovered;
        }
    }
    let further = [
        ("in generic form", harness.compare(&generic, &as_given, Refusals::AnyLine)?),
        ("parsing the custom form back", read_back),
    ];
    for (step, further) in further {
        for (&index, outcome) in valid.iter().zip(further) {
            if outcome.grade > outcomes[index].grade {
                outcomes[index] =
                    Outcome { reason: format!("{step}: {}", outcome.reason), ..outcome };
            }
        }
    }
    for ((case, outcome), actual) in cases.iter().zip(&mut outcomes).zip(&actual) {
        let can_be_excused = outcome.grade == Grade::Wrong && !matches!(actual, Answer::Crashed(_));
        if let Some(fault) = can_be_excused.then(|| (suite.known_fault)(case, outcome)).flatten() {
            (outcome.grade, outcome.reason) = (Grade::ReferenceFault, fault.to_owned());
        }
    }
    row.record_all(cases, outcomes);
    Ok(valid.len())
}
