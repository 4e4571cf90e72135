//! Changing what operations use: their operands and successors.

use crate::ir::storage::{NO_USE, OpSlot, Pool, Span};
use crate::{BlockId, Edit, Module, OpId, Use, Value};

impl Module<'_> {
    /// Makes `value` the operand at `index` of `op`.
    #[track_caller]
    pub fn set_operand(&mut self, op: OpId, index: usize, value: Value) {
        let span = self.ops[self.op(op).live_slot()].operands;
        self.assert_live_value(value);
        assert!(index < span.len as usize, "the operation has no operand {index}");
        self.move_use(span.start + index as u32, value);
    }

    /// Replaces all operands of `op`, whose number may change. An op that has
    /// `operandSegmentSizes` then needs those set too, which [`Module::set_operand_group`] does.
    #[track_caller]
    pub fn set_operands(&mut self, op: OpId, values: &[Value]) {
        let slot = self.op(op).live_slot();
        for &value in values {
            self.assert_live_value(value);
        }
        self.drop_operands(slot);
        self.ops[slot].operands = self.push_operands(slot, values);
        self.edits.push(Edit::OpModified(op));
    }

    /// Makes every use of `old` a use of `new`.
    #[track_caller]
    #[doc(alias = "replaceAllUsesWith")]
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        let first = self.first_use_to_move(old, new);
        if first == NO_USE {
            return;
        }
        if self.edits.is_open() {
            let users = Vec::from_iter(self.uses(old));
            users.iter().for_each(|user| self.edits.push(Edit::OpModified(user.op)));
            self.edits.push(Edit::UseRemoved(old));
            self.edits.push(Edit::UsesReplaced { old, new });
        }
        self.operands.redirect_all(&mut self.values, old, new);
    }

    /// Makes each use of `old` for which `wanted` holds a use of `new`.
    #[track_caller]
    #[doc(alias = "replaceUsesWithIf")]
    pub fn replace_uses_if(
        &mut self,
        old: Value,
        new: Value,
        mut wanted: impl FnMut(&Self, Use) -> bool,
    ) {
        let mut slot = self.first_use_to_move(old, new);
        while slot != NO_USE {
            let next = self.operands.links[slot].next;
            if wanted(self, self.use_at(slot)) {
                self.move_use(slot, new);
            }
            slot = next;
        }
    }

    #[track_caller]
    fn first_use_to_move(&self, old: Value, new: Value) -> u32 {
        self.ids.check(new);
        let first = if old == new { NO_USE } else { self.value_data(old).first_use };
        if first != NO_USE {
            self.assert_live_value(new);
        }
        first
    }

    /// Makes `block` the successor at `index` of `op`.
    #[track_caller]
    pub fn set_successor(&mut self, op: OpId, index: usize, block: BlockId) {
        let span = self.op_at(self.op(op).live_slot()).extra().successors;
        self.block(block).live_slot();
        assert!(index < span.len as usize, "the operation has no successor {index}");
        self.successors.redirect(&mut self.blocks, span.start + index as u32, block);
        self.edits.push(Edit::OpModified(op));
    }

    /// Makes every branch to `old` one to `new`.
    #[track_caller]
    pub fn replace_block_uses(&mut self, old: BlockId, new: BlockId) {
        self.block(new).live_slot();
        for branch in Vec::from_iter(self.block(old).uses()) {
            self.set_successor(branch.op, branch.index, new);
        }
    }

    #[inline]
    pub(super) fn push_operands(&mut self, owner: OpSlot, values: &[Value]) -> Span {
        let span = self.free.take(Pool::Operands, values.len(), self.operands.targets.len());
        self.operands.fill(&mut self.values, span, owner, values);
        span
    }

    pub(super) fn drop_operands(&mut self, op: OpSlot) {
        let span = std::mem::take(&mut self.ops[op].operands);
        for slot in span.slots() {
            self.edits.push(Edit::UseRemoved(self.operands.targets[slot]));
            self.operands.unlink(&mut self.values, slot);
        }
        self.free.give(Pool::Operands, span);
    }

    pub(super) fn drop_successors(&mut self, op: OpSlot) {
        if !self.op_at(op).successors().is_empty() {
            let span = std::mem::take(&mut self.extra_mut(op).successors);
            span.slots().for_each(|slot| self.successors.unlink(&mut self.blocks, slot));
            self.free.give(Pool::Successors, span);
        }
    }

    fn move_use(&mut self, slot: u32, value: Value) {
        self.edits.push(Edit::OpModified(self.use_at(slot).op));
        self.edits.push(Edit::UseRemoved(self.operands.targets[slot]));
        self.operands.redirect(&mut self.values, slot, value);
    }
}
