//! Products, convolutions, solvers, normalization and random numbers.

use super::prelude::*;

ir_ops::define_ops! {
    #[doc(hidden)]
    pub static ALGEBRA_OPS;

    /// The gradients of a [`BatchNormTrainingOp`].
    BatchNormGradOp = "stablehlo.batch_norm_grad" {
        operands {
            operand: One = REALS,
            scale: One = REAL_VECTOR,
            mean: One = REAL_VECTOR,
            variance: One = REAL_VECTOR,
            grad_output: One = REALS,
        }
        results {
            grad_operand: One = REALS,
            grad_scale: One = REAL_VECTOR,
            grad_offset: One = REAL_VECTOR,
        }
        required { epsilon EPSILON: Attr = F32_ATTR, feature_index FEATURE_INDEX: i64 = DIMENSION }
        .traits(PURE)
    }

    /// Normalizes each feature by a given mean and variance.
    BatchNormInferenceOp = "stablehlo.batch_norm_inference" {
        operands {
            operand: One = REALS,
            scale: One = REAL_VECTOR,
            offset: One = REAL_VECTOR,
            mean: One = REAL_VECTOR,
            variance: One = REAL_VECTOR,
        }
        results { result: One = REALS }
        required { epsilon EPSILON: Attr = F32_ATTR, feature_index FEATURE_INDEX: i64 = DIMENSION }
        .traits(PURE)
    }

    /// Normalizes each feature by its own mean and variance.
    BatchNormTrainingOp = "stablehlo.batch_norm_training" {
        operands { operand: One = REALS, scale: One = REAL_VECTOR, offset: One = REAL_VECTOR }
        results { output: One = REALS, batch_mean: One = REAL_VECTOR, batch_var: One = REAL_VECTOR }
        required { epsilon EPSILON: Attr = F32_ATTR, feature_index FEATURE_INDEX: i64 = DIMENSION }
        .traits(PURE)
    }

    /// The Cholesky factor of each matrix.
    CholeskyOp = "stablehlo.cholesky" {
        operands { a: One = INEXACT }
        results { result: One = INEXACT }
        defaulted { lower LOWER: bool = BOOL_ATTR => Implied("false") }
        .traits(PURE)
        .format("$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<Unary>(type($a), type($result))")
    }

    /// Slides a kernel over an input.
    ConvolutionOp = "stablehlo.convolution" {
        operands { lhs: One = TENSOR, rhs: One = ANY_SCHEME_TENSOR }
        results { result: One = ANY_SCHEME_TENSOR }
        required {
            dimension_numbers DIMENSION_NUMBERS: &'m ConvDimensionNumbers = ConvDimensionNumbers::CONSTRAINT,
            feature_group_count FEATURE_GROUP_COUNT: i64 = COUNT,
            batch_group_count BATCH_GROUP_COUNT: i64 = COUNT,
        }
        optional {
            window_strides WINDOW_STRIDES: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            padding PADDING: Attr = I64_ELEMENTS,
            lhs_dilation LHS_DILATION: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            rhs_dilation RHS_DILATION: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            window_reversal WINDOW_REVERSAL: Attr = BOOL_ARRAY,
            precision_config PRECISION_CONFIG: &'m [Attr] = PRECISIONS,
        }
        .traits(PURE)
        .format("`(` $lhs `,` $rhs `)` `dim_numbers` `=` custom<Layouts>($dimension_numbers) `,`
            `window` `=` custom<Window>($window_strides, $padding, $lhs_dilation,
            $rhs_dilation, $window_reversal) attr-dict `:` functional-type(operands, results)")
    }

    /// The product of vectors or matrices.
    DotOp = "stablehlo.dot" {
        operands { lhs: One = TENSOR, rhs: One = ANY_SCHEME_TENSOR }
        results { result: One = ANY_SCHEME_TENSOR }
        optional { precision_config PRECISION_CONFIG: &'m [Attr] = PRECISIONS }
        .traits(PURE)
        .format("$lhs `,` $rhs (`,` `precision` `=` custom<Precisions>($precision_config)^)?
            attr-dict `:` functional-type(operands, results)")
    }

    /// A product over any dimensions, in batches.
    DotGeneralOp = "stablehlo.dot_general" {
        operands { lhs: One = TENSOR, rhs: One = ANY_SCHEME_TENSOR }
        results { result: One = ANY_SCHEME_TENSOR }
        required {
            dot_dimension_numbers DOT_DIMENSION_NUMBERS: &'m DotDimensionNumbers = DotDimensionNumbers::CONSTRAINT,
        }
        optional {
            precision_config PRECISION_CONFIG: &'m [Attr] = PRECISIONS,
            algorithm ALGORITHM: &'m DotAlgorithm = DotAlgorithm::CONSTRAINT,
        }
        .traits(PURE)
        .format("$lhs `,` $rhs `,` custom<Contraction>($dot_dimension_numbers, $precision_config,
            $algorithm) attr-dict `:` functional-type(operands, results)")
    }

    /// A [`ConvolutionOp`] whose padding is computed.
    DynamicConvOp = "stablehlo.dynamic_conv" {
        operands { lhs: One = TENSOR, rhs: One = TENSOR, padding: One = PADDINGS }
        results { result: One = TENSOR }
        required {
            dimension_numbers DIMENSION_NUMBERS: &'m ConvDimensionNumbers = ConvDimensionNumbers::CONSTRAINT,
            feature_group_count FEATURE_GROUP_COUNT: i64 = COUNT,
            batch_group_count BATCH_GROUP_COUNT: i64 = COUNT,
        }
        optional {
            window_strides WINDOW_STRIDES: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            lhs_dilation LHS_DILATION: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            rhs_dilation RHS_DILATION: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            window_reversal WINDOW_REVERSAL: Attr = BOOL_ARRAY,
            precision_config PRECISION_CONFIG: &'m [Attr] = PRECISIONS,
        }
        .traits(PURE)
    }

    /// A product in Einstein's notation.
    EinsumOp = "stablehlo.einsum" {
        operands { lhs: One = TENSOR, rhs: One = TENSOR }
        results { result: One = TENSOR }
        required { einsum_config EINSUM_CONFIG: Name = STRING_ATTR }
        .traits(PURE)
        .format("$lhs `,` $rhs `,` `config` `=` $einsum_config attr-dict `:`
            functional-type(operands, results)")
    }

    /// A Fourier transform of the last dimensions.
    FftOp = "stablehlo.fft" {
        operands { operand: One = FLOATS_OR_COMPLEX }
        results { result: One = FLOATS_OR_COMPLEX }
        required {
            fft_type FFT_TYPE: FftType = FftType::CONSTRAINT,
            fft_length FFT_LENGTH: &'m [i64] = DENSE_I64_ARRAY_ATTR,
        }
        .traits(PURE)
        .format("$operand `,` `type` `=` `` $fft_type `,` `length` `=` $fft_length attr-dict `:`
            functional-type(operands, results)")
    }

    /// Random numbers from a hidden state.
    RngOp = "stablehlo.rng" {
        operands { a: One = DRAW_LIMIT, b: One = DRAW_LIMIT, shape: One = SIZES }
        results { result: One = DRAWS }
        required {
            rng_distribution RNG_DISTRIBUTION: RngDistribution = RngDistribution::CONSTRAINT,
        }
        .rules(&[Rule::SameElementTypes(&["a", "b", "result"])])
        .format("$a `,` $b `,` $shape `,` `distribution` `=` `` $rng_distribution attr-dict `:`
            functional-type(operands, results)")
    }

    /// Random bits from a given state, and the next state.
    RngBitGeneratorOp = "stablehlo.rng_bit_generator" {
        operands { initial_state: One = RANDOM_STATE }
        results { output_state: One = RANDOM_STATE, output: One = RANDOM_BITS }
        required { rng_algorithm RNG_ALGORITHM: RngAlgorithm = RngAlgorithm::CONSTRAINT }
        .traits(PURE)
        .format("$initial_state `,` `algorithm` `=` `` $rng_algorithm attr-dict `:`
            functional-type(operands, results)")
    }

    /// Solves linear systems whose matrices are triangular.
    TriangularSolveOp = "stablehlo.triangular_solve" {
        operands { a: One = FLOATS_OR_COMPLEX, b: One = FLOATS_OR_COMPLEX }
        results { result: One = FLOATS_OR_COMPLEX }
        required {
            left_side LEFT_SIDE: bool = BOOL_ATTR,
            lower LOWER: bool = BOOL_ATTR,
            unit_diagonal UNIT_DIAGONAL: bool = BOOL_ATTR,
            transpose_a TRANSPOSE_A: Transpose = Transpose::CONSTRAINT,
        }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SAME_ELEMENT_TYPES])
    }

    /// An [`EinsumOp`] of one operand.
    UnaryEinsumOp = "stablehlo.unary_einsum" {
        operands { operand: One = TENSOR }
        results { result: One = TENSOR }
        required { einsum_config EINSUM_CONFIG: Name = STRING_ATTR }
        .traits(PURE)
        .format("$operand `,` `config` `=` $einsum_config attr-dict `:`
            functional-type(operands, results)")
    }
}
