//! The `ub` dialect: poison values and unreachable code.

#[rustfmt::skip]
mod generated;

use ir_attrs::{Attr, Context, Result, Type};

pub use generated::*;

use crate::def::{AttrConstraint, DialectDef};
use crate::{Rewriter, Value};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("ub", OPS)
    .setup(|ctx| ctx.register_attr::<Poison>())
    .materialize_constant(materialize_constant);

/// Makes the dialect known to a context.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

/// Makes a `ub.poison` of type `ty`, if `value` is `#ub.poison`.
pub(crate) fn materialize_constant(
    rewriter: &mut Rewriter<'_, '_>,
    value: Attr,
    ty: Type,
) -> Result<Option<Value>> {
    let ctx = rewriter.context();
    let poison = value.downcast::<Poison>(ctx);
    poison.map(|_| PoisonOp::build(ctx).result_types(&[ty]).value(rewriter)).transpose()
}

ir_attrs::define_attr! {
    /// The attribute `#ub.poison`: a value that is poison throughout.
    #[derive(Copy)]
    #[doc(alias = "PoisonAttr")]
    pub struct Poison as "ub.poison";
}

const POISON_ATTR: AttrConstraint =
    AttrConstraint::new("`#ub.poison`", |ctx, attr| attr.downcast::<Poison>(ctx).is_some());
