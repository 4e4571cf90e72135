//! From the indices of a view to those of its source.

use core::ops::Range;

use super::algebra::Arithmetic;
use super::error::{IndexError, Result};
use super::{AffineOp, Dim, IndexAlgebra, IndexList};

/// The source indices of an element of an `expand_shape` to `sizes`, in which source dimension `i`
/// has become the next `groups[i]` dimensions.
///
/// With `starts_inbounds`, the indices are taken to be in bounds, so those of unit dimensions are
/// left out.
///
/// ```
/// use memref_utils::index::{Integers, through_expand};
///
/// assert_eq!(through_expand(&mut Integers, &[2, 6, 42], &[2, 1], &[1, 4, 9], true)?, [10, 9]);
/// # Ok::<(), memref_utils::index::IndexError>(())
/// ```
///
/// # Errors
///
/// If the groups or indices do not suit the sizes, a size is negative, or an index overflows.
#[doc(alias = "resolveSourceIndicesExpandShape")]
pub fn through_expand<A: IndexAlgebra>(
    algebra: &mut A,
    sizes: &[A::Index],
    groups: &[usize],
    indices: &[A::Index],
    starts_inbounds: bool,
) -> Result<IndexList<A::Index>> {
    IndexError::check_rank(sizes.len(), indices.len())?;
    let (reshape, zero) =
        (Reshape::new(algebra, sizes, groups, starts_inbounds)?, algebra.constant(0));
    let joined = |mut group: Range<usize>| {
        group.try_fold(zero, |outer, dim| {
            if reshape.is_idle(algebra, dim) {
                return Ok(outer);
            }
            let start = algebra.mul(outer, sizes[dim])?;
            algebra.add(start, indices[dim])
        })
    };
    group_ranges(groups).map(joined).collect()
}

/// The source indices of an element of a `collapse_shape` from `sizes`, in which the next
/// `groups[i]` dimensions have become dimension `i`.
///
/// An index that is out of bounds runs on along the first dimension of its group. With
/// `starts_inbounds` there is no such index, so leading unit dimensions need no division.
///
/// ```
/// use memref_utils::index::{Integers, through_collapse};
///
/// assert_eq!(through_collapse(&mut Integers, &[2, 6, 42], &[2, 1], &[10, 9], true)?, [1, 4, 9]);
/// # Ok::<(), memref_utils::index::IndexError>(())
/// ```
///
/// # Errors
///
/// If the groups or indices do not suit the sizes, or a size that divides is not positive.
#[doc(alias = "resolveSourceIndicesCollapseShape")]
pub fn through_collapse<A: IndexAlgebra>(
    algebra: &mut A,
    sizes: &[A::Index],
    groups: &[usize],
    indices: &[A::Index],
    starts_inbounds: bool,
) -> Result<IndexList<A::Index>> {
    IndexError::check_rank(groups.len(), indices.len())?;
    let (reshape, zero) =
        (Reshape::new(algebra, sizes, groups, starts_inbounds)?, algebra.constant(0));
    let mut source: IndexList<_> = sizes.iter().map(|_| zero).collect();
    for (mut group, &(mut rest)) in group_ranges(groups).zip(indices) {
        let first = group.find(|&dim| !reshape.is_idle(algebra, dim));
        for dim in group.rev() {
            source[dim] = algebra.binary(AffineOp::Mod, rest, sizes[dim])?;
            rest = algebra.binary(AffineOp::FloorDiv, rest, sizes[dim])?;
        }
        if let Some(first) = first {
            source[first] = rest;
        }
    }
    Ok(source)
}

/// The side of a reshape that has the higher rank.
struct Reshape<'a, T> {
    sizes: &'a [T],
    starts_inbounds: bool,
}

impl<'a, T: Copy> Reshape<'a, T> {
    fn new(
        algebra: &impl IndexAlgebra<Index = T>,
        sizes: &'a [T],
        groups: &[usize],
        starts_inbounds: bool,
    ) -> Result<Self> {
        algebra.check_sizes(sizes)?;
        // No groups at all stand for a reshape between rank 0 and unit dimensions.
        if !groups.is_empty() || sizes.iter().any(|&size| algebra.known(size) != Some(1)) {
            IndexError::check_groups(sizes.len(), groups)?;
        }
        Ok(Self { sizes, starts_inbounds })
    }

    /// Whether the index along `dim` can only be 0.
    fn is_idle(&self, algebra: &impl IndexAlgebra<Index = T>, dim: usize) -> bool {
        self.starts_inbounds && algebra.known(self.sizes[dim]) == Some(1)
    }
}

/// The dimensions of each group, given their lengths.
pub(crate) fn group_ranges(groups: &[usize]) -> impl Iterator<Item = Range<usize>> {
    groups.iter().scan(0, |end, &length| {
        *end += length;
        Some(*end - length..*end)
    })
}

/// The shape in which the next `groups[i]` dimensions of `expanded` have become dimension `i`. A
/// group with a dynamic size gives a dynamic one.
///
/// # Errors
///
/// If a size overflows, or the groups do not cover `expanded`. None are needed for unit dimensions
/// alone.
pub fn collapsed_shape(expanded: &[Dim], groups: &[usize]) -> Result<IndexList<Dim>> {
    if groups.is_empty() && expanded.iter().all(|size| size.get() == Some(1)) {
        return Ok(IndexList::default());
    }
    IndexError::check_groups(expanded.len(), groups)?;
    let size_of = |group: &[Dim]| {
        if group.contains(&Dim::DYNAMIC) {
            return Ok(Dim::DYNAMIC);
        }
        if group.contains(&Dim::new(0)) {
            return Ok(Dim::new(0));
        }
        let product = group.iter().try_fold(1i64, |product, size| product.checked_mul(size.get()?));
        product.map(Dim::new).ok_or(IndexError::Overflow)
    };
    group_ranges(groups).map(|group| size_of(&expanded[group])).collect()
}

/// For each of a subview's `sizes`, whether its result, of `shape`, lacks that dimension.
///
/// Where there is a choice among unit dimensions, the first ones stay. Any choice gives the same
/// elements.
///
/// # Errors
///
/// Unless `shape` is `sizes` less some static ones.
#[doc(alias = "computeRankReductionMask")]
pub fn dropped_dims(sizes: &[Dim], shape: &[Dim]) -> Result<IndexList<bool>> {
    let is_unit = |size: &Dim| size.get() == Some(1);
    dropped_among(sizes.iter(), shape.iter(), is_unit).ok_or(IndexError::NotRankReduced)
}

/// For each of `all`, whether `kept` lacks it. `None` unless `kept` is `all` less some units.
pub(crate) fn dropped_among<T: Copy + PartialEq>(
    all: impl Iterator<Item = T>,
    kept: impl Iterator<Item = T>,
    is_unit: impl Fn(T) -> bool,
) -> Option<IndexList<bool>> {
    let mut kept = kept.peekable();
    let dropped = all.map(|dim| match kept.next_if_eq(&dim) {
        Some(_) => Some(false),
        None => is_unit(dim).then_some(true),
    });
    dropped.collect::<Option<_>>().filter(|_| kept.next().is_none())
}

/// A subview, with an entry in each list for each dimension of its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice<'a, T> {
    /// The first index that it takes.
    pub offsets: &'a [T],
    /// The step from one to the next.
    pub strides: &'a [T],
    /// Whether the result lacks the dimension: see [`dropped_dims`].
    pub dropped: &'a [bool],
}

impl<T: Copy> Slice<'_, T> {
    /// For each source dimension, the entry of `indices` that runs along it.
    fn spread(&self, indices: &[T]) -> Result<impl Iterator<Item = Option<T>>> {
        for length in [self.offsets.len(), self.strides.len()] {
            IndexError::check_rank(self.dropped.len(), length)?;
        }
        IndexError::check_rank(self.dropped.iter().filter(|&&gone| !gone).count(), indices.len())?;
        let mut indices = indices.iter().copied();
        Ok(self.dropped.iter().map(move |&gone| if gone { None } else { indices.next() }))
    }
}

/// The source indices of an element of any subview.
///
/// # Errors
///
/// If the lists do not suit one another, or an index overflows.
#[doc(alias = "resolveIndicesIntoOpWithOffsetsAndStrides")]
pub fn through_subview<A: IndexAlgebra>(
    algebra: &mut A,
    slice: Slice<'_, A::Index>,
    indices: &[A::Index],
) -> Result<IndexList<A::Index>> {
    let dims = slice.spread(indices)?.zip(slice.offsets.iter().zip(slice.strides));
    dims.map(|(index, (&offset, &stride))| match index {
        Some(index) => algebra.mul_add(index, stride, offset),
        None => Ok(offset),
    })
    .collect()
}

/// The source indices of an element of a subview of `sizes` that only drops unit dimensions of a
/// source of `source_sizes`. It needs no arithmetic.
///
/// ```
/// use memref_utils::index::{Integers, Slice, through_full_subview};
///
/// let (sizes, dropped) = (&[1, 2, 2], &[true, false, false]);
/// let slice = Slice { offsets: &[0; 3], strides: &[1; 3], dropped };
/// assert_eq!(through_full_subview(&mut Integers, sizes, sizes, slice, &[1, 0])?, [0, 1, 0]);
/// assert!(through_full_subview(&mut Integers, &[1, 2, 3], sizes, slice, &[1, 0]).is_err());
/// # Ok::<(), memref_utils::index::IndexError>(())
/// ```
///
/// # Errors
///
/// Unless the subview is known to have zero offsets, unit strides and its source's sizes, and drops
/// only unit dimensions.
#[doc(alias = "resolveSourceIndicesRankReducingSubview")]
pub fn through_full_subview<A: IndexAlgebra<Index: PartialEq>>(
    algebra: &mut A,
    source_sizes: &[A::Index],
    sizes: &[A::Index],
    slice: Slice<'_, A::Index>,
    indices: &[A::Index],
) -> Result<IndexList<A::Index>> {
    let (zero, dims) = (algebra.constant(0), slice.spread(indices)?);
    let all = |list: &[A::Index], value| list.iter().all(|&x| algebra.known(x) == Some(value));
    IndexError::check_rank(slice.dropped.len(), sizes.len())?;
    if sizes != source_sizes || !all(slice.offsets, 0) || !all(slice.strides, 1) {
        return Err(IndexError::NotFull);
    }
    dims.zip(sizes)
        .map(|(index, &size)| {
            index.or(all(&[size], 1).then_some(zero)).ok_or(IndexError::NotRankReduced)
        })
        .collect()
}
