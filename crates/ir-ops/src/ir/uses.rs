//! Use lists. Each operand slot is a node in the doubly linked list of the value that it holds.

use super::storage::{NO_SLOT, Span, UseLink};
use super::{Module, Op, OpId, Value};

/// One use of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "OpOperand")]
pub struct Use {
    /// The operation that uses it.
    pub op: OpId,
    /// The position among that operation's operands.
    pub index: usize,
}

impl Module<'_> {
    /// The uses of a value, the latest first.
    pub fn uses(&self, value: Value) -> impl Iterator<Item = Use> + Clone {
        let live = |slot: u32| (slot != NO_SLOT).then_some(slot);
        let first = live(self.values[value.index()].first_use);
        std::iter::successors(first, move |&slot| live(self.use_links[slot as usize].next))
            .map(|slot| self.use_at(slot))
    }

    /// The operation of each use of a value; one that uses it twice comes twice.
    pub fn users(&self, value: Value) -> impl Iterator<Item = Op<'_>> + Clone {
        self.uses(value).map(|found| self.op(found.op))
    }

    /// Whether any operation uses a value.
    pub fn has_uses(&self, value: Value) -> bool {
        self.values[value.index()].first_use != NO_SLOT
    }

    /// Makes `value` the operand at `index` of `op`.
    pub fn set_operand(&mut self, op: OpId, index: usize, value: Value) {
        let span = self.ops[op.index()].operands;
        assert!(index < span.len as usize, "the operation has no operand {index}");
        self.move_use(span.start + index as u32, value);
    }

    /// Replaces all operands of `op`, whose number may change. An op that has
    /// `operandSegmentSizes` then needs those set too, with [`Module::set_property`].
    pub fn set_operands(&mut self, op: OpId, values: &[Value]) {
        self.drop_operands(op);
        self.ops[op.index()].operands = self.push_operands(op, values);
    }

    /// Makes every use of `old` a use of `new`.
    #[doc(alias = "replaceAllUsesWith")]
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        let first = self.values[old.index()].first_use;
        if old == new || first == NO_SLOT {
            return;
        }
        let (mut last, mut next) = (first, first);
        while next != NO_SLOT {
            self.operands[next as usize] = new;
            (last, next) = (next, self.use_links[next as usize].next);
        }
        self.values[old.index()].first_use = NO_SLOT;
        let rest = std::mem::replace(&mut self.values[new.index()].first_use, first);
        self.use_links[last as usize].next = rest;
        if rest != NO_SLOT {
            self.use_links[rest as usize].prev = last;
        }
    }

    /// Makes each use of `old` for which `wanted` holds a use of `new`.
    #[doc(alias = "replaceUsesWithIf")]
    pub fn replace_uses_if(
        &mut self,
        old: Value,
        new: Value,
        mut wanted: impl FnMut(&Self, Use) -> bool,
    ) {
        let mut slot = if old == new { NO_SLOT } else { self.values[old.index()].first_use };
        while slot != NO_SLOT {
            let next = self.use_links[slot as usize].next;
            if wanted(self, self.use_at(slot)) {
                self.move_use(slot, new);
            }
            slot = next;
        }
    }

    #[inline]
    pub(super) fn push_operands(&mut self, owner: OpId, values: &[Value]) -> Span {
        let span = Span::new(self.operands.len(), values.len());
        for (slot, &value) in (span.start..).zip(values) {
            self.operands.push(value);
            self.use_links.push(UseLink { owner, prev: NO_SLOT, next: NO_SLOT });
            self.link_use(slot, value);
        }
        span
    }

    pub(super) fn drop_operands(&mut self, op: OpId) {
        for slot in std::mem::take(&mut self.ops[op.index()].operands).range() {
            self.unlink_use(slot as u32);
        }
    }

    fn use_at(&self, slot: u32) -> Use {
        let op = self.use_links[slot as usize].owner;
        Use { op, index: (slot - self.ops[op.index()].operands.start) as usize }
    }

    fn move_use(&mut self, slot: u32, value: Value) {
        self.unlink_use(slot);
        self.operands[slot as usize] = value;
        self.link_use(slot, value);
    }

    #[inline]
    fn link_use(&mut self, slot: u32, value: Value) {
        let next = std::mem::replace(&mut self.values[value.index()].first_use, slot);
        let link = &mut self.use_links[slot as usize];
        (link.prev, link.next) = (NO_SLOT, next);
        if next != NO_SLOT {
            self.use_links[next as usize].prev = slot;
        }
    }

    fn unlink_use(&mut self, slot: u32) {
        let UseLink { prev, next, .. } = self.use_links[slot as usize];
        match prev {
            NO_SLOT => self.values[self.operands[slot as usize].index()].first_use = next,
            _ => self.use_links[prev as usize].next = next,
        }
        if next != NO_SLOT {
            self.use_links[next as usize].prev = prev;
        }
    }
}
