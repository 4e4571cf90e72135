//! Building composites, and reaching into them by index.

use ir_attrs::{Context, Error, Result, Type, TypeKind};
use ir_ops::def::{AttrValue, Hooks};
use ir_ops::{Op, OpParser, OpPrinter, OpState};

use super::shared::{expect_count, expect_type, has_no_extras};
use crate::ops::constraints::{component_count, is};
use crate::ops::{
    CompositeConstructOp, CompositeExtractOp, CompositeInsertOp, I32List, VectorShuffleOp,
};
use crate::types::{CooperativeMatrixType, TensorArmType, is_composite, member_count, member_type};

pub static HOOKS: &[Hooks] = ir_ops::hooks! {
    CompositeExtractOp {
        parse: parse_extract, print: print_extract, verify: verify_extract,
        infer_types: infer_extract
    }
    CompositeInsertOp { parse: parse_insert, print: print_insert, verify: verify_insert }
    CompositeConstructOp { verify: verify_construct }
    VectorShuffleOp { verify: verify_shuffle }
};

/// The type of one member of `ty`. The error completes a sentence about the op.
pub fn member(ctx: &Context, ty: Type, index: i32) -> Result<Type, String> {
    let shown = ty.display(ctx).brief();
    if !is_composite(ctx, ty) {
        return Err(format!("cannot index into {shown}, which is no composite"));
    }
    let position = match member_count(ctx, ty) {
        Some(count) => usize::try_from(index).ok().filter(|&at| (at as u64) < count),
        None => (!is::<TensorArmType>(ctx, ty)).then_some(0),
    };
    let found = position.and_then(|at| member_type(ctx, ty, at));
    found.ok_or_else(|| format!("has the index {index}, which is outside {shown}"))
}

fn member_at(ctx: &Context, ty: Type, indices: &[i32]) -> Result<Type, String> {
    if indices.is_empty() {
        return Err("needs at least one index".to_owned());
    }
    indices.iter().try_fold(ty, |ty, &index| member(ctx, ty, index))
}

fn parse_extract(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    let (composite, attr, ty) = (p.operand()?, p.attr()?, p.colon_type()?);
    let indices = I32List::from_attr(ctx, attr);
    let indices = indices.ok_or_else(|| p.op_error("needs an array of `i32` indices"))?;
    state.operands.push(p.resolve(composite, ty)?);
    state.set_raw(ctx, CompositeExtractOp::INDICES, attr);
    state.result_types.push(member_at(ctx, ty, &indices).map_err(|why| p.op_error(why))?);
    Ok(())
}

fn print_indices(p: &mut OpPrinter<'_>, op: Op<'_>, indices: &[i32]) -> Result<()> {
    has_no_extras(op)?;
    p.text(" ");
    p.operands(op.operands());
    p.text("[");
    p.separated(indices, |p, &index| _ = p.integer(index).text(" : i32"));
    p.text("] : ").ty(op.operand_type(0));
    Ok(())
}

fn print_extract(p: &mut OpPrinter<'_>, op: CompositeExtractOp<'_>) -> Result<()> {
    print_indices(p, op.op(), &op.indices()?)
}

fn infer_extract(
    ctx: &Context,
    operands: &[Type],
    properties: ir_attrs::Dictionary,
    out: &mut Vec<Type>,
) -> Result<()> {
    let indices = CompositeExtractOp::from_dictionary(ctx, properties)?.indices()?;
    for &composite in operands {
        out.push(member_at(ctx, composite, &indices).map_err(Error::invalid)?);
    }
    Ok(())
}

fn verify_member(op: Op<'_>, composite: Type, indices: &[i32], found: Type) -> Result<()> {
    let wanted = member_at(op.context(), composite, indices).map_err(|why| op.error(why))?;
    expect_type(op, "the member", found, wanted)
}

fn verify_extract(op: CompositeExtractOp<'_>) -> Result<()> {
    verify_member(op.op(), op.operand_type(0), &op.indices()?, op.result_types()[0])
}

fn parse_insert(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let object = p.operand()?;
    p.expect(",")?;
    let (composite, indices, object_type) = (p.operand()?, p.attr()?, p.colon_type()?);
    p.expect_keyword("into")?;
    let ty = p.ty()?;
    state.set_raw(p.context(), CompositeInsertOp::INDICES, indices);
    state.result_types.push(ty);
    p.resolve_all(&[object, composite], &[object_type, ty], &mut state.operands)
}

fn print_insert(p: &mut OpPrinter<'_>, op: CompositeInsertOp<'_>) -> Result<()> {
    print_indices(p, op.op(), &op.indices()?)?;
    p.text(" into ").ty(op.operand_type(1));
    Ok(())
}

fn verify_insert(op: CompositeInsertOp<'_>) -> Result<()> {
    verify_member(op.op(), op.operand_type(1), &op.indices()?, op.operand_type(0))?;
    expect_type(op.op(), "its result", op.result_types()[0], op.operand_type(1))
}

fn verify_construct(op: Op<'_>) -> Result<()> {
    let (ctx, result, given) = (op.context(), op.result_types()[0], op.operands().len() as u64);
    if let Some(matrix) = result.downcast::<CooperativeMatrixType>(ctx) {
        expect_count(op, "operand", given, 1u64)?;
        return expect_type(op, "its constituent", op.operand_type(0), matrix.element_type());
    }
    let is_vector = result.kind() == TypeKind::Vector;
    let count =
        if is_vector { Some(component_count(ctx, result)) } else { member_count(ctx, result) };
    let count = count.ok_or_else(|| op.error("needs a result with a known number of members"))?;
    if !is_vector {
        expect_count(op, "operands", given, count)?;
        return op.operand_types().enumerate().try_for_each(|(index, ty)| {
            let wanted = member_type(ctx, result, index).unwrap_or(Type::NONE);
            expect_type(op, "a constituent", ty, wanted)
        });
    }
    // A vector is joined from scalars and shorter vectors.
    let mut total = 0u64;
    for ty in op.operand_types() {
        let element = ty.as_vector(ctx).map_or(ty, |vector| vector.element_type());
        expect_type(op, "a component", element, result.element_type_or_self(ctx))?;
        total = total.saturating_add(component_count(ctx, ty));
    }
    expect_count(op, "components in all", total, count)
}

fn verify_shuffle(op: VectorShuffleOp<'_>) -> Result<()> {
    const UNDEFINED: i32 = -1;
    let (ctx, components) = (op.context(), op.components()?);
    let wanted = component_count(ctx, op.result_types()[0]);
    expect_count(op.op(), "selectors", components.len() as u64, wanted)?;
    let total: u64 = op.operand_types().map(|ty| component_count(ctx, ty)).sum();
    for &index in components.iter() {
        let fits = index == UNDEFINED || u64::from(index.cast_unsigned()) < total;
        ensure!(op, fits, "selects component {index}, but its operands have {total}");
    }
    Ok(())
}
