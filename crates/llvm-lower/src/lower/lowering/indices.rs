//! Index arithmetic, by the formulas of `memref-utils`.

use ir_attrs::{AffineOp, Error, Result};
use ir_dialects::llvm::{self, ICmpPredicate, IntegerOverflowFlags};
use ir_ops::Value;
use ir_ops::syntax::index_list::MixedIndex::{self, Dynamic, Static};
use memref_utils::index::{IndexAlgebra, IndexError, IndexList, Integers};

use super::Lowering;

/// Indices as constants and values of the target's index type. It folds constants, and promises
/// only that nothing overflows as a signed number, since strides may be negative.
pub(in crate::lower) struct Indices<'l, 'a, 'm, 'c> {
    lowering: &'l mut Lowering<'a, 'm, 'c>,
    /// What an [`IndexError`] has no room for.
    fault: Option<Error>,
}

impl Indices<'_, '_, '_, '_> {
    fn emit(
        &mut self,
        [lhs, rhs]: [MixedIndex; 2],
        emit: impl FnOnce(&mut Lowering<'_, '_, '_>, Value, Value) -> Result<Value>,
    ) -> Result<MixedIndex, IndexError> {
        let l = &mut *self.lowering;
        let operands = l.index_value(lhs).and_then(|lhs| Ok((lhs, l.index_value(rhs)?)));
        match operands.and_then(|(lhs, rhs)| emit(l, lhs, rhs)) {
            Ok(value) => Ok(Dynamic(l.spare(value))),
            Err(error) => {
                self.fault = Some(error);
                Err(IndexError::TooLarge)
            }
        }
    }
}

impl IndexAlgebra for Indices<'_, '_, '_, '_> {
    type Index = MixedIndex;

    fn constant(&mut self, value: i64) -> MixedIndex {
        Static(value)
    }

    fn known(&self, index: MixedIndex) -> Option<i64> {
        if let Static(value) = index { Some(value) } else { None }
    }

    fn binary(
        &mut self,
        op: AffineOp,
        lhs: MixedIndex,
        rhs: MixedIndex,
    ) -> Result<MixedIndex, IndexError> {
        match (op, lhs, rhs) {
            (_, Static(lhs), Static(rhs)) => Integers.binary(op, lhs, rhs).map(Static),
            (AffineOp::Add, Static(0), other) | (AffineOp::Add, other, Static(0)) => Ok(other),
            (AffineOp::Mul, Static(1), other) | (AffineOp::Mul, other, Static(1)) => Ok(other),
            (AffineOp::Mul, Static(0), _) | (AffineOp::Mul, _, Static(0)) => Ok(Static(0)),
            _ => self.emit([lhs, rhs], |l, lhs, rhs| l.index_op(op, lhs, rhs)),
        }
    }

    fn max(&mut self, lhs: MixedIndex, rhs: MixedIndex) -> Result<MixedIndex, IndexError> {
        match (lhs, rhs) {
            (Static(lhs), Static(rhs)) => Ok(Static(lhs.max(rhs))),
            _ => self.emit([lhs, rhs], |l, lhs, rhs| l.binary(llvm::SMaxOp::DEF, lhs, rhs)),
        }
    }
}

impl<'a, 'm, 'c> Lowering<'a, 'm, 'c> {
    /// Runs a formula.
    pub fn compute<T>(
        &mut self,
        formula: impl FnOnce(&mut Indices<'_, 'a, 'm, 'c>) -> Result<T, IndexError>,
    ) -> Result<T> {
        let mut indices = Indices { lowering: self, fault: None };
        formula(&mut indices).map_err(|error| indices.fault.unwrap_or_else(|| error.into()))
    }

    pub fn add(&mut self, lhs: MixedIndex, rhs: MixedIndex) -> Result<MixedIndex> {
        self.compute(|indices| indices.binary(AffineOp::Add, lhs, rhs))
    }

    pub fn multiply(&mut self, lhs: MixedIndex, rhs: MixedIndex) -> Result<MixedIndex> {
        self.compute(|indices| indices.binary(AffineOp::Mul, lhs, rhs))
    }

    /// An index of the op that is being lowered, converted, and as a constant if it is one.
    pub fn index(&mut self, index: impl Into<MixedIndex>) -> Result<MixedIndex> {
        let index = match index.into() {
            Dynamic(value) => Dynamic(self.converted(value)?),
            known => known,
        };
        Ok(index.constant(self).map_or(index, Static))
    }

    pub fn indices<T: Copy + Into<MixedIndex>>(
        &mut self,
        list: &[T],
    ) -> Result<IndexList<MixedIndex>> {
        list.iter().map(|&index| self.index(index)).collect()
    }

    pub fn index_value(&mut self, index: MixedIndex) -> Result<Value> {
        match index {
            Static(number) => self.constant(self.state.index_attr(self.ctx, number)?),
            Dynamic(value) => Ok(value),
        }
    }

    fn index_op(&mut self, op: AffineOp, lhs: Value, rhs: Value) -> Result<Value> {
        use llvm::{AddOp, MulOp};
        let (ctx, signed) = (self.ctx, IntegerOverflowFlags::NSW);
        let ty = [self.value_type(lhs)];
        match op {
            AffineOp::Add => AddOp::build(ctx, lhs, rhs)
                .set(AddOp::OVERFLOW_FLAGS, signed)
                .result_types(&ty)
                .value(self),
            AffineOp::Mul => MulOp::build(ctx, lhs, rhs)
                .set(MulOp::OVERFLOW_FLAGS, signed)
                .result_types(&ty)
                .value(self),
            AffineOp::FloorDiv => self.floor_divide(lhs, rhs),
            AffineOp::CeilDiv => self.ceil_divide(lhs, rhs),
            AffineOp::Mod => {
                let quotient = self.floor_divide(lhs, rhs)?;
                let whole = self.binary(MulOp::DEF, quotient, rhs)?;
                self.binary(llvm::SubOp::DEF, lhs, whole)
            }
        }
    }

    pub fn floor_divide(&mut self, lhs: Value, rhs: Value) -> Result<Value> {
        self.divide_rounding(lhs, rhs, ICmpPredicate::Slt, llvm::SubOp::DEF)
    }

    pub fn ceil_divide(&mut self, lhs: Value, rhs: Value) -> Result<Value> {
        self.divide_rounding(lhs, rhs, ICmpPredicate::Sge, llvm::AddOp::DEF)
    }

    /// `sdiv` rounds towards zero. This takes one `step` from there if the quotient is inexact, and
    /// its sign compares to zero as `sign` says.
    fn divide_rounding(
        &mut self,
        lhs: Value,
        rhs: Value,
        sign: ICmpPredicate,
        step: &ir_ops::def::OpDef,
    ) -> Result<Value> {
        let quotient = self.binary(llvm::SDivOp::DEF, lhs, rhs)?;
        let remainder = self.binary(llvm::SRemOp::DEF, lhs, rhs)?;
        let is_inexact = self.compare_to(ICmpPredicate::Ne, remainder, 0)?;
        let signs = self.binary(llvm::XOrOp::DEF, lhs, rhs)?;
        let has_sign = self.compare_to(sign, signs, 0)?;
        let steps = self.binary(llvm::AndOp::DEF, is_inexact, has_sign)?;
        let element = self.value_type(lhs).element_type_or_self(self.ctx);
        let one = self.resize_unsigned(steps, element)?;
        self.binary(step, quotient, one)
    }
}
