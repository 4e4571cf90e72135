//! Adding and erasing the arguments of blocks.

use ir_attrs::{Error, Result, Type};

use crate::ir::storage::{ArgumentData, BlockSlot, ErasedRecord, Origin, Pool, Span};
use crate::{BlockId, Edit, Loc, Module, Value};

impl Module<'_> {
    /// Gives a block one more argument. Branches to it are left as they are.
    #[track_caller]
    #[doc(alias = "addArgument")]
    pub fn add_argument(&mut self, block: BlockId, ty: Type) -> Value {
        self.insert_argument(block, self.block(block).arguments().len(), ty)
    }

    /// Gives a block a new argument at `index`. Branches to it are left as they are.
    ///
    /// # Panics
    ///
    /// If the block has fewer than `index` arguments, or is erased.
    #[track_caller]
    #[doc(alias = "insertArgument")]
    pub fn insert_argument(&mut self, block: BlockId, index: usize, ty: Type) -> Value {
        let slot = self.block(block).live_slot();
        let count = self.blocks[slot].arguments.len as usize;
        assert!(index <= count, "the block has {count} arguments, so none can go at {index}");
        self.reclaim_if_due();
        let value = self.add_argument_at(block, ty, Loc::UNKNOWN);
        let span = self.blocks[slot].arguments;
        let (wanted, last) = (span.start + index as u32, span.start + count as u32);
        let data = self.argument_data[last];
        (wanted..last).rev().for_each(|entry| self.copy_argument(entry, entry + 1));
        self.put_argument(wanted, value, data);
        self.edits.push(Edit::BlockModified(block));
        value
    }

    /// Adds an argument to a block that is known not to be erased.
    pub(crate) fn add_argument_at(&mut self, block: BlockId, ty: Type, loc: Loc) -> Value {
        let block = BlockSlot::new(block.slot);
        let count = self.blocks[block].arguments.len;
        let span = self.resize_arguments(block, count + 1);
        let slot = self.push_values(Origin::Gone, &[ty]).start;
        let value = self.value_ids[slot];
        self.put_argument(span.start + count, value, ArgumentData { block, loc });
        self.pad_arguments(span);
        value
    }

    /// Erases the argument at `index`. Branches to the block are left as they are: see
    /// [`Branch::set_successor_operands`](crate::interfaces::Branch::set_successor_operands).
    ///
    /// # Errors
    ///
    /// If there is no such argument, it is in use, or the block is erased.
    #[track_caller]
    #[doc(alias = "eraseArgument")]
    pub fn erase_argument(&mut self, block: BlockId, index: usize) -> Result<()> {
        let target = self.block(block);
        target.check_live()?;
        let count = target.arguments().len();
        if index >= count {
            let message = format!("the block has no argument {index}, as it has only {count}");
            return Err(Error::invalid(message));
        }
        self.erase_arguments(block, |position| position == index)
    }

    /// Erases each argument whose position `is_chosen` picks, as [`Module::erase_argument`] does.
    ///
    /// # Errors
    ///
    /// If one of them is in use, or the block is erased. Nothing changes then.
    #[track_caller]
    #[doc(alias = "eraseArguments")]
    pub fn erase_arguments(
        &mut self,
        block: BlockId,
        is_chosen: impl FnMut(usize) -> bool,
    ) -> Result<()> {
        let target = self.block(block);
        target.check_live()?;
        let chosen = Vec::from_iter((0..target.arguments().len()).map(is_chosen));
        for (index, &value) in target.arguments().iter().enumerate().filter(|it| chosen[it.0]) {
            if let Some(user) = self.users(value).next() {
                let name = user.name();
                let message = format!("argument {index} cannot be erased while `{name}` uses it");
                return Err(user.locate(Error::invalid(message)));
            }
        }
        let slot = target.live_slot();
        let span = self.blocks[slot].arguments;
        let mut kept = 0;
        for (entry, is_chosen) in span.slots().zip(chosen) {
            if is_chosen {
                let value = self.arguments[entry].slot;
                self.values[value].origin = Origin::Gone;
                self.erased.records.push(ErasedRecord::Value(value));
            } else {
                self.copy_argument(entry, span.start + kept);
                kept += 1;
            }
        }
        let span = self.resize_arguments(slot, kept);
        self.pad_arguments(span);
        self.edits.push(Edit::BlockModified(block));
        Ok(())
    }

    /// Gives the block a run of `len` arguments, which starts with those that it has. The caller
    /// puts any new one, and then pads the run.
    fn resize_arguments(&mut self, block: BlockSlot, len: u32) -> Span {
        let old = self.blocks[block].arguments;
        let mut new = Span::new(old.start as usize, len as usize);
        let is_last = old.len > 0 && old.start as usize + old.room() == self.arguments.len();
        let stays = new.room() == old.room() || (is_last && len > old.len);
        if !stays {
            new = self.free.take(Pool::Arguments, len as usize, self.arguments.len());
            old.slots().zip(new.slots()).for_each(|(from, to)| self.copy_argument(from, to));
            self.free.give(Pool::Arguments, old);
        }
        self.blocks[block].arguments = new;
        new
    }

    fn pad_arguments(&mut self, span: Span) {
        self.arguments.pad(span);
        self.argument_data.pad(span);
    }

    fn copy_argument(&mut self, from: u32, to: u32) {
        self.put_argument(to, self.arguments[from], self.argument_data[from]);
    }

    fn put_argument(&mut self, entry: u32, value: Value, data: ArgumentData) {
        self.arguments.put(entry, value);
        self.argument_data.put(entry, data);
        self.values[value.slot].origin = Origin::Argument(entry);
    }
}
