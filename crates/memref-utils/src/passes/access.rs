//! The ops that name one element, of the `memref` and `affine` dialects, seen alike.

use ir_attrs::{AffineExpr, AffineMap, Result};
use ir_ops::dialects::affine::{AffineLoadOp, AffinePrefetchOp, AffineStoreOp, Verdict};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Op, OpId, OpState, Value};
use smallvec::SmallVec;

use super::work::Work;
use crate::index::IndexList;
use crate::ops::{AtomicRMWOp, GenericAtomicRMWOp, LoadOp, PrefetchOp, StoreOp};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Load,
    Store,
    Atomic,
    GenericAtomic,
    Prefetch,
}

/// An op whose operands are perhaps a value, then a memref, then indices.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub op: OpId,
    pub kind: Kind,
    pub memref: Value,
    /// For an `affine` op, the map from its operands to its indices.
    map: Option<AffineMap>,
}

impl Kind {
    fn memref_position(self) -> usize {
        usize::from(matches!(self, Self::Store | Self::Atomic))
    }
}

impl Access {
    pub fn of(op: Op<'_>) -> Option<Self> {
        let (kind, map) = match op.info()?.name() {
            LoadOp::NAME => (Kind::Load, None),
            StoreOp::NAME => (Kind::Store, None),
            AtomicRMWOp::NAME => (Kind::Atomic, None),
            GenericAtomicRMWOp::NAME => (Kind::GenericAtomic, None),
            PrefetchOp::NAME => (Kind::Prefetch, None),
            AffineLoadOp::NAME => (Kind::Load, Some(AffineLoadOp::cast(op)?.map().ok()?)),
            AffineStoreOp::NAME => (Kind::Store, Some(AffineStoreOp::cast(op)?.map().ok()?)),
            AffinePrefetchOp::NAME => {
                (Kind::Prefetch, Some(AffinePrefetchOp::cast(op)?.map().ok()?))
            }
            _ => return None,
        };
        Some(Self { op: op.id(), kind, memref: *op.operands().get(kind.memref_position())?, map })
    }

    /// Starts a computation before the op, and gives its indices.
    pub fn indices(self, work: &mut Work<'_, '_>) -> Result<IndexList<AffineExpr>> {
        work.before(self.op);
        let Work { ctx, rewriter, emitter, .. } = work;
        let operands = &rewriter.op(self.op).operands()[self.kind.memref_position() + 1..];
        let inputs: IndexList<_> =
            operands.iter().map(|&value| emitter.input(rewriter, value.into())).collect();
        let Some(map) = self.map else { return Ok(inputs) };
        let (dims, symbols) = inputs.split_at(inputs.len().min(map.dim_count(ctx) as usize));
        map.results(ctx).iter().map(|result| result.substitute(ctx, dims, symbols)).collect()
    }

    /// Makes the op name `memref[indices]`. An `affine` op becomes a `memref` op if it cannot take
    /// those indices.
    pub fn retarget(
        self,
        work: &mut Work<'_, '_>,
        memref: Value,
        indices: &[MixedIndex],
    ) -> Result<()> {
        let op = work.rewriter.op(self.op);
        let mut operands =
            SmallVec::<[Value; 8]>::from_slice(&op.operands()[..self.kind.memref_position()]);
        operands.push(memref);
        let is_dim = |index: &MixedIndex| match *index {
            MixedIndex::Static(_) => true,
            MixedIndex::Dynamic(value) => work.roles.of(op, value).dim == Verdict::Yes,
        };
        if self.map.is_some() && indices.iter().all(is_dim) {
            return self.retarget_affine(work, operands, indices);
        }
        for &index in indices {
            operands.push(work.value(index)?);
        }
        if self.map.is_some() {
            return self.leave_affine(work, &operands);
        }
        work.set_operands(self.op, &operands);
        Ok(())
    }

    fn retarget_affine(
        self,
        work: &mut Work<'_, '_>,
        mut operands: SmallVec<[Value; 8]>,
        indices: &[MixedIndex],
    ) -> Result<()> {
        let (ctx, mut dims) = (work.ctx, 0);
        let result = |index: &MixedIndex| match *index {
            MixedIndex::Static(constant) => AffineExpr::constant(ctx, constant),
            MixedIndex::Dynamic(value) => {
                operands.push(value);
                dims += 1;
                AffineExpr::dim(dims - 1)
            }
        };
        let results: IndexList<_> = indices.iter().map(result).collect();
        let map = ctx.affine_map(dims, 0, &results)?;
        work.set_operands(self.op, &operands);
        work.rewriter.set_property(self.op, AffineLoadOp::MAP.name(ctx), map.into())
    }

    fn leave_affine(self, work: &mut Work<'_, '_>, operands: &[Value]) -> Result<()> {
        let (ctx, old) = (work.ctx, work.op(self.op));
        let name = match self.kind {
            Kind::Load => LoadOp::NAME,
            Kind::Store => StoreOp::NAME,
            _ => PrefetchOp::NAME,
        };
        let (mut state, map) = (OpState::new(ctx, name), AffineLoadOp::MAP.name(ctx));
        for entry in old.properties().entries(ctx).iter().filter(|entry| entry.name != map) {
            state.set_property(entry.name, entry.value);
        }
        state.add_attributes(ctx, old.discardable_attributes());
        (state.operands, state.result_types) = (operands.to_vec(), old.result_types().to_vec());
        let loaded = old.results().first().copied();
        let new = work.rewriter.create(state)?;
        if let Some(loaded) = loaded {
            work.replace_later(loaded, work.op(new).result(0));
        }
        work.erase_later(self.op);
        Ok(())
    }
}
