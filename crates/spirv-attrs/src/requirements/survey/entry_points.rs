//! What a module needs because of its entry points, and of the functions that they reach.

use std::collections::VecDeque;

use ir_attrs::Name;
use ir_ops::Op;
use rustc_hash::{FxHashMap, FxHashSet};

use super::demands::Demands;
use crate::enums::{BuiltIn, Capability as C, Decoration, ExecutionModel, StorageClass, Version};
use crate::generic::instruction_of;
use crate::ops::*;
use crate::requirements::Requirements;
use crate::requirements::decorations::built_in;
use crate::requirements::of_op::variable_pointer;

const LISTS_ALL: &str = "it must list every global variable that it uses";
const LISTS_ONCE: &str = "it must list each variable once";

pub(super) fn add(demands: &mut Demands, module: ModuleOp<'_>) {
    if !module.body().ops().any(may_be_entry_point) {
        let mut needs = Requirements::default();
        needs.add_capability(&[C::Linkage]);
        return demands.add(module.op(), &needs);
    }
    let entries = Vec::from_iter(module.body().ops().filter_map(EntryPointOp::cast));
    entries.iter().for_each(|&entry| add_interface(demands, module, entry));
    let calls = CallGraph::of(module);
    for batch in entries.chunks(EntrySet::BITS as usize) {
        add_reached(demands, &calls, batch);
    }
}

/// A function with an ABI becomes an entry point when that is lowered.
fn may_be_entry_point(op: Op<'_>) -> bool {
    op.info().is_none() && instruction_of(op).is_none_or(|(_, it)| it.name.ends_with("EntryPoint"))
        || matches!(op.name(), EntryPointOp::NAME | GraphEntryPointARMOp::NAME)
        || op.attribute(crate::ENTRY_POINT_ABI).is_some()
        || GraphARMOp::cast(op).is_some_and(|graph| graph.entry_point() == Ok(Some(true)))
}

fn add_interface(demands: &mut Demands, module: ModuleOp<'_>, entry: EntryPointOp<'_>) {
    use ExecutionModel::{TessellationEvaluation, Vertex};
    let precedes_geometry = matches!(entry.execution_model(), Ok(Vertex | TessellationEvaluation));
    let (mut needs, mut listed) = (Requirements::default(), FxHashSet::default());
    for &name in entry.interface().unwrap_or_default().iter() {
        if !listed.insert(name) {
            demands.end_at(Version::V1_3, entry.op(), Some(LISTS_ONCE));
            continue;
        }
        let Some(variable) = module.symbol(name) else { continue };
        match variable_pointer(variable).map(|pointer| pointer.storage_class) {
            Some(StorageClass::Output) if precedes_geometry => {
                add_early_output(&mut needs, variable)
            }
            Some(StorageClass::Input | StorageClass::Output) => {}
            None if !is_generic_resource(variable) => {}
            _ => needs.start_at(Version::V1_4),
        }
    }
    demands.add(entry.op(), &needs);
}

/// Whether `op` is a generic variable that is neither an input nor an output.
fn is_generic_resource(op: Op<'_>) -> bool {
    let class =
        op.property(VariableOp::STORAGE_CLASS.as_str()).and_then(|it| it.as_str(op.context()));
    class.is_some_and(|class| {
        !matches!(class.parse(), Ok(StorageClass::Input | StorageClass::Output))
    })
}

/// `Geometry` and `MultiViewport` let only a geometry shader choose the layer and the viewport.
fn add_early_output(needs: &mut Requirements, variable: Op<'_>) {
    let ctx = variable.context();
    match variable.attribute(Decoration::BuiltIn.attr_name()).and_then(|it| built_in(ctx, it)) {
        Some(BuiltIn::Layer) => {
            needs.add_capability(&[C::ShaderLayer, C::ShaderViewportIndexLayerEXT])
        }
        Some(BuiltIn::ViewportIndex) => {
            needs.add_capability(&[C::ShaderViewportIndex, C::ShaderViewportIndexLayerEXT]);
        }
        _ => {}
    }
}

/// One bit for each entry point of a batch, so that one walk of the calls serves them all.
type EntrySet = u64;

fn add_reached(demands: &mut Demands, calls: &CallGraph<'_>, batch: &[EntryPointOp<'_>]) {
    use ExecutionModel::{GLCompute, Kernel, MeshEXT, TaskEXT, TessellationControl};
    let mut listers = FxHashMap::<Name, EntrySet>::default();
    let mut without_workgroup: EntrySet = 0;
    for (bit, entry) in batch.iter().enumerate() {
        for &name in entry.interface().unwrap_or_default().iter() {
            *listers.entry(name).or_default() |= 1 << bit;
        }
        let model = entry.execution_model();
        if !matches!(model, Ok(GLCompute | Kernel | MeshEXT | TaskEXT | TessellationControl)) {
            without_workgroup |= 1 << bit;
        }
    }
    for (function, callers) in calls.reached_from(batch) {
        if let Some(barrier) = function.barrier.filter(|_| callers & without_workgroup != 0) {
            let mut needs = Requirements::default();
            needs.start_at(Version::V1_3);
            demands.add(barrier, &needs);
        }
        for global in &function.globals {
            let omitting = callers & !listers.get(global).unwrap_or(&0);
            if let Some(entry) = batch.get(omitting.trailing_zeros() as usize) {
                demands.end_at(Version::V1_3, entry.op(), Some(LISTS_ALL));
            }
        }
    }
}

#[derive(Default)]
struct Function<'m> {
    callees: Vec<Name>,
    /// The variables that it uses, other than inputs and outputs.
    globals: FxHashSet<Name>,
    barrier: Option<Op<'m>>,
}

struct CallGraph<'m>(FxHashMap<Name, Function<'m>>);

impl<'m> CallGraph<'m> {
    fn of(module: ModuleOp<'m>) -> Self {
        let functions = module.body().ops().filter(|op| op.name() == FuncOp::NAME);
        Self(functions.filter_map(|op| Some((op.symbol_name()?, Function::of(op)))).collect())
    }

    /// Each function that the entry points reach, with those that reach it.
    fn reached_from(
        &self,
        batch: &[EntryPointOp<'_>],
    ) -> impl Iterator<Item = (&Function<'m>, EntrySet)> {
        let (mut callers, mut order) = (FxHashMap::<Name, EntrySet>::default(), Vec::new());
        let mut queue = VecDeque::new();
        for (bit, name) in
            batch.iter().enumerate().filter_map(|(bit, it)| Some((bit, it.fn_().ok()?)))
        {
            *callers.entry(name).or_default() |= 1 << bit;
            queue.push_back(name);
        }
        let mut sent = FxHashMap::<Name, EntrySet>::default();
        while let Some(name) = queue.pop_front() {
            let (Some(function), set) = (self.0.get(&name), callers[&name]) else { continue };
            match sent.insert(name, set) {
                Some(before) if before == set => continue,
                Some(_) => {}
                None => order.push((function, name)),
            }
            for &callee in &function.callees {
                *callers.entry(callee).or_default() |= set;
                queue.push_back(callee);
            }
        }
        order.into_iter().map(move |(function, name)| (function, callers[&name]))
    }
}

impl<'m> Function<'m> {
    fn of(function: Op<'m>) -> Self {
        let mut summary = Self::default();
        for op in function.walk_into(|op| op.name() != ModuleOp::NAME) {
            if let Some(call) = FunctionCallOp::cast(op) {
                summary.callees.extend(call.callee());
            } else if let Some(address) = AddressOfOp::cast(op) {
                let class = variable_pointer(op).map(|pointer| pointer.storage_class);
                let is_resource =
                    !matches!(class, Some(StorageClass::Input | StorageClass::Output));
                // An address that nothing uses leaves no trace in the binary.
                if is_resource && op.module().has_uses(address.pointer()) {
                    summary.globals.extend(address.variable());
                }
            } else if op.name() == ControlBarrierOp::NAME {
                summary.barrier.get_or_insert(op);
            }
        }
        summary
    }
}
