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
        const ONES: u64 = u64::from_le_bytes([1; Marks::COUNT]);
        let zero_at_marks = u64::from_le_bytes(self.0) ^ (ONES * u64::from(Self::of(name)));
        let found = zero_at_marks.wrapping_sub(ONES) & !zero_at_marks & (ONES << 7);
        found.trailing_zeros() as usize / 8
    }
}
