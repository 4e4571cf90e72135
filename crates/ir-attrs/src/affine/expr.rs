//! The affine expression handle: its storage, its recorded facts, and walks over it.

use smallvec::SmallVec;

use super::build::Affine;
use crate::context::{Extent, Handle, Tag, hash_of, leaf_handle};
use crate::{Context, Limit, Result};

/// An integer expression over dimensions and symbols, such as `d0 * 4 + s0`.
///
/// Build one with [`Affine`]. Equal expressions are equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AffineExpr(pub(crate) Handle);

/// The outermost level of an [`AffineExpr`].
///
/// A sum leans to the left, and may have [thousands](crate::Limits::max_chain_length) of terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AffineExprView {
    /// The dimension at this position.
    Dim(u32),
    /// The symbol at this position.
    Symbol(u32),
    /// A number.
    Constant(i64),
    /// An operator with its left and right operands.
    Binary(AffineOp, AffineExpr, AffineExpr),
}

/// An operator of affine expressions. A difference is a sum with a multiple of -1.
#[doc(alias = "AffineExprKind")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`.
    Add,
    /// `*`.
    Mul,
    /// `mod`, which is never negative.
    Mod,
    /// `floordiv`.
    FloorDiv,
    /// `ceildiv`.
    CeilDiv,
}

impl AffineOp {
    /// Whether a map may hold this operator, given which of its sides have no dimensions.
    pub(super) fn is_affine(self, lhs_is_symbolic: bool, rhs_is_symbolic: bool) -> bool {
        self == Self::Add || rhs_is_symbolic || self == Self::Mul && lhs_is_symbolic
    }

    /// The operator as it is written.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Mul => "*",
            Self::Mod => "mod",
            Self::FloorDiv => "floordiv",
            Self::CeilDiv => "ceildiv",
        }
    }

    /// `lhs op rhs`; `None` on overflow, division by zero, or a modulus that is not positive.
    #[inline]
    pub fn apply(self, lhs: i64, rhs: i64) -> Option<i64> {
        match self {
            Self::Add => lhs.checked_add(rhs),
            Self::Mul => lhs.checked_mul(rhs),
            Self::Mod => (rhs > 0).then(|| lhs.rem_euclid(rhs)),
            Self::FloorDiv | Self::CeilDiv => {
                let truncated = lhs.checked_div(rhs)?;
                let negative = (lhs < 0) != (rhs < 0);
                Some(match (self, lhs % rhs != 0, negative) {
                    (Self::FloorDiv, true, true) => truncated - 1,
                    (Self::CeilDiv, true, false) => truncated + 1,
                    _ => truncated,
                })
            }
        }
    }
}

/// A sum and its right operand.
#[derive(Clone, Copy)]
pub(crate) struct PartialSum {
    pub sum: AffineExpr,
    pub term: AffineExpr,
}

/// A constant too wide for a handle.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct WideConstant(i64);

/// A stored operator.
#[derive(PartialEq, Eq)]
pub(crate) struct Binary {
    op: AffineOp,
    lhs: AffineExpr,
    rhs: AffineExpr,
    facts: Facts,
}

/// What the rewrite rules ask of an operand, recorded so that they never walk it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Facts {
    /// Divides every value of the expression.
    divisor: u64,
    pub last_dim: Option<u32>,
    pub last_symbol: Option<u32>,
    pure: bool,
    /// The first operator with dimensions where no map may have them.
    pub non_affine: Option<AffineOp>,
}

impl Facts {
    const VARIABLE: Self =
        Self { divisor: 1, last_dim: None, last_symbol: None, pure: true, non_affine: None };

    fn of_binary(ctx: &Context, op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> Self {
        let (left, right) = (lhs.facts(ctx), rhs.facts(ctx));
        let constant = rhs.as_constant(ctx).map(i64::unsigned_abs);
        let is_affine = op.is_affine(left.last_dim.is_none(), right.last_dim.is_none());
        let (a, b) = (left.divisor, right.divisor);
        let divisor = match op {
            AffineOp::Add | AffineOp::Mod => gcd(a, b),
            AffineOp::Mul => a.checked_mul(b).unwrap_or(a.max(b)),
            AffineOp::FloorDiv | AffineOp::CeilDiv => {
                constant.filter(|&c| a.checked_rem(c) == Some(0)).map_or(1, |c| a / c)
            }
        };
        Self {
            divisor,
            last_dim: left.last_dim.max(right.last_dim),
            last_symbol: left.last_symbol.max(right.last_symbol),
            pure: left.pure && right.pure && (op == AffineOp::Add || constant.is_some()),
            non_affine: left.non_affine.or(right.non_affine).or((!is_affine).then_some(op)),
        }
    }
}

pub(super) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

const UNUSED_BITS: u32 = 64 - Handle::PAYLOAD_BITS;

impl AffineExpr {
    /// The constant 0.
    pub const ZERO: Self = Self(Handle::inline(Tag::AffineConstant, 0));

    /// The dimension at `position`: `d0`, `d1` and so on.
    #[doc(alias = "getAffineDimExpr")]
    #[inline]
    pub const fn dim(position: u32) -> Self {
        Self(Handle::inline(Tag::AffineDim, position as u64))
    }

    /// The symbol at `position`: `s0`, `s1` and so on.
    #[doc(alias = "getAffineSymbolExpr")]
    #[inline]
    pub const fn symbol(position: u32) -> Self {
        Self(Handle::inline(Tag::AffineSymbol, position as u64))
    }

    /// A number.
    #[doc(alias = "getAffineConstantExpr")]
    #[inline]
    pub fn constant(ctx: &Context, value: i64) -> Self {
        if value << UNUSED_BITS >> UNUSED_BITS == value {
            return Self(Handle::inline(Tag::AffineConstant, value as u64));
        }
        Self(leaf_handle(ctx.intern_value(WideConstant(value), |_| Ok(Extent::leaf(20)))))
    }

    /// `lhs op rhs` with no rewriting.
    pub(super) fn binary_verbatim(
        ctx: &Context,
        op: AffineOp,
        lhs: Self,
        rhs: Self,
    ) -> Result<Self, Limit> {
        let hash = hash_of(&(op, lhs, rhs));
        if let Some(handle) = ctx.find(hash, |b: &Binary| (b.op, b.lhs, b.rhs) == (op, lhs, rhs)) {
            return Ok(Self(handle));
        }
        // Walks expand shared operands, so here even the larger operand counts towards the size.
        let (left, right) = (ctx.extent(lhs.0), ctx.extent(rhs.0));
        let facts = Facts::of_binary(ctx, op, lhs, rhs);
        // Walks take the terms of a sum in a loop, wherever a map can hold it.
        let is_chain =
            op == AffineOp::Add && facts.non_affine.is_none() && lhs.operands(ctx, op).is_some();
        let depth = if is_chain { left.depth.linked() } else { left.depth.nested() };
        let depth = depth.max(right.depth.nested());
        let size = left.size.saturating_add(right.size).saturating_add(3);
        if !depth.fits(ctx.limits()) {
            return Err(Limit::Depth);
        }
        if size >= ctx.limits().max_expanded_size {
            return Err(Limit::ExpandedSize);
        }
        let binary = Binary { op, lhs, rhs, facts };
        Ok(Self(leaf_handle(ctx.insert(hash, binary, Extent { depth, size, ..Extent::INLINE }))))
    }

    /// The outermost level.
    #[inline]
    pub fn view(self, ctx: &Context) -> AffineExprView {
        if let Some(position) = self.as_dim() {
            AffineExprView::Dim(position)
        } else if let Some(position) = self.as_symbol() {
            AffineExprView::Symbol(position)
        } else if let Some(value) = self.as_constant(ctx) {
            AffineExprView::Constant(value)
        } else {
            let binary: &Binary = ctx.resolve(self.0);
            AffineExprView::Binary(binary.op, binary.lhs, binary.rhs)
        }
    }

    /// The position, if this is a lone dimension.
    #[inline]
    pub fn as_dim(self) -> Option<u32> {
        self.0.is(Tag::AffineDim).then_some(self.0.payload() as u32)
    }

    /// The position, if this is a lone symbol.
    #[inline]
    pub fn as_symbol(self) -> Option<u32> {
        self.0.is(Tag::AffineSymbol).then_some(self.0.payload() as u32)
    }

    /// The value, if this is a constant.
    #[inline]
    pub fn as_constant(self, ctx: &Context) -> Option<i64> {
        self.0.is(Tag::AffineConstant).then(|| match self.0.is_inline() {
            true => (self.0.payload() as i64) << UNUSED_BITS >> UNUSED_BITS,
            false => ctx.resolve::<WideConstant>(self.0).0,
        })
    }

    /// The two operands, if the outermost operator is `op`.
    #[inline]
    pub(super) fn operands(self, ctx: &Context, op: AffineOp) -> Option<(Self, Self)> {
        let binary = ctx.try_resolve::<Binary>(self.0)?;
        (binary.op == op).then_some((binary.lhs, binary.rhs))
    }

    /// Takes `(a + b) + c` apart with no recursion: `a`, then each longer sum with its last term.
    pub(crate) fn partial_sums(self, ctx: &Context) -> (Self, SmallVec<[PartialSum; 6]>) {
        let (mut first, mut sums) = (self, SmallVec::new());
        while let Some((rest, term)) = first.operands(ctx, AffineOp::Add) {
            sums.push(PartialSum { sum: first, term });
            first = rest;
        }
        sums.reverse();
        (first, sums)
    }

    /// The parts of `x op constant`.
    #[inline]
    pub(super) fn with_constant(self, ctx: &Context, op: AffineOp) -> Option<(Self, i64)> {
        let (lhs, rhs) = self.operands(ctx, op)?;
        Some((lhs, rhs.as_constant(ctx)?))
    }

    #[inline]
    pub(super) fn facts(self, ctx: &Context) -> Facts {
        match ctx.try_resolve::<Binary>(self.0) {
            Some(binary) => binary.facts,
            None => Facts {
                divisor: self.as_constant(ctx).map_or(1, i64::unsigned_abs),
                last_dim: self.as_dim(),
                last_symbol: self.as_symbol(),
                ..Facts::VARIABLE
            },
        }
    }

    /// Whether it has no dimensions.
    #[doc(alias = "isSymbolicOrConstant")]
    #[inline]
    pub fn is_symbolic(self, ctx: &Context) -> bool {
        self.facts(ctx).last_dim.is_none()
    }

    /// Whether a map can hold it: every divisor, and every factor but one, is free of dimensions.
    pub fn is_semi_affine(self, ctx: &Context) -> bool {
        self.facts(ctx).non_affine.is_none()
    }

    /// Whether it multiplies and divides by constants only.
    #[doc(alias = "isPureAffine")]
    pub fn is_pure_affine(self, ctx: &Context) -> bool {
        self.facts(ctx).pure
    }

    /// The largest number that its form shows to divide all of its values; 0 for the constant 0.
    #[doc(alias = "getLargestKnownDivisor")]
    pub fn known_divisor(self, ctx: &Context) -> u64 {
        self.facts(ctx).divisor
    }

    /// Whether its form shows all of its values to be multiples of `factor`.
    #[doc(alias = "isMultipleOf")]
    pub fn is_multiple_of(self, ctx: &Context, factor: i64) -> bool {
        self.known_divisor(ctx).is_multiple_of(factor.unsigned_abs())
    }

    /// Calls `visit` on every subexpression, operands first.
    pub fn walk(self, ctx: &Context, mut visit: impl FnMut(AffineExpr)) {
        self.walk_with(ctx, &mut visit);
    }

    fn walk_with(self, ctx: &Context, visit: &mut impl FnMut(AffineExpr)) {
        if !matches!(self.view(ctx), AffineExprView::Binary(..)) {
            return visit(self);
        }
        let (first, sums) = self.partial_sums(ctx);
        if let AffineExprView::Binary(_, lhs, rhs) = first.view(ctx) {
            lhs.walk_with(ctx, visit);
            rhs.walk_with(ctx, visit);
        }
        visit(first);
        for PartialSum { sum, term } in sums {
            term.walk_with(ctx, visit);
            visit(sum);
        }
    }

    /// The value at a point. `None` if the point lacks a position that is used, on overflow, on
    /// division by zero, and for a modulus that is not positive.
    #[doc(alias = "constantFold")]
    pub fn evaluate(self, ctx: &Context, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self.view(ctx) {
            AffineExprView::Dim(position) => dims.get(position as usize).copied(),
            AffineExprView::Symbol(position) => symbols.get(position as usize).copied(),
            AffineExprView::Constant(value) => Some(value),
            AffineExprView::Binary(AffineOp::Add, ..) => {
                let (first, sums) = self.partial_sums(ctx);
                let mut total = first.evaluate(ctx, dims, symbols)?;
                for next in sums {
                    total = total.checked_add(next.term.evaluate(ctx, dims, symbols)?)?;
                }
                Some(total)
            }
            AffineExprView::Binary(op, lhs, rhs) => {
                op.apply(lhs.evaluate(ctx, dims, symbols)?, rhs.evaluate(ctx, dims, symbols)?)
            }
        }
    }

    /// Replaces dimensions and symbols by position, all at once. Those past the end of a list stay.
    ///
    /// # Errors
    /// If the result is deeper or larger than the context's limits allow.
    #[doc(alias = "replaceDimsAndSymbols")]
    pub fn substitute(self, ctx: &Context, dims: &[Self], symbols: &[Self]) -> Result<Self> {
        self.replace(ctx, |expr| match (expr.as_dim(), expr.as_symbol()) {
            (Some(position), _) => dims.get(position as usize).copied(),
            (_, Some(position)) => symbols.get(position as usize).copied(),
            _ => None,
        })
    }

    /// Replaces each outermost subexpression for which `replacement` gives an expression.
    ///
    /// # Errors
    /// If the result is deeper or larger than the context's limits allow.
    pub fn replace(
        self,
        ctx: &Context,
        mut replacement: impl FnMut(Self) -> Option<Self>,
    ) -> Result<Self> {
        self.replace_with(ctx, &mut replacement)
    }

    fn replace_with(
        self,
        ctx: &Context,
        replacement: &mut impl FnMut(Self) -> Option<Self>,
    ) -> Result<Self> {
        // Left operands are followed in a loop, as a sum may be long.
        let (mut above, mut expr) = (SmallVec::<[_; 6]>::new(), self);
        let mut left = loop {
            if let Some(replaced) = replacement(expr) {
                break replaced;
            }
            let AffineExprView::Binary(op, lhs, rhs) = expr.view(ctx) else { break expr };
            above.push((expr, op, lhs, rhs));
            expr = lhs;
        };
        while let Some((whole, op, lhs, rhs)) = above.pop() {
            let right = rhs.replace_with(ctx, replacement)?;
            left = if (left, right) == (lhs, rhs) {
                whole
            } else {
                Affine::new(ctx, Ok(left)).binary(op, right).finish()?
            };
        }
        Ok(left)
    }
}
