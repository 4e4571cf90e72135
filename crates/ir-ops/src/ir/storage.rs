//! The records in a module's arenas.

use std::ops::Range;

use ir_attrs::{Dictionary, Location};

use super::ids::narrow;
use super::{BlockId, DeclaredRun, OpId, RegionId};
use crate::def::OpInfo;

/// A run of entries in one of the module's pools.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    const EMPTY: Self = Self { start: 0, len: 0 };

    #[inline]
    pub fn new(start: usize, len: usize) -> Self {
        let end = narrow(start + len);
        Self { start: end - len as u32, len: len as u32 }
    }

    /// Copies `items` to the end of `pool`.
    #[inline]
    pub fn pooled<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> Self {
        if items.is_empty() {
            return Self::default();
        }
        let span = Self::new(pool.len(), items.len());
        pool.extend_from_slice(items);
        span
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// What every op has. Its size decides much of the speed, so the rest is kept elsewhere.
#[derive(Clone, Copy)]
pub(super) struct OpData<'c> {
    pub info: Option<&'c OpInfo>,
    /// Its properties and, if it has no `info`, its name.
    pub declared: DeclaredRun,
    pub attributes: Dictionary,
    /// Grows along the block, with gaps, so that two ops compare in constant time.
    pub order: u64,
    /// That of its [`Loc`](super::Loc).
    pub offset: u32,
    pub block: Option<BlockId>,
    pub prev: Option<OpId>,
    pub next: Option<OpId>,
    pub operands: Span,
    pub results: Span,
    /// An index into the module's `extras`, or [`OpExtra::ABSENT`].
    pub extra: u32,
}

const _: () = assert!(size_of::<OpData<'_>>() <= 64);

/// What most ops lack.
#[derive(Clone, Copy)]
pub(super) struct OpExtra {
    pub regions: Span,
    pub successors: Span,
    pub location: Option<Location>,
    pub erased: bool,
}

impl OpExtra {
    /// Marks an op that has [`OpExtra::NONE`].
    pub const ABSENT: u32 = u32::MAX;
    pub const NONE: Self =
        Self { regions: Span::EMPTY, successors: Span::EMPTY, location: None, erased: false };
}

#[derive(Clone, Copy, Default)]
pub(super) struct BlockData {
    pub region: Option<RegionId>,
    pub prev: Option<BlockId>,
    pub next: Option<BlockId>,
    pub first: Option<OpId>,
    pub last: Option<OpId>,
    pub arguments: Span,
}

#[derive(Clone, Copy, Default)]
pub(super) struct RegionData {
    pub parent: Option<OpId>,
    /// The position among the parent's regions.
    pub index: u32,
    pub first: Option<BlockId>,
    pub last: Option<BlockId>,
}

/// Where a value comes from.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Result(OpId),
    /// The position in the block is kept, as arguments need not have consecutive ids.
    Argument(BlockId, u32),
    /// Stands for a name that the parser has seen used but not yet defined.
    Placeholder,
}

/// Ends a use list.
pub(super) const NO_SLOT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct ValueData {
    pub origin: Origin,
    pub first_use: u32,
}

/// An operand slot's place in the use list of the value that it holds.
#[derive(Clone, Copy)]
pub(super) struct UseLink {
    pub owner: OpId,
    pub prev: u32,
    pub next: u32,
}
