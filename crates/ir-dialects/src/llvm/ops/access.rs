//! Loads, stores and atomic ops: their orderings, their types and their effects.

use ir_attrs::{Result, Type};
use ir_ops::def::Effect;
use ir_ops::{Op, OpId, Value};
use llvm_dl::PointerType;
use rustc_hash::FxHashMap;

use super::{cast, unfit};
use crate::llvm::AtomicOrdering::{
    self, AcqRel, Acquire, Monotonic, NotAtomic, Release, Unordered,
};
use crate::llvm::constraints::{is, is_float, scalar};
use crate::llvm::{AtomicBinOp, AtomicCmpXchgOp, AtomicRMWOp, FenceOp, LoadOp, StoreOp};

/// What a load and a store have in common.
struct Access {
    ty: Type,
    ordering: AtomicOrdering,
    has_alignment: bool,
    has_scope: bool,
}

pub(super) fn verify_load(op: LoadOp<'_>) -> Result<()> {
    if LoadOp::DEREFERENCEABLE.raw(op).is_some() {
        cast::verify_dereferenceable(op.op())?;
    }
    let access = Access {
        ty: op.result_types()[0],
        ordering: op.ordering()?,
        has_alignment: LoadOp::ALIGNMENT.raw(op).is_some(),
        has_scope: LoadOp::SYNCSCOPE.raw(op).is_some(),
    };
    access.verify(op.op(), &[Release, AcqRel])
}

pub(super) fn verify_store(op: StoreOp<'_>) -> Result<()> {
    let access = Access {
        ty: op.operand_type(0),
        ordering: op.ordering()?,
        has_alignment: StoreOp::ALIGNMENT.raw(op).is_some(),
        has_scope: StoreOp::SYNCSCOPE.raw(op).is_some(),
    };
    access.verify(op.op(), &[Acquire, AcqRel])
}

impl Access {
    #[inline]
    fn verify(&self, op: Op<'_>, excluded: &[AtomicOrdering]) -> Result<()> {
        match self.ordering {
            NotAtomic if self.has_scope => Err(op.error("has a `syncscope`, but is not atomic")),
            NotAtomic => Ok(()),
            _ if !self.has_alignment => Err(op.error("is atomic, and so needs an `alignment`")),
            ordering => {
                verify_atomic_type(op, self.ty)?;
                verify_ordering(op, ordering, excluded)
            }
        }
    }
}

fn verify_ordering(
    op: Op<'_>,
    ordering: AtomicOrdering,
    excluded: &[AtomicOrdering],
) -> Result<()> {
    if excluded.contains(&ordering) {
        return Err(op.error(format_args!("cannot have the ordering `{ordering}`")));
    }
    Ok(())
}

/// The bits of each pointer type, in each scope of a data layout.
#[derive(Default)]
struct PointerWidths(FxHashMap<(Option<OpId>, Type), Option<u64>>);

fn pointer_width(op: Op<'_>, ty: Type) -> Option<u64> {
    let scope = dlti::nearest_scope(op).map(Op::id);
    let ask = || Some(dlti::DataLayout::for_op(op).ok()?.size_in_bits(ty).ok()?.minimum());
    op.module().with_verifier_notes(|known: &mut PointerWidths| {
        *known.0.entry((scope, ty)).or_insert_with(ask)
    })
}

fn verify_atomic_type(op: Op<'_>, ty: Type) -> Result<()> {
    let ctx = op.context();
    let bits = match ty {
        // A layout that cannot answer is reported at its own op.
        _ if is::<PointerType>(ctx, ty) => pointer_width(op, ty).unwrap_or(64),
        _ if is_float(ctx, ty) => ty.bit_width().unwrap_or(128).into(),
        _ => ty.as_integer().map_or(0, |integer| integer.width().into()),
    };
    if bits < 8 || !bits.is_power_of_two() {
        let complaint =
            "is atomic, and so needs a number or pointer whose bytes are a power of two, not";
        return Err(unfit(op, complaint, ty));
    }
    Ok(())
}

pub(super) fn verify_update(op: AtomicRMWOp<'_>) -> Result<()> {
    use AtomicBinOp::{Fadd, Fmax, Fmaximum, Fmin, Fminimum, Fsub, Xchg};
    let (ctx, ty, update) = (op.context(), op.operand_type(1), op.bin_op()?);
    let refusal =
        |wanted| Err(unfit(op.op(), format_args!("needs {wanted} for `{update}`, not"), ty));
    match update {
        Xchg => verify_atomic_type(op.op(), ty)?,
        Fadd | Fsub | Fmin | Fmax | Fminimum | Fmaximum => {
            if !is_float(ctx, scalar(ctx, ty)) {
                return refusal("a float or a vector of floats");
            }
        }
        _ => {
            if !matches!(ty.as_integer().map(|it| it.width()), Some(8 | 16 | 32 | 64)) {
                return refusal("an integer of 8, 16, 32 or 64 bits");
            }
        }
    }
    verify_ordering(op.op(), op.ordering()?, &[NotAtomic, Unordered])
}

pub(super) fn verify_exchange(op: AtomicCmpXchgOp<'_>) -> Result<()> {
    verify_atomic_type(op.op(), op.operand_type(2))?;
    verify_ordering(op.op(), op.success_ordering()?, &[NotAtomic, Unordered])?;
    match op.failure_ordering()? {
        ordering @ (NotAtomic | Unordered | Release | AcqRel) => {
            Err(op.error(format_args!("cannot have the ordering `{ordering}` where it fails")))
        }
        _ => Ok(()),
    }
}

pub(super) fn verify_fence(op: FenceOp<'_>) -> Result<()> {
    verify_ordering(op.op(), op.ordering()?, &[NotAtomic, Unordered, Monotonic])
}

type Report<'a> = &'a mut dyn FnMut(Effect, Option<Value>);

pub(super) fn load_effects(op: LoadOp<'_>, report: Report<'_>) {
    report(Effect::Read, Some(op.addr()));
    order_other_accesses(op.volatile(), op.ordering(), report);
}

pub(super) fn store_effects(op: StoreOp<'_>, report: Report<'_>) {
    report(Effect::Write, Some(op.addr()));
    order_other_accesses(op.volatile(), op.ordering(), report);
}

/// No other access may move past a volatile or ordered one, so that reads and writes anything.
fn order_other_accesses(
    is_volatile: Result<bool>,
    ordering: Result<AtomicOrdering>,
    report: Report<'_>,
) {
    if !matches!((is_volatile, ordering), (Ok(false), Ok(NotAtomic | Unordered))) {
        report(Effect::Write, None);
        report(Effect::Read, None);
    }
}
