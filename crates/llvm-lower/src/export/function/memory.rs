//! The instructions that reach memory.

use ir_attrs::{Name, Result};
use ir_dialects::llvm::{
    AllocaOp, AtomicCmpXchgOp, AtomicOrdering, AtomicRMWOp, FenceOp, LoadOp, StoreOp,
};
use llvm_dl::PointerType;

use crate::export::Writer;
use crate::export::attributes::aligned;
use crate::export::metadata::Access;
use crate::export::text::{List, Piece, keyword, put};
use crate::export::values::{Typed, typed};

/// The scope and the ordering of an access, if it is atomic.
fn atomicity(scope: Option<Name>, ordering: AtomicOrdering) -> Option<impl Piece> {
    let scope = scope.map(|scope| (" syncscope(", scope, ")"));
    (ordering != AtomicOrdering::NotAtomic).then_some((scope, " ", ordering.as_str()))
}

fn qualifiers(ordering: AtomicOrdering, is_volatile: bool) -> impl Piece {
    (
        (ordering != AtomicOrdering::NotAtomic).then_some("atomic "),
        is_volatile.then_some("volatile "),
    )
}

/// What any access says about aliasing.
macro_rules! access {
    ($op:expr) => {
        Access {
            groups: $op.access_groups()?,
            scopes: $op.alias_scopes()?,
            disjoint_scopes: $op.noalias_scopes()?,
            tags: $op.tbaa()?,
        }
    };
}
pub(super) use access;

impl<'m> Writer<'m> {
    pub(super) fn alloca(&mut self, op: AllocaOp<'m>) -> Result<()> {
        put!(self, "alloca ", op.inalloca()?.then_some("inalloca "), op.elem_type()?);
        put!(self, ", ", Typed(op.array_size()), aligned(op.alignment()?));
        let space = op.result_types()[0]
            .downcast::<PointerType>(self.ctx)
            .map(|it| it.address_space().get());
        put!(self, space.filter(|&space| space != 0).map(|space| (", addrspace(", space, ")")));
        Ok(())
    }

    pub(super) fn load(&mut self, op: LoadOp<'m>) -> Result<()> {
        let ordering = op.ordering()?;
        put!(
            self,
            "load ",
            qualifiers(ordering, op.volatile()?),
            op.result_types()[0],
            ", ",
            Typed(op.addr())
        );
        put!(self, atomicity(op.syncscope()?, ordering), aligned(op.alignment()?));
        self.hints(op.nontemporal()?, op.invariant_group()?);
        put!(self, op.invariant()?.then_some(", !invariant.load !{}"), access!(op));
        self.dereferenceable(op.dereferenceable()?);
        Ok(())
    }

    pub(super) fn store(&mut self, op: StoreOp<'m>) -> Result<()> {
        let ordering = op.ordering()?;
        put!(self, "store ", qualifiers(ordering, op.volatile()?), List(typed(op.operands())));
        put!(self, atomicity(op.syncscope()?, ordering), aligned(op.alignment()?));
        self.hints(op.nontemporal()?, op.invariant_group()?);
        put!(self, access!(op));
        Ok(())
    }

    pub(super) fn hints(&mut self, is_nontemporal: bool, is_in_invariant_group: bool) {
        put!(self, is_nontemporal.then_some(", !nontemporal !{i32 1}"));
        put!(self, is_in_invariant_group.then_some(", !invariant.group !{}"));
    }

    pub(super) fn atomic_update(&mut self, op: AtomicRMWOp<'m>) -> Result<()> {
        put!(
            self,
            "atomicrmw ",
            op.volatile()?.then_some("volatile "),
            keyword(op.bin_op()?.as_str())
        );
        put!(self, " ", List(typed(op.operands())), atomicity(op.syncscope()?, op.ordering()?));
        put!(self, aligned(op.alignment()?), access!(op));
        Ok(())
    }

    pub(super) fn atomic_exchange(&mut self, op: AtomicCmpXchgOp<'m>) -> Result<()> {
        put!(
            self,
            "cmpxchg ",
            op.weak()?.then_some("weak "),
            op.volatile()?.then_some("volatile ")
        );
        put!(self, List(typed(op.operands())), atomicity(op.syncscope()?, op.success_ordering()?));
        put!(self, " ", op.failure_ordering()?.as_str(), aligned(op.alignment()?), access!(op));
        Ok(())
    }

    pub(super) fn fence(&mut self, op: FenceOp<'m>) -> Result<()> {
        put!(self, "fence", atomicity(op.syncscope()?, op.ordering()?));
        Ok(())
    }
}
