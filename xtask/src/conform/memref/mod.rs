//! Rows for the memref dialect and its passes.

use super::RowDef;

pub const ROWS: &[RowDef] = &[];
