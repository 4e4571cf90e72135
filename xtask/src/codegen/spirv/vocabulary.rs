//! What the SPIR-V dialect's own constraints and traits mean. The right-hand sides are Rust
//! expressions over `spirv_attrs::ops::prelude`.

use super::super::vocabulary::Meaning::{self, Ignored, Rule, Trait};
use super::super::vocabulary::Vocabulary;

pub const VOCABULARY: Vocabulary =
    Vocabulary { types: TYPES, attrs: ATTRS, traits: TRAITS, derivations: DERIVATIONS };

/// Spells the summaries that TableGen gives to constraints without a name.
macro_rules! words {
    (int) => { "8/16/32/64-bit integer" };
    (float) => { "16/32/64-bit float" };
    (any_float) => { concat!(words!(float), " or BFloat16") };
    (vector $of:tt) => {
        concat!("fixed-length vector of ", words!($of), " values of length 2/3/4/8/16")
    };
    (like $of:tt) => { concat!(words!($of), " or ", words!(vector $of)) };
    (four $of:tt) => { concat!("vector of ", words!($of), " values of length 4") };
    (cooperative $of:tt) => { concat!("Cooperative Matrix of ", words!($of), " values") };
    ($text:literal) => { $text };
    (just $of:tt) => { words!($of) };
    ($first:ident $of:tt $(, $kind:ident $other:tt)+) => {
        concat!(words!($first $of) $(, " or ", words!($kind $other))+)
    };
}

const TYPES: &[(&str, &str)] = &[
    ("SPIRV_Type", "SPIRV_TYPE"),
    ("SPIRV_Bool", "I1"),
    ("SPIRV_Int32", "INT32"),
    ("SPIRV_Float32", "FLOAT32"),
    ("SPIRV_Integer", "INT"),
    ("SPIRV_SignlessOrUnsignedInt", "UNSIGNED"),
    ("32-bit signless/unsigned integer", "UNSIGNED32"),
    ("SPIRV_Float", "IEEE_FLOAT"),
    ("SPIRV_AnyFloat", "ANY_FLOAT"),
    ("SPIRV_Numerical", "NUMBER"),
    ("8/16/32/64-bit integer or 16/32/64-bit float", "INT_OR_FLOAT"),
    ("SPIRV_Scalar", "SCALAR"),
    ("SPIRV_Vector", "ANY_VECTOR"),
    ("SPIRV_ScalarOrVector", "SCALAR_OR_VECTOR"),
    ("SPIRV_ScalarOrVectorOrPtr", "SCALAR_VECTOR_OR_POINTER"),
    ("SPIRV_SelectType", "SELECTABLE"),
    ("SPIRV_Composite", "COMPOSITE"),
    ("SPIRV_AnyPtr", "POINTER"),
    ("SPIRV_AnyStruct", "STRUCT"),
    ("SPIRV_AnyImage", "IMAGE"),
    ("SPIRV_AnySampledImage", "SAMPLED_IMAGE"),
    ("SPIRV_AnyMatrix", "MATRIX"),
    ("SPIRV_AnyCooperativeMatrix", "COOPERATIVE"),
    ("SPIRV_AnyTensorArm", "TENSOR_ARM"),
    ("SPIRV_IOrUIVec4", "UNSIGNED_X4"),
    ("SPIRV_Int32Vec4", "INT32_X4"),
    ("Matrix of 16/32/64-bit float values", "FLOAT_MATRIX"),
    ("vector of Float32 values of length 2", "FLOAT32_X2"),
    ("vector of 16/32/64-bit float values of length 2/3/4", "FLOAT_COLUMN"),
    (words!(four "Float32"), "FLOAT32_X4"),
    (words!(four "32-bit signless/unsigned integer"), "UNSIGNED32_X4"),
    (words!(four int, four float), "TEXEL_X4"),
    (words!(four float, four int), "TEXEL_X4"),
    (words!(vector float), "FLOAT_VECTOR"),
    (words!(vector any_float), "ANY_FLOAT_VECTOR"),
    (words!(like "bool"), "BOOLS"),
    (words!(like int), "INTS"),
    (words!(like "Int16"), "INT16S"),
    (words!(like "Int32"), "INT32S"),
    (words!(like float), "FLOATS"),
    (words!(like "16/32-bit float"), "NARROW_FLOATS"),
    (words!(like "Float32"), "FLOAT32S"),
    (words!(like float, like int), "FLOATS_OR_INTS"),
    (words!(like float, like int, like "bool"), "FLOATS_INTS_OR_BOOLS"),
    (words!(like int, cooperative int), "INTS_OR_COOPERATIVE"),
    (words!(like float, cooperative float), "FLOATS_OR_COOPERATIVE"),
    (words!(like any_float, cooperative any_float), "ANY_FLOATS_OR_COOPERATIVE"),
    (words!(just "any SPIR-V matrix type", cooperative float), "MATRIX_OR_COOPERATIVE"),
];

const ATTRS: &[(&str, &str, &str)] = &[
    ("I32ArrayAttr", "I32List", "AttrConstraint::array_of(&I32_ATTR)"),
    ("SymbolRefArrayAttr", "SymbolList", "AttrConstraint::array_of(&SYMBOL_REF_ATTR)"),
    ("type attribute of graph type", "Type", "GRAPH_TYPE_ATTR"),
    ("type attribute of any SPIR-V cooperative matrix type", "Type", "COOPERATIVE_TYPE_ATTR"),
    ("SPIRV_LinkageAttributesAttr", "&'m Linkage", "LINKAGE_ATTR"),
    ("SPIRV_VerCapExtAttr", "&'m Vce", "VCE_ATTR"),
];

const DERIVATIONS: &[(&str, &str, &str)] = &[
    ("getPointeeType", "DerivedType", "pointee"),
    ("getUnaryOpResultType", "DerivedType", "bools_like"),
    ("getImageType()).getElementType", "DerivedType", "sampled_element"),
    ("getImageType", "DerivedType", "sampled_image"),
];

const TRAITS: &[(&str, Meaning)] = &[
    ("spirv::UsableInSpecConstantOp", Trait("crate::ops::USABLE_IN_SPEC_CONSTANT")),
    ("spirv::SignedOp", Trait("crate::ops::SIGNED_OP")),
    ("spirv::UnsignedOp", Trait("crate::ops::UNSIGNED_OP")),
    ("QueryMinVersionInterface", Ignored),
    ("QueryMaxVersionInterface", Ignored),
    ("QueryExtensionInterface", Ignored),
    ("QueryCapabilityInterface", Ignored),
    ("ExplicitLodOpInterface", Ignored),
    ("ImplicitLodOpInterface", Ignored),
    ("InModuleScope", Rule("Rule::Check(scope::in_module)")),
    ("InFunctionScope", Rule("Rule::Check(scope::in_function)")),
    ("InGraphScope", Rule("Rule::Check(scope::in_graph)")),
    ("execution_scope must be Scope of value Subgroup", Rule("Rule::Check(group::in_subgroup)")),
    (
        "the Dim operand of the underlying image must be Dim2D or Cube or Rect",
        Rule("Rule::Check(|op| image::dim_is(op, &[Dim::Dim2D, Dim::Cube, Dim::Rect]))"),
    ),
    (
        "the Dim operand of the underlying image must not be Cube",
        Rule("Rule::Check(|op| image::dim_is_not(op, Dim::Cube))"),
    ),
    (
        "the Dim operand of the underlying image must not be Buffer",
        Rule("Rule::Check(|op| image::dim_is_not(op, Dim::Buffer))"),
    ),
    (
        "the Dim operand of the underlying image must not be SubpassData",
        Rule("Rule::Check(|op| image::dim_is_not(op, Dim::SubpassData))"),
    ),
    (
        "the MS operand of the underlying image type must be SingleSampled",
        Rule("Rule::Check(image::is_single_sampled)"),
    ),
    (
        "the sampled operand of the underlying image must be NeedSampler",
        Rule("Rule::Check(|op| image::needs_sampler(op, true))"),
    ),
    (
        "the sampled operand of the underlying image must be SamplerUnknown or NoSampler",
        Rule("Rule::Check(|op| image::needs_sampler(op, false))"),
    ),
    (
        "the result component type must match the image sampled type",
        Rule("Rule::Check(image::result_fits)"),
    ),
    (
        "the texel component type must match the image sampled type",
        Rule("Rule::Check(image::texel_fits)"),
    ),
    ("either Lod or Grad image operands must be present", Rule("Rule::Check(image::has_lod)")),
];
