//! The views that take or give a memref with no rank.

use ir_attrs::{Result, Type};
use ir_dialects::llvm::{self, GEPNoWrapFlags};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Matched, Value};
use memref_utils::index::IndexList;
use memref_utils::ops::{CastOp, MemorySpaceCastOp, ReinterpretCastOp, ReshapeOp};

use crate::lower::lowering::Unranked;
use crate::lower::patterns::{Lowering, Patterns};
use crate::lower::{Descriptor, types};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(cast).add(change_space).add(reinterpret).add(reshape);
}

fn is_ranked(l: &Lowering<'_, '_, '_>, ty: Type) -> Result<bool> {
    Ok(l.memref_type(ty)?.shape().is_some())
}

/// The allocated and the aligned pointer of any memref that is not yet converted.
pub(super) fn pointers(l: &mut Lowering<'_, '_, '_>, memref: Value) -> Result<[Value; 2]> {
    if !is_ranked(l, l.value_type(memref))? {
        return Unranked::of(l, memref)?.pointers(l);
    }
    l.descriptor(memref).map(|it| [it.allocated, it.aligned])
}

/// Any memref that is not yet converted, as one with no rank. `owner` is what it is to replace.
pub(super) fn without_rank(
    l: &mut Lowering<'_, '_, '_>,
    memref: Value,
    owner: Option<Value>,
) -> Result<Unranked> {
    let (ty, whole) = (l.value_type(memref), l.converted(memref)?);
    let Some(shape) = l.memref_type(ty)?.shape() else { return Unranked::unpack(l, whole, ty) };
    let room = l.allocate_on_stack(l.value_type(whole), 1.into(), None, owner)?;
    l.store(whole, room)?;
    let address = l.pointer_as(room, types::pointer(l.ctx, 0)?)?;
    Ok(Unranked { rank: l.index_value((shape.len() as i64).into())?, address, ty })
}

fn cast(l: &mut Lowering<'_, '_, '_>, op: Matched<CastOp>) -> Result<Value> {
    let (source, to) = (op.view(l).source(), op.view(l).result_types()[0]);
    if !is_ranked(l, to)? {
        let owner = op.view(l).results()[0];
        Unranked { ty: to, ..without_rank(l, source, Some(owner))? }.pack(l)
    } else if is_ranked(l, l.value_type(source))? {
        let descriptor = Descriptor::clone(&*l.descriptor(source)?);
        l.describe(descriptor, to)
    } else {
        let (address, ty) = (Unranked::of(l, source)?.address, l.convert_type(to)?);
        l.load(address, ty)
    }
}

fn change_space(l: &mut Lowering<'_, '_, '_>, op: Matched<MemorySpaceCastOp>) -> Result<Value> {
    let (source, to) = (op.view(l).source(), op.view(l).result_types()[0]);
    let ([allocated, aligned], pointer) = (pointers(l, source)?, l.data_pointer(to)?);
    let (allocated, aligned) = (l.pointer_as(allocated, pointer)?, l.pointer_as(aligned, pointer)?);
    if is_ranked(l, to)? {
        let descriptor =
            Descriptor { allocated, aligned, ..Descriptor::clone(&*l.descriptor(source)?) };
        return l.describe(descriptor, to);
    }
    let (old, owner) = (Unranked::of(l, source)?, op.view(l).results()[0]);
    let (new, offset) = (Unranked::on_stack(l, old.rank, owner)?, old.offset(l)?);
    new.set_start(l, [allocated, aligned, offset])?;
    let (numbers, size) =
        (l.multiply(old.rank.into(), 2.into())?, l.size_of(l.target().index_type())?);
    let (bytes, from, into) = (l.multiply(numbers, size)?, old.field(l, 3)?, new.field(l, 3)?);
    l.move_bytes(into, from, bytes)?;
    new.pack(l)
}

fn reinterpret(l: &mut Lowering<'_, '_, '_>, op: Matched<ReinterpretCastOp>) -> Result<Value> {
    let view = op.view(l);
    let (offsets, sizes, strides) =
        (view.mixed_offsets()?, view.mixed_sizes()?, view.mixed_strides()?);
    let (source, ty) = (view.source(), view.result_types()[0]);
    let [allocated, aligned] = pointers(l, source)?;
    let offset = l.index(offsets.first().copied().unwrap_or(0.into()))?;
    let (sizes, strides) = (l.indices(&sizes)?, l.indices(&strides)?);
    l.describe(Descriptor { allocated, aligned, offset, sizes, strides }, ty)
}

/// An entry of the memref that holds a shape, as an index.
fn load_size(l: &mut Lowering<'_, '_, '_>, shape: Value, dim: MixedIndex) -> Result<Value> {
    let (ty, sizes) = (l.value_type(shape), l.descriptor(shape)?);
    let element = l.storage(ty)?;
    let address = l.advance(sizes.aligned, element, dim, GEPNoWrapFlags::INBOUNDS)?;
    let size = l.load(address, element)?;
    l.resize_unsigned(size, l.target().index_type())
}

fn reshape(l: &mut Lowering<'_, '_, '_>, op: Matched<ReshapeOp>) -> Result<Value> {
    let view = op.view(l);
    let (source, shape, ty) = (view.source(), view.shape(), view.result_types()[0]);
    let [allocated, mut aligned] = pointers(l, source)?;
    // Only a type with a rank promises that there is no offset.
    if !is_ranked(l, l.value_type(source))? {
        let (offset, element) = (Unranked::of(l, source)?.offset(l)?, l.storage(ty)?);
        aligned = l.advance(aligned, element, offset.into(), GEPNoWrapFlags::NONE)?;
    }
    if let Some(dims) = l.memref_type(ty)?.shape() {
        let size = |(dim, size): (i64, &ir_attrs::Dim)| match size.get() {
            Some(known) => Ok(known.into()),
            None => load_size(l, shape, dim.into()).map(Into::into),
        };
        let sizes = (0..).zip(dims).map(size).collect::<Result<IndexList<_>>>()?;
        let descriptor = l.row_major([allocated, aligned], sizes)?;
        return l.describe(descriptor, ty);
    }

    let rank = l.descriptor(shape)?.sizes[0];
    let (rank, zero, one) =
        (l.index_value(rank)?, l.index_value(0.into())?, l.index_value(1.into())?);
    let owner = op.view(l).results()[0];
    let new = Unranked::on_stack(l, rank, owner)?;
    new.set_start(l, [allocated, aligned, zero])?;
    let last = l.binary(llvm::SubOp::DEF, rank, one)?;
    let round = l.open_loop(rank, &[one])?;
    let (dim, stride) = (l.binary(llvm::SubOp::DEF, last, round.counter)?.into(), round.carried[0]);
    let size = load_size(l, shape, dim)?;
    for (value, address) in
        [(size, new.size_address(l, dim)?), (stride, new.stride_address(l, dim)?)]
    {
        l.store(value, address)?;
    }
    let next = l.binary(llvm::MulOp::DEF, stride, size)?;
    l.close_loop(round, &[next])?;
    new.pack(l)
}
