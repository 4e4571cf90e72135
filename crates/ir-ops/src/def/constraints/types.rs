//! Constraints on builtin types, and ways to derive one type from another.

use ir_attrs::{Context, Signedness, Type, TypeKind};

use crate::def::Predicate::{self, All, Any, Has, Is, IsInteger, IsType, Not, On, OneOf, Within};
use crate::def::Step::Element;
use crate::def::{Measure, Quality, TypeConstraint};

macro_rules! constraints {
    ($($name:ident $(@ $alias:literal)? = $description:literal, $test:expr;)*) => {$(
        #[doc = concat!("Accepts ", $description, ".")]
        $(#[doc(alias = $alias)])?
        pub const $name: TypeConstraint = TypeConstraint::of($description, $test);
    )*};
}

/// One of these scalars, or a vector or tensor of one.
macro_rules! like {
    ($scalar:expr) => { Any(&[$scalar, All(&[CONTAINER, On(Element, &$scalar)])]) };
    ($($scalar:expr),*) => { Any(&[$($scalar,)* All(&[CONTAINER, On(Element, &Any(&[$($scalar),*]))])]) };
}

const IS_INDEX: Predicate = Is(Type::INDEX);
const FLOAT: Predicate = IsType(TypeKind::Float);
const SIGNLESS: Predicate = IsInteger(Signedness::Signless);
const CONTAINER: Predicate = Any(&[IsType(TypeKind::Vector), IsType(TypeKind::Tensor)]);
const IS_MEMREF: Predicate = IsType(TypeKind::MemRef);
const RANKED: Predicate = Has(Quality::Rank);
const RANK_0: Predicate = OneOf(Measure::Rank, &[0]);
const RANK_1: Predicate = OneOf(Measure::Rank, &[1]);
const NOT_RANK_0: Predicate = Within(Measure::Rank, 1, i64::MAX);

constraints! {
    ANY_TYPE = "any type", Predicate::TRUE;
    I1 = "`i1`", Is(Type::I1);
    INDEX = "`index`", IS_INDEX;
    INTEGER @ "AnyInteger" = "an integer", IsType(TypeKind::Integer);
    INTEGER_OR_INDEX = "an integer or index", Any(&[IS_INDEX, IsType(TypeKind::Integer)]);
    SIGNLESS_OR_INDEX @ "AnySignlessIntegerOrIndex" = "a signless integer or index",
        Any(&[IS_INDEX, SIGNLESS]);
    SIGNLESS_OR_FLOAT = "a signless integer or a float", Any(&[FLOAT, SIGNLESS]);
    FUNCTION = "a function type", IsType(TypeKind::Function);

    BOOL_LIKE @ "BoolLike" = "`i1`, or a vector or tensor of it", like!(Is(Type::I1));
    FLOAT_LIKE @ "FloatLike" = "a float, or a vector or tensor of floats", like!(FLOAT);
    SIGNLESS_LIKE @ "SignlessFixedWidthIntegerLike" =
        "a signless integer, or a vector or tensor of them", like!(SIGNLESS);
    SIGNLESS_OR_INDEX_LIKE @ "SignlessIntegerOrIndexLike" =
        "a signless integer or index, or a vector or tensor of them", like!(IS_INDEX, SIGNLESS);

    RANKED_TENSOR @ "AnyRankedTensor" = "a ranked tensor", All(&[IsType(TypeKind::Tensor), RANKED]);
    VECTOR @ "AnyVectorOfNonZeroRank" = "a vector of rank 1 or more",
        All(&[IsType(TypeKind::Vector), NOT_RANK_0]);

    ANY_MEMREF @ "AnyRankedOrUnrankedMemRef" = "a memref", IS_MEMREF;
    MEMREF @ "AnyMemRef" = "a ranked memref", All(&[IS_MEMREF, RANKED]);
    NON_SCALAR_MEMREF = "a memref that is unranked, or of rank 1 or more",
        Any(&[All(&[IS_MEMREF, Not(&RANKED)]), All(&[IS_MEMREF, NOT_RANK_0])]);
    STATIC_MEMREF @ "AnyStaticShapeMemRef" = "a memref of static shape",
        All(&[IS_MEMREF, Has(Quality::StaticShape)]);
    STRIDED_MEMREF @ "AnyStridedMemRef" = "a memref with a strided layout",
        All(&[IS_MEMREF, Has(Quality::Strides)]);
    SCALAR_MEMREF = "a strided memref of rank 0", All(&[IS_MEMREF, Has(Quality::Strides), RANK_0]);
    NUMBER_MEMREF = "a ranked memref of signless integers or floats",
        All(&[IS_MEMREF, RANKED, On(Element, SIGNLESS_OR_FLOAT.predicate())]);
    FLAT_MEMREF = "a memref of rank 1", All(&[IS_MEMREF, RANK_1]);
    SHAPE_MEMREF = "a rank-1 memref of signless integers or indices",
        All(&[IS_MEMREF, RANK_1, On(Element, SIGNLESS_OR_INDEX.predicate())]);
    BYTE_MEMREF = "a rank-1 memref of `i8`", All(&[IS_MEMREF, RANK_1, On(Element, &Is(Type::I8))]);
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
