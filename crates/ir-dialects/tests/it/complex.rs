//! The `complex` dialect.

use crate::support::{context, print_every_op, refusals};

#[test]
fn every_op_prints_and_reads_back() {
    let text = include_str!("inputs/complex.mlir");
    insta::assert_snapshot!(print_every_op(ir_dialects::complex::OPS, text));
}

#[test]
fn near_misses_are_refused() {
    let ops = [
        "%0 = complex.bitcast %z : complex<f32> to i32",
        "%0 = complex.bitcast %z : complex<f32> to index",
        "%0 = complex.bitcast %z : complex<f32> to complex<i32>",
        "%0 = complex.constant [1.0, 2.0] : complex<f32>",
        "%0 = complex.constant [1.0] : complex<f64>",
    ];
    insta::assert_snapshot!(refusals("%z: complex<f32>", &ops));
}

/// MLIR reads the bits that it has written here as those of an `f64`, and so as zero.
#[test]
fn an_infinite_part_reads_back() {
    let ctx = context();
    let number = ctx.parse_attr("#complex.number<:f16 0x7FF0000000000000, 1.0>").unwrap();
    let text = number.display(&ctx).to_string();
    assert_eq!(text, "#complex.number<:f16 0x7C00, 1.000000e+00> : complex<f16>");
    assert_eq!(ctx.parse_attr(text), Ok(number));
    assert!(ctx.parse_attr("#complex.number<:i32 1.0, 1.0>").is_err());
}
