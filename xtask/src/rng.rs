//! Seeded random choices, the same on every platform and in every release.

use std::ops::RangeInclusive;

/// A SplitMix64 generator.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A stream of its own for `label`, so that a change to one generator leaves the others' cases,
    /// and their cached answers, as they are.
    pub fn fork(&self, label: &str) -> Self {
        Self(label.bytes().fold(self.0, |state, byte| Self(state ^ u64::from(byte)).bits()))
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    pub fn range(&mut self, range: RangeInclusive<i64>) -> i64 {
        let span = u128::from(range.end().abs_diff(*range.start())) + 1;
        range.start().wrapping_add(((u128::from(self.bits()) * span) >> 64) as i64)
    }

    /// A number in `0.0..1.0`.
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// `count` generated items with `separator` between them.
    pub fn list(
        &mut self,
        count: usize,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..count).map(|_| item(self)).collect::<Vec<_>>().join(separator)
    }
}

#[cfg(test)]
mod tests {
    use super::Rng;

    #[test]
    fn ranges_include_both_ends_and_nothing_else() {
        let mut rng = Rng::new(1);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| rng.range(-2..=1)).collect();
        assert_eq!(Vec::from_iter(seen), [-2, -1, 0, 1]);
    }

    #[test]
    fn forks_depend_on_seed_and_label() {
        let first = |seed, label| Rng::new(seed).fork(label).bits();
        assert_eq!(first(1, "ab"), first(1, "ab"));
        assert_ne!(first(1, "ab"), first(1, "ba"));
        assert_ne!(first(1, "ab"), first(2, "ab"));
    }
}
