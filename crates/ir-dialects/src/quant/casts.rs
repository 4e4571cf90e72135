//! The verifiers of the three casts.

use ir_attrs::{Context, Dim, Result, Type};
use ir_ops::Op;
use ir_ops::def::TypeConstraint;

use super::{Granularity, Quantized};

pub(super) const QUANTIZED_LIKE: TypeConstraint =
    TypeConstraint::new("a quantized type, or a tensor of one", |ctx, ty| {
        Quantized::of(ctx, scalar(ctx, ty)).is_some()
    });
pub(super) const STORED_LIKE: TypeConstraint =
    TypeConstraint::new("a signless integer or a quantized type, or a tensor of one", |ctx, ty| {
        scalar(ctx, ty).is_signless_integer() || QUANTIZED_LIKE.accepts(ctx, ty)
    });

fn scalar(ctx: &Context, ty: Type) -> Type {
    ty.as_tensor(ctx).map_or(ty, |tensor| tensor.element_type())
}

/// Both sides are scalars, or tensors of one shape.
pub(super) fn keeps_shape(op: Op<'_>) -> Result<()> {
    let types = [op.operand_type(0), op.result_types()[0]];
    let [from, to] = types.map(|ty| ty.as_tensor(op.context()).map(|tensor| tensor.shape()));
    if from != to {
        return Err(op.type_error(types, "needs two scalars, or two tensors of one shape"));
    }
    Ok(())
}

/// The quantized element type, and that of the other side.
fn sides(op: Op<'_>) -> Result<(Quantized<'_>, Type)> {
    let (ctx, types) = (op.context(), [op.operand_type(0), op.result_types()[0]]);
    let [from, to] = types.map(|ty| ty.element_type_or_self(ctx));
    match (Quantized::of(ctx, from), Quantized::of(ctx, to)) {
        (Some(quantized), None) => Ok((quantized, to)),
        (None, Some(quantized)) => Ok((quantized, from)),
        _ => Err(op.type_error(types, "needs a quantized type on exactly one side")),
    }
}

pub(super) fn verify_expressed(op: Op<'_>) -> Result<()> {
    let (quantized, float) = sides(op)?;
    if quantized.expressed() != Some(float) {
        return Err(op.type_error([float], "needs the float type that its quantized type names"));
    }
    verify_container(op, quantized)
}

pub(super) fn verify_stored(op: Op<'_>) -> Result<()> {
    let (quantized, integer) = sides(op)?;
    if quantized.storage().map(|storage| storage.ty()) != Some(integer) {
        return Err(
            op.type_error([integer], "needs the integer type that its quantized type names")
        );
    }
    verify_container(op, quantized)
}

fn verify_container(op: Op<'_>, quantized: Quantized<'_>) -> Result<()> {
    let container = op.operand_type(0);
    match misfit(op.context(), quantized, container) {
        Some(wanted) => Err(op.type_error([container], format_args!("needs {wanted}"))),
        None => Ok(()),
    }
}

/// What `container` would have to be for each of its elements to have a scale.
fn misfit(ctx: &Context, quantized: Quantized<'_>, container: Type) -> Option<String> {
    let Quantized::Uniform(uniform) = quantized else { return None };
    let shape = container.as_tensor(ctx).map(|tensor| tensor.shape());
    match (&uniform.granularity, shape) {
        (Granularity::PerTensor, _) | (Granularity::PerAxis(_), Some(None)) => None,
        (Granularity::PerAxis(axis), shape) => {
            let size = shape.flatten().and_then(|shape| shape.get(*axis as usize));
            let count = uniform.scalings.len();
            let fits = size.is_some_and(|size| size.get().is_none_or(|it| it == count as i64));
            (!fits).then(|| format!("a tensor whose dimension {axis} has the size {count}"))
        }
        (Granularity::SubChannel { block_sizes, block_counts }, shape) => {
            let counts = shape.flatten().and_then(|shape| count_blocks(shape, block_sizes));
            let fits = counts.is_some_and(|counts| {
                let is_same = |(a, &b): (&Dim, _)| a.get().is_none_or(|a| a == b as i64);
                counts.len() == block_counts.len() && counts.iter().zip(block_counts).all(is_same)
            });
            (!fits).then(|| format!("a ranked tensor of {block_counts:?} whole blocks"))
        }
    }
}

fn count_blocks(shape: &[Dim], block_sizes: &[(u32, i64)]) -> Option<Vec<Dim>> {
    let mut counts = vec![Dim::new(1); shape.len()];
    for &(axis, block) in block_sizes {
        let size = *shape.get(axis as usize)?;
        counts[axis as usize] = match size.get() {
            Some(size) if size % block != 0 => return None,
            Some(size) => Dim::new(size / block),
            None => size,
        };
    }
    (!shape.contains(&Dim::new(0))).then_some(counts)
}
