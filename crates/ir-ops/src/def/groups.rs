//! Which operands, results, regions and successors each name of a definition stands for.

use std::ops::Range;

use super::segments::Segments;
use super::view::AttrValue;
use super::{Arity, OpDef, OpInfo, Traits, ValueGroupDef};
use crate::{Op, Value};

/// How the sizes of a list of groups follow from the number of values. It is worked out once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// Each group is one value.
    Fixed,
    /// The group at this position takes the values that the others leave.
    OneVarying(usize),
    /// Several groups share those values equally.
    Even,
    /// The op's segment sizes tell.
    Segments,
}

impl Layout {
    pub(super) fn of(groups: &[ValueGroupDef]) -> Self {
        let mut varying = (0..groups.len()).filter(|&index| groups[index].arity != Arity::One);
        match (varying.next(), varying.next()) {
            (None, _) => Self::Fixed,
            (Some(position), None) => Self::OneVarying(position),
            _ => Self::Even,
        }
    }

    /// The division of `count` values without segment sizes, if there is one.
    #[inline(always)]
    pub(super) fn split(self, groups: &[ValueGroupDef], count: usize) -> Option<Split<'static>> {
        match self {
            Self::Fixed => (count == groups.len()).then_some(Split::Even(0)),
            Self::OneVarying(position) => {
                let size = (count + 1).checked_sub(groups.len())?;
                (size <= 1 || groups[position].arity == Arity::Variadic)
                    .then_some(Split::Even(size))
            }
            Self::Even | Self::Segments => even_split(groups, count),
        }
    }

    /// The values of one group, without segment sizes.
    #[inline(always)]
    fn group<'m>(
        self,
        groups: &[ValueGroupDef],
        all: &'m [Value],
        index: usize,
    ) -> Option<&'m [Value]> {
        match self {
            Self::Fixed => all.get(index..index + 1),
            Self::OneVarying(position) if index < position => all.get(index..index + 1),
            Self::OneVarying(position) => {
                let end = (all.len() + index + 1).checked_sub(groups.len())?;
                all.get(if index == position { index } else { end.checked_sub(1)? }..end)
            }
            Self::Even | Self::Segments => even_group(groups, all, index),
        }
    }
}

#[inline(never)]
fn even_split(groups: &[ValueGroupDef], count: usize) -> Option<Split<'static>> {
    let fixed = groups.iter().filter(|group| group.arity == Arity::One).count();
    let size = count.checked_sub(fixed)?.checked_div(groups.len() - fixed).unwrap_or(0);
    Some(Split::Even(size)).filter(|split| split.fits(groups, count))
}

#[inline(never)]
fn even_group<'m>(groups: &[ValueGroupDef], all: &'m [Value], index: usize) -> Option<&'m [Value]> {
    all.get(even_split(groups, all.len())?.range(groups, index))
}

/// How many operands, results, regions and successors a row allows, where each is a plain range.
#[derive(Clone, Copy)]
pub(super) struct Counts([Allowed; 4]);

#[derive(Clone, Copy)]
struct Allowed {
    least: u32,
    further: u32,
}

impl Allowed {
    fn of(arities: impl Iterator<Item = Arity>) -> Option<Self> {
        let mut allowed = Self { least: 0, further: 0 };
        for arity in arities {
            match (arity, allowed.further) {
                (Arity::One, _) => allowed.least += 1,
                (Arity::Optional, 0) => allowed.further = 1,
                (Arity::Variadic, 0) => allowed.further = u32::MAX,
                _ => return None,
            }
        }
        Some(allowed)
    }

    #[inline(always)]
    fn contains(self, count: usize) -> bool {
        count.checked_sub(self.least as usize).is_some_and(|more| more <= self.further as usize)
    }
}

impl Counts {
    pub(super) fn of(def: &OpDef) -> Option<Self> {
        if def.traits.contains(Traits::OPERAND_SEGMENTS)
            || def.traits.contains(Traits::RESULT_SEGMENTS)
        {
            return None;
        }
        Some(Self([
            Allowed::of(def.operands.iter().map(|group| group.arity))?,
            Allowed::of(def.results.iter().map(|group| group.arity))?,
            Allowed::of(def.regions.iter().map(|region| region.arity))?,
            Allowed::of(def.successors.iter().map(|successor| successor.arity))?,
        ]))
    }
}

/// How the values of one op are divided among their groups.
#[derive(Clone, Copy)]
pub(super) enum Split<'m> {
    /// Every group whose size can vary has this size.
    Even(usize),
    Segments(&'m [i32]),
}

impl Split<'_> {
    #[inline]
    pub(super) fn size(self, groups: &[ValueGroupDef], index: usize) -> usize {
        match self {
            Self::Even(_) if groups[index].arity == Arity::One => 1,
            Self::Even(size) => size,
            // A negative size is too large for any op.
            Self::Segments(sizes) => sizes.get(index).map_or(0, |&size| size as u32 as usize),
        }
    }

    /// MLIR lets a segment that should hold one operand hold more, so that fits too.
    #[inline]
    fn fits(self, groups: &[ValueGroupDef], count: usize) -> bool {
        let mut total = 0;
        for (index, group) in groups.iter().enumerate() {
            let size = self.size(groups, index);
            if let (Arity::One, 0) | (Arity::Optional, 2..) = (group.arity, size) {
                return false;
            }
            total += size as u64;
        }
        total == count as u64
    }

    #[inline]
    fn range(self, groups: &[ValueGroupDef], index: usize) -> Range<usize> {
        let start =
            (0..index).fold(0, |start: usize, at| start.saturating_add(self.size(groups, at)));
        start..start.saturating_add(self.size(groups, index))
    }
}

impl OpInfo {
    /// The division of an op's operands, if it has a valid one.
    #[inline(always)]
    pub(super) fn operand_split<'m>(&self, op: Op<'m>) -> Option<Split<'m>> {
        match self.operand_layout {
            Layout::Segments => segment_split(op, self.operand_segments()?, op.operands()),
            layout => layout.split(self.def.operands, op.operands().len()),
        }
    }

    #[inline(always)]
    pub(super) fn result_split<'m>(&self, op: Op<'m>) -> Option<Split<'m>> {
        match self.result_layout {
            Layout::Segments => segment_split(op, self.result_segments()?, op.results()),
            layout => layout.split(self.def.results, op.results().len()),
        }
    }

    /// The group that should hold one operand but has a larger segment, if there is one.
    #[inline]
    pub(super) fn overfull_group(&self, op: Op<'_>) -> Option<&'static ValueGroupDef> {
        let sizes = segment_sizes(op, self.operand_segments()?)?;
        let mut groups = self.def.operands.iter().zip(sizes);
        groups.find(|&(group, &size)| group.arity == Arity::One && size > 1).map(|found| found.0)
    }

    /// Whether the op has as many operands, results, regions and successors as its row asks for.
    #[inline]
    pub(crate) fn fits(&self, op: Op<'_>) -> bool {
        match self.counts {
            Some(Counts(allowed)) => {
                allowed.iter().zip(op.part_counts()).all(|(allowed, count)| allowed.contains(count))
            }
            None => self.fits_by_groups(op),
        }
    }

    #[inline(never)]
    fn fits_by_groups(&self, op: Op<'_>) -> bool {
        self.operand_split(op).is_some()
            && self.result_split(op).is_some()
            && self.fits_regions(op)
            && self.fits_successors(op)
    }

    /// Whether groups of operands of these sizes would be read back as they are.
    pub(crate) fn allows_operand_sizes(&self, sizes: impl Iterator<Item = usize> + Clone) -> bool {
        let groups = self.def.operands;
        if self.has_segments() {
            return groups
                .iter()
                .zip(sizes)
                .all(|(group, size)| count_fits(1, Some(group.arity), size));
        }
        let split = self.operand_layout.split(groups, sizes.clone().sum());
        split.is_some_and(|split| sizes.eq((0..groups.len()).map(|at| split.size(groups, at))))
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

    /// Each group of operands with its values, in one pass over them.
    #[inline]
    pub(crate) fn operand_groups<'m>(
        &self,
        op: Op<'m>,
    ) -> Option<impl Iterator<Item = (&'static ValueGroupDef, &'m [Value])> + use<'m>> {
        let (groups, split, mut rest) = (self.def.operands, self.operand_split(op)?, op.operands());
        let take = move |(index, group)| {
            (group, rest.split_off(..split.size(groups, index)).unwrap_or_default())
        };
        Some(groups.iter().enumerate().map(take))
    }

    /// The first value of a group. Most groups stand at a fixed place, and are found at once.
    #[inline(always)]
    pub(super) fn value(&self, op: Op<'_>, index: usize) -> Option<Value> {
        match index.checked_sub(self.def.operands.len()) {
            None if index < self.leading_operands => op.operands().get(index).copied(),
            Some(index) if self.result_layout == Layout::Fixed => op.results().get(index).copied(),
            _ => self.values(op, index).first().copied(),
        }
    }

    /// The values of a group of operands or, counting on, of results, in an op that fits its row.
    #[inline]
    pub(crate) fn values<'m>(&self, op: Op<'m>, index: usize) -> &'m [Value] {
        let def = self.def;
        let found = match (index.checked_sub(def.operands.len()), self.operand_layout) {
            (None, Layout::Segments) => segment(op, self.operand_segments(), op.operands(), index),
            (None, layout) => layout.group(def.operands, op.operands(), index),
            (Some(index), _) if self.result_layout == Layout::Segments => {
                segment(op, self.result_segments(), op.results(), index)
            }
            (Some(index), _) => self.result_layout.group(def.results, op.results(), index),
        };
        found.unwrap_or_default()
    }
}

#[inline]
fn segment_sizes(op: Op<'_>, segments: Segments) -> Option<&[i32]> {
    AttrValue::from_attr(op.context(), op.declared(segments.index).attr?)
}

#[inline]
fn segment_split<'m>(op: Op<'m>, segments: Segments, all: &[Value]) -> Option<Split<'m>> {
    let split = Split::Segments(segment_sizes(op, segments)?);
    split.fits(segments.groups, all.len()).then_some(split)
}

#[inline(never)]
fn segment<'m>(
    op: Op<'m>,
    segments: Option<Segments>,
    all: &'m [Value],
    index: usize,
) -> Option<&'m [Value]> {
    let segments = segments?;
    all.get(Split::Segments(segment_sizes(op, segments)?).range(segments.groups, index))
}

/// Whether the groups whose size can vary all have one size.
pub(super) fn are_even(groups: &[ValueGroupDef], size: impl Fn(usize) -> usize) -> bool {
    let mut sizes = (0..groups.len()).filter(|&index| groups[index].arity != Arity::One).map(size);
    sizes.next().is_none_or(|first| sizes.all(|other| other == first))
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
