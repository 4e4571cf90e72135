//! What the rows ask beyond their generated constraints, and how one type follows from another.

use ir_attrs::{Context, DialectType, Type, TypeKind};
use ir_ops::def::Predicate::{Any, Is, IsKind};
use ir_ops::def::{AttrConstraint, TypeConstraint};

use super::generated::constraints::{
    SPIRV_COMPOSITE, SPIRV_FLOAT, SPIRV_SCALAR, SPIRV_SCALAR_OR_VECTOR_OR_PTR,
};
use crate::types::{
    ArrayType, GenericType, ImageType, MatrixType, PointerType, SampledImageType, StructType,
};

pub(super) fn is<T: DialectType>(ctx: &Context, ty: Type) -> bool {
    ty.downcast::<T>(ctx).is_some()
}

/// The number of elements of a vector, and 1 for any other type.
pub(super) fn component_count(ctx: &Context, ty: Type) -> u64 {
    let sizes = ty.as_vector(ctx).map_or(&[][..], |vector| vector.shape());
    sizes.iter().fold(1, |count, size| count.saturating_mul(size.to_raw().unsigned_abs()))
}

/// MLIR's types, and those that only SPIR-V has.
pub(super) const SPIRV_TYPE: TypeConstraint = TypeConstraint::of(
    "`none` or a SPIR-V scalar, pointer, composite or opaque type",
    Any(&const {
        [
            *SPIRV_SCALAR.predicate(),
            IsKind(PointerType::NAME),
            *SPIRV_COMPOSITE.predicate(),
            Is(Type::NONE),
            IsKind(SampledImageType::NAME),
            IsKind(ImageType::NAME),
            IsKind(GenericType::NAME),
        ]
    }),
);

/// MLIR refuses arrays, matrices and structs, which the specification allows from version 1.4.
pub(super) const SELECTABLE: TypeConstraint = TypeConstraint::of(
    "a SPIR-V scalar, pointer or composite of fixed size",
    Any(&const {
        [
            *SPIRV_SCALAR_OR_VECTOR_OR_PTR.predicate(),
            IsKind(ArrayType::NAME),
            IsKind(MatrixType::NAME),
            IsKind(StructType::NAME),
        ]
    }),
);

pub(super) const FLOAT_MATRIX: TypeConstraint =
    TypeConstraint::new("a `!spirv.matrix` of IEEE floats", |ctx, ty| {
        let matrix = ty.downcast::<MatrixType>(ctx);
        matrix.is_some_and(|matrix| SPIRV_FLOAT.accepts(ctx, matrix.element_type(ctx)))
    });

/// MLIR has a graph type that prints as a function type and cannot be read. A function type stands
/// for it here, so that the generic form reads back.
pub(super) const GRAPH_TYPE_ATTR: AttrConstraint = ir_ops::def::constraints::FUNCTION_TYPE_ATTR;

pub(super) fn pointee(ctx: &Context, ty: Type) -> Option<Type> {
    Some(ty.downcast::<PointerType>(ctx)?.pointee)
}

/// The result of a comparison: a flat vector of `i1` for a vector, and otherwise `i1`.
pub(super) fn bools_like(ctx: &Context, ty: Type) -> Option<Type> {
    if ty.kind() != TypeKind::Vector {
        return Some(Type::I1);
    }
    let count = i64::try_from(component_count(ctx, ty)).ok()?;
    ctx.vector_type(&[count.into()], Type::I1).ok()
}

pub(super) fn sampled_image(ctx: &Context, ty: Type) -> Option<Type> {
    Some(ty.downcast::<SampledImageType>(ctx)?.image)
}

pub(super) fn sampled_element(ctx: &Context, ty: Type) -> Option<Type> {
    Some(sampled_image(ctx, ty)?.downcast::<ImageType>(ctx)?.element)
}
