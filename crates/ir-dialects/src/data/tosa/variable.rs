//! `tosa.variable`, which keeps its shape and its element type apart and shows them as one tensor.

use ir_attrs::{Attr, Context, Dim, Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use crate::data::clauses::{require, unfit};

pub(super) const FORMAT: &str =
    "$sym_name attr-dict custom<TypeOrValue>($var_shape, $type, $initial_value)";
pub(super) const TYPE_OR_VALUE: Directive = Directive::new("TypeOrValue", parse, print);

const UNKNOWN_SIZE: i64 = -1;

/// The attributes for the shape and the element type of `ty`.
fn split(ctx: &Context, ty: Type) -> Option<(Attr, Attr)> {
    let shaped = ty.as_shaped(ctx)?;
    let sizes = Vec::from_iter(shaped.shape()?.iter().map(|dim| dim.get().unwrap_or(UNKNOWN_SIZE)));
    let list = ctx.tensor_type(&[Dim::new(sizes.len() as i64)], Type::INDEX, None).ok()?;
    Some((ctx.dense_elements(list, &sizes).ok()?, ctx.type_attr(shaped.element_type())))
}

fn join(ctx: &Context, shape: Attr, element: Attr) -> Option<Type> {
    let dim = |size| if size == UNKNOWN_SIZE { Dim::DYNAMIC } else { Dim::new(size) };
    let sizes = shape.as_elements(ctx)?.to_slice::<i64>().ok()?;
    let dims = Vec::from_iter(sizes.iter().copied().map(dim));
    ctx.tensor_type(&dims, element.as_type(ctx)?, None).ok()
}

fn parse(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let (ctx, offset) = (p.context(), p.offset());
    let ty = if p.eat("=") {
        let value = p.attr()?;
        to.set_attr(2, value);
        value.ty(ctx)
    } else {
        Some(p.colon_type()?)
    };
    let parts = ty.and_then(|ty| split(ctx, ty));
    let (shape, element) =
        parts.ok_or_else(|| p.error_at(offset, "a variable needs a shaped type with a rank"))?;
    to.set_attr(0, shape);
    to.set_attr(1, element);
    Ok(())
}

fn print(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let ctx = args.op().context();
    let (shape, element) = args.attr(0).zip(args.attr(1)).ok_or_else(unfit)?;
    let ty = args.attr(2).map_or_else(|| join(ctx, shape, element), |value| value.ty(ctx));
    let ty = ty.ok_or_else(unfit)?;
    require(split(ctx, ty) == Some((shape, element)))?;
    match args.attr(2) {
        Some(value) => p.text("= ").attr(value),
        None => p.text(": ").ty(ty),
    };
    Ok(())
}
