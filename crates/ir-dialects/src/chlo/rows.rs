//! The definitions of the ops.

use ir_ops::def::join_ops;
use ir_ops::def::prelude::*;

use super::{ComparisonDirection, ComparisonType, Precision, RaggedDotDimensionNumbers};
use crate::stablehlo::constraints::client::*;
use crate::stablehlo::constraints::{BOOLEANS, DIMENSION, ELEMENTS, INTEGERS};

/// The ops of the `chlo` dialect.
pub static OPS: &[&OpDef] = &join_ops::<51>(&[UNARY_OPS, BINARY_OPS, BROADCAST_OPS, OTHER_OPS]);

const PURE: &[Traits] = &[Traits::KNOWN_EFFECTS];
const ELEMENTWISE: &[Traits] = &[Traits::KNOWN_EFFECTS, Traits::ELEMENTWISE, Traits::SAME_SHAPES];

macro_rules! unary_ops {
    ($($view:ident $name:literal: $operand:ident -> $result:ident, $doc:literal;)*) => {
        ir_ops::define_ops! {
            #[doc(hidden)]
            pub static UNARY_OPS;
            $(#[doc = $doc]
            $view = $name {
                operands { operand: One = $operand }
                results { result: One = $result }
                .traits(ELEMENTWISE)
                .format("$operand attr-dict `:` type($operand) `->` type($result)")
            })*
        }
    };
}

unary_ops! {
    AcosOp "chlo.acos": ANY_INEXACT -> ANY_INEXACT, "The inverse cosine.";
    AcoshOp "chlo.acosh": ANY_INEXACT -> ANY_INEXACT, "The inverse hyperbolic cosine.";
    AsinOp "chlo.asin": ANY_INEXACT -> ANY_INEXACT, "The inverse sine.";
    AsinAcosKernelOp "chlo._asin_acos_kernel": ANY_COMPLEX -> ANY_COMPLEX,
        "The step that the complex inverse sine and cosine share.";
    AsinhOp "chlo.asinh": ANY_INEXACT -> ANY_INEXACT, "The inverse hyperbolic sine.";
    AtanOp "chlo.atan": ANY_INEXACT -> ANY_INEXACT, "The inverse tangent.";
    AtanhOp "chlo.atanh": ANY_INEXACT -> ANY_INEXACT, "The inverse hyperbolic tangent.";
    BesselI1eOp "chlo.bessel_i1e": ANY_INEXACT -> ANY_INEXACT,
        "The modified Bessel function of order 1, scaled exponentially.";
    ConjOp "chlo.conj": ANY_INEXACT -> ANY_INEXACT, "The complex conjugate.";
    CoshOp "chlo.cosh": ANY_INEXACT -> ANY_INEXACT, "The hyperbolic cosine.";
    DigammaOp "chlo.digamma": ANY_FLOATS -> ANY_FLOATS, "The derivative of [`LgammaOp`].";
    ErfOp "chlo.erf": ANY_FLOATS -> ANY_FLOATS, "The error function.";
    ErfInvOp "chlo.erf_inv": ANY_FLOATS -> ANY_FLOATS, "The inverse error function.";
    ErfcOp "chlo.erfc": ANY_FLOATS -> ANY_FLOATS, "One less the error function.";
    IsInfOp "chlo.is_inf": ANY_FLOATS -> ANY_BOOLEANS, "Finds infinities.";
    IsNegInfOp "chlo.is_neg_inf": ANY_FLOATS -> ANY_BOOLEANS, "Finds negative infinities.";
    IsPosInfOp "chlo.is_pos_inf": ANY_FLOATS -> ANY_BOOLEANS, "Finds positive infinities.";
    LgammaOp "chlo.lgamma": ANY_FLOATS -> ANY_FLOATS, "The logarithm of the gamma function.";
    SinhOp "chlo.sinh": ANY_INEXACT -> ANY_INEXACT, "The hyperbolic sine.";
    SquareOp "chlo.square": ANY_INEXACT -> ANY_INEXACT, "The square.";
    TanOp "chlo.tan": ANY_INEXACT -> ANY_INEXACT, "The tangent.";
}

macro_rules! binary_ops {
    ($($view:ident $name:literal ($first:ident, $second:ident): $type:ident, $doc:literal;)*) => {
        ir_ops::define_ops! {
            #[doc(hidden)]
            pub static BINARY_OPS;
            $(#[doc = $doc]
            $view = $name {
                operands { $first: One = $type, $second: One = $type }
                results { result: One = $type }
                .traits(&[Traits::KNOWN_EFFECTS, Traits::SAME_SHAPES])
                .format("operands attr-dict `:` type(operands) `->` type($result)")
            })*
        }
    };
}

binary_ops! {
    MulhiOp "chlo.mulhi" (lhs, rhs): INTEGERS, "The upper half of the full product.";
    NextAfterOp "chlo.next_after" (x, y): ANY_FLOATS, "The float next to `x`, towards `y`.";
    PolygammaOp "chlo.polygamma" (n, x): ANY_FLOATS, "The `n`th derivative of [`DigammaOp`].";
    ZetaOp "chlo.zeta" (x, q): ANY_FLOATS, "Hurwitz's zeta function.";
}

macro_rules! broadcast_ops {
    ($($view:ident $name:literal: $operand:ident -> $result:ident, $doc:literal;)*) => {
        ir_ops::define_ops! {
            #[doc(hidden)]
            pub static BROADCAST_OPS;
            $(#[doc = concat!($doc, ", of operands that are broadcast to one shape.")]
            $view = $name {
                operands { lhs: One = $operand, rhs: One = $operand }
                results { result: One = $result }
                optional { broadcast_dimensions BROADCAST_DIMENSIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR }
                .traits(PURE)
                .format("$lhs `,` $rhs attr-dict `:` functional-type(operands, results)")
            })*
        }
    };
}

broadcast_ops! {
    BroadcastAddOp "chlo.broadcast_add": ANY_TENSOR -> ANY_TENSOR, "The sum";
    BroadcastAndOp "chlo.broadcast_and": ANY_BITS -> ANY_TENSOR, "The conjunction";
    BroadcastAtan2Op "chlo.broadcast_atan2": ANY_TENSOR -> ANY_TENSOR, "The angle";
    BroadcastComplexOp "chlo.broadcast_complex": ANY_FLOATS -> ANY_COMPLEX, "The complex number";
    BroadcastDivOp "chlo.broadcast_divide": ANY_TENSOR -> ANY_TENSOR, "The quotient";
    BroadcastMaxOp "chlo.broadcast_maximum": ANY_TENSOR -> ANY_TENSOR, "The maximum";
    BroadcastMinOp "chlo.broadcast_minimum": ANY_TENSOR -> ANY_TENSOR, "The minimum";
    BroadcastMulOp "chlo.broadcast_multiply": ANY_TENSOR -> ANY_TENSOR, "The product";
    BroadcastNextAfterOp "chlo.broadcast_next_after": ANY_TENSOR -> ANY_TENSOR, "A [`NextAfterOp`]";
    BroadcastOrOp "chlo.broadcast_or": ANY_BITS -> ANY_TENSOR, "The disjunction";
    BroadcastPolygammaOp "chlo.broadcast_polygamma": ANY_TENSOR -> ANY_TENSOR, "A [`PolygammaOp`]";
    BroadcastPowOp "chlo.broadcast_power": ANY_TENSOR -> ANY_TENSOR, "The power";
    BroadcastRemOp "chlo.broadcast_remainder": ANY_TENSOR -> ANY_TENSOR, "The remainder";
    BroadcastShiftLeftOp "chlo.broadcast_shift_left": ANY_TENSOR -> ANY_TENSOR, "A left shift";
    BroadcastShiftRightArithmeticOp "chlo.broadcast_shift_right_arithmetic":
        ANY_TENSOR -> ANY_TENSOR, "A right shift that keeps the sign";
    BroadcastShiftRightLogicalOp "chlo.broadcast_shift_right_logical":
        ANY_TENSOR -> ANY_TENSOR, "A right shift that fills with zeros";
    BroadcastSubOp "chlo.broadcast_subtract": ANY_TENSOR -> ANY_TENSOR, "The difference";
    BroadcastXorOp "chlo.broadcast_xor": ANY_BITS -> ANY_TENSOR, "The exclusive or";
    BroadcastZetaOp "chlo.broadcast_zeta": ANY_FLOATS -> ANY_FLOATS, "A [`ZetaOp`]";
}

ir_ops::define_ops! {
    #[doc(hidden)]
    pub static OTHER_OPS;

    /// A comparison, of operands that are broadcast to one shape.
    BroadcastCompareOp = "chlo.broadcast_compare" {
        operands { lhs: One = ANY_TENSOR, rhs: One = ANY_TENSOR }
        results { result: One = ANY_BOOLEANS }
        required {
            comparison_direction COMPARISON_DIRECTION: ComparisonDirection = ComparisonDirection::CONSTRAINT,
        }
        optional {
            broadcast_dimensions BROADCAST_DIMENSIONS: &'m [i64] = DENSE_I64_ARRAY_ATTR,
            compare_type COMPARE_TYPE: ComparisonType = ComparisonType::CONSTRAINT,
        }
        .traits(PURE)
        .format("$lhs `,` $rhs attr-dict `:` functional-type(operands, results)")
    }

    /// A selection, of operands that are broadcast to one shape.
    BroadcastSelectOp = "chlo.broadcast_select" {
        operands { pred: One = BOOLEANS, on_true: One = ANY_TENSOR, on_false: One = ANY_TENSOR }
        results { result: One = ANY_TENSOR }
        .traits(PURE)
        .format("operands attr-dict `:` functional-type(operands, results)")
    }

    /// A tensor that is known in full.
    ConstantOp = "chlo.constant" {
        results { output: One = LITERAL }
        required { value VALUE: Attr = ELEMENTS }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SPECULATABLE, Traits::CONSTANT_LIKE])
        .rules(&[Rule::SameTypes(&["value", "output"])])
        .format("attr-dict $value")
    }

    /// One value, in the shape of the operand.
    ConstantLikeOp = "chlo.constant_like" {
        operands { operand: One = ANY_TENSOR }
        results { result: One = ANY_TENSOR }
        required { value VALUE: Attr = TYPED_ATTR }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SAME_SHAPES])
    }

    /// A product in which one dimension of `lhs` is cut into groups.
    RaggedDotOp = "chlo.ragged_dot" {
        operands { lhs: One = ANY_TENSOR, rhs: One = ANY_TENSOR, group_sizes: One = INTEGERS }
        results { result: One = ANY_TENSOR }
        required {
            ragged_dot_dimension_numbers RAGGED_DOT_DIMENSION_NUMBERS:
                &'m RaggedDotDimensionNumbers = RaggedDotDimensionNumbers::CONSTRAINT,
        }
        optional {
            precision_config PRECISION_CONFIG: &'m [Attr] = AttrConstraint::array_of(&Precision::CONSTRAINT),
        }
        .traits(PURE)
    }

    /// Runs its body on each slice along a dimension, and carries values from one to the next.
    ScanOp = "chlo.scan" {
        operands { inputs: Variadic = ANY_TENSOR, inits: Variadic = ANY_TENSOR }
        results { outputs: Variadic = ANY_TENSOR, carries: Variadic = ANY_TENSOR }
        required { dimension DIMENSION: i64 = DIMENSION }
        optional {
            scan_dim_size SCAN_DIM_SIZE: i64 = I64_ATTR,
            is_associative IS_ASSOCIATIVE: bool = BOOL_ATTR,
        }
        defaulted { is_reverse IS_REVERSE: bool = BOOL_ATTR => Implied("false") }
        regions { body: One = Blocks::One }
        .traits(&[Traits::RECURSIVE_EFFECTS, Traits::OPERAND_SEGMENTS, Traits::RESULT_SEGMENTS])
    }

    /// The greatest elements along the last dimension, and where they are.
    TopKOp = "chlo.top_k" {
        operands { operand: One = ANY_TENSOR }
        results { values: One = ANY_TENSOR, indices: One = ANY_TENSOR }
        required { k K: i64 = I64_ATTR }
        .traits(PURE)
        .format("`(` $operand `,` `k` `=` $k `)` attr-dict `:` type($operand) `->`
            ` ` `(` type($values) `,` type($indices) `)`")
    }
}
