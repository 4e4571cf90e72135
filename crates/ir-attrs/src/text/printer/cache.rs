//! A value that was printed before is copied, not printed again.

use super::{Printer, TypeSuffix};
use crate::context::{Handle, Tag};
use crate::{Entity, Thresholds};

/// A short text is over before a cache would pay.
const WARM_UP: u32 = 64;
const SLOT_BITS: u32 = 11;
const LONGEST_TEXT: usize = 512;
const MOST_BYTES: usize = 1 << 18;

#[derive(Clone, Copy, Default)]
struct Entry {
    value: Option<Handle>,
    start: u32,
    /// 0 until the value is met a second time, as most are met only once.
    length: u32,
}

/// Direct-mapped and small, to stay in the processor's cache.
#[derive(Default)]
pub(super) struct RenderCache {
    entries: Box<[Entry]>,
    texts: Vec<u8>,
    cold_calls: u32,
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
        let Some(entry) = self.cache.entries.get_mut(handle.slot(SLOT_BITS)) else {
            self.cache.warm_up(self.ctx.thresholds());
            return print(self);
        };
        if entry.value != Some(handle) {
            *entry = Entry { value: Some(handle), start: 0, length: 0 };
            return print(self);
        }
        if entry.length > 0 {
            let text = &self.cache.texts[entry.start as usize..][..entry.length as usize];
            cov_mark::hit!(text_copied);
            return self.out.extend_from_slice(text);
        }
        let start = self.out.len();
        print(self);
        self.cache.remember(handle, self.out.get(start..).unwrap_or_default());
    }
}

impl RenderCache {
    fn warm_up(&mut self, thresholds: Thresholds) {
        self.cold_calls += 1;
        if self.cold_calls == thresholds.choose(WARM_UP, 1) {
            self.entries = vec![Entry::default(); 1 << SLOT_BITS].into();
        }
    }

    fn remember(&mut self, handle: Handle, text: &[u8]) {
        if text.len() > LONGEST_TEXT {
            return;
        }
        if self.texts.len() > MOST_BYTES {
            self.texts.clear();
            self.entries.iter_mut().for_each(|entry| entry.length = 0);
        }
        let (start, length) = (self.texts.len() as u32, text.len() as u32);
        self.texts.extend_from_slice(text);
        self.entries[handle.slot(SLOT_BITS)] = Entry { value: Some(handle), start, length };
    }
}
