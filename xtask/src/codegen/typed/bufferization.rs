//! The `bufferization` dialect.

use super::super::vocabulary::Meaning::Ignored;
use super::super::vocabulary::Vocabulary;
use super::TypedDialect;

pub const DIALECT: TypedDialect = TypedDialect {
    name: "bufferization",
    sources: &["mlir/Dialect/Bufferization/IR/BufferizationOps.td"],
    vocabulary: Vocabulary {
        constraints: &[
            ("Bufferization_BufferLikeTypeInterface", "super::BUFFER_LIKE"),
            ("Bufferization_TensorLikeTypeInterface", "super::TENSOR_LIKE"),
        ],
        traits: &[
            ("specified tensor and buffer types match", Ignored),
            ("AllocationOpInterface", Ignored),
            ("BufferizableOpInterface", Ignored),
            ("DestinationStyleOpInterface", Ignored),
            ("SubsetInsertionOpInterface", Ignored),
            ("SubsetOpInterface", Ignored),
        ],
        ..Vocabulary::EMPTY
    },
};
