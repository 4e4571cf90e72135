//! Ops that combine lanes.

use ir_attrs::{Error, Float, Result, Type};
use ir_dialects::llvm;
use ir_dialects::vector::*;
use ir_ops::def::OpDef;
use ir_ops::dialects::arith::{AtomicRMWKind, FastMathFlags};
use ir_ops::{Matched, Value};

use crate::lower::patterns::elementwise::{combine, fast_math_property};
use crate::lower::patterns::{Lowering, Patterns, numeric_parts};
use crate::lower::reduction;

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(|l, op| reduce(l, op, None)).add(|l, op| reduce_dims(l, op, None));
    patterns.add(|l, op| contract(l, op, None)).add(scale).add(scan);
}

/// How lanes of some type are combined.
#[derive(Clone, Copy)]
struct Combiner {
    kind: AtomicRMWKind,
    /// Combines all lanes of a vector.
    intrinsic: &'static OpDef,
    element: Type,
}

impl Combiner {
    fn new(l: &Lowering<'_, '_, '_>, kind: CombiningKind, ty: Type) -> Result<Self> {
        use {AtomicRMWKind as Step, CombiningKind as Kind};
        let element = ty.element_type_or_self(l.ctx);
        let (kind, intrinsic) = match (kind, element.as_float().is_some()) {
            (Kind::Add, true) => (Step::Addf, llvm::VectorReduceFaddOp::DEF),
            (Kind::Mul, true) => (Step::Mulf, llvm::VectorReduceFmulOp::DEF),
            (Kind::Minnumf, true) => (Step::Minnumf, llvm::VectorReduceFminOp::DEF),
            (Kind::Maxnumf, true) => (Step::Maxnumf, llvm::VectorReduceFmaxOp::DEF),
            (Kind::Minimumf, true) => (Step::Minimumf, llvm::VectorReduceFminimumOp::DEF),
            (Kind::Maximumf, true) => (Step::Maximumf, llvm::VectorReduceFmaximumOp::DEF),
            (Kind::Add, false) => (Step::Addi, llvm::VectorReduceAddOp::DEF),
            (Kind::Mul, false) => (Step::Muli, llvm::VectorReduceMulOp::DEF),
            (Kind::Minui, false) => (Step::Minu, llvm::VectorReduceUminOp::DEF),
            (Kind::Minsi, false) => (Step::Mins, llvm::VectorReduceSminOp::DEF),
            (Kind::Maxui, false) => (Step::Maxu, llvm::VectorReduceUmaxOp::DEF),
            (Kind::Maxsi, false) => (Step::Maxs, llvm::VectorReduceSmaxOp::DEF),
            (Kind::And, false) => (Step::Andi, llvm::VectorReduceAndOp::DEF),
            (Kind::Or, false) => (Step::Ori, llvm::VectorReduceOrOp::DEF),
            (Kind::Xor, false) => (Step::Xori, llvm::VectorReduceXorOp::DEF),
            _ => return Err(Error::invalid(format!("`{kind}` does not apply to its lanes"))),
        };
        Ok(Self { kind, intrinsic, element })
    }

    /// What changes nothing, in each lane of `ty`. For a sum that is -0.0, as `-0.0 + 0.0` is 0.0.
    fn identity(self, l: &mut Lowering<'_, '_, '_>, ty: Type) -> Result<Value> {
        let identity = match self.element.as_float().filter(|_| self.kind == AtomicRMWKind::Addf) {
            Some(format) => l.ctx.float_attr(Float::from_f64(format, -0.0)),
            None => reduction::identity(l.ctx, self.kind, self.element)?,
        };
        l.splat_constant(ty, identity)
    }

    fn reduce(
        self,
        l: &mut Lowering<'_, '_, '_>,
        mut vector: Value,
        start: Option<Value>,
        mask: Option<Value>,
        flags: FastMathFlags,
    ) -> Result<Value> {
        if let Some(mask) = mask {
            let identities = self.identity(l, l.value_type(vector))?;
            vector = l.select(mask, vector, identities)?;
        }
        let flags = fast_math_property(l, flags)?.filter(|_| self.element.as_float().is_some());
        // These two go through the lanes in order, and so take the start themselves.
        if matches!(self.kind, AtomicRMWKind::Addf | AtomicRMWKind::Mulf) {
            let start = start.map_or_else(|| self.identity(l, self.element), Ok)?;
            return l.emit_with(self.intrinsic, &[start, vector], self.element, flags);
        }
        let all = l.emit_with(self.intrinsic, &[vector], self.element, flags)?;
        start.map_or(Ok(all), |start| combine(l, self.kind, start, all))
    }
}

pub(super) fn reduce(
    l: &mut Lowering<'_, '_, '_>,
    op: Matched<ReductionOp>,
    mask: Option<Value>,
) -> Result<Value> {
    let ((operands, ty), view) = (numeric_parts(l, op.id())?, op.view(l));
    let (combiner, flags) = (Combiner::new(l, view.kind()?, ty)?, view.fastmath()?);
    combiner.reduce(l, operands[0], operands.get(1).copied(), mask, flags)
}

pub(super) fn reduce_dims(
    l: &mut Lowering<'_, '_, '_>,
    op: Matched<MultiDimReductionOp>,
    mask: Option<Value>,
) -> Result<Value> {
    let ((operands, ty), view) = (numeric_parts(l, op.id())?, op.view(l));
    let (combiner, [vector, start]) =
        (Combiner::new(l, view.kind()?, ty)?, [operands[0], operands[1]]);
    if ty.as_vector(l.ctx).is_none() {
        return combiner.reduce(l, vector, Some(start), mask, FastMathFlags::NONE);
    }
    let combined = combine(l, combiner.kind, start, vector)?;
    mask.map_or(Ok(combined), |mask| l.select(mask, combined, start))
}

fn multiply(l: &mut Lowering<'_, '_, '_>, lhs: Value, rhs: Value) -> Result<Value> {
    let is_float = l.value_type(lhs).element_type_or_self(l.ctx).as_float().is_some();
    l.binary(if is_float { llvm::FMulOp::DEF } else { llvm::MulOp::DEF }, lhs, rhs)
}

/// A dot product, whose factors are first widened to the type of the sum.
pub(super) fn contract(
    l: &mut Lowering<'_, '_, '_>,
    op: Matched<ContractionOp>,
    mask: Option<Value>,
) -> Result<Value> {
    let ((operands, ty), view) = (numeric_parts(l, op.id())?, op.view(l));
    let is_same_class = |&factor: &Value| {
        l.value_type(factor).element_type_or_self(l.ctx).as_float().is_some()
            == ty.as_float().is_some()
    };
    if view.iterators()? != [IteratorType::Reduction] || !operands[..2].iter().all(is_same_class) {
        return Err(Error::invalid("it is no dot product of integers or of floats"));
    }
    let combiner = Combiner::new(l, view.kind()?, ty)?;
    let mut widen = |factor| match ty.as_float() {
        Some(_) => l.resize_float(factor, ty),
        None => l.resize_signed(factor, ty),
    };
    let (lhs, rhs) = (widen(operands[0])?, widen(operands[1])?);
    let products = multiply(l, lhs, rhs)?;
    combiner.reduce(l, products, Some(operands[2]), mask, FastMathFlags::NONE)
}

/// The outer product of a vector and a number.
fn scale(l: &mut Lowering<'_, '_, '_>, op: Matched<OuterProductOp>) -> Result<Value> {
    let (operands, ty) = numeric_parts(l, op.id())?;
    let factor = l.splat(operands[1], ty)?;
    let Some(&start) = operands.get(2) else { return multiply(l, operands[0], factor) };
    let combiner = Combiner::new(l, op.view(l).kind()?, ty)?;
    if combiner.kind == AtomicRMWKind::Addf {
        return l.emit(llvm::FMulAddOp::DEF, &[operands[0], factor, start], ty);
    }
    let product = multiply(l, operands[0], factor)?;
    combine(l, combiner.kind, product, start)
}

/// Gives the running results and the last of them. Only an exclusive scan uses its initial value.
fn scan(l: &mut Lowering<'_, '_, '_>, op: Matched<ScanOp>) -> Result<[Value; 2]> {
    let ((operands, ty), view) = (numeric_parts(l, op.id())?, op.view(l));
    let (combiner, is_inclusive) = (Combiner::new(l, view.kind()?, ty)?, view.inclusive()?);
    let first = match is_inclusive {
        true => combiner.identity(l, combiner.element)?,
        false => l.lane_at(operands[1], 0)?,
    };
    let (length, empty) = (l.length(ty)?, l.poison(ty)?);
    let round = l.open_loop(length, &[empty, first, first])?;
    let (lane, before) = (l.lane(operands[0], round.counter)?, round.carried[1]);
    let after = combine(l, combiner.kind, before, lane)?;
    let result = if is_inclusive { after } else { before };
    let all = l.with_lane(round.carried[0], round.counter, result)?;
    let done = l.close_loop(round, &[all, after, result])?;
    Ok([done[0], l.splat(done[2], l.value_type(operands[1]))?])
}
