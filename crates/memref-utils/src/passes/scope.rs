//! The part of a module that a pass works on at one time.

use std::rc::Rc;

use ir_ops::dialects::builtin::ModuleOp;
use ir_ops::{Module, Op, OpId, parallel};

/// Some ops with all inside them. No value or block passes in or out.
#[derive(Clone)]
pub(super) struct Scope(Rc<[OpId]>);

impl Scope {
    pub fn whole(module: &Module<'_>) -> Self {
        Self([module.root().id()].into())
    }

    /// Runs of functions, or else the whole. A run stays in the processor's cache from the search
    /// to the cleanup, and the next one reuses the room of what it has erased.
    pub fn runs(module: &Module<'_>) -> Vec<Self> {
        let ops = Vec::from_iter(module.body().into_iter().flat_map(|body| body.ops()));
        let is_module = ModuleOp::cast(module.root()).is_some();
        if !is_module || !ops.iter().copied().all(parallel::stands_alone) {
            return vec![Self::whole(module)];
        }
        let run = |ops: &[Op<'_>]| Self(ops.iter().map(|op| op.id()).collect());
        parallel::batches(&ops).into_iter().map(run).collect()
    }

    pub fn walk<'m>(&self, module: &'m Module<'_>) -> impl Iterator<Item = Op<'m>> {
        self.0.iter().flat_map(|&op| module.op(op).walk())
    }
}
