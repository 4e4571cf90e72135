//! Read views of regions and blocks.

use std::fmt;
use std::iter::successors;

use ir_attrs::{Error, Result, Type};

use super::ids::panic_erased;
use super::storage::{BlockData, BlockSlot, Kind, RegionData, RegionSlot};
use super::{BlockId, Module, Op, RegionId, Use, Value};

/// A list of blocks inside an operation.
#[derive(Clone, Copy)]
pub struct Region<'m> {
    module: &'m Module<'m>,
    data: &'m RegionData,
    slot: RegionSlot,
    number: u32,
}

impl<'m> Region<'m> {
    /// The operation that holds it.
    #[inline]
    #[doc(alias = "getParentOp")]
    pub fn parent(self) -> Option<Op<'m>> {
        self.data.parent.map(|slot| self.module.op_at(slot))
    }

    /// Its position among its parent's regions.
    #[doc(alias = "getRegionNumber")]
    pub fn index(self) -> usize {
        self.data.index as usize
    }

    /// The first block.
    #[inline]
    #[doc(alias = "front")]
    pub fn entry(self) -> Option<Block<'m>> {
        self.data.first.map(|slot| self.module.block_at(slot))
    }

    /// The last block.
    pub fn last_block(self) -> Option<Block<'m>> {
        self.data.last.map(|slot| self.module.block_at(slot))
    }

    /// The blocks, in order.
    pub fn blocks(self) -> impl Iterator<Item = Block<'m>> + Clone {
        successors(self.entry(), |block| block.next())
    }

    /// The operations directly in its blocks, in order.
    pub fn ops(self) -> impl Iterator<Item = Op<'m>> + Clone {
        self.blocks().flat_map(Block::ops)
    }

    /// The arguments of the first block, or none if there is no block.
    pub fn arguments(self) -> &'m [Value] {
        self.entry().map_or(&[], Block::arguments)
    }

    /// Whether it has no block.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.data.first.is_none()
    }

    /// Whether it has exactly one block.
    #[inline]
    pub fn has_one_block(self) -> bool {
        !self.is_empty() && self.data.first == self.data.last
    }
}

/// A list of operations, with arguments.
#[derive(Clone, Copy)]
pub struct Block<'m> {
    module: &'m Module<'m>,
    data: &'m BlockData,
    slot: BlockSlot,
    number: u32,
}

impl<'m> Block<'m> {
    /// The region that holds it.
    #[inline]
    pub fn region(self) -> Option<Region<'m>> {
        self.data.region.map(|slot| self.module.region_at(slot))
    }

    /// The operation that holds its region.
    #[inline]
    #[doc(alias = "getParentOp")]
    pub fn parent(self) -> Option<Op<'m>> {
        self.region()?.parent()
    }

    /// Whether it is the first block of a region.
    #[inline]
    pub fn is_entry(self) -> bool {
        self.data.region.is_some() && self.data.prev.is_none()
    }

    /// The block after it in its region.
    #[inline]
    pub fn next(self) -> Option<Self> {
        self.data.next.map(|slot| self.module.block_at(slot))
    }

    /// The block before it in its region.
    #[inline]
    pub fn prev(self) -> Option<Self> {
        self.data.prev.map(|slot| self.module.block_at(slot))
    }

    /// The arguments.
    #[inline]
    pub fn arguments(self) -> &'m [Value] {
        self.module.arguments.run(self.data.arguments)
    }

    /// The types of the arguments.
    pub fn argument_types(self) -> impl ExactSizeIterator<Item = Type> + Clone + 'm {
        self.module.types_of_own(self.arguments())
    }

    /// The first operation.
    #[inline]
    pub fn first_op(self) -> Option<Op<'m>> {
        self.data.first.map(|slot| self.module.op_at(slot))
    }

    /// The last operation, which is the terminator if the block has one.
    #[inline]
    #[doc(alias = "getTerminator")]
    pub fn last_op(self) -> Option<Op<'m>> {
        self.data.last.map(|slot| self.module.op_at(slot))
    }

    /// The operations, in order.
    pub fn ops(self) -> impl Iterator<Item = Op<'m>> + Clone {
        successors(self.first_op(), |op| op.next())
    }

    /// Whether it has no operation.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.data.first.is_none()
    }

    /// The blocks to which its last operation may branch.
    pub fn successors(self) -> &'m [BlockId] {
        self.last_op().map_or(&[], Op::successors)
    }

    /// Each place where an operation has it as a successor, the latest first.
    pub fn uses(self) -> impl Iterator<Item = Use> + Clone {
        let lists = &self.module.successors;
        lists.list(self.data.first_use).map(move |slot| {
            let op = self.module.op_at(lists.links[slot].owner);
            Use { op: op.id(), index: (slot - op.extra().successors.start) as usize }
        })
    }

    /// The blocks that branch to it. One that does so in two ways comes twice.
    #[doc(alias = "getPredecessors")]
    pub fn predecessors(self) -> impl Iterator<Item = Self> + Clone {
        self.uses().filter_map(move |branch| self.module.op(branch.op).block())
    }
}

macro_rules! common_to_views {
    ($($view:ident($data:ident, $slot:ident, $id:ident, $noun:literal)),*) => {$(
        impl<'m> $view<'m> {
            #[inline]
            pub(super) fn new(module: &'m Module<'m>, data: &'m $data, slot: $slot, number: u32) -> Self {
                Self { module, data, slot, number }
            }

            #[doc = concat!("The id that names this ", $noun, " in changes to the module.")]
            #[inline]
            pub fn id(self) -> $id {
                let tag = self.module.ids.tag_of(Kind::$view, self.number);
                $id { number: self.number, tag, slot: self.slot.get() }
            }

            /// The module that owns it.
            #[inline]
            pub fn module(self) -> &'m Module<'m> {
                self.module
            }

            /// Whether it, or something around it, has been erased.
            pub fn is_erased(self) -> bool {
                self.data.is_erased
            }

            /// Where its record lies, for an edit. Panics if it is erased.
            #[track_caller]
            pub(super) fn live_slot(self) -> $slot {
                if self.is_erased() {
                    panic_erased(self.id());
                }
                self.slot
            }

            pub(super) fn check_live(self) -> Result<()> {
                if self.is_erased() { Err(self.error("has been erased")) } else { Ok(()) }
            }

            /// An error at the op that holds it.
            #[cold]
            pub(super) fn error(self, message: impl fmt::Display) -> Error {
                let error = Error::invalid(format!("the {} {message}", $noun));
                self.parent().into_iter().fold(error, |error, parent| parent.locate(error))
            }
        }

        impl PartialEq for $view<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.number == other.number
                    && (std::ptr::eq(self.module, other.module) || self.id() == other.id())
            }
        }

        impl Eq for $view<'_> {}

        impl fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.id().fmt(f)
            }
        }
    )*};
}

common_to_views!(
    Region(RegionData, RegionSlot, RegionId, "region"),
    Block(BlockData, BlockSlot, BlockId, "block")
);
