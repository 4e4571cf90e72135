//! The signatures that have met their rows, so that the ops that repeat one are not checked again.

use std::hash::BuildHasher;

use ir_attrs::{Dictionary, Type};
use rustc_hash::FxBuildHasher;

use crate::Op;
use crate::def::OpInfo;

const ENTRIES: usize = 512;
const MOST_TYPES: usize = 6;
/// Fewer ops are checked sooner than the table is made.
const FEWEST_OPS: usize = 256;

/// All that a row's counts, constraints and rules on types look at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    /// The address of the op's [`OpInfo`].
    row: usize,
    properties: Dictionary,
    /// Of operands, results, regions and successors.
    counts: [u8; 4],
    types: [Type; MOST_TYPES],
}

impl Signature {
    /// `None` for an op that has more than a signature holds.
    #[inline(always)]
    pub(super) fn of(info: &OpInfo, op: Op<'_>) -> Option<Self> {
        let counts @ [operands, results, regions, successors] = op.part_counts();
        if operands + results > MOST_TYPES || regions | successors > u8::MAX.into() {
            return None;
        }
        let mut types = [Type::NONE; MOST_TYPES];
        // One loop of a fixed length, where two would become calls to copy memory.
        let mut given = op.operand_types().chain(op.result_types().iter().copied());
        types.iter_mut().for_each(|ty| *ty = given.next().unwrap_or(Type::NONE));
        let (row, counts) = (std::ptr::from_ref(info).addr(), counts.map(|count| count as u8));
        Some(Self { row, properties: op.properties(), counts, types })
    }
}

/// A direct-mapped table for one run of the verifier on one thread.
#[derive(Default)]
pub(crate) struct SignatureMemo {
    entries: Vec<Option<Signature>>,
    ops_seen: usize,
}

impl SignatureMemo {
    /// The one place where `signature` may be kept.
    #[inline(always)]
    pub(super) fn entry(
        &mut self,
        op: Op<'_>,
        signature: &Signature,
    ) -> Option<&mut Option<Signature>> {
        if self.entries.is_empty() {
            self.count(op);
        }
        self.entries.get_mut(FxBuildHasher.hash_one(signature) as usize % ENTRIES)
    }

    #[cold]
    fn count(&mut self, op: Op<'_>) {
        self.ops_seen += 1;
        let is_tiny = op.context().thresholds() == ir_attrs::Thresholds::Tiny;
        if self.ops_seen >= FEWEST_OPS || is_tiny {
            self.entries = vec![None; ENTRIES];
        }
    }
}
