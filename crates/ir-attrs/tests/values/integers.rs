//! Wide integers against `num-bigint`, and integer attributes.

use ir_attrs::{Attr, Context, Signedness, Type, WideInt};
use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;

fn signed(bits: &BigUint, width: u32) -> BigInt {
    let negative = width > 0 && bits.bit(u64::from(width) - 1);
    BigInt::from(bits.clone()) - (BigInt::from(u8::from(negative)) << width)
}

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(prop_oneof![Just(0), Just(0xFF), Just(0x80), any::<u8>()], 0..40)
}

#[test]
fn small_attributes_need_no_context() {
    let ctx = Context::new();
    assert_eq!(ctx.integer_attr(Type::I1, 1), Ok(Attr::TRUE));
    assert_eq!(ctx.parse_attr("0 : i1"), Ok(Attr::FALSE));
    assert_eq!(ctx.parse_attr("-7 : i32"), Ok(Attr::i32(-7)));
    assert_eq!(
        [Attr::TRUE, Attr::FALSE, Attr::i32(1)].map(Attr::as_bool),
        [Some(true), Some(false), None]
    );
    assert!(
        Context::new().owns(ctx.index_attr(1 << 40)) && Context::new().owns(ctx.float_attr(0.5))
    );
}

#[test]
fn the_type_decides_the_sign() {
    let ctx = Context::new();
    for (text, signed, unsigned) in [
        ("true", Some(1), Some(1)),
        ("255 : i8", Some(-1), None),
        ("255 : ui8", Some(255), Some(255)),
        ("-1 : si1", Some(-1), None),
        ("18446744073709551615 : ui64", None, Some(u64::MAX)),
        ("9223372036854775808 : i128", None, Some(1 << 63)),
        ("-5 : i1000", Some(-5), None),
        ("1.0", None, None),
    ] {
        let attr = ctx.parse_attr(text).unwrap();
        assert_eq!((attr.as_i64(&ctx), attr.as_u64(&ctx)), (signed, unsigned), "{text}");
    }
}

#[test]
fn the_type_must_suit_the_value() {
    let ctx = Context::new();
    assert_eq!(
        ctx.integer_attr(Type::F32, 1).unwrap_err().message(),
        "an integer is not a value of f32"
    );
    let error = ctx.wide_integer_attr(Type::I32, WideInt::from_i64(8, 1)).unwrap_err();
    assert_eq!(error.message(), "an integer of 8 bits is not a value of i32");
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn wide_integers_agree_with_big_ones(bytes in bytes(), width in 0u32..300, other in 0u32..300) {
        let modulo = |value: BigInt, width: u32| (value & ((BigInt::from(1) << width) - 1u8)).to_biguint().unwrap();
        let bits = modulo(BigUint::from_bytes_le(&bytes).into(), width);
        let (value, number) = (WideInt::from_le_bytes(width, &bytes), signed(&bits, width));
        prop_assert_eq!(value.to_string(), number.to_string());
        prop_assert_eq!(value.to_unsigned_string(), bits.to_string());
        prop_assert_eq!(value.to_i64(), i64::try_from(&number).ok());
        prop_assert_eq!(value.to_u128(), u128::try_from(&bits).ok());
        prop_assert_eq!(&BigUint::from_bytes_le(&value.to_le_bytes()), &bits);
        prop_assert_eq!(WideInt::parse(width, &format!("0x{bits:x}")), Ok(value.clone()));
        prop_assert_eq!(value.resize_unsigned(other), WideInt::from_le_bytes(other, &bits.to_bytes_le()));
        prop_assert_eq!(value.resize_signed(other), WideInt::from_le_bytes(other, &modulo(number, other).to_bytes_le()));
    }

    #[test]
    fn attributes_keep_their_value_and_read_back(bytes in bytes(), width in 0u32..300, kind in 0usize..3) {
        let signedness = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned][kind];
        let (ctx, ty) = (Context::new(), Type::integer(width, signedness).unwrap());
        let value = WideInt::from_le_bytes(width, &bytes);
        let attr = ctx.wide_integer_attr(ty, value.clone()).unwrap();
        prop_assert_eq!(attr.as_integer(&ctx).map(|found| (found.ty(), found.value())), Some((ty, value)));
        prop_assert_eq!(ctx.parse_attr(attr.display(&ctx).to_string()), Ok(attr));
    }

    #[test]
    fn literals_are_accepted_up_to_the_ends_of_their_range(width in 2u32..200) {
        let (ctx, half) = (Context::new(), BigInt::from(1) << (width - 1));
        let whole: BigInt = &half * 2u8;
        for (prefix, least, beyond) in [("i", -&half, &whole), ("si", -&half, &half), ("ui", BigInt::ZERO, &whole)] {
            let accepts = |value: BigInt| ctx.parse_attr(format!("{value} : {prefix}{width}")).is_ok();
            prop_assert_eq!([&least - 1, least, beyond - 1, beyond.clone()].map(accepts), [false, true, true, false]);
        }
    }
}

#[test]
fn a_built_integer_has_the_range_of_a_parsed_one() {
    let ctx = Context::new();
    let edges = (0..63).flat_map(|bit| [1 << bit, (1 << bit) - 1, -(1 << bit), -(1 << bit) - 1]);
    for value in edges.chain([i64::MIN, i64::MAX]) {
        for ty in ["i1", "si1", "ui1", "i8", "si8", "ui8", "i63", "ui64", "si64", "ui128", "index"]
        {
            let built = ctx.integer_attr(ctx.parse_type(ty).unwrap(), value);
            assert_eq!(
                built.ok(),
                ctx.parse_attr(format!("{value} : {ty}")).ok(),
                "{value} : {ty}"
            );
        }
    }
}
