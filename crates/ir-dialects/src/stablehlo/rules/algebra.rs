//! Products, solvers, transforms and normalization.

use ir_attrs::{Attr, Result, Type};
use ir_ops::Op;

use super::{
    Extent, Extents, Named, Signature, Tensor, distinct_axes, ensure, expect_length, quantized,
    refuse, shapes_match,
};
use crate::stablehlo::*;

pub fn expect_precisions(precisions: Option<&[Attr]>) -> Result<()> {
    ensure!(precisions.is_none_or(|all| all.len() <= 2), "has more precisions than operands");
    Ok(())
}

pub fn dot(op: DotOp<'_>) -> Result<()> {
    let ((lhs, result), rhs) = (Tensor::ends(*op)?, Tensor::of_value(*op, op.rhs())?);
    expect_precisions(op.precision_config()?)?;
    ensure!(
        [lhs, rhs].iter().all(|operand| matches!(operand.rank(), 1 | 2)),
        "needs its operands to be vectors or matrices"
    );
    let last = lhs.rank() - 1;
    ensure!(lhs.extent(last).matches(rhs.extent(0)), "cannot multiply {lhs} by {rhs}");
    let shape = Extents::from_iter(lhs.extents().take(last).chain(rhs.extents().skip(1)));
    result.expect_shape("its result", &shape)
}

/// The sizes of a product: those of the batch, and the others of each operand that are not summed
/// over. Each side has its batch dimensions, those that are summed over, and any to be left out.
pub fn product_shape(
    (lhs, of_lhs): (Tensor<'_>, &[Named<'_>]),
    (rhs, of_rhs): (Tensor<'_>, &[Named<'_>]),
) -> Result<Extents> {
    let is_named = [distinct_axes(lhs.rank(), of_lhs)?, distinct_axes(rhs.rank(), of_rhs)?];
    for (&(_, left), &(name, right)) in of_lhs.iter().zip(of_rhs) {
        expect_length(name, right.len(), left.len())?;
        for (&left, &right) in left.iter().zip(right) {
            ensure!(
                lhs.extent(left as usize).matches(rhs.extent(right as usize)),
                "needs dimension {left} of {lhs} and {right} of {rhs} to have one size"
            );
        }
    }
    let mut shape = Extents::from_iter(of_lhs[0].1.iter().map(|&it| lhs.extent(it as usize)));
    for (operand, is_named) in [lhs, rhs].into_iter().zip(is_named) {
        shape.extend(operand.extents().zip(is_named).filter(|it| !it.1).map(|it| it.0));
    }
    Ok(shape)
}

pub fn dot_general(op: DotGeneralOp<'_>) -> Result<()> {
    let ((lhs, result), rhs) = (Tensor::ends(*op)?, Tensor::of_value(*op, op.rhs())?);
    let (numbers, precisions) = (op.dot_dimension_numbers()?, op.precision_config()?);
    expect_precisions(precisions)?;
    let is_default = |it: &Attr| it.downcast(op.context()) == Some(&Precision::Default);
    ensure!(
        op.algorithm()?.is_none() || precisions.unwrap_or_default().iter().all(is_default),
        "has an algorithm, so its precisions must be `DEFAULT`"
    );
    let of_lhs: [Named<'_>; 2] = [
        ("lhs_batching_dimensions", &numbers.lhs_batching_dimensions),
        ("lhs_contracting_dimensions", &numbers.lhs_contracting_dimensions),
    ];
    let of_rhs: [Named<'_>; 2] = [
        ("rhs_batching_dimensions", &numbers.rhs_batching_dimensions),
        ("rhs_contracting_dimensions", &numbers.rhs_contracting_dimensions),
    ];
    let mut shape = product_shape((lhs, &of_lhs), (rhs, &of_rhs))?;
    for (batch, &dimension) in shape.iter_mut().zip(&numbers.rhs_batching_dimensions) {
        let Some(both) = batch.meet(rhs.extent(dimension as usize)) else {
            refuse!("has a batch beyond its bound in {lhs} or {rhs}");
        };
        *batch = both;
    }
    result.expect_shape("its result", &shape)?;
    quantized::dot([lhs, rhs, result], &numbers.rhs_contracting_dimensions)
}

/// Checks that the last two dimensions are square, and gives the number before them.
fn batch_rank(matrices: Tensor<'_>) -> Result<usize> {
    match matrices.rank().checked_sub(2) {
        Some(rows) if matrices.extent(rows).matches(matrices.extent(rows + 1)) => Ok(rows),
        _ => refuse!("needs square matrices, not {matrices}"),
    }
}

pub fn cholesky(x: Signature<'_>) -> Result<Type> {
    let a = x.tensor(0)?;
    batch_rank(a).map(|_| a.ty)
}

pub fn triangular_solve(x: Signature<'_>) -> Result<Type> {
    let (a, b) = (x.tensor(0)?, x.tensor(1)?);
    let rows = batch_rank(a)?;
    let shared = rows + usize::from(!x.get(TriangularSolveOp::LEFT_SIDE)?);
    ensure!(
        a.rank() == b.rank()
            && shapes_match(&a.shape[..rows], &b.shape[..rows])
            && a.extent(rows + 1).matches(b.extent(shared)),
        "cannot solve {a} for {b}"
    );
    ensure!(
        x.get(TriangularSolveOp::TRANSPOSE_A)? != Transpose::Invalid,
        "has no valid `transpose_a`"
    );
    Ok(b.ty)
}

pub fn fft(x: Signature<'_>) -> Result<Type> {
    let (operand, kind, lengths) =
        (x.tensor(0)?, x.get(FftOp::FFT_TYPE)?, x.get(FftOp::FFT_LENGTH)?);
    let Some(first) =
        operand.rank().checked_sub(lengths.len()).filter(|_| matches!(lengths.len(), 1..=3))
    else {
        refuse!("must transform one to three dimensions of {operand}, not {}", lengths.len());
    };
    let element = match (kind, operand.element.as_complex(x.ctx)) {
        (FftType::Fft | FftType::Ifft, Some(_)) => return Ok(operand.ty),
        (FftType::Irfft, Some(part)) => part,
        (FftType::Rfft, _) if matches!(operand.element, Type::F32 | Type::F64) => {
            x.ctx.complex_type(operand.element)?
        }
        _ => refuse!("cannot apply `{kind}` to the elements of {operand}"),
    };
    let mut real = Extents::from_iter(operand.extents());
    for (extent, &length) in real[first..].iter_mut().zip(lengths) {
        *extent = Extent::of(length);
    }
    // The spectrum of a real signal is symmetric, so half of it is kept.
    let (mut spectrum, last) = (real.clone(), operand.rank() - 1);
    spectrum[last] = real[last].map(|size| if size == 0 { 0 } else { size / 2 + 1 })?;
    let (given, mut made) = if kind == FftType::Rfft { (real, spectrum) } else { (spectrum, real) };
    operand.expect_shape("its operand", &given)?;
    for (index, extent) in operand.extents().enumerate().take(last) {
        made[index] = extent;
    }
    super::tensor_type(x.ctx, &made, element)
}

/// Checks the operands of a normalization: those at `whole` are like the first, and the others have
/// an element for each feature. Gives the types of the first and of such a vector.
fn normalized(x: Signature<'_>, whole: &[usize]) -> Result<[Type; 2]> {
    let operand = x.tensor(0)?;
    let feature = operand.axis("feature_index", x.property("feature_index").unwrap_or_default())?;
    let (features, mut vector) = ([operand.extent(feature)], x.tensor(1)?);
    vector.expect_shape("`scale`", &features)?;
    for index in 1..x.operands.len() {
        let other = x.tensor(index)?;
        operand.expect_elements_of(other)?;
        other.expect_shape_of(if whole.contains(&index) { operand } else { vector })?;
        if !whole.contains(&index) && other.count().is_some() {
            vector = other;
        }
    }
    Ok([operand.ty, operand.with_extents(&features)?])
}

pub fn norm_inference(x: Signature<'_>) -> Result<Type> {
    normalized(x, &[]).map(|[whole, _]| whole)
}

pub fn norm_training(x: Signature<'_>) -> Result<Vec<Type>> {
    normalized(x, &[]).map(|[whole, vector]| vec![whole, vector, vector])
}

pub fn norm_gradient(x: Signature<'_>) -> Result<Vec<Type>> {
    const GRAD_OUTPUT: usize = 4;
    normalized(x, &[GRAD_OUTPUT]).map(|[whole, vector]| vec![whole, vector, vector])
}

pub fn random_bits(op: Op<'_>) -> Result<()> {
    let (before, after) = Tensor::ends(op)?;
    before.expect_shape_of(after)
}
