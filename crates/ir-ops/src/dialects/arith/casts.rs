//! Which types each cast may go between.

use std::cmp::Ordering;

use ir_attrs::{Result, Type};

use crate::Op;
use crate::def::compatible_type_shapes;

/// Every cast keeps the shape, and a tensor's encoding and dynamic dimensions too.
pub(super) fn keeps_shape(op: Op<'_>) -> Result<()> {
    let (ctx, types) = (op.context(), [op.operand_type(0), op.result_types()[0]]);
    match types.map(|ty| ty.as_tensor(ctx)) {
        [Some(from), Some(to)] => {
            require(op, from.shape().is_some(), "a tensor must be ranked")?;
            require(op, from.shape() == to.shape(), "the dimensions must be the same")?;
            require(op, from.encoding() == to.encoding(), "the encodings must be the same")
        }
        _ => require(op, compatible_type_shapes(ctx, &types), "the shapes must be the same"),
    }
}

/// The element types of the value that is cast, and of the result.
fn elements(op: Op<'_>) -> [Type; 2] {
    [op.operand_type(0), op.result_types()[0]].map(|ty| ty.element_type_or_self(op.context()))
}

fn require(op: Op<'_>, holds: bool, reason: &str) -> Result<()> {
    if holds {
        return Ok(());
    }
    let types = [op.operand_type(0), op.result_types()[0]];
    let [from, to] = types.map(|ty| ty.display(op.context()));
    Err(op.type_error(types, format!("cannot cast `{from}` to `{to}`: {reason}")))
}

fn require_widths(op: Op<'_>, order: Ordering, reason: &str) -> Result<()> {
    let [from, to] = elements(op).map(Type::bit_width);
    require(op, from.cmp(&to) == order, reason)
}

pub(super) fn verify_widening(op: Op<'_>) -> Result<()> {
    require_widths(op, Ordering::Less, "the result must be wider")
}

pub(super) fn verify_narrowing(op: Op<'_>) -> Result<()> {
    require_widths(op, Ordering::Greater, "the result must be narrower")
}

pub(super) fn verify_bitcast(op: Op<'_>) -> Result<()> {
    require_widths(op, Ordering::Equal, "the widths must be equal")
}

pub(super) fn verify_index_cast(op: Op<'_>) -> Result<()> {
    let [from, to] = elements(op).map(|ty| ty == Type::INDEX);
    require(op, from != to, "exactly one side must be `index`")
}
