//! What stands for the C++ in the definitions of the `llvm` dialect.

use crate::codegen::vocabulary::Meaning::{Derivation, Rule};
use crate::codegen::vocabulary::Vocabulary;

pub const CLASSES: &[(&str, &str)] = &[
    ("APInt", "IntegerAttr"),
    ("BoolAttr", "bool as BOOL_ATTR"),
    ("DINodeAttr", "DINode"),
    ("DIScopeAttr", "DIScope"),
    ("DITypeAttr", "DIType"),
    ("DIVariableAttr", "DIVariable"),
    ("DistinctAttr", "DistinctAttr"),
    ("FlatSymbolRefAttr", "SymbolAttr"),
    ("FloatAttr", "FloatAttr"),
    ("FusedLoc", "FusedLocation"),
    ("IntegerAttr", "IntegerAttr"),
    ("TBAANodeAttr", "TBAANode"),
];

pub const PARSERS: &[(&str, &str)] = &[
    ("getTag", "DwarfTag = DwarfTag::Null"),
    ("getAttributeEncoding", "Option<DwarfEncoding>"),
    ("getLanguage", "DwarfLanguage"),
    ("getCallingConvention", "Option<DwarfConvention>"),
    ("getOperationEncoding", "DwarfOperation"),
    ("TBAAMemberAttr", "Vec<AttrOf<TBAAMemberAttr>> as TBAA_MEMBERS"),
];

/// A group cannot open with a directive here, so this one writes its own space.
pub const FORMATS: &[(&str, &str)] = &[(
    "llvm.intr.assume",
    "$cond `` custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags) \
     `:` type($cond) attr-dict",
)];

macro_rules! like {
    ($scalar:literal) => {
        concat!($scalar, " or LLVM dialect-compatible vector of ", $scalar)
    };
}

pub const OPS: Vocabulary = Vocabulary {
    constraints: &[
        ("LLVM_Type", "own::LLVM_TYPE"),
        ("LLVM_PrimitiveType", "own::VALUE"),
        ("LLVM_LoadableType", "own::LOADABLE"),
        ("LLVM_AnyAggregate", "own::AGGREGATE"),
        ("LLVM_AnyNonAggregate", "own::NON_AGGREGATE"),
        ("LLVM_AnyFloat", "own::FLOAT"),
        ("LLVM_AnyVector", "own::VECTOR"),
        ("LLVM_AtomicRMWType", "own::UPDATABLE"),
        ("LLVM_DefaultPointer", "own::DEFAULT_POINTER"),
        ("LLVM_TokenType", "own::TOKEN"),
        (like!("integer"), "own::ANY_INTEGERS"),
        (like!("signless integer"), "own::INTEGERS"),
        (like!("1-bit signless integer"), "own::BOOLEANS"),
        (like!("floating point LLVM type"), "own::FLOATS"),
        (like!("LLVM pointer type"), "own::POINTERS"),
        (
            concat!(like!("signless integer"), " or ", like!("LLVM pointer type")),
            "own::INTEGERS_OR_POINTERS",
        ),
        ("LLVM dialect-compatible vector of signless integer", "own::INTEGER_VECTOR"),
        ("LLVM dialect-compatible vector of 1-bit signless integer", "own::BOOLEAN_VECTOR"),
        ("LLVM dialect-compatible vector of floating-point", "own::FLOAT_VECTOR"),
        ("LLVM dialect-compatible vector of LLVM pointer type", "own::POINTER_VECTOR"),
        ("CConv", "CConv::CONSTRAINT"),
        ("Linkage", "Linkage::CONSTRAINT"),
        ("TailCallKind", "TailCallKind::CONSTRAINT"),
        ("UWTableKindAttr", "UWTableKind::CONSTRAINT"),
        ("ATT (0) or Intel (1) asm dialect", "AsmDialect::CONSTRAINT"),
        ("Comdat", "Comdat::CONSTRAINT"),
        ("ValidRoundingModeAttr", "RoundingMode::CONSTRAINT"),
        ("LLVM_IntegerOverflowFlagsProp", "own::OVERFLOW_FLAGS"),
        ("GEPNoWrapFlagsProp", "GEPNoWrapFlags::CONSTRAINT.native()"),
    ],
    value_types: &[
        ("CConv", "CConv"),
        ("Linkage", "Linkage"),
        ("TailCallKind", "TailCallKind"),
        ("UWTableKindAttr", "UWTableKind"),
        ("ATT (0) or Intel (1) asm dialect", "AsmDialect"),
        ("Comdat", "Comdat"),
        ("ValidRoundingModeAttr", "RoundingMode"),
        ("LLVM_IntegerOverflowFlagsProp", "IntegerOverflowFlags"),
        ("GEPNoWrapFlagsProp", "GEPNoWrapFlags"),
        ("I8Attr", "i64"),
        ("FramePointerKindAttr", "AttrOf<FramePointerKindAttr>"),
        ("LLVM_AliasScopeAttr", "AttrOf<AliasScopeAttr>"),
        ("LLVM_BlockAddressAttr", "AttrOf<BlockAddressAttr>"),
        ("LLVM_BlockTagAttr", "AttrOf<BlockTagAttr>"),
        ("LLVM_DIExpressionAttr", "AttrOf<DIExpressionAttr>"),
        ("LLVM_DILabelAttr", "AttrOf<DILabelAttr>"),
        ("LLVM_DILocalVariableAttr", "AttrOf<DILocalVariableAttr>"),
        ("LLVM_DereferenceableAttr", "AttrOf<DereferenceableAttr>"),
        ("LLVM_MemoryEffectsAttr", "AttrOf<MemoryEffectsAttr>"),
        ("LLVM_TargetFeaturesAttr", "AttrOf<TargetFeaturesAttr>"),
        ("LLVM_VScaleRangeAttr", "AttrOf<VScaleRangeAttr>"),
        ("LLVM_VecTypeHintAttr", "AttrOf<VecTypeHintAttr>"),
        ("LoopAnnotationAttr", "AttrOf<LoopAnnotationAttr>"),
    ],
    defaults: &[
        ("CConv", "#llvm.cconv<ccc>"),
        ("Linkage", "#llvm.linkage<external>"),
        ("TailCallKind", "#llvm.tailcallkind<none>"),
        ("LLVM_IntegerOverflowFlagsProp", "0 : i32"),
        ("LLVM_DIExpressionAttr", "#llvm.di_expression<>"),
    ],
    traits: &[
        ("getValAndBoolStructType", Derivation("DerivedType", "own::paired_with_bool")),
        ("vectors are not bigger than 2^17 bits.", Rule("Rule::Check(own::vectors_are_small)")),
        (
            "it is not extracting scalable from fixed-length vectors.",
            Rule("Rule::Check(own::extracted_part_fits)"),
        ),
        (
            "it is not inserting scalable into fixed-length vectors.",
            Rule("Rule::Check(own::inserted_part_fits)"),
        ),
        (
            "result has twice as many elements as 'vec1'",
            Rule("Rule::Check(own::doubles_its_vector)"),
        ),
    ],
    ..Vocabulary::EMPTY
};
