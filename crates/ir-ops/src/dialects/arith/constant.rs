//! Constants: making them, reading them, and the names of their results.

use ir_attrs::{Attr, AttrKind, Result, Signedness, Type};

use super::{ConstantOp, MulIOp};
use crate::def::lookup_op;
use crate::{Module, Namer, Rewriter, Value};

/// Makes an `arith.constant` of the attribute's type.
///
/// # Errors
///
/// If the attribute has no type, or the dialect is not registered.
pub fn constant(rewriter: &mut Rewriter<'_, '_>, value: Attr) -> Result<Value> {
    ConstantOp::build(rewriter.context(), value).value(rewriter)
}

/// Makes an `arith.constant` of type `index`.
///
/// # Errors
///
/// If the dialect is not registered.
#[doc(alias = "ConstantIndexOp")]
pub fn constant_index(rewriter: &mut Rewriter<'_, '_>, value: i64) -> Result<Value> {
    constant(rewriter, rewriter.context().index_attr(value))
}

/// The dialect's [materializer](crate::def::DialectDef::materialize_constant), which others may
/// share: an `arith.constant`, or a `ub.poison` for `#ub.poison`.
///
/// # Errors
///
/// If the insertion point is in no block.
pub fn materialize_constant(
    rewriter: &mut Rewriter<'_, '_>,
    value: Attr,
    ty: Type,
) -> Result<Option<Value>> {
    let ctx = rewriter.context();
    #[cfg(feature = "ub")]
    if let Some(poison) = crate::dialects::ub::materialize_constant(rewriter, value, ty)? {
        return Ok(Some(poison));
    }
    let is_number = matches!(value.kind(), AttrKind::Integer | AttrKind::Float);
    let fits = value.ty(ctx) == Some(ty)
        && (is_number || value.as_elements(ctx).is_some())
        && ty.as_integer().is_none_or(|integer| integer.signedness() == Signedness::Signless)
        && lookup_op(ctx, ConstantOp::NAME).is_some();
    fits.then(|| constant(rewriter, value)).transpose()
}

/// The attribute that a value always equals, if a constant of any dialect defines it.
pub fn constant_value(module: &Module<'_>, value: Value) -> Option<Attr> {
    module.constant_value(value)
}

pub(super) fn verify(op: ConstantOp<'_>) -> Result<()> {
    let (ctx, value, ty) = (op.context(), op.value()?, op.result_types()[0]);
    if ty.as_integer().is_some_and(|integer| integer.signedness() != Signedness::Signless) {
        return Err(op.type_error([ty], "needs its integer type to be signless"));
    }
    if matches!(value.kind(), AttrKind::Integer | AttrKind::Float) {
        return Ok(());
    }
    let Some(elements) = value.as_elements(ctx) else {
        return Err(op.error("needs its value to be an integer, a float or elements"));
    };
    let is_splat = value.as_dense_elements(ctx).is_some() && elements.is_splat();
    if !is_splat && ty.as_vector(ctx).is_some_and(|vector| vector.is_scalable()) {
        return Err(op.error("needs all elements of a scalable vector to be the same"));
    }
    Ok(())
}

pub(super) fn name_result(op: ConstantOp<'_>, namer: &mut Namer) {
    namer.name_alike(op.op(), |namer| name_by_value(op, namer));
}

fn name_by_value(op: ConstantOp<'_>, namer: &mut Namer) {
    let (result, ty) = (op.result(), op.result_types()[0]);
    let Some(integer) = ConstantOp::VALUE.raw(op).and_then(|value| value.as_integer(op.context()))
    else {
        return namer.name(result, "cst");
    };
    let value = integer.value();
    match ty.as_integer() {
        Some(integer) if integer.width() == 1 => {
            namer.name(result, if value.is_zero() { "false" } else { "true" });
        }
        Some(integer) => namer.name_fmt(result, format_args!("c{value}_{integer}")),
        None => namer.name_fmt(result, format_args!("c{value}")),
    }
}

/// Names a constant multiple of `vector.vscale` as `%c4_vscale`.
pub(super) fn name_vscale_multiple(op: MulIOp<'_>, namer: &mut Namer) {
    let module = op.module();
    if op.result_types() != [Type::INDEX] {
        return;
    }
    let factor = |constant, scale| {
        module.defining_op(scale).filter(|scale| scale.name() == "vector.vscale")?;
        constant_value(module, constant)?.as_i64(op.context())
    };
    if let Some(factor) = factor(op.lhs(), op.rhs()).or_else(|| factor(op.rhs(), op.lhs())) {
        namer.name_fmt(op.result(), format_args!("c{factor}_vscale"));
    }
}
