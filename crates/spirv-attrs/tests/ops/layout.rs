//! The rules for the members of a block.

use ir_attrs::Context;
use spirv_attrs::layout::BlockLayout::{self, Scalar, Std140, Std430};

fn placed(rules: BlockLayout, ty: &str) -> String {
    let mut ctx = Context::new();
    spirv_attrs::register(&mut ctx);
    match rules.apply(&ctx, ctx.parse_type(ty).unwrap()) {
        Ok(it) => {
            format!("{} bytes, aligned to {}: {}", it.size, it.alignment, it.ty.display(&ctx))
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn each_set_of_rules_gives_its_own_offsets() {
    let ty = "!spirv.struct<(i8, vector<3xf16>, !spirv.matrix<2 x vector<3xf32>> [RowMajor], \
        !spirv.array<2 x !spirv.struct<Pair, (f64, f32)>>, f32, !spirv.rtarray<vector<3xf32>>)>";
    insta::assert_snapshot!([Std140, Std430, Scalar].map(|rules| placed(rules, ty)).join("\n"));
}

#[test]
fn what_has_no_layout_is_refused() {
    let cases = [
        "!spirv.struct<(i1)>",
        "!spirv.struct<(!spirv.ptr<f32, Function>)>",
        "!spirv.struct<(!spirv.rtarray<f32>, f32)>",
        "!spirv.array<2 x !spirv.rtarray<f32>>",
        "!spirv.array<1073741824 x f32>",
    ];
    insta::assert_snapshot!(cases.map(|ty| placed(Std430, ty)).join("\n"));
}
