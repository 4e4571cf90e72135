//! The versions, extensions and capabilities that each enum case and op needs.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::super::names;
use super::super::records::Record;
use super::{DIALECT, variant};
use crate::Result;

pub fn tables(enums: &[Record<'_>], ops: &[Record<'_>]) -> Result<String> {
    let mut out = "use ir_attrs::{Attr, Context};\n\nuse super::Availability;\n\
        use crate::enums::{Capability as C, Extension as E, Version as V, *};\n\n"
        .to_owned();
    let mut dispatch = String::new();
    for &info in enums {
        let (name, is_bit_set) = (info.text("className"), info.is("BitEnumBase"));
        let mut arms = String::new();
        for case in info.records("enumerants").filter(|&case| has_needs(case)) {
            let symbol = case.text("symbol");
            let case_name = if is_bit_set { names::constant(symbol) } else { variant(symbol) };
            writeln!(arms, "            Self::{case_name} => {},", needs(case)?)?;
        }
        if arms.is_empty() {
            continue;
        }
        if is_bit_set || !info.records("enumerants").all(has_needs) {
            writeln!(arms, "            _ => Availability::ALWAYS,")?;
        }
        let (doc, visit) = match is_bit_set {
            true => (
                "one flag needs. Ask each flag of a set",
                "it.iter().map(|flag| flag.availability()).for_each(visit)",
            ),
            false => ("the case needs", "visit(it.availability())"),
        };
        writeln!(out, "impl {name} {{\n    /// What {doc}.")?;
        writeln!(out, "    pub const fn availability(self) -> Availability {{")?;
        writeln!(out, "        match self {{\n{arms}        }}\n    }}\n}}\n")?;
        writeln!(dispatch, "    if let Some(it) = attr.downcast::<{name}>(ctx) {{")?;
        writeln!(dispatch, "        return {visit};\n    }}")?;
    }
    writeln!(out, "#[allow(clippy::needless_return)]")?;
    write!(out, "pub(super) fn of_attr(ctx: &Context, attr: Attr, ")?;
    writeln!(out, "mut visit: impl FnMut(Availability)) {{\n{dispatch}}}\n")?;
    Ok(out + &implications(enums)? + &op_table(ops)?)
}

fn implications(enums: &[Record<'_>]) -> Result<String> {
    let mut out = "impl Capability {\n    \
        /// The capabilities that this one implies directly.\n    \
        #[doc(alias = \"getDirectImpliedCapabilities\")]\n    \
        pub const fn directly_implies(self) -> &'static [Self] {\n        match self {\n"
        .to_owned();
    let capabilities = enums.iter().filter(|info| info.text("className") == "Capability");
    for case in capabilities.flat_map(|info| info.records("enumerants")) {
        let implied: Vec<_> =
            case.records("implies").map(|it| format!("C::{}", it.text("symbol"))).collect();
        if !implied.is_empty() {
            writeln!(out, "            C::{} => &[{}],", case.text("symbol"), implied.join(", "))?;
        }
    }
    Ok(out + "            _ => &[],\n        }\n    }\n}\n\n")
}

fn op_table(ops: &[Record<'_>]) -> Result<String> {
    let mut by_needs = BTreeMap::<String, Vec<String>>::new();
    for &op in ops {
        by_needs.entry(needs(op)?).or_default().push(format!("{:?}", DIALECT.op_name(op)));
    }
    let mut out = "pub(super) fn of_op(name: &str) -> Option<Availability> {\n".to_owned();
    out += "    Some(match name {\n";
    for (needs, names) in by_needs {
        writeln!(out, "        {}\n            => {needs},", names.join("\n        | "))?;
    }
    Ok(out + "        _ => return None,\n    })\n}\n")
}

fn has_needs(record: Record<'_>) -> bool {
    record.records("availability").next().is_some()
}

/// An expression of type `Availability`.
fn needs(record: Record<'_>) -> Result<String> {
    let (mut min, mut max) = ("None".to_owned(), "None".to_owned());
    let (mut extensions, mut capabilities) = (Vec::new(), Vec::new());
    for need in record.records("availability") {
        let version = || format!("Some(V::{})", variant(names::unqualified(need.text("instance"))));
        match need.class() {
            "MinVersion" => min = version(),
            "MaxVersion" => max = version(),
            "Extension" => extensions.extend(listed(need, "E")),
            "Capability" => capabilities.extend(listed(need, "C")),
            other => return Err(format!("unknown kind of availability `{other}`").into()),
        }
    }
    let (extensions, capabilities) = (extensions.join(", "), capabilities.join(", "));
    Ok(format!("Availability::new({min}, {max}, &[{extensions}], &[{capabilities}])"))
}

/// The cases of an extension or capability list, which TableGen keeps only as an initializer.
fn listed<'a>(need: Record<'a>, prefix: &'a str) -> impl Iterator<Item = String> + 'a {
    let list = need.text("instancePreparation").split(['{', '}']).nth(1).unwrap_or_default();
    let cases = list.split(',').map(names::unqualified).filter(|case| !case.is_empty());
    cases.map(move |case| format!("{prefix}::{case}"))
}
