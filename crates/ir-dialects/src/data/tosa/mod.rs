//! The `tosa` dialect: the Tensor Operator Set Architecture.

mod bare_enums;
mod control_flow;
mod variable;

use super::{Extras, data_dialect, ops};

const WITH_ENUMS: &str = "apply_scale argmax cast_from_block_scaled cast_to_block_scaled clamp \
    matmul_t_block_scaled max_pool2d maximum minimum reduce_max reduce_min rescale resize";

data_dialect!(
    "tosa",
    Extras {
        ops: &[
            ops(WITH_ENUMS).hooks(|on| on.parse(bare_enums::parse).print(bare_enums::print)),
            ops("cond_if")
                .hooks(|on| on.parse(control_flow::parse_if).print(control_flow::print_if)),
            ops("while_loop")
                .hooks(|on| on.parse(control_flow::parse_while).print(control_flow::print_while)),
            ops("variable").format(variable::FORMAT),
        ],
        directives: &[variable::TYPE_OR_VALUE],
        ..Extras::NONE
    }
);
