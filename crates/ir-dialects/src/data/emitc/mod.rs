//! The `emitc` dialect: C and C++ source code.

mod control_flow;
mod expression;

use ir_attrs::{Attr, Context, KindDef, Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs, Rule};
use ir_ops::{Op, OpParser, OpPrinter, OpState};

use self::control_flow::{parse_cases, parse_for, parse_if, print_cases, print_for, print_if};
use super::syntax::kinds::{held, holding, parameter, shaped, sizes};
use super::syntax::{function, require, set, string, unprintable};
use super::{Extras, ops};

super::data_dialect!("emitc", EXTRAS);

const ARRAY: &str = "emitc.array";

const EXTRAS: Extras = Extras {
    ops: &[
        ops("do expression file for func if switch").hooks(|it| it.default_dialect("emitc")),
        ops("func").hooks(function::hooks),
        ops("for").hooks(|it| it.parse(parse_for).print(print_for)),
        ops("if").hooks(|it| it.parse(parse_if).print(print_if)),
        ops("expression").hooks(|it| it.parse(expression::parse).print(expression::print)),
        ops("do").format("$bodyRegion `while` $conditionRegion attr-dict-with-keyword"),
        ops("include").hooks(|it| it.parse(parse_include).print(print_include)),
        ops("address_of").rules(&[Rule::DerivedType {
            from: "reference",
            to: "result",
            derive: |ctx, ty| holding(ctx, "emitc.ptr", held(ctx, ty, "emitc.lvalue")?),
        }]),
        ops("dereference").rules(&[Rule::DerivedType {
            from: "pointer",
            to: "result",
            derive: |ctx, ty| holding(ctx, "emitc.lvalue", held(ctx, ty, "emitc.ptr")?),
        }]),
    ],
    directives: &[
        Directive::new("EmitCFieldOpTypeAndInitialValue", parse_variable, print_variable),
        Directive::new("EmitCGlobalOpTypeAndInitialValue", parse_variable, print_variable),
        Directive::new("SwitchCases", parse_cases, print_cases),
    ],
    kinds: || Ok(vec![KindDef::ty(ARRAY, shaped(), "`<` $shape `` $elementType `>`")?]),
    ..Extras::NONE
};

/// `"file"` or `<"file">`.
fn parse_include(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, is_standard) = (p.context(), p.eat("<"));
    set(ctx, state, "include", ctx.name(p.string()?));
    if is_standard {
        set(ctx, state, "is_standard_include", Attr::UNIT);
        p.expect(">")?;
    }
    Ok(())
}

fn print_include(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let is_standard = op.property("is_standard_include").is_some();
    p.text(if is_standard { " <" } else { " " }).attr(string(op, "include")?);
    p.text(if is_standard { ">" } else { "" });
    require(op.discardable_attributes().is_empty())
}

/// An array's first value is a tensor.
fn initializer_type(ctx: &Context, ty: Type) -> Result<Type> {
    let element = parameter(ctx, ty, ARRAY, 1).and_then(|element| element.as_type());
    match parameter(ctx, ty, ARRAY, 0).zip(element) {
        Some((shape, element)) => ctx.tensor_type(&Vec::from_iter(sizes(&shape)), element, None),
        None => Ok(ty),
    }
}

/// `type`, or `type = value` where the value leaves out its type.
fn parse_variable(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let (ctx, ty) = (p.context(), p.ty()?);
    args.set_attr(0, ctx.type_attr(ty));
    if p.eat("=") {
        args.set_attr(1, p.attr_of_type(initializer_type(ctx, ty)?)?);
    }
    Ok(())
}

fn print_variable(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let ctx = p.context();
    let ty = args.attr(0).and_then(|ty| ty.as_type(ctx)).ok_or_else(unprintable)?;
    p.ty(ty);
    let Some(value) = args.attr(1) else { return Ok(()) };
    p.text(" = ").attr_without_type(value);
    let implied = initializer_type(ctx, ty)?;
    require(value.ty(ctx).is_none_or(|own| own == implied))
}
