//! Taking back the room of what has been erased.
//!
//! That is put off for a while, so that a pass or a listener can still read what it has just
//! erased. Afterwards the id no longer matches the number in its slot, and reads as an empty record.

use super::{
    Arena, BlockData, BlockSlot, OpData, OpExtra, OpSlot, Pool, RegionData, RegionSlot, Span,
    ValueData,
};
use crate::{Module, Op};

/// How many later erasures an erased record outlasts, at least.
const GRACE: usize = 1024;

#[derive(Clone, Copy)]
pub(in crate::ir) enum ErasedRecord {
    /// With its results and regions.
    Op(OpSlot),
    /// With its arguments.
    Block(BlockSlot),
    /// An argument that was erased on its own.
    Value(u32),
}

/// What is erased but still holds its room. The records of one erasure link to one another, so
/// they stay together in one generation.
#[derive(Clone, Default)]
pub(in crate::ir) struct ErasedRecords {
    pub records: Arena<ErasedRecord>,
    /// How many, from the first, are of the older generation.
    pub(super) older: usize,
}

impl Module<'_> {
    /// To be called before something is made. A listener must first have heard all edits.
    #[inline]
    pub(in crate::ir) fn reclaim_if_due(&mut self) {
        let ErasedRecords { records, older } = &self.erased;
        if records.len() - older >= GRACE && self.edits.unheard(0).is_empty() {
            self.reclaim_older();
        }
    }

    #[inline(never)]
    fn reclaim_older(&mut self) {
        let older = self.erased.older;
        if older > 0 {
            self.may_reuse_slots = true;
            self.update_creation_order();
        }
        for record in 0..older as u32 {
            match self.erased.records[record] {
                ErasedRecord::Op(op) => self.reclaim_op(op),
                ErasedRecord::Block(block) => self.reclaim_block(block),
                ErasedRecord::Value(value) => self.reclaim_values(Span::one(value)),
            }
        }
        let mut position = 0;
        self.erased.records.retain(|_| {
            position += 1;
            position > older
        });
        self.erased.older = self.erased.records.len();
    }

    /// Starts the list, as the ops are about to fall out of order, or keeps it short.
    fn update_creation_order(&mut self) {
        if self.creation_order.is_empty() {
            let ids = Vec::from_iter(self.ops_since(0).map(Op::id));
            self.creation_order.extend(ids);
        } else if self.creation_order.len() > 2 * self.ops.len() {
            self.creation_order.retain(|id| self.ops[id.slot].number == id.number);
        }
    }

    fn reclaim_op(&mut self, op: OpSlot) {
        let data = std::mem::replace(&mut self.ops[op], OpData::GONE);
        debug_assert!(data.is_erased && data.operands.len == 0);
        self.free.give(Pool::Ops, Span::one(op.get()));
        self.reclaim_values(data.results);
        if data.extra == OpExtra::ABSENT {
            return;
        }
        let regions = self.extras[data.extra].regions;
        for entry in regions.slots() {
            self.reclaim_region(self.region_lists[entry]);
        }
        self.free.give(Pool::RegionLists, regions);
        self.free.give(Pool::Extras, Span::one(data.extra));
    }

    pub(in crate::ir) fn reclaim_region(&mut self, region: RegionSlot) {
        self.regions[region] = RegionData::GONE;
        self.free.give(Pool::Regions, Span::one(region.get()));
    }

    fn reclaim_block(&mut self, block: BlockSlot) {
        let arguments = std::mem::replace(&mut self.blocks[block], BlockData::GONE).arguments;
        for entry in arguments.slots() {
            self.reclaim_values(Span::one(self.arguments[entry].slot));
        }
        self.free.give(Pool::Arguments, arguments);
        self.free.give(Pool::Blocks, Span::one(block.get()));
    }

    fn reclaim_values(&mut self, values: Span) {
        values.slots().for_each(|value| self.values[value] = ValueData::GONE);
        self.free.give(Pool::Values, values);
    }
}

#[cfg(test)]
mod tests {
    use ir_attrs::{Context, Type};

    use crate::{Mapping, Module};

    fn room(module: &mut Module<'_>) -> usize {
        module.arenas().iter().map(|arena| arena.room()).sum::<usize>()
            + module.declared.entries.len()
    }

    #[test]
    fn endless_rewriting_takes_no_more_room() {
        let ctx = Context::new();
        let text = r#""a.outer"() <{p}> ({
            ^bb0(%x: i1): %y:9 = "a.go"(%x) [^bb1] : (i1) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1)
            ^bb1: "a.stop"() : () -> () loc("here")
        }) : () -> ()"#;
        let mut module = crate::parse(&ctx, text, &Default::default()).unwrap();
        let template = module.body().unwrap().first_op().unwrap().id();
        let rewrite = |module: &mut Module<'_>| {
            for round in 0..2000 {
                let copy = module.clone_op(template, &mut Mapping::new());
                let block = module.op(copy).region(0).entry().unwrap().id();
                let added =
                    Vec::from_iter((0..round % 11).map(|_| module.add_argument(block, Type::I1)));
                module.erase_arguments(block, |index| index > 5)?;
                module.set_operands(copy, &added[..added.len().min(5)]);
                module.set_property(copy, ctx.name("p"), ctx.index_attr(round % 3))?;
                module.erase_op(copy)?;
            }
            Ok(())
        };
        let rooms =
            [0; 4].map(|_| module.transaction(rewrite).map(|()| room(&mut module)).unwrap());
        assert!(rooms[3] < rooms[1] + rooms[1] / 10, "{rooms:?}");
    }

    #[test]
    fn a_transaction_copies_only_what_it_changes() {
        let ctx = Context::new();
        let text = r#""a.b"() : () -> ()"#.repeat(1000);
        let mut module = crate::parse(&ctx, text, &Default::default()).unwrap();
        let (last, before) = (module.body().unwrap().last_op().unwrap().id(), room(&mut module));
        let during = module.transaction(|module| module.erase_op(last).map(|()| room(module)));
        assert!(during.unwrap() < before + 10);
    }
}
