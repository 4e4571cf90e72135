//! The text of the `!llvm` types.

use ir_attrs::{ErrorKind, Parser};

use crate::{context, options};

#[test]
fn canonical_text_prints_back() {
    let cases = [
        "tuple<!llvm.void, !llvm.token, !llvm.label, !llvm.metadata, !llvm.x86_amx>",
        "vector<4x!llvm.ptr<1>>",
        "complex<!llvm.ppc_fp128>",
        "!llvm.func<void (...)>",
        "!llvm.func<ptr<1> (i32, label, ...)>",
        r#"!llvm.target<"a\22", i32, !llvm.ptr, 1, 2>"#,
        r#"!llvm.struct<"", packed (struct<()>, struct<"o", opaque>, array<1 x !llvm.ppc_fp128>)>"#,
        r#"!llvm.struct<"b", (struct<"c", (struct<"b">, struct<"c">)>)>"#,
        r#"!llvm.struct<"c", (struct<"b", (struct<"c">)>, struct<"c">)>"#,
        // A member keeps its prefix if it holds a type that LLVM does not have.
        "!llvm.struct<(!llvm.array<1 x index>, !llvm.struct<(si8)>, array<1 x vector<[2]xi8>>)>",
        r#"!llvm.struct<"t", (tuple<!llvm.struct<"t">>, !llvm.struct<"t">)>"#,
    ];
    let ctx = context();
    for text in cases {
        assert_eq!(ctx.parse_type(text).unwrap().display(&ctx).to_string(), text);
    }
}

#[test]
fn other_spellings_mean_the_same() {
    let cases = [
        ("!llvm.ptr<0>", "!llvm.ptr"),
        ("!llvm<ptr <0x10>>", "!llvm.ptr<16>"),
        ("!llvm.ptr<-1>", "!llvm.ptr<4294967295>"),
        ("!llvm.array<4x !llvm.ptr>", "!llvm.array<4 x ptr>"),
        (r#"!llvm.struct<"a", (struct<"a", opaque>)>"#, r#"!llvm.struct<"a", (struct<"a">)>"#),
    ];
    let ctx = context();
    for (text, expected) in cases {
        assert_eq!(ctx.parse_type(text).unwrap().display(&ctx).to_string(), expected);
    }
}

#[test]
fn invalid_types_are_refused() {
    let cases = [
        "!llvm.ptr<>",
        "!llvm.ptr<4294967296>",
        "!llvm.vec<4 x ptr>",
        "!llvm.array<4xi8>",
        "!llvm.array<1 x void>",
        "!llvm.struct<(token)>",
        r#"!llvm.struct<"a", (label)>"#,
        "!llvm.struct<opaque>",
        r#"!llvm.struct<"a">"#,
        r#"!llvm.struct<"a", (struct<"a", (i8)>)>"#,
        r#"tuple<!llvm.struct<"a", (i8)>, !llvm.struct<"a", packed (i8)>>"#,
        r#"tuple<!llvm.struct<"a", opaque>, !llvm.struct<"a", ()>>"#,
        "!llvm.func<void (void)>",
        "!llvm.func<metadata ()>",
        "!llvm.func<void (..., i32)>",
        r#"!llvm.target<"a", 1, i32>"#,
        "memref<4x!llvm.ptr>",
    ];
    let report = cases.map(|text| format!("{text}\n  {}", context().parse_type(text).unwrap_err()));
    insta::assert_snapshot!(report.join("\n"));
}

#[test]
fn typed_pointers_are_read_on_request() {
    let cases = [
        ("!llvm.ptr<i8>", "!llvm.ptr"),
        ("!llvm.ptr<ptr<func<void ()>>, 5>", "!llvm.ptr<5>"),
        (r#"!llvm.struct<"list", (ptr<struct<"list">>)>"#, r#"!llvm.struct<"list", (ptr)>"#),
    ];
    for (old, new) in cases {
        let ctx = context();
        assert_eq!(ctx.parse_type(old).unwrap_err().kind(), ErrorKind::LegacySyntax);
        let ty = Parser::new(&ctx, old.as_bytes(), options(true)).parse_all(Parser::ty).unwrap();
        assert_eq!(ty.display(&ctx).to_string(), new);
    }
}

#[test]
fn ops_and_attributes_pass_through_but_the_string_is_checked() {
    let ctx = context();
    let read = |string: &str| {
        let op = format!(
            r#""llvm.any"() {{a = #llvm.linkage< weak >, llvm.data_layout = {string}}} : () -> ()"#
        );
        let module = ir_ops::parse(&ctx, &op, &Default::default()).unwrap();
        assert!(module.print(&Default::default()).unwrap().contains(&op));
        module.verify(&Default::default()).map_err(|error| error.to_string())
    };
    assert!(read(r#""e-A5""#).is_ok());
    assert!(read(r#""e-z""#).unwrap_err().contains("token `z`"));
    assert!(read("true").unwrap_err().contains("expected a string"));
}

#[test]
fn each_level_of_a_deep_type_is_spelled_by_what_it_holds() {
    let ctx = context();
    let nest = |prefix: &str, leaf: &str| {
        let level = format!("{prefix}struct<(array<2 x i8>, ");
        format!("!llvm.struct<({}{leaf}{})>", level.repeat(20), ")>".repeat(20))
    };
    for (prefix, leaf) in [("", "i8"), ("!llvm.", "index")] {
        let ty = ctx.parse_type(nest("", leaf)).unwrap();
        assert_eq!(ty.display(&ctx).to_string(), nest(prefix, leaf));
    }
}

#[test]
fn members_are_replaced_in_all_but_named_structs() {
    let ctx = context();
    let widened = |text: &str| {
        let rule = |it| Ok((it == ir_attrs::Type::I16.into()).then(|| ir_attrs::Type::I32.into()));
        ir_attrs::Replacer::new(&ctx, rule).attr(ctx.parse_attr(text).unwrap())
    };
    for text in [
        r#"!llvm.func<i16 (array<2 x i16>, struct<packed (i16)>, target<"t", i16, 1>, ...)>"#,
        r#"tuple<i16, !llvm.struct<"a", (array<0 x struct<"a">>)>>"#,
        r#"#dlti.map<i16 = #dlti.dl_entry<"k", 1 : i16>>"#,
    ] {
        assert_eq!(widened(text), ctx.parse_attr(text.replace("i16", "i32")));
    }
    let error = widened(r#"!llvm.struct<"b", (i16, array<0 x struct<"b">>)>"#).unwrap_err();
    assert_eq!(error.message(), "nothing in the struct `b` can be replaced");
}

#[test]
fn a_struct_with_a_member_from_another_release_is_kept_as_text() {
    let text = r#""a.b"() {v = !llvm.struct<"s", (byte<8>, array<0 x struct<"s">>)>} : () -> ()"#;
    let ctx = context();
    let module = ir_ops::parse(&ctx, text, &Default::default()).unwrap();
    let warnings = module.verify(&Default::default()).unwrap();
    assert!(warnings[0].message().ends_with("the dialect `llvm` has no type `byte`"));
    assert!(module.print(&Default::default()).unwrap().contains(text));
    assert!(ir_ops::parse(&ctx, text.replace("byte<8>", "x i8"), &Default::default()).is_err());
}

#[test]
fn a_spec_that_is_kept_as_text_gives_no_layout() {
    let text = r#"module attributes {
        dlti.dl_spec = #dlti.dl_spec<#dlti.new_entry<1>>, llvm.data_layout = "e"} {}"#;
    let ctx = context();
    let module = ir_ops::parse(&ctx, text, &Default::default()).unwrap();
    assert!(llvm_dl::export_op(module.root()).is_err());
    assert!(dlti::DataLayout::for_op(module.root()).is_err());
}
