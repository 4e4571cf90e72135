//! Facts that are worked out from a module: dominance, and the uses of symbols.

mod block_numbers;
mod dominance;
mod dominator_tree;
mod lengauer_tarjan;
mod symbol_uses;

pub use dominance::Dominance;
pub use dominator_tree::DominatorTree;
pub(crate) use symbol_uses::resolve_path;
pub use symbol_uses::{SymbolUse, SymbolUses};
