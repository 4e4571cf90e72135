//! The `ub` dialect: poison values and unreachable code.

mod generated;

use ir_attrs::{Context, DialectAttr, Parser, Printer, Result};

pub use generated::*;

use crate::def::{AttrConstraint, DialectDef};

/// The dialect's definition.
pub static DIALECT: DialectDef =
    DialectDef::new("ub", OPS).setup(|ctx| ctx.register_attr::<Poison>());

/// Makes the dialect known to a context.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

/// The attribute `#ub.poison`: a value that is poison throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "PoisonAttr")]
pub struct Poison;

impl DialectAttr for Poison {
    const NAME: &'static str = "ub.poison";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        if p.eat("<") {
            p.expect(">")?;
        }
        Ok(Self)
    }

    fn print(&self, _: &mut Printer<'_>) {}

    fn for_each_child(&self, _: &mut dyn FnMut(ir_attrs::Entity)) {}
}

const POISON_ATTR: AttrConstraint =
    AttrConstraint::new("`#ub.poison`", |ctx, attr| attr.downcast::<Poison>(ctx).is_some());
