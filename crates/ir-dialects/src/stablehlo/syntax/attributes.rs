//! Attributes that ops write in ways of their own.

use ir_attrs::{Attr, Parser, Printer, Result, Type};
use ir_ops::def::{AttrValue, Enum, ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};
use smallvec::SmallVec;

use super::unfit;
use crate::stablehlo::{DotAlgorithm, DotDimensionNumbers, Precision};

pub type Integers = SmallVec<[i64; 8]>;

pub fn parse_integers(p: &mut OpParser<'_, '_>) -> Result<Integers> {
    let mut items = Integers::new();
    p.list("[", "]", |p| p.integer().map(|item| items.push(item)))?;
    Ok(items)
}

pub fn print_integers<'p, 'a>(p: &'p mut Printer<'a>, items: &[i64]) -> &'p mut Printer<'a> {
    p.text("[").separated(items, |p, &item| p.integer(item)).text("]")
}

/// Reads `keyword =`.
pub fn parse_label(p: &mut Parser<'_>, keyword: &str) -> Result<()> {
    p.expect_keyword(keyword)?;
    p.expect("=")
}

/// The value of a directive's argument, which must be there and of its kind.
pub fn value<'a, T: AttrValue<'a>>(args: &PrintedArgs<'a>, argument: usize) -> Result<T> {
    args.attr(argument).and_then(|attr| T::from_attr(args.op().context(), attr)).ok_or_else(unfit)
}

/// `e5m10`
pub fn parse_format(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let bits = |word: &str| {
        let (exponent, mantissa) = word.strip_prefix('e')?.split_once('m')?;
        Some([exponent.parse().ok()?, mantissa.parse().ok()?])
    };
    let [exponent, mantissa] =
        p.peek_identifier().and_then(bits).ok_or_else(|| p.expected("a format such as `e5m10`"))?;
    args.set_attr(0, Attr::i32(exponent));
    args.set_attr(1, Attr::i32(mantissa));
    p.identifier().map(drop)
}

pub fn print_format(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let bits = |argument| u32::try_from(value::<i64>(args, argument)?).map_err(|_| unfit());
    p.text("e").integer(bits(0)?).text("m").integer(bits(1)?);
    Ok(())
}

/// `[1:3, 0:6:2]`
pub fn parse_ranges(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let [mut starts, mut limits, mut strides] = <[Integers; 3]>::default();
    p.list("[", "]", |p| {
        starts.push(p.integer()?);
        p.expect(":")?;
        limits.push(p.integer()?);
        strides.push(if p.eat(":") { p.integer()? } else { 1 });
        Ok(())
    })?;
    for (argument, list) in [starts, limits, strides].iter().enumerate() {
        args.set_attr(argument, p.context().dense_array(Type::I64, list)?);
    }
    Ok(())
}

pub fn print_ranges(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let [starts, limits, strides]: [&[i64]; 3] =
        [value(args, 0)?, value(args, 1)?, value(args, 2)?];
    if [limits.len(), strides.len()] != [starts.len(); 2] {
        return Err(unfit());
    }
    p.text("[").separated(0..starts.len(), |p, index| {
        p.integer(starts[index]).text(":").integer(limits[index]);
        if strides[index] == 1 { p } else { p.text(":").integer(strides[index]) }
    });
    p.text("]");
    Ok(())
}

fn precisions(p: &mut OpParser<'_, '_>) -> Result<Attr> {
    let (ctx, mut items) = (p.context(), SmallVec::<[Attr; 2]>::new());
    p.list("[", "]", |p| {
        items.push(Precision::DEF.write(ctx, Precision::DEF.parse(p)?)?);
        Ok(())
    })?;
    ctx.array_attr(&items)
}

fn write_precisions(p: &mut OpPrinter<'_>, items: &[Attr]) -> Result<()> {
    p.text("[");
    for (index, item) in items.iter().enumerate() {
        let precision = item.downcast::<Precision>(p.context()).ok_or_else(unfit)?;
        p.text(if index == 0 { "" } else { ", " }).text(precision.as_str());
    }
    p.text("]");
    Ok(())
}

/// `[DEFAULT, HIGH]`
pub fn parse_precisions(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    precisions(p).map(|attr| args.set_attr(0, attr))
}

pub fn print_precisions(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    write_precisions(p, value(args, 0)?)
}

/// Reads `keyword = [..] x [..]`.
fn parse_sides(p: &mut OpParser<'_, '_>, keyword: &str) -> Result<(Vec<i64>, Vec<i64>)> {
    parse_label(p, keyword)?;
    let lhs = parse_integers(p)?.into_vec();
    p.expect_keyword("x")?;
    Ok((lhs, parse_integers(p)?.into_vec()))
}

/// `batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [..], algorithm = <..>`,
/// of which only the second must be there.
pub fn parse_contraction(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let mut numbers = DotDimensionNumbers::default();
    if p.peek_identifier() == Some("batching_dims") {
        (numbers.lhs_batching_dimensions, numbers.rhs_batching_dimensions) =
            parse_sides(p, "batching_dims")?;
        p.expect(",")?;
    }
    (numbers.lhs_contracting_dimensions, numbers.rhs_contracting_dimensions) =
        parse_sides(p, "contracting_dims")?;
    args.set_attr(0, p.context().intern_attr(numbers)?);
    let mut has_more = p.eat(",");
    if has_more && p.eat_keyword("precision") {
        p.expect("=")?;
        args.set_attr(1, precisions(p)?);
        has_more = p.eat(",");
    }
    if has_more {
        parse_label(p, "algorithm")?;
        args.set_attr(2, p.stripped_attr::<DotAlgorithm>()?);
    }
    Ok(())
}

pub fn print_contraction(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let numbers: &DotDimensionNumbers = value(args, 0)?;
    let (lhs, rhs) = (&numbers.lhs_batching_dimensions, &numbers.rhs_batching_dimensions);
    if !lhs.is_empty() || !rhs.is_empty() {
        print_integers(p.text("batching_dims = "), lhs);
        print_integers(p.text(" x "), rhs).text(", ");
    }
    print_integers(p.text("contracting_dims = "), &numbers.lhs_contracting_dimensions);
    print_integers(p.text(" x "), &numbers.rhs_contracting_dimensions);
    if args.attr(1).is_some() {
        p.text(", precision = ");
        write_precisions(p, value(args, 1)?)?;
    }
    if let Some(algorithm) = args.attr(2) {
        value::<&DotAlgorithm>(args, 2)?;
        p.text(", algorithm = ").stripped_attr(algorithm);
    }
    Ok(())
}
