//! The `func` dialect: functions, calls and returns.

#[rustfmt::skip]
mod generated;
mod simplify;

pub use generated::*;
use ir_attrs::{Context, Result};

use crate::def::DialectDef;
use crate::interfaces::{BuildInterface, CallInterface, Callable, CallableInterface};
use crate::syntax::control_flow::verify_same_types;
use crate::syntax::function::{Function, Signature, verify_call};
use crate::{Namer, Op, OpParser, OpPrinter, OpState, Visibility};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("func", OPS).hooks(crate::hooks! {
    FuncOp { parse: parse_func, print: print_func, verify: verify_func, default_dialect: "func" }
    FuncOp { interface: &FUNCTION }
    CallOp { interface: &DIRECT_CALL }
    CallIndirectOp { interface: &INDIRECT_CALL, canonicalize: simplify::call_directly }
    ConstantOp { interface: &BUILD_CONSTANT }
    ReturnOp { verify: verify_return }
    CallOp { verify_symbol_uses: verify_callee }
    ConstantOp { verify_symbol_uses: verify_constant, name_results: name_constant }
});

static FUNCTION: CallableInterface = CallableInterface::new("function_type");
static DIRECT_CALL: CallInterface = CallInterface::new("callee", "operands");
static INDIRECT_CALL: CallInterface = CallInterface::new("callee", "callee_operands");

static BUILD_CONSTANT: BuildInterface =
    BuildInterface::new().result_types(|op| Some(vec![Callable::cast(op.symbol("value")?)?.ty()?]));

/// Makes the dialect's operations known to `ctx`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

impl<'m> FuncOp<'m> {
    /// Its signature and body, as those of any function-like op.
    pub fn function(self) -> Result<Function<'m>> {
        Function::new(self.op(), self.function_type()?, self.arg_attrs()?, self.res_attrs()?)
    }
}

fn parse_func(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    let mut keywords = Visibility::ALL.iter().copied().map(Visibility::as_str);
    let visibility = keywords.find(|keyword| p.eat_keyword(keyword));
    let name = p.symbol_name()?;
    let signature = Signature::parse(p)?;

    let attributes_start = p.offset();
    p.attr_dict_with_keyword(state)?;
    let spelled_elsewhere = [
        FuncOp::SYM_VISIBILITY.name(ctx),
        FuncOp::SYM_NAME.name(ctx),
        FuncOp::FUNCTION_TYPE.name(ctx),
    ];
    if let Some(name) = spelled_elsewhere.into_iter().find(|&name| state.property(name).is_some()) {
        let name = name.as_bytes(ctx).escape_ascii();
        let message = format!("`{name}` comes from the signature, and cannot be listed here");
        return Err(p.error_at(attributes_start, message));
    }

    if let Some(visibility) = visibility {
        state.set(ctx, FuncOp::SYM_VISIBILITY, ctx.name(visibility))?;
    }
    state.set(ctx, FuncOp::SYM_NAME, name)?;
    state.set(ctx, FuncOp::FUNCTION_TYPE, signature.function_type(ctx)?)?;
    if let Some(attrs) = signature.argument_attrs(ctx)? {
        state.set_raw(ctx, FuncOp::ARG_ATTRS, attrs);
    }
    if let Some(attrs) = signature.result_attrs(ctx)? {
        state.set_raw(ctx, FuncOp::RES_ATTRS, attrs);
    }
    state.regions.push(signature.parse_body(p)?);
    Ok(())
}

fn print_func(p: &mut OpPrinter<'_>, op: FuncOp<'_>) -> Result<()> {
    let function = op.function()?;
    p.text(" ");
    if op.sym_visibility()?.is_some() {
        p.text(op.visibility().ok_or_else(|| op.error("has no valid visibility"))?.as_str());
        p.text(" ");
    }
    p.symbol_name(op.sym_name()?);
    function.print_signature(p);
    let shown = [
        FuncOp::SYM_NAME.slot(),
        FuncOp::SYM_VISIBILITY.slot(),
        FuncOp::FUNCTION_TYPE.slot(),
        FuncOp::ARG_ATTRS.slot(),
        FuncOp::RES_ATTRS.slot(),
    ];
    p.attr_dict_with_keyword(op.op(), op.elide(&shown));
    function.print_body(p);
    Ok(())
}

fn verify_func(op: FuncOp<'_>) -> Result<()> {
    let function = op.function()?;
    if function.is_declaration() && op.visibility() == Some(Visibility::Public) {
        return Err(op.error("has no body, and so must be private or nested"));
    }
    function.verify()
}

fn verify_return(op: ReturnOp<'_>) -> Result<()> {
    if op.parent().is_some_and(Op::is_unrecognized) {
        return Ok(());
    }
    let parent = op.parent().and_then(FuncOp::cast);
    let function = parent.ok_or_else(|| op.error("must be in a function"))?;
    let results = ("results of its function", function.function()?.ty().results().iter().copied());
    verify_same_types(op.op(), ("operands", op.operand_types()), results)
        .map_err(|error| error.with_note(function.note("the function is declared here")))
}

fn verify_callee(op: CallOp<'_>) -> Result<()> {
    let callee = op.expect_symbol_with_verb("calls", op.callee()?, "a function", FuncOp::cast)?;
    let Some(callee) = callee else { return Ok(()) };
    verify_call(op.op(), callee.function()?.ty())
        .map_err(|error| error.with_note(callee.note("the function is declared here")))
}

fn verify_constant(op: ConstantOp<'_>) -> Result<()> {
    let Some(function) = op.expect_symbol(op.value()?, "a function", FuncOp::cast)? else {
        return Ok(());
    };
    let wanted = function.function_type()?;
    if op.result_types() != [wanted] {
        let (types, wanted) =
            ([op.result_types()[0], wanted], wanted.display(op.context()).brief());
        return Err(
            op.type_error(types, format_args!("must have the type of its function, {wanted}"))
        );
    }
    Ok(())
}

fn name_constant(op: ConstantOp<'_>, namer: &mut Namer) {
    namer.name(op.result(), "f");
}
