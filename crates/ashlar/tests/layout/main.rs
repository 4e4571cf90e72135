//! `ashlar layout`, `ashlar datalayout` and `--test-data-layout-query` from the outside.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// The exit status, the standard output and the standard error.
fn ashlar(args: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ashlar"));
    command.args(args).env("NO_COLOR", "1");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

#[track_caller]
fn printed(args: &[&str], input: &str) -> String {
    let (status, stdout, stderr) = ashlar(args, input);
    assert_eq!((status, &*stderr), (0, ""));
    stdout
}

fn objects(args: &[&str], input: &str) -> Value {
    serde_json::from_str(&printed(&[&["layout", "--json"], args].concat(), input)).unwrap()
}

#[test]
fn the_table_draws_each_struct() {
    let types = [
        "i36",
        "vector<[4]xf32>",
        "!llvm.struct<(i8, f80, i24)>",
        "!llvm.struct<(i1, array<1000 x i32>, struct<()>, i16)>",
    ];
    insta::assert_snapshot!(printed(
        &[&["layout", "--target", "x86_64-linux-gnu"][..], &types].concat(),
        ""
    ));
}

#[test]
fn json_has_an_object_for_each_type() {
    let named = r#"!llvm.struct<"a\22\0A", (i8, i64)>"#;
    let found =
        objects(&["--datalayout", "target datalayout = \"e-i64:64\"", named, "vector<[2]xi1>"], "");
    let expected = json!([
        {"type": named, "size_bits": 128, "store_size": 16, "alloc_size": 16, "abi_align": 8,
         "preferred_align": 8, "offsets": [0, 8]},
        {"type": "vector<[2]xi1>", "size_bits": 2, "store_size": 1, "alloc_size": 1, "abi_align": 1,
         "preferred_align": 1, "scalable": true},
    ]);
    assert_eq!(found, expected);
}

#[test]
fn a_spec_answers_as_dlti_and_a_string_as_llvm() {
    let module = printed(&["datalayout", "import", "x86_64-unknown-linux-gnu"], "");
    assert_eq!(objects(&["--spec", "-", "vector<32xi1>"], &module)[0]["alloc_size"], 32);
    assert_eq!(
        objects(&["--target", "x86_64-unknown-linux-gnu", "vector<32xi1>"], "")[0]["alloc_size"],
        4
    );
    let bare = "// A comment.\n#dlti.dl_spec<index = 16>\n";
    assert_eq!(
        objects(&["--spec", "-", "!llvm.struct<(i8, index)>"], bare)[0]["offsets"],
        json!([0, 2])
    );
}

#[test]
fn a_module_with_no_spec_answers_for_its_string_or_its_triple() {
    let bits = |attributes: &str| {
        let module = format!("module attributes {{{attributes}}} {{}}");
        objects(&["--spec", "-", "!llvm.ptr"], &module)[0]["size_bits"].clone()
    };
    assert_eq!(bits(r#"llvm.data_layout = "e-p:32:32-i64:64", llvm.target_triple = "avr""#), 32);
    assert_eq!(bits(r#"llvm.target_triple = "avr""#), 16);
    assert_eq!(bits(r#"llvm.target_triple = """#), 64);
    assert_eq!(bits(r#"dlti.dl_spec = #dlti.dl_spec<>, llvm.data_layout = "p:32:32""#), 64);
}

#[test]
fn targets_that_start_with_s_are_targets() {
    assert!(printed(&["datalayout", "diff", "s390x", "sparc"], "").contains("32 bits wide"));
}

#[test]
fn a_slip_that_changes_the_layout_gets_a_warning() {
    let (status, _, stderr) = ashlar(&["layout", "--target", "i686-pc-widnows-msvc", "i64"], "");
    assert!(status == 0 && stderr.contains("warning: `widnows` looks misspelled"), "{stderr}");
    printed(&["layout", "--target", "i686-acme-nuttx-uclibc", "i64"], "");
}

#[test]
fn control_characters_of_the_input_never_reach_the_terminal() {
    let string = "p1(\u{1b}[2J\u{9b}\u{202e}):32:32";
    let module = printed(&["datalayout", "import", string], "");
    let ty = "!llvm.struct<(target<\"spirv.A\", !my.t<\u{1b}[2J]\u{9b}>>)>";
    let outputs = [
        printed(&["datalayout", "export", "-"], &module),
        printed(
            &["datalayout", "export", "-"],
            r#"module attributes {llvm.data_layout = "s\1B"} {}"#,
        ),
        printed(&["datalayout", "explain", string], ""),
        printed(&["datalayout", "diff", string, "e"], ""),
        printed(&["layout", "--datalayout", "e", ty], ""),
        printed(&["layout", "--datalayout", "e", "--json", ty], ""),
        module,
    ];
    for output in outputs {
        assert!(output.chars().all(|c| c.is_ascii_graphic() || " \n".contains(c)), "{output:?}");
    }
}

#[test]
fn export_needs_only_the_spec() {
    let text = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64-A5-ni:1";
    let module = printed(&["datalayout", "import", text], "");
    let attribute = format!(", llvm.data_layout = \"{text}\"");
    assert!(module.contains(&attribute));
    assert_eq!(
        printed(&["datalayout", "export", "-"], &module.replace(&attribute, "")),
        format!("{text}\n")
    );
}

#[test]
fn export_warns_of_an_index_width_that_is_lost() {
    let (status, stdout, stderr) =
        ashlar(&["datalayout", "export", "-"], "#dlti.dl_spec<index = 32>");
    assert_eq!((status, &*stdout), (0, "e\n"));
    assert!(stderr.contains("warning: the entry for `index` is left out"), "{stderr}");
    assert_eq!(printed(&["datalayout", "export", "-"], "#dlti.dl_spec<index = 64>"), "e\n");
}

#[test]
fn legacy_specs_are_upgraded_and_answered() {
    let old = r#"module attributes {dlti.dl_spec = #dlti.dl_spec<
        #dlti.dl_entry<!llvm.ptr<i8>, dense<[32, 32, 64]> : vector<3xi32>>,
        #dlti.dl_entry<"dlti.alloca_memory_space", 5 : ui32>>} {
      func.func @f() {
        "test.data_layout_query"() : () -> !llvm.ptr<f32, 3>
        return
      }
    }"#;
    let new = old.replace("<i8>", "").replace("f32, ", "").replace("xi32", "xi64");
    let answered = printed(&["opt", "--test-data-layout-query", "--legacy-syntax"], old);
    assert_eq!(answered, printed(&["opt", "--test-data-layout-query"], &new));
    assert!(
        answered.contains(
            "{alignment = 4 : index, alloca_memory_space = 5 : ui32, bitsize = 32 : index"
        )
    );
}

#[test]
fn errors_name_cause_and_place() {
    let cases: [(&[&str], &str); 9] = [
        (&["layout", "--datalayout", "e-i64:48-S128", "i8"], ""),
        (&["layout", "--target", "avr32", "i8"], ""),
        (&["layout", "--datalayout", "", "!llvm.array<4 x void>"], ""),
        (&["layout", "--datalayout", "", "!llvm.ptr<i8>"], ""),
        (&["layout", "--spec", "-", "i8", "memref<4xf32>"], "module {}"),
        (&["layout", "--spec", "-", "i8"], "#dlti.map<>"),
        (&["datalayout", "explain", "\u{201c}e-A5\u{201d}"], ""),
        (&["datalayout", "export", "-"], "module {}"),
        (
            &["datalayout", "export", "-"],
            r#"module attributes {dlti.dl_spec = #dlti.dl_spec<"mine" = 1>} {}"#,
        ),
    ];
    let report = cases.map(|(args, input)| {
        let (status, stdout, stderr) = ashlar(args, input);
        assert_eq!((status, &*stdout), (1, ""), "{args:?}");
        stderr
    });
    insta::assert_snapshot!(report.concat());
}

/// What MLIR's importer writes for ARM: the spec lacks the target's `v128:64:128` and `a:0:32`.
const IMPORTED: &str = r#"
!lanes = !llvm.struct<"struct.lanes", (i8, vector<4xi32>)>
!node = !llvm.struct<"class.node", (i16, ptr, array<2 x !lanes>)>
module attributes {
  dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<4xi64>, i64 = dense<64> : vector<2xi64>,
    i1 = dense<8> : vector<2xi64>, "dlti.endianness" = "little", "dlti.mangling_mode" = "e",
    "dlti.legal_int_widths" = array<i32: 32>, "dlti.stack_alignment" = 64 : i64,
    "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<8, function_dependent = false>>,
  llvm.target_triple = "armv7-unknown-linux-gnueabihf"
} {
  llvm.mlir.global external @handle() : !llvm.struct<"struct.hidden", opaque>
  llvm.func @f(!llvm.ptr {llvm.byval = !node})
}"#;

#[test]
fn a_file_gives_its_named_structs_on_its_own_target() {
    let (status, stdout, stderr) = ashlar(&["layout", "--file", "-"], IMPORTED);
    assert!(status == 0 && stderr.contains("`struct.hidden` cannot be laid out"), "{stderr}");
    insta::assert_snapshot!(stdout);
}

#[test]
fn structs_of_a_file_are_picked_by_name() {
    let found = objects(&["--file", "-", "lanes", "class.node"], IMPORTED);
    assert_eq!((&found[0]["name"], &found[0]["offsets"]), (&json!("struct.lanes"), &json!([0, 8])));
    assert_eq!(found[1]["offsets"], json!([0, 4, 8]));
    let elsewhere = objects(&["--file", "-", "--target", "x86_64-linux-gnu", "node"], IMPORTED);
    assert_eq!(elsewhere[0]["offsets"], json!([0, 8, 16]));
    for (name, input, reason) in [
        ("ndoe", IMPORTED, "did you mean `class.node`?"),
        ("hidden", IMPORTED, "cannot be laid out"),
        ("node", "module {}", "names no target"),
    ] {
        let (status, stdout, stderr) = ashlar(&["layout", "--file", "-", name], input);
        assert!(status == 1 && stdout.is_empty() && stderr.contains(reason), "{stderr}");
    }
}

#[test]
fn export_restores_what_the_importer_dropped_unless_the_spec_says_otherwise() {
    let export = |input: &str| printed(&["datalayout", "export", "-"], input);
    let of_triple =
        r#"module attributes {llvm.target_triple = "armv7-unknown-linux-gnueabihf"} {}"#;
    let (restored, whole) = (export(IMPORTED), export(of_triple));
    let difference = printed(&["datalayout", "diff", restored.trim(), whole.trim()], "");
    assert!(restored.contains("v128:64:128") && difference.contains("mean the same"));
    assert!(!export(&IMPORTED.replace("= 64 : i64", "= 128 : i64")).contains("v128"));
}
