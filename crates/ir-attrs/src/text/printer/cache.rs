//! A value that was printed before is copied, not printed again.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Printer, TypeSuffix};
use crate::Entity;
use crate::context::{Handle, Tag};

/// A short text is over before a cache would pay.
const WARM_UP: u32 = 32;
const LONGEST_TEXT: usize = 512;
const MOST_BYTES: usize = 1 << 19;

#[derive(Default)]
pub(super) struct RenderCache {
    ranges: FxHashMap<Handle, Range<u32>>,
    texts: Vec<u8>,
    misses: u32,
}

impl Printer<'_> {
    #[inline]
    pub(super) fn through_cache(
        &mut self,
        entity: Entity,
        suffix: TypeSuffix,
        print: impl FnOnce(&mut Self),
    ) {
        let handle = entity.handle();
        // Strings print as fast as they copy, and inside a recursive type the text differs.
        if suffix != TypeSuffix::Always || handle.is(Tag::Name) || !self.open_types.is_empty() {
            return print(self);
        }
        if let Some(range) = self.cache.ranges.get(&handle) {
            self.out.extend_from_slice(&self.cache.texts[range.start as usize..range.end as usize]);
            return;
        }
        let start = self.out.len();
        print(self);
        self.cache.remember(handle, self.out.get(start..).unwrap_or_default());
    }
}

impl RenderCache {
    fn remember(&mut self, handle: Handle, text: &[u8]) {
        self.misses = self.misses.saturating_add(1);
        if self.misses < WARM_UP || text.len() > LONGEST_TEXT {
            return;
        }
        if self.texts.len() > MOST_BYTES {
            self.texts.clear();
            self.ranges.clear();
        }
        let start = self.texts.len() as u32;
        self.texts.extend_from_slice(text);
        self.ranges.insert(handle, start..self.texts.len() as u32);
    }
}
