//! Decides which selections and loops become regions, and in which order blocks are listed.
//!
//! A construct becomes a region if control enters it only at its header, and leaves it only for its
//! merge block or out of the function. Outer constructs are decided first.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::values::FUNCTION_SCOPE;

/// How many blocks the search may visit, for each block and edge of the function.
const EFFORT: usize = 256;

/// A block of a function, as far as control flow goes. Blocks are named by their position.
#[derive(Clone, Default)]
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
    /// For a loop, the block that branches back to its header.
    pub last: Option<u32>,
    /// The blocks in it, at any depth, in the order in which MLIR lists them.
    pub blocks: Vec<u32>,
}

/// The scopes, each after the one around it. `order` is that of the function's own region.
pub(super) fn find_regions(nodes: &mut [Node], order: Vec<u32>, deepest: u32) -> Vec<Scope> {
    let is_long =
        |it: u32| nodes[it as usize].successors.len() == 1 || nodes[it as usize].merge.is_some();
    let has_long_continue = nodes.iter().zip(0..).any(|(node, header)| {
        let target = node.merge.and_then(|merge| merge.continue_block);
        target.is_some_and(|it| is_long(it) && !nodes[it as usize].successors.contains(&header))
    });
    if has_long_continue {
        let mut tried = nodes.to_vec();
        let (scopes, needed) = decide(&mut tried, order.clone(), deepest, true);
        if needed.iter().all(|&header| tried[header as usize].opens.is_some()) {
            nodes.swap_with_slice(&mut tried);
            return scopes;
        }
    }
    decide(nodes, order, deepest, false).0
}

/// Also gives the headers in continue constructs, which have to be those of regions.
fn decide(
    nodes: &mut [Node],
    order: Vec<u32>,
    deepest: u32,
    takes_long_continues: bool,
) -> (Vec<Scope>, Vec<u32>) {
    let function = Scope {
        parent: FUNCTION_SCOPE,
        depth: 0,
        header: 0,
        merge: None,
        last: None,
        blocks: order,
    };
    let (mut scopes, mut needed) = (vec![function], Vec::new());
    if nodes.iter().all(|node| node.merge.is_none()) {
        return (scopes, needed);
    }
    let size: usize = nodes.iter().map(|node| 1 + node.successors.len()).sum();
    let mut search = Search { marks: vec![(u32::MAX, 0); nodes.len()], effort: size * EFFORT };
    for header in 0..nodes.len() as u32 {
        let Node { merge: Some(merge), scope: parent, .. } = nodes[header as usize] else {
            continue;
        };
        let around = &scopes[parent as usize];
        let chain = merge.continue_block.and_then(|it| search.continue_chain(nodes, header, it));
        let chain = chain.filter(|chain| takes_long_continues || chain.headers.is_empty());
        let last = chain.as_ref().map(|chain| chain.last);
        let may_fit = around.depth < deepest
            && merge.has_plain_control
            && last.is_some() == merge.continue_block.is_some();
        let blocks = may_fit.then(|| search.construct(nodes, around, header, merge, last));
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
        scopes.push(Scope { parent, depth, header, merge: Some(merge), last, blocks });
        needed.extend(chain.into_iter().flat_map(|chain| chain.headers));
    }
    (scopes, needed)
}

/// A continue construct whose start the writer finds again: one block, or a run of selections and
/// loops with no other blocks between them.
struct Chain {
    headers: Vec<u32>,
    /// The block that branches back.
    last: u32,
}

struct Search {
    /// For each block, the header whose search last met it, and how many of its edges it has seen.
    marks: Vec<(u32, u32)>,
    effort: usize,
}

impl Search {
    fn continue_chain(&mut self, nodes: &[Node], header: u32, first: u32) -> Option<Chain> {
        let mut chain = Chain { headers: Vec::new(), last: first };
        loop {
            self.effort = self.effort.checked_sub(1)?;
            let node = &nodes[chain.last as usize];
            let inner = match (node.merge, &node.successors[..]) {
                (None, successors) if successors.contains(&header) => return Some(chain),
                (None, &[next]) if !is_split_selection(&nodes[next as usize]) => next,
                _ if is_selection(node) => chain.last,
                _ => return None,
            };
            chain.headers.push(inner);
            chain.last = nodes[inner as usize].merge?.block;
        }
    }

    /// The blocks of a construct that fits a region, breadth first and from the header.
    fn construct(
        &mut self,
        nodes: &[Node],
        around: &Scope,
        header: u32,
        merge: Merge,
        last: Option<u32>,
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
                Some((block, false)) if is_split_selection(node(block)) => {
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
        if [last, merge.continue_block].contains(&Some(merge.block)) {
            return None;
        }
        let successors = last.iter().flat_map(|&it| &node(it).successors);
        let back_edges = successors.filter(|&&to| to == header).count() as u32;
        let fits =
            seen(header) == back_edges && blocks[1..].iter().chain([&merge.block]).all(is_closed);
        let is_late = is_split_selection(node(header));
        fits.then(|| if is_late { in_late_order(nodes, blocks) } else { blocks })
    }
}

/// MLIR makes the region of a selection whose header it splits after all others. By then each of
/// those is one block, which is listed where its header would be.
fn in_late_order(nodes: &[Node], blocks: Vec<u32>) -> Vec<u32> {
    let early_merge = |block: u32| {
        let node = &nodes[block as usize];
        node.merge.filter(|_| !is_split_selection(node)).map(|merge| merge.block)
    };
    if !blocks.iter().any(|&block| early_merge(block).is_some()) {
        return blocks;
    }
    let mut unlisted = FxHashSet::from_iter(blocks[1..].iter().copied());
    let (mut listed, mut queue) = (vec![blocks[0]], VecDeque::from([(blocks[0], true)]));
    while let Some((block, is_second_half)) = queue.pop_front() {
        if !is_second_half && is_selection(&nodes[block as usize]) {
            queue.push_back((block, true));
            continue;
        }
        for &first in &nodes[block as usize].successors {
            let mut target = first;
            while unlisted.remove(&target) {
                let mut next = listed.len();
                listed.push(target);
                let Some(merge) = early_merge(target) else {
                    queue.push_back((target, false));
                    break;
                };
                while let Some(&inner) = listed.get(next) {
                    let successors = nodes[inner as usize].successors.iter();
                    listed.extend(successors.filter(|&&it| it != merge && unlisted.remove(&it)));
                    next += 1;
                }
                target = merge;
            }
        }
    }
    listed.extend(blocks.iter().filter(|it| unlisted.contains(it)));
    listed
}

fn is_selection(node: &Node) -> bool {
    node.merge.is_some_and(|merge| merge.continue_block.is_none())
}

fn is_split_selection(node: &Node) -> bool {
    node.is_split && is_selection(node)
}
