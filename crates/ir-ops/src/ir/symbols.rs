//! Symbols: operations with a name, found through the symbol table around them.

use std::iter::once;
use std::sync::OnceLock;

use ir_attrs::{Attr, Name};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::storage::{BlockSlot, OpSlot};
use super::{Block, Module, Op, OpId};
use crate::def::Traits;

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visibility {
    /// Anything, inside the module or out.
    Public,
    /// Only its own symbol table.
    Private,
    /// Symbol tables around its own too, but nothing outside the module.
    Nested,
}

impl Visibility {
    /// Every visibility.
    pub const ALL: &'static [Self] = &[Self::Public, Self::Private, Self::Nested];

    /// The word for it in the IR.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private => "private",
            Self::Nested => "nested",
        }
    }
}

/// The symbols of every table in a module, by table and name. It is built at the first lookup,
/// and kept up to date from then on.
#[derive(Clone, Default)]
pub(super) struct SymbolIndex(OnceLock<Definitions>);

/// A name has several definitions only in invalid IR, or in the middle of a rewrite.
#[derive(Clone, Default)]
struct Definitions {
    by_name: FxHashMap<(OpId, Name), SmallVec<[OpId; 1]>>,
    /// How many definitions are not the first of their name.
    repeats: usize,
    /// How often it has been edited.
    version: u64,
}

impl Definitions {
    fn edit(&mut self, key: (OpId, Name), edit: impl FnOnce(&mut SmallVec<[OpId; 1]>)) {
        self.version += 1;
        let definitions = self.by_name.entry(key).or_default();
        self.repeats -= definitions.len().saturating_sub(1);
        edit(definitions);
        self.repeats += definitions.len().saturating_sub(1);
        if definitions.is_empty() {
            self.by_name.remove(&key);
        }
    }
}

impl SymbolIndex {
    pub(super) fn clear(&mut self) {
        self.0.take();
    }

    /// Differs after any change. `None` if the index is not built.
    pub(super) fn version(&self) -> Option<u64> {
        self.0.get().map(|index| index.version)
    }
}

/// Whether ops are about to leave their place, or have just reached it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Leaving,
    Arrived,
}

impl Module<'_> {
    /// To be called around every change to where `op` is, or to its attributes.
    #[inline]
    pub(super) fn note_op(&mut self, op: OpSlot, change: Change) {
        if self.symbols.0.get().is_some() && self.op_at(op).may_have_name() {
            self.update_symbol(op, change);
        }
    }

    /// Like [`Module::note_op`], for every op of `block`.
    pub(super) fn note_block(&mut self, block: BlockSlot, change: Change) {
        let block = self.block_at(block);
        if self.symbols.0.get().is_some() && block.parent().is_some_and(Op::may_be_symbol_table) {
            for op in block.ops().map(Op::live_slot).collect::<Vec<_>>() {
                self.update_symbol(op, change);
            }
        }
    }

    /// To be called when `op` has been made, and so has taken over its regions.
    pub(super) fn note_regions(&mut self, op: OpSlot) {
        let mut next = self.op_at(op).region(0).entry().map(Block::live_slot);
        while let Some(block) = next {
            self.note_block(block, Change::Arrived);
            next = self.blocks[block].next;
        }
    }

    fn update_symbol(&mut self, op: OpSlot, change: Change) {
        let op = self.op_at(op);
        let id = op.id();
        let table = op.parent().filter(|table| table.may_be_symbol_table());
        let Some(key) = table.and_then(|table| Some((table.id(), op.symbol_name()?))) else {
            return;
        };
        let is_first = self.op(key.0).symbol(key.1).is_some_and(|first| op.is_before(first));
        let Some(index) = self.symbols.0.get_mut() else { return };
        index.edit(key, |definitions| match change {
            Change::Leaving => definitions.retain(|other| *other != id),
            Change::Arrived if is_first => definitions.insert(0, id),
            Change::Arrived => definitions.push(id),
        });
    }

    #[inline]
    fn definitions(&self) -> &Definitions {
        self.symbols.0.get_or_init(|| self.collect_definitions())
    }

    /// Builds the index now, for a caller that has a thread to spare.
    pub(crate) fn index_symbols(&self) {
        self.definitions();
    }

    /// Brings the index in line after a rollback to when it had `version`. One that has been
    /// needed is built again at once, so that the next rollback finds it unchanged.
    pub(super) fn restore_symbols(&mut self, version: Option<u64>) {
        if let Some(now) = self.symbols.version().filter(|&now| Some(now) != version) {
            let index = Definitions { version: now + 1, ..self.collect_definitions() };
            self.symbols = SymbolIndex(index.into());
        }
    }

    /// Whether some table defines a name twice.
    pub(crate) fn has_repeated_symbols(&self) -> bool {
        self.definitions().repeats > 0
    }

    fn collect_definitions(&self) -> Definitions {
        let mut index = Definitions::default();
        let holders = self.regions.iter().filter(|region| region.index == 0 && !region.is_erased);
        let holders = holders.filter_map(|region| region.parent).map(|slot| self.op_at(slot));
        for table in holders.filter(|holder| holder.may_be_symbol_table()) {
            for op in table.region(0).ops() {
                if let Some(name) = op.symbol_name() {
                    index.edit((table.id(), name), |definitions| definitions.push(op.id()));
                }
            }
        }
        index
    }
}

impl<'m> Op<'m> {
    /// The attribute that holds a symbol's name.
    pub const SYMBOL_NAME: &'static str = "sym_name";
    /// The attribute that holds a symbol's visibility.
    pub const SYMBOL_VISIBILITY: &'static str = "sym_visibility";

    /// The name of the symbol that this operation defines.
    pub fn symbol_name(self) -> Option<Name> {
        self.attribute(Self::SYMBOL_NAME)?.as_string(self.context())
    }

    /// The visibility of the symbol that this operation defines, or `None` if it names none that
    /// exists. A symbol is public unless it says otherwise.
    pub fn visibility(self) -> Option<Visibility> {
        let Some(written) = self.attribute(Self::SYMBOL_VISIBILITY) else {
            return Some(Visibility::Public);
        };
        let written = written.as_string(self.context())?.as_bytes(self.context());
        Visibility::ALL.iter().copied().find(|visibility| visibility.as_str().as_bytes() == written)
    }

    /// This operation if it is known to be a symbol table, or else the nearest around it.
    #[doc(alias = "getNearestSymbolTable")]
    pub fn nearest_symbol_table(self) -> Option<Self> {
        once(self).chain(self.ancestors()).find(|op| op.has_trait(Traits::SYMBOL_TABLE))
    }

    /// Rules out most ops without a look at their place or into their attributes.
    #[inline]
    fn may_have_name(self) -> bool {
        !self.discardable_attributes().is_empty() || self.info().is_none_or(|it| it.declares_name)
    }

    pub(super) fn may_be_symbol_table(self) -> bool {
        self.region_count() == 1 && self.might_have_trait(Traits::SYMBOL_TABLE)
    }

    /// The symbol called `name` directly in this symbol table. Takes constant time once the
    /// module's symbols are indexed.
    #[doc(alias = "lookupSymbolIn")]
    pub fn symbol(self, name: Name) -> Option<Self> {
        let module = self.module();
        module.definitions().by_name.get(&(self.id(), name))?.first().map(|&id| module.op(id))
    }

    /// Another symbol called `name` in the same table.
    pub(super) fn namesake(self, name: Name) -> Option<Self> {
        let all = self.module().definitions().by_name.get(&(self.parent()?.id(), name))?;
        all.iter().map(|&id| self.module().op(id)).find(|&other| other != self)
    }

    /// The symbol that `reference` names, seen from this operation. It is a string or a symbol
    /// reference, which may be nested.
    ///
    /// An unknown op on the way out may be a symbol table or not, so it is searched, and so is
    /// what lies around it.
    #[doc(alias = "lookupNearestSymbolFrom")]
    pub fn lookup_symbol(self, reference: impl Into<Attr>) -> Option<Self> {
        let reference = reference.into();
        let (root, nested) = match reference.as_symbol_ref(self.context()) {
            Some(path) => (path.root(), path.nested()),
            None => (reference.as_string(self.context())?, &[][..]),
        };
        for table in once(self).chain(self.ancestors()).filter(|op| op.may_be_symbol_table()) {
            match table.symbol(root) {
                Some(found) => return nested.iter().try_fold(found, |op, &name| op.symbol(name)),
                None if table.info().is_some() => break,
                None => {}
            }
        }
        None
    }
}
