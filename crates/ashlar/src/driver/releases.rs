//! The signs that another release of MLIR than 22 has written a module.

use ir_attrs::{Entity, Type};
use ir_ops::{Module, Op};

use super::projects::tool_of;

/// The start of some ops' names, and a test for the form that they have in another release. These
/// are common enough to be the only sign in a file.
type Change = (&'static str, fn(Op<'_>) -> bool);

const CHANGES: &[Change] = &[
    // As MLIR 19 has them.
    ("acc.", |op| lacks(op, "varType")),
    ("llvm.call", |op| lacks(op, "op_bundle_sizes")),
    ("linalg.map", |op| {
        op.region_count() == 1 && op.region(0).arguments().len() + 1 == op.operands().len()
    }),
    // As MLIR 24 has them.
    ("llvm.intr.masked.", |op| {
        op.property("alignment").and_then(|it| it.ty(op.context())) == Some(Type::I64)
    }),
    ("rocdl.make.buffer.rsrc", |op| op.operand_types().nth(2) == Some(Type::I32)),
];

pub(super) fn is_of_another_release(module: &Module<'_>) -> bool {
    module.unknown_names().iter().any(|(_, name)| !name.is_fault())
        || module.root().walk().any(is_sign)
}

fn is_sign(op: Op<'_>) -> bool {
    match op.info() {
        None => is_new(op) || is_of_another_project(op.dialect()),
        Some(_) => {
            holds_new_kind(op)
                || CHANGES
                    .iter()
                    .any(|(name, is_other)| op.name().starts_with(name) && is_other(op))
        }
    }
}

/// StableHLO has a tool of its own too, but an op of it may be unknown only for its own fault.
fn is_of_another_project(dialect: &str) -> bool {
    tool_of(dialect).is_some() && !ir_dialects::NAMES.contains(&dialect)
}

/// Whether its dialect lacks its name, one of its properties or their layout. A value that was kept
/// for a fault of its own is no sign.
fn is_new(op: Op<'_>) -> bool {
    let ctx = op.context();
    let mut types = op.operand_types().chain(op.result_types().iter().copied());
    op.is_unrecognized()
        && has_sound_segments(op)
        && !ctx.holds_unknown_name(op.properties())
        && !ctx.holds_unknown_name(op.discardable_attributes())
        && !types.any(|ty| ctx.holds_unknown_name(ty))
}

/// Whatever groups an op has in some release, their sizes add up to the number of its operands.
fn has_sound_segments(op: Op<'_>) -> bool {
    op.property("operandSegmentSizes").is_none_or(|sizes| {
        let ctx = op.context();
        let is_i32 = sizes.as_dense_array(ctx).is_some_and(|it| it.element_type() == Type::I32);
        let sizes = sizes.as_dense_array_slice::<i32>(ctx).filter(|_| is_i32);
        let total = sizes.map(|sizes| sizes.iter().map(|&size| i64::from(size)).sum());
        total == Some(op.operands().len() as i64)
    })
}

/// Whether a property is of a kind that a dialect lacks which takes any, as `rocdl` does.
fn holds_new_kind(op: Op<'_>) -> bool {
    let ctx = op.context();
    op.properties().entries(ctx).iter().any(|entry| {
        entry.value.as_opaque(ctx).is_some_and(|text| ir_dialects::NAMES.contains(&text.dialect()))
            && !ctx.holds_unknown_name(entry.value)
            && Entity::from(entry.value).kind_name(ctx).is_none()
    })
}

fn lacks(op: Op<'_>, property: &str) -> bool {
    let is_declared =
        |info: &ir_ops::def::OpInfo| info.def().attrs.iter().any(|it| it.name == property);
    op.info().is_some_and(is_declared) && op.property(property).is_none()
}
