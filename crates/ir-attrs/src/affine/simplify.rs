//! Full simplification: cancelling symbols in quotients, then collecting like terms.

use smallvec::SmallVec;

use super::build::Affine;
use super::expr::{AffineExpr, AffineExprView as View, AffineOp};
use super::flatten::{Flattener, LinearForm, Variable};
use crate::Context;

impl AffineExpr {
    /// Collects like terms, and reduces quotients and remainders to lowest terms.
    ///
    /// The value is kept wherever symbolic divisors are positive, which MLIR requires of them. An
    /// expression whose simplified form would overflow or pass the limits comes back as it is.
    ///
    /// ```
    /// let ctx = ir_attrs::Context::new();
    /// let [i, j] = ctx.affine_dims();
    /// let expr = (i.floor_div(4) * 4 + j + i % 4).finish()?;
    /// assert_eq!(expr.simplify(&ctx).display(&ctx).to_string(), "d0 + d1");
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    #[doc(alias = "simplifyAffineExpr")]
    #[must_use]
    pub fn simplify(self, ctx: &Context) -> Self {
        if !matches!(self.view(ctx), View::Binary(..)) {
            return self;
        }
        if is_collected(ctx, self) {
            debug_assert!(collect_terms(ctx, self).is_none_or(|collected| collected == self));
            return self;
        }
        let expr = if self.is_pure_affine(ctx) { None } else { cancel_symbols(ctx, self) };
        let expr = expr.unwrap_or(self);
        collect_terms(ctx, expr).unwrap_or(expr)
    }
}

/// Whether `expr` is a sum of multiples of distinct variables in their order, and maybe a constant.
/// Most index arithmetic is.
fn is_collected(ctx: &Context, expr: AffineExpr) -> bool {
    let variable_of = |term: AffineExpr| {
        let (factor, coefficient) = term.with_constant(ctx, AffineOp::Mul).unwrap_or((term, 1));
        let dim = factor.as_dim().map(Variable::Dim);
        dim.or(factor.as_symbol().map(Variable::Symbol)).filter(|_| coefficient != 0)
    };
    let mut rest = expr.with_constant(ctx, AffineOp::Add).map_or(expr, |(sum, _)| sum);
    let mut bound = Variable::Local(0);
    while let Some((earlier, term)) = rest.operands(ctx, AffineOp::Add) {
        match variable_of(term) {
            Some(variable) if variable < bound => (rest, bound) = (earlier, variable),
            _ => return false,
        }
    }
    variable_of(rest).is_some_and(|variable| variable < bound)
}

fn collect_terms(ctx: &Context, expr: AffineExpr) -> Option<AffineExpr> {
    let mut flattener = Flattener::new(ctx);
    let mut form = flattener.flatten(expr)?;
    let plain = flattener.sum(&form).ok()?;
    if plain == expr || expr.is_pure_affine(ctx) {
        return Some(plain);
    }
    order_by_position(ctx, &flattener, &mut form);
    flattener.sum(&form).ok()
}

/// Where a term of a semi-affine sum goes among those about the same position.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Dim,
    /// A dimension and a constant; later terms go first.
    DimAndConstant(std::cmp::Reverse<usize>),
    DimAndVariable(u32),
    /// A symbol, alone or with another operand, in order of appearance.
    Symbol(usize),
}

/// Semi-affine sums group their terms by the position of the leading dimension or symbol. Terms
/// with nested operands go last.
fn order_by_position(ctx: &Context, flattener: &Flattener<'_>, form: &mut LinearForm) {
    let place = |index: usize, variable: Variable| match variable {
        Variable::Dim(position) => Some((position, Rank::Dim)),
        Variable::Symbol(position) => Some((position, Rank::Symbol(index))),
        Variable::Local(_) => {
            let View::Binary(_, lhs, rhs) = flattener.expr(variable).view(ctx) else { return None };
            match (lhs.view(ctx), rhs.view(ctx)) {
                (_, View::Binary(..)) => None,
                (View::Dim(d), View::Constant(_)) => {
                    Some((d, Rank::DimAndConstant(std::cmp::Reverse(index))))
                }
                (View::Dim(d), View::Symbol(p) | View::Dim(p)) => {
                    Some((d, Rank::DimAndVariable(p)))
                }
                (View::Symbol(s), _) => Some((s, Rank::Symbol(index))),
                _ => None,
            }
        }
    };
    let terms = form.terms.iter().enumerate();
    let mut placed: Vec<_> = terms.map(|(index, &term)| (place(index, term.0), term)).collect();
    placed.sort_by(|(a, _), (b, _)| (a.is_none(), a).cmp(&(b.is_none(), b)));
    form.terms = placed.into_iter().map(|(_, term)| term).collect();
}

/// Carries out divisions by a symbol that the dividend has as a factor, from the leaves up.
fn cancel_symbols(ctx: &Context, expr: AffineExpr) -> Option<AffineExpr> {
    let View::Binary(op, lhs, rhs) = expr.view(ctx) else { return Some(expr) };
    if op == AffineOp::Add {
        let (first, sums) = expr.partial_sums(ctx);
        let mut total = ctx.affine(cancel_symbols(ctx, first)?);
        for next in sums {
            total = total + cancel_symbols(ctx, next.term)?;
        }
        return total.ok();
    }
    let (left, right) = (cancel_symbols(ctx, lhs)?, cancel_symbols(ctx, rhs)?);
    let by_symbol = |dividend| right.as_symbol().and_then(|_| quotient(ctx, op, dividend, right));
    let cancelled = match op {
        AffineOp::Add | AffineOp::Mul => None,
        AffineOp::Mod => {
            let exact = is_rounded_down_to(ctx, left, right) || by_symbol(lhs).is_some();
            exact.then(|| ctx.affine(0))
        }
        AffineOp::FloorDiv | AffineOp::CeilDiv => by_symbol(lhs).and_then(|_| by_symbol(left)),
    };
    cancelled.unwrap_or_else(|| ctx.affine(left).binary(op, right)).ok()
}

/// `expr op symbol` without the division, where one can be had.
fn quotient(
    ctx: &Context,
    op: AffineOp,
    expr: AffineExpr,
    symbol: AffineExpr,
) -> Option<Affine<'_>> {
    divide_out(ctx, Some(op).filter(|&op| op != AffineOp::Mod), expr, symbol).map(|q| q.value)
}

struct Quotient<'c> {
    value: Affine<'c>,
    /// Whether nothing was rounded away.
    exact: bool,
}

/// Divides by a symbol, exactly or, if given, with the rounding of that kind of division.
fn divide_out(
    ctx: &Context,
    rounding: Option<AffineOp>,
    expr: AffineExpr,
    symbol: AffineExpr,
) -> Option<Quotient<'_>> {
    let exact = |value| Some(Quotient { value, exact: true });
    let divide = |rounding, operand| divide_out(ctx, rounding, operand, symbol);
    match expr.view(ctx) {
        View::Constant(0) => exact(ctx.affine(0)),
        _ if expr == symbol => exact(ctx.affine(1)),
        View::Binary(AffineOp::Add, ..) => {
            let (first, sums) = expr.partial_sums(ctx);
            let mut total = divide(rounding, first)?;
            for next in sums {
                let term = divide(rounding, next.term)?;
                // Two remainders together could carry.
                if !total.exact && !term.exact {
                    return None;
                }
                total =
                    Quotient { value: total.value + term.value, exact: total.exact && term.exact };
            }
            Some(total)
        }
        View::Binary(AffineOp::Mul, a, b) => match divide(None, a) {
            Some(a) => exact(a.value * b),
            None => exact(ctx.affine(a) * divide(None, b)?.value),
        },
        View::Binary(AffineOp::Mod, a, b) => exact(divide(None, a)?.value % divide(None, b)?.value),
        // Divisions that round the same way commute, unless the inner one turns the sign.
        View::Binary(op, a, b) if Some(op) == rounding => {
            let a = divide(rounding, a)?;
            (a.exact || b.as_constant(ctx).is_none_or(|b| b > 0))
                .then(|| Quotient { value: a.value.binary(op, b), exact: false })
        }
        _ => None,
    }
}

/// Whether `expr` has the form `x - x mod step`, with the terms of `x` in any order.
fn is_rounded_down_to(ctx: &Context, expr: AffineExpr, step: AffineExpr) -> bool {
    let mut terms = SmallVec::<[AffineExpr; 8]>::new();
    let mut pending: SmallVec<[AffineExpr; 8]> = smallvec::smallvec![expr];
    while let Some(next) = pending.pop() {
        match next.operands(ctx, AffineOp::Add) {
            Some((lhs, rhs)) => pending.extend([rhs, lhs]),
            None => terms.push(next),
        }
    }
    // Each try flattens the whole sum, so a sum of many remainders gets only the first few.
    const TRIES: usize = 8;
    let remainders = terms.iter().enumerate().filter_map(|(at, term)| {
        let (remainder, factor) = term.with_constant(ctx, AffineOp::Mul)?;
        let (x, modulus) = remainder.operands(ctx, AffineOp::Mod)?;
        (factor == -1 && modulus == step).then_some((at, x))
    });
    remainders.take(TRIES).any(|(at, x)| {
        let others = terms.iter().enumerate().filter(|&(other, _)| other != at);
        let difference = others.fold(ctx.affine(0), |sum, (_, &term)| sum + term) - x;
        difference.ok().and_then(|expr| collect_terms(ctx, expr)) == Some(AffineExpr::ZERO)
    })
}
