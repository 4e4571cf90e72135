//! What the ops ask of quantized elements.

use ir_attrs::{Context, Result, ShapedType, Signedness, Type};

use super::{Tensor, ensure, product, refuse};
use crate::quant::{Granularity, UniformType};

/// The quantization of an element type, if it is per tensor or per axis.
#[inline]
pub fn of(ctx: &Context, element: Type) -> Option<&UniformType> {
    let scheme = element.downcast::<UniformType>(ctx)?;
    matches!(scheme.granularity, Granularity::PerTensor | Granularity::PerAxis(_)).then_some(scheme)
}

#[inline]
fn scheme_of<'c>(tensor: Tensor<'c>) -> Option<&'c UniformType> {
    of(tensor.ctx, tensor.element)
}

/// The dimension along which the scales vary.
pub fn axis(scheme: &UniformType) -> Option<usize> {
    if let Granularity::PerAxis(axis) = scheme.granularity { Some(axis as usize) } else { None }
}

/// Whether StableHLO takes a tensor with this quantization.
pub fn is_valid(scheme: &UniformType, tensor: ShapedType<'_>) -> bool {
    let has_scale_for_each_index = axis(scheme).zip(tensor.shape()).is_none_or(|(axis, shape)| {
        let fits = |size: i64| size == scheme.scalings.len() as i64;
        shape.get(axis).is_some_and(|size| size.get().is_none_or(fits))
    });
    let is_in_range = |scaling: &crate::quant::Scaling| {
        scaling.scale().is_finite() && scheme.storage.range().contains(&scaling.zero_point())
    };
    matches!(scheme.storage.width(), 2 | 4 | 8 | 16 | 32)
        && scheme
            .storage
            .written_type()
            .as_integer()
            .is_some_and(|it| it.signedness() != Signedness::Signed)
        && has_scale_for_each_index
        && scheme.scalings.iter().all(is_in_range)
}

/// Whether both are quantized, and differ only in their scalings.
pub fn are_alike(ctx: &Context, a: Type, b: Type) -> bool {
    let schemes = of(ctx, a).zip(of(ctx, b));
    schemes.is_some_and(|(a, b)| (a.storage, a.expressed) == (b.storage, b.expressed))
}

/// The type that elements stand for.
pub fn expressed(tensor: Tensor<'_>) -> Type {
    scheme_of(tensor).map_or(tensor.element, |scheme| scheme.expressed)
}

pub fn is_quantized(tensor: Tensor<'_>) -> bool {
    scheme_of(tensor).is_some()
}

pub fn sum(lhs: Tensor<'_>, rhs: Tensor<'_>, result: Tensor<'_>) -> Result<()> {
    let [Some(lhs), Some(rhs), Some(result)] = [lhs, rhs, result].map(scheme_of) else {
        refuse!("needs its operands and result to be all quantized, or none");
    };
    for operand in [lhs, rhs] {
        ensure!(
            operand.storage.written_type() == result.storage.written_type(),
            "needs one storage type throughout"
        );
        ensure!(operand.expressed == result.expressed, "needs one expressed type throughout");
        ensure!(
            axis(operand).is_none() || axis(operand) == axis(result),
            "needs its result to be quantized along the axis of its operands"
        );
    }
    ensure!(
        axis(result).is_none() || axis(lhs).or(axis(rhs)).is_some(),
        "has a result that is quantized per axis, but no such operand"
    );
    Ok(())
}

/// For an op that only moves elements: checks that they keep their scalings, and gives the
/// quantized axes of the operand and the result.
fn moved_axis(operand: Tensor<'_>, result: Tensor<'_>) -> Result<Option<(usize, usize)>> {
    let Some((from, to)) = scheme_of(operand).zip(scheme_of(result)) else { return Ok(None) };
    let axes = axis(from).zip(axis(to));
    ensure!(
        from.scalings == to.scalings && axis(from).is_some() == axis(to).is_some(),
        "cannot change the scales or zero points of its elements"
    );
    Ok(axes)
}

pub fn transpose(operand: Tensor<'_>, result: Tensor<'_>, permutation: &[i64]) -> Result<()> {
    let Some((from, to)) = moved_axis(operand, result)? else { return Ok(()) };
    ensure!(
        permutation.get(to) == Some(&(from as i64)),
        "does not move the quantized dimension {from} to {to}"
    );
    Ok(())
}

pub fn reshape(operand: Tensor<'_>, result: Tensor<'_>) -> Result<()> {
    let Some((from, to)) = moved_axis(operand, result)? else { return Ok(()) };
    let before = |tensor: Tensor<'_>, axis| product(tensor.extents().take(axis).map(|it| it.size));
    ensure!(
        operand.extent(from).matches(result.extent(to))
            && before(operand, from).zip(before(result, to)).is_none_or(|(a, b)| a == b),
        "must keep the quantized dimension whole, with as many elements before it"
    );
    Ok(())
}

pub fn broadcast(operand: Tensor<'_>, result: Tensor<'_>, dimensions: &[i64]) -> Result<()> {
    let Some((from, to)) = scheme_of(operand).zip(scheme_of(result)) else { return Ok(()) };
    let Some((source, target)) = axis(from).zip(axis(to)) else {
        return moved_axis(operand, result).map(drop);
    };
    ensure!(
        dimensions.get(source) == Some(&(target as i64)),
        "does not move the quantized dimension {source} to {target}"
    );
    ensure!(
        operand.extent(source).size != Some(1)
            || to.scalings.iter().all(|scaling| Some(scaling) == from.scalings.first()),
        "must repeat the scale and zero point along the quantized dimension"
    );
    Ok(())
}

/// Checks a product or a convolution, and gives the quantization of its weights.
fn weighted<'c>([lhs, rhs, result]: [Tensor<'c>; 3]) -> Result<Option<&'c UniformType>> {
    match [lhs, rhs, result].map(scheme_of) {
        [None, None, None] => return Ok(None),
        [None, Some(weights), None] => ensure!(
            [lhs.element, result.element] == [weights.expressed; 2],
            "needs `lhs` and the result to have the elements that `rhs` expresses"
        ),
        [Some(input), Some(weights), Some(output)] => {
            ensure!(
                input.storage.written_type() == weights.storage.written_type(),
                "needs one storage type for its operands"
            );
            ensure!(
                [input.expressed, output.expressed] == [weights.expressed; 2],
                "needs one expressed type throughout"
            );
            ensure!(
                axis(weights).is_some() || axis(output).is_none(),
                "has a result that is quantized per axis, while `rhs` is not"
            );
        }
        _ => refuse!("must have `rhs` alone quantized, or everything, or nothing"),
    }
    Ok(scheme_of(rhs))
}

pub fn dot(tensors: [Tensor<'_>; 3], rhs_contracting: &[i64]) -> Result<()> {
    let Some(weights) = weighted(tensors)? else { return Ok(()) };
    ensure!(
        weights.scalings.iter().all(|scaling| scaling.zero_point() == 0),
        "needs the zero points of `rhs` to be 0"
    );
    ensure!(
        axis(weights).is_none_or(|axis| !rhs_contracting.contains(&(axis as i64))),
        "cannot sum over the quantized dimension of `rhs`"
    );
    Ok(())
}

/// `features` has the dimension of the output features in the kernel and in the result.
pub fn convolution(tensors: [Tensor<'_>; 3], features: [i64; 2]) -> Result<()> {
    weighted(tensors)?;
    for (&tensor, feature) in tensors[1..].iter().zip(features) {
        ensure!(
            scheme_of(tensor).and_then(axis).is_none_or(|axis| axis as i64 == feature),
            "needs {tensor} to be quantized along its output features"
        );
    }
    Ok(())
}
