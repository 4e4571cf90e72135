//! Accesses that move vectors: sending one to another memref, or taking it apart into rows.

mod ops;
mod rows;

use ir_attrs::{AffineExpr, AffineOp, Context, Result, Type};
use ir_ops::interfaces::{Lanes, MemoryAccess, Placement, Steering, VectorJob};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Op, Value};

pub(super) use self::ops::Extent;
pub(super) use self::rows::Row;
use super::access::Access;
use super::work::Work;
use crate::index::{IndexAlgebra, IndexList};

/// An axis of a vector that runs along a dimension of a memref.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// Its position among the vector's axes.
    pub axis: usize,
    pub dim: usize,
    /// `None` where lanes may lie at any distance.
    pub extent: Option<Extent>,
    pub may_overrun: bool,
}

impl Run {
    /// Whether it has one lane, so that the stride of its dimension does not matter.
    pub fn is_single(self) -> bool {
        self.extent == Some(Extent::ONE)
    }
}

/// For each run, how many of its lanes are inside the memref, unless all are.
pub(super) type Rooms = IndexList<Option<MixedIndex>>;

/// What a pass remembers of an access with [`Lanes`].
#[derive(Clone)]
pub(super) struct VectorAccess {
    pub access: Access,
    lanes: Lanes,
    shape: IndexList<Extent>,
    /// In the order of the memref's dimensions, which is that of the mask.
    pub runs: IndexList<Run>,
    pub element: Type,
}

impl VectorAccess {
    pub fn of(op: Op<'_>) -> Option<Box<Self>> {
        let (ctx, view) = (op.context(), MemoryAccess::cast(op)?);
        let (lanes, mut access) = (view.lanes()?, Access::new(view));
        access.anchor = lanes.wrapper.map_or(access.op, |wrapper| wrapper.op);
        let shape = Extent::of(ctx, lanes.vector);
        let rank = op.module().value_type(access.memref).as_shaped(ctx)?.rank()?;
        let along_last = |extent| {
            let dims = rank.checked_sub(1).into_iter();
            dims.map(|dim| Run { axis: 0, dim, extent, may_overrun: false }).collect()
        };
        let mut runs: IndexList<Run> = match &lanes.placement {
            Placement::Axes(axes) if axes.len() != shape.len() => return None,
            Placement::Axes(axes) => (axes.iter().zip(&shape).enumerate())
                .filter_map(|(axis, (along, &extent))| {
                    let (dim, may_overrun) = (along.dim?, along.may_overrun);
                    Some(Run { axis, dim, extent: Some(extent), may_overrun })
                })
                .collect(),
            Placement::Offsets(_) => along_last(None),
            Placement::Compressed => along_last(Some(*shape.first()?)),
        };
        runs.sort_by_key(|run| run.dim);
        let is_sound =
            runs.is_sorted_by(|a, b| a.dim < b.dim) && runs.iter().all(|it| it.dim < rank);
        let element = lanes.vector.element_type_or_self(ctx);
        is_sound.then(|| Box::new(Self { access, lanes, shape, runs, element }))
    }

    /// Whether the op may touch nothing, so that its indices may lie anywhere.
    pub fn may_be_idle(&self) -> bool {
        self.lanes.mask.is_some() || self.lanes.wrapper.is_some() || self.may_overrun()
    }

    pub fn may_overrun(&self) -> bool {
        self.runs.iter().any(|run| run.may_overrun)
    }

    /// The rooms from the current computation's `indices`, in a memref of these `sizes`.
    pub fn rooms(
        &self,
        work: &mut Work<'_, '_>,
        indices: &[AffineExpr],
        sizes: &[MixedIndex],
    ) -> Result<Rooms> {
        let room = |run: &Run| {
            let Some(extent) = run.extent.filter(|_| run.may_overrun) else { return Ok(None) };
            let (size, minus_one) = (work.input(sizes[run.dim]), work.emitter.constant(-1));
            let passed = work.emitter.binary(AffineOp::Mul, indices[run.dim], minus_one)?;
            let room = work.emitter.binary(AffineOp::Add, size, passed)?;
            let is_ample =
                work.emitter.known(room).zip(extent.fixed()).is_some_and(|(a, b)| a >= b);
            (!is_ample).then(|| work.emit(room)).transpose()
        };
        self.runs.iter().map(room).collect()
    }

    /// The shape of a mask.
    fn mask_shape(&self) -> IndexList<Extent> {
        match self.lanes.placement {
            Placement::Axes(_) if self.runs.is_empty() => [Extent::ONE].into_iter().collect(),
            Placement::Axes(_) => self.runs.iter().filter_map(|run| run.extent).collect(),
            _ => self.shape.clone(),
        }
    }

    /// The mask of the lanes that have room, unless all do.
    fn room_mask(
        &self,
        work: &mut Work<'_, '_>,
        rooms: &[Option<MixedIndex>],
    ) -> Result<Option<Value>> {
        if rooms.iter().all(Option::is_none) {
            return Ok(None);
        }
        let shape = self.mask_shape();
        let bound = |(room, &extent): (&Option<MixedIndex>, &Extent)| match *room {
            Some(room) => work.value(room),
            None => work.lane_count(extent),
        };
        let bounds: Vec<_> = rooms.iter().zip(&shape).map(bound).collect::<Result<_>>()?;
        work.vector(VectorJob::MaskBelow(&bounds), &shape, Type::I1).map(Some)
    }

    /// Whether the op itself can go to a memref of the type `ty`, with its runs along `dims`, and
    /// with its lanes limited to `rooms`.
    pub fn can_go_to(
        &self,
        work: &Work<'_, '_>,
        ty: Type,
        dims: &[usize],
        rooms: &[Option<MixedIndex>],
    ) -> bool {
        let Some(view) = MemoryAccess::cast(work.op(self.access.op)) else { return false };
        let needs_mask = rooms.iter().any(Option::is_some);
        if view.can_steer_to(ty) {
            // The wrapper's fallback would also take the place of the padding.
            let has_two_fallbacks = self.lanes.wrapper.is_some_and(|it| it.fallback.is_some());
            // MLIR 22 fails to lower some masks whose axes are permuted or skip a dimension.
            let is_in_order = self.runs.iter().map(|run| run.axis).eq(0..self.shape.len());
            let has_gap = dims.windows(2).any(|pair| pair[0] + 1 != pair[1]);
            let has_mask = self.lanes.mask.is_some() || self.lanes.wrapper.is_some();
            return match needs_mask {
                true => {
                    is_in_order && !has_gap && !has_two_fallbacks && ops::builder(work.ctx).is_ok()
                }
                false => !(has_mask && has_gap),
            };
        }
        let from_end = |ty: Type, dim: usize| Some(ty.as_shaped(work.ctx)?.rank()? - dim);
        let old = work.rewriter.value_type(view.memref());
        let stays = |(run, &dim): (&Run, &usize)| {
            run.is_single() || from_end(old, run.dim) == from_end(ty, dim)
        };
        !needs_mask && view.accepts(ty) && self.runs.iter().zip(dims).all(stays)
    }

    /// Does what [`VectorAccess::can_go_to`] allows. An affine op may yet refuse the indices.
    pub fn retarget(
        &self,
        work: &mut Work<'_, '_>,
        (memref, indices): (Value, &[MixedIndex]),
        dims: &[usize],
        rooms: &[Option<MixedIndex>],
    ) -> Result<bool> {
        let (op, ty) = (self.access.op, work.rewriter.value_type(memref));
        if !MemoryAccess::cast(work.op(op)).is_some_and(|view| view.can_steer_to(ty)) {
            return self.access.retarget(work, memref, indices);
        }
        let given = self.lanes.wrapper.map(|wrapper| wrapper.mask).or(self.lanes.mask);
        let mask = match self.room_mask(work, rooms)? {
            None => None,
            inside => work.both(inside, given)?,
        };
        let mut by_axis = vec![None; self.shape.len()];
        self.runs.iter().zip(dims).for_each(|(run, &dim)| by_axis[run.axis] = Some(dim));
        let indices: Vec<_> = indices.iter().map(|&it| work.value(it)).collect::<Result<_>>()?;
        work.release_operands(op);
        let steering = Steering { dims: &by_axis, mask };
        MemoryAccess::steer(&mut work.rewriter, op, memref, &indices, steering).map(|()| true)
    }

    /// Why [`VectorAccess::split`] cannot take the op apart.
    pub fn obstacle(&self, ctx: &Context) -> Option<&'static str> {
        let shape = self.mask_shape();
        let count = shape.iter().try_fold(1_i32, |n, it| n.checked_mul(it.size.try_into().ok()?));
        if ops::builder(ctx).is_err() {
            Some("no dialect of vectors is registered")
        } else if shape.iter().rev().skip(1).any(|extent| extent.is_scalable) {
            Some("an axis other than the innermost is scalable")
        } else if count.is_none() {
            Some("its vector has 2^31 lanes or more")
        } else {
            None
        }
    }
}
