//! The local rewrites applied whenever two expressions are combined.
//!
//! They decide the printed form, so their order matters. A rewrite whose constants would overflow
//! is skipped. Recursion follows the operands, whose depth is limited; the terms of a sum are taken
//! in a loop.

use smallvec::SmallVec;

use super::build::Affine;
use super::expr::{AffineExpr, AffineExprView as View, AffineOp};
use crate::Context;

/// `lhs op rhs`, rewritten where a rule applies.
pub(super) fn combine(ctx: &Context, op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> Affine<'_> {
    let rules = Rules(ctx);
    if let Some(rewritten) = rules.rewrite(op, lhs, rhs) {
        return rewritten;
    }
    let commutes = matches!(op, AffineOp::Add | AffineOp::Mul);
    let swap = commutes && variable_order(lhs).zip(variable_order(rhs)).is_some_and(|(l, r)| l > r);
    if swap { rules.verbatim(op, rhs, lhs) } else { rules.verbatim(op, lhs, rhs) }
}

/// Dimensions come before symbols, and each in order of position.
fn variable_order(expr: AffineExpr) -> Option<(bool, u32)> {
    expr.as_dim().map(|dim| (false, dim)).or(expr.as_symbol().map(|symbol| (true, symbol)))
}

#[derive(Clone, Copy)]
struct Rules<'c>(&'c Context);

impl<'c> Rules<'c> {
    fn of(self, expr: AffineExpr) -> Affine<'c> {
        self.0.affine(expr)
    }

    fn verbatim(self, op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> Affine<'c> {
        Affine::new(self.0, AffineExpr::binary_verbatim(self.0, op, lhs, rhs))
    }

    fn rewrite(self, op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> Option<Affine<'c>> {
        let constant = rhs.as_constant(self.0);
        if let (Some(a), Some(b)) = (lhs.as_constant(self.0), constant) {
            return op.apply(a, b).map(|value| self.0.affine(value));
        }
        match op {
            AffineOp::Add => self.add(lhs, rhs),
            AffineOp::Mul => self.multiply(lhs, rhs),
            AffineOp::FloorDiv | AffineOp::CeilDiv => self.divide(op, lhs, constant?),
            AffineOp::Mod => self.remainder(lhs, constant?),
        }
    }

    /// Constants go to the right of everything, and symbols to the right of dimensions.
    fn belongs_on_the_right(self, lhs: AffineExpr, rhs: AffineExpr) -> bool {
        lhs.as_constant(self.0).is_some() || (lhs.is_symbolic(self.0) && !rhs.is_symbolic(self.0))
    }

    /// Splits `x * c` into its parts; anything else is `x * 1`.
    fn scaled(self, expr: AffineExpr) -> (AffineExpr, i64) {
        expr.with_constant(self.0, AffineOp::Mul).unwrap_or((expr, 1))
    }

    fn add(self, lhs: AffineExpr, rhs: AffineExpr) -> Option<Affine<'c>> {
        if self.belongs_on_the_right(lhs, rhs) {
            return Some(self.of(rhs) + lhs);
        }
        if rhs == AffineExpr::ZERO {
            return Some(self.of(lhs));
        }
        let trailing = lhs.with_constant(self.0, AffineOp::Add);
        if let (Some((rest, a)), Some(b)) = (trailing, rhs.as_constant(self.0)) {
            return Some(self.of(rest) + a.checked_add(b)?);
        }
        let ((left, a), (right, b)) = (self.scaled(lhs), self.scaled(rhs));
        if left == right {
            return Some(self.of(left) * a.checked_add(b)?);
        }
        if let Some((rest, constant)) = trailing {
            return Some(self.of(rest) + rhs + constant);
        }
        self.subtract_quotient(lhs, rhs)
    }

    /// Recognises `x - (x floordiv q) * q` as `x mod q`.
    fn subtract_quotient(self, lhs: AffineExpr, rhs: AffineExpr) -> Option<Affine<'c>> {
        let ctx = self.0;
        let (term, factor) = rhs.operands(ctx, AffineOp::Mul)?;
        let factor = factor.as_constant(ctx);
        if let (Some((quotient, q)), Some(-1)) = (term.operands(ctx, AffineOp::Mul), factor) {
            let matches = quotient.operands(ctx, AffineOp::FloorDiv) == Some((lhs, q));
            let undefined = q.as_constant(ctx).is_some_and(|q| q < 1);
            return (matches && !undefined).then(|| self.of(lhs) % q);
        }
        let (dividend, q) = term.operands(ctx, AffineOp::FloorDiv)?;
        if dividend == lhs && q.as_constant(ctx).is_some_and(|q| q > 0 && factor == Some(-q)) {
            return Some(self.of(lhs) % q);
        }
        let (rest, last) = lhs.operands(ctx, AffineOp::Add)?;
        Some(self.of(rest) + self.rewrite(AffineOp::Add, last, rhs)?)
    }

    fn multiply(self, lhs: AffineExpr, rhs: AffineExpr) -> Option<Affine<'c>> {
        if !lhs.is_symbolic(self.0) && !rhs.is_symbolic(self.0) {
            return None;
        }
        if self.belongs_on_the_right(lhs, rhs) {
            return Some(self.of(rhs) * lhs);
        }
        match (rhs.as_constant(self.0), lhs.with_constant(self.0, AffineOp::Mul)) {
            (Some(0), _) => Some(self.of(rhs)),
            (Some(1), _) => Some(self.of(lhs)),
            (Some(b), Some((rest, a))) => Some(self.of(rest) * a.checked_mul(b)?),
            (None, Some((rest, a))) => Some(self.of(rest) * rhs * a),
            (_, None) => None,
        }
    }

    fn divide(self, op: AffineOp, lhs: AffineExpr, divisor: i64) -> Option<Affine<'c>> {
        let ctx = self.0;
        match (divisor, lhs.view(ctx)) {
            (0, _) => None,
            (1, _) => Some(self.of(lhs)),
            (_, View::Binary(AffineOp::Mul, rest, factor)) => {
                let factor = factor.as_constant(ctx)?;
                (factor.checked_rem(divisor)? == 0).then(|| self.of(rest) * (factor / divisor))
            }
            (_, View::Binary(AffineOp::Add, ..)) if op == AffineOp::FloorDiv => {
                self.divide_terms(lhs, divisor)
            }
            _ => None,
        }
    }

    /// Divides the sides of a sum apart, for as long as one of them is a multiple of the divisor.
    fn divide_terms(self, mut sum: AffineExpr, divisor: i64) -> Option<Affine<'c>> {
        let splits = |&(a, b): &(AffineExpr, AffineExpr)| {
            a.is_multiple_of(self.0, divisor) || b.is_multiple_of(self.0, divisor)
        };
        let mut terms = SmallVec::<[AffineExpr; 6]>::new();
        while let Some((rest, term)) = sum.operands(self.0, AffineOp::Add).filter(splits) {
            terms.push(term);
            sum = rest;
        }
        if terms.is_empty() {
            return None;
        }
        let quotient = |expr| self.of(expr).floor_div(divisor);
        Some(terms.iter().rfold(quotient(sum), |total, &term| total + quotient(term)))
    }

    fn remainder(self, lhs: AffineExpr, modulus: i64) -> Option<Affine<'c>> {
        if modulus < 1 {
            return None;
        }
        if lhs.is_multiple_of(self.0, modulus) {
            return Some(self.of(AffineExpr::ZERO));
        }
        let mut kept = self.same_remainder(lhs, modulus)?;
        while let Some(part) = self.same_remainder(kept, modulus) {
            kept = part;
        }
        Some(self.of(kept) % modulus)
    }

    /// An operand of `expr` that leaves the remainder that it does.
    fn same_remainder(self, expr: AffineExpr, modulus: i64) -> Option<AffineExpr> {
        let ctx = self.0;
        match expr.view(ctx) {
            View::Binary(AffineOp::Add, a, b) if a.is_multiple_of(ctx, modulus) => Some(b),
            View::Binary(AffineOp::Add, a, b) if b.is_multiple_of(ctx, modulus) => Some(a),
            View::Binary(AffineOp::Mod, a, inner) => {
                inner.as_constant(ctx).filter(|c| *c > 0 && c % modulus == 0).map(|_| a)
            }
            _ => None,
        }
    }
}
