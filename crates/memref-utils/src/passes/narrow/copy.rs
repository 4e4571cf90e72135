//! Copies between narrow memrefs.

use ir_attrs::{Dim, Result, Type};
use ir_ops::dialects::scf::{ForOp, YieldOp};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{InsertPoint, OpId, Value};

use super::{Packer, Words};
use crate::index::{self, IndexList, Integers};
use crate::ops::CopyOp;
use crate::passes::geometry::{Geometry, Layout};
use crate::passes::work::dim_of;

impl Packer<'_, '_> {
    /// Copies whole words where the two sides allow it, and otherwise one element at a time.
    pub(super) fn copy(&mut self, op: OpId, element: Type) -> Result<()> {
        let source = self.geometry(self.work.op(op).operand(0))?;
        let target = self.geometry(self.work.op(op).operand(1))?;
        let (ctx, per_word) = (self.work.ctx, self.types.packing(element)?.per_word().into());
        self.work.before(op);
        self.work.erase_later(op);
        if let Some(((from, length), (to, _))) =
            whole_words(&source.layout, per_word).zip(whole_words(&target.layout, per_word))
            && source.layout.sizes == target.layout.sizes
        {
            let from = self.work.window(source.buffer.memref, from, length.into())?;
            let to = self.work.window(target.buffer.memref, to, length.into())?;
            return CopyOp::build(ctx, from, to).create(&mut self.work.rewriter).map(drop);
        }
        let indices =
            source.layout.sizes.iter().map(|&size| self.enter_loop(size).map(MixedIndex::from));
        let indices: IndexList<_> = indices.collect::<Result<_>>()?;
        let indices = self.work.inputs(&indices);
        let mut field_of = |side: &Geometry<Words>| {
            let place = self.locate(side, element, &indices)?;
            self.field(element, side.buffer.memref, place)
        };
        let (from, to) = (field_of(&source)?, field_of(&target)?);
        let word = self.load_word(from)?;
        let value = self.extract(from, word)?;
        self.store(to, value)
    }

    /// Makes a loop up to `size`, moves into its body, and gives its variable.
    fn enter_loop(&mut self, size: MixedIndex) -> Result<Value> {
        let work = &mut self.work;
        let (start, end, step) = (work.value(0.into())?, work.value(size)?, work.value(1.into())?);
        let rewriter = &mut work.rewriter;
        let (region, body) = (rewriter.create_region(), rewriter.create_block(&[Type::INDEX]));
        rewriter.append_block(region, body)?;
        ForOp::build(work.ctx, start, end, step, &[])
            .result_types(&[])
            .regions(&[region])
            .create(rewriter)?;
        rewriter.set_insertion_point(InsertPoint::End(body));
        let end = YieldOp::build(work.ctx, &[]).create(rewriter)?;
        rewriter.set_insertion_point(InsertPoint::Before(end));
        Ok(rewriter.block(body).arguments()[0])
    }
}

/// The first word and the number of words, if the elements are known to fill those in order.
fn whole_words(layout: &Layout, per_word: i64) -> Option<(i64, i64)> {
    let dims = |list: &[MixedIndex]| list.iter().map(|&entry| dim_of(entry)).collect::<Vec<Dim>>();
    let (sizes, offset) = (dims(&layout.sizes), dim_of(layout.offset).get()?);
    let known: Vec<i64> = sizes.iter().map(|size| size.get()).collect::<Option<_>>()?;
    let count = index::element_count(&mut Integers, &known).ok()?;
    let is_whole = offset >= 0 && offset % per_word == 0 && count % per_word == 0;
    (is_whole && index::is_contiguous(&sizes, &dims(&layout.strides)))
        .then_some((offset / per_word, count / per_word))
}
