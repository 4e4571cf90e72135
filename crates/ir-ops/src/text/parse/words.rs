//! A map from the words of a text. A short word is its own key, so that a lookup neither calls
//! `memcmp` nor goes back to where the word first stood.

use rustc_hash::FxHashMap;

/// A word's bytes, padded with zeros, and then its length.
type Packed = (u64, u64, u64);
const PACKED_BYTES: usize = size_of::<Packed>();

pub(super) struct WordMap<'a, V> {
    short: FxHashMap<Packed, V>,
    long: FxHashMap<&'a [u8], V>,
}

impl<'a, V: Copy> WordMap<'a, V> {
    pub fn len(&self) -> usize {
        self.short.len() + self.long.len()
    }

    /// The value of the word that is the first `length` bytes of `text`.
    #[inline]
    pub fn get(&self, text: &[u8], length: usize) -> Option<V> {
        match pack(text, length) {
            Some(packed) => self.short.get(&packed).copied(),
            None => self.long.get(&text[..length]).copied(),
        }
    }

    pub fn insert(&mut self, word: &'a [u8], value: V) {
        match pack(word, word.len()) {
            Some(packed) => self.short.insert(packed, value),
            None => self.long.insert(word, value),
        };
    }
}

impl<V> Default for WordMap<'_, V> {
    fn default() -> Self {
        Self { short: FxHashMap::default(), long: FxHashMap::default() }
    }
}

#[inline]
fn pack(text: &[u8], length: usize) -> Option<Packed> {
    /// Any window of it is a mask for the first bytes.
    static MASKS: [[u8; PACKED_BYTES]; 2] = [[0xFF; PACKED_BYTES], [0; PACKED_BYTES]];
    if length >= PACKED_BYTES {
        return None;
    }
    let bytes = text.first_chunk().copied().unwrap_or_else(|| padded(text));
    let mask = MASKS.as_flattened()[PACKED_BYTES - length..].first_chunk::<PACKED_BYTES>()?;
    let word = |bytes: &[u8; PACKED_BYTES], at: usize| u64::from_le_bytes(bytes.as_chunks().0[at]);
    let [first, second, third] = [0, 1, 2].map(|at| word(&bytes, at) & word(mask, at));
    Some((first, second, third | (length as u64) << 56))
}

#[cold]
fn padded(text: &[u8]) -> [u8; PACKED_BYTES] {
    std::array::from_fn(|at| text.get(at).copied().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::WordMap;

    #[test]
    fn a_word_is_found_whatever_follows_it() {
        let text = [b"ab\0\0".as_slice(), &[b'c'; 40]].concat();
        let mut map = WordMap::default();
        (0..30).for_each(|length| map.insert(&text[..length], length));
        for length in 0..30 {
            assert_eq!(
                [map.get(&text, length), map.get(&text[..length], length)],
                [Some(length); 2]
            );
            assert_eq!(map.get(&text[1..], length + 1), None);
        }
    }
}
