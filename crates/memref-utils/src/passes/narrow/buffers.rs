//! `memref.view`, and the ops of any dialect that handle a narrow memref whole.

use dlti::Endianness;
use ir_attrs::{AffineOp, Error, Result, Type};
use ir_ops::dialects::arith::{ExtUIOp, MulIOp};
use ir_ops::interfaces::BufferInterface;
use ir_ops::syntax::index_list::{self, MixedIndex};
use ir_ops::{Op, OpId, Value};

use super::types::signless;
use super::{Owner, Packer, Words};
use crate::index::{self, IndexAlgebra};
use crate::ops::CastOp;
use crate::passes::geometry::{Geometry, Layout};
use crate::passes::work::{dim_of, flat_type};
use crate::ranked::Ranked;

/// Whether the op, whose role is `role`, can do the same to words.
pub(super) fn can_pack(op: Op<'_>, role: BufferInterface) -> bool {
    let is_row_major =
        |name| operand(op, name).and_then(|it| Ranked::of(op, it)).is_ok_and(Ranked::is_identity);
    match role {
        BufferInterface::Allocates { .. } | BufferInterface::Refers(_) => true,
        BufferInterface::Copies { from, to } => is_row_major(from) && is_row_major(to),
        BufferInterface::Fills { memref, .. } => is_row_major(memref),
        _ => false,
    }
}

fn operand(op: Op<'_>, name: &str) -> Result<Value> {
    let value = op.operand_group(name).and_then(<[Value]>::first);
    value.copied().ok_or_else(|| op.error(format_args!("has no operand called `{name}`")))
}

impl Packer<'_, '_> {
    /// Makes the first result of `op` a row of words. Gives how many elements they hold.
    fn resize_result(
        &mut self,
        op: OpId,
        [sizes, symbols]: [&str; 2],
        owner: Option<Owner>,
    ) -> Result<MixedIndex> {
        let (result, work) = (self.work.op(op).result(0), &mut self.work);
        let group = |name| work.op(op).operand_group(name).unwrap_or_default().to_vec();
        let (memref, numbers) = (work.ranked(result)?, [group(sizes), group(symbols)]);
        let layout = Layout::of_operands(work, memref, &numbers[0], &numbers[1])?;
        let (layout, elements, length) = self.measure(op, memref, layout)?;

        let work = &mut self.work;
        work.release_operands(op);
        work.rewriter.set_operand_group(op, sizes, &index_list::split([length]).1)?;
        if !numbers[1].is_empty() {
            work.rewriter.set_operand_group(op, symbols, &[])?;
        }
        let ty = flat_type(work.ctx, self.options.word, memref.memory_space(), 0, dim_of(length))?;
        work.rewriter.set_value_type(result, ty);
        let buffer = Words { memref: result, start: 0, owner };
        self.geometries.set(result, Geometry { layout, buffer });
        work.emit(elements)
    }

    pub(super) fn define_buffer(&mut self, op: OpId, role: BufferInterface) -> Result<()> {
        if let BufferInterface::Allocates { sizes, symbols } = role {
            self.resize_result(op, [sizes, symbols], Some(Owner::Allocation(op)))?;
        }
        Ok(())
    }

    /// The bytes that a `memref.view` shows hold its elements packed.
    pub(super) fn define_byte_view(&mut self, op: OpId) -> Result<()> {
        let (work, bits) = (&mut self.work, self.options.word_bits);
        // A word's first elements are its low bits, which must then also be its first byte.
        if bits > 8 && dlti::endianness_at(work.op(op))? == Some(Endianness::Big) {
            return Err(work.op(op).error(format_args!(
                "would have its bytes reversed in words of {bits} bits, as the target is big-endian; \
                 words of 8 bits keep their order"
            )));
        }
        let (shift, element) = (work.op(op).operand(1), work.element_of(work.op(op).result(0)));
        let is_aligned = work.congruence(shift.into()).remainder_by((bits / 8).into()) == Some(0);
        let elements = self.resize_result(op, ["sizes", ""], None)?;
        if bits > 8 && !(is_aligned && self.fills_words(elements, element)?) {
            return Err(self.work.op(op).error(format_args!(
                "is not known to start and end at a word of {bits} bits; words of 8 bits always fit"
            )));
        }
        Ok(())
    }

    fn fills_words(&mut self, elements: MixedIndex, element: Type) -> Result<bool> {
        let per_word = self.options.packing(element)?.per_word().into();
        Ok(self.work.congruence(elements).remainder_by(per_word) == Some(0))
    }

    pub(super) fn use_buffer(
        &mut self,
        op: OpId,
        role: BufferInterface,
        element: Type,
    ) -> Result<()> {
        match role {
            BufferInterface::Refers(name) => self.refer(op, name),
            BufferInterface::Copies { from, to } => {
                self.take_words(op, from, element, false)?;
                self.take_words(op, to, element, true)
            }
            BufferInterface::Fills { memref, value } => {
                self.take_words(op, memref, element, true)?;
                let word = self.repeat(operand(self.work.op(op), value)?, element)?;
                self.work.rewriter.set_operand_group(op, value, &[word])
            }
            _ => Ok(()),
        }
    }

    fn refer(&mut self, op: OpId, name: &str) -> Result<()> {
        let old = operand(self.work.op(op), name)?;
        let (mut words, work) = (self.geometry(old)?.buffer.memref, &mut self.work);
        if work.ranked(old).is_err() {
            let ty =
                work.rewriter.value_type(old).with_element_type(work.ctx, self.options.word)?;
            work.before(op);
            words = work.make(CastOp::NAME, &[words], ty)?;
        }
        work.rewriter.set_operand_group(op, name, &[words])
    }

    /// Gives `op` the words of its row-major operand `name`.
    fn take_words(&mut self, op: OpId, name: &str, element: Type, is_written: bool) -> Result<()> {
        let old = operand(self.work.op(op), name)?;
        let (geometry, work) = (self.geometry(old)?, &mut self.work);
        work.before(op);
        let sizes = work.inputs(&geometry.layout.sizes);
        let elements = index::element_count(&mut work.emitter, &sizes)?;
        let per_word = work.emitter.constant(self.options.packing(element)?.per_word().into());
        let length = work.emitter.binary(AffineOp::CeilDiv, elements, per_word)?;
        let (elements, length) = (work.emit(elements)?, work.emit(length)?);

        let Words { memref, owner, .. } = geometry.buffer;
        let is_all = match owner {
            Some(Owner::Allocation(maker)) => work.op(maker).result(0) == old,
            Some(Owner::Global(_)) => memref == old,
            None => false,
        };
        if is_written && !is_all && !self.fills_words(elements, element)? {
            return Err(Error::invalid(
                "this op writes whole words, and the last of its target may hold other elements",
            ));
        }
        let words = if is_all { memref } else { self.work.window(memref, 0, length)? };
        self.work.rewriter.set_operand_group(op, name, &[words])
    }

    /// A word with `value` as each of its elements.
    fn repeat(&mut self, value: Value, element: Type) -> Result<Value> {
        let (width, word) = (self.options.packing(element)?.element_bits(), self.options.word);
        let bits = self.convert(value, signless(width)?)?;
        let wide = self.work.make(ExtUIOp::NAME, &[bits], word)?;
        let ones = self.options.word_constant(&mut self.work, u64::MAX / ((1 << width) - 1))?;
        self.work.combine(MulIOp::NAME, wide, ones)
    }
}
