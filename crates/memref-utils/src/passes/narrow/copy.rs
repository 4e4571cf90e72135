//! Copies between narrow memrefs.

use ir_attrs::{AffineExpr, AffineOp, Dim, Result, Type};
use ir_ops::dialects::arith::{CmpIOp, CmpIPredicate, SelectOp};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Op, OpId, Value};

use super::{Packer, Words};
use crate::index::{self, IndexAlgebra, IndexList, Integers};
use crate::ops::CopyOp;
use crate::passes::geometry::{Geometry, Layout};
use crate::passes::work::{Work, dim_of};

/// Dimensions beyond this many share the outermost loop.
const MAX_LOOPS: usize = 8;

/// What a copy does where its two sides share elements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overlap {
    /// It reads each element before writing over it.
    Move,
    /// It goes through the elements in row-major order.
    InOrder,
}

impl Overlap {
    /// MLIR copies one block of memory if both types are contiguous.
    pub fn of(copy: Op<'_>) -> Self {
        let ctx = copy.context();
        let is_block = |ty: Type| {
            ty.as_memref(ctx).is_some_and(|memref| {
                memref.shape().is_some() && memref.has_identity_layout(ctx)
                    || index::is_static_contiguous(ctx, memref)
            })
        };
        if copy.operand_types().all(is_block) { Self::Move } else { Self::InOrder }
    }
}

#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Backward,
    BackwardIf(Value),
}

impl Packer<'_, '_> {
    /// Copies whole words where the two sides allow it, and otherwise one element at a time.
    pub(super) fn copy(&mut self, op: OpId, element: Type, overlap: Overlap) -> Result<()> {
        let source = self.geometry(self.work.op(op).operand(0))?;
        let target = self.geometry(self.work.op(op).operand(1))?;
        let (ctx, per_word) = (self.work.ctx, self.options.packing(element)?.per_word().into());
        let owners = source.buffer.owner.zip(target.buffer.owner);
        let are_apart = owners.is_some_and(|(source, target)| source != target);
        self.work.before(op);
        self.work.erase_later(op);
        if let Some(((from, length), (to, _))) =
            whole_words(&source.layout, per_word).zip(whole_words(&target.layout, per_word))
            && source.layout.sizes == target.layout.sizes
            && (are_apart || from == to || from.abs_diff(to) >= length.unsigned_abs())
        {
            let from = self.work.window(source.buffer.memref, from, length.into())?;
            let to = self.work.window(target.buffer.memref, to, length.into())?;
            return CopyOp::build(ctx, from, to).create(&mut self.work.rewriter).map(drop);
        }
        let direction = match overlap {
            Overlap::Move if !are_apart => {
                self.work.direction(source.layout.offset, target.layout.offset)?
            }
            _ => Direction::Forward,
        };
        let Some(indices) = self.work.enter_loops(&source.layout.sizes, direction)? else {
            return Ok(());
        };
        let mut field_of = |side: &Geometry<Words>| {
            let place = self.locate(side, element, &indices)?;
            self.field(element, side.buffer.memref, place)
        };
        let (from, to) = (field_of(&source)?, field_of(&target)?);
        let word = self.load_word(from)?;
        let value = self.extract(from, word)?;
        self.store(to, value)
    }
}

impl Work<'_, '_> {
    /// Offsets count from the start of a buffer, so they compare if the two sides share one. If they
    /// don't, either direction will do.
    fn direction(&mut self, source: MixedIndex, target: MixedIndex) -> Result<Direction> {
        Ok(match (source, target) {
            (MixedIndex::Static(from), MixedIndex::Static(to)) if from < to => Direction::Backward,
            (MixedIndex::Static(_), MixedIndex::Static(_)) | (_, MixedIndex::Static(0)) => {
                Direction::Forward
            }
            _ if source == target => Direction::Forward,
            _ => {
                let (from, to) = (self.value(source)?, self.value(target)?);
                let is_ahead = CmpIOp::build(self.ctx, from, to, CmpIPredicate::Slt);
                Direction::BackwardIf(is_ahead.value(&mut self.rewriter)?)
            }
        })
    }

    /// Makes loops over a shape, moves into them, and gives the indices. An empty shape needs none.
    fn enter_loops(
        &mut self,
        sizes: &[MixedIndex],
        direction: Direction,
    ) -> Result<Option<IndexList<AffineExpr>>> {
        let sizes = self.inputs(sizes);
        if sizes.iter().any(|&size| self.emitter.known(size) == Some(0)) {
            return Ok(None);
        }
        let mut groups = vec![1; sizes.len().min(MAX_LOOPS)];
        if sizes.len() > MAX_LOOPS {
            groups[0] += sizes.len() - MAX_LOOPS;
        }
        let (mut rest, mut variables) = (&sizes[..], Vec::new());
        for &length in &groups {
            let group = rest.split_off(..length).unwrap_or_default();
            let count = index::element_count(&mut self.emitter, group)?;
            variables.push(self.enter_loop(count, direction)?);
        }
        Ok(Some(index::through_collapse(&mut self.emitter, &sizes, &groups, &variables, false)?))
    }

    /// Makes a loop of `count` steps, moves into its body, and gives its index.
    fn enter_loop(&mut self, count: AffineExpr, direction: Direction) -> Result<AffineExpr> {
        let end = self.index_value(count)?;
        let variable = self.enter_for(end)?;
        let (forward, minus_one) = (self.input(variable.into()), self.emitter.constant(-1));
        let negated = self.emitter.binary(AffineOp::Mul, forward, minus_one)?;
        let last = self.emitter.binary(AffineOp::Add, count, minus_one)?;
        let backward = self.emitter.binary(AffineOp::Add, last, negated)?;
        match direction {
            Direction::Forward => Ok(forward),
            Direction::Backward => Ok(backward),
            Direction::BackwardIf(is_ahead) => {
                let backward = self.emit(backward)?;
                let backward = self.value(backward)?;
                let chosen = SelectOp::build(self.ctx, is_ahead, backward, variable)
                    .value(&mut self.rewriter)?;
                Ok(self.input(chosen.into()))
            }
        }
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
