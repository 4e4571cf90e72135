//! Bytecode in and out.

use std::fs;
use std::process::Command;

use crate::{ASHLAR, Run, opt};

const WITH_RESOURCE: &str = r#"%0 = arith.constant dense_resource<k> : tensor<2xi8>
{-# dialect_resources: {builtin: {k: "0x010000000D0A"}} #-}"#;

fn bytecode(flags: &[&str], text: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    opt(&[&["--emit-bytecode", "-o", file.path().to_str().unwrap()], flags].concat(), text)
        .printed();
    fs::read(file.path()).unwrap()
}

#[test]
fn every_version_is_recognised_and_keeps_bytes_that_look_like_line_ends() {
    for version in 0..=6u8 {
        let bytes = bytecode(&[&format!("-emit-bytecode-version={version}")], WITH_RESOURCE);
        assert_eq!(bytes[4], version << 1 | 1);
        assert_eq!(
            opt(&["--split-input-file"], bytes).printed(),
            opt(&[], WITH_RESOURCE).printed()
        );
    }
}

#[test]
fn a_version_needs_the_flag_and_must_exist() {
    assert_eq!(opt(&["--emit-bytecode-version=5"], "").status, Some(2));
    assert_eq!(opt(&["--emit-bytecode", "--emit-bytecode-version=7"], "").status, Some(2));
}

#[test]
fn resources_can_be_left_out() {
    let elided =
        opt(&[], bytecode(&["--elide-resource-data-from-bytecode"], WITH_RESOURCE)).printed();
    assert!(elided.contains("dense_resource<k>") && !elided.contains("0D0A"), "{elided}");
    for (limit, is_kept) in [(15, false), (16, true)] {
        let flag = format!("--mlir-elide-resource-strings-if-larger={limit}");
        assert_eq!(opt(&[&flag], WITH_RESOURCE).printed().contains("0D0A"), is_kept);
    }
}

#[test]
fn errors_have_a_byte_offset_or_the_location_of_their_op() {
    let invalid = "%0 = \"arith.constant\"() <{value = 1}> : () -> i8 loc(\"model.py\":3:7)";
    let unknown = "\"my.op\"() <{size = 1}> : () -> ()";
    let errors = [
        opt(&[], &bytecode(&[], WITH_RESOURCE)[..60]),
        opt(&[], bytecode(&["--no-verify"], invalid)),
        opt(&["--emit-bytecode", "--emit-bytecode-version=4"], unknown),
    ];
    insta::assert_snapshot!(errors.map(Run::error).concat());
}

#[test]
fn a_pass_goes_around_a_faulty_op() {
    let bytes = bytecode(&["--no-verify"], "%0 = \"arith.constant\"() <{value = 1}> : () -> i8");
    let run = opt(&["--no-verify", "--flatten-memref"], bytes);
    assert!(run.stdout.contains("\"arith.constant\"() <{value = 1 : i64}>"), "{run:?}");
}

#[test]
fn other_commands_read_it() {
    let bytes = bytecode(&[], "module attributes {llvm.data_layout = \"e-A5\"} {}");
    let mut export = Command::new(ASHLAR);
    assert_eq!(Run::of(export.args(["datalayout", "export", "-"]), bytes).printed(), "e-A5\n");
}

#[test]
fn booleans_in_hex_keep_their_spelling() {
    let constant = |op: &str, hex: String| {
        format!(
            "\"{op}\"() {{value = dense<\"0x{hex}\"> : tensor<128xi1>}} : () -> tensor<128xi1>\n"
        )
    };
    for op in ["stablehlo.constant", "arith.constant"] {
        let (packed, unpacked) = (constant(op, "B6".repeat(16)), constant(op, "0001".repeat(64)));
        for text in [packed.clone() + &unpacked, packed, unpacked] {
            assert_eq!(opt(&[], bytecode(&[], &text)).printed(), opt(&[], &text).printed());
        }
    }
}

#[test]
fn a_file_holds_one_piece() {
    let error =
        opt(&["--split-input-file", "--emit-bytecode"], "module {}\n// -----\nmodule {}").error();
    assert!(error.contains("<stdin>:2:9") && error.contains("holds one module"), "{error}");
    assert_eq!(bytecode(&["--split-input-file"], "module {}"), bytecode(&[], "module {}"));
}
