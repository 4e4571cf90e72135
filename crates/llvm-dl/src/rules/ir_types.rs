//! LLVM's rules applied to MLIR's types.

use dlti::{Key, TypeSize};
use ir_attrs::{Context, Error, ErrorKind, FloatFormat, Limit, Result, Type, TypeView, VectorType};
use rustc_hash::FxHashMap;

use super::{StructLayout, TypeLayout};
use crate::datalayout::parts::Alignments;
use crate::{ArrayType, DataLayout, PointerType, PpcFp128Type, StructType, TargetType, X86AmxType};

impl DataLayout {
    /// The layout that LLVM gives to what `ty` becomes in LLVM IR.
    ///
    /// Besides the types that LLVM has, `index` is an integer of the index width of space 0, a
    /// float of 8 bits or less is an integer, `complex` is a struct of its two parts, and a vector
    /// of several dimensions is an array of vectors. It fails for a type that has no size, contains
    /// itself or is too large.
    pub fn layout_of(&self, ctx: &Context, ty: Type) -> Result<TypeLayout> {
        Walk::new(self, ctx).layout(ty)
    }

    /// Where the fields of `ty` lie, or `None` if it is not an `!llvm.struct`.
    #[doc(alias = "getStructLayout")]
    pub fn struct_layout_of(&self, ctx: &Context, ty: Type) -> Result<Option<StructLayout>> {
        ty.downcast(ctx).map(|structure| Walk::new(self, ctx).structure(ty, structure)).transpose()
    }
}

struct Walk<'a> {
    rules: &'a DataLayout,
    ctx: &'a Context,
    /// `None` for the types that are being worked on.
    known: FxHashMap<Type, Option<TypeLayout>>,
    depth: u32,
}

impl<'a> Walk<'a> {
    fn new(rules: &'a DataLayout, ctx: &'a Context) -> Self {
        Self { rules, ctx, known: FxHashMap::default(), depth: 0 }
    }

    fn fault(&self, ty: Type, kind: ErrorKind, fault: &str) -> Error {
        Error::new(kind, format!("{} {fault}", Key::Type(ty).describe(self.ctx)))
    }

    fn no_size(&self, ty: Type) -> Error {
        match crate::dialect::require_registered(self.ctx) {
            Err(unregistered) if ty.as_opaque(self.ctx).is_some() => unregistered,
            _ => self.fault(ty, ErrorKind::Unsupported, "has no size in LLVM"),
        }
    }

    fn layout(&mut self, ty: Type) -> Result<TypeLayout> {
        if ty.is_number() {
            return self.number(ty);
        }
        if let Some(&known) = self.known.get(&ty) {
            return known.ok_or_else(|| {
                self.fault(ty, ErrorKind::Invalid, "contains itself, so it has no layout")
            });
        }
        if self.depth > self.ctx.limits().max_depth {
            return Err(Error::limit(Limit::Depth, self.ctx.limits()));
        }
        self.known.insert(ty, None);
        self.depth += 1;
        let layout = self.compound(ty)?;
        self.depth -= 1;
        self.known.insert(ty, Some(layout));
        Ok(layout)
    }

    fn number(&self, ty: Type) -> Result<TypeLayout> {
        match (ty.as_float(), ty.bit_width()) {
            (Some(FloatFormat::TF32), _) => Err(self.no_size(ty)),
            (Some(_), Some(width @ 16..)) => Ok(self.rules.float(width)),
            (_, Some(width)) => Ok(self.rules.integer(width)),
            (_, None) => Ok(self.rules.integer(self.rules.pointer_spec(0).index_width())),
        }
    }

    fn compound(&mut self, ty: Type) -> Result<TypeLayout> {
        let Self { rules, ctx, .. } = *self;
        if let Some(pointer) = ty.downcast::<PointerType>(ctx) {
            Ok(rules.pointer(pointer.address_space()))
        } else if let Some(structure) = ty.downcast(ctx) {
            Ok(self.structure(ty, structure)?.layout())
        } else if let Some(array) = ty.downcast::<ArrayType>(ctx) {
            rules.array(self.layout(array.element_type())?, array.count())
        } else if let Some(target) = ty.downcast(ctx) {
            self.target(target).unwrap_or_else(|| Err(self.no_size(ty)))
        } else if ty.downcast::<PpcFp128Type>(ctx).is_some() {
            Ok(rules.float(128))
        } else if ty.downcast::<X86AmxType>(ctx).is_some() {
            Ok(TypeLayout { bits: TypeSize::fixed(8192), align: Alignments::of_bits(512, 512) })
        } else {
            match ty.view(ctx) {
                TypeView::Complex(part) => Ok(rules.structure(&[self.layout(part)?; 2])?.layout()),
                TypeView::Vector(vector) => self.vector(ty, vector),
                _ => Err(self.no_size(ty)),
            }
        }
    }

    fn structure(&mut self, ty: Type, structure: &StructType) -> Result<StructLayout> {
        let fields = structure.fields().ok_or_else(|| self.no_size(ty))?;
        let fields: Result<Vec<_>> = fields.iter().map(|&field| self.layout(field)).collect();
        self.rules.lay_out_fields(&fields?, structure.is_packed())
    }

    fn vector(&mut self, ty: Type, vector: &VectorType) -> Result<TypeLayout> {
        if vector.scalable_dims().iter().rev().skip(1).any(|&scalable| scalable) {
            return Err(self.no_size(ty));
        }
        let mut counts = vector.shape().iter().rev().map(|dim| dim.to_raw().unsigned_abs());
        let (element, count) = (self.layout(vector.element_type())?, counts.next().unwrap_or(1));
        let row =
            if vector.is_scalable() { TypeSize::scalable(count) } else { TypeSize::fixed(count) };
        counts.try_fold(self.rules.vector_of(element, row)?, |inner, count| {
            self.rules.array(inner, count)
        })
    }

    /// The target types that LLVM 22 knows the size of.
    fn target(&mut self, target: &TargetType) -> Option<Result<TypeLayout>> {
        let (rules, byte) = (self.rules, self.rules.integer(8));
        Some(match (target.name().as_str(self.ctx)?, target.types(), target.numbers()) {
            ("aarch64.svcount", [], []) => rules.scalable_vector(rules.integer(1), 16),
            ("amdgcn.named.barrier", [], [_]) => rules.vector(rules.integer(32), 4),
            ("riscv.vector.tuple", [part], &[count]) => {
                let length = part.as_vector(self.ctx)?.shape().first()?.to_raw().unsigned_abs();
                rules.scalable_vector(byte, length.max(8).saturating_mul(count.into()))
            }
            ("spirv.IntegralConstant" | "spirv.Literal", ..) => return None,
            ("dx.Padding" | "spirv.Padding", _, numbers) => {
                rules.array(byte, (*numbers.first()?).into())
            }
            // The size counts bytes, and the alignment bits.
            ("spirv.Type", _, numbers) => match *numbers.get(1..3)? {
                [size @ (1..), align @ (1..)] => {
                    rules.array(rules.integer(align), u64::from(size) * 8 / u64::from(align))
                }
                _ => Ok(rules.integer(32)),
            },
            (name, ..) if name.starts_with("spirv.") || name.starts_with("dx.") => {
                Ok(rules.pointer(0))
            }
            _ => return None,
        })
    }
}
