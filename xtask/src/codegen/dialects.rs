//! The dialects whose tables are one file each: those of `ir-ops`, and `memref`.

use super::ops::Dialect;
use super::vocabulary::Meaning::{Derivation, Ignored, Rule};
use super::vocabulary::Vocabulary;
use super::{File, enums, header, names};
use crate::Result;

/// Each dialect's name and `.td` file.
const SOURCES: &[(&str, &str)] = &[
    ("builtin", "mlir/IR/BuiltinOps.td"),
    ("affine", "mlir/Dialect/Affine/IR/AffineOps.td"),
    ("arith", "mlir/Dialect/Arith/IR/ArithOps.td"),
    ("cf", "mlir/Dialect/ControlFlow/IR/ControlFlowOps.td"),
    ("func", "mlir/Dialect/Func/IR/FuncOps.td"),
    ("index", "mlir/Dialect/Index/IR/IndexOps.td"),
    ("math", "mlir/Dialect/Math/IR/MathOps.td"),
    ("memref", "mlir/Dialect/MemRef/IR/MemRefOps.td"),
    ("scf", "mlir/Dialect/SCF/IR/SCFOps.td"),
    ("ub", "mlir/Dialect/UB/IR/UBOps.td"),
];

const VOCABULARY: Vocabulary = Vocabulary {
    constraints: &[
        ("PoisonAttrInterface", "super::POISON_ATTR"),
        ("DeviceMappingArrayAttr", "AttrConstraint::array_of(&super::parallel::MAPPING)"),
        (
            "Reduction ops",
            "AttrConstraint::array_of(&crate::dialects::arith::AtomicRMWKind::CONSTRAINT)",
        ),
    ],
    value_types: &[],
    defaults: &[("PoisonAttrInterface", "#ub.poison")],
    traits: &[
        ("getInputs", Derivation("DerivedTypes", "function_inputs")),
        ("getResults", Derivation("DerivedTypes", "function_results")),
        ("SameInputOutputTensorDims", Rule("Rule::Check(super::keeps_shape)")),
        ("BooleanConditionOrMatchingShape", Rule("Rule::Check(super::condition_fits)")),
        ("DestinationStyleOpInterface", Ignored),
        ("DistinctObjectsTrait", Ignored),
        ("HasParallelRegion", Ignored),
        ("MemorySpaceCastOpInterface", Ignored),
        ("OffsetSizeAndStrideOpInterface", Ignored),
        ("ShapedDimOpInterface", Ignored),
        ("WeightedBranchOpInterface", Ignored),
    ],
    opcode: |_| None,
};

pub fn generate() -> Result<Vec<File>> {
    SOURCES.iter().map(|&(name, source)| table(name, source)).collect()
}

fn table(name: &str, source: &str) -> Result<File> {
    let (root, path) = match name {
        "memref" => ("ir_ops", "crates/memref-utils/src/ops/generated.rs".to_owned()),
        _ => ("crate", format!("crates/ir-ops/src/dialects/{name}/generated.rs")),
    };
    let records = crate::reference::tablegen::records(source)?;
    let mut dialect = Dialect::new(name, root, &VOCABULARY, &records);
    let rows = dialect.emit(&dialect.ops())?;
    let mut text = header(&format!("The definitions of the `{name}` dialect."), source);
    text += &format!("use {root}::def::prelude::*;\n\n");
    text += &dialect.constraints.emit(root, "")?;
    for info in records.instances("EnumInfo").filter(|&info| enums::path(info).0 == name) {
        text += &enums::emit(info, root, names::variant)?;
        text += "\n";
    }
    text += &rows;
    Ok(File { path, text })
}
