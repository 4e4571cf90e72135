//! Erasing the symbols that nothing can reach.

use ir_attrs::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::def::Traits;
use crate::{Module, Op, OpId, Pass, SymbolUses, Visibility};

/// Erases each private symbol that no live op refers to, and each nested one that cannot be seen from
/// outside either. A symbol that an unknown op or attribute may refer to stays.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "SymbolDCE")]
pub struct SymbolDce;

fn is_symbol(op: Op<'_>) -> bool {
    op.has_trait(Traits::SYMBOL)
        && op.symbol_name().is_some()
        && op.parent().is_some_and(|table| table.has_trait(Traits::SYMBOL_TABLE))
}

/// Whether the symbol may go once nothing under `root` refers to it.
fn is_discardable(symbol: Op<'_>, root: Op<'_>) -> bool {
    let hides =
        |table: Op<'_>| !is_symbol(table) || table.visibility() == Some(Visibility::Private);
    let is_hidden = || {
        let inner = symbol.ancestors().take_while(|&table| table != root);
        inner.chain([root]).filter(|it| it.has_trait(Traits::SYMBOL_TABLE)).any(hides)
    };
    let is_unseen = match symbol.visibility() {
        Some(Visibility::Private) => true,
        Some(Visibility::Nested) => is_hidden(),
        _ => false,
    };
    is_unseen && symbol.results().iter().all(|&result| !symbol.module().has_uses(result))
}

impl Pass for SymbolDce {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        let root = module.root();
        if !root.has_trait(Traits::SYMBOL_TABLE) {
            return Err(root.error("is no symbol table, so it has no symbols to erase"));
        }
        let candidates =
            root.walk().skip(1).filter(|&op| is_symbol(op) && is_discardable(op, root));
        let candidates = Vec::from_iter(candidates.map(Op::id));
        if candidates.is_empty() {
            return Ok(());
        }
        let (uses, mut dead) =
            (SymbolUses::new(module), FxHashSet::from_iter(candidates.iter().copied()));
        // By the innermost candidate around a user, or `None`, the symbols that it keeps alive.
        let mut needs = FxHashMap::<Option<OpId>, Vec<OpId>>::default();
        for &symbol in &candidates {
            for user in uses.of(module.op(symbol)).map(|it| module.op(it.op)) {
                let holder = std::iter::once(user)
                    .chain(user.ancestors())
                    .map(Op::id)
                    .find(|it| dead.contains(it));
                needs.entry(holder).or_default().push(symbol);
            }
        }
        let mut pending = needs.remove(&None).unwrap_or_default();
        while let Some(symbol) = pending.pop() {
            if dead.remove(&symbol) {
                pending.extend(needs.remove(&Some(symbol)).unwrap_or_default());
            }
        }
        candidates.into_iter().filter(|it| dead.contains(it)).try_for_each(|it| module.erase_op(it))
    }
}
