//! What TableGen's constraints and traits mean here.
//!
//! A constraint is looked up by its name or, if it has none, by its summary. The right-hand sides
//! are Rust expressions over `ir_ops::def::prelude`.

use crate::Result;
use ir_tablegen::Record;

/// What a trait or interface becomes in a row.
#[derive(Clone, Copy)]
pub enum Meaning {
    /// A constant of `Traits`, or a whole path to another constant of that type.
    Trait(&'static str),
    /// An expression of type `Rule`.
    Rule(&'static str),
    /// It serves transformations that Ashlar lacks, or the dialect's hooks stand for it.
    Ignored,
}

/// The words of one dialect. Lookups fall back on those that all dialects share.
pub struct Vocabulary {
    /// Key and `TypeConstraint`.
    pub types: &'static [(&'static str, &'static str)],
    /// Key, the Rust type of the value, and `AttrConstraint`.
    pub attrs: &'static [(&'static str, &'static str, &'static str)],
    /// Traits by their C++ name, key or class.
    pub traits: &'static [(&'static str, Meaning)],
    /// For `TypesMatchWith`: a word in its transformer, the case of `Rule`, and the function.
    pub derivations: &'static [(&'static str, &'static str, &'static str)],
}

impl Vocabulary {
    pub const EMPTY: Self = Self { types: &[], attrs: &[], traits: &[], derivations: &[] };

    pub fn type_constraint(&self, record: Record<'_>) -> Result<&'static str> {
        let row =
            self.types.iter().chain(TYPES).find(|row| row.0 == super::vocabulary::key(record));
        Ok(row
            .ok_or_else(|| format!("unknown type constraint `{}`", super::vocabulary::key(record)))?
            .1)
    }

    pub fn attr_constraint(&self, record: Record<'_>) -> Result<(&'static str, &'static str)> {
        let row =
            self.attrs.iter().chain(ATTRS).find(|row| row.0 == super::vocabulary::key(record));
        let row = row.ok_or_else(|| {
            format!("unknown attribute constraint `{}`", super::vocabulary::key(record))
        })?;
        Ok((row.1, row.2))
    }

    pub fn derivation(&self, transformer: &str) -> Result<(&'static str, &'static str)> {
        let row =
            self.derivations.iter().chain(DERIVATIONS).find(|row| transformer.contains(row.0));
        let row = row.ok_or_else(|| format!("unknown type transformer `{transformer}`"))?;
        Ok((row.1, row.2))
    }

    pub fn meaning(&self, record: Record<'_>) -> Result<Meaning> {
        let keys = [
            record.text("cppInterfaceName"),
            record.text("trait"),
            super::vocabulary::key(record),
            record.class(),
        ];
        match self.traits.iter().chain(TRAITS).find(|row| keys.contains(&row.0)) {
            Some(row) => Ok(row.1),
            None if keys.iter().any(|key| IGNORED.contains(key)) => Ok(Meaning::Ignored),
            None => Err(format!("unknown trait {keys:?}").into()),
        }
    }
}

const TYPES: &[(&str, &str)] = &[
    ("AnyType", "ANY_TYPE"),
    ("I1", "I1"),
    ("Index", "INDEX"),
    ("AnyInteger", "INTEGER"),
    ("integer or index", "INTEGER_OR_INDEX"),
    ("AnySignlessIntegerOrIndex", "SIGNLESS_OR_INDEX"),
    ("signless integer or floating-point", "SIGNLESS_OR_FLOAT"),
    ("FunctionType", "FUNCTION"),
    ("BoolLike", "BOOL_LIKE"),
    ("FloatLike", "FLOAT_LIKE"),
    ("SignlessFixedWidthIntegerLike", "SIGNLESS_LIKE"),
    ("SignlessIntegerOrIndexLike", "SIGNLESS_OR_INDEX_LIKE"),
    ("BitcastTypeConstraint", "super::BITCASTABLE"),
    ("IndexCastTypeConstraint", "super::INDEX_CASTABLE"),
    ("AnyRankedTensor", "RANKED_TENSOR"),
    ("AnyVectorOfNonZeroRank", "VECTOR"),
    ("AnyMemRef", "MEMREF"),
    ("AnyRankedOrUnrankedMemRef", "ANY_MEMREF"),
    ("AnyNon0RankedOrUnrankedMemRef", "NON_SCALAR_MEMREF"),
    ("AnyStaticShapeMemRef", "STATIC_MEMREF"),
    ("AnyStridedMemRef", "STRIDED_MEMREF"),
    ("strided memref of any type values of rank 0", "SCALAR_MEMREF"),
    ("memref of signless integer or floating-point values", "NUMBER_MEMREF"),
    ("1D memref of any type values", "FLAT_MEMREF"),
    ("1D memref of signless integer or index values", "SHAPE_MEMREF"),
    ("1D memref of 8-bit signless integer values", "BYTE_MEMREF"),
];

const ATTRS: &[(&str, &str, &str)] = &[
    ("AnyAttr", "Attr", "ANY_ATTR"),
    ("TypedAttrInterface", "Attr", "TYPED_ATTR"),
    ("PoisonAttrInterface", "Attr", "super::POISON_ATTR"),
    ("BoolAttr", "bool", "BOOL_ATTR"),
    ("IndexAttr", "i64", "INDEX_ATTR"),
    ("I32Attr", "u32", "I32_ATTR"),
    ("32-bit signless integer attribute whose value is positive", "u32", "POSITIVE_I32_ATTR"),
    (
        "32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3",
        "u32",
        "LOCALITY_ATTR",
    ),
    (
        "32-bit signless integer attribute whose value is positive and whose value is a power of two > 0",
        "u32",
        "I32_ALIGNMENT_ATTR",
    ),
    (
        "64-bit signless integer attribute whose value is positive and whose value is a power of two > 0",
        "i64",
        "I64_ALIGNMENT_ATTR",
    ),
    ("StrAttr", "Name", "STRING_ATTR"),
    ("SymbolNameAttr", "Name", "SYMBOL_NAME_ATTR"),
    ("FlatSymbolRefAttr", "Name", "FLAT_SYMBOL_REF_ATTR"),
    ("SymbolRefAttr", "Attr", "SYMBOL_REF_ATTR"),
    ("TypeAttr", "Type", "TYPE_ATTR"),
    ("type attribute of function type", "Type", "FUNCTION_TYPE_ATTR"),
    ("MemRefTypeAttr", "Type", "MEMREF_TYPE_ATTR"),
    ("AffineMapAttr", "AffineMap", "AFFINE_MAP_ATTR"),
    ("IntegerSetAttr", "IntegerSet", "INTEGER_SET_ATTR"),
    ("DenseI32ArrayAttr", "&'m [i32]", "DENSE_I32_ARRAY_ATTR"),
    ("DenseI64ArrayAttr", "&'m [i64]", "DENSE_I64_ARRAY_ATTR"),
    ("AnyIntElementsAttr", "Attr", "INTEGER_ELEMENTS_ATTR"),
    ("I32ElementsAttr", "Attr", "I32_ELEMENTS_ATTR"),
    ("DictArrayAttr", "&'m [Attr]", "AttrConstraint::array_of(&DICTIONARY_ATTR)"),
    ("I32ArrayAttr", "&'m [Attr]", "AttrConstraint::array_of(&I32_ATTR)"),
    ("I64SmallVectorArrayAttr", "&'m [Attr]", "I64_ARRAY_ATTR"),
    ("IndexListArrayAttr", "&'m [Attr]", "AttrConstraint::array_of(&I64_ARRAY_ATTR)"),
    ("SymbolRefArrayAttr", "&'m [Attr]", "AttrConstraint::array_of(&SYMBOL_REF_ATTR)"),
    ("DeviceMappingArrayAttr", "&'m [Attr]", "AttrConstraint::array_of(&UNREGISTERED_ATTR)"),
    (
        "Reduction ops",
        "&'m [Attr]",
        "AttrConstraint::array_of(&crate::dialects::arith::AtomicRMWKind::CONSTRAINT)",
    ),
];

const DERIVATIONS: &[(&str, &str, &str)] = &[
    ("getI1SameShape", "DerivedType", "bool_of_same_shape"),
    ("getElementTypeOrSelf", "DerivedType", "element_type_or_self"),
    ("MemRefType>($_self).getElementType", "DerivedType", "element_type"),
    ("VectorType>($_self).getElementType", "DerivedType", "element_type"),
    ("getInputs", "DerivedTypes", "function_inputs"),
    ("getResults", "DerivedTypes", "function_results"),
];

const TRAITS: &[(&str, Meaning)] = &[
    ("AffineScope", Meaning::Trait("AFFINE_SCOPE")),
    ("AlwaysSpeculatableImplTrait", Meaning::Trait("SPECULATABLE")),
    ("AttrSizedOperandSegments", Meaning::Trait("OPERAND_SEGMENTS")),
    ("AutomaticAllocationScope", Meaning::Trait("ALLOCATION_SCOPE")),
    ("BranchOpInterface", Meaning::Trait("BRANCH")),
    ("CallOpInterface", Meaning::Trait("CALL")),
    ("CastOpInterface", Meaning::Trait("CAST")),
    ("ConstantLike", Meaning::Trait("CONSTANT_LIKE")),
    ("Elementwise", Meaning::Trait("ELEMENTWISE")),
    ("FunctionOpInterface", Meaning::Trait("FUNCTION")),
    ("HasOnlyGraphRegion", Meaning::Trait("GRAPH_REGIONS")),
    ("HasRecursiveMemoryEffects", Meaning::Trait("RECURSIVE_EFFECTS")),
    ("IsCommutative", Meaning::Trait("COMMUTATIVE")),
    ("IsIsolatedFromAbove", Meaning::Trait("ISOLATED_FROM_ABOVE")),
    ("IsTerminator", Meaning::Trait("TERMINATOR")),
    ("LoopLikeOpInterface", Meaning::Trait("LOOP_LIKE")),
    ("NoRegionArguments", Meaning::Trait("NO_REGION_ARGUMENTS")),
    ("NoTerminator", Meaning::Trait("NO_TERMINATOR")),
    ("RecursivelySpeculatableImplTrait", Meaning::Trait("RECURSIVELY_SPECULATABLE")),
    ("RegionBranchOpInterface", Meaning::Trait("REGION_BRANCH")),
    ("RegionBranchTerminatorOpInterface", Meaning::Trait("REGION_BRANCH_TERMINATOR")),
    ("ReturnLike", Meaning::Trait("RETURN_LIKE")),
    ("SameOperandsAndResultElementType", Meaning::Trait("SAME_ELEMENT_TYPES")),
    ("SameOperandsAndResultShape", Meaning::Trait("SAME_SHAPES")),
    ("SameOperandsAndResultType", Meaning::Trait("SAME_TYPES")),
    ("SameOperandsElementType", Meaning::Trait("SAME_OPERAND_ELEMENT_TYPES")),
    ("SameOperandsShape", Meaning::Trait("SAME_OPERAND_SHAPES")),
    ("SameTypeOperands", Meaning::Trait("SAME_OPERAND_TYPES")),
    ("SingleBlock", Meaning::Trait("SINGLE_BLOCK")),
    ("SymbolOpInterface", Meaning::Trait("SYMBOL")),
    ("SymbolTable", Meaning::Trait("SYMBOL_TABLE")),
    ("ViewLikeOpInterface", Meaning::Trait("VIEW_LIKE")),
    ("SameInputOutputTensorDims", Meaning::Rule("Rule::Check(super::keeps_shape)")),
    ("BooleanConditionOrMatchingShape", Meaning::Rule("Rule::Check(super::condition_fits)")),
];

/// Traits that the dialects' hooks check, where there is anything to check.
const IGNORED: &[&str] = &[
    "AffineMapAccessInterface",
    "AffineReadOpInterface",
    "AffineWriteOpInterface",
    "AlignmentAttrOpInterface",
    "ArithFastMathInterface",
    "ArithIntegerOverflowFlagsInterface",
    "ArithRoundingModeInterface",
    "CallableOpInterface",
    "ConditionallySpeculatable",
    "DestinationStyleOpInterface",
    "DestructurableAccessorOpInterface",
    "DestructurableAllocationOpInterface",
    "DistinctObjectsTrait",
    "HasParallelRegion",
    "InParallelOpInterface",
    "InferIntRangeInterface",
    "InferStridedMetadataOpInterface",
    "InferTypeOpAdaptor",
    "InferTypeOpInterface",
    "IsIdempotent",
    "MemRefsNormalizable",
    "MemoryEffectOpInterface",
    "MemorySpaceCastConsumerOpInterface",
    "MemorySpaceCastOpInterface",
    "OffsetSizeAndStrideOpInterface",
    "OpAsmOpInterface",
    "PromotableAllocationOpInterface",
    "PromotableMemOpInterface",
    "RegionKindInterface",
    "ReifyRankedShapedTypeOpInterface",
    "SameVariadicResultSize",
    "Scalarizable",
    "SelectLikeOpInterface",
    "ShapedDimOpInterface",
    "SymbolUserOpInterface",
    "Tensorizable",
    "VectorUnrollOpInterface",
    "Vectorizable",
    "WeightedBranchOpInterface",
];

/// What a vocabulary calls a constraint: its name or, if it has none, its summary.
pub fn key(record: Record<'_>) -> &str {
    if record.is_anonymous() { record.text("summary") } else { record.name() }
}
