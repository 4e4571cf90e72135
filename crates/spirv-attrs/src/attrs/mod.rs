//! The attributes of the SPIR-V dialect that are not enums.
//!
//! Build one with [`Context::intern_attr`], and read one with [`Attr::downcast`](ir_attrs::Attr).

mod abi;
mod limits;
mod record;
mod target;

use ir_attrs::Context;

pub use abi::{
    CacheControlLoadINTEL, CacheControlStoreINTEL, EntryPointABI, InterfaceVarABI, Linkage,
};
pub use limits::{
    CooperativeMatrixPropertiesKHR, CooperativeMatrixPropertiesNV, ResourceLimits, WorkgroupSize,
};
pub use target::{TargetEnv, Vce};

pub(crate) fn register(ctx: &mut Context) {
    ctx.register_attr::<CacheControlLoadINTEL>();
    ctx.register_attr::<CacheControlStoreINTEL>();
    ctx.register_attr::<EntryPointABI>();
    ctx.register_attr::<InterfaceVarABI>();
    ctx.register_attr::<Linkage>();
    ctx.register_attr::<CooperativeMatrixPropertiesKHR>();
    ctx.register_attr::<CooperativeMatrixPropertiesNV>();
    ctx.register_attr::<ResourceLimits>();
    ctx.register_attr::<TargetEnv>();
    ctx.register_attr::<Vce>();
}
