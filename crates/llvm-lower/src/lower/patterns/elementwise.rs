//! The ops of `arith`, `index` and `math` that are one LLVM op each.

use ir_attrs::{Attr, Error, NamedAttr, Result};
use ir_dialects::llvm::{self, FastmathFlags};
use ir_ops::def::OpDef;
use ir_ops::dialects::arith::{self, AtomicRMWKind, FastMathFlags};
use ir_ops::dialects::{index, math};
use ir_ops::{OpId, Value};

use super::{Lowering, Patterns, numeric_parts};
use crate::lower::reduction;

macro_rules! counterparts {
    ($($dialect:ident { $($from:ident $to:ident),* $(,)? })*) => {
        &[$($(($dialect::$from::DEF, llvm::$to::DEF)),*),*]
    };
}

#[rustfmt::skip]
static COUNTERPARTS: &[(&OpDef, &OpDef)] = counterparts! {
    arith {
        AddIOp AddOp, SubIOp SubOp, MulIOp MulOp, DivSIOp SDivOp, DivUIOp UDivOp, RemSIOp SRemOp,
        RemUIOp URemOp, AndIOp AndOp, OrIOp OrOp, XOrIOp XOrOp, ShLIOp ShlOp, ShRSIOp AShrOp,
        ShRUIOp LShrOp, MaxSIOp SMaxOp, MaxUIOp UMaxOp, MinSIOp SMinOp, MinUIOp UMinOp,
        AddFOp FAddOp, SubFOp FSubOp, MulFOp FMulOp, DivFOp FDivOp, RemFOp FRemOp, NegFOp FNegOp,
        MaximumFOp MaximumOp, MinimumFOp MinimumOp, MaxNumFOp MaxNumOp, MinNumFOp MinNumOp,
        ExtSIOp SExtOp, ExtUIOp ZExtOp, TruncIOp TruncOp, FPToSIOp FPToSIOp, FPToUIOp FPToUIOp,
        SIToFPOp SIToFPOp, UIToFPOp UIToFPOp,
    }
    index {
        AddOp AddOp, SubOp SubOp, MulOp MulOp, DivSOp SDivOp, DivUOp UDivOp, RemSOp SRemOp,
        RemUOp URemOp, AndOp AndOp, OrOp OrOp, XOrOp XOrOp, ShlOp ShlOp, ShrSOp AShrOp,
        ShrUOp LShrOp, MaxSOp SMaxOp, MaxUOp UMaxOp, MinSOp SMinOp, MinUOp UMinOp,
    }
    math {
        AbsFOp FAbsOp, AcosOp ACosOp, AsinOp ASinOp, AtanOp ATanOp, Atan2Op ATan2Op, CeilOp FCeilOp,
        CopySignOp CopySignOp, CosOp CosOp, CoshOp CoshOp, CtPopOp CtPopOp, ExpOp ExpOp,
        Exp2Op Exp2Op, FloorOp FFloorOp, FmaOp FMAOp, LogOp LogOp, Log10Op Log10Op, Log2Op Log2Op,
        PowFOp PowOp, RoundOp RoundOp, RoundEvenOp RoundEvenOp, SinOp SinOp, SinhOp SinhOp,
        SqrtOp SqrtOp, TanOp TanOp, TanhOp TanhOp, TruncOp FTruncOp,
    }
};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    for &(from, to) in COUNTERPARTS {
        patterns.add_for(&[from], move |l, op| lower(l, op, to));
    }
}

fn lower(l: &mut Lowering<'_, '_, '_>, id: OpId, to: &OpDef) -> Result<Value> {
    let (operands, ty) = numeric_parts(l, id)?;
    let mut state = l.start(to, &operands, ty)?;
    let op = l.op(id);
    for entry in op.properties().entries(l.ctx) {
        if let Some(NamedAttr { name, value }) = flags(l, *entry)? {
            state.set_property(name, value);
        }
    }
    state.add_attributes(l.ctx, op.discardable_attributes());
    let new = l.create(state)?;
    Ok(l.op(new).result(0))
}

/// LLVM's form of a property of these ops, unless it is the default.
fn flags(l: &Lowering<'_, '_, '_>, entry: NamedAttr) -> Result<Option<NamedAttr>> {
    let ctx = l.ctx;
    if let Some(&flags) = entry.value.downcast::<FastMathFlags>(ctx) {
        return fast_math_property(l, flags);
    }
    Ok(match entry.value.downcast::<arith::IntegerOverflowFlags>(ctx).map(|it| it.bits()) {
        Some(0) => None,
        Some(bits) => Some(NamedAttr::new(entry.name, Attr::i32(bits as i32))),
        None => Some(entry),
    })
}

pub(super) fn fast_math(flags: FastMathFlags) -> FastmathFlags {
    let pairs = [
        (FastMathFlags::REASSOC, FastmathFlags::REASSOC),
        (FastMathFlags::NNAN, FastmathFlags::NNAN),
        (FastMathFlags::NINF, FastmathFlags::NINF),
        (FastMathFlags::NSZ, FastmathFlags::NSZ),
        (FastMathFlags::ARCP, FastmathFlags::ARCP),
        (FastMathFlags::CONTRACT, FastmathFlags::CONTRACT),
        (FastMathFlags::AFN, FastmathFlags::AFN),
    ];
    let set = pairs.into_iter().filter(|&(own, _)| flags.contains(own));
    set.fold(FastmathFlags::NONE, |all, (_, flag)| all | flag)
}

/// The property that gives these flags to any of LLVM's float ops, unless there are none.
pub(super) fn fast_math_property(
    l: &Lowering<'_, '_, '_>,
    flags: FastMathFlags,
) -> Result<Option<NamedAttr>> {
    if flags == FastMathFlags::NONE {
        return Ok(None);
    }
    let name = llvm::FAddOp::FASTMATH_FLAGS.name(l.ctx);
    Ok(Some(NamedAttr::new(name, l.ctx.intern_attr(fast_math(flags))?)))
}

/// One step of a reduction.
pub(super) fn combine(
    l: &mut Lowering<'_, '_, '_>,
    kind: AtomicRMWKind,
    lhs: Value,
    rhs: Value,
) -> Result<Value> {
    let name = reduction::combining_op(kind)?.name;
    let (_, def) = COUNTERPARTS
        .iter()
        .find(|(from, _)| from.name == name)
        .ok_or_else(|| Error::invalid(format!("LLVM has no `{name}`")))?;
    l.binary(def, lhs, rhs)
}
