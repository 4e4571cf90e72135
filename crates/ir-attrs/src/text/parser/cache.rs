//! Text that was parsed before is recognised, not parsed again.

use super::Parser;
use crate::context::{Handle, hash_of};
use crate::{Result, Thresholds};

const LONGEST_TEXT: usize = 512;
const SOURCE_BYTES_PER_SLOT: usize = 256;
const MOST_SLOTS: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Entry {
    start: usize,
    length: u32,
    /// The bits of the hash that did not pick the slot; they spare a miss the look at old source.
    check: u32,
    value: Handle,
}

/// A direct-mapped cache from source text to its value. A short source gets no slots.
pub(super) struct TextCache(Box<[Option<Entry>]>);

impl TextCache {
    pub(super) fn for_source(source: &[u8], thresholds: Thresholds) -> Self {
        let slots = match source.len() / SOURCE_BYTES_PER_SLOT {
            0..16 => thresholds.choose(0, 16),
            slots => slots.next_power_of_two().min(MOST_SLOTS),
        };
        Self(vec![None; slots].into())
    }
}

impl Parser<'_> {
    /// Runs `parse`, unless the same text was read before.
    ///
    /// The value must depend on its text alone, which must end with the bracket `close`. The slot
    /// is chosen by the text up to the first such bracket, so nothing has to count nesting.
    #[inline]
    pub(super) fn cached(
        &mut self,
        close: u8,
        parse: impl FnOnce(&mut Self) -> Result<Handle>,
    ) -> Result<Handle> {
        let start = self.position;
        let Some((slot, check)) = self.cache_key(close) else {
            return parse(self);
        };
        if let Some(value) = self.recall(slot, check) {
            return Ok(value);
        }
        let unknown_names = self.unknown.count();
        let value = parse(self)?;
        // A kind around this value has to meet its unknown names each time.
        if self.unknown.count() > unknown_names {
            return Ok(value);
        }
        let length = self.previous_end.saturating_sub(start);
        if length <= LONGEST_TEXT && self.source[start..start + length].ends_with(&[close]) {
            self.cache.0[slot] = Some(Entry { start, length: length as u32, check, value });
        }
        Ok(value)
    }

    fn cache_key(&self, close: u8) -> Option<(usize, u32)> {
        // Inside a recursive type, a bare name refers to it; elsewhere the same text does not.
        if self.cache.0.is_empty() || !self.open_types.is_empty() {
            return None;
        }
        let rest = self.rest();
        let head = memchr::memchr(close, &rest[..rest.len().min(LONGEST_TEXT)])?;
        let hash = hash_of(&rest[..head]);
        Some((hash as usize & (self.cache.0.len() - 1), (hash >> 32) as u32))
    }

    fn recall(&mut self, slot: usize, check: u32) -> Option<Handle> {
        let rest = self.rest();
        let entry = self.cache.0[slot].as_mut().filter(|entry| entry.check == check)?;
        let Entry { start, length, value, .. } = *entry;
        if !rest.starts_with(&self.source[start..start + length as usize]) {
            return None;
        }
        // The latest copy of the text is the likeliest to be in the processor's cache.
        entry.start = self.position;
        self.advance(length as usize);
        cov_mark::hit!(text_recalled);
        Some(value)
    }
}
