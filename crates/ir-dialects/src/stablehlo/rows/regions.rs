//! Ops that run regions or functions.

use super::prelude::*;

const NESTING: &[Traits] = &[Traits::RECURSIVE_EFFECTS];
const REDUCING: &[Traits] = &[Traits::RECURSIVE_EFFECTS, Traits::EQUAL_OPERAND_GROUPS];
const SYMBOLS: AttrConstraint = AttrConstraint::array_of(&FLAT_SYMBOL_REF_ATTR);
const ALIASES: AttrConstraint = AttrConstraint::array_of(&OutputOperandAlias::CONSTRAINT);

ir_ops::define_ops! {
    #[doc(hidden)]
    pub static REGION_OPS;

    /// Runs the branch at an index, or else the last.
    CaseOp = "stablehlo.case" {
        operands { index: One = I32_TENSOR }
        results { results: Variadic = BRANCH_VALUE }
        regions { branches: Variadic = Blocks::One }
        .traits(NESTING)
        .traits(&[Traits::NO_REGION_ARGUMENTS, Traits::REGION_BRANCH])
        .implicit_terminator(ReturnOp::NAME)
    }

    /// A named op that a function implements.
    CompositeOp = "stablehlo.composite" {
        operands { inputs: Variadic = COMPOSITE_VALUE }
        results { results: Variadic = COMPOSITE_VALUE }
        required {
            composite_name COMPOSITE_NAME "name": Name = STRING_ATTR,
            decomposition DECOMPOSITION: Name = FLAT_SYMBOL_REF_ATTR,
        }
        defaulted {
            composite_attributes COMPOSITE_ATTRIBUTES: Attr = DICTIONARY_ATTR => Implied("{}"),
            version VERSION: u32 = I32_ATTR => Implied("0 : i32"),
        }
        regions { composite_regions: Variadic = Blocks::Any }
        .format("$name $inputs `` custom<Bodies>($composite_regions) attr-dict `:`
            functional-type(operands, results)")
    }

    /// Calls code that the backend supplies.
    CustomCallOp = "stablehlo.custom_call" {
        operands { inputs: Variadic = CUSTOM_CALL_VALUE }
        results { results: Variadic = CUSTOM_CALL_VALUE }
        required { call_target_name CALL_TARGET_NAME: Name = SYMBOL_NAME_ATTR }
        optional {
            backend_config BACKEND_CONFIG: Attr = BACKEND_CONFIG,
            operand_layouts OPERAND_LAYOUTS: &'m [Attr] = LAYOUTS,
            result_layouts RESULT_LAYOUTS: &'m [Attr] = LAYOUTS,
        }
        defaulted {
            has_side_effect HAS_SIDE_EFFECT: bool = BOOL_ATTR => Implied("false"),
            api_version API_VERSION: CustomCallApiVersion = CustomCallApiVersion::CONSTRAINT
                => Implied("1 : i32"),
            called_computations CALLED_COMPUTATIONS: &'m [Attr] = SYMBOLS => Implied("[]"),
            output_operand_aliases OUTPUT_OPERAND_ALIASES: &'m [Attr] = ALIASES => Implied("[]"),
        }
        .format("$call_target_name `(` $inputs `)` attr-dict `:` functional-type(operands, results)")
    }

    /// Runs one of two branches.
    IfOp = "stablehlo.if" {
        operands { pred: One = BOOLEANS }
        results { results: Variadic = BRANCH_VALUE }
        regions { true_branch: One = Blocks::One, false_branch: One = Blocks::One }
        .traits(NESTING)
        .traits(&[Traits::NO_REGION_ARGUMENTS, Traits::REGION_BRANCH])
        .implicit_terminator(ReturnOp::NAME)
    }

    /// Applies its region to each element.
    MapOp = "stablehlo.map" {
        operands { inputs: Variadic = TENSOR }
        results { result: One = TENSOR }
        required { dimensions DIMENSIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR }
        regions { computation: One = Blocks::One }
        .traits(NESTING)
        .traits(&[Traits::SAME_SHAPES])
        .implicit_terminator(ReturnOp::NAME)
    }

    /// Folds dimensions away with its region.
    ReduceOp = "stablehlo.reduce" {
        operands { inputs: Variadic = TENSOR, init_values: Variadic = TENSOR }
        results { results: Variadic = TENSOR }
        required { dimensions DIMENSIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR }
        regions { body: One = Blocks::One }
        .traits(REDUCING)
        .implicit_terminator(ReturnOp::NAME)
    }

    /// Folds each position of a sliding window with its region.
    ReduceWindowOp = "stablehlo.reduce_window" {
        operands { inputs: Variadic = TENSOR, init_values: Variadic = TENSOR }
        results { results: Variadic = TENSOR }
        required { window_dimensions WINDOW_DIMENSIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR }
        optional {
            window_strides WINDOW_STRIDES: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            base_dilations BASE_DILATIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            window_dilations WINDOW_DILATIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            padding PADDING: Attr = I64_ELEMENTS,
        }
        regions { body: One = Blocks::One }
        .traits(REDUCING)
        .implicit_terminator(ReturnOp::NAME)
    }

    /// Ends a region, and gives its values.
    ReturnOp = "stablehlo.return" {
        operands { values: Variadic = CARRIED_VALUE }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SPECULATABLE, Traits::TERMINATOR])
        .format("$values attr-dict (`:` type($values)^)?")
    }

    /// Merges a window of updates into the inputs at each index vector.
    ScatterOp = "stablehlo.scatter" {
        operands {
            inputs: Variadic = TENSOR,
            scatter_indices: One = INDICES,
            updates: Variadic = TENSOR,
        }
        results { results: Variadic = TENSOR }
        required {
            scatter_dimension_numbers SCATTER_DIMENSION_NUMBERS: &'m ScatterDimensionNumbers = ScatterDimensionNumbers::CONSTRAINT,
        }
        defaulted {
            indices_are_sorted INDICES_ARE_SORTED: bool = BOOL_ATTR => Implied("false"),
            unique_indices UNIQUE_INDICES: bool = BOOL_ATTR => Implied("false"),
        }
        regions { update_computation: One = Blocks::One }
        .traits(REDUCING)
    }

    /// Sends each element of the source to the place that wins its window.
    SelectAndScatterOp = "stablehlo.select_and_scatter" {
        operands { operand: One = TENSOR, source: One = TENSOR, init_value: One = TENSOR }
        results { result: One = TENSOR }
        optional {
            window_dimensions WINDOW_DIMENSIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            window_strides WINDOW_STRIDES: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            padding PADDING: Attr = I64_ELEMENTS,
        }
        regions { select: One = Blocks::One, scatter: One = Blocks::One }
        .traits(NESTING)
    }

    /// Sorts tensors together along one dimension.
    SortOp = "stablehlo.sort" {
        operands { inputs: Variadic = TENSOR }
        results { results: Variadic = TENSOR }
        defaulted {
            dimension DIMENSION: i64 = I64_ATTR => Implied("-1 : i64"),
            is_stable IS_STABLE: bool = BOOL_ATTR => Implied("false"),
        }
        regions { comparator: One = Blocks::One }
        .traits(NESTING)
        .traits(&[Traits::SAME_SHAPES])
    }

    /// Runs its body for as long as its condition holds.
    WhileOp = "stablehlo.while" {
        operands { inits: Variadic = CARRIED_VALUE }
        results { results: Variadic = CARRIED_VALUE }
        regions { cond: One = Blocks::One, body: One = Blocks::One }
        .traits(NESTING)
        .implicit_terminator(ReturnOp::NAME)
    }
}
