//! Making masks, and the ops that run under one.

use ir_attrs::{Error, Result, Type};
use ir_dialects::llvm::ICmpPredicate;
use ir_dialects::vector::*;
use ir_ops::{Matched, OpId, Value};

use super::{reductions, transfers};
use crate::lower::Values;
use crate::lower::patterns::{Lowering, Patterns, flat_parts, require_flat};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(constant_mask).add(masked).add_for(&[CreateMaskOp::DEF], |l, op| {
        let (operands, ty) = flat_parts(l, op)?;
        first_lanes(l, ty, operands[0])
    });
}

/// A mask with the length of `like`, in which the first `count` lanes are set.
pub(super) fn first_lanes(l: &mut Lowering<'_, '_, '_>, like: Type, count: Value) -> Result<Value> {
    let (lanes, count) = (l.lane_numbers(like)?, l.splat(count, like)?);
    l.compare(ICmpPredicate::Slt, lanes, count)
}

fn constant_mask(l: &mut Lowering<'_, '_, '_>, op: Matched<ConstantMaskOp>) -> Result<Value> {
    let (_, ty) = flat_parts(l, op.id())?;
    let (count, (length, _)) =
        (op.view(l).mask_dim_sizes()?.first().copied().unwrap_or(0), l.lane_count(ty));
    // A scalable mask is one of these two.
    if count == 0 || count == length {
        return l.int(ty, (count != 0).into());
    }
    l.constant(l.ctx.dense_elements(ty, &Vec::from_iter((0..length).map(|lane| lane < count)))?)
}

fn masked(l: &mut Lowering<'_, '_, '_>, op: Matched<MaskOp>) -> Result<Values> {
    let view = op.view(l);
    let (mask, passthru, inner) =
        (view.mask(), view.passthru(), view.masked_op().map(|op| op.id()));
    let Some(inner) = inner else {
        let end = view.mask_region().ops().last();
        return Ok(end.map_or(Values::new(), |end| end.operands().into()));
    };
    let (mask, passthru) = (l.converted(mask)?, passthru.map(|it| l.converted(it)).transpose()?);
    require_flat(l, l.value_type(mask))?;
    let result = under_mask(l, inner, mask)?;
    match result.zip(passthru) {
        Some((result, passthru)) => Ok([l.select(mask, result, passthru)?][..].into()),
        None => Ok(result.into_iter().collect()),
    }
}

fn under_mask(l: &mut Lowering<'_, '_, '_>, id: OpId, mask: Value) -> Result<Option<Value>> {
    let (op, mask) = (l.op(id), Some(mask));
    if let Some(read) = Matched::cast(op) {
        transfers::read(l, read, mask).map(Some)
    } else if let Some(write) = Matched::cast(op) {
        transfers::write(l, write, mask).map(|()| None)
    } else if let Some(reduction) = Matched::cast(op) {
        reductions::reduce(l, reduction, mask).map(Some)
    } else if let Some(reduction) = Matched::cast(op) {
        reductions::reduce_dims(l, reduction, mask).map(Some)
    } else if let Some(contraction) = Matched::cast(op) {
        reductions::contract(l, contraction, mask).map(Some)
    } else {
        Err(Error::invalid(format!("it masks `{}`, which is no transfer or reduction", op.name())))
    }
}
