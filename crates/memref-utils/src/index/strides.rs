//! Strided layouts: row-major strides, positions, and the stretch of a buffer that a layout spans.

#[cfg(feature = "attrs")]
use ir_attrs::{Context, MemRefType};

use super::AffineOp::{Add, Mul};
use super::algebra::Arithmetic;
use super::error::{IndexError, Result};
use super::{Dim, IndexAlgebra, IndexList};

/// A shape in a buffer. The element at `index` is at `offset + sum(index[i] * strides[i])`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strided<'a, T> {
    /// The position of the first element.
    pub offset: T,
    /// The size of each dimension.
    pub sizes: &'a [T],
    /// The distance between neighbours along each dimension. It may be zero or negative.
    pub strides: &'a [T],
}

impl<T: Copy> Strided<'_, T> {
    #[inline]
    pub(super) fn check<A: IndexAlgebra<Index = T>>(&self, algebra: &A) -> Result<()> {
        IndexError::check_rank(self.sizes.len(), self.strides.len())?;
        algebra.check_sizes(self.sizes)
    }
}

/// A stretch of a buffer. Both ends are 0 if it is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds<T> {
    /// The lowest position.
    pub start: T,
    /// One more than the highest.
    pub end: T,
}

/// Whether the elements follow one another in row-major order, by MLIR's rule: every size is
/// static, and each stride is the product of the sizes after it. Only leading unit dimensions may
/// have any stride.
///
/// ```
/// use memref_utils::index::{Dim, is_contiguous};
///
/// let sizes = [1, 3, 4].map(Dim::from);
/// assert!(is_contiguous(&sizes, &[Dim::DYNAMIC, Dim::new(4), Dim::new(1)]));
/// assert!(!is_contiguous(&sizes, &[Dim::new(12), Dim::DYNAMIC, Dim::new(1)]));
/// ```
pub fn is_contiguous(sizes: &[Dim], strides: &[Dim]) -> bool {
    let leading = sizes.iter().take_while(|size| size.get() == Some(1)).count();
    let mut next = Some(1i64);
    sizes.len() == strides.len()
        && sizes.iter().zip(strides).skip(leading).rev().all(|(size, stride)| {
            let fits = next.is_some() && stride.get() == next && !size.is_dynamic();
            next = next.and_then(|next| next.checked_mul(size.to_raw()));
            fits
        })
}

/// Whether a memref has a static shape and [is contiguous](is_contiguous), at any offset.
#[cfg(feature = "attrs")]
#[doc(alias = "isStaticShapeAndContiguousRowMajor")]
pub fn is_static_contiguous(ctx: &Context, memref: &MemRefType) -> bool {
    memref.shape().is_some_and(|sizes| match memref.layout() {
        None => !sizes.contains(&Dim::DYNAMIC),
        Some(_) => memref.strides_and_offset(ctx).is_ok_and(|l| is_contiguous(sizes, l.strides())),
    })
}

/// The row-major strides of `sizes`: for each, the product of those after it. With an `Emitter`,
/// the sizes and strides are IR values.
///
/// # Errors
///
/// If a size is negative, or a product overflows.
#[doc(
    alias = "computeSuffixProduct",
    alias = "computeSuffixProductIRBlock",
    alias = "computeStrides",
    alias = "computeStridesIRBlock"
)]
pub fn suffix_products<A: IndexAlgebra>(
    algebra: &mut A,
    sizes: &[A::Index],
) -> Result<IndexList<A::Index>> {
    algebra.check_sizes(sizes)?;
    let one = algebra.constant(1);
    let mut strides: IndexList<_> = sizes.iter().map(|_| one).collect();
    for inner in (1..sizes.len()).rev() {
        strides[inner - 1] = algebra.mul(strides[inner], sizes[inner])?;
    }
    Ok(strides)
}

/// The product of `sizes`.
///
/// # Errors
///
/// If a size is negative, or the product overflows.
pub fn element_count<A: IndexAlgebra>(algebra: &mut A, sizes: &[A::Index]) -> Result<A::Index> {
    algebra.check_sizes(sizes)?;
    let is_empty = sizes.iter().any(|&size| algebra.known(size) == Some(0));
    let start = algebra.constant(i64::from(!is_empty));
    sizes.iter().try_fold(start, |count, &size| algebra.mul(count, size))
}

/// The position of an element in its buffer. The sizes are not read, so indices may lie outside them.
///
/// # Errors
///
/// Unless there is an index for each stride, or if the position overflows.
#[inline]
pub fn position<A: IndexAlgebra>(
    algebra: &mut A,
    layout: Strided<'_, A::Index>,
    indices: &[A::Index],
) -> Result<A::Index> {
    IndexError::check_rank(layout.strides.len(), indices.len())?;
    let mut terms = indices.iter().zip(layout.strides);
    terms.try_fold(layout.offset, |sum, (&index, &stride)| algebra.mul_add(index, stride, sum))
}

/// The shortest stretch of the buffer that holds every element.
///
/// # Errors
///
/// Unless there is a stride for each size, and no size is negative; or if a position overflows.
pub fn bounds<A: IndexAlgebra>(
    algebra: &mut A,
    layout: Strided<'_, A::Index>,
) -> Result<Bounds<A::Index>> {
    layout.check(algebra)?;
    let zero = algebra.constant(0);
    // -1 if there is an element and 0 if not, as a maximum is all that an algebra offers.
    let mut any = algebra.constant(-1);
    for &size in layout.sizes {
        if algebra.known(size).is_none_or(|size| size == 0) {
            let negated = algebra.with(size, Mul, -1)?;
            any = algebra.max(any, negated)?;
        }
    }
    if layout.sizes.iter().any(|&size| algebra.known(size) == Some(0)) {
        return Ok(Bounds { start: zero, end: zero });
    }
    let (mut start, mut end) = (layout.offset, algebra.with(layout.offset, Add, 1)?);
    for (&size, &stride) in layout.sizes.iter().zip(layout.strides) {
        let (last, forward) = (algebra.with(size, Add, -1)?, algebra.max(stride, zero)?);
        let negated = algebra.with(forward, Mul, -1)?;
        let backward = algebra.add(stride, negated)?;
        (start, end) =
            (algebra.mul_add(last, backward, start)?, algebra.mul_add(last, forward, end)?);
    }
    let any = algebra.with(any, Mul, -1)?;
    Ok(Bounds { start: algebra.mul(start, any)?, end: algebra.mul(end, any)? })
}

/// How many positions a layout spans: `1 + sum((size - 1) * |stride|)`, or 0 if it is empty.
///
/// # Errors
///
/// As for [`bounds`].
pub fn extent<A: IndexAlgebra>(algebra: &mut A, layout: Strided<'_, A::Index>) -> Result<A::Index> {
    let (offset, minus_one) = (algebra.constant(0), algebra.constant(-1));
    let Bounds { start, end } = bounds(algebra, Strided { offset, ..layout })?;
    algebra.mul_add(start, minus_one, end)
}
