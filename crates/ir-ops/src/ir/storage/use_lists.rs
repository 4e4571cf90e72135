//! The operands of all ops, or their successors. Each slot is a node in the doubly linked list of
//! the uses of the value, or block, that it holds.

use super::{Arena, OpSlot, Span};
use crate::ir::Id;

/// Ends a list.
pub(in crate::ir) const NO_USE: u32 = u32::MAX;

/// The record of something that ops use.
pub(in crate::ir) trait Used: Copy {
    fn first_use(&mut self) -> &mut u32;
}

#[derive(Clone, Copy)]
pub(in crate::ir) struct UseLink {
    pub owner: OpSlot,
    pub prev: u32,
    pub next: u32,
}

#[derive(Clone)]
pub(in crate::ir) struct UseLists<I> {
    pub targets: Arena<I>,
    /// Runs parallel to `targets`.
    pub links: Arena<UseLink>,
}

impl<I> Default for UseLists<I> {
    fn default() -> Self {
        Self { targets: Arena::default(), links: Arena::default() }
    }
}

#[inline]
fn head<R: Used>(records: &mut Arena<R>, id: impl Id) -> &mut u32 {
    records[id.slot() as u32].first_use()
}

impl<I: Id> UseLists<I> {
    /// The slots of the list that starts at `first`.
    pub fn list(&self, first: u32) -> impl Iterator<Item = u32> + Clone {
        let live = |slot: u32| (slot != NO_USE).then_some(slot);
        std::iter::successors(live(first), move |&slot| live(self.links[slot].next))
    }

    /// Makes `owner` use `ids`, through the free slots of `span`.
    #[inline(always)]
    pub fn fill(&mut self, records: &mut Arena<impl Used>, span: Span, owner: OpSlot, ids: &[I]) {
        for (slot, &id) in (span.start..).zip(ids) {
            self.link(records, slot, owner, id);
        }
        if ids.len() > Span::LONGEST_EXACT {
            self.targets.pad(span);
            self.links.pad(span);
        }
    }

    /// Makes `slot` hold `id` in place of what it held.
    pub fn redirect(&mut self, records: &mut Arena<impl Used>, slot: u32, id: I) {
        self.unlink(records, slot);
        self.link(records, slot, self.links[slot].owner, id);
    }

    /// Makes every use of `old` one of `new`, in the same order and ahead of those that it has.
    pub fn redirect_all(&mut self, records: &mut Arena<impl Used>, old: I, new: I) {
        let first = std::mem::replace(head(records, old), NO_USE);
        if first == NO_USE {
            return;
        }
        let (mut last, mut next) = (first, first);
        while next != NO_USE {
            self.targets[next] = new;
            (last, next) = (next, self.links[next].next);
        }
        let rest = std::mem::replace(head(records, new), first);
        self.links[last].next = rest;
        if rest != NO_USE {
            self.links[rest].prev = last;
        }
    }

    #[inline(always)]
    fn link(&mut self, records: &mut Arena<impl Used>, slot: u32, owner: OpSlot, id: I) {
        let next = std::mem::replace(head(records, id), slot);
        self.targets.put(slot, id);
        self.links.put(slot, UseLink { owner, prev: NO_USE, next });
        if next != NO_USE {
            self.links[next].prev = slot;
        }
    }

    pub fn unlink(&mut self, records: &mut Arena<impl Used>, slot: u32) {
        let UseLink { prev, next, .. } = self.links[slot];
        let before = match prev {
            NO_USE => head(records, self.targets[slot]),
            _ => &mut self.links[prev].next,
        };
        debug_assert_eq!(*before, slot, "a use is missing from its list");
        *before = next;
        if next != NO_USE {
            self.links[next].prev = prev;
        }
    }
}
