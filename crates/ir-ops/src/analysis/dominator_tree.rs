//! The dominator tree of a region's blocks.

use std::iter::successors;
use std::ops::Range;

use super::block_numbers::BlockNumbers;
use super::lengauer_tarjan::{NONE, immediate_dominators};
use crate::{BlockId, Region};

/// Which blocks of a region lie on every path from its entry to another.
///
/// It describes the branches as they were when it was made, and does not borrow the module, so a
/// pass can walk it while it rewrites. It is built in O(E log N) by the simple algorithm of T.
/// Lengauer and R. E. Tarjan, "A Fast Algorithm for Finding Dominators in a Flowgraph", ACM TOPLAS
/// 1(1), 1979. For operations and values, see [`Dominance`](crate::Dominance).
///
/// ```
/// use ir_ops::DominatorTree;
///
/// let mut ctx = ir_attrs::Context::new();
/// ir_ops::dialects::register_all(&mut ctx);
/// let text = "func.func @f(%c: i1) { cf.cond_br %c, ^then, ^end  ^then: cf.br ^end  ^end: return }";
/// let module = ir_ops::parse(&ctx, text, &Default::default())?;
/// let body = module.body().unwrap().first_op().unwrap().region(0);
/// let blocks = Vec::from_iter(body.blocks().map(|block| block.id()));
///
/// let tree = DominatorTree::new(body);
/// assert_eq!(tree.immediate_dominator(blocks[2]), Some(blocks[0]));
/// assert!(!tree.dominates(blocks[1], blocks[2]));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "DomTree", alias = "getDomTree")]
pub struct DominatorTree {
    /// The place in `nodes` of each block that the entry reaches, by its index. Small entries keep
    /// the table in the processor's cache.
    places: BlockNumbers,
    /// In a preorder of the tree.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    block: BlockId,
    /// The place of its immediate dominator. The entry has its own.
    parent: usize,
    /// How many blocks it dominates, itself included. They follow it in the preorder.
    size: usize,
}

impl DominatorTree {
    /// The tree of `region`. Branches that leave the region are ignored.
    pub fn new(region: Region<'_>) -> Self {
        // Blocks are first numbered in the order of a depth-first search.
        let mut numbers = BlockNumbers::for_region(region);
        let (mut blocks, mut parents, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        let mut pending = Vec::from_iter(region.entry().map(|entry| (entry, NONE)));
        while let Some((block, from)) = pending.pop() {
            let number = numbers.get_or_set(block.id(), parents.len());
            if from != NONE {
                edges.push((number, from));
            }
            if number == parents.len() {
                blocks.push(block.id());
                parents.push(from);
                let successors = block.successors().iter().map(|&id| region.module().block(id));
                let local = successors.filter(|successor| successor.region() == Some(region));
                pending.extend(local.map(|successor| (successor, number)));
            }
        }
        edges.sort_unstable();
        let dominators = immediate_dominators(&parents, &edges);
        let subtrees = subtrees(&dominators);
        let mut nodes =
            Vec::from_iter(blocks.iter().map(|&block| Node { block, parent: 0, size: 0 }));
        for ((&block, subtree), dominator) in blocks.iter().zip(&subtrees).zip(dominators) {
            let parent = subtrees[dominator].start;
            nodes[subtree.start] = Node { block, parent, size: subtree.len() };
        }
        numbers.renumber(|number| subtrees[number].start);
        Self { places: numbers, nodes }
    }

    /// Whether some path leads from the entry to `block`.
    #[doc(alias = "isReachableFromEntry")]
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.place(block).is_some()
    }

    /// Whether every path from the entry to `block` passes through `dominator`. So a block
    /// dominates itself, and every block dominates one that is not reached. Takes constant time.
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        if self.nodes.first().is_some_and(|entry| entry.block == dominator) {
            return true;
        }
        let Some(place) = self.place(block) else { return true };
        self.place(dominator).is_some_and(|above| self.subtree(above).contains(&place))
    }

    /// The last other block that every path to `block` passes through. `None` for the entry, and
    /// for a block that is not reached.
    #[doc(alias = "getIDom")]
    pub fn immediate_dominator(&self, block: BlockId) -> Option<BlockId> {
        let place = self.place(block).filter(|&place| place > 0)?;
        Some(self.nodes[self.nodes[place].parent].block)
    }

    /// The last block that dominates both, if both are reached.
    #[doc(alias = "findNearestCommonDominator")]
    pub fn common_dominator(&self, a: BlockId, b: BlockId) -> Option<BlockId> {
        let (mut above, other) = (self.place(a)?, self.place(b)?);
        while !self.subtree(above).contains(&other) {
            above = self.nodes[above].parent;
        }
        Some(self.nodes[above].block)
    }

    /// The blocks whose immediate dominator is `block`.
    pub fn children(&self, block: BlockId) -> impl Iterator<Item = BlockId> + Clone {
        let below = self.place(block).map_or(0..0, |place| self.subtree(place));
        let within = move |place: usize| (place < below.end).then_some(place);
        let places = successors(within(below.start + 1), move |&at| within(self.subtree(at).end));
        places.map(|place| self.nodes[place].block)
    }

    /// The blocks that are reached, each directly followed by those that it dominates.
    pub fn preorder(&self) -> impl ExactSizeIterator<Item = BlockId> + DoubleEndedIterator + Clone {
        self.nodes.iter().map(|node| node.block)
    }

    fn place(&self, block: BlockId) -> Option<usize> {
        let place = self.places.get(block)?;
        // Another module's block may have the same index.
        (self.nodes[place].block == block).then_some(place)
    }

    fn subtree(&self, place: usize) -> Range<usize> {
        place..place + self.nodes[place].size
    }
}

/// Lays out in preorder a tree in which each node's parent has a lower number.
fn subtrees(parents: &[usize]) -> Vec<Range<usize>> {
    let mut subtrees = vec![0..1; parents.len()];
    for node in (1..parents.len()).rev() {
        subtrees[parents[node]].end += subtrees[node].end;
    }
    let mut taken = vec![1; parents.len()];
    for (node, &parent) in parents.iter().enumerate().skip(1) {
        let (start, size) = (subtrees[parent].start + taken[parent], subtrees[node].len());
        subtrees[node] = start..start + size;
        taken[parent] += size;
    }
    subtrees
}
