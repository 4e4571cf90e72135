//! The `complex` dialect: arithmetic on complex numbers.

#[rustfmt::skip]
mod generated;
mod number;

pub use generated::*;
use ir_attrs::{AttrKind, Context, Result, Type};
use ir_ops::Namer;
use ir_ops::def::DialectDef;
use ir_ops::dialects::arith;
pub use number::NumberAttr;

/// The dialect's definition.
pub static DIALECT: DialectDef =
    DialectDef::new("complex", OPS).setup(setup).hooks(ir_ops::hooks! {
        BitcastOp { verify: verify_bitcast }
        ConstantOp { verify: verify_constant, name_results: name_constant }
    });

/// Makes the dialect known to `ctx`, with `arith`, whose `fastmath` flags it uses.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn setup(ctx: &mut Context) {
    arith::register(ctx);
    ctx.register_attr::<NumberAttr>();
}

fn verify_bitcast(op: BitcastOp<'_>) -> Result<()> {
    let (ctx, types) = (op.context(), [op.operand_type(0), op.result_types()[0]]);
    if types[0] == types[1] {
        return Ok(());
    }
    let (part, whole) = match types.map(|ty| ty.as_complex(ctx)) {
        [Some(part), None] => (part, types[1]),
        [None, Some(part)] => (part, types[0]),
        _ => return Err(op.type_error(types, "needs a complex type on exactly one side")),
    };
    if whole == Type::INDEX || whole.bit_width() != part.bit_width().map(|width| width * 2) {
        return Err(op.type_error(types, "needs an integer or a float as wide as the complex type"));
    }
    Ok(())
}

fn verify_constant(op: ConstantOp<'_>) -> Result<()> {
    let (ctx, parts) = (op.context(), op.value()?);
    let part_type = op.result_types()[0].as_complex(ctx);
    let fits = |part: &ir_attrs::Attr| {
        matches!(part.kind(), AttrKind::Integer | AttrKind::Float) && part.ty(ctx) == part_type
    };
    if parts.len() != 2 || !parts.iter().all(fits) {
        return Err(op.error("needs its value to be two numbers of the result's element type"));
    }
    Ok(())
}

fn name_constant(op: ConstantOp<'_>, namer: &mut Namer) {
    namer.name(op.complex(), "cst");
}
