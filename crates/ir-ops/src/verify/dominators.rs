//! The dominator tree of a region's blocks, by Lengauer and Tarjan's algorithm, without recursion.

use rustc_hash::FxHashMap;

use crate::{BlockId, Region};

const NONE: usize = usize::MAX;

/// Answers in constant time whether one block dominates another.
pub(super) struct Dominators {
    /// The depth-first number of each block that the entry reaches.
    numbers: FxHashMap<BlockId, usize>,
    /// By number: the block's position in a preorder of the tree, and the size of its subtree.
    subtrees: Vec<(usize, usize)>,
}

impl Dominators {
    pub(super) fn new(region: Region<'_>) -> Self {
        let mut numbers = FxHashMap::default();
        let (mut parents, mut edges) = (Vec::new(), Vec::new());
        let mut pending = Vec::from_iter(region.entry().map(|entry| (entry, NONE)));
        while let Some((block, from)) = pending.pop() {
            let number = *numbers.entry(block.id()).or_insert(parents.len());
            if from != NONE {
                edges.push((number, from));
            }
            if number == parents.len() {
                parents.push(from);
                let successors = block.successors().iter().map(|&id| region.module().block(id));
                let local = successors.filter(|successor| successor.region() == Some(region));
                pending.extend(local.map(|successor| (successor, number)));
            }
        }
        edges.sort_unstable();
        Self { numbers, subtrees: subtrees(&immediate_dominators(&parents, &edges)) }
    }

    pub(super) fn is_reachable(&self, block: BlockId) -> bool {
        self.numbers.contains_key(&block)
    }

    /// Whether every path from the entry to `block` passes through `dominator`.
    pub(super) fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        let Some(&block) = self.numbers.get(&block) else { return true };
        self.numbers.get(&dominator).is_some_and(|&dominator| {
            let (start, size) = self.subtrees[dominator];
            (start..start + size).contains(&self.subtrees[block].0)
        })
    }
}

/// `parents` is a depth-first tree in preorder; `edges` holds (target, source), sorted.
fn immediate_dominators(parents: &[usize], mut edges: &[(usize, usize)]) -> Vec<usize> {
    let count = parents.len();
    let mut forest = Forest {
        ancestor: vec![NONE; count],
        best: (0..count).collect(),
        semi: (0..count).collect(),
        path: Vec::new(),
    };
    let mut dominators = vec![0; count];
    // Lists, threaded through `next`, of the nodes that have a given semidominator.
    let (mut bucket, mut next) = (vec![NONE; count], vec![NONE; count]);
    for node in (1..count).rev() {
        while let Some((&(_, source), rest)) = edges.split_last().filter(|(e, _)| e.0 == node) {
            let best = forest.eval(source);
            forest.semi[node] = forest.semi[node].min(forest.semi[best]);
            edges = rest;
        }
        next[node] = std::mem::replace(&mut bucket[forest.semi[node]], node);
        let parent = parents[node];
        forest.ancestor[node] = parent;
        let mut waiting = std::mem::replace(&mut bucket[parent], NONE);
        while waiting != NONE {
            let best = forest.eval(waiting);
            let is_settled = forest.semi[best] >= forest.semi[waiting];
            dominators[waiting] = if is_settled { parent } else { best };
            waiting = next[waiting];
        }
    }
    for node in 1..count {
        if dominators[node] != forest.semi[node] {
            dominators[node] = dominators[dominators[node]];
        }
    }
    dominators
}

struct Forest {
    ancestor: Vec<usize>,
    best: Vec<usize>,
    semi: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The node with the least semidominator between `node` and its root, compressing the path.
    fn eval(&mut self, node: usize) -> usize {
        let mut top = node;
        while self.ancestor[top] != NONE && self.ancestor[self.ancestor[top]] != NONE {
            self.path.push(top);
            top = self.ancestor[top];
        }
        while let Some(lower) = self.path.pop() {
            let upper = self.ancestor[lower];
            if self.semi[self.best[upper]] < self.semi[self.best[lower]] {
                self.best[lower] = self.best[upper];
            }
            self.ancestor[lower] = self.ancestor[upper];
        }
        self.best[node]
    }
}

/// Lays out a tree in which each node's parent has a lower number.
fn subtrees(parents: &[usize]) -> Vec<(usize, usize)> {
    let mut subtrees = vec![(0, 1); parents.len()];
    for node in (1..parents.len()).rev() {
        subtrees[parents[node]].1 += subtrees[node].1;
    }
    let mut taken = vec![1; parents.len()];
    for (node, &parent) in parents.iter().enumerate().skip(1) {
        subtrees[node].0 = subtrees[parent].0 + taken[parent];
        taken[parent] += subtrees[node].1;
    }
    subtrees
}
