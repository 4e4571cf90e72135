//! Rows for data layouts.

use super::RowDef;

pub const ROWS: &[RowDef] = &[];
