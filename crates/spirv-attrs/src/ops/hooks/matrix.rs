//! Products of matrices, and cooperative matrices in memory.

use ir_attrs::{Result, Type, TypeKind};
use ir_ops::Op;
use ir_ops::def::Hooks;

use super::memory::Access;
use super::shared::{expect_count, expect_type, kind_of};
use crate::enums::{CooperativeMatrixUseKHR as Use, MemoryAccess};
use crate::ops::constraints::component_count;
use crate::types::{CooperativeMatrixType, MatrixType, PointerType, is_scalar};

pub static CHECKS: &[Hooks] = checks! {
    MatrixTimesMatrixOp | MatrixTimesVectorOp => |op| verify_product(op.op(), false);
    VectorTimesMatrixOp => |op| verify_product(op.op(), true);
    MatrixTimesScalarOp => |op| {
        let element = Shape::of(op.op(), op.operand_type(0), false).element;
        expect_type(op.op(), "its scalar", op.operand_type(1), element)
    };
    TransposeOp => |op| {
        let Shape { rows, columns, element } = Shape::of(op.op(), op.operand_type(0), false);
        Shape { rows: columns, columns: rows, element }.verify_result(op.op(), false)
    };
    KHRCooperativeMatrixLoadOp => |op| {
        let access = Access(op.memory_operand()?, op.alignment()?);
        verify_access(op.op(), &access, MemoryAccess::MAKE_POINTER_AVAILABLE)
    };
    KHRCooperativeMatrixStoreOp => |op| {
        let access = Access(op.memory_operand()?, op.alignment()?);
        verify_access(op.op(), &access, MemoryAccess::MAKE_POINTER_VISIBLE)
    };
    KHRCooperativeMatrixMulAddOp => |op| verify_mul_add(op.op(), op.matrix_operands()?.is_some());
};

/// A matrix of either kind, or a vector taken as one row or one column.
struct Shape {
    rows: u64,
    columns: u64,
    element: Type,
}

impl Shape {
    fn of(op: Op<'_>, ty: Type, vector_is_row: bool) -> Self {
        let ctx = op.context();
        let (rows, columns, element) = if let Some(it) = ty.downcast::<MatrixType>(ctx) {
            (it.rows(ctx).into(), it.columns.into(), it.element_type(ctx))
        } else if let Some(it) = ty.downcast::<CooperativeMatrixType>(ctx) {
            (it.rows().into(), it.columns().into(), it.element_type())
        } else if vector_is_row {
            (1, component_count(ctx, ty), ty.element_type_or_self(ctx))
        } else {
            (component_count(ctx, ty), 1, ty.element_type_or_self(ctx))
        };
        Self { rows, columns, element }
    }

    fn verify_result(&self, op: Op<'_>, vector_is_row: bool) -> Result<()> {
        let result = Self::of(op, op.result_types()[0], vector_is_row);
        expect_count(op, "rows in its result", result.rows, self.rows)?;
        expect_count(op, "columns in its result", result.columns, self.columns)?;
        expect_type(op, "its result's elements", result.element, self.element)
    }
}

/// The first two operands, if one can be multiplied by the other.
fn factors(op: Op<'_>, vector_is_row: bool) -> Result<[Shape; 2]> {
    let [left, right] = [0, 1].map(|index| Shape::of(op, op.operand_type(index), vector_is_row));
    expect_count(op, "rows in its second operand", right.rows, left.columns)?;
    Ok([left, right])
}

fn verify_product(op: Op<'_>, vector_is_row: bool) -> Result<()> {
    let [left, right] = factors(op, vector_is_row)?;
    expect_type(op, "its second operand's elements", right.element, left.element)?;
    Shape { columns: right.columns, ..left }.verify_result(op, vector_is_row)
}

fn verify_access(op: Op<'_>, access: &Access, refused: MemoryAccess) -> Result<()> {
    let pointee = kind_of::<PointerType>(op, op.operand_type(0))?.pointee;
    let fits = is_scalar(pointee) || pointee.kind() == TypeKind::Vector;
    ensure!(op, fits, "needs a pointer to a scalar or a vector");
    let Some(flags) = access.0 else { return Ok(()) };
    ensure!(op, !flags.contains(refused), "cannot have the memory access {refused}");
    access.verify(op, "its")
}

fn verify_mul_add(op: Op<'_>, has_flags: bool) -> Result<()> {
    let scope = kind_of::<CooperativeMatrixType>(op, op.operand_type(0))?.scope();
    for (index, usage) in [Use::MatrixA, Use::MatrixB, Use::MatrixAcc].into_iter().enumerate() {
        let matrix = kind_of::<CooperativeMatrixType>(op, op.operand_type(index))?;
        ensure!(op, matrix.usage() == usage, "needs operand {index} to be a {usage}");
        ensure!(op, matrix.scope() == scope, "needs all matrices to have one scope");
        let fits = !has_flags || matrix.element_type().as_integer().is_some();
        ensure!(op, fits, "may have matrix operands only if all elements are integers");
    }
    let [left, right] = factors(op, false)?;
    let element = Shape::of(op, op.operand_type(2), false).element;
    Shape { rows: left.rows, columns: right.columns, element }.verify_result(op, false)
}
