//! The rules of intrinsics and of inline assembly.

use ir_attrs::{Result, Type};
use ir_ops::def::Effect;
use ir_ops::{Op, Value};
use llvm_dl::StructType;

use super::unfit;
use crate::llvm::constraints::lanes;
use crate::llvm::{
    CallIntrinsicOp, InlineAsmOp, MaskedGatherOp, MaskedScatterOp, SincosOp, TailCallKind,
};

pub(super) fn verify_call(op: CallIntrinsicOp<'_>) -> Result<()> {
    if !op.intrin()?.as_bytes(op.context()).starts_with(b"llvm.") {
        return Err(op.error("needs the name of an intrinsic, which starts with `llvm.`"));
    }
    op.bundles().map(drop)
}

pub(super) fn verify_assembly(op: InlineAsmOp<'_>) -> Result<()> {
    match op.tail_call_kind()? {
        TailCallKind::MustTail => Err(op.error("cannot be `musttail`")),
        _ => Ok(()),
    }
}

/// MLIR goes by the flag alone, though a constraint can also read or write memory.
pub(super) fn assembly_effects(op: InlineAsmOp<'_>, report: &mut dyn FnMut(Effect, Option<Value>)) {
    let is_in_memory = |constraint: &[u8]| constraint == b"~{memory}" || constraint.contains(&b'*');
    let constraints = op.constraints().map(|text| text.as_bytes(op.context())).unwrap_or_default();
    if op.has_side_effects() != Ok(false)
        || constraints.split(|&byte| byte == b',').any(is_in_memory)
    {
        report(Effect::Write, None);
        report(Effect::Read, None);
    }
}

pub(super) fn verify_sincos(op: SincosOp<'_>) -> Result<()> {
    let (operand, result) = (op.operand_type(0), op.result_types()[0]);
    if result.downcast(op.context()).and_then(StructType::fields) == Some(&[operand; 2]) {
        return Ok(());
    }
    Err(unfit(op.op(), "must give a struct of two values like its operand, not", result))
}

pub(super) fn verify_gather(op: MaskedGatherOp<'_>) -> Result<()> {
    verify_pointers(op.op(), op.operand_type(0), op.result_types()[0])
}

pub(super) fn verify_scatter(op: MaskedScatterOp<'_>) -> Result<()> {
    verify_pointers(op.op(), op.operand_type(1), op.operand_type(0))
}

fn verify_pointers(op: Op<'_>, pointers: Type, values: Type) -> Result<()> {
    if lanes(op.context(), pointers) == lanes(op.context(), values) {
        return Ok(());
    }
    Err(op.type_error([pointers, values], "needs a pointer for each of its values"))
}
