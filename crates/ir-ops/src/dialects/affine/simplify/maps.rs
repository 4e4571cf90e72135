//! Maps that take in their constants and the `affine.apply` ops before them, and lose idle operands.

use ir_attrs::{AffineExpr, AffineMap, Context, Result};
use smallvec::SmallVec;

use super::super::operands::Exprs;
use super::super::scope::{Verdict, quick_roles};
use super::super::{AffineApplyOp, AffineMaxOp, AffineMinOp};
use crate::{Op, Value};

/// Producers are taken in only while the expressions stay this small, so a chain costs linear time.
const MAX_COMPOSED_SIZE: usize = 128;
/// Only so many operands are searched for a repeat.
const SEARCHED: usize = 64;

/// What an op makes of several results.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extreme {
    Min,
    Max,
}

/// Expressions, with the values of their dimensions and then of their symbols.
pub(super) struct Applied {
    pub results: Exprs,
    pub dims: usize,
    pub operands: SmallVec<[Value; 8]>,
}

fn size(ctx: &Context, exprs: &[AffineExpr]) -> usize {
    let mut size = 0;
    exprs.iter().for_each(|expr| expr.walk(ctx, |_| size += 1));
    size
}

impl Applied {
    pub fn new(ctx: &Context, map: AffineMap, operands: &[Value]) -> Self {
        let (results, dims) = (map.results(ctx).into(), map.dim_count(ctx) as usize);
        Self { results, dims, operands: operands.into() }
    }

    pub fn map(&self, ctx: &Context) -> Result<AffineMap> {
        ctx.affine_map(self.dims as u32, (self.operands.len() - self.dims) as u32, &self.results)
    }

    /// Whether a symbol is known to be a loop variable, as it must not.
    pub fn has_varying_symbol(&self, user: Op<'_>) -> bool {
        let mut roles = self.operands[self.dims..].iter().filter_map(|&it| quick_roles(user, it));
        roles.any(|roles| (roles.dim, roles.symbol) == (Verdict::Yes, Verdict::No))
    }

    /// The same values in a simpler form, if there is one, for `user`.
    pub fn simplified(&self, user: Op<'_>, extreme: Option<Extreme>) -> Option<Self> {
        let ctx = user.context();
        if extreme.is_none() && self.is_plain(user) {
            return None;
        }
        let is_small = |new: &Self| size(ctx, &new.results) <= MAX_COMPOSED_SIZE;
        let composed =
            Some(self).filter(|it| is_small(it)).and_then(|it| it.rebuilt(user, extreme, true));
        let new = composed.filter(is_small).or_else(|| self.rebuilt(user, extreme, false))?;
        // Only a change of operands or a gain in size counts, so that this ends.
        let is_better = (new.dims, &new.operands) != (self.dims, &self.operands)
            || size(ctx, &new.results) < size(ctx, &self.results);
        is_better.then_some(new)
    }

    /// The usual case, told quickly: each result is one of distinct loop variables, in their order.
    fn is_plain(&self, user: Op<'_>) -> bool {
        let is_argument = |(at, &value): (usize, &Value)| {
            user.module().defining_op(value).is_none() && !self.operands[..at].contains(&value)
        };
        self.dims == self.operands.len()
            && self.dims <= SEARCHED
            && self.results.iter().map(|it| it.as_dim()).eq((0..self.dims as u32).map(Some))
            && self.operands.iter().enumerate().all(is_argument)
    }

    fn rebuilt(&self, user: Op<'_>, extreme: Option<Extreme>, composes: bool) -> Option<Self> {
        let ctx = user.context();
        let mut variables = Variables { user, values: SmallVec::new() };
        let inputs = variables.inputs(&self.operands, self.dims, composes)?;
        let (dims, symbols) = inputs.split_at(self.dims);
        let mut results = Exprs::new();
        for result in &self.results {
            let result = result.substitute(ctx, dims, symbols).ok()?;
            match extreme.filter(|_| composes).and_then(|extreme| variables.nested(result, extreme))
            {
                Some(nested) => results.extend(nested),
                None => results.push(result),
            }
        }
        results.iter_mut().for_each(|result| *result = result.simplify(ctx));
        if let Some(extreme) = extreme {
            results = without_losers(ctx, &results, extreme);
        }
        variables.assign_roles(results)
    }
}

/// Drops each result that another one beats or equals whatever the operands are.
fn without_losers(ctx: &Context, results: &[AffineExpr], extreme: Extreme) -> Exprs {
    let beats = |a: AffineExpr, b: AffineExpr| {
        let lead = match (a.as_constant(ctx), b.as_constant(ctx)) {
            (Some(a), Some(b)) => Some(a.cmp(&b)),
            (None, None) if a == b => Some(std::cmp::Ordering::Equal),
            _ => None,
        };
        lead.is_some_and(|lead| if extreme == Extreme::Min { lead.is_le() } else { lead.is_ge() })
    };
    let mut kept = Exprs::new();
    for &result in results {
        match kept.iter().take(SEARCHED).position(|&it| beats(it, result) || beats(result, it)) {
            Some(at) if !beats(kept[at], result) => kept[at] = result,
            Some(_) => {}
            None => kept.push(result),
        }
    }
    kept
}

/// Distinct values, each standing as the symbol of its position until roles are assigned.
struct Variables<'m> {
    user: Op<'m>,
    /// Each with whether it has only been met as a dimension.
    values: SmallVec<[(Value, bool); 8]>,
}

impl Variables<'_> {
    fn inputs(&mut self, operands: &[Value], dims: usize, composes: bool) -> Option<Exprs> {
        operands.iter().enumerate().map(|(at, &it)| self.input(it, at < dims, composes)).collect()
    }

    fn input(&mut self, value: Value, is_dim: bool, composes: bool) -> Option<AffineExpr> {
        let (ctx, module) = (self.user.context(), self.user.module());
        if let Some(constant) = module.constant_value(value).and_then(|it| it.as_i64(ctx)) {
            return Some(AffineExpr::constant(ctx, constant));
        }
        let producer = module.defined_by::<AffineApplyOp>(value).filter(|_| composes);
        if let Some(results) = producer.and_then(|producer| self.results_of(producer.op(), is_dim))
        {
            return results.first().copied();
        }
        let known = self.values.iter().take(SEARCHED).position(|known| known.0 == value);
        let position = known.unwrap_or_else(|| {
            self.values.push((value, is_dim));
            self.values.len() - 1
        });
        self.values[position].1 &= is_dim;
        Some(AffineExpr::symbol(position as u32))
    }

    /// The results of the map of `producer`, over these variables.
    fn results_of(&mut self, producer: Op<'_>, is_dim: bool) -> Option<Exprs> {
        let (ctx, map) = (producer.context(), super::map_of(producer)?);
        if size(ctx, map.results(ctx)) + producer.operands().len() > MAX_COMPOSED_SIZE {
            return None;
        }
        let dims = map.dim_count(ctx) as usize;
        let inputs = self.inputs(producer.operands(), if is_dim { dims } else { 0 }, false)?;
        let (dims, symbols) = inputs.split_at(dims);
        map.results(ctx).iter().map(|result| result.substitute(ctx, dims, symbols).ok()).collect()
    }

    /// The results of the minimum that `result` is, within a minimum, and likewise for a maximum.
    fn nested(&mut self, result: AffineExpr, extreme: Extreme) -> Option<Exprs> {
        let (value, is_dim) = self.values[result.as_symbol()? as usize];
        let name = if extreme == Extreme::Min { AffineMinOp::NAME } else { AffineMaxOp::NAME };
        let user = self.user;
        let producer = user.module().defining_op(value).filter(|op| op.name() == name)?;
        self.results_of(producer, is_dim)
    }

    /// `None` if the results are not affine in the values that have to be dimensions.
    fn assign_roles(&self, mut results: Exprs) -> Option<Applied> {
        let ctx = self.user.context();
        let mut is_used = SmallVec::<[bool; 8]>::from_elem(false, self.values.len());
        for result in &results {
            result.walk(ctx, |part| {
                part.as_symbol().into_iter().for_each(|at| is_used[at as usize] = true)
            });
        }
        // An op that only computes an index takes values that have no role.
        let is_strict = !matches!(
            self.user.name(),
            AffineApplyOp::NAME | AffineMinOp::NAME | AffineMaxOp::NAME
        );
        let (mut dims, mut symbols) =
            (SmallVec::<[Value; 8]>::new(), SmallVec::<[Value; 8]>::new());
        let mut renamed = Exprs::new();
        for (&(value, was_dim), is_used) in self.values.iter().zip(is_used) {
            if !is_used {
                renamed.push(AffineExpr::ZERO);
                continue;
            }
            let is_dim = match quick_roles(self.user, value).map(|roles| (roles.dim, roles.symbol))
            {
                Some((_, Verdict::Yes)) => false,
                Some((Verdict::No, _)) if is_strict => return None,
                Some((Verdict::Yes | Verdict::Perhaps, Verdict::No)) => true,
                _ => was_dim,
            };
            let list = if is_dim { &mut dims } else { &mut symbols };
            let position = list.len() as u32;
            list.push(value);
            renamed.push(if is_dim {
                AffineExpr::dim(position)
            } else {
                AffineExpr::symbol(position)
            });
        }
        for result in &mut results {
            *result = result.substitute(ctx, &[], &renamed).ok()?.simplify(ctx);
        }
        let count = dims.len();
        dims.extend(symbols);
        (results.iter().all(|result| result.is_semi_affine(ctx))).then_some(Applied {
            results,
            dims: count,
            operands: dims,
        })
    }
}
