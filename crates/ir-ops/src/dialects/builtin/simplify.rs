//! The fold of `unrealized_conversion_cast`.

use super::UnrealizedConversionCastOp;
use crate::Folded;
use crate::rewrite::casts;

/// A cast to the types that its operands have, or were cast from, is those values.
pub(super) fn fold_cast(op: UnrealizedConversionCastOp<'_>) -> Option<Folded> {
    Some(casts::origin(op.module(), op.inputs(), op.result_types())?.iter().copied().collect())
}
