//! Renaming symbols, and the references to them.

use std::iter::once;

use ir_attrs::{Attr, Entity, Name, Replacer, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::resolve_path;
use crate::ir::Attributes;
use crate::{Block, Module, Op, OpId, Region, SymbolUses};

/// Ops that see the same symbols, and what becomes of their references.
#[derive(Default)]
struct Scope {
    users: Vec<OpId>,
    references: FxHashMap<Attr, Attr>,
}

impl Module<'_> {
    /// Gives the symbol that `op` defines another name, in every reference to it too. That walks
    /// the module, so rename many with [`Module::rename_symbols`].
    ///
    /// # Errors
    ///
    /// If `op` defines no symbol, the name is taken in its table or hidden from a user by another
    /// symbol, or the old name stands in text of an unknown dialect. Nothing changes then.
    #[track_caller]
    #[doc(alias = "rename", alias = "setSymbolName")]
    pub fn rename_symbol(&mut self, op: OpId, name: Name) -> Result<()> {
        self.rename_symbols(&[(op, name)])
    }

    /// Renames symbols at once, so that they may swap names.
    ///
    /// # Errors
    ///
    /// As for [`Module::rename_symbol`].
    #[track_caller]
    pub fn rename_symbols(&mut self, names: &[(OpId, Name)]) -> Result<()> {
        let scopes = self.plan_references(names)?;
        let key = self.context().name(Op::SYMBOL_NAME);
        self.transaction(|module| {
            let samples = scopes.iter().map(|scope| (scope.users[0], &scope.references));
            let mut meanings = Vec::new();
            for (user, references) in samples {
                let meaning = |(&old, &new)| (user, new, module.meaning(user, old));
                meanings.extend(references.iter().map(meaning));
            }
            scopes.iter().try_for_each(|scope| module.rewrite_references(scope))?;
            for &(op, name) in names {
                match module.op(op).property(key) {
                    Some(_) => module.set_property(op, key, name.into())?,
                    None => module.set_attribute(op, key, name.into())?,
                }
            }
            names.iter().try_for_each(|&(op, name)| module.check_unique(op, name))?;
            match meanings.iter().find(|(user, new, old)| module.meaning(*user, *new) != *old) {
                Some(&(user, ..)) => Err(module.op(user).error("would refer to another symbol")),
                None => Ok(()),
            }
        })
    }

    /// Makes every reference to the symbol that `op` defines say `name` in its place. The symbol
    /// keeps its own name.
    ///
    /// # Errors
    ///
    /// If `op` defines no symbol, or its name stands in text of an unknown dialect. Nothing
    /// changes then.
    #[track_caller]
    #[doc(alias = "replaceAllSymbolUses")]
    pub fn replace_symbol_uses(&mut self, op: OpId, name: Name) -> Result<()> {
        let scopes = self.plan_references(&[(op, name)])?;
        self.transaction(|module| scopes.iter().try_for_each(|it| module.rewrite_references(it)))
    }

    fn meaning(&self, user: OpId, reference: Attr) -> Vec<OpId> {
        let path = reference.as_symbol_ref(self.context());
        path.iter().flat_map(|path| resolve_path(self.op(user), path)).map(Op::id).collect()
    }

    fn check_unique(&self, op: OpId, name: Name) -> Result<()> {
        let op = self.op(op);
        let Some(other) = op.namesake(name) else { return Ok(()) };
        let name = name.as_bytes(self.context()).escape_ascii();
        let error = op.error(format_args!("cannot be called @{name}, as that name is taken"));
        Err(error.with_note(other.note("it is defined here")))
    }

    #[track_caller]
    fn plan_references(&self, names: &[(OpId, Name)]) -> Result<Vec<Scope>> {
        let (ctx, uses) = (self.context(), SymbolUses::new(self));
        let new_names = FxHashMap::from_iter(names.iter().copied());
        let (mut scopes, mut seen) = (FxHashMap::<_, Scope>::default(), FxHashSet::default());
        for &(symbol, _) in names {
            let symbol = self.op(symbol);
            symbol.check_live()?;
            symbol.symbol_name().ok_or_else(|| symbol.error("defines no symbol"))?;
            for found in uses.of(symbol) {
                let user = self.op(found.op);
                let Some((old, path)) =
                    found.reference.and_then(|it| Some((it, it.as_symbol_ref(ctx)?)))
                else {
                    let error = symbol.error("has a name that cannot be changed everywhere");
                    return Err(
                        error.with_note(user.note("text of an unknown dialect has it here"))
                    );
                };
                let mut new =
                    Vec::from_iter(once(path.root()).chain(path.nested().iter().copied()));
                for (name, meant) in new.iter_mut().zip(resolve_path(user, path)) {
                    *name = new_names.get(&meant.id()).copied().unwrap_or(*name);
                }
                let table = once(user).chain(user.ancestors()).find(|op| op.may_be_symbol_table());
                let scope = scopes.entry((table.map(Op::id), table == Some(user))).or_default();
                scope.references.insert(old, ctx.symbol_ref_attr(new[0], &new[1..]));
                if seen.insert(found.op) {
                    scope.users.push(found.op);
                }
            }
        }
        Ok(scopes.into_values().collect())
    }

    fn rewrite_references(&mut self, scope: &Scope) -> Result<()> {
        let mut replacer = Replacer::new(self.context(), |entity| match entity {
            Entity::Attr(attr) => Ok(scope.references.get(&attr).map(|&new| new.into())),
            Entity::Type(_) => Ok(None),
        });
        for &id in &scope.users {
            let op = self.op(id);
            let locate = |error| op.locate(error);
            let properties = op.raw_properties().map(|old| replacer.attr(old));
            let properties = properties.transpose().map_err(locate)?;
            let discardable = replacer.attr(op.discardable_attributes()).map_err(locate)?;
            let arguments = op.regions().flat_map(Region::blocks).flat_map(Block::arguments);
            let mut retyped = Vec::new();
            for &value in op.results().iter().chain(arguments) {
                let ty = replacer.ty(self.value_type(value)).map_err(locate)?;
                retyped.extend((ty != self.value_type(value)).then_some((value, ty)));
            }
            let [inherent, discardable] = [properties, Some(discardable)]
                .map(|attr| attr.and_then(Attr::as_dictionary).unwrap_or_default());
            let slot = op.live_slot();
            if let Some(opaque) = properties.filter(|attr| attr.as_dictionary().is_none()) {
                self.set_opaque_properties(id, opaque);
            }
            self.store(slot, self.name_of(&self.ops[slot]), Attributes { inherent, discardable });
            retyped.into_iter().for_each(|(value, ty)| self.set_value_type(value, ty));
        }
        Ok(())
    }
}
