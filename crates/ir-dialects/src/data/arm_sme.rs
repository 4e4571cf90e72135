//! The `arm_sme` dialect: Arm's scalable matrix extension.

use ir_attrs::{Context, Type};
use ir_ops::def::Rule;

use super::syntax::mask;
use super::{Extras, ops};

super::data_dialect!("arm_sme", EXTRAS);

const EXTRAS: Extras = Extras {
    ops: &[
        ops("fmop* outerproduct smop* sumop* umop* usmop*")
            .rules(&[mask("lhs", "lhsMask"), mask("rhs", "rhsMask")]),
        ops("outerproduct").rules(&[
            Rule::DerivedType { from: "lhs", to: "result", derive: square },
            Rule::Follows { from: "result", to: "acc", steps: &[] },
        ]),
        ops("tile_load").rules(&[mask("result", "mask")]),
        ops("tile_store").rules(&[mask("valueToStore", "mask")]),
    ],
    setup: crate::llvm::register,
    ..Extras::NONE
};

/// The tile that has `row` as each row and each column.
fn square(ctx: &Context, row: Type) -> Option<Type> {
    let row = row.as_vector(ctx)?;
    ctx.scalable_vector_type(&[*row.shape().first()?; 2], &[true; 2], row.element_type()).ok()
}
