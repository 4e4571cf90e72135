//! Which attributes can be the value of a constant of a type.

use ir_attrs::{Attr, AttrKind, AttrView, Context, Result, Type, TypeKind};
use ir_ops::Op;
use ir_ops::interfaces::BuildInterface;
use llvm_dl::{ArrayType, StructType, TargetType};
use rustc_hash::FxHashSet;

use super::{mismatch, unfit};
use crate::llvm::constraints::{is, is_scalable, lacks_zero};
use crate::llvm::{ConstantOp, UndefAttr, ZeroAttr, ZeroOp};

pub(super) static BUILD: BuildInterface = BuildInterface::new().result_types(|op| {
    let (ctx, value) = (op.context(), op.attribute(ConstantOp::VALUE.as_str())?);
    Some(vec![string_type(ctx, value).or_else(|| value.ty(ctx))?])
});

/// The array of bytes that holds `value`, if that is a string.
pub(super) fn string_type(ctx: &Context, value: Attr) -> Option<Type> {
    let length = value.as_string(ctx)?.as_bytes(ctx).len();
    ctx.intern_type(ArrayType::new(Type::I8, length as u64)).ok()
}

/// Checks that `ty` holds `value`, if that is a string.
pub(super) fn verify_string(op: Op<'_>, value: Attr, ty: Type) -> Result<()> {
    match string_type(op.context(), value) {
        Some(wanted) if wanted != ty => Err(mismatch(op, "the type of its string", ty, wanted)),
        _ => Ok(()),
    }
}

pub(super) fn verify(op: ConstantOp<'_>) -> Result<()> {
    let (op, ctx, value, ty) = (op.op(), op.context(), op.value()?, op.result_types()[0]);
    match value.kind() {
        AttrKind::Integer if ty.kind() == TypeKind::Integer => Ok(()),
        AttrKind::String => verify_string(op, value, ty),
        _ if is::<StructType>(ctx, ty) => verify_aggregate(op, value, ty),
        _ if is::<TargetType>(ctx, ty) => Err(unfit(op, "cannot have the target's type", ty)),
        AttrKind::Integer => Err(unfit(op, "holds an integer, and so cannot give", ty)),
        AttrKind::Float => verify_number(op, value.ty(ctx).unwrap_or(Type::NONE), ty),
        AttrKind::Array if is::<ArrayType>(ctx, ty) => verify_aggregate(op, value, ty),
        AttrKind::Array => Err(unfit(op, "holds an array, and so cannot give", ty)),
        _ => verify_elements(op, value, ty),
    }
}

/// The scalar at the bottom of nested arrays and vectors, and how many of them there are.
fn flattened(ctx: &Context, mut ty: Type) -> (Type, u64) {
    let mut count = 1u64;
    while let Some(array) = ty.downcast::<ArrayType>(ctx) {
        (ty, count) = (array.element_type(), count.saturating_mul(array.count()));
    }
    let lanes = ty.as_shaped(ctx).and_then(|vector| vector.element_count().ok());
    (ty.element_type_or_self(ctx), count.saturating_mul(lanes.unwrap_or(1)))
}

/// A float that LLVM lacks is held in an integer of its width.
fn verify_number(op: Op<'_>, given: Type, ty: Type) -> Result<()> {
    let (scalar, _) = flattened(op.context(), ty);
    let fits = match (given.kind(), scalar.kind()) {
        (TypeKind::Float, TypeKind::Float) => given == scalar,
        (TypeKind::Float, TypeKind::Integer) => given.bit_width() == scalar.bit_width(),
        (TypeKind::Integer, held) => held == TypeKind::Integer,
        _ => true,
    };
    if fits {
        return Ok(());
    }
    let given = given.display(op.context()).brief();
    Err(unfit(op, format_args!("holds numbers of {given}, and so cannot give"), ty))
}

fn verify_elements(op: Op<'_>, value: Attr, ty: Type) -> Result<()> {
    let ctx = op.context();
    let Some(elements) = value.as_elements(ctx) else {
        return Err(op.error("needs a number, a string, an array or elements as its value"));
    };
    let mut innermost = ty;
    while let Some(array) = innermost.downcast::<ArrayType>(ctx) {
        innermost = array.element_type();
    }
    if is_scalable(ctx, innermost) {
        if value.kind() != AttrKind::Dense || !elements.is_splat() {
            return Err(unfit(op, "needs a splat to fill the scalable", ty));
        }
    } else if ty.kind() != TypeKind::Vector && !is::<ArrayType>(ctx, ty) {
        return Err(unfit(op, "holds elements, and so must give a vector or an array, not", ty));
    } else if flattened(ctx, ty).1 != elements.len() {
        return Err(unfit(
            op,
            format_args!("holds {} elements, which do not fill", elements.len()),
            ty,
        ));
    }
    verify_number(op, elements.element_type(), ty)
}

/// Aliases can make a short text hold one part many times, so each is looked at once.
fn verify_aggregate(op: Op<'_>, value: Attr, ty: Type) -> Result<()> {
    let ctx = op.context();
    let (mut pending, mut seen) = (vec![(value, ty)], FxHashSet::default());
    while let Some((value, ty)) = pending.pop() {
        let items = value.as_array(ctx);
        let fields = ty.downcast::<StructType>(ctx).map(|it| it.fields().unwrap_or_default());
        let array = ty.downcast::<ArrayType>(ctx);
        let is_blank =
            value.downcast::<ZeroAttr>(ctx).is_some() || value.downcast::<UndefAttr>(ctx).is_some();
        match (items, fields, array) {
            _ if is_blank => {}
            (Some(items), Some(fields), _) if items.len() == fields.len() => {
                let parts = items.iter().copied().zip(fields.iter().copied());
                pending.extend(parts.filter(|&part| seen.insert(part)));
            }
            (Some(items), _, Some(array)) if items.len() as u64 == array.count() => {
                let parts = items.iter().map(|&item| (item, array.element_type()));
                pending.extend(parts.filter(|&part| seen.insert(part)));
            }
            (_, Some(_), _) | (_, _, Some(_)) => {
                return Err(unfit(op, "needs an array with an item for each member of", ty));
            }
            _ if !ty.is_number() => {
                return Err(unfit(
                    op,
                    "can fill only numbers, structs and arrays from an array, not",
                    ty,
                ));
            }
            _ if value.ty(ctx) == Some(ty)
                && matches!(value.kind(), AttrKind::Integer | AttrKind::Float) => {}
            _ => return Err(unfit(op, "has an item that is no number of its member's type,", ty)),
        }
    }
    Ok(())
}

pub(super) fn verify_zero(op: ZeroOp<'_>) -> Result<()> {
    match op.result_types()[0] {
        ty if lacks_zero(op.context(), ty) => Err(unfit(op.op(), "has no value for", ty)),
        _ => Ok(()),
    }
}

/// Whether every number in `value` is zero.
pub(super) fn is_zero(ctx: &Context, value: Attr) -> bool {
    let (mut pending, mut seen) = (vec![value], FxHashSet::default());
    while let Some(value) = pending.pop() {
        let is_zero = match value.view(ctx) {
            AttrView::Array(items) => {
                pending.extend(items.iter().filter(|&&item| seen.insert(item)));
                true
            }
            _ => is_zero_number(ctx, value) || has_only_zeros(ctx, value),
        };
        if !is_zero {
            return false;
        }
    }
    true
}

fn is_zero_number(ctx: &Context, value: Attr) -> bool {
    value.as_integer(ctx).is_some_and(|integer| integer.value().is_zero())
        || value.as_float(ctx).is_some_and(|float| float.is_zero())
}

fn has_only_zeros(ctx: &Context, value: Attr) -> bool {
    let stored = match value.view(ctx) {
        AttrView::Sparse(sparse) => sparse.values(),
        _ => value,
    };
    let Some(elements) = stored.as_elements(ctx) else { return false };
    let distinct = if elements.is_splat() { 1 } else { usize::MAX };
    elements.values::<Attr>().is_ok_and(|all| all.take(distinct).all(|it| is_zero_number(ctx, it)))
}
