//! Folds of float ops. Each holds for NaNs, infinities and both zeros, unless a flag rules them out.

use std::cmp::Ordering;

use ir_attrs::{Attr, Float, Result};

use crate::dialects::arith::*;
use crate::dialects::integers::poison;
use crate::fold::{self, Folded};
use crate::{Op, OpId, Rewriter};

/// Formats that lack infinities leave open what an overflow or an invalid operation gives.
fn if_defined(result: Float, exact: f64) -> Option<Float> {
    (result.format().has_ieee_specials() || result.to_f64() == exact).then_some(result)
}

pub(super) fn fold_arithmetic(op: Op<'_>) -> Option<Folded> {
    let constant = op.constant_operand(1)?;
    let (x, y, name) = (op.operand(0), op.operand(1), op.name());
    if let Some(c) = fold::uniform::<Float>(op.module(), y) {
        let is_one = c.compare(1f32.into()) == Some(Ordering::Equal);
        let ignores_specials = || {
            let flags = MulFOp::cast(op).and_then(|it| it.fastmath().ok());
            flags.is_some_and(|flags| flags.contains(FastMathFlags::NNAN | FastMathFlags::NSZ))
        };
        match name {
            AddFOp::NAME if c.is_zero() && c.is_negative() => return Some(x.into()),
            SubFOp::NAME if c.is_zero() && !c.is_negative() => return Some(x.into()),
            MulFOp::NAME | DivFOp::NAME if is_one => return Some(x.into()),
            MulFOp::NAME if c.is_zero() && ignores_specials() => return Some(constant.into()),
            _ => {}
        }
    }
    let computed = fold::elementwise(op, |[a, b]: [Float; 2]| {
        let (p, q) = (a.to_f64(), b.to_f64());
        match name {
            AddFOp::NAME => if_defined(a + b, p + q),
            SubFOp::NAME => if_defined(a - b, p - q),
            MulFOp::NAME => if_defined(a * b, p * q),
            DivFOp::NAME => if_defined(a / b, p / q),
            _ => if_defined(a % b, p % q),
        }
    });
    computed.or_else(|| poison(op)).map(Folded::from)
}

pub(super) fn drop_negations(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let negated = |index| rewriter.defined_by::<NegFOp>(rewriter.op(id).operand(index));
    if let (Some(lhs), Some(rhs)) = (negated(0), negated(1)) {
        let operands = [lhs.operand(), rhs.operand()];
        rewriter.set_operands(id, &operands);
    }
    Ok(())
}

pub(super) fn fold_extreme(op: Op<'_>) -> Option<Folded> {
    let (x, y) = (op.operand(0), op.operand(1));
    let is_max = matches!(op.name(), MaximumFOp::NAME | MaxNumFOp::NAME);
    let skips_nan = matches!(op.name(), MaxNumFOp::NAME | MinNumFOp::NAME);
    let never_wins = |c: Float| match skips_nan {
        true => c.is_nan(),
        false => c.is_infinite() && c.is_negative() == is_max,
    };
    if x == y || fold::uniform(op.module(), y).is_some_and(never_wins) {
        return Some(x.into());
    }
    let computed = fold::elementwise(op, |[a, b]: [Float; 2]| match () {
        _ if skips_nan && (a.is_nan() || b.is_nan()) => Some(if a.is_nan() { b } else { a }),
        // Either zero may come out at run time.
        _ if skips_nan && a.is_zero() && b.is_zero() && a != b => None,
        _ => Some(if is_max { a.maximum(b) } else { a.minimum(b) }),
    });
    computed.map(Folded::from)
}

pub(super) fn fold_negation(op: NegFOp<'_>) -> Option<Folded> {
    match op.module().defined_by::<NegFOp>(op.operand()) {
        Some(inner) => Some(inner.operand().into()),
        None => fold::elementwise(op.op(), |[x]: [Float; 1]| if_defined(-x, -x.to_f64()))
            .map(Folded::from),
    }
}

fn holds(predicate: CmpFPredicate, order: Option<Ordering>) -> bool {
    use CmpFPredicate::*;
    let Some(order) = order else {
        return matches!(predicate, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | AlwaysTrue);
    };
    match predicate {
        AlwaysFalse | Uno => false,
        AlwaysTrue | Ord => true,
        Oeq | Ueq => order.is_eq(),
        One | Une => order.is_ne(),
        Ogt | Ugt => order.is_gt(),
        Oge | Uge => order.is_ge(),
        Olt | Ult => order.is_lt(),
        Ole | Ule => order.is_le(),
    }
}

pub(super) fn fold_comparison(op: CmpFOp<'_>) -> Option<Attr> {
    let predicate = op.predicate().ok()?;
    let is_nan = |&value| fold::uniform(op.module(), value).is_some_and(Float::is_nan);
    let is_fixed = matches!(predicate, CmpFPredicate::AlwaysFalse | CmpFPredicate::AlwaysTrue);
    if is_fixed || op.operands().iter().any(is_nan) {
        return fold::splat(op.context(), op.result_types()[0], holds(predicate, None));
    }
    fold::elementwise(op.op(), |[a, b]: [Float; 2]| Some(holds(predicate, a.compare(b))))
}
