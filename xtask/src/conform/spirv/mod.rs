//! Rows for the SPIR-V dialect.

use super::RowDef;

pub const ROWS: &[RowDef] = &[];
