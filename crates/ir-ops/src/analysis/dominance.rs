//! Dominance between operations and values, across nested regions.

use std::iter::once;

use rustc_hash::FxHashMap;

use crate::def::Traits;
use crate::{Block, DominatorTree, Module, Op, OpId, Region, RegionId, Value, ValueDef};

/// Answers what runs before what. It borrows the module, so it cannot go stale, and builds each
/// region's [`DominatorTree`] when that is first needed.
///
/// In a graph region, order does not count. Whether an op is isolated from above is not looked at.
#[derive(Debug)]
#[doc(alias = "DominanceInfo")]
pub struct Dominance<'m> {
    module: &'m Module<'m>,
    trees: FxHashMap<RegionId, DominatorTree>,
}

impl<'m> Dominance<'m> {
    /// Works out nothing yet.
    pub fn new(module: &'m Module<'m>) -> Self {
        Self { module, trees: FxHashMap::default() }
    }

    /// Whether `first` has always finished when `second` starts, so that `second` may use its
    /// results. That is not so for an op and those inside it.
    #[track_caller]
    #[doc(alias = "properlyDominates")]
    pub fn op_dominates(&mut self, first: OpId, second: OpId) -> bool {
        let (first, second) = (self.module.op(first), self.module.op(second));
        first.block().is_some_and(|block| self.reaches(block, Some(first), second))
    }

    /// Whether `value` is always defined when `user` starts.
    #[track_caller]
    pub fn value_dominates(&mut self, value: Value, user: OpId) -> bool {
        match self.module.value_def(value) {
            Some(ValueDef::Result { op, .. }) => self.op_dominates(op, user),
            Some(ValueDef::Argument { block, .. }) => {
                self.reaches(self.module.block(block), None, self.module.op(user))
            }
            None => false,
        }
    }

    /// The tree of a region.
    #[track_caller]
    pub fn tree(&mut self, region: RegionId) -> &DominatorTree {
        let region = self.module.region(region);
        self.trees.entry(region.id()).or_insert_with(|| DominatorTree::new(region))
    }

    /// Whether the end of `definer`, or else the start of `block`, dominates `user`.
    fn reaches(&mut self, block: Block<'m>, definer: Option<Op<'m>>, user: Op<'m>) -> bool {
        let region = block.region();
        let is_beside =
            |home: Block<'m>| home == block || (region.is_some() && home.region() == region);
        let mut holders = once(user).chain(user.ancestors());
        let Some((holder, home)) =
            holders.find_map(|op| Some((op, op.block().filter(|&home| is_beside(home))?)))
        else {
            return false;
        };
        match region {
            Some(region) if home != block => {
                self.tree(region.id()).dominates(block.id(), home.id())
            }
            Some(region) if is_graph(region) => true,
            _ => definer.is_none_or(|definer| definer.is_before(holder)),
        }
    }
}

/// Only what is known counts here, though the verifier lets any unknown op's region be a graph.
fn is_graph(region: Region<'_>) -> bool {
    region.parent().is_some_and(|owner| owner.has_trait(Traits::GRAPH_REGIONS))
}
