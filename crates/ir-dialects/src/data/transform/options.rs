//! The options of `transform.apply_registered_pass`: `{"name" = 1, "other" = [%value]}`.
//!
//! They are a dictionary, in which `#transform.param_operand` stands for an operand.

use ir_attrs::{Attr, Context, Entity, NamedAttr, Param, Parser, Result, Type};
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter, Operand, Value};

use crate::data::syntax::{require, unprintable};

const OPERAND: &str = "transform.param_operand";

pub(super) fn parse(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let (start, mut entries, mut operands) = (p.offset(), Vec::new(), Vec::new());
    p.list("{", "}", |p| {
        let name = p.keyword_or_string()?;
        p.expect("=")?;
        parse_value(p, &mut operands).map(|value| entries.push(NamedAttr::new(name, value)))
    })?;
    args.set_attr(0, p.context().dictionary(&entries).map_err(|error| error.at(start))?.into());
    operands.into_iter().for_each(|operand| args.push_operand(1, operand));
    Ok(())
}

fn parse_value(p: &mut OpParser<'_, '_>, operands: &mut Vec<Operand>) -> Result<Attr> {
    let (ctx, start) = (p.context(), p.offset());
    if p.is_at("[") {
        let mut items = Vec::new();
        let item = |p: &mut OpParser<'_, '_>| parse_value(p, operands).map(|it| items.push(it));
        Parser::nested_in(p, |p| p.list("[", "]", item))?;
        return ctx.array_attr(&items);
    }
    let Some(operand) = p.optional_operand()? else {
        let value = p.attr()?;
        if value.kind_name(ctx) == Some(OPERAND) {
            return Err(p.error_at(start, format!("write the operand in place of `#{OPERAND}`")));
        }
        return Ok(value);
    };
    let index = Param::Attr(ctx.integer_attr(Type::I64, operands.len() as i64)?);
    operands.push(operand);
    match ctx.attr_kind(OPERAND).map(|kind| kind.build(&[index])).transpose()? {
        Some(Entity::Attr(attr)) => Ok(attr),
        _ => Err(p.error_at(start, format!("`#{OPERAND}` is not defined"))),
    }
}

fn operand_index(ctx: &Context, value: Attr) -> Option<usize> {
    value.kind_name(ctx).filter(|&kind| kind == OPERAND)?;
    let index = value.parameters(ctx)?.first()?.as_attr()?.as_i64(ctx);
    Some(index.and_then(|index| index.try_into().ok()).unwrap_or(usize::MAX))
}

pub(super) fn print(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let options = args.attr(0).and_then(Attr::as_dictionary).ok_or_else(unprintable)?;
    let mut unused = Vec::from_iter(args.values(1).iter().copied().map(Some));
    p.text("{");
    for (index, entry) in options.entries(p.context()).iter().enumerate() {
        p.text(if index > 0 { ", " } else { "" }).attr(entry.name).text(" = ");
        print_value(p, entry.value, &mut unused)?;
    }
    p.text("}");
    require(unused.iter().all(Option::is_none))
}

fn print_value(p: &mut OpPrinter<'_>, value: Attr, unused: &mut [Option<Value>]) -> Result<()> {
    let ctx = p.context();
    if let Some(index) = operand_index(ctx, value) {
        p.operand(unused.get_mut(index).and_then(Option::take).ok_or_else(unprintable)?);
    } else if let Some(items) = value.as_array(ctx) {
        p.text("[");
        for (index, &item) in items.iter().enumerate() {
            p.text(if index > 0 { ", " } else { "" });
            print_value(p, item, unused)?;
        }
        p.text("]");
    } else {
        p.attr(value);
    }
    Ok(())
}
