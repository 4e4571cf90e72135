//! The `arm_sve` dialect: Arm's scalable vector extension.

use ir_attrs::{Context, Dim, Type};
use ir_ops::def::Rule;

use super::{Extras, ops};

super::data_dialect!("arm_sve", EXTRAS);

const EXTRAS: Extras = Extras {
    ops: &[
        ops("convert_from_svbool").rules(&[Rule::DerivedType {
            from: "result",
            to: "source",
            derive: whole_register,
        }]),
        ops("convert_to_svbool").rules(&[Rule::DerivedType {
            from: "source",
            to: "result",
            derive: whole_register,
        }]),
    ],
    ..Extras::NONE
};

/// A mask with its last dimension as wide as a predicate register.
fn whole_register(ctx: &Context, mask: Type) -> Option<Type> {
    let mask = mask.as_vector(ctx)?;
    let shape = [mask.shape().split_last()?.1, &[Dim::new(16)]].concat();
    ctx.scalable_vector_type(&shape, mask.scalable_dims(), mask.element_type()).ok()
}
