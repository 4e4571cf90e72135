//! The rules of casts.

use ir_attrs::{Result, Type};
use ir_ops::Op;
use llvm_dl::PointerType;

use super::unfit;
use crate::llvm::IntToPtrOp;
use crate::llvm::constraints::{is, lanes, scalar};

fn ends(op: Op<'_>) -> [Type; 2] {
    [op.operand_type(0), op.result_types()[0]]
}

pub(super) fn verify_extension(op: Op<'_>) -> Result<()> {
    let (ctx, [from, to]) = (op.context(), ends(op));
    if lanes(ctx, from) != lanes(ctx, to) {
        return Err(op.type_error([from, to], "needs a result of the shape of its operand"));
    }
    if scalar(ctx, to).bit_width() <= scalar(ctx, from).bit_width() {
        return Err(op.type_error([from, to], "needs a result that is wider than its operand"));
    }
    Ok(())
}

pub(super) fn verify_bitcast(op: Op<'_>) -> Result<()> {
    let (ctx, [from, to]) = (op.context(), ends(op));
    let pointer = |ty: Type| ty.element_type_or_self(ctx).downcast::<PointerType>(ctx);
    let fault = match (pointer(from), pointer(to)) {
        (None, None) => return Ok(()),
        (Some(_), None) | (None, Some(_)) => "cannot cast between a pointer and another type",
        _ if from.kind() != to.kind() => "cannot cast between a pointer and a vector of them",
        (source, target) if source == target => return Ok(()),
        _ => "cannot change an address space, as `llvm.addrspacecast` does",
    };
    Err(op.type_error([from, to], fault))
}

pub(super) fn verify_int_to_ptr(op: IntToPtrOp<'_>) -> Result<()> {
    if op.dereferenceable()?.is_some() { verify_dereferenceable(op.op()) } else { Ok(()) }
}

/// For an op that says how much memory lies behind its result.
pub(super) fn verify_dereferenceable(op: Op<'_>) -> Result<()> {
    match op.result_types()[0] {
        ty if is::<PointerType>(op.context(), ty) => Ok(()),
        ty => Err(unfit(op, "is `dereferenceable`, and so must give a pointer, not", ty)),
    }
}
