//! The dense attributes that say how an op works, and so are no weights.

use crate::Codec;

/// Those of MLIR's own dialects, most of which have no codec: how the op's name starts, and the
/// attribute.
const SETTINGS: &[(&str, &str)] = &[
    ("affine.parallel", "lowerBoundsGroups"),
    ("affine.parallel", "upperBoundsGroups"),
    ("cf.switch", "case_values"),
    ("linalg.", "dilations"),
    ("linalg.", "strides"),
    ("llvm.switch", "case_values"),
    ("pdl_interp.switch_", "caseValues"),
    ("shape.const_shape", "shape"),
    ("spirv.Switch", "literals"),
    ("tosa.const_shape", "values"),
    ("tosa.variable", "var_shape"),
];

/// `codec` is that of the op's dialect.
pub(super) fn holds_weight(codec: Option<&Codec>, op: &str, attribute: &str) -> bool {
    !SETTINGS.iter().any(|&(start, setting)| attribute == setting && op.starts_with(start))
        && codec.is_none_or(|codec| (codec.holds_weight)(op, attribute))
}
