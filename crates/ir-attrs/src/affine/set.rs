//! Integer sets.

use super::expr::AffineExpr;
use super::map::Inputs;
use crate::context::{Handle, Tag, hash_of};
use crate::{Attr, Context, Result};

/// The points that meet a list of affine constraints.
///
/// ```
/// let ctx = ir_attrs::Context::new();
/// let even_below = ctx.parse_integer_set("(i)[n] : (i <= n - 1, i mod 2 == 0)")?;
/// assert_eq!(even_below.contains(&ctx, &[4], &[5]), Some(true));
/// assert_eq!(even_below.contains(&ctx, &[6], &[5]), Some(false));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "IntegerSetAttr")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet(pub(crate) Handle);

/// One condition of an [`IntegerSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineConstraint {
    /// `expr == 0`.
    Zero(AffineExpr),
    /// `expr >= 0`.
    NonNegative(AffineExpr),
}

impl AffineConstraint {
    /// The expression that is compared with zero.
    pub fn expr(self) -> AffineExpr {
        let (Self::Zero(expr) | Self::NonNegative(expr)) = self;
        expr
    }
}

#[derive(PartialEq, Eq)]
pub(crate) struct IntegerSetData {
    pub(super) inputs: Inputs,
    pub(super) constraints: Box<[AffineConstraint]>,
}

impl Context {
    /// The set over `dims` dimensions and `symbols` symbols. No constraints at all become `0 == 0`.
    ///
    /// # Errors
    /// If a constraint uses a dimension or symbol beyond those.
    pub fn integer_set(
        &self,
        dims: u32,
        symbols: u32,
        constraints: &[AffineConstraint],
    ) -> Result<IntegerSet> {
        const ALWAYS: &[AffineConstraint] = &[AffineConstraint::Zero(AffineExpr::ZERO)];
        let constraints = if constraints.is_empty() { ALWAYS } else { constraints };
        let inputs = Inputs { dims, symbols };
        let matches =
            |set: &IntegerSetData| set.inputs == inputs && *set.constraints == *constraints;
        let make = || {
            let extent = inputs.check(self, constraints.iter().map(|c| c.expr()))?;
            Ok((IntegerSetData { inputs, constraints: constraints.into() }, extent))
        };
        self.intern(hash_of(&(inputs, constraints)), matches, make).map(IntegerSet)
    }
}

impl IntegerSet {
    pub(super) fn data(self, ctx: &Context) -> &IntegerSetData {
        ctx.resolve(self.0)
    }

    /// How many dimensions a point has.
    pub fn dim_count(self, ctx: &Context) -> u32 {
        self.data(ctx).inputs.dims
    }

    /// How many symbols the set depends on.
    pub fn symbol_count(self, ctx: &Context) -> u32 {
        self.data(ctx).inputs.symbols
    }

    /// The conditions, all of which a point must meet.
    pub fn constraints(self, ctx: &Context) -> &[AffineConstraint] {
        &self.data(ctx).constraints
    }

    /// Whether the point is in the set, or `None` if a constraint has no value there.
    pub fn contains(self, ctx: &Context, dims: &[i64], symbols: &[i64]) -> Option<bool> {
        self.constraints(ctx).iter().try_fold(true, |inside, constraint| {
            let value = constraint.expr().evaluate(ctx, dims, symbols)?;
            let met = match constraint {
                AffineConstraint::Zero(_) => value == 0,
                AffineConstraint::NonNegative(_) => value >= 0,
            };
            Some(inside && met)
        })
    }
}

impl From<IntegerSet> for Attr {
    #[inline]
    fn from(set: IntegerSet) -> Self {
        Self(set.0)
    }
}

impl Attr {
    /// This attribute, if it is an integer set.
    #[inline]
    pub fn as_integer_set(self) -> Option<IntegerSet> {
        self.0.is(Tag::IntegerSet).then_some(IntegerSet(self.0))
    }
}
