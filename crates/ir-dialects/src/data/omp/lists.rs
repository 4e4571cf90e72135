//! Clauses that list operands, each with something that goes with it.

use ir_attrs::{Attr, Result, Type};
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter, Value};

use crate::data::clauses::{
    EnumKind, case_of, items, one_each, parse_each, parse_typed, print_each, print_typed, require,
    unfit,
};

/// The group of operands that holds the members of an `omp.map.info`.
const MEMBERS: usize = 2;

/// Reads entries that each give an attribute, which become the third argument.
fn parse_with_attrs(
    p: &mut OpParser<'_, '_>,
    to: &mut ParsedArgs<'_>,
    entry: fn(&mut OpParser<'_, '_>, &mut ParsedArgs<'_>) -> Result<Attr>,
) -> Result<()> {
    let mut attrs = Vec::new();
    parse_each(p, |p| entry(p, to).map(|attr| attrs.push(attr)))?;
    p.context().array_attr(&attrs).map(|attrs| to.set_attr(2, attrs))
}

fn print_with_attrs(
    p: &mut OpPrinter<'_>,
    args: &PrintedArgs<'_>,
    entry: fn(&mut OpPrinter<'_>, Value, Attr) -> Result<()>,
) -> Result<()> {
    let values = args.values(0);
    require(!values.is_empty())?;
    let attrs = one_each(args.op().context(), args.attr(2), values.len())?;
    print_each(p, values.iter().zip(attrs), |p, (&value, &attr)| entry(p, value, attr))
}

/// The operands of the first argument, each with that of the third.
fn pairs<'a>(
    args: &PrintedArgs<'a>,
) -> Result<impl Iterator<Item = (&'a Value, &'a Value)> + use<'a>> {
    let (first, second) = (args.values(0), args.values(2));
    require(first.len() == second.len()).map(|()| first.iter().zip(second))
}

/// `%a : type -> 64 : i64`
pub(super) fn parse_aligned(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    parse_with_attrs(p, to, |p, to| {
        parse_typed(p, to, 0)?;
        p.expect("->")?;
        p.attr()
    })
}

pub(super) fn print_aligned(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    print_with_attrs(p, args, |p, value, alignment| {
        print_typed(p, &[value]);
        p.text(" -> ").attr(alignment);
        Ok(())
    })
}

/// `%a -> @copy : type`
pub(super) fn parse_copyprivate(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    parse_with_attrs(p, to, |p, to| {
        to.push_operand(0, p.operand()?);
        p.expect("->")?;
        let function = p.symbol_ref()?;
        to.push_type(1, p.colon_type()?);
        Ok(function)
    })
}

pub(super) fn print_copyprivate(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    print_with_attrs(p, args, |p, value, function| {
        p.operand(value);
        p.text(" -> ").attr(function).text(" : ");
        p.value_types(&[value]);
        Ok(())
    })
}

/// `taskdependin -> %a : type`
pub(super) fn parse_depend(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    parse_with_attrs(p, to, |p, to| {
        let kind = EnumKind::named(p.context(), "omp.clause_task_depend")?.parse(p)?;
        p.expect("->")?;
        parse_typed(p, to, 0).map(|()| kind)
    })
}

pub(super) fn print_depend(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    print_with_attrs(p, args, |p, value, kind| {
        let case = case_of(p.context(), Some(kind))?;
        p.text(case).text(" -> ");
        print_typed(p, &[value]);
        Ok(())
    })
}

/// `%allocator : type -> %a : type`
pub(super) fn parse_allocate(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    parse_each(p, |p| {
        parse_typed(p, to, 2)?;
        p.expect("->")?;
        parse_typed(p, to, 0)
    })
}

pub(super) fn print_allocate(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    p.separated(pairs(args)?, |p, (&value, &allocator)| {
        print_typed(p, &[allocator]);
        p.text(" -> ");
        print_typed(p, &[value]);
    });
    Ok(())
}

/// `%a = %step : type`
pub(super) fn parse_linear(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    parse_each(p, |p| {
        to.push_operand(0, p.operand()?);
        p.expect("=")?;
        to.push_operand(2, p.operand()?);
        p.colon_type().map(|ty| to.push_type(1, ty))
    })
}

pub(super) fn print_linear(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    p.separated(pairs(args)?, |p, (&value, &step)| {
        p.operand(value);
        p.text(" = ");
        p.operand(step);
        p.text(" : ");
        p.value_types(&[value]);
    });
    Ok(())
}

/// `[0], [1, 2]`: the path to each member.
pub(super) fn parse_members(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let (ctx, mut paths) = (p.context(), Vec::new());
    parse_each(p, |p| {
        let mut path = Vec::new();
        p.list("[", "]", |p| p.integer().map(|index| path.push(ctx.i64_attr(index))))?;
        ctx.array_attr(&path).map(|path| paths.push(path))
    })?;
    ctx.array_attr(&paths).map(|paths| to.set_attr(0, paths))
}

pub(super) fn print_members(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let ctx = args.op().context();
    let paths = items(ctx, args.attr(0))?;
    // MLIR reads the clause only if it has both paths and members.
    let sizes = args.op().property("operandSegmentSizes");
    let members = sizes.and_then(|it| it.as_dense_array_slice::<i32>(ctx)?.get(MEMBERS).copied());
    require(!paths.is_empty() && members != Some(0))?;
    print_each(p, paths, |p, &path| {
        p.text("[");
        print_each(p, items(ctx, Some(path))?, |p, index| {
            require(index.ty(ctx) == Some(Type::I64))?;
            p.integer(index.as_i64(ctx).ok_or_else(unfit)?);
            Ok(())
        })?;
        p.text("]");
        Ok(())
    })
}
