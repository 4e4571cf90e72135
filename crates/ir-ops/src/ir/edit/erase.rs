//! Erasing operations and blocks.

use ir_attrs::Result;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::ir::storage::{BlockSlot, ErasedRecord, OpSlot};
use crate::ir::symbols::Change;
use crate::{Block, BlockId, Edit, Module, Op, OpId, Region};

/// All that one erasure takes.
#[derive(Default)]
struct Erasure {
    ops: SmallVec<[OpSlot; 4]>,
    blocks: Vec<BlockSlot>,
    block_set: FxHashSet<BlockSlot>,
    /// The one op, if any, that is in none of the blocks.
    outermost: Option<OpSlot>,
}

impl Erasure {
    fn add_op(&mut self, op: Op<'_>) {
        self.ops.push(op.live_slot());
        op.regions().flat_map(Region::blocks).for_each(|block| self.add_block(block));
    }

    fn add_block(&mut self, block: Block<'_>) {
        if self.block_set.insert(block.live_slot()) {
            self.blocks.push(block.live_slot());
        }
    }

    /// Adds all that lies inside the blocks so far.
    fn add_contents(&mut self, module: &Module<'_>) {
        let mut done = 0;
        while let Some(&block) = self.blocks.get(done) {
            module.block_at(block).ops().for_each(|op| self.add_op(op));
            done += 1;
        }
    }

    /// An op that stays, and uses a value or a block that goes.
    fn outside_user<'m>(&self, module: &'m Module<'m>) -> Option<Op<'m>> {
        let blocks = self.blocks.iter().map(|&block| module.block_at(block));
        let results = self.ops.iter().flat_map(|&op| module.op_at(op).results());
        let values = results.chain(blocks.clone().flat_map(Block::arguments));
        let branches = blocks.flat_map(Block::uses).map(|branch| module.op(branch.op));
        values.flat_map(|&value| module.users(value)).chain(branches).find(|user| {
            let home = user.block().map(Block::live_slot);
            Some(user.live_slot()) != self.outermost
                && !home.is_some_and(|home| self.block_set.contains(&home))
        })
    }
}

impl Module<'_> {
    /// Erases an operation and all inside it. Their ids stay valid, for [`Op::is_erased`].
    /// Erasing it again does nothing.
    ///
    /// # Errors
    ///
    /// If it is the root, or an operation that stays still uses one of its values or blocks.
    /// Nothing changes then.
    #[track_caller]
    #[doc(alias = "erase")]
    pub fn erase_op(&mut self, op: OpId) -> Result<()> {
        let target = self.op(op);
        if target.is_erased() {
            return Ok(());
        } else if target.is_root() {
            return Err(target.error("is the root, which cannot be erased"));
        }
        let slot = target.live_slot();
        let mut erasure = Erasure { outermost: Some(slot), ..Erasure::default() };
        erasure.add_op(target);
        erasure.add_contents(self);
        if let Some(user) = erasure.outside_user(self) {
            let name = user.name();
            let error = target.error(format_args!("cannot be erased while `{name}` uses it"));
            return Err(error.with_note(user.note("the use is here")));
        }
        self.unlink_op(slot);
        self.mark_erased(&erasure);
        Ok(())
    }

    /// Erases a block and all inside it. Erasing it again does nothing.
    ///
    /// # Errors
    ///
    /// If an operation that stays branches to it, or uses one of its values. Nothing changes then.
    #[track_caller]
    #[doc(alias = "eraseBlock")]
    pub fn erase_block(&mut self, block: BlockId) -> Result<()> {
        self.erase_blocks(&[block])
    }

    /// Erases blocks at once, so that they may branch to one another, as a dead loop does.
    ///
    /// # Errors
    ///
    /// As for [`Module::erase_block`].
    #[track_caller]
    pub fn erase_blocks(&mut self, blocks: &[BlockId]) -> Result<()> {
        let mut erasure = Erasure::default();
        let mut given = SmallVec::<[BlockSlot; 2]>::new();
        for &id in blocks {
            let block = self.block(id);
            if !block.is_erased() {
                given.push(block.live_slot());
                erasure.add_block(block);
            }
        }
        erasure.add_contents(self);
        if let Some(user) = erasure.outside_user(self) {
            return Err(user.error("still uses a block to be erased, or one of its values"));
        }
        given.into_iter().for_each(|block| self.unlink_block(block));
        self.mark_erased(&erasure);
        Ok(())
    }

    fn mark_erased(&mut self, erasure: &Erasure) {
        for &op in &erasure.ops {
            self.note_op(op, Change::Leaving);
            self.drop_operands(op);
            self.drop_successors(op);
            self.ops[op].is_erased = true;
            for entry in self.op_at(op).extra().regions.slots() {
                let region = self.region_lists[entry];
                self.regions[region].is_erased = true;
            }
            self.erased.records.push(ErasedRecord::Op(op));
            self.edits.push(Edit::OpErased(self.op_at(op).id()));
        }
        for &block in &erasure.blocks {
            self.blocks[block].is_erased = true;
            self.erased.records.push(ErasedRecord::Block(block));
            self.edits.push(Edit::BlockErased(self.block_at(block).id()));
        }
    }
}
