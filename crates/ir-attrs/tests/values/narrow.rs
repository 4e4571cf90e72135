//! Elements whose width is not that of the Rust value.

use ir_attrs::{Context, Element, Elements, ElementsAttr, ErrorKind, Type, WideInt};

#[test]
fn narrow_integers_are_built_from_and_read_as_wider_ones() {
    let ctx = Context::new();
    let ty = |element: &str| ctx.parse_type(format!("tensor<3x{element}>")).unwrap();
    for (element, values, bits) in [
        ("i4", [-8i8, -1, 7], Some([8u8, 15, 7])),
        ("si4", [-8, -1, 7], None),
        ("ui4", [0, 8, 15], Some([0, 8, 15])),
        ("i7", [-64, 0, 63], Some([64, 0, 63])),
        ("i4", [-3; 3], Some([13; 3])),
    ] {
        let attr = ctx.parse_attr(format!("dense<{values:?}> : tensor<3x{element}>")).unwrap();
        assert_eq!(ctx.dense_elements(ty(element), &values), Ok(attr));
        assert_eq!(ctx.dense_elements(ty(element), &values.map(i64::from)), Ok(attr));
        let elements = attr.as_elements(&ctx).unwrap();
        assert_eq!(*elements.to_slice::<i8>().unwrap(), values);
        assert!(elements.values::<i64>().unwrap().eq(values.map(i64::from)));
        assert_eq!(elements.value::<i8>(0), Ok(values[0]));
        assert_eq!(elements.to_slice::<u8>().ok().as_deref(), bits.as_ref().map(|bits| &bits[..]));
    }
    let pairs = [[-8i8, 7], [0, -1], [1, 2]];
    let complex = ctx.dense_elements(ty("complex<i4>"), &pairs).unwrap();
    assert_eq!(*complex.as_elements(&ctx).unwrap().to_slice::<[i8; 2]>().unwrap(), pairs);
}

#[test]
fn a_value_fits_where_its_literal_does() {
    let ctx = Context::new();
    for element in ["i4", "si4", "ui4"] {
        let ty = ctx.parse_type(format!("tensor<2x{element}>")).unwrap();
        for value in -20i64..20 {
            let literal = ctx.parse_attr(format!("dense<[0, {value}]> : tensor<2x{element}>"));
            assert_eq!(ctx.dense_elements(ty, &[0, value]).ok(), literal.ok(), "{value} {element}");
        }
        let error = ctx.dense_elements(ty, &[0i8, 16]).unwrap_err();
        assert_eq!(error.message(), format!("the value at index 1 does not fit {element}"));
    }
}

#[test]
fn nothing_is_read_as_a_type_that_cannot_hold_it() {
    let ctx = Context::new();
    for element in ["i1", "ui8", "i9"] {
        let attr = ctx.parse_attr(format!("dense<[0, 1]> : tensor<2x{element}>")).unwrap();
        let error = attr.as_elements(&ctx).unwrap().values::<i8>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
    }
}

/// Gives 32 bits for its `i64` elements, from one index on.
struct TooNarrow {
    ty: Type,
    from: u64,
}

impl ElementsAttr for TooNarrow {
    fn ty(&self) -> Type {
        self.ty
    }

    fn element<'c>(&'c self, _: &'c Context, index: u64) -> Element<'c> {
        Element::Integer(WideInt::from_u64(if index < self.from { 64 } else { 32 }, 7))
    }
}

#[test]
fn an_element_of_the_wrong_width_is_an_error() {
    let ctx = Context::new();
    for from in [0, 2] {
        let attr = TooNarrow { ty: ctx.parse_type("tensor<4xi64>").unwrap(), from };
        let elements = Elements::new(&ctx, &attr).unwrap();
        let error = elements.value::<i64>(from).unwrap_err();
        assert!(error.message().contains(&format!("at index {from}")), "{error}");
        assert_eq!(elements.to_slice::<i64>(), Err(error.clone()));
        assert_eq!(elements.to_dense(), Err(error.clone()));
        assert_eq!(elements.map(Type::I64, |value: i64| value), Err(error.clone()));
        assert_eq!(elements.values::<i64>().err(), Some(error));
    }
}

#[test]
fn a_late_element_of_the_wrong_width_is_an_error() {
    let ctx = Context::new();
    for (len, from) in [(4000u64, 2000), (1 << 40, (1 << 40) - 1)] {
        let attr = TooNarrow { ty: ctx.parse_type(format!("tensor<{len}xi64>")).unwrap(), from };
        let error = Elements::new(&ctx, &attr).unwrap().values::<i64>().unwrap_err();
        assert!(error.message().contains(&format!("at index {from}")), "{error}");
    }
}

#[test]
fn an_iterator_too_long_to_check_stops_at_a_wrong_element_and_says_why() {
    struct OneWrong(Type);
    impl ElementsAttr for OneWrong {
        fn ty(&self) -> Type {
            self.0
        }
        fn element<'c>(&'c self, _: &'c Context, index: u64) -> Element<'c> {
            Element::Integer(WideInt::from_u64(if index == 2000 { 32 } else { 64 }, index))
        }
    }
    let ctx = Context::new();
    let attr = OneWrong(ctx.parse_type("tensor<1000000x1000000xi64>").unwrap());
    let mut values = Elements::new(&ctx, &attr).unwrap().values::<i64>().unwrap();
    assert_eq!((values.error(), values.clone().max()), (None, Some(1999)));
    assert!(values.by_ref().eq(0..2000) && values.next().is_none());
    assert!(values.error().unwrap().message().contains("at index 2000"));
}
