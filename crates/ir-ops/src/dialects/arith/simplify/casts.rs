//! Folds of casts, and chains of casts that become one.

use ir_attrs::{Attr, Float, FloatFormat, Result, Type, WideInt};

use crate::dialects::arith::*;
use crate::dialects::integers::{NARROW_INDEX, element_width, poison, resized_constant};
use crate::fold::{self, Folded};
use crate::{Matched, Op, OpId, OpState, Rewriter, Value};

fn element(op: Op<'_>, ty: Type) -> Type {
    ty.element_type_or_self(op.context())
}

/// The op that defines the one operand of `op`.
fn producer(op: Op<'_>) -> Option<Op<'_>> {
    op.module().defining_op(op.operand(0)).filter(|&inner| inner != op && inner.info().is_some())
}

pub(super) fn fold_resize(op: Op<'_>) -> Option<Folded> {
    let (name, width) = (op.name(), element_width(op, op.result_types()[0]));
    let is_signed = matches!(name, ExtSIOp::NAME | IndexCastOp::NAME);
    resized_constant(op, is_signed).or_else(|| poison(op)).map(Folded::from).or_else(|| {
        let inner = producer(op)?;
        let is_lossless = match (inner.name(), name) {
            (ExtSIOp::NAME | ExtUIOp::NAME, TruncIOp::NAME) => true,
            (IndexCastOp::NAME | IndexCastUIOp::NAME, IndexCastOp::NAME | IndexCastUIOp::NAME) => {
                // That must hold however wide an `index` is.
                let between = element(op, op.operand_type(0)).bit_width().unwrap_or(NARROW_INDEX);
                between >= width
            }
            _ => false,
        };
        is_lossless.then(|| inner.operand(0).into())
    })
}

/// The one cast that does what `op` and the cast before it do, and its operand.
fn merged(op: Op<'_>) -> Option<(&'static str, Value)> {
    let inner = producer(op)?;
    let (first, second) = (inner.info()?.name(), op.info()?.name());
    let name = match (first, second) {
        (ExtSIOp::NAME, ExtSIOp::NAME | IndexCastOp::NAME)
        | (ExtUIOp::NAME, ExtUIOp::NAME | IndexCastUIOp::NAME)
        | (TruncIOp::NAME, TruncIOp::NAME) => second,
        (ExtUIOp::NAME, ExtSIOp::NAME) => first,
        (ExtSIOp::NAME | ExtUIOp::NAME, TruncIOp::NAME) => {
            let [from, to] =
                [inner.operand_type(0), op.result_types()[0]].map(|ty| element_width(op, ty));
            (from != to).then_some(if from < to { first } else { second })?
        }
        _ => return None,
    };
    Some((name, inner.operand(0)))
}

/// The new cast has no flags: what the second promised of its operand, it cannot of the first's.
pub(super) fn merge_resizes(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let Some((name, source)) = merged(rewriter.op(id)) else { return Ok(()) };
    let mut state = OpState::new(rewriter.context(), name);
    (state.operands, state.result_types) = (vec![source], rewriter.op(id).result_types().to_vec());
    let new = rewriter.create(state)?;
    rewriter.replace_op(id, new)
}

pub(super) fn fold_conversion(op: Op<'_>) -> Option<Attr> {
    let to = element(op, op.result_types()[0]);
    let format = to.as_float().filter(|format| format.has_ieee_specials());
    let computed = match op.name() {
        SIToFPOp::NAME => fold::elementwise(op, |[x]| Some(Float::from_signed(format?, &x))),
        UIToFPOp::NAME => fold::elementwise(op, |[x]| Some(Float::from_unsigned(format?, &x))),
        FPToSIOp::NAME => fold::elementwise(op, |[x]: [Float; 1]| x.to_signed(to.bit_width()?)),
        _ => fold::elementwise(op, |[x]: [Float; 1]| x.to_unsigned(to.bit_width()?)),
    };
    computed.or_else(|| poison(op))
}

pub(super) fn fold_float_resize(op: Op<'_>) -> Option<Folded> {
    let to = element(op, op.result_types()[0]).as_float()?;
    let mode = TruncFOp::cast(op).and_then(|it| it.roundingmode().ok()?);
    let rounds_to_nearest = mode.is_none_or(|mode| mode == RoundingMode::ToNearestEven);
    let computed = fold::elementwise(op, |[x]: [Float; 1]| {
        let new = x.convert(to);
        (new.convert(x.format()) == x || (rounds_to_nearest && to.has_ieee_specials()))
            .then_some(new)
    });
    computed.map(Folded::from).or_else(|| {
        let inner = ExtFOp::cast(producer(op)?)?;
        let between = element(op, op.operand_type(0)).as_float()?;
        // These hold every number of each narrower format.
        let is_exact = matches!(
            between,
            FloatFormat::F32 | FloatFormat::F64 | FloatFormat::F80 | FloatFormat::F128
        );
        is_exact.then(|| inner.in_().into())
    })
}

pub(super) fn fold_bitcast(op: BitcastOp<'_>) -> Option<Folded> {
    let (op, ty) = (op.op(), op.result_types()[0]);
    if op.operand_type(0) == ty {
        return Some(op.operand(0).into());
    }
    let bits = |x: Float| WideInt::from_u128(x.format().width(), x.to_bits());
    let float =
        |format, bits: u128| Some(Float::from_bits(format, bits)).filter(|it| it.to_bits() == bits);
    let computed = match element(op, ty).as_float() {
        Some(format) => fold::elementwise(op, |[x]: [WideInt; 1]| float(format, x.to_u128()?))
            .or_else(|| fold::elementwise(op, |[x]: [Float; 1]| float(format, x.to_bits()))),
        None => fold::elementwise(op, |[x]| Some(bits(x))),
    };
    computed.or_else(|| poison(op)).map(Folded::from)
}

pub(super) fn merge_bitcasts(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<BitcastOp>,
) -> Result<()> {
    if let Some(source) =
        producer(rewriter.op(op.id())).and_then(BitcastOp::cast).map(BitcastOp::in_)
    {
        rewriter.set_operand(op.id(), 0, source);
    }
    Ok(())
}
