//! Generic text of other releases of MLIR, in which known ops and values have another form.

use crate::opt;

const ARGUMENTS: &str = "%arg0: i32, %arg1: i16, %arg2: f32, %arg3: !llvm.ptr, %arg4: vector<4xi1>, %arg5: vector<4xf32>";
const HINT: &str = "if another release of MLIR wrote this, --no-verify reads it\n";

/// Each is a sign of another release, besides being invalid in this one.
const TELLING: &[&str] = &[
    r#""llvm.call"(%arg0) <{callee = @f}> : (i32) -> ()"#,
    r#""llvm.intr.masked.store"(%arg5, %arg3, %arg4) <{alignment = 4 : i64}> : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()"#,
    r#"%0 = "rocdl.make.buffer.rsrc"(%arg3, %arg1, %arg0, %arg0) : (!llvm.ptr, i16, i32, i32) -> !llvm.ptr<7>"#,
    r#"%0 = "nvvm.shfl.sync"(%arg0, %arg2, %arg0, %arg0) <{kind = #nvvm.shfl_kind<bfly>}> : (i32, f32, i32, i32) -> f32"#,
    r#""rocdl.sched.barrier"() <{mask = #rocdl.sched_group_mask<none>}> : () -> ()"#,
    r#""omp.target_data"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> ()"#,
];

/// These could be anybody's mistake.
const DOUBTFUL: &[&str] = &[
    r#"%0 = "tensor.empty"(%arg0) : (i32) -> tensor<2xf32>"#,
    r#""my.op"() {a = #llvm.memory_effects<other = none>} : () -> ()"#,
    r#""omp.target_data"() <{operandSegmentSizes = array<i32: 0, 1>}> : () -> ()"#,
    r#""omp.target_data"() <{operandSegmentSizes = array<i8: 0, 0>}> : () -> ()"#,
];

const SIGNS: &[&str] = &[
    r#""hal.fence"() : () -> ()"#,
    r#""tensor.of_tomorrow"() : () -> ()"#,
    r#""my.op"() {a = #gpu.of_tomorrow<1>} : () -> ()"#,
];

fn in_function(ops: &str) -> String {
    format!("func.func @f({ARGUMENTS}) {{\n{ops}\nreturn\n}}")
}

#[test]
fn a_telling_op_is_kept_with_a_warning() {
    for op in TELLING {
        let run = opt(&[], in_function(op));
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        assert!(run.stderr.contains("kept as written"), "{}", run.stderr);
        assert!(run.stdout.contains(op), "{}", run.stdout);
        assert_eq!(opt(&[], &run.stdout).stdout, run.stdout);
    }
}

#[test]
fn a_doubtful_op_needs_a_sign_or_the_flag() {
    for op in DOUBTFUL {
        assert!(opt(&[], in_function(op)).error().ends_with(HINT), "{op}");
        assert!(opt(&["--no-verify"], in_function(op)).printed().contains(op));
        for sign in SIGNS {
            let run = opt(&[], in_function(&format!("{op}\n{sign}")));
            assert!(run.stdout.contains(op) && run.stderr.contains("kept as written"), "{run:?}");
        }
    }
}

#[test]
fn an_unused_alias_is_no_sign_as_the_output_would_lack_it() {
    for op in DOUBTFUL {
        let text = format!("#unused = #gpu.of_tomorrow<1>\n{}", in_function(op));
        assert!(opt(&[], text).error().ends_with(HINT), "{op}");
    }
}

#[test]
fn resources_keep_their_keys() {
    let user = r#""hal.use"() {r = dense_resource<blob> : tensor<1xi8>} : () -> ()"#;
    let section = r#"{-# dialect_resources: { builtin: { blob: "0x0100000007" } } #-}"#;
    for op in DOUBTFUL {
        let printed = opt(&[], format!("{}\n{user}\n{section}", in_function(op))).stdout;
        assert!(printed.contains(user) && printed.contains(r#"blob: "0x0100000007""#), "{printed}");
    }
}

#[test]
fn no_sign_excuses_custom_syntax_or_a_host_dialect() {
    for op in [
        "%0 = tensor.empty() : tensor<?xf32>",
        r#"%0 = "arith.addi"(%arg0, %arg2) : (i32, f32) -> i32"#,
        r#""cf.cond_br"() <{operandSegmentSizes = array<i32: 0>}> : () -> ()"#,
    ] {
        let error = opt(&[], in_function(&format!("{}\n{op}", SIGNS.join("\n")))).error();
        assert!(!error.contains("--no-verify"), "{error}");
    }
}
