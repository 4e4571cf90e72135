//! The ops that list offsets, sizes and strides.

use ir_attrs::Result;
use ir_ops::syntax::control_flow::verify_flow;
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::syntax::slice::{Lists, dims, verify_in_bounds, verify_lists};
use ir_ops::{Op, Value};
use memref_utils::index::{IndexList, dropped_dims};

use super::{ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp, Ranked, verify_same_element};

const IN_PARALLEL: &str = "scf.forall.in_parallel";

ir_ops::slice_accessors!(IndexList<MixedIndex>: ExtractSliceOp InsertSliceOp ParallelInsertSliceOp);

macro_rules! dropped_dims {
    ($($view:ident $slice:ident),*) => {$(
        impl $view<'_> {
            /// For each dimension of the whole tensor, whether the slice's type lacks it.
            #[doc(alias = "getDroppedDims")]
            pub fn dropped_dims(self) -> Result<IndexList<bool>> {
                dropped(self.op(), self.static_sizes()?, Ranked::of(self.op(), self.$slice())?)
            }
        }
    )*};
}

dropped_dims!(ExtractSliceOp result, InsertSliceOp source, ParallelInsertSliceOp source);

fn dropped(op: Op<'_>, sizes: &[i64], slice: Ranked<'_>) -> Result<IndexList<bool>> {
    let sizes: IndexList<_> = dims(sizes).collect();
    dropped_dims(&sizes, slice.shape).map_err(|_| {
        op.error(format_args!(
            "needs its slice to have the shape {sizes:?}, or that less some unit dimensions, not {:?}",
            slice.shape
        ))
    })
}

fn verify(op: Op<'_>, lists: Lists<'_>, whole: Value, slice: Value) -> Result<()> {
    let (whole, slice) = (Ranked::of(op, whole)?, Ranked::of(op, slice)?);
    let [_, (sizes, _), _] = lists;
    verify_lists(op, lists, [whole.shape.len(); 3])?;
    if whole.element != slice.element {
        return verify_same_element(op, whole.ty, slice.ty);
    }
    if !dims(sizes).eq(slice.shape.iter().copied()) {
        dropped(op, sizes, slice)?;
    }
    verify_in_bounds(op, lists, whole.shape)
}

pub(super) fn verify_extract(op: ExtractSliceOp<'_>) -> Result<()> {
    verify(op.op(), op.lists()?, op.source(), op.result())
}

pub(super) fn verify_insert(op: InsertSliceOp<'_>) -> Result<()> {
    // The row's rule goes by the segment sizes, which MLIR lets put `dest` elsewhere.
    verify_flow(op.op(), ("results", op.results()), ("destination", &op.operands()[1..2]))?;
    verify(op.op(), op.lists()?, op.dest(), op.source())
}

pub(super) fn verify_parallel_insert(op: ParallelInsertSliceOp<'_>) -> Result<()> {
    if !op.parent().is_some_and(|it| it.info().is_none() || it.name() == IN_PARALLEL) {
        return Err(op.error(format_args!("must be directly inside `{IN_PARALLEL}`")));
    }
    verify(op.op(), op.lists()?, op.dest(), op.source())
}
