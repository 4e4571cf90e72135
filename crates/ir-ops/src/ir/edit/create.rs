//! Making operations, regions, blocks and values.

use ir_attrs::{Dictionary, Error, Result, Type};
use smallvec::SmallVec;

use crate::ir::storage::{
    BlockData, Kind, NO_USE, Normal, OpData, OpExtra, OpSlot, Origin, Pool, RegionData, RegionSlot,
    Span, ValueData,
};
use crate::ir::{DeclaredRun, OpName};
use crate::{BlockId, Edit, Loc, Module, OpId, OpState, RegionId, Value};

impl<'c> Module<'c> {
    /// Makes an operation that is in no block yet. Inherent attributes move to its properties,
    /// and defaults are filled in. Nothing else is checked until [`Module::verify`].
    ///
    /// # Errors
    ///
    /// If a region belongs to another operation, a part is erased, or a property is of the wrong
    /// kind.
    #[track_caller]
    pub fn create_op(&mut self, mut state: OpState<'c>) -> Result<OpId> {
        let ctx = self.context();
        let written = self.check_parts(&state).and_then(|()| state.intern_attributes(ctx));
        let normal = written.and_then(|written| self.normalize(state.name, written));
        let Normal { name, attributes, mut declared } =
            normal.map_err(|error| self.locate(error, state.loc))?;
        state.name = name;
        if ctx.has_unknown_names() {
            state.name = self.name_for_types(&state);
            declared = self.share_run(state.name, attributes.inherent);
        }
        self.reclaim_if_due();
        let op = self.push_op(&state, attributes.discardable, declared);
        self.edits.push(Edit::OpCreated(op));
        Ok(op)
    }

    /// The name in `state`, after [`OpName::with_types`].
    pub(crate) fn name_for_types(&self, state: &OpState<'c>) -> OpName<'c> {
        let operands = self.types_of_own(&state.operands);
        state.name.with_types(self.context(), operands.chain(state.result_types.iter().copied()))
    }

    #[track_caller]
    pub(crate) fn check_parts(&self, state: &OpState<'_>) -> Result<()> {
        self.check_live_values(&state.operands)?;
        for &block in &state.successors {
            self.block(block).check_live()?;
        }
        let mut regions = SmallVec::<[RegionId; 2]>::from_slice(&state.regions);
        regions.sort_unstable();
        let mut is_taken = regions.windows(2).any(|pair| pair[0] == pair[1]);
        for id in regions {
            let region = self.region(id);
            region.check_live()?;
            is_taken |= region.parent().is_some();
        }
        if is_taken {
            return Err(Error::invalid("a region can belong to one operation only"));
        }
        Ok(())
    }

    #[track_caller]
    pub(crate) fn check_live_values(&self, values: &[Value]) -> Result<()> {
        for (index, &value) in values.iter().enumerate() {
            if self.is_value_erased(value) {
                return Err(Error::invalid(format!("value {index} of those given is erased")));
            }
        }
        Ok(())
    }

    /// Makes an operation from `state`, whose parts are sound, but with these attributes and
    /// properties.
    #[inline(always)]
    pub(crate) fn push_op(
        &mut self,
        state: &OpState<'c>,
        attributes: Dictionary,
        declared: DeclaredRun,
    ) -> OpId {
        let (number, slot) = self.push_op_record(state, attributes, declared);
        OpId { number, tag: self.ids.tag, slot }
    }

    /// Gives the number and the slot, which fit in registers. A whole id would come back through
    /// memory, and reading it would wait for every store into the arenas.
    #[inline(never)]
    fn push_op_record(
        &mut self,
        state: &OpState<'c>,
        attributes: Dictionary,
        declared: DeclaredRun,
    ) -> (u32, u32) {
        let position = self.free.take(Pool::Ops, 1, self.ops.len()).start;
        let (slot, number) = (OpSlot::new(position), self.ids.next(Kind::Op));
        let data = OpData {
            number,
            is_erased: false,
            info: state.info(),
            declared,
            attributes,
            offset: state.loc.offset,
            operands: self.push_operands(slot, &state.operands),
            results: self.push_values(Origin::Result(slot), &state.result_types),
            ..OpData::GONE
        };
        self.ops.put(position, data);
        if !state.regions.is_empty() || !state.successors.is_empty() || state.loc.explicit.is_some()
        {
            self.push_extra(slot, state);
        }
        if !self.creation_order.is_empty() {
            self.creation_order.push(OpId { number, tag: self.ids.tag, slot: position });
        }
        (number, position)
    }

    fn push_extra(&mut self, op: OpSlot, state: &OpState<'c>) {
        let count = state.regions.len();
        let regions = self.free.take(Pool::RegionLists, count, self.region_lists.len());
        for (index, region) in (0..).zip(&state.regions) {
            let data = &mut self.regions[region.slot];
            (data.parent, data.index) = (Some(op), index);
            self.region_lists.put(regions.start + index, RegionSlot::new(region.slot));
        }
        self.region_lists.pad(regions);
        let count = state.successors.len();
        let successors = self.free.take(Pool::Successors, count, self.successors.targets.len());
        self.successors.fill(&mut self.blocks, successors, op, &state.successors);
        *self.extra_mut(op) = OpExtra { regions, successors, location: state.loc.explicit };
        if state.regions.len() == 1 {
            self.note_regions(op);
        }
    }

    pub(in crate::ir) fn extra_mut(&mut self, op: OpSlot) -> &mut OpExtra {
        if self.ops[op].extra == OpExtra::ABSENT {
            let extra = self.free.take(Pool::Extras, 1, self.extras.len()).start;
            self.extras.put(extra, OpExtra::NONE);
            self.ops[op].extra = extra;
        }
        &mut self.extras[self.ops[op].extra]
    }

    /// Makes one value of each type, in consecutive slots.
    #[inline(always)]
    pub(in crate::ir) fn push_values(&mut self, origin: Origin, types: &[Type]) -> Span {
        let span = self.free.take(Pool::Values, types.len(), self.values.len());
        for (slot, &ty) in (span.start..).zip(types) {
            let number = self.ids.next(Kind::Value);
            self.values.put(slot, ValueData { origin, first_use: NO_USE });
            self.value_types.put(slot, ty);
            self.value_ids.put(slot, Value { number, tag: self.ids.tag, slot });
        }
        if types.len() > Span::LONGEST_EXACT {
            self.values.pad(span);
            self.value_types.pad(span);
            self.value_ids.pad(span);
        }
        span
    }

    pub(crate) fn create_placeholder(&mut self, ty: Type) -> Value {
        let slot = self.push_values(Origin::Placeholder, &[ty]).start;
        self.value_ids[slot]
    }

    /// Makes a region with no block, to be listed in an [`OpState`].
    pub fn create_region(&mut self) -> RegionId {
        let slot = self.free.take(Pool::Regions, 1, self.regions.len()).start;
        let number = self.ids.next(Kind::Region);
        self.regions.put(slot, RegionData { number, is_erased: false, ..RegionData::GONE });
        RegionId { number, tag: self.ids.tag, slot }
    }

    /// Makes an empty block that is in no region yet.
    pub fn create_block(&mut self, argument_types: &[Type]) -> BlockId {
        self.reclaim_if_due();
        let slot = self.free.take(Pool::Blocks, 1, self.blocks.len()).start;
        let number = self.ids.next(Kind::Block);
        self.blocks.put(slot, BlockData { number, is_erased: false, ..BlockData::GONE });
        let block = BlockId { number, tag: self.ids.tag, slot };
        for &ty in argument_types {
            self.add_argument_at(block, ty, Loc::UNKNOWN);
        }
        block
    }
}
