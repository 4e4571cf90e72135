//! Edits that happen in full or not at all.

use std::sync::atomic::{AtomicU64, Ordering};

use ir_attrs::Result;

use super::OpSlot;
use super::arena::AnyArena;
use crate::Module;

/// What a rollback needs besides the arenas. The counts of ids stay, so that none is made twice.
#[derive(Clone, Copy)]
pub(in crate::ir) struct Checkpoint {
    /// Finds it again, also in a clone that the transaction has put in the module's place.
    token: u64,
    root: Option<OpSlot>,
    older_erased: usize,
    edits: usize,
    symbols: Option<u64>,
}

/// Ends a transaction, also on a panic.
struct Open<'m, 'c> {
    module: &'m mut Module<'c>,
    token: u64,
    has_succeeded: bool,
}

impl Drop for Open<'_, '_> {
    fn drop(&mut self) {
        while self.module.checkpoints.iter().any(|open| open.token == self.token) {
            self.module.end_transaction(self.has_succeeded);
        }
    }
}

impl Module<'_> {
    /// Runs `edit`, and undoes all that it did if it fails or panics. Transactions may nest.
    ///
    /// Only the records that `edit` changes are copied, so the cost follows the edits and not the
    /// module. After a failure, the ids that it made read as erased. The one thing that cannot be
    /// undone is assigning an unrelated module over this one.
    ///
    /// ```
    /// use ir_attrs::{Context, Error};
    ///
    /// let ctx = Context::new();
    /// let mut module = ir_ops::parse(&ctx, r#""demo.op"() : () -> ()"#, &Default::default())?;
    /// let op = module.body().unwrap().first_op().unwrap().id();
    /// let outcome = module.transaction(|module| {
    ///     module.erase_op(op)?;
    ///     Err::<(), _>(Error::invalid("no way on"))
    /// });
    /// assert!(outcome.is_err() && !module.op(op).is_erased());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// That of `edit`.
    pub fn transaction<T>(&mut self, edit: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let token = self.begin_transaction();
        let mut open = Open { module: self, token, has_succeeded: false };
        let outcome = edit(open.module);
        open.has_succeeded = outcome.is_ok();
        outcome
    }

    fn begin_transaction(&mut self) -> u64 {
        static NEXT_TOKEN: AtomicU64 = AtomicU64::new(0);
        let token = NEXT_TOKEN.fetch_add(1, Ordering::Relaxed);
        let (root, older_erased) = (self.root, self.erased.older);
        let (edits, symbols) = (self.edits.unheard(0).len(), self.symbols.version());
        self.checkpoints.push(Checkpoint { token, root, older_erased, edits, symbols });
        self.arenas().into_iter().for_each(AnyArena::begin);
        token
    }

    fn end_transaction(&mut self, has_succeeded: bool) {
        let Some(checkpoint) = self.checkpoints.pop() else { return };
        if has_succeeded {
            return self.arenas().into_iter().for_each(AnyArena::commit);
        }
        self.arenas().into_iter().for_each(AnyArena::roll_back);
        (self.root, self.erased.older) = (checkpoint.root, checkpoint.older_erased);
        self.may_reuse_slots = true;
        self.edits.truncate(checkpoint.edits);
        self.restore_symbols(checkpoint.symbols);
    }

    pub(super) fn arenas(&mut self) -> [&mut dyn AnyArena; 18] {
        [
            &mut self.ops,
            &mut self.extras,
            &mut self.blocks,
            &mut self.regions,
            &mut self.values,
            &mut self.value_types,
            &mut self.value_ids,
            &mut self.operands.targets,
            &mut self.operands.links,
            &mut self.successors.targets,
            &mut self.successors.links,
            &mut self.arguments,
            &mut self.argument_data,
            &mut self.region_lists,
            &mut self.free.heads,
            &mut self.free.nodes,
            &mut self.erased.records,
            &mut self.creation_order,
        ]
    }
}
