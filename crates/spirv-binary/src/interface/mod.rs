//! What a shader shows to the program that runs it: entry points, bindings and buffer layouts.

mod buffers;
mod variables;
mod workgroup;

use ir_attrs::{Attr, Context, Error, Name, Result, Type};
use ir_ops::Op;
use spirv_attrs::enums::{ExecutionModel, StorageClass};
use spirv_attrs::generic::{ENTRY_POINT_NAME, instruction_of};
use spirv_attrs::ops::{EntryPointOp, GraphEntryPointARMOp, ModuleOp};
use spirv_attrs::types::{ArrayType, GenericType, PointerType, RuntimeArrayType};

use crate::opcode as op;
use crate::read::{MemberNames, deserialize_with_names};
pub use buffers::{Field, StructLayout};
use variables::Global;
pub use variables::{DescriptorKind, Variable};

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
    /// The variables in the class `ShaderRecordBufferKHR`.
    pub shader_records: Vec<Variable>,
    /// Each struct of those variables, before those that it holds or has the address of.
    pub structs: Vec<StructLayout>,
}

/// A function or a graph that a pipeline can start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryPoint {
    /// The name that the pipeline gives.
    pub name: Name,
    /// The name of its execution model, or `Graph`.
    pub stage: &'static str,
    /// The same as a case. A graph has none, nor has a stage that MLIR lacks, such as `MeshNV`.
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
    /// How many, if it is an array of them. An array of arrays gives the product.
    pub count: Option<Count>,
    /// The variable.
    pub variable: Variable,
}

impl Interface {
    /// The interface of a binary, with the names that it gives to the members of structs.
    ///
    /// # Errors
    ///
    /// As [`deserialize`](crate::deserialize) and [`Interface::of`].
    pub fn of_binary(ctx: &Context, bytes: &[u8]) -> Result<Self> {
        let (module, names) = deserialize_with_names(ctx, bytes)?;
        let root = ModuleOp::cast(module.root());
        Self::with_names(root.ok_or_else(|| Error::invalid("a binary holds a module"))?, &names)
    }

    /// The interface of a module. Its members have no names, as MLIR has no room for those.
    ///
    /// # Errors
    ///
    /// If the module would not verify, or its structs nest beyond the context's limit.
    pub fn of(module: ModuleOp<'_>) -> Result<Self> {
        Self::with_names(module, &MemberNames::default())
    }

    fn with_names(module: ModuleOp<'_>, names: &MemberNames) -> Result<Self> {
        let (ctx, mut interface) = (module.context(), Self::default());
        let mut layouts = buffers::Layouts::new(module, names);
        let sizes = workgroup::Sizes::of(module)?;
        for op in module.body().ops() {
            interface.entry_points.extend(entry_point(op, &sizes)?);
            let Some(Global { class, place, mut variable }) = Global::of(op) else { continue };
            let list = match class {
                Some(StorageClass::PushConstant) => &mut interface.push_constants,
                Some(StorageClass::ShaderRecordBufferKHR) => &mut interface.shader_records,
                _ => {
                    let Some((set, binding)) = place else { continue };
                    let (ty, count) = innermost(module, variable.ty);
                    variable.layout = layouts.add_with_addressed(ty).map_err(|it| op.locate(it))?;
                    let kind = DescriptorKind::of(ctx, class, ty);
                    interface.bindings.push(Binding { set, binding, kind, count, variable });
                    continue;
                }
            };
            variable.layout =
                layouts.add_with_addressed(variable.ty).map_err(|it| op.locate(it))?;
            list.push(variable);
        }
        interface.bindings.sort_by_key(|it| (it.set, it.binding));
        interface.structs = layouts.finish();
        Ok(interface)
    }
}

fn entry_point(op: Op<'_>, sizes: &workgroup::Sizes) -> Result<Option<EntryPoint>> {
    let (mut model, mut name) = (None, op.attribute(ENTRY_POINT_NAME));
    let (stage, function, symbols) = if let Some(entry) = EntryPointOp::cast(op) {
        (model.insert(entry.execution_model()?).as_str(), entry.fn_()?, entry.interface()?.to_vec())
    } else if let Some(entry) = GraphEntryPointARMOp::cast(op) {
        ("Graph", entry.fn_()?, Vec::new())
    } else if let Some((parts, own_name)) = generic_entry_point(op) {
        name = Some(own_name);
        parts
    } else {
        return Ok(None);
    };
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for global in symbols.iter().filter_map(|&name| Global::of(op.lookup_symbol(name)?)) {
        match global.class {
            Some(StorageClass::Input) => inputs.push(global.variable),
            Some(StorageClass::Output) => outputs.push(global.variable),
            _ => {}
        }
    }
    for list in [&mut inputs, &mut outputs] {
        list.sort_by_key(|it| (it.location.is_none(), it.location, it.index, it.component));
    }
    let name = name.and_then(|it| it.as_string(op.context())).unwrap_or(function);
    let workgroup_size = sizes.get(stage, function);
    Ok(Some(EntryPoint { name, stage, model, workgroup_size, inputs, outputs }))
}

/// The stage, the function and the variables of an entry point.
type EntryParts = (&'static str, Name, Vec<Name>);

/// The parts and the name of an entry point whose stage MLIR lacks.
fn generic_entry_point(op: Op<'_>) -> Option<(EntryParts, Attr)> {
    let (ctx, (set, entry)) = (op.context(), instruction_of(op)?);
    let (false, op::ENTRY_POINT, [model, function, name, interface]) =
        (set.is_extended(), entry.number, entry.operands())
    else {
        return None;
    };
    let stages = spirv_attrs::grammar::enumeration("ExecutionModel")?;
    let stage = stages.named(op.property(model.name)?.as_str(ctx)?)?.name;
    let symbols = op.property(interface.name).and_then(|it| it.as_array(ctx)).unwrap_or_default();
    let symbols = symbols.iter().filter_map(|it| it.as_flat_symbol_ref(ctx)).collect();
    let function = op.property(function.name)?.as_flat_symbol_ref(ctx)?;
    Some(((stage, function, symbols), op.property(name.name)?))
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

/// What is left of a type without its arrays, and how many of that it holds if it has any.
fn innermost(module: ModuleOp<'_>, mut ty: Type) -> (Type, Option<Count>) {
    let mut total = None;
    while let Some((element, count)) = elements(module, ty) {
        let times = |outer: Count| Count {
            value: outer.value.zip(count.value).and_then(|(a, b)| a.checked_mul(b)),
            spec_id: None,
        };
        (ty, total) = (element, Some(total.map_or(count, times)));
    }
    (ty, total)
}

fn pointee(ctx: &Context, ty: Type) -> Option<Type> {
    let generic = || Some(ty.downcast::<GenericType>(ctx)?.as_pointer(ctx)?.1);
    ty.downcast::<PointerType>(ctx).map(|it| it.pointee).or_else(generic)
}
