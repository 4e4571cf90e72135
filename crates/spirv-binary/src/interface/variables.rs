//! Global variables, and the kinds of descriptor that they take.

use ir_attrs::{Context, Name, Type};
use ir_ops::Op;
use spirv_attrs::enums::{Decoration, Dim, ImageSamplerUseInfo, StorageClass};
use spirv_attrs::generic::{RESULT_TYPE, SYMBOL_NAME, instruction_of};
use spirv_attrs::grammar;
use spirv_attrs::ops::{GlobalVariableOp, ModuleOp};
use spirv_attrs::types::{
    GenericType, ImageType, PointerType, SampledImageType, StructType, TensorArmType,
};

use super::{innermost, word};
use crate::opcode as op;

/// A global variable.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variable {
    /// Its symbol.
    pub name: Name,
    /// The type of what it holds.
    pub ty: Type,
    /// For an input or an output.
    pub location: Option<u32>,
    /// The first component that it takes of its location.
    pub component: Option<u32>,
    /// For an output, which of two sources of blending it is.
    pub index: Option<u32>,
    /// Its own built-in, or those of its members.
    pub built_ins: Vec<String>,
    /// For a buffer, its place in [`Interface::structs`](super::Interface::structs).
    pub layout: Option<usize>,
}

macro_rules! kinds {
    ($($kind:ident = $text:literal),*) => {
        /// The types of descriptor that Vulkan has.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum DescriptorKind {
            $(#[doc = concat!("`", $text, "`")] $kind,)*
        }

        impl DescriptorKind {
            /// Its name in words.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$kind => $text,)*
                }
            }
        }
    };
}

kinds!(
    UniformBuffer = "uniform buffer",
    StorageBuffer = "storage buffer",
    Sampler = "sampler",
    CombinedImageSampler = "combined image sampler",
    SampledImage = "sampled image",
    StorageImage = "storage image",
    UniformTexelBuffer = "uniform texel buffer",
    StorageTexelBuffer = "storage texel buffer",
    InputAttachment = "input attachment",
    AccelerationStructure = "acceleration structure",
    Tensor = "tensor",
    Other = "other"
);

impl DescriptorKind {
    pub(super) fn of(ctx: &Context, class: Option<StorageClass>, ty: Type) -> Self {
        use DescriptorKind::*;
        let decorations = ty.downcast::<StructType>(ctx).map_or(&[][..], StructType::decorations);
        if class == Some(StorageClass::StorageBuffer)
            || decorations.iter().any(|it| it.decoration == Decoration::BufferBlock)
        {
            return StorageBuffer;
        }
        if let Some(image) = ty.downcast::<ImageType>(ctx) {
            return match (image.dim, image.sampler_use == ImageSamplerUseInfo::NoSampler) {
                (Dim::SubpassData, _) => InputAttachment,
                (Dim::Buffer, true) => StorageTexelBuffer,
                (Dim::Buffer, false) => UniformTexelBuffer,
                (_, true) => StorageImage,
                (_, false) => SampledImage,
            };
        }
        match ty.downcast::<GenericType>(ctx).map(|it| it.name.as_bytes(ctx)) {
            _ if class == Some(StorageClass::Uniform) => UniformBuffer,
            _ if ty.downcast::<SampledImageType>(ctx).is_some() => CombinedImageSampler,
            _ if ty.downcast::<TensorArmType>(ctx).is_some() => Tensor,
            // The dialect can sample any image but a buffer.
            Some(b"SampledImage") => UniformTexelBuffer,
            Some(b"Sampler") => Sampler,
            Some(b"AccelerationStructureKHR") => AccelerationStructure,
            Some(b"TensorARM") => Tensor,
            _ => Other,
        }
    }
}

/// A variable with all that decides where it is listed.
pub(super) struct Global {
    /// `None` for one that MLIR lacks.
    pub class: Option<StorageClass>,
    /// Its set and its binding.
    pub place: Option<(u32, u32)>,
    pub variable: Variable,
}

impl Global {
    pub(super) fn of(op: Op<'_>) -> Option<Self> {
        let (ctx, module) = (op.context(), ModuleOp::cast(op.parent()?)?);
        let (class, ty) = class_and_type(op)?;
        let given = |it: Decoration| op.attribute(it.attr_name());
        let number = |it: Decoration| word(ctx, given(it)?);
        let block = innermost(module, ty).0.downcast::<StructType>(ctx);
        let of_members = |wanted: Decoration| {
            let all =
                block.into_iter().flat_map(StructType::members).flat_map(|it| &it.decorations);
            all.filter(move |it| it.decoration == wanted).filter_map(|it| word(ctx, it.value?))
        };
        let named = |number| Some(grammar::built_ins().get(number)?.name);
        let own = given(Decoration::BuiltIn).and_then(|it| it.as_str(ctx));
        let built_ins = of_members(Decoration::BuiltIn).filter_map(named);
        let variable = Variable {
            name: op.property(SYMBOL_NAME)?.as_string(ctx)?,
            ty,
            location: number(Decoration::Location)
                .or_else(|| of_members(Decoration::Location).min()),
            component: number(Decoration::Component),
            index: number(Decoration::Index),
            built_ins: own
                .map(str::to_owned)
                .into_iter()
                .chain(built_ins.map(str::to_owned))
                .collect(),
            layout: None,
        };
        let set = number(Decoration::DescriptorSet).unwrap_or(0);
        Some(Self { class, place: number(Decoration::Binding).map(|it| (set, it)), variable })
    }
}

/// The storage class of a variable, and the type of what it holds.
fn class_and_type(op: Op<'_>) -> Option<(Option<StorageClass>, Type)> {
    let ctx = op.context();
    if let Some(global) = GlobalVariableOp::cast(op) {
        let pointer = global.type_().ok()?.downcast::<PointerType>(ctx)?;
        return Some((Some(pointer.storage_class), pointer.pointee));
    }
    let (_, entry) = instruction_of(op).filter(|(set, _)| !set.is_extended())?;
    let operand = |index: usize| op.property(entry.operands().get(index)?.name);
    let ty = match entry.number {
        op::UNTYPED_VARIABLE_KHR => operand(1).map_or(Some(Type::NONE), |it| it.as_type(ctx)),
        op::VARIABLE => super::pointee(ctx, op.property(RESULT_TYPE)?.as_type(ctx)?),
        _ => None,
    };
    Some((operand(0)?.as_str(ctx)?.parse().ok(), ty?))
}
