//! The pass that declares what a module needs.

use ir_attrs::{Attr, Error, Result};
use ir_ops::{Module, Op, OpId, Pass};

use super::survey::LISTS;
use super::target::{environment_around, lacks};
use super::{Item, Need, OtherNeed, Survey, Target};
use crate::TARGET_ENV;
use crate::enums::Capability;
use crate::ops::ModuleOp;

/// Makes each `spirv.module` declare just what it needs of its target environment. With none, as
/// in a binary, the target is what the module declares.
///
/// A module that holds something from a later MLIR also keeps all that it declares.
///
/// It fails, and changes nothing, if a module has no target, needs what that lacks, is valid in no
/// version, or holds something from a later MLIR and declares nothing.
#[doc(alias("SPIRVUpdateVCEPass", "spirv-update-vce"))]
#[derive(Clone, Copy, Debug, Default)]
pub struct UpdateVce;

impl Pass for UpdateVce {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        let modules = module.root().walk().filter(|op| op.name() == ModuleOp::NAME);
        for (op, vce, survey) in modules.map(deduce).collect::<Result<Vec<_>>>()? {
            module.set_property(op, ModuleOp::VCE_TRIPLE.name(module.context()), vce)?;
            list_others(module, op, survey.others())?;
        }
        Ok(())
    }
}

fn deduce(op: Op<'_>) -> Result<(OpId, Attr, Survey)> {
    let declared = ModuleOp::cast(op).and_then(|module| module.vce_triple().ok());
    let declared =
        declared.ok_or_else(|| op.error("is not understood, so it cannot be updated"))?;
    let target = match environment_around(op) {
        Some(_) => Target::of_op(op)
            .ok_or_else(|| op.error(format_args!("has a `{TARGET_ENV}` that is not understood"))),
        None => ModuleOp::cast(op)
            .and_then(Target::declared_by)
            .ok_or_else(|| op.error(format_args!("has no `{TARGET_ENV}` on it or around it"))),
    }?;
    let survey = Survey::of(op, Some(&target));
    if let (Some(unknown), None) = (survey.not_understood(), declared) {
        let message = "holds something that is not understood, so its module must say what it \
                       `requires`";
        return Err(op.module().op(unknown).error(message));
    }

    let mut vce = survey.vce();
    for need in survey.needs().iter().filter(|need| need.missing) {
        // With no entry point and no means to be linked, the module is still being built.
        if need.item != Item::Capability(Capability::Linkage) || need.op != op.id() {
            return Err(missing(op, need));
        }
        vce.capabilities.retain(|&capability| capability != Capability::Linkage);
    }
    if let Some(limit) = survey.version_limit().filter(|limit| limit.version < vce.version) {
        let cause = survey.needs().iter().find(|need| need.item == Item::Version(vce.version));
        let cause = cause.map_or(op, |need| op.module().op(need.op)).name();
        let rule = limit.rule.map(|rule| format!(", after which {rule}")).unwrap_or_default();
        let message =
            format!("ends with {}{rule}, but `{cause}` needs {}", limit.version, vce.version);
        return Err(op.module().op(limit.op).error(message));
    }
    Ok((op.id(), op.context().intern_attr(vce)?, survey))
}

/// No target environment can name these, so the target is taken to have them.
fn list_others(module: &mut Module<'_>, op: OpId, others: &[OtherNeed]) -> Result<()> {
    let ctx = module.context();
    for (kind, list) in LISTS {
        let of_kind = others.iter().filter(|it| it.kind == kind && it.op.is_some());
        let names = Vec::from_iter(of_kind.map(|it| ctx.string_attr(&it.name)));
        if !names.is_empty() {
            module.set_attribute(op, ctx.name(list), ctx.array_attr(&names)?)?;
        } else if module.op(op).attribute(list).is_some() {
            module.remove_attribute(op, ctx.name(list))?;
        }
    }
    Ok(())
}

fn missing(module: Op<'_>, need: &Need) -> Error {
    let mut any_of =
        Vec::from_iter([need.item].iter().chain(&need.alternatives).map(Item::to_string));
    any_of.extend(need.core_version.map(|version| format!("the version {version}")));
    // What follows from a capability is the need of the module that declares it.
    let blamed = if need.implied_by.is_some() { module } else { module.module().op(need.op) };
    blamed.error(lacks(need.item.kind(), &any_of))
}
