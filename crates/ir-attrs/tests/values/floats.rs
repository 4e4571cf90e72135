//! Floats, against `rustc_apfloat` and against the definitions of the formats.

use ir_attrs::{Context, Float, FloatFormat};
use num_bigint::BigUint;
use proptest::prelude::*;
use rustc_apfloat::ieee::{
    BFloat, Double, Float8E4M3FN, Float8E5M2, Half, Quad, Single, X87DoubleExtended,
};

/// MLIR's choice of spelling, with the soft-float library's digits.
fn spelling<F: rustc_apfloat::Float>(bits: u128) -> String {
    let value = F::from_bits(bits);
    let (short, long) = (format!("{value:#0$.6}", 0), value.to_string());
    if value.is_finite() && short.parse::<F>().is_ok_and(|back| back.bitwise_eq(value)) {
        short
    } else if value.is_finite() && long.contains('.') {
        long
    } else {
        format!("0x{bits:X}")
    }
}

fn check_printing<F: rustc_apfloat::Float>(value: Float) {
    let text = value.to_string();
    assert_eq!(text, spelling::<F>(value.to_bits()));
    assert_eq!(Float::parse(value.format(), &text), Ok(value));
}

fn check_reading<F: rustc_apfloat::Float>(format: FloatFormat, text: &str) {
    let expected = text.parse::<F>().unwrap().to_bits();
    assert_eq!(Float::parse(format, text).unwrap().to_bits(), expected, "{text} : {format}");
}

fn patterns(format: FloatFormat) -> impl Iterator<Item = Float> {
    (0..1 << format.width()).map(move |bits| Float::from_bits(format, bits))
}

fn formats_up_to(width: u32) -> impl Iterator<Item = FloatFormat> {
    FloatFormat::ALL.iter().copied().filter(move |format| format.width() <= width)
}

#[test]
fn every_pattern_of_the_small_formats_reads_back() {
    for value in formats_up_to(16).flat_map(patterns) {
        assert_eq!(Float::parse(value.format(), &value.to_string()), Ok(value));
        assert!(
            value.is_nan() || Float::from_f64(value.format(), value.to_f64()) == value,
            "{value:?}"
        );
    }
}

#[test]
fn small_formats_print_the_soft_float_digits() {
    patterns(FloatFormat::F8E5M2).for_each(check_printing::<Float8E5M2>);
    patterns(FloatFormat::F8E4M3FN).for_each(check_printing::<Float8E4M3FN>);
    patterns(FloatFormat::F16).step_by(13).for_each(check_printing::<Half>);
    patterns(FloatFormat::BF16).step_by(13).for_each(check_printing::<BFloat>);
}

#[test]
fn small_formats_have_the_ranges_of_their_definitions() {
    use FloatFormat::*;
    // The smallest and largest positive values, and how many NaNs and infinities there are.
    let expected = [
        (F4E2M1FN, 0.5, 6.0, 0, 0),
        (F6E2M3FN, 0.125, 7.5, 0, 0),
        (F6E3M2FN, 0.0625, 28.0, 0, 0),
        (F8E5M2, 2f64.powi(-16), 57344.0, 6, 2),
        (F8E4M3, 2f64.powi(-9), 240.0, 14, 2),
        (F8E4M3FN, 2f64.powi(-9), 448.0, 2, 0),
        (F8E5M2FNUZ, 2f64.powi(-17), 57344.0, 1, 0),
        (F8E4M3FNUZ, 2f64.powi(-10), 240.0, 1, 0),
        (F8E4M3B11FNUZ, 2f64.powi(-13), 30.0, 1, 0),
        (F8E3M4, 2f64.powi(-6), 15.5, 30, 2),
        (F8E8M0FNU, 2f64.powi(-127), 2f64.powi(127), 1, 0),
        (F8E5M3FNU, 2f64.powi(-17), 114_688.0, 1, 0),
    ];
    let found = formats_up_to(8).map(|format| {
        let positive: Vec<_> =
            patterns(format).map(Float::to_f64).filter(|x| x.is_finite() && *x > 0.0).collect();
        assert!(positive.is_sorted_by(|a, b| a < b), "{format}");
        let count = |is: fn(Float) -> bool| patterns(format).filter(|&value| is(value)).count();
        (
            format,
            positive[0],
            positive[positive.len() - 1],
            count(Float::is_nan),
            count(Float::is_infinite),
        )
    });
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn the_unsigned_format_has_a_zero_and_no_negative_number() {
    let bits = |text| Float::parse(FloatFormat::F8E5M3FNU, text).unwrap().to_bits();
    let texts = ["0.0", "-0.0", "1.0", "2.0", "114688.0", "1.0e6", "-1.0", "-1.0e-30"];
    assert_eq!(texts.map(bits), [0, 0, 0x78, 0x80, 0xFE, 0xFF, 0xFF, 0xFF]);
    assert_eq!(crate::reprint("0x80 : f8E5M3FNU"), "2.000000e+00 : f8E5M3FNU");
}

#[test]
fn small_formats_round_to_nearest_with_ties_to_even() {
    for format in formats_up_to(8) {
        let finite: Vec<_> =
            patterns(format).take_while(|x| x.to_f64().is_finite() && !x.is_negative()).collect();
        for pair in finite.windows(2) {
            let middle = (pair[0].to_f64() + pair[1].to_f64()) / 2.0;
            // With no fraction bits, every significand is odd.
            let tie = if pair[0].to_bits() % 2 == 0 && format.precision() > 1 {
                pair[0]
            } else {
                pair[1]
            };
            for (value, expected) in
                [(middle.next_down(), pair[0]), (middle, tie), (middle.next_up(), pair[1])]
            {
                assert_eq!(Float::from_f64(format, value), expected);
                assert_eq!(Float::parse(format, &format!("{value:.200e}")), Ok(expected));
            }
        }
    }
}

#[test]
fn a_digit_far_down_breaks_a_tie() {
    // Half of the smallest `f128`, which has over 11,000 significant digits.
    let half = BigUint::from(5u8).pow(16495);
    let bits = |tail: &str| {
        Float::parse(FloatFormat::F128, &format!("{half}.{tail}e-16495")).unwrap().to_bits()
    };
    assert_eq!((bits("0"), bits(&format!("{}1", "0".repeat(5000)))), (0, 1));
}

#[test]
fn extreme_exponents_saturate() {
    let read = |text: &str| Float::parse(FloatFormat::F64, text).unwrap().to_f64();
    assert_eq!(read("1.0e99999999999999999999999999999999999999999"), f64::INFINITY);
    assert_eq!(read("1.0e-4294967296"), 0.0);
    assert_eq!(read("0.0e4294967296"), 0.0);
    assert_eq!(read(&format!("0.{}25e100001", "0".repeat(100_000))), 2.5);
}

#[test]
fn powers_and_their_neighbours_print_the_soft_float_digits() {
    let tens = (-323..=308).map(|power| format!("1e{power}").parse::<f64>().unwrap());
    for value in tens.chain((-1074..1024).step_by(7).map(|power| f64::from(power).exp2())) {
        let single = value as f32;
        [value.next_down(), value, value.next_up()]
            .map(Float::from)
            .into_iter()
            .for_each(check_printing::<Double>);
        [single.next_down(), single, single.next_up()]
            .map(Float::from)
            .into_iter()
            .for_each(check_printing::<Single>);
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn random_bits_print_the_soft_float_digits(bits: u64) {
        check_printing::<Single>(Float::from_bits(FloatFormat::F32, bits.into()));
        check_printing::<Double>(Float::from_bits(FloatFormat::F64, bits.into()));
    }

    #[test]
    fn short_decimals_print_the_soft_float_digits(digits in 0u64..100_000_000_000, cut in 0u32..11, power in -12..16) {
        let value: f64 = format!("{}e{power}", digits / 10u64.pow(cut)).parse().unwrap();
        check_printing::<Single>((value as f32).into());
        check_printing::<Double>(value.into());
        check_printing::<X87DoubleExtended>(Float::from_f64(FloatFormat::F80, value));
        check_printing::<Quad>(Float::from_f64(FloatFormat::F128, value));
    }

    #[test]
    fn decimals_read_as_the_soft_float_library_reads_them(
        whole in 0u32..1000, fraction: u128, length in 0usize..39, power in -340..320, scale in 1..40,
    ) {
        let text = format!("{whole}.{}e{}", &format!("{fraction:039}")[39 - length..], power / scale);
        let in_place = Context::new().parse_attr(format!("{text} : f32       "));
        prop_assert_eq!(in_place, Ok(Context::new().float_attr(text.parse::<f32>().unwrap())));
        check_reading::<Half>(FloatFormat::F16, &text);
        check_reading::<BFloat>(FloatFormat::BF16, &text);
        check_reading::<Single>(FloatFormat::F32, &text);
        check_reading::<Double>(FloatFormat::F64, &text);
        check_reading::<X87DoubleExtended>(FloatFormat::F80, &text);
        check_reading::<Quad>(FloatFormat::F128, &text);
    }

    #[test]
    fn decimals_around_a_midpoint_read_as_rust_reads_them(bits in 0u32..0x7F7F_FFFF, length in 8usize..120) {
        let middle = (f64::from(f32::from_bits(bits)) + f64::from(f32::from_bits(bits + 1))) / 2.0;
        let text = format!("{middle:.length$e}");
        prop_assert_eq!(Float::parse(FloatFormat::F32, &text), Ok(text.parse::<f32>().unwrap().into()));
    }

    #[test]
    fn narrowing_agrees_with_the_hardware(bits: u64, exponent in 850u64..1170) {
        let value = f64::from_bits(bits & !(0x7FF << 52) | exponent << 52);
        prop_assert_eq!(Float::from(value).to_f32().to_bits(), (value as f32).to_bits());
    }

    #[test]
    fn attributes_keep_every_bit(format in prop::sample::select(FloatFormat::ALL), bits: u128, zeros in 0..128) {
        let (ctx, value) = (Context::new(), Float::from_bits(format, bits << zeros));
        let attr = ctx.float_attr(value);
        prop_assert_eq!(attr.as_float(&ctx), Some(value));
        prop_assert_eq!(ctx.parse_attr(attr.display(&ctx).to_string()), Ok(attr));
    }
}
