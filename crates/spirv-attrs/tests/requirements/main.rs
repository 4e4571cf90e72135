//! What ops, types and modules need of a target.

mod modules;

use ir_attrs::Context;
use ir_ops::{Module, ParseOptions, Pass, PrintOptions};
use spirv_attrs::attrs::Vce;
use spirv_attrs::enums::{Capability, Extension, StorageClass, Version};
use spirv_attrs::requirements::{Requirements, Survey, Target, UpdateVce};

fn context() -> Context {
    let mut ctx = Context::new();
    spirv_attrs::register(&mut ctx);
    ctx
}

fn kernel<'c>(ctx: &'c Context, offered: &str) -> Module<'c> {
    let source = format!(
        r#"spirv.module Logical GLSL450 attributes {{
             spirv.target_env = #spirv.target_env<#spirv.vce<{offered}>, #spirv.resource_limits<>>}} {{
           spirv.GlobalVariable @bytes : !spirv.ptr<!spirv.struct<(i8)>, StorageBuffer>
           spirv.func @dot(%packed: i32, %lanes: vector<4xi8>) "None" {{
             %0 = spirv.SDot %packed, %packed, <PackedVectorFormat4x8Bit> : i32 -> i32
             %1 = spirv.SDot %lanes, %lanes : vector<4xi8> -> i32
             spirv.Return
           }}
         }}"#
    );
    ir_ops::parse(ctx, source, &ParseOptions::default()).unwrap()
}

const ENOUGH: &str = "v1.6, [Geometry, UniformAndStorageBuffer8BitAccess, DotProduct, \
                      DotProductInput4x8BitPacked, DotProductInput4x8Bit], []";

#[test]
fn a_dot_product_needs_what_its_operands_do() {
    let ctx = context();
    let module = kernel(&ctx, ENOUGH);
    let dots = module.root().walk().filter(|op| op.name() == "spirv.SDot");
    let needs = Vec::from_iter(dots.map(|op| Requirements::of_op(op).capabilities));
    let packed: &[_] = &[Capability::DotProductInput4x8BitPacked];
    let lanes: &[_] = &[Capability::DotProductInput4x8Bit, Capability::DotProductInputAll];
    assert_eq!(needs, [packed, lanes].map(|input| [&[Capability::DotProduct], input]));
}

#[test]
fn one_condition_for_a_whole_vector_needs_a_later_version() {
    let ctx = context();
    for (condition, first) in [("i1", Version::V1_4), ("vector<2xi1>", Version::V1_0)] {
        let source = format!(
            "%c = spirv.Undef : {condition}  %v = spirv.Undef : vector<2xf32>
             %r = spirv.Select %c, %v, %v : {condition}, vector<2xf32>"
        );
        let module = ir_ops::parse(&ctx, source, &ParseOptions::default()).unwrap();
        let select = module.root().walk().last().unwrap();
        assert_eq!(Requirements::of_op(select).min_version, Some(first));
    }
}

#[test]
fn a_recursive_struct_is_counted_once_for_each_storage_class() {
    let ctx = context();
    let ty = ctx
        .parse_type("!spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, Uniform>, i8)>")
        .unwrap();
    let needs = Requirements::of_type(&ctx, ty);
    assert_eq!(needs.extensions, [[Extension::SPV_KHR_8bit_storage]]);
    assert_eq!(needs.capabilities.last().copied(), Some(&[Capability::Int8][..]));
}

#[test]
fn a_version_brings_its_extensions() {
    let needs = Requirements::from(StorageClass::StorageBuffer.availability());
    let check = |version| {
        Target::new(&Vce { version, capabilities: vec![Capability::Shader], extensions: vec![] })
            .check(&needs)
    };
    assert_eq!(check(Version::V1_3), Ok(()));
    assert!(check(Version::V1_2).unwrap_err().message().contains("SPV_KHR_variable_pointers"));
}

#[test]
fn a_survey_names_the_op_behind_each_item() {
    let ctx = context();
    let module = kernel(&ctx, ENOUGH);
    let survey = Survey::of(module.root(), None);
    let lines = survey.needs().iter().map(|need| {
        let through = need.implied_by.map(|cause| format!(" through {cause}")).unwrap_or_default();
        format!("{}: {}{through}\n", need.item, module.op(need.op).name())
    });
    insta::assert_snapshot!(String::from_iter(lines));
}

#[test]
fn the_pass_declares_what_is_needed() {
    let ctx = context();
    let mut module = kernel(&ctx, ENOUGH);
    UpdateVce.run(&mut module).unwrap();
    let printed = module.print(&PrintOptions::default()).unwrap();
    let declared =
        printed.split_once("requires ").and_then(|(_, rest)| rest.split_once(" attributes"));
    insta::assert_snapshot!(declared.unwrap().0);
}

#[test]
fn the_pass_points_at_the_op_that_the_target_cannot_run() {
    let ctx = context();
    let mut module = kernel(&ctx, &ENOUGH.replace("DotProductInput4x8BitPacked, ", ""));
    let before = module.print(&PrintOptions::default());
    let error = UpdateVce.run(&mut module).unwrap_err();
    assert_eq!(error.position().map(|position| position.line), Some(5));
    assert!(error.message().contains("DotProductInput4x8BitPacked"), "{error}");
    assert_eq!(module.print(&PrintOptions::default()), before);
}
