//! Blocks that cannot be reached, and arguments of blocks that nothing needs.

use ir_attrs::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::worklist::Worklist;
use crate::def::Traits;
use crate::interfaces::Branch;
use crate::{Block, BlockId, Module, Op, OpId, Region, RegionId, Value, ValueDef};

/// Cleans each region of several blocks inside `scope`, and tells whether there is any.
pub(super) fn sweep(module: &mut Module<'_>, scope: OpId, worklist: &mut Worklist) -> Result<bool> {
    let regions = module.op(scope).walk().flat_map(Op::regions).filter(|&it| has_branches(it));
    let regions = Vec::from_iter(regions.map(Region::id));
    for &region in &regions {
        if !module.region(region).is_erased() {
            erase_unreachable(module, region, worklist)?;
            erase_dead_arguments(module, region)?;
        }
    }
    Ok(!regions.is_empty())
}

/// An unknown op may give its blocks any meaning.
fn has_branches(region: Region<'_>) -> bool {
    !region.is_empty()
        && !region.has_one_block()
        && region.parent().is_some_and(|owner| !owner.might_have_trait(Traits::GRAPH_REGIONS))
}

/// Whether the block has a label, through which its address may be taken.
fn may_be_tagged(block: Block<'_>) -> bool {
    block.ops().any(|op| op.name().ends_with(".blocktag"))
}

fn erase_unreachable(
    module: &mut Module<'_>,
    region: RegionId,
    worklist: &mut Worklist,
) -> Result<()> {
    let blocks = module.region(region).blocks();
    let mut reached = FxHashSet::default();
    let reach = |reached: &mut FxHashSet<BlockId>, mut pending: Vec<BlockId>| {
        while let Some(block) = pending.pop() {
            if reached.insert(block) {
                pending.extend(module.block(block).successors());
            }
        }
    };
    reach(&mut reached, Vec::from_iter(blocks.clone().take(1).map(Block::id)));
    let tagged = blocks.clone().filter(|it| !reached.contains(&it.id()) && may_be_tagged(*it));
    if tagged.count() > 0 {
        return Ok(());
    }
    let dead = Vec::from_iter(blocks.map(Block::id).filter(|block| !reached.contains(block)));
    erase(module, &dead, worklist)
}

fn erase(module: &mut Module<'_>, dead: &[BlockId], worklist: &mut Worklist) -> Result<()> {
    let next = Vec::from_iter(dead.iter().flat_map(|&it| module.block(it).successors()).copied());
    module.erase_blocks(dead)?;
    next.iter().for_each(|&block| queue_only_branch(module.block(block), worklist));
    Ok(())
}

/// A block that is left with one predecessor may merge with it.
fn queue_only_branch(block: Block<'_>, worklist: &mut Worklist) {
    let mut uses = block.uses();
    if let (Some(only), None) = (uses.next(), uses.next()) {
        worklist.push(only.op);
    }
}

/// Erases those of `blocks` to which nothing branches any more, with those that only they reach.
/// So a chain of decided branches needs no sweep for each. Dead loops are left to [`sweep`].
pub(super) fn prune(module: &mut Module<'_>, blocks: &[BlockId], worklist: &mut Worklist) {
    let (mut dead, mut seen) = (Vec::new(), FxHashSet::default());
    for block in blocks.iter().map(|&block| module.block(block)) {
        queue_only_branch(block, worklist);
        let is_orphan = block.uses().next().is_none() && block.region().is_some_and(has_branches);
        if is_orphan && !block.is_erased() && seen.insert(block.id()) {
            dead.push(block.id());
        }
    }
    add_dependents(module, &mut dead);
    if !dead.is_empty() && !dead.iter().any(|&block| may_be_tagged(module.block(block))) {
        // That is refused, with no change, if a dead loop uses their values.
        _ = erase(module, &dead, worklist);
    }
}

/// Adds to `dead` each block that only those in it branch to.
fn add_dependents(module: &Module<'_>, dead: &mut Vec<BlockId>) {
    // For each block that they reach, a list of the branches to it, which gets shorter by one for each.
    let (mut left, mut done) = (FxHashMap::default(), 0);
    while let Some(&block) = dead.get(done) {
        for &next in module.block(block).successors() {
            if left
                .entry(next)
                .or_insert_with(|| module.block(next).uses().skip(1))
                .next()
                .is_none()
            {
                dead.push(next);
            }
        }
        done += 1;
    }
}

/// Erases the arguments and ops that only feed one another, as an unused counter of a loop does.
fn erase_dead_arguments(module: &mut Module<'_>, region: RegionId) -> Result<()> {
    let region = module.region(region);
    let Some(incoming) = incoming_values(region) else { return Ok(()) };
    let live = live_values(region, &incoming);
    let is_dead_at =
        |block: Block<'_>| Vec::from_iter(block.arguments().iter().map(|it| !live.contains(it)));
    let dead: FxHashMap<BlockId, Vec<bool>> = (region.blocks().skip(1))
        .map(|block| (block.id(), is_dead_at(block)))
        .filter(|(_, dead)| dead.contains(&true))
        .collect();
    if dead.is_empty() {
        return Ok(());
    }
    let is_dead =
        |op: &Op<'_>| is_optional(*op) && op.results().iter().all(|it| !live.contains(it));
    let dead_ops = Vec::from_iter(region.ops().filter(is_dead).map(Op::id));
    let kept = |(target, passed): (BlockId, &[Value])| {
        let is_kept = |index: usize| dead.get(&target).is_none_or(|dead| !dead[index]);
        Vec::from_iter((0..passed.len()).filter(|&index| is_kept(index)).map(|index| passed[index]))
    };
    let ends = region.blocks().filter_map(Block::last_op);
    let branches = ends.filter(|end| end.successors().iter().any(|it| dead.contains_key(it)));
    let edges = branches.filter_map(|end| Some((end.id(), Branch::cast(end)?.edges()?)));
    let changes =
        Vec::from_iter(edges.map(|(op, edges)| (op, Vec::from_iter(edges.into_iter().map(kept)))));
    for (op, lists) in changes {
        Branch::set_all_operands(module, op, &lists)?;
    }
    dead_ops.iter().for_each(|&op| module.set_operands(op, &[]));
    dead_ops.iter().try_for_each(|&op| module.erase_op(op))?;
    dead.iter().try_for_each(|(&block, dead)| module.erase_arguments(block, |index| dead[index]))
}

fn is_optional(op: Op<'_>) -> bool {
    op.region_count() == 0 && op.is_removable()
}

type Incoming<'m> = FxHashMap<BlockId, Vec<&'m [Value]>>;

/// What each branch to each block passes. `None` if some branch does not tell, or no block takes any.
fn incoming_values(region: Region<'_>) -> Option<Incoming<'_>> {
    region.blocks().skip(1).find(|block| !block.arguments().is_empty())?;
    let mut incoming = Incoming::default();
    for end in region.blocks().filter_map(Block::last_op).filter(|it| !it.successors().is_empty()) {
        for (target, passed) in Branch::cast(end)?.edges()? {
            if passed.len() != end.module().block(target).arguments().len() {
                return None;
            }
            incoming.entry(target).or_default().push(passed);
        }
    }
    Some(incoming)
}

fn live_values(region: Region<'_>, incoming: &Incoming<'_>) -> FxHashSet<Value> {
    let (module, mut pending) = (region.module(), Vec::new());
    for op in region.ops().filter(|&op| !is_optional(op)) {
        let mut needed = Vec::from_iter(op.operands().iter().map(Some));
        for (_, passed) in Branch::cast(op).and_then(Branch::edges).unwrap_or_default() {
            let positions = passed.iter().filter_map(|it| op.operands().element_offset(it));
            positions.for_each(|position| needed[position] = None);
        }
        pending.extend(needed.into_iter().flatten());
        pending.extend(op.walk().skip(1).flat_map(Op::operands));
    }
    let mut live = FxHashSet::default();
    while let Some(value) = pending.pop() {
        let is_own = module.value_block(value).is_some_and(|it| it.region() == Some(region));
        match module.value_def(value).filter(|_| is_own && live.insert(value)) {
            Some(ValueDef::Result { op, .. }) if is_optional(module.op(op)) => {
                pending.extend(module.op(op).operands());
            }
            Some(ValueDef::Argument { block, index }) => {
                pending.extend(incoming.get(&block).into_iter().flatten().map(|it| it[index]));
            }
            _ => {}
        }
    }
    live
}
