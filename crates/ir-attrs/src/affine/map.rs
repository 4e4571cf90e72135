//! Affine maps.

use smallvec::SmallVec;

use super::expr::AffineExpr;
use crate::context::{Extent, Handle, Tag, hash_of};
use crate::{Attr, Context, Error, Result};

/// A function from dimensions and symbols to a list of affine expressions.
///
/// ```
/// let ctx = ir_attrs::Context::new();
/// let [i, j] = ctx.affine_dims();
/// let row_major = ctx.affine_map(2, 0, &[(i * 8 + j).finish()?])?;
/// let transpose = ctx.parse_affine_map("(i, j) -> (j, i)")?;
/// let column_major = row_major.compose(&ctx, transpose)?;
/// assert_eq!(column_major.display(&ctx).to_string(), "(d0, d1) -> (d1 * 8 + d0)");
/// assert_eq!(column_major.evaluate(&ctx, &[1, 2], &[]), Some(vec![17]));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "AffineMapAttr")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap(pub(crate) Handle);

/// How many dimensions and symbols a map or set takes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Inputs {
    pub dims: u32,
    pub symbols: u32,
}

impl Inputs {
    /// Checks that `exprs` are affine in these inputs, and measures the map or set that they make.
    pub fn check(
        self,
        ctx: &Context,
        exprs: impl Iterator<Item = AffineExpr> + Clone,
    ) -> Result<Extent> {
        for facts in exprs.clone().map(|expr| expr.facts(ctx)) {
            if let Some(op) = facts.non_affine {
                return Err(super::parse::not_affine(op));
            }
            let uses = [("d", facts.last_dim, self.dims), ("s", facts.last_symbol, self.symbols)];
            for (prefix, last, count) in uses {
                if let Some(position) = last.filter(|&position| position >= count) {
                    let message = format!("{prefix}{position} is used, but is not an input");
                    return Err(Error::invalid(message));
                }
            }
        }
        let declarations = (u64::from(self.dims) + u64::from(self.symbols)) * 4;
        if declarations > u64::from(ctx.limits().max_expanded_size) {
            return Err(Error::limit(crate::Limit::ExpandedSize, ctx.limits()));
        }
        Ok(ctx.measure(20 + declarations as usize, exprs.map(|expr| expr.0))?.named())
    }
}

#[derive(PartialEq, Eq)]
pub(crate) struct AffineMapData {
    pub(super) inputs: Inputs,
    pub(super) results: Box<[AffineExpr]>,
}

pub(super) type Exprs = SmallVec<[AffineExpr; 8]>;

impl Context {
    /// The map from `dims` dimensions and `symbols` symbols to `results`.
    ///
    /// # Errors
    /// If a result uses a dimension or symbol beyond those, multiplies two dimensions or divides
    /// by one.
    pub fn affine_map(&self, dims: u32, symbols: u32, results: &[AffineExpr]) -> Result<AffineMap> {
        let inputs = Inputs { dims, symbols };
        let matches = |map: &AffineMapData| map.inputs == inputs && *map.results == *results;
        let make = || {
            let extent = inputs.check(self, results.iter().copied())?;
            Ok((AffineMapData { inputs, results: results.into() }, extent))
        };
        self.intern(hash_of(&(inputs, results)), matches, make).map(AffineMap)
    }

    /// The map that gives back its `dims` dimensions.
    #[doc(alias = "getMultiDimIdentityMap")]
    pub fn identity_map(&self, dims: u32) -> Result<AffineMap> {
        Inputs { dims, symbols: 0 }.check(self, std::iter::empty())?;
        self.affine_map(dims, 0, &(0..dims).map(AffineExpr::dim).collect::<Exprs>())
    }

    /// The map with no inputs and one constant result.
    #[doc(alias = "getConstantMap")]
    pub fn constant_map(&self, value: i64) -> Result<AffineMap> {
        self.affine_map(0, 0, &[AffineExpr::constant(self, value)])
    }
}

impl AffineMap {
    #[inline]
    pub(super) fn data(self, ctx: &Context) -> &AffineMapData {
        ctx.resolve(self.0)
    }

    /// How many dimensions it takes.
    #[doc(alias = "getNumDims")]
    #[inline]
    pub fn dim_count(self, ctx: &Context) -> u32 {
        self.data(ctx).inputs.dims
    }

    /// How many symbols it takes.
    #[doc(alias = "getNumSymbols")]
    #[inline]
    pub fn symbol_count(self, ctx: &Context) -> u32 {
        self.data(ctx).inputs.symbols
    }

    /// How many dimensions and symbols it takes together.
    #[doc(alias = "getNumInputs")]
    #[inline]
    pub fn input_count(self, ctx: &Context) -> usize {
        let Inputs { dims, symbols } = self.data(ctx).inputs;
        dims as usize + symbols as usize
    }

    /// The expressions that it gives.
    #[inline]
    pub fn results(self, ctx: &Context) -> &[AffineExpr] {
        &self.data(ctx).results
    }

    /// Whether it gives back its dimensions in order. Unused symbols don't matter.
    pub fn is_identity(self, ctx: &Context) -> bool {
        let map = self.data(ctx);
        map.results.iter().copied().eq((0..map.inputs.dims).map(AffineExpr::dim))
    }

    /// Whether it has no symbols and gives each dimension exactly once.
    pub fn is_permutation(self, ctx: &Context) -> bool {
        let map = self.data(ctx);
        let mut positions: SmallVec<[_; 8]> = map.results.iter().map(|e| e.as_dim()).collect();
        positions.sort_unstable();
        map.inputs.symbols == 0 && positions.into_iter().eq((0..map.inputs.dims).map(Some))
    }

    /// The results at a point, or `None` if one has no value there: see [`AffineExpr::evaluate`].
    #[doc(alias = "constantFold")]
    pub fn evaluate(self, ctx: &Context, dims: &[i64], symbols: &[i64]) -> Option<Vec<i64>> {
        self.results(ctx).iter().map(|result| result.evaluate(ctx, dims, symbols)).collect()
    }

    /// The map that applies `inner` and then `self`. It takes the dimensions of `inner`, then the
    /// symbols of `self`, then those of `inner`.
    ///
    /// # Errors
    /// Unless `inner` has one result for each dimension of `self`, and the outcome is within limits.
    pub fn compose(self, ctx: &Context, inner: Self) -> Result<Self> {
        let (outer, inner) = (self.data(ctx), inner.data(ctx));
        let (wanted, given) = (outer.inputs.dims, inner.results.len());
        if wanted as usize != given {
            let message = format!("a map of {wanted} dimensions cannot take {given} results");
            return Err(Error::invalid(message));
        }
        // Each count is below a quarter of the size limit, so the sums fit.
        let shift = outer.inputs.symbols;
        let mut shifted = |expr: AffineExpr| Some(AffineExpr::symbol(expr.as_symbol()? + shift));
        let dims = inner.results.iter().map(|result| result.replace(ctx, &mut shifted));
        let dims = dims.collect::<Result<Exprs>>()?;
        let results = outer.results.iter().map(|result| result.substitute(ctx, &dims, &[]));
        let results = results.collect::<Result<Exprs>>()?;
        ctx.affine_map(inner.inputs.dims, shift + inner.inputs.symbols, &results)
    }

    /// The map with [`AffineExpr::simplify`] applied to each result.
    #[doc(alias = "simplifyAffineMap")]
    #[must_use]
    pub fn simplify(self, ctx: &Context) -> Self {
        let map = self.data(ctx);
        let results: Exprs = map.results.iter().map(|result| result.simplify(ctx)).collect();
        ctx.affine_map(map.inputs.dims, map.inputs.symbols, &results).unwrap_or(self)
    }
}

impl From<AffineMap> for Attr {
    #[inline]
    fn from(map: AffineMap) -> Self {
        Self(map.0)
    }
}

impl Attr {
    /// This attribute, if it is an affine map.
    #[inline]
    pub fn as_affine_map(self) -> Option<AffineMap> {
        self.0.is(Tag::AffineMap).then_some(AffineMap(self.0))
    }
}
