//! Buffers that live as long as the program.

use ir_attrs::{Attr, Error, Result, Type};
use ir_dialects::llvm::{self, Linkage};
use ir_ops::{Matched, Value, Visibility};
use llvm_dl::AddressSpace;
use memref_utils::ops::{GetGlobalOp, GlobalOp};

use super::buffers::fill;
use crate::lower::patterns::{Lowering, Patterns, copy_attributes};
use crate::lower::types;

/// The pointer to free of a buffer that must not be freed. MLIR's runtimes test for it.
const NOT_ALLOCATED: i64 = 0xdead_beef;

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(global).add(get);
}

/// The memref's own address space, or else the layout's for globals.
fn home(l: &Lowering<'_, '_, '_>, ty: Type) -> Result<AddressSpace> {
    let own = types::address_space(l.ctx, l.target(), l.memref_type(ty)?)?;
    Ok(if own == 0 { l.target().rules().global_address_space() } else { own })
}

fn global(l: &mut Lowering<'_, '_, '_>, op: Matched<GlobalOp>) -> Result<()> {
    let (ctx, ty) = (l.ctx, op.view(l).type_()?);
    let (memref, element) = (l.memref_type(ty)?, l.storage(ty)?);
    let (view, shape) = (op.view(l), memref.shape().unwrap_or_default());
    if !memref.has_identity_layout(ctx) {
        return Err(Error::invalid("a global must have the identity layout"));
    }
    let value = view.initial_value()?;
    let is_private = value.is_some() && view.visibility() != Some(Visibility::Public);
    let linkage = if is_private { Linkage::Private } else { Linkage::External };
    let mut new =
        llvm::GlobalOp::build(ctx, types::arrays(ctx, shape, element)?, view.sym_name()?, linkage)
            .set(llvm::GlobalOp::CONSTANT, view.constant()?)
            .set(llvm::GlobalOp::ADDR_SPACE, home(l, ty)?.get());
    if let Some(alignment) = view.alignment()? {
        new = new.set(llvm::GlobalOp::ALIGNMENT, alignment.max(l.alignment_of(element)? as i64));
    }
    if let Some(value) = value {
        new = new.set(llvm::GlobalOp::VALUE, initial_value(l, value, element, shape.is_empty())?);
    }
    let new = new.create(l)?;
    copy_attributes(l, op.id(), new)
}

fn initial_value(
    l: &Lowering<'_, '_, '_>,
    value: Attr,
    element: Type,
    is_scalar: bool,
) -> Result<Attr> {
    if value == Attr::UNIT {
        return l.ctx.intern_attr(llvm::ZeroAttr {});
    }
    let value = l.elements_as(value, element)?;
    match value.as_elements(l.ctx).filter(|_| is_scalar) {
        Some(only) => only.value(0),
        None => Ok(value),
    }
}

fn get(l: &mut Lowering<'_, '_, '_>, op: Matched<GetGlobalOp>) -> Result<Value> {
    let (ctx, view) = (l.ctx, op.view(l));
    let (name, ty) = (view.name_()?, view.result_types()[0]);
    let (pointer, shape) = (l.data_pointer(ty)?, l.memref_type(ty)?.shape().unwrap_or_default());
    let address = l.address_of(name, types::pointer(ctx, home(l, ty)?)?)?;
    let (aligned, mark) =
        (l.pointer_as(address, pointer)?, l.int(l.target().index_type(), NOT_ALLOCATED)?);
    let allocated = l.emit(llvm::IntToPtrOp::DEF, &[mark], pointer)?;
    let (allocated, sizes) = (l.spare(allocated), fill(l, shape, &mut [].iter())?);
    let descriptor = l.row_major([allocated, aligned], sizes)?;
    l.describe(descriptor, ty)
}
