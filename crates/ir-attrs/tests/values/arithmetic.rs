//! Arithmetic against the host's, and on wide integers against narrow ones.

use ir_attrs::{Float, FloatFormat, Rounding, WideInt};
use proptest::prelude::*;

fn doubles() -> impl Strategy<Value = f64> {
    let halves = (-9..9).prop_map(|halves| f64::from(halves) / 2.0);
    prop_oneof![any::<u64>().prop_map(f64::from_bits), prop::num::f64::ANY, halves, -9.0..9.0]
}

fn is_same(ours: Float, host: impl Into<Float>) -> bool {
    let host = host.into();
    ours == host || (ours.is_nan() && host.is_nan())
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn floats_agree_with_the_host(a in doubles(), b in doubles(), c in doubles(), n: i128) {
        let [x, y, z] = [a, b, c].map(Float::from);
        let pairs = [
            (x + y, a + b), (x - y, a - b), (x * y, a * b), (x / y, a / b), (x % y, a % b),
            (-x, -a), (x.abs(), a.abs()), (x.sqrt(), a.sqrt()), (x.mul_add(y, z), a.mul_add(b, c)),
            (x.round(Rounding::Down), a.floor()), (x.round(Rounding::Up), a.ceil()),
            (x.round(Rounding::TowardZero), a.trunc()), (x.round(Rounding::NearestAway), a.round()),
            (x.round(Rounding::NearestEven), a.round_ties_even()),
            (Float::from_signed(FloatFormat::F64, &WideInt::from_i128(128, n)), n as f64),
            (Float::from_unsigned(FloatFormat::F64, &WideInt::from_i128(128, n)), n as u128 as f64),
        ];
        for (index, (ours, host)) in pairs.into_iter().enumerate() {
            prop_assert!(is_same(ours, host), "operation {index}: {ours:?}, not {host}");
        }
        prop_assert_eq!(x.compare(y), a.partial_cmp(&b));
        let whole = (a > -129.0 && a < 128.0).then_some(a as i64);
        prop_assert_eq!(x.to_signed(8).and_then(|it| it.to_i64()), whole);
        let (a, b) = (a as f32, b as f32);
        prop_assert!(is_same(Float::from(a) / Float::from(b), a / b));
    }

    /// Moved to the top of a wider integer, a byte overflows just as it does alone.
    #[test]
    fn integers_agree_with_the_host(a: i8, b: i8, width in prop::sample::select(vec![8, 64, 127, 128, 200])) {
        let low = |value: i8| WideInt::from_i64(width, value.into());
        let top = |value: i8| low(value).shift_left(width - 8);
        let (ua, ub, x, y) = (a as u8, b as u8, top(a), top(b));
        let unsigned = |value: Option<u8>| value.map(|value| top(value as i8));
        let low_unsigned = |value: u8| WideInt::from_u64(width, value.into());
        prop_assert_eq!(x.wrapping_add(&y), top(a.wrapping_add(b)));
        prop_assert_eq!(x.wrapping_mul(&low(b)), top(a.wrapping_mul(b)));
        prop_assert_eq!(x.checked_sub_signed(&y), a.checked_sub(b).map(top));
        prop_assert_eq!(x.checked_mul_signed(&low(b)), a.checked_mul(b).map(top));
        prop_assert_eq!(x.checked_add_unsigned(&y), unsigned(ua.checked_add(ub)));
        prop_assert_eq!(x.checked_sub_unsigned(&y), unsigned(ua.checked_sub(ub)));
        prop_assert_eq!(x.checked_rem_unsigned(&y), unsigned(ua.checked_rem(ub)));
        prop_assert_eq!(x.checked_div_unsigned(&y), ua.checked_div(ub).map(low_unsigned));
        if let Some(quotient) = a.checked_div(b) {
            prop_assert_eq!(x.checked_div_signed(&y), Some(low(quotient)));
            let exact = f64::from(a) / f64::from(b);
            prop_assert_eq!(x.checked_floor_div_signed(&y), Some(low(exact.floor() as i8)));
            prop_assert_eq!(x.checked_ceil_div_signed(&y), Some(low(exact.ceil() as i8)));
        }
        prop_assert_eq!((&x & &y, &x | &y, &x ^ &y), (top(a & b), top(a | b), top(a ^ b)));
        prop_assert_eq!((x.cmp_signed(&y), x.cmp_unsigned(&y)), (a.cmp(&b), ua.cmp(&ub)));
        prop_assert_eq!(x.shift_right_signed(width - 8), low(a));
        prop_assert_eq!(x.shift_right_unsigned(width - 8), low_unsigned(ua));
        prop_assert_eq!((x.count_ones(), x.leading_zeros().min(8)), (a.count_ones(), a.leading_zeros()));
    }
}
