//! The ops that take a part out of a vector, or put one in.

use ir_attrs::{Attr, Context, Result, Type, VectorType};
use ir_ops::def::AttrValue;
use ir_ops::interfaces::BuildInterface;
use ir_ops::syntax::index_list::{self, MixedIndex};
use ir_ops::{Op, Value, Warning};
use smallvec::SmallVec;

use super::types::{Axis, axes, axes_of, require_type, vector_of, vector_or_scalar, vector_type};
use super::{
    ExtractOp, ExtractStridedSliceOp, InsertOp, InsertStridedSliceOp, ScalableExtractOp,
    ScalableInsertOp,
};
use crate::checks::{require, require_count};

/// The index that gives a poison value.
pub(super) const POISON: i64 = -1;

type Numbers = SmallVec<[i64; 6]>;

pub(super) static BUILD_EXTRACT: BuildInterface = BuildInterface::new().result_types(|op| {
    let (ctx, position) = (op.context(), op.attribute(ExtractOp::STATIC_POSITION.as_str())?);
    let source = op.operand_types("source")?[0].as_vector(ctx)?;
    Some(vec![part_type(ctx, source, <&[i64]>::from_attr(ctx, position)?.len()).ok()?])
});
pub(super) static BUILD_SLICE: BuildInterface = BuildInterface::new().result_types(|op| {
    let (ctx, sizes) = (op.context(), op.attribute(ExtractStridedSliceOp::SIZES.as_str())?);
    let source = op.operand_types("source")?[0].as_vector(ctx)?;
    Some(vec![slice_type(ctx, source, &numbers(ctx, sizes.as_array(ctx)?)).ok()?])
});

impl ExtractOp<'_> {
    /// The position, with its constants and its values in order.
    #[doc(alias = "getMixedPosition")]
    pub fn position(self) -> Result<Vec<MixedIndex>> {
        Ok(index_list::entries(self.static_position()?, self.dynamic_position()).collect())
    }
}

impl InsertOp<'_> {
    /// The position, with its constants and its values in order.
    #[doc(alias = "getMixedPosition")]
    pub fn position(self) -> Result<Vec<MixedIndex>> {
        Ok(index_list::entries(self.static_position()?, self.dynamic_position()).collect())
    }
}

/// What lies at a position of `depth` indices.
fn part_type(ctx: &Context, whole: &VectorType, depth: usize) -> Result<Type> {
    vector_or_scalar(ctx, axes(whole).get(depth..).unwrap_or_default(), whole.element_type())
}

fn verify_position(
    op: Op<'_>,
    whole: &VectorType,
    statics: &[i64],
    values: &[Value],
) -> Result<()> {
    let is_whole = index_list::entries(statics, values).count() == statics.len();
    require(op, is_whole, "needs an operand for each dynamic index")?;
    require(op, statics.len() <= whole.shape().len(), "has more indices than dimensions")?;
    for (index, size) in index_list::entries(statics, values).zip(whole.shape()) {
        if let MixedIndex::Static(index) = index {
            let is_inside = (POISON..size.to_raw()).contains(&index);
            require(op, is_inside, format_args!("has the index {index} for the size {size}"))?;
        }
    }
    Ok(())
}

pub(super) fn verify_extract(view: ExtractOp<'_>) -> Result<()> {
    let (op, ctx, position) = (view.op(), view.context(), view.static_position()?);
    let source = vector_of(op, view.source())?;
    index_list::verify(op, "indices", position.len(), position, view.dynamic_position())?;
    verify_position(op, source, position, view.dynamic_position())?;
    let (found, wanted) = (op.result_types()[0], part_type(ctx, source, position.len())?);
    // A vector of one element and that element may stand for each other.
    let wraps = |outer: Type, inner| {
        outer.as_vector(ctx).is_some_and(|it| {
            it.element_type() == inner && matches!(it.shape(), [size] if size.to_raw() == 1)
        })
    };
    if wraps(found, wanted) || wraps(wanted, found) {
        return Ok(());
    }
    require_type(op, "result", view.result(), wanted)
}

pub(super) fn verify_insert(view: InsertOp<'_>) -> Result<()> {
    let (op, position) = (view.op(), view.static_position()?);
    let dest = vector_of(op, view.dest())?;
    verify_position(op, dest, position, view.dynamic_position())?;
    let rank = op.operand_type(0).as_vector(op.context()).map(|part| part.shape().len());
    require(op, rank != Some(0), "takes a scalar, not a vector of rank 0")?;
    let wanted = dest.shape().len().checked_sub(rank.unwrap_or(0));
    let wanted = wanted.ok_or_else(|| op.error("cannot insert into a vector of lower rank"))?;
    require_count(op, "indices", position.len(), wanted)
}

/// MLIR compares only the ranks, and overlooks operands that no index uses.
pub(super) fn warn_insert(view: InsertOp<'_>, warnings: &mut Vec<Warning>) {
    let check = || {
        let (op, position) = (view.op(), view.static_position()?);
        index_list::verify(op, "indices", position.len(), position, view.dynamic_position())?;
        let part = part_type(op.context(), vector_of(op, view.dest())?, position.len())?;
        require_type(op, "value", view.value_to_store(), part)
    };
    warnings.extend(check().err().map(Warning::from));
}

fn numbers(ctx: &Context, items: &[Attr]) -> Numbers {
    items.iter().filter_map(|item| item.as_i64(ctx)).collect()
}

fn slice_type(ctx: &Context, source: &VectorType, sizes: &[i64]) -> Result<Type> {
    let mut slice = axes(source);
    slice.iter_mut().zip(sizes).for_each(|(axis, &size)| axis.size = size);
    vector_type(ctx, &slice, source.element_type())
}

fn verify_strides(op: Op<'_>, strides: &[Attr], wanted: usize) -> Result<()> {
    require_count(op, "strides", strides.len(), wanted)?;
    let are_ones = strides.iter().all(|stride| stride.as_i64(op.context()) == Some(1));
    require(op, are_ones, "needs each stride to be 1")
}

fn verify_inside(op: Op<'_>, offset: i64, size: i64, whole: Axis) -> Result<()> {
    let limit = whole.size;
    let is_inside = size > 0 && (0..=limit - size).contains(&offset);
    require(
        op,
        is_inside,
        format_args!("has {size} elements from {offset} on, in a size of {limit}"),
    )
}

const CUTS_SCALABLE: &str = "needs its slice to have each scalable dimension whole";

pub(super) fn verify_extract_slice(view: ExtractStridedSliceOp<'_>) -> Result<()> {
    let (op, ctx) = (view.op(), view.context());
    let (offsets, sizes) = (numbers(ctx, view.offsets()?), numbers(ctx, view.sizes()?));
    let source = vector_of(op, view.source())?;
    require(op, offsets.len() <= source.shape().len(), "has more offsets than dimensions")?;
    require_count(op, "sizes", sizes.len(), offsets.len())?;
    verify_strides(op, view.strides()?, offsets.len())?;
    for ((&offset, &size), whole) in offsets.iter().zip(&sizes).zip(axes(source)) {
        verify_inside(op, offset, size, whole)?;
        require(op, !whole.is_scalable || size == whole.size, CUTS_SCALABLE)?;
    }
    require_type(op, "result", view.result(), slice_type(ctx, source, &sizes)?)
}

pub(super) fn verify_insert_slice(view: InsertStridedSliceOp<'_>) -> Result<()> {
    let (op, offsets) = (view.op(), numbers(view.context(), view.offsets()?));
    let (part, dest) = (axes_of(op, view.value_to_store())?, axes_of(op, view.dest())?);
    require_count(op, "offsets", offsets.len(), dest.len())?;
    verify_strides(op, view.strides()?, part.len())?;
    require(op, part.len() <= dest.len(), "cannot insert into a vector of lower rank")?;
    let mut part = part.into_iter().rev();
    for (&offset, &whole) in offsets.iter().zip(&dest).rev() {
        let part = part.next();
        verify_inside(op, offset, part.map_or(1, |part| part.size), whole)?;
        let cuts = |part: Axis| (part.is_scalable || whole.is_scalable) && part != whole;
        require(op, !part.is_some_and(cuts), CUTS_SCALABLE)?;
    }
    Ok(())
}

pub(super) fn inserts_whole_parts(op: Op<'_>) -> Result<()> {
    ScalableInsertOp::cast(op).map_or(Ok(()), |it| is_aligned(op, it.pos()?, it.value_to_store()))
}

pub(super) fn extracts_whole_parts(op: Op<'_>) -> Result<()> {
    ScalableExtractOp::cast(op).map_or(Ok(()), |it| is_aligned(op, it.pos()?, it.result()))
}

fn is_aligned(op: Op<'_>, position: i64, part: Value) -> Result<()> {
    let length = axes_of(op, part)?.first().map_or(1, |axis| axis.size);
    let is_multiple = position.cast_unsigned().is_multiple_of(length.cast_unsigned());
    require(op, is_multiple, format_args!("needs its position to be a multiple of {length}"))
}
