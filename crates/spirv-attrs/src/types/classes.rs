//! Which types are scalars, composites and SPIR-V types at all, and what composites hold.

use ir_attrs::{Context, Type, TypeView};

use super::{
    ArrayType, CooperativeMatrixType, GenericType, MatrixType, RuntimeArrayType, StructType,
    TensorArmType,
};

pub(super) fn is_dialect_type(ctx: &Context, ty: Type) -> bool {
    matches!(ty.view(ctx), TypeView::Dialect(name) if name.starts_with("spirv."))
}

/// Whether `ty` is a boolean, an integer of 8, 16, 32 or 64 bits, or a float of 16, 32 or 64.
#[doc(alias = "ScalarType")]
pub fn is_scalar(ty: Type) -> bool {
    match ty.bit_width() {
        Some(16 | 32 | 64) => true,
        Some(1 | 8) => ty.as_integer().is_some(),
        _ => false,
    }
}

fn is_vector(ctx: &Context, ty: Type) -> bool {
    ty.as_vector(ctx).is_some_and(|vector| {
        matches!(vector.shape(), [size] if matches!(size.to_raw(), 2..=4 | 8 | 16))
            && is_scalar(vector.element_type())
    })
}

/// Whether `ty` is a scalar, a vector that SPIR-V has, or a type of the dialect.
#[doc(alias = "SPIRVType")]
pub fn is_spirv_type(ctx: &Context, ty: Type) -> bool {
    is_scalar(ty) || is_vector(ctx, ty) || is_dialect_type(ctx, ty)
}

/// Whether `ty` is a vector that SPIR-V has, an array, a matrix, a struct or a tensor.
#[doc(alias = "CompositeType")]
pub fn is_composite(ctx: &Context, ty: Type) -> bool {
    member_type(ctx, ty, 0).is_some() || ty.downcast::<StructType>(ctx).is_some()
}

/// How many members a composite has. A runtime array and a cooperative matrix don't say.
#[doc(alias = "getNumElements")]
pub fn member_count(ctx: &Context, ty: Type) -> Option<u64> {
    if is_vector(ctx, ty) || ty.downcast::<TensorArmType>(ctx).is_some() {
        return ty.as_shaped(ctx)?.element_count().ok();
    }
    (ty.downcast::<ArrayType>(ctx).map(|array| array.length.into()))
        .or_else(|| ty.downcast::<MatrixType>(ctx).map(|matrix| matrix.columns.into()))
        .or_else(|| ty.downcast::<StructType>(ctx).map(|record| record.members().len() as u64))
}

/// The type of a composite's member. Only a struct's depends on `index`, or checks it.
#[doc(alias = "getElementType")]
pub fn member_type(ctx: &Context, ty: Type, index: usize) -> Option<Type> {
    if is_vector(ctx, ty) || ty.downcast::<TensorArmType>(ctx).is_some() {
        return Some(ty.element_type_or_self(ctx));
    }
    (ty.downcast::<ArrayType>(ctx).map(|array| array.element))
        .or_else(|| Some(ty.downcast::<StructType>(ctx)?.members().get(index)?.ty))
        .or_else(|| ty.downcast::<RuntimeArrayType>(ctx).map(|array| array.element))
        .or_else(|| ty.downcast::<MatrixType>(ctx).map(|matrix| matrix.column))
        .or_else(|| {
            ty.downcast::<CooperativeMatrixType>(ctx).map(CooperativeMatrixType::element_type)
        })
        .or_else(|| Some(ty.downcast::<GenericType>(ctx)?.as_array(ctx)?.0))
}
