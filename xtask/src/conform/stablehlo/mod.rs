//! Rows for StableHLO, with JAX as the reference.

mod binaries;
mod weights;

use super::near_miss::{Suite, run_with_flags};
use super::{Case, Grade, Harness, Outcome, Refusals, Row, RowDef, ours};
use crate::Result;
use crate::reference::jax::JAX;
use crate::reference::{Answer, DEBUGINFO, GENERIC};

pub const ROWS: &[RowDef] = &[
    RowDef {
        name: "near-miss/stablehlo",
        run: |harness, row| run_with_flags(harness, row, &STABLEHLO, &[JAX]),
    },
    RowDef {
        name: "near-miss/chlo",
        run: |harness, row| run_with_flags(harness, row, &CHLO, &[JAX]),
    },
    RowDef { name: "jax/bytecode", run: binaries::bytecode },
    RowDef { name: "jax/artifacts", run: binaries::artifacts },
    RowDef { name: "jax/weights", run: weights::run },
];

/// The rows that need `--stablehlo`.
pub const FILE_ROWS: &[RowDef] = &[
    RowDef { name: "stablehlo/typed", run: as_typed },
    RowDef { name: "stablehlo/forms", run: in_other_forms },
    RowDef { name: "stablehlo/bytecode", run: binaries::bytecode_of_files },
    RowDef { name: "stablehlo/artifacts", run: binaries::artifacts_of_files },
];

/// The least shares, in percent, of what JAX reads that must print as there, and of what it refuses
/// that must be refused.
const PRINTED: f64 = 97.0;
const REFUSED: f64 = 95.0;

fn pieces(harness: &Harness) -> Result<Vec<Case>> {
    let files = harness.stablehlo.as_ref().ok_or("this row needs --stablehlo")?;
    Ok(files.pieces.iter().filter(|piece| harness.selects(&piece.name)).cloned().collect())
}

fn as_typed(harness: &Harness, row: &mut Row) -> Result<()> {
    let cases = pieces(harness)?;
    let (expected, actual) = (harness.reference.opt(&[JAX], &cases)?, ours::opt(&[JAX], &cases)?);
    let mut outcomes = harness.grade(&[JAX], &cases, &expected, &actual, Refusals::AnyLine)?;
    settle_sparse_encodings(harness, &mut outcomes)?;
    // Other bytes have been read back already, but JAX cannot read all that it prints itself.
    let read_back =
        harness.reference.opt(&[JAX], &Vec::from_iter(actual.iter().map(Answer::to_string)))?;
    for ((outcome, ours), again) in outcomes.iter_mut().zip(&actual).zip(&read_back) {
        if outcome.grade == Grade::Identical && ours.text().is_some() && again != ours {
            *outcome = Outcome::wrong("JAX reads our output as other IR").with(ours, again);
        }
    }
    let is_read: fn(&Answer) -> bool = |answer| answer.text().is_some();
    let is_refused: fn(&Answer) -> bool = |answer| matches!(answer, Answer::Refused { .. });
    for (what, counts, target) in [
        ("JAX reads print as there", is_read, PRINTED),
        ("it refuses are refused", is_refused, REFUSED),
    ] {
        let graded = expected.iter().zip(&outcomes).filter(|(answer, _)| counts(answer));
        let all = graded.clone().count();
        let alike = graded.filter(|(_, outcome)| outcome.grade == Grade::Identical).count();
        let share = 100.0 * alike as f64 / all.max(1) as f64;
        row.note(format!("{alike} of the {all} pieces that {what}: {share:.1}%"));
        if share < target && harness.case_filter.is_none() {
            let reason = format!("less than {target}% of the pieces that {what}");
            row.record(&Case::new("target", ""), Outcome::wrong(reason));
        }
    }
    row.record_all(&cases, outcomes);
    Ok(())
}

/// What JAX reads: to generic form, with locations, and from generic form.
fn in_other_forms(harness: &Harness, row: &mut Row) -> Result<()> {
    let cases = pieces(harness)?;
    let read = cases.iter().zip(harness.reference.opt(&[JAX, GENERIC], &cases)?);
    let (typed, generic): (Vec<_>, Vec<_>) = read
        .filter_map(|(case, answer)| Some((case.clone(), Case::new(&case.name, answer.text()?))))
        .unzip();
    for (flags, cases) in
        [(&[JAX, GENERIC][..], &typed), (&[JAX, GENERIC, DEBUGINFO], &typed), (&[JAX], &generic)]
    {
        let mut outcomes = harness.compare(flags, cases, Refusals::AnyLine)?;
        settle_sparse_encodings(harness, &mut outcomes)?;
        row.record_all(cases, outcomes);
    }
    Ok(())
}

/// JAX lacks `sparse_tensor`, and so keeps an encoding with the line breaks that it was written
/// with. Both outputs must read back there to the same text but for white space.
fn settle_sparse_encodings(harness: &Harness, outcomes: &mut [Outcome]) -> Result<()> {
    for outcome in outcomes {
        if outcome.grade != Grade::Wrong || !outcome.expected.contains("#sparse_tensor.encoding") {
            continue;
        }
        let read = harness.reference.opt(&[JAX, GENERIC], &[&outcome.expected, &outcome.actual])?;
        let unspaced = |answer: &Answer| answer.text().map(|it| it.replace([' ', '\n'], ""));
        if unspaced(&read[0]).is_some() && unspaced(&read[0]) == unspaced(&read[1]) {
            outcome.grade = Grade::SameMeaning;
        }
    }
    Ok(())
}

fn known_fault(_: &Case, outcome: &Outcome) -> Option<&'static str> {
    let respelled = outcome.expected.replace("@<<INVALID EMPTY SYMBOL>>", "@\"\"");
    if respelled != outcome.expected && respelled == outcome.actual {
        return Some("the reference cannot print an empty symbol");
    }
    let is_uneven = outcome.reason.contains("plus a multiple of 2 operands");
    is_uneven.then_some("the reference ignores an operand that divides into no group")
}

#[rustfmt::skip]
const TYPES: &[&str] = &[
    "f32", "!stablehlo.token", "tuple<tensor<4xf32>>", "memref<4xf32>", "tensor<*xf32>", "tensor<i1>", "tensor<i32>", "tensor<ui32>",
    "tensor<f32>", "tensor<2xi32>", "tensor<2xindex>", "tensor<4xi1>", "tensor<4xi32>", "tensor<4xui8>", "tensor<4xsi32>",
    "tensor<4xbf16>", "tensor<4xf32>", "tensor<4xf80>", "tensor<?xf32>", "tensor<4xcomplex<f32>>", "tensor<2x3xf32>",
    "tensor<3x3xf32>", "tensor<?x3xf32>", "tensor<2x4xf32>", "tensor<?xf32, #stablehlo.bounds<4>>",
    "tensor<4x!quant.uniform<i8:f32, 0.5>>", "tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 0.25}>>",
];

#[rustfmt::skip]
const STABLEHLO: Suite = Suite {
    dialect: "stablehlo",
    types: TYPES,
    attributes: &[
        "2 : i64", "array<i64: 0>", "array<i64: 1>", "array<i64: 1, 0>", "array<i64: 2, 2>", "array<i1: true>",
        "dense<[[0, 1]]> : tensor<1x2xi64>", "dense<[[1, 2], [0, -1]]> : tensor<2x2xi64>", "[dense<0> : tensor<1xindex>]",
        "[#stablehlo<precision HIGH>]", "#stablehlo.channel_handle<handle = 1, type = 1>", "#stablehlo.dot<>",
        "#stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>",
        "#stablehlo.conv<[b, f]x[o, i]->[b, f]>",
        "#stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>",
    ],
    seeds: include_str!("../../../../crates/ir-dialects/tests/it/inputs/stablehlo.mlir"),
    known_fault,
};

#[rustfmt::skip]
const CHLO: Suite = Suite {
    dialect: "chlo",
    types: TYPES,
    attributes: &[
        "2 : i64", "array<i64: 0>", "array<i64: 1>", "[#chlo<precision HIGH>]", "#chlo.ragged_dot<lhs_ragged_dimensions = [0]>",
    ],
    seeds: include_str!("../../../../crates/ir-dialects/tests/it/inputs/chlo.mlir"),
    known_fault: |_, _| None,
};
