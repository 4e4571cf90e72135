//! Ops on the parts of structs, arrays and vectors, whose custom syntax leaves out a type.

use ir_attrs::{Attr, Context, Dim, Error, Result, Type};
use ir_ops::Op;
use ir_ops::def::{Directive, ParsedArgs};
use ir_ops::interfaces::BuildInterface;
use llvm_dl::{ArrayType, StructType};

use super::mismatch;
use crate::llvm::constraints::{is_scalable, vector};
use crate::llvm::{ExtractValueOp, InsertValueOp, ShuffleVectorOp};

pub(super) const MEMBER_TYPE: Directive = Directive::new(
    "InsertExtractValueElementType",
    |p, args| {
        let (container, position) = given(args, 1);
        let position = position.as_dense_array_slice(p.context()).unwrap_or_default();
        let member = member(p.context(), container, position);
        args.push_type(0, member.map_err(|error| p.op_error(error.message()))?);
        Ok(())
    },
    |_, _| Ok(()),
);

pub(super) const SHUFFLED_TYPE: Directive = Directive::new(
    "ShuffleType",
    |p, args| {
        let (source, mask) = given(args, 0);
        let ty = shuffled(p.context(), source, mask);
        args.push_type(1, ty.ok_or_else(|| p.op_error("needs vectors that LLVM has, and a mask"))?);
        Ok(())
    },
    // The verifier lets the result have any type, which the custom syntax would lose.
    |p, args| {
        let (op, mask) = (args.op(), args.attr(2).unwrap_or(Attr::UNIT));
        match shuffled(p.context(), op.operand_type(0), mask) {
            Some(ty) if op.result_types() == [ty] => Ok(()),
            _ => Err(op.error("has a result that does not follow from its mask")),
        }
    },
);

pub(super) static BUILD_EXTRACT: BuildInterface = BuildInterface::new().result_types(|op| {
    let position =
        op.attribute(ExtractValueOp::POSITION.as_str())?.as_dense_array_slice(op.context())?;
    Some(vec![member(op.context(), *op.operand_types("container")?.first()?, position).ok()?])
});

pub(super) static BUILD_SHUFFLE: BuildInterface = BuildInterface::new().result_types(|op| {
    let mask = op.attribute(ShuffleVectorOp::MASK.as_str())?;
    Some(vec![shuffled(op.context(), *op.operand_types("v1")?.first()?, mask)?])
});

/// The type that both directives are given at `index`, and the attribute that they end with.
fn given(args: &ParsedArgs<'_>, index: usize) -> (Type, Attr) {
    (args.types(index).first().copied().unwrap_or(Type::NONE), args.attr(2).unwrap_or(Attr::UNIT))
}

/// The type at `position` within `ty`. An error's message follows the name of an op.
fn member(ctx: &Context, mut ty: Type, position: &[i64]) -> Result<Type> {
    for &index in position {
        let place = u64::try_from(index).ok();
        let inner = match (ty.downcast::<ArrayType>(ctx), ty.downcast::<StructType>(ctx)) {
            (Some(array), _) => {
                place.filter(|&it| it < array.count()).map(|_| array.element_type())
            }
            (_, Some(structure)) => {
                place.and_then(|it| structure.fields()?.get(usize::try_from(it).ok()?).copied())
            }
            _ => None,
        };
        let missing =
            || format!("has the position {index}, which {} lacks", ty.display(ctx).brief());
        ty = inner.ok_or_else(|| Error::invalid(missing()))?;
    }
    Ok(ty)
}

fn shuffled(ctx: &Context, source: Type, mask: Attr) -> Option<Type> {
    let (source, length) = (vector(ctx, source)?, mask.as_dense_array(ctx)?.len());
    ctx.scalable_vector_type(
        &[Dim::new(length as i64)],
        &[source.is_scalable()],
        source.element_type(),
    )
    .ok()
}

fn verify_member(op: Op<'_>, position: &[i64], what: &str, found: Type) -> Result<()> {
    match member(op.context(), op.operand_type(0), position) {
        Ok(wanted) if wanted == found => Ok(()),
        Ok(wanted) => Err(mismatch(op, what, found, wanted)),
        Err(error) => Err(op.error(error.message())),
    }
}

pub(super) fn verify_extract(op: ExtractValueOp<'_>) -> Result<()> {
    verify_member(op.op(), op.position()?, "its result", op.result_types()[0])
}

pub(super) fn verify_insert(op: InsertValueOp<'_>) -> Result<()> {
    verify_member(op.op(), op.position()?, "its value", op.operand_type(1))
}

pub(super) fn verify_shuffle(op: ShuffleVectorOp<'_>) -> Result<()> {
    if is_scalable(op.context(), op.operand_type(0)) && op.mask()?.iter().any(|&lane| lane != 0) {
        return Err(op.error("shuffles scalable vectors, and so needs a mask of zeros"));
    }
    Ok(())
}
