//! The words behind a narrow memref: allocating them, reaching more of them, and finding an element.

use ir_attrs::{AffineExpr, AffineOp, Dim, Error, Name, Result, Type};
use ir_ops::syntax::index_list::{self, MixedIndex};
use ir_ops::{Op, OpId, Value};

use super::{EmulateNarrowTypes, Packer};
use crate::index::{self, IndexAlgebra, Strided};
use crate::ops::ReallocOp;
use crate::passes::geometry::{Geometry, Layout, Storage};
use crate::passes::work::{Work, dim_of, flat_type};
use crate::ranked::Ranked;

/// The words that hold a narrow memref's elements.
#[derive(Clone, Copy)]
pub(super) struct Words {
    pub memref: Value,
    /// How many words of the buffer come before the first of `memref`.
    pub start: i64,
    /// What made the buffer, unless it was passed on. `memref` may then be any part of it.
    pub owner: Option<Owner>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Allocation(OpId),
    Global(Name),
}

impl Words {
    /// Whether `memref` holds every word of the buffer.
    fn is_whole(&self) -> bool {
        self.owner.is_some() && self.start == 0
    }
}

pub(super) struct Packed(pub EmulateNarrowTypes);

impl Packed {
    /// The words from the start of the buffer to the last element of `layout`.
    pub fn up_to(
        &self,
        work: &mut Work<'_, '_>,
        words: &Words,
        element: Type,
        layout: &Layout,
    ) -> Result<Words> {
        let (packing, layout) = (self.0.packing(element)?, layout.inputs(work));
        let end = index::word_bounds(&mut work.emitter, packing, layout.strided())?.end;
        let end = match work.emit(end)? {
            MixedIndex::Static(end) => MixedIndex::Static(end.max(0)),
            end => end,
        };
        Ok(Words { memref: work.window(words.memref, 0, end)?, start: 0, owner: None })
    }
}

impl Storage for Packed {
    type Buffer = Words;

    /// Every buffer has its geometry before any view asks for it.
    fn root(&self, _: &mut Work<'_, '_>, _: Value) -> Result<Option<Geometry<Words>>> {
        Err(Error::invalid(
            "the layout of this view is not known, so its elements cannot be packed",
        ))
    }

    fn reach(
        &self,
        work: &mut Work<'_, '_>,
        source: &Words,
        view: Value,
        layout: &Layout,
    ) -> Result<Option<Words>> {
        if source.is_whole() {
            return Ok(Some(*source));
        }
        self.up_to(work, source, work.ranked(view)?.element_type(), layout).map(Some)
    }

    fn rebase(words: &Words, change: impl FnOnce(Value) -> Result<Value>) -> Result<Words> {
        Ok(Words { memref: change(words.memref)?, ..*words })
    }
}

impl Packer<'_, '_> {
    /// The layout of the new buffer of `op`, and how many elements and words that needs.
    pub(super) fn measure(
        &mut self,
        op: OpId,
        memref: Ranked<'_>,
        layout: Option<Layout>,
    ) -> Result<(Layout, AffineExpr, MixedIndex)> {
        let work = &mut self.work;
        let layout = layout.ok_or_else(|| {
            work.op(op).error("needs a strided layout for its elements to be packed")
        })?;
        let elements = layout.buffer_length(work, memref)?;
        let elements = elements
            .ok_or_else(|| work.op(op).error("has elements before the start of its buffer"))?;
        let per_word =
            work.emitter.constant(self.options.packing(memref.element_type())?.per_word().into());
        let length = work.emitter.binary(AffineOp::CeilDiv, elements, per_word)?;
        Ok((layout, elements, work.emit(length)?))
    }

    pub(super) fn allocate(&mut self, op: OpId) -> Result<OpId> {
        let (work, word) = (&mut self.work, self.options.word);
        let (old, resized) = (
            work.op(op).result(0),
            ReallocOp::cast(work.op(op)).map(|op| (op.source(), op.dynamic_result_size())),
        );
        let memref = work.ranked(old)?;
        let layout = match resized {
            Some((_, size)) => Some(Layout::of_type(work, memref, size.as_slice(), &[])?),
            None => Layout::of_allocation(work, old)?,
        };
        let (layout, _, length) = self.measure(op, memref, layout)?;
        let work = &mut self.work;
        let words = match resized {
            None => work.allocate_like(op, word, length)?,
            Some((source, _)) => {
                let mut state = work.state_like(op);
                state.operands = [vec![source], index_list::split([length]).1].concat();
                state.result_types.push(flat_type(
                    work.ctx,
                    word,
                    memref.memory_space(),
                    0,
                    dim_of(length),
                )?);
                let new = work.rewriter.create(state)?;
                work.op(new).result(0)
            }
        };
        work.erase_later(op);
        self.geometries.set(
            old,
            Geometry {
                layout,
                buffer: Words { memref: words, start: 0, owner: Some(Owner::Allocation(op)) },
            },
        );
        Ok(self.work.rewriter.defining_op(words).map_or(op, Op::id))
    }

    /// `realloc` takes the length of its source for that of the buffer, which a view need not have.
    pub(super) fn resize_source(&mut self, op: OpId, element: Type) -> Result<()> {
        let source = self.geometry(self.work.op(op).operand(0))?;
        let mut words = source.buffer;
        if !words.is_whole() {
            self.work.before(op);
            words = Packed(self.options).up_to(&mut self.work, &words, element, &source.layout)?;
        }
        self.work.rewriter.set_operand(op, 0, words.memref);
        Ok(())
    }

    pub(super) fn query(&mut self, op: OpId) -> Result<()> {
        let source = self.work.op(op).operand(0);
        let (Geometry { layout, buffer }, work) = (&*self.geometry(source)?, &mut self.work);
        if layout.keeps_symbol(work, op) {
            work.erase_later(op);
            return layout.answer(work, op);
        }
        // The op stays, and asks a view that has the same sizes and repeats the first word.
        work.after(source);
        let (ctx, rank) = (work.ctx, layout.sizes.len());
        let shape: Vec<_> = layout.sizes.iter().map(|&size| dim_of(size)).collect();
        let repeating = ctx.strided_attr(&vec![Dim::new(0); rank], Dim::new(0));
        let ty = work.ranked(buffer.memref)?.reshaped(&shape, Some(repeating))?;
        let strided =
            Strided { offset: 0.into(), sizes: &layout.sizes, strides: &vec![0.into(); rank] };
        let stand_in = work.reinterpret(buffer.memref, ty, strided)?;
        work.rewriter.set_operand(op, 0, stand_in);
        Ok(())
    }

    /// The index among its words, and the bit, of the element at the current computation's `indices`.
    pub(super) fn locate(
        &mut self,
        geometry: &Geometry<Words>,
        element: Type,
        indices: &[AffineExpr],
    ) -> Result<index::Place<MixedIndex>> {
        let (work, packing) = (&mut self.work, self.options.packing(element)?);
        let layout = geometry.layout.inputs(work);
        let place = index::locate(&mut work.emitter, packing, layout.strided(), indices)?;
        let start = work.emitter.constant(-geometry.buffer.start);
        let word = work.emitter.binary(AffineOp::Add, place.word, start)?;
        Ok(index::Place { word: work.emit(word)?, bit: work.emit(place.bit)? })
    }
}
