//! What an op needs because of its module's addressing model, memory model and stages.

use ir_attrs::{Context, Type};
use ir_ops::{Op, Value};

use crate::enums::{
    AddressingModel, BuiltIn, Capability as C, Decoration, Dim, ExecutionModel, ImageFormat,
    MemoryModel, Scope, StorageClass, Version,
};
use crate::ops::*;
use crate::requirements::of_generic::rule_name;
use crate::requirements::of_op::{accessed_built_ins, is_constant, variable_pointer};
use crate::requirements::of_type::{array_element, is_decorated, is_storage_image};
use crate::requirements::widths::Place;
use crate::requirements::{Requirements, Target};
use crate::types::{ImageType, PointerType, RuntimeArrayType, SampledImageType};

#[derive(Clone, Copy)]
pub(super) struct Setting {
    has_logical_pointers: bool,
    memory_model: MemoryModel,
    has_geometry: bool,
    has_tessellation: bool,
}

impl Setting {
    /// The setting inside `op`, if it is a `spirv.module`.
    pub(super) fn of(op: Op<'_>) -> Option<Self> {
        use {AddressingModel::*, ExecutionModel::*};
        let module = ModuleOp::cast(op)?;
        let entries = module.body().ops().filter_map(EntryPointOp::cast);
        let stages = Vec::from_iter(entries.filter_map(|entry| entry.execution_model().ok()));
        Some(Self {
            has_logical_pointers: !matches!(
                module.addressing_model().ok()?,
                Physical32 | Physical64
            ),
            memory_model: module.memory_model().ok()?,
            has_geometry: stages.contains(&Geometry),
            has_tessellation: stages.contains(&TessellationControl)
                || stages.contains(&TessellationEvaluation),
        })
    }

    pub(super) fn add(self, needs: &mut Requirements, op: Op<'_>, target: Option<&Target>) {
        if self.has_logical_pointers {
            add_variable_pointers(needs, op);
        }
        if self.memory_model == MemoryModel::Vulkan && has_device_scope(op) {
            needs.add_capability(&[C::VulkanMemoryModelDeviceScope]);
        }
        if self.memory_model == MemoryModel::OpenCL {
            return;
        }
        add_shader_rules(needs, op);

        // The specification has these capabilities for what the op does, but compilers leave them
        // out and `spirv-val` lets them. So they count only where they are on offer.
        let Some(target) = target else { return };
        let uses_point_size = || accessed_built_ins(op).contains(&BuiltIn::PointSize);
        let customary: [&'static [C]; 5] = [
            storage_image(op).filter(|it| is_declared(op, it[0])).unwrap_or_default(),
            if is_unclustered_reduction(needs) && is_declared(op, C::GroupNonUniformArithmetic) {
                &[C::GroupNonUniformArithmetic]
            } else {
                &[]
            },
            descriptor_indexing(op).unwrap_or_default(),
            if self.has_geometry && uses_point_size() { &[C::GeometryPointSize] } else { &[] },
            if self.has_tessellation && uses_point_size() {
                &[C::TessellationPointSize]
            } else {
                &[]
            },
        ];
        for any_of in customary.into_iter().filter(|any_of| !any_of.is_empty()) {
            if target.check_capability(any_of).is_ok() {
                needs.add_capability(any_of);
            }
        }
    }
}

fn is_declared(op: Op<'_>, capability: C) -> bool {
    let vce = op.ancestors().find_map(ModuleOp::cast).and_then(|it| it.vce_triple().ok()?);
    vce.is_some_and(|vce| vce.capabilities.contains(&capability))
}

/// The capability for a variable's kind of storage image, which `spirv-val` asks only of a read or write.
fn storage_image(op: Op<'_>) -> Option<&'static [C]> {
    let (ctx, held) = (op.context(), variable_pointer(GlobalVariableOp::cast(op)?.op())?.pointee);
    let mut needs = Requirements::default();
    needs.add_image_access(array_element(ctx, held).unwrap_or(held).downcast(ctx)?);
    needs.capabilities.first().copied()
}

/// The grammar lets the capability for clusters stand for the one for whole subgroups.
fn is_unclustered_reduction(needs: &Requirements) -> bool {
    let both = [C::GroupNonUniformArithmetic, C::GroupNonUniformBallot];
    needs.capabilities.iter().any(|any_of| both.iter().all(|it| any_of.contains(it)))
        && needs.capabilities.iter().any(|any_of| any_of.contains(&C::GroupNonUniformClustered))
}

fn has_device_scope(op: Op<'_>) -> bool {
    // All atomics and barriers give this attribute the same name.
    let scope = op.property(MemoryBarrierOp::MEMORY_SCOPE.as_str());
    let is_device = |&value: &Value| {
        let constant = op.module().defining_op(value).and_then(ConstantOp::cast);
        constant.and_then(|it| it.value().ok()?.as_i64(op.context()))
            == Some(Scope::Device.bits().into())
    };
    // A generic op has its scopes among its operands, after its pointer or with its flags.
    let scopes = match (op.info(), rule_name(op), op.operands()) {
        (Some(_), ..) => &[],
        (_, name, [_, scope, ..]) if name.contains("Atomic") => std::slice::from_ref(scope),
        (_, name, [scopes @ .., _]) if name.contains("Barrier") => scopes,
        (_, _, [.., scope]) if makes_visible(op) => std::slice::from_ref(scope),
        _ => &[],
    };
    scope.and_then(|scope| scope.downcast(op.context())) == Some(&Scope::Device)
        || scopes.iter().any(is_device)
}

/// Whether a generic op has a flag such as `MakePointerVisible`, which takes a scope.
fn makes_visible(op: Op<'_>) -> bool {
    let ctx = op.context();
    let values = op.properties().entries(ctx).iter().map(|it| it.value);
    let mut flags =
        values.filter_map(|it| it.as_array(ctx).map_or(Some(&it), <[_]>::first)?.as_str(ctx));
    flags.any(|flags| flags.contains("Make"))
}

fn add_shader_rules(needs: &mut Requirements, op: Op<'_>) {
    let ctx = op.context();
    let lacks_format = || {
        let image = op.operand_types().next().and_then(|ty| ty.downcast::<ImageType>(ctx));
        image.is_some_and(|it| it.format == ImageFormat::Unknown && it.dim != Dim::SubpassData)
    };
    let chooses_level = || {
        let value = op.property(ImageReadOp::IMAGE_OPERANDS.as_str());
        let flags = value.and_then(|it| it.as_str(ctx)).unwrap_or_default();
        flags.split('|').any(|flag| matches!(flag, "Lod" | "Bias"))
    };
    let name = rule_name(op);
    match name {
        ImageReadOp::NAME | ImageWriteOp::NAME if chooses_level() => {
            needs.add_capability(&[C::ImageReadWriteLodAMD]);
        }
        "spirv.ImageGather" | "spirv.ImageSparseGather" if chooses_level() => {
            needs.add_capability(&[C::ImageGatherBiasLodAMD]);
        }
        _ => {}
    }
    match name {
        ImageReadOp::NAME if lacks_format() => {
            needs.add_capability(&[C::StorageImageReadWithoutFormat]);
        }
        ImageWriteOp::NAME if lacks_format() => {
            needs.add_capability(&[C::StorageImageWriteWithoutFormat]);
        }
        UConvertOp::NAME if op.parent().and_then(SpecConstantOperationOp::cast).is_some() => {
            needs.start_at(Version::V1_4);
        }
        GlobalVariableOp::NAME => {
            let pointer = variable_pointer(op).filter(|it| Descriptor::in_array(ctx, it).is_some());
            if pointer.is_some_and(|it| it.pointee.downcast::<RuntimeArrayType>(ctx).is_some()) {
                needs.add_capability(&[C::RuntimeDescriptorArray]);
            }
        }
        _ => {}
    }
}

/// A logical pointer is fixed at compile time, unless a capability lets it vary.
fn add_variable_pointers(needs: &mut Requirements, op: Op<'_>) {
    let ctx = op.context();
    let class_of = |ty: Type| ty.downcast::<PointerType>(ctx).map(|it| it.storage_class);
    let mut varies = |ty: Type| match class_of(ty) {
        Some(StorageClass::StorageBuffer) => {
            needs.add_capability(&[C::VariablePointersStorageBuffer])
        }
        Some(StorageClass::Workgroup) => needs.add_capability(&[C::VariablePointers]),
        _ => {}
    };
    match rule_name(op) {
        SelectOp::NAME | LoadOp::NAME | PtrAccessChainOp::NAME => {
            op.result_types().iter().copied().for_each(varies);
        }
        "spirv.PtrEqual" | "spirv.PtrNotEqual" | "spirv.PtrDiff" => {
            op.operand_types().for_each(varies)
        }
        StoreOp::NAME => op.operand_types().skip(1).for_each(varies),
        ReturnValueOp::NAME | BranchOp::NAME | BranchConditionalOp::NAME | SwitchOp::NAME => {
            op.operand_types().for_each(varies);
        }
        VariableOp::NAME | GlobalVariableOp::NAME => {
            let held = variable_pointer(op).map(|pointer| pointer.pointee);
            held.into_iter().for_each(|ty| varies(array_element(ctx, ty).unwrap_or(ty)));
        }
        FunctionCallOp::NAME => {
            op.result_types().iter().copied().for_each(&mut varies);
            // A whole variable in workgroup memory can be passed as it is.
            for (&value, ty) in op.operands().iter().zip(op.operand_types()) {
                if class_of(ty) != Some(StorageClass::Workgroup) || !is_whole_variable(op, value) {
                    varies(ty);
                }
            }
        }
        _ => {}
    }
}

fn is_whole_variable(user: Op<'_>, pointer: Value) -> bool {
    user.module().defining_op(pointer).is_none_or(|source| source.name() == AddressOfOp::NAME)
}

/// The capabilities for indexing an array of one kind of resource.
struct Descriptor {
    dynamic: &'static [C],
    non_uniform: &'static [C],
}

impl Descriptor {
    /// The kind of resource, if `pointer` leads to an array of them.
    fn in_array(ctx: &Context, pointer: &PointerType) -> Option<Self> {
        let element = array_element(ctx, pointer.pointee)?;
        let image = element.downcast::<SampledImageType>(ctx).map_or(element, |it| it.image);
        let image = image.downcast::<ImageType>(ctx).map(|it| (it.dim, is_storage_image(it)));
        let is_block = is_decorated(ctx, element, Decoration::Block)
            && pointer.storage_class != StorageClass::PhysicalStorageBuffer;
        let (dynamic, non_uniform): (&[C], &[C]) = match (image, Place::behind(ctx, pointer)) {
            (Some((Dim::SubpassData, _)), _) => (
                &[C::InputAttachmentArrayDynamicIndexing],
                &[C::InputAttachmentArrayNonUniformIndexing],
            ),
            (Some((Dim::Buffer, true)), _) => (
                &[C::StorageTexelBufferArrayDynamicIndexing],
                &[C::StorageTexelBufferArrayNonUniformIndexing],
            ),
            (Some((Dim::Buffer, false)), _) => (
                &[C::UniformTexelBufferArrayDynamicIndexing],
                &[C::UniformTexelBufferArrayNonUniformIndexing],
            ),
            (Some((_, true)), _) => {
                (&[C::StorageImageArrayDynamicIndexing], &[C::StorageImageArrayNonUniformIndexing])
            }
            (Some((_, false)), _) => {
                (&[C::SampledImageArrayDynamicIndexing], &[C::SampledImageArrayNonUniformIndexing])
            }
            (None, Place::Uniform) if is_block => (
                &[C::UniformBufferArrayDynamicIndexing],
                &[C::UniformBufferArrayNonUniformIndexing],
            ),
            (None, place)
                if place == Place::BufferBlock || (place == Place::StorageBuffer && is_block) =>
            {
                (
                    &[C::StorageBufferArrayDynamicIndexing],
                    &[C::StorageBufferArrayNonUniformIndexing],
                )
            }
            _ => return None,
        };
        Some(Self { dynamic, non_uniform })
    }
}

fn descriptor_indexing(op: Op<'_>) -> Option<&'static [C]> {
    let (AccessChainOp::NAME, &[base, index, ..]) = (rule_name(op), op.operands()) else {
        return None;
    };
    let ctx = op.context();
    let descriptor = Descriptor::in_array(ctx, op.module().value_type(base).downcast(ctx)?)?;
    let mut sources = op.module().defining_op(index).into_iter().chain([op]);
    if sources.any(|it| it.attribute(Decoration::NonUniform.attr_name()).is_some()) {
        return Some(descriptor.non_uniform);
    }
    (!is_constant(op, index)).then_some(descriptor.dynamic)
}
