//! Symbols: operations with a name, found through the symbol table around them.

use std::iter::once;
use std::sync::OnceLock;

use ir_attrs::{Attr, Name};
use rustc_hash::FxHashMap;

use super::{Module, Op, OpId};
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
    pub const ALL: [Self; 3] = [Self::Public, Self::Private, Self::Nested];

    /// The word for it in the IR.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private => "private",
            Self::Nested => "nested",
        }
    }
}

/// The symbols of every table in a module. Built at the first lookup, and dropped by any change
/// that could make it stale.
#[derive(Clone, Default)]
pub(super) struct SymbolIndex(OnceLock<FxHashMap<(OpId, Name), OpId>>);

impl SymbolIndex {
    #[inline]
    pub(super) fn is_built(&self) -> bool {
        self.0.get().is_some()
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.take();
    }
}

impl Module<'_> {
    /// To be called when `op` enters or leaves a block.
    #[inline]
    pub(super) fn note_symbol_change(&mut self, op: OpId) {
        if self.symbols.is_built() && self.op(op).symbol_name().is_some() {
            self.symbols.clear();
        }
    }

    fn index_symbols(&self) -> FxHashMap<(OpId, Name), OpId> {
        let mut index = FxHashMap::default();
        let holders = self.regions.iter().filter(|region| region.index == 0);
        for table in holders.filter_map(|region| region.parent).map(|id| self.op(id)) {
            if table.may_be_symbol_table() {
                for op in table.region(0).ops() {
                    if let Some(name) = op.symbol_name() {
                        index.entry((table.id(), name)).or_insert(op.id());
                    }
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
        Visibility::ALL.into_iter().find(|visibility| visibility.keyword().as_bytes() == written)
    }

    /// This operation if it is known to be a symbol table, or else the nearest around it.
    #[doc(alias = "getNearestSymbolTable")]
    pub fn nearest_symbol_table(self) -> Option<Self> {
        once(self).chain(self.ancestors()).find(|op| op.has_trait(Traits::SYMBOL_TABLE))
    }

    fn may_be_symbol_table(self) -> bool {
        self.region_count() == 1 && self.might_have_trait(Traits::SYMBOL_TABLE)
    }

    /// The symbol called `name` directly in this symbol table. Takes constant time once the
    /// module's symbols are indexed.
    #[doc(alias = "lookupSymbolIn")]
    pub fn symbol(self, name: Name) -> Option<Self> {
        let module = self.module();
        let index = module.symbols.0.get_or_init(|| module.index_symbols());
        index.get(&(self.id(), name)).map(|&id| module.op(id))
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
