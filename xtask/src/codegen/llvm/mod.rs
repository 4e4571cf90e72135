//! The `llvm` dialect: its enums, DWARF's, its attributes and its ops.

mod enums;
mod vocabulary;

use std::fmt::Write;

use ir_tablegen::{Record, Records};

use super::kinds::Kinds;
use super::ops::Dialect;
use super::{File, header, names};
use crate::Result;
use crate::reference::tablegen;

const SOURCES: &[&str] =
    &["mlir/Dialect/LLVMIR/LLVMOps.td", "mlir/Dialect/LLVMIR/LLVMIntrinsicOps.td"];

pub fn generate() -> Result<Vec<File>> {
    let (records, sources) = (tablegen::joined_records(SOURCES)?, SOURCES.join(",\n// "));
    let file = |name: &str, title: &str, source: &str, text: String| File {
        path: format!("crates/ir-dialects/src/llvm/generated/{name}.rs"),
        text: header(title, source) + text.trim_end() + "\n",
    };
    Ok(vec![
        file("enums", "The enums of the `llvm` dialect.", &sources, enums::of_dialect(&records)?),
        file(
            "dwarf",
            "DWARF's constants.",
            &enums::DWARF_SOURCES.join(",\n// "),
            enums::of_dwarf()?,
        ),
        file("attrs", "The attributes of the `llvm` dialect.", &sources, attrs(&records)?),
        file("ops", "The ops of the `llvm` dialect.", &sources, ops(&records)?),
    ])
}

fn attrs(records: &Records) -> Result<String> {
    let kinds = Kinds {
        records,
        classes: vocabulary::CLASSES,
        parsers: vocabulary::PARSERS,
        with_syntax: &["MemoryEffectsAttr"],
        has_links: true,
    };
    let is_own =
        |attr: &Record<'_>| attr.get("dialect").is_some_and(|it| it.text("name") == "llvm");
    let mut all = Vec::from_iter(records.instances("AttrDef").filter(is_own));
    all.sort_by_key(|attr| attr.text("cppClassName"));
    let mut out = "use ir_attrs::{Attr, AttrOf, Context, Name, Quoting, Result, Type};\n\n\
        use super::{dwarf::*, enums::*};\n\
        use crate::llvm::attrs::{families::*, handles::*, syntax::*};\n\n"
        .to_owned();
    let mut calls = String::new();
    for attr in all {
        let enumeration = enums::AS_ATTRS.iter().find(|row| row.1 == attr.text("mnemonic"));
        let rust_type = enumeration.map_or(attr.text("cppClassName"), |row| row.0);
        writeln!(calls, "    ctx.register_attr::<{rust_type}>();")?;
        if enumeration.is_none() {
            out += &kinds.emit(attr)?;
        }
    }
    Ok(out + &format!("pub(in crate::llvm) fn register_attrs(ctx: &mut Context) {{\n{calls}}}"))
}

fn ops(records: &Records) -> Result<String> {
    let mut dialect = Dialect::new("llvm", "ir_ops", &vocabulary::OPS, records);
    (dialect.view_name, dialect.formats) = (view_name, vocabulary::FORMATS);
    let rows = dialect.emit(&dialect.ops())?;
    let imports = "use ir_attrs::AttrOf;\nuse ir_ops::def::prelude::*;\n\n\
        use super::{attrs::*, enums::*};\nuse crate::llvm::constraints as own;\n\n";
    Ok(imports.to_owned() + &dialect.constraints.emit("ir_ops", "")? + &rows)
}

/// The classes are named in several styles: `LLVMFuncOp`, `Prefetch` and `masked_gather`.
fn view_name(class: &str) -> String {
    let stem = class.trim_start_matches("LLVM").trim_end_matches("Op").trim_end_matches("Intr");
    let is_snake_case = stem.starts_with(|first: char| first.is_ascii_lowercase());
    format!("{}Op", if is_snake_case { names::variant(stem) } else { stem.to_owned() })
}
