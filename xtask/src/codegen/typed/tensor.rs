//! The `tensor` dialect.

use super::super::vocabulary::Meaning::{Ignored, Rule};
use super::super::vocabulary::Vocabulary;
use super::TypedDialect;

pub const DIALECT: TypedDialect = TypedDialect {
    name: "tensor",
    sources: &["mlir/Dialect/Tensor/IR/TensorOps.td"],
    vocabulary: Vocabulary {
        traits: &[
            (
                "operand types match result element type",
                Rule(
                    r#"Rule::Follows { from: "result", to: "elements", steps: &[Step::Element] }"#,
                ),
            ),
            ("DestinationStyleOpInterface", Ignored),
            ("OffsetSizeAndStrideOpInterface", Ignored),
            ("ParallelCombiningOpInterface", Ignored),
            ("ShapedDimOpInterface", Ignored),
        ],
        ..Vocabulary::EMPTY
    },
};
