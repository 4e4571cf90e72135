//! The layout of the `!llvm` types by DLTI's rules.

use dlti::{DataLayout, LayoutSpec, TypeSize};
use ir_attrs::{Context, ErrorKind, Parser, Result};

use crate::{context, layout, options};

fn under<'c>(ctx: &'c Context, entries: &str, legacy: bool) -> Result<DataLayout<'c>> {
    let text = format!("#dlti.dl_spec<{entries}>");
    let spec = Parser::new(ctx, text.as_bytes(), options(legacy)).parse_all(Parser::attr)?;
    DataLayout::from_spec(ctx, spec.downcast::<LayoutSpec>(ctx).unwrap())
}

/// Size, bits, ABI alignment and preferred alignment. `ty` may be in the legacy spelling.
fn answers(layout: &DataLayout<'_>, ty: &str) -> [u64; 4] {
    let ty =
        Parser::new(layout.context(), ty.as_bytes(), options(true)).parse_all(Parser::ty).unwrap();
    let [size, bits] =
        [layout.size(ty), layout.size_in_bits(ty)].map(|size| size.unwrap().as_fixed().unwrap());
    [
        size,
        bits,
        layout.abi_alignment(ty).unwrap().bytes(),
        layout.preferred_alignment(ty).unwrap().bytes(),
    ]
}

#[test]
fn with_no_spec_every_pointer_has_64_bits() {
    let ctx = context();
    let layout = DataLayout::new(&ctx);
    for ty in ["!llvm.ptr", "!llvm.ptr<3>", "!llvm.ptr<5>", "!llvm.ptr<i8>", "!llvm.ptr<f32, 5>"] {
        assert_eq!(answers(&layout, ty), [8, 64, 8, 8], "{ty}");
    }
    assert_eq!(layout.alloca_memory_space(), None);
}

#[test]
fn a_pointer_takes_its_own_entry_or_that_of_space_zero() {
    let modern = r#"!llvm.ptr = dense<[32, 32, 64]> : vector<3xi64>,
        !llvm.ptr<5> = dense<[64, 64, 64]> : vector<3xi64>,
        !llvm.ptr<4> = dense<[32, 64, 64]> : vector<3xi64>,
        "dlti.alloca_memory_space" = 5 : ui32"#;
    let legacy = r#"#dlti.dl_entry<!llvm.ptr<i8>, dense<[32, 32, 64]> : vector<3xi32>>,
        #dlti.dl_entry<!llvm.ptr<i8, 5>, dense<[64, 64, 64]> : vector<3xi32>>,
        #dlti.dl_entry<!llvm.ptr<4>, dense<[32, 64, 64]> : vector<3xi32>>,
        #dlti.dl_entry<"dlti.alloca_memory_space", 5 : ui32>"#;
    let pointers = [
        (["!llvm.ptr", "!llvm.ptr<i32>"], [4, 32, 4, 8]),
        (["!llvm.ptr<3>", "!llvm.ptr<i8, 3>"], [4, 32, 4, 8]),
        (["!llvm.ptr<5>", "!llvm.ptr<f32, 5>"], [8, 64, 8, 8]),
        (["!llvm.ptr<4>", "!llvm.ptr<i8, 4>"], [4, 32, 8, 8]),
    ];
    let ctx = context();
    for (entries, is_legacy) in [(modern, false), (legacy, true)] {
        let layout = under(&ctx, entries, is_legacy).unwrap();
        for (spellings, expected) in pointers {
            assert_eq!(
                answers(&layout, spellings[usize::from(is_legacy)]),
                expected,
                "{spellings:?}"
            );
        }
        assert_eq!(layout.alloca_memory_space(), ctx.parse_attr("5 : ui32").ok());
        assert_eq!(layout.index_width(ctx.parse_type("!llvm.ptr<3>").unwrap()), Ok(Some(32)));
    }
    assert_eq!(under(&ctx, legacy, false).unwrap_err().kind(), ErrorKind::LegacySyntax);
}

/// MLIR gives 5, 4 and 16 bytes.
#[test]
fn a_field_takes_its_allocation_size() {
    let ctx = context();
    let spec = llvm_dl::import(&ctx, &layout("x86_64-unknown-linux-gnu")).unwrap();
    let layout = DataLayout::from_spec(&ctx, spec.downcast::<LayoutSpec>(&ctx).unwrap()).unwrap();
    for (body, size, second) in
        [("packed (i24, i16)", 6, 4), ("(i24, i8)", 8, 4), ("(f80, i16)", 32, 16)]
    {
        let ty = ctx.parse_type(format!("!llvm.struct<{body}>")).unwrap();
        assert_eq!(layout.size(ty).unwrap(), size, "{body}");
        assert_eq!(
            llvm_dl::field_layouts(&layout, ty).unwrap().unwrap()[1].offset,
            second,
            "{body}"
        );
    }
}

#[test]
fn the_struct_entry_is_a_least_alignment() {
    let ctx = context();
    let layout = under(&ctx, "!llvm.struct<()> = dense<[64, 128]> : vector<2xi64>", false).unwrap();
    assert_eq!(answers(&layout, "!llvm.struct<(i8)>"), [1, 8, 8, 16]);
    assert_eq!(answers(&layout, "!llvm.struct<packed (i8, i32)>"), [5, 40, 1, 16]);
    assert_eq!(answers(&layout, "!llvm.array<2 x struct<(i8)>>"), [16, 128, 8, 16]);
    assert!(under(&ctx, "!llvm.struct<(i8)> = dense<64> : vector<1xi64>", false).is_err());
    assert!(under(&ctx, "!llvm.ptr = dense<[32, 64, 32]> : vector<3xi64>", false).is_err());
}

#[test]
fn an_inner_scope_may_only_relax_alignment() {
    let cases = [
        ("ptr", "[32, 32, 32]", "ptr", "[32, 16, 64]", true),
        ("ptr", "[32, 32, 32]", "ptr", "[32, 64, 64]", false),
        ("ptr", "[32, 32, 32]", "ptr", "[64, 32, 32]", false),
        ("ptr", "[32, 32, 32]", "ptr<1>", "[64, 8, 8]", true),
        ("ptr", "[16, 16, 16]", "ptr<2>", "[32, 16, 16]", false),
        ("struct<()>", "[32, 32]", "struct<()>", "[16, 64]", true),
        ("struct<()>", "[32, 32]", "struct<()>", "[64, 64]", false),
        // MLIR refuses these two, though the inner entry only repeats the fallback.
        ("ptr", "[16, 16, 16]", "ptr<2>", "[16, 16, 16]", true),
        ("ptr<1>", "[32, 32, 32]", "ptr", "[64, 64, 64]", true),
    ];
    let ctx = context();
    let open = |ty: &str, value: &str| {
        let entry =
            format!("!llvm.{ty} = dense<{value}> : vector<{}xi64>", value.split(',').count());
        format!("module attributes {{dlti.dl_spec = #dlti.dl_spec<{entry}>}} {{")
    };
    for (outer, old, inner, new, expected) in cases {
        let text = format!("{} {} }} }}", open(outer, old), open(inner, new));
        let module = ir_ops::parse(&ctx, &text, &Default::default()).unwrap();
        assert_eq!(module.verify(&Default::default()).is_ok(), expected, "{text}");
    }
}

/// MLIR crashes or gives a meaningless number for each.
#[test]
fn scalable_cyclic_and_huge_aggregates() {
    let ctx = context();
    let layout = DataLayout::new(&ctx);
    let size = |ty| layout.size(ctx.parse_type(ty).unwrap()).map_err(|error| error.kind());
    assert_eq!(size("!llvm.array<2 x vector<[4]xi32>>"), Ok(TypeSize::scalable(32)));
    assert_eq!(size("!llvm.struct<(vector<[4]xi32>, i8)>"), Err(ErrorKind::Unsupported));
    assert_eq!(size(r#"!llvm.struct<"loop", (i8, struct<"loop">)>"#), Err(ErrorKind::Invalid));
    assert_eq!(size("!llvm.array<4294967296 x array<4294967296 x i8>>"), Err(ErrorKind::Overflow));
    assert_eq!(size("!llvm.func<void ()>"), Err(ErrorKind::Unsupported));
}
