//! The dialect's canonical patterns: decided branches, and blocks that merge or are skipped.

use ir_attrs::Result;

use super::*;
use crate::def::Hooks;
use crate::interfaces::Branch;
use crate::{Block, BlockId, Matched, Module, OpId, Rewriter, Value, ValueDef, fold};

pub(super) static HOOKS: &[Hooks] = crate::hooks! {
    AssertOp { canonicalize: drop_true_assertion }
    BranchOp { canonicalize: merge_with_successor }
    CondBranchOp | SwitchOp { canonicalize: decide }
    BranchOp | CondBranchOp | SwitchOp { canonicalize: skip_empty_blocks }
    CondBranchOp { canonicalize: propagate_condition }
};

/// How many empty blocks in a row are skipped. That also ends a circle of them.
const MAX_SKIPPED: usize = 32;
/// How many uses of a condition are looked at, as many branches may share one.
const MAX_USES: usize = 64;

fn drop_true_assertion(rewriter: &mut Rewriter<'_, '_>, op: Matched<AssertOp>) -> Result<()> {
    let holds = fold::uniform(rewriter, op.view(rewriter).arg()) == Some(true);
    if holds { rewriter.erase_op(op.id()) } else { Ok(()) }
}

fn has_one_way_in(block: Block<'_>) -> bool {
    block.uses().nth(1).is_none() && block.uses().next().is_some()
}

fn merge_with_successor(rewriter: &mut Rewriter<'_, '_>, op: Matched<BranchOp>) -> Result<()> {
    let branch = op.view(rewriter);
    let (Some(from), to) = (branch.block(), rewriter.block(branch.dest())) else { return Ok(()) };
    // A chain merges from its head, so that each op moves once.
    let is_mid_chain =
        has_one_way_in(from) && from.uses().all(|it| BranchOp::cast(rewriter.op(it.op)).is_some());
    let is_circular = branch.operands().iter().any(|&it| rewriter.value_block(it) == Some(to));
    if !has_one_way_in(to) || is_mid_chain || is_circular {
        return Ok(());
    }
    let (from, to, arguments) = (from.id(), to.id(), branch.operands().to_vec());
    rewriter.erase_op(op.id())?;
    rewriter.merge_blocks(to, from, &arguments)
}

fn decide(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let op = rewriter.op(id);
    let Some((branch, edges)) = Branch::cast(op).and_then(|it| Some((it, it.edges()?))) else {
        return Ok(());
    };
    let is_unreachable = |block: BlockId| {
        rewriter.block(block).first_op().is_some_and(|first| first.name() == "ub.unreachable")
    };
    let mut possible = edges.iter().filter(|edge| !is_unreachable(edge.0));
    let only = possible.next().filter(|&first| possible.all(|other| other == first));
    let taken = branch.taken_successor(op.constant_operand(0)).and_then(|index| edges.get(index));
    let Some(&(target, passed)) = taken.or(only) else { return Ok(()) };
    BranchOp::build(rewriter.context(), passed).successors(&[target]).create(rewriter)?;
    rewriter.erase_op(id)
}

/// Where a branch to `block` with `passed` ends up, if the block does nothing but branch on.
fn onward(module: &Module<'_>, block: BlockId, passed: &[Value]) -> Option<(BlockId, Vec<Value>)> {
    let block = module.block(block);
    let next = BranchOp::cast(block.first_op()?)?;
    let is_local = |&argument: &Value| module.users(argument).all(|user| user == next.op());
    let resolve = |&value: &Value| match module.value_def(value) {
        Some(ValueDef::Argument { block: owner, index }) if owner == block.id() => passed[index],
        _ => value,
    };
    (block.arguments().len() == passed.len() && block.arguments().iter().all(is_local))
        .then(|| (next.dest(), next.operands().iter().map(resolve).collect()))
}

fn skip_empty_blocks(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let edges = Branch::cast(rewriter.op(id)).and_then(Branch::edges).unwrap_or_default();
    let last = |&(target, passed): &(BlockId, &[Value])| {
        let path = std::iter::successors(onward(rewriter, target, passed), |it| {
            onward(rewriter, it.0, &it.1)
        });
        path.take(MAX_SKIPPED + 1).enumerate().last().filter(|it| it.0 < MAX_SKIPPED).map(|it| it.1)
    };
    let ends = Vec::from_iter(edges.iter().map(last));
    if ends.iter().all(Option::is_none) {
        return Ok(());
    }
    let new = ends
        .into_iter()
        .zip(edges)
        .map(|(end, old)| end.unwrap_or_else(|| (old.0, old.1.to_vec())));
    let (targets, lists): (Vec<_>, Vec<_>) = new.unzip();
    targets
        .into_iter()
        .enumerate()
        .for_each(|(index, target)| rewriter.set_successor(id, index, target));
    Branch::set_all_operands(rewriter, id, &lists)
}

/// In a block that only one side of a branch leads to, the condition is known.
#[cfg(feature = "arith")]
fn propagate_condition(rewriter: &mut Rewriter<'_, '_>, op: Matched<CondBranchOp>) -> Result<()> {
    use crate::dialects::arith::materialize_constant;
    let branch = op.view(rewriter);
    let condition = branch.condition();
    if branch.constant_operand(0).is_some() {
        return Ok(());
    }
    for (truth, target) in [(true, branch.true_dest()), (false, branch.false_dest())] {
        let block = rewriter.block(target);
        let is_own_loop = rewriter.op(op.id()).block() == Some(block);
        let uses = rewriter.uses(condition).take(MAX_USES);
        let inside = Vec::from_iter(uses.filter(|it| rewriter.op(it.op).block() == Some(block)));
        if inside.is_empty() || !has_one_way_in(block) || is_own_loop {
            continue;
        }
        let known =
            materialize_constant(rewriter, ir_attrs::Attr::bool(truth), ir_attrs::Type::I1)?;
        let Some(known) = known else { break };
        inside.into_iter().for_each(|it| rewriter.set_operand(it.op, it.index, known));
    }
    Ok(())
}

#[cfg(not(feature = "arith"))]
fn propagate_condition(_: &mut Rewriter<'_, '_>, _: OpId) -> Result<()> {
    Ok(())
}
