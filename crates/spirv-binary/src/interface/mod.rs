//! What a shader shows to the program that runs it: entry points, bindings and buffer layouts.

mod buffers;
mod workgroup;

use ir_attrs::{Attr, Context, Name, Result, Type};
use ir_ops::{Op, OpId};
use spirv_attrs::enums::{Decoration, Dim, ExecutionModel, ImageSamplerUseInfo, StorageClass};
use spirv_attrs::generic::ENTRY_POINT_NAME;
use spirv_attrs::ops::{EntryPointOp, GlobalVariableOp, GraphEntryPointARMOp, ModuleOp};
use spirv_attrs::types::{
    ArrayType, GenericType, ImageType, PointerType, RuntimeArrayType, SampledImageType, StructType,
    TensorArmType,
};

use crate::MemberNames;
pub use buffers::{Field, StructLayout};

/// The interface of one `spirv.module`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Interface {
    /// In the order of the module.
    pub entry_points: Vec<EntryPoint>,
    /// By set and then by binding.
    pub bindings: Vec<Binding>,
    /// The variables in the class `PushConstant`.
    pub push_constants: Vec<Variable>,
    /// Each struct of a buffer or of push constants, before those that it holds.
    pub structs: Vec<StructLayout>,
}

/// A function or a graph that a pipeline can start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryPoint {
    /// The name that the pipeline gives.
    pub name: Name,
    /// The stage. A graph has none.
    pub model: Option<ExecutionModel>,
    /// From the built-in `WorkgroupSize` if the module has one, and else from an execution mode.
    pub workgroup_size: Option<[Count; 3]>,
    /// Those with a location first, in its order.
    pub inputs: Vec<Variable>,
    /// In the same order.
    pub outputs: Vec<Variable>,
}

/// A number that the module fixes, or that its user may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number, or its default. `None` if it is computed, or known only at run time.
    pub value: Option<u64>,
    /// The id of the specialization constant that replaces it.
    pub spec_id: Option<u32>,
}

/// A global variable.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variable {
    /// Its op.
    pub op: OpId,
    /// Its symbol.
    pub name: Name,
    /// The type of what it holds.
    pub ty: Type,
    /// For an input or an output.
    pub location: Option<u32>,
    /// The first component that it takes of its location.
    pub component: Option<u32>,
    /// Its own built-in, or those of its members.
    pub built_ins: Vec<String>,
    /// For a buffer, its place in [`Interface::structs`].
    pub layout: Option<usize>,
}

/// A variable that is bound through a descriptor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Binding {
    /// The descriptor set.
    pub set: u32,
    /// The number within the set.
    pub binding: u32,
    /// What is bound.
    pub kind: DescriptorKind,
    /// How many, if it is an array of them.
    pub count: Option<Count>,
    /// The variable.
    pub variable: Variable,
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

impl Interface {
    /// The interface of `module`. `names` may be empty, and is for [`Field::name`].
    ///
    /// # Errors
    ///
    /// If the module would not verify, or its structs nest beyond the context's limit.
    pub fn of(module: ModuleOp<'_>, names: &MemberNames) -> Result<Self> {
        let (ctx, mut interface) = (module.context(), Self::default());
        let mut layouts = buffers::Layouts::new(module, names);
        let sizes = workgroup::Sizes::of(module)?;
        for op in module.body().ops() {
            if let Some(entry) = EntryPointOp::cast(op) {
                let mut point = entry_point(op, entry.fn_()?, &entry.interface()?)?;
                (point.model, point.workgroup_size) =
                    (Some(entry.execution_model()?), sizes.get(entry)?);
                interface.entry_points.push(point);
            } else if let Some(entry) = GraphEntryPointARMOp::cast(op) {
                interface.entry_points.push(entry_point(op, entry.fn_()?, &[])?);
            } else if let Some(global) = GlobalVariableOp::cast(op) {
                let Some((class, mut variable)) = variable(global)? else { continue };
                if class == StorageClass::PushConstant {
                    variable.layout = layouts.add(variable.ty)?;
                    interface.push_constants.push(variable);
                } else if let Some(binding) = global.binding()? {
                    let array = elements(module, variable.ty);
                    let ty = array.map_or(variable.ty, |(element, _)| element);
                    variable.layout = layouts.add(ty)?;
                    let (set, kind) = (global.descriptor_set()?.unwrap_or(0), kind(ctx, class, ty));
                    let count = array.map(|(_, count)| count);
                    interface.bindings.push(Binding { set, binding, kind, count, variable });
                }
            }
        }
        interface.bindings.sort_by_key(|it| (it.set, it.binding));
        interface.structs = layouts.finish();
        Ok(interface)
    }
}

fn entry_point(op: Op<'_>, function: Name, all: &[Name]) -> Result<EntryPoint> {
    let name = op.attribute(ENTRY_POINT_NAME).and_then(|it| it.as_string(op.context()));
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for global in all.iter().filter_map(|&name| GlobalVariableOp::cast(op.lookup_symbol(name)?)) {
        match variable(global)? {
            Some((StorageClass::Input, it)) => inputs.push(it),
            Some((StorageClass::Output, it)) => outputs.push(it),
            _ => {}
        }
    }
    for list in [&mut inputs, &mut outputs] {
        list.sort_by_key(|it| (it.location.is_none(), it.location, it.component));
    }
    Ok(EntryPoint {
        name: name.unwrap_or(function),
        model: None,
        workgroup_size: None,
        inputs,
        outputs,
    })
}

fn variable(op: GlobalVariableOp<'_>) -> Result<Option<(StorageClass, Variable)>> {
    let ctx = op.context();
    let Some(pointer) = op.type_()?.downcast::<PointerType>(ctx) else { return Ok(None) };
    let block = pointer.pointee.downcast::<ArrayType>(ctx).map_or(pointer.pointee, |it| it.element);
    let members = block.downcast::<StructType>(ctx).map_or(&[][..], StructType::members);
    let of_members = |wanted: Decoration| {
        let all = members.iter().flat_map(|member| &member.decorations);
        all.filter(move |it| it.decoration == wanted).filter_map(|it| word(ctx, it.value?))
    };
    let named = |number| Some(spirv_attrs::grammar::built_ins().get(number)?.name.to_owned());
    let own = op.built_in()?.map(|name| name.to_string_lossy(ctx).into_owned());
    let variable = Variable {
        op: op.id(),
        name: op.sym_name()?,
        ty: pointer.pointee,
        location: op.location()?.or_else(|| of_members(Decoration::Location).min()),
        component: op.attribute(Decoration::Component.attr_name()).and_then(|it| word(ctx, it)),
        built_ins: own
            .into_iter()
            .chain(of_members(Decoration::BuiltIn).filter_map(named))
            .collect(),
        layout: None,
    };
    Ok(Some((pointer.storage_class, variable)))
}

fn word(ctx: &Context, attr: Attr) -> Option<u32> {
    attr.as_i64(ctx).map(|number| number as u32)
}

/// The type of an array's elements, and how many there are.
fn elements(module: ModuleOp<'_>, ty: Type) -> Option<(Type, Count)> {
    let (ctx, unknown) = (module.context(), Count { value: None, spec_id: None });
    if let Some(array) = ty.downcast::<ArrayType>(ctx) {
        return Some((array.element, Count { value: Some(array.length.into()), ..unknown }));
    }
    if let Some(array) = ty.downcast::<RuntimeArrayType>(ctx) {
        return Some((array.element, unknown));
    }
    let (element, length) = ty.downcast::<GenericType>(ctx)?.as_array(ctx)?;
    Some((element, length.map_or(unknown, |length| workgroup::count(module, length))))
}

fn kind(ctx: &Context, class: StorageClass, ty: Type) -> DescriptorKind {
    use DescriptorKind::*;
    let decorations = ty.downcast::<StructType>(ctx).map_or(&[][..], StructType::decorations);
    if class == StorageClass::StorageBuffer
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
        _ if class == StorageClass::Uniform => UniformBuffer,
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
