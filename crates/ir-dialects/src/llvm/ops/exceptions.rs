//! `llvm.invoke`, `llvm.landingpad` and `llvm.resume`.

use ir_attrs::{Context, Result, Type};
use ir_ops::interfaces::BranchInterface;
use ir_ops::syntax::control_flow::verify_weights;
use ir_ops::{Op, OpId, OpParser, OpPrinter, OpState, Value};
use llvm_dl::ArrayType;
use rustc_hash::FxHashMap;

use super::callee;
use super::function::{around, blame};
use crate::llvm::constraints::is;
use crate::llvm::{AddressOfOp, BitcastOp, InvokeOp, LandingpadOp, ResumeOp, ZeroOp};

pub(super) static TWO_WAYS: BranchInterface =
    BranchInterface::new(&["normalDestOperands", "unwindDestOperands"]);

/// What a [`LandingpadOp`] is entered for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clause {
    /// Exceptions of the type that this address describes, or all if it is null.
    Catch(Value),
    /// Exceptions of none of the types in this array.
    Filter(Value),
}

impl<'m> LandingpadOp<'m> {
    /// The operands, each with its role.
    pub fn clauses(self) -> impl Iterator<Item = Clause> + Clone + use<'m> {
        let typed = self.operands().iter().zip(self.op().operand_types());
        typed.map(move |(&value, ty)| match is_filter(self.context(), ty) {
            true => Clause::Filter(value),
            false => Clause::Catch(value),
        })
    }
}

fn is_filter(ctx: &Context, ty: Type) -> bool {
    is::<ArrayType>(ctx, ty)
}

pub(super) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    state.set(p.context(), LandingpadOp::CLEANUP, p.eat_keyword("cleanup"))?;
    while p.eat("(") {
        // The type decides which it is, whatever the word says.
        if !p.eat_keyword("filter") && !p.eat_keyword("catch") {
            return Err(p.expected("`catch` or `filter`"));
        }
        let (operand, ty) = (p.operand()?, p.colon_type()?);
        state.operands.push(p.resolve(operand, ty)?);
        p.expect(")")?;
    }
    p.attr_dict(state)?;
    state.result_types.push(p.colon_type()?);
    Ok(())
}

pub(super) fn print(p: &mut OpPrinter<'_>, op: LandingpadOp<'_>) -> Result<()> {
    if !op.discardable_attributes().is_empty() {
        return Err(op.error("has attributes, which MLIR cannot read in its custom syntax"));
    }
    p.text(if op.cleanup()? { " cleanup " } else { " " });
    for (&value, ty) in op.operands().iter().zip(op.operand_types()) {
        p.text(if is_filter(op.context(), ty) { "(filter " } else { "(catch " });
        p.operand(value);
        p.text(" : ").ty(ty).text(") ");
    }
    p.text(": ").ty(op.result_types()[0]);
    Ok(())
}

pub(super) fn verify(op: LandingpadOp<'_>) -> Result<()> {
    verify_exception_type(op.op(), op.result_types()[0])?;
    if around(op.op()).is_some_and(|function| function.personality() == Ok(None)) {
        return Err(op.error("must be in a function that has a `personality`"));
    }
    if !op.cleanup()? && op.operands().is_empty() {
        return Err(op.error("needs a clause, or `cleanup`"));
    }
    let module = op.module();
    for (index, clause) in op.clauses().enumerate() {
        let Clause::Catch(value) = clause else { continue };
        let is_address = |op: Op<'_>| AddressOfOp::cast(op).is_some() || op.is_unrecognized();
        let is_constant =
            module.defining_op(value).is_some_and(|source| match BitcastOp::cast(source) {
                Some(cast) => module.defining_op(cast.arg()).is_some_and(is_address),
                None => is_address(source) || ZeroOp::cast(source).is_some(),
            });
        if !is_constant {
            let error =
                op.error(format_args!("needs clause {index} to be null or a global's address"));
            return Err(error.with_note(module.value_note(value, "the value is defined here")));
        }
    }
    Ok(())
}

pub(super) fn verify_resume(op: ResumeOp<'_>) -> Result<()> {
    verify_exception_type(op.op(), op.operand_type(0))
}

/// The type of the first exception in each function.
#[derive(Default)]
struct ExceptionTypes(FxHashMap<OpId, Type>);

fn verify_exception_type(op: Op<'_>, ty: Type) -> Result<()> {
    let Some(function) = around(op) else { return Ok(()) };
    let first = op.module().with_verifier_notes(|known: &mut ExceptionTypes| {
        *known.0.entry(function.id()).or_insert(ty)
    });
    if first == ty {
        return Ok(());
    }
    let [first, second] = [first, ty].map(|ty| ty.display(op.context()).brief());
    Err(blame(
        function,
        format_args!("needs one type of exception, but has {first} and {second}"),
        op,
    ))
}

pub(super) fn verify_invoke(op: InvokeOp<'_>) -> Result<()> {
    callee::verify_stated_type(op.op(), op.var_callee_type()?)?;
    let is_pad = |first: Op<'_>| LandingpadOp::cast(first).is_some() || first.is_unrecognized();
    if !op.module().block(op.unwind_dest()).first_op().is_some_and(is_pad) {
        return Err(op.error("must unwind to a block that starts with `llvm.landingpad`"));
    }
    verify_weights(op.op(), op.branch_weights()?.unwrap_or_default())?;
    op.bundles().map(drop)
}
