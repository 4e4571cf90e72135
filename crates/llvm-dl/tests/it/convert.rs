//! Import and export.

use dlti::LayoutSpec;
use ir_attrs::Result;
use llvm_dl::DataLayout;
use proptest::prelude::*;

use crate::{context, layout, seeded};

fn imported(layout: &DataLayout) -> String {
    let ctx = context();
    llvm_dl::import(&ctx, layout).unwrap().display(&ctx).to_string()
}

fn exported(spec: &str) -> Result<DataLayout> {
    let ctx = context();
    llvm_dl::export(&ctx, ctx.parse_attr(spec)?.downcast::<LayoutSpec>(&ctx).unwrap())
}

#[test]
fn a_module_has_the_spec_and_the_string() {
    let ctx = context();
    let all = layout(
        "A5-m:e-pu1(heap):32:32:64:16-i8:8:32-f24:32-v128:64:128-a:0:32-n8:16-ni:2-Fn32-S128-G1",
    );
    let module = llvm_dl::import_module(&ctx, &all).unwrap();
    module.verify(&Default::default()).unwrap();
    assert_eq!(llvm_dl::export_op(module.root()), Ok(Some(all)));
    insta::assert_snapshot!(module.print(&Default::default()).unwrap());
}

#[test]
fn the_alloca_space_is_there_only_if_it_is_not_zero() {
    assert!(imported(&layout("A5")).contains(r#""dlti.alloca_memory_space" = 5 : ui64"#));
    for text in ["e", "A0", "A5-A0"] {
        assert!(!imported(&layout(text)).contains("alloca"), "{text}");
    }
    for (space, expected) in [("5 : ui32", "e-A5"), ("0 : ui32", "e")] {
        let spec = format!(r#"#dlti.dl_spec<"dlti.alloca_memory_space" = {space}>"#);
        assert_eq!(exported(&spec).unwrap().as_str(), expected);
    }
}

/// MLIR keeps the first.
#[test]
fn the_last_token_is_imported() {
    assert!(
        imported(&layout("e-p:64:64-p:32:32")).contains("!llvm.ptr = dense<32> : vector<4xi64>")
    );
}

/// MLIR drops `v` and `a`, and the struct grows to 32 bytes.
#[test]
fn vector_and_aggregate_tokens_survive() {
    let text = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64";
    let (ctx, back) = (context(), exported(&imported(&layout(text))).unwrap());
    assert_eq!(back.as_str(), text);
    let ty = ctx.parse_type("!llvm.struct<(i8, vector<4xi32>)>").unwrap();
    assert_eq!(back.layout_of(&ctx, ty).unwrap().alloc_size(), 24);
}

#[test]
fn the_entry_that_import_adds_for_i1_changes_nothing() {
    for (text, preferred) in [("e-i8:8:32", 4), ("e-i1:8-i8:8:32", 1)] {
        let back = exported(&imported(&layout(text))).unwrap();
        assert_eq!(
            (back.as_str(), back.integer(1).preferred_alignment().bytes()),
            (text, preferred)
        );
    }
}

#[test]
fn every_target_survives() {
    let texts: std::collections::BTreeSet<_> =
        llvm_dl::targets().map(|target| target.layout).collect();
    for original in texts.into_iter().map(layout) {
        assert_eq!(exported(&imported(&original)).unwrap().diff(&original), [], "{original}");
    }
}

#[test]
fn export_names_every_key_that_it_cannot_express() {
    let spec = r#"#dlti.dl_spec<index = 32, i32 = dense<32> : vector<2xi64>, "mine" = 1,
        bf16 = dense<32> : vector<2xi64>, i16 = dense<24> : vector<2xi64>, "dlti.mangling_mode" = "e-A5",
        "dlti.default_memory_space" = 1, "dlti.alloca_memory_space" = "stack", "llvm_dl.pointer_flags.1" = "u">"#;
    insta::assert_snapshot!(exported(spec).unwrap_err());
}

const TOKEN: &str = "e|E|m:[elomwxa]|[ifv](1|4|16|24|64|80|128):(8|16|32)(:32|:128)?|i8:8(:32)?|a:(0|8|32)(:32)?|\
    p(|1|2|u1|e2|ue3):(16|32):(8|32)(:64(:8)?)?|n(8|32)(:64)?|ni:[1-4]|(S|Fi|Fn)(8|64)|[APG][0-2]";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn random_strings_survive(tokens in prop::collection::vec(TOKEN, 0..12)) {
        let original = layout(&tokens.join("-"));
        prop_assert_eq!(exported(&imported(&original)).unwrap().diff(&original), []);
    }
}

#[test]
fn a_context_without_the_dialect_is_told_so() {
    let (ctx, layout) = (ir_attrs::Context::new(), DataLayout::parse("e").unwrap());
    let pointer = ctx.parse_type("!llvm.ptr").unwrap();
    for error in [llvm_dl::import(&ctx, &layout).err(), layout.layout_of(&ctx, pointer).err()] {
        assert!(error.unwrap().message().contains("llvm_dl::register"));
    }
}
