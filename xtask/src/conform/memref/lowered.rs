//! The generated programs, for Ashlar's own lowering.

use super::program::{Program, Target};
use super::run::{body, flag};
use super::stand_ins;
use crate::Result;
use crate::conform::{Case, Harness, lowering, ours};

/// `count` programs for each pass. Every other one has been through it.
pub fn programs(harness: &Harness, count: usize) -> Result<Vec<lowering::Program>> {
    let targets = [Target::Fold, Target::Flatten, Target::Narrow, Target::DeadAllocs];
    let all = targets.into_iter().flat_map(|target| (0..count).map(move |number| (target, number)));
    let generate = |&(position, (target, number)): &(usize, (Target, usize))| {
        let rng = harness.rng(&flag(target, 0)).fork(&format!("p{number}"));
        let Program { name, mut text, result, .. } =
            Program::generate(rng, format!("p{position}"), target)?;
        if number % 2 == 1 {
            let driver = ours::driver(&[&flag(target, number / 2), "--mlir-print-local-scope"])?;
            let answer = ours::answer(&driver, &Case::new(&name, text));
            text = body(Some(answer.text().ok_or_else(|| format!("{name}: {answer}"))?)).to_owned();
        }
        Ok(lowering::Program { name, text: stand_ins::apply(&text), result })
    };
    crate::parallel::map(&Vec::from_iter(all.enumerate()), generate).into_iter().collect()
}
