//! Running a pass on several threads. Runs of the root's ops are copied into small modules, which
//! also stay in the processor's cache, and a new module is put together from what becomes of them.

use ir_attrs::{Dictionary, Name, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::storage::Transplant;
use super::{BlockId, InsertPoint, Module, Op};
use crate::def::Traits;
use crate::dialects::builtin::ModuleOp;
use crate::{Pass, parallel};

/// What the pass has made of one run of ops.
struct Part<'c> {
    module: Module<'c>,
    /// How many ops it has put ahead of those that it was given.
    added: usize,
}

/// The new module, so far.
struct Whole<'c> {
    module: Module<'c>,
    body: BlockId,
    transplant: Transplant,
    /// The functions that the parts have declared.
    declarations: FxHashMap<Name, (Dictionary, Dictionary)>,
}

impl<'c> Module<'c> {
    /// Does what [`Pass::run`] does, on up to `threads` threads, for a pass that treats each of the
    /// root's ops on its own. It is how such a pass implements [`Pass::run_on_threads`].
    ///
    /// The pass is run on modules that each hold some of the ops, and so cannot find the other
    /// symbols. It may declare functions at the start of the root, and set the root's attributes.
    /// If it fails, adds anything else there or takes a name twice, it is run once more on the whole.
    ///
    /// # Errors
    ///
    /// That of the pass.
    pub fn run_in_parts(&mut self, pass: &(impl Pass + Sync), threads: usize) -> Result<()> {
        match self.made_in_parts(pass, threads) {
            Some(made) => {
                cov_mark::hit!(ran_in_parts);
                *self = made;
                Ok(())
            }
            None => pass.run(self),
        }
    }

    fn made_in_parts(&self, pass: &(impl Pass + Sync), threads: usize) -> Option<Self> {
        let (ctx, root) = (self.context(), ModuleOp::cast(self.root())?.op());
        // A transaction or a listener would lose track of a new module.
        let is_watched = !self.checkpoints.is_empty() || self.edits.is_open();
        let body = self.body().filter(|_| !is_watched && root.block().is_none())?;
        let ops = Vec::from_iter(body.ops());
        if !parallel::is_worthwhile(&ops, threads) || !body.arguments().is_empty() {
            return None;
        }
        let pool = parallel::BufferPool::default();
        let run = |transplant: &mut Transplant, ops: &[Op<'_>]| {
            let mut module =
                pool.take().unwrap_or_else(|| Self::rootless(ctx, self.source.clone()));
            let body = module.add_root_like(self);
            transplant.copy(self, ops, &mut module, body)?;
            pass.run(&mut module).ok()?;
            let given = FxHashSet::from_iter(ops.iter().filter_map(|op| op.symbol_name()));
            let is_new = |op: &Op<'_>| op.symbol_name().is_some_and(|name| !given.contains(&name));
            let added = module.body()?.ops().take_while(is_new).count();
            Some(Part { module, added })
        };
        let mut whole = None;
        let collect = |part: Option<Part<'c>>| {
            let mut part = part.ok_or(())?;
            whole.get_or_insert_with(|| Whole::like(&part.module)).add(&part).ok_or(())?;
            part.module.clear_ops();
            pool.put_back(part.module);
            Ok::<(), ()>(())
        };
        let batches = parallel::batches(&ops);
        parallel::in_order(ctx, &batches, threads, Transplant::default, run, collect).ok()?;
        let module = whole?.module;
        (!module.has_repeated_symbols()).then(|| module.with_resources_of(self))
    }

    fn with_resources_of(mut self, other: &Self) -> Self {
        self.resources = other.resources.clone();
        self
    }

    /// Gives a module that has no ops an empty copy of the root of `other`, and returns its body.
    fn add_root_like(&mut self, other: &Self) -> BlockId {
        let (body, original) = (self.create_block(&[]), other.root());
        self.wrap_as_root(body, original.loc());
        let (root, data) = (self.root().live_slot(), &other.ops[original.live_slot()]);
        (self.ops[root].declared, self.ops[root].attributes) =
            (self.copy_declared(other, data), data.attributes);
        body
    }
}

impl<'c> Whole<'c> {
    fn like(part: &Module<'c>) -> Self {
        let mut module = Module::rootless(part.context(), part.source.clone());
        let body = module.add_root_like(part);
        Self { module, body, transplant: Transplant::default(), declarations: <_>::default() }
    }

    fn add(&mut self, part: &Part<'c>) -> Option<()> {
        let ops = Vec::from_iter(part.module.body()?.ops());
        let (added, given) = ops.split_at(part.added);
        // From the oldest on, as each went to the start.
        added.iter().rev().try_for_each(|&op| self.declare(&part.module, op))?;
        self.transplant.copy(&part.module, given, &mut self.module, self.body)
    }

    fn declare(&mut self, part: &Module<'c>, op: Op<'_>) -> Option<()> {
        if !op.has_trait(Traits::FUNCTION) || op.regions().any(|body| !body.is_empty()) {
            return None;
        }
        let form = (op.properties(), op.discardable_attributes());
        if let Some(earlier) = self.declarations.insert(op.symbol_name()?, form) {
            return (earlier == form).then_some(());
        }
        self.transplant.copy(part, &[op], &mut self.module, self.body)?;
        let copy = self.module.block(self.body).last_op()?.id();
        self.module.insert_op(copy, InsertPoint::Start(self.body)).ok()
    }
}
