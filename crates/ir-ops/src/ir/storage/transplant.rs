//! Copying ops from one module to another, with the order of their uses. What the source has
//! erased stays behind, and the copies lie in the order of a walk.

use std::num::NonZeroU32;

use super::use_lists::{UseLink, Used};
use super::{
    Arena, BlockSlot, Kind, NO_USE, OpData, OpExtra, OpSlot, Origin, RegionSlot, Span, UseLists,
};
use crate::ir::{Id, OpName};
use crate::{Block, BlockId, Module, Op, Value};

/// The tables of a copy, whose memory serves the next one too.
#[derive(Default)]
pub(in crate::ir) struct Transplant {
    operands: Uses<Value>,
    successors: Uses<BlockId>,
    /// By the slot of a block, its copy.
    blocks: Vec<u32>,
}

/// Slots that have been copied, and wait to be linked.
struct Uses<I> {
    /// By a slot of the source, one more than that of its copy.
    places: Vec<Option<NonZeroU32>>,
    /// The copies of what may be used, each with the first use of its original.
    targets: Vec<(I, u32)>,
    unlinked: usize,
}

impl<I> Default for Uses<I> {
    fn default() -> Self {
        Self { places: Vec::new(), targets: Vec::new(), unlinked: 0 }
    }
}

/// Grows a table without touching its memory, as each copy uses only a stretch of it.
fn grow<T: Copy + Default>(table: &mut Vec<T>, len: usize) {
    if table.len() < len {
        *table = vec![T::default(); len.next_power_of_two()];
    }
}

impl<I: Id> Uses<I> {
    #[inline]
    fn copy(
        &mut self,
        from: &UseLists<I>,
        span: Span,
        to: &mut UseLists<I>,
        owner: OpSlot,
    ) -> Span {
        let copy = Span::new(to.targets.len(), span.len as usize);
        for (old, new) in span.slots().zip(copy.slots()) {
            self.places[old as usize] = NonZeroU32::new(new + 1);
            to.targets.push(from.targets[old]);
            to.links.push(UseLink { owner, prev: NO_USE, next: NO_USE });
        }
        to.targets.pad(copy);
        to.links.pad(copy);
        self.unlinked += span.len as usize;
        copy
    }

    /// Tells whether all that is used has been copied.
    fn link(
        &mut self,
        from: &UseLists<I>,
        to: &mut UseLists<I>,
        records: &mut Arena<impl Used>,
    ) -> bool {
        for (target, first) in self.targets.drain(..) {
            let mut prev = NO_USE;
            for place in from.list(first).filter_map(|old| self.places[old as usize].take()) {
                let slot = place.get() - 1;
                (to.targets[slot], to.links[slot].prev) = (target, prev);
                match prev {
                    NO_USE => *records[target.slot() as u32].first_use() = slot,
                    _ => to.links[prev].next = slot,
                }
                prev = slot;
                self.unlinked -= 1;
            }
        }
        self.unlinked == 0
    }
}

impl Transplant {
    /// Puts copies of `ops` last in `block`, of a module that has erased nothing. Fails, and spoils
    /// that module, if they use something that is not among them.
    pub fn copy<'c>(
        &mut self,
        from: &Module<'c>,
        ops: &[Op<'_>],
        to: &mut Module<'c>,
        block: BlockId,
    ) -> Option<()> {
        debug_assert!(to.free.nodes.is_empty() && to.creation_order.is_empty());
        grow(&mut self.operands.places, from.operands.targets.len());
        grow(&mut self.successors.places, from.successors.targets.len());
        grow(&mut self.blocks, from.blocks.len());
        to.symbols.clear();
        for &outermost in ops {
            self.blocks[outermost.block()?.id().slot()] = block.slot;
            outermost.walk().try_for_each(|op| self.op(from, op.live_slot(), to))?;
        }
        let is_closed = self.operands.link(&from.operands, &mut to.operands, &mut to.values)
            && self.successors.link(&from.successors, &mut to.successors, &mut to.blocks);
        if !is_closed {
            *self = Self::default();
        }
        is_closed.then_some(())
    }

    #[inline]
    fn op<'c>(&mut self, from: &Module<'c>, old: OpSlot, to: &mut Module<'c>) -> Option<()> {
        let (data, new) = (&from.ops[old], OpSlot::new(to.ops.end()));
        let results = to.push_values(Origin::Result(new), from.value_types.run(data.results));
        for (&copy, value) in to.value_ids.run(results).iter().zip(from.values.run(data.results)) {
            self.operands.targets.push((copy, value.first_use));
        }
        let copy = OpData {
            number: to.ids.next(Kind::Op),
            declared: to.copy_declared(from, data),
            operands: self.operands.copy(&from.operands, data.operands, &mut to.operands, new),
            results,
            block: None,
            extra: OpExtra::ABSENT,
            ..*data
        };
        to.ops.push(copy);
        if let Some(&extra) = from.extras.get(data.extra as usize) {
            *to.extra_mut(new) = self.extra(from, extra, to, new);
        }
        let block = to.block_at(BlockSlot::new(self.blocks[data.block?.get() as usize])).id();
        to.append_new(to.op_at(new).id(), block);
        Some(())
    }

    fn extra(
        &mut self,
        from: &Module<'_>,
        old: OpExtra,
        to: &mut Module<'_>,
        op: OpSlot,
    ) -> OpExtra {
        let regions = Span::new(to.region_lists.len(), old.regions.len as usize);
        for (index, &original) in (0..).zip(from.region_lists.run(old.regions)) {
            let region = to.create_region();
            let data = &mut to.regions[region.slot];
            (data.parent, data.index) = (Some(op), index);
            to.region_lists.push(RegionSlot::new(region.slot));
            for block in from.region_at(original).blocks() {
                let copy = self.block(block, to);
                to.link_block(region, copy);
            }
        }
        to.region_lists.pad(regions);
        let successors =
            self.successors.copy(&from.successors, old.successors, &mut to.successors, op);
        OpExtra { regions, successors, ..old }
    }

    fn block(&mut self, old: Block<'_>, to: &mut Module<'_>) -> BlockId {
        let (from, new) = (old.module(), to.create_block(&[]));
        let data = &from.blocks[old.live_slot()];
        self.blocks[old.id().slot()] = new.slot;
        self.successors.targets.push((new, data.first_use));
        for (old, argument) in old.arguments().iter().zip(from.argument_data.run(data.arguments)) {
            let copy = to.add_argument_at(new, from.value_types[old.slot], argument.loc);
            self.operands.targets.push((copy, from.values[old.slot].first_use));
        }
        new
    }
}

impl<'c> Module<'c> {
    /// The run, in this module, for the properties of another's op.
    #[inline]
    pub(in crate::ir) fn copy_declared(
        &mut self,
        from: &Self,
        op: &OpData<'c>,
    ) -> super::DeclaredRun {
        let (name, properties) = (from.name_of(op), from.properties_in(op.declared));
        match name {
            OpName::Unknown(name)
                if let opaque @ Some(_) = from.opaque_properties_in(op.declared) =>
            {
                self.declare_unknown(name, properties, opaque)
            }
            _ => self.share_run(name, properties),
        }
    }
}
