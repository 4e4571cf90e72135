//! Ops, as rows of a `define_ops!` invocation.

use std::fmt::Write;

use super::vocabulary::{Meaning, Vocabulary};
use super::{enums, names};
use crate::Result;
use ir_tablegen::{Record, Records};

/// What the rows of one dialect are written with.
pub struct Dialect<'a> {
    pub name: &'a str,
    /// The path of the `ir-ops` crate, as the generated file sees it.
    pub root: &'a str,
    /// Constraints and traits of its own, looked up before the common ones.
    pub vocabulary: &'a Vocabulary,
}

/// The sections of a row, in the order that `define_ops!` takes them.
const SECTIONS: [&str; 8] =
    ["operands", "results", "required", "optional", "defaulted", "flags", "regions", "successors"];

/// A row in the making.
#[derive(Default)]
struct Row {
    entries: Vec<(&'static str, String)>,
    traits: Vec<&'static str>,
    rules: Vec<String>,
    /// Calls of `OpDef`'s methods.
    settings: Vec<String>,
}

impl Dialect<'_> {
    /// The dialect's ops, by name.
    pub fn ops<'r>(&self, records: &'r Records) -> Vec<Record<'r>> {
        let mut ops: Vec<_> = records.instances("Op").filter(|&op| self.owns(op)).collect();
        ops.sort_by_key(|op| op.text("opName"));
        ops
    }

    /// The definitions of `ops`, listed in a static called `list`.
    pub fn emit(&self, list: &str, ops: &[Record<'_>]) -> Result<String> {
        let mut out = format!("{}::define_ops! {{\n", self.root);
        writeln!(out, "    /// The ops of the `{}` dialect.\n    pub static {list};", self.name)?;
        for &op in ops {
            let name = self.op_name(op);
            let row = self.row(op).map_err(|error| format!("{name}: {error}"))?;
            writeln!(out, "\n    /// The `{name}` op.\n    {} = {name:?} {{", view_name(op))?;
            for section in SECTIONS {
                let entries = row.entries.iter().filter(|entry| entry.0 == section);
                let entries: Vec<_> = entries.map(|entry| entry.1.as_str()).collect();
                write_section(&mut out, section, &entries)?;
            }
            for setting in &row.settings {
                writeln!(out, "        .{setting}")?;
            }
            writeln!(out, "    }}")?;
        }
        Ok(out + "}\n")
    }

    pub fn op_name(&self, op: Record<'_>) -> String {
        format!("{}.{}", self.name, op.text("opName"))
    }

    fn owns(&self, op: Record<'_>) -> bool {
        op.record("opDialect").is_ok_and(|dialect| dialect.text("name") == self.name)
    }

    fn row(&self, op: Record<'_>) -> Result<Row> {
        let mut row = Row::default();
        for (name, argument) in op.arguments("arguments") {
            let constraint = undecorated(argument)?;
            if constraint.is("TypeConstraint") {
                self.add_value(&mut row, "operands", name, argument)?;
            } else {
                row.entries.push(self.attribute(name, constraint)?);
            }
        }
        for (name, result) in op.arguments("results") {
            self.add_value(&mut row, "results", name, result)?;
        }
        for (name, region) in op.arguments("regions") {
            let name = if name.is_empty() { "body" } else { name };
            let arity = if region.is("VariadicRegion") { "Variadic" } else { "One" };
            let blocks = match super::vocabulary::key(region) {
                "AnyRegion" => "Any",
                "region with 1 blocks" => "One",
                "region with at most 1 blocks" => "AtMostOne",
                other => return Err(format!("unknown region constraint `{other}`").into()),
            };
            row.entries.push(("regions", format!("{}: {arity} = Blocks::{blocks}", label(name))));
        }
        for (name, successor) in op.arguments("successors") {
            let arity = if successor.is("VariadicSuccessor") { "Variadic" } else { "One" };
            row.entries.push(("successors", format!("{}: {arity}", label(name))));
        }
        for record in op.records("traits") {
            self.add_trait(&mut row, record)?;
        }
        finish(&mut row, op);
        Ok(row)
    }

    fn add_value(
        &self,
        row: &mut Row,
        section: &'static str,
        name: &str,
        value: Record<'_>,
    ) -> Result<()> {
        let wrapper = undecorated(value)?;
        let arity = ["Variadic", "Optional"].into_iter().find(|class| wrapper.is(class));
        let constraint = if arity.is_some() { wrapper.record("baseType")? } else { wrapper };
        let name = match name {
            "" if arity == Some("Variadic") => section,
            "" => section.trim_end_matches('s'),
            _ => name,
        };
        if wrapper.is("VariadicOfVariadic") {
            let sizes = wrapper.text("segmentAttrName");
            row.rules.push(format!("Rule::Groups {{ operand: {name:?}, sizes: {sizes:?} }}"));
        }
        let constraint = self.vocabulary.type_constraint(constraint)?;
        let mut entry = format!("{}: {} = {constraint}", label(name), arity.unwrap_or("One"));
        let effects = value.records("decorators").map(effect).collect::<Result<Vec<_>>>()?;
        if !effects.is_empty() {
            write!(entry, " => [{}]", effects.join(", "))?;
            row.traits.push("KNOWN_EFFECTS");
        }
        row.entries.push((section, entry));
        Ok(())
    }

    fn attribute(&self, name: &str, wrapper: Record<'_>) -> Result<(&'static str, String)> {
        let (method, key) = (names::method(name), names::constant(name));
        let head = if method == name {
            format!("{method} {key}")
        } else {
            format!("{method} {key} {name:?}")
        };
        let (section, default) = match (wrapper.name(), wrapper.class()) {
            ("UnitAttr", _) => return Ok(("flags", head)),
            ("UnitProp", _) => {
                return Ok((
                    "defaulted",
                    format!("{head}: bool = UNIT_PROPERTY => Stored(\"false\")"),
                ));
            }
            (_, "OptionalAttr") => ("optional", None),
            (_, "DefaultValuedAttr") => ("defaulted", Some("Stored")),
            (_, "DefaultValuedOptionalAttr") => ("defaulted", Some("Implied")),
            _ => ("required", None),
        };
        let constraint =
            if section == "required" { wrapper } else { wrapper.record("baseAttr")? };
        let (rust_type, expression) = match enums::behind(constraint).map(enums::path) {
            Some((dialect, name)) => {
                let path = match dialect == self.name {
                    true => name.to_owned(),
                    false => format!("{}::dialects::{dialect}::{name}", self.root),
                };
                let expression = format!("{path}::CONSTRAINT");
                (path, expression)
            }
            None => {
                let (rust_type, expression) = self.vocabulary.attr_constraint(constraint)?;
                (rust_type.to_owned(), expression.to_owned())
            }
        };
        let mut entry = format!("{head}: {rust_type} = {expression}");
        if let Some(kind) = default {
            write!(
                entry,
                " => {kind}({:?})",
                default_text(constraint, wrapper.text("defaultValue"))?
            )?;
        }
        Ok((section, entry))
    }

    fn add_trait(&self, row: &mut Row, record: Record<'_>) -> Result<()> {
        let listed = || record.texts("values").collect::<Vec<_>>();
        if record.is("TraitList") {
            return record.records("traits").try_for_each(|inner| self.add_trait(row, inner));
        } else if record.is("AllTypesMatch") {
            row.rules.push(format!("Rule::SameTypes(&{:?})", listed()));
        } else if record.is("AllElementTypesMatch") {
            row.rules.push(format!("Rule::SameElementTypes(&{:?})", listed()));
        } else if record.is("TypesMatchWith") {
            let (rule, derive) = self.vocabulary.derivation(record.text("transformer"))?;
            let (from, to) = (record.text("lhs"), record.text("rhs"));
            row.rules
                .push(format!("Rule::{rule} {{ from: {from:?}, to: {to:?}, derive: {derive} }}"));
        } else if record.is("HasParent") || record.is("ParentOneOf") {
            row.rules.push(format!("Rule::Parent(&{:?})", self.op_parameters(record)?));
        } else if record.is("SingleBlockImplicitTerminatorImpl") {
            let name = self.op_parameters(record)?.concat();
            row.settings.push(format!("implicit_terminator({name:?})"));
        } else if record.is("MemoryEffects") {
            row.traits.push("KNOWN_EFFECTS");
            let effects = record.records("effects").map(effect).collect::<Result<Vec<_>>>()?;
            if !effects.is_empty() {
                row.settings.push(format!("effects(&[Effect::{}])", effects.join(", Effect::")));
            }
        } else {
            if record.records("baseInterfaces").any(|base| base.name() == "Symbol") {
                row.traits.push("SYMBOL");
            }
            match self.vocabulary.meaning(record)? {
                Meaning::Trait(name) => row.traits.push(name),
                Meaning::Rule(rule) => row.rules.push(rule.to_owned()),
                Meaning::Ignored => {}
            }
        }
        Ok(())
    }

    /// The names of the ops in a trait such as `HasParent<ForOp, IfOp>`.
    fn op_parameters(&self, record: Record<'_>) -> Result<Vec<String>> {
        let classes = record.text("trait").split(['<', '>']).nth(1).unwrap_or_default();
        let name_of = |class: &str| {
            let mut ops = record.siblings("Op").filter(|&op| self.owns(op));
            let op = ops.find(|&op| view_name(op) == names::unqualified(class));
            Ok(self.op_name(op.ok_or_else(|| format!("unknown op class `{class}`"))?))
        };
        classes.split(',').map(name_of).collect()
    }
}

/// The name of an op's typed view, which is also its C++ class name.
pub fn view_name(op: Record<'_>) -> &str {
    op.name().split_once('_').map_or(op.name(), |(_, name)| name)
}

/// Turns the traits, rules and syntax into settings.
fn finish(row: &mut Row, op: Record<'_>) {
    let format = op.text("assemblyFormat").split_whitespace().collect::<Vec<_>>().join(" ");
    if format.is_empty() && op.flag("hasCustomAssemblyFormat") {
        row.traits.push("NEEDS_SYNTAX_HOOKS");
    }
    if op.flag("hasVerifier") || op.flag("hasRegionVerifier") {
        row.traits.push("NEEDS_VERIFY_HOOK");
    }
    row.traits.sort_unstable();
    row.traits.dedup();
    if !row.traits.is_empty() {
        let qualified = |name: &&str| match name.contains("::") {
            true => (*name).to_owned(),
            false => format!("Traits::{name}"),
        };
        let traits: Vec<_> = row.traits.iter().map(qualified).collect();
        row.settings.push(list_setting("traits", &traits));
    }
    if !row.rules.is_empty() {
        row.settings.push(list_setting("rules", &row.rules));
    }
    if !format.is_empty() {
        row.settings.push(format!("format({format:?})"));
    }
}

fn list_setting(name: &str, items: &[String]) -> String {
    let line = items.join(", ");
    if line.len() <= 80 {
        return format!("{name}(&[{line}])");
    }
    let lines: String = items.iter().map(|item| format!("            {item},\n")).collect();
    format!("{name}(&[\n{lines}        ])")
}

fn write_section(out: &mut String, section: &str, entries: &[&str]) -> std::fmt::Result {
    let line = format!("        {section} {{ {} }}", entries.join(", "));
    if entries.is_empty() {
        Ok(())
    } else if line.len() <= 100 {
        writeln!(out, "{line}")
    } else {
        writeln!(out, "        {section} {{")?;
        entries.iter().try_for_each(|entry| writeln!(out, "            {entry},"))?;
        writeln!(out, "        }}")
    }
}

/// An accessor's name, followed by MLIR's where that differs.
fn label(name: &str) -> String {
    let method = names::method(name);
    if method == name { method } else { format!("{method} {name:?}") }
}

/// The constraint inside an `Arg` or `Res`.
fn undecorated(value: Record<'_>) -> Result<Record<'_>> {
    if value.is("OpVariable") { Ok(value.record("constraint")?) } else { Ok(value) }
}

fn effect(record: Record<'_>) -> Result<&str> {
    match names::unqualified(record.text("effect")) {
        name @ ("Allocate" | "Free" | "Read" | "Write") => Ok(name),
        other => Err(format!("unknown effect `{other}`").into()),
    }
}

fn default_text(constraint: Record<'_>, default: &str) -> Result<String> {
    match (constraint.name(), default) {
        ("BoolAttr", "true" | "false") => Ok(default.to_owned()),
        ("PoisonAttrInterface", "{}") => Ok("#ub.poison".to_owned()),
        _ => enums::default_text(constraint, default)
            .ok_or_else(|| format!("unknown default `{default}`").into()),
    }
}
