//! The clauses of `acc.routine`.

use ir_attrs::{Attr, AttrKind, Result};
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use super::by_device::{parse_clause, parse_device, print_clause, print_device};
use crate::data::clauses::{items, one_each, parse_each, print_each, require};

/// The attributes of the argument at `at`, each with its device from the argument at `devices`.
fn with_devices(args: &PrintedArgs<'_>, at: usize, devices: usize) -> Result<Vec<(Attr, Attr)>> {
    let ctx = args.op().context();
    let values = items(ctx, args.attr(at))?;
    let devices = one_each(ctx, args.attr(devices), values.len())?;
    Ok(values.iter().copied().zip(devices.iter().copied()).collect())
}

fn print_entries(p: &mut OpPrinter<'_>, label: &str, entries: &[(Attr, Attr)]) -> Result<()> {
    print_each(p, entries, |p, &(value, device)| {
        p.text(label).attr(value);
        print_device(p, device)
    })
}

/// `@symbol [#device], "name"`. The arguments are the symbols, the strings, and the devices of each.
pub(super) fn parse_bind(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let mut lists: [Vec<Attr>; 4] = Default::default();
    parse_each(p, |p| {
        let (offset, name) = (p.offset(), p.attr()?);
        let at = match name.kind() {
            AttrKind::SymbolRef => 0,
            AttrKind::String => 1,
            _ => return Err(p.error_at(offset, "expected a symbol or a string")),
        };
        lists[at].push(name);
        parse_device(p).map(|device| lists[at + 2].push(device))
    })?;
    for (at, list) in lists.iter().enumerate() {
        to.set_attr(at, p.context().array_attr(list)?);
    }
    Ok(())
}

pub(super) fn print_bind(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let names = [with_devices(args, 0, 2)?, with_devices(args, 1, 3)?].concat();
    require(!names.is_empty())?;
    print_entries(p, "", &names)
}

/// A clause whose entries are `dim: 1 : i64 [#device]`.
pub(super) fn parse_gang(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let (ctx, mut dims, mut devices) = (p.context(), Vec::new(), Vec::new());
    let bare = parse_clause(p, |p| {
        p.expect_keyword("dim")?;
        p.expect(":")?;
        dims.push(p.attr()?);
        parse_device(p).map(|device| devices.push(device))
    })?;
    if !dims.is_empty() {
        to.set_attr(1, ctx.array_attr(&dims)?);
        to.set_attr(2, ctx.array_attr(&devices)?);
    }
    ctx.array_attr(&bare).map(|bare| to.set_attr(0, bare))
}

pub(super) fn print_gang(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let dims = with_devices(args, 1, 2)?;
    print_clause(p, args.attr(0), dims.len(), |p| print_entries(p, "dim: ", &dims))
}

/// A clause that has no entries.
pub(super) fn parse_level(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let bare = parse_clause(p, |p| Err(p.expected("a list of devices")))?;
    p.context().array_attr(&bare).map(|bare| to.set_attr(0, bare))
}

pub(super) fn print_level(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    print_clause(p, args.attr(0), 0, |_| Ok(()))
}
