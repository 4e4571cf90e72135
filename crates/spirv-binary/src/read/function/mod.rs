//! A function: its signature, and the survey of its blocks that comes before any op is made.

mod blocks;

use ir_attrs::{Attr, DialectAttr, Dictionary, Error, ErrorKind, NamedAttr, Result, Type};
use ir_ops::{InsertPoint, OpState};
use smallvec::SmallVec;
use spirv_attrs::enums::{Decoration, FunctionControl, LoopControl, SelectionControl};
use spirv_attrs::generic::ARGUMENT_DECORATIONS;
use spirv_attrs::ops::FuncOp;

use super::index::{Id, Meaning};
use super::structure::{Merge, Node};
use super::{Reader, loc_of};
use crate::opcode as op;
use crate::words::{Instruction, Words, instructions};

const GENERATOR_WORD: usize = 2;
/// The number that Khronos has given to MLIR's writer.
const MLIR_GENERATOR: u32 = 22;

/// The decorations that MLIR reads on an argument, one at most.
const ARGUMENT_DECORATION: [Decoration; 5] = [
    Decoration::Aliased,
    Decoration::Restrict,
    Decoration::AliasedPointer,
    Decoration::RestrictPointer,
    Decoration::RelaxedPrecision,
];

/// The parameters of a function, or the phis of a block.
type Arguments = Vec<(Id, Type)>;

/// Where the parts of a block are.
struct Source<'w> {
    label: Instruction<'w>,
    merge: Option<Instruction<'w>>,
    terminator: Instruction<'w>,
    /// Where the block starts. Debug information may stand before the first label of a function.
    start: u32,
    /// Where the block ends. Debug information may follow its terminator.
    end: u32,
    has_ops: bool,
    phis: Arguments,
    /// What it passes to the phis of its successors, by successor and then in the order of the phis.
    passed: Vec<(u32, Id)>,
}

impl<'w> Reader<'_, 'w> {
    pub(super) fn read_function(&mut self, at: Instruction<'w>) -> Result<()> {
        let (ctx, mut words) = (self.ctx, at.words);
        let [result, id, control, signature] = words.array()?;
        words.finish()?;
        let (id, signature) = (self.index.id(id)?, self.index.id(signature)?);
        let (result, ty) = (self.type_numbered(result)?, self.type_of(signature)?);
        let function =
            ty.as_function(ctx).ok_or_else(|| self.index.is_no(signature, "a function type"))?;
        if function.results() != Some(result).filter(|&it| it != Type::NONE).as_slice() {
            return Err(Error::invalid("its result is not that of its function type"));
        }
        let control = FunctionControl::from_bits(control).ok_or_else(|| {
            Error::new(ErrorKind::Unsupported, format!("{control} is no known function control"))
        })?;
        let mut state = OpState::new(ctx, FuncOp::NAME);
        state.set_raw(ctx, FuncOp::SYM_NAME, self.symbol(id).into());
        state.set_raw(ctx, FuncOp::FUNCTION_TYPE, ctx.type_attr(ty));
        state.set(ctx, FuncOp::FUNCTION_CONTROL, control)?;
        self.decorate(id, &mut state)?;

        let (parameters, mut sources) = self.split_function(at)?;
        if !parameters.iter().map(|it| it.1).eq(function.inputs().iter().copied()) {
            return Err(Error::invalid("its parameters are not those of its function type"));
        }
        let attrs = parameters.iter().map(|&(id, ty)| self.argument_attrs(id, ty).map(Attr::from));
        let attrs = attrs.collect::<Result<SmallVec<[Attr; 4]>>>()?;
        if attrs.iter().any(|&it| it != Dictionary::EMPTY.into()) {
            state.set_raw(ctx, FuncOp::ARG_ATTRS, ctx.array_attr(&attrs)?);
        }
        let body = self.module.create_region();
        if !sources.is_empty() {
            self.scopes.start = at.at;
            let (nodes, order) = self.survey_blocks(&mut sources)?;
            self.read_blocks(body, &parameters, &sources, nodes, order)?;
        }
        state.regions.push(body);
        state.loc = loc_of(at);
        let function = self.module.create_op(state)?;
        self.module.insert_op(function, InsertPoint::End(self.top))
    }

    fn argument_attrs(&mut self, id: Id, ty: Type) -> Result<Dictionary> {
        let (ctx, choices) = (self.ctx, FuncOp::aliasing_choices(self.ctx, ty));
        if self.index[id].annotations == 0 && choices.is_none() {
            return Ok(Dictionary::EMPTY);
        }
        let all = self.take_decorations(id)?;
        let allowed = choices.as_ref().map_or(&ARGUMENT_DECORATION[..], |choices| choices);
        let is_the_one = |it: &&Decoration| matches!(all[..], [only] if only.name.as_bytes(ctx) == it.attr_name().as_bytes());
        ctx.dictionary(&[match allowed.iter().find(is_the_one) {
            Some(&only) => NamedAttr::new(ctx.name(Decoration::NAME), ctx.intern_attr(only)?),
            None => NamedAttr::new(ctx.name(ARGUMENT_DECORATIONS), ctx.dictionary(&all)?),
        }])
    }

    /// The parameters and the blocks of the function that starts here.
    fn split_function(&mut self, start: Instruction<'w>) -> Result<(Arguments, Vec<Source<'w>>)> {
        let (mut parameters, mut sources) = (Vec::new(), Vec::<Source<'w>>::new());
        let mut early = None;
        for at in instructions(self.binary, start.end(), self.binary.len() as u32) {
            let mut typed = || {
                let [ty, id] = { at.words }.array()?;
                Ok((self.index.id(id)?, self.type_numbered(ty)?))
            };
            let count = sources.len() as u32;
            match (at.opcode, sources.last_mut()) {
                (op::FUNCTION_END, _) => break,
                (op::LINE | op::NO_LINE, _) => {}
                (op::LABEL, _) => {
                    let id = self.index.id(at.words.0[0])?;
                    self.index[id].meaning = Meaning::Block(count);
                    let (phis, passed) = Default::default();
                    sources.push(Source {
                        label: at,
                        merge: None,
                        terminator: at,
                        start: if count == 0 { start.end() } else { at.end() },
                        end: at.end(),
                        has_ops: false,
                        phis,
                        passed,
                    });
                }
                (op::FUNCTION_PARAMETER, None) => {
                    parameters.push(typed().map_err(|it| at.locate(it))?)
                }
                (op::EXT_INST, None) => early = Some(at),
                (_, None) | (op::GRAPH_END_ARM, _) => {
                    return Err(at.error("it stands outside any block"));
                }
                (op::LOOP_MERGE | op::SELECTION_MERGE, Some(block)) => {
                    if block.merge.replace(at).is_some() {
                        return Err(at.error("its block has a merge instruction already"));
                    }
                }
                (op::EXT_INST, Some(block)) if is_terminator(block.terminator.opcode) => {
                    (block.end, block.has_ops) = (at.end(), true);
                }
                (_, Some(block)) if is_terminator(block.terminator.opcode) => {
                    return Err(at.error("it follows the terminator of its block"));
                }
                (opcode, Some(block)) => {
                    if opcode == op::PHI {
                        block.phis.push(typed().map_err(|it| at.locate(it))?);
                    }
                    block.has_ops |= !matches!(block.terminator.opcode, op::LABEL | op::UNDEF);
                    (block.terminator, block.end) = (at, at.end());
                }
            }
        }
        match early.filter(|_| sources.is_empty()) {
            Some(at) => Err(at.error("it stands outside any block")),
            None => Ok((parameters, sources)),
        }
    }

    /// The graph of the blocks, and the order in which they are first mentioned.
    fn survey_blocks(&mut self, sources: &mut [Source<'w>]) -> Result<(Vec<Node>, Vec<u32>)> {
        let mut nodes = Vec::from_iter(sources.iter().map(|_| Node::default()));
        let mut order = Vec::with_capacity(sources.len() * 2);
        // MLIR's writer adds a jump before each selection, which its text does not have.
        let is_from_mlir = self.binary[GENERATOR_WORD] >> 16 == MLIR_GENERATOR;
        let mut is_continue_target = vec![false; sources.len()];
        for index in 0..sources.len() {
            let Source { label, merge, terminator, .. } = sources[index];
            order.push(index as u32);
            if !sources[index].phis.is_empty() {
                self.distribute_phis(sources, index)?;
            }
            if !is_terminator(terminator.opcode) {
                return Err(label.error("its block has no terminator"));
            }
            let successors = self.successors(terminator).map_err(|it| terminator.locate(it))?;
            let merge = merge
                .map(|at| self.merge(at, terminator).map_err(|it| at.locate(it)))
                .transpose()?;
            order.extend(merge.iter().flat_map(|it| [Some(it.block), it.continue_block]).flatten());
            order.extend(&successors);
            if let Some(block) = merge.and_then(|it| it.continue_block) {
                is_continue_target[block as usize] = true;
            }
            for &target in &successors {
                nodes[target as usize].edges_in += 1;
                // The writer joins a selection to a block that only jumps to it.
                let is_jump = terminator.opcode == op::BRANCH && merge.is_none();
                let is_added = is_from_mlir && !is_continue_target[target as usize];
                nodes[target as usize].is_split |= is_jump && !is_added;
            }
            merge.into_iter().for_each(|it| nodes[it.block as usize].is_split = true);
            (nodes[index].successors, nodes[index].merge) = (successors, merge);
        }
        if nodes[0].edges_in > 0 || !sources[0].phis.is_empty() {
            return Err(sources[0].label.error("a branch leads to the first block of a function"));
        }
        nodes[0].is_split = true;
        for (node, source) in
            nodes.iter_mut().zip(&*sources).filter(|(node, _)| node.merge.is_some())
        {
            let condition =
                source.terminator.words.0.first().and_then(|&it| self.index.id(it).ok());
            let mut operands = condition.into_iter().chain(source.passed.iter().map(|it| it.1));
            let gets_op = |id: Id| {
                !self.index[id].is_in_function || self.index.instruction(id).opcode == op::UNDEF
            };
            node.is_split |= source.has_ops || operands.any(gets_op);
        }
        let mut is_listed = vec![false; nodes.len()];
        order.retain(|&block| !std::mem::replace(&mut is_listed[block as usize], true));
        Ok((nodes, order))
    }

    /// Tells the predecessors of a block what to pass to it.
    fn distribute_phis(&self, sources: &mut [Source<'w>], block: usize) -> Result<()> {
        for position in 0..sources[block].phis.len() {
            let phi = self.index.instruction(sources[block].phis[position].0);
            let mut words = Words(&phi.words.0[2..]);
            let mut next = |words: &mut Words<'_>| {
                let [value, parent] = words.array()?;
                let (value, passed) = (
                    self.index.id(value)?,
                    &mut sources[self.block_numbered(parent)? as usize].passed,
                );
                let given = passed.len() - passed.partition_point(|it| it.0 < block as u32);
                match given.checked_sub(position) {
                    Some(0) => passed.push((block as u32, value)),
                    Some(_) if passed.last() == Some(&(block as u32, value)) => {}
                    _ => return Err(Error::invalid("it needs one value for each predecessor")),
                }
                Ok(())
            };
            while !words.is_empty() {
                next(&mut words).map_err(|error| phi.locate(error))?;
            }
        }
        Ok(())
    }

    fn block_numbered(&self, number: u32) -> Result<u32> {
        let id = self.index.id(number)?;
        match self.index[id].meaning {
            Meaning::Block(block) if self.index[id].at > self.scopes.start => Ok(block),
            _ => Err(self.index.is_no(id, "a block of this function")),
        }
    }

    fn successors(&mut self, terminator: Instruction<'w>) -> Result<SmallVec<[u32; 2]>> {
        let mut words = terminator.words;
        let labels: SmallVec<[u32; 2]> = match terminator.opcode {
            op::BRANCH => {
                let target = words.word()?;
                words.finish()?;
                smallvec::smallvec![target]
            }
            op::BRANCH_CONDITIONAL => words.array::<3>()?[1..].into(),
            op::SWITCH => {
                let (_, cases) = self.switch_cases(terminator)?;
                [words.0[1]].into_iter().chain(cases.map(|(_, label)| label)).collect()
            }
            _ => SmallVec::new(),
        };
        labels.iter().map(|&label| self.block_numbered(label)).collect()
    }

    /// The type of the selector, and the value and label of each case.
    fn switch_cases(
        &mut self,
        at: Instruction<'w>,
    ) -> Result<(Type, impl Iterator<Item = (u64, u32)> + use<'w>)> {
        let mut words = at.words;
        let selector = self.index.id(words.array::<2>()?[0])?;
        let ty = self.result_type(self.index.instruction(selector))?;
        let ty = ty.filter(|&ty| ty.as_integer().is_some() && ty != Type::I1);
        let ty = ty.ok_or_else(|| self.index.is_no(selector, "an integer"))?;
        let cases = words.0.chunks_exact(if ty.bit_width() == Some(64) { 3 } else { 2 });
        Words(cases.remainder()).finish()?;
        Ok((
            ty,
            cases.map(|case| match *case {
                [low, high, label] => (u64::from(high) << 32 | u64::from(low), label),
                _ => (case[0].into(), case[1]),
            }),
        ))
    }

    fn merge(&self, at: Instruction<'w>, terminator: Instruction<'w>) -> Result<Merge> {
        let (mut words, is_loop) = (at.words, at.opcode == op::LOOP_MERGE);
        let block = self.block_numbered(words.word()?)?;
        let continue_block = is_loop.then(|| self.block_numbered(words.word()?)).transpose()?;
        let has_plain_control = match (is_loop, words.0, terminator.opcode) {
            (true, &[bits], op::BRANCH | op::BRANCH_CONDITIONAL) => {
                LoopControl::from_bits(bits).is_some()
            }
            (false, &[bits], op::BRANCH_CONDITIONAL | op::SWITCH) => {
                SelectionControl::from_bits(bits).is_some()
            }
            _ => false,
        };
        Ok(Merge { block, continue_block, has_plain_control })
    }
}

fn is_terminator(opcode: u32) -> bool {
    matches!(
        opcode,
        op::BRANCH
            ..=op::UNREACHABLE
                | op::TERMINATE_INVOCATION
                | op::IGNORE_INTERSECTION_KHR
                | op::TERMINATE_RAY_KHR
                | op::ABORT_KHR
                | op::EMIT_MESH_TASKS_EXT
    )
}
