//! The dialects whose tables are one file each: those of `ir-ops`, and `memref`.

use super::ops::Dialect;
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

pub fn generate() -> Result<Vec<File>> {
    SOURCES.iter().map(|&(name, source)| table(name, source)).collect()
}

fn table(name: &str, source: &str) -> Result<File> {
    let (root, path) = match name {
        "memref" => ("ir_ops", "crates/memref-utils/src/ops/generated.rs".to_owned()),
        _ => ("crate", format!("crates/ir-ops/src/dialects/{name}/generated.rs")),
    };
    let records = crate::reference::tablegen::records(source)?;
    let dialect = Dialect { name, root, vocabulary: &Vocabulary::EMPTY };
    let mut text = header(&format!("The definitions of the `{name}` dialect."), source);
    text += &format!("use {root}::def::prelude::*;\n\n");
    for info in records.instances("EnumInfo").filter(|&info| enums::path(info).0 == name) {
        text += &enums::emit(info, root, names::variant)?;
        text += "\n";
    }
    text += &dialect.emit("OPS", &dialect.ops(&records))?;
    Ok(File { path, text })
}
