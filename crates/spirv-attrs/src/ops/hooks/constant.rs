//! Constants, whose attribute must suit their type.

use ir_attrs::{Attr, AttrKind, Context, Result, Signedness, Type, TypeKind};
use ir_ops::def::Hooks;
use ir_ops::{Namer, Op, OpParser, OpPrinter, OpState};

use super::shared::{expect_count, expect_type, has_no_extras, kind_of};
use crate::ops::constraints::is;
use crate::ops::{ConstantOp, EXTConstantCompositeReplicateOp};
use crate::types::{ArrayType, CooperativeMatrixType, TensorArmType, is_composite, member_type};

pub static HOOKS: &[Hooks] = ir_ops::hooks! {
    ConstantOp { parse: parse, print: print, verify: verify, name_results: name }
    EXTConstantCompositeReplicateOp { verify: verify_replicate }
};

fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, value) = (p.context(), p.attr()?);
    let mut ty = value.ty(ctx).unwrap_or(Type::NONE);
    if ty == Type::NONE || ty.kind() == TypeKind::Tensor {
        ty = p.colon_type()?;
    }
    // MLIR prints an array type after a vector too, though it cannot read it there.
    if (is::<TensorArmType>(ctx, ty) || ty.kind() == TypeKind::Vector) && p.eat(":") {
        ty = p.ty()?;
    }
    state.set_raw(ctx, ConstantOp::VALUE, value);
    state.result_types.push(ty);
    Ok(())
}

fn print(p: &mut OpPrinter<'_>, op: ConstantOp<'_>) -> Result<()> {
    has_no_extras(op.op())?;
    p.text(" ").attr(op.value()?);
    let ty = op.result_types()[0];
    if is::<ArrayType>(op.context(), ty) {
        p.text(" : ").ty(ty);
    }
    Ok(())
}

fn verify(op: ConstantOp<'_>) -> Result<()> {
    verify_value(op.op(), op.value()?, op.result_types()[0])
}

/// The context's limit on the depth of attributes bounds the recursion.
fn verify_value(op: Op<'_>, value: Attr, ty: Type) -> Result<()> {
    let ctx = op.context();
    if is::<CooperativeMatrixType>(ctx, ty) {
        let is_splat = value.as_dense_elements(ctx).is_some_and(|dense| dense.is_splat());
        ensure!(op, is_splat, "needs a splat for a cooperative matrix");
    }
    if let Some(items) = value.as_array(ctx) {
        let element = kind_of::<ArrayType>(op, ty)?.element;
        return items.iter().try_for_each(|&item| verify_value(op, item, element));
    }
    let found = value.ty(ctx).unwrap_or(Type::NONE);
    let is_numbers = matches!(value.kind(), AttrKind::Dense | AttrKind::Sparse);
    let is_number = matches!(value.kind(), AttrKind::Integer | AttrKind::Float);
    ensure!(op, is_number || is_numbers, "cannot hold {}", value.display(ctx).brief());
    let Some(shaped) = found.as_shaped(ctx).filter(|_| is::<ArrayType>(ctx, ty)) else {
        return expect_type(op, "its value", found, ty);
    };
    let (mut element, mut count) = (ty, 1u64);
    while let Some(array) = element.downcast::<ArrayType>(ctx) {
        (element, count) = (array.element, count.saturating_mul(array.length.into()));
    }
    ensure!(op, element.bit_width().is_some(), "needs arrays of scalars to hold dense elements");
    expect_type(op, "the elements of its value", shaped.element_type(), element)?;
    let given = shaped.element_count().map_err(|error| op.locate(error))?;
    expect_count(op, "elements in its value", given, count)
}

fn name(op: ConstantOp<'_>, namer: &mut Namer) {
    namer.name_alike(op.op(), |namer| name_by_value(op, namer));
}

fn name_by_value(op: ConstantOp<'_>, namer: &mut Namer) {
    let (ctx, result, ty) = (op.context(), op.constant(), op.result_types()[0]);
    let integer = op.value().ok().and_then(|value| value.as_integer(ctx)).map(|it| it.value());
    if let (Some(value), Some(kind)) = (integer, ty.as_integer()) {
        let number = match kind.signedness() {
            Signedness::Unsigned => value.to_u64().map(i128::from),
            _ => value.to_i128(),
        };
        match number.unwrap_or_default() {
            0 if kind.width() == 1 => namer.name(result, "false"),
            _ if kind.width() == 1 => namer.name(result, "true"),
            number => namer.name_fmt(result, format_args!("cst{number}_{kind}")),
        }
    } else if let Some(format) = ty.as_float() {
        namer.name_fmt(result, format_args!("cst_{}", format.name()));
    } else if let Some(vector) = ty.as_vector(ctx)
        && let Some(length) = vector.shape().first()
    {
        let element = vector.element_type().display(ctx);
        namer.name_fmt(result, format_args!("cst_vec_{length}x{element}"));
    } else {
        namer.name(result, "cst");
    }
}

/// Whether `value` is of type `ty`, where an array attribute goes by its length and first item.
fn has_type(ctx: &Context, mut value: Attr, mut ty: Type) -> bool {
    while let Some(items) = value.as_array(ctx) {
        let array = ty.downcast::<ArrayType>(ctx).filter(|array| array.stride.is_none());
        match (items.first(), array) {
            (Some(&first), Some(array)) if items.len() == array.length as usize => {
                (value, ty) = (first, array.element);
            }
            _ => return false,
        }
    }
    value.ty(ctx) == Some(ty)
}

fn verify_replicate(op: EXTConstantCompositeReplicateOp<'_>) -> Result<()> {
    /// A named struct can be its own first member.
    const MAX_DEPTH: usize = 1024;
    let (ctx, value) = (op.context(), op.value()?);
    let first = |&ty: &Type| member_type(ctx, ty, 0).filter(|_| is_composite(ctx, ty));
    let mut members = std::iter::successors(first(&op.result_types()[0]), first).take(MAX_DEPTH);
    let fits = members.any(|ty| has_type(ctx, value, ty));
    ensure!(op, fits, "needs a value with the type of its result's members, at some depth");
    Ok(())
}
