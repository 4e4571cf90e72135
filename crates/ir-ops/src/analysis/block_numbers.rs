//! A number for some of the blocks of one region.

use rustc_hash::FxHashMap;

use crate::{BlockId, Region};

const NONE: u32 = u32::MAX;
/// How many entries a block may cost in a plain table.
const MOST_SPREAD: usize = 8;

/// By the index of a block. Those of a region mostly lie close together.
#[derive(Clone, Debug)]
pub(super) enum BlockNumbers {
    Dense { first: usize, numbers: Vec<u32> },
    Sparse(FxHashMap<usize, u32>),
}

impl BlockNumbers {
    pub fn for_region(region: Region<'_>) -> Self {
        let widen = |(first, last, count): (usize, usize, usize), index: usize| {
            (first.min(index), last.max(index), count + 1)
        };
        let indices = region.blocks().map(|block| block.id().index());
        let (first, last, count) = indices.fold((usize::MAX, 0, 0), widen);
        match last.checked_sub(first).filter(|&spread| spread < MOST_SPREAD * count) {
            Some(spread) => Self::Dense { first, numbers: vec![NONE; spread + 1] },
            None => Self::Sparse(FxHashMap::default()),
        }
    }

    /// `block` may be any.
    #[inline]
    pub fn get(&self, block: BlockId) -> Option<usize> {
        let number = match self {
            Self::Dense { first, numbers } => numbers.get(block.index().checked_sub(*first)?),
            Self::Sparse(numbers) => numbers.get(&block.index()),
        };
        number.filter(|&&number| number != NONE).map(|&number| number as usize)
    }

    /// The number of `block`, which is in the region. If it has none, it gets `fresh`.
    #[inline]
    pub fn get_or_set(&mut self, block: BlockId, fresh: usize) -> usize {
        let number = match self {
            Self::Dense { first, numbers } => &mut numbers[block.index() - *first],
            Self::Sparse(numbers) => numbers.entry(block.index()).or_insert(NONE),
        };
        if *number == NONE {
            *number = fresh as u32;
        }
        *number as usize
    }

    pub fn renumber(&mut self, new: impl Fn(usize) -> usize) {
        let change = |number: &mut u32| *number = new(*number as usize) as u32;
        match self {
            Self::Dense { numbers, .. } => {
                numbers.iter_mut().filter(|it| **it != NONE).for_each(change)
            }
            Self::Sparse(numbers) => numbers.values_mut().for_each(change),
        }
    }
}
