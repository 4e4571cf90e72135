//! The hand-written syntax of `tosa`, `acc`, `omp` and the GPU vendors' dialects.

use ir_ops::PrintOptions;

use crate::support::{context, print, read, refusals};

/// Each is as MLIR 22 prints it.
const INPUTS: [&str; 4] = [
    include_str!("../inputs/tosa.mlir"),
    include_str!("../inputs/acc.mlir"),
    include_str!("../inputs/omp.mlir"),
    include_str!("../inputs/gpu_targets.mlir"),
];

const ARGUMENTS: &str = "%i: i32, %x: index, %t: tensor<4xf32>, %p: !llvm.ptr, %r: vector<4xi32>";

fn generic(text: &str) -> String {
    let mut options = PrintOptions::default();
    options.generic = true;
    read(&context(), text).unwrap().print(&options).unwrap()
}

fn custom(text: &str) -> String {
    print(&read(&context(), text).unwrap())
}

fn in_function(op: &str) -> String {
    let devices = "#nv = #acc.device_type<nvidia>\n#all = #acc.device_type<none>";
    format!("{devices}\nfunc.func @f({ARGUMENTS}) {{\n{op}\nreturn\n}}")
}

#[test]
fn text_prints_as_it_is_read_and_from_its_generic_form() {
    for input in INPUTS {
        assert_eq!(custom(input), input);
        assert_eq!(custom(&generic(input)), input);
    }
}

/// MLIR's syntax drops a part of each, or cannot read it back.
#[test]
fn custom_syntax_loses_nothing() {
    for op in [
        r#"%0 = "tosa.maximum"(%t, %t) {"a b" = 1} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>"#,
        r#"%0 = "tosa.maximum"(%t, %t) {z = #tosa.nan_mode<IGNORE>} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>"#,
        r#""acc.serial"(%i) <{asyncOnly = [#nv], asyncOperandsDeviceType = [#all], operandSegmentSizes = array<i32: 1, 0, 0, 0, 0, 0, 0, 0>}> ({ acc.yield }) : (i32) -> ()"#,
        r#""acc.serial"(%i) <{operandSegmentSizes = array<i32: 1, 0, 0, 0, 0, 0, 0, 0>}> ({ acc.yield }) : (i32) -> ()"#,
        r#""acc.serial"() <{waitOnly = [#nv]}> ({ acc.yield }) : () -> ()"#,
        r#""acc.serial"() <{asyncOnly = [], waitOnly = []}> ({ acc.yield }) : () -> ()"#,
        r#""acc.loop"() ({ ^bb0(%a: i32): acc.yield }) : () -> ()"#,
        r#""acc.wait"(%i) <{async, operandSegmentSizes = array<i32: 0, 1, 0, 0>}> : (i32) -> ()"#,
        r#""omp.parallel"() <{private_needs_barrier}> ({ omp.terminator }) : () -> ()"#,
        r#""omp.parallel"() ({ ^bb0(%a: i32): omp.terminator }) : () -> ()"#,
        r#""omp.wsloop"() <{schedule_simd}> ({ omp.loop_nest (%a) : i32 = (%i) to (%i) step (%i) { omp.yield } {mark} }) : () -> ()"#,
        r#""omp.distribute"() <{order_mod = #omp<order_mod reproducible>}> ({ omp.terminator }) : () -> ()"#,
        r#""omp.atomic.write"(%p, %i) <{hint = 64}> : (!llvm.ptr, i32) -> ()"#,
        r#"%0 = "rocdl.raw.buffer.load"(%r, %i, %i, %i) {mark} : (vector<4xi32>, i32, i32, i32) -> f32"#,
        r#"%0 = "rocdl.raw.buffer.load"(%i, %i, %i, %i) : (i32, i32, i32, i32) -> f32"#,
    ] {
        let text = in_function(op);
        assert_eq!(generic(&custom(&text)), generic(&text), "{op}");
    }
}

#[test]
fn faulty_syntax_is_refused() {
    insta::assert_snapshot!(refusals(
        ARGUMENTS,
        &[
            "%0 = tosa.maximum %t, %t {nan_mode = IGNORED} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>",
            "%0 = tosa.maximum %t, %t {a = 1, a = 2} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>",
            "tosa.variable @v : tensor<*xf32>",
            "tosa.while_loop (%a = %t) : () -> () {} do {}",
            "%0 = acc.copyin varPtr(%p : !llvm.ptr) -> !llvm.ptr",
            "acc.loop combined(teams) { acc.yield }",
            "acc.loop gang({%i : i32}) { acc.yield }",
            "acc.loop control(%a : i32) = (%i, %i : i32, i32) to (%i : i32) step (%i : i32) {}",
            "omp.parallel private(@a %p -> %a, @a %p -> %b : !llvm.ptr) {}",
            "%0 = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(too) capture(This) -> !llvm.ptr",
            "omp.loop_nest (%a, %b) : i32 = (%i) to (%i) step (%i) {}",
            "%0 = nvvm.mma.sync A[%i] B[%i] C[%i] : (i32, i32, i32) -> !llvm.struct<(i32)>",
            "%0 = amdgpu.mfma 16x16 %i * %i + %i blgp = none : i32, i32, i32",
        ]
    ));
}
