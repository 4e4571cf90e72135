//! Reading and writing one element inside its word.

use ir_attrs::{Error, Result, Type};
use ir_ops::dialects::arith::{self, AtomicRMWKind as Rmw};
use ir_ops::dialects::builtin::UnrealizedConversionCastOp;
use ir_ops::interfaces::AccessKind;
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{BlockId, InsertPoint, Op, Value};

use super::types::signless;
use super::{EmulateNarrowTypes, Packer};
use crate::index::Place;
use crate::ops::{AtomicRMWOp, AtomicYieldOp, GenericAtomicRMWOp, LoadOp, StoreOp};
use crate::passes::access::Access;
use crate::passes::work::Work;

/// The bits of one element.
#[derive(Clone, Copy)]
pub(super) struct Field {
    element: Type,
    words: Value,
    index: Value,
    bit: MixedIndex,
    /// `bit` as a word, unless it is known to be 0.
    shift: Option<Value>,
}

/// Whether the pass knows all that the access `op` does, so that it can do the same to a word.
pub(super) fn can_pack(op: Op<'_>, access: Access) -> bool {
    access.is_replaceable(op)
        || AtomicRMWOp::cast(op).is_some()
        || GenericAtomicRMWOp::cast(op).is_some()
}

impl Packer<'_, '_> {
    pub(super) fn access(&mut self, access: Access, element: Type) -> Result<()> {
        let (geometry, op) = (self.geometry(access.memref)?, self.work.op(access.op));
        let result = op.results().first().copied();
        let indices = access.indices(&mut self.work)?;
        let place = self.locate(&geometry, element, &indices)?;
        if access.kind == AccessKind::Hint {
            // The program means the same without a hint that cannot take the words.
            if !access.retarget(&mut self.work, geometry.buffer.memref, &[place.word])? {
                self.work.erase_later(access.op);
            }
            return Ok(());
        }
        let field = self.field(element, geometry.buffer.memref, place)?;
        let word = match (access.kind, access.stored) {
            (AccessKind::Write, Some(value)) => self.store(field, value).map(|()| None)?,
            (AccessKind::Update, Some(operand)) => Some(self.atomic(field, access, operand)?),
            (AccessKind::Update, None) => Some(self.generic_atomic(field, access)?),
            _ => Some(self.load_word(field)?),
        };
        if let Some((word, result)) = word.zip(result) {
            let value = self.extract(field, word)?;
            self.work.replace_later(result, value);
        }
        self.work.erase_later(access.op);
        Ok(())
    }

    pub(super) fn field(
        &mut self,
        element: Type,
        words: Value,
        place: Place<MixedIndex>,
    ) -> Result<Field> {
        let shift = match place.bit {
            MixedIndex::Static(0) => None,
            MixedIndex::Static(bit) => {
                Some(self.options.word_constant(&mut self.work, bit.cast_unsigned())?)
            }
            MixedIndex::Dynamic(bit) => {
                Some(self.work.make(arith::IndexCastOp::NAME, &[bit], self.options.word)?)
            }
        };
        Ok(Field { element, words, index: self.work.value(place.word)?, bit: place.bit, shift })
    }

    pub(super) fn load_word(&mut self, field: Field) -> Result<Value> {
        self.work.make(LoadOp::NAME, &[field.words, field.index], self.options.word)
    }

    pub(super) fn store(&mut self, field: Field, value: Value) -> Result<()> {
        let (others, bits) = (self.others(field)?, self.position(field, value)?);
        self.options.update_word(&mut self.work, (field.words, field.index), others, bits)
    }

    /// The element in `word`.
    pub(super) fn extract(&mut self, field: Field, mut word: Value) -> Result<Value> {
        if let Some(shift) = field.shift {
            word = self.work.make(arith::ShRUIOp::NAME, &[word, shift], self.options.word)?;
        }
        let bits = self.work.make(arith::TruncIOp::NAME, &[word], bits_of(field.element)?)?;
        self.convert(bits, field.element)
    }

    /// `word` with `value` in place of the element.
    fn insert(&mut self, field: Field, word: Value, value: Value) -> Result<Value> {
        let (others, bits) = (self.others(field)?, self.position(field, value)?);
        let cleared = self.work.make(arith::AndIOp::NAME, &[word, others], self.options.word)?;
        self.work.make(arith::OrIOp::NAME, &[cleared, bits], self.options.word)
    }

    /// A word that holds `value` as the element, and zeros around it.
    fn position(&mut self, field: Field, value: Value) -> Result<Value> {
        let bits = self.convert(value, bits_of(field.element)?)?;
        let wide = self.work.make(arith::ExtUIOp::NAME, &[bits], self.options.word)?;
        field.shift.map_or(Ok(wide), |shift| {
            self.work.make(arith::ShLIOp::NAME, &[wide, shift], self.options.word)
        })
    }

    /// The mask of the element's neighbours.
    fn others(&mut self, field: Field) -> Result<Value> {
        let ones = (1u64 << field.element.bit_width().unwrap_or(0)) - 1;
        let (MixedIndex::Dynamic(_), Some(shift)) = (field.bit, field.shift) else {
            let bit = field.bit.constant(&self.work.rewriter).unwrap_or(0);
            return self.options.word_constant(&mut self.work, !(ones << bit));
        };
        let (ones, all) = (
            self.options.word_constant(&mut self.work, ones)?,
            self.options.word_constant(&mut self.work, u64::MAX)?,
        );
        let own = self.work.make(arith::ShLIOp::NAME, &[ones, shift], self.options.word)?;
        self.work.make(arith::XOrIOp::NAME, &[own, all], self.options.word)
    }

    /// The word that an `atomic_rmw` of the element finds.
    fn atomic(&mut self, field: Field, access: Access, operand: Value) -> Result<Value> {
        let kind = AtomicRMWOp::cast(self.work.op(access.op)).map(AtomicRMWOp::kind).transpose()?;
        let combiner = kind.map_or(Ok(None), combiner)?;
        self.update(field, |this, _, old| match combiner {
            Some(name) => this.work.make(name, &[old, operand], field.element),
            None => Ok(operand),
        })
    }

    /// The word that a `generic_atomic_rmw` of the element gives. Its body moves to the new op.
    fn generic_atomic(&mut self, field: Field, access: Access) -> Result<Value> {
        let body = self.work.op(access.op).region(0);
        let (argument, mut ops) =
            (body.arguments()[0], body.ops().map(|op| op.id()).collect::<Vec<_>>());
        let yielded = ops.pop().and_then(|end| self.work.op(end).operands().first().copied());
        self.update(field, |this, block, old| {
            for &op in &ops {
                this.work.rewriter.insert_op(op, InsertPoint::End(block))?;
            }
            this.work.replace_later(argument, old);
            Ok(yielded.unwrap_or(old))
        })
    }

    /// Replaces the element with what `change` makes of it, in one atomic update of its word.
    fn update(
        &mut self,
        field: Field,
        change: impl FnOnce(&mut Self, BlockId, Value) -> Result<Value>,
    ) -> Result<Value> {
        let (ctx, rewriter) = (self.work.ctx, &mut self.work.rewriter);
        let made = GenericAtomicRMWOp::build(ctx, field.words, &[field.index]).create(rewriter)?;
        let (outside, result) = (rewriter.insertion_point(), rewriter.op(made).result(0));
        let block = rewriter.start_block(rewriter.op(made).region(0).id(), &[self.options.word]);
        let word = rewriter.block(block).arguments()[0];
        let old = self.extract(field, word)?;
        let new = change(self, block, old)?;
        let word = self.insert(field, word, new)?;
        AtomicYieldOp::build(ctx, word).create(&mut self.work.rewriter)?;
        self.work.rewriter.set_insertion_point(outside);
        Ok(result)
    }

    /// The same bits as another type. `arith` knows no signed or unsigned integers.
    pub(super) fn convert(&mut self, value: Value, to: Type) -> Result<Value> {
        match self.work.rewriter.value_type(value) {
            from if from == to => Ok(value),
            from if from.as_float().or(to.as_float()).is_some() => {
                self.work.make(arith::BitcastOp::NAME, &[value], to)
            }
            _ => self.work.make(UnrealizedConversionCastOp::NAME, &[value], to),
        }
    }
}

impl EmulateNarrowTypes {
    pub(super) fn word_constant(self, work: &mut Work<'_, '_>, bits: u64) -> Result<Value> {
        let spare = 64 - self.word_bits;
        work.constant(work.ctx.integer_attr(self.word, (bits << spare).cast_signed() >> spare)?)
    }

    /// Keeps the bits of `others` in a word, and sets `bits` among the rest.
    pub(super) fn update_word(
        self,
        work: &mut Work<'_, '_>,
        (words, index): (Value, Value),
        others: Value,
        bits: Value,
    ) -> Result<()> {
        if !self.atomic_stores {
            let old = work.make(LoadOp::NAME, &[words, index], self.word)?;
            let kept = work.combine(arith::AndIOp::NAME, old, others)?;
            let new = work.combine(arith::OrIOp::NAME, kept, bits)?;
            return StoreOp::build(work.ctx, new, words, &[index])
                .create(&mut work.rewriter)
                .map(drop);
        }
        for (kind, bits) in [(Rmw::Andi, others), (Rmw::Ori, bits)] {
            let update = AtomicRMWOp::build(work.ctx, bits, words, &[index], kind);
            update.result_types(&[self.word]).create(&mut work.rewriter)?;
        }
        Ok(())
    }
}

fn bits_of(element: Type) -> Result<Type> {
    signless(element.bit_width().unwrap_or(0))
}

/// The op that combines the old element with the operand. An assignment has none.
fn combiner(kind: Rmw) -> Result<Option<&'static str>> {
    Ok(Some(match kind {
        Rmw::Assign => return Ok(None),
        Rmw::Addf => arith::AddFOp::NAME,
        Rmw::Addi => arith::AddIOp::NAME,
        Rmw::Andi => arith::AndIOp::NAME,
        Rmw::Maximumf => arith::MaximumFOp::NAME,
        Rmw::Maxnumf => arith::MaxNumFOp::NAME,
        Rmw::Maxs => arith::MaxSIOp::NAME,
        Rmw::Maxu => arith::MaxUIOp::NAME,
        Rmw::Minimumf => arith::MinimumFOp::NAME,
        Rmw::Minnumf => arith::MinNumFOp::NAME,
        Rmw::Mins => arith::MinSIOp::NAME,
        Rmw::Minu => arith::MinUIOp::NAME,
        Rmw::Mulf => arith::MulFOp::NAME,
        Rmw::Muli => arith::MulIOp::NAME,
        Rmw::Ori => arith::OrIOp::NAME,
        Rmw::Xori => arith::XOrIOp::NAME,
        _ => return Err(Error::invalid(format!("`{kind}` has no known form for packed elements"))),
    }))
}
