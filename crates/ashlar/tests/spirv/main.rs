//! `ashlar spirv` and `ashlar translate`, from the outside.

mod binaries;

use std::io::Write;
use std::process::{Command, Stdio};

/// It is valid only up to 1.3, has an op that needs 1.4, and has one from a later MLIR.
const MODULE: &str = r#"spirv.module Logical GLSL450 requires #spirv.vce<v1.2, [Shader, Int64], []> {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Private>
  spirv.func @main() "None" {
    %g = spirv.mlir.addressof @g : !spirv.ptr<f32, Private>
    spirv.CopyMemory "Private" %g, "Private" %g ["Volatile"], ["Volatile"] : f32
    "spirv.Newer"() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
}"#;

fn requirements(flags: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ashlar"));
    command.args(["spirv", "requirements"]).args(flags);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(MODULE.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn the_table_shows_a_conflict_and_what_is_presumed() {
    insta::assert_snapshot!(requirements(&[]));
}

#[test]
fn the_json_shows_them_too() {
    let json: serde_json::Value = serde_json::from_str(&requirements(&["--json"])).unwrap();
    let module = &json[0];
    assert_eq!([&module["version"], &module["version_limit"]["version"]], ["v1.4", "v1.3"]);
    assert_eq!(module["not_understood"], serde_json::json!({ "op": "spirv.Newer", "line": 6 }));
    let presumed = module["needs"].as_array().unwrap().iter().filter(|it| it["presumed"] == true);
    assert_eq!(Vec::from_iter(presumed.map(|need| &need["name"])), ["Int64"]);
}
