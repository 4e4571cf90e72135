//! The text of the attributes, their limits, and those of other releases.

use ir_attrs::{ErrorKind, Limit};
use ir_ops::PrintOptions;

use crate::support::{context, print, read};

#[test]
fn each_prints_as_mlir_does() {
    let ctx = context();
    for text in [
        "#llvm.constant_range<i8, -1, 12>",
        "#llvm.constant_range<i1, 0, -1>",
        "#llvm.constant_range<i130, -1, 340282366920938463463374607431768211456>",
        "#llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_constu(18446744073709551615)]>",
        "#llvm.di_expression<>",
        "#llvm<di_expression_elem DW_OP_deref>",
        "#llvm.di_composite_type<flags = Private>",
        r#"#llvm.di_composite_type<flags = "Public|FwdDecl|SingleInheritance|MultipleInheritance|VirtualInheritance">"#,
        r#"#llvm.di_string_type<tag = DW_TAG_string_type, name = "c", stringLengthExp = <[DW_OP_deref]>>"#,
        r#"#llvm.tbaa_type_desc<id = "\FF", members = {<#llvm.tbaa_root, 8>}>"#,
        r#"#llvm.framePointerKind<"non-leaf">"#,
        "#llvm.overflow<nsw, nuw>",
        r#"#llvm.mmra_tag<"a":"b">"#,
        "#llvm.target_features<[]>",
        "#llvm.loop_vectorize<disable = false, followupAll = <mustProgress = true>>",
        // MLIR prints these two, but cannot read them.
        "#llvm.di_subprogram<retainedNodes = #llvm.di_null_type, annotations = #llvm.di_null_type>",
        r#"#llvm.tbaa_type_desc<id = "empty", members = {}>"#,
    ] {
        assert_eq!(ctx.parse_attr(text).unwrap().display(&ctx).to_string(), text);
    }
}

#[test]
fn faulty_ones_are_refused() {
    let ctx = context();
    let refusal = |text| format!("{}\n", ctx.parse_attr(text).expect_err(text).message());
    let texts = [
        "#llvm.di_label<scope = #llvm.di_null_type>",
        "#llvm.di_basic_type<tag = DW_TAG_base_typ, name = \"a\">",
        "#llvm.di_basic_type<sizeInBits = 8>",
        "#llvm.loop_unroll<full = 1>",
        "#llvm.alias_scope<id = 1, domain = <id = 1>>",
        "#llvm.target_features<[\"sse\"]>",
        "#llvm.mlir.module_flag<error, \"CG Profile\", 1>",
        "#llvm.constant_range<f32, 0, 1>",
    ];
    insta::assert_snapshot!(String::from_iter(texts.map(refusal)));
}

/// Each type holds the last one twice, as the debug information of C++ shares its parts.
fn chain(length: usize) -> String {
    let link =
        |n| format!("#t{n} = #llvm.di_composite_type<baseType = #t{0}, elements = #t{0}>\n", n - 1);
    let links = String::from_iter((1..=length).map(link));
    format!(
        "#t0 = #llvm.di_null_type\n{links}
        #f = #llvm.di_subprogram<type = <types = #t{length}>>
        llvm.func @f(%a: i32) {{
            llvm.intr.dbg.value #llvm.di_local_variable<scope = #f> = %a : i32
            llvm.return
        }} loc(fused<#f>[\"f\"])"
    )
}

#[test]
fn debug_information_nests_deeply_on_a_small_stack() {
    let ctx = context();
    let mut module = read(&ctx, &chain(4000)).unwrap();
    let printed = print(&module);
    assert!(printed.contains("#di_composite_type3999 = "));
    assert_eq!(print(&read(&context(), &printed).unwrap()), printed);
    assert!(module.root().symbol_uses().is_empty());

    let mut in_full = PrintOptions::default();
    in_full.local_scope = true;
    assert!(matches!(module.print(&in_full).unwrap_err().kind(), ErrorKind::Limit(_)));
    module = read(&ctx, &chain(3)).unwrap();
    assert_eq!(module.print(&in_full).unwrap().matches("di_null_type").count(), 8);
    assert_eq!(read(&ctx, &chain(5000)).unwrap_err().kind(), ErrorKind::Limit(Limit::Depth));
}

#[test]
fn those_of_other_releases_come_through_whole() {
    for value in [
        "#llvm.memory_effects<other = read, argMem = read, inaccessibleMem = none>",
        "#llvm.di_subprogram<retainedNodes = [#llvm.di_null_type]>",
        "#llvm.di_subroutine_type<types = #llvm.di_derived_type<tag = DW_TAG_member, line = 3>>",
        "#llvm.cconv<new_cc>",
    ] {
        let ctx = context();
        let module = read(&ctx, &format!("\"a.b\"() {{value = {value}}} : () -> ()")).unwrap();
        assert_eq!(module.verify(&Default::default()).unwrap().len(), 1, "{value}");
        assert!(print(&module).contains(value));
    }
    let ctx = context();
    let warnings = read(&ctx, r#""llvm.addd"() : () -> ()"#).unwrap().verify(&Default::default());
    assert!(warnings.unwrap()[0].message().contains("`llvm.add`"));
}
