//! Joining the arenas of a module that was read on another thread to those of the whole.

use super::arena::AnyArena;
use super::id_space::Counts;
use super::use_lists::UseLink;
use super::{
    ArgumentData, BlockData, BlockSlot, Kind, NO_USE, OpData, OpExtra, OpSlot, Origin, RegionData,
    RegionSlot, Span, Tag, ValueData, narrow,
};
use crate::{BlockId, Module, OpId, Value};

/// How far the ids and slots of an absorbed module have moved.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    tag: Tag,
    numbers: Counts,
    ops: u32,
    extras: u32,
    blocks: u32,
    regions: u32,
    values: u32,
    operands: u32,
    successors: u32,
    arguments: u32,
    region_lists: u32,
    declared: u32,
}

impl Shift {
    /// What puts `part` after all of `whole`.
    fn new(whole: &Module<'_>, part: &Module<'_>) -> Self {
        macro_rules! past {
            ($($arena:ident).+) => {{
                narrow(whole.$($arena).+.len() + part.$($arena).+.len());
                whole.$($arena).+.len() as u32
            }};
        }
        Self {
            tag: whole.ids.tag,
            numbers: whole.ids.counts,
            ops: past!(ops),
            extras: past!(extras),
            blocks: past!(blocks),
            regions: past!(regions),
            values: past!(values),
            operands: past!(operands.targets),
            successors: past!(successors.targets),
            arguments: past!(arguments),
            region_lists: past!(region_lists),
            declared: past!(declared.entries),
        }
    }

    #[inline]
    pub(crate) fn op(self, id: OpId) -> OpId {
        OpId { number: self.number(Kind::Op, id.number), tag: self.tag, slot: id.slot + self.ops }
    }

    #[inline]
    pub(crate) fn value(self, id: Value) -> Value {
        let number = self.number(Kind::Value, id.number);
        Value { number, tag: self.tag, slot: id.slot + self.values }
    }

    #[inline]
    fn block(self, id: BlockId) -> BlockId {
        let number = self.number(Kind::Block, id.number);
        BlockId { number, tag: self.tag, slot: id.slot + self.blocks }
    }

    #[inline]
    fn number(self, kind: Kind, number: u32) -> u32 {
        number + self.numbers[kind as usize]
    }

    #[inline]
    fn op_slot(self, slot: OpSlot) -> OpSlot {
        OpSlot::new(slot.get() + self.ops)
    }

    #[inline]
    fn block_slot(self, slot: BlockSlot) -> BlockSlot {
        BlockSlot::new(slot.get() + self.blocks)
    }

    #[inline]
    fn region_slot(self, slot: RegionSlot) -> RegionSlot {
        RegionSlot::new(slot.get() + self.regions)
    }

    #[inline]
    fn link(self, link: &UseLink, by: u32) -> UseLink {
        let (prev, next) = (link.prev.saturating_add(by), link.next.saturating_add(by));
        UseLink { owner: self.op_slot(link.owner), prev, next }
    }
}

// A saturating sum leaves these marks as they are.
const _: () = assert!(NO_USE == u32::MAX && OpExtra::ABSENT == u32::MAX);

#[inline]
fn moved(span: Span, by: u32) -> Span {
    Span { start: span.start + by, ..span }
}

impl<'c> Module<'c> {
    /// Empties a module that has been absorbed, and keeps its memory for the next part.
    pub(crate) fn clear(&mut self) {
        self.clear_ops();
        self.declared.entries.clear();
        self.declared.shared.clear();
        self.declared.normalized.clear();
    }

    /// As [`Module::clear`], but keeps the properties for other ops to share.
    pub(in crate::ir) fn clear_ops(&mut self) {
        self.arenas().into_iter().for_each(AnyArena::clear);
        (self.root, self.may_reuse_slots, self.erased.older) = (None, false, 0);
        self.ids.counts = Counts::default();
        self.symbols.clear();
    }

    /// Makes room for `count` more modules like `part`, if there is memory for that. Growing step
    /// by step would copy the arenas again and again, while room that is never used costs nothing.
    pub(crate) fn expect_parts(&mut self, part: &Self, count: usize) {
        /// A wrong guess must not use up the address space.
        const MOST_GROWTH: usize = 32;
        macro_rules! reserve {
            ($($($arena:ident).+),*) => {$(
                let (arena, added) = (&mut self.$($arena).+, part.$($arena).+.len());
                let most = (arena.len() + added).saturating_mul(MOST_GROWTH);
                arena.expect(added, added.saturating_mul(count).min(most));
            )*};
        }
        reserve!(ops, extras, blocks, regions, values, value_types, value_ids);
        reserve!(operands.targets, operands.links, successors.targets, successors.links);
        reserve!(arguments, argument_data, region_lists);
    }

    /// Copies in all of `part`, and moves the ops of its block `from` to the end of `to`.
    pub(crate) fn absorb(&mut self, part: &Self, from: BlockId, to: BlockId) -> Shift {
        debug_assert!(part.erased.records.is_empty(), "the parser erases nothing");
        let by = Shift::new(self, part);
        for (count, added) in self.ids.counts.iter_mut().zip(part.ids.counts) {
            *count += added;
        }
        self.absorb_tree(part, by);
        self.absorb_values(part, by);
        self.symbols.clear();
        self.move_to_end(BlockSlot::new(from.slot + by.blocks), BlockSlot::new(to.slot));
        by
    }

    /// Moves the ops of `from` behind those of `to`. They are linked to one another already.
    fn move_to_end(&mut self, from: BlockSlot, to: BlockSlot) {
        let emptied = &mut self.blocks[from];
        let (Some(first), last) = (emptied.first.take(), emptied.last.take()) else { return };
        let target = &mut self.blocks[to];
        let before = std::mem::replace(&mut target.last, last);
        (target.first, target.is_provisional) = (target.first.or(Some(first)), false);
        let low = before.map_or(0, |before| self.ops[before].order);
        before.into_iter().for_each(|before| self.ops[before].next = Some(first));
        self.ops[first].prev = before;
        let mut next = Some(first);
        while let Some(op) = next.map(|op| &mut self.ops[op]) {
            (op.block, op.order, next) = (Some(to), op.order + low, op.next);
        }
    }

    fn absorb_tree(&mut self, part: &Self, by: Shift) {
        self.ops.extend(part.ops.iter().map(|op| OpData {
            number: by.number(Kind::Op, op.number),
            block: op.block.map(|slot| by.block_slot(slot)),
            prev: op.prev.map(|slot| by.op_slot(slot)),
            next: op.next.map(|slot| by.op_slot(slot)),
            operands: moved(op.operands, by.operands),
            results: moved(op.results, by.values),
            extra: op.extra.saturating_add(by.extras),
            declared: op.declared.shifted(by.declared),
            ..*op
        }));
        self.extras.extend(part.extras.iter().map(|extra| OpExtra {
            regions: moved(extra.regions, by.region_lists),
            successors: moved(extra.successors, by.successors),
            ..*extra
        }));
        self.blocks.extend(part.blocks.iter().map(|block| BlockData {
            number: by.number(Kind::Block, block.number),
            region: block.region.map(|slot| by.region_slot(slot)),
            prev: block.prev.map(|slot| by.block_slot(slot)),
            next: block.next.map(|slot| by.block_slot(slot)),
            first: block.first.map(|slot| by.op_slot(slot)),
            last: block.last.map(|slot| by.op_slot(slot)),
            arguments: moved(block.arguments, by.arguments),
            first_use: block.first_use.saturating_add(by.successors),
            ..*block
        }));
        self.regions.extend(part.regions.iter().map(|region| RegionData {
            number: by.number(Kind::Region, region.number),
            parent: region.parent.map(|slot| by.op_slot(slot)),
            first: region.first.map(|slot| by.block_slot(slot)),
            last: region.last.map(|slot| by.block_slot(slot)),
            ..*region
        }));
        self.region_lists.extend(part.region_lists.iter().map(|&slot| by.region_slot(slot)));
        let (ours, theirs) = (&mut self.successors, &part.successors);
        ours.targets.extend(theirs.targets.iter().map(|&id| by.block(id)));
        ours.links.extend(theirs.links.iter().map(|link| by.link(link, by.successors)));
        self.declared.entries.extend_from_slice(&part.declared.entries);
    }

    fn absorb_values(&mut self, part: &Self, by: Shift) {
        self.values.extend(part.values.iter().map(|value| ValueData {
            origin: match value.origin {
                Origin::Result(op) => Origin::Result(by.op_slot(op)),
                Origin::Argument(entry) => Origin::Argument(entry + by.arguments),
                other => other,
            },
            first_use: value.first_use.saturating_add(by.operands),
        }));
        self.value_types.extend(part.value_types.iter().copied());
        self.value_ids.extend(part.value_ids.iter().map(|&id| by.value(id)));
        let (ours, theirs) = (&mut self.operands, &part.operands);
        ours.targets.extend(theirs.targets.iter().map(|&id| by.value(id)));
        ours.links.extend(theirs.links.iter().map(|link| by.link(link, by.operands)));
        self.arguments.extend(part.arguments.iter().map(|&id| by.value(id)));
        let moved =
            |data: &ArgumentData| ArgumentData { block: by.block_slot(data.block), ..*data };
        self.argument_data.extend(part.argument_data.iter().map(moved));
    }
}
