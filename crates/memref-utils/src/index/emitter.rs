//! Indices as IR values.

use ir_attrs::{AffineExpr, AffineOp, Context, Error, Result};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Module, Rewriter};
use smallvec::SmallVec;

use super::{IndexAlgebra, IndexError, IndexList, Symbolic};

/// Arithmetic on IR values. It makes ops only for the results that [`Emitter::emit`] is given, and
/// none for constants.
///
/// ```
/// use ir_ops::Rewriter;
/// use ir_ops::syntax::index_list::MixedIndex;
/// use memref_utils::index::{self, Emitter, IndexAlgebra};
///
/// let mut ctx = ir_attrs::Context::new();
/// memref_utils::register(&mut ctx);
/// let text = r#"%n = "a.size"() : () -> index  "a.end"() : () -> ()"#;
/// let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
/// let body = module.body().unwrap();
/// let (n, end) = (body.first_op().unwrap().result(0), body.last_op().unwrap().id());
///
/// let mut emitter = Emitter::new(&ctx);
/// let sizes = emitter.inputs(&module, &[2.into(), n.into(), 3.into()]);
/// let strides = index::suffix_products(&mut emitter, &sizes)?;
/// let mut rewriter = Rewriter::before(&mut module, end);
/// assert_eq!(emitter.emit(&mut rewriter, strides[1])?, MixedIndex::Static(3));
/// emitter.emit(&mut rewriter, strides[0])?;
/// assert!(module.print(&Default::default())?.contains("affine_map<()[s0] -> (s0 * 3)>"));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Emitter<'c> {
    symbolic: Symbolic<'c>,
    /// What each symbol stands for. A maximum has a filler until it is emitted.
    values: Vec<MixedIndex>,
}

const FILLER: MixedIndex = MixedIndex::Static(0);

impl<'c> Emitter<'c> {
    /// An emitter with no inputs yet.
    pub fn new(ctx: &'c Context) -> Self {
        Self { symbolic: Symbolic::new(ctx), values: Vec::new() }
    }

    /// Forgets all inputs, and so all indices made so far.
    pub fn clear(&mut self) {
        self.symbolic.clear();
        self.values.clear();
    }

    /// The index that stands for a constant or a value of `module`.
    pub fn input(&mut self, module: &Module<'_>, index: MixedIndex) -> AffineExpr {
        if let Some(constant) = index.constant(module) {
            return self.constant(constant);
        }
        // Only recent inputs are searched, which keeps high ranks linear.
        let mut recent = self.values.iter().enumerate().rev().take(32);
        if let Some((position, _)) = recent.find(|&(_, &known)| known == index) {
            return AffineExpr::symbol(position as u32);
        }
        self.values.push(index);
        self.symbolic.symbol()
    }

    /// As [`Emitter::input`], for each entry.
    pub fn inputs(&mut self, module: &Module<'_>, list: &[MixedIndex]) -> IndexList<AffineExpr> {
        list.iter().map(|&index| self.input(module, index)).collect()
    }

    /// Makes the ops that compute `index`, at the rewriter's insertion point.
    ///
    /// # Errors
    ///
    /// If the `affine` and `arith` dialects are not registered, or `index` is not this emitter's.
    pub fn emit(
        &mut self,
        rewriter: &mut Rewriter<'_, '_>,
        index: AffineExpr,
    ) -> Result<MixedIndex> {
        if let Some(constant) = self.known(index) {
            return Ok(MixedIndex::Static(constant));
        }
        if !self.values.contains(&FILLER) {
            return self.evaluate(rewriter, index, &self.values);
        }
        let (ctx, mut values) = (self.symbolic.context(), self.values.clone());
        let count = u32::try_from(values.len()).map_err(|_| Error::from(IndexError::TooLarge))?;
        for position in self.maxima_in(index) {
            let parts = self.symbolic.maximum(AffineExpr::symbol(position)).unwrap_or_default();
            values[position as usize] =
                rewriter.affine_max(ctx.affine_map(0, count, parts)?, &values)?;
        }
        self.evaluate(rewriter, index, &values)
    }

    fn evaluate(
        &self,
        rewriter: &mut Rewriter<'_, '_>,
        index: AffineExpr,
        values: &[MixedIndex],
    ) -> Result<MixedIndex> {
        match index.as_symbol().and_then(|position| values.get(position as usize)) {
            Some(&value) => Ok(value),
            None => rewriter.affine_eval(index, values),
        }
    }

    /// The symbols of the maxima that `index` depends on, each after those that it needs.
    fn maxima_in(&self, index: AffineExpr) -> Vec<u32> {
        let mut needed = vec![false; self.values.len()];
        let mut pending: SmallVec<[AffineExpr; 8]> = SmallVec::from_slice(&[index]);
        while let Some(expr) = pending.pop() {
            expr.walk(self.symbolic.context(), &mut |part| {
                if let Some((parts, position)) = self.symbolic.maximum(part).zip(part.as_symbol())
                    && !std::mem::replace(&mut needed[position as usize], true)
                {
                    pending.extend_from_slice(parts);
                }
            });
        }
        (0..).zip(needed).filter_map(|(position, needed)| needed.then_some(position)).collect()
    }
}

impl IndexAlgebra for Emitter<'_> {
    type Index = AffineExpr;

    #[inline]
    fn constant(&mut self, value: i64) -> AffineExpr {
        self.symbolic.constant(value)
    }

    #[inline]
    fn known(&self, index: AffineExpr) -> Option<i64> {
        self.symbolic.known(index)
    }

    #[inline]
    fn binary(
        &mut self,
        op: AffineOp,
        lhs: AffineExpr,
        rhs: AffineExpr,
    ) -> Result<AffineExpr, IndexError> {
        self.symbolic.binary(op, lhs, rhs)
    }

    fn max(&mut self, lhs: AffineExpr, rhs: AffineExpr) -> Result<AffineExpr, IndexError> {
        let greater = self.symbolic.max(lhs, rhs);
        self.values.resize(self.symbolic.symbol_count(), FILLER);
        greater
    }
}
