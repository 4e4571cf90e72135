//! Two ways to follow the definitions behind a value: a few steps by recursion, or any number with
//! a table.

use ir_attrs::Type;
use rustc_hash::FxHashMap;

use super::Roles;
use super::rules::{self, Definitions};
use crate::{Module, Op, Region, Value};

/// Follows definitions by plain recursion, which allocates nothing, and gives up when the fuel ends.
pub(super) struct Short<'m> {
    module: &'m Module<'m>,
    fuel: usize,
}

impl<'m> Short<'m> {
    const FUEL: usize = 96;

    pub fn roles(
        module: &'m Module<'m>,
        region: Option<Region<'m>>,
        value: Value,
    ) -> Option<Roles> {
        rules::seen_from(module, region, value, &mut Self { module, fuel: Self::FUEL })
    }

    fn spend(&mut self, cost: usize) -> Option<()> {
        self.fuel = self.fuel.checked_sub(cost)?;
        Some(())
    }
}

impl Definitions for Short<'_> {
    fn roles(&mut self, value: Value) -> Option<Roles> {
        if let Some(op) = self.module.defining_op(value) {
            let inside =
                if op.region_count() == 0 { 1 } else { op.walk().take(Self::FUEL).count() };
            self.spend(inside + op.operands().len())?;
        }
        rules::by_definition(self.module, value, self)
    }

    fn before_casts(&mut self, mut memref: Value) -> Option<Value> {
        while let Some(source) = rules::cast_source(self.module, memref) {
            self.spend(1)?;
            memref = source;
        }
        Some(memref)
    }
}

/// What is known so far, so that a chain of any length is followed once.
#[derive(Debug, Default)]
pub(super) struct Memo {
    /// All results of an op have the same roles, which are under its first.
    roles: FxHashMap<Value, Roles>,
    before_casts: FxHashMap<Value, Value>,
}

impl Memo {
    #[cold]
    pub fn roles<'m>(
        &mut self,
        module: &'m Module<'m>,
        region: Option<Region<'m>>,
        value: Value,
    ) -> Roles {
        let mut search = Search { module, memo: self, pending: Vec::new() };
        if module.value_type(value) == Type::INDEX {
            search.settle(value);
        }
        rules::seen_from(module, region, value, &mut search).unwrap_or(Roles::NONE)
    }
}

enum Visit {
    First,
    /// The operands have been settled since the first.
    Again,
}

struct Search<'a, 'm> {
    module: &'m Module<'m>,
    memo: &'a mut Memo,
    pending: Vec<(Value, Visit)>,
}

impl Search<'_, '_> {
    fn key(&self, value: Value) -> Value {
        self.module.defining_op(value).map_or(value, |op: Op<'_>| op.result(0))
    }

    fn settle(&mut self, value: Value) {
        self.pending.push((self.key(value), Visit::First));
        while let Some((next, visit)) = self.pending.pop() {
            if matches!(visit, Visit::First) && self.memo.roles.contains_key(&next) {
                continue;
            }
            // Until its operands are settled a value has no role, which ends cycles.
            self.memo.roles.insert(next, Roles::NONE);
            let mark = self.pending.len();
            self.pending.push((next, Visit::Again));
            if let Some(roles) = rules::by_definition(self.module, next, self) {
                self.pending.truncate(mark);
                self.memo.roles.insert(next, roles);
            }
        }
    }
}

impl Definitions for Search<'_, '_> {
    fn roles(&mut self, value: Value) -> Option<Roles> {
        let key = self.key(value);
        let known = self.memo.roles.get(&key).copied();
        if known.is_none() {
            self.pending.push((key, Visit::First));
        }
        known
    }

    fn before_casts(&mut self, mut memref: Value) -> Option<Value> {
        let (known, mut path) = (&mut self.memo.before_casts, Vec::new());
        while let Some(source) = rules::cast_source(self.module, memref) {
            if let Some(&root) = known.get(&memref) {
                memref = root;
                break;
            }
            // Casts can form a cycle in a graph region, which ends at this entry.
            known.insert(memref, memref);
            path.push(std::mem::replace(&mut memref, source));
        }
        known.extend(path.into_iter().map(|cast| (cast, memref)));
        Some(memref)
    }
}
