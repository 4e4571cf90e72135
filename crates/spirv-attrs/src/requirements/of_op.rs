//! What an op needs.

use ir_attrs::Type;
use ir_ops::Op;
use ir_ops::def::Presence;

use super::Requirements;
use crate::Availability;
use crate::enums::{Capability, Extension, Version};
use crate::ops::{
    FuncOp, GlobalVariableOp, SDotAccSatOp, SDotOp, SUDotAccSatOp, SUDotOp, SelectOp, UDotAccSatOp,
    UDotOp,
};
use crate::types::{is_composite, is_scalar};

const DOT_PRODUCTS: [&str; 6] = [
    SDotOp::NAME,
    SUDotOp::NAME,
    UDotOp::NAME,
    SDotAccSatOp::NAME,
    SUDotAccSatOp::NAME,
    UDotAccSatOp::NAME,
];

impl Requirements {
    /// What an op needs for itself and for the enums that it must have. What its types need is
    /// apart, in [`Requirements::of_type`]. An op of another dialect needs nothing.
    #[doc(alias(
        "QueryCapabilityInterface",
        "QueryExtensionInterface",
        "QueryMinVersionInterface"
    ))]
    pub fn of_op(op: Op<'_>) -> Self {
        if DOT_PRODUCTS.contains(&op.name()) {
            return Self::of_dot_product(op);
        }
        let (Some(info), Some(own)) = (op.info(), Availability::of_op(op.name())) else {
            return Self::default();
        };
        let mut requirements = Self::from(own);
        let required = info.def().attrs.iter().filter(|attr| attr.presence == Presence::Required);
        for attr in required.filter_map(|attr| op.attribute(attr.name)) {
            Availability::of_attr(op.context(), attr, |case| requirements.add(case));
        }
        if SelectOp::cast(op).is_some_and(selects_whole_composite) {
            requirements.min_version = Some(Version::V1_4);
        }
        requirements
    }

    fn of_dot_product(op: Op<'_>) -> Self {
        let factor = op.operand_types().next().and_then(|ty| ty.as_vector(op.context()));
        let input: &[Capability] = match factor.map(|vector| vector.element_type().bit_width()) {
            None => &[Capability::DotProductInput4x8BitPacked],
            Some(Some(8)) => &[Capability::DotProductInput4x8Bit],
            Some(_) => &[Capability::DotProductInputAll],
        };
        Self {
            min_version: Some(Version::V1_0),
            max_version: Some(Version::V1_6),
            extensions: vec![&[Extension::SPV_KHR_integer_dot_product]],
            capabilities: vec![&[Capability::DotProduct], input],
        }
    }
}

fn selects_whole_composite(op: SelectOp<'_>) -> bool {
    let type_of = |value| op.module().value_type(value);
    is_scalar(type_of(op.condition())) && is_composite(op.context(), type_of(op.result()))
}

/// The types that an op uses, with those that a global or a function keeps in an attribute.
pub(super) fn types_of(op: Op<'_>) -> impl Iterator<Item = Type> {
    let global = GlobalVariableOp::cast(op).and_then(|global| global.type_().ok());
    let signature =
        FuncOp::cast(op).and_then(|f| f.function_type().ok()?.as_function(op.context()));
    let signature = signature.into_iter().flat_map(|ty| ty.inputs().iter().chain(ty.results()));
    op.operand_types()
        .chain(op.result_types().iter().copied())
        .chain(global)
        .chain(signature.copied())
}
