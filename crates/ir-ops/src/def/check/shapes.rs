//! The traits that relate the types of all operands and results.

use ir_attrs::{Context, Dim, Result, Type, TypeKind};
use smallvec::SmallVec;

use crate::Op;
use crate::def::{Arity, OpDef, Traits};

const ON_TYPES: Traits = Traits::SAME_TYPES
    .union(Traits::SAME_OPERAND_TYPES)
    .union(Traits::SAME_SHAPES)
    .union(Traits::SAME_OPERAND_SHAPES)
    .union(Traits::SAME_ELEMENT_TYPES)
    .union(Traits::SAME_OPERAND_ELEMENT_TYPES)
    .union(Traits::ELEMENTWISE);

#[inline]
pub(super) fn check(op: Op<'_>, def: &OpDef) -> Result<()> {
    if !def.traits.intersects(ON_TYPES) {
        return Ok(());
    }
    // One type throughout satisfies them all, and is by far the most common case.
    if let [ty] = *op.result_types()
        && !op.operands().is_empty()
        && op.operand_types().all(|operand| operand == ty)
    {
        return Ok(());
    }
    unmet_need(op, def).map_or(Ok(()), |need| {
        let types = op.operand_types().chain(op.result_types().iter().copied());
        Err(op.type_error(types, format_args!("needs {need}")))
    })
}

fn unmet_need(op: Op<'_>, def: &OpDef) -> Option<&'static str> {
    let (ctx, has) = (op.context(), |traits| def.traits.contains(traits));
    let mut all: SmallVec<[Type; 8]> = op.operand_types().collect();
    all.extend_from_slice(op.result_types());
    let (operands, results) = all.split_at(op.operands().len());
    let one_element = |types: &[Type]| {
        types
            .windows(2)
            .all(|pair| pair[0].element_type_or_self(ctx) == pair[1].element_type_or_self(ctx))
    };
    let on_both = Traits::SAME_TYPES | Traits::SAME_SHAPES | Traits::SAME_ELEMENT_TYPES;
    let on_operands = Traits::SAME_OPERAND_SHAPES | Traits::SAME_OPERAND_ELEMENT_TYPES;
    if def.traits.intersects(on_both | on_operands) && operands.is_empty() {
        Some("at least one operand")
    } else if def.traits.intersects(on_both) && results.is_empty() {
        Some("at least one result")
    } else if has(Traits::SAME_TYPES) && !same_types(ctx, def, operands, results) {
        Some("all its operands and results to have one type")
    } else if has(Traits::SAME_OPERAND_TYPES) && operands.iter().any(|&ty| ty != operands[0]) {
        Some("all its operands to have one type")
    } else if has(Traits::SAME_SHAPES) && !compatible_type_shapes(ctx, &all) {
        Some("all its operands and results to have one shape")
    } else if has(Traits::SAME_OPERAND_SHAPES) && !compatible_type_shapes(ctx, operands) {
        Some("all its operands to have one shape")
    } else if has(Traits::SAME_ELEMENT_TYPES) && !one_element(&all) {
        Some("all its operands and results to have one element type")
    } else if has(Traits::SAME_OPERAND_ELEMENT_TYPES) && !one_element(operands) {
        Some("all its operands to have one element type")
    } else if has(Traits::ELEMENTWISE) {
        unmet_elementwise_need(ctx, operands, results)
    } else {
        None
    }
}

/// The results have the type of the first operand. Other operands may differ in dynamic dimensions.
fn same_types(ctx: &Context, def: &OpDef, operands: &[Type], results: &[Type]) -> bool {
    let first = results[0];
    let encoding = |ty: Type| ty.as_tensor(ctx).and_then(|tensor| tensor.encoding());
    let is_alike = |&ty: &Type| {
        let shapes = (ty.as_shaped(ctx), first.as_shaped(ctx));
        let same_shape = match shapes {
            (Some(a), Some(b)) => {
                a.shape().zip(b.shape()).is_none_or(|(a, b)| compatible_shapes(a, b))
            }
            (a, b) => a.is_none() && b.is_none(),
        };
        same_shape
            && ty.element_type_or_self(ctx) == first.element_type_or_self(ctx)
            && encoding(first).is_none_or(|wanted| encoding(ty) == Some(wanted))
    };
    let is_inferred = def.operands.first().is_some_and(|operand| operand.arity == Arity::One);
    operands.iter().chain(results).all(is_alike)
        && (!is_inferred || results.iter().all(|&ty| ty == operands[0]))
}

fn unmet_elementwise_need(
    ctx: &Context,
    operands: &[Type],
    results: &[Type],
) -> Option<&'static str> {
    let is_mapped = |ty: &Type| matches!(ty.kind(), TypeKind::Vector | TypeKind::Tensor);
    match (operands.iter().any(is_mapped), results.iter().any(is_mapped)) {
        (false, false) => return None,
        (false, true) => return Some("a vector or tensor operand, since it has such a result"),
        (true, true) if results.iter().all(is_mapped) => {}
        (true, _) => return Some("vector or tensor results, since it has such an operand"),
    }
    let mapped: SmallVec<[Type; 8]> =
        operands.iter().chain(results).copied().filter(is_mapped).collect();
    let kind = |ty: Type| (ty.kind(), ty.as_shaped(ctx).and_then(|shaped| shaped.rank()));
    let alike = mapped.iter().all(|&ty| kind(ty) == kind(mapped[0]));
    (!alike || !compatible_type_shapes(ctx, &mapped))
        .then_some("all its vectors or tensors to be of one kind and shape")
}

/// Whether two shapes have one rank, and agree wherever both are static.
#[doc(alias = "verifyCompatibleShape")]
pub fn compatible_shapes(a: &[Dim], b: &[Dim]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b || a.is_dynamic() || b.is_dynamic())
}

/// Whether no type has a shape, or all have shapes that could be the same at run time.
#[doc(alias = "verifyCompatibleShapes")]
pub(crate) fn compatible_type_shapes(ctx: &Context, types: &[Type]) -> bool {
    let shaped = types.iter().filter(|ty| ty.as_shaped(ctx).is_some()).count();
    if shaped != types.len() || shaped == 0 {
        return shaped == 0;
    }
    let is_scalable = |ty: &Type| ty.as_vector(ctx).is_some_and(|vector| vector.is_scalable());
    if types.iter().any(is_scalable) && !types.iter().all(is_scalable) {
        return false;
    }
    let mut shapes = types.iter().filter_map(|ty| ty.as_shaped(ctx)?.shape());
    let Some(first) = shapes.next() else { return true };
    let mut known: SmallVec<[Dim; 8]> = SmallVec::from_slice(first);
    shapes.all(|shape| {
        let fits = compatible_shapes(&known, shape);
        for (known, &dim) in known.iter_mut().zip(shape).filter(|(known, _)| known.is_dynamic()) {
            *known = dim;
        }
        fits
    })
}
