//! What a type needs.

use ir_attrs::{Context, Type};
use rustc_hash::FxHashSet;

use super::Requirements;
use crate::Availability;
use crate::enums::{Capability, Extension, StorageClass};
use crate::types::{self, is_scalar, is_spirv_type};

/// Work that is left, kept on a list because named structs can chain without bound.
enum Step {
    /// A type, and the storage class of the nearest pointer around it.
    Visit(Type, Option<StorageClass>),
    Add(&'static [Extension], &'static [Capability]),
}

impl From<Availability> for Step {
    fn from(availability: Availability) -> Self {
        Self::Add(availability.extensions, availability.capabilities)
    }
}

impl Requirements {
    /// The extensions and capabilities that a type needs, with all that it is built from.
    #[doc(alias("getCapabilities", "getExtensions"))]
    pub fn of_type(ctx: &Context, ty: Type) -> Self {
        let mut requirements = Self::default();
        let mut seen = FxHashSet::default();
        let mut steps = vec![Step::Visit(ty, None)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Add(extensions, capabilities) => {
                    requirements.add_features(extensions, capabilities)
                }
                Step::Visit(ty, storage)
                    if is_spirv_type(ctx, ty) && seen.insert((ty, storage)) =>
                {
                    steps.extend(steps_of(ctx, ty, storage).into_iter().rev());
                }
                Step::Visit(..) => {}
            }
        }
        requirements
    }
}

fn steps_of(ctx: &Context, ty: Type, storage: Option<StorageClass>) -> Vec<Step> {
    use {Capability as C, Extension as E};
    let visit = |inner| Step::Visit(inner, storage);
    if is_scalar(ty) {
        return scalar_steps(ty, storage);
    }
    if let Some(pointer) = ty.downcast::<types::PointerType>(ctx) {
        let class = pointer.storage_class;
        return vec![Step::Visit(pointer.pointee, Some(class)), class.availability().into()];
    }
    if let Some(image) = ty.downcast::<types::ImageType>(ctx) {
        let (dim, format) = (image.dim.availability(), image.format.availability());
        return vec![
            Step::Add(&[], dim.capabilities),
            Step::Add(&[], format.capabilities),
            visit(image.element),
        ];
    }
    if let Some(sampled) = ty.downcast::<types::SampledImageType>(ctx) {
        return vec![visit(sampled.image)];
    }
    if let Some(record) = ty.downcast::<types::StructType>(ctx) {
        return record.members().iter().map(|member| visit(member.ty)).collect();
    }
    let own = if ty.downcast::<types::RuntimeArrayType>(ctx).is_some() {
        Step::Add(&[], &[C::Shader])
    } else if ty.downcast::<types::MatrixType>(ctx).is_some() {
        Step::Add(&[], &[C::Matrix])
    } else if ty.downcast::<types::CooperativeMatrixType>(ctx).is_some() {
        Step::Add(&[E::SPV_KHR_cooperative_matrix], &[C::CooperativeMatrixKHR])
    } else if ty.downcast::<types::TensorArmType>(ctx).is_some() {
        Step::Add(&[E::SPV_ARM_tensors], &[C::TensorsARM])
    } else if ty.as_vector(ctx).is_some() && types::member_count(ctx, ty) > Some(4) {
        Step::Add(&[], &[C::Vector16])
    } else {
        Step::Add(&[], &[])
    };
    types::member_type(ctx, ty, 0).map(visit).into_iter().chain([own]).collect()
}

/// A narrow scalar in an interface needs only the ability to be stored there.
fn scalar_steps(ty: Type, storage: Option<StorageClass>) -> Vec<Step> {
    use StorageClass::{Input, Output, PushConstant, StorageBuffer, Uniform};
    use {Capability as C, Extension as E};
    const BYTES: &[E] = &[E::SPV_KHR_8bit_storage];
    const HALVES: &[E] = &[E::SPV_KHR_16bit_storage];
    let is_float = ty.as_float().is_some();
    let width = match (ty.bit_width(), storage) {
        (Some(8), Some(PushConstant)) => Step::Add(BYTES, &[C::StoragePushConstant8]),
        (Some(8), Some(StorageBuffer)) => Step::Add(BYTES, &[C::StorageBuffer8BitAccess]),
        (Some(8), Some(Uniform)) => Step::Add(BYTES, &[C::UniformAndStorageBuffer8BitAccess]),
        (Some(16), Some(PushConstant)) => Step::Add(HALVES, &[C::StoragePushConstant16]),
        (Some(16), Some(StorageBuffer)) => Step::Add(HALVES, &[C::StorageBuffer16BitAccess]),
        (Some(16), Some(Uniform)) => Step::Add(HALVES, &[C::StorageUniform16]),
        (Some(16), Some(Input | Output)) => Step::Add(HALVES, &[C::StorageInputOutput16]),
        (Some(8), _) => Step::Add(&[], &[C::Int8]),
        (Some(16), _) if ty == Type::BF16 => Step::Add(&[], &[C::BFloat16TypeKHR]),
        (Some(16), _) => Step::Add(&[], if is_float { &[C::Float16] } else { &[C::Int16] }),
        (Some(64), _) => Step::Add(&[], if is_float { &[C::Float64] } else { &[C::Int64] }),
        _ => Step::Add(&[], &[]),
    };
    vec![Step::Add(if ty == Type::BF16 { &[E::SPV_KHR_bfloat16] } else { &[] }, &[]), width]
}
