//! The bodies that named `linalg` ops imply, for each mix of element types.

use crate::Result;
use crate::conform::{Case, Harness, Refusals, Row};
use crate::reference::GENERIC;

const ELEMENTS: &[&str] =
    &["i1", "i8", "i32", "ui8", "index", "f16", "bf16", "f32", "complex<f32>", "complex<f64>"];
const UNSIGNED: &str = "{cast = #linalg.type_fn<cast_unsigned>}";

/// Each op with its attributes, and the shapes of its inputs and its output.
const CONVERTING: &[(&str, &str, &[&str])] = &[
    ("copy", "", &["?x", "?x"]),
    ("copy", UNSIGNED, &["?x", "?x"]),
    ("matmul", UNSIGNED, &["?x?x", "?x?x", "?x?x"]),
    ("dot", "", &["?x", "?x", ""]),
    ("quantized_matmul", "", &["?x?x", "?x?x", "", "", "?x?x"]),
    ("pooling_nwc_sum", "", &["?x?x?x", "?x", "?x?x?x"]),
    ("pooling_nwc_min", "", &["?x?x?x", "?x", "?x?x?x"]),
    ("pooling_nwc_max_unsigned", "", &["?x?x?x", "?x", "?x?x?x"]),
];
const UNIFORM: &[&str] = &["add", "sub", "mul", "div", "div_unsigned", "max", "min", "powf"];

pub fn row(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut cases = Vec::new();
    for output in ELEMENTS {
        for &(op, attributes, shapes) in CONVERTING {
            cases.extend(ELEMENTS.iter().map(|input| case(op, attributes, shapes, input, output)));
        }
        cases.extend(UNIFORM.iter().map(|op| case(op, "", &["?x"; 3], output, output)));
    }
    row.record_all(&cases, harness.compare(&[GENERIC], &cases, Refusals::AnyLine)?);
    Ok(())
}

fn case(op: &str, attributes: &str, shapes: &[&str], input: &str, output: &str) -> Case {
    let last = shapes.len() - 1;
    let inputs = Vec::from_iter(shapes[..last].iter().map(|it| format!("memref<{it}{input}>")));
    let names = Vec::from_iter((0..last).map(|index| format!("%{index}"))).join(", ");
    let (inputs, out) = (inputs.join(", "), format!("memref<{}{output}>", shapes[last]));
    let text = format!(
        "{names}, %out = \"my.values\"() : () -> ({inputs}, {out})\n\
         linalg.{op} {attributes} ins({names} : {inputs}) outs(%out : {out})\n"
    );
    let sign = if attributes.is_empty() { "" } else { "-unsigned" };
    Case::new(format!("linalg.{op}{sign}-{input}-{output}"), text)
}
