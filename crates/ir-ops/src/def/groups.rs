//! Which operands, results, regions and successors each name of a definition stands for.

use std::ops::Range;

use ir_attrs::Context;

use super::view::AttrValue;
use super::{Arity, OpInfo, ValueDef};
use crate::{Op, Value};

/// How a list of values is divided among its groups.
#[derive(Clone, Copy)]
pub(super) enum Split<'m> {
    /// Every group whose size can vary has this size.
    Even(usize),
    Segments(&'m [i32]),
}

impl Split<'_> {
    /// The even division of `count` values, if there is one.
    #[inline]
    pub(super) fn even(groups: &[ValueDef], count: usize) -> Option<Self> {
        let fixed = groups.iter().filter(|group| group.arity == Arity::One).count();
        let (spare, varying) = (count.checked_sub(fixed)?, groups.len() - fixed);
        let split = match varying {
            0 => return (spare == 0).then_some(Self::Even(0)),
            1 => Self::Even(spare),
            _ => Self::Even(spare.is_multiple_of(varying).then_some(spare / varying)?),
        };
        split.fits(groups, count).then_some(split)
    }

    #[inline]
    pub(super) fn size(self, groups: &[ValueDef], index: usize) -> usize {
        match self {
            Self::Even(_) if groups[index].arity == Arity::One => 1,
            Self::Even(size) => size,
            // A negative size is too large for any op.
            Self::Segments(sizes) => sizes.get(index).map_or(0, |&size| size as u32 as usize),
        }
    }

    /// MLIR lets a segment that should hold one operand hold more, so that fits too.
    #[inline]
    fn fits(self, groups: &[ValueDef], count: usize) -> bool {
        let mut left = Some(count);
        for (index, group) in groups.iter().enumerate() {
            let size = self.size(groups, index);
            left = match (group.arity, size) {
                (Arity::One, 1..) | (Arity::Optional, 0 | 1) | (Arity::Variadic, _) => {
                    left.and_then(|left| left.checked_sub(size))
                }
                _ => None,
            };
        }
        left == Some(0)
    }

    #[inline]
    fn range(self, groups: &[ValueDef], index: usize) -> Range<usize> {
        let start = (0..index).map(|before| self.size(groups, before)).sum();
        start..start + self.size(groups, index)
    }
}

impl OpInfo {
    /// The division of an op's operands, if it has a valid one.
    #[inline]
    pub(super) fn operand_split<'m>(&self, op: Op<'m>) -> Option<Split<'m>> {
        let (groups, count) = (self.def.operands, op.operands().len());
        if self.has_segments() {
            let split = Split::Segments(self.segment_sizes(op.context(), op)?);
            return split.fits(groups, count).then_some(split);
        }
        if self.has_fixed_operands {
            return (count == groups.len()).then_some(Split::Even(0));
        }
        Split::even(groups, count)
    }

    #[inline]
    pub(super) fn result_split(&self, op: Op<'_>) -> Option<Split<'static>> {
        let (groups, count) = (self.def.results, op.results().len());
        if self.has_fixed_results {
            return (count == groups.len()).then_some(Split::Even(0));
        }
        Split::even(groups, count)
    }

    fn segment_sizes<'m>(&self, ctx: &'m Context, op: Op<'m>) -> Option<&'m [i32]> {
        AttrValue::from_attr(ctx, op.property(*self.names(ctx).last()?)?)
    }

    /// The group that should hold one operand but has a larger segment, if there is one.
    #[inline]
    pub(super) fn overfull_group(&self, op: Op<'_>) -> Option<&'static ValueDef> {
        let sizes = self.has_segments().then(|| self.segment_sizes(op.context(), op))??;
        let mut groups = self.def.operands.iter().zip(sizes);
        groups.find(|&(group, &size)| group.arity == Arity::One && size > 1).map(|found| found.0)
    }

    /// Whether the op has as many operands, results, regions and successors as its row asks for.
    #[inline]
    pub(super) fn fits(&self, op: Op<'_>) -> bool {
        self.operand_split(op).is_some()
            && self.result_split(op).is_some()
            && self.fits_regions(op)
            && self.fits_successors(op)
    }

    #[inline]
    pub(super) fn fits_regions(&self, op: Op<'_>) -> bool {
        let regions = self.def.regions;
        count_fits(regions.len(), regions.last().map(|last| last.arity), op.region_count())
    }

    #[inline]
    pub(super) fn fits_successors(&self, op: Op<'_>) -> bool {
        let successors = self.def.successors;
        count_fits(
            successors.len(),
            successors.last().map(|last| last.arity),
            op.successors().len(),
        )
    }

    /// The values of a group of operands or, counting on, of results. Empty if the op does not fit.
    #[inline]
    pub(super) fn values<'m>(&self, op: Op<'m>, index: usize) -> &'m [Value] {
        let found = match index.checked_sub(self.def.operands.len()) {
            None if self.has_fixed_operands => op.operands().get(index..index + 1),
            Some(index) if self.has_fixed_results => op.results().get(index..index + 1),
            _ => self.varying_values(op, index),
        };
        found.unwrap_or_default()
    }

    fn varying_values<'m>(&self, op: Op<'m>, index: usize) -> Option<&'m [Value]> {
        match index.checked_sub(self.def.operands.len()) {
            None => op.operands().get(self.operand_split(op)?.range(self.def.operands, index)),
            Some(index) => op.results().get(self.result_split(op)?.range(self.def.results, index)),
        }
    }
}

#[inline]
fn count_fits(declared: usize, last: Option<Arity>, count: usize) -> bool {
    match last {
        None | Some(Arity::One) => count == declared,
        Some(Arity::Optional) => count == declared || count + 1 == declared,
        Some(Arity::Variadic) => count + 1 >= declared,
    }
}

/// The positions of the regions or successors that the name at `index` stands for.
#[inline]
pub(super) fn tail_range(index: usize, arity: Arity, count: usize) -> Range<usize> {
    let end = if arity == Arity::One { count.min(index + 1) } else { count };
    index.min(end)..end
}
