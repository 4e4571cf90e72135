//! `.spv` files, in and out.

use std::io::Write;
use std::process::{Command, Stdio};

/// Its binary holds CR and LF, which must stay as they are.
const TEXT: &str = r#"spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Int64], []> {
  spirv.GlobalVariable @"a\0D\0A\1B" bind(1, 13) : !spirv.ptr<!spirv.struct<(f32 [0], !spirv.rtarray<vector<2xf32>, stride=8> [8]), Block>, StorageBuffer>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @main() "None" {
    %0 = spirv.GroupNonUniformElect <Subgroup> : i1
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}
"#;

/// The standard output, or else the standard error.
fn run(args: &[&str], input: impl AsRef<[u8]>) -> Result<Vec<u8>, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ashlar"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8(output.stderr).unwrap())
    }
}

fn binary() -> Vec<u8> {
    run(&["translate", "--serialize-spirv"], TEXT).unwrap()
}

fn text(args: &[&str], input: impl AsRef<[u8]>) -> String {
    String::from_utf8(run(args, input).unwrap()).unwrap()
}

#[test]
fn translate_goes_there_and_back() {
    assert_eq!(text(&["translate", "-deserialize-spirv"], binary()), TEXT);
    assert_eq!(run(&["translate", "-no-implicit-module", "-serialize-spirv"], TEXT), Ok(binary()));
    assert_eq!(
        run(&["translate", "--serialize-spirv"], format!("module {{ {TEXT} }}")),
        Ok(binary())
    );
}

#[test]
fn opt_takes_a_binary_as_it_takes_its_text() {
    for flags in [&["opt"][..], &["opt", "--no-implicit-module", "--split-input-file"]] {
        assert_eq!(text(flags, binary()), text(flags, TEXT));
    }
}

#[test]
fn errors_name_the_word_or_the_op() {
    let errors = [
        run(&["opt"], &binary()[..64]),
        run(&["translate", "--deserialize-spirv"], TEXT),
        run(
            &["translate", "--serialize-spirv"],
            TEXT.replace("spirv.Return", "\"spirv.Newer\"() : () -> ()"),
        ),
    ];
    insta::assert_snapshot!(errors.map(Result::unwrap_err).concat());
}

#[test]
fn requirements_give_words_and_what_is_unneeded() {
    insta::assert_snapshot!(text(&["spirv", "requirements"], binary()));
}

#[test]
fn the_interface_is_listed_and_drawn() {
    insta::assert_snapshot!(text(&["spirv", "interface"], binary()));
    insta::assert_snapshot!("interface_json", text(&["spirv", "interface", "--json"], binary()));
}

#[test]
fn a_binary_holds_one_piece() {
    let flags = ["translate", "--serialize-spirv", "--split-input-file"];
    let error = run(&flags, format!("{TEXT}// -----\n{TEXT}")).unwrap_err();
    assert!(error.contains("a SPIR-V binary holds one module"), "{error}");
}

#[test]
fn what_a_binary_declares_is_its_target() {
    let update = |text: &str| {
        let binary = run(&["translate", "--serialize-spirv"], text).unwrap();
        run(&["opt", "--spirv-update-vce"], binary).map(|it| String::from_utf8(it).unwrap())
    };
    let updated = update(&TEXT.replace("Int64", "Int64, GroupNonUniform")).unwrap();
    assert!(
        updated.contains("[Shader, GroupNonUniform") && !updated.contains("Int64"),
        "{updated}"
    );
    assert!(update(TEXT).unwrap_err().contains("needs the capability GroupNonUniform"));
}
