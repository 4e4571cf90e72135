//! Taking a vector access apart into rows, which have rank 1 and count from the start of a buffer.

use ir_attrs::{AffineExpr, AffineOp, Result, Signedness, Type};
use ir_ops::Value;
use ir_ops::dialects::arith::{AddIOp, IndexCastOp, IndexCastUIOp, MulIOp, SelectOp};
use ir_ops::interfaces::{Placement, VectorJob};

use super::{Extent, VectorAccess};
use crate::index::{self, IndexAlgebra, IndexList};
use crate::passes::geometry::Layout;
use crate::passes::work::Work;

/// An access with more rows becomes one row with offsets, so that it takes a bounded number of ops.
const MAX_ROWS: i64 = 128;

/// A part of an access.
#[derive(Clone, Copy)]
pub(in crate::passes) struct Row {
    /// The position in the buffer, in the current computation.
    pub start: AffineExpr,
    pub length: Extent,
    pub element: Type,
    /// The distance of each lane from `start`, unless they follow one another.
    pub offsets: Option<Value>,
    pub mask: Option<Value>,
    /// What a write stores.
    pub stored: Option<Value>,
    /// What a masked read gives in its other lanes.
    pub fallback: Option<Value>,
}

/// Where the rows of an access lie.
struct Plan {
    starts: Vec<AffineExpr>,
    length: Extent,
    offsets: Option<Value>,
}

impl Plan {
    /// The shape of a vector that holds every row.
    fn shape(&self) -> Vec<Extent> {
        match self.starts.len() {
            1 => vec![self.length],
            count => vec![Extent::new(count as i64), self.length],
        }
    }

    fn row(&self, work: &mut Work<'_, '_>, all: Option<Value>, at: i64) -> Result<Option<Value>> {
        match all {
            Some(all) if work.shape_of(all).len() == 2 => work.extract(all, at.into()).map(Some),
            _ => Ok(all),
        }
    }
}

impl VectorAccess {
    /// Replaces the op, whose memref has `layout`, with what `move_row` makes for each row. For a
    /// read, that gives the row's vector.
    pub fn split(
        &self,
        work: &mut Work<'_, '_>,
        layout: &Layout,
        mut move_row: impl FnMut(&mut Work<'_, '_>, Row) -> Result<Option<Value>>,
    ) -> Result<()> {
        let (indices, wrapper) = (self.access.indices(work)?, self.lanes.wrapper);
        let rooms = self.rooms(work, &indices, &layout.sizes)?;
        let inside = self.room_mask(work, &rooms)?;
        let given = work.both(self.lanes.mask, wrapper.map(|it| it.mask))?;
        let mask = work.both(given, inside)?;
        let plan = self.plan(work, layout, &indices)?;

        let (shape, length) = (plan.shape(), plan.length);
        let mask = mask.map(|mask| work.reshape(mask, &shape)).transpose()?;
        let mut as_rows = |value: Value| match work.rewriter.value_type(value) == self.element {
            true => work.broadcast(value, &[length]),
            false => self.in_mask_order(work, value).and_then(|it| work.reshape(it, &shape)),
        };
        let stored = self.access.stored.map(&mut as_rows).transpose()?;
        let fallback = mask.and(self.lanes.fallback).map(as_rows).transpose()?;
        let mut loaded = None;
        for (at, &start) in (0..).zip(&plan.starts) {
            let row = Row {
                start,
                length,
                element: self.element,
                offsets: plan.offsets,
                mask: plan.row(work, mask, at)?,
                stored: plan.row(work, stored, at)?,
                fallback: plan.row(work, fallback, at)?,
            };
            if let Some(row) = move_row(work, row)? {
                let job =
                    loaded.map_or(VectorJob::Broadcast(row), |all| VectorJob::Insert(row, all, at));
                loaded = Some(work.vector(job, &shape, self.element)?);
            }
        }

        let old = self.access.anchor;
        if let Some((loaded, result)) = loaded.zip(work.op(old).results().first().copied()) {
            let loaded = work.reshape(loaded, &self.mask_shape())?;
            let mut new = self.in_vector_order(work, loaded)?;
            if let Some((mask, rest)) = wrapper.and_then(|it| Some((it.mask, it.fallback?))) {
                let mask = self.in_vector_order(work, mask)?;
                new = work.make(SelectOp::NAME, &[mask, new, rest], self.lanes.vector)?;
            }
            work.replace_later(result, new);
        }
        work.erase_later(old);
        Ok(())
    }

    fn plan(
        &self,
        work: &mut Work<'_, '_>,
        layout: &Layout,
        indices: &[AffineExpr],
    ) -> Result<Plan> {
        let (inputs, shape) = (layout.inputs(work), self.mask_shape());
        let (layout, one) = (inputs.strided(), work.emitter.constant(1));
        let start = index::position(&mut work.emitter, layout, indices)?;
        let mut strides: IndexList<_> =
            self.runs.iter().map(|run| layout.strides[run.dim]).collect();
        if strides.is_empty() {
            strides.0.push(one);
        }
        let offsets = match (&self.lanes.placement, self.lanes.mask) {
            (&Placement::Offsets(steps), _) => {
                let steps = work.as_indices(steps)?;
                work.scale(steps, strides[0])?
            }
            (Placement::Compressed, Some(mask)) => {
                let steps = work.count_earlier(mask)?;
                work.scale(steps, strides[0])?
            }
            _ => match contiguous_rows(work, start, &shape, &strides)? {
                Some(plan) => return Ok(plan),
                None => work.grid_offsets(&shape, &strides)?,
            },
        };
        let length = Extent::joined(&shape);
        Ok(Plan { starts: vec![start], length, offsets: Some(work.reshape(offsets, &[length])?) })
    }

    /// The axes that repeat, and then those that run, in the order of the mask.
    fn axis_order(&self) -> Vec<usize> {
        if !matches!(self.lanes.placement, Placement::Axes(_)) {
            return (0..self.shape.len()).collect();
        }
        let mut repeats = vec![true; self.shape.len()];
        self.runs.iter().for_each(|run| repeats[run.axis] = false);
        let repeated = (0..self.shape.len()).filter(|&axis| repeats[axis]);
        repeated.chain(self.runs.iter().map(|run| run.axis)).collect()
    }

    /// The lanes of a vector that repeats none, in the shape of a mask.
    fn in_mask_order(&self, work: &mut Work<'_, '_>, vector: Value) -> Result<Value> {
        match self.shape.is_empty() {
            true => work.broadcast(vector, &[Extent::ONE]),
            false => work.transpose(vector, &self.axis_order()),
        }
    }

    /// The op's vector, from lanes in the shape of a mask.
    fn in_vector_order(&self, work: &mut Work<'_, '_>, mut lanes: Value) -> Result<Value> {
        if self.shape.is_empty() {
            lanes = work.extract(lanes, 0.into())?;
        }
        let order = self.axis_order();
        let all = work.broadcast(lanes, &Vec::from_iter(order.iter().map(|&at| self.shape[at])))?;
        let mut inverse = vec![0; order.len()];
        order.iter().enumerate().for_each(|(at, &axis)| inverse[axis] = at);
        work.transpose(all, &inverse)
    }
}

/// The longest rows in which lanes follow one another, unless there would be too many.
fn contiguous_rows(
    work: &mut Work<'_, '_>,
    start: AffineExpr,
    shape: &[Extent],
    strides: &[AffineExpr],
) -> Result<Option<Plan>> {
    let (mut outer, mut length) = (shape.len(), Extent::ONE);
    while let Some(axis) = outer.checked_sub(1)
        && let Some(size) = length.fixed()
        && (shape[axis] == Extent::ONE || work.emitter.known(strides[axis]) == Some(size))
    {
        (outer, length) = (axis, Extent::joined(&[shape[axis], length]));
    }
    let count = Extent::joined(&shape[..outer]);
    if count != Extent::ONE && (length == Extent::ONE || count.size > MAX_ROWS) {
        return Ok(None);
    }
    let mut starts = vec![start];
    for (extent, &stride) in shape[..outer].iter().zip(strides) {
        for first in std::mem::take(&mut starts) {
            for at in 0..extent.size {
                let at = work.emitter.constant(at);
                let distance = work.emitter.binary(AffineOp::Mul, stride, at)?;
                starts.push(work.emitter.binary(AffineOp::Add, first, distance)?);
            }
        }
    }
    Ok(Some(Plan { starts, length, offsets: None }))
}

impl Work<'_, '_> {
    /// The distance of each lane of `shape` from the first.
    fn grid_offsets(&mut self, shape: &[Extent], strides: &[AffineExpr]) -> Result<Value> {
        let axes = shape.iter().zip(strides).filter(|(extent, _)| **extent != Extent::ONE);
        let (shape, strides): (Vec<Extent>, Vec<AffineExpr>) = axes.unzip();
        let mut sum = None;
        for (axis, (&extent, &stride)) in shape.iter().zip(&strides).enumerate() {
            let steps = self.vector(VectorJob::Step, &[extent], Type::INDEX)?;
            let mut column = vec![Extent::ONE; shape.len() - axis];
            column[0] = extent;
            let distances = self.scale(steps, stride)?;
            let distances = self.reshape(distances, &column)?;
            let distances = self.broadcast(distances, &shape)?;
            sum =
                Some(sum.map_or(Ok(distances), |sum| self.combine(AddIOp::NAME, sum, distances))?);
        }
        sum.map_or_else(|| self.splat(0, &[Extent::ONE], Type::INDEX), Ok)
    }

    fn scale(&mut self, steps: Value, stride: AffineExpr) -> Result<Value> {
        match self.emitter.known(stride) {
            Some(1) => Ok(steps),
            Some(stride) => self.combine_with(MulIOp::NAME, steps, stride),
            None => {
                let stride = self.index_value(stride)?;
                let stride = self.broadcast(stride, &self.shape_of(steps))?;
                self.combine(MulIOp::NAME, steps, stride)
            }
        }
    }

    fn as_indices(&mut self, mut integers: Value) -> Result<Value> {
        let element = self.element_of(integers);
        if let Some(bits) = element.bit_width().filter(|_| element != Type::INDEX) {
            let (shape, signless) =
                (self.shape_of(integers), Type::integer(bits, Signedness::Signless)?);
            integers = self.vector(VectorJob::Bitcast(integers), &shape, signless)?;
        }
        self.cast_lanes(IndexCastOp::NAME, integers, Type::INDEX)
    }

    /// For each lane of `mask`, how many before it are set.
    fn count_earlier(&mut self, mask: Value) -> Result<Value> {
        let length = Extent::joined(&self.shape_of(mask)).size;
        let ones = self.cast_lanes(IndexCastUIOp::NAME, mask, Type::INDEX)?;
        let (mut sums, mut distance) = (self.slide(ones, 1)?, 1);
        while distance < length - 1 {
            let earlier = self.slide(sums, distance)?;
            (sums, distance) = (self.combine(AddIOp::NAME, sums, earlier)?, distance * 2);
        }
        Ok(sums)
    }
}
