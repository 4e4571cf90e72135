//! The syntax, checks and effects of the dialect's ops.

use ir_attrs::{Context, Dictionary, Result, Type, TypeKind};
use ir_ops::def::{Effect, compatible_shapes};
use ir_ops::interfaces::BuildInterface;
use ir_ops::syntax::control_flow::verify_flow;
use ir_ops::{Op, OpParser, OpPrinter, OpState, Value};
use smallvec::SmallVec;

use super::{AllocTensorOp, DeallocOp, MaterializeInDestinationOp};

/// It has a result if its destination is a tensor.
pub(super) static BUILD_MATERIALIZE: BuildInterface = BuildInterface::new().result_types(|op| {
    Some(op.operand_types("dest")?.into_iter().filter(|ty| ty.kind() == TypeKind::Tensor).collect())
});

pub(super) fn parse_alloc(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (mut sizes, mut copy, mut hint) = (SmallVec::<[_; 4]>::new(), None, None);
    p.delimited_operands("(", ")", &mut sizes)?;
    if p.eat_keyword("copy") {
        p.expect("(")?;
        copy = Some(p.operand()?);
        p.expect(")")?;
    }
    if p.eat_keyword("size_hint") {
        p.expect("=")?;
        hint = Some(p.operand()?);
    }
    p.attr_dict(state)?;
    let ty = p.colon_type()?;
    state.result_types.push(ty);
    p.resolve_each(&sizes, Type::INDEX, &mut state.operands)?;
    p.resolve_each(copy.as_slice(), ty, &mut state.operands)?;
    p.resolve_each(hint.as_slice(), Type::INDEX, &mut state.operands)?;
    let counts = [sizes.len(), copy.as_slice().len(), hint.as_slice().len()];
    state.set_operand_segments(p.context(), &counts)
}

pub(super) fn print_alloc(p: &mut OpPrinter<'_>, op: AllocTensorOp<'_>) -> Result<()> {
    verify_copy(op)?;
    p.text("(");
    p.operands(op.dynamic_sizes());
    p.text(")");
    if let Some(copy) = op.copy() {
        p.text(" copy(");
        p.operand(copy);
        p.text(")");
    }
    if let Some(hint) = op.size_hint() {
        p.text(" size_hint=");
        p.operand(hint);
    }
    p.attr_dict(op.op(), op.elide(&[]));
    p.text(" : ").ty(op.result_types()[0]);
    Ok(())
}

fn verify_copy(op: AllocTensorOp<'_>) -> Result<()> {
    let Some(copy) = op.copy() else { return Ok(()) };
    verify_flow(op.op(), ("copied tensors", &[copy]), ("results", op.results()))
}

pub(super) fn verify_alloc(op: AllocTensorOp<'_>) -> Result<()> {
    let shape = op.result_types()[0].as_shaped(op.context()).and_then(|it| it.shape());
    let sizes = shape.filter(|_| op.copy().is_none()).unwrap_or_default();
    let wanted = sizes.iter().filter(|size| size.is_dynamic()).count();
    let given = op.dynamic_sizes().len();
    if given != wanted {
        return Err(op.error(format_args!("needs {wanted} dynamic sizes, not {given}")));
    }
    verify_copy(op)
}

pub(super) fn verify_dealloc(op: DeallocOp<'_>) -> Result<()> {
    let (memrefs, conditions) = (op.memrefs().len(), op.conditions().len());
    if memrefs != conditions {
        return Err(op.error(format_args!("has {memrefs} memrefs, but {conditions} conditions")));
    }
    Ok(())
}

/// There is a condition for each retained memref.
pub(super) fn infer_dealloc(
    ctx: &Context,
    _: &[Type],
    properties: Dictionary,
    results: &mut Vec<Type>,
) -> Result<()> {
    let sizes = properties.get(ctx, "operandSegmentSizes");
    let retained = sizes.and_then(|it| it.as_dense_array_slice::<i32>(ctx)?.last().copied());
    results.extend((0..retained.unwrap_or(0)).map(|_| Type::I1));
    Ok(())
}

pub(super) fn verify_materialize(view: MaterializeInDestinationOp<'_>) -> Result<()> {
    let (op, ctx) = (view.op(), view.context());
    let types @ [_, dest] = [op.operand_type(0), op.operand_type(1)];
    let fault = match (dest.kind(), view.restrict()?, view.writable()?) {
        (TypeKind::Tensor, false, false) if op.result_types() == [dest] => None,
        (TypeKind::Tensor, false, false) => Some("needs a result of its destination's type"),
        (TypeKind::Tensor, ..) => Some("can be `restrict` or `writable` only for a memref"),
        (TypeKind::MemRef, _, true) if op.results().is_empty() => None,
        (TypeKind::MemRef, _, true) => Some("can have a result only for a tensor destination"),
        (TypeKind::MemRef, ..) => Some("needs to be `writable` for a memref destination"),
        _ => Some("needs a tensor or a memref as its destination"),
    };
    if let Some(fault) = fault {
        return Err(op.error(fault));
    }
    match types.map(|ty| ty.as_shaped(ctx)?.shape()) {
        [None, None] => Ok(()),
        [Some(source), Some(dest)] if compatible_shapes(source, dest) => Ok(()),
        _ => Err(op.type_error(types, "needs its source and destination to have one shape")),
    }
}

pub(super) fn materialize_effects(
    op: MaterializeInDestinationOp<'_>,
    report: &mut dyn FnMut(Effect, Option<Value>),
) {
    if op.operand_type(1).kind() == TypeKind::MemRef {
        report(Effect::Write, Some(op.dest()));
    }
}

pub(super) fn verify_same_shape(op: Op<'_>) -> Result<()> {
    let types = [op.operand_type(0), op.result_types()[0]];
    let [from, to] = types.map(|ty| ty.as_shaped(op.context())?.shape());
    if from.unwrap_or_default() != to.unwrap_or_default() {
        return Err(op.type_error(types, "needs its tensor and its buffer to have one shape"));
    }
    Ok(())
}
