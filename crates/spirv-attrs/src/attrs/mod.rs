//! The attributes of the SPIR-V dialect that are not enums.
//!
//! Build one with [`Context::intern_attr`], and read one with [`Attr::downcast`](ir_attrs::Attr).

mod abi;
mod limits;
mod record;
mod target;

use ir_attrs::Context;

pub use abi::{
    CacheControlLoadIntel, CacheControlStoreIntel, EntryPointAbi, InterfaceVarAbi, Linkage,
};
pub use limits::{
    CooperativeMatrixPropertiesKhr, CooperativeMatrixPropertiesNv, ResourceLimits, WorkgroupSize,
};
pub use target::{TargetEnv, Vce};

pub(crate) fn register(ctx: &mut Context) {
    ctx.register_attr::<CacheControlLoadIntel>();
    ctx.register_attr::<CacheControlStoreIntel>();
    ctx.register_attr::<EntryPointAbi>();
    ctx.register_attr::<InterfaceVarAbi>();
    ctx.register_attr::<Linkage>();
    ctx.register_attr::<CooperativeMatrixPropertiesKhr>();
    ctx.register_attr::<CooperativeMatrixPropertiesNv>();
    ctx.register_attr::<ResourceLimits>();
    ctx.register_attr::<TargetEnv>();
    ctx.register_attr::<Vce>();
}
