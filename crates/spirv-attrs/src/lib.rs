#![doc = include_str!("../README.md")]

pub mod attrs;
mod availability;
pub mod enums;
pub mod generic;
#[doc(hidden)]
pub mod grammar;
pub mod layout;
pub mod ops;
pub mod requirements;
pub mod types;

pub use availability::Availability;
use ir_attrs::{Context, DialectAttr};
pub use {ir_attrs, ir_ops};

/// The name of the attribute that gives a module its [`attrs::TargetEnv`].
#[doc(alias = "getTargetEnvAttrName")]
pub const TARGET_ENV: &str = attrs::TargetEnv::NAME;
/// The name of the attribute that gives a function its [`attrs::EntryPointABI`].
#[doc(alias = "getEntryPointABIAttrName")]
pub const ENTRY_POINT_ABI: &str = attrs::EntryPointABI::NAME;
/// The name of the attribute that gives an argument its [`attrs::InterfaceVarABI`].
#[doc(alias = "getInterfaceVarABIAttrName")]
pub const INTERFACE_VAR_ABI: &str = attrs::InterfaceVarABI::NAME;

/// Makes the dialect's ops, types and attributes known to `ctx`. Doing so again changes nothing.
pub fn register(ctx: &mut Context) {
    ops::DIALECT.register(ctx);
}
