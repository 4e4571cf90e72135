//! The `math` dialect: roots, powers, logarithms, trigonometry, rounding and bit counts.

#[rustfmt::skip]
mod generated;

use ir_attrs::Context;

pub use generated::*;

use crate::def::DialectDef;

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("math", OPS).setup(super::arith::register);

/// Makes the dialect known to a context, with `arith`, whose `fastmath` flags it uses.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}
