//! Indices as IR values.

use std::collections::hash_map::Entry;

use ir_attrs::{AffineExpr, AffineOp, Context, Error, Result};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Module, Rewriter};
use rustc_hash::FxHashMap;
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
    /// What each symbol stands for. One that is defined by expressions has a filler.
    values: Vec<MixedIndex>,
    /// How many sums, products and quotients have been asked for.
    operations: usize,
}

const FILLER: MixedIndex = MixedIndex::Static(0);

/// Up to this many inputs or operations, a computation is short, and needs no care to stay linear.
const SHORT: usize = 64;
/// In a long computation, an expression with more parts than this gets a symbol of its own.
const MAX_PARTS: usize = 32;

/// The values that have been emitted for defined symbols, by position.
type Emitted = FxHashMap<u32, MixedIndex>;

impl<'c> Emitter<'c> {
    /// An emitter with no inputs yet.
    pub fn new(ctx: &'c Context) -> Self {
        Self { symbolic: Symbolic::new(ctx), values: Vec::new(), operations: 0 }
    }

    /// Forgets all inputs, and so all indices made so far.
    pub fn clear(&mut self) {
        self.symbolic.clear();
        self.values.clear();
        self.operations = 0;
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
        self.emit_sharing(rewriter, index, &mut Emitted::default())
    }

    /// As [`Emitter::emit`], for each entry. Large parts that they share are computed once.
    ///
    /// # Errors
    ///
    /// As for [`Emitter::emit`].
    pub fn emit_all(
        &mut self,
        rewriter: &mut Rewriter<'_, '_>,
        list: &[AffineExpr],
    ) -> Result<IndexList<MixedIndex>> {
        let mut emitted = Emitted::default();
        list.iter().map(|&index| self.emit_sharing(rewriter, index, &mut emitted)).collect()
    }

    fn emit_sharing(
        &self,
        rewriter: &mut Rewriter<'_, '_>,
        index: AffineExpr,
        emitted: &mut Emitted,
    ) -> Result<MixedIndex> {
        if let Some(constant) = self.known(index) {
            return Ok(MixedIndex::Static(constant));
        }
        let is_plain = self.values.len() <= SHORT && !self.values.contains(&FILLER);
        if !is_plain {
            for position in self.definitions_in(index, emitted) {
                let parts = self.symbolic.maximum(AffineExpr::symbol(position)).unwrap_or_default();
                let value = self.greatest(rewriter, parts, emitted)?;
                emitted.insert(position, value);
            }
        }
        match index.as_symbol() {
            Some(position) => self.value(position, emitted),
            None if is_plain => rewriter.affine_eval(index, &self.values),
            None => self.greatest(rewriter, &[index], emitted),
        }
    }

    fn value(&self, position: u32, emitted: &Emitted) -> Result<MixedIndex> {
        let value = emitted.get(&position).or(self.values.get(position as usize));
        value.copied().ok_or_else(|| Error::invalid("the index is another emitter's"))
    }

    /// Emits the greatest of `parts`, with no operands but those that they use.
    fn greatest(
        &self,
        rewriter: &mut Rewriter<'_, '_>,
        parts: &[AffineExpr],
        emitted: &Emitted,
    ) -> Result<MixedIndex> {
        let (ctx, mut used) = (self.symbolic.context(), SmallVec::<[u32; 16]>::new());
        for part in parts {
            part.walk(ctx, |expr| used.extend(expr.as_symbol()));
        }
        used.sort_unstable();
        used.dedup();
        let renumber = |expr: AffineExpr| {
            Some(AffineExpr::symbol(used.binary_search(&expr.as_symbol()?).ok()? as u32))
        };
        let parts: IndexList<_> =
            parts.iter().map(|part| part.replace(ctx, renumber)).collect::<Result<_>>()?;
        let operands: IndexList<_> =
            used.iter().map(|&position| self.value(position, emitted)).collect::<Result<_>>()?;
        rewriter.affine_max(ctx.affine_map(0, used.len() as u32, &parts)?, &operands)
    }

    /// The defined symbols that `index` still needs, each after those that it depends on. They get
    /// a filler in `emitted`.
    fn definitions_in(&self, index: AffineExpr, emitted: &mut Emitted) -> Vec<u32> {
        let (mut needed, mut pending) =
            (Vec::new(), SmallVec::<[AffineExpr; 8]>::from_slice(&[index]));
        while let Some(expr) = pending.pop() {
            expr.walk(self.symbolic.context(), |part| {
                if let Some((parts, position)) = self.symbolic.maximum(part).zip(part.as_symbol())
                    && let Entry::Vacant(entry) = emitted.entry(position)
                {
                    entry.insert(FILLER);
                    needed.push(position);
                    pending.extend_from_slice(parts);
                }
            });
        }
        needed.sort_unstable();
        needed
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
        let result = self.symbolic.binary(op, lhs, rhs)?;
        self.operations += 1;
        if self.operations <= SHORT {
            return Ok(result);
        }
        let mut parts = 0;
        result.walk(self.symbolic.context(), |_| parts += 1);
        if parts <= MAX_PARTS {
            return Ok(result);
        }
        self.values.push(FILLER);
        Ok(self.symbolic.define(SmallVec::from_slice(&[result])))
    }

    fn max(&mut self, lhs: AffineExpr, rhs: AffineExpr) -> Result<AffineExpr, IndexError> {
        let greater = self.symbolic.max(lhs, rhs);
        self.values.resize(self.symbolic.symbol_count(), FILLER);
        greater
    }
}
