//! The dialect's canonical pattern.

use ir_attrs::Result;

use super::{CallIndirectOp, CallOp, ConstantOp};
use crate::{Matched, Rewriter};

/// A call of a constant function names it. One with attributes for its arguments stays as it is.
pub(super) fn call_directly(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<CallIndirectOp>,
) -> Result<()> {
    let (ctx, call) = (rewriter.context(), op.view(rewriter));
    let is_bare = call.properties().is_empty() && call.discardable_attributes().is_empty();
    let Some(callee) = rewriter.defined_by::<ConstantOp>(call.operand(0)).filter(|_| is_bare)
    else {
        return Ok(());
    };
    let direct = CallOp::build(ctx, &call.operands()[1..], callee.value()?)
        .result_types(call.result_types());
    let direct = direct.create(rewriter)?;
    rewriter.replace_op(op.id(), direct)
}
