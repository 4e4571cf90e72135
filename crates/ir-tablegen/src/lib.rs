//! MLIR dialects from the output of `llvm-tblgen --dump-json`.

mod gap;
mod records;

pub use gap::{Gap, GapKind};
pub use records::{Record, Records};
