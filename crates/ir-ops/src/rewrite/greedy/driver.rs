//! One run of the greedy driver.

use std::cell::RefCell;
use std::collections::VecDeque;

use ir_attrs::{Error, Result};
use smallvec::SmallVec;

use super::worklist::Worklist;
use super::{PatternFn, Patterns, blocks};
use crate::def::Traits;
use crate::{BlockId, Constants, Edit, Module, Op, OpId, Region, Rewriter, parallel};

/// Each round sweeps all blocks, so their number is bounded. What is left after the last is valid.
const MAX_ROUNDS: usize = 10;
/// How many of the latest rewrites are named when patterns fight.
const REMEMBERED: usize = 12;

struct Driver<'p> {
    patterns: &'p Patterns<'p>,
    scope: OpId,
    heard: &'p RefCell<Vec<Edit>>,
    worklist: Worklist,
    constants: Constants,
    /// How many ops, or results of ops that have several, it has started from.
    seeded: usize,
    rewrites: usize,
    /// The latest rewrites: what made each, and the name of its op.
    latest: VecDeque<(&'static str, &'static str)>,
    /// Whether a block may have become unreachable, or a block's argument dead, since the last sweep.
    has_branches: bool,
}

/// Starts from `seeds`, or else from all inside `scope`.
pub(super) fn run(
    patterns: &Patterns<'_>,
    module: &mut Module<'_>,
    scope: OpId,
    seeds: Option<&[OpId]>,
) -> Result<bool> {
    let heard = RefCell::new(Vec::new());
    let mut driver = Driver {
        patterns,
        scope,
        heard: &heard,
        worklist: Worklist::default(),
        constants: Constants::new(),
        seeded: 0,
        rewrites: 0,
        latest: VecDeque::new(),
        has_branches: false,
    };
    let mut listener = |_: &Module<'_>, edit| heard.borrow_mut().push(edit);
    Rewriter::before(module, scope).with_listener(&mut listener, |rewriter| {
        match seeds {
            Some(seeds) => {
                seeds.iter().for_each(|&op| driver.seed(rewriter.op(op)));
                driver.run(rewriter, None)?;
            }
            None => driver.run_inside(rewriter)?,
        }
        Ok(driver.rewrites > 0)
    })
}

impl Driver<'_> {
    fn seed(&mut self, op: Op<'_>) {
        self.seeded += op.results().len().max(1);
        self.worklist.push(op.id());
        self.has_branches |= op.prev().is_none() && op.block().is_some_and(|it| !it.is_entry());
    }

    /// Takes functions one by one, each while the processor's cache holds it.
    fn run_inside(&mut self, rewriter: &mut Rewriter<'_, '_>) -> Result<()> {
        let scope = rewriter.op(self.scope);
        let ops = || scope.regions().flat_map(Region::ops);
        let swept = |op| Some(op).filter(|_| !self.patterns.skips_folding);
        if !scope.has_trait(Traits::SYMBOL_TABLE) || !ops().all(parallel::stands_alone) {
            let swept = swept(self.scope);
            scope.walk().skip(1).for_each(|op| self.seed(op));
            return self.run(rewriter, swept);
        }
        for (id, swept) in Vec::from_iter(ops().map(|op| (op.id(), swept(op.id())))) {
            if !rewriter.op(id).is_erased() {
                (self.constants, self.has_branches) = (Constants::new(), false);
                rewriter.op(id).walk().for_each(|op| self.seed(op));
                self.run(rewriter, swept)?;
            }
        }
        Ok(())
    }

    /// Empties the worklist, and sweeps the blocks inside `swept`.
    fn run(&mut self, rewriter: &mut Rewriter<'_, '_>, swept: Option<OpId>) -> Result<()> {
        let budget = self.patterns.max_rewrites.unwrap_or(100_000 + 32 * self.seeded);
        self.sweep(rewriter, swept)?;
        for _ in 0..MAX_ROUNDS {
            let before = self.rewrites;
            while let Some(op) = self.worklist.pop(rewriter) {
                let loc = rewriter.op(op).loc();
                self.visit(rewriter, op).map_err(|error| rewriter.op(op).locate(error))?;
                if self.rewrites + self.worklist.created > budget {
                    return Err(rewriter.locate(self.fight(), loc));
                }
            }
            if self.rewrites == before || !self.sweep(rewriter, swept)? {
                break;
            }
        }
        Ok(())
    }

    fn sweep(&mut self, rewriter: &mut Rewriter<'_, '_>, swept: Option<OpId>) -> Result<bool> {
        if let Some(op) = swept.filter(|&op| self.has_branches && !rewriter.op(op).is_erased()) {
            self.has_branches = blocks::sweep(rewriter, op, &mut self.worklist)?;
        }
        Ok(self.absorb(rewriter, "", ""))
    }

    fn visit(&mut self, rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
        let (op, scope) = (rewriter.op(id), rewriter.op(self.scope));
        let Some(parent) = op.parent() else { return Ok(()) };
        if scope.block().is_some() && !scope.contains(parent) {
            return Ok(());
        }
        let (parent, before) = (parent.id(), self.rewrites);
        let successors = SmallVec::<[BlockId; 2]>::from_slice(op.successors());
        self.rewrite(rewriter, id)?;
        if self.rewrites > before {
            if !successors.is_empty() && !self.patterns.skips_folding {
                blocks::prune(rewriter, &successors, &mut self.worklist);
                self.absorb(rewriter, "", "");
            }
            self.worklist.push_holders(rewriter.op(parent));
        }
        Ok(())
    }

    fn rewrite(&mut self, rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
        let (op, patterns) = (rewriter.op(id), self.patterns);
        let name = op.info().map_or("an unknown op", |info| info.name());
        if op.is_dead() {
            rewriter.erase_op(id)?;
            self.absorb(rewriter, "the removal of dead ops", name);
            return Ok(());
        }
        let added = patterns.table.of(op);
        let canonical = op.info().filter(|info| {
            patterns.is_canonical
                && !info.canonical_patterns().is_empty()
                && info.fits(op)
                && !may_be_circular(op)
        });
        let canonical =
            SmallVec::<[_; 4]>::from_slice(canonical.map_or(&[], |it| it.canonical_patterns()));
        if !patterns.skips_folding {
            self.fold(rewriter, id)?;
            if self.absorb(rewriter, "folding", name) && rewriter.op(id).is_erased() {
                return Ok(());
            }
        }
        let added = added.map(|(name, pattern)| (*name, &**pattern));
        let canonical = canonical.iter().map(|it| ("a canonical pattern", it as &PatternFn<'_>));
        for (pattern_name, pattern) in added.chain(canonical) {
            rewriter.move_before(id);
            pattern(rewriter, id)?;
            if self.absorb(rewriter, pattern_name, name) {
                let op = rewriter.op(id);
                if op.is_erased() || !op.info().is_none_or(|info| info.fits(op)) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn fold(&mut self, rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
        let op = rewriter.op(id);
        if op.has_trait(Traits::CONSTANT_LIKE) {
            return self.constants.share(rewriter, id).map(drop);
        }
        // So folds and patterns look for a constant on the right only.
        if let (true, &[left, right]) = (op.has_trait(Traits::COMMUTATIVE), op.operands())
            && op.constant_operand(0).is_some()
            && op.constant_operand(1).is_none()
            && op.operand_type(0) == op.operand_type(1)
        {
            rewriter.set_operands(id, &[right, left]);
        }
        self.constants.fold(rewriter, id).map(drop)
    }

    /// Hands the edits since the last call to the worklist, and tells whether there were any.
    fn absorb(
        &mut self,
        rewriter: &mut Rewriter<'_, '_>,
        by: &'static str,
        of: &'static str,
    ) -> bool {
        rewriter.notify();
        let mut edits = self.heard.borrow_mut();
        if edits.is_empty() {
            return false;
        }
        self.worklist.hear(rewriter, &edits);
        self.has_branches |= edits.iter().any(
            |edit| matches!(*edit, Edit::BlockInserted(block) if !rewriter.block(block).is_entry()),
        );
        edits.clear();
        self.rewrites += 1;
        if !by.is_empty() {
            if self.latest.len() == REMEMBERED {
                self.latest.pop_front();
            }
            self.latest.push_back((by, of));
        }
        true
    }

    #[cold]
    fn fight(&self) -> Error {
        let mut names =
            Vec::from_iter(self.latest.iter().map(|(by, of)| format!("{by} on `{of}`")));
        names.sort();
        names.dedup();
        let (count, names) = (self.rewrites, names.join(", "));
        Error::invalid(format!(
            "the patterns have not settled after {count} rewrites, so some undo one another; the \
             last to apply were {names}"
        ))
    }
}

/// In a graph region ops may feed each other in a circle, around which a pattern that merges an op with
/// its producer would go for ever.
fn may_be_circular(op: Op<'_>) -> bool {
    fn producers(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
        op.operands().iter().filter_map(move |&value| op.module().defining_op(value))
    }
    let uses_later = |user: Op<'_>| producers(user).any(|it| it == user || user.is_before(it));
    op.parent().is_some_and(|parent| parent.might_have_trait(Traits::GRAPH_REGIONS))
        && (uses_later(op) || producers(op).any(uses_later))
}
