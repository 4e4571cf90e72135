//! Constraints on builtin attributes.

use ir_attrs::{Attr, AttrKind, Context, Type, TypeKind};

use super::MEMREF;
use crate::def::AttrConstraint;
use crate::def::AttrForm::{self, *};

macro_rules! constraints {
    ($($name:ident $(@ $alias:literal)? = $description:literal, $form:expr, $test:expr;)*) => {$(
        #[doc = concat!("Accepts ", $description, ".")]
        $(#[doc(alias = $alias)])?
        pub const $name: AttrConstraint = AttrConstraint::new($description, $test).with_form($form);
    )*};
}

const I32: AttrForm = Number(Type::I32);
const I64: AttrForm = Number(Type::I64);

constraints! {
    ANY_ATTR = "any attribute", Any, |_, _| true;
    TYPED_ATTR = "an attribute with a type", Any, |ctx, attr| attr.ty(ctx).is_some();
    UNREGISTERED_ATTR = "an attribute of an unregistered dialect", Any,
        |_, attr| attr.kind() == AttrKind::Opaque;
    UNIT_ATTR = "`unit`", Unit, |_, attr| attr == Attr::UNIT;
    UNIT_PROPERTY @ "UnitProp" = "`unit` or a boolean", UnitProperty,
        |_, attr| attr == Attr::UNIT || attr.as_bool().is_some();

    BOOL_ATTR = "`true` or `false`", Number(Type::I1), |_, _| true;
    INDEX_ATTR = "an `index`", Number(Type::INDEX), |_, _| true;
    I32_ATTR = "an `i32`", I32, |_, _| true;
    I64_ATTR = "an `i64`", I64, |_, _| true;
    POSITIVE_I32_ATTR = "a positive `i32`", I32, |ctx, attr| attr.as_i64(ctx) > Some(0);
    LOCALITY_ATTR = "an `i32` from 0 to 3", I32, |ctx, attr| matches!(attr.as_i64(ctx), Some(0..=3));
    I32_ALIGNMENT_ATTR = "an `i32` that is a power of two", I32, is_power_of_two;
    I64_ALIGNMENT_ATTR = "an `i64` that is a power of two", I64, is_power_of_two;

    STRING_ATTR @ "StrAttr" = "a string", String, is_string;
    SYMBOL_NAME_ATTR = "a string", SymbolName, is_string;
    SYMBOL_REF_ATTR = "a symbol reference", SymbolRef, |_, attr| attr.kind() == AttrKind::SymbolRef;
    FLAT_SYMBOL_REF_ATTR = "a symbol reference without `::`", SymbolRef,
        |ctx, attr| attr.as_flat_symbol_ref(ctx).is_some();

    TYPE_ATTR = "a type", Any, |ctx, attr| attr.as_type(ctx).is_some();
    FUNCTION_TYPE_ATTR = "a function type", Any,
        |ctx, attr| attr.as_type(ctx).is_some_and(|ty| ty.kind() == TypeKind::Function);
    MEMREF_TYPE_ATTR = "a ranked memref type", Any,
        |ctx, attr| attr.as_type(ctx).is_some_and(|ty| MEMREF.accepts(ctx, ty));
    AFFINE_MAP_ATTR = "an affine map", Any, |_, attr| attr.kind() == AttrKind::AffineMap;
    INTEGER_SET_ATTR = "an integer set", Any, |_, attr| attr.kind() == AttrKind::IntegerSet;
    DICTIONARY_ATTR = "a dictionary", Any, |_, attr| attr.kind() == AttrKind::Dictionary;

    I64_ARRAY_ATTR = "an array", Array(&I64_ATTR), |_, _| true;
    DENSE_I32_ARRAY_ATTR = "an `array<i32>`", DenseArray(Type::I32), |_, _| true;
    DENSE_I64_ARRAY_ATTR = "an `array<i64>`", DenseArray(Type::I64), |_, _| true;
    INTEGER_ELEMENTS_ATTR @ "AnyIntElementsAttr" = "dense integer elements", Any,
        |ctx, attr| dense_element(ctx, attr).is_some_and(|ty| ty.kind() == TypeKind::Integer);
    I32_ELEMENTS_ATTR = "dense `i32` elements", Any,
        |ctx, attr| dense_element(ctx, attr) == Some(Type::I32);
}

fn is_power_of_two(ctx: &Context, attr: Attr) -> bool {
    attr.as_i64(ctx).is_some_and(|value| value > 0 && value.count_ones() == 1)
}

fn is_string(_: &Context, attr: Attr) -> bool {
    attr.kind() == AttrKind::String
}

fn dense_element(ctx: &Context, attr: Attr) -> Option<Type> {
    Some(attr.as_dense_elements(ctx)?.ty().element_type_or_self(ctx))
}
