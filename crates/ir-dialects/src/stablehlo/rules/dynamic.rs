//! Ops that take sizes as operands. Where a constant defines those, the types must agree with it.

use ir_attrs::Result;
use ir_ops::{Op, Value};

use super::shapes::expect_broadcast;
use super::{
    Extent, Extents, Tensor, constant_integers, distinct_axes, ensure, expect_length,
    expect_results, product, quantized, slices,
};
use crate::stablehlo::*;

/// Checks that the operand `name` has an item for each of `rank` dimensions, and gives those of a
/// constant.
fn sizes(op: Op<'_>, name: &str, value: Value, rank: usize) -> Result<Option<Vec<i64>>> {
    if let Some(length) = Tensor::of_value(op, value)?.count() {
        expect_length(name, usize::try_from(length).unwrap_or(usize::MAX), rank)?;
    }
    Ok(constant_integers(op, value, rank))
}

/// Checks the operand `name`, which holds the shape of the result, and gives that of a constant.
fn result_shape(op: Op<'_>, name: &str, value: Value) -> Result<Option<Extents>> {
    let result = Tensor::of_value(op, op.result(0))?;
    let Some(sizes) = sizes(op, name, value, result.rank())? else { return Ok(None) };
    ensure!(sizes.iter().all(|&size| size >= 0), "has a negative size in `{name}`");
    let shape = Extents::from_iter(sizes.into_iter().map(Extent::of));
    result.expect_shape("its result", &shape)?;
    ensure!(
        result.extents().zip(&shape).all(|(found, &given)| found.meet(given).is_some()),
        "has a size in `{name}` beyond the bounds of {result}"
    );
    Ok(Some(shape))
}

/// The same, where jaxlib looks only at a constant.
fn constant_shape(op: Op<'_>, name: &str, value: Value) -> Result<Option<Extents>> {
    op.module().constant_value(value).map_or(Ok(None), |_| result_shape(op, name, value))
}

/// The last operand holds the shape of the result.
pub fn shape_length(op: Op<'_>) -> Result<()> {
    op.operands().last().map_or(Ok(()), |&shape| result_shape(op, "shape", shape).map(drop))
}

/// jaxlib compares elements only if neither is quantized.
fn expect_plain_elements(operand: Tensor<'_>, result: Tensor<'_>) -> Result<()> {
    if quantized::is_quantized(operand) || quantized::is_quantized(result) {
        Ok(())
    } else {
        operand.expect_elements_of(result)
    }
}

pub fn broadcast(op: DynamicBroadcastInDimOp<'_>) -> Result<()> {
    let (dimensions, (operand, result)) = (op.broadcast_dimensions()?, Tensor::ends(*op)?);
    expect_plain_elements(operand, result)?;
    expect_broadcast(*op, dimensions, Extent::matches)?;
    let shape = constant_shape(*op, "output_dimensions", op.output_dimensions())?;
    if let Some(shape) = shape.filter(|_| operand.count().is_some()) {
        for (from, &dimension) in operand.extents().zip(dimensions) {
            let to = shape[dimension as usize];
            ensure!(
                from.size == Some(1) || from.matches(to),
                "cannot broadcast a size of {from} to the {to} of dimension {dimension}"
            );
        }
    }
    let hints = [
        ("known_expanding_dimensions", op.known_expanding_dimensions()?.unwrap_or_default()),
        ("known_nonexpanding_dimensions", op.known_nonexpanding_dimensions()?.unwrap_or_default()),
    ];
    distinct_axes(operand.rank(), &hints).map(drop)
}

pub fn iota(op: DynamicIotaOp<'_>) -> Result<()> {
    Tensor::of_value(*op, op.result())?.axis("iota_dimension", op.iota_dimension()?)?;
    constant_shape(*op, "output_shape", op.output_shape()).map(drop)
}

pub fn reshape(op: DynamicReshapeOp<'_>) -> Result<()> {
    let (operand, result) = Tensor::ends(*op)?;
    expect_plain_elements(operand, result)?;
    let shape = result_shape(*op, "output_shape", op.output_shape())?;
    let given = shape.and_then(|shape| product(shape.iter().map(|extent| extent.size)));
    for (from, to) in [result.count(), given].into_iter().filter_map(|to| operand.count().zip(to)) {
        ensure!(from == to, "cannot give {from} elements a shape that holds {to}");
    }
    quantized::reshape(operand, result)
}

pub fn pad(op: DynamicPadOp<'_>) -> Result<()> {
    let (operand, result) = Tensor::ends(*op)?;
    let value = Tensor::of_value(*op, op.padding_value())?;
    ensure!(
        [value.element, result.element] == [operand.element; 2],
        "needs its operand, padding value and result to have one element type"
    );
    ensure!(operand.rank() == result.rank(), "needs {operand} and {result} to have one rank");
    let amounts = |value| sizes(*op, "edge_padding_low", value, operand.rank());
    let (low, high) = (amounts(op.edge_padding_low())?, amounts(op.edge_padding_high())?);
    match (low, high, amounts(op.interior_padding())?) {
        (Some(low), Some(high), Some(interior)) if result.count().is_some() => {
            result.expect_shape("its result", &slices::padded(operand, [&low, &high, &interior])?)
        }
        (.., Some(interior)) => slices::expect_interior(&interior),
        _ => Ok(()),
    }
}

pub fn slice(op: RealDynamicSliceOp<'_>) -> Result<()> {
    let operand = Tensor::of_value(*op, op.operand())?;
    let starts = Tensor::of_value(*op, op.start_indices())?;
    ensure!(
        starts.count() == Some(operand.rank() as i128),
        "needs a start, a limit and a stride for each dimension of {operand}"
    );
    Ok(())
}

pub fn set_size(op: SetDimensionSizeOp<'_>) -> Result<()> {
    let operand = Tensor::of_value(*op, op.operand())?;
    ensure!(Tensor::of_value(*op, op.size())?.rank() == 0, "needs `size` to have rank 0");
    let mut extents = Extents::from_iter(operand.extents());
    let changed = &mut extents[operand.axis("dimension", op.dimension()?)?];
    let limit = changed.limit();
    *changed = match constant_integers(*op, op.size(), 1) {
        Some(size) if limit == Some(size[0]) => Extent::of(size[0]),
        _ => Extent { size: None, bound: limit },
    };
    expect_results(*op, &[operand.with_extents(&extents)?])
}

pub fn random(op: RngOp<'_>) -> Result<()> {
    let element = Tensor::of_value(*op, op.a())?.element;
    ensure!(
        op.rng_distribution()? == RngDistribution::Uniform || element.as_float().is_some(),
        "needs floats for a normal distribution"
    );
    result_shape(*op, "shape", op.shape()).map(drop)
}
