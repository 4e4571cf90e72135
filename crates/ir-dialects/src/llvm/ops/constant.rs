//! Which attributes can be the value of a constant of a type.

use ir_attrs::{Attr, AttrKind, AttrView, Context, Result, Type, TypeKind};
use ir_ops::Op;
use ir_ops::interfaces::BuildInterface;
use llvm_dl::{ArrayType, PpcFp128Type, StructType, TargetType};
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
        _ if is::<StructType>(ctx, ty) => verify_struct(op, value, ty),
        _ if is::<TargetType>(ctx, ty) => Err(unfit(op, "cannot have the target's type", ty)),
        AttrKind::Integer | AttrKind::Float => {
            verify_number(op, value.ty(ctx).unwrap_or(Type::NONE), ty)
        }
        AttrKind::Array => verify_array(op, value, ty),
        _ => verify_elements(op, value, ty),
    }
}

/// A float that LLVM lacks is held in an integer of its width.
fn verify_number(op: Op<'_>, given: Type, held: Type) -> Result<()> {
    let fits = match (given.kind(), held.kind()) {
        (TypeKind::Float, TypeKind::Integer) => given.bit_width() == held.bit_width(),
        (TypeKind::Float, TypeKind::Float) => given == held,
        (TypeKind::Float, _) => !is::<PpcFp128Type>(op.context(), held),
        (_, held) => held == TypeKind::Integer,
    };
    if fits {
        return Ok(());
    }
    let given = given.display(op.context()).brief();
    Err(unfit(op, format_args!("holds a value of {given}, which cannot stand for one of"), held))
}

fn verify_elements(op: Op<'_>, value: Attr, ty: Type) -> Result<()> {
    let ctx = op.context();
    let Some(elements) = value.as_elements(ctx) else {
        return Err(op.error("needs a number, a string, an array or elements as its value"));
    };
    let (mut innermost, mut count) = (ty, 1u64);
    while let Some(array) = innermost.downcast::<ArrayType>(ctx) {
        (innermost, count) = (array.element_type(), count.saturating_mul(array.count()));
    }
    if is_scalable(ctx, innermost) {
        let is_splat = value.kind() == AttrKind::Dense && elements.is_splat();
        return if is_splat {
            Ok(())
        } else {
            Err(unfit(op, "needs a splat to fill the scalable", ty))
        };
    }
    if ty.kind() != TypeKind::Vector && !is::<ArrayType>(ctx, ty) {
        return Err(unfit(op, "holds elements, and so must give a vector or an array, not", ty));
    }
    let lanes = innermost.as_shaped(ctx).and_then(|vector| vector.element_count().ok());
    if count.saturating_mul(lanes.unwrap_or(1)) != elements.len() {
        return Err(unfit(
            op,
            format_args!("holds {} elements, which do not fill", elements.len()),
            ty,
        ));
    }
    match elements.element_type() {
        given if matches!(given.kind(), TypeKind::Integer | TypeKind::Float) => {
            verify_number(op, given, innermost.element_type_or_self(ctx))
        }
        _ => Ok(()),
    }
}

/// The items of `value`, if it is an array with one for each member of the struct or array `ty`.
fn items_for<'m>(op: Op<'m>, value: Attr, ty: Type) -> Result<&'m [Attr]> {
    let ctx = op.context();
    let fields =
        ty.downcast::<StructType>(ctx).map(|it| it.fields().unwrap_or_default().len() as u64);
    let count = fields.or_else(|| ty.downcast(ctx).map(ArrayType::count));
    let items = value.as_array(ctx).filter(|items| Some(items.len() as u64) == count);
    items.ok_or_else(|| unfit(op, "needs an array with an item for each member of", ty))
}

fn verify_struct(op: Op<'_>, value: Attr, ty: Type) -> Result<()> {
    let (ctx, items) = (op.context(), items_for(op, value, ty)?);
    let fields = ty.downcast(ctx).and_then(StructType::fields).unwrap_or_default();
    let is_number = |item: Attr| matches!(item.kind(), AttrKind::Integer | AttrKind::Float);
    match items
        .iter()
        .zip(fields)
        .position(|(&item, &field)| !is_number(item) || item.ty(ctx) != Some(field))
    {
        Some(index) => {
            Err(unfit(op, format_args!("needs item {index} to be a number of type"), fields[index]))
        }
        None => Ok(()),
    }
}

/// An array attribute is only for arrays of structs, which no elements attribute can hold.
fn verify_array(op: Op<'_>, value: Attr, ty: Type) -> Result<()> {
    let ctx = op.context();
    let is_blank = |item: Attr| {
        item.downcast::<ZeroAttr>(ctx).is_some() || item.downcast::<UndefAttr>(ctx).is_some()
    };
    // Aliases can make a short text hold one part many times.
    let (mut pending, mut seen) = (vec![(value, ty)], FxHashSet::default());
    while let Some((value, ty)) = pending.pop() {
        if is::<StructType>(ctx, ty) {
            items_for(op, value, ty)?;
            continue;
        }
        let element = ty.downcast(ctx).map(ArrayType::element_type);
        let element = element.filter(|&it| is::<StructType>(ctx, it) || is::<ArrayType>(ctx, it));
        let element = element
            .ok_or_else(|| unfit(op, "holds an array, and so must give structs, not", ty))?;
        let parts = items_for(op, value, ty)?.iter().map(|&item| (item, element));
        pending.extend(parts.filter(|&part| !is_blank(part.0) && seen.insert(part)));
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
