//! The ops of any dialect that name a place in a memref.

use ir_attrs::{AffineExpr, AffineMap, Result};
use ir_ops::dialects::affine::{
    self, AffineLoadOp, AffineVectorLoadOp, AffineVectorStoreOp, Verdict,
};
use ir_ops::interfaces::{AccessKind, Footprint, MemoryAccess};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Op, OpId, OpState, Value};
use smallvec::SmallVec;

use super::work::Work;
use crate::index::IndexList;
use crate::ops::{self, LoadOp, PrefetchOp, StoreOp};

/// What a pass remembers of a [`MemoryAccess`] while it changes the module.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub op: OpId,
    /// The op before which its indices are computed: itself, or one that wraps it.
    pub anchor: OpId,
    pub kind: AccessKind,
    pub memref: Value,
    pub stored: Option<Value>,
    pub is_plain: bool,
    /// For an affine op, the map from its operands to its indices.
    map: Option<AffineMap>,
}

type Values = SmallVec<[Value; 8]>;

impl Access {
    /// The access, if `op` is one to a single element.
    pub fn of(op: Op<'_>) -> Option<Self> {
        MemoryAccess::cast(op).filter(|it| it.footprint() == Footprint::Element).map(Self::new)
    }

    pub fn new(access: MemoryAccess<'_>) -> Self {
        Self {
            op: access.op().id(),
            anchor: access.op().id(),
            kind: access.kind(),
            memref: access.memref(),
            stored: access.stored_value(),
            is_plain: access.is_plain(),
            map: access.map(),
        }
    }

    /// Whether other ops can do all that `op`, which is this access, does.
    pub fn is_replaceable(self, op: Op<'_>) -> bool {
        let results = match self.kind {
            AccessKind::Read => 1,
            AccessKind::Write if self.stored.is_some() => 0,
            AccessKind::Hint => 0,
            _ => return false,
        };
        self.is_plain && op.region_count() == 0 && op.results().len() == results
    }

    /// Whether [`Access::retarget`] is sure to change `op`.
    pub fn always_follows(op: Op<'_>) -> bool {
        let is_affine = || {
            op.dialect() == affine::DIALECT.name
                && !matches!(op.name(), AffineVectorLoadOp::NAME | AffineVectorStoreOp::NAME)
        };
        op.dialect() == ops::DIALECT.name || is_affine()
    }

    /// Starts a computation before the op, and gives its indices.
    pub fn indices(self, work: &mut Work<'_, '_>) -> Result<IndexList<AffineExpr>> {
        work.before(self.anchor);
        let Work { ctx, rewriter, emitter, .. } = work;
        let operands =
            MemoryAccess::cast(rewriter.op(self.op)).map_or(&[][..], MemoryAccess::indices);
        let inputs: IndexList<_> =
            operands.iter().map(|&value| emitter.input(rewriter, value.into())).collect();
        let Some(map) = self.map else { return Ok(inputs) };
        let (dims, symbols) = inputs.split_at(inputs.len().min(map.dim_count(ctx) as usize));
        map.results(ctx).iter().map(|result| result.substitute(ctx, dims, symbols)).collect()
    }

    /// Makes the op name `memref[indices]`, and tells whether it could. An `affine` access to one
    /// element becomes a `memref` op if it cannot take those indices.
    pub fn retarget(
        self,
        work: &mut Work<'_, '_>,
        memref: Value,
        indices: &[MixedIndex],
    ) -> Result<bool> {
        let (op, ty) = (work.rewriter.op(self.op), work.rewriter.value_type(memref));
        let is_dim = |index: &MixedIndex| match *index {
            MixedIndex::Static(_) => true,
            MixedIndex::Dynamic(value) => work.roles.of(op, value).dim == Verdict::Yes,
        };
        let is_affine = self.map.is_some() && indices.iter().all(is_dim);
        let takes_indices = is_affine || self.map.is_none();
        let can_follow = Self::always_follows(op)
            || takes_indices && MemoryAccess::cast(op).is_some_and(|access| access.accepts(ty));
        if !can_follow {
            return Ok(false);
        }
        work.release_operands(self.op);
        if is_affine {
            return self.retarget_affine(work, memref, indices).map(|()| true);
        }
        let indices: Values =
            indices.iter().map(|&index| work.value(index)).collect::<Result<_>>()?;
        match takes_indices {
            true => MemoryAccess::redirect(&mut work.rewriter, self.op, memref, &indices)?,
            false => self.leave_affine(work, memref, &indices)?,
        }
        Ok(true)
    }

    fn retarget_affine(
        self,
        work: &mut Work<'_, '_>,
        memref: Value,
        indices: &[MixedIndex],
    ) -> Result<()> {
        let (ctx, mut dims) = (work.ctx, Values::new());
        let result = |index: &MixedIndex| match *index {
            MixedIndex::Static(constant) => AffineExpr::constant(ctx, constant),
            MixedIndex::Dynamic(value) => {
                dims.push(value);
                AffineExpr::dim(dims.len() as u32 - 1)
            }
        };
        let results: IndexList<_> = indices.iter().map(result).collect();
        let map = ctx.affine_map(dims.len() as u32, 0, &results)?;
        MemoryAccess::redirect_through(&mut work.rewriter, self.op, memref, map, &dims)
    }

    fn leave_affine(self, work: &mut Work<'_, '_>, memref: Value, indices: &[Value]) -> Result<()> {
        let (ctx, old) = (work.ctx, work.op(self.op));
        let name = match self.kind {
            AccessKind::Read => LoadOp::NAME,
            AccessKind::Write => StoreOp::NAME,
            _ => PrefetchOp::NAME,
        };
        let (mut state, map) = (OpState::new(ctx, name), AffineLoadOp::MAP.name(ctx));
        for entry in old.properties().entries(ctx).iter().filter(|entry| entry.name != map) {
            state.set_property(entry.name, entry.value);
        }
        state.add_attributes(ctx, old.discardable_attributes());
        state.operands = [self.stored.as_slice(), &[memref], indices].concat();
        state.result_types = old.result_types().to_vec();
        let loaded = old.results().first().copied();
        let new = work.rewriter.create(state)?;
        if let Some(loaded) = loaded {
            work.replace_later(loaded, work.op(new).result(0));
        }
        work.erase_later(self.op);
        Ok(())
    }
}
