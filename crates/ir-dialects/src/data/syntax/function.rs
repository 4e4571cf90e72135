//! Ops that are written and checked as `func.func` is.

use ir_attrs::{Attr, Result};
use ir_ops::def::Hooks;
use ir_ops::interfaces::CallableInterface;
use ir_ops::syntax::function::{Function, Signature};
use ir_ops::{Op, OpParser, OpPrinter, OpState, Visibility};

use super::{eliding, property, set, string, unprintable};

const SHOWN: &[&str] = &["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];
static CALLABLE: CallableInterface = CallableInterface::new("function_type");

pub(in crate::data) fn hooks(hooks: Hooks) -> Hooks {
    hooks.parse(parse).print(print).verify(|op| view(op)?.verify()).interface(&CALLABLE)
}

fn view(op: Op<'_>) -> Result<Function<'_>> {
    let ctx = op.context();
    let ty = property(op, "function_type")?.as_type(ctx).ok_or_else(unprintable)?;
    let attrs = |name| op.property(name).and_then(|attrs: Attr| attrs.as_array(ctx));
    Function::new(op, ty, attrs("arg_attrs"), attrs("res_attrs"))
}

/// Reads `public`, `private` or `nested`, if one is next.
pub(in crate::data) fn optional_visibility(p: &mut OpParser<'_, '_>) -> Option<Attr> {
    let mut keywords = Visibility::ALL.iter().copied().map(Visibility::as_str);
    keywords.find(|keyword| p.eat_keyword(keyword)).map(|word| p.context().string_attr(word))
}

pub(in crate::data) fn print_visibility(p: &mut OpPrinter<'_>, visibility: Attr) -> Result<()> {
    let ctx = p.context();
    let mut keywords = Visibility::ALL.iter().copied().map(Visibility::as_str);
    p.text(keywords.find(|word| ctx.string_attr(word) == visibility).ok_or_else(unprintable)?);
    Ok(())
}

fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    let (visibility, name, signature) =
        (optional_visibility(p), p.symbol_name()?, Signature::parse(p)?);
    let start = p.offset();
    p.attr_dict_with_keyword(state)?;
    if let Some(name) = SHOWN[..3].iter().find(|name| state.property(ctx.name(name)).is_some()) {
        let message = format!("`{name}` comes from the signature, and cannot be listed here");
        return Err(p.error_at(start, message));
    }
    // Only some of these ops have the visibility among their properties.
    if let Some(visibility) = visibility {
        state.set_attribute(ctx.name("sym_visibility"), visibility);
    }
    set(ctx, state, "sym_name", name);
    set(ctx, state, "function_type", ctx.type_attr(signature.function_type(ctx)?));
    signature.argument_attrs(ctx)?.into_iter().for_each(|it| set(ctx, state, "arg_attrs", it));
    signature.result_attrs(ctx)?.into_iter().for_each(|it| set(ctx, state, "res_attrs", it));
    state.regions.push(signature.parse_body(p)?);
    Ok(())
}

fn print(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let function = view(op)?;
    p.text(" ");
    if let Some(visibility) = op.attribute("sym_visibility") {
        print_visibility(p, visibility)?;
        p.text(" ");
    }
    p.symbol_name(string(op, "sym_name")?);
    function.print_signature(p);
    p.attr_dict_with_keyword(op, eliding(op, SHOWN));
    function.print_body(p);
    Ok(())
}
