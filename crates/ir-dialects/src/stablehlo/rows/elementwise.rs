//! Ops that work on each element alone.

use super::prelude::*;

const ELEMENTWISE: &[Traits] = &[Traits::KNOWN_EFFECTS, Traits::ELEMENTWISE, Traits::SAME_SHAPES];

macro_rules! unary_ops {
    (
        static $list:ident $attrs:tt
        $($view:ident $name:literal: $operand:ident -> $result:ident, $doc:literal;)*
    ) => {
        ir_ops::define_ops! {
            #[doc(hidden)]
            pub static $list;
            $(#[doc = $doc]
            $view = $name {
                operands { operand: One = $operand }
                results { result: One = $result }
                defaulted $attrs
                .traits(ELEMENTWISE)
                .format("$operand attr-dict `:` custom<Unary>(type($operand), type($result))")
            })*
        }
    };
}

unary_ops! {
    static UNARY_OPS {}
    AbsOp "stablehlo.abs": SIGNED_NUMBERS -> MAGNITUDES, "The magnitude.";
    CeilOp "stablehlo.ceil": REALS -> REALS, "Rounds up.";
    ClzOp "stablehlo.count_leading_zeros": INTEGERS -> INTEGERS, "Counts the leading zero bits.";
    ConvertOp "stablehlo.convert": PLAIN_TENSOR -> PLAIN_TENSOR, "Changes the element type.";
    FloorOp "stablehlo.floor": REALS -> REALS, "Rounds down.";
    ImagOp "stablehlo.imag": FLOATS_OR_COMPLEX -> FLOATS, "The imaginary part.";
    NegOp "stablehlo.negate": NUMBERS -> NUMBERS, "Flips the sign.";
    NotOp "stablehlo.not": BITS -> BITS, "Flips each bit.";
    PopulationCountOp "stablehlo.popcnt": INTEGERS -> INTEGERS, "Counts the set bits.";
    RealOp "stablehlo.real": FLOATS_OR_COMPLEX -> FLOATS, "The real part.";
    RoundOp "stablehlo.round_nearest_afz": REALS -> REALS, "Rounds, with ties away from zero.";
    RoundNearestEvenOp "stablehlo.round_nearest_even": REALS -> REALS, "Rounds, with ties to even.";
    SignOp "stablehlo.sign": SIGNED_NUMBERS -> SIGNED_NUMBERS, "The sign.";
    UniformDequantizeOp "stablehlo.uniform_dequantize": QUANTIZED -> FLOATS,
        "The floats that quantized numbers stand for.";
    UniformQuantizeOp "stablehlo.uniform_quantize": QUANTIZABLE -> QUANTIZED,
        "Quantizes floats, or changes a quantization.";
}

unary_ops! {
    static APPROXIMATE_OPS {
        result_accuracy RESULT_ACCURACY: &'m ResultAccuracy = ResultAccuracy::CONSTRAINT
            => Implied("#stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>")
    }
    CbrtOp "stablehlo.cbrt": INEXACT -> INEXACT, "The cube root.";
    CosineOp "stablehlo.cosine": INEXACT -> INEXACT, "The cosine.";
    ExpOp "stablehlo.exponential": INEXACT -> INEXACT, "`e` to the power of the operand.";
    Expm1Op "stablehlo.exponential_minus_one": INEXACT -> INEXACT, "The exponential, less one.";
    LogOp "stablehlo.log": INEXACT -> INEXACT, "The natural logarithm.";
    Log1pOp "stablehlo.log_plus_one": INEXACT -> INEXACT, "The logarithm of one more.";
    LogisticOp "stablehlo.logistic": INEXACT -> INEXACT, "The sigmoid.";
    RsqrtOp "stablehlo.rsqrt": INEXACT -> INEXACT, "One over the square root.";
    SineOp "stablehlo.sine": INEXACT -> INEXACT, "The sine.";
    SqrtOp "stablehlo.sqrt": INEXACT -> INEXACT, "The square root.";
    TanOp "stablehlo.tan": INEXACT -> INEXACT, "The tangent.";
    TanhOp "stablehlo.tanh": INEXACT -> INEXACT, "The hyperbolic tangent.";
}

macro_rules! binary_ops {
    ($($view:ident $name:literal: $operand:ident -> $result:ident $(+ $trait:ident)?, $doc:literal;)*) => {
        ir_ops::define_ops! {
            #[doc(hidden)]
            pub static BINARY_OPS;
            $(#[doc = $doc]
            $view = $name {
                operands { lhs: One = $operand, rhs: One = $operand }
                results { result: One = $result }
                .traits(ELEMENTWISE)
                .traits(&[$(Traits::$trait)?])
                .format("$lhs `,` $rhs attr-dict `:` custom<Binary>(type($lhs), type($rhs), type($result))")
            })*
        }
    };
}

binary_ops! {
    AddOp "stablehlo.add": ANY_SCHEME_TENSOR -> ANY_SCHEME_TENSOR + COMMUTATIVE, "The sum.";
    AndOp "stablehlo.and": BITS -> TENSOR + COMMUTATIVE, "The bits that both have.";
    Atan2Op "stablehlo.atan2": INEXACT -> INEXACT, "The angle of the point (`rhs`, `lhs`).";
    DivOp "stablehlo.divide": NUMBERS -> NUMBERS, "The quotient.";
    MaxOp "stablehlo.maximum": TENSOR -> TENSOR + COMMUTATIVE, "The greater of the two.";
    MinOp "stablehlo.minimum": TENSOR -> TENSOR + COMMUTATIVE, "The lesser of the two.";
    MulOp "stablehlo.multiply": TENSOR -> TENSOR + COMMUTATIVE, "The product.";
    OrOp "stablehlo.or": BITS -> TENSOR + COMMUTATIVE, "The bits that either has.";
    PowOp "stablehlo.power": NUMBERS -> NUMBERS, "`lhs` to the power of `rhs`.";
    RemOp "stablehlo.remainder": NUMBERS -> NUMBERS, "The remainder, with the sign of `lhs`.";
    ShiftLeftOp "stablehlo.shift_left": INTEGERS -> INTEGERS, "Shifts bits up.";
    ShiftRightArithmeticOp "stablehlo.shift_right_arithmetic": INTEGERS -> INTEGERS,
        "Shifts bits down, and keeps the sign.";
    ShiftRightLogicalOp "stablehlo.shift_right_logical": INTEGERS -> INTEGERS,
        "Shifts bits down, and fills with zeros.";
    SubtractOp "stablehlo.subtract": NUMBERS -> NUMBERS, "The difference.";
    XorOp "stablehlo.xor": BITS -> TENSOR + COMMUTATIVE, "The bits that only one has.";
}

ir_ops::define_ops! {
    #[doc(hidden)]
    pub static OTHER_ELEMENTWISE_OPS;

    /// Reads the bits of a tensor as elements of another type.
    BitcastConvertOp = "stablehlo.bitcast_convert" {
        operands { operand: One = ANY_SCHEME_TENSOR }
        results { result: One = ANY_SCHEME_TENSOR }
        .traits(PURE)
        .format("$operand attr-dict `:` functional-type(operands, results)")
    }

    /// Keeps each element between two limits.
    ClampOp = "stablehlo.clamp" {
        operands { min: One = TENSOR, operand: One = TENSOR, max: One = TENSOR }
        results { result: One = TENSOR }
        .traits(PURE)
        .format("$min `,` $operand `,` $max attr-dict `:`
            custom<Ternary>(type($min), type($operand), type($max), type($result))")
    }

    /// Tests a relation between elements.
    CompareOp = "stablehlo.compare" {
        operands { lhs: One = TENSOR, rhs: One = TENSOR }
        results { result: One = BOOLEANS }
        required {
            comparison_direction COMPARISON_DIRECTION: ComparisonDirection = ComparisonDirection::CONSTRAINT,
        }
        optional { compare_type COMPARE_TYPE: ComparisonType = ComparisonType::CONSTRAINT }
        .traits(ELEMENTWISE)
        .format("`` $comparison_direction `,` $lhs `,` $rhs (`,` `` $compare_type^)? attr-dict `:`
            functional-type(operands, results)")
    }

    /// Joins real and imaginary parts.
    ComplexOp = "stablehlo.complex" {
        operands { lhs: One = COMPLEX_PARTS, rhs: One = COMPLEX_PARTS }
        results { result: One = COMPLEX_NUMBERS }
        .traits(ELEMENTWISE)
        .traits(&[Traits::SAME_OPERAND_ELEMENT_TYPES])
        .format("$lhs `,` $rhs attr-dict `:` custom<Complex>(type($lhs), type($rhs), type($result))")
    }

    /// Tells which elements are neither infinite nor NaN.
    IsFiniteOp = "stablehlo.is_finite" {
        operands { x: One = REALS }
        results { y: One = BOOLEANS }
        .traits(ELEMENTWISE)
        .format("$x attr-dict `:` functional-type(operands, results)")
    }

    /// Rounds to what a float with fewer bits can hold.
    ReducePrecisionOp = "stablehlo.reduce_precision" {
        operands { operand: One = REALS }
        results { output: One = REALS }
        required {
            exponent_bits EXPONENT_BITS: u32 = POSITIVE_I32_ATTR,
            mantissa_bits MANTISSA_BITS: u32 = NATURAL_I32,
        }
        .traits(ELEMENTWISE)
        .format("$operand `,` `format` `=` custom<FloatFormat>($exponent_bits, $mantissa_bits)
            attr-dict `:` custom<Unary>(type($operand), type($output))")
    }

    /// Picks each element from one of two tensors.
    SelectOp = "stablehlo.select" {
        operands { pred: One = BOOLEANS, on_true: One = TENSOR, on_false: One = TENSOR }
        results { result: One = TENSOR }
        .traits(PURE)
        .format("$pred `,` $on_true `,` $on_false attr-dict `:`
            custom<Select>(type($pred), type($on_true), type($on_false), type($result))")
    }
}
