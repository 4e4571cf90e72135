//! The size of a workgroup, which a module can give in three ways.

use ir_attrs::{Attr, Context, Dictionary, Name, Result};
use ir_ops::Op;
use rustc_hash::FxHashMap;
use spirv_attrs::enums::{BuiltIn, Decoration, ExecutionMode};
use spirv_attrs::generic::{Declaration, instruction_of};
use spirv_attrs::ops::{ExecutionModeOp, ModuleOp, SpecConstantCompositeOp, SpecConstantOp};

use super::Count;

pub(super) struct Sizes {
    built_in: Option<[Count; 3]>,
    by_function: FxHashMap<Name, [Count; 3]>,
}

impl Sizes {
    pub(super) fn of(module: ModuleOp<'_>) -> Result<Self> {
        let (ctx, mut sizes) =
            (module.context(), Self { built_in: None, by_function: FxHashMap::default() });
        let three = |all: &[Attr]| {
            <[Attr; 3]>::try_from(all).ok().map(|all| all.map(|it| count(module, it)))
        };
        for declaration in
            Declaration::all_of(module)?.iter().filter(|it| is_size(ctx, it.decorations))
        {
            if let Some(elements) = declaration.value.and_then(|value| value.as_elements(ctx)) {
                sizes.built_in = three(&Vec::from_iter(elements.values()?.take(4)));
            }
        }
        for op in module.body().ops() {
            if is_size(ctx, op.discardable_attributes()) {
                let parts = op.property(SpecConstantCompositeOp::CONSTITUENTS.as_str());
                sizes.built_in =
                    parts.and_then(|parts| three(parts.as_array(ctx)?)).or(sizes.built_in);
            } else if let Some((function, values)) = local_size(op) {
                sizes.by_function.extend(three(values).map(|size| (function, size)));
            }
        }
        Ok(sizes)
    }

    pub(super) fn get(&self, stage: &str, function: Name) -> Option<[Count; 3]> {
        let has_workgroup = matches!(stage, "GLCompute" | "Kernel")
            || stage.starts_with("Mesh")
            || stage.starts_with("Task");
        self.built_in.filter(|_| has_workgroup).or(self.by_function.get(&function).copied())
    }
}

fn is_size(ctx: &Context, decorations: Dictionary) -> bool {
    let built_in = decorations.get(ctx, Decoration::BuiltIn.attr_name());
    built_in.and_then(|it| it.as_str(ctx)) == Some(BuiltIn::WorkgroupSize.as_str())
}

/// The function and the values of a mode `LocalSize` or `LocalSizeId`.
fn local_size(op: Op<'_>) -> Option<(Name, &[Attr])> {
    let ctx = op.context();
    let is_size = |mode| matches!(mode, ExecutionMode::LocalSize | ExecutionMode::LocalSizeId);
    if let Some(mode) = ExecutionModeOp::cast(op) {
        let values = ExecutionModeOp::VALUES.raw(mode)?.as_array(ctx)?;
        return is_size(mode.execution_mode().ok()?).then_some((mode.fn_().ok()?, values));
    }
    let (_, entry) = instruction_of(op).filter(|(_, entry)| entry.name == "ExecutionModeId")?;
    let [function, mode] = entry.operands() else { return None };
    let (mode, values) = op.property(mode.name)?.as_array(ctx)?.split_first()?;
    let function = op.property(function.name)?.as_flat_symbol_ref(ctx)?;
    is_size(mode.as_str(ctx)?.parse().ok()?).then_some((function, values))
}

/// A constant, or the symbol of a specialization constant.
pub(super) fn count(module: ModuleOp<'_>, attr: Attr) -> Count {
    let ctx = module.context();
    let constant =
        attr.as_flat_symbol_ref(ctx).and_then(|name| SpecConstantOp::cast(module.symbol(name)?));
    let value = constant.and_then(|it| it.default_value().ok()).unwrap_or(attr);
    Count {
        value: value.as_integer(ctx).and_then(|it| it.value().to_u64()),
        spec_id: constant.and_then(|it| it.spec_id()?.try_into().ok()),
    }
}
