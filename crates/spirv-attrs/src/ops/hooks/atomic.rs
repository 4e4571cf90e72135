//! Atomics and barriers: their memory semantics name at most one ordering.

use ir_attrs::Result;
use ir_ops::def::Hooks;
use ir_ops::{Op, Warning};

use crate::enums::MemorySemantics;
use crate::ops::{AtomicCompareExchangeOp, AtomicCompareExchangeWeakOp, AtomicExchangeOp};

pub static CHECKS: &[Hooks] = checks! {
    AtomicAndOp | AtomicOrOp | AtomicXorOp | AtomicIAddOp | AtomicISubOp | AtomicIIncrementOp
    | AtomicIDecrementOp | AtomicSMaxOp | AtomicSMinOp | AtomicUMaxOp | AtomicUMinOp
    | EXTAtomicFAddOp => |op| verify_ordering(op.op(), op.semantics()?);
    ControlBarrierOp | MemoryBarrierOp => |op| verify_ordering(op.op(), op.memory_semantics()?);
};

// MLIR lets the exchanges have several orderings, so these only warn.
pub static HOOKS: &[Hooks] = ir_ops::hooks! {
    AtomicExchangeOp { warn: warn_exchange }
    AtomicCompareExchangeOp { warn: warn_compare }
    AtomicCompareExchangeWeakOp { warn: warn_weak_compare }
};

fn fault(semantics: MemorySemantics) -> Option<String> {
    let orderings = semantics
        & (MemorySemantics::ACQUIRE
            | MemorySemantics::RELEASE
            | MemorySemantics::ACQUIRE_RELEASE
            | MemorySemantics::SEQUENTIALLY_CONSISTENT);
    let is_ambiguous = orderings.bits().count_ones() > 1;
    is_ambiguous.then(|| format!("may have at most one ordering, but has {orderings}"))
}

fn verify_ordering(op: Op<'_>, semantics: MemorySemantics) -> Result<()> {
    fault(semantics).map_or(Ok(()), |message| Err(op.error(message)))
}

fn warn<const N: usize>(op: Op<'_>, all: [Result<MemorySemantics>; N], out: &mut Vec<Warning>) {
    out.extend(all.into_iter().flatten().filter_map(fault).map(|message| op.warning(message)));
}

fn warn_exchange(op: AtomicExchangeOp<'_>, out: &mut Vec<Warning>) {
    warn(op.op(), [op.semantics()], out);
}

fn warn_compare(op: AtomicCompareExchangeOp<'_>, out: &mut Vec<Warning>) {
    warn(op.op(), [op.equal_semantics(), op.unequal_semantics()], out);
}

fn warn_weak_compare(op: AtomicCompareExchangeWeakOp<'_>, out: &mut Vec<Warning>) {
    warn(op.op(), [op.equal_semantics(), op.unequal_semantics()], out);
}
