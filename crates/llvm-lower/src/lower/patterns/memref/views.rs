//! The views of a ranked memref, whose layout follows from their source's.

use ir_attrs::{Error, Result, Type};
use ir_dialects::llvm::{GEPNoWrapFlags, ICmpPredicate};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Matched, Value};
use memref_utils::index::{self, IndexList};
use memref_utils::ops::{CollapseShapeOp, ExpandShapeOp, SubViewOp, TransposeOp, ViewOp};

use super::buffers::fill;
use crate::lower::patterns::{Lowering, Patterns};
use crate::lower::{Descriptor, Values};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(subview).add(expand).add(collapse).add(transpose).add(view_bytes);
}

fn relaid(source: &Descriptor, dims: &[(MixedIndex, MixedIndex)]) -> Descriptor {
    let (sizes, strides) =
        (dims.iter().map(|it| it.0).collect(), dims.iter().map(|it| it.1).collect());
    Descriptor { sizes, strides, ..*source }
}

fn subview(l: &mut Lowering<'_, '_, '_>, op: Matched<SubViewOp>) -> Result<Value> {
    let view = op.view(l);
    let (offsets, sizes, steps) =
        (view.mixed_offsets()?, view.mixed_sizes()?, view.mixed_strides()?);
    let (source, dropped, ty) = (view.source(), view.dropped_dims()?, view.result_types()[0]);
    let (source, offsets) = (l.descriptor(source)?, l.indices(&offsets)?);
    let offset = l.compute(|it| index::position(it, source.strided(), &offsets))?;
    let mut dims = Vec::new();
    for dim in (0..dropped.len()).filter(|&dim| !dropped[dim]) {
        let step = l.index(steps[dim])?;
        dims.push((l.index(sizes[dim])?, l.multiply(source.strides[dim], step)?));
    }
    l.describe(Descriptor { offset, ..relaid(&source, &dims) }, ty)
}

fn expand(l: &mut Lowering<'_, '_, '_>, op: Matched<ExpandShapeOp>) -> Result<Value> {
    let view = op.view(l);
    let (sizes, groups) = (view.mixed_output_shape()?, view.groups()?);
    let (source, ty) = (view.src(), view.result_types()[0]);
    let (source, sizes) = (l.descriptor(source)?, l.indices(&sizes)?);
    // With no groups, all dimensions are new and have the size 1.
    let mut dims = Vec::from_iter(sizes.iter().map(|&size| (size, 1.into())));
    let mut rest = &mut dims[..];
    for (&length, &outer) in groups.iter().zip(&source.strides) {
        let group = rest.split_off_mut(..length).ok_or(index::IndexError::Groups)?;
        let sizes = IndexList::from_iter(group.iter().map(|dim| dim.0));
        let strides = l.compute(|it| index::suffix_products(it, &sizes))?;
        for (dim, &inner) in group.iter_mut().zip(&strides) {
            dim.1 = l.multiply(inner, outer)?;
        }
    }
    l.describe(relaid(&source, &dims), ty)
}

fn collapse(l: &mut Lowering<'_, '_, '_>, op: Matched<CollapseShapeOp>) -> Result<Value> {
    let view = op.view(l);
    let (source, groups, ty) = (view.src(), view.groups()?, view.result_types()[0]);
    let source = l.descriptor(source)?;
    let (mut sizes, mut strides, mut dims) = (&source.sizes[..], &source.strides[..], Vec::new());
    for &length in &groups {
        let group = sizes.split_off(..length).zip(strides.split_off(..length));
        let (sizes, strides) = group.ok_or(index::IndexError::Groups)?;
        dims.push((
            l.compute(|it| index::element_count(it, sizes))?,
            group_stride(l, sizes, strides)?,
        ));
    }
    l.describe(relaid(&source, &dims), ty)
}

/// The stride of the last dimension whose size is not 1, which may be known only at run time.
fn group_stride(
    l: &mut Lowering<'_, '_, '_>,
    sizes: &[MixedIndex],
    strides: &[MixedIndex],
) -> Result<MixedIndex> {
    let mut chosen = None;
    for (&size, &stride) in sizes.iter().zip(strides) {
        chosen = match (size, chosen) {
            (MixedIndex::Static(1), _) => chosen,
            (MixedIndex::Dynamic(size), Some(outer)) => {
                let is_unit = l.compare_to(ICmpPredicate::Eq, size, 1)?;
                let (is_unit, outer, own) =
                    (l.spare(is_unit), l.index_value(outer)?, l.index_value(stride)?);
                let picked = l.select(is_unit, outer, own)?;
                Some(l.spare(picked).into())
            }
            _ => Some(stride),
        };
    }
    Ok(chosen.or(strides.last().copied()).unwrap_or(1.into()))
}

fn transpose(l: &mut Lowering<'_, '_, '_>, op: Matched<TransposeOp>) -> Result<Value> {
    let view = op.view(l);
    let (source, order, ty) =
        (view.in_(), view.permutation()?.results(l.ctx), view.result_types()[0]);
    let source = l.descriptor(source)?;
    let pick = |dim: usize| Some((*source.sizes.get(dim)?, source.strides[dim]));
    let dims = Vec::from_iter(order.iter().filter_map(|result| pick(result.as_dim()? as usize)));
    l.describe(relaid(&source, &dims), ty)
}

fn view_bytes(l: &mut Lowering<'_, '_, '_>, op: Matched<ViewOp>) -> Result<Value> {
    let view = op.view(l);
    let (source, shift, sizes) =
        (view.source(), view.byte_shift(), Values::from_slice(view.sizes()));
    let ty = view.result_types()[0];
    let (source, shift) = (l.descriptor(source)?, l.index(shift)?);
    let aligned = l.advance(source.aligned, Type::I8, shift, GEPNoWrapFlags::NONE)?;
    let sizes = fill(l, l.memref_type(ty)?.shape().unwrap_or_default(), &mut sizes.iter())?;
    require_same_bytes(l, ty, &sizes, source.sizes[0])?;
    let descriptor = l.row_major([source.allocated, aligned], sizes)?;
    l.describe(descriptor, ty)
}

/// Fails if the `bytes` under a view of type `ty` hold its elements closer than they are accessed.
fn require_same_bytes(
    l: &mut Lowering<'_, '_, '_>,
    ty: Type,
    sizes: &[MixedIndex],
    bytes: MixedIndex,
) -> Result<()> {
    let (element, stored) = (l.memref_type(ty)?.element_type(), l.storage(ty)?);
    let Some(width) = element.bit_width() else { return Ok(()) };
    let step = l.target().rules().layout_of(l.ctx, stored)?.alloc_size().as_fixed().unwrap_or(0);
    let needed = sizes.iter().try_fold(step, |all, size| match size {
        MixedIndex::Static(size) => Some(all.saturating_mul(size.unsigned_abs())),
        MixedIndex::Dynamic(_) => None,
    });
    let overflows =
        matches!(bytes, MixedIndex::Static(bytes) if needed > Some(bytes.unsigned_abs()));
    // A byte for each boolean is usual, as is padding after a wide number.
    let is_packed = (2..8).contains(&width) || overflows && u64::from(width) < 8 * step;
    if !is_packed {
        return Ok(());
    }
    let advice = match width {
        1 | 2 | 4 => "; run `--emulate-narrow-types` first",
        _ => "",
    };
    let (element, bits) = (element.display(l.ctx), 8 * step);
    Err(Error::invalid(format!(
        "its source is packed, but each {element} would take {bits} bits of it{advice}"
    )))
}
