//! `--pass-pipeline`, the flags that watch passes, and the flags that only `mlir-opt` has.

use crate::opt;

const NESTED: &str = r#"
func.func @outer() { %0 = arith.constant 1 : i8  return }
module @inner {
  memref.global "private" @g : memref<4xf32>
  func.func @f() -> memref<4xf32> {
    %0 = arith.constant 2 : i8
    %1 = memref.get_global @g : memref<4xf32>
    return %1 : memref<4xf32>
  }
  func.func private @unused()
}"#;

/// Which of the two dead constants and the dead symbol a pipeline leaves.
fn left_by(pipeline: &str) -> [bool; 3] {
    let printed = opt(&["--pass-pipeline", pipeline], NESTED).printed();
    ["c1_i8", "c2_i8", "@unused"].map(|name| printed.contains(name))
}

#[test]
fn a_pass_runs_on_the_ops_that_it_is_nested_under() {
    assert_eq!(left_by("builtin.module()"), [true, true, true]);
    assert_eq!(left_by("builtin.module(cse)"), [false, false, true]);
    assert_eq!(left_by("builtin.module(func.func(cse))"), [false, true, true]);
    assert_eq!(
        left_by("any( builtin.module( any( canonicalize{top-down=true} ) , symbol-dce ) )"),
        [true, false, false]
    );
}

#[test]
fn a_faulty_pipeline_says_what_is_wrong() {
    for (pipeline, cause) in [
        ("cse", "wrap the passes in the name of the root op"),
        ("builtin.module(cse", "the `(` after `builtin.module` is not closed"),
        ("builtin.module(cse))", "a `)` closes nothing"),
        ("builtin.module(cse{a)", "a `{` is not closed"),
        ("builtin.module(cse{a})", "`cse`: takes no options"),
        ("builtin.module(cze)", "`cze`: there is no such pass"),
        ("builtin.module(inline)", "mlir-opt has `--inline`, but Ashlar does not"),
        ("func.func(cse)", "is the root, but the pipeline is for `func.func`"),
        ("any(any(memref.global(cse)))", "is not known to be isolated from above"),
    ] {
        let run = opt(&[&format!("-pass-pipeline={pipeline}")], NESTED);
        assert!(run.stdout.is_empty() && run.stderr.contains(cause), "{pipeline}: {}", run.stderr);
    }
}

#[test]
fn the_ir_is_shown_around_each_pass() {
    let flags = [
        "--pass-pipeline=any(func.func(cse))",
        "--mlir-print-ir-before-all",
        "--mlir-print-ir-after-all",
    ];
    let expected = "// -----// IR Dump Before cse //----- //\nfunc.func @outer() {\n  %c1_i8 = arith.constant 1 : i8\n  return\n}\n\n\
                    // -----// IR Dump After cse //----- //\nfunc.func @outer() {\n  return\n}\n\n";
    assert_eq!(opt(&flags, NESTED).stderr, expected);
}

#[test]
fn timing_lists_each_step_once() {
    let report = opt(&["--cse", "--symbol-dce", "--cse", "--mlir-timing"], NESTED).stderr;
    let steps = report.lines().filter_map(|line| Some(line.split_once("%)  ")?.1));
    assert!(steps.eq(["Parser and verifier", "cse", "symbol-dce", "Output", "Total"]), "{report}");
}

#[test]
fn a_flag_of_mlir_opt_is_named_as_such() {
    for (flag, name) in [
        ("--sccp", "sccp"),
        ("-inline=max-iterations=2", "inline"),
        ("-one-shot-bufferize", "one-shot-bufferize"),
    ] {
        let error = opt(&[flag], NESTED).stderr;
        assert!(
            error.starts_with(&format!("error: mlir-opt has `--{name}`, but Ashlar does not")),
            "{error}"
        );
    }
    assert!(opt(&["--canonicalise"], NESTED).stderr.contains("'--canonicalize'"));
}

#[test]
fn what_is_lacking_has_a_way_out() {
    let error = opt(&["--finalize-memref-to-llvm"], NESTED).stderr;
    assert!(error.contains("`--convert-to-llvm` does that"), "{error}");
    for flag in ["--import-llvm", "-import-llvm"] {
        let mut translate = std::process::Command::new(crate::ASHLAR);
        let error = crate::Run::of(translate.args(["translate", flag]), "").stderr;
        assert!(error.starts_with("error: mlir-translate has `--import-llvm`"), "{error}");
    }
}
