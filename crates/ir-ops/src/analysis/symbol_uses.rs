//! Which operations refer to which symbols.

use ir_attrs::{Attr, AttrKind, Context, Entity, Name, SymbolRef, TypeKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Block, Module, Op, OpId, Region};

/// One mention of a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SymbolUse {
    /// The operation that has it in an attribute, or in the type of a result or a block argument.
    pub op: OpId,
    /// The reference, which ends at the symbol or passes through it. `None` where only the text of
    /// an unknown dialect has the symbol's name after an `@`, and so may mean it.
    pub reference: Option<Attr>,
}

/// The uses of all symbols of a module, as they were when it was made. That takes one walk.
///
/// ```
/// use ir_ops::SymbolUses;
///
/// let mut ctx = ir_attrs::Context::new();
/// ir_ops::dialects::register_all(&mut ctx);
/// let text = "func.func private @unused()  func.func @f() { call @f() : () -> ()  return }";
/// let module = ir_ops::parse(&ctx, text, &Default::default())?;
/// let uses = SymbolUses::new(&module);
/// let counts = module.body().unwrap().ops().map(|function| uses.of(function).count());
/// assert!(counts.eq([0, 1]));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias = "SymbolUserMap")]
pub struct SymbolUses {
    resolved: FxHashMap<OpId, Vec<SymbolUse>>,
    in_unknown_text: FxHashMap<Name, Vec<SymbolUse>>,
}

impl SymbolUses {
    /// Finds every use under the root of `module`.
    pub fn new(module: &Module<'_>) -> Self {
        let (ctx, mut uses) = (module.context(), Self::default());
        let mut finder =
            Finder { ctx, known: FxHashMap::default(), without_mentions: FxHashSet::default() };
        for op in module.root().walk() {
            for mention in finder.mentions(op) {
                match mention {
                    Mention::Reference(attr, path) => {
                        let found = SymbolUse { op: op.id(), reference: Some(attr) };
                        for symbol in resolve_path(op, path) {
                            uses.resolved.entry(symbol.id()).or_default().push(found);
                        }
                    }
                    Mention::Text(name) => {
                        let found = SymbolUse { op: op.id(), reference: None };
                        uses.in_unknown_text.entry(name).or_default().push(found);
                    }
                }
            }
        }
        uses
    }

    /// The uses of `symbol`. An op that has one reference twice comes once.
    pub fn of(&self, symbol: Op<'_>) -> impl Iterator<Item = SymbolUse> + Clone + use<'_> {
        let possible = symbol.symbol_name().and_then(|name| self.in_unknown_text.get(&name));
        self.resolved.get(&symbol.id()).into_iter().chain(possible).flatten().copied()
    }
}

impl Op<'_> {
    /// The uses of the symbol that this operation defines. That walks the module, so to ask about
    /// many, make one [`SymbolUses`].
    #[doc(alias = "getSymbolUses", alias = "symbolKnownUseEmpty")]
    pub fn symbol_uses(self) -> Vec<SymbolUse> {
        SymbolUses::new(self.module()).of(self).collect()
    }
}

/// The symbol that each name of `path` stands for, seen from `user`, as far as there is one.
pub(crate) fn resolve_path<'m>(user: Op<'m>, path: &SymbolRef) -> Vec<Op<'m>> {
    // A table's own attributes may name what is beside it, as well as what it holds.
    let root =
        user.lookup_symbol(path.root()).or_else(|| user.parent()?.lookup_symbol(path.root()));
    let mut nested = path.nested().iter();
    std::iter::successors(root, |table| table.symbol(*nested.next()?)).collect()
}

#[derive(Clone, Copy)]
enum Mention<'c> {
    Reference(Attr, &'c SymbolRef),
    Text(Name),
}

/// Looks through attributes and types, each once.
struct Finder<'c> {
    ctx: &'c Context,
    known: FxHashMap<Entity, Vec<Mention<'c>>>,
    /// What holds no mention at any depth.
    without_mentions: FxHashSet<Entity>,
}

impl<'c> Finder<'c> {
    fn mentions(&mut self, op: Op<'_>) -> Vec<Mention<'c>> {
        let mut parts = Vec::new();
        match op.raw_properties() {
            Some(opaque) if opaque.as_dictionary().is_none() => parts.push(opaque.into()),
            _ => Entity::from(op.properties()).for_each_child(self.ctx, |it| parts.push(it)),
        }
        Entity::from(op.discardable_attributes()).for_each_child(self.ctx, |it| parts.push(it));
        let arguments = op.regions().flat_map(Region::blocks).flat_map(Block::argument_types);
        parts.extend(op.result_types().iter().copied().chain(arguments).map(Entity::from));

        let (mut mentions, mut seen) = (Vec::new(), FxHashSet::default());
        for part in parts {
            if !self.without_mentions.contains(&part) && !self.known.contains_key(&part) {
                self.search(part);
            }
            let found = self.known.get(&part).into_iter().flatten().copied();
            mentions.extend(found.filter(|mention| match *mention {
                Mention::Reference(attr, _) => seen.insert(attr),
                Mention::Text(name) => seen.insert(name.into()),
            }));
        }
        mentions
    }

    fn search(&mut self, part: Entity) {
        let (ctx, mut found) = (self.ctx, Vec::new());
        let (mut pending, mut seen) = (vec![part], FxHashSet::from_iter([part]));
        while let Some(entity) = pending.pop() {
            let unknown_text = match entity {
                Entity::Attr(attr) => {
                    found
                        .extend(attr.as_symbol_ref(ctx).map(|path| Mention::Reference(attr, path)));
                    (attr.kind() == AttrKind::Opaque).then(|| attr.display(ctx).to_string())
                }
                Entity::Type(ty) => {
                    (ty.kind() == TypeKind::Opaque).then(|| ty.display(ctx).to_string())
                }
            };
            let names = unknown_text.iter().flat_map(|text| names_after_at(text));
            found.extend(names.map(|name| Mention::Text(ctx.name(name))));
            entity.for_each_child(ctx, |child| {
                if !self.without_mentions.contains(&child) && seen.insert(child) {
                    pending.push(child);
                }
            });
        }
        if found.is_empty() {
            self.without_mentions.extend(seen);
        } else {
            self.known.insert(part, found);
        }
    }
}

/// Each `name` that `text` has as `@name` or `@"name"`.
fn names_after_at(text: &str) -> impl Iterator<Item = &str> {
    text.split('@').skip(1).filter_map(|rest| match rest.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => rest.split(|c: char| !c.is_ascii_alphanumeric() && !"_$.".contains(c)).next(),
    })
}
