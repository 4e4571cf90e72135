//! The `gpu` dialect.

use super::super::vocabulary::Meaning::Ignored;
use super::super::vocabulary::Vocabulary;
use super::TypedDialect;

pub const DIALECT: TypedDialect = TypedDialect {
    name: "gpu",
    sources: &["mlir/Dialect/GPU/IR/GPUOps.td"],
    vocabulary: Vocabulary {
        constraints: &[
            ("GPU_AsyncToken", "super::types::TOKEN"),
            ("GPU_SparseDnTensorHandle", "super::types::DENSE_HANDLE"),
            ("GPU_SparseSpMatHandle", "super::types::SPARSE_HANDLE"),
            ("GPU_SparseSpGEMMOpHandle", "super::types::PRODUCT_HANDLE"),
            ("GPUNonEmptyTargetArrayAttr", "super::objects::TARGETS"),
            ("OffloadingTranslationAttr", "super::objects::HANDLER"),
            (
                "an array of GPU object attributes with at least 1 elements",
                "super::objects::OBJECTS",
            ),
        ],
        value_types: &[("GPUNonEmptyTargetArrayAttr", "&'m [Attr]")],
        traits: &[
            // It compares the whole list with itself.
            ("all of {args} have same type", Ignored),
            ("DataLayoutOpInterface", Ignored),
            ("HasDefaultDLTIDataLayout", Ignored),
        ],
        ..Vocabulary::EMPTY
    },
};
