//! What a call calls, and whether it fits that.

use ir_attrs::{Context, Location, Name, Result, Type};
use ir_ops::def::Builder;
use ir_ops::interfaces::{BuildInterface, Call, CallInterface};
use ir_ops::syntax::control_flow::verify_same_types;
use ir_ops::{Loc, Op, Value};
use llvm_dl::{FunctionType, PointerType};

use super::function::{around, results_of};
use super::unfit;
use crate::llvm::constraints::is;
use crate::llvm::{AliasOp, CallOp, FuncOp, IFuncOp};

pub(super) static CALL: CallInterface =
    CallInterface::new("callee", "callee_operands").or_indirect();

pub(super) static BUILD: BuildInterface = BuildInterface::new().result_types(|op| {
    let (ctx, stated) = (op.context(), op.attribute(CallOp::VAR_CALLEE_TYPE.as_str()));
    let of_symbol = || type_of(op.symbol(CallOp::CALLEE.as_str())?);
    let ty = stated.and_then(|ty| ty.as_type(ctx)).or_else(of_symbol)?;
    Some(Vec::from_iter(results_of(ctx, ty.downcast(ctx)?)))
});

impl CallOp<'_> {
    /// Starts a call of a symbol, whose type gives the result.
    pub fn build_direct<'c>(
        ctx: &'c Context,
        callee: Name,
        arguments: &[Value],
    ) -> Builder<'c, CallOp<'static>> {
        CallOp::build(ctx, arguments, &[], &[]).set(CallOp::CALLEE, callee)
    }

    /// Starts a call through a pointer.
    pub fn build_indirect<'c>(
        ctx: &'c Context,
        pointer: Value,
        arguments: &[Value],
        result: Option<Type>,
    ) -> Builder<'c, CallOp<'static>> {
        CallOp::build(ctx, &[&[pointer], arguments].concat(), &[], &[])
            .result_types(result.as_slice())
    }
}

/// The type that a symbol is called with. Only releases after MLIR 22 call an alias by its name.
fn type_of(symbol: Op<'_>) -> Option<Type> {
    let alias = || Some(AliasOp::cast(symbol)?.alias_type());
    let ifunc = || Some(IFuncOp::cast(symbol)?.i_func_type());
    FuncOp::cast(symbol).map(FuncOp::function_type).or_else(alias).or_else(ifunc)?.ok()
}

/// Checks the arguments and the result of `op` against a function's type.
fn verify_signature(op: Op<'_>, ty: &FunctionType) -> Result<()> {
    let arguments = Call::cast(op).map(Call::arguments).unwrap_or_default();
    let fixed =
        arguments.get(..ty.inputs().len()).filter(|_| ty.is_variadic()).unwrap_or(arguments);
    let inputs = ("callee's inputs", ty.inputs().iter().copied());
    verify_same_types(op, ("arguments", op.module().types_of(fixed)), inputs)?;
    let results = ("callee's results", results_of(op.context(), ty).into_iter());
    verify_same_types(op, ("results", op.result_types().iter().copied()), results)
}

/// Checks the type in `vararg(..)`.
pub(super) fn verify_stated_type(op: Op<'_>, stated: Option<Type>) -> Result<()> {
    let Some(stated) = stated else { return Ok(()) };
    match stated.downcast::<FunctionType>(op.context()).filter(|ty| ty.is_variadic()) {
        Some(ty) => verify_signature(op, ty),
        None => Err(unfit(op, "needs a variadic function type as its `vararg`, not", stated)),
    }
}

pub(super) fn verify_call(op: CallOp<'_>) -> Result<()> {
    let (ctx, stated) = (op.context(), op.var_callee_type()?);
    verify_stated_type(op.op(), stated)?;
    let Some(name) = op.callee()? else {
        return match op.operand_types().next() {
            Some(ty) if is::<PointerType>(ctx, ty) => Ok(()),
            Some(ty) => Err(unfit(op.op(), "needs a pointer to call, not", ty)),
            None => Err(op.error("needs a symbol or a pointer to call")),
        };
    };
    let callable = |symbol| Some((symbol, type_of(symbol)?));
    let Some((callee, ty)) = op.expect_symbol(name, "an `llvm.func`, alias or ifunc", callable)?
    else {
        return Ok(());
    };
    let outcome = match ty.downcast::<FunctionType>(ctx) {
        None => Err(unfit(op.op(), "cannot call a symbol of type", ty)),
        Some(ty) if ty.is_variadic() && stated.is_none() => {
            Err(op.error("calls a variadic function, and so needs `vararg(..)` with its type"))
        }
        Some(ty) => verify_signature(op.op(), ty).and_then(|()| verify_location(op.op(), callee)),
    };
    outcome.map_err(|error| error.with_note(callee.note("the callee is declared here")))
}

/// LLVM could not inline such a call, as the inlined code would have no place in its caller.
fn verify_location(call: Op<'_>, callee: Op<'_>) -> Result<()> {
    let is_described =
        |function: FuncOp<'_>| !function.is_declaration() && function.subprogram().is_some();
    let is_unknown = call.loc() == Loc::UNKNOWN || call.loc().explicit() == Some(Location::UNKNOWN);
    if is_unknown
        && FuncOp::cast(callee).is_some_and(is_described)
        && around(call).is_some_and(is_described)
    {
        return Err(
            call.error("needs a location, as its function and its callee have debug information")
        );
    }
    Ok(())
}
