//! The `quant` dialect.

use super::super::vocabulary::Meaning::{Ignored, Rule};
use super::super::vocabulary::Vocabulary;
use super::TypedDialect;

pub const DIALECT: TypedDialect = TypedDialect {
    name: "quant",
    sources: &["mlir/Dialect/Quant/IR/QuantOps.td"],
    vocabulary: Vocabulary {
        constraints: &[
            ("quant_QuantizedScalarOrTensor", "super::casts::QUANTIZED_LIKE"),
            ("quant_IntegerOrQuantizedScalarOrTensor", "super::casts::STORED_LIKE"),
        ],
        traits: &[
            ("quant_SameScalarOrTensorShape", Rule("Rule::Check(super::casts::keeps_shape)")),
            ("quant_IntegerAndQuantizedCombination", Ignored),
        ],
        ..Vocabulary::EMPTY
    },
};
