//! `gather` and `scatter`, which reach the slices that a tensor of coordinates names.

use ir_attrs::{Dim, Result};
use ir_ops::{Op, Value};
use memref_utils::index::IndexList;

use super::{GatherOp, Ranked, ScatterOp, verify_same_element, wrong_shape};

pub(super) fn verify_gather(op: GatherOp<'_>) -> Result<()> {
    verify(op.op(), op.gather_dims()?, [op.source(), op.indices(), op.result()])
}

pub(super) fn verify_scatter(op: ScatterOp<'_>) -> Result<()> {
    if !op.unique()? {
        return Err(op.error("needs its coordinates to be marked `unique`"));
    }
    verify(op.op(), op.scatter_dims()?, [op.dest(), op.indices(), op.source()])
}

fn verify(op: Op<'_>, indexed: &[i64], [whole, indices, slices]: [Value; 3]) -> Result<()> {
    let (whole, slices) = (Ranked::of(op, whole)?, Ranked::of(op, slices)?);
    let (rank, count) = (whole.shape.len(), indexed.len());
    let is_in_range = |dim: Option<&i64>| dim.is_some_and(|dim| (0..rank as i64).contains(dim));
    let is_rising = indexed.is_sorted_by(|a, b| a < b);
    if !is_rising || !is_in_range(indexed.first()) || !is_in_range(indexed.last()) {
        return Err(op.error(format_args!("needs one or more rising dimensions below {rank}")));
    }
    let batch = match Ranked::of(op, indices)?.shape.split_last() {
        Some((last, batch)) if last.get() == Some(count as i64) => batch,
        _ => return Err(op.error(format_args!("needs the last size of its indices to be {count}"))),
    };
    let sizes = (0..).zip(whole.shape);
    let sizes = sizes.map(|(dim, &size)| indexed.binary_search(&dim).is_err().then_some(size));
    let with_units = sizes.clone().map(|size| size.unwrap_or(Dim::new(1)));
    let full: IndexList<_> = batch.iter().copied().chain(with_units).collect();
    let reduced = batch.iter().copied().chain(sizes.flatten());
    if *full != *slices.shape && !reduced.eq(slices.shape.iter().copied()) {
        return Err(wrong_shape(op, "slices", &full, slices.shape));
    }
    let encoding = |of: Ranked<'_>| of.ty.as_tensor(op.context())?.encoding();
    if encoding(whole) != encoding(slices) {
        return Err(op.error("cannot change the encoding"));
    }
    verify_same_element(op, whole.ty, slices.ty)
}
