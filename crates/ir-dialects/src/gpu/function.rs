//! `gpu.func` and `gpu.return`.

use ir_attrs::{Attr, Name, Result};
use ir_ops::interfaces::CallableInterface;
use ir_ops::syntax::control_flow::verify_same_types;
use ir_ops::syntax::function::{Function, Signature};
use ir_ops::{ArgumentSyntax, Op, OpParser, OpPrinter, OpState};

use super::attributions::{self, WORKGROUP_COUNT};
use super::{Attributions, GPUFuncOp, ReturnOp};
use crate::checks::require;

const KERNEL: &str = "gpu.kernel";

pub(super) static CALLABLE: CallableInterface = CallableInterface::new("function_type");

/// Whether a function of any dialect is marked as one that the host can launch.
pub fn is_kernel(function: Op<'_>) -> bool {
    function.attribute(KERNEL) == Some(Attr::UNIT)
}

impl<'m> GPUFuncOp<'m> {
    /// Its signature and body, as those of any function-like op.
    pub fn function(self) -> Result<Function<'m>> {
        Function::new(self.op(), self.function_type()?, self.arg_attrs()?, self.res_attrs()?)
    }

    /// The buffers that it declares.
    #[doc(alias = "getWorkgroupAttributions", alias = "getPrivateAttributions")]
    pub fn attributions(self) -> Result<Attributions<'m>> {
        Attributions::of(self.op(), self.function()?.ty().inputs().len())
    }
}

pub(super) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    state.set_attribute(ctx.name(Op::SYMBOL_NAME), p.symbol_name()?.into());
    let (start, signature) = (p.offset(), Signature::parse(p)?);
    if signature.named_arguments().len() != signature.inputs().len() {
        return Err(p.error_at(start, "the arguments of a `gpu.func` need names"));
    }
    state.set(ctx, GPUFuncOp::FUNCTION_TYPE, signature.function_type(ctx)?)?;
    if let Some(attrs) = signature.argument_attrs(ctx)? {
        state.set_raw(ctx, GPUFuncOp::ARG_ATTRS, attrs);
    }
    if let Some(attrs) = signature.result_attrs(ctx)? {
        state.set_raw(ctx, GPUFuncOp::RES_ATTRS, attrs);
    }
    let groups = attributions::parse(p, state, ArgumentSyntax::TypedWithAttrs)?;
    let keys = [GPUFuncOp::WORKGROUP_ATTRIB_ATTRS, GPUFuncOp::PRIVATE_ATTRIB_ATTRS];
    for (key, buffers) in keys.into_iter().zip(&groups) {
        if buffers.iter().any(|buffer| !buffer.attrs.is_empty()) {
            state.set(ctx, key, &Vec::from_iter(buffers.iter().map(|it| it.attrs.into()))[..])?;
        }
    }
    if p.eat_keyword("kernel") {
        state.set_attribute(ctx.name(KERNEL), Attr::UNIT);
    }
    p.attr_dict_with_keyword(state)?;
    let body = p.region(&[signature.named_arguments(), &groups[0], &groups[1]].concat())?;
    state.regions.push(body);
    Ok(())
}

pub(super) fn print(p: &mut OpPrinter<'_>, view: GPUFuncOp<'_>) -> Result<()> {
    let (op, ctx, function) = (view.op(), view.context(), view.function()?);
    let attrs = [view.workgroup_attrib_attrs()?, view.private_attrib_attrs()?];
    p.text(" ").symbol_name(op.symbol_name().ok_or_else(|| op.error("has no name"))?);
    function.print_signature(p);
    view.attributions()?.print(p, attrs.map(Option::unwrap_or_default));
    if is_kernel(op) {
        p.text(" kernel");
    }
    let shown = [
        GPUFuncOp::FUNCTION_TYPE.slot(),
        GPUFuncOp::ARG_ATTRS.slot(),
        GPUFuncOp::RES_ATTRS.slot(),
        GPUFuncOp::WORKGROUP_ATTRIB_ATTRS.slot(),
        GPUFuncOp::PRIVATE_ATTRIB_ATTRS.slot(),
    ];
    let is_shown = |name: Name, value| match str::from_utf8(name.as_bytes(ctx)) {
        Ok(Op::SYMBOL_NAME | WORKGROUP_COUNT) => true,
        Ok(KERNEL) => value == Attr::UNIT,
        _ => op.elide(&shown)(name, value),
    };
    p.attr_dict_with_keyword(op, is_shown);
    function.print_body(p);
    Ok(())
}

pub(super) fn verify(view: GPUFuncOp<'_>) -> Result<()> {
    let (op, function) = (view.op(), view.function()?);
    require(op, !function.is_declaration(), "needs a body")?;
    let returns_nothing = function.ty().results().is_empty();
    require(op, returns_nothing || !is_kernel(op), "is a kernel, and so cannot have results")?;
    function.verify_attributes()?;
    view.attributions()?.verify(op)?;
    let inputs = function.ty().inputs();
    let arguments = op.module().types_of(&view.body().arguments()[..inputs.len()]);
    verify_same_types(
        op,
        ("entry block's arguments", arguments),
        ("inputs of its type", inputs.iter().copied()),
    )
}

pub(super) fn verify_return(op: ReturnOp<'_>) -> Result<()> {
    let Some(function) = op.parent().and_then(GPUFuncOp::cast) else { return Ok(()) };
    let results = ("results of its function", function.function()?.ty().results().iter().copied());
    verify_same_types(op.op(), ("operands", op.operand_types()), results)
        .map_err(|error| error.with_note(function.note("the function is declared here")))
}
