//! The ops that give the same elements, or the same bits, another shape or order.

use ir_attrs::{Context, Dictionary, Error, Result, Type, VectorType};
use ir_ops::Op;
use ir_ops::def::AttrValue;
use ir_ops::interfaces::BuildInterface;
use smallvec::SmallVec;

use super::parts::POISON;
use super::types::{
    Axes, Axis, axes, axes_of, element_count, require_type, row_bits, vector_of, vector_type,
};
use super::{BitCastOp, BroadcastOp, ShapeCastOp, ShuffleOp, TransposeOp};
use crate::checks::{require, require_count};

pub(super) static BUILD_TRANSPOSE: BuildInterface = BuildInterface::new().result_types(|op| {
    let ctx = op.context();
    let source = op.operand_types("vector")?[0].as_vector(ctx)?;
    let order = <&[i64]>::from_attr(ctx, op.attribute(TransposeOp::PERMUTATION.as_str())?)?;
    Some(vec![vector_type(ctx, &permuted(source, order)?, source.element_type()).ok()?])
});

/// Whether none of `positions` comes twice, or reaches `count`.
pub(super) fn are_distinct(positions: &[usize], count: usize) -> bool {
    let mut seen = SmallVec::<[bool; 16]>::from_elem(false, count);
    positions.iter().all(|&at| seen.get_mut(at).is_some_and(|seen| !std::mem::replace(seen, true)))
}

/// The type of two interleaved vectors.
pub(super) fn doubled(ctx: &Context, ty: Type) -> Option<Type> {
    with_width(ctx, ty, |width| width.checked_mul(2))
}

pub(super) fn halved(ctx: &Context, ty: Type) -> Option<Type> {
    with_width(ctx, ty, |width| Some((width / 2).max(1)))
}

fn with_width(ctx: &Context, ty: Type, change: fn(i64) -> Option<i64>) -> Option<Type> {
    let vector = ty.as_vector(ctx)?;
    let mut axes = axes(vector);
    let last = axes.pop().unwrap_or(Axis::fixed(1));
    axes.push(Axis { size: change(last.size)?, ..last });
    vector_type(ctx, &axes, vector.element_type()).ok()
}

pub(super) fn has_even_width(op: Op<'_>) -> Result<()> {
    let is_even = axes_of(op, op.operand(0))?.last().is_some_and(|last| last.size % 2 == 0);
    require(op, is_even, "needs its last dimension to have an even size")
}

pub(super) fn verify_broadcast(view: BroadcastOp<'_>) -> Result<()> {
    let (op, result) = (view.op(), vector_of(view.op(), view.vector())?);
    let Some(source) = op.operand_type(0).as_vector(op.context()) else {
        return require_type(op, "source", view.source(), result.element_type());
    };
    let (from, to) = (axes(source), axes(result));
    require(op, from.len() <= to.len(), "cannot lower the rank")?;
    let stretches = |(from, to): (&Axis, &Axis)| from == to || *from == Axis::fixed(1);
    let fits = from.iter().rev().zip(to.iter().rev()).all(stretches);
    require(op, fits, "can only stretch a dimension of the fixed size 1")
}

pub(super) fn verify_shape_cast(view: ShapeCastOp<'_>) -> Result<()> {
    let op = view.op();
    super::keeps_element::<0>(op)?;
    let (from, to) = (vector_of(op, view.source())?, vector_of(op, view.result())?);
    require(op, element_count(from) == element_count(to), "cannot change the number of elements")?;
    let scalable = |it: &VectorType| it.scalable_dims().iter().filter(|&&flag| flag).count();
    require_count(op, "scalable dimensions", scalable(to), scalable(from))
}

pub(super) fn verify_bitcast(view: BitCastOp<'_>) -> Result<()> {
    let op = view.op();
    let (from, to) = (vector_of(op, view.source())?, vector_of(op, view.result())?);
    let [outer_from, outer_to] = [from, to].map(|it| it.shape().split_last().map(|split| split.1));
    require(op, outer_from == outer_to, "can only change the size of the last dimension")?;
    let (from, to) = (row_bits(op, from)?, row_bits(op, to)?);
    require(op, from == to, format_args!("cannot turn rows of {from} bits into rows of {to}"))
}

pub(super) fn infer_shuffle(
    ctx: &Context,
    operands: &[Type],
    properties: Dictionary,
    results: &mut Vec<Type>,
) -> Result<()> {
    let source = operands.first().and_then(|ty| ty.as_vector(ctx));
    let source = source.ok_or_else(|| Error::invalid("the first operand must be a vector"))?;
    let count = ShuffleOp::from_dictionary(ctx, properties)?.mask()?.len();
    let mut picked = Axes::from_iter([Axis::fixed(count.max(1) as i64)]);
    picked.extend(axes(source).into_iter().skip(1));
    results.push(vector_type(ctx, &picked, source.element_type())?);
    Ok(())
}

pub(super) fn verify_shuffle(view: ShuffleOp<'_>) -> Result<()> {
    let (op, mask) = (view.op(), view.mask()?);
    let (first, second) = (axes_of(op, view.v1())?, axes_of(op, view.v2())?);
    require(
        op,
        first.get(1..) == second.get(1..),
        "needs operands that differ at most in their first size",
    )?;
    require(op, !mask.is_empty(), "needs a mask that picks something")?;
    let length = |axes: &Axes| axes.first().map_or(1, |axis| axis.size);
    let choices = length(&first).saturating_add(length(&second));
    match mask.iter().find(|index| !(POISON..choices).contains(index)) {
        Some(index) => Err(op.error(format_args!("cannot pick {index} from {choices} choices"))),
        None => Ok(()),
    }
}

fn permuted(source: &VectorType, order: &[i64]) -> Option<Axes> {
    let order: SmallVec<[usize; 6]> =
        order.iter().map(|&at| at.try_into().ok()).collect::<Option<_>>()?;
    let axes = axes(source);
    let is_permutation = order.len() == axes.len() && are_distinct(&order, axes.len());
    is_permutation.then(|| order.iter().map(|&at| axes[at]).collect())
}

pub(super) fn verify_transpose(view: TransposeOp<'_>) -> Result<()> {
    let op = view.op();
    let wanted = permuted(vector_of(op, view.vector())?, view.permutation()?);
    let wanted = wanted.ok_or_else(|| op.error("needs to list each dimension once"))?;
    let found = axes_of(op, view.result())?;
    let fits = found.iter().map(|axis| axis.size).eq(wanted.iter().map(|axis| axis.size));
    require(op, fits, "needs its result to have the sizes of its operand, in the new order")
}
