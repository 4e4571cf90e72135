//! Rows for random attributes and types.
//!
//! The generators keep clear of the inputs where Ashlar differs from the reference on purpose; the
//! tests of `ir-attrs` hold the right answers for those.

mod attrs;
mod elements;
mod mutate;
mod numbers;
mod types;

use super::{Case, Harness, Outcome, Refusals, Row, RowDef};
use crate::Result;
use crate::reference::Answer;
use crate::rng::Rng;

pub const ROWS: &[RowDef] = &[
    RowDef { name: "num/attributes", run: attributes },
    RowDef { name: "num/floats", run: floats },
    RowDef { name: "num/thresholds", run: thresholds },
    RowDef { name: "num/mutated", run: mutate::row },
];

const NESTING: usize = 3;

/// An attribute or a type.
fn entity(rng: &mut Rng) -> String {
    if rng.chance(30) { types::any(rng, NESTING) } else { attrs::any(rng, NESTING) }
}

/// An operation that carries `value`, and the resources that it may refer to.
fn piece(value: &str) -> String {
    let section = if value.contains("dense_resource") { elements::RESOURCES } else { "" };
    format!("\"demo.op\"() {{value = {value}}} : () -> ()\n{section}")
}

/// Records cases that are meant to be valid. Two refusals would agree, and prove nothing.
fn record_valid(h: &Harness, row: &mut Row, flags: &[&str], cases: &[Case]) -> Result<()> {
    let answers = h.reference.opt(flags, cases)?;
    let outcomes = h.compare(flags, cases, Refusals::AnyLine)?;
    for ((case, answer), outcome) in cases.iter().zip(answers).zip(outcomes) {
        row.record(
            case,
            match answer {
                Answer::Refused { message, .. } => {
                    Outcome::wrong(format!("the generator made an invalid case: {message}"))
                }
                _ => outcome,
            },
        );
    }
    Ok(())
}

fn attributes(h: &Harness, row: &mut Row) -> Result<()> {
    let mut rng = h.rng("attributes");
    let cases: Vec<_> =
        (0..10_000).map(|index| Case::new(index, piece(&entity(&mut rng)))).collect();
    let (aliased, inline) = cases.split_at(8000);
    record_valid(h, row, &[], aliased)?;
    record_valid(h, row, &["--mlir-print-local-scope"], inline)
}

/// Every bit pattern of the formats of up to 16 bits, and random bits and decimals of all.
fn floats(h: &Harness, row: &mut Row) -> Result<()> {
    const BATCH: usize = 1024;
    let mut rng = h.rng("floats");
    let (mut cases, mut total) = (Vec::new(), 0);
    for format in numbers::FLOATS {
        let patterns = if format.width <= 16 { 1u32 << format.width } else { 0 };
        let mut values: Vec<_> = (0..patterns).map(|bits| format!("0x{bits:X}")).collect();
        let random = if matches!(format.width, 32 | 64) { 100 * BATCH } else { 4 * BATCH };
        values.extend((0..random).map(|_| numbers::float(&mut rng, format)));
        total += values.len();
        cases.extend(values.chunks(BATCH).enumerate().map(|(index, values)| {
            let list = format!(
                "dense<[{}]> : tensor<{}x{}>",
                values.join(", "),
                values.len(),
                format.name
            );
            Case::new(format!("{}-{index}", format.name), piece(&list))
        }));
    }
    row.note(format!("{total} values"));
    record_valid(h, row, &["--mlir-print-elementsattrs-with-hex-if-larger=-1"], &cases)
}

fn thresholds(h: &Harness, row: &mut Row) -> Result<()> {
    let mut rng = h.rng("thresholds");
    for flag in
        ["--mlir-print-elementsattrs-with-hex-if-larger", "--mlir-elide-elementsattrs-if-larger"]
    {
        for most in [0, 4] {
            let case = |index| {
                Case::new(
                    format!("{}-{most}-{index}", &flag[7..12]),
                    piece(&elements::any(&mut rng)),
                )
            };
            let cases: Vec<_> = (0..300).map(case).collect();
            record_valid(h, row, &[&format!("{flag}={most}")], &cases)?;
        }
    }
    Ok(())
}
