//! Building affine expressions with Rust's operators.

use std::{fmt, ops};

use super::expr::{AffineExpr, AffineOp};
use super::rules;
use crate::{Context, Error, Limit, Result};

/// An affine expression under construction: an [`AffineExpr`] together with its context.
///
/// It supports `+`, `-`, `*`, `%` (MLIR's `mod`) and negation, with another `Affine`, an
/// [`AffineExpr`] or an `i64` on the right. Each step simplifies as MLIR does. A step that passes
/// the context's limits is reported once, by [`finish`](Self::finish).
///
/// ```
/// let ctx = ir_attrs::Context::new();
/// let [row, column] = ctx.affine_dims();
/// let byte = (row * 8 + column).floor_div(2).finish()?;
/// assert_eq!(byte.display(&ctx).to_string(), "d0 * 4 + d1 floordiv 2");
/// assert_eq!(byte.evaluate(&ctx, &[3, 5], &[]), Some(14));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Affine<'c> {
    ctx: &'c Context,
    expr: Result<AffineExpr, Limit>,
}

/// What can stand for an affine expression: an [`AffineExpr`], an [`Affine`] or an `i64`. It is
/// sealed.
pub trait IntoAffine: sealed::Operand {
    /// The expression, in `ctx`.
    fn into_affine(self, ctx: &Context) -> Affine<'_>;
}

mod sealed {
    pub trait Operand {}

    impl Operand for super::AffineExpr {}
    impl Operand for super::Affine<'_> {}
    impl Operand for i64 {}
}

impl IntoAffine for AffineExpr {
    #[inline]
    fn into_affine(self, ctx: &Context) -> Affine<'_> {
        Affine::new(ctx, Ok(self))
    }
}

impl IntoAffine for i64 {
    #[inline]
    fn into_affine(self, ctx: &Context) -> Affine<'_> {
        Affine::new(ctx, Ok(AffineExpr::constant(ctx, self)))
    }
}

impl IntoAffine for Affine<'_> {
    #[inline]
    fn into_affine(self, ctx: &Context) -> Affine<'_> {
        Affine::new(ctx, self.expr)
    }
}

impl Context {
    /// Starts building on an expression or a constant.
    #[inline]
    pub fn affine(&self, start: impl IntoAffine) -> Affine<'_> {
        start.into_affine(self)
    }

    /// The first `N` dimensions, to build on.
    #[doc(alias = "bindDims")]
    pub fn affine_dims<const N: usize>(&self) -> [Affine<'_>; N] {
        std::array::from_fn(|position| self.affine(AffineExpr::dim(position as u32)))
    }

    /// The first `N` symbols, to build on.
    #[doc(alias = "bindSymbols")]
    pub fn affine_symbols<const N: usize>(&self) -> [Affine<'_>; N] {
        std::array::from_fn(|position| self.affine(AffineExpr::symbol(position as u32)))
    }
}

impl<'c> Affine<'c> {
    #[inline]
    pub(super) fn new(ctx: &'c Context, expr: Result<AffineExpr, Limit>) -> Self {
        Self { ctx, expr }
    }

    /// `self op rhs`.
    #[doc(alias = "getAffineBinaryOpExpr")]
    pub fn binary(self, op: AffineOp, rhs: impl IntoAffine) -> Self {
        match (self.expr, rhs.into_affine(self.ctx).expr) {
            (Ok(lhs), Ok(rhs)) => rules::combine(self.ctx, op, lhs, rhs),
            (Err(error), _) | (_, Err(error)) => Self::new(self.ctx, Err(error)),
        }
    }

    /// The quotient, rounded towards negative infinity.
    #[doc(alias = "floorDiv")]
    pub fn floor_div(self, divisor: impl IntoAffine) -> Self {
        self.binary(AffineOp::FloorDiv, divisor)
    }

    /// The quotient, rounded towards positive infinity.
    #[doc(alias = "ceilDiv")]
    pub fn ceil_div(self, divisor: impl IntoAffine) -> Self {
        self.binary(AffineOp::CeilDiv, divisor)
    }

    /// The finished expression.
    ///
    /// # Errors
    /// If some step was deeper or larger than the context's limits allow.
    #[inline]
    pub fn finish(self) -> Result<AffineExpr> {
        self.expr.map_err(|limit| {
            let (limits, terms) = (self.ctx.limits(), self.ctx.limits().max_chain_length());
            let error = Error::limit(limit, limits);
            if limit == Limit::Depth && terms > limits.max_depth {
                return Error::new(
                    error.kind(),
                    format!("{}, or a sum that of {terms} terms", error.message()),
                );
            }
            error
        })
    }

    /// The finished expression, for callers that fall back on another when it is too large.
    pub(super) fn ok(self) -> Option<AffineExpr> {
        self.expr.ok()
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident),*) => {$(
        impl<T: IntoAffine> ops::$trait<T> for Affine<'_> {
            type Output = Self;

            fn $method(self, rhs: T) -> Self {
                self.binary(AffineOp::$op, rhs)
            }
        }
    )*};
}
operators!(Add add Add, Mul mul Mul, Rem rem Mod);

impl ops::Neg for Affine<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl<T: IntoAffine> ops::Sub<T> for Affine<'_> {
    type Output = Self;

    fn sub(self, rhs: T) -> Self {
        self.binary(AffineOp::Add, -rhs.into_affine(self.ctx))
    }
}

impl fmt::Debug for Affine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.expr {
            Ok(expr) => write!(f, "Affine({})", expr.display(self.ctx)),
            Err(error) => write!(f, "Affine({error:?})"),
        }
    }
}
