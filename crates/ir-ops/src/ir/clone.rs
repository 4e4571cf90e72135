//! Deep copies of operations.

use rustc_hash::FxHashMap;

use super::{Block, BlockId, Module, OpId, OpState, RegionId, Value};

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
    pub fn clone_op(&mut self, op: OpId, mapping: &mut Mapping) -> OpId {
        let originals: Vec<OpId> = self.op(op).walk().map(|op| op.id()).collect();
        let mut copies = Vec::with_capacity(originals.len());
        for &original in &originals {
            let copy = self.clone_shell(original, mapping);
            if let Some(block) = self.ops[original.index()].block.filter(|_| original != op) {
                self.append_new(copy, mapping.block(block));
            }
            copies.push(copy);
        }
        // Operands come last, as a use may precede its definition.
        let mut operands = Vec::new();
        for (&original, &copy) in originals.iter().zip(&copies) {
            operands.clear();
            operands.extend(self.op(original).operands().iter().map(|&old| mapping.value(old)));
            self.set_operands(copy, &operands);
        }
        copies[0]
    }

    /// Copies an operation without its operands, and with its blocks empty.
    fn clone_shell(&mut self, original: OpId, mapping: &mut Mapping) -> OpId {
        let data = self.ops[original.index()];
        let op = self.op(original);
        let mut state = OpState::named(self.name_of(&data));
        state.loc = op.loc();
        state.result_types.extend(op.result_types());
        state.successors.extend(op.successors().iter().map(|&block| mapping.block(block)));
        for index in op.extra().regions.range() {
            state.regions.push(self.clone_empty_blocks(self.region_lists[index], mapping));
        }
        let copy = self.push_op(&state, data.attributes, data.declared);
        if let Some(&properties) = self.opaque_properties.get(&original) {
            self.set_opaque_properties(copy, properties);
        }
        for (&old, &new) in self.op(original).results().iter().zip(self.op(copy).results()) {
            mapping.map_value(old, new);
        }
        copy
    }

    fn clone_empty_blocks(&mut self, original: RegionId, mapping: &mut Mapping) -> RegionId {
        let region = self.create_region();
        for old in self.region(original).blocks().map(Block::id).collect::<Vec<_>>() {
            let new = self.create_block(&[]);
            self.link_block(region, new);
            mapping.map_block(old, new);
            for slot in self.blocks[old.index()].arguments.range() {
                let (argument, loc) = (self.arguments[slot], self.argument_locs[slot]);
                let copy = self.add_argument_at(new, self.value_type(argument), loc);
                mapping.map_value(argument, copy);
            }
        }
        region
    }
}
