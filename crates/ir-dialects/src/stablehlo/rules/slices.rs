//! Ops that cut a part out of a tensor, or put one in.

use ir_attrs::{Result, Type};

use super::{Extent, Extents, Signature, Tensor, ensure, expect_length};
use crate::stablehlo::{DynamicSliceOp, PadOp, SliceOp};

pub fn slice(x: Signature<'_>) -> Result<Type> {
    let operand = x.tensor(0)?;
    let list = |key: ir_ops::def::AttrKey<_, &[i64], _>| -> Result<&[i64]> {
        let list = x.property::<&[i64]>(key.as_str()).unwrap_or_default();
        expect_length(key.as_str(), list.len(), operand.rank()).map(|()| list)
    };
    let (starts, limits) = (list(SliceOp::START_INDICES)?, list(SliceOp::LIMIT_INDICES)?);
    let mut extents = Extents::new();
    for (index, &stride) in list(SliceOp::STRIDES)?.iter().enumerate() {
        let (start, limit, whole) = (starts[index], limits[index], operand.extent(index));
        ensure!(
            (0..=limit).contains(&start) && whole.limit().is_none_or(|size| limit <= size),
            "has the range {start}:{limit} for dimension {index} of {operand}"
        );
        ensure!(stride > 0, "needs a positive stride for dimension {index}, not {stride}");
        let length = (limit - start).cast_unsigned().div_ceil(stride.cast_unsigned());
        extents.push(Extent::of(length.cast_signed()));
    }
    operand.with_extents(&extents)
}

/// Checks that there is one start index for each dimension, and that all have one type.
fn expect_starts(x: Signature<'_>, first: usize, operand: Tensor<'_>) -> Result<()> {
    let starts = x.operands.get(first..).unwrap_or_default();
    expect_length("start_indices", starts.len(), operand.rank())?;
    let element = |ty: &Type| ty.element_type_or_self(x.ctx);
    ensure!(
        starts.windows(2).all(|pair| element(&pair[0]) == element(&pair[1])),
        "needs its start indices to have one type"
    );
    Ok(())
}

/// Checks that a part of this size fits into dimension `index`.
pub(super) fn expect_within(operand: Tensor<'_>, index: usize, size: i64) -> Result<()> {
    ensure!(
        size >= 0 && operand.extent(index).size.is_none_or(|whole| size <= whole),
        "has a slice of size {size} in dimension {index} of {operand}"
    );
    Ok(())
}

pub fn dynamic_slice(x: Signature<'_>) -> Result<Type> {
    let (operand, sizes) = (x.tensor(0)?, x.get(DynamicSliceOp::SLICE_SIZES)?);
    expect_starts(x, 1, operand)?;
    expect_length("slice_sizes", sizes.len(), operand.rank())?;
    sizes.iter().enumerate().try_for_each(|(index, &size)| expect_within(operand, index, size))?;
    operand.with_extents(&Extents::from_iter(sizes.iter().map(|&size| Extent::of(size))))
}

pub fn update_slice(x: Signature<'_>) -> Result<Type> {
    let (operand, update) = (x.tensor(0)?, x.tensor(1)?);
    ensure!(operand.rank() == update.rank(), "needs {operand} and {update} to have one rank");
    expect_starts(x, 2, operand)?;
    for (index, part) in update.extents().enumerate() {
        expect_within(operand, index, part.size.unwrap_or(0))?;
    }
    Ok(operand.ty)
}

pub(super) fn expect_interior(amounts: &[i64]) -> Result<()> {
    ensure!(amounts.iter().all(|&it| it >= 0), "has a negative amount in `interior_padding`");
    Ok(())
}

/// The sizes after padding by these amounts: before, after and between the elements.
pub(super) fn padded(operand: Tensor<'_>, [low, high, interior]: [&[i64]; 3]) -> Result<Extents> {
    expect_length("edge_padding_low", low.len(), operand.rank())?;
    expect_length("edge_padding_high", high.len(), operand.rank())?;
    expect_length("interior_padding", interior.len(), operand.rank())?;
    expect_interior(interior)?;
    let pad = |(index, extent): (usize, Extent)| {
        let [low, high, between] = [low, high, interior].map(|list| i128::from(list[index]));
        extent.map(|size| low + size + (size - 1).max(0) * between + high)
    };
    operand.extents().enumerate().map(pad).collect()
}

pub fn pad(x: Signature<'_>) -> Result<Type> {
    let (low, high) = (x.get(PadOp::EDGE_PADDING_LOW)?, x.get(PadOp::EDGE_PADDING_HIGH)?);
    let operand = x.tensor(0)?;
    operand.with_extents(&padded(operand, [low, high, x.get(PadOp::INTERIOR_PADDING)?])?)
}
