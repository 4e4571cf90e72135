//! Models and other programs as JAX lowers them, with and without locations.

use std::collections::BTreeMap;

use crate::Result;
use crate::conform::{Case, Harness, Outcome, Refusals, Row, RowDef, ours};
use crate::reference::jax::{JAX, python};
use crate::reference::{DEBUGINFO, GENERIC};

pub const ROW: RowDef = RowDef { name: "producers/jax", run };

/// Those with locations, and those without.
pub(in crate::conform) fn programs(harness: &Harness) -> Result<(Vec<Case>, Vec<Case>)> {
    let script = include_str!("jax_programs.py");
    let json = harness.reference.run(&python()?, &["-"], script)?.into_result()?;
    let modules: BTreeMap<String, String> = serde_json::from_slice(&json)?;
    let files = modules.into_iter().filter(|(name, _)| harness.selects(name));
    Ok(files
        .map(|(name, text)| Case::new(name, text))
        .partition(|it| it.name.ends_with("-located")))
}

fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let (located, plain) = programs(harness)?;
    for (cases, flags) in [(&plain, &[JAX][..]), (&located, &[JAX, DEBUGINFO])] {
        for (case, printed) in cases.iter().zip(ours::opt(flags, cases)?) {
            row.record(
                case,
                Outcome::of_texts(case.input.trim_end(), printed.to_string().trim_end()),
            );
        }
        let generic = [flags, &[GENERIC]].concat();
        row.record_all(cases, harness.compare(&generic, cases, Refusals::AnyLine)?);
    }
    let lines: usize = plain.iter().map(|case| case.input.lines().count()).sum();
    row.note(format!("{} programs, of {lines} lines in all", plain.len()));
    Ok(())
}
