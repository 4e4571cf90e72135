//! Makes the blocks of a function, fills them, and wraps constructs in their region ops.

use ir_attrs::{Attr, Dim, Error, NamedAttr, Result, Type};
use ir_ops::{BlockId, InsertPoint, OpState, RegionId, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv_attrs::enums::{LoopControl, SelectionControl};
use spirv_attrs::generic::{DECORATE, LABEL, LABEL_ID};
use spirv_attrs::ops::{BranchConditionalOp, BranchOp, LoopOp, MergeOp, SelectionOp, SwitchOp};

use super::Source;
use crate::opcode as op;
use crate::read::constants::number;
use crate::read::index::{Id, Meaning};
use crate::read::operands::{NamedAttrs, Place, known};
use crate::read::structure::{Node, Scope, find_regions};
use crate::read::values::FUNCTION_SCOPE;
use crate::read::{Reader, loc_of};
use crate::words::{Instruction, Words, instructions};

/// The levels of nesting that the module, the function and the ops in a region take.
const OTHER_LEVELS: u32 = 16;

/// The blocks that stand for one block of the binary.
#[derive(Clone, Copy)]
struct Blocks {
    /// Where its phis are arguments.
    head: BlockId,
    /// Where its instructions go.
    body: BlockId,
}

/// The blocks that a region brings with it.
#[derive(Clone, Copy)]
struct Frame {
    /// The block that starts with the region's op.
    holder: BlockId,
    entry: BlockId,
    /// The block that holds `spirv.mlir.merge`.
    exit: BlockId,
}

struct Plan<'p, 'w> {
    sources: &'p [Source<'w>],
    nodes: Vec<Node>,
    scopes: Vec<Scope>,
    blocks: Vec<Blocks>,
    /// One for each scope but the function's.
    frames: Vec<Frame>,
}

impl Plan<'_, '_> {
    fn frame(&self, scope: u32) -> Frame {
        self.frames[scope as usize - 1]
    }

    fn is_loop(&self, scope: u32) -> bool {
        self.scopes[scope as usize].merge.is_some_and(|merge| merge.continue_block.is_some())
    }

    /// The block to which an edge of the binary leads.
    fn target(&self, from: u32, to: u32) -> BlockId {
        let inside = self.nodes[from as usize].scope;
        match self.nodes[to as usize].opens {
            Some(scope) if self.is_loop(scope) && inside != scope => self.frame(scope).holder,
            _ => self.blocks[to as usize].head,
        }
    }

    /// The blocks of a scope's region, other than its entry and exit, in order.
    fn listed(&self, scope: u32) -> Vec<BlockId> {
        let (&Scope { ref blocks, last, .. }, mut listed) =
            (&self.scopes[scope as usize], Vec::new());
        for &block in blocks.iter().filter(|&&it| Some(it) != last).chain(&last) {
            let node = &self.nodes[block as usize];
            let is_only_its_region =
                node.opens.is_some_and(|it| !self.is_loop(it)) && !node.is_split;
            if node.scope == scope && !is_only_its_region {
                listed.push(self.blocks[block as usize].body);
            }
        }
        listed
    }
}

impl<'w> Reader<'_, 'w> {
    pub(super) fn read_blocks(
        &mut self,
        body: RegionId,
        parameters: &[(Id, Type)],
        sources: &[Source<'w>],
        mut nodes: Vec<Node>,
        order: Vec<u32>,
    ) -> Result<()> {
        let deepest = self.ctx.limits().max_depth.saturating_sub(OTHER_LEVELS);
        let scopes = find_regions(&mut nodes, order, deepest);
        self.scopes.parents.clear();
        self.scopes.parents.extend(scopes.iter().map(|scope| (scope.parent, scope.depth)));
        let mut plan = Plan { sources, nodes, scopes, blocks: Vec::new(), frames: Vec::new() };
        self.create_blocks(&mut plan);
        (self.scopes.block, self.scopes.scope) = (0, FUNCTION_SCOPE);
        for &(id, ty) in parameters {
            let value = self.module.add_argument(plan.blocks[0].head, ty);
            self.define(id, value);
        }
        for block in 0..sources.len() as u32 {
            self.fill_block(&plan, block)?;
        }
        if !plan.frames.is_empty() {
            self.close_regions(&plan)?;
        }
        let listed = plan.listed(FUNCTION_SCOPE);
        listed.into_iter().try_for_each(|block| self.module.append_block(body, block))
    }

    fn create_blocks(&mut self, plan: &mut Plan<'_, 'w>) {
        let mut fresh = || self.module.create_block(&[]);
        let frames = plan.scopes[1..].iter().map(|_| Frame {
            holder: fresh(),
            entry: fresh(),
            exit: fresh(),
        });
        plan.frames = frames.collect();
        for (block, (node, source)) in (0..).zip(plan.nodes.iter().zip(plan.sources)) {
            let blocks = match (node.closes, node.opens) {
                (Some(scope), _) => {
                    Blocks { head: plan.frame(scope).exit, body: plan.frame(scope).holder }
                }
                (None, Some(scope)) if !plan.is_loop(scope) && !node.is_split => {
                    Blocks { head: plan.frame(scope).holder, body: plan.frame(scope).holder }
                }
                _ => {
                    let own = self.module.create_block(&[]);
                    Blocks { head: own, body: own }
                }
            };
            plan.blocks.push(blocks);
            (self.scopes.block, self.scopes.scope) = (block, node.closes.unwrap_or(node.scope));
            for &(id, ty) in &source.phis {
                let value = self.module.add_argument(blocks.head, ty);
                self.define(id, value);
            }
        }
    }

    fn fill_block(&mut self, plan: &Plan<'_, 'w>, block: u32) -> Result<()> {
        let (source, node) = (&plan.sources[block as usize], &plan.nodes[block as usize]);
        (self.scopes.block, self.scopes.scope) = (block, node.scope);
        (self.block, self.line) = (plan.blocks[block as usize].body, None);
        self.move_to(source.label);
        if node.has_label {
            let mut label = OpState::new(self.ctx, LABEL);
            label.set_property(self.ctx.name(LABEL_ID), Attr::i32(block.cast_signed()));
            self.add_state(label)?;
        }
        for at in instructions(self.binary, source.start, source.end) {
            let read = match at.opcode {
                _ if at.at == source.terminator.at => continue,
                op::LABEL | op::LOOP_MERGE | op::SELECTION_MERGE => continue,
                op::FUNCTION_PARAMETER if at.at < source.label.at => continue,
                op::PHI => self.decorate_phi(at),
                _ => self.read_instruction(at),
            };
            read.map_err(|error| at.locate(error))?;
        }
        if let Some(at) = source.merge.filter(|_| node.opens.is_none()) {
            self.keep_merge(at, node).map_err(|error| at.locate(error))?;
        }
        let at = source.terminator;
        let read = match node.successors.is_empty() {
            true => self.read_instruction(at),
            false => self.read_branch(plan, block, at),
        };
        read.map_err(|error| at.locate(error))
    }

    fn decorate_phi(&mut self, at: Instruction<'w>) -> Result<()> {
        let id = self.index.id(at.words.0[1])?;
        if self.index[id].annotations != 0 {
            let mut state = OpState::new(self.ctx, DECORATE);
            self.decorate(id, &mut state)?;
            self.move_to(at);
            self.push_operand(id)?;
            self.add_state(state)?;
        }
        Ok(())
    }

    /// Keeps the merge instruction of a construct that is no region.
    fn keep_merge(&mut self, at: Instruction<'w>, node: &Node) -> Result<()> {
        let (known, mut named) = (known(at.opcode)?, NamedAttrs::new());
        let blocks = node.merge.iter().flat_map(|it| [Some(it.block), it.continue_block]).flatten();
        let operands = known.entry.operands();
        for (block, operand) in blocks.zip(operands) {
            named.push(NamedAttr::new(self.ctx.name(operand.name), Attr::i32(block.cast_signed())));
        }
        let count = named.len();
        self.move_to(at);
        self.read_operands(
            &operands[count..],
            Words(&at.words.0[count..]),
            Place::Body,
            &mut named,
        )?;
        let mut state = OpState::new(self.ctx, known.generic_name());
        named.iter().for_each(|it| state.set_property(it.name, it.value));
        self.add_state(state).map(drop)
    }

    fn read_branch(&mut self, plan: &Plan<'_, 'w>, block: u32, at: Instruction<'w>) -> Result<()> {
        let (ctx, node, source) =
            (self.ctx, &plan.nodes[block as usize], &plan.sources[block as usize]);
        self.move_to(at);
        let choice = (at.opcode != op::BRANCH).then(|| self.index.id(at.words.0[0])).transpose()?;
        let choice = choice.map(|id| self.value(id).map(|value| (id, value))).transpose()?;
        let passed = source.passed.iter().map(|&(_, id)| self.value(id));
        let passed = passed.collect::<Result<SmallVec<[Value; 4]>>>()?;
        if let Some(scope) = node.opens.filter(|&scope| !plan.is_loop(scope)) {
            if node.is_split {
                self.add_jump(plan.frame(scope).holder)?;
            }
            (self.block, self.scopes.scope) = (plan.frame(scope).entry, scope);
        }

        choice.into_iter().for_each(|(id, value)| self.push_value(id, value));
        let mut sizes = SmallVec::<[usize; 2]>::new();
        for &to in &node.successors {
            let first = source.passed.partition_point(|it| it.0 < to);
            let end = source.passed.partition_point(|it| it.0 <= to);
            if end - first != plan.sources[to as usize].phis.len() {
                return Err(Error::invalid("a phi of its target has no value for this block"));
            }
            self.index.spend(end - first)?;
            (first..end).for_each(|it| self.push_value(source.passed[it].1, passed[it]));
            sizes.push(end - first);
        }
        if at.opcode == op::BRANCH {
            return self.add_jump(plan.target(block, node.successors[0]));
        }
        let mut state;
        if at.opcode == op::BRANCH_CONDITIONAL {
            state = OpState::new(ctx, BranchConditionalOp::NAME);
            if let weights @ [_, ..] = &at.words.0[3..] {
                let weights = weights.iter().map(|weight| weight.cast_signed()).collect();
                state.set(ctx, BranchConditionalOp::BRANCH_WEIGHTS, weights)?;
            }
        } else {
            state = OpState::new(ctx, SwitchOp::NAME);
            let (ty, cases) = self.switch_cases(at)?;
            let literals = Vec::from_iter(cases.filter_map(|(bits, _)| number(ctx, ty, bits)));
            if !literals.is_empty() {
                let vector = ctx.vector_type(&[Dim::new(literals.len() as i64)], ty)?;
                state.set_raw(ctx, SwitchOp::LITERALS, ctx.dense_elements(vector, &literals)?);
            }
            let segments = Vec::from_iter(sizes[1..].iter().map(|&size| size as i32));
            state.set(ctx, SwitchOp::CASE_OPERAND_SEGMENTS, &segments[..])?;
        }
        state.set_operand_segments(ctx, &[1, sizes[0], sizes[1..].iter().sum()])?;
        self.parts.successors.extend(node.successors.iter().map(|&to| plan.target(block, to)));
        self.add_state(state).map(drop)
    }

    fn add_jump(&mut self, target: BlockId) -> Result<()> {
        let shape = match self.jump {
            Some(shape) => shape,
            None => *self
                .jump
                .insert(self.module.shape_op(&mut OpState::new(self.ctx, BranchOp::NAME))?),
        };
        self.parts.successors.push(target);
        self.add(shape).map(drop)
    }

    /// Makes the region ops, from the innermost. Each yields the values that are used after it.
    fn close_regions(&mut self, plan: &Plan<'_, 'w>) -> Result<()> {
        let escapes = std::mem::take(&mut self.scopes.escapes);
        // For each region, the ids that it yields, with the regions inside it that do too.
        let mut yielded = vec![Vec::new(); plan.scopes.len()];
        let mut outside = FxHashMap::<(u32, Id), Option<Value>>::default();
        let mut exits = Vec::with_capacity(escapes.len());
        for escape in &escapes {
            let Meaning::Local { mut scope, .. } = self.index[escape.id].meaning else { continue };
            let mut inner = None;
            while scope != escape.common {
                if outside.insert((scope, escape.id), None).is_none() {
                    self.index.spend(1)?;
                    yielded[scope as usize].push((escape.id, inner));
                }
                (inner, scope) = (Some(scope), plan.scopes[scope as usize].parent);
            }
            exits.extend(inner.map(|outermost| (escape, outermost)));
        }
        for scope in (1..plan.scopes.len() as u32).rev() {
            let ids =
                self.in_yield_order(plan, scope, std::mem::take(&mut yielded[scope as usize]));
            let value = |&(id, inner): &(Id, Option<u32>)| match (inner, self.index[id].meaning) {
                (Some(inner), _) => outside[&(inner, id)],
                (None, Meaning::Local { value, .. }) => Some(value),
                _ => None,
            };
            let op = self.close_region(plan, scope, ids.iter().filter_map(value).collect())?;
            let results = ids.iter().zip(self.module.op(op).results());
            outside.extend(results.map(|(&(id, _), &result)| ((scope, id), Some(result))));
        }
        for (escape, outermost) in exits {
            if let Some(value) = outside[&(outermost, escape.id)] {
                self.module.set_operand(escape.user, escape.operand, value);
            }
        }
        Ok(())
    }

    /// As in MLIR: all phis of the merge block, and then block by block the results and the phis.
    fn in_yield_order(
        &self,
        plan: &Plan<'_, 'w>,
        scope: u32,
        mut used: Vec<(Id, Option<u32>)>,
    ) -> Vec<(Id, Option<u32>)> {
        let Scope { merge, blocks, .. } = &plan.scopes[scope as usize];
        let block_of = |id: Id| match self.index[id].meaning {
            Meaning::Local { block, .. } => Some(block),
            _ => None,
        };
        used.retain(|&(id, _)| block_of(id) != merge.map(|it| it.block));
        if used.len() > 1 {
            let ranks =
                FxHashMap::from_iter(blocks.iter().zip(0u32..).map(|(&it, rank)| (Some(it), rank)));
            let is_phi = |id| self.index.instruction(id).opcode == op::PHI;
            used.sort_by_key(|&(id, _)| (ranks.get(&block_of(id)).copied(), is_phi(id), id));
        }
        let phis = merge.iter().flat_map(|it| &plan.sources[it.block as usize].phis);
        phis.map(|&(id, _)| (id, None)).chain(used).collect()
    }

    fn close_region(
        &mut self,
        plan: &Plan<'_, 'w>,
        scope: u32,
        yielded: Vec<Value>,
    ) -> Result<ir_ops::OpId> {
        let (ctx, frame, header) =
            (self.ctx, plan.frame(scope), plan.scopes[scope as usize].header);
        let source = &plan.sources[header as usize];
        let at = source.merge.unwrap_or(source.label);
        let control = at.words.0.last().copied().unwrap_or_default();
        self.loc = loc_of(at);
        let mut state;
        if plan.is_loop(scope) {
            state = OpState::new(ctx, LoopOp::NAME);
            state.set(
                ctx,
                LoopOp::LOOP_CONTROL,
                LoopControl::from_bits(control).unwrap_or_default(),
            )?;
            for &(_, ty) in &source.phis {
                self.parts.operands.push(self.module.add_argument(frame.holder, ty));
            }
            self.block = frame.entry;
            self.add_jump(plan.blocks[header as usize].head)?;
        } else {
            state = OpState::new(ctx, SelectionOp::NAME);
            let control = SelectionControl::from_bits(control).unwrap_or_default();
            state.set(ctx, SelectionOp::SELECTION_CONTROL, control)?;
        }
        state.result_types.extend(self.module.types_of(&yielded));
        self.parts.operands.extend(yielded);
        self.block = frame.exit;
        self.add_state(OpState::new(ctx, MergeOp::NAME))?;
        let region = self.module.create_region();
        for block in [frame.entry].into_iter().chain(plan.listed(scope)).chain([frame.exit]) {
            self.module.append_block(region, block)?;
        }
        (state.regions, state.loc) = (vec![region], self.loc);
        let op = self.module.create_op(state)?;
        self.module.insert_op(op, InsertPoint::Start(frame.holder))?;
        Ok(op)
    }
}
