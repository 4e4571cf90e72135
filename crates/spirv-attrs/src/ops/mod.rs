//! The dialect's 306 ops, each as a typed view with a getter and a key for every attribute.
//!
//! | To | Write |
//! |---|---|
//! | view an op | `CopyMemoryOp::cast(op)` |
//! | view a bare dictionary | `CopyMemoryOp::from_dictionary(ctx, dictionary)?` |
//! | read an attribute | `view.source_alignment()?` |
//! | get its name | `CopyMemoryOp::SOURCE_ALIGNMENT.as_str()` |
//! | set it | `CopyMemoryOp::edit(&mut module, id)?.set(CopyMemoryOp::SOURCE_ALIGNMENT, 8)?` |
//! | remove it | `CopyMemoryOp::edit(&mut module, id)?.remove(CopyMemoryOp::SOURCE_ALIGNMENT)?` |
//! | build an op | `CopyMemoryOp::build(ctx, target, source).create(&mut rewriter)?` |
//!
//! A view has the name of MLIR's C++ class. A view of a dictionary has `set` and `remove` itself.
//!
//! A key belongs to one op and one type of value, so a mix-up does not compile:
//!
//! ```compile_fail,E0308
//! use spirv_attrs::enums::MemoryAccess;
//! use spirv_attrs::ops::{CopyMemoryOp, LoadOp};
//!
//! fn mark(module: &mut ir_ops::Module<'_>, op: ir_ops::OpId) -> ir_attrs::Result<()> {
//!     CopyMemoryOp::edit(module, op)?.set(LoadOp::MEMORY_ACCESS, MemoryAccess::VOLATILE)?;
//!     Ok(())
//! }
//! ```

mod constraints;
#[rustfmt::skip]
mod generated;
mod hooks;
mod values;

pub use generated::*;
pub use hooks::DIALECT;
use ir_ops::Op;
use ir_ops::def::Traits;
pub use values::{I32List, SymbolList};

const USABLE_IN_SPEC_CONSTANT: Traits = Traits::custom(0);
const SIGNED_OP: Traits = Traits::custom(1);
const UNSIGNED_OP: Traits = Traits::custom(2);

/// Whether `spirv.SpecConstantOperation` can wrap `op`.
#[doc(alias = "UsableInSpecConstantOp")]
pub fn is_usable_in_spec_constant(op: Op<'_>) -> bool {
    has_own_trait(op, USABLE_IN_SPEC_CONSTANT)
}

/// Whether `op` takes its integers as signed.
#[doc(alias = "SignedOp")]
pub fn is_signed(op: Op<'_>) -> bool {
    has_own_trait(op, SIGNED_OP)
}

/// Whether `op` takes its integers as unsigned.
#[doc(alias = "UnsignedOp")]
pub fn is_unsigned(op: Op<'_>) -> bool {
    has_own_trait(op, UNSIGNED_OP)
}

/// Other dialects give the same custom traits other meanings.
fn has_own_trait(op: Op<'_>, custom: Traits) -> bool {
    op.has_trait(custom) && op.dialect() == DIALECT.name
}

/// What the generated rows name.
mod prelude {
    pub(super) use ir_ops::def::prelude::*;

    pub(super) use super::constraints::*;
    pub(super) use super::generated::constraints::*;
    pub(super) use super::hooks::{group, image, scope};
    pub(super) use super::values::{I32List, SymbolList};
    pub(super) use crate::attrs::{Linkage, Vce};
    pub(super) use crate::enums::*;
}
