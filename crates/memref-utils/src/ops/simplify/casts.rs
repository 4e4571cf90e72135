//! Casts that cancel, merge, or that their users can do without.

use ir_attrs::{Context, Dim, Result, Type};
use ir_ops::def::compatible_shapes;
use ir_ops::interfaces::MemoryAccess;
use ir_ops::{Matched, Module, Op, OpId, Rewriter, Value};

use crate::ops::*;
use crate::ranked::Ranked;

/// Whether `holds` for the sizes of two ranked types, for their strides and for their offsets.
fn compare(ctx: &Context, types: [Type; 2], holds: fn(&[Dim], &[Dim]) -> bool) -> bool {
    let [Some(a), Some(b)] = types.map(|ty| Ranked::cast(ctx, ty)) else { return false };
    let has_layouts = |(a, b): (ir_attrs::StridedLayout, ir_attrs::StridedLayout)| {
        holds(a.strides(), b.strides()) && holds(&[a.offset()], &[b.offset()])
    };
    holds(a.shape, b.shape) && a.strided().ok().zip(b.strided().ok()).is_some_and(has_layouts)
}

pub(super) fn are_compatible(ctx: &Context, a: Type, b: Type) -> bool {
    compare(ctx, [a, b], compatible_shapes)
}

/// The source of the cast that defines `value`, if its type says all that the result's does.
pub(super) fn exact_source(module: &Module<'_>, value: Value) -> Option<Value> {
    let cast = module.defined_by::<CastOp>(value)?;
    let knows_all = |from: &[Dim], to: &[Dim]| {
        from.len() == to.len()
            && from.iter().zip(to).all(|(from, to)| to.is_dynamic() || from == to)
    };
    let types = [cast.operand_type(0), cast.result_types()[0]];
    compare(module.context(), types, knows_all).then(|| cast.source())
}

/// The cast of the same kind that defines the operand of `op`.
fn previous(op: Op<'_>) -> Option<Op<'_>> {
    op.module()
        .defining_op(op.operand(0))
        .filter(|&it| it != op && it.info().is_some() && it.name() == op.name())
}

pub(super) fn fold_round_trip(op: Op<'_>) -> Option<Value> {
    let mut casts = std::iter::once(op).chain(previous(op));
    casts.find(|cast| op.result_types() == [cast.operand_type(0)]).map(|cast| cast.operand(0))
}

pub(super) fn merge(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let (ctx, op) = (rewriter.context(), rewriter.op(id));
    let is_valid = |first: &Op<'_>| {
        let (from, to) = (first.operand_type(0), op.result_types()[0]);
        let ranks = [from, to].map(|ty| Ranked::cast(ctx, ty).is_some());
        CastOp::cast(op).is_none() || ranks[0] != ranks[1] || are_compatible(ctx, from, to)
    };
    if let Some(source) = previous(op).filter(is_valid).map(|first| first.operand(0)) {
        rewriter.set_operand(id, 0, source);
    }
    Ok(())
}

/// What `user` can take in place of its operand at `index`.
fn bypassed(user: Op<'_>, index: usize) -> Option<Value> {
    let (ctx, module, operand) = (user.context(), user.module(), user.operand(index));
    let source = module.defined_by::<CastOp>(operand)?.source();
    let ranked = Ranked::cast(ctx, module.value_type(source))?;
    let is_exact = || exact_source(module, operand).is_some();
    let fits = match user.info()?.name() {
        DeallocOp::NAME | RankOp::NAME => true,
        DimOp::NAME => user.operand_type(0).as_memref(ctx)?.shape().is_none() || is_exact(),
        ExtractStridedMetadataOp::NAME => is_exact(),
        CopyOp::NAME => {
            let other = user.operand_type(1 - index).as_memref(ctx)?.shape();
            is_exact() && other.is_none_or(|other| compatible_shapes(other, ranked.shape))
        }
        _ => {
            let access = MemoryAccess::cast(user).filter(|it| it.memref() == operand)?;
            access.stored_value() != Some(operand) && access.accepts(ranked.ty) && is_exact()
        }
    };
    fits.then_some(source)
}

pub(super) fn bypass(rewriter: &mut Rewriter<'_, '_>, user: OpId) -> Result<()> {
    for index in 0..rewriter.op(user).operands().len() {
        if let Some(source) = bypassed(rewriter.op(user), index) {
            rewriter.set_operand(user, index, source);
        }
    }
    Ok(())
}

/// This reaches the accesses of other dialects.
pub(super) fn bypass_for_users(rewriter: &mut Rewriter<'_, '_>, op: Matched<CastOp>) -> Result<()> {
    let users = Vec::from_iter(rewriter.users(op.view(rewriter).dest()).map(Op::id));
    users.into_iter().try_for_each(|user| bypass(rewriter, user))
}
