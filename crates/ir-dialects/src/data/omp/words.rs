//! Clauses that spell enums and sets of flags as bare words.

use ir_attrs::{Attr, Result};
use ir_ops::def::{AttrForm, ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use crate::data::clauses::{
    EnumKind, case_of, parse_each, parse_typed, print_typed, require, unfit,
};

/// Words and their bits, in the order in which they print.
type Flags = &'static [(&'static str, u64)];

const NONE: &str = "none";
const SIMD: &str = "simd";
const CHUNKED_SCHEDULES: [&str; 3] = ["static", "dynamic", "guided"];
const MAP_KIND: &str = "omp.clause_map_flags";

const HINTS: Flags =
    &[("uncontended", 1), ("contended", 2), ("nonspeculative", 4), ("speculative", 8)];

const MAPS: Flags = &[
    ("always", 1 << 3),
    ("implicit", 1 << 8),
    ("ompx_hold", 1 << 11),
    ("close", 1 << 9),
    ("present", 1 << 10),
    ("tofrom", 1 << 1 | 1 << 2),
    ("from", 1 << 2),
    ("to", 1 << 1),
    ("delete", 1 << 4),
    ("return_param", 1 << 5),
    ("storage", 1 << 0),
    ("private", 1 << 6),
    ("literal", 1 << 7),
    ("attach", 1 << 12),
    ("attach_always", 1 << 13),
    ("attach_none", 1 << 14),
    ("attach_auto", 1 << 15),
    ("ref_ptr", 1 << 16),
    ("ref_ptee", 1 << 17),
    ("ref_ptr_ptee", 1 << 18),
    ("is_device_ptr", 1 << 19),
    ("exit_release_or_enter_alloc", 0),
];

fn parse_flags(p: &mut OpParser<'_, '_>, flags: Flags) -> Result<u64> {
    let mut bits = 0;
    parse_each(p, |p| {
        let flag = flags.iter().chain(&[(NONE, 0)]).find(|flag| p.eat_keyword(flag.0));
        bits |= flag.ok_or_else(|| p.expected(&format!("a flag, such as `{}`", flags[0].0)))?.1;
        Ok(())
    })?;
    Ok(bits)
}

fn print_flags(p: &mut OpPrinter<'_>, flags: Flags, mut bits: u64) -> Result<()> {
    p.text(if bits == 0 { NONE } else { "" });
    let present = flags.iter().filter(|&&(_, mask)| {
        let is_set = mask != 0 && bits & mask == mask;
        bits &= if is_set { !mask } else { !0 };
        is_set
    });
    p.separated(present, |p, flag| _ = p.text(flag.0));
    require(bits == 0)
}

/// The enum that the argument at `at` holds.
fn enum_at<'c>(p: &OpParser<'_, 'c>, to: &ParsedArgs<'_>, at: usize) -> Result<EnumKind<'c>> {
    match to.attr_def(at).map(|def| def.constraint.form()) {
        Some(AttrForm::Kind(name)) => EnumKind::named(p.context(), name),
        _ => Err(unfit()),
    }
}

fn parse_case_at(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>, at: usize) -> Result<()> {
    enum_at(p, to, at)?.parse(p).map(|case| to.set_attr(at, case))
}

/// Prints the case of the argument at `at`, and then `after`, if the op has it.
fn print_optional_case(
    p: &mut OpPrinter<'_>,
    args: &PrintedArgs<'_>,
    at: usize,
    [before, after]: [&str; 2],
) -> Result<()> {
    if args.attr(at).is_some() {
        p.text(before).text(case_of(args.op().context(), args.attr(at))?).text(after);
    }
    Ok(())
}

pub(super) fn parse_case(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    parse_case_at(p, to, 0)
}

pub(super) fn print_case(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    print_optional_case(p, args, 0, ["", ""])
}

pub(super) fn parse_hint(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    parse_flags(p, HINTS).map(|bits| to.set_attr(0, p.context().i64_attr(bits.cast_signed())))
}

pub(super) fn print_hint(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let bits = args.attr(0).and_then(|hint| hint.as_u64(args.op().context()));
    print_flags(p, HINTS, bits.ok_or_else(unfit)?)
}

pub(super) fn parse_map(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let kind = EnumKind::named(p.context(), MAP_KIND)?;
    kind.of_bits(parse_flags(p, MAPS)?).map(|flags| to.set_attr(0, flags))
}

pub(super) fn print_map(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let kind = EnumKind::named(args.op().context(), MAP_KIND)?;
    print_flags(p, MAPS, kind.bits(args.attr(0).ok_or_else(unfit)?)?)
}

/// `strict, %size: i32`
pub(super) fn parse_granularity(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    if !p.at_operand() {
        parse_case_at(p, to, 0)?;
        p.expect(",")?;
    }
    parse_typed(p, to, 1)
}

pub(super) fn print_granularity(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    require(!args.values(1).is_empty())?;
    print_optional_case(p, args, 0, ["", ", "])?;
    p.operands(args.values(1));
    p.text(": ");
    p.value_types(args.values(1));
    Ok(())
}

/// `reproducible:concurrent`
pub(super) fn parse_order(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let modifiers = enum_at(p, to, 1)?;
    if p.peek_identifier().is_some_and(|word| modifiers.has_case(word)) {
        parse_case_at(p, to, 1)?;
        p.expect(":")?;
    }
    parse_case_at(p, to, 0)
}

pub(super) fn print_order(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    require(args.attr(0).is_some())?;
    print_optional_case(p, args, 1, ["", ":"])?;
    print_optional_case(p, args, 0, ["", ""])
}

/// `dynamic = %chunk : i32, monotonic, simd`
pub(super) fn parse_schedule(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let takes_chunk = p.peek_identifier().is_some_and(|kind| CHUNKED_SCHEDULES.contains(&kind));
    parse_case_at(p, to, 0)?;
    if takes_chunk && p.eat("=") {
        parse_typed(p, to, 3)?;
    }
    if !p.eat(",") {
        return Ok(());
    }
    if p.peek_identifier() == Some(SIMD) {
        to.set_attr(1, enum_at(p, to, 1)?.of_word(NONE)?);
    } else {
        parse_case_at(p, to, 1)?;
        if !p.eat(",") {
            return Ok(());
        }
    }
    p.expect_keyword(SIMD).map(|()| to.set_attr(2, Attr::UNIT))
}

pub(super) fn print_schedule(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let (ctx, chunk) = (args.op().context(), args.values(3));
    let kind = case_of(ctx, args.attr(0))?;
    // As a modifier, `simd` would be read back as the flag.
    require(case_of(ctx, args.attr(1)).ok() != Some(SIMD))?;
    p.text(kind);
    if !chunk.is_empty() {
        require(CHUNKED_SCHEDULES.contains(&kind))?;
        p.text(" = ");
        print_typed(p, chunk);
    }
    print_optional_case(p, args, 1, [", ", ""])?;
    p.text(if args.attr(2).is_some() { ", simd" } else { "" });
    Ok(())
}
