//! The `custom<..>` directives in the formats of `transform` ops.

use ir_attrs::{Attr, Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use super::options;
use crate::data::syntax::{lists, require, unprintable};

pub(super) const ALL: &[Directive] = &[
    Directive::new("AlternativesOpSelectedRegion", parse_selection, print_selection),
    Directive::new("ApplyRegisteredPassOptions", options::parse, options::print),
    Directive::new("ContinuousTileSizeTypes", parse_size_types, print_size_types),
    Directive::new("ForeachMatchSymbols", parse_matches, print_matches),
    Directive::new("MultitileSizesTypes", parse_size_types, print_size_types),
    Directive::new("PackedOrDynamicIndexList", parse_packed, print_packed),
    Directive::new("SameTypes", parse_same_types, print_same_types),
    Directive::new("SemiFunctionType", parse_semi_function, print_semi_function),
    Directive::new("SequenceOpOperands", parse_bindings, print_bindings),
    Directive::new("TransformMatchDims", parse_dims, print_dims),
];

fn types(args: &PrintedArgs<'_>, argument: usize) -> Vec<Type> {
    args.op().module().types_of(args.values(argument)).collect()
}

/// A number or an operand.
fn parse_selection(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    match p.optional_operand()? {
        Some(operand) => args.push_operand(1, operand),
        None => args.set_attr(0, p.context().integer_attr(Type::INDEX, p.integer::<i64>()?)?),
    }
    Ok(())
}

fn print_selection(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    match (args.attr(0), args.values(1)) {
        (Some(number), []) if number.ty(p.context()) == Some(Type::INDEX) => {
            p.attr_without_type(number);
        }
        (None, values) => p.operands(values),
        _ => return Err(unprintable()),
    }
    Ok(())
}

/// `(target) -> size`, where every result has the type `size`.
fn parse_size_types(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let (start, mut inputs, mut results) = (p.offset(), Vec::new(), Vec::new());
    p.function_type(&mut inputs, &mut results)?;
    let (&[target], &[size]) = (&inputs[..], &results[..]) else {
        return Err(p.error_at(start, "expected a function type with one input and one result"));
    };
    args.push_type(0, target);
    (1..=3).for_each(|result| args.push_type(result, size));
    Ok(())
}

fn print_size_types(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let results = args.op().result_types();
    require(results.iter().all(|&ty| ty == results[0]))?;
    p.signature(&types(args, 0), &results[..1]);
    Ok(())
}

/// `@matcher -> @action, ...`
fn parse_matches(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let (ctx, mut matchers, mut actions) = (p.context(), Vec::new(), Vec::new());
    p.separated(|p| {
        matchers.push(ctx.symbol_ref_attr(p.symbol_name()?, &[]));
        p.expect("->")?;
        p.symbol_name().map(|action| actions.push(ctx.symbol_ref_attr(action, &[])))
    })?;
    args.set_attr(0, ctx.array_attr(&matchers)?);
    args.set_attr(1, ctx.array_attr(&actions)?);
    Ok(())
}

fn print_matches(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let ctx = p.context();
    let [matchers, actions] =
        [0, 1].map(|at| args.attr(at).and_then(|it| it.as_array(ctx)).unwrap_or_default());
    require(!matchers.is_empty() && matchers.len() == actions.len())?;
    require(matchers.iter().chain(actions).all(|it| it.as_flat_symbol_ref(ctx).is_some()))?;
    p.indent();
    p.indent();
    p.separated(matchers.iter().zip(actions), |p, (&matcher, &action)| {
        p.newline();
        p.attr(matcher).text(" -> ").attr(action);
    });
    p.dedent();
    p.dedent();
    Ok(())
}

/// `*(%packed)`, or a list of constants and operands.
fn parse_packed(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    if !p.eat("*") {
        return lists::parse_indices(p, args, 1);
    }
    p.expect("(")?;
    args.push_operand(0, p.operand()?);
    args.set_attr(2, p.context().dense_array::<i64>(Type::I64, &[])?);
    p.expect(")")
}

fn print_packed(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let &[packed] = args.values(0) else { return lists::print_indices(p, args, 1) };
    let constants = args.attr(2).and_then(|it| it.as_dense_array(p.context()));
    require(args.values(1).is_empty() && constants.is_none_or(|it| it.is_empty()))?;
    p.text("*(");
    p.operand(packed);
    p.text(")");
    Ok(())
}

/// One list of types for two groups of values.
fn parse_same_types(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    p.separated(|p| p.ty().map(|ty| (0..2).for_each(|group| args.push_type(group, ty))))
}

fn print_same_types(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    require(!args.values(0).is_empty() && types(args, 0) == types(args, 1))?;
    p.value_types(args.values(0));
    Ok(())
}

/// `input`, or `(input) -> results` if there are any.
fn parse_semi_function(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    if !p.is_at("(") && args.literal(2) != "false" {
        return p.ty().map(|ty| args.push_type(0, ty));
    }
    args.push_type(0, p.delimited("(", ")", |p| p.ty())?);
    let mut results = Vec::new();
    p.arrow_types(&mut results)?;
    results.into_iter().for_each(|ty| args.push_type(1, ty));
    Ok(())
}

fn print_semi_function(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    match args.values(1) {
        [] => p.value_types(args.values(0)),
        _ => _ = p.signature(&types(args, 0), &types(args, 1)),
    }
    Ok(())
}

/// Nothing, `%root : type`, or `%root, %others : (types)`.
fn parse_bindings(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let Some(root) = p.optional_operand()? else { return Ok(()) };
    args.push_operand(0, root);
    while p.eat(",") {
        args.push_operand(2, p.operand()?);
    }
    p.expect(":")?;
    let is_enclosed = p.eat("(");
    args.push_type(1, p.ty()?);
    while p.eat(",") {
        args.push_type(3, p.ty()?);
    }
    if is_enclosed { p.expect(")") } else { Ok(()) }
}

fn print_bindings(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let (all, has_others) = (args.op().operands(), !args.values(2).is_empty());
    if args.values(0).is_empty() {
        return require(!has_others);
    }
    p.operands(all);
    p.text(if has_others { " : (" } else { " : " });
    p.value_types(all);
    p.text(if has_others { ")" } else { "" });
    Ok(())
}

/// `all`, `0, 1` or `except(0, 1)`.
fn parse_dims(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let mut dims = Vec::<i64>::new();
    if p.eat_keyword("all") {
        args.set_attr(2, Attr::UNIT);
    } else if p.eat_keyword("except") {
        args.set_attr(1, Attr::UNIT);
        p.list("(", ")", |p| p.integer().map(|dim| dims.push(dim)))?;
    } else {
        p.separated(|p| p.integer().map(|dim| dims.push(dim)))?;
    }
    args.set_attr(0, p.context().dense_array(Type::I64, &dims)?);
    Ok(())
}

fn print_dims(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let dims = args.attr(0).and_then(|it| it.as_dense_array_slice::<i64>(p.context()));
    let (open, close) = match (dims, args.attr(1).is_some(), args.attr(2).is_some()) {
        (Some([]), false, true) => ("all", ""),
        (Some([_, ..]), true, false) => ("except(", ")"),
        (Some([_, ..]), false, false) => ("", ""),
        _ => return Err(unprintable()),
    };
    p.text(open).separated(dims.unwrap_or_default(), |p, &dim| p.integer(dim)).text(close);
    Ok(())
}
