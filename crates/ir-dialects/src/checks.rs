//! What the verifiers of `gpu` and `vector` share.

use std::fmt::Display;

use ir_attrs::{Context, MemRefType, Result};
use ir_ops::Op;

pub(crate) fn require(op: Op<'_>, holds: bool, message: impl Display) -> Result<()> {
    if holds { Ok(()) } else { Err(op.error(message)) }
}

pub(crate) fn require_count(op: Op<'_>, what: &str, given: usize, wanted: usize) -> Result<()> {
    require(
        op,
        given == wanted,
        format_args!("has the wrong number of {what}: {given}, not {wanted}"),
    )
}

/// Whether neighbours along the last dimension, if there is one, are neighbours in memory.
#[doc(alias = "isLastDimUnitStride")]
pub(crate) fn has_contiguous_rows(ctx: &Context, memref: &MemRefType) -> bool {
    memref.layout().is_none()
        || memref.strides_and_offset(ctx).is_ok_and(|layout| {
            layout.strides().last().is_none_or(|stride| stride.get() == Some(1))
        })
}
