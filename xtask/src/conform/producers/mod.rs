//! Files that real producers write during the run, each of which must print byte for byte.

mod clang;
pub mod jax;
mod pipeline;

use super::RowDef;

pub const ROWS: &[RowDef] = &[clang::ROW, jax::ROW, pipeline::ROW];
