//! An append-only set of unique values whose hits take no lock.
//!
//! Each thread adds values in a lane of its own, under that lane's lock, and publishes them with
//! one compare-and-swap in the table. So threads that intern at once share only the table.

use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::Extent;

const FIRST_TABLE_SLOTS: usize = 64;
/// Each table is twice the last; the final one has a slot for every 32-bit hash.
const GENERATIONS: usize = 27;
/// Further threads share lanes.
const LANES: usize = 8;
/// A value's index is its lane times this, plus its place in the lane.
const LANE_CAPACITY: usize = (1 << 31) / LANES;
/// How many slots of the table a lane reserves at once.
const RESERVATION: usize = 16;

/// A slot holds 32 bits of hash above the value's index plus one. Zero is an empty slot.
type Table = Box<[AtomicU64]>;

struct Node<T> {
    value: T,
    extent: AtomicU64,
}

type Nodes<T> = boxcar::Vec<Node<T>>;

/// Where a value is in its store, and whether it was `named` when it was interned.
pub(super) type Found = (u32, bool);

/// Keeps what one thread changes off the cache lines that others need.
#[derive(Default)]
#[repr(align(64))]
struct CacheLine<T>(T);

#[derive(Default)]
struct Writer {
    /// How many values the lane has.
    count: usize,
    /// How many it may have before it reserves more slots.
    allowance: usize,
}

/// Unique values of one kind. Outgrown tables stay allocated, because a reader may be in one.
pub(crate) struct Interner<T> {
    /// The lane of the thread that made the context, at hand because it is often the only one.
    first: ManuallyDrop<Nodes<T>>,
    others: OnceLock<Box<[CacheLine<Nodes<T>>; LANES - 1]>>,
    generation: AtomicUsize,
    tables: ManuallyDrop<[OnceLock<Table>; GENERATIONS]>,
    writers: OnceLock<Box<Writers>>,
}

#[derive(Default)]
struct Writers {
    /// Whoever holds them all may replace the table.
    lanes: [CacheLine<Mutex<Writer>>; LANES],
    /// The sum of all allowances, which may fill the table by half.
    reserved: CacheLine<AtomicUsize>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            first: ManuallyDrop::new(boxcar::Vec::new()),
            others: OnceLock::new(),
            generation: AtomicUsize::new(0),
            tables: ManuallyDrop::new([const { OnceLock::new() }; GENERATIONS]),
            writers: OnceLock::new(),
        }
    }
}

impl<T> Drop for Interner<T> {
    /// Most stores are never used, and going through their empty parts would be most of the cost of
    /// a short-lived context.
    fn drop(&mut self) {
        if self.writers.get().is_some() {
            drop((std::mem::take(&mut *self.first), std::mem::take(&mut *self.tables)));
        }
    }
}

impl<T> Interner<T> {
    #[inline]
    fn node(&self, index: u32) -> &Node<T> {
        self.first.get(index as usize).unwrap_or_else(|| self.node_of_other_lane(index as usize))
    }

    #[inline(never)]
    fn node_of_other_lane(&self, index: usize) -> &Node<T> {
        let lane = || self.others.get()?.get((index / LANE_CAPACITY).checked_sub(1)?);
        lane().and_then(|lane| lane.0.get(index % LANE_CAPACITY)).expect("an index names a value")
    }

    #[inline]
    pub(super) fn get(&self, index: u32) -> &T {
        &self.node(index).value
    }

    #[inline]
    pub(super) fn extent(&self, index: u32) -> Extent {
        Extent::from_bits(self.node(index).extent.load(Ordering::Relaxed))
    }

    pub(super) fn set_extent(&self, index: u32, extent: Extent) {
        let bits = &self.node(index).extent;
        let kept = bits.load(Ordering::Relaxed) & Extent::FIRST_NAMED;
        bits.store(extent.to_bits() | kept, Ordering::Relaxed);
    }

    #[inline]
    fn table(&self) -> Option<&Table> {
        self.tables[self.generation.load(Ordering::Acquire)].get()
    }

    #[inline]
    pub(super) fn find(&self, hash: u64, matches: impl FnMut(&T) -> bool) -> Option<Found> {
        let hash = fold(hash);
        self.probe(self.table()?, hash, hash as usize, matches).ok()
    }

    /// The value that matches from `position` on, or else the first empty slot.
    #[inline]
    fn probe(
        &self,
        table: &[AtomicU64],
        hash: u32,
        mut position: usize,
        mut matches: impl FnMut(&T) -> bool,
    ) -> Result<Found, usize> {
        loop {
            position &= table.len() - 1;
            let slot = table[position].load(Ordering::Acquire);
            if slot == 0 {
                return Err(position);
            }
            if (slot >> 32) as u32 == hash {
                let index = slot as u32 - 1;
                let node = self.node(index);
                if matches(&node.value) {
                    let named = node.extent.load(Ordering::Relaxed) & Extent::FIRST_NAMED != 0;
                    return Ok((index, named));
                }
            }
            position += 1;
        }
    }

    /// Adds `value` unless another thread just did, in which case this copy is never used. `None`
    /// when all indices are taken.
    pub(super) fn insert(&self, lane: Lane, hash: u64, value: T, extent: Extent) -> Option<Found>
    where
        T: PartialEq,
    {
        let (lane, mut writer) = self.writer_with_room(lane)?;
        let (table, hash) = (self.table()?, fold(hash));
        let bits = extent.to_bits() | if extent.named { Extent::FIRST_NAMED } else { 0 };
        let nodes = match lane {
            0 => &*self.first,
            _ => &self.others.get_or_init(Box::default)[lane - 1].0,
        };
        let index = (lane * LANE_CAPACITY + nodes.push(Node { value, extent: bits.into() })) as u32;
        writer.count += 1;
        let (value, slot) = (self.get(index), u64::from(hash) << 32 | u64::from(index + 1));
        let mut position = hash as usize;
        loop {
            position = match self.probe(table, hash, position, |present| present == value) {
                Ok(found) => return Some(found),
                Err(empty) => empty,
            };
            if table[position]
                .compare_exchange(0, slot, Ordering::Release, Ordering::Relaxed)
                .is_ok()
            {
                return Some((index, extent.named));
            }
        }
    }

    /// Locks a lane that has room for one more value, as has the table.
    fn writer_with_room(&self, wanted: Lane) -> Option<(usize, MutexGuard<'_, Writer>)> {
        let writers = self.writers.get_or_init(Box::default);
        let mut lanes = (wanted.0..).take(LANES).map(|lane| lane % LANES);
        let mut lane = lanes.next()?;
        loop {
            let mut writer = lock(&writers.lanes[lane]);
            if writer.count < writer.allowance {
                return Some((lane, writer));
            }
            if writer.count == LANE_CAPACITY {
                lane = lanes.next()?;
                continue;
            }
            let room = self.table().map_or(0, |table| table.len() / 2);
            let more = |reserved| Some(reserved + RESERVATION).filter(|&total| total <= room);
            if writers.reserved.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, more).is_ok() {
                writer.allowance += RESERVATION;
                return Some((lane, writer));
            }
            drop(writer);
            let _all = writers.lanes.each_ref().map(lock);
            self.grow(room)?;
        }
    }

    /// Replaces the table that has room for `room` values, unless another thread already has.
    #[cold]
    fn grow(&self, room: usize) -> Option<()> {
        let Some(current) = self.table() else {
            self.tables[0].get_or_init(|| empty_table(FIRST_TABLE_SLOTS));
            return Some(());
        };
        if current.len() / 2 == room {
            let (generation, slots) =
                (self.generation.load(Ordering::Relaxed) + 1, current.len().checked_mul(2)?);
            let next = self.tables.get(generation)?.get_or_init(|| empty_table(slots));
            let filled = current.iter().map(|slot| slot.load(Ordering::Relaxed));
            filled.filter(|&slot| slot != 0).for_each(|slot| place(next, slot));
            self.generation.store(generation, Ordering::Release);
        }
        Some(())
    }
}

fn lock(writer: &CacheLine<Mutex<Writer>>) -> MutexGuard<'_, Writer> {
    writer.0.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A number below `LANES`.
#[derive(Clone, Copy)]
pub(super) struct Lane(usize);

impl Lane {
    pub(super) const FIRST: Self = Self(0);

    /// Threads get lanes in turn, so those that are started together get different ones.
    pub(super) fn current() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        thread_local!(static LANE: usize = NEXT.fetch_add(1, Ordering::Relaxed) % LANES);
        Self(LANE.with(|lane| *lane))
    }

    /// This lane, where `first` counts as lane 0.
    pub(super) fn counted_from(self, first: Self) -> Self {
        Self((self.0 + LANES - first.0) % LANES)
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
    table[position].store(slot, Ordering::Relaxed);
}
