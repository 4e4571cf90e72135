//! What each SSA value is written as.

use ir_attrs::Result;
use ir_ops::{Module, Op, Value};

use super::constant::Constant;
use super::opcode::{Cast, Opcode};
use super::text::{Piece, put};
use super::{Writer, blame};

#[derive(Clone, Default)]
enum Slot {
    /// The result of an instruction, or an argument, before it has its number.
    #[default]
    Unnumbered,
    Numbered(u32),
    Constant(Constant),
    /// The result of a cast that changes nothing.
    Same(Value),
}

pub(super) struct Values(Vec<Slot>);

impl Values {
    pub fn new(module: &Module<'_>) -> Self {
        Self(vec![Slot::Unnumbered; module.value_index_bound()])
    }

    #[inline]
    pub fn constant(&self, value: Value) -> Option<&Constant> {
        match &self.0[value.index()] {
            Slot::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    /// Forgets a constant that has no further use, so that its last user can change it in place.
    pub fn release(&mut self, value: Value) {
        self.0[value.index()] = Slot::Same(value);
    }

    /// Gives `value` the number `next`, unless it needs none, and returns the number after that.
    #[inline]
    pub fn number(&mut self, value: Value, next: u32) -> u32 {
        match &mut self.0[value.index()] {
            slot @ Slot::Unnumbered => {
                *slot = Slot::Numbered(next);
                next + 1
            }
            _ => next,
        }
    }

    /// Whether an instruction computes `value`.
    #[inline]
    pub fn is_computed(&self, value: Value) -> bool {
        matches!(self.0[value.index()], Slot::Unnumbered | Slot::Numbered(_))
    }

    fn source(&self, mut value: Value) -> Value {
        while let Slot::Same(source) = self.0[value.index()]
            && source != value
        {
            value = source;
        }
        value
    }
}

impl<'m> Writer<'m> {
    /// Finds out whether the result of `op` needs an instruction. Its operands have been seen,
    /// unless no path leads to it.
    pub(super) fn evaluate(&mut self, op: Op<'m>) -> Result<()> {
        let &[result] = op.results() else { return Ok(()) };
        if !op.operands().iter().all(|&operand| self.values.constant(operand).is_some()) {
            if let [operand] = *op.operands()
                && op.operand_type(0) == op.result_types()[0]
                && matches!(self.opcodes.of(op), Opcode::Cast(Cast::Bits | Cast::AddrSpace))
                && let source = self.values.source(operand)
                && source != result
            {
                self.values.0[result.index()] = Slot::Same(source);
            }
            return Ok(());
        }
        let folded = self.folder.fold(op, self.opcodes.of(op), &mut self.values);
        let located = |fault: ir_attrs::Error| match fault.subject() {
            Some(_) => fault,
            None => blame(op, &fault),
        };
        if let Some(constant) = folded.map_err(located)? {
            self.values.0[result.index()] = Slot::Constant(constant);
        }
        Ok(())
    }
}

impl Piece for Value {
    #[inline]
    fn put(self, w: &mut Writer<'_>) {
        match &w.values.0[w.values.source(self).index()] {
            &Slot::Numbered(number) => put!(w, "%", number),
            Slot::Constant(constant) => put!(w, &constant.clone()),
            _ => w.fail("uses a value from outside its function"),
        }
    }
}

/// A value after its type.
#[derive(Clone, Copy)]
pub(super) struct Typed(pub Value);

impl Piece for Typed {
    #[inline]
    fn put(self, w: &mut Writer<'_>) {
        put!(w, w.module.value_type(self.0), " ", self.0);
    }
}

pub(super) fn typed(values: &[Value]) -> impl Iterator<Item = Typed> {
    values.iter().copied().map(Typed)
}
