//! The `math` dialect: roots, powers, logarithms, trigonometry, rounding and bit counts.

#[rustfmt::skip]
mod generated;
mod simplify;

use ir_attrs::Context;

pub use generated::*;

use crate::def::DialectDef;

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("math", OPS)
    .setup(setup)
    .materialize_constant(super::arith::materialize_constant);

/// Makes the dialect known to a context, with `arith`, whose `fastmath` flags it uses.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn setup(ctx: &mut Context) {
    super::arith::register(ctx);
    crate::def::add_static_hooks(ctx, simplify::HOOKS);
}
