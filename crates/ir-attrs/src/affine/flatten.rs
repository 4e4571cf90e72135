//! Flattening an expression to a linear form over dimensions, symbols and local terms.

use smallvec::SmallVec;

use super::build::Affine;
use super::expr::{AffineExpr, AffineExprView as View, AffineOp, gcd};
use crate::Context;

/// What a coefficient multiplies. Terms are written out in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Variable {
    Dim(u32),
    Symbol(u32),
    /// A quotient or a non-linear term, numbered as first met.
    Local(usize),
}

/// A sum of multiples of variables, sorted and with no zero coefficient, plus a constant.
#[derive(Clone, Default)]
pub(super) struct LinearForm {
    pub terms: SmallVec<[(Variable, i64); 4]>,
    pub constant: i64,
}

impl LinearForm {
    fn variable(variable: Variable) -> Self {
        Self { terms: smallvec::smallvec![(variable, 1)], constant: 0 }
    }

    fn add_term(&mut self, variable: Variable, coefficient: i64) -> Option<()> {
        match self.terms.binary_search_by_key(&variable, |term| term.0) {
            Ok(at) => match self.terms[at].1.checked_add(coefficient)? {
                0 => _ = self.terms.remove(at),
                sum => self.terms[at].1 = sum,
            },
            Err(at) => self.terms.insert(at, (variable, coefficient)),
        }
        Some(())
    }

    fn map_coefficients(mut self, f: impl Fn(i64) -> Option<i64>) -> Option<Self> {
        for term in &mut self.terms {
            term.1 = f(term.1)?;
        }
        self.terms.retain(|term| term.1 != 0);
        self.constant = f(self.constant)?;
        Some(self)
    }

    /// Reduces `self / divisor` to lowest terms. The divisor is positive.
    fn reduce(self, divisor: i64) -> Option<(Self, i64)> {
        let coefficients = self.terms.iter().map(|term| term.1).chain([self.constant]);
        let common = coefficients.map(i64::unsigned_abs).fold(divisor.unsigned_abs(), gcd);
        let common = i64::try_from(common).ok()?;
        Some((self.map_coefficients(|c| Some(c / common))?, divisor / common))
    }
}

/// Flattens expressions, sharing their local terms.
pub(super) struct Flattener<'c> {
    ctx: &'c Context,
    locals: Vec<AffineExpr>,
    numbers: rustc_hash::FxHashMap<AffineExpr, usize>,
}

impl<'c> Flattener<'c> {
    pub fn new(ctx: &'c Context) -> Self {
        Self { ctx, locals: Vec::new(), numbers: Default::default() }
    }

    /// The linear form; `None` if it is too large, or a constant divisor is not positive.
    pub fn flatten(&mut self, expr: AffineExpr) -> Option<LinearForm> {
        match expr.view(self.ctx) {
            View::Dim(position) => Some(LinearForm::variable(Variable::Dim(position))),
            View::Symbol(position) => Some(LinearForm::variable(Variable::Symbol(position))),
            View::Constant(constant) => Some(LinearForm { constant, ..LinearForm::default() }),
            View::Binary(AffineOp::Add, ..) => {
                let (first, sums) = expr.partial_sums(self.ctx);
                let mut total = self.flatten(first)?;
                for next in sums {
                    let term = self.flatten(next.term)?;
                    total = self.combine(AffineOp::Add, total, term, None)?;
                }
                Some(total)
            }
            View::Binary(op, lhs, rhs) => {
                let (left, right) = (self.flatten(lhs)?, self.flatten(rhs)?);
                self.combine(op, left, right, rhs.as_constant(self.ctx))
            }
        }
    }

    /// `left op right`, where `constant` is the right operand if it was written as a constant.
    #[inline(never)]
    fn combine(
        &mut self,
        op: AffineOp,
        mut left: LinearForm,
        right: LinearForm,
        constant: Option<i64>,
    ) -> Option<LinearForm> {
        match (op, constant) {
            (AffineOp::Add, _) => {
                // Past this, the sum could not be written out, and merging would be quadratic.
                if left.terms.len().max(right.terms.len())
                    > self.ctx.limits().max_chain_length() as usize
                {
                    return None;
                }
                for (variable, coefficient) in right.terms {
                    left.add_term(variable, coefficient)?;
                }
                left.constant = left.constant.checked_add(right.constant)?;
                Some(left)
            }
            (_, None) => {
                let term = self.sum(&left).binary(op, self.sum(&right));
                self.local(term).map(LinearForm::variable)
            }
            (AffineOp::Mul, Some(factor)) => left.map_coefficients(|c| c.checked_mul(factor)),
            (_, Some(..=0)) => None,
            (AffineOp::Mod, Some(modulus)) => match left.clone().reduce(modulus)? {
                (_, 1) => Some(LinearForm::default()),
                (dividend, divisor) => {
                    let quotient = self.local(self.sum(&dividend).floor_div(divisor))?;
                    left.add_term(quotient, -modulus)?;
                    Some(left)
                }
            },
            (_, Some(divisor)) => match left.reduce(divisor)? {
                (quotient, 1) => Some(quotient),
                (dividend, divisor) => {
                    self.local(self.sum(&dividend).binary(op, divisor)).map(LinearForm::variable)
                }
            },
        }
    }

    fn local(&mut self, term: Affine<'_>) -> Option<Variable> {
        let term = term.ok()?;
        let number = *self.numbers.entry(term).or_insert_with(|| {
            self.locals.push(term);
            self.locals.len() - 1
        });
        Some(Variable::Local(number))
    }

    /// The expression that a variable stands for.
    pub fn expr(&self, variable: Variable) -> AffineExpr {
        match variable {
            Variable::Dim(position) => AffineExpr::dim(position),
            Variable::Symbol(position) => AffineExpr::symbol(position),
            Variable::Local(number) => self.locals[number],
        }
    }

    /// Writes a form out as an expression, with its terms in the order that they have.
    pub fn sum(&self, form: &LinearForm) -> Affine<'c> {
        let terms = form.terms.iter().map(|&(v, c)| self.ctx.affine(self.expr(v)) * c);
        terms.fold(self.ctx.affine(0), |sum, term| sum + term) + form.constant
    }
}
