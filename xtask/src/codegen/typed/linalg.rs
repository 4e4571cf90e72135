//! The `linalg` dialect.

use super::super::vocabulary::Meaning::{Ignored, Rule};
use super::super::vocabulary::Vocabulary;
use super::TypedDialect;

pub const DIALECT: TypedDialect = TypedDialect {
    name: "linalg",
    sources: &[
        "mlir/Dialect/Linalg/IR/LinalgOps.td",
        "mlir/Dialect/Linalg/IR/LinalgRelayoutOps.td",
        "mlir/Dialect/Linalg/IR/LinalgStructuredOps.td",
    ],
    vocabulary: Vocabulary {
        constraints: &[
            ("IteratorTypeArrayAttr", "AttrConstraint::array_of(&IteratorType::CONSTRAINT)"),
            // The op's hook checks the order.
            ("i64 dense array attribute should be in increasing order", "DENSE_I64_ARRAY_ATTR"),
        ],
        defaults: &[
            ("64-bit signless int elements attribute of shape [1]", "dense<1> : tensor<1xi64>"),
            ("64-bit signless int elements attribute of shape [2]", "dense<1> : tensor<2xi64>"),
            ("64-bit signless int elements attribute of shape [3]", "dense<1> : tensor<3xi64>"),
            (
                "MatmulOp::getDefaultIndexingMaps",
                "[affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, \
                 affine_map<(m, n, k) -> (m, n)>]",
            ),
            (
                "BatchMatmulOp::getDefaultIndexingMaps",
                "[affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, \
                 affine_map<(b, m, n, k) -> (b, m, n)>]",
            ),
            (
                "BatchReduceMatmulOp::getDefaultIndexingMaps",
                "[affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, \
                 affine_map<(b, m, n, k) -> (m, n)>]",
            ),
        ],
        traits: &[
            (
                "input and output have same element type",
                Rule(r#"Rule::SameElementTypes(&["input", "output"])"#),
            ),
            ("AggregatedOpInterface", Ignored),
            ("ContractionOpInterface", Ignored),
            ("ConvolutionOpInterface", Ignored),
            ("DestinationStyleOpInterface", Ignored),
            ("FillOpInterface", Ignored),
            ("IndexingMapOpInterface", Ignored),
            ("LinalgOp", Ignored),
            ("RelayoutOpInterface", Ignored),
            ("TilingInterface", Ignored),
        ],
        ..Vocabulary::EMPTY
    },
};
