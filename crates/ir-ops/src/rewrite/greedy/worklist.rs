//! The ops that are still to be visited, and how edits add to them.

use std::collections::VecDeque;

use crate::def::Traits;
use crate::{Edit, Module, Op, OpId, Value};

const QUEUED: u8 = 1;
/// The op has changed, so a pattern that looks at it from one of its users may now match.
const CHANGED: u8 = 2;

/// New and dead ops are visited at once, and the others in turn. So an op with many operands
/// waits until a whole wave of changes has reached it.
#[derive(Default)]
pub(super) struct Worklist {
    urgent: Vec<OpId>,
    waiting: VecDeque<OpId>,
    /// By the index of an op.
    flags: Vec<u8>,
    /// How many ops have been made.
    pub created: usize,
}

impl Worklist {
    fn flags(&mut self, op: OpId) -> &mut u8 {
        if op.index() >= self.flags.len() {
            self.flags.resize(2 * op.index() + 1, 0);
        }
        &mut self.flags[op.index()]
    }

    /// Tells whether the op was not yet queued.
    pub fn push(&mut self, op: OpId) -> bool {
        let flags = self.flags(op);
        let is_new = *flags & QUEUED == 0;
        *flags |= QUEUED;
        if is_new {
            self.waiting.push_back(op);
        }
        is_new
    }

    fn push_urgent(&mut self, op: OpId) {
        *self.flags(op) |= QUEUED;
        self.urgent.push(op);
    }

    /// Queues `op` and those around it, up to the function: what they hold has changed.
    pub fn push_holders(&mut self, op: Op<'_>) {
        for holder in std::iter::once(op).chain(op.ancestors()) {
            if holder.has_trait(Traits::ISOLATED_FROM_ABOVE) || !self.push(holder.id()) {
                break;
            }
        }
    }

    pub fn pop(&mut self, module: &Module<'_>) -> Option<OpId> {
        loop {
            let id = self.urgent.pop().or_else(|| self.waiting.pop_front())?;
            let (flags, op) = (std::mem::take(self.flags(id)), module.op(id));
            if flags & QUEUED == 0 || op.is_erased() {
                continue;
            }
            if flags & CHANGED != 0 {
                op.results().iter().for_each(|&result| self.push_users(module, result));
            }
            return Some(id);
        }
    }

    fn push_users(&mut self, module: &Module<'_>, value: Value) {
        module.users(value).for_each(|user| _ = self.push(user.id()));
    }

    pub fn hear(&mut self, module: &Module<'_>, edits: &[Edit]) {
        // Backwards, so that the first of the new ops is visited first.
        for &edit in edits.iter().rev() {
            match edit {
                Edit::OpCreated(op) => {
                    self.created += 1;
                    self.push_urgent(op);
                }
                Edit::OpInserted(op) => _ = self.push(op),
                Edit::OpModified(id) => {
                    self.push(id);
                    *self.flags(id) |= CHANGED;
                    let op = module.op(id);
                    if let Some(parent) = op.parent().filter(|_| op.next().is_none()) {
                        self.push_holders(parent);
                    }
                }
                Edit::UseRemoved(value) if !module.has_uses(value) => {
                    match module.value_owner(value).filter(|owner| !owner.is_erased()) {
                        Some(op) if op.results() == [value] && op.region_count() == 0 => {
                            self.push_urgent(op.id());
                        }
                        Some(op) => _ = self.push(op.id()),
                        None => {}
                    }
                }
                // What is left of the uses may now suit a pattern, as when a buffer is only stored to.
                Edit::UseRemoved(value) => {
                    let owner = module.defining_op(value);
                    if let Some(op) = owner.filter(|op| !op.has_trait(Traits::CONSTANT_LIKE)) {
                        self.push(op.id());
                    }
                }
                Edit::ValueRetyped(value) => self.push_users(module, value),
                _ => {}
            }
        }
    }
}
