//! Types: the dialect's where it has one, and else a [`GenericType`].

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use ir_attrs::{Attr, Dictionary, Dim, Error, Name, Result, Signedness, Type};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use spirv_attrs::enums::{self, Decoration, FPEncoding, StorageClass};
use spirv_attrs::generic::Declaration;
use spirv_attrs::types::{
    ArrayType, CooperativeMatrixType, Decorated, GenericType, ImageType, MatrixType, PointerType,
    RuntimeArrayType, SampledImageType, StructBody, StructMember, StructType, TensorArmType,
    is_scalar, is_spirv_type,
};

use super::Reader;
use super::decorations::Annotations;
use super::index::{Annotation, Id, Meaning};
use super::operands::Place;
use crate::opcode as op;
use crate::rows::Known;
use crate::words::{Instruction, Words};

/// More dimensions than this are left to a generic type, so that a rank allocates nothing.
const HIGHEST_RANK: u32 = 64;

impl<'w> Reader<'_, 'w> {
    #[inline]
    pub(super) fn type_of(&mut self, id: Id) -> Result<Type> {
        match self.meaning(id)? {
            Meaning::Type(ty) => Ok(ty),
            _ => Err(self.index.is_no(id, "a type")),
        }
    }

    #[inline]
    pub(super) fn type_numbered(&mut self, number: u32) -> Result<Type> {
        self.type_of(self.index.id(number)?)
    }

    /// The type of an instruction's result, if it has one.
    pub(super) fn result_type(&mut self, instruction: Instruction<'_>) -> Result<Option<Type>> {
        let has_type = Known::of(instruction.opcode).is_some_and(|known| known.entry.has_type);
        has_type.then(|| self.type_numbered({ instruction.words }.word()?)).transpose()
    }

    pub(super) fn read_type(&mut self, id: Id, instruction: Instruction<'w>) -> Result<Type> {
        let operands = Words(&instruction.words.0[1..]);
        if instruction.opcode == op::TYPE_STRUCT {
            return self.read_struct(id, operands.0);
        }
        let is_array = matches!(instruction.opcode, op::TYPE_ARRAY | op::TYPE_RUNTIME_ARRAY);
        let stride =
            self.index.annotations_of(id).find_map(|it| stride_in(it).filter(|_| is_array));
        let own = self.dialect_type(instruction.opcode, operands, stride)?;
        // A cycle may have led here a second time, and have finished the job.
        if let Meaning::Type(ty) = self.index[id].meaning {
            return Ok(ty);
        }
        let annotations = self.take_annotations(id);
        if let Some(ty) = own {
            self.has_rare_types |= ty == Type::BF16
                || matches!(
                    instruction.opcode,
                    op::TYPE_TENSOR_ARM | op::TYPE_COOPERATIVE_MATRIX_KHR
                );
            let mut rest = annotations.clone();
            rest.retain(|it| stride.is_none() || stride_in(*it) != stride);
            let decorations = self.decoration_dictionary(&rest)?;
            if self.claim(ty, decorations)? {
                return Ok(ty);
            }
        }
        let entry = Known::of(instruction.opcode).map(|known| known.entry);
        let entry = entry.ok_or_else(|| self.index.is_no(id, "a type"))?;
        self.has_rare_types |= !operands.is_empty();
        let mut named = SmallVec::new();
        self.read_operands(entry.operands(), operands, Place::Outer, &mut named)?;
        let decorations = self.decoration_dictionary(&annotations)?;
        self.ctx.intern_type(GenericType {
            name: self.ctx.name(&entry.name["Type".len()..]),
            operands: self.ctx.dictionary(&named)?,
            decorations,
        })
    }

    /// Lets `ty` have these decorations, unless it already stands for a type with others.
    fn claim(&mut self, ty: Type, decorations: Dictionary) -> Result<bool> {
        if let Some(&earlier) = self.types.get(&ty) {
            return Ok(earlier == decorations);
        }
        self.types.insert(ty, decorations);
        if !decorations.is_empty() {
            let declaration = Declaration { ty, value: None, decorations, members: &[] };
            self.declarations.push(declaration.to_attr(self.ctx)?);
        }
        Ok(true)
    }

    /// Lists a type that nothing uses, unless its decorations have done that.
    pub(super) fn keep_type(&mut self, ty: Type) -> Result<()> {
        if self.types.get(&ty).is_none_or(|decorations| decorations.is_empty()) {
            let bare =
                Declaration { ty, value: None, decorations: Dictionary::EMPTY, members: &[] };
            self.declarations.push(bare.to_attr(self.ctx)?);
        }
        Ok(())
    }

    /// The type as MLIR has it, if it does.
    fn dialect_type(
        &mut self,
        opcode: u32,
        operands: Words<'w>,
        stride: Option<NonZeroU32>,
    ) -> Result<Option<Type>> {
        let ctx = self.ctx;
        Ok(match (opcode, operands.0) {
            (op::TYPE_VOID, []) => Some(Type::NONE),
            (op::TYPE_BOOL, []) => Some(Type::I1),
            (op::TYPE_INT, &[width @ (8 | 16 | 32 | 64), sign @ (0 | 1)]) => {
                let sign = if sign == 1 { Signedness::Signed } else { Signedness::Signless };
                Type::integer(width, sign).ok()
            }
            (op::TYPE_FLOAT, [16]) => Some(Type::F16),
            (op::TYPE_FLOAT, [32]) => Some(Type::F32),
            (op::TYPE_FLOAT, [64]) => Some(Type::F64),
            (op::TYPE_FLOAT, &[16, encoding]) if encoding == FPEncoding::BFloat16KHR.bits() => {
                Some(Type::BF16)
            }
            (op::TYPE_VECTOR, &[element, count]) => {
                let vector =
                    ctx.vector_type(&[Dim::new(count.into())], self.type_numbered(element)?);
                vector.ok().filter(|&vector| is_spirv_type(ctx, vector))
            }
            (op::TYPE_MATRIX, &[column, columns]) => {
                ctx.intern_type(MatrixType { column: self.type_numbered(column)?, columns }).ok()
            }
            (op::TYPE_POINTER, &[class, pointee]) => {
                let pointee = self.type_numbered(pointee)?;
                StorageClass::from_bits(class)
                    .and_then(|it| ctx.intern_type(PointerType { pointee, storage_class: it }).ok())
            }
            (op::TYPE_ARRAY, &[element, length]) => {
                let (element, length) = (self.type_numbered(element)?, self.count(length)?);
                length
                    .and_then(|length| ctx.intern_type(ArrayType { element, length, stride }).ok())
            }
            (op::TYPE_RUNTIME_ARRAY, &[element]) => {
                let element = self.type_numbered(element)?;
                ctx.intern_type(RuntimeArrayType { element, stride }).ok()
            }
            (op::TYPE_IMAGE, &[element, ref rest @ ..]) => {
                image(self.type_numbered(element)?, rest).and_then(|it| ctx.intern_type(it).ok())
            }
            (op::TYPE_SAMPLED_IMAGE, &[image]) => {
                ctx.intern_type(SampledImageType { image: self.type_numbered(image)? }).ok()
            }
            (op::TYPE_FUNCTION, &[result, ref inputs @ ..]) => {
                let (result, inputs) =
                    ([self.type_numbered(result)?], self.types_numbered(inputs)?);
                Some(
                    ctx.function_type(&inputs, if result == [Type::NONE] { &[] } else { &result })?,
                )
            }
            (op::TYPE_GRAPH_ARM, &[inputs, ref types @ ..]) if inputs as usize <= types.len() => {
                let types = self.types_numbered(types)?;
                let (inputs, results) = types.split_at(inputs as usize);
                Some(ctx.function_type(inputs, results)?)
            }
            (op::TYPE_COOPERATIVE_MATRIX_KHR, &[element, scope, rows, columns, usage]) => {
                let element = self.type_numbered(element)?;
                let scope = self.count(scope)?.and_then(enums::Scope::from_bits);
                let usage = self.count(usage)?.and_then(enums::CooperativeMatrixUseKHR::from_bits);
                let parts = self.count(rows)?.zip(self.count(columns)?).zip(scope.zip(usage));
                parts.and_then(|((rows, columns), (scope, usage))| {
                    let matrix = CooperativeMatrixType::new(rows, columns, element, scope, usage);
                    ctx.intern_type(matrix).ok()
                })
            }
            (op::TYPE_TENSOR_ARM, &[element, ref rest @ ..]) => self.tensor(element, rest)?,
            _ => None,
        })
    }

    fn types_numbered(&mut self, numbers: &[u32]) -> Result<SmallVec<[Type; 8]>> {
        numbers.iter().map(|&number| self.type_numbered(number)).collect()
    }

    fn tensor(&mut self, element: u32, rank_and_shape: &[u32]) -> Result<Option<Type>> {
        let (ctx, element) = (self.ctx, self.type_numbered(element)?);
        let rank = rank_and_shape.first().map(|&rank| self.count(rank)).transpose()?.flatten();
        let shape = match (rank_and_shape, rank) {
            ([], _) => None,
            ([_], Some(rank @ ..=HIGHEST_RANK)) => Some(vec![Dim::DYNAMIC; rank as usize]),
            (&[_, shape], Some(rank @ ..=HIGHEST_RANK)) => {
                let Meaning::Constant { value, .. } = self.meaning(self.index.id(shape)?)? else {
                    return Ok(None);
                };
                let sizes = value.as_array(ctx).filter(|sizes| sizes.len() == rank as usize);
                let size = |size: &Attr| size.as_i64(ctx).map(Dim::new);
                match sizes.and_then(|sizes| sizes.iter().map(size).collect()) {
                    None => return Ok(None),
                    shape => shape,
                }
            }
            _ => return Ok(None),
        };
        Ok(ctx.intern_type(TensorArmType { shape, element }).ok().filter(|_| is_scalar(element)))
    }

    /// The value of a plain integer constant that fits 32 bits.
    pub(super) fn count(&mut self, number: u32) -> Result<Option<u32>> {
        let id = self.index.id(number)?;
        if self.index[id].is_in_function {
            return Ok(None);
        }
        let Meaning::Constant { ty, .. } = self.meaning(id)? else { return Ok(None) };
        let instruction = self.index.instruction(id);
        Ok(match (instruction.opcode, &instruction.words.0[2..]) {
            _ if ty.as_integer().is_none() || ty == Type::I1 => None,
            (op::CONSTANT, &[value] | &[value, 0]) => Some(value),
            (op::CONSTANT_NULL, _) => Some(0),
            _ => None,
        })
    }

    fn read_struct(&mut self, id: Id, members: &[u32]) -> Result<Type> {
        let ctx = self.ctx;
        let mut body =
            StructBody { members: Vec::with_capacity(members.len()), ..Default::default() };
        for &member in members {
            body.members.push(StructMember::from(self.type_numbered(member)?));
        }
        let mut others = self.take_annotations(id);
        self.decorate_struct(&mut body, &mut others)?;

        // Structs with one name and body are one type in MLIR, which is harmless unless one is
        // copied into the other.
        let is_apart = !others.is_empty() || self.index.has_logical_copy;
        let ty = match (self.recursive.get(&id), self.debug_name(id)) {
            (Some(&name), _) => StructType::define(ctx, name, body)?,
            (None, Some(name)) => self.named_struct(id, &name, body, is_apart)?,
            (None, None) => {
                let literal = ctx.intern_type(StructType::literal(body.clone()))?;
                match !others.is_empty() || is_apart && self.types.contains_key(&literal) {
                    true => self.named_struct(id, self.made_up_name(id).as_bytes(), body, true)?,
                    false => literal,
                }
            }
        };
        let decorations = self.keep_struct_decorations(ty, members.len(), others)?;
        self.types.insert(ty, decorations);
        Ok(ty)
    }

    /// Moves the decorations that a struct has room for into its body.
    fn decorate_struct(&mut self, body: &mut StructBody, all: &mut Annotations<'w>) -> Result<()> {
        let mut left = Annotations::new();
        for annotation in all.drain(..) {
            let count = body.members.len();
            let member = annotation.member.map(|index| {
                body.members.get_mut(index as usize).ok_or_else(|| {
                    let message = format!("the struct has {count} members, and no member {index}");
                    Instruction::at(self.binary, annotation.at).error(message)
                })
            });
            match (member.transpose()?, annotation.words.0, self.struct_decoration(annotation)) {
                (Some(member), &[_, offset], Some(it))
                    if it.decoration == Decoration::Offset && member.offset.is_none() =>
                {
                    member.offset = Some(offset);
                }
                (Some(member), _, Some(it)) => member.decorations.push(it),
                (None, _, Some(it)) => body.decorations.push(it),
                (_, _, None) => left.push(annotation),
            }
        }
        *all = left;
        let has_all_offsets = body.members.iter().all(|member| member.offset.is_some());
        for member in &mut body.members {
            if let Some(offset) = member.offset.take_if(|_| !has_all_offsets) {
                let value = Some(self.ctx.i64_attr(offset.into()));
                member.decorations.push(Decorated { decoration: Decoration::Offset, value });
            }
            // The order in which MLIR lists them.
            member.decorations.sort_by_key(|it| it.decoration.bits().wrapping_mul(37) % 64);
            member.decorations.dedup();
        }
        body.decorations.dedup();
        Ok(())
    }

    fn keep_struct_decorations(
        &mut self,
        ty: Type,
        count: usize,
        mut others: Annotations<'w>,
    ) -> Result<Dictionary> {
        if others.is_empty() {
            return Ok(Dictionary::EMPTY);
        }
        let (mut decorations, mut members) = (Dictionary::EMPTY, Vec::new());
        others.sort_by_key(|it| it.member);
        for group in others.chunk_by(|a, b| a.member == b.member) {
            let dictionary = self.decorations_in(group)?;
            match group[0].member {
                None => decorations = self.ctx.dictionary(&dictionary)?,
                Some(index) => {
                    members.resize(count, Attr::from(Dictionary::EMPTY));
                    members[index as usize] = self.ctx.dictionary(&dictionary)?.into();
                }
            }
        }
        let entry =
            Declaration { ty, value: None, decorations, members: &members }.to_attr(self.ctx)?;
        self.declarations.push(entry);
        entry.as_dictionary().ok_or_else(|| Error::invalid("a declaration is a dictionary"))
    }

    fn made_up_name(&self, id: Id) -> String {
        format!("spirv_struct_{}", self.index[id].number)
    }

    /// The struct with this body, under its own name if that is free.
    fn named_struct(
        &mut self,
        id: Id,
        name: &[u8],
        body: StructBody,
        is_apart: bool,
    ) -> Result<Type> {
        let mut text = SmallVec::<[u8; 64]>::from_slice(name);
        for attempt in 0.. {
            let name = self.ctx.name(&text);
            let ty = self.ctx.intern_type(StructType::named(name))?;
            let is_shareable = |&it: &Dictionary| !is_apart && it.is_empty();
            let is_free = match ty.downcast::<StructType>(self.ctx).and_then(StructType::body) {
                Some(earlier) => *earlier == body && self.types.get(&ty).is_none_or(is_shareable),
                None => !self.types.contains_key(&ty),
            };
            if is_free {
                return StructType::define(self.ctx, name, body);
            }
            // A context that has read many files may know many structs of one name and id.
            let number = self.index[id].number;
            let suffix = if attempt == 0 { number } else { fingerprint(self.binary) };
            text.extend(format!("_{suffix}").bytes());
        }
        Err(Error::invalid("the struct finds no name"))
    }

    /// A struct that its own members lead back to, and that so needs a name before it has a body.
    pub(super) fn recursive_struct(&mut self, id: Id) -> Result<Type> {
        let named = |name: Name| self.ctx.intern_type(StructType::named(name));
        if let Some(&name) = self.recursive.get(&id) {
            return named(name);
        }
        let stem = self.debug_name(id).unwrap_or_else(|| self.made_up_name(id).as_bytes().into());
        let (mut name, mut suffix) = (self.ctx.name(&stem), u64::from(self.index[id].number));
        loop {
            let ty = named(name)?;
            let has_body = ty.downcast::<StructType>(self.ctx).and_then(StructType::body).is_some();
            if !has_body && !self.types.contains_key(&ty) {
                self.types.insert(ty, Dictionary::EMPTY);
                self.recursive.insert(id, name);
                return Ok(ty);
            }
            name = self.ctx.name([&stem[..], format!("_{suffix}").as_bytes()].concat());
            suffix += 1;
        }
    }
}

fn fingerprint(binary: &[u32]) -> u32 {
    const SAMPLE: usize = 256;
    FxBuildHasher.hash_one((binary.len(), &binary[..binary.len().min(SAMPLE)])) as u32
}

fn stride_in(annotation: Annotation<'_>) -> Option<NonZeroU32> {
    match (annotation.member, annotation.words.0) {
        (None, &[decoration, stride]) if decoration == Decoration::ArrayStride.bits() => {
            NonZeroU32::new(stride)
        }
        _ => None,
    }
}

fn image(element: Type, operands: &[u32]) -> Option<ImageType> {
    let &[dim, depth, arrayed, sampling, sampler_use, format] = operands else { return None };
    Some(ImageType {
        element,
        dim: enums::Dim::from_bits(dim)?,
        depth: enums::ImageDepthInfo::from_bits(depth)?,
        arrayed: enums::ImageArrayedInfo::from_bits(arrayed)?,
        sampling: enums::ImageSamplingInfo::from_bits(sampling)?,
        sampler_use: enums::ImageSamplerUseInfo::from_bits(sampler_use)?,
        format: enums::ImageFormat::from_bits(format)?,
    })
}
