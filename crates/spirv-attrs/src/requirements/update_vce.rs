//! The pass that declares what a module needs.

use ir_attrs::{Attr, Result};
use ir_ops::{Module, Op, OpId, Pass};

use super::target::lacks;
use super::{Survey, Target};
use crate::ops::ModuleOp;

/// Makes each `spirv.module` declare just what it needs of its target environment.
///
/// It fails, and changes nothing, if a module has no target environment or needs what that lacks.
#[doc(alias("SPIRVUpdateVCEPass", "spirv-update-vce"))]
#[derive(Clone, Copy, Debug, Default)]
pub struct UpdateVce;

impl Pass for UpdateVce {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        let modules = module.root().walk().filter(|&op| ModuleOp::cast(op).is_some());
        for (op, vce) in modules.map(deduce).collect::<Result<Vec<_>>>()? {
            module.set_property(op, ModuleOp::VCE_TRIPLE.name(module.context()), vce)?;
        }
        Ok(())
    }
}

fn deduce(op: Op<'_>) -> Result<(OpId, Attr)> {
    let no_target = || op.error(format_args!("has no `{}` on it or around it", crate::TARGET_ENV));
    let survey = Survey::of(op, Some(&Target::of_op(op).ok_or_else(no_target)?));
    match survey.needs().iter().find(|need| need.missing) {
        Some(need) => {
            let any_of = Vec::from_iter([&need.item].into_iter().chain(&need.alternatives));
            // What follows from a capability is the need of the module that declares it.
            let blamed = if need.implied_by.is_some() { op } else { op.module().op(need.op) };
            Err(blamed.error(lacks(need.item.kind(), &any_of)))
        }
        None => Ok((op.id(), op.context().intern_attr(survey.vce())?)),
    }
}
