//! Blocks, branches and regions.
//!
//! The blocks that MLIR's regions add are left out again: a selection joins the block that jumps to
//! it, and a branch to a block that only enters a loop goes to the loop's header.

use ir_attrs::{Attr, Result};
use ir_ops::{Block, BlockId, Op, Region, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv_attrs::generic::{LABEL, LABEL_ID};
use spirv_attrs::ops::{
    BranchConditionalOp, BranchOp, KillOp, LoopOp, MergeOp, ReturnOp, ReturnValueOp, SelectionOp,
    SwitchOp,
};

use super::Edge;
use crate::opcode as op;
use crate::write::instruction::Action;
use crate::write::operands::{Generic, Values};
use crate::write::{Operands, Writer, blame, no_form};

/// A merge instruction that waits for the terminator of its block.
struct Merge {
    opcode: u32,
    words: Operands,
}

/// A step in the walk over a region.
#[derive(Clone, Copy)]
enum Task {
    Visit(BlockId),
    /// Visits a merge or continue block, now that the rest of its construct is written.
    Release(BlockId),
}

type Tasks = SmallVec<[Task; 8]>;

impl<'m> Writer<'m> {
    pub(super) fn write_blocks(&mut self, function: Op<'m>) -> Result<()> {
        let region = function.region(0);
        let Some(entry) = region.entry() else { return Ok(()) };
        self.body.label = self.fresh_id();
        self.body.code.push(op::LABEL, &[self.body.label])?;
        self.write_region(region, entry, None, Tasks::new())
    }

    /// Writes `first`, which has its label, and then the blocks that it leads to, depth first. Those
    /// that `tasks` release come next, and last those that nothing reaches.
    fn write_region(
        &mut self,
        region: Region<'m>,
        first: Block<'m>,
        merge: Option<Merge>,
        mut tasks: Tasks,
    ) -> Result<()> {
        self.write_block(first, merge, &mut tasks)?;
        let mut rest = region.blocks();
        while let Some(task) = tasks.pop().or_else(|| rest.next().map(|it| Task::Visit(it.id()))) {
            let (Task::Visit(id) | Task::Release(id)) = task;
            let (block, state) = (self.ir.block(id), &mut self.body.blocks[id.index()]);
            state.is_delayed &= matches!(task, Task::Visit(_));
            if state.is_written || state.is_delayed {
                continue;
            }
            if block.region() != Some(region) {
                return Err(no_form("it branches out of its region"));
            }
            if self.entered_header(block).is_none() {
                self.start_block(block)?;
            }
            self.write_block(block, None, &mut tasks)?;
        }
        Ok(())
    }

    fn label_of(&mut self, block: BlockId) -> u32 {
        if self.body.blocks[block.index()].label == 0 {
            self.body.blocks[block.index()].label = self.fresh_id();
        }
        self.body.blocks[block.index()].label
    }

    fn start_block(&mut self, block: Block<'m>) -> Result<()> {
        self.body.label = self.label_of(block.id());
        self.body.code.push(op::LABEL, &[self.body.label])?;
        if !block.arguments().is_empty() {
            self.body.gaps.push((self.body.code.0.len(), block.id()));
        }
        Ok(())
    }

    /// Writes the ops of a block, and of the selections that are joined to it.
    fn write_block(
        &mut self,
        block: Block<'m>,
        mut merge: Option<Merge>,
        tasks: &mut Tasks,
    ) -> Result<()> {
        self.body.blocks[block.id().index()].is_written = true;
        let mut next = block.first_op();
        while let Some(op) = next {
            next = op.next();
            let written = match Action::of(op) {
                Action::Region => self.write_construct(op, merge.take()),
                Action::Generic
                    if matches!(op.name(), "spirv.SelectionMerge" | "spirv.LoopMerge") =>
                {
                    self.generic_merge(op, &mut merge, tasks)
                }
                Action::Other if !op.successors().is_empty() => {
                    match self.joined_selection(op).filter(|_| merge.is_none()) {
                        Some(joined) => {
                            self.body.blocks[joined.id().index()].is_written = true;
                            next = joined.first_op();
                            Ok(())
                        }
                        None => self.write_branch(op, merge.take(), tasks),
                    }
                }
                action => self.write_instruction(op, action),
            };
            written.map_err(|error| blame(op, error))?;
        }
        merge.map_or(Ok(()), |_| Err(no_form("a block with a merge instruction ends in no branch")))
    }

    /// Whether a block is the first of its region, or the header or the continue target of a loop.
    fn has_role(&self, block: Block<'_>) -> bool {
        let is_in_loop = block.parent().is_some_and(|parent| parent.name() == LoopOp::NAME);
        block.is_entry()
            || is_in_loop && block.prev().is_some_and(Block::is_entry)
            || self.body.blocks[block.id().index()].is_continue_target
    }

    /// Where the continue construct starts that ends in `last`. Reading splits a block before each
    /// selection or loop, and those parts belong together.
    fn continue_target(&self, last: Block<'m>) -> Block<'m> {
        let leaves =
            |op: Op<'_>| matches!(op.name(), ReturnOp::NAME | ReturnValueOp::NAME | KillOp::NAME);
        let earlier_part = |block: &Block<'m>| {
            let starts_construct = matches!(Action::of(block.first_op()?), Action::Region);
            let mut predecessors = block.predecessors();
            let earlier = predecessors.next().filter(|_| predecessors.next().is_none())?;
            let fits = starts_construct
                && earlier.last_op()?.name() == BranchOp::NAME
                && !self.has_role(earlier)
                && earlier != last
                && !earlier.ops().flat_map(Op::walk).any(leaves);
            fits.then_some(earlier)
        };
        std::iter::successors(Some(last), earlier_part).last().unwrap_or(last)
    }

    /// The block that starts with a selection, if `jump` is the only way there.
    fn joined_selection(&self, jump: Op<'m>) -> Option<Block<'m>> {
        let target = self.ir.block(BranchOp::cast(jump)?.target());
        let is_joined = target.first_op()?.name() == SelectionOp::NAME
            && target.arguments().is_empty()
            && target.uses().nth(1).is_none()
            && !self.body.blocks[target.id().index()].is_written
            && !self.has_role(target);
        is_joined.then_some(target)
    }

    /// The header of the loop that `block` starts with, if it only hands its arguments on.
    fn entered_header(&self, block: Block<'m>) -> Option<BlockId> {
        let entry = LoopOp::cast(block.first_op()?)?.body().entry()?;
        let jump = BranchOp::cast(entry.first_op()?)?;
        let is_handed_on = |&value: &Value| self.ir.uses(value).nth(1).is_none();
        let fits = jump.target_operands() == block.arguments()
            && !self.has_role(block)
            && block.arguments().iter().all(is_handed_on);
        fits.then(|| jump.target())
    }

    /// `outer` is that of a loop whose header holds this construct.
    fn write_construct(&mut self, op: Op<'m>, outer: Option<Merge>) -> Result<()> {
        if let Some(outer) = outer {
            self.body.code.push(outer.opcode, &outer.words)?;
            self.body.label = self.fresh_id();
            self.body.code.push(op::BRANCH, &[self.body.label])?;
            self.body.code.push(op::LABEL, &[self.body.label])?;
        }
        let region = op.region(0);
        let (Some(entry), Some(exit)) = (region.entry(), region.last_block()) else {
            return Ok(());
        };
        let end = exit.first_op().filter(|end| end.name() == MergeOp::NAME && entry != exit);
        let end = end.ok_or_else(|| no_form("it has no merge block"))?;
        self.body.blocks[exit.id().index()].is_written = true;
        let mut words = Operands::from_slice(&[self.label_of(exit.id())]);
        let mut tasks = Tasks::new();
        let (first, merge) = if let Some(it) = LoopOp::cast(op) {
            let (Some(header), Some(last), Some(jump)) =
                (entry.next(), exit.prev(), entry.first_op())
            else {
                return Err(no_form("it has no header"));
            };
            let control = it.loop_control()?;
            let cases = spirv_attrs::grammar::enumeration("LoopControl")
                .into_iter()
                .flat_map(|it| it.cases(control.bits()));
            if let Some(case) = cases.flatten().find(|case| !case.operands().is_empty()) {
                return Err(no_form(format!("it has no room for the value of {}", case.name)));
            }
            let last = self.continue_target(last);
            self.body.blocks[last.id().index()].is_continue_target = true;
            self.body.blocks[entry.id().index()].is_written = true;
            let is_entered =
                op.prev().is_none() && op.block().and_then(|it| self.entered_header(it)).is_some();
            if !is_entered {
                self.write_branch(jump, None, &mut Tasks::new())?;
            }
            self.start_block(header)?;
            self.body.blocks[last.id().index()].is_delayed = true;
            tasks.push(Task::Release(last.id()));
            words.extend([self.label_of(last.id()), control.bits()]);
            (header, Some(Merge { opcode: op::LOOP_MERGE, words }))
        } else {
            let control = SelectionOp::cast(op).map(SelectionOp::selection_control).transpose()?;
            words.push(control.unwrap_or_default().bits());
            (entry, Some(Merge { opcode: op::SELECTION_MERGE, words }))
        };
        self.nested(|writer| writer.write_region(region, first, merge, tasks))?;
        self.start_block(exit)?;
        for (&result, &yielded) in op.results().iter().zip(end.operands()) {
            self.values[result.index()] = self.value_id(yielded)?;
        }
        Ok(())
    }

    /// Notes the merge instruction of a construct that is no region.
    fn generic_merge(
        &mut self,
        op: Op<'m>,
        merge: &mut Option<Merge>,
        tasks: &mut Tasks,
    ) -> Result<()> {
        let (generic, mut words) = (Generic::of(op)?, Operands::new());
        let count = if generic.opcode() == op::LOOP_MERGE { 2 } else { 1 };
        let (blocks, rest) = generic.entry.operands().split_at(count);
        let names = SmallVec::<[&str; 2]>::from_iter(blocks.iter().map(|it| it.name));
        for name in &names {
            let named = op.property(name).and_then(|id| self.named_block(op, id));
            let block = named.ok_or_else(|| no_form(format!("its `{name}` names no `{LABEL}`")))?;
            words.push(self.label_of(block));
            if self.ir.block(block).region() == op.parent_region() {
                self.body.blocks[block.index()].is_delayed = true;
                tasks.push(Task::Release(block));
            }
        }
        self.push_operands(
            &mut words,
            rest,
            op.properties(),
            &names,
            &mut Values::Operands(op.operands()),
        )?;
        match merge.replace(Merge { opcode: generic.opcode(), words }) {
            Some(_) => Err(no_form("its block has a merge instruction already")),
            None => Ok(()),
        }
    }

    /// The block whose label is the one in force where the `spirv.Label` with this id stands.
    fn named_block(&mut self, user: Op<'m>, id: Attr) -> Option<BlockId> {
        let named = self.body.named.get_or_insert_with(|| {
            let function = user.ancestors().find(|it| it.symbol_name().is_some());
            let labels = function.into_iter().flat_map(Op::walk).filter(|op| op.name() == LABEL);
            FxHashMap::from_iter(labels.filter_map(|label| {
                let exit = label.prev().and_then(|before| before.regions().next()?.last_block());
                Some((label.property(LABEL_ID)?, exit.or(label.block())?.id()))
            }))
        });
        named.get(&id).copied()
    }

    fn write_branch(&mut self, op: Op<'m>, merge: Option<Merge>, tasks: &mut Tasks) -> Result<()> {
        let (mut words, mut detours) = (Operands::new(), Vec::new());
        let opcode = if let Some(jump) = BranchOp::cast(op) {
            words.push(self.add_edge(jump.target(), jump.target_operands(), &mut detours)?);
            op::BRANCH
        } else if let Some(choice) = BranchConditionalOp::cast(op) {
            words.push(self.value_id(choice.condition())?);
            words.push(self.add_edge(
                choice.true_target(),
                choice.true_target_operands(),
                &mut detours,
            )?);
            words.push(self.add_edge(
                choice.false_target(),
                choice.false_target_operands(),
                &mut detours,
            )?);
            let weights = choice.branch_weights()?.unwrap_or_default();
            words.extend(weights.iter().map(|weight| weight.cast_unsigned()));
            op::BRANCH_CONDITIONAL
        } else {
            let switch = SwitchOp::cast(op).ok_or_else(|| no_form("it is no instruction"))?;
            words.push(self.value_id(switch.selector())?);
            words.push(self.add_edge(
                switch.default_target(),
                switch.default_operands(),
                &mut detours,
            )?);
            let literals = switch.literals()?.and_then(|it| it.as_elements(self.ctx));
            for (index, (target, values)) in (0..).zip(switch.cases()?) {
                let literals =
                    literals.as_ref().ok_or_else(|| no_form("its cases have no values"))?;
                self.scalar_words(literals.value(index)?, &mut words)?;
                words.push(self.add_edge(target, values, &mut detours)?);
            }
            op::SWITCH
        };
        // A selection with one way through it needs no merge instruction, and may have none.
        if let Some(merge) = merge.filter(|it| it.opcode == op::LOOP_MERGE || opcode != op::BRANCH)
        {
            self.body.code.push(merge.opcode, &merge.words)?;
        }
        self.body.code.push(opcode, &words)?;
        for (label, target) in detours {
            self.body.code.push(op::LABEL, &[label])?;
            self.body.code.push(op::BRANCH, &[target])?;
        }
        tasks.extend(op.successors().iter().rev().map(|&block| Task::Visit(block)));
        Ok(())
    }

    /// The label to branch to. A phi has one value for each predecessor, so a second edge with other
    /// values goes through a block of its own, which is added to `detours`.
    fn add_edge(
        &mut self,
        target: BlockId,
        values: &[Value],
        detours: &mut Vec<(u32, u32)>,
    ) -> Result<u32> {
        let target = self.entered_header(self.ir.block(target)).unwrap_or(target);
        let label = self.label_of(target);
        if values.len() != self.ir.block(target).arguments().len() {
            return Err(no_form("its target takes another number of values"));
        }
        if values.is_empty() {
            return Ok(label);
        }
        let ids = values.iter().map(|&value| self.value_id(value)).collect::<Result<Operands>>()?;
        let previous = self.body.blocks[target.index()].last_edge;
        let last = self.body.edges.get((previous as usize).wrapping_sub(1)).copied();
        let is_from_here = |edge: &Edge| {
            edge.parent == self.body.label || detours.binary_search(&(edge.parent, label)).is_ok()
        };
        let mut ends = (self.body.label, label);
        if let Some(last) = last.filter(is_from_here) {
            if self.body.passed[last.start..][..ids.len()] == ids[..] {
                return Ok(if last.parent == self.body.label { label } else { last.parent });
            }
            let detour = self.fresh_id();
            detours.push((detour, label));
            ends = (detour, detour);
        }
        self.body.edges.push(Edge { parent: ends.0, start: self.body.passed.len(), previous });
        self.body.passed.extend_from_slice(&ids);
        self.body.blocks[target.index()].last_edge = self.body.edges.len() as u32;
        Ok(ends.1)
    }
}
