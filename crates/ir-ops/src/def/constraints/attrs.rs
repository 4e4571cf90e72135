//! Constraints on builtin attributes.

use ir_attrs::{AttrKind, Type, TypeKind};

use super::MEMREF;
use crate::def::AttrForm::{self, *};
use crate::def::Predicate::{self, All, Has, Is, IsAttr, IsType, On, Within};
use crate::def::{AttrConstraint, Measure, Quality, Step};

macro_rules! constraints {
    ($($name:ident $(@ $alias:literal)? = $description:literal, $form:expr, $test:expr;)*) => {$(
        #[doc = concat!("Accepts ", $description, ".")]
        $(#[doc(alias = $alias)])?
        pub const $name: AttrConstraint = AttrConstraint::of($description, $test).with_form($form);
    )*};
}

const I32: AttrForm = Number(Type::I32);
const I64: AttrForm = Number(Type::I64);
const TRUE: Predicate = Predicate::TRUE;
const POSITIVE: Predicate = Within(Measure::Value, 1, i64::MAX);
const ALIGNMENT: Predicate = All(&[Has(Quality::PowerOfTwo), POSITIVE]);
const STRING: Predicate = IsAttr(AttrKind::String);
const DENSE: Predicate = IsAttr(AttrKind::Dense);

constraints! {
    ANY_ATTR = "any attribute", Any, TRUE;
    TYPED_ATTR = "an attribute with a type", Any,
        All(&[Predicate::Not(&IsAttr(AttrKind::DenseArray)), On(Step::Type, &TRUE)]);
    UNREGISTERED_ATTR = "an attribute of an unregistered dialect", Any, IsAttr(AttrKind::Opaque);
    UNIT_ATTR = "`unit`", Unit, IsAttr(AttrKind::Unit);
    UNIT_PROPERTY @ "UnitProp" = "`unit` or a boolean", UnitProperty, Predicate::Any(&[
        IsAttr(AttrKind::Unit),
        All(&[IsAttr(AttrKind::Integer), On(Step::Type, &Is(Type::I1))]),
    ]);

    BOOL_ATTR = "`true` or `false`", Number(Type::I1), TRUE;
    INDEX_ATTR = "an `index`", Number(Type::INDEX), TRUE;
    I32_ATTR = "an `i32`", I32, TRUE;
    I64_ATTR = "an `i64`", I64, TRUE;
    POSITIVE_I32_ATTR = "a positive `i32`", I32, POSITIVE;
    LOCALITY_ATTR = "an `i32` from 0 to 3", I32, Within(Measure::Value, 0, 3);
    I32_ALIGNMENT_ATTR = "an `i32` that is a power of two", I32, ALIGNMENT;
    I64_ALIGNMENT_ATTR = "an `i64` that is a power of two", I64, ALIGNMENT;

    STRING_ATTR @ "StrAttr" = "a string", String, STRING;
    SYMBOL_NAME_ATTR = "a string", SymbolName, STRING;
    SYMBOL_REF_ATTR = "a symbol reference", SymbolRef, IsAttr(AttrKind::SymbolRef);
    FLAT_SYMBOL_REF_ATTR = "a symbol reference without `::`", SymbolRef, Has(Quality::FlatReference);

    TYPE_ATTR = "a type", Any, IsAttr(AttrKind::Type);
    FUNCTION_TYPE_ATTR = "a function type", Any, On(Step::HeldType, &IsType(TypeKind::Function));
    MEMREF_TYPE_ATTR = "a ranked memref type", Any, On(Step::HeldType, MEMREF.predicate());
    AFFINE_MAP_ATTR = "an affine map", Any, IsAttr(AttrKind::AffineMap);
    INTEGER_SET_ATTR = "an integer set", Any, IsAttr(AttrKind::IntegerSet);
    DICTIONARY_ATTR = "a dictionary", Any, IsAttr(AttrKind::Dictionary);

    I64_ARRAY_ATTR = "an array", Array(&I64_ATTR), TRUE;
    DENSE_I32_ARRAY_ATTR = "an `array<i32>`", DenseArray(Type::I32), TRUE;
    DENSE_I64_ARRAY_ATTR = "an `array<i64>`", DenseArray(Type::I64), TRUE;
    INTEGER_ELEMENTS_ATTR @ "AnyIntElementsAttr" = "dense integer elements", Any,
        All(&[DENSE, On(Step::Type, &On(Step::Element, &IsType(TypeKind::Integer)))]);
    I32_ELEMENTS_ATTR = "dense `i32` elements", Any,
        All(&[DENSE, On(Step::Type, &On(Step::Element, &Is(Type::I32)))]);
}
