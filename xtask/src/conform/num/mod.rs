//! Rows for random attributes and types.

use super::RowDef;

pub const ROWS: &[RowDef] = &[];
