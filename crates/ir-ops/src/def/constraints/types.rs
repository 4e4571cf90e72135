//! Constraints on builtin types, and ways to derive one type from another.

use ir_attrs::{Context, Dim, Type, TypeKind};

use crate::def::TypeConstraint;

macro_rules! constraints {
    ($($name:ident $(@ $alias:literal)? = $description:literal, $test:expr;)*) => {$(
        #[doc = concat!("Accepts ", $description, ".")]
        $(#[doc(alias = $alias)])?
        pub const $name: TypeConstraint = TypeConstraint::new($description, $test);
    )*};
}

/// Accepts any type.
pub const ANY_TYPE: TypeConstraint = TypeConstraint::ANY;
/// Accepts `i1`.
pub const I1: TypeConstraint = TypeConstraint::exactly("`i1`", Type::I1);
/// Accepts `index`.
pub const INDEX: TypeConstraint = TypeConstraint::exactly("`index`", Type::INDEX);

constraints! {
    INTEGER @ "AnyInteger" = "an integer", |_, ty| ty.kind() == TypeKind::Integer;
    INTEGER_OR_INDEX = "an integer or index",
        |_, ty| matches!(ty.kind(), TypeKind::Integer | TypeKind::Index);
    SIGNLESS_OR_INDEX @ "AnySignlessIntegerOrIndex" = "a signless integer or index",
        |_, ty| is_signless_or_index(ty);
    SIGNLESS_OR_FLOAT = "a signless integer or a float", |_, ty| is_signless_or_float(ty);
    FUNCTION = "a function type", |_, ty| ty.kind() == TypeKind::Function;

    BOOL_LIKE @ "BoolLike" = "`i1`, or a vector or tensor of it",
        |ctx, ty| scalar_of(ctx, ty) == Type::I1;
    FLOAT_LIKE @ "FloatLike" = "a float, or a vector or tensor of floats",
        |ctx, ty| scalar_of(ctx, ty).kind() == TypeKind::Float;
    SIGNLESS_LIKE @ "SignlessFixedWidthIntegerLike" =
        "a signless integer, or a vector or tensor of them",
        |ctx, ty| scalar_of(ctx, ty).is_signless_integer();
    SIGNLESS_OR_INDEX_LIKE @ "SignlessIntegerOrIndexLike" =
        "a signless integer or index, or a vector or tensor of them",
        |ctx, ty| is_signless_or_index(scalar_of(ctx, ty));

    RANKED_TENSOR @ "AnyRankedTensor" = "a ranked tensor",
        |ctx, ty| ty.as_tensor(ctx).is_some_and(|tensor| tensor.shape().is_some());
    VECTOR @ "AnyVectorOfNonZeroRank" = "a vector of rank 1 or more",
        |ctx, ty| ty.as_vector(ctx).is_some_and(|vector| !vector.shape().is_empty());

    ANY_MEMREF @ "AnyRankedOrUnrankedMemRef" = "a memref", |_, ty| ty.kind() == TypeKind::MemRef;
    MEMREF @ "AnyMemRef" = "a ranked memref", |ctx, ty| is_memref(ctx, ty, |_, _| true);
    NON_SCALAR_MEMREF = "a memref that is unranked, or of rank 1 or more",
        |ctx, ty| ty.as_memref(ctx).is_some_and(|memref| memref.shape() != Some(&[]));
    STATIC_MEMREF @ "AnyStaticShapeMemRef" = "a memref of static shape",
        |ctx, ty| is_memref(ctx, ty, |shape, _| !shape.contains(&Dim::DYNAMIC));
    STRIDED_MEMREF @ "AnyStridedMemRef" = "a memref with a strided layout", is_strided;
    SCALAR_MEMREF = "a strided memref of rank 0",
        |ctx, ty| is_memref(ctx, ty, |shape, _| shape.is_empty()) && is_strided(ctx, ty);
    NUMBER_MEMREF = "a ranked memref of signless integers or floats",
        |ctx, ty| is_memref(ctx, ty, |_, element| is_signless_or_float(element));
    FLAT_MEMREF = "a memref of rank 1", |ctx, ty| is_memref(ctx, ty, |shape, _| shape.len() == 1);
    SHAPE_MEMREF = "a rank-1 memref of signless integers or indices",
        |ctx, ty| is_memref(ctx, ty, |shape, of| shape.len() == 1 && is_signless_or_index(of));
    BYTE_MEMREF = "a rank-1 memref of `i8`",
        |ctx, ty| is_memref(ctx, ty, |shape, element| shape.len() == 1 && element == Type::I8);
}

/// The element type of a vector or tensor, and otherwise the type itself.
#[inline]
pub(crate) fn scalar_of(ctx: &Context, ty: Type) -> Type {
    match ty.kind() {
        TypeKind::Vector | TypeKind::Tensor => ty.element_type_or_self(ctx),
        _ => ty,
    }
}

#[inline]
pub(crate) fn is_signless_or_index(ty: Type) -> bool {
    ty == Type::INDEX || ty.is_signless_integer()
}

#[inline]
pub(crate) fn is_signless_or_float(ty: Type) -> bool {
    ty.kind() == TypeKind::Float || ty.is_signless_integer()
}

#[inline]
pub(crate) fn is_memref(ctx: &Context, ty: Type, test: impl Fn(&[Dim], Type) -> bool) -> bool {
    ty.as_memref(ctx)
        .is_some_and(|memref| memref.shape().is_some_and(|s| test(s, memref.element_type())))
}

fn is_strided(ctx: &Context, ty: Type) -> bool {
    ty.as_memref(ctx).is_some_and(|memref| {
        memref.shape().is_some()
            && (memref.layout().is_none() || memref.strides_and_offset(ctx).is_ok())
    })
}

/// `i1`, in the shape of the given type if it has one.
#[doc(alias = "getI1SameShape")]
pub fn bool_of_same_shape(ctx: &Context, ty: Type) -> Option<Type> {
    match ty.as_shaped(ctx) {
        Some(_) => ty.with_element_type(ctx, Type::I1).ok(),
        None => Some(Type::I1),
    }
}

/// The element type of a shaped type.
pub fn element_type(ctx: &Context, ty: Type) -> Option<Type> {
    ty.as_shaped(ctx).map(|shaped| shaped.element_type())
}

/// The element type of a shaped type, and otherwise the type itself.
pub fn element_type_or_self(ctx: &Context, ty: Type) -> Option<Type> {
    Some(ty.element_type_or_self(ctx))
}

/// The inputs of a function type.
pub fn function_inputs(ctx: &Context, ty: Type) -> Option<&[Type]> {
    ty.as_function(ctx).map(|function| function.inputs())
}

/// The results of a function type.
pub fn function_results(ctx: &Context, ty: Type) -> Option<&[Type]> {
    ty.as_function(ctx).map(|function| function.results())
}
