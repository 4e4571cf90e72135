//! Constants and specialization constants that MLIR has a spelling for.

use ir_attrs::{Attr, Context, Float, Result, Signedness, Type};
use ir_ops::OpState;
use smallvec::SmallVec;
use spirv_attrs::generic::Declaration;
use spirv_attrs::grammar::Kind;
use spirv_attrs::ops::{
    EXTSpecConstantCompositeReplicateOp as ReplicateOp, SpecConstantCompositeOp, SpecConstantOp,
};
use spirv_attrs::types::{
    ArrayType, CooperativeMatrixType, TensorArmType, is_scalar, member_count, member_type,
};

use super::Reader;
use super::index::{Id, Meaning};
use crate::opcode as op;
use crate::rows::Known;
use crate::words::{Instruction, Words};

/// MLIR repeats a constant at each use. One with more attributes than this is a symbol instead.
const LARGEST_REPEATED_CONSTANT: u32 = 1 << 16;
/// The same for an operation on specialization constants, counted in ops.
const LARGEST_REPEATED_OPERATION: u32 = 32;

impl<'w> Reader<'_, 'w> {
    /// `None` if the instruction has to be a generic op.
    pub(super) fn read_constant(&mut self, id: Id, at: Instruction<'w>) -> Result<Option<Meaning>> {
        let Some(ty) = self.result_type(at)? else { return Ok(None) };
        let (ctx, operands) = (self.ctx, &at.words.0[2..]);
        let is_plain = self.index[id].annotations == 0;
        let (value, size) = match (at.opcode, operands) {
            (op::UNDEF, []) if is_plain => return Ok(Some(Meaning::Undef(ty))),
            (op::GRAPH_CONSTANT_ARM, [_]) if is_plain => return Ok(Some(Meaning::GraphConstant)),
            (op::SPEC_CONSTANT_OP, _) if is_plain => return self.read_operation(Words(operands)),
            (op::CONSTANT_COMPOSITE_REPLICATE_EXT, &[part]) if is_plain => {
                return self.replicated(ty, part);
            }
            (op::SPEC_CONSTANT_TRUE..=op::SPEC_CONSTANT, _) => {
                let plain = at.opcode + op::CONSTANT - op::SPEC_CONSTANT;
                let Some(value) = scalar(ctx, plain, ty, operands) else { return Ok(None) };
                let mut state = OpState::new(ctx, SpecConstantOp::NAME);
                state.set(ctx, SpecConstantOp::SYM_NAME, self.symbol(id))?;
                state.set_raw(ctx, SpecConstantOp::DEFAULT_VALUE, value);
                return self.add_symbol(id, state, Meaning::SpecConstant(ty)).map(Some);
            }
            (op::SPEC_CONSTANT_COMPOSITE, _) | (op::SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT, [_]) => {
                return self.read_spec_composite(id, at.opcode, ty, operands);
            }
            (op::CONSTANT_COMPOSITE, _) => match self.composite(ty, operands)? {
                Some((value, size)) => (Some(value), size),
                None => return Ok(None),
            },
            (op::CONSTANT_NULL, []) => (zero(ctx, ty), 1),
            (opcode, _) => (scalar(ctx, opcode, ty, operands), 1),
        };
        let Some(value) = value else { return Ok(None) };
        if !is_plain {
            let annotations = self.take_annotations(id);
            let decorations = self.decoration_dictionary(&annotations)?;
            let declaration = Declaration { ty, value: Some(value), decorations, members: &[] };
            self.declarations.push(declaration.to_attr(ctx)?);
        }
        Ok(Some(Meaning::Constant { ty, value, size }))
    }

    /// MLIR gives only the innermost value of composites that replicate one another.
    fn replicated(&mut self, ty: Type, part: u32) -> Result<Option<Meaning>> {
        let (part, value, size) = match self.meaning(self.index.id(part)?)? {
            Meaning::Constant { ty, value, size } | Meaning::Replicated { ty, value, size } => {
                (ty, value, size)
            }
            _ => return Ok(None),
        };
        let fits = member_type(self.ctx, ty, 0) == Some(part);
        Ok(fits.then_some(Meaning::Replicated { ty, value, size }))
    }

    /// The values of these ids and their total size, if all are plain constants of one type.
    fn constants(
        &mut self,
        numbers: &[u32],
        wanted: Option<Type>,
    ) -> Result<Option<(SmallVec<[Attr; 4]>, u32)>> {
        let (mut values, mut total) = (SmallVec::new(), 0u32);
        for &number in numbers {
            match self.meaning(self.index.id(number)?)? {
                Meaning::Constant { ty, value, size } if Some(ty) == wanted => {
                    values.push(value);
                    total = total.saturating_add(size);
                }
                _ => return Ok(None),
            }
        }
        Ok(Some((values, total)))
    }

    fn composite(&mut self, ty: Type, parts: &[u32]) -> Result<Option<(Attr, u32)>> {
        let ctx = self.ctx;
        if let Some(tensor) = ty.downcast::<TensorArmType>(ctx) {
            return Ok(self.tensor_constant(ty, tensor, parts)?.map(|value| (value, 1)));
        }
        let is_array = ty.downcast::<ArrayType>(ctx).is_some();
        let is_cooperative = ty.downcast::<CooperativeMatrixType>(ctx).is_some();
        let count = if is_cooperative { Some(1) } else { member_count(ctx, ty) };
        let has_spelling = is_array || is_cooperative || ty.as_vector(ctx).is_some();
        if !has_spelling || count != Some(parts.len() as u64) {
            return Ok(None);
        }
        Ok(match self.constants(parts, member_type(ctx, ty, 0))? {
            Some((_, LARGEST_REPEATED_CONSTANT..)) | None => None,
            Some((values, size)) if is_array => Some((ctx.array_attr(&values)?, size + 1)),
            Some((values, _)) => ctx.dense_elements(ty, &values).ok().map(|value| (value, 1)),
        })
    }

    /// A tensor is made of scalars, or of tensors with one dimension fewer.
    fn tensor_constant(
        &mut self,
        ty: Type,
        of: &TensorArmType,
        parts: &[u32],
    ) -> Result<Option<Attr>> {
        let ctx = self.ctx;
        let Some([first, inner @ ..]) = of.shape.as_deref() else { return Ok(None) };
        let part_type = match inner {
            [] => Some(of.element),
            _ => ctx.intern_type(TensorArmType { shape: Some(inner.into()), ..*of }).ok(),
        };
        let values = self.constants(parts, part_type)?;
        let Some((values, _)) = values.filter(|_| first.get() == Some(parts.len() as i64)) else {
            return Ok(None);
        };
        if inner.is_empty() {
            return Ok(ctx.dense_elements(ty, &values).ok());
        }
        let mut flat = Vec::<Attr>::new();
        for elements in values.iter().filter_map(|value| value.as_elements(ctx)) {
            self.index.spend(elements.len().try_into().unwrap_or(usize::MAX))?;
            flat.extend(elements.values::<Attr>()?);
        }
        Ok(ctx.dense_elements(ty, &flat).ok())
    }

    fn read_spec_composite(
        &mut self,
        id: Id,
        opcode: u32,
        ty: Type,
        parts: &[u32],
    ) -> Result<Option<Meaning>> {
        let (ctx, mut names) = (self.ctx, Vec::new());
        for &number in parts {
            let part = self.index.id(number)?;
            match self.meaning(part)? {
                Meaning::SpecConstant(_) => names.push(self.symbol(part)),
                _ => return Ok(None),
            }
        }
        if opcode == op::SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT {
            let mut state = OpState::new(ctx, ReplicateOp::NAME);
            state.set(ctx, ReplicateOp::SYM_NAME, self.symbol(id))?;
            state.set(ctx, ReplicateOp::TYPE, ty)?;
            state.set(ctx, ReplicateOp::CONSTITUENT, ctx.symbol_ref_attr(names[0], &[]))?;
            return self.add_symbol(id, state, Meaning::Symbol(ty)).map(Some);
        }
        if names.is_empty() {
            return Ok(None);
        }
        let mut state = OpState::new(ctx, SpecConstantCompositeOp::NAME);
        state.set(ctx, SpecConstantCompositeOp::SYM_NAME, self.symbol(id))?;
        state.set(ctx, SpecConstantCompositeOp::TYPE, ty)?;
        state.set(ctx, SpecConstantCompositeOp::CONSTITUENTS, names[..].into())?;
        self.add_symbol(id, state, Meaning::SpecConstant(ty)).map(Some)
    }

    /// An operation that is small, and whose operands are all constants that MLIR can spell.
    fn read_operation(&mut self, mut words: Words<'w>) -> Result<Option<Meaning>> {
        let known = Known::of(words.word()?).filter(|known| known.entry.has_type);
        let Some(known) = known.filter(|known| known.entry.number != op::SPEC_CONSTANT_OP) else {
            return Ok(None);
        };
        let mut size = 1;
        for operand in known.entry.operands() {
            match (operand.kind, operand.count) {
                (Kind::Id, spirv_attrs::grammar::Count::One) => {}
                (Kind::Word, spirv_attrs::grammar::Count::Many) => break,
                _ => return Ok(None),
            }
            let id = self.index.next_id(&mut words)?;
            size += match self.meaning(id)? {
                Meaning::Constant { .. } | Meaning::SpecConstant(_) | Meaning::Symbol(_) => 1,
                Meaning::Operation { size } => size,
                _ => return Ok(None),
            };
        }
        Ok((size <= LARGEST_REPEATED_OPERATION).then_some(Meaning::Operation { size }))
    }
}

/// The value of an `OpConstant`, an `OpConstantTrue` or an `OpConstantFalse`.
pub(super) fn scalar(ctx: &Context, opcode: u32, ty: Type, words: &[u32]) -> Option<Attr> {
    let bits = match (opcode, ty.bit_width()?, words) {
        (op::CONSTANT_TRUE, 1, []) => 1,
        (op::CONSTANT_FALSE, 1, []) => 0,
        (op::CONSTANT, 8 | 16 | 32, &[word]) => u64::from(word),
        (op::CONSTANT, 64, &[low, high]) => u64::from(high) << 32 | u64::from(low),
        _ => return None,
    };
    number(ctx, ty, bits)
}

/// The scalar with these low bits.
pub(super) fn number(ctx: &Context, ty: Type, bits: u64) -> Option<Attr> {
    let unused = u64::BITS.checked_sub(ty.bit_width()?)?;
    if let Some(format) = ty.as_float() {
        return Some(ctx.float_attr(Float::from_bits(format, (bits << unused >> unused).into())));
    }
    let value = match ty.as_integer()?.signedness() {
        Signedness::Unsigned => (bits << unused >> unused).cast_signed(),
        _ => (bits << unused).cast_signed() >> unused,
    };
    ctx.integer_attr(ty, value).ok()
}

fn zero(ctx: &Context, ty: Type) -> Option<Attr> {
    if is_scalar(ty) {
        return number(ctx, ty, 0);
    }
    let shaped = ty.as_shaped(ctx).filter(|shaped| shaped.has_static_shape())?;
    ctx.splat_elements(ty, number(ctx, shaped.element_type(), 0)?).ok()
}
