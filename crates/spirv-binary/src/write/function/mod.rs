//! Functions and graphs. The blocks are written first, and the phis are then put into them.

mod blocks;

use ir_attrs::{Attr, DialectAttr, Dictionary, Result, Type};
use ir_ops::{BlockId, Module, Op};
use rustc_hash::FxHashMap;
use spirv_attrs::enums::Decoration;
use spirv_attrs::generic::{argument_decorations, decoration_named};
use spirv_attrs::ops::{FuncOp, GraphARMOp, GraphOutputsARMOp};

use super::instruction::Action;
use super::{Operands, Section, Writer, blame, no_form};
use crate::opcode as op;

/// The function that is being written.
#[derive(Default)]
pub(super) struct Body {
    pub code: Section,
    /// These go to the start of the first block.
    pub variables: Section,
    /// By the index of each block of the module.
    blocks: Vec<BlockState>,
    /// The label of the block that is being written.
    label: u32,
    /// Where in `code` the phis of a block go.
    gaps: Vec<(usize, BlockId)>,
    edges: Vec<Edge>,
    /// The ids that the edges pass.
    passed: Vec<u32>,
    /// The blocks that `spirv.Label` ops name, once they are needed.
    named: Option<FxHashMap<Attr, BlockId>>,
}

#[derive(Clone, Copy, Default)]
struct BlockState {
    /// 0 until it is needed.
    label: u32,
    is_written: bool,
    /// Whether it waits for the rest of its construct.
    is_delayed: bool,
    is_continue_target: bool,
    /// Its last edge, counted from 1.
    last_edge: u32,
}

/// A way into a block that has arguments.
#[derive(Clone, Copy)]
struct Edge {
    parent: u32,
    /// Where its values start in [`Body::passed`].
    start: usize,
    /// As [`BlockState::last_edge`].
    previous: u32,
}

impl Body {
    pub(super) fn new(module: &Module<'_>) -> Self {
        Self { blocks: vec![BlockState::default(); module.block_index_bound()], ..Self::default() }
    }
}

impl<'m> Writer<'m> {
    pub(super) fn write_function(&mut self, op: FuncOp<'m>) -> Result<()> {
        let (ctx, function, id) = (self.ctx, op.function()?, self.symbol_id(op.sym_name()?)?);
        let result =
            self.type_id(function.ty().results().first().copied().unwrap_or(Type::NONE))?;
        let head = [result, id, op.function_control()?.bits(), self.type_id(op.function_type()?)?];
        let mut out = Section::default();
        out.push(op::FUNCTION, &head)?;
        if let Some(linkage) = FuncOp::LINKAGE_ATTRIBUTES.raw(op) {
            self.decorate_with(id, None, Decoration::LinkageAttributes, linkage)?;
        }
        self.decorate_function(id, op.op())?;
        let arguments = op.body().arguments();
        for (index, &ty) in function.ty().inputs().iter().enumerate() {
            let id = match arguments.get(index) {
                Some(&value) => self.result_id(value),
                None => self.fresh_id(),
            };
            out.push(op::FUNCTION_PARAMETER, &[self.type_id(ty)?, id])?;
            let attrs = function.argument_attrs(index);
            if let Some(&decoration) =
                attrs.get(ctx, Decoration::NAME).and_then(|it| it.downcast(ctx))
            {
                self.decorate_with(id, None, decoration, Attr::UNIT)?;
            }
            self.decorate(id, None, argument_decorations(ctx, attrs).unwrap_or_default())?;
        }
        if op.body().is_empty() {
            self.out.prototypes.0.append(&mut out.0);
            return self.out.prototypes.push(op::FUNCTION_END, &[]);
        }
        self.out.functions.0.append(&mut out.0);
        self.write_blocks(op.op())?;
        self.assemble_body()?;
        self.out.functions.push(op::FUNCTION_END, &[])
    }

    /// As in MLIR, a function may have attributes that are no decorations.
    fn decorate_function(&mut self, id: u32, op: Op<'m>) -> Result<()> {
        let ctx = self.ctx;
        let mut attrs = op.discardable_attributes().entries(ctx).to_vec();
        attrs.retain(|it| it.name.as_str(ctx).and_then(decoration_named).is_some());
        let attrs = if attrs.is_empty() { Dictionary::EMPTY } else { ctx.dictionary(&attrs)? };
        self.decorate(id, None, attrs)
    }

    fn assemble_body(&mut self) -> Result<()> {
        const LABEL_WORDS: usize = 2;
        let (code, mut gaps) =
            (std::mem::take(&mut self.body.code), std::mem::take(&mut self.body.gaps));
        self.out.functions.0.extend_from_slice(&code.0[..LABEL_WORDS]);
        self.out.functions.0.append(&mut self.body.variables.0);
        let mut copied = LABEL_WORDS;
        for (at, block) in gaps.drain(..) {
            self.out.functions.0.extend_from_slice(&code.0[copied..at]);
            self.write_phis(block)?;
            copied = at;
        }
        self.out.functions.0.extend_from_slice(&code.0[copied..]);
        (self.body.code, self.body.gaps, self.body.named) = (code, gaps, None);
        self.body.code.0.clear();
        Ok(())
    }

    fn write_phis(&mut self, block: BlockId) -> Result<()> {
        let edge = |number: u32| self.body.edges.get((number as usize).wrapping_sub(1)).copied();
        let last = edge(self.body.blocks[block.index()].last_edge);
        let edges = Vec::from_iter(std::iter::successors(last, |it| edge(it.previous)));
        for (index, &argument) in self.ir.block(block).arguments().iter().enumerate() {
            let ty = self.type_id(self.ir.value_type(argument))?;
            let mut words = Operands::from_slice(&[ty, self.result_id(argument)]);
            words.extend(
                edges.iter().rev().flat_map(|it| [self.body.passed[it.start + index], it.parent]),
            );
            self.out.functions.push(op::PHI, &words)?;
        }
        Ok(())
    }

    pub(super) fn write_graph(&mut self, op: GraphARMOp<'m>) -> Result<()> {
        let (signature, id) = (op.function()?.ty(), self.symbol_id(op.sym_name()?)?);
        let block = op.body().entry().filter(|_| op.body().has_one_block());
        let block = block.ok_or_else(|| no_form("a graph has one block"))?;
        let mut words = Operands::from_slice(&[signature.inputs().len() as u32]);
        self.push_types(&mut words, signature.inputs().iter().chain(signature.results()))?;
        let ty = self.declare_once(op::TYPE_GRAPH_ARM, None, &words)?;
        self.body.code.push(op::GRAPH_ARM, &[ty, id])?;
        self.decorate_function(id, op.op())?;
        for (index, &input) in (0..).zip(block.arguments()) {
            let ty = self.type_id(self.ir.value_type(input))?;
            let words = [ty, self.result_id(input), self.word_constant(index)?];
            self.body.code.push(op::GRAPH_INPUT_ARM, &words)?;
        }
        for op in block.ops() {
            if op.name() != GraphOutputsARMOp::NAME {
                self.write_instruction(op, Action::of(op)).map_err(|error| blame(op, error))?;
                continue;
            }
            for (index, &output) in (0..).zip(op.operands()) {
                let words = [self.value_id(output)?, self.word_constant(index)?];
                self.body.code.push(op::GRAPH_SET_OUTPUT_ARM, &words)?;
            }
        }
        if !self.body.variables.0.is_empty() {
            return Err(no_form("a graph has no variables"));
        }
        self.out.graphs.0.append(&mut self.body.code.0);
        self.out.graphs.push(op::GRAPH_END_ARM, &[])
    }
}
