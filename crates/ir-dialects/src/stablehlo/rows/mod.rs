//! The definitions of the ops, by family.

mod algebra;
mod communication;
mod elementwise;
mod regions;
mod shapes;

pub use algebra::*;
pub use communication::*;
pub use elementwise::*;
use ir_ops::def::{OpDef, join_ops};
pub use regions::*;
pub use shapes::*;

/// The ops of the `stablehlo` dialect.
pub static OPS: &[&OpDef] = &join_ops::<117>(&[
    UNARY_OPS,
    APPROXIMATE_OPS,
    BINARY_OPS,
    OTHER_ELEMENTWISE_OPS,
    SHAPE_OPS,
    REGION_OPS,
    COMMUNICATION_OPS,
    ALGEBRA_OPS,
]);

mod prelude {
    pub use ir_ops::def::prelude::*;

    pub use crate::stablehlo::attrs::*;
    pub use crate::stablehlo::constraints::*;

    /// An op with no effects. It is not speculatable: dynamic sizes may disagree when it runs.
    pub const PURE: &[Traits] = &[Traits::KNOWN_EFFECTS];
}
