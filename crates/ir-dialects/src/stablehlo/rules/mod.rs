//! The specification's constraints, as jaxlib applies them.
//!
//! Where an op's results follow from its operands' types and its properties, its rule is a function
//! of a [`Signature`] that gives them. Builders use it too, and the verifier skips it for a signature
//! that it has seen. Any other rule takes the op's view. A rule's message continues a sentence that
//! opens with the op's name.

pub mod algebra;
pub mod calls;
pub mod collectives;
pub mod control;
pub mod convolution;
pub mod dynamic;
pub mod elementwise;
pub mod indexing;
pub mod quantized;
pub mod reductions;
pub mod shapes;
mod signature;
pub mod slices;
mod tensor;
pub mod transfers;
mod window;

pub use signature::{Signature, infer};
pub use tensor::*;

/// Fails with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::stablehlo::rules::fault(format_args!($($message)*))) };
}

/// Fails with a formatted message unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            $crate::stablehlo::rules::refuse!($($message)*);
        }
    };
}

/// Writes a dialect's hooks from its rules: those that infer results, those that check an op, those
/// that check it after its regions, those that the specification has but jaxlib does not apply, and
/// then any others as [`ir_ops::hooks!`] takes them.
macro_rules! hooks_of_rules {
    (
        infer { $($($inferred:ident)|+ => $infer:path,)* }
        verify { $($($checked:ident)|+ => $verify:path,)* }
        verify_regions { $($($nesting:ident)|+ => $verify_regions:path,)* }
        warn { $($($doubtful:ident)|+ => $warn:path,)* }
        $($others:tt)*
    ) => {
        ir_ops::hooks! {
            $($($inferred {
                infer_types: |ctx, operands, properties, results| {
                    let signature = $crate::stablehlo::rules::Signature { ctx, operands, properties };
                    $crate::stablehlo::rules::infer($inferred::NAME, $infer(signature), results)
                },
                compatible_types: $crate::stablehlo::rules::are_compatible,
            })+)*
            $($($checked {
                verify: |op: $checked<'_>| $verify(op.into()).map_err(|it| op.error(it.message()))
            })+)*
            $($($nesting {
                verify_regions: |op: $nesting<'_>| {
                    $verify_regions(op.into()).map_err(|it| op.error(it.message()))
                }
            })+)*
            $($($doubtful {
                warn: |op: $doubtful<'_>, warnings: &mut Vec<ir_ops::Warning>| {
                    warnings.extend($warn(op.into()).err().map(|it| op.warning(it.message())));
                }
            })+)*
            $($others)*
        }
    };
}

pub(crate) use {ensure, hooks_of_rules, refuse};

#[cold]
pub fn fault(message: std::fmt::Arguments<'_>) -> ir_attrs::Error {
    ir_attrs::Error::invalid(message.to_string())
}
