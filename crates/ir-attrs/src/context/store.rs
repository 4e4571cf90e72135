//! An append-only set of unique values whose hits take no lock.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::Extent;

const FIRST_TABLE_SLOTS: usize = 64;
/// Each table is twice the last; the final one has a slot for every 32-bit hash.
const GENERATIONS: usize = 27;

/// A slot holds 32 bits of hash above the value's index plus one. Zero is an empty slot.
type Table = Box<[AtomicU64]>;

struct Node<T> {
    value: T,
    extent: AtomicU64,
    /// As the extent first had it: a handle carries this, so it cannot change.
    named: bool,
}

/// Where a value is in its store, and whether it is `named`.
pub(super) type Found = (u32, bool);

/// Keeps what writers change off the cache lines that readers need.
#[repr(align(64))]
struct Apart<T>(T);

/// Unique values of one kind. Outgrown tables stay allocated, because a reader may be in one.
pub(crate) struct Interner<T> {
    nodes: boxcar::Vec<Node<T>>,
    tables: [OnceLock<Table>; GENERATIONS],
    generation: AtomicUsize,
    /// The number of values; whoever holds it is the only writer.
    count: Apart<Mutex<u32>>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            nodes: boxcar::Vec::new(),
            tables: [const { OnceLock::new() }; GENERATIONS],
            generation: AtomicUsize::new(0),
            count: Apart(Mutex::new(0)),
        }
    }
}

impl<T> Interner<T> {
    #[inline]
    pub(super) fn get(&self, index: u32) -> &T {
        &self.nodes[index as usize].value
    }

    #[inline]
    pub(super) fn extent(&self, index: u32) -> Extent {
        Extent::from_bits(self.nodes[index as usize].extent.load(Ordering::Relaxed))
    }

    pub(super) fn set_extent(&self, index: u32, extent: Extent) {
        self.nodes[index as usize].extent.store(extent.to_bits(), Ordering::Relaxed);
    }

    #[inline]
    pub(super) fn find(&self, hash: u64, mut matches: impl FnMut(&T) -> bool) -> Option<Found> {
        let table = self.tables[self.generation.load(Ordering::Acquire)].get()?;
        let hash = fold(hash);
        let mut position = hash as usize;
        loop {
            position &= table.len() - 1;
            let slot = table[position].load(Ordering::Acquire);
            if slot == 0 {
                return None;
            }
            let index = (slot as u32).wrapping_sub(1);
            if (slot >> 32) as u32 == hash {
                let node = &self.nodes[index as usize];
                if matches(&node.value) {
                    return Some((index, node.named));
                }
            }
            position += 1;
        }
    }

    /// Adds `value` unless another thread just did. `None` when all indices are taken.
    pub(super) fn insert(&self, hash: u64, value: T, extent: Extent) -> Option<Found>
    where
        T: PartialEq,
    {
        let mut count = self.count.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = self.find(hash, |present| *present == value) {
            return Some(found);
        }
        let table = self.table_with_room(*count as usize)?;
        let index =
            self.nodes.push(Node { value, extent: extent.to_bits().into(), named: extent.named })
                as u32;
        place(table, u64::from(fold(hash)) << 32 | u64::from(index + 1));
        *count += 1;
        Some((index, extent.named))
    }

    /// The current table, after growing it if `count` values fill it by half.
    fn table_with_room(&self, count: usize) -> Option<&Table> {
        let generation = self.generation.load(Ordering::Relaxed);
        let current = self.tables[generation].get_or_init(|| empty_table(FIRST_TABLE_SLOTS));
        if count < current.len() / 2 {
            return Some(current);
        }
        let slots = current.len().checked_mul(2)?;
        let next = self.tables.get(generation + 1)?.get_or_init(|| empty_table(slots));
        let filled = current.iter().map(|slot| slot.load(Ordering::Relaxed));
        filled.filter(|&slot| slot != 0).for_each(|slot| place(next, slot));
        self.generation.store(generation + 1, Ordering::Release);
        Some(next)
    }
}

/// Mixes all bits, as linear probing clusters on the patterns that a fast hash leaves.
#[inline]
fn fold(hash: u64) -> u32 {
    ((hash ^ hash >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

fn empty_table(slots: usize) -> Table {
    (0..slots).map(|_| AtomicU64::new(0)).collect()
}

fn place(table: &[AtomicU64], slot: u64) {
    let mask = table.len() - 1;
    let mut position = (slot >> 32) as usize & mask;
    while table[position].load(Ordering::Relaxed) != 0 {
        position = (position + 1) & mask;
    }
    table[position].store(slot, Ordering::Release);
}
