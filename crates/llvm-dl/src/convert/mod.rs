//! Between a datalayout and a DLTI spec.

mod export;
mod import;
#[cfg(feature = "ops")]
mod lossy;

pub use export::export;
pub use import::import;
#[cfg(feature = "ops")]
pub(crate) use lossy::{has_own_keys, kept_by_mlir};

use dlti::Property;

use crate::datalayout::parts::SpaceRole;

/// The keys for what DLTI has none for. Those that end in a dot are followed by a number.
mod key {
    pub(super) const VECTOR: &str = "llvm_dl.vector.";
    pub(super) const FLOAT: &str = "llvm_dl.float.";
    pub(super) const AGGREGATE: &str = "llvm_dl.aggregate";
    pub(super) const NON_INTEGRAL: &str = "llvm_dl.non_integral";
    pub(super) const POINTER_FLAGS: &str = "llvm_dl.pointer_flags.";
    pub(super) const SPACE_NAME: &str = "llvm_dl.address_space_name.";
    /// MLIR's importer adds `i1:8` to every string, but LLVM aligns an `i1` that has no token like
    /// the next wider integer. This marks the strings where that makes a difference.
    pub(super) const IMPLICIT_I1: &str = "llvm_dl.implicit_i1";
}

/// The float types that have a token, by its width.
const FLOATS: [(u32, ir_attrs::FloatFormat); 5] = {
    use ir_attrs::FloatFormat::{F16, F32, F64, F80, F128};
    [(16, F16), (32, F32), (64, F64), (80, F80), (128, F128)]
};

fn property_of(role: SpaceRole) -> Property {
    match role {
        SpaceRole::Program => Property::ProgramMemorySpace,
        SpaceRole::Alloca => Property::AllocaMemorySpace,
        SpaceRole::Globals => Property::GlobalMemorySpace,
    }
}
