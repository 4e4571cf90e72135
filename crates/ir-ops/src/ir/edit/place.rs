//! Putting operations in blocks, and taking them out.

use ir_attrs::Result;

use crate::ir::storage::{BlockSlot, OpSlot};
use crate::ir::symbols::Change;
use crate::{Block, BlockId, Edit, Module, OpId};

/// A place between operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InsertPoint {
    /// Just before an operation.
    Before(OpId),
    /// Just after an operation.
    After(OpId),
    /// First in a block.
    Start(BlockId),
    /// Last in a block.
    End(BlockId),
}

/// The gap in the orders of ops that are appended.
const ORDER_STRIDE: u64 = 1 << 24;

impl Module<'_> {
    /// Puts `op` at `point`, taking it out of the block that it was in.
    ///
    /// # Errors
    ///
    /// If `op` is the root or is erased, or if `point` lies inside it, is erased, or is next to an
    /// operation that is in no block. Nothing changes then.
    #[track_caller]
    #[doc(alias = "moveBefore", alias = "moveAfter")]
    pub fn insert_op(&mut self, op: OpId, point: InsertPoint) -> Result<()> {
        let (moved, block) = (self.op(op), self.block_of_point(point)?);
        if moved.is_erased() || moved.is_root() {
            return Err(moved.error("is erased or is the root, and so cannot be put in a block"));
        }
        if moved.region_count() > 0 && block.parent().is_some_and(|parent| moved.contains(parent)) {
            return Err(moved.error("cannot hold itself"));
        }
        if matches!(point, InsertPoint::Before(anchor) | InsertPoint::After(anchor) if anchor == op)
        {
            return Ok(());
        }
        let (slot, block) = (moved.live_slot(), block.live_slot());
        self.unlink_op(slot);
        self.link_op_before(slot, block, self.op_after_point(point));
        Ok(())
    }

    /// The block in which `point` lies, which is not erased.
    #[track_caller]
    pub(crate) fn block_of_point(&self, point: InsertPoint) -> Result<Block<'_>> {
        match point {
            InsertPoint::Before(anchor) | InsertPoint::After(anchor) => {
                let anchor = self.op(anchor);
                anchor.check_live()?;
                let unplaced = || anchor.error("is in no block, so nothing can go beside it");
                anchor.block().ok_or_else(unplaced)
            }
            InsertPoint::Start(block) | InsertPoint::End(block) => {
                let block = self.block(block);
                block.check_live().map(|()| block)
            }
        }
    }

    /// `point` has passed [`Module::block_of_point`].
    pub(super) fn op_after_point(&self, point: InsertPoint) -> Option<OpSlot> {
        match point {
            InsertPoint::Before(anchor) => Some(OpSlot::new(anchor.slot)),
            InsertPoint::After(anchor) => self.ops[anchor.slot].next,
            InsertPoint::Start(block) => self.blocks[block.slot].first,
            InsertPoint::End(_) => None,
        }
    }

    /// Puts a new operation last in a new block, and reports nothing.
    #[inline(always)]
    pub(crate) fn append_new(&mut self, op: OpId, block: BlockId) {
        let (op, block) = (OpSlot::new(op.slot), BlockSlot::new(block.slot));
        self.link_op(op, block, self.blocks[block].last, None);
    }

    /// Puts `op`, which is in no block, before `next` or else last.
    pub(super) fn link_op_before(&mut self, op: OpSlot, block: BlockSlot, next: Option<OpSlot>) {
        let prev = next.map_or(self.blocks[block].last, |next| self.ops[next].prev);
        self.link_op(op, block, prev, next);
        self.edits.push(Edit::OpInserted(self.op_at(op).id()));
    }

    #[inline(always)]
    fn link_op(
        &mut self,
        op: OpSlot,
        block: BlockSlot,
        prev: Option<OpSlot>,
        next: Option<OpSlot>,
    ) {
        debug_assert!(self.ops[op].block.is_none() && !self.blocks[block].is_erased);
        let mut low = 0;
        match prev {
            Some(prev) => {
                let prev = &mut self.ops[prev];
                (prev.next, low) = (Some(op), prev.order);
            }
            None => {
                let block = &mut self.blocks[block];
                (block.first, block.is_provisional) = (Some(op), false);
            }
        }
        let data = &mut self.ops[op];
        (data.block, data.prev, data.next) = (Some(block), prev, next);
        data.order = low + ORDER_STRIDE;
        match next {
            Some(next) => {
                self.ops[next].prev = Some(op);
                self.spread_orders(op, low);
            }
            None => self.blocks[block].last = Some(op),
        }
        self.note_op(op, Change::Arrived);
    }

    /// Renumbers the shortest run from `first` on whose room above `low` exceeds the square of
    /// its length. That keeps any sequence of insertions to logarithmic time each, on average.
    fn spread_orders(&mut self, first: OpSlot, low: u64) {
        let (mut count, mut end) = (1u64, self.ops[first].next);
        let step = loop {
            let Some(bound) = end.map(|end| &self.ops[end]) else { break ORDER_STRIDE };
            if bound.order - low > (count + 1).saturating_mul(count + 1) {
                break (bound.order - low) / (count + 1);
            }
            (count, end) = (count + 1, bound.next);
        };
        let (mut cursor, mut order) = (Some(first), low);
        while let Some(op) = cursor.filter(|_| cursor != end) {
            order += step;
            self.ops[op].order = order;
            cursor = self.ops[op].next;
        }
    }

    /// Takes `op` out of its block. Its operands and the uses of its results stay. One that is
    /// erased is left alone.
    #[track_caller]
    #[doc(alias = "remove")]
    pub fn detach_op(&mut self, op: OpId) {
        let op = self.op(op);
        if !op.is_erased() {
            self.unlink_op(op.live_slot());
        }
    }

    pub(super) fn unlink_op(&mut self, op: OpSlot) {
        let Some(block) = self.ops[op].block else { return };
        self.note_op(op, Change::Leaving);
        let data = &mut self.ops[op];
        data.block = None;
        let (prev, next) = (data.prev.take(), data.next.take());
        match prev {
            Some(prev) => self.ops[prev].next = next,
            None => self.blocks[block].first = next,
        }
        match next {
            Some(next) => self.ops[next].prev = prev,
            None => self.blocks[block].last = prev,
        }
        self.edits.push(Edit::OpDetached(self.op_at(op).id()));
    }
}
