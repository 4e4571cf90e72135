//! The `vector` dialect.

use super::super::vocabulary::Meaning::{self, Derivation, Ignored, Rule};
use super::super::vocabulary::Vocabulary;
use super::TypedDialect;

const KEEPS_ELEMENT: Meaning = Rule("Rule::Check(super::keeps_element::<0>)");
const KEEPS_SECOND_ELEMENT: Meaning = Rule("Rule::Check(super::keeps_element::<1>)");

pub const DIALECT: TypedDialect = TypedDialect {
    name: "vector",
    sources: &["mlir/Dialect/Vector/IR/VectorOps.td"],
    vocabulary: Vocabulary {
        constraints: &[(
            "Vector_IteratorTypeArrayAttr",
            "AttrConstraint::array_of(&IteratorType::CONSTRAINT)",
        )],
        value_types: &[("Builtin_StringAttr", "Name")],
        traits: &[
            ("source operand and result have same element type", KEEPS_ELEMENT),
            ("operand and result have same element type", KEEPS_ELEMENT),
            ("operand #0 and result have same element type", KEEPS_ELEMENT),
            ("lhs operand and result have same element type", KEEPS_ELEMENT),
            ("first operand v1 and result have same element type", KEEPS_ELEMENT),
            ("rhs operand and result have same element type", KEEPS_SECOND_ELEMENT),
            ("second operand v2 and result have same element type", KEEPS_SECOND_ELEMENT),
            (
                "lhs and rhs have same element type",
                Rule(r#"Rule::SameElementTypes(&["lhs", "rhs"])"#),
            ),
            (
                "third operand acc and result have same element type",
                Rule(r#"Rule::SameTypes(&["acc", "result"])"#),
            ),
            ("ResultIsDoubleSourceVectorType", Derivation("DerivedType", "super::shapes::doubled")),
            ("ResultIsHalfSourceVectorType", Derivation("DerivedType", "super::shapes::halved")),
            ("SourceVectorEvenElementCount", Rule("Rule::Check(super::shapes::has_even_width)")),
            (
                "position is a multiple of the source length.",
                Rule("Rule::Check(super::parts::inserts_whole_parts)"),
            ),
            (
                "position is a multiple of the result length.",
                Rule("Rule::Check(super::parts::extracts_whole_parts)"),
            ),
            (
                "`source` or `punctuation` are not set when printing strings",
                Rule("Rule::Check(super::prints_one_thing)"),
            ),
            (
                "shaped type 'dest' matches 'elements' element count and types",
                Rule(r#"Rule::Follows { from: "dest", to: "elements", steps: &[Step::Element] }"#),
            ),
            ("ShapedTypeMatchesElementCountAndTypes", Ignored),
            ("DestinationStyleOpInterface", Ignored),
            ("IndexingMapOpInterface", Ignored),
            ("MaskingOpInterface", Ignored),
        ],
        ..Vocabulary::EMPTY
    },
};
