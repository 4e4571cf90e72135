//! The `complex` dialect.

use crate::support::{print_every_op, refusals};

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
