//! Marks, by which a small dictionary finds a string without hashing it.

/// A byte for each of the first eight names.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Marks([u8; Self::COUNT]);

impl Marks {
    pub(super) const COUNT: usize = 8;

    #[inline]
    pub(super) fn new(marks: impl Iterator<Item = u8>) -> Self {
        let mut all = Self::default();
        all.0.iter_mut().zip(marks).for_each(|(slot, mark)| *slot = mark);
        all
    }

    #[inline]
    pub(super) fn of(name: &[u8]) -> u8 {
        match name {
            [first, .., last] => (first << 1 ^ last).wrapping_add((name.len() as u8) << 4),
            _ => name.first().copied().unwrap_or(0),
        }
    }

    /// The first position that has the mark of `name`, or `COUNT`.
    #[inline]
    pub(super) fn first_like(self, name: &[u8]) -> usize {
        crate::text::position_in_word(self.0, Self::of(name))
    }
}
