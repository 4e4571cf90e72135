//! The `builtin` dialect: `module` and `unrealized_conversion_cast`. Registering any other dialect
//! registers this one too.

#[rustfmt::skip]
mod generated;
mod simplify;

pub use generated::*;
use ir_attrs::{Context, Result};

use crate::def::DialectDef;
use crate::verify::require_prefix;

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("builtin", OPS).hooks(crate::hooks! {
    ModuleOp { verify: verify_module, default_dialect: "builtin" }
    UnrealizedConversionCastOp { verify: verify_cast, fold: simplify::fold_cast }
});

/// Makes the dialect's operations known to `ctx`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn verify_module(op: ModuleOp<'_>) -> Result<()> {
    let entries = op.discardable_attributes().entries(op.context());
    entries.iter().try_for_each(|entry| require_prefix(op.op(), "attribute", entry.name))
}

fn verify_cast(op: UnrealizedConversionCastOp<'_>) -> Result<()> {
    if op.outputs().is_empty() { Err(op.error("needs at least one result")) } else { Ok(()) }
}
