//! Numbering a function, and turning the arguments of its blocks into `phi`s.

use ir_attrs::{Name, Result};
use ir_dialects::llvm::{BlockTagOp, FuncOp};
use ir_ops::interfaces::Branch;
use ir_ops::{Block, BlockId, Module, Op, OpId, Region, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::export::Writer;
use crate::export::opcode::Opcode;
use crate::export::text::{Piece, put};

pub(in crate::export) struct Blocks {
    labels: Vec<u32>,
    is_evaluated: Vec<bool>,
    tags: FxHashMap<(Name, u32), u32>,
    /// A `phi` has one value for each predecessor. So a further edge from a terminator to the same
    /// block goes through a block of its own, whose label is here under the edge's position.
    detours: FxHashMap<(OpId, usize), u32>,
}

impl Blocks {
    pub fn new(module: &Module<'_>) -> Self {
        let count = module.block_index_bound();
        Self {
            labels: vec![0; count],
            is_evaluated: vec![false; count],
            tags: <_>::default(),
            detours: <_>::default(),
        }
    }

    pub fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    /// The label of the block of `function` that has `tag`.
    pub fn tagged(&self, function: Name, tag: u32) -> Option<u32> {
        self.tags.get(&(function, tag)).copied()
    }
}

/// Where the successor of a terminator at some position leads.
pub(super) struct Successor<'m>(pub Op<'m>, pub usize);

impl Piece for Successor<'_> {
    fn put(self, w: &mut Writer<'_>) {
        let Self(op, position) = self;
        let direct = w.blocks.labels[op.successors()[position].index()];
        put!(w, "label %", w.blocks.detours.get(&(op.id(), position)).copied().unwrap_or(direct));
    }
}

/// An edge to a block that has arguments.
#[derive(Clone, Copy)]
struct Edge<'m> {
    from: u32,
    to: BlockId,
    values: &'m [Value],
    detour: Option<u32>,
    terminator: Op<'m>,
}

impl<'m> Writer<'m> {
    /// Folds the constants of a function, and numbers the rest.
    pub(in crate::export) fn plan(&mut self, function: FuncOp<'m>) -> Result<()> {
        let body = function.body();
        // A search reaches each block after those that dominate it.
        let mut pending = Vec::new();
        for start in body.blocks() {
            pending.push(start.id());
            while let Some(block) = pending.pop() {
                if !std::mem::replace(&mut self.blocks.is_evaluated[block.index()], true) {
                    let block = self.module.block(block);
                    block.ops().try_for_each(|op| self.evaluate(op))?;
                    pending.extend(block.successors());
                }
            }
        }

        let mut next = self.number(body.arguments(), 0);
        for block in body.blocks() {
            let label = next;
            self.blocks.labels[block.id().index()] = label;
            next = self.number(block.arguments(), label + 1);
            for op in block.ops() {
                next = self.number(op.results(), next);
                if let Some(tag) = BlockTagOp::cast(op) {
                    self.blocks
                        .tags
                        .insert((function.sym_name()?, tag.tag()?.get(self.ctx).id), label);
                }
            }
        }
        body.blocks()
            .filter_map(Block::last_op)
            .fold(next, |next, op| self.number_detours(op, next));
        Ok(())
    }

    #[inline]
    fn number(&mut self, values: &[Value], next: u32) -> u32 {
        values.iter().fold(next, |next, &value| self.values.number(value, next))
    }

    fn number_detours(&mut self, terminator: Op<'m>, mut next: u32) -> u32 {
        let successors = terminator.successors();
        // An `indirectbr` jumps to the very block whose address it is given.
        if matches!(successors, [] | [_])
            || matches!(successors, [a, b] if a != b)
            || self.opcodes.of(terminator) == Opcode::IndirectBr
        {
            return next;
        }
        let mut seen = FxHashSet::default();
        for (position, &successor) in successors.iter().enumerate() {
            let arguments = self.module.block(successor).arguments().len() as u32;
            if arguments > 0 && !seen.insert(successor) {
                self.blocks.detours.insert((terminator.id(), position), next);
                next += 1 + arguments;
            }
        }
        next
    }

    /// The edges that carry values, in the order of the text.
    fn edges(&mut self, body: Region<'m>) -> Result<Vec<Edge<'m>>> {
        let (module, mut edges) = (self.module, Vec::new());
        for block in body.blocks() {
            let has_arguments =
                |&successor: &BlockId| !module.block(successor).arguments().is_empty();
            let Some(terminator) =
                block.last_op().filter(|op| op.successors().iter().any(has_arguments))
            else {
                continue;
            };
            let all = Branch::cast(terminator).and_then(Branch::edges);
            let all = all.ok_or_else(|| crate::export::unwritable(terminator))?;
            let from = self.blocks.labels[block.id().index()];
            for (position, (to, values)) in
                all.into_iter().enumerate().filter(|(_, edge)| has_arguments(&edge.0))
            {
                let detour = self.blocks.detours.get(&(terminator.id(), position)).copied();
                edges.push(Edge { from, to, values, detour, terminator });
            }
        }
        Ok(edges)
    }

    pub(super) fn body(&mut self, body: Region<'m>) -> Result<()> {
        let edges = self.edges(body)?;
        // By block, and for each in MLIR's order: the detours and then the rest, both from last to first.
        let mut incoming = Vec::from_iter(edges.iter().rev());
        incoming.sort_by_key(|edge| (self.blocks.labels[edge.to.index()], edge.detour.is_none()));
        let mut incoming = incoming.as_slice();
        for block in body.blocks() {
            if !block.is_entry() {
                put!(self, "\n", self.blocks.labels[block.id().index()], ":\n");
                let count = incoming.iter().take_while(|edge| edge.to == block.id()).count();
                self.phis(block, &incoming[..count])?;
                incoming = &incoming[count..];
            }
            block.ops().try_for_each(|op| self.instruction(op))?;
        }
        edges.iter().try_for_each(|edge| self.detour(edge))
    }

    fn phis(&mut self, block: Block<'m>, incoming: &[&Edge<'m>]) -> Result<()> {
        for (index, &argument) in block.arguments().iter().enumerate() {
            put!(self, "  ", argument, " = phi ", self.module.value_type(argument));
            for (count, edge) in incoming.iter().enumerate() {
                put!(self, if count == 0 { " [ " } else { ", [ " });
                match (edge.detour, edge.values.get(index)) {
                    (Some(label), _) => {
                        put!(self, "%", label + 1 + index as u32, ", %", label, " ]")
                    }
                    (None, Some(&value)) => put!(self, value, ", %", edge.from, " ]"),
                    (None, None) => self.fail("passes too few values to a block"),
                }
                self.checked(edge.terminator)?;
            }
            put!(self, "\n");
        }
        Ok(())
    }

    fn detour(&mut self, edge: &Edge<'m>) -> Result<()> {
        let Some(label) = edge.detour else { return Ok(()) };
        put!(self, "\n", label, ":\n");
        for (number, &value) in (label + 1..).zip(edge.values) {
            put!(self, "  %", number, " = phi ", self.module.value_type(value));
            put!(self, " [ ", value, ", %", edge.from, " ]\n");
        }
        put!(self, "  br label %", self.blocks.labels[edge.to.index()]);
        self.debug_location(edge.terminator);
        put!(self, "\n");
        self.checked(edge.terminator)
    }
}
