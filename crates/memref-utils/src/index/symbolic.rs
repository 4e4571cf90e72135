//! Indices as affine expressions.

use ir_attrs::{AffineExpr, AffineOp, Context};
use smallvec::{SmallVec, smallvec};

use super::error::{IndexError, Result};
use super::{IndexAlgebra, Integers};

/// Arithmetic on affine expressions over symbols, folded as it goes.
///
/// No affine expression is a maximum, so each maximum gets a symbol of its own: see
/// [`Symbolic::maximum`].
///
/// ```
/// use memref_utils::index::{self, IndexAlgebra, Symbolic};
///
/// let ctx = ir_attrs::Context::new();
/// let mut algebra = Symbolic::new(&ctx);
/// let sizes = [algebra.symbol(), algebra.symbol(), algebra.constant(4)];
/// let strides = index::suffix_products(&mut algebra, &sizes)?;
/// assert_eq!(strides[0].display(&ctx).to_string(), "s1 * 4");
/// assert_eq!(algebra.evaluate(strides[0], &[9, 5]), Some(20));
/// # Ok::<(), index::IndexError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Symbolic<'c> {
    ctx: &'c Context,
    /// For each symbol, the expressions of which it is the greatest. An input has none.
    symbols: Vec<SmallVec<[AffineExpr; 2]>>,
}

impl<'c> Symbolic<'c> {
    /// An algebra with no symbols yet.
    pub fn new(ctx: &'c Context) -> Self {
        Self { ctx, symbols: Vec::new() }
    }

    /// A new unknown.
    pub fn symbol(&mut self) -> AffineExpr {
        self.define(SmallVec::new())
    }

    /// If `expr` is the symbol of a maximum, the expressions of which it is the greatest.
    pub fn maximum(&self, expr: AffineExpr) -> Option<&[AffineExpr]> {
        let parts = self.symbols.get(expr.as_symbol()? as usize)?;
        (!parts.is_empty()).then_some(parts)
    }

    /// The value of `expr`, given that of each unknown in the order in which they were made.
    /// `None` if one is missing or the arithmetic fails.
    pub fn evaluate(&self, expr: AffineExpr, unknowns: &[i64]) -> Option<i64> {
        let (mut unknowns, mut values) = (unknowns.iter(), Vec::with_capacity(self.symbols.len()));
        for parts in &self.symbols {
            let start = if parts.is_empty() { *unknowns.next()? } else { i64::MIN };
            let greater = |best: i64, part: &AffineExpr| {
                Some(best.max(part.evaluate(self.ctx, &[], &values)?))
            };
            values.push(parts.iter().try_fold(start, greater)?);
        }
        expr.evaluate(self.ctx, &[], &values)
    }

    #[cfg(feature = "ops")]
    pub(super) fn context(&self) -> &'c Context {
        self.ctx
    }

    #[cfg(feature = "ops")]
    pub(super) fn symbol_count(&self) -> usize {
        self.symbols.len()
    }

    #[cfg(feature = "ops")]
    pub(super) fn clear(&mut self) {
        self.symbols.clear();
    }

    pub(super) fn define(&mut self, parts: SmallVec<[AffineExpr; 2]>) -> AffineExpr {
        self.symbols.push(parts);
        AffineExpr::symbol(self.symbols.len() as u32 - 1)
    }
}

impl IndexAlgebra for Symbolic<'_> {
    type Index = AffineExpr;

    #[inline]
    fn constant(&mut self, value: i64) -> AffineExpr {
        AffineExpr::constant(self.ctx, value)
    }

    #[inline]
    fn known(&self, index: AffineExpr) -> Option<i64> {
        index.as_constant(self.ctx)
    }

    fn binary(&mut self, op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> Result<AffineExpr> {
        use AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
        match (self.known(lhs), op, self.known(rhs)) {
            (Some(lhs), _, Some(rhs)) => Integers.binary(op, lhs, rhs).map(|n| self.constant(n)),
            (_, FloorDiv | CeilDiv | Mod, Some(divisor @ ..=0)) => {
                Err(IndexError::Divisor(divisor))
            }
            (Some(0), Add, _) | (Some(1), Mul, _) => Ok(rhs),
            (_, Add, Some(0)) | (_, Mul | FloorDiv | CeilDiv, Some(1)) => Ok(lhs),
            (Some(0), _, _) | (_, Mul, Some(0)) | (_, Mod, Some(1)) => Ok(AffineExpr::ZERO),
            _ => self.ctx.affine(lhs).binary(op, rhs).finish().map_err(|_| IndexError::TooLarge),
        }
    }

    fn max(&mut self, lhs: AffineExpr, rhs: AffineExpr) -> Result<AffineExpr> {
        if let Some((lhs, rhs)) = self.known(lhs).zip(self.known(rhs)) {
            return Ok(self.constant(lhs.max(rhs)));
        }
        if lhs == rhs {
            return Ok(lhs);
        }
        // Short runs of maxima become one.
        let short = self.maximum(lhs).filter(|parts| parts.len() < 16);
        let mut parts = short.map_or(smallvec![lhs], SmallVec::from_slice);
        parts.push(rhs);
        Ok(self.define(parts))
    }
}
