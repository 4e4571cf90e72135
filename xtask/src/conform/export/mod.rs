//! Rows for `ashlar translate --mlir-to-llvmir`.

mod canonical;
mod example;
mod folds;
mod judge;
mod programs;

use super::{Case, Harness, Row, RowDef};
use crate::Result;

pub(super) use judge::record_all;

pub const ROWS: &[RowDef] = &[
    RowDef { name: "export/example", run: example::run },
    RowDef { name: "export/features", run: features },
    RowDef { name: "export/folds", run: folds::run },
    RowDef { name: "export/programs", run: programs::run },
];

/// Modules that between them use each op, attribute and kind of metadata.
const FEATURES: [(&str, &str); 3] = [
    ("features", include_str!("features.mlir")),
    ("ops", include_str!("../near_miss/seeds/llvm.mlir")),
    ("intrinsics", include_str!("../near_miss/seeds/llvm-intrinsics.mlir")),
];

fn features(harness: &Harness, row: &mut Row) -> Result<()> {
    let cases = FEATURES.iter().flat_map(|(file, text)| {
        (1..)
            .zip(text.split("// -----"))
            .map(move |(n, piece)| Case::new(format!("{file}-{n}"), piece))
    });
    record_all(harness, row, &Vec::from_iter(cases.filter(|case| harness.selects(&case.name))))
}
