//! `--load-dialect`.

use std::process::Command;

use tempfile::NamedTempFile;

use crate::{ASHLAR, Run, opt};

/// A file with the op `toy.NAME`, whose verifier is in C++, and the type `!toy.token`.
fn definitions(name: &str, format: &str) -> NamedTempFile {
    let json = format!(
        r#"{{"!instanceof": {{"Op": ["Op"], "AttrOrTypeDef": ["Token"]}}, "Toy": {{"name": "toy"}},
        "Token": {{"!superclasses": ["AttrOrTypeDef", "TypeDef"], "dialect": {{"def": "Toy"}}, "mnemonic": "token"}},
        "Op": {{"opDialect": {{"def": "Toy"}}, "opName": "{name}", "assemblyFormat": "{format}", "hasVerifier": 1}}}}"#
    );
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, json).unwrap();
    file
}

fn flag(file: &NamedTempFile) -> String {
    format!("--load-dialect={}", file.path().display())
}

#[test]
fn files_add_up_and_say_once_what_they_lack() {
    let files = [definitions("go", "`now` attr-dict"), definitions("stop", "attr-dict")];
    let flags = [&*flag(&files[0]), &flag(&files[1]), "--split-input-file"];
    let run = opt(&flags, "toy.go now\n// -----\n\"toy.stop\"() : () -> ()");
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    assert!(run.stdout.contains("  toy.go now\n") && run.stdout.contains("  toy.stop\n"));
    let notes: Vec<_> = run.stderr.lines().filter_map(|line| line.split_once("note: ")).collect();
    let expected =
        ["go", "stop"].map(|op| format!("the C++ verifiers of these are not run: `toy.{op}`"));
    assert!(notes.iter().map(|note| note.1).eq(&expected), "{notes:?}");
}

#[test]
fn two_definitions_of_one_op_fail_on_any_command() {
    let files = [definitions("go", "`now` attr-dict"), definitions("go", "attr-dict")];
    let args = ["memref", "memref<2xi8>", &flag(&files[0]), &flag(&files[1])];
    let error = Run::of(Command::new(ASHLAR).args(args), "").error();
    let expected =
        format!("{}: error: `toy.go` has another definition already\n", files[1].path().display());
    assert!(error.ends_with(&expected), "{error}");
}
