//! Clauses that differ by the type of device: `async([#dev], %a : i32, %b : i32 [#other])`.
//!
//! The first list has the devices for which the clause is a bare keyword. Each entry after it is
//! for one device. The device `none` stands for all others, and is not written.

use ir_attrs::{Attr, Context, Result, Type};
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter, Value};

use crate::data::clauses::{
    EnumKind, items, one_each, parse_each, parse_typed, print_each, print_typed, require, unfit,
};

pub(super) fn no_device(ctx: &Context) -> Result<Attr> {
    EnumKind::named(ctx, "acc.device_type")?.of_word("none")
}

/// Reads the `[#device]` after an entry.
pub(super) fn parse_device(p: &mut OpParser<'_, '_>) -> Result<Attr> {
    if p.is_at("[") { p.delimited("[", "]", |p| p.attr()) } else { no_device(p.context()) }
}

pub(super) fn print_device(p: &mut OpPrinter<'_>, device: Attr) -> Result<()> {
    if device != no_device(p.context())? {
        p.text(" [").attr(device).text("]");
    }
    Ok(())
}

/// Reads what follows a clause's keyword, and gives the devices for which it is bare.
pub(super) fn parse_clause<'a, 'c>(
    p: &mut OpParser<'a, 'c>,
    entry: impl FnMut(&mut OpParser<'a, 'c>) -> Result<()>,
) -> Result<Vec<Attr>> {
    if !p.eat("(") {
        return Ok(vec![no_device(p.context())?]);
    }
    let (mut bare, has_list) = (Vec::new(), p.is_at("["));
    if has_list {
        p.list("[", "]", |p| p.attr().map(|device| bare.push(device)))?;
    }
    if if has_list { p.eat(",") } else { !p.is_at(")") } {
        parse_each(p, entry)?;
    }
    p.expect(")").map(|()| bare)
}

/// `entries` prints all `count` of them.
pub(super) fn print_clause<'a>(
    p: &mut OpPrinter<'a>,
    bare: Option<Attr>,
    count: usize,
    entries: impl FnOnce(&mut OpPrinter<'a>) -> Result<()>,
) -> Result<()> {
    let ctx = p.context();
    let bare = items(ctx, bare)?;
    if count == 0 && bare == [no_device(ctx)?] {
        // With nothing to print, this still checks that nothing is left over.
        return entries(p);
    }
    p.text("(");
    if !bare.is_empty() {
        p.text("[");
        p.separated(bare, |p, &device| _ = p.attr(device));
        p.text(if count > 0 { "], " } else { "]" });
    }
    entries(p)?;
    p.text(")");
    Ok(())
}

/// Entries of several operands each, `{%a : i32, %b : i64} [#device]`, as they are read. The
/// operands and their types are a directive's first two arguments.
#[derive(Default)]
pub(super) struct Groups {
    devices: Vec<Attr>,
    sizes: Vec<i32>,
}

impl Groups {
    /// `label` reads what stands before an operand, given its place in the group.
    pub(super) fn parse_one<'a, 'c>(
        &mut self,
        p: &mut OpParser<'a, 'c>,
        to: &mut ParsedArgs<'_>,
        mut label: impl FnMut(&mut OpParser<'a, 'c>, i32) -> Result<()>,
    ) -> Result<()> {
        let mut size = 0;
        p.expect("{")?;
        parse_each(p, |p| {
            label(p, size)?;
            size += 1;
            parse_typed(p, to, 0)
        })?;
        p.expect("}")?;
        self.sizes.push(size);
        parse_device(p).map(|device| self.devices.push(device))
    }

    /// Sets the devices as the argument at `at`, and the sizes as the one after it.
    pub(super) fn store(&self, ctx: &Context, to: &mut ParsedArgs<'_>, at: usize) -> Result<()> {
        to.set_attr(at, ctx.array_attr(&self.devices)?);
        to.set_attr(at + 1, ctx.dense_array(Type::I32, &self.sizes)?);
        Ok(())
    }
}

/// Where an operand stands among the [`Groups`].
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) group: usize,
    pub(super) in_group: usize,
    pub(super) in_all: usize,
}

/// Prints the groups whose devices are the argument at `at`. `label` goes before each operand.
pub(super) fn print_groups(
    p: &mut OpPrinter<'_>,
    args: &PrintedArgs<'_>,
    at: usize,
    label: impl Fn(Place) -> Result<&'static str>,
) -> Result<()> {
    let (ctx, all) = (args.op().context(), args.values(0));
    let sizes = args.attr(at + 1).map_or(Some(&[][..]), |it| it.as_dense_array_slice::<i32>(ctx));
    let sizes = sizes.ok_or_else(unfit)?;
    let devices = one_each(ctx, args.attr(at), sizes.len())?;
    let mut start = 0;
    print_each(p, sizes.iter().zip(devices).enumerate(), |p, (group, (&size, &device))| {
        let size = usize::try_from(size).ok().filter(|&size| size > 0).ok_or_else(unfit)?;
        let values: &[Value] = all.get(start..start + size).ok_or_else(unfit)?;
        p.text("{");
        print_each(p, values.iter().enumerate(), |p, (in_group, &value)| {
            p.text(label(Place { group, in_group, in_all: start + in_group })?);
            print_typed(p, &[value]);
            Ok(())
        })?;
        p.text("}");
        start += size;
        print_device(p, device)
    })?;
    require(start == all.len())
}
