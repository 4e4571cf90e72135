//! What stands for the SPIR-V dialect's own C++. The right-hand sides are Rust expressions over
//! `spirv_attrs::ops::prelude`.

use ir_ops::def::Opcode;
use ir_tablegen::Record;

use super::super::vocabulary::Meaning::{self, Derivation, Rule, Trait};
use super::super::vocabulary::Vocabulary;

pub const VOCABULARY: Vocabulary = Vocabulary {
    constraints: &[
        ("SPIRV_Type", "SPIRV_TYPE"),
        ("SPIRV_SelectType", "SELECTABLE"),
        ("Matrix of 16/32/64-bit float values", "FLOAT_MATRIX"),
        ("type attribute of graph type", "GRAPH_TYPE_ATTR"),
    ],
    value_types: &[
        ("I32ArrayAttr", "I32List"),
        ("SymbolRefArrayAttr", "SymbolList"),
        ("type attribute of graph type", "Type"),
        ("SPIRV_LinkageAttributesAttr", "&'m Linkage"),
        ("SPIRV_VerCapExtAttr", "&'m Vce"),
    ],
    defaults: &[],
    traits: TRAITS,
    opcode,
};

fn opcode(op: Record<'_>) -> Option<Opcode> {
    if let Ok(number) = op.number("extendedInstOpcode") {
        return Some(Opcode::Extended(
            op.text("extendedInstSetName").to_owned().leak(),
            number.try_into().ok()?,
        ));
    }
    let opcodes = op.siblings("EnumInfo").find(|info| info.text("className") == "Opcode")?;
    let case =
        opcodes.records("enumerants").find(|case| case.text("symbol") == op.text("spirvOpName"));
    Some(Opcode::Core(case?.number("value").ok()?.try_into().ok()?))
}

const TRAITS: &[(&str, Meaning)] = &[
    ("UsableInSpecConstantOp", Trait("crate::ops::USABLE_IN_SPEC_CONSTANT")),
    ("SignedOp", Trait("crate::ops::SIGNED_OP")),
    ("UnsignedOp", Trait("crate::ops::UNSIGNED_OP")),
    ("getPointeeType", Derivation("DerivedType", "pointee")),
    ("getUnaryOpResultType", Derivation("DerivedType", "bools_like")),
    ("getImageType()).getElementType", Derivation("DerivedType", "sampled_element")),
    ("getImageType", Derivation("DerivedType", "sampled_image")),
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
