//! The room that erased records have left in the arenas, by pool and size.

use super::{Arena, Span};

/// An arena, or several that run parallel.
#[derive(Clone, Copy)]
pub(in crate::ir) enum Pool {
    Ops,
    Extras,
    Blocks,
    Regions,
    Values,
    Operands,
    Successors,
    Arguments,
    RegionLists,
}

const POOLS: u32 = Pool::RegionLists as u32 + 1;
const END: u32 = u32::MAX;
/// The list of nodes that stand for no run. It is that of the size 0.
const UNUSED_NODES: u32 = 0;

/// A stack of free runs for each pool and size. They lie in arenas, so a rollback covers them.
#[derive(Clone, Default)]
pub(in crate::ir) struct FreeRuns {
    /// By [`list`], its first node.
    pub(super) heads: Arena<u32>,
    pub(super) nodes: Arena<Node>,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    start: u32,
    next: u32,
}

/// Which list holds the runs with as much room as `span`.
fn list(pool: Pool, span: Span) -> u32 {
    let class = match span.room() {
        room @ ..=Span::LONGEST_EXACT => room as u32,
        room => Span::LONGEST_EXACT as u32 + room.ilog2(),
    };
    class * POOLS + pool as u32
}

impl FreeRuns {
    /// Room for `len` items: a free run, or else the one at `end`, the length of the pool.
    #[inline]
    pub fn take(&mut self, pool: Pool, len: usize, end: usize) -> Span {
        let fresh = Span::new(end, len);
        if self.nodes.is_empty() || len == 0 { fresh } else { self.reuse(pool, fresh) }
    }

    #[inline(never)]
    fn reuse(&mut self, pool: Pool, fresh: Span) -> Span {
        let Some(node) = self.pop(list(pool, fresh)) else { return fresh };
        let start = self.nodes[node].start;
        self.push(UNUSED_NODES, node, 0);
        Span { start, ..fresh }
    }

    pub fn give(&mut self, pool: Pool, span: Span) {
        if span.len > 0 {
            let node = self.pop(UNUSED_NODES).unwrap_or(self.nodes.end());
            self.push(list(pool, span), node, span.start);
        }
    }

    fn pop(&mut self, list: u32) -> Option<u32> {
        let node = self.heads.get(list as usize).copied().filter(|&node| node != END)?;
        self.heads[list] = self.nodes[node].next;
        Some(node)
    }

    fn push(&mut self, list: u32, node: u32, start: u32) {
        while self.heads.end() <= list {
            self.heads.push(END);
        }
        let next = std::mem::replace(&mut self.heads[list], node);
        self.nodes.put(node, Node { start, next });
    }
}
