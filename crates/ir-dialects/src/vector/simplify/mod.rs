//! The dialect's common folds and canonical patterns.

mod masks;
mod parts;
mod shapes;

use ir_attrs::{Attr, Element, Elements};
use ir_ops::Op;
use ir_ops::def::Hooks;

use super::*;

#[rustfmt::skip]
pub(super) static HOOKS: &[Hooks] = ir_ops::hooks! {
    BroadcastOp | ShapeCastOp { fold: shapes::fold_reshape }
    BitCastOp { fold: shapes::fold_bitcast }
    BroadcastOp | ShapeCastOp | BitCastOp { canonicalize: shapes::merge }
    TransposeOp { fold: shapes::fold_transpose, canonicalize: shapes::merge_transposes }
    ExtractOp { fold: parts::fold_extract, canonicalize: parts::simplify_extract }
    InsertOp { fold: parts::fold_insert, canonicalize: parts::settle_position }
    ExtractStridedSliceOp { fold: parts::fold_extract_slice }
    InsertStridedSliceOp { fold: parts::fold_insert_slice }
    FromElementsOp { fold: parts::fold_from_elements }
    ToElementsOp { fold: parts::fold_to_elements }
    ShuffleOp { fold: parts::fold_shuffle }
    CreateMaskOp | ConstantMaskOp { fold: masks::fold_uniform }
    MaskedLoadOp | GatherOp | ExpandLoadOp { fold: masks::fold_idle_load }
    MaskedStoreOp | ScatterOp | CompressStoreOp { canonicalize: masks::erase_idle_store }
};

/// The elements of the operand at `index`, if it is a dense constant.
fn dense_operand(op: Op<'_>, index: usize) -> Option<Elements<'_>> {
    let ctx = op.context();
    op.constant_operand(index).filter(|it| it.as_dense_elements(ctx).is_some())?.as_elements(ctx)
}

/// For an op that only picks or moves the elements of its first operand: its result, if they are all one
/// constant.
fn uniform_result(op: Op<'_>) -> Option<Attr> {
    let (ctx, ty, constant) = (op.context(), op.result_types()[0], op.constant_operand(0)?);
    if constant.kind_name(ctx) == Some("ub.poison") {
        return Some(constant);
    } else if constant.ty(ctx)?.is_number() {
        return ctx.splat_elements(ty, constant).ok();
    }
    let elements = dense_operand(op, 0)?;
    match ty.as_vector(ctx) {
        Some(_) => ctx.splat_elements(ty, elements.splat_value::<Element<'_>>().ok()??).ok(),
        None => elements.splat_value().ok()?,
    }
}
