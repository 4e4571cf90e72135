//! The attributes that bytecode stores in binary: most of debug information, and loop annotations.

use ir_bytecode::Field::{
    BoolAttr, Omitted, OptionalAttrs, OptionalList, OptionalNumber, String, ZeroIfAbsent,
};
use ir_bytecode::{Codec, KindCode};

pub(super) static CODEC: Codec = Codec::new("llvm").attr_kinds(&[
    KindCode::new(0, "llvm.di_basic_type").fields(&[("name", String), ("encoding", ZeroIfAbsent)]),
    KindCode::new(1, "llvm.di_compile_unit").fields(&[("splitDebugFilename", Omitted)]),
    KindCode::new(2, "llvm.di_composite_type").fields(&[("elements", OptionalAttrs)]),
    KindCode::new(3, "llvm.di_derived_type").fields(&[("dwarfAddressSpace", OptionalNumber)]),
    KindCode::new(4, "llvm.di_expression_elem").fields(&[("arguments", OptionalList)]),
    KindCode::new(5, "llvm.di_expression").fields(&[("operations", OptionalAttrs)]),
    KindCode::new(6, "llvm.di_file").fields(&[("name", String), ("directory", String)]),
    KindCode::new(7, "llvm.di_global_variable"),
    KindCode::new(8, "llvm.di_global_variable_expression"),
    KindCode::new(9, "llvm.di_imported_entity").fields(&[("elements", OptionalAttrs)]),
    KindCode::new(10, "llvm.di_label"),
    KindCode::new(11, "llvm.di_lexical_block"),
    KindCode::new(12, "llvm.di_lexical_block_file"),
    KindCode::new(13, "llvm.di_local_variable"),
    KindCode::new(14, "llvm.di_namespace"),
    KindCode::new(15, "llvm.di_subprogram")
        .fields(&[("retainedNodes", OptionalAttrs), ("annotations", OptionalAttrs)]),
    KindCode::new(16, "llvm.di_subrange"),
    KindCode::new(17, "llvm.di_subroutine_type")
        .fields(&[("callingConvention", ZeroIfAbsent), ("types", OptionalAttrs)]),
    KindCode::new(18, "llvm.loop_annotation").fields(&[
        ("disableNonforced", BoolAttr),
        ("mustProgress", BoolAttr),
        ("isVectorized", BoolAttr),
        ("parallelAccesses", OptionalAttrs),
    ]),
]);
