//! The records in a module's arenas. They link to one another by slot, which needs no check.

use std::num::NonZeroU32;
use std::ops::Range;

use ir_attrs::{Dictionary, Location};

use super::arena::Key;
use super::use_lists::Used;
use super::{DeclaredRun, NO_USE, narrow};
use crate::Loc;
use crate::def::OpInfo;

macro_rules! slot {
    ($($name:ident: $record:ty),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(in crate::ir) struct $name(NonZeroU32);

        impl $name {
            #[inline]
            pub fn new(position: u32) -> Self {
                Self(NonZeroU32::MIN.saturating_add(position))
            }

            #[inline]
            pub fn get(self) -> u32 {
                self.0.get() - 1
            }
        }

        impl Key<$record> for $name {
            #[inline]
            fn position(self) -> usize {
                self.get() as usize
            }
        }
    )*};
}

slot!(OpSlot: OpData<'_>, BlockSlot: BlockData, RegionSlot: RegionData);

/// The number in a record whose room is free. No id has it.
const NO_NUMBER: u32 = u32::MAX;

/// A run of entries in one of the module's pools.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::ir) struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    pub const EMPTY: Self = Self { start: 0, len: 0 };
    /// Longer runs get room for a power of two, so that they can grow and freed ones fit again.
    pub const LONGEST_EXACT: usize = 8;

    #[inline]
    pub fn new(start: usize, len: usize) -> Self {
        let end = narrow(start + len);
        Self { start: end - len as u32, len: len as u32 }
    }

    pub fn one(start: u32) -> Self {
        Self { start, len: 1 }
    }

    /// How many entries belong to the run, spare ones included.
    #[inline]
    pub fn room(self) -> usize {
        match self.len as usize {
            len @ ..=Self::LONGEST_EXACT => len,
            len => len.next_power_of_two(),
        }
    }

    #[inline]
    pub fn slots(self) -> Range<u32> {
        self.start..self.start + self.len
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// What every op has. Its size decides much of the speed, so the rest is kept elsewhere.
#[derive(Clone, Copy)]
pub(in crate::ir) struct OpData<'c> {
    /// That of its id.
    pub number: u32,
    pub is_erased: bool,
    pub info: Option<&'c OpInfo>,
    /// Its properties and, if it has no `info`, its name.
    pub declared: DeclaredRun,
    pub attributes: Dictionary,
    /// Grows along the block, with gaps, so that two ops compare in constant time.
    pub order: u64,
    /// That of its [`Loc`].
    pub offset: u32,
    pub block: Option<BlockSlot>,
    pub prev: Option<OpSlot>,
    pub next: Option<OpSlot>,
    pub operands: Span,
    pub results: Span,
    /// An index into the module's `extras`, or [`OpExtra::ABSENT`].
    pub extra: u32,
}

const _: () = assert!(size_of::<OpData<'_>>() <= 72);

impl OpData<'_> {
    /// What is left of an op whose room has been taken back.
    pub const GONE: Self = Self {
        number: NO_NUMBER,
        is_erased: true,
        info: None,
        declared: DeclaredRun::EMPTY,
        attributes: Dictionary::EMPTY,
        order: 0,
        offset: Loc::UNKNOWN.offset,
        block: None,
        prev: None,
        next: None,
        operands: Span::EMPTY,
        results: Span::EMPTY,
        extra: OpExtra::ABSENT,
    };
}

/// What most ops lack.
#[derive(Clone, Copy)]
pub(in crate::ir) struct OpExtra {
    pub regions: Span,
    pub successors: Span,
    pub location: Option<Location>,
}

impl OpExtra {
    /// Marks an op that has [`OpExtra::NONE`].
    pub const ABSENT: u32 = u32::MAX;
    pub const NONE: Self = Self { regions: Span::EMPTY, successors: Span::EMPTY, location: None };
}

#[derive(Clone, Copy)]
pub(in crate::ir) struct BlockData {
    pub number: u32,
    pub is_erased: bool,
    /// A builder made it unasked, and nothing has been put in it since.
    pub is_provisional: bool,
    pub region: Option<RegionSlot>,
    pub prev: Option<BlockSlot>,
    pub next: Option<BlockSlot>,
    pub first: Option<OpSlot>,
    pub last: Option<OpSlot>,
    pub arguments: Span,
    /// Starts the list of the branches to it.
    pub first_use: u32,
}

impl BlockData {
    pub const GONE: Self = Self {
        number: NO_NUMBER,
        is_erased: true,
        is_provisional: false,
        region: None,
        prev: None,
        next: None,
        first: None,
        last: None,
        arguments: Span::EMPTY,
        first_use: NO_USE,
    };
}

#[derive(Clone, Copy)]
pub(in crate::ir) struct RegionData {
    pub number: u32,
    pub is_erased: bool,
    pub parent: Option<OpSlot>,
    /// The position among the parent's regions.
    pub index: u32,
    pub first: Option<BlockSlot>,
    pub last: Option<BlockSlot>,
}

impl RegionData {
    pub const GONE: Self = Self {
        number: NO_NUMBER,
        is_erased: true,
        parent: None,
        index: 0,
        first: None,
        last: None,
    };
}

/// Where a value comes from.
#[derive(Clone, Copy)]
pub(in crate::ir) enum Origin {
    Result(OpSlot),
    /// Its place in the module's `arguments`.
    Argument(u32),
    /// Stands for a name that the parser has seen used but not yet defined.
    Placeholder,
    /// What defined it is no longer there.
    Gone,
}

#[derive(Clone, Copy)]
pub(in crate::ir) struct ValueData {
    pub origin: Origin,
    pub first_use: u32,
}

impl ValueData {
    pub const GONE: Self = Self { origin: Origin::Gone, first_use: NO_USE };
}

#[derive(Clone, Copy)]
pub(in crate::ir) struct ArgumentData {
    pub block: BlockSlot,
    pub loc: Loc,
}

impl Used for ValueData {
    #[inline]
    fn first_use(&mut self) -> &mut u32 {
        &mut self.first_use
    }
}

impl Used for BlockData {
    #[inline]
    fn first_use(&mut self) -> &mut u32 {
        &mut self.first_use
    }
}
