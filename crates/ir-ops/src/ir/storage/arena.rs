//! A vector that can go back to an earlier state, at a cost that follows what was changed.
//!
//! Every write passes through here, so no kind of edit can be missed by a rollback.

use std::ops::{Deref, Index, IndexMut};

use super::{Span, narrow};

/// What can index an [`Arena`] of `T`.
pub(in crate::ir) trait Key<T>: Copy {
    fn position(self) -> usize;
}

impl<T> Key<T> for u32 {
    #[inline]
    fn position(self) -> usize {
        self as usize
    }
}

#[derive(Clone)]
pub(in crate::ir) struct Arena<T> {
    items: Vec<T>,
    /// The length when the innermost transaction began. Items below it are saved before they change.
    guarded: usize,
    /// One for each open transaction.
    marks: Vec<Mark>,
    trail: Vec<Saved<T>>,
    /// By item, the depth of the innermost transaction that has saved it, or 0.
    saved_by: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Mark {
    items: usize,
    trail: usize,
}

#[derive(Clone, Copy)]
struct Saved<T> {
    position: u32,
    /// Its entry in [`Arena::saved_by`] before.
    saved_by: u32,
    item: T,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        let (marks, trail, saved_by) = Default::default();
        Self { items: Vec::new(), guarded: 0, marks, trail, saved_by }
    }
}

impl<T: Copy> Arena<T> {
    /// The position of the next item to be pushed.
    #[inline]
    pub fn end(&self) -> u32 {
        narrow(self.items.len())
    }

    #[inline]
    pub fn run(&self, span: Span) -> &[T] {
        &self.items[span.range()]
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    /// Overwrites the item at `position` or, if that is the end, adds one.
    #[inline(always)]
    pub fn put(&mut self, position: u32, item: T) {
        if position as usize == self.items.len() {
            self.items.push(item);
        } else {
            self[position] = item;
        }
    }

    /// Makes sure that the spare room of `span`, whose items have been put, is no other run's.
    #[inline]
    pub fn pad(&mut self, span: Span) {
        let end = span.start as usize + span.room();
        if end > self.items.len() {
            self.items.resize(end, self.items[span.start as usize]);
        }
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        (0..self.guarded.min(self.items.len())).for_each(|position| self.save(position));
        self.items.retain(|item| keep(item));
    }

    /// Makes room for `wanted` more items if `needed` do not fit, and there is memory for that.
    pub fn expect(&mut self, needed: usize, wanted: usize) {
        if self.items.capacity() - self.items.len() < needed {
            _ = self.items.try_reserve(wanted);
        }
    }

    /// Makes room for `count` items, and has the system back it with memory.
    pub fn touch(&mut self, count: usize, filler: T) {
        if self.items.try_reserve(2 * count).is_ok() {
            self.items.resize(count, filler);
            std::hint::black_box(&mut self.items).clear();
        }
    }

    /// Moves the items into the memory of `empty`.
    pub fn move_into(&mut self, mut empty: Self) {
        empty.items.extend_from_slice(&self.items);
        self.items = empty.items;
    }

    #[inline(never)]
    fn save(&mut self, position: usize) {
        if self.saved_by.len() <= position {
            self.saved_by.resize(position + 1, 0);
        }
        let depth = self.marks.len() as u32;
        let saved_by = std::mem::replace(&mut self.saved_by[position], depth);
        if saved_by != depth {
            let item = self.items[position];
            self.trail.push(Saved { position: position as u32, saved_by, item });
        }
    }

    /// Closes the innermost transaction.
    fn pop_mark(&mut self) -> Mark {
        let mark = self.marks.pop().expect("a transaction is open");
        self.guarded = self.marks.last().map_or(0, |outer| outer.items);
        mark
    }
}

/// What is done to all arenas of a module at once.
pub(super) trait AnyArena {
    fn begin(&mut self);
    fn commit(&mut self);
    fn roll_back(&mut self);
    fn clear(&mut self);
    /// How many items it holds, saved ones included.
    #[cfg(test)]
    fn room(&self) -> usize;
}

impl<T: Copy> AnyArena for Arena<T> {
    fn begin(&mut self) {
        self.guarded = self.items.len();
        self.marks.push(Mark { items: self.items.len(), trail: self.trail.len() });
    }

    /// Hands to the enclosing transaction those saved items that it needs and lacks.
    fn commit(&mut self) {
        let start = self.pop_mark().trail;
        let (depth, mut kept) = (self.marks.len() as u32, start);
        for index in start..self.trail.len() {
            let saved = self.trail[index];
            let is_needed = (saved.position as usize) < self.guarded && saved.saved_by != depth;
            self.saved_by[saved.position as usize] = if is_needed { depth } else { saved.saved_by };
            if is_needed {
                self.trail[kept] = saved;
                kept += 1;
            }
        }
        self.trail.truncate(kept);
    }

    fn roll_back(&mut self) {
        let mark = self.pop_mark();
        self.items.truncate(mark.items);
        if let Some(any) = self.trail.get(mark.trail) {
            // Whatever was removed has been saved, so each filler is overwritten.
            self.items.resize(mark.items, any.item);
        }
        for saved in self.trail.drain(mark.trail..) {
            self.items[saved.position as usize] = saved.item;
            self.saved_by[saved.position as usize] = saved.saved_by;
        }
    }

    fn clear(&mut self) {
        debug_assert!(self.marks.is_empty(), "cleared within a transaction");
        self.items.clear();
    }

    #[cfg(test)]
    fn room(&self) -> usize {
        self.items.len() + self.trail.len()
    }
}

impl<T> Deref for Arena<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T, K: Key<T>> Index<K> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, key: K) -> &T {
        &self.items[key.position()]
    }
}

impl<T: Copy, K: Key<T>> IndexMut<K> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        let position = key.position();
        if position < self.guarded {
            self.save(position);
        }
        &mut self.items[position]
    }
}
