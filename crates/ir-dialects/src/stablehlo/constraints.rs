//! The types and attributes that the rows of `stablehlo` and `chlo` take.

use ir_attrs::{AttrKind, Context, Signedness, Type, TypeKind};
use ir_ops::def::Predicate::{
    self, All, Any, Has, Is, IsAttr, IsKind, On, OneOf, TypeTest, Within,
};
use ir_ops::def::{AttrConstraint, AttrForm, Measure, Quality, Step, TypeConstraint};

use super::rules::{Tensor, quantized};
use super::{FutureType, Precision, TokenType};

/// A set of classes of element types, one bit each.
type Classes = u8;
const BOOL: Classes = 1 << 0;
const SIGNED: Classes = 1 << 1;
const UNSIGNED: Classes = 1 << 2;
const FLOAT: Classes = 1 << 3;
const COMPLEX: Classes = 1 << 4;
const PER_TENSOR: Classes = 1 << 5;
const PER_AXIS: Classes = 1 << 6;
const INDEX: Classes = 1 << 7;
const INT: Classes = SIGNED | UNSIGNED;
const NUMBER: Classes = INT | FLOAT | COMPLEX | PER_TENSOR;
const ELEMENT: Classes = BOOL | NUMBER;

fn class_of(ctx: &Context, shaped: ir_attrs::ShapedType<'_>) -> Classes {
    let element = shaped.element_type();
    if let Some(integer) = element.as_integer() {
        return match (integer.width(), integer.signedness()) {
            (1, Signedness::Signless) => BOOL,
            (2 | 4 | 8 | 16 | 32 | 64, Signedness::Signless) => SIGNED,
            (2 | 4 | 8 | 16 | 32 | 64, Signedness::Unsigned) => UNSIGNED,
            _ => 0,
        };
    }
    match element.kind() {
        TypeKind::Float if matches!(element.bit_width(), Some(4 | 6 | 8 | 16 | 32 | 64)) => FLOAT,
        TypeKind::Complex if matches!(element.as_complex(ctx), Some(Type::F32 | Type::F64)) => {
            COMPLEX
        }
        TypeKind::Index => INDEX,
        _ => match quantized::of(ctx, element).filter(|it| quantized::is_valid(it, shaped)) {
            Some(scheme) if quantized::axis(scheme).is_some() => PER_AXIS,
            Some(_) => PER_TENSOR,
            None => 0,
        },
    }
}

fn is_any_tensor<const CLASSES: Classes>(ctx: &Context, ty: Type) -> bool {
    ty.kind() == TypeKind::Tensor
        && ty.as_shaped(ctx).is_some_and(|it| class_of(ctx, it) & CLASSES != 0)
}

fn is_tensor<const CLASSES: Classes>(ctx: &Context, ty: Type) -> bool {
    let fits =
        |it: ir_attrs::ShapedType<'_>| it.rank().is_some() && class_of(ctx, it) & CLASSES != 0;
    ty.kind() == TypeKind::Tensor && ty.as_shaped(ctx).is_some_and(fits)
}

fn is_buffer(ctx: &Context, ty: Type) -> bool {
    let fits =
        |it: ir_attrs::ShapedType<'_>| it.rank().is_some() && class_of(ctx, it) & ELEMENT != 0;
    ty.kind() == TypeKind::MemRef && ty.as_shaped(ctx).is_some_and(fits)
}

/// Whether it is a tuple, with nothing but tuples and `leaf` inside.
fn is_tuple_of(ctx: &Context, ty: Type, leaf: &Predicate) -> bool {
    let fits = |&member: &Type| leaf.holds(ctx, member) || is_tuple_of(ctx, member, leaf);
    ty.as_tuple(ctx).is_some_and(|members| members.iter().all(fits))
}

fn has_one_bounded_size(ctx: &Context, ty: Type) -> bool {
    Tensor::of(ctx, ty).is_ok_and(|tensor| {
        let mut dynamic = tensor.extents().filter(|extent| extent.size.is_none());
        dynamic.next().is_some_and(|extent| extent.bound.is_some()) && dynamic.next().is_none()
    })
}

const fn tensor<const CLASSES: Classes>() -> Predicate {
    TypeTest(is_tensor::<CLASSES>)
}

/// Ranked or not.
const fn any_tensor<const CLASSES: Classes>() -> Predicate {
    TypeTest(is_any_tensor::<CLASSES>)
}

const STATIC: Predicate = Has(Quality::StaticShape);
const RANK_0: Predicate = OneOf(Measure::Rank, &[0]);
const RANK_1: Predicate = OneOf(Measure::Rank, &[1]);
const RANKED: Predicate = All(&[Predicate::IsType(TypeKind::Tensor), Has(Quality::Rank)]);
const DATA: Predicate = tensor::<{ ELEMENT | PER_AXIS }>();
const IS_TOKEN: Predicate = TypeTest(|ctx, ty| ty.downcast::<TokenType>(ctx).is_some());
const IS_FUTURE: Predicate = TypeTest(|ctx, ty| ty.downcast::<FutureType>(ctx).is_some());
const CARRIED: Predicate = Any(&[DATA, IS_TOKEN, TypeTest(is_buffer)]);
const IS_TUPLE: Predicate = TypeTest(|ctx, ty| is_tuple_of(ctx, ty, &CARRIED));
const FOREIGN: Predicate =
    Any(&[any_tensor::<{ ELEMENT | PER_AXIS }>(), IS_TOKEN, TypeTest(is_buffer)]);

macro_rules! type_constraints {
    ($($(#[$meta:meta])* $name:ident = $description:literal, $test:expr;)*) => {
        $($(#[$meta])* pub const $name: TypeConstraint = TypeConstraint::of($description, const { $test });)*
    };
}

type_constraints! {
    TENSOR = "a ranked tensor of StableHLO's elements, not quantized per axis", tensor::<ELEMENT>();
    ANY_SCHEME_TENSOR = "a ranked tensor of StableHLO's elements", DATA;
    PLAIN_TENSOR = "a ranked tensor of StableHLO's elements, not quantized",
        tensor::<{ ELEMENT & !PER_TENSOR }>();
    NUMBERS = "a ranked tensor of numbers", tensor::<NUMBER>();
    SIGNED_NUMBERS = "a ranked tensor of signed numbers", tensor::<{ NUMBER & !UNSIGNED }>();
    MAGNITUDES = "a ranked tensor of signed real numbers", tensor::<{ SIGNED | FLOAT | PER_TENSOR }>();
    INEXACT = "a ranked tensor of float, complex or quantized numbers",
        tensor::<{ FLOAT | COMPLEX | PER_TENSOR }>();
    REALS = "a ranked tensor of float or quantized numbers", tensor::<{ FLOAT | PER_TENSOR }>();
    REAL_VECTOR = "a rank-1 tensor of float or quantized numbers", All(&[*REALS.predicate(), RANK_1]);
    FLOATS = "a ranked tensor of floats", tensor::<FLOAT>();
    FLOATS_OR_COMPLEX = "a ranked tensor of float or complex numbers", tensor::<{ FLOAT | COMPLEX }>();
    COMPLEX_NUMBERS = "a ranked tensor of complex numbers", tensor::<COMPLEX>();
    COMPLEX_PARTS = "a ranked tensor of `f32` or `f64`",
        All(&[RANKED, On(Step::Element, &Any(&[Is(Type::F32), Is(Type::F64)]))]);
    INTEGERS = "a ranked tensor of integers", tensor::<INT>();
    BITS = "a ranked tensor of booleans or integers", tensor::<{ BOOL | INT }>();
    BOOLEANS = "a ranked tensor of `i1`", tensor::<BOOL>();
    I32_TENSOR = "a ranked tensor of `i32`", All(&[RANKED, On(Step::Element, &Is(Type::I32))]);
    UI32_TENSOR = "a ranked tensor of `ui32`",
        All(&[tensor::<UNSIGNED>(), On(Step::Element, &OneOf(Measure::Width, &[32]))]);
    INDICES = "a ranked tensor of integers or indices",
        All(&[RANKED, On(Step::Element, ir_ops::def::constraints::INTEGER_OR_INDEX.predicate())]);
    QUANTIZED = "a ranked tensor of quantized numbers", tensor::<{ PER_TENSOR | PER_AXIS }>();
    QUANTIZABLE = "a ranked tensor of float or quantized numbers",
        tensor::<{ FLOAT | PER_TENSOR | PER_AXIS }>();
    DRAWS = "a ranked tensor of booleans, integers or floats", tensor::<{ BOOL | INT | FLOAT }>();
    DRAW_LIMIT = "a rank-0 tensor of a boolean, integer or float", All(&[*DRAWS.predicate(), RANK_0]);
    RANDOM_STATE = "a ranked tensor of integers or floats", tensor::<{ INT | FLOAT }>();
    RANDOM_BITS = "a tensor of integers or floats with a static shape",
        All(&[*RANDOM_STATE.predicate(), STATIC]);

    SCALAR = "a rank-0 tensor", All(&[*TENSOR.predicate(), RANK_0]);
    INTEGER_SCALAR = "a rank-0 tensor of an integer", All(&[tensor::<INT>(), RANK_0]);
    INDEX_VECTOR = "a rank-1 tensor of integers or indices", All(&[tensor::<{ INT | INDEX }>(), RANK_1]);
    SIZES = "a rank-1 tensor of integers or indices with a static shape",
        All(&[*INDEX_VECTOR.predicate(), STATIC]);
    INTEGER_SIZES = "a rank-1 tensor of integers with a static shape",
        All(&[tensor::<INT>(), RANK_1, STATIC]);
    PADDINGS = "a rank-2 tensor of integers with a static shape",
        All(&[tensor::<INT>(), OneOf(Measure::Rank, &[2]), STATIC]);
    STATIC_TENSOR = "a tensor of StableHLO's elements with a static shape", All(&[DATA, STATIC]);
    STATIC_NUMBERS = "a tensor of numbers with a static shape", All(&[tensor::<NUMBER>(), STATIC]);
    NEARLY_STATIC_TENSOR = "a tensor whose sizes are static, but for one that may be bounded",
        All(&[DATA, Any(&[STATIC, TypeTest(has_one_bounded_size)])]);

    TOKEN = "a token", IS_TOKEN;
    FUTURE = "a future", IS_FUTURE;
    TUPLE = "a tuple of tensors, tokens and buffers", IS_TUPLE;
    TENSOR_OR_TOKEN = "a ranked tensor or a token", Any(&[tensor::<ELEMENT>(), IS_TOKEN]);
    BRANCH_VALUE = "a ranked tensor or a token", Any(&[DATA, IS_TOKEN]);
    RECEIVED_VALUE = "a tensor with a static shape, or a token", Any(&[All(&[DATA, STATIC]), IS_TOKEN]);
    CARRIED_VALUE = "a ranked tensor, a token or a buffer", CARRIED;
    TUPLE_MEMBER = "a ranked tensor, a token, a buffer or a tuple", Any(&[CARRIED, IS_TUPLE]);
    COMPOSITE_VALUE = "a ranked tensor, a token or a tuple", Any(&[DATA, IS_TOKEN, IS_TUPLE]);
    CUSTOM_CALL_VALUE = "a tensor, a token, a buffer, a future or a tuple",
        Any(&[FOREIGN, IS_FUTURE, TypeTest(|ctx, ty| is_tuple_of(ctx, ty, &FOREIGN))]);
}

/// Those that only `chlo` takes, most of which need no rank.
#[cfg(feature = "chlo")]
pub mod client {
    use super::*;

    type_constraints! {
        ANY_TENSOR = "a tensor of StableHLO's elements", any_tensor::<{ ELEMENT | PER_AXIS }>();
        ANY_FLOATS = "a tensor of floats", any_tensor::<FLOAT>();
        ANY_COMPLEX = "a tensor of complex numbers", any_tensor::<COMPLEX>();
        ANY_INEXACT = "a tensor of float or complex numbers", any_tensor::<{ FLOAT | COMPLEX }>();
        ANY_BITS = "a tensor of booleans or integers", any_tensor::<{ BOOL | INT }>();
        ANY_BOOLEANS = "a tensor of `i1`", any_tensor::<BOOL>();
        LITERAL = "a tensor with a static shape, not quantized per axis",
            All(&[tensor::<ELEMENT>(), STATIC]);
    }
}

const fn at_least(description: &'static str, ty: Type, least: i64) -> AttrConstraint {
    AttrConstraint::of(description, Within(Measure::Value, least, i64::MAX))
        .with_form(AttrForm::Number(ty))
}

const fn of_form(description: &'static str, form: AttrForm) -> AttrConstraint {
    AttrConstraint::of(description, Predicate::TRUE).with_form(form)
}

const DENSE: Predicate = IsAttr(AttrKind::Dense);
const DENSE_I64: Predicate = All(&[DENSE, On(Step::Type, &On(Step::Element, &Is(Type::I64)))]);
const LAYOUT: AttrConstraint = AttrConstraint::of(
    "a rank-1 tensor of indices",
    All(&[DENSE, On(Step::Type, &All(&[RANK_1, On(Step::Element, &Is(Type::INDEX))]))]),
);

pub const DIMENSION: AttrConstraint = at_least("an `i64` that is not negative", Type::I64, 0);
pub const COUNT: AttrConstraint = at_least("a positive `i64`", Type::I64, 1);
pub const NATURAL_I32: AttrConstraint = at_least("an `i32` that is not negative", Type::I32, 0);
pub const F32_ATTR: AttrConstraint = of_form("an `f32`", AttrForm::Number(Type::F32));
pub const BOOL_ARRAY: AttrConstraint = of_form("an `array<i1>`", AttrForm::DenseArray(Type::I1));
pub const ELEMENTS: AttrConstraint = AttrConstraint::of("elements", Has(Quality::Elements));
pub const I64_ELEMENTS: AttrConstraint = AttrConstraint::of("dense `i64` elements", DENSE_I64);
pub const LAYOUTS: AttrConstraint = AttrConstraint::array_of(&LAYOUT);
pub const PRECISIONS: AttrConstraint = AttrConstraint::array_of(&Precision::CONSTRAINT);
pub const REPLICA_GROUPS: AttrConstraint = AttrConstraint::of(
    "dense `i64` elements, or axes of a mesh",
    Any(&[DENSE_I64, IsKind("stablehlo.replica_group_mesh_axes")]),
);
pub const BACKEND_CONFIG: AttrConstraint = AttrConstraint::of(
    "a string or a dictionary",
    Any(&[IsAttr(AttrKind::String), IsAttr(AttrKind::Dictionary)]),
);
