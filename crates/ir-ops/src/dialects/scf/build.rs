//! The results and blocks that builders give to the dialect's ops.

use ir_attrs::Type;

use crate::def::AttrValue;
use crate::interfaces::{BuildInterface, Outline};

pub(super) static FOR: BuildInterface =
    BuildInterface::new().result_types(|op| op.operand_types("initArgs")).argument_types(
        |op, _| Some([op.operand_types("step")?, op.operand_types("initArgs")?].concat()),
    );

pub(super) static WHILE: BuildInterface = BuildInterface::new()
    .result_types(|op| op.yielded_types())
    .argument_types(|op, region| match region {
        0 => op.operand_types("inits"),
        _ => Some(op.result_types().to_vec()),
    });

/// For an op whose regions take nothing, and yield its results.
pub(super) const YIELDING: BuildInterface = BuildInterface::new()
    .result_types(|op| op.yielded_types())
    .argument_types(|_, _| Some(Vec::new()));

pub(super) static SWITCH: BuildInterface =
    YIELDING.region_count(|op| Some(length(op, "cases")? + 1));

pub(super) static FORALL: BuildInterface =
    BuildInterface::new().result_types(|op| op.operand_types("outputs")).argument_types(|op, _| {
        let variables = vec![Type::INDEX; length(op, "staticStep")?];
        Some([variables, op.operand_types("outputs")?].concat())
    });

pub(super) static IN_PARALLEL: BuildInterface =
    BuildInterface::new().argument_types(|_, _| Some(Vec::new()));

pub(super) static PARALLEL: BuildInterface = BuildInterface::new()
    .result_types(|op| op.operand_types("initVals"))
    .argument_types(|op, _| op.operand_types("step"));

pub(super) static REDUCE: BuildInterface = BuildInterface::new()
    .region_count(|op| Some(op.operand_types("operands")?.len()))
    .argument_types(|op, region| Some(vec![*op.operand_types("operands")?.get(region)?; 2]));

/// That of the `array<i64>` called `name`.
fn length(op: Outline<'_>, name: &str) -> Option<usize> {
    <&[i64]>::from_attr(op.context(), op.attribute(name)?).map(<[i64]>::len)
}
