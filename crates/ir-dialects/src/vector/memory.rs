//! Loads and stores of vectors, other than transfers.

use ir_attrs::{Context, Dim, MemRefType, Result, StridedLayout, Type, TypeKind};
use ir_ops::def::Effect;
use ir_ops::interfaces::BuildInterface;
use ir_ops::{Op, Value};

use super::types::{element_count, require_type, vector_of};
use super::{
    CompressStoreOp, ExpandLoadOp, GatherOp, LoadOp, MaskedLoadOp, MaskedStoreOp, ScatterOp,
    StoreOp, TypeCastOp,
};
use crate::checks::{require, require_count};

pub(super) static BUILD_LOAD: BuildInterface =
    BuildInterface::new().result_types(|op| op.operand_types("pass_thru"));
/// A write to a tensor gives the new tensor.
pub(super) static BUILD_WRITE: BuildInterface = BuildInterface::new().result_types(|op| {
    Some(op.operand_types("base")?.into_iter().filter(|ty| ty.kind() == TypeKind::Tensor).collect())
});

pub(super) fn base_type(op: Op<'_>) -> Option<(Value, Type)> {
    let &base = op.operand_group("base")?.first()?;
    Some((base, op.module().value_type(base)))
}

/// The type of the vector that is loaded or stored.
pub(super) fn moved_type(op: Op<'_>) -> Option<Type> {
    let &moved = op.operand_group("valueToStore").unwrap_or(op.results()).first()?;
    Some(op.module().value_type(moved))
}

pub(super) fn reads_base(op: Op<'_>, report: &mut dyn FnMut(Effect, Option<Value>)) {
    report_on_memref(op, Effect::Read, report);
}

pub(super) fn writes_base(op: Op<'_>, report: &mut dyn FnMut(Effect, Option<Value>)) {
    report_on_memref(op, Effect::Write, report);
}

/// A tensor is a value, and no memory.
fn report_on_memref(op: Op<'_>, effect: Effect, report: &mut dyn FnMut(Effect, Option<Value>)) {
    if let Some((base, _)) = base_type(op).filter(|(_, ty)| ty.kind() != TypeKind::Tensor) {
        report(effect, Some(base));
    }
}

/// Why a plain load or store cannot move `moved` to or from `base`.
fn obstacle(ctx: &Context, base: Type, moved: Type) -> Option<&'static str> {
    let (memref, vector) = (base.as_memref(ctx)?, moved.as_vector(ctx)?);
    let is_single = !vector.is_scalable() && element_count(vector) == Some(1);
    if !is_single && !crate::checks::has_contiguous_rows(ctx, memref) {
        Some("needs the last stride of its memref to be 1")
    } else if memref.shape()?.len() < vector.shape().len() {
        Some("needs its memref to have at least the rank of its vector")
    } else if ![moved, vector.element_type()].contains(&memref.element_type()) {
        Some("needs its memref to hold its vector, or that vector's elements")
    } else {
        None
    }
}

pub(super) fn can_hold(op: Op<'_>, base: Type) -> bool {
    moved_type(op).is_some_and(|moved| obstacle(op.context(), base, moved).is_none())
}

fn verify_plain(op: Op<'_>, base: Value, indices: &[Value], moved: Value) -> Result<()> {
    let types = [base, moved].map(|value| op.module().value_type(value));
    if let Some(obstacle) = obstacle(op.context(), types[0], types[1]) {
        return Err(op.type_error(types, obstacle));
    }
    verify_indices(op, base, indices).map(drop)
}

/// Gives the element type of `base`.
pub(super) fn verify_indices(op: Op<'_>, base: Value, indices: &[Value]) -> Result<Type> {
    let ty = op.module().value_type(base);
    let (rank, element) = ranked(op.context(), ty)
        .ok_or_else(|| op.type_error([ty], "needs a memref or a tensor with a rank"))?;
    require_count(op, "indices", indices.len(), rank)?;
    Ok(element)
}

/// The rank and the element type of a memref or a tensor.
pub(super) fn ranked(ctx: &Context, ty: Type) -> Option<(usize, Type)> {
    let shaped =
        ty.as_shaped(ctx).filter(|_| matches!(ty.kind(), TypeKind::MemRef | TypeKind::Tensor))?;
    Some((shaped.rank()?, shaped.element_type()))
}

pub(super) fn verify_load(op: LoadOp<'_>) -> Result<()> {
    verify_plain(op.op(), op.base(), op.indices(), op.result())
}

pub(super) fn verify_store(op: StoreOp<'_>) -> Result<()> {
    verify_plain(op.op(), op.base(), op.indices(), op.value_to_store())
}

/// Checks an access of `moved`, whose lanes each of `guides` describes in the dimensions given.
fn verify_lanes(
    op: Op<'_>,
    (base, indices): (Value, &[Value]),
    moved: Value,
    guides: &[Value],
    dimensions: fn(&[Dim]) -> &[Dim],
) -> Result<()> {
    let (element, moved) = (verify_indices(op, base, indices)?, vector_of(op, moved)?);
    let types = [moved.element_type(), element];
    if types[0] != types[1] {
        return Err(op.type_error(types, "needs its vector to have the element type of its base"));
    }
    for &guide in guides {
        let fits = dimensions(vector_of(op, guide)?.shape()) == dimensions(moved.shape());
        require(op, fits, "needs its vectors to have one shape")?;
    }
    match op.operand_group("pass_thru") {
        Some(&[fallback]) => require_type(op, "`pass_thru`", fallback, op.result_types()[0]),
        _ => Ok(()),
    }
}

fn all(shape: &[Dim]) -> &[Dim] {
    shape
}

fn first(shape: &[Dim]) -> &[Dim] {
    shape.get(..1).unwrap_or_default()
}

pub(super) fn verify_masked_load(op: MaskedLoadOp<'_>) -> Result<()> {
    verify_lanes(op.op(), (op.base(), op.indices()), op.result(), &[op.mask()], all)
}

pub(super) fn verify_masked_store(op: MaskedStoreOp<'_>) -> Result<()> {
    verify_lanes(op.op(), (op.base(), op.indices()), op.value_to_store(), &[op.mask()], all)
}

pub(super) fn verify_expand(op: ExpandLoadOp<'_>) -> Result<()> {
    verify_lanes(op.op(), (op.base(), op.indices()), op.result(), &[op.mask()], first)
}

pub(super) fn verify_compress(op: CompressStoreOp<'_>) -> Result<()> {
    verify_lanes(op.op(), (op.base(), op.indices()), op.value_to_store(), &[op.mask()], first)
}

pub(super) fn verify_gather(op: GatherOp<'_>) -> Result<()> {
    verify_lanes(op.op(), (op.base(), op.offsets()), op.result(), &[op.indices(), op.mask()], all)
}

pub(super) fn verify_scatter(op: ScatterOp<'_>) -> Result<()> {
    let guides = [op.indices(), op.mask()];
    verify_lanes(op.op(), (op.base(), op.offsets()), op.value_to_store(), &guides, all)
}

pub(super) fn verify_type_cast(view: TypeCastOp<'_>) -> Result<()> {
    let (op, ctx) = (view.op(), view.context());
    let memrefs = [op.operand_type(0), op.result_types()[0]].map(|ty| ty.as_memref(ctx));
    let [Some(from), Some(to)] = memrefs else { return Err(op.error("needs two memrefs")) };
    require(op, is_row_major(ctx, from) && is_row_major(ctx, to), "needs contiguous memrefs")?;
    require(op, from.memory_space() == to.memory_space(), "cannot change the memory space")?;
    let [from, to] = [from, to].map(|memref| {
        let inner = memref.element_type().as_vector(ctx).map(|vector| vector.shape());
        let sizes = memref.shape().into_iter().chain(inner).flatten();
        (memref.element_type().element_type_or_self(ctx), sizes)
    });
    require(op, from.0 == to.0, "cannot change the type of the scalars")?;
    require(op, from.1.eq(to.1), "needs the same sizes on both sides, those of vectors included")
}

fn is_row_major(ctx: &Context, memref: &MemRefType) -> bool {
    let wanted = || StridedLayout::row_major(memref.shape().unwrap_or_default());
    memref.has_identity_layout(ctx)
        || memref
            .strides_and_offset(ctx)
            .is_ok_and(|layout| layout.is_static() && layout == wanted())
}
