//! The `wasmssa` dialect: WebAssembly in SSA form.

use ir_attrs::{Attr, Context, Dictionary, Error, Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs, Rule, Step};
use ir_ops::syntax::function::{Function, Signature};
use ir_ops::{Op, OpParser, OpPrinter, OpState, RegionStyle};

use super::syntax::kinds::{held, holding};
use super::syntax::{eliding, property, require, set, string, unprintable};
use super::{Extras, ops};

super::data_dialect!("wasmssa", EXTRAS);

const LOCAL: &str = "wasmssa.local";

const EXTRAS: Extras = Extras {
    ops: &[
        ops("func").hooks(|it| it.parse(parse_func).print(print_func)),
        ops("global").format(
            "`` custom<Bare>(\"\") (`exported` $exported^)? $sym_name $type (`mutable` $isMutable^)? \
             attr-dict `:` $initializer",
        ),
        ops("import_global").format(
            "$importName `from` $moduleName `as` $sym_name (`mutable` $isMutable^)? `:` $type \
             `` custom<Bare>(\"\") attr-dict",
        ),
        ops("local").hooks(|it| it.infer_types(infer_local)),
        ops("local_get local_tee").rules(&[Rule::Follows {
            from: "localVar",
            to: "result",
            steps: &[Step::Parameter("elementType")],
        }]),
    ],
    directives: &[
        // MLIR's syntax for these ops has no place for further attributes.
        Directive::new("Bare", |_, _| Ok(()), |_, args| require(args.op().discardable_attributes().is_empty())),
        Directive::new("ElseRegion", parse_else, print_else),
    ],
    ..Extras::NONE
};

fn infer_local(
    ctx: &Context,
    _: &[Type],
    properties: Dictionary,
    results: &mut Vec<Type>,
) -> Result<()> {
    let local = properties.get(ctx, "type").and_then(|ty| holding(ctx, LOCAL, ty.as_type(ctx)?));
    results.push(local.ok_or_else(|| Error::invalid("a local needs a type of WebAssembly"))?);
    Ok(())
}

fn parse_else(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    if p.eat_keyword("else") {
        args.push_region(0, p.region(&[])?);
    }
    Ok(())
}

fn print_else(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    for region in args.regions(0).filter(|region| !region.is_empty()) {
        p.text("else ");
        p.region(region, RegionStyle::DEFAULT);
    }
    Ok(())
}

/// A function whose arguments are locals, while its type has what they hold.
fn parse_func(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    if p.eat_keyword("exported") {
        set(ctx, state, "exported", Attr::UNIT);
    }
    set(ctx, state, "sym_name", p.symbol_name()?);
    let signature = Signature::parse(p)?;
    p.attr_dict_with_keyword(state)?;
    let ty = signature.function_type(ctx)?.as_function(ctx).and_then(|written| {
        let inputs = written.inputs().iter().map(|&ty| held(ctx, ty, LOCAL));
        Some(ctx.function_type(&inputs.collect::<Option<Vec<_>>>()?, written.results()))
    });
    let ty = ty.ok_or_else(|| p.op_error("needs each argument to be a `!wasmssa.local`"))??;
    set(ctx, state, "functionType", ctx.type_attr(ty));
    signature.argument_attrs(ctx)?.into_iter().for_each(|it| set(ctx, state, "arg_attrs", it));
    signature.result_attrs(ctx)?.into_iter().for_each(|it| set(ctx, state, "res_attrs", it));
    signature.parse_body(p).map(|body| state.regions.push(body))
}

fn print_func(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let ctx = op.context();
    let ty = property(op, "functionType")?.as_type(ctx).and_then(|ty| ty.as_function(ctx));
    let ty = ty.ok_or_else(unprintable)?;
    let locals = ty.inputs().iter().map(|&ty| holding(ctx, LOCAL, ty).ok_or_else(unprintable));
    let locals = locals.collect::<Result<Vec<_>>>()?;
    let attrs = |name| op.property(name).and_then(|attrs| attrs.as_array(ctx));
    let written = ctx.function_type(&locals, ty.results())?;
    let function = Function::new(op, written, attrs("arg_attrs"), attrs("res_attrs"))?;
    function.verify()?;
    p.text(if op.property("exported").is_some() { " exported " } else { " " });
    p.symbol_name(string(op, "sym_name")?);
    function.print_signature(p);
    let shown = ["sym_name", "exported", "functionType", "arg_attrs", "res_attrs"];
    p.attr_dict_with_keyword(op, eliding(op, &shown));
    function.print_body(p);
    Ok(())
}
