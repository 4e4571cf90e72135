//! Conditionals that are decided, empty, or the same as their neighbour.

use ir_attrs::Result;

use crate::dialects::scf::*;
use crate::{Block, InsertPoint, Matched, Op, OpId, Region, Rewriter, Value, fold};

/// Replaces `op` by what its region at `index` does, which has at most one block.
fn take_region(rewriter: &mut Rewriter<'_, '_>, op: OpId, index: usize) -> Result<()> {
    match rewriter.op(op).region(index).entry().map(Block::id) {
        Some(block) => rewriter.replace_by_block(op, block, &[]),
        None => rewriter.erase_op(op),
    }
}

pub(super) fn decide_if(rewriter: &mut Rewriter<'_, '_>, op: Matched<IfOp>) -> Result<()> {
    let truth = fold::uniform::<bool>(rewriter, op.view(rewriter).condition());
    truth.map_or(Ok(()), |truth| take_region(rewriter, op.id(), usize::from(!truth)))
}

pub(super) fn decide_switch(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<IndexSwitchOp>,
) -> Result<()> {
    let switch = op.view(rewriter);
    let (cases, selector) = (switch.cases()?, switch.constant_operand(0));
    let selector = selector.and_then(|it| it.as_i64(switch.context()));
    if selector.is_none() && !cases.is_empty() {
        return Ok(());
    }
    let case = cases.iter().position(|&case| Some(case) == selector);
    take_region(rewriter, op.id(), case.map_or(0, |case| case + 1))
}

pub(super) fn inline_region(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<ExecuteRegionOp>,
) -> Result<()> {
    let execute = op.view(rewriter);
    let region = execute.region();
    let yields = region.entry().and_then(Block::last_op).and_then(YieldOp::cast).is_some();
    if execute.no_inline()? || !region.has_one_block() || !yields {
        return Ok(());
    }
    take_region(rewriter, op.id(), 0)
}

/// Whether the region has nothing but its terminator.
pub(super) fn is_bare(region: Region<'_>) -> bool {
    region.ops().nth(1).is_none()
}

pub(super) fn yielded(region: Region<'_>) -> &[Value] {
    region.entry().and_then(Block::last_op).map_or(&[], Op::operands)
}

pub(super) fn drop_empty_else(rewriter: &mut Rewriter<'_, '_>, op: Matched<IfOp>) -> Result<()> {
    let view = op.view(rewriter);
    let is_idle = view.results().is_empty() && is_bare(view.else_region());
    match view.else_region().entry().filter(|_| is_idle).map(Block::id) {
        Some(block) => rewriter.erase_block(block),
        None => Ok(()),
    }
}

/// Each join lists all results anew, so this keeps a long row of them linear.
const MAX_JOINED_RESULTS: usize = 32;

/// Makes one of two neighbours that test the same value. The first takes in the second, so a long
/// row of them moves each op once.
pub(super) fn join_with_previous(rewriter: &mut Rewriter<'_, '_>, op: Matched<IfOp>) -> Result<()> {
    let second = op.view(rewriter);
    let is_alike = |first: &IfOp<'_>| {
        first.condition() == second.condition()
            && first.results().len() + second.results().len() <= MAX_JOINED_RESULTS
            && first.discardable_attributes() == second.discardable_attributes()
    };
    let Some(first) = second.prev().and_then(IfOp::cast).filter(is_alike) else { return Ok(()) };
    let (ctx, condition, first, second) =
        (rewriter.context(), first.condition(), first.id(), op.id());
    let mut yields = [Vec::new(), Vec::new()];
    for (side, values) in yields.iter_mut().enumerate() {
        // Inside the second, a result of the first is what the same side has yielded.
        let earlier = yielded(rewriter.op(first).region(side)).to_vec();
        let inside = rewriter.op(second).region(side).ops().flat_map(Op::walk);
        let uses =
            inside.flat_map(|user| (0..user.operands().len()).map(move |index| (user, index)));
        let known =
            uses.filter_map(|(user, index)| match rewriter.value_def(user.operand(index))? {
                crate::ValueDef::Result { op, index: result } if op == first => {
                    Some((user.id(), index, earlier[result]))
                }
                _ => None,
            });
        for (user, index, value) in Vec::from_iter(known) {
            rewriter.set_operand(user, index, value);
        }
        *values = [&earlier, yielded(rewriter.op(second).region(side))].concat();
    }
    let old = [first, second].map(|op| rewriter.op(op).results().to_vec()).concat();
    let types = Vec::from_iter(rewriter.types_of(&old));
    let regions = [rewriter.create_region(), rewriter.create_region()];
    for (side, (region, values)) in regions.into_iter().zip(yields).enumerate() {
        let blocks = [first, second].map(|op| rewriter.op(op).region(side).entry().map(Block::id));
        let mut blocks = blocks.into_iter().flatten();
        let Some(kept) = blocks.next() else { continue };
        rewriter.append_block(region, kept)?;
        for later in blocks {
            let end = rewriter.block(kept).last_op().map(Op::id);
            end.map_or(Ok(()), |end| rewriter.erase_op(end))?;
            rewriter.inline_block(later, InsertPoint::End(kept), &[])?;
        }
        let end = rewriter.block(kept).last_op().map(Op::id);
        end.into_iter().for_each(|end| rewriter.set_operands(end, &values));
    }
    let attributes = rewriter.op(first).discardable_attributes();
    let new =
        IfOp::build(ctx, condition).result_types(&types).regions(&regions).create(rewriter)?;
    for entry in attributes.entries(ctx) {
        rewriter.set_attribute(new, entry.name, entry.value)?;
    }
    let pairs = Vec::from_iter(old.into_iter().zip(rewriter.op(new).results().iter().copied()));
    rewriter.replace_values(&pairs);
    rewriter.erase_op(second)?;
    rewriter.erase_op(first)
}
