//! What bad input looks like on standard error.

use crate::{command, opt};

#[test]
fn errors_show_their_place_and_a_way_out() {
    let inputs: [&[u8]; 8] = [
        b"func.func @f(%a: i32) {\n\t%0 = arith.addf %a, %a : i32\n  return\n}\n",
        b"%0 = arith.addii %a, %b : i32\n",
        b"%0 = torch.constant.int 4\n",
        b"ML\xefR\x0dMLIR22\x00\x01",
        b"\"my.op\"() {a: 1} : () -> ()\n",
        "\"my.op\"() {a = \u{201C}text\u{201D}} : () -> ()\n".as_bytes(),
        "\"my.op\"()\u{A0}: () -> ()\n".as_bytes(),
        b"\"my.op\"() \x1b[2J \xff\n",
    ];
    insta::assert_snapshot!(inputs.map(|input| opt(&[], input).error()).join("\n"));
}

#[test]
fn the_hint_for_a_dump_is_given_where_it_works() {
    let dump = "func.func @f() {\n  call @elsewhere() : () -> ()\n  return\n}\n";
    assert!(opt(&[], dump).error().ends_with("--no-implicit-module` reads it\n"));
    assert_eq!(opt(&["--no-implicit-module"], dump).printed(), format!("{dump}\n"));
    let in_module = format!("module {{ {dump} }}");
    for other in [in_module, format!("{dump}func.func private @g()"), dump.replace("return", "")] {
        assert!(!opt(&[], other).error().contains("--no-implicit-module"));
    }
}

#[test]
fn only_a_part_of_a_long_line_is_quoted() {
    let side = "1, ".repeat(100_000);
    let error = opt(&[], format!("\"my.op\"() {{a = [{side}?{side}]}} : () -> ()")).error();
    assert!(error.starts_with("<stdin>:1:300017: error: ") && error.len() < 400, "{error:.500}");
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = command(&["no-such-file"]);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().copied());
        command.output().unwrap().stderr.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_file_of_another_tool_is_named_as_such() {
    let files: [(&[u8], _); 6] = [
        (b"; ModuleID = 'a.c'\n", "LLVM IR"),
        (b"define void @f() {\n", "LLVM IR"),
        (b"BC\xC0\xDE\x35\x14", "LLVM IR"),
        (b"               OpCapability Shader\n", "SPIR-V assembly"),
        (b"\x38\0\0\0\0\0\0\0{\"a\":{}}", "a file of tensors"),
        (b"\x93NUMPY\x01\0", "a file of tensors"),
    ];
    for (file, kind) in files {
        let error = opt(&[], file).error();
        assert!(error.contains(&format!("this seems to be {kind}")), "{error}");
    }
    assert!(!opt(&[], "defined").error().contains("seems"));
}
