//! Types, with forward pointers where a struct leads back to itself.

use ir_attrs::{Attr, Dim, Error, Result, Signedness, Type, TypeView};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv_attrs::enums::{Decoration, FPEncoding, StorageClass};
use spirv_attrs::types::{
    ArrayType, CooperativeMatrixType, Decorated, GenericType, ImageType, MatrixType, PointerType,
    RuntimeArrayType, SampledImageType, StructType, TensorArmType, is_scalar, is_spirv_type,
    member_count, member_type,
};

use super::operands::Values;
use super::{Operands, Writer, no_form};
use crate::opcode as op;

#[derive(Default)]
pub(super) struct Types {
    ids: FxHashMap<Type, u32>,
    /// The named structs whose members are being declared.
    open: Vec<Type>,
    /// The pointers that are declared forward, with their ids, storage classes and pointees.
    promised: Vec<(u32, u32, Type)>,
    /// What the pointers to buffers point to, where that has to be a block.
    blocks: Vec<Type>,
}

impl Writer<'_> {
    #[inline]
    pub(super) fn type_id(&mut self, ty: Type) -> Result<u32> {
        match self.types.ids.get(&ty) {
            Some(&id) => Ok(id),
            None => self.nested(|writer| writer.declare_type(ty)),
        }
    }

    fn declare_type(&mut self, ty: Type) -> Result<u32> {
        let ctx = self.ctx;
        if let Some(record) = ty.downcast::<StructType>(ctx) {
            return self.declare_struct(ty, record);
        }
        if let Some(it) = ty.downcast::<PointerType>(ctx)
            && it.storage_class == StorageClass::PhysicalStorageBuffer
            && let Some(last) =
                it.pointee.downcast::<StructType>(ctx).and_then(|it| it.members().last())
            && last.ty.downcast::<RuntimeArrayType>(ctx).is_some()
        {
            self.types.blocks.push(it.pointee);
        }
        if let Some((class, pointee)) = self.pointer_parts(ty)
            && self.leads_to_open_struct(pointee)
        {
            let id = self.fresh_id();
            self.out.globals.push(op::TYPE_FORWARD_POINTER, &[id, class])?;
            self.types.promised.push((id, class, pointee));
            return self.finish_type(ty, id);
        }
        let mut words = Operands::new();
        let opcode = self.type_words(ty, &mut words)?;
        // A cycle may have declared it on the way.
        if let Some(&id) = self.types.ids.get(&ty) {
            return Ok(id);
        }
        let is_decorated = self.declarations.contains_key(&(None, ty))
            || ty.downcast::<GenericType>(ctx).is_some_and(|it| !it.decorations.is_empty());
        let stride = (ty.downcast::<ArrayType>(ctx).and_then(|array| array.stride))
            .or_else(|| ty.downcast::<RuntimeArrayType>(ctx)?.stride);
        let may_repeat =
            matches!(opcode, op::TYPE_ARRAY | op::TYPE_RUNTIME_ARRAY | op::TYPE_POINTER)
                || ty.downcast::<GenericType>(ctx).is_some();
        // Types that differ here may be one in SPIR-V, as `i32` and `ui32` are.
        let id = match stride.is_some() || is_decorated && may_repeat {
            true => self.declare(opcode, None, &words)?,
            false => self.declare_once(opcode, None, &words)?,
        };
        if let Some(stride) = stride {
            self.out
                .annotations
                .push(op::DECORATE, &[id, Decoration::ArrayStride.bits(), stride.get()])?;
        }
        self.finish_type(ty, id)
    }

    /// Notes that a global variable has this type.
    pub(super) fn note_variable(&mut self, pointer: &PointerType) {
        use StorageClass::{PushConstant, StorageBuffer, Uniform};
        if matches!(pointer.storage_class, PushConstant | StorageBuffer | Uniform) {
            let element = |ty: &Type| match ty.downcast::<StructType>(self.ctx) {
                Some(_) => None,
                None => member_type(self.ctx, *ty, 0),
            };
            self.types.blocks.extend(std::iter::successors(Some(pointer.pointee), element).last());
        }
    }

    /// MLIR's text may leave out that the struct of a buffer is a `Block`, which drivers need to know.
    pub(super) fn mark_blocks(&mut self) -> Result<()> {
        let (ctx, mut marked) = (self.ctx, FxHashSet::default());
        let is_mark =
            |it: &Decorated| matches!(it.decoration, Decoration::Block | Decoration::BufferBlock);
        for ty in std::mem::take(&mut self.types.blocks) {
            let is_bare = |it: &StructType| !it.decorations().iter().any(is_mark);
            if ty.downcast::<StructType>(ctx).is_some_and(is_bare) && marked.insert(ty) {
                let words = [self.type_id(ty)?, Decoration::Block.bits()];
                self.out.annotations.push(op::DECORATE, &words)?;
            }
        }
        Ok(())
    }

    /// Records the id, and adds the decorations that are not part of the dialect's type.
    fn finish_type(&mut self, ty: Type, id: u32) -> Result<u32> {
        self.types.ids.insert(ty, id);
        if let Some(generic) = ty.downcast::<GenericType>(self.ctx) {
            self.decorate(id, None, generic.decorations)?;
        }
        self.decorate_declared(id, None, ty).map(|()| id)
    }

    fn pointer_parts(&self, ty: Type) -> Option<(u32, Type)> {
        if let Some(pointer) = ty.downcast::<PointerType>(self.ctx) {
            return Some((pointer.storage_class.bits(), pointer.pointee));
        }
        ty.downcast::<GenericType>(self.ctx)?
            .as_pointer(self.ctx)
            .map(|(class, to)| (class.number, to))
    }

    /// Whether `ty` holds a struct that is being declared, other than behind a pointer.
    fn leads_to_open_struct(&self, ty: Type) -> bool {
        if self.types.open.is_empty() {
            return false;
        }
        let (mut pending, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(ty) = pending.pop() {
            if self.types.open.contains(&ty) {
                return true;
            }
            if !self.types.ids.contains_key(&ty) && seen.insert(ty) {
                match ty.downcast::<StructType>(self.ctx) {
                    Some(record) => pending.extend(record.members().iter().map(|it| it.ty)),
                    None => pending.extend(member_type(self.ctx, ty, 0)),
                }
            }
        }
        false
    }

    fn declare_struct(&mut self, ty: Type, record: &StructType) -> Result<u32> {
        if self.types.open.contains(&ty) {
            return Err(no_form(format!("{} holds itself", ty.display(self.ctx).brief())));
        }
        self.types.open.extend(record.name().map(|_| ty));
        let members = record.members().iter().map(|member| self.type_id(member.ty));
        let members = members.collect::<Result<Operands>>()?;
        self.types.open.pop_if(|last| *last == ty);
        if let Some(&id) = self.types.ids.get(&ty) {
            return Ok(id);
        }
        let id = self.declare(op::TYPE_STRUCT, None, &members)?;
        self.finish_type(ty, id)?;
        record.name().map_or(Ok(()), |name| self.write_name(id, name))?;
        for it in record.decorations() {
            self.decorate_with(id, None, it.decoration, it.value.unwrap_or(Attr::UNIT))?;
        }
        for (index, member) in (0..).zip(record.members()) {
            if let Some(offset) = member.offset {
                self.out
                    .annotations
                    .push(op::MEMBER_DECORATE, &[id, index, Decoration::Offset.bits(), offset])?;
            }
            for it in &member.decorations {
                self.decorate_with(id, Some(index), it.decoration, it.value.unwrap_or(Attr::UNIT))?;
            }
        }
        if self.types.open.is_empty() {
            for (pointer, class, pointee) in std::mem::take(&mut self.types.promised) {
                let pointee = self.type_id(pointee)?;
                self.out.globals.push(op::TYPE_POINTER, &[pointer, class, pointee])?;
            }
        }
        Ok(id)
    }

    /// The opcode for a type other than a struct. Its operands go to `words`.
    fn type_words(&mut self, ty: Type, words: &mut Operands) -> Result<u32> {
        let ctx = self.ctx;
        let mut with = |opcode: u32, operands: &[u32]| {
            words.extend_from_slice(operands);
            Ok(opcode)
        };
        match ty.view(ctx) {
            TypeView::None => Ok(op::TYPE_VOID),
            TypeView::Integer(_) if ty.bit_width() == Some(1) => Ok(op::TYPE_BOOL),
            TypeView::Integer(it) if is_scalar(ty) => {
                with(op::TYPE_INT, &[it.width(), (it.signedness() == Signedness::Signed).into()])
            }
            TypeView::Float(_) if ty == Type::BF16 => {
                with(op::TYPE_FLOAT, &[16, FPEncoding::BFloat16KHR.bits()])
            }
            TypeView::Float(_) if is_scalar(ty) => {
                with(op::TYPE_FLOAT, &[ty.bit_width().unwrap_or(0)])
            }
            TypeView::Vector(it) if is_spirv_type(ctx, ty) && !it.is_scalable() => {
                let count = member_count(ctx, ty).unwrap_or(0) as u32;
                with(op::TYPE_VECTOR, &[self.type_id(it.element_type())?, count])
            }
            TypeView::Function(it) if it.results().len() <= 1 => {
                let result = it.results().first().unwrap_or(&Type::NONE);
                self.push_types(words, [result].into_iter().chain(it.inputs()))
                    .map(|()| op::TYPE_FUNCTION)
            }
            _ => self.dialect_type_words(ty, words),
        }
    }

    pub(super) fn push_types<'t>(
        &mut self,
        words: &mut Operands,
        mut types: impl Iterator<Item = &'t Type>,
    ) -> Result<()> {
        types.try_for_each(|&ty| self.type_id(ty).map(|id| words.push(id)))
    }

    fn dialect_type_words(&mut self, ty: Type, words: &mut Operands) -> Result<u32> {
        let ctx = self.ctx;
        let mut with = |opcode: u32, operands: &[u32]| {
            words.extend_from_slice(operands);
            Ok(opcode)
        };
        if let Some(it) = ty.downcast::<PointerType>(ctx) {
            with(op::TYPE_POINTER, &[it.storage_class.bits(), self.type_id(it.pointee)?])
        } else if let Some(it) = ty.downcast::<ArrayType>(ctx) {
            with(op::TYPE_ARRAY, &[self.type_id(it.element)?, self.word_constant(it.length)?])
        } else if let Some(it) = ty.downcast::<RuntimeArrayType>(ctx) {
            with(op::TYPE_RUNTIME_ARRAY, &[self.type_id(it.element)?])
        } else if let Some(it) = ty.downcast::<MatrixType>(ctx) {
            with(op::TYPE_MATRIX, &[self.type_id(it.column)?, it.columns])
        } else if let Some(it) = ty.downcast::<SampledImageType>(ctx) {
            with(op::TYPE_SAMPLED_IMAGE, &[self.type_id(it.image)?])
        } else if let Some(it) = ty.downcast::<ImageType>(ctx) {
            with(
                op::TYPE_IMAGE,
                &[
                    self.type_id(it.element)?,
                    it.dim.bits(),
                    it.depth.bits(),
                    it.arrayed.bits(),
                    it.sampling.bits(),
                    it.sampler_use.bits(),
                    it.format.bits(),
                ],
            )
        } else if let Some(it) = ty.downcast::<CooperativeMatrixType>(ctx) {
            words.push(self.type_id(it.element_type())?);
            for number in [it.scope().bits(), it.rows(), it.columns(), it.usage().bits()] {
                words.push(self.word_constant(number)?);
            }
            Ok(op::TYPE_COOPERATIVE_MATRIX_KHR)
        } else if let Some(it) = ty.downcast::<TensorArmType>(ctx) {
            words.push(self.type_id(it.element)?);
            it.shape.as_deref().map_or(Ok(()), |shape| self.push_shape(words, shape))?;
            Ok(op::TYPE_TENSOR_ARM)
        } else if let Some(it) = ty.downcast::<GenericType>(ctx)
            && let Some(entry) = it.instruction(ctx)
        {
            self.push_operands(words, entry.operands(), it.operands, &[], &mut Values::Attributes)?;
            Ok(entry.number)
        } else {
            Err(no_form(format!("SPIR-V has no type {}", ty.display(ctx).brief())).with_types([ty]))
        }
    }

    fn push_shape(&mut self, words: &mut Operands, shape: &[Dim]) -> Result<()> {
        let (ctx, length) = (self.ctx, shape.len() as u32);
        words.push(self.word_constant(length)?);
        if let Some(sizes) = shape.iter().map(|size| size.get()).collect::<Option<Vec<_>>>() {
            let sizes = sizes.iter().map(|&size| ctx.integer_attr(Type::I32, size));
            let sizes = ctx.array_attr(&sizes.collect::<Result<Vec<_>, Error>>()?)?;
            let ty = ctx.intern_type(ArrayType { element: Type::I32, length, stride: None })?;
            words.push(self.constant_id(sizes, ty)?);
        }
        Ok(())
    }
}
