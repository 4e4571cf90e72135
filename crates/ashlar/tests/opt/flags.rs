//! Flags mean what they mean to `mlir-opt`. The expected texts are its output.

use std::process::Command;

use crate::{ASHLAR, ONE_OP, ONE_OP_PRINTED, Run, opt};

const GENERIC: &str = "\"builtin.module\"() ({\n  \"my.op\"() : () -> ()\n}) : () -> ()\n\n";

#[test]
fn standard_input_is_the_default() {
    for args in [
        &[][..],
        &["-"],
        &["-", "-o", "-"],
        &["--allow-unregistered-dialect", "--mlir-disable-threading"],
    ] {
        assert_eq!(opt(args, ONE_OP).printed(), ONE_OP_PRINTED);
    }
}

#[test]
fn llvm_spellings_are_read() {
    for flag in ["--mlir-print-op-generic", "-mlir-print-op-generic", "-mlir-print-op-generic=true"]
    {
        assert_eq!(opt(&[flag, flag], ONE_OP).printed(), GENERIC);
    }
    assert_eq!(opt(&["--mlir-print-op-generic=0"], ONE_OP).printed(), ONE_OP_PRINTED);
}

#[test]
fn the_last_use_of_a_switch_wins() {
    let (on, off) = ("--mlir-print-op-generic", "-mlir-print-op-generic=false");
    assert_eq!(opt(&[on, "-mlir-print-op-generic=1", off], ONE_OP).printed(), ONE_OP_PRINTED);
    assert_eq!(opt(&[on, off, "--mlir-print-op-generic="], ONE_OP).printed(), GENERIC);
}

#[test]
fn a_dialect_is_loaded_wherever_its_flag_stands() {
    let flag = "--load-dialect";
    for args in [
        &[flag, "first.json", "opt", flag, "second.json"][..],
        &["opt", flag, "first.json", flag, "second.json"],
        &["spirv", flag, "first.json", "requirements", "-", flag, "second.json"],
        &["spirv", "requirements", "-", flag, "first.json"],
    ] {
        let error = Run::of(Command::new(ASHLAR).args(args), ONE_OP).error();
        assert!(error.contains("cannot read first.json"), "{args:?}: {error}");
    }
}

#[test]
fn an_empty_marker_still_splits() {
    let input = format!("{ONE_OP}// -----\n{ONE_OP}");
    let run = opt(&["--split-input-file=CUT", "--split-input-file="], &input);
    assert_eq!(run.printed(), format!("{ONE_OP_PRINTED}// -----\n{ONE_OP_PRINTED}"));
    let run = opt(&["--split-input-file", "--output-split-marker="], &input);
    assert_eq!(run.printed(), format!("{ONE_OP_PRINTED}\n{ONE_OP_PRINTED}"));
}

#[test]
fn constants_are_elided_or_printed_in_hex() {
    let input = "\"my.op\"() {a = dense<[1, 2, 3]> : tensor<3xi8>} : () -> ()";
    for (args, value) in [
        (&["--mlir-elide-elementsattrs-if-larger=2"][..], "dense_resource<__elided__>"),
        (&["-mlir-elide-elementsattrs-if-larger", "3"], "dense<[1, 2, 3]>"),
        (&["--mlir-print-elementsattrs-with-hex-if-larger=2"], "dense<\"0x010203\">"),
        (&["--mlir-print-elementsattrs-with-hex-if-larger", "-1"], "dense<[1, 2, 3]>"),
    ] {
        let expected =
            format!("module {{\n  \"my.op\"() {{a = {value} : tensor<3xi8>}} : () -> ()\n}}\n\n");
        assert_eq!(opt(args, input).printed(), expected);
    }
}

#[test]
fn one_op_may_stand_without_a_module() {
    assert_eq!(opt(&["--no-implicit-module"], ONE_OP).printed(), format!("{ONE_OP}\n"));
    opt(&["--no-implicit-module"], ONE_OP.repeat(2)).error();
}

#[test]
fn pieces_are_located_in_the_whole_file_and_fail_alone() {
    let input = format!("{ONE_OP}// -----\n\"my.use\"(%x) : (i1) -> ()\n// -----\n  {ONE_OP}");
    let run =
        opt(&["--split-input-file", "--mlir-print-debuginfo", "--mlir-print-local-scope"], input);
    let piece = |op, module| {
        format!(
            "module {{\n  \"my.op\"() : () -> () loc(\"<stdin>\":{op})\n}} loc(\"<stdin>\":{module})\n"
        )
    };
    assert_eq!(
        run.stdout,
        format!("{}// -----\n// -----\n{}", piece("1:1", "0:0"), piece("5:3", "4:9"))
    );
    assert!(run.stderr.starts_with("<stdin>:3:10: error: "), "{}", run.stderr);
    assert_eq!(run.status, Some(1));
}

#[test]
fn markers_can_be_chosen() {
    let run = opt(
        &["--split-input-file=CUT", "--output-split-marker=// cut"],
        format!("{ONE_OP}CUT{ONE_OP}"),
    );
    assert_eq!(run.printed(), format!("{ONE_OP_PRINTED}// cut\n{ONE_OP_PRINTED}"));
}

#[test]
fn legacy_syntax_is_read_only_on_request() {
    let input = "\"my.op\"() {a: 1} : () -> ()";
    assert!(opt(&[], input).error().contains("--legacy-syntax"));
    assert!(opt(&["--legacy-syntax"], input).printed().contains("{a = 1 : i64}"));
}

#[test]
fn help_has_an_example_of_each_command() {
    let ashlar = |args: &[&str]| Run::of(Command::new(ASHLAR).args(args), "").printed();
    for name in ["opt", "layout", "datalayout", "memref", "spirv", "completions"] {
        assert!(ashlar(&["--help"]).contains(&format!("\n  ashlar {name} ")), "{name}");
    }
    assert_eq!(ashlar(&["--version"]), format!("ashlar {}\n", env!("CARGO_PKG_VERSION")));
    assert!(ashlar(&["completions", "bash"]).contains("--mlir-print-op-generic"));
}

#[test]
fn a_limit_of_the_printer_is_not_blamed_on_the_output() {
    let double = |n: usize| format!("#l{} = loc(callsite(#l{n} at #l{n}))\n", n + 1);
    let aliases: String = (0..30).map(double).collect();
    let input = format!("#l0 = loc(unknown)\n{aliases}\"a.b\"() {{at = #l30}} : () -> ()");
    let error = opt(&["--mlir-print-local-scope"], &input).error();
    assert!(error.starts_with("ashlar: error: the expanded value exceeds"), "{error}");
    assert!(error.contains("--max-expanded-size sets this limit"), "{error}");
}
