//! What a type needs.

use ir_attrs::{Context, Type, TypeView};
use rustc_hash::FxHashSet;

use super::Requirements;
use super::widths::Place;
use crate::enums::{
    Capability as C, Decoration, Dim, Extension as E, ImageArrayedInfo, ImageSamplerUseInfo,
    ImageSamplingInfo, StorageClass,
};
use crate::types::{
    self, ArrayType, CooperativeMatrixType, GenericType, ImageType, MatrixType, PointerType,
    RuntimeArrayType, SampledImageType, StructType, TensorArmType, is_scalar, is_spirv_type,
};

/// Whether `ty` is a struct with this decoration, or an array of them.
pub(super) fn is_decorated(ctx: &Context, ty: Type, decoration: Decoration) -> bool {
    let record = array_element(ctx, ty).unwrap_or(ty).downcast::<StructType>(ctx);
    record.is_some_and(|it| it.decorations().iter().any(|it| it.decoration == decoration))
}

pub(super) fn array_element(ctx: &Context, ty: Type) -> Option<Type> {
    (ty.downcast::<ArrayType>(ctx).map(|array| array.element))
        .or_else(|| ty.downcast::<RuntimeArrayType>(ctx).map(|array| array.element))
        .or_else(|| Some(ty.downcast::<GenericType>(ctx)?.as_array(ctx)?.0))
}

/// Adds up what types need, and visits each once.
#[derive(Default)]
pub(super) struct TypeWalk {
    seen: FxHashSet<(Step, Type, Place)>,
    /// Work that is left, kept on a list because named structs can chain without bound.
    steps: Vec<(Step, Type, Place)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Enter,
    Leave,
    /// Look for narrow scalars behind a buffer address, which a composite in the place holds.
    FollowAddress,
}

impl TypeWalk {
    pub(super) fn add(&mut self, needs: &mut Requirements, ctx: &Context, ty: Type, place: Place) {
        self.steps.push((Step::Enter, ty, place));
        while let Some((step, ty, place)) = self.steps.pop() {
            match step {
                Step::Leave => needs.add_own(ctx, ty, place),
                _ if !self.seen.insert((step, ty, place)) => {}
                Step::FollowAddress => {
                    needs.add_addressed_scalar(ty, place);
                    self.steps.extend(parts(ctx, ty).map(|part| (step, part, place)));
                }
                Step::Enter if is_spirv_type(ctx, ty) => self.enter(ctx, ty, place),
                Step::Enter => {
                    needs.incomplete |= matches!(ty.view(ctx),
                        TypeView::Opaque(it) if it.dialect() == crate::ops::DIALECT.name);
                }
            }
        }
    }

    fn enter(&mut self, ctx: &Context, ty: Type, place: Place) {
        self.steps.push((Step::Leave, ty, place));
        let pointer = ty.downcast::<PointerType>(ctx);
        let may_pass = ty.as_vector(ctx).is_some() || ty.downcast::<MatrixType>(ctx).is_some();
        let inside = match pointer {
            Some(pointer) => Place::behind(ctx, pointer),
            None if place == Place::Passing && !may_pass => Place::General,
            None => place,
        };
        for part in parts(ctx, ty).rev() {
            let class = part.downcast::<PointerType>(ctx).map(|it| it.storage_class);
            if pointer.is_none() && class == Some(StorageClass::PhysicalStorageBuffer) {
                self.steps.push((Step::FollowAddress, part, inside));
            }
            self.steps.push((Step::Enter, part, inside));
        }
    }
}

/// The types that `ty` is directly built from.
fn parts(ctx: &Context, ty: Type) -> impl DoubleEndedIterator<Item = Type> {
    let members = ty.downcast::<StructType>(ctx).map(StructType::members);
    let single = (ty.downcast::<PointerType>(ctx).map(|pointer| pointer.pointee))
        .or_else(|| ty.downcast::<ImageType>(ctx).map(|image| image.element))
        .or_else(|| ty.downcast::<SampledImageType>(ctx).map(|sampled| sampled.image))
        .or_else(|| types::member_type(ctx, ty, 0).filter(|_| members.is_none()));
    let operands = ty.downcast::<GenericType>(ctx).map(|it| it.operands.entries(ctx));
    let operands = operands.into_iter().flatten().filter_map(|it| it.value.as_type(ctx));
    members.into_iter().flatten().map(|member| member.ty).chain(single).chain(operands)
}

impl Requirements {
    /// What a type needs, with its decorations and all that it is built from.
    ///
    /// An 8-bit or 16-bit scalar in a buffer needs only the ability to be stored there.
    #[doc(alias("getCapabilities", "getExtensions"))]
    pub fn of_type(ctx: &Context, ty: Type) -> Self {
        let mut requirements = Self::default();
        TypeWalk::default().add(&mut requirements, ctx, ty, Place::General);
        requirements
    }

    /// Adds what a type needs apart from those inside it.
    fn add_own(&mut self, ctx: &Context, ty: Type, place: Place) {
        if is_scalar(ty) {
            self.add_scalar(ty, place);
        } else if let Some(pointer) = ty.downcast::<PointerType>(ctx) {
            self.add(pointer.storage_class.availability());
            if Place::behind(ctx, pointer) == Place::WorkgroupBlock {
                self.add_capability(&[C::WorkgroupMemoryExplicitLayoutKHR]);
            }
        } else if let Some(image) = ty.downcast::<ImageType>(ctx) {
            self.add_image(image);
        } else if let Some(generic) = ty.downcast::<GenericType>(ctx) {
            if let Some(entry) = generic.instruction(ctx) {
                self.add_instruction(ctx, entry, generic.operands);
            }
            self.add_all_named(ctx, generic.decorations);
            let is_cooperative = generic.name.as_bytes(ctx) == b"CooperativeMatrixKHR";
            if is_cooperative && parts(ctx, ty).any(|part| part == Type::BF16) {
                self.add_capability(&[C::BFloat16CooperativeMatrixKHR]);
            }
        } else if let Some(record) = ty.downcast::<StructType>(ctx) {
            self.add_struct(ctx, record);
        } else if let Some(matrix) = ty.downcast::<CooperativeMatrixType>(ctx) {
            self.add_extension(&[E::SPV_KHR_cooperative_matrix]);
            self.add_capability(&[C::CooperativeMatrixKHR]);
            self.add(matrix.scope().availability());
            if matrix.element_type() == Type::BF16 {
                self.add_capability(&[C::BFloat16CooperativeMatrixKHR]);
            }
        } else if ty.downcast::<ArrayType>(ctx).is_some_and(|array| array.stride.is_some()) {
            self.add(Decoration::ArrayStride.availability());
        } else if ty.downcast::<RuntimeArrayType>(ctx).is_some() {
            self.add_capability(&[C::Shader]);
        } else if ty.downcast::<MatrixType>(ctx).is_some() {
            self.add_capability(&[C::Matrix]);
        } else if ty.downcast::<TensorArmType>(ctx).is_some() {
            self.add_extension(&[E::SPV_ARM_tensors]);
            self.add_capability(&[C::TensorsARM]);
        } else if ty.as_vector(ctx).is_some() && types::member_count(ctx, ty) > Some(4) {
            self.add_capability(&[C::Vector16]);
        }
    }

    fn add_struct(&mut self, ctx: &Context, record: &StructType) {
        let members = record.members();
        if members.iter().any(|member| member.offset.is_some()) {
            self.add(Decoration::Offset.availability());
        }
        for it in members.iter().flat_map(|member| &member.decorations).chain(record.decorations())
        {
            self.add_decoration(ctx, it.decoration, it.value);
        }
    }

    fn add_image(&mut self, image: &ImageType) {
        self.add(image.dim.availability());
        self.add(image.format.availability());
        if image.dim == Dim::Cube && image.arrayed == ImageArrayedInfo::Arrayed {
            self.add_capability(&[C::SampledCubeArray]);
        }
        if is_storage_image(image) && image.sampling == ImageSamplingInfo::MultiSampled {
            self.add_capability(&[C::StorageImageMultisample]);
        }
        if image.element.as_integer().is_some_and(|integer| integer.width() == 64) {
            self.add_capability(&[C::Int64ImageEXT]);
        }
    }
}

pub(super) fn is_storage_image(image: &ImageType) -> bool {
    image.sampler_use == ImageSamplerUseInfo::NoSampler && image.dim != Dim::SubpassData
}
