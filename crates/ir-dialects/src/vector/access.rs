//! What passes are told about the ops that move vectors to and from memrefs.

use ir_attrs::{AffineExpr, Attr, Result, Type};
use ir_ops::interfaces::AccessKind::{Read, Write};
use ir_ops::interfaces::{
    Footprint, LaneAxis, Lanes, MaskWrapper, MemoryAccessInterface, Placement, Steering,
};
use ir_ops::{Module, Op, OpId, Value};

use super::memory::{base_type, can_hold, moved_type, ranked};
use super::{MaskOp, TransferReadOp};
use crate::checks::has_contiguous_rows;

const fn reads(indices: &'static str) -> MemoryAccessInterface {
    MemoryAccessInterface::new(Read, "base", indices).accepting(keeps_rows).plain()
}

const fn writes(indices: &'static str) -> MemoryAccessInterface {
    let access = MemoryAccessInterface::new(Write, "base", indices);
    access.storing("valueToStore").accepting(keeps_rows).plain()
}

pub(super) static LOAD: MemoryAccessInterface =
    reads("indices").covering(block).accepting(can_hold);
pub(super) static STORE: MemoryAccessInterface =
    writes("indices").covering(block).accepting(can_hold);
pub(super) static MASKED_LOAD: MemoryAccessInterface = reads("indices").with_lanes(masked);
pub(super) static MASKED_STORE: MemoryAccessInterface = writes("indices").with_lanes(masked);
pub(super) static EXPAND: MemoryAccessInterface = reads("indices").with_lanes(compressed);
pub(super) static COMPRESS: MemoryAccessInterface = writes("indices").with_lanes(compressed);
pub(super) static GATHER: MemoryAccessInterface = reads("offsets").with_lanes(scattered);
pub(super) static SCATTER: MemoryAccessInterface = writes("offsets").with_lanes(scattered);
pub(super) static READ: MemoryAccessInterface =
    reads("indices").with_lanes(transferred).steered_by(steer);
pub(super) static WRITE: MemoryAccessInterface =
    writes("indices").with_lanes(transferred).steered_by(steer);

fn operand(op: Op<'_>, name: &str) -> Option<Value> {
    op.operand_group(name)?.first().copied()
}

/// An op is lowered well, or at all, only where its type shows that rows are contiguous.
fn keeps_rows(op: Op<'_>, new: Type) -> bool {
    let ctx = op.context();
    let memrefs = base_type(op).and_then(|(_, old)| old.as_memref(ctx)).zip(new.as_memref(ctx));
    memrefs.is_some_and(|(old, new)| {
        old.element_type() == new.element_type()
            && (has_contiguous_rows(ctx, new) || !has_contiguous_rows(ctx, old))
    })
}

/// From a memref of vectors, a load takes one element.
fn block(op: Op<'_>) -> Footprint {
    let element = base_type(op).map(|(_, ty)| ty.element_type_or_self(op.context()));
    let block = moved_type(op).filter(|&moved| Some(moved) != element);
    block.map_or(Footprint::Element, Footprint::Block)
}

fn lanes(op: Op<'_>, placement: Placement) -> Option<Lanes> {
    let mut lanes = Lanes::new(moved_type(op)?, placement);
    lanes.mask = operand(op, "mask");
    lanes.fallback = operand(op, "pass_thru").or_else(|| operand(op, "padding"));
    lanes.wrapper = op.parent().and_then(MaskOp::cast).map(|wrapper| MaskWrapper {
        op: wrapper.id(),
        mask: wrapper.mask(),
        fallback: wrapper.passthru(),
    });
    Some(lanes)
}

fn masked(op: Op<'_>) -> Option<Lanes> {
    let ctx = op.context();
    let (axes, (rank, _)) =
        (moved_type(op)?.as_vector(ctx)?.shape().len(), ranked(ctx, base_type(op)?.1)?);
    lanes(op, Placement::block(axes, rank)?)
}

/// Only at rank 1 is it defined which lanes the mask stands for.
fn compressed(op: Op<'_>) -> Option<Lanes> {
    let ranks = [moved_type(op)?, op.module().value_type(operand(op, "mask")?)]
        .map(|ty| ty.as_shaped(op.context())?.rank());
    lanes(op, Placement::Compressed).filter(|_| ranks == [Some(1); 2])
}

fn scattered(op: Op<'_>) -> Option<Lanes> {
    lanes(op, Placement::Offsets(operand(op, "indices")?))
}

fn transferred(op: Op<'_>) -> Option<Lanes> {
    let ctx = op.context();
    let map = op.property(TransferReadOp::PERMUTATION_MAP.as_str())?.as_affine_map()?;
    let in_bounds = op.property(TransferReadOp::IN_BOUNDS.as_str())?.as_array(ctx)?;
    let axes = map.results(ctx).iter().zip(in_bounds).map(|(result, &is_inside)| {
        let dim = result.as_dim().map(|dim| dim as usize);
        LaneAxis { dim, may_overrun: dim.is_some() && is_inside != Attr::TRUE }
    });
    lanes(op, Placement::Axes(axes.collect()))
}

fn steer(module: &mut Module<'_>, op: OpId, steering: Steering<'_>) -> Result<()> {
    let (ctx, transfer) = (module.context(), module.op(op));
    let rank = transfer.operand_group("indices").map_or(0, <[Value]>::len);
    let wrapper = transfer.parent().and_then(MaskOp::cast).map(|wrapper| wrapper.id());
    let result =
        |dim: &Option<usize>| dim.map_or(AffineExpr::ZERO, |it| AffineExpr::dim(it as u32));
    let map = ctx.affine_map(rank as u32, 0, &Vec::from_iter(steering.dims.iter().map(result)))?;
    module.set_property(op, TransferReadOp::PERMUTATION_MAP.name(ctx), map.into())?;
    steering
        .mask
        .map_or(Ok(()), |mask| module.set_operand_group(wrapper.unwrap_or(op), "mask", &[mask]))
}
