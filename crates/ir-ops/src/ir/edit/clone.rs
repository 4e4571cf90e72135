//! Deep copies of operations.

use ir_attrs::Result;
use rustc_hash::FxHashMap;

use crate::ir::storage::RegionSlot;
use crate::{Block, BlockId, BlockPoint, Edit, Module, Op, OpId, OpState, RegionId, Value};

/// Which values and blocks stand for which in a copy.
#[derive(Clone, Debug, Default)]
#[doc(alias = "IRMapping")]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<BlockId, BlockId>,
}

impl Mapping {
    /// A mapping under which everything stands for itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes copies use `new` wherever the original uses `old`.
    pub fn map_value(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// Makes copies branch to `new` wherever the original branches to `old`.
    pub fn map_block(&mut self, old: BlockId, new: BlockId) {
        self.blocks.insert(old, new);
    }

    /// What stands for `value`: itself, if nothing else does.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What stands for `block`: itself, if nothing else does.
    pub fn block(&self, block: BlockId) -> BlockId {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

impl Module<'_> {
    /// Copies an operation and all inside it. The copy is in no block. It uses what `mapping`
    /// gives for values and blocks from outside, and `mapping` learns those inside.
    #[track_caller]
    pub fn clone_op(&mut self, op: OpId, mapping: &mut Mapping) -> OpId {
        let originals = Vec::from_iter(self.op_at(self.op(op).live_slot()).walk().map(Op::id));
        self.clone_ops(&originals, Some(op), mapping)[0]
    }

    /// Copies the blocks of `region` to `point`, as [`Module::clone_op`] copies an operation.
    ///
    /// # Errors
    ///
    /// If either is erased, or `point` is next to a block that is in no region.
    #[track_caller]
    #[doc(alias = "cloneRegionBefore", alias = "cloneInto")]
    pub fn clone_blocks(
        &mut self,
        region: RegionId,
        point: BlockPoint,
        mapping: &mut Mapping,
    ) -> Result<()> {
        let region = self.region(region);
        region.check_live()?;
        self.region_of_point(point)?;
        let originals = Vec::from_iter(region.ops().flat_map(Op::walk).map(Op::id));
        let copy = self.clone_empty_blocks(region.live_slot(), mapping);
        self.clone_ops(&originals, None, mapping);
        self.inline_region(copy, point)?;
        self.reclaim_region(RegionSlot::new(copy.slot));
        Ok(())
    }

    /// Copies ops, given in the order of a walk, into the copies of their blocks. That of
    /// `unplaced` goes in none.
    #[track_caller]
    fn clone_ops(
        &mut self,
        originals: &[OpId],
        unplaced: Option<OpId>,
        mapping: &mut Mapping,
    ) -> Vec<OpId> {
        self.reclaim_if_due();
        let mut copies = Vec::with_capacity(originals.len());
        for &original in originals {
            let copy = self.clone_shell(original, mapping);
            if let Some(block) = self.op(original).block().filter(|_| Some(original) != unplaced) {
                self.append_new(copy, mapping.block(block.id()));
            }
            self.edits.push(Edit::OpCreated(copy));
            copies.push(copy);
        }
        // Operands come last, as a use may precede its definition.
        let mut operands = Vec::new();
        for (&original, &copy) in originals.iter().zip(&copies) {
            operands.clear();
            for &old in self.op(original).operands() {
                operands.push(mapping.value(old));
                self.assert_live_value(mapping.value(old));
            }
            let copy = self.op(copy).live_slot();
            self.ops[copy].operands = self.push_operands(copy, &operands);
        }
        copies
    }

    /// Copies an operation without its operands, and with its blocks empty.
    #[track_caller]
    fn clone_shell(&mut self, original: OpId, mapping: &mut Mapping) -> OpId {
        let (data, op) = (self.ops[original.slot], self.op(original));
        let mut state = OpState::named(self.name_of(&data));
        state.loc = op.loc();
        state.result_types.extend(op.result_types());
        for &old in op.successors() {
            self.block(mapping.block(old)).live_slot();
            state.successors.push(mapping.block(old));
        }
        for entry in op.extra().regions.slots() {
            state.regions.push(self.clone_empty_blocks(self.region_lists[entry], mapping));
        }
        let copy = self.push_op(&state, data.attributes, data.declared);
        for (&old, &new) in self.op(original).results().iter().zip(self.op(copy).results()) {
            mapping.map_value(old, new);
        }
        copy
    }

    fn clone_empty_blocks(&mut self, original: RegionSlot, mapping: &mut Mapping) -> RegionId {
        let region = self.create_region();
        for old in Vec::from_iter(self.region_at(original).blocks().map(Block::id)) {
            let new = self.create_block(&[]);
            self.link_block(region, new);
            mapping.map_block(old, new);
            for entry in self.blocks[old.slot].arguments.slots() {
                let (argument, loc) = (self.arguments[entry], self.argument_data[entry].loc);
                let copy = self.add_argument_at(new, self.value_type(argument), loc);
                mapping.map_value(argument, copy);
            }
        }
        region
    }
}
