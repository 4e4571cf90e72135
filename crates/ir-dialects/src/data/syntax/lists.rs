//! Lists of operands.

use ir_attrs::{Attr, Result};
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use super::{plain_string, require, unprintable};

/// Reads `{"name" = %value, ...}`, if it is next, as a directive's operands and their names.
pub(in crate::data) fn parse_named(
    p: &mut OpParser<'_, '_>,
    args: &mut ParsedArgs<'_>,
) -> Result<()> {
    let (ctx, mut names) = (p.context(), Vec::new());
    if is_at_named(p) {
        p.list("{", "}", |p| {
            names.push(ctx.string_attr(p.string()?));
            p.expect("=")?;
            p.operand().map(|operand| args.push_operand(0, operand))
        })?;
    }
    args.set_attr(1, ctx.array_attr(&names)?);
    Ok(())
}

/// Tells such a list from the op's `attr-dict`, which may stand in its place.
fn is_at_named(p: &mut OpParser<'_, '_>) -> bool {
    let start = p.offset();
    let is_list = p.eat("{") && p.peek() == b'"' && p.string().is_ok() && p.eat("=");
    let is_list = is_list && p.at_operand();
    p.seek(start);
    is_list
}

/// Writes what [`parse_named`] reads, with `open` for its `{`.
pub(in crate::data) fn print_named(
    p: &mut OpPrinter<'_>,
    args: &PrintedArgs<'_>,
    open: &str,
) -> Result<()> {
    let (names, values) = (names_of(args)?, args.values(0));
    if !values.is_empty() {
        p.text(open);
        p.separated(names.iter().zip(values), |p, (&name, &value)| {
            p.attr(name).text(" = ");
            p.operand(value);
        });
        p.text("}");
    }
    Ok(())
}

/// The strings in a directive's second argument, if there is one for each operand in its first.
pub(in crate::data) fn names_of<'a>(args: &PrintedArgs<'a>) -> Result<&'a [Attr]> {
    let ctx = args.op().context();
    let names = args.attr(1).and_then(|names| names.as_array(ctx)).ok_or_else(unprintable)?;
    require(names.len() == args.values(0).len())?;
    names.iter().try_for_each(|&name| plain_string(ctx, name).map(drop))?;
    Ok(names)
}

/// Reads `[1, %x]` as a directive's operands at `first`, and its constants after them.
pub(in crate::data) fn parse_indices(
    p: &mut OpParser<'_, '_>,
    args: &mut ParsedArgs<'_>,
    first: usize,
) -> Result<()> {
    let (mut constants, mut operands) = (Vec::new(), Vec::new());
    ir_ops::syntax::index_list::parse(p, ("[", "]"), &mut constants, &mut operands)?;
    operands.into_iter().for_each(|operand| args.push_operand(first, operand));
    args.set_attr(first + 1, p.context().dense_array(ir_attrs::Type::I64, &constants)?);
    Ok(())
}

/// Writes what [`parse_indices`] reads.
pub(in crate::data) fn print_indices(
    p: &mut OpPrinter<'_>,
    args: &PrintedArgs<'_>,
    first: usize,
) -> Result<()> {
    let (values, ctx) = (args.values(first), p.context());
    let constants = args.attr(first + 1).and_then(|it| it.as_dense_array_slice::<i64>(ctx));
    let constants = constants.unwrap_or_default();
    let dynamic = constants.iter().filter(|&&it| it == ir_attrs::Dim::DYNAMIC.to_raw());
    require(dynamic.count() == values.len())?;
    ir_ops::syntax::index_list::print(p, ("[", "]"), constants, values);
    Ok(())
}
