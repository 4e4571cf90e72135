//! Valid input: every op, type and attribute prints as in MLIR, and reads back.

use std::collections::BTreeSet;

use ir_ops::ParseOptions;
use spirv_attrs::ops::OPS;

use crate::{context, custom, generic, in_function, read};

const INPUTS: [(&str, &str); 3] = [
    ("structure", include_str!("inputs/structure.mlir")),
    ("tied", include_str!("inputs/tied.mlir")),
    ("plain", include_str!("inputs/plain.mlir")),
];

#[test]
fn every_definition_is_complete() {
    let ctx = context();
    for op in OPS {
        ir_ops::def::lookup_op(&ctx, op.name).unwrap().validate(&ctx).unwrap();
    }
}

#[test]
fn every_op_prints_and_reads_back() {
    let (ctx, mut seen) = (context(), BTreeSet::new());
    for (name, text) in INPUTS {
        let mut printed = String::new();
        for piece in text.split("// -----") {
            let (module, warnings) = read(&ctx, piece).unwrap();
            assert_eq!(warnings, [""; 0]);
            seen.extend(module.root().walk().map(|op| op.name().to_owned()));
            let text = custom(&module);
            assert_eq!(custom(&read(&ctx, &generic(&module)).unwrap().0), text);
            assert_eq!(generic(&read(&ctx, &text).unwrap().0), generic(&module));
            printed += &text;
        }
        insta::assert_snapshot!(name, printed);
    }
    assert_eq!(OPS.iter().filter(|op| seen.contains(op.name)).count(), 306);
}

#[test]
fn types_and_attributes_print_and_read_back() {
    let (ctx, mut printed) = (context(), String::new());
    for line in include_str!("inputs/kinds.txt").lines() {
        let attr = ctx.parse_attr(line).unwrap();
        let text = attr.display(&ctx).to_string();
        assert_eq!(ctx.parse_attr(&text).unwrap(), attr);
        printed += &(text + "\n");
    }
    insta::assert_snapshot!(printed);
}

#[test]
fn quoted_enums_are_read_only_on_request() {
    let ctx = context();
    let mut legacy = ParseOptions::default();
    legacy.legacy_syntax = true;
    for (old, new) in [
        (
            r#"GroupNonUniformFAdd "Workgroup" "Reduce" %x : f32"#,
            "GroupNonUniformFAdd <Workgroup> <Reduce> %x : f32 -> f32",
        ),
        (
            r#"GroupNonUniformUMax "Subgroup" "ClusteredReduce" %i cluster_size(%four) : i32"#,
            "GroupNonUniformUMax <Subgroup> <ClusteredReduce> %i cluster_size(%four) : i32, i32 -> i32",
        ),
        (r#"GroupNonUniformElect "Workgroup" : i1"#, "GroupNonUniformElect <Workgroup> : i1"),
        (
            r#"AtomicIAdd "Device" "Acquire|UniformMemory" %b, %i : !spirv.ptr<i32, Workgroup>"#,
            "AtomicIAdd <Device> <Acquire|UniformMemory> %b, %i : !spirv.ptr<i32, Workgroup>",
        ),
    ] {
        let [old, new] = [old, new]
            .map(|op| in_function(&format!("%four = spirv.Constant 4 : i32\n%0 = spirv.{op}")));
        assert_eq!(read(&ctx, &old).unwrap_err().kind(), ir_attrs::ErrorKind::LegacySyntax);
        let module = ir_ops::parse(&ctx, &old, &legacy).unwrap();
        assert_eq!(custom(&module), custom(&read(&ctx, &new).unwrap().0));
    }
}

#[test]
fn an_unknown_op_may_have_the_dialects_prefix() {
    let ctx = context();
    let (module, _) =
        read(&ctx, r#"spirv.module Logical Vulkan { "spirv.New"() : () -> () }"#).unwrap();
    assert!(custom(&module).contains(r#""spirv.New"() : () -> ()"#));
}

#[test]
fn what_kinds_hold_is_replaced() {
    let ctx = context();
    let rule = |it| Ok((it == ir_attrs::Type::I16.into()).then(|| ir_attrs::Type::I32.into()));
    for text in [
        "!spirv.ptr<!spirv.struct<(!spirv.rtarray<i16> [0, Location=1 : i16]), Block>, Uniform>",
        "tuple<!spirv.arm.tensor<2xi16>, !spirv.coopmatrix<2x4xi16, Subgroup, MatrixA>>",
        "#spirv.target_env<#spirv.vce<v1.0, [], []>, #spirv.resource_limits<max_compute_workgroup_size = [1 : i16]>>",
    ] {
        let new = ir_attrs::Replacer::new(&ctx, rule).attr(ctx.parse_attr(text).unwrap());
        assert_eq!(new, ctx.parse_attr(text.replace("i16", "i32")));
    }
}
