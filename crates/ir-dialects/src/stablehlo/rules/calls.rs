//! Ops that stand for a function, or for code that the backend supplies.

use ir_attrs::{Attr, AttrKind, Context, Result, Type, TypeKind};
use ir_ops::Value;
use ir_ops::def::Effect;
use ir_ops::interfaces::Callable;
use ir_ops::syntax::control_flow::verify_same_types;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::{distinct_axes, ensure, expect_length, refuse, shapes_match};
use crate::stablehlo::*;

pub fn composite_name(op: CompositeOp<'_>) -> Result<()> {
    let name = op.composite_name()?.as_bytes(op.context());
    let mut parts = name.split(|&byte| byte == b'.');
    let is_word = |part: &[u8], extra: &[u8]| {
        !part.is_empty()
            && part.iter().all(|byte| byte.is_ascii_alphanumeric() || extra.contains(byte))
    };
    ensure!(
        name.first().is_some_and(u8::is_ascii_alphabetic)
            && name.contains(&b'.')
            && parts.next().is_some_and(|prefix| is_word(prefix, b"_"))
            && parts.all(|part| is_word(part, b"_$")),
        "needs a name of the form `prefix.name`, not \"{}\"",
        name.escape_ascii()
    );
    Ok(())
}

pub fn decomposition(op: CompositeOp<'_>) -> Result<()> {
    let function = op.expect_symbol(op.decomposition()?, "a function", Callable::cast)?;
    let Some(signature) = function.and_then(Callable::signature) else { return Ok(()) };
    let inputs = ("inputs of its decomposition", signature.inputs().iter().copied());
    verify_same_types(*op, ("operands", op.operand_types()), inputs)?;
    let results = ("results of its decomposition", signature.results().iter().copied());
    verify_same_types(*op, ("results", op.result_types().iter().copied()), results)
}

pub fn custom_call(op: CustomCallOp<'_>) -> Result<()> {
    let (ctx, results) = (op.context(), op.result_types());
    let operands = SmallVec::<[Type; 8]>::from_iter(op.operand_types());
    match (op.operand_layouts()?, op.result_layouts()?) {
        (Some(of_operands), Some(of_results)) => {
            let members = if let [only] = results { only.as_tuple(ctx) } else { None };
            expect_layouts(ctx, "operand_layouts", of_operands, &operands)?;
            expect_layouts(ctx, "result_layouts", of_results, members.unwrap_or(results))?;
        }
        (None, None) => {}
        _ => refuse!("needs both `operand_layouts` and `result_layouts`, or neither"),
    }
    let is_typed = op.api_version()? == CustomCallApiVersion::TypedFfi;
    ensure!(
        op.backend_config()?.is_none_or(|it| (it.kind() == AttrKind::Dictionary) == is_typed),
        "needs `backend_config` to be a dictionary for `api_version` 4, and else a string"
    );
    expect_aliases(op, &operands)?;
    expect_buffer_call(op, &operands)
}

fn expect_layouts(ctx: &Context, name: &str, layouts: &[Attr], types: &[Type]) -> Result<()> {
    expect_length(name, layouts.len(), types.len())?;
    for (layout, ty) in layouts.iter().filter_map(|it| it.as_elements(ctx)).zip(types) {
        ensure!(ty.kind() != TypeKind::Tuple, "cannot give a tuple a layout in `{name}`");
        let Some(rank) = ty.as_shaped(ctx).map_or(Some(0), |shaped| shaped.rank()) else {
            continue;
        };
        expect_length(name, usize::try_from(layout.len()).unwrap_or(usize::MAX), rank)?;
        distinct_axes(rank, &[(name, &layout.to_slice()?)])?;
    }
    Ok(())
}

/// What a path leads to, through tuples, from the list of types `roots`.
fn member(ctx: &Context, roots: &[Type], path: &[i64]) -> Option<Type> {
    let item = |list: &[Type], index: i64| list.get(usize::try_from(index).ok()?).copied();
    let (&first, rest) = path.split_first()?;
    rest.iter().try_fold(item(roots, first)?, |ty, &index| item(ty.as_tuple(ctx)?, index))
}

fn count_buffers(ctx: &Context, types: &[Type]) -> usize {
    let count = |ty: &Type| match ty.as_tuple(ctx) {
        Some(members) => count_buffers(ctx, members),
        None => usize::from(ty.kind() == TypeKind::MemRef),
    };
    types.iter().map(count).sum()
}

fn expect_aliases(op: CustomCallOp<'_>, operands: &[Type]) -> Result<()> {
    let (ctx, results) = (op.context(), op.result_types());
    let aliases = op.output_operand_aliases()?.iter();
    let mut buffers = FxHashSet::default();
    for alias in aliases.filter_map(|alias| alias.downcast::<OutputOperandAlias>(ctx)) {
        let mut from: SmallVec<[i64; 4]> = smallvec![alias.operand_index];
        from.extend_from_slice(&alias.operand_tuple_indices);
        let output = match (results, &alias.output_tuple_indices[..]) {
            (&[only], []) => Some(only),
            (&[only], path) => member(ctx, only.as_tuple(ctx).unwrap_or_default(), path),
            (_, []) => Some(ctx.tuple_type(results)?),
            (_, path) => member(ctx, results, path),
        };
        let Some((operand, output)) = member(ctx, operands, &from).zip(output) else {
            refuse!("has an alias that leads to no operand or to no result");
        };
        let (from, to) = (operand.display(ctx).brief(), output.display(ctx).brief());
        ensure!(operand == output, "has an alias between the types `{from}` and `{to}`");
        let is_first =
            output.kind() != TypeKind::MemRef || buffers.insert(&alias.output_tuple_indices);
        ensure!(is_first, "has two aliases for one buffer");
    }
    let makes_buffer = matches!(op.call_target_name()?.as_bytes(ctx), b"CreateBuffer" | b"Pin");
    ensure!(
        makes_buffer || buffers.len() == count_buffers(ctx, results),
        "needs an alias for each buffer among its results"
    );
    Ok(())
}

/// Checks the three calls that make and release buffers.
fn expect_buffer_call(op: CustomCallOp<'_>, operands: &[Type]) -> Result<()> {
    use TypeKind::{MemRef, Tensor};
    let (ctx, results) = (op.context(), op.result_types());
    let (from, to, need): (&[_], _, _) = match op.call_target_name()?.as_bytes(ctx) {
        b"CreateBuffer" => (&[], MemRef, "take nothing and give a buffer"),
        b"Pin" => (&[Tensor], MemRef, "take a tensor and give a buffer like it"),
        b"Unpin" => (&[MemRef], Tensor, "take a buffer and give a tensor like it"),
        _ => return Ok(()),
    };
    let is_like = |(operand, result): (&Type, &Type)| {
        operand.as_shaped(ctx).zip(result.as_shaped(ctx)).is_some_and(|(a, b)| {
            a.element_type() == b.element_type()
                && a.shape().zip(b.shape()).is_none_or(|(a, b)| shapes_match(a, b))
        })
    };
    ensure!(
        operands.iter().map(|ty| ty.kind()).eq(from.iter().copied())
            && results.iter().map(|ty| ty.kind()).eq([to])
            && operands.iter().zip(results).all(is_like),
        "must {need} for this target"
    );
    Ok(())
}

/// A call may do anything unless it says that it does not, and holds no buffer.
pub fn custom_call_effects(op: CustomCallOp<'_>, report: &mut dyn FnMut(Effect, Option<Value>)) {
    let is_data = |ty: Type| !matches!(ty.kind(), TypeKind::MemRef | TypeKind::Tuple);
    let is_pure = CustomCallOp::HAS_SIDE_EFFECT.raw(op) == Some(Attr::FALSE)
        && op.operand_types().chain(op.result_types().iter().copied()).all(is_data);
    if !is_pure {
        for effect in [Effect::Allocate, Effect::Free, Effect::Read, Effect::Write] {
            report(effect, None);
        }
    }
}
