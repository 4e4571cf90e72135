//! Keeping `affine` ops valid, as they take only dimensions and symbols for operands.

use ir_attrs::Result;
use ir_ops::def::Traits;
use ir_ops::dialects::affine::{self, AffineApplyOp, RoleCache, Roles, Verdict};
use ir_ops::dialects::arith::{self, AddIOp};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{InsertPoint, Module, Op, OpId, Rewriter, Use, Value};
use rustc_hash::FxHashSet;

use super::scope::Scope;
use crate::ops::DimOp;

/// The roles that values have until a pass makes its replacements.
pub(super) struct AffineRoles {
    scope: Scope,
    cache: RoleCache,
    /// The ops that lead to an operand which needs a role. It is filled on the first question.
    feeders: Option<FxHashSet<OpId>>,
    /// Whether the pass may give a role to a value that had none: see [`Self::mend_applies`].
    pub may_have_grown: bool,
}

impl AffineRoles {
    pub fn new(scope: &Scope) -> Self {
        let (cache, scope) = (RoleCache::default(), scope.clone());
        Self { scope, cache, feeders: None, may_have_grown: false }
    }

    pub fn of(&mut self, user: Op<'_>, value: Value) -> Roles {
        self.cache.roles(user, value)
    }

    /// Whether `op` is a `memref.dim` that no arithmetic can replace.
    ///
    /// Any size of a top-level memref counts as a symbol, even if a loop picks the dimension. A
    /// choice among the sizes does not.
    pub fn needs_dim_op(&mut self, op: Op<'_>) -> bool {
        let Some(query) = DimOp::cast(op) else { return false };
        let module = op.module();
        MixedIndex::from(query.index()).constant(module).is_none()
            && !op.parent().is_some_and(|parent| parent.has_trait(Traits::AFFINE_SCOPE))
            && self.of(op, query.result()).symbol != Verdict::No
            && self.feeders.get_or_insert_with(|| feeders(module, &self.scope)).contains(&op.id())
    }

    /// The symbols of `affine.apply` ops that may vary with an affine loop, which that op refuses.
    pub fn varying_symbols(&self, module: &Module<'_>) -> Result<Vec<Use>> {
        let (mut cache, mut found) = (RoleCache::default(), Vec::new());
        for apply in self.scope.walk(module).filter_map(AffineApplyOp::cast) {
            let (op, dims) = (apply.op(), apply.map()?.dim_count(module.context()) as usize);
            let symbols = op.operands().iter().enumerate().skip(dims);
            let varying =
                symbols.filter(|&(_, &value)| cache.roles(op, value).may_vary_with_loop());
            found.extend(varying.map(|(index, _)| Use { op: op.id(), index }));
        }
        Ok(found)
    }

    /// `affine.apply` takes a value with no role as a symbol. Where such a value has since become a
    /// dimension, adding zero takes that role away again.
    pub fn mend_applies(
        &self,
        rewriter: &mut Rewriter<'_, '_>,
        varying_before: Vec<Use>,
    ) -> Result<()> {
        let old: FxHashSet<Use> = varying_before.into_iter().collect();
        for Use { op, index } in
            self.varying_symbols(rewriter)?.into_iter().filter(|new| !old.contains(new))
        {
            let (value, loc) = (rewriter.op(op).operand(index), rewriter.op(op).loc());
            rewriter.set_insertion_point(InsertPoint::Before(op));
            rewriter.set_default_loc(loc);
            let zero = arith::constant_index(rewriter, 0)?;
            let plain = AddIOp::build(rewriter.context(), value, zero).value(rewriter)?;
            rewriter.set_operand(op, index, plain);
        }
        Ok(())
    }
}

fn feeders(module: &Module<'_>, scope: &Scope) -> FxHashSet<OpId> {
    let needs_roles =
        |op: &Op<'_>| op.dialect() == affine::DIALECT.name && !op.has_trait(Traits::SPECULATABLE);
    let mut pending: Vec<_> = scope.walk(module).filter(needs_roles).collect();
    let mut found = FxHashSet::default();
    while let Some(op) = pending.pop() {
        let sources = op.operands().iter().filter_map(|&operand| module.defining_op(operand));
        pending.extend(sources.filter(|source| found.insert(source.id())));
    }
    found
}
