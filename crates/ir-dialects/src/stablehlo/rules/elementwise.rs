//! Ops that work on each element alone.

use ir_attrs::{Context, Result, Type};
use ir_ops::Op;

use super::{Signature, Tensor, are_compatible, ensure, most_specific, quantized, refuse};

/// All operands and the result are compatible.
pub fn alike(x: Signature<'_>) -> Result<Type> {
    let Some((&first, others)) = x.operands.split_first() else { refuse!("needs an operand") };
    others.iter().try_fold(first, |merged, &other| most_specific(x.ctx, merged, other))
}

/// `add` has rules of its own for quantized elements, so its results are not inferred.
pub fn add(op: Op<'_>) -> Result<()> {
    let (ctx, types) = (op.context(), [op.operand_type(0), op.operand_type(1)]);
    let result = op.result_types()[0];
    if types == [result; 2] {
        return Ok(());
    }
    let [lhs, rhs] = [Tensor::of(ctx, types[0])?, Tensor::of(ctx, types[1])?];
    let output = Tensor::of(ctx, result)?;
    if [lhs, rhs, output].into_iter().any(quantized::is_quantized) {
        quantized::sum(lhs, rhs, output)?;
    }
    let rhs = if quantized::is_quantized(lhs) { rhs.with_element(lhs.element)? } else { rhs.ty };
    super::expect_results(op, &[most_specific(ctx, lhs.ty, rhs)?])
}

/// Complex elements give real ones.
pub fn real_part(x: Signature<'_>) -> Result<Type> {
    let operand = x.tensor(0)?;
    operand.element.as_complex(x.ctx).map_or(Ok(operand.ty), |part| operand.with_element(part))
}

pub fn complex(x: Signature<'_>) -> Result<Type> {
    let parts = x.tensor(0)?;
    parts.with_element(x.ctx.complex_type(parts.element)?)
}

pub fn test(x: Signature<'_>) -> Result<Type> {
    x.tensor(0)?.with_element(Type::I1)
}

pub fn compare(x: Signature<'_>) -> Result<Type> {
    x.tensor(0)?.expect_elements_of(x.tensor(1)?)?;
    test(x)
}

pub fn select(x: Signature<'_>) -> Result<Type> {
    let (pred, on_true) = (x.tensor(0)?, x.tensor(1)?);
    if pred.rank() != 0 {
        pred.expect_shape_of(on_true)?;
    }
    most_specific(x.ctx, on_true.ty, x.tensor(2)?.ty)
}

pub fn clamp(x: Signature<'_>) -> Result<Type> {
    let operand = x.tensor(1)?;
    for limit in [x.tensor(0)?, x.tensor(2)?] {
        limit.expect_elements_of(operand)?;
        if limit.rank() != 0 {
            limit.expect_shape_of(operand)?;
        }
    }
    x.ctx.tensor_type(operand.shape, operand.element, None)
}

pub fn dequantize(x: Signature<'_>) -> Result<Type> {
    let operand = x.tensor(0)?;
    x.ctx.tensor_type(operand.shape, quantized::expressed(operand), None)
}

pub fn quantize(op: Op<'_>) -> Result<()> {
    let (operand, result) = Tensor::ends(op)?;
    ensure!(
        quantized::expressed(operand) == quantized::expressed(result),
        "needs {operand} and {result} to express one float type"
    );
    Ok(())
}

fn bit_width(ctx: &Context, element: Type) -> i128 {
    match (element.as_complex(ctx), quantized::of(ctx, element)) {
        (Some(part), _) => 2 * bit_width(ctx, part),
        (_, Some(scheme)) => scheme.storage.width().into(),
        _ => element.bit_width().unwrap_or_default().into(),
    }
}

pub fn bitcast(op: Op<'_>) -> Result<()> {
    let (ctx, (operand, result)) = (op.context(), Tensor::ends(op)?);
    let is_complex = |tensor: Tensor<'_>| tensor.element.as_complex(ctx).is_some();
    ensure!(is_complex(operand) == is_complex(result), "cannot cast between real and complex");
    let mut sides = [operand, result].map(|tensor| (bit_width(ctx, tensor.element), tensor));
    sides.sort_by_key(|side| side.0);
    let [(few_bits, narrow), (many_bits, wide)] = sides;
    if few_bits == many_bits {
        // jaxlib lets the ranks differ.
        let mut sizes = operand.extents().zip(result.extents());
        return if sizes.all(|(a, b)| a.matches(b)) {
            Ok(())
        } else {
            operand.expect_shape_of(result)
        };
    }
    let fits = narrow.shape.split_last().is_some_and(|(last, rest)| {
        super::shapes_match(rest, wide.shape)
            && last.get().is_none_or(|count| i128::from(count) * few_bits == many_bits)
    });
    ensure!(
        fits,
        "needs {narrow} to have one more dimension than {wide}, for the parts of an element"
    );
    Ok(())
}

pub fn bitcast_rank(op: Op<'_>) -> Result<()> {
    let (ctx, (operand, result)) = (op.context(), Tensor::ends(op)?);
    let is_as_wide = bit_width(ctx, operand.element) == bit_width(ctx, result.element);
    if is_as_wide { operand.expect_shape_of(result) } else { Ok(()) }
}

/// For an op whose rule looks at more than its signature: its result is like its operand.
pub fn expect_like_operand(op: Op<'_>) -> Result<()> {
    let (operand, result) = Tensor::ends(op)?;
    ensure!(
        are_compatible(op.context(), operand.ty, result.ty),
        "needs {operand} and {result} to be compatible"
    );
    Ok(())
}
