//! The `bufferization` dialect.

use crate::support::{print_every_op, refusals};

#[test]
fn every_op_prints_and_reads_back() {
    let text = include_str!("inputs/bufferization.mlir");
    insta::assert_snapshot!(print_every_op(ir_dialects::bufferization::OPS, text));
}

#[test]
fn near_misses_are_refused() {
    let ops = [
        "bufferization.alloc_tensor() : tensor<?xf32>",
        "bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>",
        "bufferization.dealloc (%m : memref<4xf32>) if ()",
        "bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()",
        "arith.constant {bufferization.manual_deallocation} 1 : i32",
        "arith.constant {bufferization.writable} 1 : i32",
    ];
    let on_ops = refusals("%t: tensor<4xf32>, %m: memref<4xf32>", &ops);
    let on_arguments = ["writable = 1", r#"access = "all""#, "buffer_layout = 1", "other"]
        .map(|entry| refusals(&format!("%t: tensor<f32> {{bufferization.{entry}}}"), &[""]));
    insta::assert_snapshot!(on_ops + &on_arguments.concat());
}
