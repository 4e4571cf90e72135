//! The tables of `spirv-attrs`: enums and ops.

mod vocabulary;

use std::collections::BTreeMap;
use std::fmt::Write;

use super::ops::Dialect;
use super::{File, enums, header, names};
use crate::Result;
use ir_tablegen::{Record, op_class};

const SOURCE: &str = "mlir/Dialect/SPIRV/IR/SPIRVOps.td";
const ROOT: &str = "ir_ops";

pub fn generate() -> Result<Vec<File>> {
    let records = crate::reference::tablegen::records(SOURCE)?;
    let mut enums: Vec<_> = records.instances("EnumInfo").collect();
    enums.sort_by_key(|info| info.text("className"));
    let mut dialect = Dialect::new("spirv", ROOT, &vocabulary::VOCABULARY, &records);
    let ops = dialect.ops();
    let mut files = vec![
        file("enums/generated.rs", "The enums and bit sets.", &enum_table(&enums)?),
        File {
            path: "crates/spirv-attrs/tests/ops/generated.rs".to_owned(),
            text: header("Every attribute of every op.", SOURCE) + &attribute_list(&ops)?,
        },
    ];
    files.extend(op_tables(&mut dialect, &ops)?);
    Ok(files)
}

fn file(path: &str, title: &str, body: &str) -> File {
    File { path: format!("crates/spirv-attrs/src/{path}"), text: header(title, SOURCE) + body }
}

/// A case keeps the specification's name. Only versions are respelled, as `V1_0`.
fn variant(symbol: &str) -> String {
    symbol.strip_prefix("V_").map_or_else(|| symbol.to_owned(), |number| format!("V{number}"))
}

fn enum_table(enums: &[Record<'_>]) -> Result<String> {
    let mut out = "#![allow(non_camel_case_types)]\n\n".to_owned();
    for &info in enums {
        writeln!(out, "{}", enums::emit(info, ROOT, variant)?)?;
    }
    let names: Vec<_> = enums.iter().map(|info| info.text("className")).collect();
    writeln!(out, "/// The tables of all enums and bit sets.\n#[doc(hidden)]")?;
    writeln!(out, "pub static ALL: &[&ir_ops::def::EnumDef] = &[")?;
    for name in &names {
        writeln!(out, "    <{name} as ir_ops::def::Enum>::DEF,")?;
    }
    writeln!(out, "];\n\npub(crate) fn register(ctx: &mut ir_attrs::Context) {{")?;
    for name in &names {
        writeln!(out, "    ctx.register_attr::<{name}>();")?;
    }
    writeln!(out, "}}\n\nimpl Decoration {{")?;
    writeln!(out, "    /// The name of the attribute that holds the decoration on an op.")?;
    writeln!(out, "    pub const fn attr_name(self) -> &'static str {{\n        match self {{")?;
    let decorations = enums.iter().filter(|info| info.text("className") == "Decoration");
    for case in decorations.flat_map(|info| info.records("enumerants")) {
        let symbol = case.text("symbol");
        writeln!(out, "            Self::{symbol} => {:?},", names::snake_case(symbol))?;
    }
    Ok(out + "        }\n    }\n}\n")
}

/// One file for each of MLIR's groups of ops, and one that joins them.
fn op_tables<'r>(dialect: &mut Dialect<'r>, ops: &[Record<'r>]) -> Result<Vec<File>> {
    let mut groups = BTreeMap::<String, Vec<_>>::new();
    for &op in ops {
        let place = op.texts("!locs").next().unwrap_or_default();
        let group = place.strip_prefix("SPIRV").and_then(|rest| rest.split_once("Ops.td"));
        let (group, _) = group.ok_or_else(|| format!("unknown group of ops `{place}`"))?;
        groups.entry(names::snake_case(group)).or_default().push(op);
    }
    let (mut files, mut index, mut lists) = (Vec::new(), String::new(), String::new());
    for (group, ops) in &groups {
        let rows = dialect.emit(ops)?;
        let body = format!("#[allow(unused_imports)]\nuse crate::ops::prelude::*;\n\n{rows}");
        let title = format!("The ops of the group `{group}`.");
        files.push(file(&format!("ops/generated/{group}.rs"), &title, &body));
        writeln!(index, "mod {group};\npub use {group}::{{")?;
        ops.iter().try_for_each(|&op| writeln!(index, "    {},", op_class(op)))?;
        writeln!(index, "}};\n")?;
        writeln!(lists, "    {group}::OPS,")?;
    }
    writeln!(
        index,
        "/// The rows of all ops.\npub static OPS: &[&ir_ops::def::OpDef] = &JOINED;\n"
    )?;
    write!(index, "static JOINED: [&ir_ops::def::OpDef; {}] = ", ops.len())?;
    writeln!(index, "ir_ops::def::join_ops(&[\n{lists}]);")?;
    let constraints = dialect.constraints.emit(ROOT, "pub(in crate::ops) ")?;
    let constraints = format!("use ir_ops::def::prelude::*;\n{constraints}");
    files.push(file(
        "ops/generated/constraints.rs",
        "What the rows ask of types and attributes.",
        &constraints,
    ));
    let index = format!("pub(super) mod constraints;\n\n{index}");
    files.push(file("ops/generated/mod.rs", "The rows and typed views of all ops.", &index));
    Ok(files)
}

/// A row for each attribute, for the test of the accessors.
fn attribute_list(ops: &[Record<'_>]) -> Result<String> {
    let mut out = "every_attribute! {\n".to_owned();
    for &op in ops {
        for (name, argument) in op.arguments("arguments") {
            let constraint = argument.record("constraint").unwrap_or(argument);
            if constraint.is("TypeConstraint") {
                continue;
            }
            let presence = if constraint.is("OptionalAttr") { "optional" } else { "required" };
            let (getter, key) = (names::method(name), names::constant(name));
            writeln!(out, "    {presence} {} {key} {getter} {name:?};", op_class(op))?;
        }
    }
    Ok(out + "}\n")
}
