//! The `complex` dialect.

use super::super::vocabulary::Vocabulary;
use super::TypedDialect;

pub const DIALECT: TypedDialect = TypedDialect {
    name: "complex",
    sources: &["mlir/Dialect/Complex/IR/ComplexOps.td"],
    vocabulary: Vocabulary { value_types: &[("ArrayAttr", "&'m [Attr]")], ..Vocabulary::EMPTY },
};
