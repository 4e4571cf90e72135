//! The views that list offsets, sizes and strides: `subview` and `reinterpret_cast`.

use ir_attrs::{Dim, Result, StridedLayout};
use ir_ops::Warning;
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::syntax::slice::{dims, verify_in_bounds, verify_lists};
use smallvec::SmallVec;

use super::infer::{Dims, sliced_layout};
use super::{ReinterpretCastOp, SubViewOp, blame, memref_of};
use super::{verify_same_element, verify_same_space, wrong_result};
use crate::index::{IndexList, dropped_among, dropped_dims};
use crate::ranked::Ranked;

ir_ops::slice_accessors!(IndexList<MixedIndex>: SubViewOp ReinterpretCastOp);

impl SubViewOp<'_> {
    /// For each dimension of the source, whether the result lacks it.
    ///
    /// Where the shapes leave a choice among unit dimensions, the strides settle it.
    #[doc(alias = "getDroppedDims")]
    pub fn dropped_dims(self) -> Result<IndexList<bool>> {
        let (sizes, result) = (self.static_sizes()?, Ranked::of(self.op(), self.result())?);
        let sizes: Dims = dims(sizes).collect();
        let by_shape = dropped_dims(&sizes, result.shape).map_err(|e| self.locate(e.into()))?;
        Ok(self.dropped_by_strides(&sizes, result).unwrap_or(by_shape))
    }

    fn dropped_by_strides(self, sizes: &[Dim], result: Ranked<'_>) -> Option<IndexList<bool>> {
        let source = Ranked::of(self.op(), self.source()).ok()?;
        let source = source.strided().ok().filter(|_| source.rank() == sizes.len())?;
        let full = sliced_layout(&source, std::iter::empty(), dims(self.static_strides().ok()?));
        let layout = result.strided().ok()?;
        let (all, kept) =
            (sizes.iter().zip(full.strides()), result.shape.iter().zip(layout.strides()));
        dropped_among(all, kept, |(size, _)| size.get() == Some(1))
    }
}

pub(super) fn verify(view: SubViewOp<'_>) -> Result<()> {
    let op = view.op();
    let (source, result) = (Ranked::of(op, view.source())?, Ranked::of(op, view.result())?);
    let lists @ [(offsets, _), (sizes, _), (steps, _)] = view.lists()?;
    verify_lists(op, lists, [source.rank(); 3])?;
    verify_same_space(op, &source, &result)?;

    let full = sliced_layout(&source.strided().map_err(blame(op))?, dims(offsets), dims(steps));
    let shape: Dims = dims(sizes).collect();
    let fits = source.element_type() == result.element_type()
        && (*shape == *result.shape || dropped_dims(&shape, result.shape).is_ok())
        && result.strided().is_ok_and(|layout| keeps_layout(&shape, &full, &layout));
    if !fits {
        let wanted = source.restrided(&shape, &full).map_err(blame(op))?;
        return Err(wrong_result(op, wanted, ", or that less some unit dimensions"));
    }

    verify_in_bounds(op, lists, source.shape)
}

/// Whether `reduced` is `full` less the strides of some unit dimensions.
///
/// MLIR's verdict goes by counting: while a stride occurs too often, the first unit dimension that
/// has it is the one to go.
fn keeps_layout(shape: &[Dim], full: &StridedLayout, reduced: &StridedLayout) -> bool {
    let (all, wanted) = (full.strides(), reduced.strides());
    if full.offset() != reduced.offset() || all.len() == wanted.len() {
        return full == reduced;
    }
    let mut surplus: SmallVec<[(i64, isize); 8]> = all.iter().map(|s| (s.to_raw(), 0)).collect();
    surplus.sort_unstable();
    let slot = |surplus: &[(i64, isize)], stride: Dim| {
        surplus.partition_point(|entry| entry.0 < stride.to_raw()).min(all.len() - 1)
    };
    for (strides, change) in [(all, 1), (wanted, -1)] {
        for &stride in strides {
            let at = slot(&surplus, stride);
            surplus[at].1 += change;
        }
    }
    let kept = shape.iter().zip(all).filter(|&(size, &stride)| {
        let at = slot(&surplus, stride);
        let goes = size.get() == Some(1) && surplus[at].1 > 0;
        surplus[at].1 -= isize::from(goes);
        !goes
    });
    kept.map(|(_, stride)| stride).eq(wanted)
}

/// Counting strides lets through a result that gives one dimension the stride of another.
pub(super) fn warn(op: SubViewOp<'_>, warnings: &mut Vec<Warning>) {
    let (Ok(sizes), Ok(result)) = (op.static_sizes(), Ranked::of(op.op(), op.result())) else {
        return;
    };
    if sizes.len() != result.rank()
        && op.dropped_by_strides(&dims(sizes).collect::<Dims>(), result).is_none()
    {
        warnings.push(op.warning("gives a dimension of its result the stride of another"));
    }
}

pub(super) fn verify_reinterpret(view: ReinterpretCastOp<'_>) -> Result<()> {
    let op = view.op();
    let (source, result) = (memref_of(op, view.source())?, Ranked::of(op, view.result())?);
    let lists = view.lists()?;
    verify_lists(op, lists, [1, result.rank(), result.rank()])?;
    verify_same_space(op, source, &result)?;
    verify_same_element(op, source, &result)?;

    let layout = result.strided().map_err(blame(op))?;
    let in_type =
        [("offset", &[layout.offset()][..]), ("size", result.shape), ("stride", layout.strides())];
    for ((what, typed), (listed, _)) in in_type.into_iter().zip(lists) {
        let mut pairs = typed.iter().zip(dims(listed));
        if let Some((typed, listed)) = pairs.find(|&(&a, b)| !a.is_dynamic() && a != b) {
            return Err(op.error(format_args!(
                "lists the {what} {listed} where its result type has {typed}"
            )));
        }
    }
    Ok(())
}
