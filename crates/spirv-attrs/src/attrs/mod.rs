//! The attributes of the SPIR-V dialect that are not enums.
//!
//! Build one with [`Context::intern_attr`], and read one with [`Attr::downcast`](ir_attrs::Attr).

mod abi;
mod limits;
mod target;

use ir_attrs::{Context, DialectAttr, ParamKind, ParamValue, Parser, Result};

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

/// Reads an attribute of the kind `A`, in full or as only what follows its name.
fn parse_stripped<A: DialectAttr + Clone>(p: &mut Parser<'_>) -> Result<A> {
    let attr = p.stripped_attr::<A>()?;
    attr.downcast(p.context()).cloned().ok_or_else(|| p.expected(A::NAME))
}

/// A field that is an enum, and is written as the enum's attribute with no name: `<Case>`.
fn stripped<E: DialectAttr + ParamValue + Clone>() -> ParamKind {
    ParamKind::Custom {
        parse: |p| parse_stripped::<E>(p).map(|case| case.to_param()),
        print: |p, param| _ = E::from_param(p.context(), param).inspect(|case| case.print(p)),
    }
}
