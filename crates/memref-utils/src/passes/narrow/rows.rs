//! Reading and writing a row of narrow elements inside its words.

use ir_attrs::{AffineExpr, AffineOp, Result, Type};
use ir_ops::Value;
use ir_ops::dialects::arith::{
    AddIOp, AndIOp, CmpIOp, CmpIPredicate, ExtSIOp, ExtUIOp, IndexCastOp, OrIOp, SelectOp, ShLIOp,
    ShRUIOp, TruncIOp, XOrIOp,
};
use ir_ops::interfaces::{VectorJob, VectorRow};
use ir_ops::syntax::index_list::MixedIndex;

use super::types::signless;
use super::{EmulateNarrowTypes, Packer, Words};
use crate::index::IndexAlgebra;
use crate::passes::vectors::{Extent, Row, VectorAccess};
use crate::passes::work::Work;

impl Packer<'_, '_> {
    pub(super) fn vector_access(&mut self, vector: &VectorAccess) -> Result<()> {
        let (geometry, options) = (self.geometry(vector.access.memref)?, self.options);
        vector.split(&mut self.work, &geometry.layout, |work, row| {
            PackedRow::new(work, options, geometry.buffer, row)?.run()
        })
    }
}

/// How a row lies in a vector of words.
#[derive(Clone, Copy)]
enum Fit {
    /// It starts after this many elements of the first.
    After(i64),
    /// It starts at the bit that every lane of this vector holds.
    Shifted(Value),
    /// Each lane has a word of its own, at `indices`, and starts at the bit in `shifts`.
    Apart { indices: Value, shifts: Value },
}

struct PackedRow<'w, 'm, 'c> {
    work: &'w mut Work<'m, 'c>,
    options: EmulateNarrowTypes,
    row: Row,
    /// The signless integer that is as wide as an element.
    bits: Type,
    per_word: i64,
    memref: Value,
    /// The index of the first word.
    first: AffineExpr,
    /// How many words the row may reach.
    count: Extent,
    fit: Fit,
}

impl<'w, 'm, 'c> PackedRow<'w, 'm, 'c> {
    fn new(
        work: &'w mut Work<'m, 'c>,
        options: EmulateNarrowTypes,
        words: Words,
        row: Row,
    ) -> Result<Self> {
        let packing = options.packing(row.element)?;
        let (width, per_word) = (packing.element_bits(), i64::from(packing.per_word()));
        let mut with = |lhs, op, number| {
            let number = work.emitter.constant(number);
            work.emitter.binary(op, lhs, number)
        };
        let word = with(row.start, AffineOp::FloorDiv, per_word)?;
        let mut first = with(word, AffineOp::Add, -words.start)?;
        let slot = with(row.start, AffineOp::Mod, per_word)?;
        let bit = with(slot, AffineOp::Mul, width.into())?;

        let start = work.emit(row.start)?;
        let lead = work.congruence(start).remainder_by(per_word);
        let words_for = |lead| Extent {
            size: (lead + row.length.size + per_word - 1) / per_word,
            is_scalable: row.length.is_scalable,
        };
        // Scalable vectors cannot be padded, so they have to fill their words.
        let is_whole = lead == Some(0) && row.length.size % per_word == 0;
        let (fit, count) = match lead {
            _ if row.offsets.is_some() || row.length.is_scalable && !is_whole => {
                first = work.emitter.constant(0);
                (Self::apart(work, options, words, row)?, row.length)
            }
            Some(lead) => (Fit::After(lead), words_for(lead)),
            None => {
                let (bit, count) = (work.index_value(bit)?, words_for(per_word - 1));
                let bit = work.make(IndexCastOp::NAME, &[bit], options.word)?;
                (Fit::Shifted(work.broadcast(bit, &[count])?), count)
            }
        };
        let (bits, memref) = (signless(width)?, words.memref);
        Ok(Self { work, options, row, bits, per_word, memref, first, count, fit })
    }

    fn apart(
        work: &mut Work<'_, '_>,
        options: EmulateNarrowTypes,
        words: Words,
        row: Row,
    ) -> Result<Fit> {
        let (packing, shape) = (options.packing(row.element)?, [row.length]);
        let per_word = i64::from(packing.per_word());
        let skipped = work.emitter.constant(words.start.saturating_mul(-per_word));
        let start = work.emitter.binary(AffineOp::Add, row.start, skipped)?;
        let start = work.index_value(start)?;
        let start = work.broadcast(start, &shape)?;
        let offsets =
            row.offsets.map_or_else(|| work.vector(VectorJob::Step, &shape, Type::INDEX), Ok)?;
        let positions = work.combine(AddIOp::NAME, start, offsets)?;
        let indices = work.combine_with(ShRUIOp::NAME, positions, per_word.ilog2().into())?;
        let slots = work.combine_with(AndIOp::NAME, positions, per_word - 1)?;
        let slots = work.cast_lanes(IndexCastOp::NAME, slots, options.word)?;
        let shifts =
            work.combine_with(ShLIOp::NAME, slots, packing.element_bits().ilog2().into())?;
        Ok(Fit::Apart { indices, shifts })
    }

    fn run(mut self) -> Result<Option<Value>> {
        match self.row.stored {
            Some(value) => self.store(value).map(|()| None),
            None => self.load().map(Some),
        }
    }

    fn load(&mut self) -> Result<Value> {
        let touched = match (self.fit, self.row.mask) {
            (Fit::After(_), None) => None,
            (Fit::Apart { .. }, Some(mask)) => Some(mask),
            (Fit::Apart { .. }, None) => Some(self.work.splat(-1, &[self.count], Type::I1)?),
            _ => {
                let cover = self.cover()?;
                Some(self.compare(CmpIPredicate::Ne, cover, 0)?)
            }
        };
        let words = self.load_words(touched)?;
        let lanes = self.lanes_in(words)?;
        let lanes =
            self.work.vector(VectorJob::Bitcast(lanes), &[self.row.length], self.row.element)?;
        match self.row.mask.zip(self.row.fallback) {
            Some((mask, rest)) => self.select(mask, lanes, rest),
            None => Ok(lanes),
        }
    }

    fn store(&mut self, value: Value) -> Result<()> {
        let mut lanes =
            self.work.vector(VectorJob::Bitcast(value), &[self.row.length], self.bits)?;
        if let Some(mask) = self.row.mask {
            let zeros = self.work.splat_like(0, lanes)?;
            lanes = self.select(mask, lanes, zeros)?;
        }
        let words = self.words_with(lanes)?;
        if let (Fit::After(lead), None) = (self.fit, self.row.mask) {
            return self.store_after(lead, words);
        }
        let cover = self.cover()?;
        if matches!(self.fit, Fit::Apart { .. }) {
            return self.update_each(cover, words);
        }
        if !self.options.atomic_stores {
            let touched = self.compare(CmpIPredicate::Ne, cover, 0)?;
            let (old, others) =
                (self.load_words(Some(touched))?, self.work.combine_with(XOrIOp::NAME, cover, -1)?);
            let kept = self.work.combine(AndIOp::NAME, old, others)?;
            let new = self.work.combine(OrIOp::NAME, kept, words)?;
            let row = self.words_from(0, Some(touched))?;
            return self.work.store_row(row, new);
        }
        if self.row.length.fixed().is_none_or(|length| length >= self.per_word) {
            let full = self.compare(CmpIPredicate::Eq, cover, -1)?;
            let row = self.words_from(0, Some(full))?;
            self.work.store_row(row, words)?;
        }
        if self.row.mask.is_some() {
            return self.update_each(cover, words);
        }
        // Wherever the row starts, it fills all the other words.
        let last_two = (self.count.size - 2).max(1)..self.count.size;
        std::iter::once(0)
            .chain(last_two)
            .try_for_each(|at| self.update_if_shared(cover, words, at.into()))
    }

    /// Stores the words that the row fills at once, and shares the first and the last if it must.
    fn store_after(&mut self, lead: i64, words: Value) -> Result<()> {
        let (per_word, end) = (self.per_word, lead + self.row.length.size);
        let full = i64::from(lead > 0)..end / per_word;
        if !full.is_empty() {
            let part = match full == (0..self.count.size) {
                true => words,
                false => self.work.slice(words, full.start, full.end - full.start)?,
            };
            let row = self.words_from(full.start, None)?;
            self.work.store_row(row, part)?;
        }
        let ends = std::iter::once(0).chain(Some(self.count.size - 1).filter(|&last| last > 0));
        for at in ends.filter(|at| !full.contains(at)) {
            let width = i64::from(self.options.word_bits) / per_word;
            let below =
                |slot: i64| (1_u128 << ((slot - at * per_word).clamp(0, per_word) * width)) - 1;
            let others =
                self.options.word_constant(self.work, !(below(end) - below(lead)) as u64)?;
            let (index, bits) = (self.index_of(at.into())?, self.work.extract(words, at.into())?);
            self.options.update_word(self.work, (self.memref, index), others, bits)?;
        }
        Ok(())
    }

    fn update_each(&mut self, cover: Value, words: Value) -> Result<()> {
        let count = self.work.lane_count(self.count)?;
        let outside = self.work.rewriter.insertion_point();
        let at = self.work.enter_for(count)?;
        self.update_if_shared(cover, words, at.into())?;
        self.work.rewriter.set_insertion_point(outside);
        Ok(())
    }

    /// Writes the word at a position of `words`, if `cover` has some of its bits but not all.
    fn update_if_shared(&mut self, cover: Value, words: Value, at: MixedIndex) -> Result<()> {
        let (options, own) = (self.options, self.work.extract(cover, at)?);
        let [none, all] = [0, u64::MAX].map(|bits| options.word_constant(self.work, bits));
        let (none, all) = (none?, all?);
        let [has_some, lacks_some] = [none, all].map(|bits| {
            CmpIOp::build(self.work.ctx, own, bits, CmpIPredicate::Ne)
                .value(&mut self.work.rewriter)
        });
        let is_shared = self.work.combine(AndIOp::NAME, has_some?, lacks_some?)?;
        let outside = self.work.rewriter.insertion_point();
        self.work.enter_if(is_shared)?;
        let (index, bits) = (self.index_of(at)?, self.work.extract(words, at)?);
        let others = self.work.combine(XOrIOp::NAME, own, all)?;
        options.update_word(self.work, (self.memref, index), others, bits)?;
        self.work.rewriter.set_insertion_point(outside);
        Ok(())
    }

    /// The index in the memref of the row's word at a position.
    fn index_of(&mut self, at: MixedIndex) -> Result<Value> {
        if let Fit::Apart { indices, .. } = self.fit {
            return self.work.extract(indices, at);
        }
        let at = self.work.input(at);
        let index = self.work.emitter.binary(AffineOp::Add, self.first, at)?;
        self.work.index_value(index)
    }

    fn words_from(&mut self, at: i64, mask: Option<Value>) -> Result<VectorRow> {
        let (start, offsets) = match self.fit {
            Fit::Apart { indices, .. } => (self.work.index_value(self.first)?, Some(indices)),
            _ => (self.index_of(at.into())?, None),
        };
        Ok(VectorRow { memref: self.memref, start, offsets, mask })
    }

    fn load_words(&mut self, mask: Option<Value>) -> Result<Value> {
        let (shape, word) = ([self.count], self.options.word);
        let zeros = mask.map(|_| self.work.splat(0, &shape, word)).transpose()?;
        let row = self.words_from(0, mask)?;
        self.work.vector(VectorJob::Load(row, zeros), &shape, word)
    }

    /// The words with ones in the bits of each lane that takes part.
    fn cover(&mut self) -> Result<Value> {
        let ones = match self.row.mask {
            Some(mask) => self.work.cast_lanes(ExtSIOp::NAME, mask, self.bits)?,
            None => self.work.splat(-1, &[self.row.length], self.bits)?,
        };
        self.words_with(ones)
    }

    /// How many elements the words have room for.
    fn capacity(&self) -> Extent {
        Extent { size: self.count.size * self.per_word, ..self.count }
    }

    /// The words that hold `lanes`, and zeros around them.
    fn words_with(&mut self, mut lanes: Value) -> Result<Value> {
        let (word, capacity) = (self.options.word, self.capacity());
        let lead = match self.fit {
            Fit::After(lead) => lead,
            Fit::Shifted(_) => 0,
            Fit::Apart { shifts, .. } => {
                let wide = self.work.cast_lanes(ExtUIOp::NAME, lanes, word)?;
                return self.work.combine(ShLIOp::NAME, wide, shifts);
            }
        };
        if capacity != self.row.length {
            lanes = self.work.pad(lanes, lead, capacity.size)?;
        }
        let words = self.work.vector(VectorJob::Bitcast(lanes), &[self.count], word)?;
        self.shift_across(words, [ShLIOp::NAME, ShRUIOp::NAME], 1)
    }

    /// The lanes that `words` hold, as integers.
    fn lanes_in(&mut self, words: Value) -> Result<Value> {
        let lead = match self.fit {
            Fit::After(lead) => lead,
            Fit::Shifted(_) => 0,
            Fit::Apart { shifts, .. } => {
                let low = self.work.combine(ShRUIOp::NAME, words, shifts)?;
                return self.work.cast_lanes(TruncIOp::NAME, low, self.bits);
            }
        };
        let (words, capacity) =
            (self.shift_across(words, [ShRUIOp::NAME, ShLIOp::NAME], -1)?, self.capacity());
        let all = self.work.vector(VectorJob::Bitcast(words), &[capacity], self.bits)?;
        match capacity == self.row.length {
            true => Ok(all),
            false => self.work.slice(all, lead, self.row.length.size),
        }
    }

    /// Shifts the words of a [`Fit::Shifted`] row as one number. Bits leave each for the word that
    /// lies `distance` further on.
    fn shift_across(
        &mut self,
        words: Value,
        [forth, back]: [&str; 2],
        distance: i64,
    ) -> Result<Value> {
        let (Fit::Shifted(shifts), work) = (self.fit, &mut *self.work) else { return Ok(words) };
        let own = work.combine(forth, words, shifts)?;
        // In two steps, as a shift by the whole width is not defined.
        let neighbours = work.slide(words, distance)?;
        let neighbours = work.combine_with(back, neighbours, 1)?;
        let rest =
            work.combine_with(XOrIOp::NAME, shifts, i64::from(self.options.word_bits) - 1)?;
        let carried = work.combine(back, neighbours, rest)?;
        work.combine(OrIOp::NAME, own, carried)
    }

    fn compare(&mut self, predicate: CmpIPredicate, words: Value, number: i64) -> Result<Value> {
        let number = self.work.splat_like(number, words)?;
        CmpIOp::build(self.work.ctx, words, number, predicate).value(&mut self.work.rewriter)
    }

    fn select(&mut self, mask: Value, chosen: Value, rest: Value) -> Result<Value> {
        SelectOp::build(self.work.ctx, mask, chosen, rest).value(&mut self.work.rewriter)
    }
}
