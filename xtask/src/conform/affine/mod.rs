//! Rows for affine expressions and memref layouts.

use super::RowDef;

pub const ROWS: &[RowDef] = &[];
