//! Common subexpression elimination.

use ir_attrs::{Location, Result};
use rustc_hash::FxHashMap;

use super::equivalence::{equivalent, hash};
use crate::def::{Effect, PlainEffect, Traits};
use crate::{BlockId, DominatorTree, Module, Op, OpId, Pass, RegionId};

/// Replaces each op that has no effects by an equal one that dominates it, and each that only reads
/// by an equal one earlier in its block, if nothing between them may write. Erases dead ops too.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "eliminateCommonSubExpressions")]
pub struct Cse;

impl Pass for Cse {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        let mut walk = Walk::default();
        walk.push_regions(module.root());
        while let Some(task) = walk.tasks.pop() {
            walk.run(module, task);
        }
        // Only now, as MLIR does: an op that only dead ones use stays for the next run.
        walk.doomed.into_iter().try_for_each(|op| module.erase_op(op))
    }
}

enum Task {
    Region(RegionId),
    /// Opens a scope and goes through the block.
    Block(BlockId),
    /// Goes on from an op whose regions are done, with the count of writes so far in its block.
    Resume(OpId, u32),
    /// Closes the innermost scope.
    Leave,
    /// Sets how many of the known ops are out of sight.
    Hide(usize),
}

struct Known {
    op: OpId,
    hash: u64,
    /// How many ops that may write come before it in its block.
    writes: u32,
    /// The position of the previous one with this hash.
    shadowed: Option<usize>,
}

#[derive(Default)]
struct Walk {
    /// A stack, so that deep nesting needs no recursion.
    tasks: Vec<Task>,
    /// The ops that dominate the current one, outermost first.
    known: Vec<Known>,
    latest: FxHashMap<u64, usize>,
    /// The length of `known` at the start of each open scope.
    scopes: Vec<usize>,
    /// So many at the start of `known` lie outside an isolated op.
    hidden: usize,
    doomed: Vec<OpId>,
}

impl Walk {
    fn push_regions(&mut self, op: Op<'_>) {
        if op.might_have_trait(Traits::ISOLATED_FROM_ABOVE) {
            self.tasks.push(Task::Hide(self.hidden));
            self.hidden = self.known.len();
        }
        self.tasks.extend(op.regions().rev().map(|region| Task::Region(region.id())));
    }

    fn run(&mut self, module: &mut Module<'_>, task: Task) {
        match task {
            Task::Region(region) => self.push_blocks(module, region),
            Task::Block(block) => {
                self.scopes.push(self.known.len());
                let first = module.block(block).first_op().map(Op::id);
                self.go_through(module, first, 0);
            }
            Task::Resume(op, mut writes) => {
                self.simplify(module, op, &mut writes);
                let next = module.op(op).next().map(Op::id);
                self.go_through(module, next, writes);
            }
            Task::Leave => {
                let start = self.scopes.pop().unwrap_or_default();
                for known in self.known.drain(start..).rev() {
                    match known.shadowed {
                        Some(earlier) => self.latest.insert(known.hash, earlier),
                        None => self.latest.remove(&known.hash),
                    };
                }
            }
            Task::Hide(count) => self.hidden = count,
        }
    }

    /// Queues the reachable blocks, each within the scopes of those that dominate it.
    fn push_blocks(&mut self, module: &Module<'_>, region: RegionId) {
        let region = module.region(region);
        let Some(entry) = region.entry() else { return };
        if region.has_one_block() {
            return self.tasks.extend([Task::Leave, Task::Block(entry.id())]);
        }
        let (tree, start) = (DominatorTree::new(region), self.tasks.len());
        let mut open = Vec::new();
        for block in tree.preorder() {
            while open.pop_if(|last| Some(*last) != tree.immediate_dominator(block)).is_some() {
                self.tasks.push(Task::Leave);
            }
            open.push(block);
            self.tasks.push(Task::Block(block));
        }
        self.tasks.extend(open.iter().map(|_| Task::Leave));
        self.tasks[start..].reverse();
    }

    fn go_through(&mut self, module: &mut Module<'_>, mut next: Option<OpId>, mut writes: u32) {
        while let Some(id) = next {
            if module.op(id).region_count() > 0 {
                self.tasks.push(Task::Resume(id, writes));
                return self.push_regions(module.op(id));
            }
            self.simplify(module, id, &mut writes);
            next = module.op(id).next().map(Op::id);
        }
    }

    fn find(&self, op: Op<'_>, hash: u64) -> Option<&Known> {
        let positions =
            std::iter::successors(self.latest.get(&hash).copied(), |&at| self.known[at].shadowed);
        let mut candidates =
            positions.take_while(|&at| at >= self.hidden).map(|at| &self.known[at]);
        candidates.find(|known| equivalent(op.module().op(known.op), op))
    }

    fn simplify(&mut self, module: &mut Module<'_>, id: OpId, writes: &mut u32) {
        let op = module.op(id);
        if op.has_trait(Traits::TERMINATOR) {
            return;
        } else if op.is_dead() {
            return self.doomed.push(id);
        }
        let is_read = match Conduct::of(op) {
            Conduct::Pure => false,
            Conduct::Reads => true,
            Conduct::Other => return,
            Conduct::MayWrite => return *writes += 1,
        };
        if op.regions().any(|region| !region.is_empty() && !region.has_one_block()) {
            return;
        }
        let hash = hash(op);
        let is_current = |known: &&Known| {
            !is_read || (known.writes == *writes && module.op(known.op).block() == op.block())
        };
        match self.find(op, hash).filter(is_current).map(|known| known.op) {
            Some(known) => self.replace(module, id, known),
            None => {
                let shadowed = self.latest.insert(hash, self.known.len());
                self.known.push(Known { op: id, hash, writes: *writes, shadowed });
            }
        }
    }

    fn replace(&mut self, module: &mut Module<'_>, old: OpId, new: OpId) {
        let region = module.op(old).parent_region().filter(|region| region.has_one_block());
        let is_graph = region
            .and_then(|it| it.parent())
            .is_some_and(|it| it.might_have_trait(Traits::GRAPH_REGIONS));
        for index in 0..module.op(old).results().len() {
            let (from, to) = (module.op(old).result(index), module.op(new).result(index));
            if is_graph {
                // A user that is known already is filed under its present operands.
                module.replace_uses_if(from, to, |module, it| {
                    let user = module.op(it.op);
                    !user.is_before(module.op(old)) || self.find(user, hash(user)).is_none()
                });
            } else {
                module.replace_all_uses(from, to);
            }
        }
        if module.op(old).results().iter().all(|&result| !module.has_uses(result)) {
            self.doomed.push(old);
        }
        let loc = module.op(new).loc();
        if loc.explicit().map_or(loc.offset().is_none(), |it| it == Location::UNKNOWN) {
            module.set_loc(new, module.op(old).loc());
        }
    }
}

/// What an op does to memory, the ops that it runs included.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Conduct {
    Pure,
    Reads,
    /// It allocates or frees, or holds an op that reads.
    Other,
    MayWrite,
}

impl Conduct {
    fn of(op: Op<'_>) -> Self {
        match op.plain_effect() {
            Some(PlainEffect::None) => Self::Pure,
            Some(PlainEffect::Reads) => Self::Reads,
            Some(PlainEffect::Writes) => Self::MayWrite,
            None => Self::of_all_parts(op),
        }
    }

    fn of_all_parts(op: Op<'_>) -> Self {
        let mut worst = Self::Pure;
        for part in op.walk_into(|op| op.has_trait(Traits::RECURSIVE_EFFECTS)) {
            let Some(effects) = part.effect_list() else { return Self::MayWrite };
            for (effect, _) in effects {
                worst = worst.max(match effect {
                    Effect::Write => return Self::MayWrite,
                    Effect::Read if part == op => Self::Reads,
                    _ => Self::Other,
                });
            }
        }
        worst
    }
}
