//! A memref with no rank: that rank, and the address of a descriptor.

use ir_attrs::{Result, Type};
use ir_dialects::llvm::{GEPIndex, GEPNoWrapFlags, GEPOp, ICmpPredicate};
use ir_ops::Value;
use ir_ops::syntax::index_list::MixedIndex;
use llvm_dl::StructType;

use super::Lowering;
use crate::lower::types;

/// Room that serves every round of a loop holds a descriptor of up to this rank.
const RESERVED_RANK: i64 = 32;

#[derive(Clone, Copy)]
pub(in crate::lower) struct Unranked {
    pub rank: Value,
    pub address: Value,
    /// The memref type.
    pub ty: Type,
}

impl Unranked {
    /// The parts of `whole`, which stands for a memref of type `ty`.
    pub fn unpack(l: &mut Lowering<'_, '_, '_>, whole: Value, ty: Type) -> Result<Self> {
        Ok(Self { rank: l.field(whole, &[0])?, address: l.field(whole, &[1])?, ty })
    }

    /// The parts of a memref that is not yet converted.
    pub fn of(l: &mut Lowering<'_, '_, '_>, memref: Value) -> Result<Self> {
        let whole = l.converted(memref)?;
        Self::unpack(l, whole, l.value_type(memref))
    }

    pub fn pack(self, l: &mut Lowering<'_, '_, '_>) -> Result<Value> {
        let ty = l.convert_type(self.ty)?;
        l.structure(ty, &[self.rank, self.address])
    }

    /// One for the memref `owner`, whose descriptor is on the stack, and not filled in.
    pub fn on_stack(l: &mut Lowering<'_, '_, '_>, rank: Value, owner: Value) -> Result<Self> {
        let empty = Self { rank, address: rank, ty: l.value_type(owner) };
        let (bytes, header) = (empty.size(l)?, empty.header(l)?);
        let alignment = Some(l.alignment_of(header)?.max(8) as i64);
        let room = if l.may_reserve_once(Some(owner))? {
            let largest = empty.fields(l, 2 * RESERVED_RANK)?;
            let reserved = l.allocate_on_stack(largest, 1.into(), alignment, Some(owner))?;
            // Only a higher rank takes more stack in each round.
            let fits = l.compare_to(ICmpPredicate::Ule, rank, RESERVED_RANK)?;
            let (none, all) = (l.index_value(0.into())?, l.index_value(bytes)?);
            let needed = l.select(fits, none, all)?;
            let fresh = l.allocate_on_stack(Type::I8, needed.into(), alignment, None)?;
            l.select(fits, reserved, fresh)?
        } else {
            l.allocate_on_stack(Type::I8, bytes, alignment, None)?
        };
        Ok(Self { address: l.pointer_as(room, types::pointer(l.ctx, 0)?)?, ..empty })
    }

    /// The type of a descriptor up to its sizes, which the strides follow.
    fn header(self, l: &Lowering<'_, '_, '_>) -> Result<Type> {
        self.fields(l, 0)
    }

    /// The type of a descriptor with this many sizes and strides.
    fn fields(self, l: &Lowering<'_, '_, '_>, numbers: i64) -> Result<Type> {
        let (data, index) = (l.data_pointer(self.ty)?, l.target().index_type());
        let sizes = types::arrays(l.ctx, &[numbers.into()], index)?;
        l.ctx.intern_type(StructType::literal(&[data, data, index, sizes]))
    }

    /// The address of a field: 0 and 1 are the pointers, and 2 is the offset.
    pub fn field(self, l: &mut Lowering<'_, '_, '_>, field: i32) -> Result<Value> {
        let indices = [GEPIndex::Constant(0), GEPIndex::Constant(field)];
        GEPOp::build_with(l.ctx, self.address, self.header(l)?, &indices).value(l)
    }

    pub fn size_address(self, l: &mut Lowering<'_, '_, '_>, dim: MixedIndex) -> Result<Value> {
        let sizes = self.field(l, 3)?;
        l.advance(sizes, l.target().index_type(), dim, GEPNoWrapFlags::NONE)
    }

    pub fn stride_address(self, l: &mut Lowering<'_, '_, '_>, dim: MixedIndex) -> Result<Value> {
        let position = l.add(self.rank.into(), dim)?;
        self.size_address(l, position)
    }

    /// The allocated and the aligned pointer.
    pub fn pointers(self, l: &mut Lowering<'_, '_, '_>) -> Result<[Value; 2]> {
        let (ty, allocated, aligned) =
            (l.data_pointer(self.ty)?, self.field(l, 0)?, self.field(l, 1)?);
        Ok([l.load(allocated, ty)?, l.load(aligned, ty)?])
    }

    pub fn offset(self, l: &mut Lowering<'_, '_, '_>) -> Result<Value> {
        let address = self.field(l, 2)?;
        l.load(address, l.target().index_type())
    }

    /// Fills in the two pointers and the offset.
    pub fn set_start(self, l: &mut Lowering<'_, '_, '_>, fields: [Value; 3]) -> Result<()> {
        (0..).zip(fields).try_for_each(|(field, value)| {
            let address = self.field(l, field)?;
            l.store(value, address)
        })
    }

    /// The bytes of the descriptor.
    fn size(self, l: &mut Lowering<'_, '_, '_>) -> Result<MixedIndex> {
        let at_zero = Self { address: l.zero(types::pointer(l.ctx, 0)?)?, ..self };
        let end = at_zero.stride_address(l, self.rank.into())?;
        l.address_as_index(end).map(Into::into)
    }

    /// With a copy of the descriptor that outlives the function.
    pub fn moved_to_heap(self, l: &mut Lowering<'_, '_, '_>) -> Result<Self> {
        let bytes = self.size(l)?;
        let address = l.malloc(bytes)?;
        l.move_bytes(address, self.address, bytes).map(|()| Self { address, ..self })
    }

    /// Frees a descriptor that a callee has put on the heap, and gives a copy of it for `owner`.
    pub fn moved_to_stack(self, l: &mut Lowering<'_, '_, '_>, owner: Value) -> Result<Self> {
        let (copy, bytes) = (Self::on_stack(l, self.rank, owner)?, self.size(l)?);
        l.move_bytes(copy.address, self.address, bytes)?;
        l.free(self.address).map(|()| copy)
    }
}
