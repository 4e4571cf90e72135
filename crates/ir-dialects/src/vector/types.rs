//! What the verifiers ask about vector types, and their common errors.

use dlti::DataLayout;
use ir_attrs::{Context, Dim, Result, Type, VectorType};
use ir_ops::{Op, Value};
use smallvec::SmallVec;

/// One dimension of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Axis {
    pub size: i64,
    pub is_scalable: bool,
}

pub(super) type Axes = SmallVec<[Axis; 6]>;

impl Axis {
    pub fn fixed(size: i64) -> Self {
        Self { size, is_scalable: false }
    }
}

pub(super) fn axes(vector: &VectorType) -> Axes {
    let pairs = vector.shape().iter().zip(vector.scalable_dims());
    pairs.map(|(size, &is_scalable)| Axis { size: size.to_raw(), is_scalable }).collect()
}

pub(super) fn vector_type(ctx: &Context, axes: &[Axis], element: Type) -> Result<Type> {
    let (shape, scalable): (SmallVec<[Dim; 6]>, SmallVec<[bool; 6]>) =
        axes.iter().map(|axis| (Dim::new(axis.size), axis.is_scalable)).unzip();
    ctx.scalable_vector_type(&shape, &scalable, element)
}

/// Like [`vector_type`], but `element` itself for no axes.
pub(super) fn vector_or_scalar(ctx: &Context, axes: &[Axis], element: Type) -> Result<Type> {
    if axes.is_empty() { Ok(element) } else { vector_type(ctx, axes, element) }
}

/// The type of an operand or a result of `op`.
pub(super) fn vector_of(op: Op<'_>, value: Value) -> Result<&VectorType> {
    let ty = op.module().value_type(value);
    ty.as_vector(op.context()).ok_or_else(|| op.type_error([ty], "needs a vector"))
}

pub(super) fn axes_of(op: Op<'_>, value: Value) -> Result<Axes> {
    vector_of(op, value).map(axes)
}

/// With each scalable size at its least. `None` on overflow.
pub(super) fn element_count(vector: &VectorType) -> Option<i64> {
    vector.shape().iter().try_fold(1_i64, |count, size| count.checked_mul(size.to_raw()))
}

/// The bits of one element, by the data layout around `op` where the type does not tell.
pub(super) fn bits_of(op: Op<'_>, element: Type) -> Result<u128> {
    if let Some(width) = element.bit_width().filter(|_| element != Type::INDEX) {
        return Ok(width.into());
    }
    let size = DataLayout::for_op(op).and_then(|layout| layout.size_in_bits(element));
    Ok(size.map_err(|error| op.locate(error))?.minimum().into())
}

/// The bits of the innermost dimension.
pub(super) fn row_bits(op: Op<'_>, vector: &VectorType) -> Result<u128> {
    let length = vector.shape().last().map_or(1, |size| size.to_raw().unsigned_abs());
    Ok(bits_of(op, vector.element_type())? * u128::from(length))
}

pub(super) fn require_type(op: Op<'_>, role: &str, value: Value, wanted: Type) -> Result<()> {
    let found = op.module().value_type(value);
    if found != wanted {
        let text = wanted.display(op.context()).brief();
        return Err(op.type_error([found, wanted], format_args!("needs its {role} to be {text}")));
    }
    Ok(())
}
