//! Tensor types as the rules see them: sizes with bounds, and when two types may be the same one
//! once the program runs.

use std::fmt;

use ir_attrs::{Context, Dim, Result, Type};
use ir_ops::{Op, Value};
use smallvec::{SmallVec, smallvec};

use super::{ensure, fault, quantized};
use crate::stablehlo::Bounds;

/// What is known of the size of one dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub size: Option<i64>,
    /// The most that a dynamic size can be.
    pub bound: Option<i64>,
}

pub type Extents = SmallVec<[Extent; 6]>;

impl Extent {
    pub const UNKNOWN: Self = Self { size: None, bound: None };

    pub const fn of(size: i64) -> Self {
        Self { size: Some(size), bound: None }
    }

    /// The size, or else its bound.
    pub fn limit(self) -> Option<i64> {
        self.size.or(self.bound)
    }

    /// Whether the sizes are equal where both are static. Bounds do not count.
    pub fn matches(self, other: Self) -> bool {
        self.size.zip(other.size).is_none_or(|(a, b)| a == b)
    }

    /// All that follows from both holding, or `None` if they cannot.
    pub fn meet(self, other: Self) -> Option<Self> {
        let bound = self.bound.into_iter().chain(other.bound).min();
        match self.size.or(other.size) {
            Some(size) if !self.matches(other) || bound.is_some_and(|it| size > it) => None,
            Some(size) => Some(Self::of(size)),
            None => Some(Self { size: None, bound }),
        }
    }

    /// What holds whichever of the two does.
    pub fn join(self, other: Self) -> Self {
        if self.size.is_some() && self.size == other.size {
            return self;
        }
        Self { size: None, bound: self.limit().zip(other.limit()).map(|(a, b)| a.max(b)) }
    }

    /// Changes the size, or else its bound.
    pub fn map(self, change: impl Fn(i128) -> i128) -> Result<Self> {
        let apply = |value: i64| {
            let changed = change(value.into());
            let size = i64::try_from(changed).ok().filter(|&size| size >= 0);
            size.ok_or_else(|| fault(format_args!("would give a dimension the size {changed}")))
        };
        Ok(Self {
            size: self.size.map(apply).transpose()?,
            bound: self.bound.map(apply).transpose()?,
        })
    }

    /// The same, without its bound.
    pub fn unbounded(self) -> Self {
        Self { bound: None, ..self }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Dim::from(self.size).fmt(f)
    }
}

/// A ranked tensor type.
#[derive(Clone, Copy)]
pub struct Tensor<'c> {
    pub ctx: &'c Context,
    pub ty: Type,
    pub element: Type,
    pub shape: &'c [Dim],
    /// Empty if it has none.
    bounds: &'c [Dim],
}

impl<'c> Tensor<'c> {
    #[inline]
    pub fn ranked(ctx: &'c Context, ty: Type) -> Option<Self> {
        let tensor = ty.as_tensor(ctx)?;
        let bounds = tensor.encoding().and_then(|it| it.downcast::<Bounds>(ctx));
        let bounds = bounds.map_or(&[][..], |it| &it.0);
        Some(Self { ctx, ty, element: tensor.element_type(), shape: tensor.shape()?, bounds })
    }

    #[inline]
    pub fn of(ctx: &'c Context, ty: Type) -> Result<Self> {
        let misfit = || fault(format_args!("needs a ranked tensor, not `{}`", ty.display(ctx)));
        Self::ranked(ctx, ty).ok_or_else(misfit)
    }

    #[inline]
    pub fn of_value(op: Op<'c>, value: Value) -> Result<Self> {
        Self::of(op.context(), op.module().value_type(value))
    }

    /// The types of several values.
    pub fn all(op: Op<'c>, values: &[Value]) -> Result<SmallVec<[Self; 2]>> {
        values.iter().map(|&value| Self::of_value(op, value)).collect()
    }

    /// The types of an op's first operand and first result.
    #[inline]
    pub fn ends(op: Op<'c>) -> Result<(Self, Self)> {
        Ok((Self::of_value(op, op.operand(0))?, Self::of_value(op, op.result(0))?))
    }

    pub fn rank(self) -> usize {
        self.shape.len()
    }

    #[inline]
    pub fn extent(self, index: usize) -> Extent {
        let bound = self.bounds.get(index).and_then(|bound| bound.get());
        Extent { size: self.shape[index].get(), bound }
    }

    pub fn extents(self) -> impl ExactSizeIterator<Item = Extent> + Clone + use<'c> {
        (0..self.rank()).map(move |index| self.extent(index))
    }

    /// The position that `dimension`, which the attribute `name` holds, stands for.
    #[inline]
    pub fn axis(self, name: &str, dimension: i64) -> Result<usize> {
        axis(name, dimension, self.rank())
    }

    /// The number of elements, if the shape is static. It stops growing at the greatest `i128`.
    pub fn count(self) -> Option<i128> {
        product(self.shape.iter().map(|size| size.get()))
    }

    pub fn with_element(self, element: Type) -> Result<Type> {
        self.ty.with_element_type(self.ctx, element)
    }

    pub fn with_extents(self, extents: &[Extent]) -> Result<Type> {
        tensor_type(self.ctx, extents, self.element)
    }

    /// Whether the ranks are equal, and so are the sizes where both are static.
    pub fn matches(self, other: Self) -> bool {
        shapes_match(self.shape, other.shape)
    }

    /// Checks that this type may have the given sizes.
    pub fn expect_shape(self, what: &str, wanted: &[Extent]) -> Result<()> {
        let fits = |(found, &wanted): (Extent, _)| found.matches(wanted);
        ensure!(
            self.rank() == wanted.len() && self.extents().zip(wanted).all(fits),
            "needs {what} to have the shape [{}], not {self}",
            Vec::from_iter(wanted.iter().map(Extent::to_string)).join(", ")
        );
        Ok(())
    }

    /// Checks that two types may have one shape.
    pub fn expect_shape_of(self, other: Self) -> Result<()> {
        ensure!(self.matches(other), "needs {self} and {other} to have one shape");
        Ok(())
    }

    /// Checks that two types have [compatible](are_compatible) elements.
    #[inline]
    pub fn expect_elements_of(self, other: Self) -> Result<()> {
        ensure!(
            are_elements_compatible(self.ctx, self.element, other.element),
            "needs {self} and {other} to have one element type"
        );
        Ok(())
    }
}

impl fmt::Display for Tensor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.ty.display(self.ctx).brief())
    }
}

pub fn tensor_type(ctx: &Context, extents: &[Extent], element: Type) -> Result<Type> {
    let shape = SmallVec::<[Dim; 6]>::from_iter(extents.iter().map(|it| it.size.into()));
    let is_bounded = extents.iter().any(|extent| extent.bound.is_some());
    let bounds = || ctx.intern_attr(Bounds(extents.iter().map(|it| it.bound.into()).collect()));
    ctx.tensor_type(&shape, element, is_bounded.then(bounds).transpose()?)
}

pub fn product(mut sizes: impl Iterator<Item = Option<i64>>) -> Option<i128> {
    sizes.try_fold(1, |count: i128, size| Some(count.saturating_mul(size?.into())))
}

pub fn shapes_match(a: &[Dim], b: &[Dim]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b || a.is_dynamic() || b.is_dynamic())
}

/// The position that `dimension`, which the attribute `name` holds, stands for.
#[inline]
pub fn axis(name: &str, dimension: i64, rank: usize) -> Result<usize> {
    let index = usize::try_from(dimension).ok().filter(|&index| index < rank);
    index
        .ok_or_else(|| fault(format_args!("has {dimension} in `{name}`, where the rank is {rank}")))
}

/// A list of dimensions, after the name of the attribute that holds it.
pub type Named<'a> = (&'a str, &'a [i64]);

/// For each dimension below `rank`, whether a list names it. No two may name the same.
pub fn distinct_axes(rank: usize, lists: &[Named<'_>]) -> Result<SmallVec<[bool; 16]>> {
    let mut is_named = smallvec![false; rank];
    for &(name, list) in lists {
        for &dimension in list {
            let was_named = std::mem::replace(&mut is_named[axis(name, dimension, rank)?], true);
            ensure!(!was_named, "names dimension {dimension} a second time in `{name}`");
        }
    }
    Ok(is_named)
}

/// Checks that the attribute or operand `name` has an item for each of `rank` dimensions.
#[inline]
pub fn expect_length(name: &str, length: usize, rank: usize) -> Result<()> {
    ensure!(length == rank, "needs `{name}` to have a length of {rank}, not {length}");
    Ok(())
}

/// The integers of a value that a constant defines, if there are as many as `count`.
pub fn constant_integers(op: Op<'_>, value: Value, count: usize) -> Option<Vec<i64>> {
    let elements = op.module().constant_value(value)?.as_elements(op.context())?;
    if elements.len() != count as u64 {
        return None;
    }
    let numbers = elements.values::<ir_attrs::Attr>().ok()?;
    numbers.map(|number| number.as_i64(op.context())).collect()
}

/// Quantized elements may differ in their scales and zero points.
#[inline]
pub fn are_elements_compatible(ctx: &Context, a: Type, b: Type) -> bool {
    a == b || quantized::are_alike(ctx, a, b)
}

/// Whether two types may turn out to be the same when the program runs.
pub fn are_compatible(ctx: &Context, a: Type, b: Type) -> bool {
    if a == b {
        return true;
    }
    if let Some((a, b)) = a.as_tuple(ctx).zip(b.as_tuple(ctx)) {
        return a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| are_compatible(ctx, a, b));
    }
    let Some((left, right)) = a.as_shaped(ctx).zip(b.as_shaped(ctx)) else { return false };
    let have_one_shape = match Tensor::ranked(ctx, a).zip(Tensor::ranked(ctx, b)) {
        Some((a, b)) => {
            a.rank() == b.rank() && a.extents().zip(b.extents()).all(|(a, b)| a.meet(b).is_some())
        }
        None => left.shape().zip(right.shape()).is_none_or(|(a, b)| shapes_match(a, b)),
    };
    have_one_shape && are_elements_compatible(ctx, left.element_type(), right.element_type())
}

/// Checks that two lists of types are [compatible](are_compatible). Each comes with a plural noun.
pub fn expect_compatible(
    ctx: &Context,
    (ours, found): (&str, impl ExactSizeIterator<Item = Type>),
    (theirs, wanted): (&str, impl ExactSizeIterator<Item = Type>),
) -> Result<()> {
    let (given, count) = (found.len(), wanted.len());
    ensure!(given == count, "needs as many {ours} as {theirs}, but has {given} against {count}");
    for (index, (found, wanted)) in found.zip(wanted).enumerate() {
        ensure!(
            are_compatible(ctx, found, wanted),
            "needs its {ours} to match the {theirs}, but at position {index} has `{}` against `{}`",
            found.display(ctx).brief(),
            wanted.display(ctx).brief()
        );
    }
    Ok(())
}

/// Checks an op's results against those that follow from its other parts.
pub fn expect_results(op: Op<'_>, wanted: &[Type]) -> Result<()> {
    let found = op.result_types().iter().copied();
    expect_compatible(op.context(), ("results", found), ("inferred ones", wanted.iter().copied()))
}

/// The type with all that two compatible ones say. It has the elements of the first.
pub fn most_specific(ctx: &Context, a: Type, b: Type) -> Result<Type> {
    if a == b {
        return Ok(a);
    }
    let (left, right) = (a.display(ctx).brief(), b.display(ctx).brief());
    ensure!(are_compatible(ctx, a, b), "needs `{left}` and `{right}` to be compatible");
    match (Tensor::ranked(ctx, a), Tensor::ranked(ctx, b)) {
        (Some(a), Some(b)) => {
            let met = a.extents().zip(b.extents()).filter_map(|(a, b)| a.meet(b));
            a.with_extents(&Extents::from_iter(met))
        }
        (None, Some(_)) => Ok(b),
        _ => Ok(a),
    }
}
