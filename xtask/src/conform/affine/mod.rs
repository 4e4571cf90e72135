//! Rows for affine expressions and memref layouts.

mod expressions;
mod generic;
mod programs;
mod strides;
mod tree;

use super::{Case, Harness, Refusals, Row, RowDef};
use crate::Result;

pub const ROWS: &[RowDef] = &[
    RowDef { name: "affine/expressions", run: expressions::construction },
    RowDef { name: "affine/simplify", run: expressions::simplification },
    RowDef { name: "affine/sets", run: expressions::sets },
    RowDef { name: "affine/strides", run: strides::inference },
    RowDef { name: "affine/programs", run: programs::run },
    RowDef { name: "affine/damaged-ops", run: programs::damaged },
    RowDef { name: "affine/generic-ops", run: generic::run },
];

/// Compares both sides, and notes how many cases are valid, as a row of refusals would prove little.
fn compare_and_count(harness: &Harness, row: &mut Row, cases: &[Case]) -> Result<()> {
    let answers = harness.reference.opt(&[], cases)?;
    let valid = answers.iter().filter(|answer| answer.text().is_some()).count();
    row.note(format!("the reference accepts {valid} of {}", cases.len()));
    row.record_all(cases, harness.compare(&[], cases, Refusals::SameLine)?);
    Ok(())
}
