//! The results and blocks that builders give to the dialect's ops.

use ir_attrs::{Attr, Type};

use crate::def::AttrValue;
use crate::interfaces::BuildInterface;

pub(super) static FOR: BuildInterface = BuildInterface::new()
    .result_types(|op| op.operand_types("inits"))
    .argument_types(|op, _| Some([vec![Type::INDEX], op.operand_types("inits")?].concat()));

pub(super) static IF: BuildInterface = BuildInterface::new()
    .result_types(|op| op.yielded_types())
    .argument_types(|_, _| Some(Vec::new()));

pub(super) static PARALLEL: BuildInterface =
    BuildInterface::new().result_types(|op| op.yielded_types()).argument_types(|op, _| {
        let steps = <&[Attr]>::from_attr(op.context(), op.attribute("steps")?)?;
        Some(vec![Type::INDEX; steps.len()])
    });

pub(super) static LOAD: BuildInterface = BuildInterface::new().result_types(|op| {
    let memref = op.operand_types("memref")?.first()?.as_memref(op.context())?;
    Some(vec![memref.element_type()])
});

/// One index for each element of the basis. A basis with no outer bound gives one more, which the
/// caller must ask for.
pub(super) static DELINEARIZE: BuildInterface = BuildInterface::new().result_types(|op| {
    let basis = <&[i64]>::from_attr(op.context(), op.attribute("static_basis")?)?;
    Some(vec![Type::INDEX; basis.len()])
});
