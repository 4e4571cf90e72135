//! The `chlo` dialect.

use crate::support::{print_every_op, refusals};

#[test]
fn every_op_prints_and_reads_back() {
    let text = include_str!("inputs/chlo.mlir");
    insta::assert_snapshot!(print_every_op(ir_dialects::chlo::OPS, text));
}

#[test]
fn near_misses_are_refused() {
    let ops = [
        "chlo.erf %n : tensor<3xi32> -> tensor<3xi32>",
        "chlo.zeta %v, %v : tensor<4xf32>, tensor<4xf32> -> tensor<4xf64>",
        "chlo.broadcast_add %v, %m : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<4xf32>",
        "chlo.broadcast_add %v, %n : (tensor<4xf32>, tensor<3xi32>) -> tensor<4xf32>",
        "chlo.top_k(%v, k = 5) : tensor<4xf32> -> (tensor<5xf32>, tensor<5xi32>)",
        r#""chlo.ragged_dot"(%m, %v, %n) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [0]>}> : (tensor<2x4xf32>, tensor<4xf32>, tensor<3xi32>) -> tensor<2xf32>"#,
        "chlo.scan(%m) inits () dimension=1 { ^bb0(%x: tensor<4xf32>): stablehlo.return } : (tensor<2x4xf32>) -> ()",
    ];
    let arguments = "%v: tensor<4xf32>, %m: tensor<2x4xf32>, %n: tensor<3xi32>";
    insta::assert_snapshot!(refusals(arguments, &ops));
}
