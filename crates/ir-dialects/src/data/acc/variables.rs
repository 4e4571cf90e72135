//! The variable that a data clause moves: `varPtr(%a : memref<f32>) varType(f32)`.

use ir_attrs::{Context, Entity, Result, Type};
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter, Value};

use crate::data::clauses::{parse_typed, print_typed, unfit};

fn is_pointer(ctx: &Context, ty: Type) -> bool {
    ty.as_memref(ctx).is_some() || Entity::from(ty).is_of_kind(ctx, "llvm.ptr")
}

/// The `varType` that goes without saying. Of other types, only their own dialect knows it.
fn implied_type(ctx: &Context, ty: Type) -> Option<Type> {
    ty.as_memref(ctx).map(|memref| memref.element_type())
}

/// Reads either keyword, since the type tells whether it is a pointer, and the `(` after it.
fn parse_opening(p: &mut OpParser<'_, '_>, [pointer, other]: [&str; 2]) -> Result<()> {
    if !p.eat_keyword(pointer) && !p.eat_keyword(other) {
        return Err(p.expected(&format!("`{pointer}` or `{other}`")));
    }
    p.expect("(")
}

fn print_opening(
    p: &mut OpPrinter<'_>,
    args: &PrintedArgs<'_>,
    [pointer, other]: [&str; 2],
) -> Result<Value> {
    let (op, &value) = (args.op(), args.values(0).first().ok_or_else(unfit)?);
    let is_pointer = is_pointer(op.context(), op.module().value_type(value));
    p.text(if is_pointer { pointer } else { other }).text("(");
    Ok(value)
}

const HOST: [&str; 2] = ["varPtr", "var"];
const DEVICE: [&str; 2] = ["accPtr", "accVar"];

/// `varPtr(%a`
pub(super) fn parse_host(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    parse_opening(p, HOST)?;
    p.operand().map(|operand| to.push_operand(0, operand))
}

pub(super) fn print_host(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    print_opening(p, args, HOST).map(|value| p.operand(value))
}

/// `memref<f32>) varType(f32)`
pub(super) fn parse_types(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let (ctx, ty) = (p.context(), p.ty()?);
    p.expect(")")?;
    let held = match p.eat_keyword("varType") {
        true => p.delimited("(", ")", |p| p.ty())?,
        false => implied_type(ctx, ty)
            .ok_or_else(|| p.expected("`varType`, as this type does not tell what it holds"))?,
    };
    to.push_type(0, ty);
    to.set_attr(1, ctx.type_attr(held));
    Ok(())
}

pub(super) fn print_types(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let (op, ctx) = (args.op(), args.op().context());
    let ty = op.module().types_of(args.values(0)).next().ok_or_else(unfit)?;
    let held = args.attr(1).and_then(|attr| attr.as_type(ctx)).ok_or_else(unfit)?;
    p.ty(ty).text(")");
    if implied_type(ctx, ty) != Some(held) {
        p.text(" varType(").ty(held).text(")");
    }
    Ok(())
}

/// `accPtr(%a : memref<f32>)`
pub(super) fn parse_device_copy(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    parse_opening(p, DEVICE)?;
    parse_typed(p, to, 0)?;
    p.expect(")")
}

pub(super) fn print_device_copy(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let value = print_opening(p, args, DEVICE)?;
    print_typed(p, &[value]);
    p.text(")");
    Ok(())
}

pub(super) fn parse_recipe(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    p.attr().map(|recipe| to.set_attr(0, recipe))
}

pub(super) fn print_recipe(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    p.attr(args.attr(0).ok_or_else(unfit)?);
    Ok(())
}
