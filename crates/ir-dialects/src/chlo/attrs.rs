//! The dialect's attributes.

use crate::stablehlo::attrs::{DIMENSIONS, row_attrs};

ir_ops::define_enum! {
    /// The relation that a comparison tests.
    pub enum ComparisonDirection as Bare("chlo.comparison_direction") {
        Eq = 0 => "EQ",
        Ne = 1 => "NE",
        Ge = 2 => "GE",
        Gt = 3 => "GT",
        Le = 4 => "LE",
        Lt = 5 => "LT",
    }
}

ir_ops::define_enum! {
    /// How a comparison orders its elements.
    pub enum ComparisonType as Bare("chlo.comparison_type") {
        NoType = 0 => "NOTYPE",
        Float = 1 => "FLOAT",
        TotalOrder = 2 => "TOTALORDER",
        Signed = 3 => "SIGNED",
        Unsigned = 4 => "UNSIGNED",
    }
}

ir_ops::define_enum! {
    /// How much speed an accelerator may give up for accuracy.
    pub enum Precision as Bare("chlo.precision") {
        Default = 0 => "DEFAULT",
        High = 1 => "HIGH",
        Highest = 2 => "HIGHEST",
    }
}

ir_attrs::define_attr! {
    /// The roles of the dimensions in a [ragged product](super::RaggedDotOp).
    #[derive(Default)]
    pub struct RaggedDotDimensionNumbers as "chlo.ragged_dot" = "`<` struct(params) `>`" {
        /// The batch dimensions of the left operand.
        pub lhs_batching_dimensions: Vec<i64> as DIMENSIONS = Vec::new(),
        /// Those of the right operand that go with them.
        pub rhs_batching_dimensions: Vec<i64> as DIMENSIONS = Vec::new(),
        /// The dimensions of the left operand that are summed over.
        pub lhs_contracting_dimensions: Vec<i64> as DIMENSIONS = Vec::new(),
        /// Those of the right operand that go with them.
        pub rhs_contracting_dimensions: Vec<i64> as DIMENSIONS = Vec::new(),
        /// The one dimension of the left operand that is cut into groups.
        pub lhs_ragged_dimensions: Vec<i64> as DIMENSIONS = Vec::new(),
        /// The dimension of the right operand, if any, with an index for each group.
        pub rhs_group_dimensions: Vec<i64> as DIMENSIONS = Vec::new(),
    }
}

row_attrs!(RaggedDotDimensionNumbers);
