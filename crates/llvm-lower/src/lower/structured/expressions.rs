//! Affine expressions as `arith` ops.

use ir_attrs::{AffineExpr, AffineExprView, AffineMap, AffineOp, Error, Result};
use ir_ops::dialects::arith::{
    AddIOp, CmpIOp, CmpIPredicate, DivSIOp, IntegerOverflowFlags, MulIOp, RemSIOp, SelectOp,
    SubIOp, constant_index,
};
use ir_ops::{Rewriter, Value};
use smallvec::{SmallVec, smallvec};

use crate::lower::Values;

/// The value of each result of `map`.
pub(super) fn expand_map(
    at: &mut Rewriter<'_, '_>,
    map: AffineMap,
    operands: &[Value],
) -> Result<Values> {
    let ctx = at.context();
    map.results(ctx).iter().map(|&expr| expand(at, expr, map.dim_count(ctx), operands)).collect()
}

/// `operands` has `dims` dimensions, and then the symbols.
pub(super) fn expand(
    at: &mut Rewriter<'_, '_>,
    expr: AffineExpr,
    dims: u32,
    operands: &[Value],
) -> Result<Value> {
    let ctx = at.context();
    let operand = |position: u32| {
        operands
            .get(position as usize)
            .copied()
            .ok_or_else(|| Error::invalid("an input is missing"))
    };
    // A sum may have thousands of terms, so it is followed down its left side in a loop.
    let (mut innermost, mut steps): (_, SmallVec<[_; 8]>) = (expr, smallvec![]);
    let mut value = loop {
        match innermost.view(ctx) {
            AffineExprView::Dim(position) => break operand(position)?,
            AffineExprView::Symbol(position) => break operand(dims + position)?,
            AffineExprView::Constant(constant) => break constant_index(at, constant)?,
            AffineExprView::Binary(op, lhs, rhs) => {
                steps.push((op, rhs));
                innermost = lhs;
            }
        }
    };
    for (op, rhs) in steps.into_iter().rev() {
        let divides = !matches!(op, AffineOp::Add | AffineOp::Mul);
        if let Some(divisor @ ..=0) = rhs.as_constant(ctx).filter(|_| divides) {
            return Err(Error::invalid(format!("it divides by {divisor}, which is not positive")));
        }
        let rhs = expand(at, rhs, dims, operands)?;
        value = binary(at, op, value, rhs)?;
    }
    Ok(value)
}

/// A divisor is positive.
pub(super) fn binary(
    at: &mut Rewriter<'_, '_>,
    op: AffineOp,
    lhs: Value,
    rhs: Value,
) -> Result<Value> {
    let ctx = at.context();
    match op {
        AffineOp::Add => AddIOp::build(ctx, lhs, rhs).value(at),
        AffineOp::Mul => MulIOp::build(ctx, lhs, rhs)
            .set(MulIOp::OVERFLOW_FLAGS, IntegerOverflowFlags::NSW)
            .value(at),
        AffineOp::Mod => {
            let remainder = RemSIOp::build(ctx, lhs, rhs).value(at)?;
            let zero = constant_index(at, 0)?;
            let is_negative = CmpIOp::build(ctx, remainder, zero, CmpIPredicate::Slt).value(at)?;
            let raised = AddIOp::build(ctx, remainder, rhs).value(at)?;
            SelectOp::build(ctx, is_negative, raised, remainder).value(at)
        }
        // For a negative `a`, `floor(a / b) = -1 - (-1 - a) / b`.
        AffineOp::FloorDiv => {
            let (zero, minus_one) = (constant_index(at, 0)?, constant_index(at, -1)?);
            let is_negative = CmpIOp::build(ctx, lhs, zero, CmpIPredicate::Slt).value(at)?;
            let mirror = |at: &mut Rewriter<'_, '_>, value| {
                let mirrored = SubIOp::build(at.context(), minus_one, value).value(at)?;
                SelectOp::build(at.context(), is_negative, mirrored, value).value(at)
            };
            let dividend = mirror(at, lhs)?;
            let quotient = DivSIOp::build(ctx, dividend, rhs).value(at)?;
            mirror(at, quotient)
        }
        // Division rounds towards zero, so only a positive remainder calls for one more.
        AffineOp::CeilDiv => {
            let (zero, one) = (constant_index(at, 0)?, constant_index(at, 1)?);
            let quotient = DivSIOp::build(ctx, lhs, rhs).value(at)?;
            let remainder = RemSIOp::build(ctx, lhs, rhs).value(at)?;
            let is_short = CmpIOp::build(ctx, remainder, zero, CmpIPredicate::Sgt).value(at)?;
            let raised = AddIOp::build(ctx, quotient, one).value(at)?;
            SelectOp::build(ctx, is_short, raised, quotient).value(at)
        }
    }
}
