//! Parallel loops as nests of `scf.for`.

use ir_attrs::Result;
use ir_ops::dialects::scf::{ForOp, ForallOp, ParallelOp, YieldOp};
use ir_ops::syntax::index_list::{self, MixedIndex};
use ir_ops::{InsertPoint, Op, OpId, Rewriter, Value};

use super::terminator;

pub(super) fn is_parallel(op: Op<'_>) -> bool {
    ParallelOp::cast(op).is_some() || ForallOp::cast(op).is_some()
}

/// The start, the end and the step of each loop.
fn ranges(op: Op<'_>) -> Result<Vec<[MixedIndex; 3]>> {
    let list = |values: &[Value]| Vec::from_iter(values.iter().map(|&value| value.into()));
    let mixed = |statics, values| Vec::from_iter(index_list::entries(statics, values));
    let [starts, ends, steps] = match (ParallelOp::cast(op), ForallOp::cast(op)) {
        (Some(op), _) => [op.lower_bound(), op.upper_bound(), op.step()].map(list),
        (_, Some(op)) if op.outputs().is_empty() => [
            mixed(op.static_lower_bound()?, op.dynamic_lower_bound()),
            mixed(op.static_upper_bound()?, op.dynamic_upper_bound()),
            mixed(op.static_step()?, op.dynamic_step()),
        ],
        _ => return Err(op.error("works on tensors, and so must be bufferized first")),
    };
    if [&starts, &ends, &steps].iter().any(|list| list.len() != op.region(0).arguments().len()) {
        return Err(op.error("needs two bounds and a step for each of its variables"));
    }
    Ok((0..steps.len()).map(|dim| [starts[dim], ends[dim], steps[dim]]).collect())
}

/// Replaces the op, and gives the outermost loop. The rewriter stands before it.
pub(super) fn to_loops(at: &mut Rewriter<'_, '_>, id: OpId) -> Result<OpId> {
    let (ctx, op) = (at.context(), at.op(id));
    let (mut ranges, end) = (ranges(op)?, terminator(op, 0)?);
    let (rank, end, body) = (ranges.len(), end.id(), op.region(0).entry().map(|it| it.id()));
    let body = body.ok_or_else(|| op.error("has no body"))?;
    let mut carried = ParallelOp::cast(op).map_or(Vec::new(), |op| op.init_vals().to_vec());
    if rank == 0 {
        ranges.push([0, 1, 1].map(MixedIndex::Static));
    }
    let values = ranges.iter().flatten().map(|&index| at.index_value(index));
    let values = values.collect::<Result<Vec<_>>>()?;

    let (mut outermost, mut variables) = (None, Vec::new());
    for &[start, end, step] in values.as_chunks().0 {
        let inner = ForOp::build(ctx, start, end, step, &carried).create(at)?;
        let (region, results) = (at.op(inner).region(0).id(), at.op(inner).results().to_vec());
        if *outermost.get_or_insert(inner) != inner {
            YieldOp::build(ctx, &results).create(at)?;
        }
        let types = Vec::from_iter(at.types_of(&[&[start], &results[..]].concat()));
        let block = at.start_block(region, &types);
        variables.push(at.block(block).arguments()[0]);
        carried = at.block(block).arguments()[1..].to_vec();
    }
    let point = at.insertion_point();
    at.inline_block(body, point, &variables[..rank])?;
    at.set_insertion_point(InsertPoint::Before(end));
    for (position, sum) in carried.iter_mut().enumerate() {
        *sum = reduce(at, end, position, *sum)?;
    }
    YieldOp::build(ctx, &carried).create(at)?;
    at.erase_op(end)?;
    let outermost = outermost.expect("there is at least one range");
    at.replace_op(id, outermost).map(|()| outermost)
}

/// Inlines one region of an `scf.reduce` ahead of it, to add that operand to `sum`.
fn reduce(at: &mut Rewriter<'_, '_>, id: OpId, position: usize, sum: Value) -> Result<Value> {
    let op = at.op(id);
    let (term, end) = (op.operand(position), terminator(op, position)?);
    let (end, block) = (end.id(), end.block().map(|it| it.id()));
    let block = block.ok_or_else(|| op.error("has an empty region"))?;
    at.inline_block(block, InsertPoint::Before(id), &[sum, term])?;
    let result = at.op(end).operand(0);
    at.erase_op(end).map(|()| result)
}
