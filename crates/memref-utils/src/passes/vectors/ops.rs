//! Shorthands for making ops on vectors.

use ir_attrs::{Context, Dim, Error, Result, Type};
use ir_ops::Value;
use ir_ops::dialects::arith::{AndIOp, MulIOp};
use ir_ops::interfaces::{VectorBuilder, VectorJob, VectorRow};
use ir_ops::syntax::index_list::MixedIndex;

use crate::index::IndexList;
use crate::passes::work::Work;

/// The size of an axis of a vector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::passes) struct Extent {
    pub size: i64,
    pub is_scalable: bool,
}

impl Extent {
    pub const ONE: Self = Self::new(1);

    pub const fn new(size: i64) -> Self {
        Self { size, is_scalable: false }
    }

    pub fn fixed(self) -> Option<i64> {
        (!self.is_scalable).then_some(self.size)
    }

    /// The shape of a vector. A scalar has none.
    pub fn of(ctx: &Context, ty: Type) -> IndexList<Self> {
        let axes =
            ty.as_vector(ctx).into_iter().flat_map(|it| it.shape().iter().zip(it.scalable_dims()));
        axes.map(|(size, &is_scalable)| Self { size: size.to_raw(), is_scalable }).collect()
    }

    /// All the lanes of `shape`, in one axis.
    pub fn joined(shape: &[Self]) -> Self {
        let is_scalable = shape.iter().any(|extent| extent.is_scalable);
        Self { size: shape.iter().map(|extent| extent.size).product(), is_scalable }
    }
}

pub(super) fn builder(ctx: &Context) -> Result<VectorBuilder> {
    VectorBuilder::of(ctx).ok_or_else(|| Error::invalid("no dialect of vectors is registered"))
}

impl Work<'_, '_> {
    pub fn vector_type(&self, shape: &[Extent], element: Type) -> Result<Type> {
        let (sizes, scalable): (Vec<_>, Vec<_>) =
            shape.iter().map(|extent| (Dim::new(extent.size), extent.is_scalable)).unzip();
        self.ctx.scalable_vector_type(&sizes, &scalable, element)
    }

    pub fn element_of(&self, value: Value) -> Type {
        self.rewriter.value_type(value).element_type_or_self(self.ctx)
    }

    pub fn shape_of(&self, value: Value) -> IndexList<Extent> {
        Extent::of(self.ctx, self.rewriter.value_type(value))
    }

    fn run_job(&mut self, job: VectorJob<'_>, result: Type) -> Result<Value> {
        use VectorJob::{Bitcast, Broadcast, ExtractSlice, InsertSlice, Reshape};
        if let Broadcast(same)
        | Reshape(same)
        | Bitcast(same)
        | ExtractSlice(same, _)
        | InsertSlice(same, ..) = job
            && self.rewriter.value_type(same) == result
        {
            return Ok(same);
        }
        let op = builder(self.ctx)?.build(&mut self.rewriter, job, &[result])?;
        Ok(self.op(op).result(0))
    }

    /// The result of `job`. One that would change nothing makes no op.
    pub fn vector(&mut self, job: VectorJob<'_>, shape: &[Extent], element: Type) -> Result<Value> {
        self.run_job(job, self.vector_type(shape, element)?)
    }

    pub fn store_row(&mut self, row: VectorRow, value: Value) -> Result<()> {
        builder(self.ctx)?.build(&mut self.rewriter, VectorJob::Store(row, value), &[]).map(drop)
    }

    pub fn broadcast(&mut self, value: Value, shape: &[Extent]) -> Result<Value> {
        self.vector(VectorJob::Broadcast(value), shape, self.element_of(value))
    }

    pub fn reshape(&mut self, value: Value, shape: &[Extent]) -> Result<Value> {
        self.vector(VectorJob::Reshape(value), shape, self.element_of(value))
    }

    /// Axis `i` of the result is `order[i]`.
    pub fn transpose(&mut self, value: Value, order: &[usize]) -> Result<Value> {
        if order.is_sorted() {
            return Ok(value);
        }
        let from = self.shape_of(value);
        let (shape, order): (Vec<_>, Vec<_>) =
            order.iter().map(|&at| (from[at], at as i64)).unzip();
        self.vector(VectorJob::Transpose(value, &order), &shape, self.element_of(value))
    }

    /// An element of a vector of rank 1, or a row of one of rank 2.
    pub fn extract(&mut self, value: Value, at: MixedIndex) -> Result<Value> {
        let (job, element) = (VectorJob::Extract(value, at), self.element_of(value));
        match *self.shape_of(value) {
            [_, row] => self.vector(job, &[row], element),
            _ => self.run_job(job, element),
        }
    }

    /// `length` lanes of a fixed vector of rank 1, from `start` on.
    pub fn slice(&mut self, value: Value, start: i64, length: i64) -> Result<Value> {
        let job = VectorJob::ExtractSlice(value, start);
        self.vector(job, &[Extent::new(length)], self.element_of(value))
    }

    /// `length` integers: those of `value` from `start` on, and zeros around them.
    pub fn pad(&mut self, value: Value, start: i64, length: i64) -> Result<Value> {
        let (shape, element) = ([Extent::new(length)], self.element_of(value));
        let zeros = self.splat(0, &shape, element)?;
        self.vector(VectorJob::InsertSlice(value, zeros, start), &shape, element)
    }

    /// The integers of `value`, each `distance` lanes further on. Zeros come in.
    pub fn slide(&mut self, value: Value, distance: i64) -> Result<Value> {
        let length = Extent::joined(&self.shape_of(value)).size;
        if distance.abs() >= length {
            return self.splat_like(0, value);
        }
        let kept = self.slice(value, (-distance).max(0), length - distance.abs())?;
        self.pad(kept, distance.max(0), length)
    }

    pub fn splat(&mut self, number: i64, shape: &[Extent], element: Type) -> Result<Value> {
        let (ctx, ty) = (self.ctx, self.vector_type(shape, element)?);
        self.constant(ctx.splat_elements(ty, ctx.integer_attr(element, number)?)?)
    }

    pub fn splat_like(&mut self, number: i64, like: Value) -> Result<Value> {
        self.splat(number, &self.shape_of(like), self.element_of(like))
    }

    /// The `arith` op `name`, on two values of one type.
    pub fn combine(&mut self, name: &str, lhs: Value, rhs: Value) -> Result<Value> {
        self.make(name, &[lhs, rhs], self.rewriter.value_type(lhs))
    }

    /// The `arith` op `name`, on each lane and `number`.
    pub fn combine_with(&mut self, name: &str, lanes: Value, number: i64) -> Result<Value> {
        let number = self.splat_like(number, lanes)?;
        self.combine(name, lanes, number)
    }

    /// The `arith` cast `name`, on each lane, unless they have that type.
    pub fn cast_lanes(&mut self, name: &str, lanes: Value, element: Type) -> Result<Value> {
        if self.element_of(lanes) == element {
            return Ok(lanes);
        }
        self.make(name, &[lanes], self.vector_type(&self.shape_of(lanes), element)?)
    }

    /// The lanes that two masks have in common. No mask stands for all.
    pub fn both(&mut self, a: Option<Value>, b: Option<Value>) -> Result<Option<Value>> {
        a.zip(b).map_or(Ok(a.or(b)), |(a, b)| self.combine(AndIOp::NAME, a, b).map(Some))
    }

    pub fn lane_count(&mut self, extent: Extent) -> Result<Value> {
        let size = self.value(extent.size.into())?;
        if !extent.is_scalable {
            return Ok(size);
        }
        let scale = self.run_job(VectorJob::Scale, Type::INDEX)?;
        self.combine(MulIOp::NAME, scale, size)
    }
}
