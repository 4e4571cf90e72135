//! Immediate dominators, by the simple algorithm of Lengauer and Tarjan's paper, without recursion.
//!
//! Nodes are numbered by a depth-first search. A node's semidominator is the lowest node from which
//! a path leads to it through higher nodes only.

pub(super) const NONE: usize = usize::MAX;

/// `parents` is a depth-first tree in preorder; `edges` holds (target, source), sorted.
pub(super) fn immediate_dominators(parents: &[usize], mut edges: &[(usize, usize)]) -> Vec<usize> {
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

/// The edges of the depth-first tree that have been passed so far. Each list is by node.
struct Forest {
    /// Its parent or, once the path is compressed, a node further up.
    ancestor: Vec<usize>,
    /// The node with the least semidominator between it and `ancestor`.
    best: Vec<usize>,
    /// Its semidominator.
    semi: Vec<usize>,
    /// Stands in for the stack of a recursive compression.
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
