//! The dialects of `ir-dialects` that have typed views. Each has a file here, which names its
//! definitions and explains their C++.

mod bufferization;
mod complex;
mod gpu;
mod linalg;
mod quant;
mod tensor;
mod vector;

use std::fmt::Write;

use ir_tablegen::Records;

use super::ops::Dialect;
use super::vocabulary::Vocabulary;
use super::{File, enums, header, names};
use crate::Result;
use crate::reference::tablegen;

const ROOT: &str = "ir_ops";

pub const DIALECTS: &[TypedDialect] = &[
    bufferization::DIALECT,
    complex::DIALECT,
    gpu::DIALECT,
    linalg::DIALECT,
    quant::DIALECT,
    tensor::DIALECT,
    vector::DIALECT,
];

/// What `crates/ir-dialects/src/NAME/generated.rs` is made from.
pub struct TypedDialect {
    pub name: &'static str,
    /// Its `.td` files, which are read as one.
    sources: &'static [&'static str],
    /// Its expressions see `ir_ops::def::prelude`, and the dialect's module as `super`.
    vocabulary: Vocabulary,
}

impl TypedDialect {
    pub fn generate(&self) -> Result<File> {
        let (name, records) = (self.name, tablegen::joined_records(self.sources)?);
        let mut dialect = Dialect::new(name, ROOT, &self.vocabulary, &records);
        let rows = dialect.emit(&dialect.ops())?;
        let title = format!("The definitions of the `{name}` dialect.");
        let mut text = header(&title, &self.sources.join(",\n// "));
        text += "use ir_ops::def::prelude::*;\n\n";
        text += &dialect.constraints.emit(ROOT, "")?;
        text += &self.enums(&records)?;
        text += &rows;
        Ok(File { path: format!("crates/ir-dialects/src/{name}/generated.rs"), text })
    }

    /// The dialect's enums, and `register_enums` if any of them is an attribute of its own.
    fn enums(&self, records: &Records) -> Result<String> {
        let (mut out, mut calls) = (String::new(), String::new());
        for info in records.instances("EnumInfo") {
            let (dialect, name) = enums::path(info);
            let owner = enums::wrapper(info).and_then(|attr| attr.get("dialect"));
            let is_wrapped = owner.is_some_and(|owner| owner.text("name") == self.name);
            if !is_wrapped && !dialect.eq_ignore_ascii_case(self.name) {
                continue;
            }
            writeln!(out, "{}", enums::emit(info, ROOT, names::variant)?)?;
            if enums::wrapper(info).is_some() {
                writeln!(calls, "    ctx.register_attr::<{name}>();")?;
            }
        }
        if !calls.is_empty() {
            writeln!(out, "pub(super) fn register_enums(ctx: &mut ir_attrs::Context) {{")?;
            writeln!(out, "{calls}}}\n")?;
        }
        Ok(out)
    }
}
