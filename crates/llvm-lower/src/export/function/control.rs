//! Branches and landing pads.

use ir_attrs::{Result, WideInt};
use ir_dialects::llvm::{BrOp, Clause, CondBrOp, IndirectBrOp, LandingpadOp, SwitchOp};

use super::blocks::Successor;
use crate::export::Writer;
use crate::export::text::{List, put};
use crate::export::values::Typed;

impl<'m> Writer<'m> {
    pub(super) fn jump(&mut self, op: BrOp<'m>) -> Result<()> {
        put!(
            self,
            "br ",
            Successor(op.op(), 0),
            op.loop_annotation()?.map(|it| (", !llvm.loop ", it))
        );
        Ok(())
    }

    pub(super) fn branch(&mut self, op: CondBrOp<'m>) -> Result<()> {
        put!(
            self,
            "br ",
            Typed(op.condition()),
            ", ",
            Successor(op.op(), 0),
            ", ",
            Successor(op.op(), 1)
        );
        self.branch_weights(op.branch_weights()?);
        put!(self, op.loop_annotation()?.map(|it| (", !llvm.loop ", it)));
        Ok(())
    }

    pub(super) fn switch(&mut self, op: SwitchOp<'m>) -> Result<()> {
        put!(self, "switch ", Typed(op.value()), ", ", Successor(op.op(), 0), " [\n");
        if let Some(cases) = op.case_values()?.and_then(|it| it.as_elements(self.ctx)) {
            let values = cases.values::<WideInt>().map_err(|error| op.locate(error))?;
            for (position, value) in (1..op.successors().len()).zip(values) {
                put!(
                    self,
                    "    ",
                    op.operand_type(0),
                    " ",
                    &value,
                    ", ",
                    Successor(op.op(), position),
                    "\n"
                );
            }
        }
        put!(self, "  ]");
        self.branch_weights(op.branch_weights()?);
        Ok(())
    }

    pub(super) fn indirect_jump(&mut self, op: IndirectBrOp<'m>) {
        let successors =
            (0..op.op().successors().len()).map(|position| Successor(op.op(), position));
        put!(self, "indirectbr ", Typed(op.addr()), ", [", List(successors), "]");
    }

    pub(super) fn landing_pad(&mut self, op: LandingpadOp<'m>) -> Result<()> {
        put!(self, "landingpad ", op.result_types()[0], op.cleanup()?.then_some(" cleanup"));
        for clause in op.clauses() {
            let (word, value) = match clause {
                Clause::Catch(value) => (" catch ", value),
                Clause::Filter(value) => (" filter ", value),
            };
            if self.values.constant(value).is_none() {
                return Err(op.error("needs constants as its clauses"));
            }
            put!(self, word, Typed(value));
        }
        Ok(())
    }
}
