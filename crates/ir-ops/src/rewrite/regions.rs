//! Patterns for any op that passes values to its regions, and the edits that they need.

use ir_attrs::Result;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::def::Traits;
use crate::interfaces::{Flow, RegionBranch};
use crate::{BlockId, InsertPoint, Module, OpId, OpState, Rewriter, Value};

impl Rewriter<'_, '_> {
    /// Replaces `op` by the ops of `block`, which is one of its own, run once with `arguments`. The
    /// operands of the block's last op take the place of the results, and that op goes.
    ///
    /// # Errors
    ///
    /// If the numbers of arguments or of results do not fit. Nothing changes then.
    #[doc(alias = "replaceOpWithRegion")]
    pub fn replace_by_block(
        &mut self,
        op: OpId,
        block: BlockId,
        arguments: &[Value],
    ) -> Result<()> {
        self.transaction(|rewriter| {
            let end = rewriter.block(block).last_op().map(|end| end.id());
            rewriter.inline_block(block, InsertPoint::Before(op), arguments)?;
            let results = end.map_or(Vec::new(), |end| rewriter.op(end).operands().to_vec());
            end.map_or(Ok(()), |end| rewriter.erase_op(end))?;
            rewriter.replace_op(op, results)
        })
    }

    /// Replaces `op` by one that lacks the results which `is_dropped` picks, and gives that.
    ///
    /// # Errors
    ///
    /// If one of them is in use. Nothing changes then.
    #[doc(alias = "eraseOpResults")]
    pub fn drop_results(&mut self, op: OpId, is_dropped: impl Fn(usize) -> bool) -> Result<OpId> {
        let (ctx, old) = (self.context(), self.op(op));
        let mut state = OpState::new(ctx, old.name());
        old.properties().entries(ctx).iter().for_each(|it| state.set_property(it.name, it.value));
        state.add_attributes(ctx, old.discardable_attributes());
        (state.operands, state.successors) = (old.operands().to_vec(), old.successors().to_vec());
        let kept = old.results().iter().enumerate().filter(|it| !is_dropped(it.0));
        let kept = Vec::from_iter(kept.map(|it| *it.1));
        state.result_types.extend(self.types_of(&kept));
        let regions = Vec::from_iter(old.regions().map(|region| region.id()));
        self.transaction(|rewriter| {
            for from in regions {
                let to = rewriter.create_region();
                rewriter.move_blocks(from, to)?;
                state.regions.push(to);
            }
            let new = rewriter.at(op, |rewriter| rewriter.create(state))?;
            for (index, old) in kept.into_iter().enumerate() {
                let result = rewriter.op(new).result(index);
                rewriter.replace_all_uses(old, result);
            }
            rewriter.erase_op(op).map(|()| new)
        })
    }
}

/// The arguments and results of one op that take passed values, numbered.
struct Inputs<'m> {
    flows: Vec<Flow<'m>>,
    values: Vec<Value>,
    numbers: FxHashMap<Value, usize>,
    /// For each input, what each flow to it passes.
    sources: Vec<SmallVec<[Value; 2]>>,
}

impl<'m> Inputs<'m> {
    fn of(op: RegionBranch<'m>) -> Option<Self> {
        if op.op().results().is_empty() && op.entry_operands().is_empty() {
            return None;
        }
        let flows = op.flows()?;
        let (mut values, mut numbers, mut sources) = (Vec::new(), FxHashMap::default(), Vec::new());
        for (&operand, &input) in
            flows.iter().flat_map(|flow| flow.operands.iter().zip(flow.inputs))
        {
            let number = *numbers.entry(input).or_insert_with(|| {
                values.push(input);
                sources.push(SmallVec::new());
                values.len() - 1
            });
            sources[number].push(operand);
        }
        Some(Self { flows, values, numbers, sources })
    }

    /// Each operand that is passed, by its op and position, with the input that takes it.
    fn slots(&self) -> impl Iterator<Item = ((OpId, usize), usize)> {
        self.flows.iter().flat_map(move |flow| {
            flow.operands.iter().zip(flow.inputs).filter_map(move |(operand, input)| {
                let position = flow.from.operands().element_offset(operand)?;
                Some(((flow.from.id(), position), self.numbers[input]))
            })
        })
    }

    /// The inputs that can only ever be one value from outside the op, or that always equal an
    /// earlier one beside them, each with that value.
    fn redundant(&self, op: RegionBranch<'m>) -> Vec<(Value, Value)> {
        let module = op.op().module();
        // The one value that reaches each input, or `None` if several do.
        let mut reaching: Vec<Option<Option<Value>>> = vec![None; self.values.len()];
        let (mut pending, mut takers) = (Vec::new(), vec![Vec::new(); self.values.len()]);
        for (input, sources) in self.sources.iter().enumerate() {
            for &source in sources {
                let is_inside =
                    || module.value_owner(source).is_some_and(|it| op.op().contains(it));
                match self.numbers.get(&source) {
                    Some(&other) => takers[other].push(input),
                    None => pending.push((input, (!is_inside()).then_some(source))),
                }
            }
        }
        while let Some((input, value)) = pending.pop() {
            let joined = reaching[input].map_or(value, |known| known.filter(|_| known == value));
            if reaching[input].replace(joined) != Some(joined) {
                pending.extend(takers[input].iter().map(|&taker| (taker, joined)));
            }
        }
        let mut first_like = FxHashMap::default();
        let mut pairs = Vec::new();
        for ((&input, sources), reaching) in self.values.iter().zip(&self.sources).zip(reaching) {
            let place = module.value_block(input).map(|block| block.id());
            let twin = *first_like.entry((place, sources)).or_insert(input);
            let new = reaching.flatten().unwrap_or(twin);
            if new != input
                && module.has_uses(input)
                && module.value_type(new) == module.value_type(input)
            {
                pairs.push((input, new));
            }
        }
        pairs
    }

    /// For each input, whether an op other than a passing terminator needs it, however indirectly.
    /// Inputs that take the same operand stay or go together.
    fn liveness(&self, module: &Module<'_>) -> Vec<bool> {
        let mut takers = FxHashMap::<_, SmallVec<[usize; 2]>>::default();
        self.slots().for_each(|(slot, input)| takers.entry(slot).or_default().push(input));
        let mut needs = vec![SmallVec::<[usize; 4]>::new(); self.values.len()];
        for (&(op, position), inputs) in &takers {
            let source = self.numbers.get(&module.op(op).operand(position));
            inputs
                .iter()
                .for_each(|&input| needs[input].extend(inputs.iter().chain(source).copied()));
        }
        let is_used = |&input: &usize| {
            module.uses(self.values[input]).any(|it| !takers.contains_key(&(it.op, it.index)))
        };
        let mut pending = Vec::from_iter((0..self.values.len()).filter(is_used));
        let mut is_live = vec![false; self.values.len()];
        while let Some(input) = pending.pop() {
            if !std::mem::replace(&mut is_live[input], true) {
                pending.extend(&needs[input]);
            }
        }
        is_live
    }
}

/// A pattern for any [`RegionBranch`] whose results are one group. It replaces the arguments and
/// results that are always one outer value or equal to another, and drops those that nothing needs.
///
/// # Errors
///
/// If the op does not keep to its interface.
#[doc(alias = "populateRegionBranchOpInterfaceCanonicalizationPatterns")]
pub fn simplify_passed_values(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let Some(op) = RegionBranch::cast(rewriter.op(id)) else { return Ok(()) };
    let Some(inputs) = Inputs::of(op) else { return Ok(()) };
    let redundant = inputs.redundant(op);
    let is_needed = |&input: &Value| {
        rewriter.users(input).any(|user| !user.has_trait(Traits::TERMINATOR) && user != op.op())
    };
    if redundant.is_empty() && inputs.values.iter().all(is_needed) {
        return Ok(());
    }
    rewriter.replace_values(&redundant);
    drop_dead_values(rewriter, id)
}

fn drop_dead_values(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let Some(op) = RegionBranch::cast(rewriter.op(id)) else { return Ok(()) };
    let Some(inputs) = Inputs::of(op) else { return Ok(()) };
    let is_live = inputs.liveness(rewriter);
    if !is_live.contains(&false) {
        return Ok(());
    }
    let is_dead = |value: &Value| inputs.numbers.get(value).is_some_and(|&input| !is_live[input]);
    let marks = |values: &[Value]| Vec::from_iter(values.iter().map(is_dead));
    let mut changes = Vec::<(OpId, Option<&str>, Vec<Value>)>::new();
    for flow in inputs.flows.iter().filter(|flow| !flow.inputs.is_empty()) {
        if changes.last().is_none_or(|change| change.0 != flow.from.id()) {
            let kept = flow.operands.iter().zip(flow.inputs).filter(|it| !is_dead(it.1));
            changes.push((
                flow.from.id(),
                op.passed_group(flow.from),
                kept.map(|it| *it.0).collect(),
            ));
        }
    }
    let entries = op.op().regions().filter_map(|region| region.entry());
    let arguments = Vec::from_iter(entries.map(|block| (block.id(), marks(block.arguments()))));
    let results = marks(op.op().results());
    for (from, group, kept) in changes {
        match group {
            Some(group) => rewriter.set_operand_group(from, group, &kept)?,
            None => rewriter.set_operands(from, &kept),
        }
    }
    for (block, is_dead) in arguments {
        rewriter.erase_arguments(block, |index| is_dead[index])?;
    }
    if results.contains(&true) {
        rewriter.drop_results(id, |index| results[index])?;
    }
    Ok(())
}
