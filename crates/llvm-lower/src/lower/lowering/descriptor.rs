//! A ranked memref as the pointers and numbers that stand for it.

use std::rc::Rc;

use ir_attrs::{Context, Dim, Error, MemRefType, Result, Type};
use ir_dialects::llvm::{GEPNoWrapFlags, InsertValueOp};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Converter, InsertPoint, Module, OpId, Rewriter, Value};
use memref_utils::index::{self, IndexList, Strided};

use super::{Lowering, State};
use crate::lower::types;

/// The parts of a ranked memref. Its numbers are constants, or values of the target's index type.
///
/// As one LLVM value it is MLIR's struct of these five, which is built only where it is needed.
#[derive(Clone, Debug)]
#[doc(alias = "MemRefDescriptor")]
pub struct Descriptor {
    /// The pointer to free.
    pub allocated: Value,
    /// The pointer from which the offset counts.
    pub aligned: Value,
    /// The position of the first element, in elements.
    pub offset: MixedIndex,
    /// The size of each dimension.
    pub sizes: IndexList<MixedIndex>,
    /// The distance between neighbours along each dimension, in elements.
    pub strides: IndexList<MixedIndex>,
}

/// One of a [`Descriptor`]'s numbers as a value of the target's index type.
///
/// # Errors
///
/// If it is a constant that does not fit that type.
pub fn index_value(converter: &mut Converter<'_, '_, State>, number: MixedIndex) -> Result<Value> {
    Lowering::new(converter).index_value(number)
}

impl Descriptor {
    /// The parts of `memref`, which is an operand of the op that a pattern is given.
    ///
    /// # Errors
    ///
    /// Unless it is a ranked memref with a strided layout.
    pub fn of(converter: &mut Converter<'_, '_, State>, memref: Value) -> Result<Self> {
        Lowering::new(converter).descriptor(memref).map(Rc::unwrap_or_clone)
    }

    /// The address of an element of `memref`. It and the indices are operands of the op that a
    /// pattern is given. An element that is narrower than a byte is the low bits of an `i8` there.
    ///
    /// # Errors
    ///
    /// As for [`Descriptor::of`], or unless there is an index for each dimension.
    #[doc(alias = "getStridedElementPtr")]
    pub fn address(
        converter: &mut Converter<'_, '_, State>,
        memref: Value,
        indices: &[Value],
    ) -> Result<Value> {
        Lowering::new(converter).address(memref, indices, GEPNoWrapFlags::NONE)
    }

    /// The value that replaces a result of the memref type `ty`.
    ///
    /// # Errors
    ///
    /// Unless `ty` is a strided memref of this rank.
    pub fn into_value(self, converter: &mut Converter<'_, '_, State>, ty: Type) -> Result<Value> {
        Lowering::new(converter).describe(self, ty)
    }

    pub(in crate::lower) fn strided(&self) -> Strided<'_, MixedIndex> {
        Strided { offset: self.offset, sizes: &self.sizes, strides: &self.strides }
    }

    /// The offset, the sizes and the strides.
    pub(in crate::lower) fn numbers(&self) -> impl Iterator<Item = MixedIndex> {
        [self.offset].into_iter().chain(self.sizes.iter().chain(&self.strides).copied())
    }

    /// From `number` of the position of each of [`Self::numbers`], for those that `memref` leaves open.
    pub(in crate::lower) fn gather(
        ctx: &Context,
        memref: &MemRefType,
        [allocated, aligned]: [Value; 2],
        mut number: impl FnMut(usize) -> Result<MixedIndex>,
    ) -> Result<Self> {
        let shape =
            memref.shape().ok_or_else(|| Error::invalid("it needs a memref with a rank"))?;
        let layout = memref.strides_and_offset(ctx)?;
        let mut list = |first: usize, dims: &[Dim]| -> Result<IndexList<_>> {
            let entry = |(position, dim): (_, &Dim)| match dim.get() {
                Some(known) => Ok(known.into()),
                None => number(position),
            };
            (first..).zip(dims).map(entry).collect()
        };
        let (offset, sizes) = (list(0, &[layout.offset()])?[0], list(1, shape)?);
        let strides = list(1 + shape.len(), layout.strides())?;
        Ok(Self { allocated, aligned, offset, sizes, strides })
    }

    /// Fills in the struct for which `stand_in`, a poison value, stands.
    pub(super) fn pack_if_used(
        &self,
        module: &mut Module<'_>,
        state: &mut State,
        stand_in: OpId,
    ) -> Result<()> {
        if module.op(stand_in).is_erased() {
            return Ok(());
        }
        let (ctx, mut whole) = (module.context(), module.op(stand_in).result(0));
        let uses = Vec::from_iter(module.uses(whole));
        if uses.is_empty() {
            return module.erase_op(stand_in);
        }
        let mut fields = vec![self.allocated, self.aligned];
        for number in self.numbers() {
            fields.push(match number {
                MixedIndex::Dynamic(value) => value,
                MixedIndex::Static(number) => {
                    let number = state.index_attr(ctx, number);
                    let number = number.map_err(|error| module.op(stand_in).locate(error))?;
                    state.constants.get(module, InsertPoint::Before(stand_in), number)?
                }
            });
        }
        let at = &mut Rewriter::before(module, stand_in);
        at.set_insertion_point(InsertPoint::After(stand_in));
        for (position, field) in fields.into_iter().enumerate() {
            whole = InsertValueOp::build(ctx, whole, field, &path(position, self.sizes.len()))
                .value(at)?;
        }
        uses.into_iter().for_each(|it| module.set_operand(it.op, it.index, whole));
        Ok(())
    }
}

/// Where in the struct a field is, if they are counted from the first pointer to the last stride.
fn path(position: usize, rank: usize) -> smallvec::SmallVec<[i64; 2]> {
    match position.checked_sub(3) {
        Some(listed) => [3 + listed / rank, listed % rank].iter().map(|&it| it as i64).collect(),
        None => smallvec::smallvec![position as i64],
    }
}

impl<'c> Lowering<'_, '_, 'c> {
    pub fn memref_type(&self, ty: Type) -> Result<&'c MemRefType> {
        let ctx = self.ctx;
        ty.as_memref(ctx).ok_or_else(|| {
            Error::invalid(format!("it needs a memref, not {}", ty.display(ctx).brief()))
        })
    }

    /// The type of the pointers in the descriptor of the memref type `ty`.
    pub fn data_pointer(&self, ty: Type) -> Result<Type> {
        types::pointer(
            self.ctx,
            types::address_space(self.ctx, self.target(), self.memref_type(ty)?)?,
        )
    }

    /// The type in which the elements of the memref type `ty` are stored.
    pub fn storage(&mut self, ty: Type) -> Result<Type> {
        let element = self.memref_type(ty)?.element_type();
        self.convert_type(element).map(types::storage)
    }

    /// The parts of a memref that is not yet converted.
    pub fn descriptor(&mut self, memref: Value) -> Result<Rc<Descriptor>> {
        let (ty, whole) = (self.value_type(memref), self.converted(memref)?);
        self.unpack(whole, ty)
    }

    /// The parts of the struct `whole`, which stands for a memref of type `ty`.
    pub fn unpack(&mut self, whole: Value, ty: Type) -> Result<Rc<Descriptor>> {
        if let Some(known) = self.state.descriptors.get(&(whole, ty)) {
            return Ok(known.clone());
        }
        // Right after the definition, the parts serve every user.
        let early = match self.defining_op(whole) {
            Some(op) => op.successors().is_empty().then(|| InsertPoint::After(op.id())),
            None => self.value_block(whole).map(|block| InsertPoint::Start(block.id())),
        };
        let (ctx, memref) = (self.ctx, self.memref_type(ty)?);
        let rank = memref.shape().map_or(0, <[_]>::len);
        let descriptor = Rc::new(self.at(early.unwrap_or(self.insertion_point()), |l| {
            let pointers = [l.field(whole, &[0])?, l.field(whole, &[1])?];
            let number = |position| l.field(whole, &path(2 + position, rank)).map(Into::into);
            Descriptor::gather(ctx, memref, pointers, number)
        })?);
        if early.is_some() {
            self.state.descriptors.insert((whole, ty), descriptor.clone());
        }
        Ok(descriptor)
    }

    /// The value for a memref of type `ty`, whose static numbers win over those given.
    pub fn describe(&mut self, given: Descriptor, ty: Type) -> Result<Value> {
        let (memref, numbers) = (self.memref_type(ty)?, IndexList::from_iter(given.numbers()));
        let rank = memref.shape().map(<[_]>::len);
        if rank != Some(given.sizes.len()) || rank != Some(given.strides.len()) {
            return Err(Error::invalid(
                "a descriptor needs a size and a stride for each dimension",
            ));
        }
        let pointers = [given.allocated, given.aligned];
        let descriptor = Descriptor::gather(self.ctx, memref, pointers, |at| Ok(numbers[at]))?;
        let (descriptor, lowered) = (Rc::new(descriptor), self.convert_type(ty)?);
        let whole = self.poison(lowered)?;
        let stand_in = self.defining_op(whole).map(|op| (op.id(), descriptor.clone()));
        self.state.unpacked.extend(stand_in);
        self.state.descriptors.insert((whole, ty), descriptor);
        Ok(whole)
    }

    /// The parts of a memref in row-major order, with no offset.
    pub fn row_major(
        &mut self,
        [allocated, aligned]: [Value; 2],
        sizes: IndexList<MixedIndex>,
    ) -> Result<Descriptor> {
        let strides = self.compute(|indices| index::suffix_products(indices, &sizes))?;
        Ok(Descriptor { allocated, aligned, offset: 0.into(), sizes, strides })
    }

    /// The address of an element. The memref and the indices are not yet converted.
    pub fn address(
        &mut self,
        memref: Value,
        indices: &[Value],
        flags: GEPNoWrapFlags,
    ) -> Result<Value> {
        let (descriptor, indices) = (self.descriptor(memref)?, self.indices(indices)?);
        let position = self.compute(|it| index::position(it, descriptor.strided(), &indices))?;
        let element = self.storage(self.value_type(memref))?;
        self.advance(descriptor.aligned, element, position, flags)
    }

    /// `&base[count]`.
    pub fn advance(
        &mut self,
        base: Value,
        element: Type,
        count: MixedIndex,
        flags: GEPNoWrapFlags,
    ) -> Result<Value> {
        if count == MixedIndex::Static(0) {
            return Ok(base);
        }
        let count = self.index_value(count)?;
        self.offset_by(base, element, count, flags)
    }
}
