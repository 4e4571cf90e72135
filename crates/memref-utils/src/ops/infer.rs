//! The result types of views, from their sources' types.

use ir_attrs::{AffineMap, Context, Dim, Error, Result, StridedLayout, Type};
use smallvec::SmallVec;

use crate::index::{IndexError, collapsed_shape, group_ranges};
use crate::ranked::Ranked;

pub(super) type Dims = SmallVec<[Dim; 6]>;

const ZERO: Dim = Dim::new(0);
const ONE: Dim = Dim::new(1);

/// Zero times anything is zero. A product that overflows is dynamic.
fn times(a: Dim, b: Dim) -> Dim {
    if a == ZERO || b == ZERO {
        return ZERO;
    }
    a.get().zip(b.get()).and_then(|(a, b)| a.checked_mul(b)).into()
}

fn plus(a: Dim, b: Dim) -> Dim {
    a.get().zip(b.get()).and_then(|(a, b)| a.checked_add(b)).into()
}

/// The type of a `memref.subview` of `source` that keeps its rank.
///
/// # Errors
///
/// Unless `source` is a strided memref, and each list has an entry for each of its dimensions.
#[doc(alias = "inferResultType")]
pub fn subview_type(
    ctx: &Context,
    source: Type,
    offsets: &[Dim],
    sizes: &[Dim],
    strides: &[Dim],
) -> Result<Type> {
    let source = Ranked::new(ctx, source)?;
    for list in [offsets, sizes, strides] {
        IndexError::check_rank(source.rank(), list.len())?;
    }
    let layout =
        sliced_layout(&source.strided()?, offsets.iter().copied(), strides.iter().copied());
    source.restrided(sizes, &layout)
}

pub(super) fn sliced_layout(
    source: &StridedLayout,
    offsets: impl Iterator<Item = Dim>,
    steps: impl Iterator<Item = Dim>,
) -> StridedLayout {
    let skipped = offsets.zip(source.strides()).map(|(offset, &stride)| times(offset, stride));
    let strides = steps.zip(source.strides()).map(|(step, &stride)| times(step, stride));
    StridedLayout::new(strides, skipped.fold(source.offset(), plus))
}

/// The type of a `memref.expand_shape` of `source` to `shape`. Source dimension `i` becomes the
/// next `groups[i]` dimensions.
///
/// # Errors
///
/// Unless `source` is a strided memref, and each group has the size of its source dimension.
#[doc(alias = "computeExpandedType")]
pub fn expanded_type(ctx: &Context, source: Type, shape: &[Dim], groups: &[usize]) -> Result<Type> {
    let source = Ranked::new(ctx, source)?;
    check_collapsed(source.shape, shape, groups)?;
    if source.is_identity() {
        return source.reshaped(shape, None);
    }
    let layout = source.strided()?;
    let mut strides = Dims::from_elem(ONE, shape.len());
    let mut slots = strides.iter_mut().zip(shape).rev();
    for (&length, &(mut stride)) in groups.iter().zip(layout.strides()).rev() {
        for (slot, &size) in slots.by_ref().take(length) {
            (*slot, stride) = (stride, times(stride, size));
        }
    }
    source.restrided(shape, &StridedLayout::new(strides, layout.offset()))
}

/// The type of a `memref.collapse_shape` of `source`. The next `groups[i]` dimensions become
/// dimension `i`.
///
/// # Errors
///
/// Unless `source` is a strided memref, the groups cover it, and each may be contiguous.
#[doc(alias = "computeCollapsedType")]
pub fn collapsed_type(ctx: &Context, source: Type, groups: &[usize]) -> Result<Type> {
    let source = Ranked::new(ctx, source)?;
    let shape = collapsed_shape(source.shape, groups)?;
    if source.is_identity() {
        return source.reshaped(&shape, None);
    }
    let layout = source.strided()?;
    let mut strides = Dims::new();
    for group in group_ranges(groups) {
        strides.push(group_stride(&source.shape[group.clone()], &layout.strides()[group])?);
    }
    source.restrided(&shape, &StridedLayout::new(strides, layout.offset()))
}

fn group_stride(sizes: &[Dim], strides: &[Dim]) -> Result<Dim> {
    let inner = sizes.iter().rposition(|&size| size != ONE).unwrap_or(0);
    let stride = match sizes.get(inner) {
        None => return Err(Error::invalid("a group is empty")),
        // The size may turn out to be 1, and then its stride is not the group's.
        Some(size) if size.is_dynamic() && inner > 0 => Dim::DYNAMIC,
        Some(_) => strides[inner],
    };
    let mut wanted = stride;
    for outer in (0..sizes.len() - 1).rev() {
        wanted = times(wanted, sizes[outer + 1]);
        let differs = wanted.get().zip(strides[outer].get()).is_some_and(|(a, b)| a != b);
        if differs && sizes[outer] != ONE {
            return Err(Error::invalid("the dimensions of a group are not contiguous"));
        }
    }
    Ok(stride)
}

fn check_collapsed(collapsed: &[Dim], expanded: &[Dim], groups: &[usize]) -> Result<()> {
    let wanted = collapsed_shape(expanded, groups)?;
    if *wanted != *collapsed {
        let message = format!("the groups have the sizes {wanted:?}, not {collapsed:?}");
        return Err(Error::invalid(message));
    }
    Ok(())
}

/// The type of a `memref.transpose` of `source`. Result `i` of `permutation` names the source
/// dimension that becomes dimension `i`.
///
/// # Errors
///
/// Unless `source` is a strided memref, and the map permutes its dimensions.
#[doc(alias = "inferTransposeResultType")]
pub fn transposed_type(ctx: &Context, source: Type, permutation: AffineMap) -> Result<Type> {
    let source = Ranked::new(ctx, source)?;
    let results = permutation.results(ctx);
    if !permutation.is_permutation(ctx) || results.len() != source.rank() {
        return Err(Error::invalid("the map is not a permutation of the source's dimensions"));
    }
    let layout = source.strided()?;
    let order = results.iter().filter_map(|result| result.as_dim()).map(|dim| dim as usize);
    let shape: Dims = order.clone().map(|dim| source.shape[dim]).collect();
    let strides = order.map(|dim| layout.strides()[dim]);
    source.restrided(&shape, &StridedLayout::new(strides, layout.offset()))
}
