//! What the rows ask of types and attributes, and how one type follows from another.

use ir_attrs::{Context, DialectType, FloatFormat, Signedness, Type, TypeKind};
use ir_ops::def::{AttrConstraint, TypeConstraint};

use crate::attrs::{Linkage, Vce};
use crate::types::{
    ArrayType, CooperativeMatrixType, ImageType, MatrixType, PointerType, SampledImageType,
    StructType, TensorArmType, is_composite, is_spirv_type,
};

/// A set of scalar types, one bit for each.
type Scalars = u32;

const BOOL: Scalars = 1;
/// Integers of 8, 16, 32 and 64 bits, in three rows: signless, unsigned and signed.
const SIGNLESS_8: Scalars = 1 << 1;
const SIGNLESS_16: Scalars = SIGNLESS_8 << 1;
const SIGNLESS_32: Scalars = SIGNLESS_8 << 2;
const NOT_SIGNED: Scalars = 0xff * SIGNLESS_8;
const NOT_SIGNED_32: Scalars = 0x11 * SIGNLESS_32;
const ANY_32: Scalars = 0x111 * SIGNLESS_32;
const ANY_INT: Scalars = 0xfff * SIGNLESS_8;
const F16: Scalars = 1 << 13;
const F32: Scalars = 1 << 14;
const F64: Scalars = 1 << 15;
const BF16: Scalars = 1 << 16;
const IEEE: Scalars = F16 | F32 | F64;
const ANY_SCALAR: Scalars = BOOL | ANY_INT | IEEE | BF16;

const LENGTHS: &[u64] = &[2, 3, 4, 8, 16];

#[inline]
fn is_in(ty: Type, set: Scalars) -> bool {
    let bit = match (ty.as_integer(), ty.as_float()) {
        _ if ty == Type::I1 => BOOL,
        (Some(integer), _) if matches!(integer.width(), 8 | 16 | 32 | 64) => {
            let row = match integer.signedness() {
                Signedness::Signless => 0,
                Signedness::Unsigned => 4,
                Signedness::Signed => 8,
            };
            (SIGNLESS_8 * (integer.width() / 8)) << row
        }
        (_, Some(FloatFormat::F16)) => F16,
        (_, Some(FloatFormat::F32)) => F32,
        (_, Some(FloatFormat::F64)) => F64,
        (_, Some(FloatFormat::BF16)) => BF16,
        _ => 0,
    };
    bit & set != 0
}

/// As in MLIR, the length is that of all dimensions together.
fn is_vector(ctx: &Context, ty: Type, set: Scalars, lengths: &[u64]) -> bool {
    ty.as_vector(ctx).is_some_and(|vector| is_in(vector.element_type(), set))
        && lengths.contains(&component_count(ctx, ty))
}

fn is_fixed_vector(ctx: &Context, ty: Type, set: Scalars) -> bool {
    ty.as_vector(ctx).is_some_and(|vector| !vector.is_scalable())
        && is_vector(ctx, ty, set, LENGTHS)
}

#[inline]
fn is_like(ctx: &Context, ty: Type, set: Scalars) -> bool {
    is_in(ty, set) || is_fixed_vector(ctx, ty, set)
}

fn is_cooperative(ctx: &Context, ty: Type, set: Scalars) -> bool {
    ty.downcast::<CooperativeMatrixType>(ctx)
        .is_some_and(|matrix| is_in(matrix.element_type(), set))
}

fn is_scalar_or_vector(ctx: &Context, ty: Type) -> bool {
    is_in(ty, ANY_SCALAR) || is_vector(ctx, ty, ANY_SCALAR, LENGTHS)
}

pub(super) fn is<T: DialectType>(ctx: &Context, ty: Type) -> bool {
    ty.downcast::<T>(ctx).is_some()
}

/// The number of elements of a vector, and 1 for any other type.
pub(super) fn component_count(ctx: &Context, ty: Type) -> u64 {
    let sizes = ty.as_vector(ctx).map_or(&[][..], |vector| vector.shape());
    sizes.iter().fold(1, |count, size| count.saturating_mul(size.to_raw().unsigned_abs()))
}

macro_rules! constraints {
    ($($name:ident = $description:literal, $test:expr;)*) => {
        $(pub(super) const $name: TypeConstraint = TypeConstraint::new($description, $test);)*
    };
}

pub(super) const INT32: TypeConstraint = TypeConstraint::exactly("`i32`", Type::I32);
pub(super) const FLOAT32: TypeConstraint = TypeConstraint::exactly("`f32`", Type::F32);

constraints! {
    INT = "an integer of 8, 16, 32 or 64 bits", |_, ty| is_in(ty, ANY_INT);
    UNSIGNED = "a signless or unsigned integer of 8, 16, 32 or 64 bits",
        |_, ty| is_in(ty, NOT_SIGNED);
    UNSIGNED32 = "`i32` or `ui32`", |_, ty| is_in(ty, NOT_SIGNED_32);
    IEEE_FLOAT = "`f16`, `f32` or `f64`", |_, ty| is_in(ty, IEEE);
    ANY_FLOAT = "`f16`, `bf16`, `f32` or `f64`", |_, ty| is_in(ty, IEEE | BF16);
    NUMBER = "a SPIR-V integer or float", |_, ty| is_in(ty, ANY_INT | IEEE | BF16);
    INT_OR_FLOAT = "a SPIR-V integer or IEEE float", |_, ty| is_in(ty, ANY_INT | IEEE);
    SCALAR = "a SPIR-V scalar", |_, ty| is_in(ty, ANY_SCALAR);

    ANY_VECTOR = "a vector of 2, 3, 4, 8 or 16 SPIR-V scalars",
        |ctx, ty| is_vector(ctx, ty, ANY_SCALAR, LENGTHS);
    FLOAT_VECTOR = "a SPIR-V vector of IEEE floats", |ctx, ty| is_fixed_vector(ctx, ty, IEEE);
    ANY_FLOAT_VECTOR = "a SPIR-V vector of floats", |ctx, ty| is_fixed_vector(ctx, ty, IEEE | BF16);
    FLOAT_COLUMN = "a vector of 2, 3 or 4 IEEE floats",
        |ctx, ty| is_vector(ctx, ty, IEEE, &[2, 3, 4]);
    FLOAT32_X2 = "a vector of 2 `f32`", |ctx, ty| is_vector(ctx, ty, F32, &[2]);
    FLOAT32_X4 = "a vector of 4 `f32`", |ctx, ty| is_vector(ctx, ty, F32, &[4]);
    INT32_X4 = "a vector of 4 integers of 32 bits", |ctx, ty| is_vector(ctx, ty, ANY_32, &[4]);
    UNSIGNED_X4 = "a vector of 4 signless or unsigned integers",
        |ctx, ty| is_vector(ctx, ty, NOT_SIGNED, &[4]);
    UNSIGNED32_X4 = "a vector of 4 `i32` or `ui32`",
        |ctx, ty| is_vector(ctx, ty, NOT_SIGNED_32, &[4]);
    TEXEL_X4 = "a vector of 4 integers or IEEE floats",
        |ctx, ty| is_vector(ctx, ty, ANY_INT | IEEE, &[4]);

    BOOLS = "`i1`, or a SPIR-V vector of it", |ctx, ty| is_like(ctx, ty, BOOL);
    INTS = "a SPIR-V integer, or a vector of them", |ctx, ty| is_like(ctx, ty, ANY_INT);
    INT16S = "`i16`, or a SPIR-V vector of it", |ctx, ty| is_like(ctx, ty, SIGNLESS_16);
    INT32S = "`i32`, or a SPIR-V vector of it", |ctx, ty| is_like(ctx, ty, SIGNLESS_32);
    FLOATS = "`f16`, `f32` or `f64`, or a SPIR-V vector of one", |ctx, ty| is_like(ctx, ty, IEEE);
    NARROW_FLOATS = "`f16` or `f32`, or a SPIR-V vector of one",
        |ctx, ty| is_like(ctx, ty, F16 | F32);
    FLOAT32S = "`f32`, or a SPIR-V vector of it", |ctx, ty| is_like(ctx, ty, F32);
    FLOATS_OR_INTS = "a SPIR-V integer or IEEE float, or a vector of them",
        |ctx, ty| is_like(ctx, ty, IEEE | ANY_INT);
    FLOATS_INTS_OR_BOOLS = "a SPIR-V scalar other than `bf16`, or a vector of them",
        |ctx, ty| is_like(ctx, ty, IEEE | ANY_INT | BOOL);
    INTS_OR_COOPERATIVE = "a SPIR-V integer, or a vector or cooperative matrix of them",
        |ctx, ty| is_like(ctx, ty, ANY_INT) || is_cooperative(ctx, ty, ANY_INT);
    FLOATS_OR_COOPERATIVE = "an IEEE float, or a SPIR-V vector or cooperative matrix of them",
        |ctx, ty| is_like(ctx, ty, IEEE) || is_cooperative(ctx, ty, IEEE);
    ANY_FLOATS_OR_COOPERATIVE = "a SPIR-V float, or a vector or cooperative matrix of them",
        |ctx, ty| is_like(ctx, ty, IEEE | BF16) || is_cooperative(ctx, ty, IEEE | BF16);
    SCALAR_OR_VECTOR = "a SPIR-V scalar or vector", is_scalar_or_vector;
    SCALAR_VECTOR_OR_POINTER = "a SPIR-V scalar, vector or pointer",
        |ctx, ty| is_scalar_or_vector(ctx, ty) || is::<PointerType>(ctx, ty);
    // MLIR refuses arrays, matrices and structs, which the specification allows from version 1.4.
    SELECTABLE = "a SPIR-V scalar, pointer or composite of fixed size",
        |ctx, ty| is_scalar_or_vector(ctx, ty) || is::<PointerType>(ctx, ty)
            || is::<ArrayType>(ctx, ty) || is::<MatrixType>(ctx, ty) || is::<StructType>(ctx, ty);

    POINTER = "a `!spirv.ptr`", is::<PointerType>;
    STRUCT = "a `!spirv.struct`", is::<StructType>;
    IMAGE = "a `!spirv.image`", is::<ImageType>;
    SAMPLED_IMAGE = "a `!spirv.sampled_image`", is::<SampledImageType>;
    MATRIX = "a `!spirv.matrix`", is::<MatrixType>;
    COOPERATIVE = "a `!spirv.coopmatrix`", is::<CooperativeMatrixType>;
    TENSOR_ARM = "a `!spirv.arm.tensor`", is::<TensorArmType>;
    FLOAT_MATRIX = "a `!spirv.matrix` of IEEE floats",
        |ctx, ty| ty.downcast::<MatrixType>(ctx).is_some_and(|it| is_in(it.element_type(ctx), IEEE));
    MATRIX_OR_COOPERATIVE = "a `!spirv.matrix`, or a `!spirv.coopmatrix` of IEEE floats",
        |ctx, ty| is::<MatrixType>(ctx, ty) || is_cooperative(ctx, ty, IEEE);
    COMPOSITE = "a SPIR-V composite", |ctx, ty| match ty.kind() {
        TypeKind::Vector => ANY_VECTOR.accepts(ctx, ty),
        _ => is_composite(ctx, ty),
    };
    SPIRV_TYPE = "a SPIR-V type", |ctx, ty| match ty.kind() {
        TypeKind::Integer | TypeKind::Float | TypeKind::Vector => is_scalar_or_vector(ctx, ty),
        _ => ty == Type::NONE || is_spirv_type(ctx, ty),
    };
}

/// MLIR has a graph type that prints as a function type and cannot be read. A function type stands
/// for it here, so that the generic form reads back.
pub(super) const GRAPH_TYPE_ATTR: AttrConstraint = ir_ops::def::constraints::FUNCTION_TYPE_ATTR;
pub(super) const COOPERATIVE_TYPE_ATTR: AttrConstraint =
    AttrConstraint::new("a `!spirv.coopmatrix` type", |ctx, attr| {
        attr.as_type(ctx).is_some_and(|ty| COOPERATIVE.accepts(ctx, ty))
    });
pub(super) const LINKAGE_ATTR: AttrConstraint =
    AttrConstraint::new("a `#spirv.linkage_attributes`", |ctx, attr| {
        attr.downcast::<Linkage>(ctx).is_some()
    });
pub(super) const VCE_ATTR: AttrConstraint =
    AttrConstraint::new("a `#spirv.vce`", |ctx, attr| attr.downcast::<Vce>(ctx).is_some());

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
