//! The `index` dialect: arithmetic on `index` values, whatever their width on the target.

#[rustfmt::skip]
mod generated;
mod simplify;

use ir_attrs::{Context, Result, Type};

pub use generated::*;

use crate::def::DialectDef;
use crate::{Namer, Op};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("index", OPS)
    .setup(setup)
    .materialize_constant(simplify::materialize_constant)
    .hooks(crate::hooks! {
        ConstantOp { name_results: name_constant }
        BoolConstantOp { name_results: name_bool }
        CastSOp | CastUOp { verify: verify_cast }
    });

/// Makes the dialect known to a context.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn setup(ctx: &mut Context) {
    ctx.register_attr::<IndexCmpPredicate>();
    crate::def::add_static_hooks(ctx, simplify::HOOKS);
}

fn name_constant(op: ConstantOp<'_>, namer: &mut Namer) {
    if let Ok(value) = op.value() {
        namer.name_fmt(op.result(), format_args!("idx{value}"));
    }
}

fn name_bool(op: BoolConstantOp<'_>, namer: &mut Namer) {
    if let Ok(value) = op.value() {
        namer.name(op.result(), if value { "true" } else { "false" });
    }
}

fn verify_cast(op: Op<'_>) -> Result<()> {
    if (op.operand_type(0) == Type::INDEX) == (op.result_types() == [Type::INDEX]) {
        return Err(op.error("needs exactly one of its operand and its result to be `index`"));
    }
    Ok(())
}
