//! Atomic updates, as one instruction or as a loop around `cmpxchg`.

use ir_attrs::{Error, Result, Signedness, Type};
use ir_dialects::llvm::{self, AtomicBinOp, AtomicCmpXchgOp, AtomicOrdering, GEPNoWrapFlags};
use ir_ops::dialects::arith::AtomicRMWKind;
use ir_ops::{BlockId, BlockPoint, InsertPoint, Matched, Value};
use memref_utils::ops::{AtomicRMWOp, GenericAtomicRMWOp};

use crate::lower::patterns::{Lowering, Patterns, elementwise, numeric_parts};
use crate::lower::{Values, types};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(update).add(update_by_region);
}

/// The integer type in which an element of `ty` is exchanged.
fn word(l: &Lowering<'_, '_, '_>, ty: Type) -> Result<Type> {
    let width = types::storage(ty).bit_width().filter(|width| width.is_power_of_two());
    let unfit = || Error::invalid(format!("LLVM has no atomic access to {}", ty.display(l.ctx)));
    Type::integer(width.ok_or_else(unfit)?, Signedness::Signless)
}

fn instruction(kind: AtomicRMWKind) -> Option<AtomicBinOp> {
    Some(match kind {
        AtomicRMWKind::Addf => AtomicBinOp::Fadd,
        AtomicRMWKind::Addi => AtomicBinOp::Add,
        AtomicRMWKind::Andi => AtomicBinOp::And,
        AtomicRMWKind::Assign => AtomicBinOp::Xchg,
        AtomicRMWKind::Maximumf => AtomicBinOp::Fmaximum,
        AtomicRMWKind::Maxnumf => AtomicBinOp::Fmax,
        AtomicRMWKind::Maxs => AtomicBinOp::Max,
        AtomicRMWKind::Maxu => AtomicBinOp::Umax,
        AtomicRMWKind::Minimumf => AtomicBinOp::Fminimum,
        AtomicRMWKind::Minnumf => AtomicBinOp::Fmin,
        AtomicRMWKind::Mins => AtomicBinOp::Min,
        AtomicRMWKind::Minu => AtomicBinOp::Umin,
        AtomicRMWKind::Ori => AtomicBinOp::Or,
        AtomicRMWKind::Xori => AtomicBinOp::Xor,
        _ => return None,
    })
}

fn update(l: &mut Lowering<'_, '_, '_>, op: Matched<AtomicRMWOp>) -> Result<Value> {
    let view = op.view(l);
    let (kind, value) = (view.kind()?, view.value());
    let (memref, indices) = (view.memref(), Values::from_slice(view.indices()));
    if kind != AtomicRMWKind::Assign {
        numeric_parts(l, op.id())?;
    }
    let (address, value) =
        (l.address(memref, &indices, GEPNoWrapFlags::INBOUNDS)?, l.converted(value)?);
    let ty = l.value_type(value);
    let is_whole = word(l, ty)?.bit_width() == ty.bit_width() && ty.bit_width() <= Some(64);
    if let Some(instruction) = instruction(kind).filter(|_| is_whole) {
        let update =
            llvm::AtomicRMWOp::build(l.ctx, address, value, instruction, AtomicOrdering::AcqRel);
        return update.result_types(&[ty]).value(l);
    }
    let attempt = Attempt::open(l, address, ty)?;
    let new = match kind {
        AtomicRMWKind::Assign => value,
        _ => elementwise::combine(l, kind, attempt.old, value)?,
    };
    attempt.close(l, new)
}

fn update_by_region(
    l: &mut Lowering<'_, '_, '_>,
    op: Matched<GenericAtomicRMWOp>,
) -> Result<Value> {
    let view = op.view(l);
    let (memref, indices, body) =
        (view.memref(), Values::from_slice(view.indices()), view.atomic_body());
    let parts = body.entry().zip(body.last_block().and_then(|block| block.last_op()));
    let (entry, end) = parts.ok_or_else(|| Error::invalid("it has no body"))?;
    let (body, entry, end) = (body.id(), entry.id(), end.id());
    let (address, ty) =
        (l.address(memref, &indices, GEPNoWrapFlags::INBOUNDS)?, l.result_type(op)?);

    let attempt = Attempt::open(l, address, ty)?;
    l.inline_region(body, BlockPoint::Before(attempt.exit))?;
    l.convert_block(entry)?;
    l.jump(entry, &[attempt.old])?;
    l.set_insertion_point(InsertPoint::Before(end));
    let [new] = l.converted_operands(end)?;
    let old = attempt.close(l, new)?;
    l.erase_op(end).map(|()| old)
}

/// A loop that tries to replace an element until no other thread has come between.
struct Attempt {
    address: Value,
    header: BlockId,
    exit: BlockId,
    /// What the memory is expected to hold.
    expected: Value,
    /// That as an element.
    old: Value,
}

impl Attempt {
    fn open(l: &mut Lowering<'_, '_, '_>, address: Value, ty: Type) -> Result<Self> {
        let word = word(l, ty)?;
        let first = llvm::LoadOp::build(l.ctx, address)
            .set(llvm::LoadOp::ORDERING, AtomicOrdering::Monotonic)
            .set(llvm::LoadOp::ALIGNMENT, word.bit_width().map_or(1, |bits| i64::from(bits / 8)));
        let (first, exit) = (first.result_types(&[word]).value(l)?, l.split()?);
        let header = l.block_before(exit, &[word])?;
        l.jump(header, &[first])?;
        l.resume(header);
        let expected = l.block(header).arguments()[0];
        let bits = l.resize_unsigned(expected, ty)?;
        Ok(Self { address, header, exit, expected, old: l.bitcast(bits, ty)? })
    }

    /// Gives the element that `new` has replaced.
    fn close(self, l: &mut Lowering<'_, '_, '_>, new: Value) -> Result<Value> {
        let (ctx, word) = (l.ctx, l.value_type(self.expected));
        let new = l.resize_unsigned(new, word)?;
        let new = l.bitcast(new, word)?;
        let (success, failure) = (AtomicOrdering::AcqRel, AtomicOrdering::Monotonic);
        let pair = ctx.intern_type(llvm_dl::StructType::literal(&[word, Type::I1]))?;
        let exchange =
            AtomicCmpXchgOp::build(ctx, self.address, self.expected, new, success, failure);
        let pair = exchange.result_types(&[pair]).value(l)?;
        let (found, is_done) = (l.field(pair, &[0])?, l.field(pair, &[1])?);
        l.branch(is_done, [self.exit, self.header], &[found])?;
        l.resume(self.exit);
        Ok(self.old)
    }
}
