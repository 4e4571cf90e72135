//! The layout of builtin types.

use dlti::{DataLayout, Endianness, Property, TypeSize};
use ir_attrs::{ErrorKind, Type};

use crate::{answers, context, layout_of};

#[test]
fn with_no_spec() {
    let cases = [
        ("i0", [0, 0, 0, 0]),
        ("i1", [1, 1, 1, 1]),
        ("i24", [3, 24, 4, 4]),
        ("i64", [8, 64, 4, 8]),
        ("i65", [9, 65, 4, 16]),
        ("index", [8, 64, 4, 8]),
        ("tf32", [3, 19, 4, 4]),
        ("f80", [10, 80, 16, 16]),
        ("complex<i1>", [2, 9, 1, 1]),
        ("complex<i72>", [25, 200, 4, 16]),
        ("complex<f80>", [26, 208, 16, 16]),
        ("vector<3x3xi1>", [12, 96, 16, 16]),
        ("vector<32xi1>", [32, 256, 32, 32]),
        // MLIR crashes on this one.
        ("vector<f32>", [4, 32, 4, 4]),
    ];
    let ctx = context();
    let layout = DataLayout::new(&ctx);
    for (ty, expected) in cases {
        assert_eq!(answers(&layout, ty), expected, "{ty}");
    }
    assert_eq!(layout.index_width(Type::INDEX), Ok(Some(64)));
    assert_eq!(layout.index_width(Type::I32), Ok(None));
    assert_eq!(
        (layout.alloca_memory_space(), layout.endianness(), layout.stack_alignment()),
        (None, None, None)
    );
}

#[test]
fn an_integer_takes_the_next_wider_entry_or_else_the_widest() {
    let ctx = context();
    let entries =
        "i64 = dense<128> : vector<1xi64>, si8 = dense<[16, 32]> : vector<2xi64>, index = 5";
    let layout = layout_of(&ctx, entries).unwrap();
    assert_eq!(answers(&layout, "ui8"), [1, 8, 2, 4]);
    assert_eq!(answers(&layout, "i9"), [2, 9, 16, 16]);
    assert_eq!(answers(&layout, "i100"), [13, 100, 16, 16]);
    assert_eq!(answers(&layout, "index"), [1, 5, 2, 4]);
}

#[test]
fn a_float_entry_is_for_its_format_alone() {
    let ctx = context();
    let layout = layout_of(&ctx, "f16 = dense<[32, 64]> : vector<2xi64>").unwrap();
    assert_eq!(answers(&layout, "f16"), [2, 16, 4, 8]);
    assert_eq!(answers(&layout, "bf16"), [2, 16, 2, 2]);
}

/// MLIR gives an ABI alignment of 8 and a preferred one of 4 for the first, and 1 for the second.
#[test]
fn a_complex_number_is_aligned_as_its_parts() {
    let ctx = context();
    let layout =
        layout_of(&ctx, "f64 = dense<[32, 64]> : vector<2xi64>, i8 = dense<32> : vector<2xi64>")
            .unwrap();
    assert_eq!(answers(&layout, "complex<f64>"), [16, 128, 4, 4]);
    assert_eq!(answers(&layout, "complex<i8>"), [5, 40, 4, 4]);
}

#[test]
fn properties_are_the_values_of_their_keys() {
    let ctx = context();
    let entries = r#""dlti.endianness" = "big", "dlti.default_memory_space" = 1, "dlti.alloca_memory_space" = 2,
        "dlti.program_memory_space" = 3, "dlti.global_memory_space" = 4, "dlti.mangling_mode" = 5,
        "dlti.function_pointer_alignment" = 6, "dlti.legal_int_widths" = 7, "mine" = 8,
        "dlti.stack_alignment" = -128 : i8"#;
    let layout = layout_of(&ctx, entries).unwrap();
    let values = [
        layout.default_memory_space(),
        layout.alloca_memory_space(),
        layout.program_memory_space(),
        layout.global_memory_space(),
        layout.mangling_mode(),
        layout.property_attr(Property::FunctionPointerAlignment),
        layout.property_attr(Property::LegalIntWidths),
        layout.entry("mine"),
    ];
    assert_eq!(values, [1, 2, 3, 4, 5, 6, 7, 8].map(|value| Some(ctx.i64_attr(value))));
    assert_eq!(
        (layout.endianness(), layout.stack_alignment()),
        (Some(Endianness::Big), Some(dlti::Alignment::from_bytes(16)))
    );
}

#[test]
fn many_cached_types_keep_their_own_answers() {
    let ctx = context();
    let layout = DataLayout::new(&ctx);
    for width in (1..300).chain(1..300) {
        let ty = Type::integer(width, ir_attrs::Signedness::Signless).unwrap();
        assert_eq!(layout.size_in_bits(ty).unwrap(), u64::from(width));
    }
}

#[test]
fn scalable_sizes_are_kept_apart() {
    let ctx = context();
    let size = DataLayout::new(&ctx).size(ctx.parse_type("vector<[3]x2xi32>").unwrap()).unwrap();
    assert_eq!(size, TypeSize::scalable(24));
    assert_ne!(size, 24);
    assert_eq!(size.checked_add(TypeSize::fixed(1)), None);
}

/// MLIR aborts on the first, and wraps around on the second.
#[test]
fn what_has_no_answer_is_an_error() {
    let ctx = context();
    let layout = DataLayout::new(&ctx);
    let error = |ty| layout.size(ctx.parse_type(ty).unwrap()).unwrap_err();
    assert_eq!(error("memref<4xf32>").to_string(), "`memref<4xf32>` has no data layout");
    assert_eq!(error("vector<4294967296x4294967296xi8>").kind(), ErrorKind::Overflow);
}

#[test]
fn a_spec_that_was_never_interned_is_checked_too() {
    let ctx = context();
    let width = |bits| dlti::Entry::new(Type::INDEX, ctx.i64_attr(bits));
    let repeated = dlti::LayoutSpec::new([width(32), width(16)]);
    let error = DataLayout::from_spec(&ctx, &repeated).unwrap_err();
    assert_eq!(error.message(), "the entry for `index` repeats an earlier key");
}

#[test]
fn properties_are_read_as_their_own_types() {
    let ctx = context();
    let entries = r#""dlti.legal_int_widths" = array<i32: 8, 32>,
        "dlti.function_pointer_alignment" =
            #dlti.function_pointer_alignment<32, function_dependent = true>"#;
    let layout = layout_of(&ctx, entries).unwrap();
    assert_eq!(layout.legal_int_widths(), Some(&[8, 32][..]));
    assert_eq!(layout.function_pointer_alignment().map(|it| it.alignment().bytes()), Some(4));
}
