//! Each `affine` op as `scf`, `arith`, `memref` and `vector` ops.

use ir_attrs::{AffineConstraint, AffineMap, AffineOp, Attr, Error, Result};
use ir_dialects::vector;
use ir_ops::def::{OpDef, OpKind, lookup_op};
use ir_ops::dialects::affine::*;
use ir_ops::dialects::arith::{
    self, AndIOp, CmpIOp, CmpIPredicate, MaxSIOp, MinSIOp, constant_index,
};
use ir_ops::dialects::scf::{ForOp, IfOp, ParallelOp, ReduceOp, ReduceReturnOp, YieldOp};
use ir_ops::syntax::index_list;
use ir_ops::{InsertPoint, Matched, Module, OpId, OpState, RegionId, Rewriter, Value};
use memref_utils::ops as memref;

use super::expressions::{binary, expand, expand_map};
use super::terminator;
use crate::lower::{Values, blame, reduction};

/// Replaces the op, unless it is a terminator or unknown. The rewriter stands before it.
pub(in crate::lower) fn lower(at: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let lower = match at.op(id).info().map_or("", |info| info.name()) {
        AffineApplyOp::NAME | AffineMinOp::NAME | AffineMaxOp::NAME => extreme_of_map,
        AffineLinearizeIndexOp::NAME => linearize,
        AffineDelinearizeIndexOp::NAME => delinearize,
        AffineLoadOp::NAME | AffineVectorLoadOp::NAME => load,
        AffineStoreOp::NAME | AffineVectorStoreOp::NAME => store,
        AffinePrefetchOp::NAME => prefetch,
        AffineDmaStartOp::NAME | AffineDmaWaitOp::NAME => transfer,
        AffineForOp::NAME => sequential_loop,
        AffineParallelOp::NAME => parallel_loop,
        AffineIfOp::NAME => conditional,
        _ => return Ok(()),
    };
    let results = lower(at, id).map_err(|error| blame(at.op(id), error))?;
    at.replace_op(id, &results)
}

fn view<'m, O: OpKind>(module: &'m Module<'m>, id: OpId) -> Result<O::View<'m>> {
    let op = Matched::<O>::cast(module.op(id));
    Ok(op.ok_or_else(|| Error::invalid("it is another kind of op"))?.view(module))
}

fn results_of(at: &Rewriter<'_, '_>, id: OpId) -> Values {
    at.op(id).results().into()
}

fn combine(at: &mut Rewriter<'_, '_>, def: &OpDef, lhs: Value, rhs: Value) -> Result<Value> {
    let info = lookup_op(at.context(), def.name);
    let mut state = OpState::of(info.ok_or_else(|| Error::invalid("`arith` is not registered"))?);
    (state.operands, state.result_types) = (vec![lhs, rhs], vec![at.value_type(lhs)]);
    at.create(state).map(|op| at.op(op).result(0))
}

fn combine_all(at: &mut Rewriter<'_, '_>, def: &OpDef, values: &[Value]) -> Result<Value> {
    let (&first, rest) =
        values.split_first().ok_or_else(|| Error::invalid("a map has no result"))?;
    rest.iter().try_fold(first, |sum, &value| combine(at, def, sum, value))
}

/// The op's own map, applied to its operands from `first` on.
fn apply_own_map(at: &mut Rewriter<'_, '_>, id: OpId, first: usize) -> Result<Values> {
    let op = at.op(id);
    let map = op.property(AffineApplyOp::MAP.as_str()).and_then(Attr::as_affine_map);
    let (map, operands) =
        (map.ok_or_else(|| op.error("has no map"))?, Values::from(&op.operands()[first..]));
    expand_map(at, map, &operands)
}

fn extreme_of_map(at: &mut Rewriter<'_, '_>, id: OpId) -> Result<Values> {
    let def = if at.op(id).name() == AffineMinOp::NAME { MinSIOp::DEF } else { MaxSIOp::DEF };
    let values = apply_own_map(at, id, 0)?;
    Ok([combine_all(at, def, &values)?][..].into())
}

/// The sizes of all of `count` dimensions but the first, which does not matter.
fn inner_sizes(
    at: &mut Rewriter<'_, '_>,
    basis: &[index_list::MixedIndex],
    count: usize,
) -> Result<Values> {
    let inner = &basis[basis.len().saturating_sub(count.saturating_sub(1))..];
    inner.iter().map(|&size| at.index_value(size)).collect()
}

fn linearize(at: &mut Rewriter<'_, '_>, id: OpId) -> Result<Values> {
    let op = view::<AffineLinearizeIndexOp>(at, id)?;
    let basis = Vec::from_iter(index_list::entries(op.static_basis()?, op.dynamic_basis()));
    let indices = op.multi_index().to_vec();
    let Some((&(mut sum), inner)) = indices.split_first() else {
        return Ok([constant_index(at, 0)?][..].into());
    };
    for (&index, size) in inner.iter().zip(inner_sizes(at, &basis, indices.len())?) {
        let scaled = binary(at, AffineOp::Mul, sum, size)?;
        sum = binary(at, AffineOp::Add, scaled, index)?;
    }
    Ok([sum][..].into())
}

fn delinearize(at: &mut Rewriter<'_, '_>, id: OpId) -> Result<Values> {
    let op = view::<AffineDelinearizeIndexOp>(at, id)?;
    let basis = Vec::from_iter(index_list::entries(op.static_basis()?, op.dynamic_basis()));
    let (mut rest, count, mut indices) = (op.linear_index(), op.multi_index().len(), Values::new());
    for size in inner_sizes(at, &basis, count)?.into_iter().rev() {
        indices.push(binary(at, AffineOp::Mod, rest, size)?);
        rest = binary(at, AffineOp::FloorDiv, rest, size)?;
    }
    indices.extend((count > 0).then_some(rest));
    indices.reverse();
    Ok(indices)
}

fn load(at: &mut Rewriter<'_, '_>, id: OpId) -> Result<Values> {
    let (ctx, indices, op) = (at.context(), apply_own_map(at, id, 1)?, at.op(id));
    let (from, ty) = (op.operand(0), op.result_types()[0]);
    let new = match op.name() {
        AffineLoadOp::NAME => memref::LoadOp::build(ctx, from, &indices).create(at)?,
        _ => vector::LoadOp::build(ctx, from, &indices).result_types(&[ty]).create(at)?,
    };
    Ok(results_of(at, new))
}

fn store(at: &mut Rewriter<'_, '_>, id: OpId) -> Result<Values> {
    let (ctx, indices, op) = (at.context(), apply_own_map(at, id, 2)?, at.op(id));
    let (value, to) = (op.operand(0), op.operand(1));
    match op.name() {
        AffineStoreOp::NAME => memref::StoreOp::build(ctx, value, to, &indices).create(at)?,
        _ => vector::StoreOp::build(ctx, value, to, &indices).create(at)?,
    };
    Ok(Values::new())
}

fn prefetch(at: &mut Rewriter<'_, '_>, id: OpId) -> Result<Values> {
    let (ctx, indices, op) =
        (at.context(), apply_own_map(at, id, 1)?, view::<AffinePrefetchOp>(at, id)?);
    let (writes, locality, is_data) = (op.is_write()?, op.locality_hint()?, op.is_data_cache()?);
    memref::PrefetchOp::build(ctx, op.memref(), &indices, writes, locality, is_data).create(at)?;
    Ok(Values::new())
}

fn transfer(at: &mut Rewriter<'_, '_>, id: OpId) -> Result<Values> {
    let ctx = at.context();
    let own = |access: DmaAccess<'_>| (access.memref, access.map, access.indices.to_vec());
    let expand = |at: &mut Rewriter<'_, '_>,
                  (memref, map, operands): (Value, AffineMap, Vec<_>)| {
        expand_map(at, map, &operands).map(|indices| [&[memref], &indices[..]].concat())
    };
    if let Some(op) = AffineDmaWaitOp::cast(at.op(id)) {
        let (tag, count) = (own(op.tag()?), op.element_count()?);
        let tag = expand(at, tag)?;
        memref::DmaWaitOp::build(ctx, tag[0], &tag[1..], count).create(at)?;
        return Ok(Values::new());
    }
    let op = view::<AffineDmaStartOp>(at, id)?;
    let [from, to, tag] = [op.source()?, op.destination()?, op.tag()?].map(own);
    let (count, stride) = (op.element_count()?, op.stride()?);
    let stride = stride.map_or(Vec::new(), |(stride, length)| vec![stride, length]);
    let operands = [expand(at, from)?, expand(at, to)?, vec![count], expand(at, tag)?, stride];
    memref::DmaStartOp::build(ctx, &operands.concat()).create(at)?;
    Ok(Values::new())
}

/// A new region with the blocks of one of the op's own.
fn take_region(at: &mut Rewriter<'_, '_>, id: OpId, region: usize) -> Result<RegionId> {
    let (old, new) = (at.op(id).region(region).id(), at.create_region());
    at.move_blocks(old, new).map(|()| new)
}

/// As [`take_region`], with an `scf.yield` at the end.
fn take_yielding_region(at: &mut Rewriter<'_, '_>, id: OpId, region: usize) -> Result<RegionId> {
    if !at.op(id).region(region).is_empty() {
        let end = terminator(at.op(id), region)?;
        let (end, values) = (end.id(), end.operands().to_vec());
        let at = &mut Rewriter::before(at, end);
        YieldOp::build(at.context(), &values).create(at)?;
        at.erase_op(end)?;
    }
    take_region(at, id, region)
}

fn sequential_loop(at: &mut Rewriter<'_, '_>, id: OpId) -> Result<Values> {
    let (ctx, op) = (at.context(), view::<AffineForOp>(at, id)?);
    let (lower, upper) = (op.lower_bound_operands().to_vec(), op.upper_bound_operands().to_vec());
    let (lower_map, upper_map, step) = (op.lower_bound_map()?, op.upper_bound_map()?, op.step()?);
    let (first, attributes) = (op.inits().to_vec(), op.discardable_attributes());
    if step < 1 {
        return Err(Error::invalid(format!("its step of {step} is not positive")));
    }
    let starts = expand_map(at, lower_map, &lower)?;
    let start = combine_all(at, MaxSIOp::DEF, &starts)?;
    let ends = expand_map(at, upper_map, &upper)?;
    let end = combine_all(at, MinSIOp::DEF, &ends)?;
    let (step, body) = (constant_index(at, step)?, take_yielding_region(at, id, 0)?);
    let new = ForOp::build(ctx, start, end, step, &first).regions(&[body]).create(at)?;
    for entry in attributes.entries(ctx) {
        at.set_attribute(new, entry.name, entry.value)?;
    }
    Ok(results_of(at, new))
}

fn conditional(at: &mut Rewriter<'_, '_>, id: OpId) -> Result<Values> {
    let (ctx, op) = (at.context(), view::<AffineIfOp>(at, id)?);
    let (set, operands) = (op.condition()?, op.op().operands().to_vec());
    let (types, zero) = (op.result_types().to_vec(), constant_index(at, 0)?);
    let mut all = None;
    for &constraint in set.constraints(ctx) {
        let value = expand(at, constraint.expr(), set.dim_count(ctx), &operands)?;
        let predicate = match constraint {
            AffineConstraint::Zero(_) => CmpIPredicate::Eq,
            AffineConstraint::NonNegative(_) => CmpIPredicate::Sge,
        };
        let holds = CmpIOp::build(ctx, value, zero, predicate).value(at)?;
        all = Some(all.map_or(Ok(holds), |all| AndIOp::build(ctx, all, holds).value(at))?);
    }
    let condition = all.map_or_else(|| arith::constant(at, Attr::TRUE), Ok)?;
    let arms = [take_yielding_region(at, id, 0)?, take_yielding_region(at, id, 1)?];
    let new = IfOp::build(ctx, condition).regions(&arms).result_types(&types).create(at)?;
    Ok(results_of(at, new))
}

/// For each of `groups`, the extreme of that many results of `map`.
fn grouped_bounds(
    at: &mut Rewriter<'_, '_>,
    extreme: &OpDef,
    (map, groups): (AffineMap, Attr),
    operands: &[Value],
) -> Result<Values> {
    let misfit = || Error::invalid("its bounds are not divided among its variables");
    let sizes = groups.as_elements(at.context()).ok_or_else(misfit)?.values::<i32>()?;
    let values = expand_map(at, map, operands)?;
    let mut rest = &values[..];
    let bound =
        |size| combine_all(at, extreme, rest.split_off(..size as usize).ok_or_else(misfit)?);
    sizes.map(bound).collect()
}

fn parallel_loop(at: &mut Rewriter<'_, '_>, id: OpId) -> Result<Values> {
    let (ctx, op) = (at.context(), view::<AffineParallelOp>(at, id)?);
    let lower = (op.lower_bounds_map()?, op.lower_bounds_groups()?);
    let upper = (op.upper_bounds_map()?, op.upper_bounds_groups()?);
    let (operands, steps) = (op.map_operands().to_vec(), op.steps()?.to_vec());
    let (kinds, types) = (op.reduction_kinds()?, op.result_types().to_vec());
    let end = terminator(op.op(), 0)?;
    let (end, body, terms) = (end.id(), end.block().map(|it| it.id()), end.operands().to_vec());

    let (lower_operands, upper_operands) =
        operands.split_at(operands.len().min(lower.0.input_count(ctx)));
    let mut starts = grouped_bounds(at, MaxSIOp::DEF, lower, lower_operands)?;
    let mut ends = grouped_bounds(at, MinSIOp::DEF, upper, upper_operands)?;
    let step = |step: &Attr| match step.as_i64(ctx) {
        Some(step @ 1..) => constant_index(at, step),
        _ => Err(Error::invalid("one of its steps is not positive")),
    };
    let mut steps = steps.iter().map(step).collect::<Result<Values>>()?;
    // An `scf.parallel` needs a variable.
    if let Some(body) = body.filter(|_| steps.is_empty()) {
        starts.push(constant_index(at, 0)?);
        ends.push(constant_index(at, 1)?);
        steps.push(ends[0]);
        at.add_argument(body, ir_attrs::Type::INDEX);
    }

    let (mut first, mut combiners) = (Values::new(), Vec::new());
    for (&kind, &ty) in kinds.iter().zip(&types) {
        first.push(arith::constant(at, reduction::identity(ctx, kind, ty)?)?);
        let (region, at) = (at.create_region(), &mut Rewriter::before(at, end));
        let block = at.start_block(region, &[ty, ty]);
        let (sum, term) = (at.block(block).arguments()[0], at.block(block).arguments()[1]);
        let sum = combine(at, reduction::combining_op(kind)?, sum, term)?;
        ReduceReturnOp::build(ctx, sum).create(at)?;
        combiners.push(region);
    }
    at.set_insertion_point(InsertPoint::Before(end));
    ReduceOp::build(ctx, &terms).regions(&combiners).create(at)?;
    at.erase_op(end)?;

    at.set_insertion_point(InsertPoint::Before(id));
    let body = take_region(at, id, 0)?;
    let new = ParallelOp::build(ctx, &starts, &ends, &steps, &first);
    let new = new.regions(&[body]).result_types(&types).create(at)?;
    Ok(results_of(at, new))
}
