//! `--no-verify`.

use ashlar::PASSES;

use crate::opt;

const LONG_NAME: &str = "-mlir-very-unsafe-disable-verifier-on-parsing";

/// The load lacks its index and its result.
const BAD_LOAD: &str = r#"func.func @f(%m: memref<4xi4>) {
  %dead = memref.alloc() : memref<2xf32>
  "memref.load"(%m) : (memref<4xi4>) -> ()
  return
}"#;

const USE_BEFORE_DEFINITION: &str = r#"func.func @f() {
  %0 = memref.cast %0 : memref<f32> to memref<f32>
  return
}"#;

#[test]
fn invalid_ir_comes_through_in_generic_form() {
    for input in [BAD_LOAD, USE_BEFORE_DEFINITION] {
        opt(&[], input).error();
        opt(&["--no-verify", &format!("{LONG_NAME}=false")], input).error();
        let printed = opt(&["--no-verify"], input).printed();
        assert!(printed.starts_with("\"builtin.module\"() ({"), "{printed}");
        assert_eq!(opt(&[LONG_NAME], &printed).printed(), printed);
        assert!(opt(&["--no-verify", "--print-op-stats"], input).stderr.contains("func.return"));
    }
}

#[test]
fn valid_ir_prints_as_ever() {
    let input = "func.func @f() { return }";
    assert_eq!(opt(&["--no-verify"], input).printed(), opt(&[], input).printed());
}

#[test]
fn passes_go_around_invalid_ops() {
    let run = opt(&["--no-verify", "--erase-dead-allocs"], BAD_LOAD);
    assert!(
        run.stderr.ends_with("so every `memref.load` is kept as written and not checked\n"),
        "{}",
        run.stderr
    );
    insta::assert_snapshot!(run.stdout, @r#"
    module {
      func.func @f(%arg0: memref<4xi4>) {
        "memref.load"(%arg0) : (memref<4xi4>) -> ()
        return
      }
    }
    "#);
    for pass in PASSES {
        let flags = ["--no-verify", &format!("--{}", pass.name)];
        assert!(matches!(opt(&flags, BAD_LOAD).status, Some(0 | 1)), "{}", pass.name);
        assert!(opt(&flags, USE_BEFORE_DEFINITION).error().contains("can only be printed"));
    }
}
