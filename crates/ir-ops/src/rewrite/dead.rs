//! Ops that nothing needs, and replacements that are made all at once.

use ir_attrs::Result;
use rustc_hash::FxHashMap;

use crate::def::{Effect, PlainEffect, Traits};
use crate::{Module, Op, OpId, Value};

type Effects = [(Effect, Option<Value>)];

impl Op<'_> {
    /// Whether the op is known to do no more to memory than read it, the ops that it runs included.
    pub fn only_reads(self) -> bool {
        self.all_effects(|all, _| all.iter().all(|it| it.0 == Effect::Read))
    }

    /// Whether the op can go: no result is used, it is no terminator or symbol, and at most it reads
    /// memory or works on the buffers that it allocates.
    #[doc(alias = "isOpTriviallyDead")]
    pub fn is_dead(self) -> bool {
        self.results().iter().all(|&result| !self.module().has_uses(result)) && self.is_removable()
    }

    /// Whether the op would be [dead](Op::is_dead) if nothing used its results.
    #[doc(alias = "wouldOpBeTriviallyDead")]
    pub fn is_removable(self) -> bool {
        let is_unseen = |all: &Effects, op: Op<'_>| {
            let is_own_buffer = |on: Option<Value>| {
                on.is_some_and(|it| op.module().defining_op(it) == Some(op))
                    && all.contains(&(Effect::Allocate, on))
            };
            all.iter().all(|&(effect, on)| effect == Effect::Read || is_own_buffer(on))
        };
        self.info().is_some_and(|it| !it.traits().intersects(Traits::TERMINATOR | Traits::SYMBOL))
            && self.all_effects(is_unseen)
    }

    /// Reading always passes, and writing to what the op has not allocated never does.
    fn all_effects(self, holds: impl Fn(&Effects, Op<'_>) -> bool) -> bool {
        let mut ops = self.walk_into(|op| op.has_trait(Traits::RECURSIVE_EFFECTS));
        ops.all(|op| match op.plain_effect() {
            Some(effect) => effect != PlainEffect::Writes,
            None => op.effect_list().is_some_and(|all| holds(&all, op)),
        })
    }
}

impl Module<'_> {
    /// Erases those of `candidates` that are [dead](Op::is_dead), and then the ops that only they
    /// needed. Allocations stay unless they are candidates themselves. Gives how many went.
    ///
    /// # Errors
    ///
    /// If a dead op holds a value that is used outside it, as it cannot in valid IR.
    pub fn erase_dead_ops(&mut self, candidates: impl IntoIterator<Item = OpId>) -> Result<usize> {
        let mut pending = Vec::from_iter(candidates.into_iter().map(|op| (op, true)));
        // For an op with several results, how many at the start are known to be unused.
        let mut checked = FxHashMap::<OpId, usize>::default();
        let (mut count, mut producers) = (0, Vec::new());
        while let Some((id, is_candidate)) = pending.pop() {
            let op = self.op(id);
            let is_unused = |result: &&Value| !self.has_uses(**result);
            let is_used = match op.results() {
                results @ ([] | [_]) => !results.iter().all(|result| is_unused(&result)),
                results => {
                    let checked = checked.entry(id).or_default();
                    *checked += results[*checked..].iter().take_while(is_unused).count();
                    *checked < results.len()
                }
            };
            if is_used || op.is_erased() || !op.is_removable() || !(is_candidate || op.only_reads())
            {
                continue;
            }
            let operands = op.walk().flat_map(Op::operands);
            producers.extend(operands.filter_map(|&value| self.defining_op(value)).map(Op::id));
            self.erase_op(id)?;
            pending.extend(producers.drain(..).map(|producer| (producer, false)));
            count += 1;
        }
        Ok(count)
    }

    /// Makes every use of each old value, the first of a pair, one of the new. A new value may
    /// itself be replaced, earlier or later in the list.
    pub fn replace_values(&mut self, replacements: &[(Value, Value)]) {
        let mut next: FxHashMap<Value, Value> = replacements.iter().copied().collect();
        let mut path = Vec::new();
        for &(old, _) in replacements {
            let mut last = old;
            while let Some(new) = next.remove(&last) {
                path.push(std::mem::replace(&mut last, new));
            }
            next.extend(path.drain(..).map(|passed| (passed, last)));
            self.replace_all_uses(old, last);
        }
    }
}
