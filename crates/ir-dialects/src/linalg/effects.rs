//! What the ops do to the memrefs among their operands.

use ir_attrs::TypeKind;
use ir_ops::def::Effect;
use ir_ops::{Op, Value};

use super::{SoftmaxOp, Structured};

type Report<'a> = &'a mut dyn FnMut(Effect, Option<Value>);

fn on_memref(op: Op<'_>, effect: Effect, operand: Value, report: Report<'_>) {
    if op.module().value_type(operand).kind() == TypeKind::MemRef {
        report(effect, Some(operand));
    }
}

/// An output is also read if the body uses its old element.
pub(super) fn of_structured(op: Op<'_>, report: Report<'_>) {
    let Some(view) = Structured::cast(op) else { return };
    let arguments = view.body().arguments();
    for (index, &operand) in op.operands().iter().enumerate() {
        let is_input = index < view.inputs().len();
        if is_input || arguments.get(index).is_none_or(|&old| op.module().has_uses(old)) {
            on_memref(op, Effect::Read, operand, report);
        }
        if !is_input {
            on_memref(op, Effect::Write, operand, report);
        }
    }
}

pub(super) fn of_softmax(op: SoftmaxOp<'_>, report: Report<'_>) {
    on_memref(op.op(), Effect::Read, op.input(), report);
    on_memref(op.op(), Effect::Read, op.output(), report);
    on_memref(op.op(), Effect::Write, op.output(), report);
}
