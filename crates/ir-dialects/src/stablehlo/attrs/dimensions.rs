//! Attributes that give dimensions, or the members of tuples, their roles.

use ir_attrs::{Param, ParamKind, Parser, Printer, Result};

/// A field with a list of dimensions.
pub(crate) const DIMENSIONS: ParamKind = ParamKind::Custom { parse: parse_list, print };
const DIMENSION: ParamKind = ParamKind::Custom { parse: parse_one, print };

fn parse_list(p: &mut Parser<'_>) -> Result<Param> {
    let mut items = Vec::new();
    p.list("[", "]", |p| p.integer::<i64>().map(|it| items.push(Param::Integer(it.into()))))?;
    skip_final_comma(p);
    Ok(Param::List(items.into()))
}

fn parse_one(p: &mut Parser<'_>) -> Result<Param> {
    let dimension: i64 = p.integer()?;
    skip_final_comma(p);
    Ok(Param::Integer(dimension.into()))
}

/// Unlike MLIR's own attributes, these may have a comma after their last field.
fn skip_final_comma(p: &mut Parser<'_>) {
    let end = p.previous_end();
    if !(p.eat(",") && p.is_at(">")) {
        p.seek(end);
    }
}

fn print(p: &mut Printer<'_>, field: &Param) {
    fn number<'p, 'a>(p: &'p mut Printer<'a>, item: &Param) -> &'p mut Printer<'a> {
        p.integer(item.as_integer::<i64>().unwrap_or_default())
    }
    match field.as_list() {
        Some(items) => p.text("[").separated(items, number).text("]"),
        None => number(p, field),
    };
}

ir_attrs::define_attr! {
    /// The roles of the dimensions in a [product](crate::stablehlo::DotGeneralOp).
    #[derive(Default)]
    pub struct DotDimensionNumbers as "stablehlo.dot" = "`<` struct(params) `>`" {
        /// The batch dimensions of the left operand.
        pub lhs_batching_dimensions: Vec<i64> as DIMENSIONS = Vec::new(),
        /// Those of the right operand that go with them.
        pub rhs_batching_dimensions: Vec<i64> as DIMENSIONS = Vec::new(),
        /// The dimensions of the left operand that are summed over.
        pub lhs_contracting_dimensions: Vec<i64> as DIMENSIONS = Vec::new(),
        /// Those of the right operand that go with them.
        pub rhs_contracting_dimensions: Vec<i64> as DIMENSIONS = Vec::new(),
    }
}

ir_attrs::define_attr! {
    /// The roles of the dimensions in a [gather](crate::stablehlo::GatherOp).
    #[derive(Default)]
    pub struct GatherDimensionNumbers as "stablehlo.gather" = "`<` struct(params) `>`" {
        /// The dimensions of the result that run within a slice.
        pub offset_dims: Vec<i64> as DIMENSIONS = Vec::new(),
        /// The dimensions of a slice that the result leaves out.
        pub collapsed_slice_dims: Vec<i64> as DIMENSIONS = Vec::new(),
        /// The batch dimensions of the operand.
        pub operand_batching_dims: Vec<i64> as DIMENSIONS = Vec::new(),
        /// Those of the indices that go with them.
        pub start_indices_batching_dims: Vec<i64> as DIMENSIONS = Vec::new(),
        /// For each item of an index vector, the dimension of the operand that it indexes.
        pub start_index_map: Vec<i64> as DIMENSIONS = Vec::new(),
        /// The dimension of the indices along which an index vector lies.
        pub index_vector_dim: i64 as DIMENSION = 0,
    }
}

ir_attrs::define_attr! {
    /// The roles of the dimensions in a [scatter](crate::stablehlo::ScatterOp).
    #[derive(Default)]
    pub struct ScatterDimensionNumbers as "stablehlo.scatter" = "`<` struct(params) `>`" {
        /// The dimensions of the updates that run within a window.
        pub update_window_dims: Vec<i64> as DIMENSIONS = Vec::new(),
        /// The dimensions of a window that the updates leave out.
        pub inserted_window_dims: Vec<i64> as DIMENSIONS = Vec::new(),
        /// The batch dimensions of the inputs.
        pub input_batching_dims: Vec<i64> as DIMENSIONS = Vec::new(),
        /// Those of the indices that go with them.
        pub scatter_indices_batching_dims: Vec<i64> as DIMENSIONS = Vec::new(),
        /// For each item of an index vector, the dimension of the inputs that it indexes.
        pub scatter_dims_to_operand_dims: Vec<i64> as DIMENSIONS = Vec::new(),
        /// The dimension of the indices along which an index vector lies.
        pub index_vector_dim: i64 as DIMENSION = 0,
    }
}

ir_attrs::define_attr! {
    /// Says that a result of a custom call lies in the memory of an operand.
    pub struct OutputOperandAlias as "stablehlo.output_operand_alias" = "`<` struct(params) `>`" {
        /// The way to the result through tuples. Several results count as one tuple.
        pub output_tuple_indices: Vec<i64>,
        /// The position of the operand.
        pub operand_index: i64,
        /// The way through the operand's tuples.
        pub operand_tuple_indices: Vec<i64>,
    }
}
