//! The `irdl` dialect: definitions of dialects, as IR.

use ir_attrs::{Attr, Context, Entity, Param, Result};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter, RegionStyle};

use super::Extras;
use super::syntax::kinds::items;
use super::syntax::{lists, require, unprintable};

super::data_dialect!("irdl", EXTRAS);

const EXTRAS: Extras = Extras {
    directives: &[
        Directive::new("AttributesOp", lists::parse_named, |p, args| {
            lists::print_named(p, args, "{")
        }),
        Directive::new("NamedValueList", |p, args| parse_values(p, args, &[]), print_values),
        Directive::new(
            "NamedValueListWithVariadicity",
            |p, args| parse_values(p, args, &VARIADICITIES),
            print_values,
        ),
        Directive::new("SingleBlockRegion", parse_body, print_body),
    ],
    ..Extras::NONE
};

/// By their numbers. The first is the default.
const VARIADICITIES: [&str; 3] = ["single", "optional", "variadic"];

/// A region that is left out if its block is empty.
fn parse_body(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let region = p.optional_region(&[])?.unwrap_or_else(|| p.empty_region());
    p.ensure_block(region);
    args.push_region(0, region);
    Ok(())
}

fn print_body(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let body = args.op().region(0);
    if body.ops().next().is_some() || !body.arguments().is_empty() {
        p.region(body, RegionStyle::DEFAULT);
    }
    Ok(())
}

/// `(name: %value, ...)`, where one of `keywords` may stand before each value.
fn parse_values(
    p: &mut OpParser<'_, '_>,
    args: &mut ParsedArgs<'_>,
    keywords: &[&str],
) -> Result<()> {
    let (ctx, mut names, mut cases) = (p.context(), Vec::new(), Vec::new());
    p.list("(", ")", |p| {
        names.push(ctx.string_attr(p.identifier()?));
        p.expect(":")?;
        let case = keywords.iter().position(|keyword| p.eat_keyword(keyword)).unwrap_or(0);
        cases.push(Param::Attr(build(ctx, "irdl.variadicity", Param::Integer(case as i128))?));
        p.operand().map(|operand| args.push_operand(0, operand))
    })?;
    args.set_attr(1, ctx.array_attr(&names)?);
    args.set_attr(2, build(ctx, "irdl.variadicity_array", Param::List(cases.into()))?);
    Ok(())
}

fn build(ctx: &Context, kind: &str, param: Param) -> Result<Attr> {
    match ctx.attr_kind(kind).map(|kind| kind.build(&[param])).transpose()? {
        Some(Entity::Attr(attr)) => Ok(attr),
        _ => Err(ir_attrs::Error::invalid(format!("`#{kind}` is not defined"))),
    }
}

fn print_values(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let (ctx, names) = (p.context(), lists::names_of(args)?);
    let only_param = |attr: Attr| attr.parameters(ctx)?.first().cloned();
    let cases = args.attr(2).map(|it| only_param(it).ok_or_else(unprintable)).transpose()?;
    require(cases.as_ref().is_none_or(|cases| items(cases).len() == names.len()))?;
    p.text("(");
    for (index, (name, &value)) in names.iter().zip(args.values(0)).enumerate() {
        let name = name.as_str(ctx).filter(|name| is_word(name)).ok_or_else(unprintable)?;
        p.text(if index > 0 { ", " } else { "" }).text(name).text(": ");
        let case = cases.as_ref().and_then(|it| only_param(items(it)[index].as_attr()?));
        if let Some(case @ 1..) = case.and_then(|case| case.as_integer::<usize>()) {
            p.text(VARIADICITIES.get(case).ok_or_else(unprintable)?).text(" ");
        }
        p.operand(value);
    }
    p.text(")");
    Ok(())
}

fn is_word(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
