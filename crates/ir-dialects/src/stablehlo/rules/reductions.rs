//! Ops whose region combines or compares elements.

use ir_attrs::{Context, Result, Type, TypeKind};
use ir_ops::{Op, Region};
use smallvec::SmallVec;

use super::control::returned;
use super::window::Window;
use super::{
    Extent, Extents, Tensor, are_compatible, distinct_axes, ensure, expect_compatible,
    expect_length, expect_results, quantized, refuse, tensor_type,
};
use crate::stablehlo::*;

/// Checks that there are tensors and that all may have one shape, and gives the first.
pub(super) fn expect_one_shape<'c>(tensors: &[Tensor<'c>]) -> Result<Tensor<'c>> {
    let Some(&first) = tensors.first() else { refuse!("needs at least one input") };
    tensors.iter().try_for_each(|other| first.expect_shape_of(*other))?;
    Ok(first)
}

/// Whether elements may be accumulated as `to`: as any float, or as a wider one of their kind.
pub(super) fn is_promotable(ctx: &Context, from: Type, to: Type) -> bool {
    if let Some((from, to)) = quantized::of(ctx, from).zip(quantized::of(ctx, to)) {
        return from.expressed == to.expressed && from.storage.width() <= to.storage.width();
    }
    let width = |ty: Type| ty.as_complex(ctx).unwrap_or(ty).bit_width();
    match (from.kind(), to.kind()) {
        (TypeKind::Float, TypeKind::Float) => true,
        (TypeKind::Integer, TypeKind::Integer) | (TypeKind::Complex, TypeKind::Complex) => {
            width(from) <= width(to)
        }
        _ => false,
    }
}

/// The type of `tensor`, with the elements of `other` if both hold floats.
fn in_precision_of(tensor: Tensor<'_>, other: Tensor<'_>) -> Result<Type> {
    match tensor.element.as_float().and(other.element.as_float()) {
        Some(_) => tensor.with_element(other.element),
        None => Ok(tensor.ty),
    }
}

/// Checks a region that folds the elements of `inputs`, and gives the element type of each result.
///
/// Without `starts`, it starts from scalars. It may fold whole slices at once, whose shape is a part
/// of `kept`.
pub(super) fn accumulated(
    body: Region<'_>,
    inputs: &[Tensor<'_>],
    starts: Option<&[Tensor<'_>]>,
    kept: &[Extent],
) -> Result<SmallVec<[Type; 2]>> {
    let (module, count) = (body.module(), inputs.len());
    let (ctx, arguments, sums) = (module.context(), body.arguments(), returned(body)?);
    ensure!(
        arguments.len() == 2 * count && sums.len() == count && count > 0,
        "needs its region to take two values and give one for each of its {count} inputs"
    );
    let fold = |(index, input): (usize, &Tensor<'_>)| {
        let tensor = |value| Tensor::of(ctx, module.value_type(value));
        let (sum, next) = (tensor(sums[index])?, tensor(arguments[count + index])?);
        let so_far = tensor(arguments[index])?;
        for (argument, ty) in [(so_far, so_far.ty), (next, in_precision_of(next, sum)?)] {
            ensure!(
                are_compatible(ctx, ty, sum.ty),
                "has a region that takes {argument} where it gives {sum}"
            );
        }
        let start = starts.map(|starts| starts[index]);
        match start {
            Some(start) => sum.expect_shape_of(start)?,
            None => sum.expect_shape("what its region gives", &[])?,
        }
        for source in start.into_iter().chain([*input]) {
            ensure!(
                is_promotable(ctx, source.element, sum.element),
                "cannot accumulate the elements of {source} in {sum}"
            );
        }
        let mut left = kept.iter();
        ensure!(
            next.extents().all(|extent| left.any(|kept| kept.matches(extent))),
            "has a region that takes {next}, which is no slice of its result"
        );
        Ok(sum.element)
    };
    inputs.iter().enumerate().map(fold).collect()
}

/// Checks that the region which folds takes each pair of floats in one precision, and that those
/// of a `source` are the operand's.
pub fn one_precision(op: Op<'_>) -> Result<()> {
    let arguments = op.regions().last().map_or(&[][..], |body| body.arguments());
    let (sums, elements) = arguments.split_at(arguments.len() / 2);
    let source = SelectAndScatterOp::cast(op).map(|op| (op.source(), op.operand()));
    for (a, b) in sums.iter().copied().zip(elements.iter().copied()).chain(source) {
        let (a, b) = (Tensor::of_value(op, a)?, Tensor::of_value(op, b)?);
        ensure!(in_precision_of(a, b)? == a.ty, "mixes the precisions of {a} and {b}");
    }
    Ok(())
}

/// Checks results that have one shape and these elements.
fn expect_each(op: Op<'_>, shape: &[Extent], elements: &[Type]) -> Result<()> {
    let results = elements.iter().map(|&element| tensor_type(op.context(), shape, element));
    expect_results(op, &results.collect::<Result<SmallVec<[_; 2]>>>()?)
}

pub fn reduce(op: ReduceOp<'_>) -> Result<()> {
    let (inputs, starts) = (Tensor::all(*op, op.inputs())?, Tensor::all(*op, op.init_values())?);
    let input = expect_one_shape(&inputs)?;
    let is_folded = distinct_axes(input.rank(), &[("dimensions", op.dimensions()?)])?;
    let kept = input.extents().zip(is_folded).filter(|(_, is_folded)| !is_folded);
    let shape = Extents::from_iter(kept.map(|(extent, _)| extent));
    expect_each(*op, &shape, &accumulated(op.body(), &inputs, Some(&starts), &shape)?)
}

/// The positions of a window of `sizes` over `input`.
fn pooled(input: Tensor<'_>, sizes: &[i64], window: &Window<'_>) -> Result<Extents> {
    expect_length("window_dimensions", sizes.len(), input.rank())?;
    window.check(input.rank())?;
    let positions = |(index, &size)| window.positions(index, input.extent(index), Some(size));
    sizes.iter().enumerate().map(positions).collect()
}

pub fn reduce_window(op: ReduceWindowOp<'_>) -> Result<()> {
    let (inputs, starts) = (Tensor::all(*op, op.inputs())?, Tensor::all(*op, op.init_values())?);
    let (input, sizes) = (expect_one_shape(&inputs)?, op.window_dimensions()?);
    let window = Window {
        strides: op.window_strides()?.unwrap_or_default(),
        base_dilations: op.base_dilations()?.unwrap_or_default(),
        window_dilations: op.window_dilations()?.unwrap_or_default(),
        padding: Window::padding(op.context(), op.padding()?, input.rank())?,
    };
    let shape = pooled(input, sizes, &window)?;
    let within = Extents::from_iter(sizes.iter().map(|&size| Extent::of(size)));
    expect_each(*op, &shape, &accumulated(op.body(), &inputs, Some(&starts), &within)?)
}

/// Checks that a region takes scalars of these elements.
fn expect_scalars(region: Region<'_>, elements: impl Iterator<Item = Type>) -> Result<()> {
    let (module, ctx) = (region.module(), region.module().context());
    let scalars = elements.map(|element| tensor_type(ctx, &[], element));
    let scalars = scalars.collect::<Result<SmallVec<[_; 4]>>>()?;
    let arguments = ("region's arguments", module.types_of(region.arguments()));
    expect_compatible(ctx, arguments, ("elements of the inputs", scalars.into_iter()))
}

/// The one scalar that a region gives.
fn returned_scalar(region: Region<'_>) -> Result<Tensor<'_>> {
    let &[value] = returned(region)? else { refuse!("needs its region to give one value") };
    let scalar = Tensor::of(region.module().context(), region.module().value_type(value))?;
    scalar.expect_shape("what its region gives", &[]).map(|()| scalar)
}

/// Checks a region that compares two elements of each input.
fn expect_comparator(region: Region<'_>, inputs: &[Tensor<'_>]) -> Result<()> {
    expect_scalars(region, inputs.iter().flat_map(|input| [input.element; 2]))?;
    let verdict = returned_scalar(region)?;
    ensure!(verdict.element == Type::I1, "needs its region to give an `i1`, not {verdict}");
    Ok(())
}

pub fn select_and_scatter(op: SelectAndScatterOp<'_>) -> Result<()> {
    let (operand, source) =
        (Tensor::of_value(*op, op.operand())?, Tensor::of_value(*op, op.source())?);
    expect_comparator(op.select(), &[operand])?;
    let start = Tensor::of_value(*op, op.init_value())?;
    let elements = accumulated(op.scatter(), &[source], Some(&[start]), &[])?;
    let window = Window {
        strides: op.window_strides()?.unwrap_or_default(),
        padding: Window::padding(op.context(), op.padding()?, operand.rank())?,
        ..Window::default()
    };
    let shape = pooled(operand, op.window_dimensions()?.unwrap_or_default(), &window)?;
    source.expect_shape("`source`", &shape)?;
    Tensor::of(op.context(), in_precision_of(source, operand)?)?.expect_elements_of(operand)?;
    expect_results(*op, &[operand.with_element(elements[0])?])
}

pub fn sort(op: SortOp<'_>) -> Result<()> {
    let inputs = Tensor::all(*op, op.inputs())?;
    let (rank, dimension) = (expect_one_shape(&inputs)?.rank() as i64, op.dimension()?);
    ensure!(
        (-rank..rank).contains(&dimension),
        "sorts dimension {dimension}, where the rank is {rank}"
    );
    expect_comparator(op.comparator(), &inputs)?;
    expect_results(*op, &Vec::from_iter(op.operand_types()))
}

pub fn map(op: MapOp<'_>) -> Result<()> {
    let inputs = Tensor::all(*op, op.inputs())?;
    let input = expect_one_shape(&inputs)?;
    ensure!(
        op.dimensions()?.iter().copied().eq(0..input.rank() as i64),
        "needs `dimensions` to name all those of its inputs, in order"
    );
    expect_scalars(op.computation(), inputs.iter().map(|input| input.element))?;
    expect_results(*op, &[input.with_element(returned_scalar(op.computation())?.element)?])
}
