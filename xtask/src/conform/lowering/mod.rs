//! Rows for `--convert-to-llvm`. Ashlar alone lowers and writes each program, and LLVM runs it.

mod build;
mod callers;
mod corpus;
mod features;
mod generated;

pub(super) use corpus::record_all;
pub(super) use generated::Program;

use super::RowDef;

pub const ROWS: &[RowDef] = &[
    RowDef { name: "lowering/features", run: features::run },
    RowDef { name: "lowering/c-callers", run: callers::run },
    RowDef { name: "lowering/programs", run: generated::on_host },
    RowDef { name: "lowering/targets", run: generated::on_other_targets },
];
