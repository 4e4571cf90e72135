//! Which ids are a module's own: those that it made, and those that it was cloned with.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

use super::narrow;
use crate::ir::Id;

/// Tells one module from all others in the process. A clone has a tag of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tag(pub(in crate::ir) NonZeroU32);

impl Tag {
    fn fresh() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self(NonZeroU32::new(NEXT.fetch_add(1, Ordering::Relaxed)).unwrap_or(NonZeroU32::MAX))
    }
}

/// Each kind of id is numbered on its own.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Op,
    Block,
    Region,
    Value,
}

/// By [`Kind`], how many ids have been made.
pub(super) type Counts = [u32; 4];

pub(in crate::ir) struct IdSpace {
    pub tag: Tag,
    pub(super) counts: Counts,
    /// The counts when this module was cloned. Ids from there on bear its tag.
    inherited: Counts,
    /// The modules that it descends from, oldest first, each with its counts when it was cloned.
    ancestors: Vec<(Tag, Counts)>,
}

impl IdSpace {
    pub fn new() -> Self {
        Self { tag: Tag::fresh(), counts: [0; 4], inherited: [0; 4], ancestors: Vec::new() }
    }

    #[inline]
    pub fn count(&self, kind: Kind) -> u32 {
        self.counts[kind as usize]
    }

    /// Takes the next number.
    #[inline]
    pub fn next(&mut self, kind: Kind) -> u32 {
        let number = self.count(kind);
        self.counts[kind as usize] = narrow(number as usize + 1);
        number
    }

    /// The tag of the id with this number.
    #[inline]
    pub fn tag_of(&self, kind: Kind, number: u32) -> Tag {
        if number >= self.inherited[kind as usize] { self.tag } else { self.maker(kind, number) }
    }

    #[inline(never)]
    fn maker(&self, kind: Kind, number: u32) -> Tag {
        let later = self.ancestors.partition_point(|(_, counts)| counts[kind as usize] <= number);
        self.ancestors[later].0
    }

    /// Panics unless `id` is this module's. What it names may have been erased.
    #[inline]
    #[track_caller]
    pub fn check<I: Id>(&self, id: I) {
        if id.identity().1 != self.tag {
            self.check_inherited(id);
        }
    }

    #[inline(never)]
    #[track_caller]
    fn check_inherited<I: Id>(&self, id: I) {
        assert!(self.owns(id), "{id:?} belongs to another module");
    }

    pub fn owns<I: Id>(&self, id: I) -> bool {
        let (number, tag) = id.identity();
        self.tag_of(I::KIND, number) == tag
    }
}

impl Clone for IdSpace {
    /// Both modules go on to make the same numbers, so the clone's get another tag.
    fn clone(&self) -> Self {
        let mut ancestors = self.ancestors.clone();
        if self.counts != self.inherited {
            ancestors.push((self.tag, self.counts));
        }
        Self { tag: Tag::fresh(), counts: self.counts, inherited: self.counts, ancestors }
    }
}
