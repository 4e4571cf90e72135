//! Making operations, regions, blocks and values, and linking them into the tree.

use std::iter::successors;

use ir_attrs::{Attr, Dictionary, Error, Result, Type};

use super::ids::narrow;
use super::storage::{BlockData, NO_SLOT, OpData, OpExtra, Origin, RegionData, Span, ValueData};
use super::symbols::Change;
use super::{Block, BlockId, DeclaredRun, Loc, Module, OpId, OpName, OpState, RegionId, Value};

/// A place between operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InsertPoint {
    /// Just before an operation.
    Before(OpId),
    /// Just after an operation.
    After(OpId),
    /// First in a block.
    Start(BlockId),
    /// Last in a block.
    End(BlockId),
}

/// The gap in [`OpData::order`] between ops that are appended.
const ORDER_STRIDE: u64 = 1 << 24;

impl<'c> Module<'c> {
    /// Makes an operation that is in no block yet. Inherent attributes move to its properties,
    /// and defaults are filled in. Nothing else is checked until [`Module::verify`].
    ///
    /// # Errors
    ///
    /// If a region belongs to another operation, or a property is of the wrong kind.
    pub fn create_op(&mut self, mut state: OpState<'c>) -> Result<OpId> {
        let mut regions = state.regions.clone();
        regions.sort_unstable();
        if regions.windows(2).any(|pair| pair[0] == pair[1])
            || regions.iter().any(|region| self.regions[region.index()].parent.is_some())
        {
            return Err(Error::invalid("a region can belong to one operation only"));
        }
        let ctx = self.context();
        let attributes =
            state.intern_attributes(ctx).and_then(|raw| raw.normalize(ctx, state.name));
        let (name, attributes) = attributes.map_err(|error| self.locate(error, state.loc))?;
        state.name = name;
        state.name = self.name_for_types(&state);
        let declared = self.declare(state.name, attributes.inherent);
        Ok(self.push_op(&state, attributes.discardable, declared))
    }

    /// The name in `state`, after [`OpName::with_types`].
    pub(crate) fn name_for_types(&self, state: &OpState<'c>) -> OpName<'c> {
        let operands = state.operands.iter().map(|&value| self.value_type(value));
        state.name.with_types(self.context(), operands.chain(state.result_types.iter().copied()))
    }

    /// Makes an operation from `state`, but with these attributes and properties.
    #[inline]
    pub(crate) fn push_op(
        &mut self,
        state: &OpState<'c>,
        attributes: Dictionary,
        declared: DeclaredRun,
    ) -> OpId {
        let id = OpId::new(self.ops.len());
        let results = Span::new(self.values.len(), state.result_types.len());
        for &ty in &state.result_types {
            self.push_value(Origin::Result(id), ty);
        }
        for (index, region) in (0..).zip(&state.regions) {
            let region = &mut self.regions[region.index()];
            (region.parent, region.index) = (Some(id), index);
        }
        let data = OpData {
            info: state.info(),
            declared,
            attributes,
            order: 0,
            offset: state.loc.offset,
            block: None,
            prev: None,
            next: None,
            operands: self.push_operands(id, &state.operands),
            results,
            extra: OpExtra::ABSENT,
        };
        self.ops.push(data);
        if !state.regions.is_empty() || !state.successors.is_empty() || state.loc.explicit.is_some()
        {
            let regions = Span::pooled(&mut self.region_lists, &state.regions);
            let successors = Span::pooled(&mut self.successor_lists, &state.successors);
            *self.extra_mut(id) =
                OpExtra { regions, successors, location: state.loc.explicit, erased: false };
        }
        if state.regions.len() == 1 {
            self.note_regions(id);
        }
        id
    }

    pub(super) fn extra_mut(&mut self, op: OpId) -> &mut OpExtra {
        let index = &mut self.ops[op.index()].extra;
        if *index == OpExtra::ABSENT {
            *index = narrow(self.extras.len());
            self.extras.push(OpExtra::NONE);
        }
        &mut self.extras[*index as usize]
    }

    /// Gives an unknown op properties that are no dictionary, or an empty one. It has no others.
    pub(crate) fn set_opaque_properties(&mut self, op: OpId, properties: Attr) {
        self.opaque_properties.insert(op, properties);
    }

    #[inline]
    fn push_value(&mut self, origin: Origin, ty: Type) -> Value {
        let value = Value::new(self.values.len());
        self.values.push(ValueData { origin, first_use: NO_SLOT });
        self.value_types.push(ty);
        self.value_ids.push(value);
        value
    }

    pub(crate) fn create_placeholder(&mut self, ty: Type) -> Value {
        self.push_value(Origin::Placeholder, ty)
    }

    /// Makes a region with no block, to be listed in an [`OpState`].
    pub fn create_region(&mut self) -> RegionId {
        self.regions.push(RegionData::default());
        RegionId::new(self.regions.len() - 1)
    }

    /// Makes an empty block that is in no region yet.
    pub fn create_block(&mut self, argument_types: &[Type]) -> BlockId {
        let block = BlockId::new(self.blocks.len());
        self.blocks.push(BlockData::default());
        for &ty in argument_types {
            self.add_argument(block, ty);
        }
        block
    }

    /// Gives a block one more argument.
    pub fn add_argument(&mut self, block: BlockId, ty: Type) -> Value {
        self.add_argument_at(block, ty, Loc::UNKNOWN)
    }

    pub(crate) fn add_argument_at(&mut self, block: BlockId, ty: Type, loc: Loc) -> Value {
        let mut span = self.blocks[block.index()].arguments;
        if span.range().end != self.arguments.len() {
            let start = narrow(self.arguments.len());
            self.arguments.extend_from_within(span.range());
            self.argument_locs.extend_from_within(span.range());
            span.start = start;
        }
        let value = self.push_value(Origin::Argument(block, span.len), ty);
        self.arguments.push(value);
        self.argument_locs.push(loc);
        self.blocks[block.index()].arguments =
            Span::new(span.start as usize, span.len as usize + 1);
        value
    }

    /// Makes `block` the last of `region`, taking it out of the region that it was in.
    ///
    /// # Errors
    ///
    /// If `region` lies inside `block`.
    pub fn append_block(&mut self, region: RegionId, block: BlockId) -> Result<()> {
        if !self.block(block).is_empty() {
            self.check_not_inside(region, |holder| holder.id() == block)?;
        }
        self.link_block(region, block);
        Ok(())
    }

    /// Fails if one of the blocks around `region` is about to be moved into it.
    pub(super) fn check_not_inside(
        &self,
        region: RegionId,
        is_moved: impl Fn(Block<'_>) -> bool,
    ) -> Result<()> {
        let mut around = successors(self.region(region).parent(), |op| op.parent());
        match around.find(|op| op.block().is_some_and(&is_moved)) {
            Some(op) => Err(op.error("cannot hold the block that holds it")),
            None => Ok(()),
        }
    }

    /// [`Module::append_block`], where `region` is known to lie outside `block`.
    pub(crate) fn link_block(&mut self, region: RegionId, block: BlockId) {
        self.detach_block(block);
        let prev = self.regions[region.index()].last.replace(block);
        match prev {
            Some(prev) => self.blocks[prev.index()].next = Some(block),
            None => self.regions[region.index()].first = Some(block),
        }
        let data = &mut self.blocks[block.index()];
        (data.region, data.prev) = (Some(region), prev);
        self.note_block(block, Change::Arrived);
    }

    /// Takes `block` out of its region, with all that it holds.
    pub fn detach_block(&mut self, block: BlockId) {
        self.note_block(block, Change::Leaving);
        let data = &mut self.blocks[block.index()];
        let (Some(region), prev, next) = (data.region.take(), data.prev.take(), data.next.take())
        else {
            return;
        };
        match prev {
            Some(prev) => self.blocks[prev.index()].next = next,
            None => self.regions[region.index()].first = next,
        }
        match next {
            Some(next) => self.blocks[next.index()].prev = prev,
            None => self.regions[region.index()].last = prev,
        }
    }

    /// Puts `op` at `point`, taking it out of the block that it was in.
    ///
    /// # Errors
    ///
    /// If `op` is the root or is erased, or if `point` lies inside it or is next to an operation
    /// that is in no block. Nothing changes then.
    #[doc(alias = "moveBefore", alias = "moveAfter")]
    pub fn insert_op(&mut self, op: OpId, point: InsertPoint) -> Result<()> {
        let (block, moved) = (self.block_at(point)?, self.op(op));
        if moved.is_erased() || self.is_root(op) {
            return Err(moved.error("is erased or is the root, and so cannot be put in a block"));
        }
        if moved.region_count() > 0 && block.parent().is_some_and(|parent| moved.contains(parent)) {
            return Err(moved.error("cannot hold itself"));
        }
        if matches!(point, InsertPoint::Before(anchor) | InsertPoint::After(anchor) if anchor == op)
        {
            return Ok(());
        }
        let block = block.id();
        self.detach_op(op);
        let (prev, next) = match point {
            InsertPoint::Before(anchor) => (self.ops[anchor.index()].prev, Some(anchor)),
            InsertPoint::After(anchor) => (Some(anchor), self.ops[anchor.index()].next),
            InsertPoint::Start(_) => (None, self.blocks[block.index()].first),
            InsertPoint::End(_) => (self.blocks[block.index()].last, None),
        };
        self.link(op, block, prev, next);
        self.note_op(op, Change::Arrived);
        Ok(())
    }

    pub(crate) fn block_at(&self, point: InsertPoint) -> Result<Block<'_>> {
        match point {
            InsertPoint::Before(anchor) | InsertPoint::After(anchor) => {
                let anchor = self.op(anchor);
                anchor
                    .block()
                    .ok_or_else(|| anchor.error("is in no block, so nothing can go beside it"))
            }
            InsertPoint::Start(block) | InsertPoint::End(block) => Ok(self.block(block)),
        }
    }

    /// Puts a new operation last in `block`.
    #[inline]
    pub(crate) fn append_new(&mut self, op: OpId, block: BlockId) {
        self.link(op, block, self.blocks[block.index()].last, None);
        self.note_op(op, Change::Arrived);
    }

    #[inline]
    fn link(&mut self, op: OpId, block: BlockId, prev: Option<OpId>, next: Option<OpId>) {
        let mut low = 0;
        match prev {
            Some(prev) => {
                let prev = &mut self.ops[prev.index()];
                (prev.next, low) = (Some(op), prev.order);
            }
            None => self.blocks[block.index()].first = Some(op),
        }
        let data = &mut self.ops[op.index()];
        (data.block, data.prev, data.next) = (Some(block), prev, next);
        data.order = low + ORDER_STRIDE;
        match next {
            Some(next) => {
                self.ops[next.index()].prev = Some(op);
                self.spread_orders(op, low);
            }
            None => self.blocks[block.index()].last = Some(op),
        }
    }

    /// Renumbers the shortest run from `first` on whose room above `low` exceeds the square of
    /// its length. That keeps any sequence of insertions to logarithmic time each, on average.
    fn spread_orders(&mut self, first: OpId, low: u64) {
        let (mut count, mut end) = (1u64, self.ops[first.index()].next);
        let step = loop {
            let Some(bound) = end.map(|end| &self.ops[end.index()]) else { break ORDER_STRIDE };
            if bound.order - low > (count + 1).saturating_mul(count + 1) {
                break (bound.order - low) / (count + 1);
            }
            (count, end) = (count + 1, bound.next);
        };
        let (mut cursor, mut order) = (Some(first), low);
        while let Some(op) = cursor.filter(|_| cursor != end) {
            order += step;
            self.ops[op.index()].order = order;
            cursor = self.ops[op.index()].next;
        }
    }

    /// Takes `op` out of its block. Its operands and the uses of its results stay.
    #[doc(alias = "remove")]
    pub fn detach_op(&mut self, op: OpId) {
        self.note_op(op, Change::Leaving);
        let data = &mut self.ops[op.index()];
        let (Some(block), prev, next) = (data.block.take(), data.prev.take(), data.next.take())
        else {
            return;
        };
        match prev {
            Some(prev) => self.ops[prev.index()].next = next,
            None => self.blocks[block.index()].first = next,
        }
        match next {
            Some(next) => self.ops[next.index()].prev = prev,
            None => self.blocks[block.index()].last = prev,
        }
    }
}
