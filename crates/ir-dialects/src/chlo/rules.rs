//! What the ops ask of their types, in the manner of `stablehlo`'s rules.

use ir_attrs::{Context, Dim, Result, Type};
use ir_ops::Op;
use smallvec::SmallVec;

use super::{ConstantLikeOp, RaggedDotOp, TopKOp};
use crate::stablehlo::rules::algebra::{expect_precisions, product_shape};
use crate::stablehlo::rules::{
    Extent, Extents, Named, Signature, Tensor, are_elements_compatible, ensure, expect_length,
    refuse, shapes_match, tensor_type,
};

/// The sizes of a tensor, or `None` if it has no rank.
type Shape = Option<SmallVec<[Dim; 6]>>;

fn shape_of(x: Signature<'_>, index: usize) -> Shape {
    Some(SmallVec::from_slice(Tensor::ranked(x.ctx, *x.operands.get(index)?)?.shape))
}

/// Whether a bounded dimension of one operand meets another bound, or a size above 1.
fn do_bounds_clash(x: Signature<'_>) -> bool {
    let extents = |&ty| Tensor::ranked(x.ctx, ty).map(|it| Extents::from_iter(it.extents()));
    let operands = SmallVec::<[_; 3]>::from_iter(x.operands.iter().filter_map(extents));
    let clashes = |(a, b): (&Extent, &Extent)| {
        a.bound.is_some() && b.bound != a.bound && b.limit().is_some_and(|limit| limit != 1)
    };
    let meet = |a: &Extents, b: &Extents| a.iter().rev().zip(b.iter().rev()).any(clashes);
    operands.iter().any(|a| operands.iter().any(|b| meet(a, b)))
}

fn element_of(x: Signature<'_>, index: usize) -> Type {
    x.operands.get(index).map_or(Type::NONE, |ty| ty.element_type_or_self(x.ctx))
}

fn type_of(ctx: &Context, shape: Shape, element: Type) -> Result<Type> {
    shape
        .map_or_else(|| ctx.unranked_tensor_type(element), |it| ctx.tensor_type(&it, element, None))
}

/// The shape that two are broadcast to. The dimensions of the shorter go with those that `places`
/// names in the longer, or else with its last. As in JAX, shapes that clash give one with no rank.
fn broadcast_shape(a: Shape, b: Shape, places: Option<&[i64]>) -> Shape {
    let (a, b) = a.zip(b)?;
    let (mut long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let offset = long.len() - short.len();
    let fits = |places: &[i64]| places.len() == short.len() && (offset > 0 || places.is_sorted());
    if !places.is_none_or(fits) {
        return None;
    }
    for (index, size) in short.into_iter().enumerate() {
        let place = places.map_or(Ok(offset + index), |places| usize::try_from(places[index]));
        let both = long.get_mut(place.ok()?)?;
        *both = match (both.get(), size.get()) {
            (Some(1), _) | (None, Some(2..)) => size,
            (_, Some(1)) | (Some(2..), None) => *both,
            (Some(a), Some(b)) => (a == b).then_some(size)?,
            _ => Dim::DYNAMIC,
        };
    }
    Some(long)
}

fn broadcast_to(x: Signature<'_>, element: Type) -> Result<Type> {
    ensure!(
        are_elements_compatible(x.ctx, element_of(x, 0), element_of(x, 1)),
        "needs its operands to have one element type"
    );
    let places = x.property("broadcast_dimensions");
    match x.operands {
        &[lhs, rhs] if lhs == rhs && places.is_none() => lhs.with_element_type(x.ctx, element),
        _ if places.is_none() && do_bounds_clash(x) => type_of(x.ctx, None, element),
        _ => type_of(x.ctx, broadcast_shape(shape_of(x, 0), shape_of(x, 1), places), element),
    }
}

pub fn broadcast(x: Signature<'_>) -> Result<Type> {
    broadcast_to(x, element_of(x, 0))
}

pub fn broadcast_compare(x: Signature<'_>) -> Result<Type> {
    broadcast_to(x, Type::I1)
}

pub fn broadcast_complex(x: Signature<'_>) -> Result<Type> {
    broadcast_to(x, x.ctx.complex_type(element_of(x, 0))?)
}

pub fn broadcast_select(x: Signature<'_>) -> Result<Type> {
    ensure!(element_of(x, 1) == element_of(x, 2), "needs its choices to have one element type");
    let choices = broadcast_shape(shape_of(x, 1), shape_of(x, 2), None);
    let shape = broadcast_shape(shape_of(x, 0), choices, None).filter(|_| !do_bounds_clash(x));
    type_of(x.ctx, shape, element_of(x, 1))
}

pub fn have_one_shape(ctx: &Context, a: Type, b: Type) -> bool {
    let shape = |ty: Type| ty.as_shaped(ctx)?.shape();
    shape(a).zip(shape(b)).is_none_or(|(a, b)| shapes_match(a, b))
}

pub fn selected_elements(op: Op<'_>) -> Result<()> {
    let element = |ty: Type| ty.element_type_or_self(op.context());
    ensure!(
        are_elements_compatible(
            op.context(),
            element(op.operand_type(1)),
            element(op.result_types()[0])
        ),
        "needs its choices and its result to have one element type"
    );
    Ok(())
}

pub fn test(x: Signature<'_>) -> Result<Type> {
    like_operand(x, Type::I1)
}

fn like_operand(x: Signature<'_>, element: Type) -> Result<Type> {
    x.operands.first().unwrap_or(&Type::NONE).with_element_type(x.ctx, element)
}

pub fn constant_like(x: Signature<'_>) -> Result<Type> {
    let Some(element) = x.get(ConstantLikeOp::VALUE)?.ty(x.ctx) else {
        refuse!("needs its value to have a type");
    };
    like_operand(x, element)
}

pub fn top_k(x: Signature<'_>) -> Result<Vec<Type>> {
    let (count, elements) = (x.get(TopKOp::K)?, [element_of(x, 0), Type::I32]);
    let Ok(operand) = x.tensor(0) else {
        return elements.into_iter().map(|element| type_of(x.ctx, None, element)).collect();
    };
    let mut shape = Extents::from_iter(operand.extents());
    match shape.last_mut() {
        Some(last) if count >= 0 && last.limit().is_none_or(|size| count <= size) => {
            *last = Extent::of(count);
        }
        _ => refuse!("cannot take {count} from the last dimension of {operand}"),
    }
    elements.into_iter().map(|element| tensor_type(x.ctx, &shape, element)).collect()
}

pub fn ragged_dot(op: RaggedDotOp<'_>) -> Result<()> {
    let ((lhs, result), rhs) = (Tensor::ends(*op)?, Tensor::of_value(*op, op.rhs())?);
    let (numbers, sizes) =
        (op.ragged_dot_dimension_numbers()?, Tensor::of_value(*op, op.group_sizes())?);
    expect_precisions(op.precision_config()?)?;
    let (batching, summed) =
        (&numbers.lhs_batching_dimensions, &numbers.lhs_contracting_dimensions);
    let of_lhs: [Named<'_>; 2] =
        [("lhs_batching_dimensions", batching), ("lhs_contracting_dimensions", summed)];
    let of_rhs: [Named<'_>; 3] = [
        ("rhs_batching_dimensions", &numbers.rhs_batching_dimensions),
        ("rhs_contracting_dimensions", &numbers.rhs_contracting_dimensions),
        ("rhs_group_dimensions", &numbers.rhs_group_dimensions),
    ];
    let mut shape = product_shape((lhs, &of_lhs), (rhs, &of_rhs))?;
    expect_length("lhs_ragged_dimensions", numbers.lhs_ragged_dimensions.len(), 1)?;
    let ragged = numbers.lhs_ragged_dimensions[0];
    lhs.axis("lhs_ragged_dimensions", ragged)?;
    let (is_batch, is_summed) = (batching.contains(&ragged), summed.contains(&ragged));
    let Some(groups) = sizes.extents().last() else { refuse!("needs a size for each group") };

    // Each index of the dimensions before the ragged one may have groups of its own.
    if sizes.rank() > 1 {
        let is_free = crate::stablehlo::rules::distinct_axes(lhs.rank(), &of_lhs)?;
        let free = (0..lhs.rank() as i64).filter(|&it| !is_summed && !is_free[it as usize]);
        let order = batching.iter().chain(summed.iter().filter(|_| is_summed)).copied().chain(free);
        let before = order.take_while(|&it| it != ragged).map(|it| lhs.extent(it as usize));
        sizes.expect_shape("`group_sizes`", &Extents::from_iter(before.chain([groups])))?;
    }
    let group_dimensions = &numbers.rhs_group_dimensions;
    expect_length(of_rhs[2].0, group_dimensions.len(), usize::from(!is_batch && !is_summed))?;
    ensure!(
        group_dimensions.iter().all(|&it| rhs.extent(it as usize).matches(groups)),
        "needs {rhs} to have an index for each of {groups} groups"
    );
    if is_summed {
        shape.insert(0, groups);
    }
    result.expect_shape("its result", &shape)
}
