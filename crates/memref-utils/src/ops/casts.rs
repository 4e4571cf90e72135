//! Casts, and the ops that state or extract facts about a memref.

use ir_attrs::{Context, Dictionary, Error, Result, Type};
use ir_ops::Namer;
use ir_ops::def::compatible_shapes;

use super::{AssumeAlignmentOp, CastOp, DistinctObjectsOp, ExtractStridedMetadataOp};
use super::{MemorySpaceCastOp, ViewOp, memref_of};
use super::{verify_count, verify_identity, verify_same_element, verify_same_space};
use crate::ranked::Ranked;

pub(super) fn verify_cast(view: CastOp<'_>) -> Result<()> {
    let (op, ctx) = (view.op(), view.context());
    let (source, result) = (memref_of(op, view.source())?, memref_of(op, view.dest())?);
    verify_same_element(op, source, result)?;
    verify_same_space(op, source, result)?;
    match (source.shape(), result.shape()) {
        (None, None) => return Err(op.error("needs its source or its result to have a rank")),
        (Some(_), Some(_)) if source.layout() != result.layout() => {}
        _ => return Ok(()),
    }
    let layouts = source.strides_and_offset(ctx).ok().zip(result.strides_and_offset(ctx).ok());
    let agree = layouts.is_some_and(|(a, b)| {
        compatible_shapes(&[a.offset()], &[b.offset()])
            && compatible_shapes(a.strides(), b.strides())
    });
    if agree { Ok(()) } else { Err(op.error("cannot change the offset or a stride")) }
}

pub(super) fn verify_space_cast(view: MemorySpaceCastOp<'_>) -> Result<()> {
    let op = view.op();
    let (source, result) = (memref_of(op, view.source())?, memref_of(op, view.dest())?);
    if source.shape() != result.shape() || source.layout() != result.layout() {
        return Err(op.error("can change nothing but the memory space"));
    }
    Ok(())
}

pub(super) fn verify_view(view: ViewOp<'_>) -> Result<()> {
    let op = view.op();
    let (source, result) = (Ranked::of(op, view.source())?, Ranked::of(op, view.result())?);
    verify_identity(op, "source", &source)?;
    verify_identity(op, "result", &result)?;
    verify_same_space(op, &source, &result)?;
    verify_count(op, "dynamic sizes", result.dynamic_sizes(), view.sizes().len())
}

pub(super) fn verify_alignment(op: AssumeAlignmentOp<'_>) -> Result<()> {
    if !op.alignment()?.is_power_of_two() {
        return Err(op.error("needs its alignment to be a power of two"));
    }
    Ok(())
}

pub(super) fn verify_distinct(op: DistinctObjectsOp<'_>) -> Result<()> {
    if op.operands().is_empty() { Err(op.error("needs an operand")) } else { Ok(()) }
}

pub(super) fn infer_distinct(
    _: &Context,
    operands: &[Type],
    _: Dictionary,
    results: &mut Vec<Type>,
) -> Result<()> {
    results.extend(operands);
    Ok(())
}

pub(super) fn infer_metadata(
    ctx: &Context,
    operands: &[Type],
    _: Dictionary,
    results: &mut Vec<Type>,
) -> Result<()> {
    let &[source] = operands else { return Err(Error::invalid("there must be one operand")) };
    let source = Ranked::new(ctx, source)?;
    results.push(source.reshaped(&[], None)?);
    results.extend(std::iter::repeat_n(Type::INDEX, 1 + 2 * source.rank()));
    Ok(())
}

pub(super) fn name_metadata(op: ExtractStridedMetadataOp<'_>, namer: &mut Namer) {
    namer.name(op.base_buffer(), "base_buffer");
    namer.name(op.offset(), "offset");
    if let ([size, ..], [stride, ..]) = (op.sizes(), op.strides()) {
        namer.name(*size, "sizes");
        namer.name(*stride, "strides");
    }
}
