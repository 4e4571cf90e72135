//! Decides which selections and loops become regions, and in which order blocks are listed.
//!
//! A construct becomes a region if control enters it only at its header, and leaves it only for its
//! merge block or out of the function. Outer constructs are decided first.

use smallvec::SmallVec;

use super::values::FUNCTION_SCOPE;

/// How many blocks the search may visit, for each block and edge of the function.
const EFFORT: usize = 256;

/// A block of a function, as far as control flow goes. Blocks are named by their position.
#[derive(Default)]
pub(super) struct Node {
    pub successors: SmallVec<[u32; 2]>,
    pub merge: Option<Merge>,
    /// How many edges lead here.
    pub edges_in: u32,
    /// Whether, as the header of a selection, it needs a block of its own before the region.
    pub is_split: bool,
    /// The innermost region that holds its instructions.
    pub scope: u32,
    /// The region of which it is the header.
    pub opens: Option<u32>,
    /// The region of which it is the merge block.
    pub closes: Option<u32>,
    /// Whether a merge instruction that stays an op names it.
    pub has_label: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Merge {
    pub block: u32,
    /// For a loop.
    pub continue_block: Option<u32>,
    /// Whether MLIR's op can hold its control.
    pub has_plain_control: bool,
}

/// A region: the function's own, a selection or a loop.
pub(super) struct Scope {
    pub parent: u32,
    pub depth: u32,
    pub header: u32,
    pub merge: Option<Merge>,
    /// The blocks in it, at any depth, in the order in which MLIR lists them.
    pub blocks: Vec<u32>,
}

/// The scopes, each after the one around it. `order` is that of the function's own region.
pub(super) fn find_regions(nodes: &mut [Node], order: Vec<u32>, deepest: u32) -> Vec<Scope> {
    let function =
        Scope { parent: FUNCTION_SCOPE, depth: 0, header: 0, merge: None, blocks: order };
    let mut scopes = vec![function];
    if nodes.iter().all(|node| node.merge.is_none()) {
        return scopes;
    }
    let size: usize = nodes.iter().map(|node| 1 + node.successors.len()).sum();
    let mut search = Search { marks: vec![(u32::MAX, 0); nodes.len()], effort: size * EFFORT };
    for header in 0..nodes.len() as u32 {
        let Node { merge: Some(merge), scope: parent, .. } = nodes[header as usize] else {
            continue;
        };
        let around = &scopes[parent as usize];
        let blocks = (around.depth < deepest && merge.has_plain_control)
            .then(|| search.construct(nodes, around, header, merge));
        let Some(blocks) = blocks.flatten() else {
            for named in [merge.block].into_iter().chain(merge.continue_block) {
                nodes[named as usize].has_label = true;
                nodes[named as usize].is_split = true;
            }
            continue;
        };
        let (scope, depth) = (scopes.len() as u32, around.depth + 1);
        // The instructions of a selection's header stand before the region.
        let inside = blocks.iter().skip(usize::from(merge.continue_block.is_none()));
        inside.for_each(|&block| nodes[block as usize].scope = scope);
        nodes[header as usize].opens = Some(scope);
        nodes[merge.block as usize].closes = Some(scope);
        scopes.push(Scope { parent, depth, header, merge: Some(merge), blocks });
    }
    scopes
}

struct Search {
    /// For each block, the header whose search last met it, and how many of its edges it has seen.
    marks: Vec<(u32, u32)>,
    effort: usize,
}

impl Search {
    /// The blocks of a construct that fits a region, breadth first and from the header.
    fn construct(
        &mut self,
        nodes: &[Node],
        around: &Scope,
        header: u32,
        merge: Merge,
    ) -> Option<Vec<u32>> {
        let node = |block: u32| &nodes[block as usize];
        let outer_continue = around.merge.and_then(|it| it.continue_block);
        let is_free = |block: u32| {
            let it = node(block);
            it.scope == node(header).scope
                && (it.opens, it.closes, it.has_label) == (None, None, false)
                && block != 0
                && Some(block) != outer_continue
        };
        if merge.block == header || !is_free(merge.block) {
            return None;
        }
        for block in [header, merge.block] {
            self.marks[block as usize] = (header, 0);
        }
        // MLIR makes two blocks of a split header, which puts its successors one step further away.
        let (mut queue, mut next) = (vec![(header, true)], 0);
        let (mut blocks, mut unreached) = (vec![header], Vec::from_iter(merge.continue_block));
        loop {
            let mut targets = &[][..];
            let mut edges = 1;
            let named;
            match queue.get(next).copied() {
                Some((block, false)) if node(block).is_split && is_selection(node(block)) => {
                    queue.push((block, true));
                    next += 1;
                }
                Some((block, _)) => {
                    targets = &node(block).successors;
                    let inner = node(block).merge.filter(|_| block != header);
                    unreached.extend(
                        inner.iter().flat_map(|it| [Some(it.block), it.continue_block]).flatten(),
                    );
                    next += 1;
                }
                None => {
                    let Some(block) = unreached.pop() else { break };
                    (named, edges) = ([block], 0);
                    targets = &named;
                }
            }
            self.effort = self.effort.checked_sub(1 + targets.len())?;
            for &target in targets {
                let mark = &mut self.marks[target as usize];
                if mark.0 == header {
                    mark.1 += edges;
                } else if is_free(target) {
                    *mark = (header, edges);
                    blocks.push(target);
                    queue.push((target, false));
                } else {
                    return None;
                }
            }
        }
        let seen = |block: u32| self.marks[block as usize].1;
        let is_closed = |&block: &u32| seen(block) == node(block).edges_in;
        let back_edges = match merge.continue_block {
            None => 0,
            Some(it) if it == header || it == merge.block || node(it).merge.is_some() => {
                return None;
            }
            Some(it) => match node(it).successors.iter().filter(|&&to| to == header).count() {
                0 => return None,
                count => count as u32,
            },
        };
        let fits =
            seen(header) == back_edges && blocks[1..].iter().chain([&merge.block]).all(is_closed);
        fits.then_some(blocks)
    }
}

fn is_selection(node: &Node) -> bool {
    node.merge.is_some_and(|merge| merge.continue_block.is_none())
}
