//! Lowering to the `llvm` dialect.

mod bfloat;
mod library;
mod lowering;
mod pass;
mod patterns;
mod prepare;
mod reduction;
mod structured;
mod target;
mod types;

use ir_attrs::{Error, ErrorKind};
use ir_ops::{ErrorExt, Op, Value};
pub use lowering::{Descriptor, State, call_external, index_value};
pub use pass::ConvertToLlvm;
pub use structured::{ConvertScfToCf, LowerAffine};
pub use target::Target;

type Values = smallvec::SmallVec<[Value; 4]>;

/// Makes `error`, unless it is at an op already, the reason why `op` cannot be lowered.
fn blame(op: Op<'_>, error: Error) -> Error {
    if error.op().is_some() || matches!(error.kind(), ErrorKind::Limit(_)) {
        return op.locate(error);
    }
    let reason = op.error(format_args!("cannot be lowered: {}", error.message()));
    error.notes().iter().cloned().fold(reason, Error::with_note)
}
