//! Joining the arenas of a module that was read on another thread to those of the whole.

use super::ids::narrow;
use super::storage::{
    BlockData, NO_SLOT, OpData, OpExtra, Origin, RegionData, Span, UseLink, ValueData,
};
use super::{BlockId, Module, OpId, RegionId, Value};

macro_rules! for_arenas {
    ($action:ident) => {
        $action!(ops, extras, declared, blocks, regions, values, value_types, value_ids);
        $action!(operands, use_links, arguments, argument_locs, region_lists, successor_lists);
    };
}

/// How far the ids of an absorbed module have moved.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    ops: u32,
    extras: u32,
    blocks: u32,
    regions: u32,
    values: u32,
    operands: u32,
    arguments: u32,
    region_lists: u32,
    successor_lists: u32,
    declared: u32,
}

impl Shift {
    /// The lengths of the arenas of `module`.
    fn past(module: &Module<'_>) -> Self {
        // Any two modules then fit the ids together.
        let half = |length: usize| narrow(length * 2) / 2;
        Self {
            ops: half(module.ops.len()),
            extras: half(module.extras.len()),
            blocks: half(module.blocks.len()),
            regions: half(module.regions.len()),
            values: half(module.values.len()),
            operands: half(module.operands.len()),
            arguments: half(module.arguments.len()),
            region_lists: half(module.region_lists.len()),
            successor_lists: half(module.successor_lists.len()),
            declared: half(module.declared.len()),
        }
    }

    #[inline]
    pub(crate) fn op(self, id: OpId) -> OpId {
        id.plus(self.ops)
    }

    #[inline]
    pub(crate) fn value(self, id: Value) -> Value {
        id.plus(self.values)
    }

    #[inline]
    fn block(self, id: BlockId) -> BlockId {
        id.plus(self.blocks)
    }

    #[inline]
    fn region(self, id: RegionId) -> RegionId {
        id.plus(self.regions)
    }

    /// Leaves `NO_SLOT`, the greatest number, as it is.
    #[inline]
    fn slot(self, slot: u32) -> u32 {
        const { assert!(NO_SLOT == u32::MAX) };
        slot.saturating_add(self.operands)
    }
}

#[inline]
fn moved(span: Span, by: u32) -> Span {
    Span { start: span.start + by, ..span }
}

impl<'c> Module<'c> {
    /// Empties a module that has been absorbed, and keeps its memory for the next part.
    pub(crate) fn clear(&mut self) {
        macro_rules! clear {
            ($($arena:ident),*) => { $(self.$arena.clear();)* };
        }
        for_arenas!(clear);
        self.opaque_properties.clear();
        self.symbols.clear();
    }

    /// Makes room for `count` more modules like `part`, if there is memory for that. Growing step
    /// by step would copy the arenas again and again, while room that is never used costs nothing.
    pub(crate) fn expect_parts(&mut self, part: &Self, count: usize) {
        /// A wrong guess must not use up the address space.
        const MOST_GROWTH: usize = 32;
        macro_rules! reserve {
            ($($arena:ident),*) => {$(
                let (arena, added) = (&mut self.$arena, part.$arena.len());
                if arena.capacity() - arena.len() < added {
                    let most = (arena.len() + added).saturating_mul(MOST_GROWTH);
                    _ = arena.try_reserve(added.saturating_mul(count).min(most));
                }
            )*};
        }
        for_arenas!(reserve);
    }

    /// Copies in all of `part`, and moves the ops of its block `from` to the end of `to`.
    pub(crate) fn absorb(&mut self, part: &Self, from: BlockId, to: BlockId) -> Shift {
        let by = Shift::past(self);
        self.ops.extend(part.ops.iter().map(|op| OpData {
            block: op.block.map(|id| by.block(id)),
            prev: op.prev.map(|id| by.op(id)),
            next: op.next.map(|id| by.op(id)),
            operands: moved(op.operands, by.operands),
            results: moved(op.results, by.values),
            extra: op.extra.saturating_add(by.extras),
            declared: op.declared.shifted(by.declared),
            ..*op
        }));
        const { assert!(OpExtra::ABSENT == u32::MAX) };
        self.extras.extend(part.extras.iter().map(|extra| OpExtra {
            regions: moved(extra.regions, by.region_lists),
            successors: moved(extra.successors, by.successor_lists),
            ..*extra
        }));
        self.blocks.extend(part.blocks.iter().map(|block| BlockData {
            region: block.region.map(|id| by.region(id)),
            prev: block.prev.map(|id| by.block(id)),
            next: block.next.map(|id| by.block(id)),
            first: block.first.map(|id| by.op(id)),
            last: block.last.map(|id| by.op(id)),
            arguments: moved(block.arguments, by.arguments),
        }));
        self.regions.extend(part.regions.iter().map(|region| RegionData {
            parent: region.parent.map(|id| by.op(id)),
            index: region.index,
            first: region.first.map(|id| by.block(id)),
            last: region.last.map(|id| by.block(id)),
        }));
        self.values.extend(part.values.iter().map(|value| ValueData {
            origin: match value.origin {
                Origin::Result(op) => Origin::Result(by.op(op)),
                Origin::Argument(block, index) => Origin::Argument(by.block(block), index),
                Origin::Placeholder => Origin::Placeholder,
            },
            first_use: by.slot(value.first_use),
        }));
        self.use_links.extend(part.use_links.iter().map(|link| UseLink {
            owner: by.op(link.owner),
            prev: by.slot(link.prev),
            next: by.slot(link.next),
        }));
        self.value_types.extend_from_slice(&part.value_types);
        self.value_ids.extend(part.value_ids.iter().map(|&id| by.value(id)));
        self.operands.extend(part.operands.iter().map(|&id| by.value(id)));
        self.arguments.extend(part.arguments.iter().map(|&id| by.value(id)));
        self.argument_locs.extend_from_slice(&part.argument_locs);
        self.region_lists.extend(part.region_lists.iter().map(|&id| by.region(id)));
        self.successor_lists.extend(part.successor_lists.iter().map(|&id| by.block(id)));
        self.declared.extend_from_slice(&part.declared);
        self.opaque_properties
            .extend(part.opaque_properties.iter().map(|(&op, &p)| (by.op(op), p)));
        self.symbols.clear();
        for op in part.block(from).ops().map(|op| by.op(op.id())) {
            self.detach_op(op);
            self.append_new(op, to);
        }
        by
    }
}
