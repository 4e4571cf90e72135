//! Pieces of syntax and of checks that several families of ops use.

use ir_attrs::{Attr, Context, DialectType, Dictionary, Name, Result, Type};
use ir_ops::def::Enum;
use ir_ops::{Op, OpParser, OpPrinter, OpState, Value};

use crate::enums::StorageClass;
use crate::ops::constraints::{component_count, is};
use crate::ops::{ConstantOp, SymbolList};
use crate::types::PointerType;

/// Reads a case, or flags, in quotes.
pub fn parse_quoted<E: Enum>(p: &mut OpParser<'_, '_>) -> Result<E> {
    let start = p.offset();
    let spelling = p.string()?;
    let spelling = String::from_utf8_lossy(&spelling);
    let bits = E::DEF.value_of(&spelling).map_err(|error| error.at(start))?;
    // In quotes, `None` stands only alone.
    let mut flags = spelling.split('|').map(str::trim);
    let value = E::from_bits(bits).filter(|_| bits == 0 || flags.all(|flag| flag != "None"));
    value.ok_or_else(|| p.error_at(start, format!("this is no `{}`", E::DEF.name())))
}

/// Reads a case, or flags, without quotes.
pub fn parse_bare<E: Enum>(p: &mut OpParser<'_, '_>) -> Result<E> {
    let value = if p.peek() == b'"' { None } else { E::from_bits(E::DEF.parse(p)?) };
    value.ok_or_else(|| p.expected(&format!("a case of `{}`, without quotes", E::DEF.name())))
}

/// Prints `before`, and then a case or flags in quotes.
pub fn print_quoted<E: Enum>(p: &mut OpPrinter<'_>, before: &str, value: E) {
    p.text(before).text("\"");
    E::DEF.print(p, value.bits());
    p.text("\"");
}

/// Reads an integer as an attribute of type `i32`.
pub fn parse_i32(p: &mut OpParser<'_, '_>) -> Result<Attr> {
    let (ctx, start) = (p.context(), p.offset());
    let attr = p.attr_of_type(Type::I32)?;
    attr.as_integer(ctx).map(|_| attr).ok_or_else(|| p.error_at(start, "expected an integer"))
}

/// Reads `(`, an item and `)`.
pub fn parenthesized<'a, 'c, T>(
    p: &mut OpParser<'a, 'c>,
    item: impl FnOnce(&mut OpParser<'a, 'c>) -> Result<T>,
) -> Result<T> {
    p.expect("(")?;
    let value = item(p)?;
    p.expect(")")?;
    Ok(value)
}

/// Reads `@a, @b`.
pub fn parse_symbols(p: &mut OpParser<'_, '_>) -> Result<SymbolList> {
    let mut names = vec![p.symbol_name()?];
    while p.eat(",") {
        names.push(p.symbol_name()?);
    }
    Ok(names.into_iter().collect())
}

pub fn print_symbols(p: &mut OpPrinter<'_>, names: &[Name]) {
    p.separated(names, |p, &name| _ = p.symbol_name(name));
}

/// Reads `: type`, where the type must be a pointer.
pub fn parse_pointer_type(p: &mut OpParser<'_, '_>) -> Result<(Type, StorageClass)> {
    p.expect(":")?;
    let start = p.offset();
    let ty = p.ty()?;
    let pointer = ty.downcast::<PointerType>(p.context());
    Ok((ty, pointer.ok_or_else(|| p.error_at(start, "expected a `!spirv.ptr`"))?.storage_class))
}

/// Reads an operand that points to a `pointee`, given before the type is known.
pub fn resolve_pointer(
    p: &mut OpParser<'_, '_>,
    (storage_class, operand): (StorageClass, ir_ops::Operand),
    pointee: Type,
) -> Result<Value> {
    let ty = p.context().intern_type(PointerType { pointee, storage_class });
    p.resolve(operand, ty.map_err(|error| error.at(operand.offset()))?)
}

/// Reads `attributes {...}`, if it is there.
pub fn parse_keyword_extras(p: &mut OpParser<'_, '_>) -> Result<Dictionary> {
    if p.eat_keyword("attributes") { p.dictionary() } else { Ok(Dictionary::EMPTY) }
}

/// Adds the entries of a `{...}` to an op, none of which the rest of its syntax may have given.
pub fn add_extras(p: &OpParser<'_, '_>, state: &mut OpState<'_>, extras: Dictionary) -> Result<()> {
    let ctx = p.context();
    if let Some(entry) = extras.entries(ctx).iter().find(|it| state.property(it.name).is_some()) {
        let name = entry.name.as_bytes(ctx).escape_ascii();
        return Err(p.op_error(format_args!("is given `{name}` twice")));
    }
    state.add_attributes(ctx, extras);
    Ok(())
}

/// Reads an optional `{...}`, and adds its entries as [`add_extras`] does.
pub fn parse_extras(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let extras = p.optional_dictionary()?;
    add_extras(p, state, extras)
}

/// Fails, and so has the op printed in the generic form, if its syntax would drop an attribute.
pub fn has_no_extras(op: Op<'_>) -> Result<()> {
    ensure!(
        op,
        op.discardable_attributes().is_empty(),
        "has attributes that its syntax has no room for"
    );
    Ok(())
}

/// `ty` as the kind of type that the op needs.
pub fn kind_of<'m, T: DialectType>(op: Op<'m>, ty: Type) -> Result<&'m T> {
    let ctx = op.context();
    ty.downcast(ctx).ok_or_else(|| {
        op.error(format_args!("needs a `!{}`, but has {}", T::NAME, ty.display(ctx).brief()))
    })
}

/// The type of a value, as the kind of type that the op needs.
pub fn value_as<'m, T: DialectType>(op: Op<'m>, value: Value) -> Result<&'m T> {
    kind_of(op, type_of(op, value))
}

#[inline]
pub fn type_of(op: Op<'_>, value: Value) -> Type {
    op.module().value_type(value)
}

/// Checks the type of the part of `op` that `what` names.
#[inline]
pub fn expect_type(op: Op<'_>, what: &str, found: Type, wanted: Type) -> Result<()> {
    let show = |ty: Type| ty.display(op.context()).brief();
    ensure!(op, found == wanted, "needs {what} to be {}, but has {}", show(wanted), show(found));
    Ok(())
}

/// Checks a number of rows, columns or components.
pub fn expect_count(
    op: Op<'_>,
    what: &str,
    found: impl Into<u64>,
    wanted: impl Into<u64>,
) -> Result<()> {
    let (found, wanted) = (found.into(), wanted.into());
    ensure!(op, found == wanted, "needs {wanted} {what}, but has {found}");
    Ok(())
}

/// The size in bits of a scalar, vector or pointer.
pub fn total_width(ctx: &Context, ty: Type) -> u64 {
    if is::<PointerType>(ctx, ty) {
        return 64;
    }
    let width = ty.element_type_or_self(ctx).bit_width().unwrap_or(0);
    component_count(ctx, ty).saturating_mul(width.into())
}

/// The value of an integer `spirv.Constant`, cut to the 32 bits that SPIR-V's literals have.
pub fn constant_i32(op: Op<'_>, value: Value) -> Option<i32> {
    // By name, as the constant may have a property from another release.
    let constant = op.module().defining_op(value).filter(|it| it.name() == ConstantOp::NAME)?;
    let constant = ConstantOp::from_dictionary(op.context(), constant.properties()).ok()?;
    let bits = constant.value().ok()?.as_integer(op.context())?.value();
    bits.resize_signed(32).to_i64()?.try_into().ok()
}
