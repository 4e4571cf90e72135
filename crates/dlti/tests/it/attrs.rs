//! The text of the attributes, their verifiers, and lookup by path.

use dlti::Key;
use ir_attrs::{ErrorKind, ParseOptions, Parser, Type};

use crate::{context, layout_of};

#[test]
fn attributes_print_as_mlir_does() {
    let cases = [
        (r#"#dlti<dl_entry<"a\0A", 1>>"#, r#"#dlti.dl_entry<"a\0A", 1 : i64>"#),
        ("#dlti.dl_entry<i32, i32>", "#dlti.dl_entry<i32, i32>"),
        ("#dlti.dl_spec", "#dlti.dl_spec<>"),
        (
            r#"#dlti.dl_spec<#dlti.dl_entry<"a", 1>, i8=[1]>"#,
            r#"#dlti.dl_spec<"a" = 1 : i64, i8 = [1]>"#,
        ),
        (r#"#dlti.map<i32=#dlti.map<"b"=unit>>"#, r#"#dlti.map<i32 = #dlti.map<"b" = unit>>"#),
        (
            r#"#dlti.target_system_spec<""=#dlti.target_device_spec<"a"=true>>"#,
            r#"#dlti.target_system_spec<"" = #dlti.target_device_spec<"a" = true>>"#,
        ),
        (
            "#dlti.function_pointer_alignment<0x10,function_dependent=1>",
            "#dlti.function_pointer_alignment<16, function_dependent = true>",
        ),
    ];
    let ctx = context();
    for (text, expected) in cases {
        let attr = ctx.parse_attr(text).unwrap();
        assert_eq!(attr.display(&ctx).to_string(), expected);
        assert_eq!(ctx.parse_attr(expected), Ok(attr));
    }
}

#[test]
fn invalid_attributes_are_refused() {
    let cases = [
        r#"#dlti.dl_spec<"a" = 1, "a" = 1>"#,
        r#"#dlti.dl_spec<"" = 1>"#,
        r#"#dlti.dl_spec<a = 1>"#,
        r#"#dlti.dl_entry<"a" = 1>"#,
        "#dlti.map<i32 = 1, i32 = 2>",
        "#dlti.target_device_spec<>",
        "#dlti.target_device_spec<i32 = 1>",
        r#"#dlti.target_system_spec<"CPU" = 1>"#,
        "#dlti.function_pointer_alignment<8, function_dependent = 2>",
        "#dlti.layout<>",
    ];
    let ctx = context();
    let report = cases.map(|text| format!("{text}\n  {}", ctx.parse_attr(text).unwrap_err()));
    insta::assert_snapshot!(report.join("\n"));
}

#[test]
fn invalid_entries_are_refused() {
    let cases = [
        r#""dlti.endian" = "big""#,
        r#""dlti.endianness" = "middle""#,
        "index = 1.0",
        "i8 = 8",
        "i8 = dense<8> : vector<3xi64>",
        "i8 = dense<8> : vector<2xui64>",
        "i8 = dense<8> : vector<2xi32>",
        "f32 = dense<[64, 32]> : vector<2xi64>",
        "vector<4xi8> = dense<8> : vector<2xi64>",
        "!other.type = 1",
    ];
    let ctx = context();
    let report = cases.map(|text| format!("{text}\n  {}", layout_of(&ctx, text).unwrap_err()));
    insta::assert_snapshot!(report.join("\n"));
}

#[test]
fn entries_for_mlirs_other_pointers_pass_through() {
    let entries = "!llvm.ptr = dense<32> : vector<3xi64>, \
        !ptr.ptr<#ptr.generic_space> = #ptr.spec<size = 32, abi = 32, preferred = 64>";
    assert!(layout_of(&context(), entries).is_ok());
}

#[test]
fn legacy_entries_are_widened() {
    let ctx = context();
    let old = "i16 = dense<[16, 32]> : vector<2xi32>, \"mine\" = dense<1> : vector<2xi32>";
    assert_eq!(layout_of(&ctx, old).unwrap_err().kind(), ErrorKind::LegacySyntax);

    let mut options = ParseOptions::default();
    options.legacy_syntax = true;
    let text = format!("#dlti.dl_spec<{old}>");
    let spec = Parser::new(&ctx, text.as_bytes(), options).parse_all(Parser::attr);
    assert_eq!(spec, ctx.parse_attr(text.replacen("xi32", "xi64", 1)));
}

#[test]
fn a_path_leads_through_every_kind_of_list() {
    let ctx = context();
    let system = r#"#dlti.target_system_spec<"GPU" = #dlti.target_device_spec<
        "layout" = #dlti.dl_spec<"cost" = #dlti.map<i32 = 7>>>>"#;
    let system = ctx.parse_attr(system).unwrap();
    let name = |text| Key::Name(ctx.name(text));
    let path = [name("GPU"), name("layout"), name("cost"), Type::I32.into(), name("more")];
    assert_eq!(dlti::lookup(&ctx, system, &path[..4]), Ok(ctx.i64_attr(7)));

    let error = |path: &[Key]| dlti::lookup(&ctx, system, path).unwrap_err().to_string();
    assert_eq!(error(&[name("GPU"), name("L1")]), r#"the value at "GPU" has no entry for "L1""#);
    assert!(error(&path).ends_with(r#"`i32` is not a spec or map, so it has no "more""#));
}
