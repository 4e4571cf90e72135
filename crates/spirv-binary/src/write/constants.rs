//! Constants: one instruction for each scalar and composite, however often it is used.

use ir_attrs::{Attr, AttrView, Elements, Result, Signedness, Type};
use spirv_attrs::types::{CooperativeMatrixType, TensorArmType, member_count, member_type};

use super::{Operands, Writer, no_form, too_long};
use crate::opcode as op;
use crate::words::LONGEST_INSTRUCTION;

impl<'m> Writer<'m> {
    /// The id of an unsigned constant of 32 bits.
    pub(super) fn word_constant(&mut self, word: u32) -> Result<u32> {
        self.constant_id(Attr::i32(word.cast_signed()), Type::I32)
    }

    #[inline]
    pub(super) fn constant_id(&mut self, value: Attr, ty: Type) -> Result<u32> {
        if let Some(&id) = self.constants.get(&(value, ty)) {
            return Ok(id);
        }
        let id = self.nested(|writer| writer.declare_constant(value, ty))?;
        self.constants.insert((value, ty), id);
        self.decorate_declared(id, Some(value), ty).map(|()| id)
    }

    fn declare_constant(&mut self, value: Attr, ty: Type) -> Result<u32> {
        let (ctx, mut words) = (self.ctx, Operands::new());
        if let Some(elements) = value.as_elements(ctx) {
            let is_zero = |it: Attr| {
                it.as_u64(ctx) == Some(0) || it.as_float(ctx).is_some_and(|it| it.to_bits() == 0)
            };
            if ty.downcast::<TensorArmType>(ctx).is_some()
                && elements.splat_value()?.is_some_and(is_zero)
            {
                let ty = self.type_id(ty)?;
                return self.declare_once(op::CONSTANT_NULL, Some(ty), &[]);
            }
            return self.elements_id(&elements, ty, &mut 0);
        }
        let opcode = match value.as_array(ctx) {
            None => self.scalar_words(value, &mut words)?,
            Some(items) => {
                let (count, part) = self.parts_of(ty)?;
                if items.len() != count {
                    return Err(no_form(format!(
                        "its value has {} elements for {count}",
                        items.len()
                    )));
                }
                items
                    .iter()
                    .try_for_each(|&it| self.constant_id(it, part).map(|id| words.push(id)))?;
                op::CONSTANT_COMPOSITE
            }
        };
        let ty = self.type_id(ty)?;
        self.declare_once(opcode, Some(ty), &words)
    }

    /// The constant of type `ty` whose first scalar is at `next`, which moves past its last.
    fn elements_id(&mut self, elements: &Elements<'_>, ty: Type, next: &mut u64) -> Result<u32> {
        if ty == elements.element_type() {
            let value = elements.value(if elements.is_splat() { 0 } else { *next })?;
            *next += 1;
            return self.constant_id(value, ty);
        }
        let (count, part) = self.parts_of(ty)?;
        let mut words = Operands::new();
        for _ in 0..if elements.is_splat() { 1 } else { count } {
            words.push(self.nested(|writer| writer.elements_id(elements, part, next))?);
        }
        words.resize(count, words.first().copied().unwrap_or_default());
        let ty = self.type_id(ty)?;
        self.declare_once(op::CONSTANT_COMPOSITE, Some(ty), &words)
    }

    /// How many constituents a constant of this type has, and their type.
    fn parts_of(&self, ty: Type) -> Result<(usize, Type)> {
        let ctx = self.ctx;
        let (count, part) = match ty.downcast::<TensorArmType>(ctx) {
            Some(tensor @ TensorArmType { shape: Some(shape), .. }) if shape.len() > 1 => {
                let part = TensorArmType { shape: Some(shape[1..].into()), ..*tensor };
                (shape[0].get().map(i64::unsigned_abs), Some(ctx.intern_type(part)?))
            }
            _ if ty.downcast::<CooperativeMatrixType>(ctx).is_some() => {
                (Some(1), member_type(ctx, ty, 0))
            }
            _ => (member_count(ctx, ty), member_type(ctx, ty, 0)),
        };
        match count.zip(part) {
            Some((count, _)) if count >= LONGEST_INSTRUCTION as u64 => Err(too_long()),
            Some((count, part)) => Ok((count as usize, part)),
            None => Err(no_form(format!("its value does not fit {}", ty.display(ctx).brief()))),
        }
    }

    /// `OpConstant`, `OpConstantTrue` or `OpConstantFalse`. The literal goes to `words`.
    pub(super) fn scalar_words(&self, value: Attr, words: &mut Operands) -> Result<u32> {
        let ctx = self.ctx;
        let (bits, ty) = match value.view(ctx) {
            AttrView::Float(float) => (float.to_bits() as u64, Type::float(float.format())),
            AttrView::Integer(integer) => {
                let is_signed = integer
                    .ty()
                    .as_integer()
                    .is_some_and(|it| it.signedness() == Signedness::Signed);
                let wide = integer.value();
                let bits =
                    if is_signed { wide.to_i64().map(i64::cast_unsigned) } else { wide.to_u64() };
                (bits.unwrap_or_default(), integer.ty())
            }
            _ => return Err(self.is_no(value, "number")),
        };
        match ty.bit_width() {
            Some(1) => return Ok(if bits == 0 { op::CONSTANT_FALSE } else { op::CONSTANT_TRUE }),
            Some(8 | 16 | 32) => words.push(bits as u32),
            Some(64) => words.extend([bits as u32, (bits >> 32) as u32]),
            _ => return Err(self.is_no(value, "number that SPIR-V has")),
        }
        Ok(op::CONSTANT)
    }

    /// A composite whose members, at some depth, are all `value`.
    pub(super) fn replicated_id(&mut self, value: Attr, ty: Type) -> Result<u32> {
        let ctx = self.ctx;
        let part = member_type(ctx, ty, 0).ok_or_else(|| no_form("its result is no composite"))?;
        let is_type_of_value = |mut ty: Type| {
            let mut value = value;
            while let (Some(&[first, ..]), Some(inner)) =
                (value.as_array(ctx), member_type(ctx, ty, 0))
            {
                (value, ty) = (first, inner);
            }
            value.ty(ctx) == Some(ty)
        };
        let part = match is_type_of_value(part) {
            true => self.constant_id(value, part)?,
            false => self.nested(|writer| writer.replicated_id(value, part))?,
        };
        let ty = self.type_id(ty)?;
        self.declare_once(op::CONSTANT_COMPOSITE_REPLICATE_EXT, Some(ty), &[part])
    }
}
