//! Index arithmetic for rewrites: affine ops that absorb their producers and fold constants.

use ir_attrs::{AffineExpr, AffineExprView, AffineMap, AffineOp, Context, Error, Result};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::operands::Exprs;
use super::scope::needs_dim;
use super::{AffineApplyOp, AffineMaxOp, AffineMinOp};
use crate::dialects::arith;
use crate::syntax::index_list::MixedIndex;
use crate::{Module, Rewriter, Value};

type Values = SmallVec<[Value; 8]>;

/// These methods need the `affine` and `arith` dialects to be registered.
///
/// They take a map's dimensions and then its symbols as `operands`, but settle each value's role
/// themselves, so a loop variable may stand for a symbol. Products and quotients that no affine
/// map can hold, such as that of two loop variables, become `arith` ops.
impl Rewriter<'_, '_> {
    /// The one result of `map`, as an `affine.apply` into which those that define its operands are
    /// composed. A constant or a lone operand needs no op.
    ///
    /// ```
    /// use ir_ops::syntax::index_list::MixedIndex;
    /// use ir_ops::{InsertPoint, Module, Rewriter, dialects};
    ///
    /// let mut ctx = ir_attrs::Context::new();
    /// dialects::affine::register(&mut ctx);
    /// let mut module = Module::new(&ctx);
    /// let body = module.body().unwrap().id();
    /// let mut rewriter = Rewriter::new(&mut module, InsertPoint::End(body));
    /// let map = ctx.parse_affine_map("(i)[n] -> (i * n + 1)")?;
    /// let folded = rewriter.affine_apply(map, &[3, 4].map(MixedIndex::Static))?;
    /// assert_eq!(folded, MixedIndex::Static(13));
    /// assert!(module.block(body).is_empty());
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless the map has one result, and an operand for each input.
    #[doc(alias = "makeComposedFoldedAffineApply")]
    pub fn affine_apply(&mut self, map: AffineMap, operands: &[MixedIndex]) -> Result<MixedIndex> {
        match map.results(self.context()) {
            [_] => self.affine_min(map, operands),
            results => {
                Err(Error::invalid(format!("the map has {} results, not one", results.len())))
            }
        }
    }

    /// As [`Self::affine_apply`], for an expression over symbols only.
    pub fn affine_eval(&mut self, expr: AffineExpr, symbols: &[MixedIndex]) -> Result<MixedIndex> {
        let count = u32::try_from(symbols.len()).unwrap_or(u32::MAX);
        self.affine_apply(self.context().affine_map(0, count, &[expr])?, symbols)
    }

    /// As [`Self::affine_apply`], for each result of `map`.
    #[doc(alias = "makeComposedFoldedMultiResultAffineApply")]
    pub fn affine_results(
        &mut self,
        map: AffineMap,
        operands: &[MixedIndex],
    ) -> Result<Vec<MixedIndex>> {
        let ctx = self.context();
        let single = |result| ctx.affine_map(map.dim_count(ctx), map.symbol_count(ctx), &[result]);
        map.results(ctx)
            .iter()
            .map(|&result| self.affine_apply(single(result)?, operands))
            .collect()
    }

    /// The least result of `map`, composed and folded as by [`Self::affine_apply`].
    ///
    /// # Errors
    ///
    /// Unless the map has a result, and an operand for each input.
    #[doc(alias = "makeComposedFoldedAffineMin")]
    pub fn affine_min(&mut self, map: AffineMap, operands: &[MixedIndex]) -> Result<MixedIndex> {
        self.extreme(Extreme::Min, map, operands)
    }

    /// The greatest result of `map`, as [`Self::affine_min`] gives the least.
    #[doc(alias = "makeComposedFoldedAffineMax")]
    pub fn affine_max(&mut self, map: AffineMap, operands: &[MixedIndex]) -> Result<MixedIndex> {
        self.extreme(Extreme::Max, map, operands)
    }

    /// The value itself, or a new `arith.constant`.
    #[doc(alias = "getValueOrCreateConstantIndexOp")]
    pub fn index_value(&mut self, index: MixedIndex) -> Result<Value> {
        match index {
            MixedIndex::Static(constant) => arith::constant_index(self, constant),
            MixedIndex::Dynamic(value) => Ok(value),
        }
    }

    fn extreme(
        &mut self,
        which: Extreme,
        map: AffineMap,
        operands: &[MixedIndex],
    ) -> Result<MixedIndex> {
        let ctx = self.context();
        let (inputs, given) = (map.input_count(ctx), operands.len());
        if inputs != given {
            return Err(Error::invalid(format!(
                "the map has {inputs} inputs, but {given} operands"
            )));
        }
        if map.results(ctx).is_empty() {
            return Err(Error::invalid("the map has no results"));
        }
        // Composing can pass the limits where the map alone does not.
        let composed = Composer::run(self, map, operands, Composer::BUDGET);
        let (results, values) = composed.or_else(|_| Composer::run(self, map, operands, 0))?;
        let mut formula = self.formula(results, &values)?;
        if formula.results.len() > 1 {
            formula.results = which.distinct(ctx, &formula.results);
        }
        self.emit(which, &formula)
    }

    /// Turns expressions over symbols, which stand for `values`, into a formula that is valid here.
    fn formula(&self, results: Exprs, values: &[Value]) -> Result<Formula> {
        let ctx = self.context();
        let region = self.insertion_block().ok().and_then(|block| block.region());
        let mut formula = Formula { results, ..Formula::default() };
        let variables =
            values.iter().map(|&value| formula.add(needs_dim(self.module(), region, value), value));
        let variables: Exprs = variables.collect();
        for result in &mut formula.results {
            // With no dimensions, each symbol has kept its position.
            if !formula.dims.is_empty() {
                *result = result.substitute(ctx, &[], &variables)?;
            }
            *result = result.simplify(ctx);
        }
        Ok(formula)
    }

    fn emit(&mut self, which: Extreme, formula: &Formula) -> Result<MixedIndex> {
        let ctx = self.context();
        let affine = formula.results.iter().all(|result| result.is_semi_affine(ctx));
        if let [only] = formula.results[..] {
            match only.view(ctx) {
                AffineExprView::Constant(value) => return Ok(MixedIndex::Static(value)),
                AffineExprView::Dim(at) => {
                    return Ok(MixedIndex::Dynamic(formula.dims[at as usize]));
                }
                AffineExprView::Symbol(at) => {
                    return Ok(MixedIndex::Dynamic(formula.symbols[at as usize]));
                }
                AffineExprView::Binary(op, lhs, rhs) if !affine => {
                    let (lhs, rhs) =
                        (self.emit_value(formula, lhs)?, self.emit_value(formula, rhs)?);
                    return self.arithmetic(op, lhs, rhs).map(MixedIndex::Dynamic);
                }
                AffineExprView::Binary(..) => {}
            }
        }
        let (map, operands) = if affine {
            formula.to_map(ctx)?
        } else {
            let values = formula.results.iter().map(|&result| self.emit_value(formula, result));
            (ctx.identity_map(formula.results.len() as u32)?, values.collect::<Result<_>>()?)
        };
        let value = match which {
            _ if formula.results.len() == 1 => {
                AffineApplyOp::build(ctx, &operands, map).value(self)
            }
            Extreme::Min => AffineMinOp::build(ctx, &operands, map).value(self),
            Extreme::Max => AffineMaxOp::build(ctx, &operands, map).value(self),
        };
        value.map(MixedIndex::Dynamic)
    }

    /// The value of one expression over the operands of `formula`.
    fn emit_value(&mut self, formula: &Formula, expr: AffineExpr) -> Result<Value> {
        let part = Formula { results: smallvec::smallvec![expr], ..formula.clone() };
        let index = self.emit(Extreme::Min, &part)?;
        self.index_value(index)
    }

    fn arithmetic(&mut self, op: AffineOp, lhs: Value, rhs: Value) -> Result<Value> {
        let ctx = self.context();
        match op {
            AffineOp::Add => arith::AddIOp::build(ctx, lhs, rhs).value(self),
            AffineOp::Mul => arith::MulIOp::build(ctx, lhs, rhs).value(self),
            AffineOp::FloorDiv => arith::FloorDivSIOp::build(ctx, lhs, rhs).value(self),
            AffineOp::CeilDiv => arith::CeilDivSIOp::build(ctx, lhs, rhs).value(self),
            AffineOp::Mod => {
                let quotient = self.arithmetic(AffineOp::FloorDiv, lhs, rhs)?;
                let multiple = self.arithmetic(AffineOp::Mul, quotient, rhs)?;
                arith::SubIOp::build(ctx, lhs, multiple).value(self)
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Extreme {
    Min,
    Max,
}

impl Extreme {
    /// Drops repeated results, and all constants but the one that can win.
    fn distinct(self, ctx: &Context, results: &[AffineExpr]) -> Exprs {
        let constants = results.iter().filter_map(|result| result.as_constant(ctx));
        let best = match self {
            Self::Min => constants.min(),
            Self::Max => constants.max(),
        };
        let can_win =
            |result: &AffineExpr| result.as_constant(ctx).is_none_or(|value| Some(value) == best);
        let mut seen = FxHashSet::default();
        results.iter().copied().filter(|result| can_win(result) && seen.insert(*result)).collect()
    }
}

/// Expressions with the values of their dimensions and symbols.
#[derive(Clone, Default)]
struct Formula {
    results: Exprs,
    dims: Values,
    symbols: Values,
}

impl Formula {
    fn add(&mut self, is_dim: bool, value: Value) -> AffineExpr {
        let list = if is_dim { &mut self.dims } else { &mut self.symbols };
        let position = list.len() as u32;
        list.push(value);
        if is_dim { AffineExpr::dim(position) } else { AffineExpr::symbol(position) }
    }

    /// The map and its operands, less those that no result uses.
    fn to_map(&self, ctx: &Context) -> Result<(AffineMap, Values)> {
        let operands = self.dims.iter().chain(&self.symbols).copied();
        let mut used = SmallVec::<[bool; 16]>::new();
        used.resize(self.dims.len() + self.symbols.len(), false);
        let (used_dims, used_symbols) = used.split_at_mut(self.dims.len());
        for result in &self.results {
            result.walk(ctx, |part| {
                if let Some(position) = part.as_symbol() {
                    used_symbols[position as usize] = true;
                } else if let Some(position) = part.as_dim() {
                    used_dims[position as usize] = true;
                }
            });
        }
        if !used_dims.contains(&false) && !used_symbols.contains(&false) {
            let map =
                ctx.affine_map(self.dims.len() as u32, self.symbols.len() as u32, &self.results)?;
            return Ok((map, operands.collect()));
        }
        let mut kept = Self::default();
        let mut renumber = |is_dim, values: &[Value], used: &[bool]| -> Exprs {
            let keep =
                |(&value, &used)| if used { kept.add(is_dim, value) } else { AffineExpr::ZERO };
            values.iter().zip(used).map(keep).collect()
        };
        let dims = renumber(true, &self.dims, used_dims);
        let symbols = renumber(false, &self.symbols, used_symbols);
        let results = self.results.iter().map(|result| result.substitute(ctx, &dims, &symbols));
        let results = results.collect::<Result<Exprs>>()?;
        let map = ctx.affine_map(kept.dims.len() as u32, kept.symbols.len() as u32, &results)?;
        Ok((map, kept.dims.into_iter().chain(kept.symbols).collect()))
    }
}

/// Rewrites a map's results over symbols that stand for distinct values.
struct Composer<'m> {
    module: &'m Module<'m>,
    values: Values,
    /// How many more subexpressions may be taken from producers.
    budget: usize,
}

impl<'m> Composer<'m> {
    /// Keeps a long chain of producers from making each new op larger than the last.
    const BUDGET: usize = 96;
    /// Only so many values are searched for a repeat, which keeps long lists of operands linear.
    const SEARCHED: usize = 64;

    fn run(
        module: &'m Module<'m>,
        map: AffineMap,
        operands: &[MixedIndex],
        budget: usize,
    ) -> Result<(Exprs, Values)> {
        let mut composer = Self { module, values: Values::new(), budget };
        Ok((composer.results(map, operands.iter().copied())?, composer.values))
    }

    fn results(
        &mut self,
        map: AffineMap,
        operands: impl Iterator<Item = MixedIndex>,
    ) -> Result<Exprs> {
        let ctx = self.module.context();
        let inputs = operands.map(|operand| self.operand(operand)).collect::<Result<Exprs>>()?;
        let (dims, symbols) = inputs.split_at(map.dim_count(ctx) as usize);
        map.results(ctx).iter().map(|result| result.substitute(ctx, dims, symbols)).collect()
    }

    fn operand(&mut self, operand: MixedIndex) -> Result<AffineExpr> {
        let value = match (operand, operand.constant(self.module)) {
            (MixedIndex::Static(constant), _) | (_, Some(constant)) => {
                return Ok(AffineExpr::constant(self.module.context(), constant));
            }
            (MixedIndex::Dynamic(value), None) => value,
        };
        if let Some(position) =
            self.values.iter().take(Self::SEARCHED).position(|&known| known == value)
        {
            return Ok(AffineExpr::symbol(position as u32));
        }
        if let Some((map, operands)) = self.affordable_producer(value) {
            return Ok(self.results(map, operands.iter().copied().map(MixedIndex::Dynamic))?[0]);
        }
        self.values.push(value);
        Ok(AffineExpr::symbol(self.values.len() as u32 - 1))
    }

    fn affordable_producer(&mut self, value: Value) -> Option<(AffineMap, &'m [Value])> {
        let ctx = self.module.context();
        let producer = AffineApplyOp::cast(self.module.defining_op(value)?)?;
        let (map, operands) = (producer.map().ok()?, producer.map_operands());
        let &[result] = map.results(ctx) else { return None };
        let mut cost = 0;
        result.walk(ctx, |_| cost += 1);
        self.budget = self.budget.checked_sub(cost)?;
        (map.input_count(ctx) == operands.len()).then_some((map, operands))
    }
}
