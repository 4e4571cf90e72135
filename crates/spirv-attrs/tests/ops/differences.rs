//! Where MLIR 22 is at fault, and this crate does otherwise.

use spirv_attrs::ops::{BranchConditionalOp, StoreOp};

use crate::{context, custom, generic, in_function, read};

#[test]
fn a_cluster_size_may_be_a_specialization_constant() {
    let function = in_function(
        "%size = spirv.mlir.referenceof @size : i32
         %0 = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %i cluster_size(%size) : i32, i32 -> i32",
    );
    let text = format!(
        "spirv.module Logical GLSL450 {{ spirv.SpecConstant @size = 4 : i32\n{function} }}"
    );
    assert_eq!(read(&context(), &text).unwrap().1, [""; 0]);
}

#[test]
fn an_execution_mode_with_too_few_values_warns() {
    let warnings = read(&context(), r#"spirv.ExecutionMode @k "LocalSize", 64"#).unwrap().1;
    assert_eq!(warnings, ["`spirv.ExecutionMode` LocalSize takes 3 values, but has 1"]);
}

#[test]
fn an_exchange_with_two_orderings_warns() {
    for op in [
        "AtomicExchange <Device> <Release|SequentiallyConsistent> %b, %i",
        "AtomicCompareExchange <Device> <None> <Release|SequentiallyConsistent> %b, %i, %i",
    ] {
        let text = in_function(&format!("%0 = spirv.{op} : !spirv.ptr<i32, Workgroup>"));
        let warnings = read(&context(), &text).unwrap().1;
        let wanted = "may have at most one ordering, but has Release|SequentiallyConsistent";
        assert!(matches!(&warnings[..], [only] if only.ends_with(wanted)), "{warnings:?}");
    }
}

/// Checks that the op called `name` still has the attribute `extra` after printing and reading.
fn assert_keeps_extra(name: &str, body: &str) {
    let ctx = context();
    let (module, _) = read(&ctx, &in_function(body)).unwrap();
    let (back, _) = read(&ctx, &custom(&module)).unwrap();
    let op = back.root().walk().find(|op| op.name() == name).unwrap();
    assert!(op.attribute("extra").is_some());
    assert_eq!(generic(&back), generic(&module));
}

#[test]
fn a_store_keeps_an_extra_attribute() {
    let generic = r#""spirv.Store"(%p, %x) {extra} : (!spirv.ptr<f32, Function>, f32) -> ()"#;
    assert_keeps_extra(StoreOp::NAME, generic);
    assert_keeps_extra(StoreOp::NAME, r#"spirv.Store "Function" %p, %x : f32 {extra}"#);
}

#[test]
fn a_conditional_branch_keeps_an_extra_attribute() {
    assert_keeps_extra(
        BranchConditionalOp::NAME,
        r#""spirv.BranchConditional"(%c)[^next, ^next] <{operandSegmentSizes = array<i32: 1, 0, 0>}> {extra} : (i1) -> ()
        ^next:"#,
    );
}

#[test]
fn other_ops_without_room_keep_an_extra_attribute() {
    let constant = r#"%0 = "spirv.Constant"() {value = 1 : i32, extra} : () -> i32"#;
    assert_keeps_extra("spirv.Constant", constant);
    let copy = r#"spirv.CopyMemory "Function" %p, "Function" %p : f32 {extra}"#;
    assert_keeps_extra("spirv.CopyMemory", copy);
}

#[test]
fn what_mlir_prints_but_cannot_read_is_read() {
    for line in [
        "spirv.AccessChain %arg5[] : !spirv.ptr<f32, Function>,  -> !spirv.ptr<f32, Function>",
        "spirv.KHR.CooperativeMatrixLoad %arg6, %arg0, <RowMajor>, 4 \
         : !spirv.ptr<i32, Workgroup>, i32 -> !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>",
    ] {
        let named = line.replace("%arg0", "%i").replace("%arg5", "%p").replace("%arg6", "%b");
        let printed = custom(&read(&context(), &in_function(&format!("%0 = {named}"))).unwrap().0);
        assert!(printed.contains(line), "{printed}");
    }
}

#[test]
fn a_select_may_choose_between_composites() {
    let select = |condition: &str, ty: &str| {
        let text = format!(
            "%c = spirv.Undef : {condition}  %v = spirv.Undef : {ty}
             %r = spirv.Select %c, %v, %v : {condition}, {ty}"
        );
        read(&context(), &text).is_ok()
    };
    for ty in
        ["!spirv.array<2 x f32>", "!spirv.struct<(f32, i32)>", "!spirv.matrix<2 x vector<2xf32>>"]
    {
        assert!(select("i1", ty), "{ty}");
        assert!(!select("vector<2xi1>", ty), "{ty}");
    }
    assert!(!select("i1", "!spirv.rtarray<f32>"));
}
