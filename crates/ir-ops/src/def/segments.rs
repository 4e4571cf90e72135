//! The properties that tell how many operands or results each group holds.

use ir_attrs::{Attr, Context, Error, Result, Type};
use smallvec::SmallVec;

use super::groups::Layout;
use super::{OpInfo, ValueGroupDef};
use crate::OpState;

pub(super) const OPERAND_SEGMENT_SIZES: &str = "operandSegmentSizes";
pub(super) const RESULT_SEGMENT_SIZES: &str = "resultSegmentSizes";

/// One such property of a row.
#[derive(Clone, Copy)]
pub(super) struct Segments {
    pub(super) name: &'static str,
    /// Its name before MLIR 17, which MLIR still reads.
    pub(super) old_name: &'static str,
    /// Its position in [`OpInfo::names`].
    pub(super) index: usize,
    pub(super) groups: &'static [ValueGroupDef],
}

impl OpInfo {
    #[inline]
    pub(super) fn operand_segments(&self) -> Option<Segments> {
        self.has_segments().then_some(Segments {
            name: OPERAND_SEGMENT_SIZES,
            old_name: "operand_segment_sizes",
            index: self.def.attrs.len(),
            groups: self.def.operands,
        })
    }

    #[inline]
    pub(super) fn result_segments(&self) -> Option<Segments> {
        (self.result_layout == Layout::Segments).then_some(Segments {
            name: RESULT_SEGMENT_SIZES,
            old_name: "result_segment_sizes",
            index: self.def.attrs.len() + usize::from(self.has_segments()),
            groups: self.def.results,
        })
    }

    pub(super) fn segments(&self) -> impl Iterator<Item = Segments> + use<> {
        self.operand_segments().into_iter().chain(self.result_segments())
    }

    /// Whether `attr` has a size for each group, as the property at `index` must.
    pub(super) fn are_segment_sizes(&self, ctx: &Context, index: usize, attr: Attr) -> bool {
        let count = attr.as_dense_array(ctx).filter(|array| array.element_type() == Type::I32);
        let count = count.map(|array| array.len());
        self.segments().any(|it| it.index == index && count == Some(it.groups.len()))
    }
}

/// Sizes as an `array<i32>`.
pub(super) fn sizes_attr(ctx: &Context, sizes: &[usize]) -> Result<Attr> {
    let sizes: Option<SmallVec<[i32; 8]>> =
        sizes.iter().map(|&size| size.try_into().ok()).collect();
    ctx.dense_array(Type::I32, &sizes.ok_or_else(|| Error::invalid("too many operands"))?)
}

impl OpState<'_> {
    /// Records how many operands each group holds, if the op keeps that in `operandSegmentSizes`.
    ///
    /// # Errors
    ///
    /// If a size does not fit an `i32`.
    pub fn set_operand_segments(&mut self, ctx: &Context, sizes: &[usize]) -> Result<()> {
        self.set_segments(ctx, OpInfo::operand_segments, sizes)
    }

    /// Records how many results each group holds, if the op keeps that in `resultSegmentSizes`.
    ///
    /// # Errors
    ///
    /// If a size does not fit an `i32`.
    pub fn set_result_segments(&mut self, ctx: &Context, sizes: &[usize]) -> Result<()> {
        self.set_segments(ctx, OpInfo::result_segments, sizes)
    }

    #[inline]
    fn set_segments(
        &mut self,
        ctx: &Context,
        side: fn(&OpInfo) -> Option<Segments>,
        sizes: &[usize],
    ) -> Result<()> {
        if let Some(info) = self.info()
            && let Some(segments) = side(info)
        {
            self.set_property(info.names(ctx)[segments.index], sizes_attr(ctx, sizes)?);
        }
        Ok(())
    }
}
