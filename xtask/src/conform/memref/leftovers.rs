//! Looks in a pass's output for what it should have removed.

use ir_attrs::{Limits, Type};
use ir_ops::interfaces::{LaneAxis, MemoryAccess, Placement};
use ir_ops::{Op, ParseOptions, Value};
use memref_utils::ops::SubViewOp;

use super::program::{DEAD, Target};

const FOLDED: &[&str] = &["memref.subview", "memref.expand_shape", "memref.collapse_shape"];

pub fn find(target: Target, output: &str) -> Option<String> {
    let ctx = ashlar::context(Limits::default());
    match ir_ops::parse(&ctx, output, &ParseOptions::default()) {
        Ok(module) => module
            .root()
            .walk()
            .find_map(|op| Some(format!("`{}` {}", op.name(), complaint(target, op)?))),
        Err(error) => Some(format!("the output does not parse: {error}")),
    }
}

fn complaint(target: Target, op: Op<'_>) -> Option<&'static str> {
    let (ctx, module) = (op.context(), op.module());
    let is_folded = |op: Op<'_>| FOLDED.contains(&op.name());
    let is_narrow = |ty: Type| {
        ty.as_memref(ctx)
            .is_some_and(|memref| memref.element_type().bit_width().is_some_and(|bits| bits < 8))
    };
    let rank =
        |value: Value| module.value_type(value).as_shaped(ctx).and_then(|shaped| shaped.rank());
    let accessed = match op.name() {
        "memref.load"
        | "affine.load"
        | "memref.generic_atomic_rmw"
        | "memref.prefetch"
        | "affine.prefetch" => Some(op.operand(0)),
        "memref.store" | "affine.store" | "memref.atomic_rmw" => Some(op.operand(1)),
        _ => None,
    };
    let vector_accessed =
        MemoryAccess::cast(op).map(MemoryAccess::memref).filter(|_| op.name().contains("vector"));
    let allocated = matches!(op.name(), "memref.alloc" | "memref.alloca").then(|| op.result(0));
    match target {
        Target::DeadAllocs => op.attribute(DEAD).map(|_| "is dead"),
        Target::Narrow => op
            .operand_types()
            .chain(op.result_types().iter().copied())
            .any(is_narrow)
            .then_some("is not packed"),
        _ if is_folded(op) && !module.has_uses(op.result(0)) => Some("is unused"),
        _ if accessed.and_then(|memref| module.defining_op(memref)).is_some_and(is_folded) => {
            Some("goes through a view")
        }
        Target::Flatten => {
            (rank(accessed.or(vector_accessed).or(allocated)?) != Some(1)).then_some("is not flat")
        }
        Target::Fold => {
            let is_foldable =
                is_window(module.defining_op(vector_accessed?)?) && !may_need_odd_mask(op);
            is_foldable.then_some("goes through a view")
        }
    }
}

/// Whether a transfer may run out of its view, and has other axes than adjacent ones in order.
fn may_need_odd_mask(op: Op<'_>) -> bool {
    let placement = MemoryAccess::cast(op).and_then(MemoryAccess::lanes).map(|it| it.placement);
    let Some(Placement::Axes(axes)) = placement else { return false };
    let are_adjacent =
        |pair: &[LaneAxis]| pair[0].dim.is_some_and(|dim| pair[1].dim == Some(dim + 1));
    axes.iter().any(|axis| axis.may_overrun) && !axes.windows(2).all(are_adjacent)
}

/// Whether `view` is a subview that keeps the spacing and the rank, as are all that lead to it.
fn is_window(view: Op<'_>) -> bool {
    let source = view.operands().first().and_then(|&source| view.module().defining_op(source));
    let is_whole = |op: Op<'_>| !FOLDED.contains(&op.name()) && op.name() != "memref.cast";
    SubViewOp::cast(view).is_some_and(|view| {
        view.static_strides().is_ok_and(|steps| steps.iter().all(|&step| step == 1))
            && view.dropped_dims().is_ok_and(|dropped| !dropped.contains(&true))
    }) && source.is_none_or(|source| is_whole(source) || is_window(source))
}
