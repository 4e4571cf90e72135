//! The operands of compute and data constructs. Each directive's first two arguments are the
//! operands and their types.

use ir_attrs::{Attr, Result};
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use super::by_device::{self, Groups, parse_clause, parse_device, print_clause, print_device};
use crate::data::clauses::{
    items, one_each, parse_each, parse_typed, parse_typed_list, print_each, print_typed, require,
};

fn parse_single(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<Attr> {
    parse_typed(p, to, 0)?;
    parse_device(p)
}

/// `%a : i32, %b : i32 [#device]`
pub(super) fn parse_singles(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let mut devices = Vec::new();
    parse_each(p, |p| parse_single(p, to).map(|device| devices.push(device)))?;
    p.context().array_attr(&devices).map(|devices| to.set_attr(2, devices))
}

pub(super) fn print_singles(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    require(!args.values(0).is_empty())?;
    print_any_singles(p, args)
}

fn print_any_singles(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let devices = one_each(args.op().context(), args.attr(2), args.values(0).len())?;
    print_each(p, args.values(0).iter().zip(devices), |p, (&value, &device)| {
        print_typed(p, &[value]);
        print_device(p, device)
    })
}

/// The same, in a clause that may be a bare keyword.
pub(super) fn parse_optional_singles(
    p: &mut OpParser<'_, '_>,
    to: &mut ParsedArgs<'_>,
) -> Result<()> {
    let (ctx, mut devices) = (p.context(), Vec::new());
    let bare = parse_clause(p, |p| parse_single(p, to).map(|device| devices.push(device)))?;
    if !devices.is_empty() {
        to.set_attr(2, ctx.array_attr(&devices)?);
    }
    if devices.is_empty() || !bare.is_empty() {
        to.set_attr(3, ctx.array_attr(&bare)?);
    }
    Ok(())
}

pub(super) fn print_optional_singles(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    print_clause(p, args.attr(3), args.values(0).len(), |p| print_any_singles(p, args))
}

/// `{%a : i32, %b : i32}, {%c : i32} [#device]`
pub(super) fn parse_groups(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let mut groups = Groups::default();
    parse_each(p, |p| groups.parse_one(p, to, |_, _| Ok(())))?;
    groups.store(p.context(), to, 2)
}

pub(super) fn print_groups(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    require(!args.values(0).is_empty())?;
    by_device::print_groups(p, args, 2, |_| Ok(""))
}

/// Groups, each of which may start with `devnum:`.
pub(super) fn parse_wait(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let (ctx, mut groups, mut numbered) = (p.context(), Groups::default(), Vec::new());
    let bare = parse_clause(p, |p| {
        groups.parse_one(p, to, |p, place| {
            let has_number = place == 0 && p.eat_keyword("devnum");
            numbered.extend((place == 0).then_some(Attr::bool(has_number)));
            if has_number { p.expect(":") } else { Ok(()) }
        })
    })?;
    if !numbered.is_empty() {
        groups.store(ctx, to, 2)?;
        to.set_attr(4, ctx.array_attr(&numbered)?);
    }
    ctx.array_attr(&bare).map(|bare| to.set_attr(5, bare))
}

pub(super) fn print_wait(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let ctx = args.op().context();
    let numbered = one_each(ctx, args.attr(4), items(ctx, args.attr(2))?.len())?;
    print_clause(p, args.attr(5), numbered.len(), |p| {
        by_device::print_groups(p, args, 2, |place| {
            let has_number = place.in_group == 0 && numbered[place.group] == Attr::TRUE;
            Ok(if has_number { "devnum: " } else { "" })
        })
    })
}

/// `(%a, %b : i32, i64)`, or nothing, which sets a flag.
pub(super) fn parse_or_flag(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    if !p.eat("(") {
        to.set_attr(2, Attr::UNIT);
        return Ok(());
    }
    parse_typed_list(p, to, 0)?;
    p.expect(")")
}

pub(super) fn print_or_flag(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    require(args.attr(2).is_some() == args.values(0).is_empty())?;
    if args.attr(2).is_none() {
        p.text("(");
        print_typed(p, args.values(0));
        p.text(")");
    }
    Ok(())
}
