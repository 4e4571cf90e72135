//! Enums and bit sets, as `define_enum!` and `define_flags!` invocations.

use std::fmt::Write;

use super::names;
use crate::Result;
use ir_tablegen::Record;

/// The enum behind an attribute constraint, whether stored as an integer or a dialect attribute.
pub fn behind(constraint: Record<'_>) -> Option<Record<'_>> {
    if constraint.is("EnumAttr") {
        return constraint.record("enum").ok();
    }
    constraint.is("EnumInfo").then_some(constraint)
}

/// The dialect attribute that holds an enum, unless that is stored as an integer.
pub fn wrapper(info: Record<'_>) -> Option<Record<'_>> {
    info.siblings("EnumAttr").find(|&attr| behind(attr).is_some_and(|it| it.name() == info.name()))
}

/// The dialect and Rust name of an enum.
pub fn path(info: Record<'_>) -> (&str, &str) {
    (names::unqualified(info.text("cppNamespace")), info.text("className"))
}

/// The definition of one enum. `variant` respells the cases of a plain enum.
pub fn emit(info: Record<'_>, root: &str, variant: fn(&str) -> String) -> Result<String> {
    let (dialect, name) = path(info);
    let is_bit_set = info.is("BitEnumBase");
    let (storage, doc) = match wrapper(info) {
        Some(attr) => {
            let brackets = match attr.text("assemblyFormat").trim() {
                "`<` $value `>`" => "Bracketed",
                "$value" => "Bare",
                other => return Err(format!("unknown syntax of enum `{name}`: {other}").into()),
            };
            let attr_name =
                format!("{}.{}", attr.record("dialect")?.text("name"), attr.text("mnemonic"));
            (
                format!("as {brackets}({attr_name:?})"),
                format!("The value of a `#{attr_name}` attribute."),
            )
        }
        None => {
            let width = info.number("bitwidth")?;
            (
                format!("as I{width}"),
                format!("The `{name}` of the `{dialect}` dialect, stored as an `i{width}`."),
            )
        }
    };
    let mut out = String::new();
    if is_bit_set {
        let separator = info.text("separator");
        writeln!(out, "{root}::define_flags! {{\n    /// {doc}")?;
        writeln!(out, "    pub struct {name} {storage}, separated by {separator:?} {{")?;
    } else {
        writeln!(out, "{root}::define_enum! {{\n    /// {doc}\n    #[non_exhaustive]")?;
        writeln!(out, "    pub enum {name} {storage} {{")?;
    }
    for case in info.records("enumerants") {
        let symbol = case.text("symbol");
        let rust_name = if is_bit_set { names::constant(symbol) } else { variant(symbol) };
        let (value, spelling) = (case.number("value")?, case.text("str"));
        writeln!(out, "        {rust_name} = {value} => {spelling:?},")?;
    }
    Ok(out + "    }\n}\n")
}
