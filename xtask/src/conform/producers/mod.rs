//! Files that real producers write during the run, each of which must print byte for byte.

use super::RowDef;

pub const ROWS: &[RowDef] = &[];
