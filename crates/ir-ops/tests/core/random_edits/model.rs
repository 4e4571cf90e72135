//! A module as plain lists, with no use lists and no reuse. Each edit tells whether it is allowed.

use std::collections::{BTreeMap, BTreeSet};

use ir_ops::{Block, BlockId, DominatorTree, Module, Op, OpId, RegionId, Use, Value, ValueDef};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelOp {
    pub operands: Vec<Value>,
    pub successors: Vec<BlockId>,
    pub results: Vec<Value>,
    pub regions: Vec<RegionId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelBlock {
    pub arguments: Vec<Value>,
    pub ops: Vec<OpId>,
}

/// Holds what is not erased.
#[derive(Clone, Default)]
pub struct Model {
    pub ops: BTreeMap<OpId, ModelOp>,
    pub blocks: BTreeMap<BlockId, ModelBlock>,
    pub regions: BTreeMap<RegionId, Vec<BlockId>>,
}

impl Model {
    /// Learns a new op, and all inside it, from the module.
    pub fn adopt(&mut self, outer: Op<'_>) {
        for op in outer.walk() {
            let (operands, successors) = (op.operands().to_vec(), op.successors().to_vec());
            let (results, regions) =
                (op.results().to_vec(), op.regions().map(|r| r.id()).collect());
            self.ops.insert(op.id(), ModelOp { operands, successors, results, regions });
            for region in op.regions() {
                self.regions.insert(region.id(), region.blocks().map(Block::id).collect());
                region.blocks().for_each(|block| self.adopt_block(block));
            }
        }
    }

    pub fn adopt_block(&mut self, block: Block<'_>) {
        let (arguments, ops) = (block.arguments().to_vec(), block.ops().map(Op::id).collect());
        self.blocks.insert(block.id(), ModelBlock { arguments, ops });
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        let results = self.ops.values().flat_map(|op| &op.results);
        results.chain(self.blocks.values().flat_map(|block| &block.arguments)).copied()
    }

    pub fn has_values(&self, values: &[Value]) -> bool {
        values.iter().all(|&value| self.values().any(|live| live == value))
    }

    /// The block of `op`, and its position there.
    pub fn place_of(&self, op: OpId) -> Option<(BlockId, usize)> {
        self.blocks
            .iter()
            .find_map(|(&id, block)| Some((id, block.ops.iter().position(|&it| it == op)?)))
    }

    pub fn region_of(&self, block: BlockId) -> Option<(RegionId, usize)> {
        self.regions
            .iter()
            .find_map(|(&id, list)| Some((id, list.iter().position(|&it| it == block)?)))
    }

    fn uses<T: PartialEq>(&self, used: T, list: impl Fn(&ModelOp) -> &[T]) -> Vec<Use> {
        let slots =
            self.ops.iter().flat_map(|(&op, data)| (0..).zip(list(data)).map(move |it| (op, it)));
        slots
            .filter(|(_, (_, it))| **it == used)
            .map(|(op, (index, _))| Use { op, index })
            .collect()
    }

    pub fn value_uses(&self, value: Value) -> Vec<Use> {
        self.uses(value, |op| &op.operands)
    }

    pub fn block_uses(&self, block: BlockId) -> Vec<Use> {
        self.uses(block, |op| &op.successors)
    }

    /// `op` or `block`, and all inside it.
    pub fn subtree(&self, op: Option<OpId>, block: Option<BlockId>) -> Self {
        let (mut ops, mut blocks, mut part) =
            (Vec::from_iter(op), Vec::from_iter(block), Self::default());
        while !ops.is_empty() || !blocks.is_empty() {
            for op in ops.drain(..) {
                part.ops.insert(op, self.ops[&op].clone());
                for region in &self.ops[&op].regions {
                    part.regions.insert(*region, self.regions[region].clone());
                    blocks.extend(&self.regions[region]);
                }
            }
            for block in blocks.drain(..) {
                part.blocks.insert(block, self.blocks[&block].clone());
                ops.extend(&self.blocks[&block].ops);
            }
        }
        part
    }

    pub fn detach_op(&mut self, op: OpId) {
        self.blocks.values_mut().for_each(|block| block.ops.retain(|&it| it != op));
    }

    pub fn detach_block(&mut self, block: BlockId) {
        self.regions.values_mut().for_each(|blocks| blocks.retain(|&it| it != block));
    }

    pub fn replace(&mut self, old: Value, new: Value) {
        let operands = self.ops.values_mut().flat_map(|op| &mut op.operands);
        operands.filter(|value| **value == old).for_each(|value| *value = new);
    }

    /// Erases `part`, unless the rest uses it.
    pub fn erase(&mut self, part: &Self) -> bool {
        let uses = part.values().flat_map(|value| self.value_uses(value));
        let branches = part.blocks.keys().flat_map(|&block| self.block_uses(block));
        if uses.chain(branches).any(|found| !part.ops.contains_key(&found.op)) {
            return false;
        }
        part.ops.keys().for_each(|&op| self.detach_op(op));
        part.blocks.keys().for_each(|&block| self.detach_block(block));
        self.ops.retain(|op, _| !part.ops.contains_key(op));
        self.blocks.retain(|block, _| !part.blocks.contains_key(block));
        self.regions.retain(|region, _| !part.regions.contains_key(region));
        true
    }

    pub fn assert_matches(&self, module: &Module<'_>) {
        let sorted = |uses: &mut dyn Iterator<Item = Use>| {
            let mut uses = Vec::from_iter(uses);
            uses.sort_by_key(|found| (found.op, found.index));
            uses
        };
        assert!(module.ops_since(0).map(Op::id).eq(self.ops.keys().copied()));
        for (&id, expected) in &self.ops {
            let op = module.op(id);
            assert_eq!((op.operands(), op.results()), (&*expected.operands, &*expected.results));
            assert_eq!(op.successors(), expected.successors);
            assert!(op.regions().map(|region| region.id()).eq(expected.regions.iter().copied()));
            assert_eq!(op.block().map(Block::id), self.place_of(id).map(|place| place.0));
            for (index, &value) in expected.results.iter().enumerate() {
                assert_eq!(module.value_def(value), Some(ValueDef::Result { op: id, index }));
            }
        }
        for (&id, expected) in &self.blocks {
            let block = module.block(id);
            assert_eq!(block.arguments(), expected.arguments);
            assert_eq!(Vec::from_iter(block.ops().map(Op::id)), expected.ops);
            assert_eq!(block.last_op().map(Op::id), expected.ops.last().copied());
            assert!(block.ops().is_sorted_by(|a, b| a.is_before(*b) && b.prev() == Some(*a)));
            assert_eq!(block.region().map(|it| it.id()), self.region_of(id).map(|place| place.0));
            assert_eq!(sorted(&mut block.uses()), self.block_uses(id));
            let sources = block.uses().filter_map(|branch| Some(self.place_of(branch.op)?.0));
            assert!(block.predecessors().map(Block::id).eq(sources));
            for (index, &value) in expected.arguments.iter().enumerate() {
                assert_eq!(module.value_def(value), Some(ValueDef::Argument { block: id, index }));
            }
        }
        for value in self.values() {
            assert_eq!(sorted(&mut module.uses(value)), self.value_uses(value));
        }
        for (&id, blocks) in &self.regions {
            let region = module.region(id);
            assert_eq!(Vec::from_iter(region.blocks().map(Block::id)), *blocks);
            assert_eq!(region.last_block().map(Block::id), blocks.last().copied());
            assert!(region.blocks().is_sorted_by(|a, b| b.prev() == Some(*a)));
            self.assert_dominators(blocks, &DominatorTree::new(region));
        }
    }

    /// The blocks that the first reaches on a path that does not touch `avoided`.
    fn reached(&self, blocks: &[BlockId], avoided: Option<BlockId>) -> BTreeSet<BlockId> {
        let (mut seen, mut pending) = (BTreeSet::new(), Vec::from_iter(blocks.first().copied()));
        while let Some(block) = pending.pop() {
            if blocks.contains(&block) && Some(block) != avoided && seen.insert(block) {
                pending.extend(
                    self.blocks[&block].ops.last().iter().flat_map(|op| &self.ops[op].successors),
                );
            }
        }
        seen
    }

    pub fn assert_dominators(&self, blocks: &[BlockId], tree: &DominatorTree) {
        let reached = self.reached(blocks, None);
        let without =
            BTreeMap::from_iter(blocks.iter().map(|&it| (it, self.reached(blocks, Some(it)))));
        let dominates = |above: BlockId, block: BlockId| !without[&above].contains(&block);
        // Of several that dominate one block, the last is dominated by the others.
        let last = |all: Vec<BlockId>| {
            all.iter().copied().find(|&it| all.iter().all(|&a| dominates(a, it)))
        };
        assert_eq!(BTreeSet::from_iter(tree.preorder()), reached);
        for &block in blocks {
            let above = |other: BlockId| {
                let both = reached.contains(&block) && reached.contains(&other);
                reached
                    .iter()
                    .copied()
                    .filter(move |&it| both && dominates(it, block) && dominates(it, other))
            };
            assert_eq!(tree.is_reachable(block), reached.contains(&block));
            assert_eq!(
                tree.immediate_dominator(block),
                last(above(block).filter(|&it| it != block).collect())
            );
            let children =
                reached.iter().copied().filter(|&it| tree.immediate_dominator(it) == Some(block));
            assert_eq!(BTreeSet::from_iter(tree.children(block)), children.collect());
            for &other in blocks {
                assert_eq!(tree.dominates(other, block), dominates(other, block));
                assert_eq!(tree.common_dominator(block, other), last(above(other).collect()));
            }
        }
    }
}
