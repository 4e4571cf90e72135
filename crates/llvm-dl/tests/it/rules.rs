//! Sizes, alignments and offsets by LLVM's rules.

use dlti::TypeSize;
use ir_attrs::{ErrorKind, Limit, Type};
use llvm_dl::StructType;

use crate::{context, layout};

const X86_64: &str = "x86_64-unknown-linux-gnu";

#[test]
fn types_get_llvms_numbers() {
    // Bits, store size, allocation size, ABI alignment and preferred alignment.
    let cases = [
        ("", "i36", [36, 5, 8, 4, 8]),
        ("", "i200", [200, 25, 28, 4, 8]),
        ("i8:8:32", "i1", [1, 1, 1, 1, 4]),
        ("f16:32", "bf16", [16, 2, 4, 4, 4]),
        ("i686-unknown-linux-gnu", "f80", [80, 10, 12, 4, 4]),
        ("i686-unknown-linux-gnu", "complex<f64>", [128, 16, 16, 4, 8]),
        ("p:64:64:64:32", "index", [32, 4, 4, 4, 4]),
        ("amdgcn-amd-amdhsa", "!llvm.ptr<7>", [160, 20, 32, 32, 32]),
        ("a:64", "!llvm.struct<(i8)>", [8, 1, 8, 8, 8]),
        ("", "!llvm.array<3 x i24>", [96, 12, 12, 4, 4]),
        ("", "vector<2x3xf32>", [256, 32, 32, 16, 16]),
        ("", "!llvm.x86_amx", [8192, 1024, 1024, 64, 64]),
        ("", r#"!llvm.target<"spirv.Image">"#, [64, 8, 8, 8, 8]),
        ("", r#"!llvm.target<"dx.Padding", 12>"#, [96, 12, 12, 1, 1]),
        ("", r#"!llvm.target<"spirv.Type", 1, 12, 8>"#, [96, 12, 12, 1, 1]),
        ("", r#"!llvm.target<"spirv.Type", 1, 12, 32>"#, [96, 12, 12, 4, 4]),
        // MLIR gets each of these wrong.
        (X86_64, "!llvm.struct<packed (i24, i16)>", [48, 6, 6, 1, 8]),
        (X86_64, "!llvm.struct<(i24, i8)>", [64, 8, 8, 4, 8]),
        (X86_64, "!llvm.struct<(f80, i16)>", [256, 32, 32, 16, 16]),
        (X86_64, "vector<32xi1>", [32, 4, 4, 4, 4]),
    ];
    let ctx = context();
    for (text, ty, expected) in cases {
        let found = layout(text).layout_of(&ctx, ctx.parse_type(ty).unwrap()).unwrap();
        let [bits, store, alloc] =
            [found.size_in_bits(), found.store_size(), found.alloc_size()].map(TypeSize::minimum);
        let [abi, preferred] = [found.abi_alignment().bytes(), found.preferred_alignment().bytes()];
        assert_eq!([bits, store, alloc, abi, preferred], expected, "{ty} under {text}");
    }
}

#[test]
fn fields_and_padding_fill_a_struct() {
    let target = layout(X86_64);
    let fields = [target.integer(8), target.float(80), target.integer(24)];
    let places = |fields: &[llvm_dl::FieldLayout]| {
        Vec::from_iter(fields.iter().map(|f| [f.offset, f.store_size, f.padding]))
    };
    assert_eq!(
        places(target.structure(&fields).unwrap().fields()),
        [[0, 1, 15], [16, 10, 6], [32, 3, 13]]
    );
    assert_eq!(
        places(target.packed_structure(&fields).unwrap().fields()),
        [[0, 1, 0], [1, 10, 6], [17, 3, 1]]
    );
}

#[test]
fn scalable_fields_do_not_mix_with_fixed_ones() {
    let target = layout("");
    let lanes = target.scalable_vector(target.integer(32), 4).unwrap();
    assert_eq!(
        target.structure(&[lanes, lanes]).unwrap().layout().alloc_size(),
        TypeSize::scalable(32)
    );
    assert_eq!(target.array(lanes, 3).unwrap().alloc_size(), TypeSize::scalable(48));
    assert!(target.structure(&[lanes, target.integer(8)]).is_err());
}

#[test]
fn what_has_no_size_is_an_error() {
    let cases = [
        ("!llvm.void", ErrorKind::Unsupported),
        ("!llvm.array<2 x memref<4xf32>>", ErrorKind::Unsupported),
        (r#"!llvm.struct<"handle", opaque>"#, ErrorKind::Unsupported),
        (r#"!llvm.target<"unknown">"#, ErrorKind::Unsupported),
        (r#"!llvm.struct<"loop", (array<1 x struct<"loop">>)>"#, ErrorKind::Invalid),
        ("!llvm.array<2305843009213693952 x i8>", ErrorKind::Overflow),
        ("!llvm.struct<(array<2305843009213693951 x i8>, i8)>", ErrorKind::Overflow),
    ];
    let ctx = context();
    for (ty, kind) in cases {
        assert_eq!(
            layout("").layout_of(&ctx, ctx.parse_type(ty).unwrap()).unwrap_err().kind(),
            kind,
            "{ty}"
        );
    }
}

/// Bodies that are given from the outside in escape the depth check of interning.
#[test]
fn a_long_chain_of_named_structs_stops_at_the_limit() {
    let ctx = context();
    let name = |n: usize| ctx.name(format!("s{n}"));
    let named = |n| ctx.intern_type(StructType::named(name(n))).unwrap();
    let chain: Vec<Type> = (0..20_000).map(named).chain([Type::I8]).collect();
    for (n, &inner) in chain[1..].iter().enumerate() {
        StructType::define(&ctx, name(n), &[inner]).unwrap();
    }
    let too_deep = ErrorKind::Limit(Limit::Depth);
    assert_eq!(layout("").layout_of(&ctx, chain[0]).unwrap_err().kind(), too_deep);
    let by_dlti = dlti::DataLayout::new(&ctx);
    assert_eq!(by_dlti.size(chain[19_800]).unwrap_err().kind(), too_deep);
    assert_eq!(by_dlti.size(chain[19_900]).unwrap(), 1);
}
