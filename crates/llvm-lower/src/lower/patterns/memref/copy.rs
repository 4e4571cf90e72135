//! `memref.copy`, with no runtime library.

use ir_attrs::{Result, Type};
use ir_dialects::llvm::{self, GEPNoWrapFlags};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Matched, Value};
use memref_utils::index;
use memref_utils::ops::CopyOp;

use super::casts::without_rank;
use crate::lower::patterns::Lowering;
use crate::lower::types;

/// Between contiguous types, all is read before anything is written. Otherwise the elements are
/// copied one by one, in row-major order.
pub(super) fn lower(l: &mut Lowering<'_, '_, '_>, op: Matched<CopyOp>) -> Result<()> {
    let (ctx, ends) = (l.ctx, [op.view(l).source(), op.view(l).target()]);
    let element = l.storage(l.value_type(ends[0]))?;
    let memrefs = [l.memref_type(l.value_type(ends[0]))?, l.memref_type(l.value_type(ends[1]))?];
    if memrefs.iter().any(|memref| memref.shape().is_none()) {
        return copy_unranked(l, ends, element);
    }
    let (from, to) = (l.descriptor(ends[0])?, l.descriptor(ends[1])?);
    let pick = |(&a, &b)| if let MixedIndex::Static(_) = a { a } else { b };
    let sizes = Vec::from_iter(from.sizes.iter().zip(&to.sizes).map(pick));
    if sizes.contains(&0.into()) {
        return Ok(());
    }
    let mut positions = [from.offset, to.offset];
    let bases = [from.aligned, to.aligned];
    if memrefs.iter().all(|it| it.has_identity_layout(ctx) || index::is_static_contiguous(ctx, it))
    {
        let (count, size) =
            (l.compute(|it| index::element_count(it, &sizes))?, l.size_of(element)?);
        let (bytes, [from, to]) =
            (l.multiply(count, size)?, addresses(l, bases, positions, element)?);
        return l.move_bytes(to, from, bytes);
    }

    let mut rounds = Vec::new();
    for (dim, &size) in sizes.iter().enumerate().filter(|&(_, &size)| size != 1.into()) {
        let size = l.index_value(size)?;
        let round = l.open_loop(size, &[])?;
        for (position, stride) in positions.iter_mut().zip([from.strides[dim], to.strides[dim]]) {
            let step = l.multiply(round.counter.into(), stride)?;
            *position = l.add(*position, step)?;
        }
        rounds.push(round);
    }
    copy_element(l, bases, positions, element)?;
    rounds.into_iter().rev().try_for_each(|round| l.close_loop(round, &[]).map(drop))
}

fn addresses(
    l: &mut Lowering<'_, '_, '_>,
    bases: [Value; 2],
    positions: [MixedIndex; 2],
    element: Type,
) -> Result<[Value; 2]> {
    let mut at = |end: usize| l.advance(bases[end], element, positions[end], GEPNoWrapFlags::NONE);
    Ok([at(0)?, at(1)?])
}

fn copy_element(
    l: &mut Lowering<'_, '_, '_>,
    bases: [Value; 2],
    positions: [MixedIndex; 2],
    element: Type,
) -> Result<()> {
    let [from, to] = addresses(l, bases, positions, element)?;
    let value = l.load(from, element)?;
    l.store(value, to)
}

/// Counts through the elements, and works out each one's indices by division.
fn copy_unranked(l: &mut Lowering<'_, '_, '_>, ends: [Value; 2], element: Type) -> Result<()> {
    let (ctx, index) = (l.ctx, l.target().index_type());
    // The descriptor of a ranked end is on the stack only for this copy.
    let stack = types::pointer(ctx, l.target().rules().alloca_address_space())?;
    let top = l.emit(llvm::StackSaveOp::DEF, &[], stack)?;
    let (from, to) = (without_rank(l, ends[0], None)?, without_rank(l, ends[1], None)?);
    let bases = [from.pointers(l)?[1], to.pointers(l)?[1]];
    let (offsets, one) = ([from.offset(l)?, to.offset(l)?], l.index_value(1.into())?);
    let last = l.binary(llvm::SubOp::DEF, from.rank, one)?;

    let product = l.open_loop(from.rank, &[one])?;
    let size = from.size_address(l, product.counter.into())?;
    let size = l.load(size, index)?;
    let count = l.binary(llvm::MulOp::DEF, product.carried[0], size)?;
    let count = l.close_loop(product, &[count])?[0];

    let elements = l.open_loop(count, &[])?;
    let dims = l.open_loop(from.rank, &[elements.counter, offsets[0], offsets[1]])?;
    let dim = l.binary(llvm::SubOp::DEF, last, dims.counter)?.into();
    let size = from.size_address(l, dim)?;
    let size = l.load(size, index)?;
    let along = l.binary(llvm::URemOp::DEF, dims.carried[0], size)?;
    let mut next = vec![l.binary(llvm::UDivOp::DEF, dims.carried[0], size)?];
    for (end, &position) in [from, to].iter().zip(&dims.carried[1..]) {
        let stride = end.stride_address(l, dim)?;
        let stride = l.load(stride, index)?;
        let step = l.binary(llvm::MulOp::DEF, along, stride)?;
        next.push(l.binary(llvm::AddOp::DEF, position, step)?);
    }
    let found = l.close_loop(dims, &next)?;
    copy_element(l, bases, [found[1].into(), found[2].into()], element)?;
    l.close_loop(elements, &[])?;
    llvm::StackRestoreOp::build(ctx, top).create(l).map(drop)
}
