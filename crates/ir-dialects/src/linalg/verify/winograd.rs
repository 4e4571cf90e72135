//! The three transforms of a Winograd convolution F(m, r). Each may skip the height or the width.

use ir_attrs::{Dim, Result};
use ir_ops::Op;
use ir_ops::def::compatible_shapes;

use super::{destinations, shape, wrong_shape};
use crate::linalg::{
    WinogradConv2DFmr, WinogradFilterTransformOp, WinogradInputTransformOp,
    WinogradOutputTransformOp,
};

const ONE: Dim = Dim::new(1);

/// The sizes of an output tile, of the filter, and of an input tile.
fn sizes(fmr: WinogradConv2DFmr) -> (i64, i64, Dim) {
    let (m, r) = match fmr {
        WinogradConv2DFmr::F23 => (2, 3),
        WinogradConv2DFmr::F43 => (4, 3),
        WinogradConv2DFmr::F25 => (2, 5),
    };
    (m, r, Dim::new(m + r - 1))
}

fn sizes_of<const RANK: usize>(op: Op<'_>, operand: usize) -> Result<[Dim; RANK]> {
    let sizes = shape(op, op.operand(operand)).try_into();
    sizes.map_err(|_| op.error(format_args!("needs operand {operand} to have rank {RANK}")))
}

fn verify_result(op: Op<'_>, wanted: &[Dim]) -> Result<()> {
    let found = shape(op, op.operand(1));
    if !compatible_shapes(wanted, found) {
        return Err(wrong_shape(op, "output", wanted, found));
    }
    destinations(op, &op.operands()[1..])
}

pub(in crate::linalg) fn verify_filter(op: WinogradFilterTransformOp<'_>) -> Result<()> {
    let ((_, r, tile), [filters, height, width, channels]) =
        (sizes(op.fmr()?), sizes_of(op.op(), 0)?);
    let (height, width) = match (height.to_raw(), width.to_raw()) {
        sides if sides == (r, r) => (tile, tile),
        sides if sides == (r, 1) => (tile, ONE),
        sides if sides == (1, r) => (ONE, tile),
        _ => return Err(op.error(format_args!("needs a filter of {r}x{r}, {r}x1 or 1x{r}"))),
    };
    verify_result(op.op(), &[height, width, channels, filters])
}

pub(in crate::linalg) fn verify_input(op: WinogradInputTransformOp<'_>) -> Result<()> {
    let ((m, r, tile), [batch, height, width, channels]) =
        (sizes(op.fmr()?), sizes_of(op.op(), 0)?);
    let output: [Dim; 6] = sizes_of(op.op(), 1)?;
    let tiled = |size: Dim, given: Dim| match size.get() {
        None => (tile, Dim::DYNAMIC),
        Some(_) if given == ONE => (ONE, size),
        Some(size) => (tile, Dim::new((size - (r - 1)) / m)),
    };
    let ((height, rows), (width, columns)) = (tiled(height, output[0]), tiled(width, output[1]));
    verify_result(op.op(), &[height, width, rows, columns, batch, channels])
}

pub(in crate::linalg) fn verify_output(op: WinogradOutputTransformOp<'_>) -> Result<()> {
    let (m, _, tile) = sizes(op.fmr()?);
    let [height, width, rows, columns, batch, filters] = sizes_of(op.op(), 0)?;
    let whole = |side: Dim, count: Dim| match count.get().filter(|_| !side.is_dynamic()) {
        None => Ok(Dim::DYNAMIC),
        Some(_) if side == ONE => Ok(count),
        Some(count) if side == tile => Ok(Dim::new(count.saturating_mul(m))),
        Some(_) => Err(op.error(format_args!("needs the sides of its tiles to be {tile} or 1"))),
    };
    verify_result(op.op(), &[batch, whole(height, rows)?, whole(width, columns)?, filters])
}
