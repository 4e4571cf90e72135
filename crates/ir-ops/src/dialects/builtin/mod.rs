//! The `builtin` dialect: `module` and `unrealized_conversion_cast`. Registering any other dialect
//! registers this one too.

mod generated;

pub use generated::*;
use ir_attrs::{Context, Result};

use crate::def::DialectDef;

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("builtin", OPS).hooks(crate::hooks! {
    ModuleOp { verify: verify_module, default_dialect: "builtin" }
    UnrealizedConversionCastOp { verify: verify_cast }
});

/// Makes the dialect's operations known to `ctx`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn verify_module(op: ModuleOp<'_>) -> Result<()> {
    let ctx = op.context();
    let mut names = op.attributes().entries(ctx).iter().map(|entry| entry.name.as_bytes(ctx));
    match names.find(|name| !name.contains(&b'.')) {
        Some(name) => Err(op.error(format_args!(
            "has the attribute `{}`, which lacks a dialect prefix",
            name.escape_ascii()
        ))),
        None => Ok(()),
    }
}

fn verify_cast(op: UnrealizedConversionCastOp<'_>) -> Result<()> {
    if op.outputs().is_empty() { Err(op.error("needs at least one result")) } else { Ok(()) }
}
