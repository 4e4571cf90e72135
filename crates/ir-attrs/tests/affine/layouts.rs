//! Strided layouts, and the layout interface on memref types.

use ir_attrs::{Context, Dim, StridedLayout};

use crate::text::table;

#[test]
fn strides_maps_and_identities() {
    let inputs = "
        memref<f32>
        memref<2x?x4x5xf32>
        memref<3x0x4xf32>
        memref<8xf32, strided<[1], offset: 0>>
        memref<2x3xf32, strided<[?, -1], offset: ?>>
        memref<f32, strided<[], offset: 0x10>>
        memref<2x3xf32, affine_map<(i, j)[n] -> ((i + 1) * n + j * 2)>>
        memref<2x3xf32, affine_map<(i, j) -> ((i floordiv 2) * 2 + i mod 2 + 7)>>
        memref<2x3xf32, affine_map<(i, j) -> (i + j floordiv 2)>>
        memref<2x3xf32, affine_map<(i, j) -> (j, i)>>
        memref<*xf32>
        memref<2x3xf32, strided<[1]>>
        memref<2xf32, affine_map<(i, j) -> (i)>>
        memref<2xf32, strided<[1], 3>>
        memref<2xf32, strided<[-9223372036854775808]>>";
    insta::assert_snapshot!(table(inputs, |ctx, text| {
        let memref = match ctx.parse_type(text) {
            Ok(ty) => ty.as_memref(ctx).unwrap(),
            Err(error) => return format!("error: {error}"),
        };
        let strides = memref.strides_and_offset(ctx).map(|layout| layout.to_string());
        let map = memref.layout_map(ctx).map(|map| map.display(ctx).to_string());
        let [strides, map] =
            [strides, map].map(|text| text.unwrap_or_else(|error| error.to_string()));
        format!("{strides}; {map}; identity: {}", memref.has_identity_layout(ctx))
    }));
}

#[test]
fn a_stride_that_overflows_is_dynamic() {
    let layout = StridedLayout::row_major(&[2, 1 << 40, 1 << 40].map(Dim::new));
    assert_eq!(layout.strides(), [Dim::DYNAMIC, Dim::new(1 << 40), Dim::new(1)]);
    assert!(!layout.is_static());
}

#[test]
fn built_and_parsed_layouts_are_one_handle() {
    let ctx = Context::new();
    let built = ctx.strided_attr(&[Dim::DYNAMIC, Dim::new(1)], Dim::new(-2));
    assert_eq!(built, ctx.parse_attr("strided<[?, 1], offset: -2>").unwrap());
}
