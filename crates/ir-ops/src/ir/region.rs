//! Read views of regions and blocks.

use std::fmt;
use std::iter::successors;

use ir_attrs::Type;

use super::storage::{BlockData, RegionData};
use super::{BlockId, Module, Op, RegionId, Value};

/// A list of blocks inside an operation.
#[derive(Clone, Copy)]
pub struct Region<'m> {
    module: &'m Module<'m>,
    data: &'m RegionData,
    id: RegionId,
}

impl<'m> Region<'m> {
    #[inline]
    pub(super) fn new(module: &'m Module<'m>, id: RegionId) -> Self {
        Self { module, data: &module.regions[id.index()], id }
    }

    /// The id that names this region in changes to the module.
    #[inline]
    pub fn id(self) -> RegionId {
        self.id
    }

    /// The module that owns it.
    #[inline]
    pub fn module(self) -> &'m Module<'m> {
        self.module
    }

    /// The operation that holds it.
    #[inline]
    #[doc(alias = "getParentOp")]
    pub fn parent(self) -> Option<Op<'m>> {
        self.data.parent.map(|id| self.module.op(id))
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
        self.data.first.map(|id| self.module.block(id))
    }

    /// The last block.
    pub fn last_block(self) -> Option<Block<'m>> {
        self.data.last.map(|id| self.module.block(id))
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
    id: BlockId,
}

impl<'m> Block<'m> {
    #[inline]
    pub(super) fn new(module: &'m Module<'m>, id: BlockId) -> Self {
        Self { module, data: &module.blocks[id.index()], id }
    }

    /// The id that names this block in changes to the module.
    #[inline]
    pub fn id(self) -> BlockId {
        self.id
    }

    /// The module that owns it.
    #[inline]
    pub fn module(self) -> &'m Module<'m> {
        self.module
    }

    /// The region that holds it.
    #[inline]
    pub fn region(self) -> Option<Region<'m>> {
        self.data.region.map(|id| self.module.region(id))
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
        self.data.next.map(|id| self.module.block(id))
    }

    /// The arguments.
    #[inline]
    pub fn arguments(self) -> &'m [Value] {
        &self.module.arguments[self.data.arguments.range()]
    }

    /// The types of the arguments.
    pub fn argument_types(self) -> impl ExactSizeIterator<Item = Type> + Clone + 'm {
        self.module.types_of(self.arguments())
    }

    /// The first operation.
    #[inline]
    pub fn first_op(self) -> Option<Op<'m>> {
        self.data.first.map(|id| self.module.op(id))
    }

    /// The last operation, which is the terminator if the block has one.
    #[inline]
    #[doc(alias = "getTerminator")]
    pub fn last_op(self) -> Option<Op<'m>> {
        self.data.last.map(|id| self.module.op(id))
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
}

macro_rules! compare_and_show_by_id {
    ($($view:ident),*) => {$(
        impl PartialEq for $view<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id
            }
        }

        impl Eq for $view<'_> {}

        impl fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.id.fmt(f)
            }
        }
    )*};
}

compare_and_show_by_id!(Region, Block);

impl Module<'_> {
    /// The type of each of `values`.
    #[inline]
    pub fn types_of<'m>(
        &'m self,
        values: &'m [Value],
    ) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone + 'm {
        let types = &self.value_types[..];
        values.iter().map(move |value| types[value.index()])
    }
}
