//! The `pdl_interp` dialect: the programs that rewrite patterns are compiled to.

use ir_attrs::{Attr, Context, Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs, Rule};
use ir_ops::{ArgumentSyntax, Op, OpParser, OpPrinter, OpState, RegionStyle};

use super::pdl::ranges;
use super::syntax::{eliding, function, lists, require, require_arguments, unprintable};
use super::{Extras, ops};

super::data_dialect!("pdl_interp", EXTRAS);

const EXTRAS: Extras = Extras {
    ops: &[
        ops("func").hooks(function::hooks),
        ops("foreach").hooks(|it| it.parse(parse_foreach).print(print_foreach)),
        ops("check_types switch_types").constrain(&[("value", &ranges::TYPES)]),
        ops("create_types").constrain(&[("result", &ranges::TYPES)]),
        ops("get_users").constrain(&[("operations", &ranges::OPERATIONS)]),
        ops("extract").rules(&[Rule::DerivedType {
            from: "result",
            to: "range",
            derive: ranges::of,
        }]),
        ops("get_value_type").rules(&[Rule::DerivedType {
            from: "result",
            to: "value",
            derive: typed_values,
        }]),
    ],
    directives: &[
        Directive::new("CreateOperationOpAttributes", lists::parse_named, |p, args| {
            lists::print_named(p, args, " {")
        }),
        Directive::new("CreateOperationOpResults", parse_results, print_results),
        ranges::RANGE_TYPE,
    ],
    setup: crate::pdl::register,
    ..Extras::NONE
};

/// A value for a type, and a range of values for a range of types.
fn typed_values(ctx: &Context, ty: Type) -> Option<Type> {
    let value = ctx.parse_type("!pdl.value").ok()?;
    if ranges::element(ctx, ty).is_some() { ranges::of(ctx, value) } else { Some(value) }
}

/// Nothing, `-> <inferred>` or `-> (%types : types)`.
fn parse_results(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    if !p.eat("->") {
        return Ok(());
    }
    if p.is_at("<") {
        args.set_attr(2, Attr::UNIT);
        return p.delimited("<", ">", |p| p.expect_keyword("inferred"));
    }
    let mut operands = Vec::new();
    p.expect("(")?;
    p.operand_list(&mut operands)?;
    operands.into_iter().for_each(|operand| args.push_operand(0, operand));
    p.expect(":")?;
    p.separated(|p| p.ty().map(|ty| args.push_type(1, ty)))?;
    p.expect(")")
}

fn print_results(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let types = args.values(0);
    if args.attr(2).is_some() {
        p.text(" -> <inferred>");
        return require(types.is_empty());
    }
    if !types.is_empty() {
        p.text(" -> (");
        p.operands(types);
        p.text(" : ");
        p.value_types(types);
        p.text(")");
    }
    Ok(())
}

/// `%item : type in %range { ... } -> ^next`
fn parse_foreach(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let item = p.argument(ArgumentSyntax::Typed)?;
    let ty = item.ty.and_then(|ty| ranges::of(p.context(), ty));
    let ty = ty.ok_or_else(|| p.op_error("needs a variable of a `pdl` type"))?;
    p.expect_keyword("in")?;
    let range = p.operand()?;
    state.operands.push(p.resolve(range, ty)?);
    state.regions.push(p.region(&[item])?);
    p.attr_dict(state)?;
    p.expect("->")?;
    p.successor().map(|next| state.successors.push(next))
}

fn print_foreach(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let ty = ranges::element(op.context(), op.operand_type(0)).ok_or_else(unprintable)?;
    require_arguments(op.region(0), [ty])?;
    p.text(" ");
    p.operands(op.region(0).arguments());
    p.text(" : ").ty(ty).text(" in ");
    p.operand(op.operand(0));
    p.text(" ");
    p.region(op.region(0), RegionStyle::BODY);
    p.attr_dict(op, eliding(op, &[]));
    p.text(" -> ");
    p.successor(op.successors()[0]);
    Ok(())
}
