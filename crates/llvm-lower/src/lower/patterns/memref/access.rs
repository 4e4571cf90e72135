//! Loads, stores and hints about them.

use ir_attrs::{Attr, Result};
use ir_dialects::llvm::{self, GEPNoWrapFlags};
use ir_ops::{Matched, Value};
use memref_utils::ops::{AssumeAlignmentOp, DistinctObjectsOp, LoadOp, PrefetchOp, StoreOp};

use crate::lower::patterns::{Lowering, Patterns};
use crate::lower::{Values, types};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(load).add(store).add(prefetch).add(assume_alignment);
    patterns.add_for(&[DistinctObjectsOp::DEF], |l, op| l.operands(op));
}

fn load(l: &mut Lowering<'_, '_, '_>, op: Matched<LoadOp>) -> Result<Value> {
    let view = op.view(l);
    let (memref, indices) = (view.memref(), Values::from_slice(view.indices()));
    let (alignment, nontemporal) = (view.alignment()?, view.nontemporal()?);
    let (address, ty) =
        (l.address(memref, &indices, GEPNoWrapFlags::INBOUNDS)?, l.result_type(op)?);
    let stored = l.load_with(address, types::storage(ty), alignment, nontemporal)?;
    l.resize_unsigned(stored, ty.element_type_or_self(l.ctx))
}

fn store(l: &mut Lowering<'_, '_, '_>, op: Matched<StoreOp>) -> Result<()> {
    let view = op.view(l);
    let (value, memref, indices) =
        (view.value(), view.memref(), Values::from_slice(view.indices()));
    let (alignment, nontemporal) = (view.alignment()?, view.nontemporal()?);
    let (address, value) =
        (l.address(memref, &indices, GEPNoWrapFlags::INBOUNDS)?, l.converted(value)?);
    let stored = types::storage(l.value_type(value)).element_type_or_self(l.ctx);
    let value = l.resize_unsigned(value, stored)?;
    l.store_with(value, address, alignment, nontemporal)
}

fn prefetch(l: &mut Lowering<'_, '_, '_>, op: Matched<PrefetchOp>) -> Result<()> {
    let view = op.view(l);
    let (memref, indices) = (view.memref(), Values::from_slice(view.indices()));
    let (writes, locality, is_data) =
        (view.is_write()?, view.locality_hint()?, view.is_data_cache()?);
    // The element need not exist.
    let address = l.address(memref, &indices, GEPNoWrapFlags::NONE)?;
    llvm::PrefetchOp::build(l.ctx, address, writes.into(), locality, is_data.into())
        .create(l)
        .map(drop)
}

fn assume_alignment(l: &mut Lowering<'_, '_, '_>, op: Matched<AssumeAlignmentOp>) -> Result<Value> {
    let (ctx, view) = (l.ctx, op.view(l));
    let (memref, bytes) = (view.memref(), view.alignment()?);
    let (descriptor, element) = (l.descriptor(memref)?, l.storage(l.value_type(memref))?);
    let first = l.advance(descriptor.aligned, element, descriptor.offset, GEPNoWrapFlags::NONE)?;
    let (always, bytes) = (l.constant(Attr::TRUE)?, l.constant(ctx.i64_attr(bytes.into()))?);
    let assume = llvm::AssumeOp::build(ctx, always, &[first, bytes], &[2]);
    assume.set(llvm::AssumeOp::OP_BUNDLE_TAGS, &[ctx.string_attr("align")][..]).create(l)?;
    l.converted(memref)
}
