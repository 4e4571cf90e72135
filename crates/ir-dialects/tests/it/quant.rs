//! The `quant` dialect.

use ir_dialects::quant::{Granularity, UniformType};

use crate::support::{context, print, print_every_op, read, refusals};

#[test]
fn every_op_prints_and_reads_back() {
    let text = include_str!("inputs/quant.mlir");
    insta::assert_snapshot!(print_every_op(ir_dialects::quant::OPS, text));
}

#[test]
fn faulty_types_are_refused() {
    let ctx = context();
    let types = [
        "uniform<i33:f32, 1.0>",
        "uniform<u0:f32, 1.0>",
        "uniform<f32:f32, 1.0>",
        "uniform<u8<1:1>:f32, 1.0>",
        "uniform<i8<-129:1>:f32, 1.0>",
        "uniform<i8:i32, 1.0>",
        "uniform<i8:f32, 0.0>",
        "uniform<i8:f16, 65505.0>",
        "uniform<i8:f16, 5.0e-8>",
        "uniform<i8:f4E2M1FN, 6.5>",
        "uniform<i8:f8E4M3FN, 449.0>",
        "uniform<i8:f32:-1, {1.0}>",
        "uniform<i8:f32:0, {}>",
        "uniform<i8:f32:{0:0}, {1.0}>",
        "uniform<i8:f32:{0:1}, {{1.0}, 2.0}>",
        "any<i8:i32>",
        "calibrated<f32<2.0:2.0>>",
    ];
    let refusal =
        |ty| format!("{}\n", ctx.parse_type(format!("!quant.{ty}")).expect_err(ty).message());
    insta::assert_snapshot!(types.map(refusal).concat());
    for edge in
        ["f16, 65504.0", "f16, 6.0e-8", "f4E2M1FN, 6.0", "f8E4M3FN, 448.0", "f8E8M0FNU, 3.0"]
    {
        ctx.parse_type(format!("!quant.uniform<i8:{edge}>")).unwrap();
    }
}

/// MLIR cuts the second zero point down to 44.
#[test]
fn zero_points_of_blocks_keep_their_value() {
    let ctx = context();
    let ty = ctx.parse_type("!quant.uniform<u8:f32:{0:2}, {{1.0:-56}, {1.0:300}}>").unwrap();
    let uniform: &UniformType = ty.downcast(&ctx).unwrap();
    assert!(uniform.scalings.iter().map(|it| it.zero_point()).eq([200, 300]));
    let blocks = Granularity::SubChannel { block_sizes: vec![(0, 2)], block_counts: vec![2, 1] };
    assert_eq!(uniform.granularity, blocks);
    assert_eq!(ctx.parse_type(ty.display(&ctx).to_string()), Ok(ty));
}

#[test]
fn float_storage_of_a_later_release_is_kept() {
    let (ctx, ty) = (context(), "!quant.uniform<f8E4M3FN:f32, 2.0>");
    assert!(print(&read(&ctx, &format!("func.func private @f() -> {ty}")).unwrap()).contains(ty));
}

#[test]
fn near_misses_are_refused() {
    let ops = [
        "%0 = quant.qcast %x : f32 to !quant.uniform<i8:f16, 1.0>",
        "%0 = quant.qcast %x : f32 to !quant.uniform<i8:f32:0, {1.0}>",
        "%0 = quant.qcast %t : tensor<4xf32> to tensor<?x!quant.any<i8:f32>>",
        "%0 = quant.qcast %t : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32:0, {1.0}>>",
        "%0 = quant.qcast %t : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32:{0:3}, {1.0}>>",
        "%0 = quant.scast %n : i8 to !quant.any<i4>",
        "%0 = quant.scast %n : i8 to i8",
    ];
    insta::assert_snapshot!(refusals("%x: f32, %n: i8, %t: tensor<4xf32>", &ops));
}
