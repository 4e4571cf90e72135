//! The `ub` dialect: poison values and unreachable code.

#[rustfmt::skip]
mod generated;

use ir_attrs::Context;

pub use generated::*;

use crate::def::{AttrConstraint, DialectDef};

/// The dialect's definition.
pub static DIALECT: DialectDef =
    DialectDef::new("ub", OPS).setup(|ctx| ctx.register_attr::<Poison>());

/// Makes the dialect known to a context.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

ir_attrs::define_attr! {
    /// The attribute `#ub.poison`: a value that is poison throughout.
    #[derive(Copy)]
    #[doc(alias = "PoisonAttr")]
    pub struct Poison as "ub.poison";
}

const POISON_ATTR: AttrConstraint =
    AttrConstraint::new("`#ub.poison`", |ctx, attr| attr.downcast::<Poison>(ctx).is_some());
