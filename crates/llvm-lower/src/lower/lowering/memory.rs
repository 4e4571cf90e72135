//! Sizes of types, the stack and the heap.

use ir_attrs::{Error, Result, Type};
use ir_dialects::llvm::{self, AllocaOp, GEPNoWrapFlags};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{InsertPoint, Op, Value};

use super::Lowering;
use crate::lower::{library, types};

impl Lowering<'_, '_, '_> {
    /// The bytes from one value of `ty` to the next.
    pub fn size_of(&mut self, ty: Type) -> Result<MixedIndex> {
        let size = self.target().rules().layout_of(self.ctx, ty)?.alloc_size().as_fixed();
        let is_same_everywhere = matches!(ty.bit_width(), Some(8 | 16 | 32 | 64 | 128));
        if let Some(size) = size.filter(|_| self.target().layout().is_some() || is_same_everywhere)
        {
            return Ok(MixedIndex::Static(size.cast_signed()));
        }
        let (null, one) = (self.zero(types::pointer(self.ctx, 0)?)?, self.index_value(1.into())?);
        let second = self.offset_by(null, ty, one, GEPNoWrapFlags::NONE)?;
        self.address_as_index(second).map(MixedIndex::Dynamic)
    }

    pub fn address_as_index(&mut self, pointer: Value) -> Result<Value> {
        self.emit(llvm::PtrToIntOp::DEF, &[pointer], self.target().index_type())
    }

    /// The alignment in bytes that every value of `ty` has.
    pub fn alignment_of(&self, ty: Type) -> Result<u64> {
        Ok(self.target().rules().layout_of(self.ctx, ty)?.abi_alignment().bytes())
    }

    /// Room for `count` values of `ty`, in the layout's address space for the stack.
    ///
    /// `owner` is the memref that it is for. Room of a fixed size is reserved on entry to the
    /// function if no earlier round of a loop can still be using it.
    pub fn allocate_on_stack(
        &mut self,
        ty: Type,
        count: MixedIndex,
        alignment: Option<i64>,
        owner: Option<Value>,
    ) -> Result<Value> {
        let pointer = types::pointer(self.ctx, self.target().rules().alloca_address_space())?;
        let (is_fixed, count) = (matches!(count, MixedIndex::Static(_)), self.index_value(count)?);
        let mut alloca = AllocaOp::build(self.ctx, count, ty).result_types(&[pointer]);
        if let Some(alignment) = alignment {
            alloca = alloca.set(AllocaOp::ALIGNMENT, alignment.max(self.alignment_of(ty)? as i64));
        }
        let may_rise = is_fixed && self.may_reserve_once(owner)?;
        match self.defining_op(count).filter(|_| may_rise).map(Op::id) {
            Some(constant) => self.at(InsertPoint::After(constant), |l| alloca.value(l)),
            None => alloca.value(self),
        }
    }

    /// Whether room for `owner` would be reserved on entry, if it had a fixed size.
    pub(super) fn may_reserve_once(&self, owner: Option<Value>) -> Result<bool> {
        Ok(!self.insertion_block()?.is_entry() && owner.is_some_and(|owner| self.stays_put(owner)))
    }

    /// Calls `malloc` for `count` values of `ty`. Gives the pointer to free, and one that is aligned.
    pub fn allocate_on_heap(
        &mut self,
        ty: Type,
        count: MixedIndex,
        alignment: Option<i64>,
    ) -> Result<[Value; 2]> {
        // `malloc` suits any number, and is at least as strict as a pointer.
        let own = if ty.is_number() { 1 } else { self.preferred_alignment_of(ty)? };
        let given = self.target().rules().pointer_spec(0).abi_alignment().bytes() as i64;
        let alignment = Some(alignment.unwrap_or(1).max(own)).filter(|&wanted| wanted > given);
        let size = self.size_of(ty)?;
        let bytes = self.multiply(count, size)?;
        let bytes = self.add(bytes, alignment.map_or(0, |it| it - 1).into())?;
        let allocated = self.malloc(bytes)?;
        let Some(alignment) = alignment else { return Ok([allocated; 2]) };

        let (address, mask) =
            (self.address_as_index(allocated)?, self.index_value((alignment - 1).into())?);
        let zero = self.index_value(0.into())?;
        let negated = self.binary(llvm::SubOp::DEF, zero, address)?;
        let gap = self.binary(llvm::AndOp::DEF, negated, mask)?;
        Ok([allocated, self.offset_by(allocated, Type::I8, gap, GEPNoWrapFlags::NONE)?])
    }

    fn preferred_alignment_of(&self, ty: Type) -> Result<i64> {
        let bytes = self.target().rules().layout_of(self.ctx, ty)?.preferred_alignment().bytes();
        i64::try_from(bytes).map_err(|_| Error::invalid("its alignment is too large"))
    }

    pub fn malloc(&mut self, bytes: MixedIndex) -> Result<Value> {
        let bytes = self.index_value(bytes)?;
        let bytes = self.resize_unsigned(bytes, self.target().size_type()?)?;
        self.call_c("malloc", &[bytes], types::pointer(self.ctx, 0)?)
    }

    pub fn free(&mut self, pointer: Value) -> Result<()> {
        let pointer = self.pointer_as(pointer, types::pointer(self.ctx, 0)?)?;
        self.call_variadic("free", &[pointer], None, None).map(drop)
    }

    /// Copies bytes between places that may overlap.
    pub fn move_bytes(&mut self, to: Value, from: Value, bytes: MixedIndex) -> Result<()> {
        self.may_become_calls(library::BEHIND_WRITES)?;
        let bytes = self.index_value(bytes)?;
        llvm::MemmoveOp::build(self.ctx, to, from, bytes, false).create(self).map(drop)
    }
}
