//! Ops that make tensors and tuples, or move their elements about.

use super::prelude::*;

ir_ops::define_ops! {
    #[doc(hidden)]
    pub static SHAPE_OPS;

    /// Repeats a tensor along new leading dimensions.
    BroadcastOp = "stablehlo.broadcast" {
        operands { operand: One = TENSOR }
        results { result: One = ANY_SCHEME_TENSOR }
        required { broadcast_sizes BROADCAST_SIZES: &'m [i64] = DENSE_I64_ARRAY_ATTR }
        .traits(PURE)
        .format("$operand `,` `sizes` `=` $broadcast_sizes attr-dict `:`
            functional-type(operands, results)")
    }

    /// Repeats a tensor along new dimensions, and along those of size 1.
    BroadcastInDimOp = "stablehlo.broadcast_in_dim" {
        operands { operand: One = ANY_SCHEME_TENSOR }
        results { result: One = NEARLY_STATIC_TENSOR }
        required { broadcast_dimensions BROADCAST_DIMENSIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR }
        .traits(PURE)
        .format("$operand `,` `dims` `=` $broadcast_dimensions attr-dict `:`
            functional-type(operands, results)")
    }

    /// Joins tensors along one dimension.
    ConcatenateOp = "stablehlo.concatenate" {
        operands { inputs: Variadic = TENSOR }
        results { result: One = TENSOR }
        required { dimension DIMENSION: i64 = DIMENSION }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SAME_ELEMENT_TYPES])
        .format("custom<Leading>($inputs) `` `dim` `=` $dimension attr-dict `:`
            functional-type(operands, results)")
    }

    /// A tensor that is known in full.
    ConstantOp = "stablehlo.constant" {
        results { output: One = STATIC_TENSOR }
        required { value VALUE: Attr = ELEMENTS }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SPECULATABLE, Traits::CONSTANT_LIKE])
    }

    /// A [`BroadcastInDimOp`] to a shape that is computed.
    DynamicBroadcastInDimOp = "stablehlo.dynamic_broadcast_in_dim" {
        operands { operand: One = ANY_SCHEME_TENSOR, output_dimensions: One = SIZES }
        results { result: One = ANY_SCHEME_TENSOR }
        required { broadcast_dimensions BROADCAST_DIMENSIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR }
        optional {
            known_expanding_dimensions KNOWN_EXPANDING_DIMENSIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            known_nonexpanding_dimensions KNOWN_NONEXPANDING_DIMENSIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR,
        }
        .traits(PURE)
        .format("$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions attr-dict `:`
            functional-type(operands, results)")
    }

    /// A [`GatherOp`] whose slices have sizes that are computed.
    DynamicGatherOp = "stablehlo.dynamic_gather" {
        operands {
            operand: One = TENSOR,
            start_indices: One = INTEGERS,
            slice_sizes: One = INTEGER_SIZES,
        }
        results { result: One = TENSOR }
        required {
            dimension_numbers DIMENSION_NUMBERS: &'m GatherDimensionNumbers = GatherDimensionNumbers::CONSTRAINT,
        }
        defaulted { indices_are_sorted INDICES_ARE_SORTED: bool = BOOL_ATTR => Implied("false") }
        .traits(PURE)
    }

    /// An [`IotaOp`] of a shape that is computed.
    DynamicIotaOp = "stablehlo.dynamic_iota" {
        operands { output_shape: One = SIZES }
        results { result: One = TENSOR }
        required { iota_dimension IOTA_DIMENSION: i64 = DIMENSION }
        .traits(PURE)
        .format("$output_shape `,` `dim` `=` $iota_dimension attr-dict `:`
            functional-type(operands, results)")
    }

    /// A [`PadOp`] by amounts that are computed.
    DynamicPadOp = "stablehlo.dynamic_pad" {
        operands {
            operand: One = TENSOR,
            padding_value: One = SCALAR,
            edge_padding_low: One = SIZES,
            edge_padding_high: One = SIZES,
            interior_padding: One = SIZES,
        }
        results { result: One = TENSOR }
        .traits(PURE)
        .rules(&[Rule::SameTypes(&["edge_padding_low", "edge_padding_high", "interior_padding"])])
        .format("operands attr-dict `:` functional-type(operands, results)")
    }

    /// A [`ReshapeOp`] to a shape that is computed.
    DynamicReshapeOp = "stablehlo.dynamic_reshape" {
        operands { operand: One = ANY_SCHEME_TENSOR, output_shape: One = SIZES }
        results { result: One = ANY_SCHEME_TENSOR }
        .traits(PURE)
        .format("operands attr-dict `:` functional-type(operands, results)")
    }

    /// A slice of a fixed shape, from a place that is computed.
    DynamicSliceOp = "stablehlo.dynamic_slice" {
        operands { operand: One = TENSOR, start_indices: Variadic = INTEGER_SCALAR }
        results { result: One = TENSOR }
        required { slice_sizes SLICE_SIZES: &'m [i64] = DENSE_I64_ARRAY_ATTR }
        .traits(PURE)
        .rules(&[Rule::SameElementTypes(&["operand", "result"])])
        .format("$operand `,` custom<Leading>($start_indices) `` `sizes` `=` $slice_sizes attr-dict
            `:` functional-type(operands, results)")
    }

    /// Replaces a slice, at a place that is computed.
    DynamicUpdateSliceOp = "stablehlo.dynamic_update_slice" {
        operands {
            operand: One = TENSOR,
            update: One = TENSOR,
            start_indices: Variadic = INTEGER_SCALAR,
        }
        results { result: One = TENSOR }
        .traits(PURE)
        .rules(&[Rule::SameElementTypes(&["operand", "update", "result"])])
        .format("operands attr-dict `:` functional-type(operands, results)")
    }

    /// Collects a slice for each index vector.
    GatherOp = "stablehlo.gather" {
        operands { operand: One = TENSOR, start_indices: One = INTEGERS }
        results { result: One = TENSOR }
        required {
            dimension_numbers DIMENSION_NUMBERS: &'m GatherDimensionNumbers = GatherDimensionNumbers::CONSTRAINT,
            slice_sizes SLICE_SIZES: &'m [i64] = DENSE_I64_ARRAY_ATTR,
        }
        defaulted { indices_are_sorted INDICES_ARE_SORTED: bool = BOOL_ATTR => Implied("false") }
        .traits(PURE)
    }

    /// The size of one dimension.
    GetDimensionSizeOp = "stablehlo.get_dimension_size" {
        operands { operand: One = ANY_SCHEME_TENSOR }
        results { result: One = I32_TENSOR }
        required { dimension DIMENSION: i64 = DIMENSION }
        .traits(PURE)
        .format("$operand `,` `dim` `=` $dimension attr-dict `:` functional-type(operands, results)")
    }

    /// One member of a tuple.
    GetTupleElementOp = "stablehlo.get_tuple_element" {
        operands { operand: One = TUPLE }
        results { result: One = TUPLE_MEMBER }
        required { index INDEX: u32 = NATURAL_I32 }
        .traits(PURE)
        .format("$operand `[` $index `]` attr-dict `:` functional-type(operands, results)")
    }

    /// Counts from zero along one dimension.
    IotaOp = "stablehlo.iota" {
        results { output: One = STATIC_NUMBERS }
        required { iota_dimension IOTA_DIMENSION: i64 = DIMENSION }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SPECULATABLE])
        .format("`dim` `=` $iota_dimension attr-dict `:` type($output)")
    }

    /// Passes values on, and keeps a compiler from moving work across.
    OptimizationBarrierOp = "stablehlo.optimization_barrier" {
        operands { inputs: Variadic = TENSOR_OR_TOKEN }
        results { results: Variadic = TENSOR_OR_TOKEN }
        .traits(PURE)
        .format("attr-dict ($inputs^ `:` custom<Pairwise>(type($inputs), type($results))):(`(`
            `)`)?")
    }

    /// Puts a value around and between the elements.
    PadOp = "stablehlo.pad" {
        operands { operand: One = TENSOR, padding_value: One = SCALAR }
        results { result: One = TENSOR }
        required {
            edge_padding_low EDGE_PADDING_LOW: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            edge_padding_high EDGE_PADDING_HIGH: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            interior_padding INTERIOR_PADDING: &'m [i64] = DENSE_I64_ARRAY_ATTR,
        }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SAME_ELEMENT_TYPES])
        .format("$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=`
            $edge_padding_high `,` `interior` `=` $interior_padding attr-dict `:`
            functional-type(operands, results)")
    }

    /// A [`SliceOp`] whose ranges are computed.
    RealDynamicSliceOp = "stablehlo.real_dynamic_slice" {
        operands {
            operand: One = TENSOR,
            start_indices: One = INDEX_VECTOR,
            limit_indices: One = INDEX_VECTOR,
            strides: One = INDEX_VECTOR,
        }
        results { result: One = TENSOR }
        .traits(PURE)
        .rules(&[
            Rule::SameElementTypes(&["operand", "result"]),
            Rule::SameTypes(&["start_indices", "limit_indices", "strides"]),
        ])
        .format("operands attr-dict `:` functional-type(operands, results)")
    }

    /// Gives the elements another shape.
    ReshapeOp = "stablehlo.reshape" {
        operands { operand: One = ANY_SCHEME_TENSOR }
        results { result: One = NEARLY_STATIC_TENSOR }
        .traits(PURE)
        .format("$operand attr-dict `:` functional-type(operands, results)")
    }

    /// Turns dimensions back to front.
    ReverseOp = "stablehlo.reverse" {
        operands { operand: One = TENSOR }
        results { result: One = TENSOR }
        required { dimensions DIMENSIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SAME_ELEMENT_TYPES])
        .format("$operand `,` `dims` `=` $dimensions attr-dict `:` custom<Unary>(type($operand),
            type($result))")
    }

    /// Shrinks one dimension to a size that is computed.
    SetDimensionSizeOp = "stablehlo.set_dimension_size" {
        operands { operand: One = TENSOR, size: One = I32_TENSOR }
        results { result: One = TENSOR }
        required { dimension DIMENSION: i64 = DIMENSION }
        .traits(PURE)
        .format("$operand `,` $size `,` `dim` `=` $dimension attr-dict `:`
            functional-type(operands, results)")
    }

    /// The elements in a range of each dimension.
    SliceOp = "stablehlo.slice" {
        operands { operand: One = TENSOR }
        results { result: One = TENSOR }
        required {
            start_indices START_INDICES: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            limit_indices LIMIT_INDICES: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            strides STRIDES: &'m [i64] = DENSE_I64_ARRAY_ATTR,
        }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SAME_ELEMENT_TYPES])
        .format("$operand custom<Ranges>($start_indices, $limit_indices, $strides) attr-dict `:`
            functional-type(operands, results)")
    }

    /// Picks along one dimension by a tensor of indices.
    TorchIndexSelectOp = "stablehlo.torch_index_select" {
        operands { operand: One = TENSOR, index: One = TENSOR }
        results { result: One = TENSOR }
        required { dim DIM: i64 = I64_ATTR, batch_dims BATCH_DIMS: i64 = I64_ATTR }
        .traits(PURE)
    }

    /// Reorders the dimensions.
    TransposeOp = "stablehlo.transpose" {
        operands { operand: One = ANY_SCHEME_TENSOR }
        results { result: One = ANY_SCHEME_TENSOR }
        required { permutation PERMUTATION: &'m [i64] = DENSE_I64_ARRAY_ATTR }
        .traits(PURE)
        .format("$operand `,` `dims` `=` $permutation attr-dict `:`
            functional-type(operands, results)")
    }

    /// Packs values into a tuple.
    TupleOp = "stablehlo.tuple" {
        operands { val: Variadic = TUPLE_MEMBER }
        results { result: One = TUPLE }
        .traits(PURE)
        .format("$val attr-dict `:` custom<Tuple>(type($val), type($result))")
    }
}
