//! Moving, splitting and merging blocks.

use std::iter::successors;

use ir_attrs::{Error, Result, Type};

use crate::ir::storage::{BlockSlot, OpSlot, RegionSlot};
use crate::ir::symbols::Change;
use crate::{Block, BlockId, Edit, InsertPoint, Module, Op, Region, RegionId, Value};

/// A place between blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockPoint {
    /// Just before a block.
    Before(BlockId),
    /// Just after a block.
    After(BlockId),
    /// First in a region.
    Start(RegionId),
    /// Last in a region.
    End(RegionId),
}

/// Fails if a block around `inner` is about to be moved into it.
fn check_not_inside(inner: Option<Op<'_>>, is_moved: impl Fn(Block<'_>) -> bool) -> Result<()> {
    match successors(inner, |op| op.parent()).find(|op| op.block().is_some_and(&is_moved)) {
        Some(op) => Err(op.error("cannot hold the block that holds it")),
        None => Ok(()),
    }
}

impl Module<'_> {
    /// Makes `block` the last of `region`, as [`Module::insert_block`] does.
    ///
    /// # Errors
    ///
    /// If `region` lies inside `block`, or either is erased.
    #[track_caller]
    pub fn append_block(&mut self, region: RegionId, block: BlockId) -> Result<()> {
        self.insert_block(block, BlockPoint::End(region))
    }

    /// Puts `block` at `point`, taking it out of the region that it was in.
    ///
    /// At the end of a region that can hold only one block, it takes the place of the one that a
    /// [`Builder`](crate::def::Builder) made, if that is still empty.
    ///
    /// # Errors
    ///
    /// If `point` lies inside `block` or is next to a block that is in no region, or either is
    /// erased. Nothing changes then.
    #[track_caller]
    #[doc(alias = "moveBlockBefore")]
    pub fn insert_block(&mut self, block: BlockId, point: BlockPoint) -> Result<()> {
        let (moved, region) = (self.block(block), self.region_of_point(point)?);
        moved.check_live()?;
        if !moved.is_empty() {
            check_not_inside(region.parent(), |holder| holder == moved)?;
        }
        if matches!(point, BlockPoint::Before(anchor) | BlockPoint::After(anchor) if anchor == block)
        {
            return Ok(());
        }
        let (block, region) = (moved.live_slot(), region.live_slot());
        self.unlink_block(block);
        let next = self.open_block_point(point);
        self.link_block_before(block, region, next);
        Ok(())
    }

    /// Moves all blocks of `from` to the end of `to`, as [`Module::insert_block`] moves one.
    ///
    /// # Errors
    ///
    /// If `to` lies inside `from`, or either is erased. Nothing changes then.
    #[track_caller]
    #[doc(alias = "takeBody")]
    pub fn move_blocks(&mut self, from: RegionId, to: RegionId) -> Result<()> {
        self.inline_region(from, BlockPoint::End(to))
    }

    /// Moves all blocks of `from` to `point`. If that lies between them, they stay as they are.
    ///
    /// # Errors
    ///
    /// As for [`Module::insert_block`].
    #[track_caller]
    #[doc(alias = "inlineRegionBefore")]
    pub fn inline_region(&mut self, from: RegionId, point: BlockPoint) -> Result<()> {
        let (from, to) = (self.region(from), self.region_of_point(point)?);
        from.check_live()?;
        check_not_inside(to.parent(), |holder| holder.region() == Some(from))?;
        if from == to || from.is_empty() {
            return Ok(());
        }
        let (from, to) = (from.live_slot(), to.live_slot());
        let next = self.open_block_point(point);
        while let Some(block) = self.regions[from].first {
            self.unlink_block(block);
            self.link_block_before(block, to, next);
        }
        Ok(())
    }

    /// Takes `block` out of its region, with all that it holds. One that is erased is left alone.
    #[track_caller]
    pub fn detach_block(&mut self, block: BlockId) {
        let block = self.block(block);
        if !block.is_erased() {
            self.unlink_block(block.live_slot());
        }
    }

    /// Moves the operations after `point` to a new block with no arguments, which follows the old
    /// one. No branch is made between the two.
    ///
    /// # Errors
    ///
    /// If `point` is erased, or is next to an operation that is in no block.
    #[track_caller]
    #[doc(alias = "splitBlock")]
    pub fn split_block(&mut self, point: InsertPoint) -> Result<BlockId> {
        let old = self.block_of_point(point)?.live_slot();
        let new = self.create_block(&[]);
        let slot = BlockSlot::new(new.slot);
        if let Some(region) = self.blocks[old].region {
            self.link_block_before(slot, region, self.blocks[old].next);
        }
        self.move_ops(self.op_after_point(point), slot, None);
        Ok(new)
    }

    /// Moves the operations of `from` to the end of `into`, as [`Module::inline_block`] does.
    /// Erase the branch between the two first.
    ///
    /// # Errors
    ///
    /// As for [`Module::inline_block`].
    #[track_caller]
    #[doc(alias = "mergeBlocks")]
    pub fn merge_blocks(
        &mut self,
        from: BlockId,
        into: BlockId,
        arguments: &[Value],
    ) -> Result<()> {
        self.inline_block(from, InsertPoint::End(into), arguments)
    }

    /// Moves the operations of `block` to `point`, replaces its arguments by `arguments`, and
    /// erases it.
    ///
    /// # Errors
    ///
    /// If something branches to `block`, `point` lies inside it, there is not one other value for
    /// each of its arguments, or anything given is erased. Nothing changes then.
    #[track_caller]
    #[doc(alias = "inlineBlockBefore")]
    pub fn inline_block(
        &mut self,
        block: BlockId,
        point: InsertPoint,
        arguments: &[Value],
    ) -> Result<()> {
        let (from, into) = (self.block(block), self.block_of_point(point)?);
        from.check_live()?;
        self.check_live_values(arguments)?;
        check_not_inside(into.parent(), |holder| holder == from)?;
        let is_own = |&value: &Value| {
            self.defining_op(value).is_none() && self.value_block(value) == Some(from)
        };
        let (wanted, given) = (from.arguments().len(), arguments.len());
        if from == into || arguments.iter().any(is_own) {
            return Err(from.error("cannot be merged with itself or its own arguments"));
        } else if wanted != given {
            return Err(from.error(format_args!("has {wanted} arguments to replace, not {given}")));
        } else if let Some(branch) = from.uses().next() {
            return Err(self.op(branch.op).error("still branches to the block to be merged"));
        }
        let (from, into) = (from.live_slot(), into.live_slot());
        for (entry, &new) in self.blocks[from].arguments.slots().zip(arguments) {
            self.replace_all_uses(self.arguments[entry], new);
        }
        self.move_ops(self.blocks[from].first, into, self.op_after_point(point));
        self.erase_block(block)
    }

    /// Moves `first` and all after it.
    fn move_ops(&mut self, mut first: Option<OpSlot>, to: BlockSlot, before: Option<OpSlot>) {
        while let Some(op) = first {
            first = self.ops[op].next;
            self.unlink_op(op);
            self.link_op_before(op, to, before);
        }
    }

    #[track_caller]
    pub(super) fn region_of_point(&self, point: BlockPoint) -> Result<Region<'_>> {
        match point {
            BlockPoint::Before(anchor) | BlockPoint::After(anchor) => {
                let anchor = self.block(anchor);
                anchor.check_live()?;
                let message = "a block that is in no region can have none beside it";
                anchor.region().ok_or_else(|| Error::invalid(message))
            }
            BlockPoint::Start(region) | BlockPoint::End(region) => {
                let region = self.region(region);
                region.check_live().map(|()| region)
            }
        }
    }

    /// Gets `point`, which has passed [`Module::region_of_point`], ready to take a block, and
    /// gives the block after it.
    fn open_block_point(&mut self, point: BlockPoint) -> Option<BlockSlot> {
        match point {
            BlockPoint::Before(anchor) => Some(BlockSlot::new(anchor.slot)),
            BlockPoint::After(anchor) => self.blocks[anchor.slot].next,
            BlockPoint::Start(region) => self.regions[region.slot].first,
            BlockPoint::End(region) => {
                if let Some(block) = self.provisional_block(region) {
                    // One whose arguments are in use stays.
                    _ = self.erase_block(block);
                }
                None
            }
        }
    }

    /// Gives a new region, which can hold only one block, a block that gives way to the caller's.
    pub(crate) fn add_provisional_block(&mut self, region: RegionId, argument_types: &[Type]) {
        let block = self.create_block(argument_types);
        self.link_block(region, block);
        self.blocks[block.slot].is_provisional = true;
    }

    fn provisional_block(&self, region: RegionId) -> Option<BlockId> {
        let last = self.regions[region.slot].last?;
        self.blocks[last].is_provisional.then(|| self.block_at(last).id())
    }

    /// An empty last block of `region` with these arguments: a builder's if it fits, or a new one.
    #[track_caller]
    pub(crate) fn open_block(&mut self, region: RegionId, argument_types: &[Type]) -> BlockId {
        let slot = self.region(region).live_slot();
        let wanted = || argument_types.iter().copied();
        let made = self.provisional_block(region);
        if let Some(block) = made.filter(|&made| self.block(made).argument_types().eq(wanted())) {
            self.blocks[block.slot].is_provisional = false;
            return block;
        }
        let block = self.create_block(argument_types);
        let next = self.open_block_point(BlockPoint::End(region));
        self.link_block_before(BlockSlot::new(block.slot), slot, next);
        block
    }

    /// Makes a new block the last of `region`, which is known to lie outside it.
    pub(crate) fn link_block(&mut self, region: RegionId, block: BlockId) {
        self.link_block_before(BlockSlot::new(block.slot), RegionSlot::new(region.slot), None);
    }

    fn link_block_before(&mut self, block: BlockSlot, region: RegionSlot, next: Option<BlockSlot>) {
        debug_assert!(self.blocks[block].region.is_none() && !self.regions[region].is_erased);
        let prev = match next {
            Some(next) => self.blocks[next].prev.replace(block),
            None => self.regions[region].last.replace(block),
        };
        match prev {
            Some(prev) => self.blocks[prev].next = Some(block),
            None => self.regions[region].first = Some(block),
        }
        let data = &mut self.blocks[block];
        (data.region, data.prev, data.next) = (Some(region), prev, next);
        self.note_block(block, Change::Arrived);
        self.edits.push(Edit::BlockInserted(self.block_at(block).id()));
    }

    pub(super) fn unlink_block(&mut self, block: BlockSlot) {
        let Some(region) = self.blocks[block].region else { return };
        self.note_block(block, Change::Leaving);
        let data = &mut self.blocks[block];
        (data.region, data.is_provisional) = (None, false);
        let (prev, next) = (data.prev.take(), data.next.take());
        match prev {
            Some(prev) => self.blocks[prev].next = next,
            None => self.regions[region].first = next,
        }
        match next {
            Some(next) => self.blocks[next].prev = prev,
            None => self.regions[region].last = prev,
        }
        self.edits.push(Edit::BlockDetached(self.block_at(block).id()));
    }
}
