//! How a module keeps its records: arenas that can be rolled back, and whose room is reused.

mod absorb;
mod arena;
mod declared;
mod free_runs;
mod id_space;
mod reclaim;
mod records;
mod transaction;
mod transplant;
mod use_lists;

pub(crate) use absorb::Shift;
pub(super) use arena::Arena;
pub(crate) use declared::{Declared, DeclaredRun};
pub(super) use declared::{DeclaredPool, Normal};
pub(super) use free_runs::{FreeRuns, Pool};
pub(super) use id_space::IdSpace;
pub(crate) use id_space::{Kind, Tag};
pub(super) use reclaim::{ErasedRecord, ErasedRecords};
pub(super) use records::*;
pub(super) use transaction::Checkpoint;
pub(super) use transplant::Transplant;
pub(super) use use_lists::{NO_USE, UseLink, UseLists};

/// Narrows an arena length. Like a `Vec` that outgrows memory, a full arena panics; no text can
/// fill one, as the parser refuses input of 4 GiB.
#[inline]
pub(super) fn narrow(length: usize) -> u32 {
    assert!(length < u32::MAX as usize, "a module makes fewer than 2^32 entities of each kind");
    length as u32
}
