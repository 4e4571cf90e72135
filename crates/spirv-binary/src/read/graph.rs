//! ARM's graphs: straight runs of instructions between numbered inputs and outputs.

use ir_attrs::{Error, ErrorKind, Result};
use ir_ops::{InsertPoint, OpState};
use spirv_attrs::ops::{GraphARMOp, GraphEntryPointARMOp, GraphOutputsARMOp};

use super::index::Id;
use super::values::FUNCTION_SCOPE;
use super::{Reader, loc_of};
use crate::opcode as op;
use crate::words::{Instruction, instructions};

impl<'w> Reader<'_, 'w> {
    pub(super) fn read_graph_entry(&mut self, at: Instruction<'w>) -> Result<()> {
        let (ctx, mut state) = (self.ctx, OpState::new(self.ctx, GraphEntryPointARMOp::NAME));
        let (graph, interface) = self.read_interface(&mut state, at.words, op::GRAPH_ARM)?;
        state.set(ctx, GraphEntryPointARMOp::FN, graph)?;
        state.set(ctx, GraphEntryPointARMOp::INTERFACE, interface)?;
        self.add_outer(state, at).map(drop)
    }

    pub(super) fn read_graph(&mut self, start: Instruction<'w>) -> Result<()> {
        let ctx = self.ctx;
        let [signature, id] = { start.words }.array()?;
        let (signature, id) = (self.index.id(signature)?, self.index.id(id)?);
        let ty = self.type_of(signature)?;
        let graph =
            ty.as_function(ctx).ok_or_else(|| self.index.is_no(signature, "a graph type"))?;
        let mut state = OpState::new(ctx, GraphARMOp::NAME);
        state.set(ctx, GraphARMOp::ENTRY_POINT, self.entry_points.contains(&id))?;
        state.set(ctx, GraphARMOp::SYM_NAME, self.symbol(id))?;
        state.set(ctx, GraphARMOp::FUNCTION_TYPE, ty)?;
        self.decorate(id, &mut state)?;

        self.index.spend(graph.inputs().len() + graph.results().len())?;
        (self.block, self.line) = (self.module.create_block(graph.inputs()), None);
        (self.scopes.start, self.scopes.block, self.scopes.scope) = (start.at, 0, FUNCTION_SCOPE);
        let mut outputs = vec![None; graph.results().len()];
        let all = instructions(self.binary, start.end(), self.binary.len() as u32);
        for at in all.take_while(|at| at.opcode != op::GRAPH_END_ARM) {
            self.read_in_graph(at, &mut outputs).map_err(|error| at.locate(error))?;
        }
        for output in outputs {
            self.push_operand(output.ok_or_else(|| Error::invalid("an output is never set"))?)?;
        }
        self.add_state(OpState::new(ctx, GraphOutputsARMOp::NAME))?;
        let body = self.module.create_region();
        self.module.append_block(body, self.block)?;
        (state.regions, state.loc) = (vec![body], loc_of(start));
        let graph = self.module.create_op(state)?;
        self.module.insert_op(graph, InsertPoint::End(self.top))
    }

    fn read_in_graph(&mut self, at: Instruction<'w>, outputs: &mut [Option<Id>]) -> Result<()> {
        let no_such =
            |what| Error::invalid(format!("its index is no constant below the number of {what}"));
        match (at.opcode, at.words.0) {
            (op::GRAPH_INPUT_ARM, &[_, id, index]) => {
                let index = self.count(index)?;
                let inputs = self.module.block(self.block).arguments();
                let &input = index
                    .and_then(|it| inputs.get(it as usize))
                    .ok_or_else(|| no_such("inputs"))?;
                self.define(self.index.id(id)?, input);
                Ok(())
            }
            (op::GRAPH_SET_OUTPUT_ARM, &[value, index]) => {
                let output = self.count(index)?.and_then(|it| outputs.get_mut(it as usize));
                *output.ok_or_else(|| no_such("outputs"))? = Some(self.index.id(value)?);
                Ok(())
            }
            (op::GRAPH_INPUT_ARM | op::GRAPH_SET_OUTPUT_ARM, _) => {
                let message = "only whole inputs and outputs of a graph can be read";
                Err(Error::new(ErrorKind::Unsupported, message))
            }
            _ => self.read_instruction(at),
        }
    }
}
