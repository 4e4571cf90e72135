//! MLIR dialects from the output of `llvm-tblgen --dump-json`.

mod gap;
mod kinds;
mod records;

pub use gap::{Gap, GapKind};
pub use kinds::{Kinds, enum_case, enum_quoting, enumeration, kind_name};
pub use records::{Record, Records};
