//! Translated ops, as rows of a `define_ops!` invocation.

use std::fmt::Write;

use ir_ops::def::{ArgumentDef, AttrDef, AttrForm, OpDef, Presence, Rule, ValueGroupDef};
use ir_tablegen::{GapKind, Record, Records, Translation, Translator, label, op_class, op_name};

use super::constraints::{self, Constraints};
use super::vocabulary::{Meaning, Vocabulary};
use super::{enums, names, typed};
use crate::Result;

/// Writes the rows of one dialect.
pub struct Dialect<'r> {
    name: &'r str,
    /// The path of the `ir-ops` crate, as the generated file sees it.
    root: &'r str,
    vocabulary: &'r Vocabulary,
    records: &'r Records,
    translator: Translator<'r>,
    /// What the rows written so far need.
    pub constraints: Constraints,
    /// Respells the C++ class of an op.
    pub view_name: fn(&str) -> String,
    /// Formats that take the place of TableGen's, by the op's name.
    pub formats: &'static [(&'static str, &'static str)],
}

/// The sections of a row, in the order that `define_ops!` takes them.
const SECTIONS: [&str; 8] =
    ["operands", "results", "required", "optional", "defaulted", "flags", "regions", "successors"];

/// A part of a row: its section, its name and its text.
type Entry = (&'static str, &'static str, String);

impl<'r> Dialect<'r> {
    pub fn new(
        name: &'r str,
        root: &'r str,
        vocabulary: &'r Vocabulary,
        records: &'r Records,
    ) -> Self {
        let translator = Translator::new(records, ashlar::CLASSES);
        let (constraints, view_name) = (Constraints::default(), str::to_owned);
        Self { name, root, vocabulary, records, translator, constraints, view_name, formats: &[] }
    }

    /// The dialect's ops, by name.
    pub fn ops(&self) -> Vec<Record<'r>> {
        let is_own =
            |op: &Record<'_>| op.get("opDialect").is_some_and(|it| it.text("name") == self.name);
        let mut ops: Vec<_> = self.records.instances("Op").filter(is_own).collect();
        ops.sort_by_key(|op| op.text("opName"));
        ops
    }

    /// The definitions of `ops`, listed in a static called `OPS`.
    pub fn emit(&mut self, ops: &[Record<'r>]) -> Result<String> {
        let mut out = format!("{}::define_ops! {{\n", self.root);
        writeln!(out, "    /// The ops of the `{}` dialect.\n    pub static OPS;", self.name)?;
        let mut faults = Vec::new();
        for &op in ops {
            let name = op_name(op);
            writeln!(
                out,
                "\n    /// The `{name}` op.\n    {} = {name:?} {{",
                (self.view_name)(op_class(op))
            )?;
            faults.extend(self.write_row(&mut out, op).err().map(|it| format!("{name}: {it}")));
            writeln!(out, "    }}")?;
        }
        if !faults.is_empty() {
            return Err(faults.join("\n").into());
        }
        Ok(out + "}\n")
    }

    fn write_row(&mut self, out: &mut String, op: Record<'r>) -> Result<()> {
        let translation = self.translator.op(op)?;
        let mut entries = self.entries(op, &translation)?;
        entries.sort_by_key(|entry| SECTIONS.iter().position(|&section| section == entry.0));
        for section in entries.chunk_by(|a, b| a.0 == b.0) {
            write_section(out, section)?;
        }
        for setting in self.settings(op, &translation, &entries)? {
            writeln!(out, "        .{setting}")?;
        }
        Ok(())
    }

    fn entries(&mut self, op: Record<'r>, translation: &Translation<'r>) -> Result<Vec<Entry>> {
        let (row, mut entries) = (&translation.row, Vec::new());
        for gap in translation.gaps.iter().filter(|gap| gap.kind == GapKind::Constraint) {
            self.vocabulary
                .constraint(&gap.detail)
                .ok_or_else(|| format!("unknown constraint `{}`", gap.detail))?;
        }
        for (argument, (_, record)) in row.arguments().into_iter().zip(op.arguments("arguments")) {
            entries.push(match argument {
                ArgumentDef::Operands(group) => self.values("operands", group, record)?,
                ArgumentDef::Attr(attr) => {
                    let lacks_default = translation
                        .gaps
                        .iter()
                        .any(|gap| gap.kind == GapKind::Default && gap.detail == attr.name);
                    self.attribute(attr, record, lacks_default)?
                }
            });
        }
        for (group, (_, record)) in row.results.iter().zip(op.arguments("results")) {
            entries.push(self.values("results", group, record)?);
        }
        for region in row.regions {
            let text = format!(
                "{}: {:?} = Blocks::{:?}",
                accessor(region.name),
                region.arity,
                region.blocks
            );
            entries.push(("regions", region.name, text));
        }
        for successor in row.successors {
            let text = format!("{}: {:?}", accessor(successor.name), successor.arity);
            entries.push(("successors", successor.name, text));
        }
        Ok(entries)
    }

    fn values(
        &mut self,
        section: &'static str,
        group: &ValueGroupDef,
        record: Record<'_>,
    ) -> Result<Entry> {
        let record = record.get("constraint").unwrap_or(record);
        let is_wrapper = record.is("Variadic") || record.is("Optional");
        let record = record.get("baseType").filter(|_| is_wrapper).unwrap_or(record);
        let constraint = match self.vocabulary.constraint(label(record)) {
            Some(expression) => expression.to_owned(),
            None => self.constraints.of_type(record, group.constraint)?,
        };
        let mut text = format!("{}: {:?} = {constraint}", accessor(group.name), group.arity);
        if !group.effects.is_empty() {
            write!(text, " => {:?}", group.effects)?;
        }
        Ok((section, group.name, text))
    }

    fn attribute(
        &mut self,
        attr: &AttrDef,
        record: Record<'_>,
        lacks_default: bool,
    ) -> Result<Entry> {
        let (name, record) = (attr.name, record.get("constraint").unwrap_or(record));
        let (method, key) = (names::method(name), names::constant(name));
        let head = if method == name {
            format!("{method} {key}")
        } else {
            format!("{method} {key} {name:?}")
        };
        if attr.constraint.form() == AttrForm::Unit {
            return Ok(("flags", name, head));
        }
        let has_view = self.vocabulary.constraint(label(record)).is_some();
        if attr.is_native && !has_view && attr.constraint.form() != AttrForm::UnitProperty {
            return Err(format!("no typed view is known for the native property `{name}`").into());
        }
        let is_wrapper = attr.presence != Presence::Required;
        let maker = record.text("defaultValue").split('(').next().unwrap_or_default();
        let is_implied = record.is("DefaultValuedOptionalAttr");
        let record = record.get("baseAttr").filter(|_| is_wrapper).unwrap_or(record);
        let is_respelled = attr.is_native && self.vocabulary.default(label(record)).is_ok();
        let default = || self.vocabulary.default(maker).or(self.vocabulary.default(label(record)));
        let presence = match lacks_default || is_respelled {
            true if is_implied => Presence::Implied(default()?),
            true => Presence::Stored(default()?),
            false => attr.presence,
        };
        let (rust_type, expression) = self.attr_constraint(attr, record)?;
        let text = format!("{head}: {rust_type} = {expression}");
        Ok(match presence {
            Presence::Required => ("required", name, text),
            Presence::Optional => ("optional", name, text),
            _ => ("defaulted", name, format!("{text} => {presence:?}")),
        })
    }

    /// The Rust type of the value, and the constraint.
    fn attr_constraint(&mut self, attr: &AttrDef, record: Record<'_>) -> Result<(String, String)> {
        let info = enums::behind(record);
        let info = info.filter(|_| self.vocabulary.constraint(label(record)).is_none());
        if let Some((namespace, name)) = info.map(enums::path) {
            let dialect = namespace.to_lowercase();
            let prefix = if dialect == self.name {
                String::new()
            } else if typed::DIALECTS.iter().any(|it| it.name == dialect) {
                format!("crate::{dialect}::")
            } else {
                format!("{}::dialects::{dialect}::", self.root)
            };
            return Ok((format!("{prefix}{name}"), format!("{prefix}{name}::CONSTRAINT")));
        }
        let rust_type = self.vocabulary.value_type(label(record));
        let expression = match self.vocabulary.constraint(label(record)) {
            Some(expression) => expression.to_owned(),
            None => self.constraints.of_attr(record, attr.constraint)?,
        };
        Ok((rust_type.unwrap_or(constraints::value_type(attr.constraint)).to_owned(), expression))
    }

    /// The calls of `OpDef`'s methods.
    fn settings(
        &self,
        op: Record<'_>,
        translation: &Translation<'_>,
        entries: &[Entry],
    ) -> Result<Vec<String>> {
        let (row, mut settings) = (&translation.row, Vec::new());
        let mut traits =
            Vec::from_iter(row.traits.iter_names().map(|(name, _)| format!("Traits::{name}")));
        traits.sort();
        let mut rules: Vec<_> =
            row.rules.iter().map(|rule| self.rule(rule)).collect::<Result<_>>()?;
        for &record in &translation.other_traits {
            match self.vocabulary.meaning(record)? {
                Meaning::Trait(path) => traits.push(path.to_owned()),
                Meaning::Rule(rule) => rules.push(rule.to_owned()),
                Meaning::Derivation(rule, derive) => {
                    let (from, to) = (record.text("lhs"), record.text("rhs"));
                    rules.push(format!(
                        "Rule::{rule} {{ from: {from:?}, to: {to:?}, derive: {derive} }}"
                    ));
                }
                Meaning::Ignored => {}
            }
        }
        traits.dedup();
        settings.extend(argument_order(row, entries));
        settings.extend(
            (self.vocabulary.opcode)(op)
                .map(|opcode| format!("opcode({}::def::Opcode::{opcode:?})", self.root)),
        );
        settings
            .extend(row.implicit_terminator.map(|name| format!("implicit_terminator({name:?})")));
        settings.extend(list_setting(
            "effects",
            &Vec::from_iter(row.effects.iter().map(|it| format!("Effect::{it:?}"))),
        ));
        settings.extend(list_setting("traits", &traits));
        settings.extend(list_setting("rules", &rules));
        let format = self.formats.iter().find(|it| it.0 == row.name).map(|it| it.1).or(row.format);
        settings.extend(format.map(|format| format!("format({format:?})")));
        Ok(settings)
    }

    fn rule(&self, rule: &Rule) -> Result<String> {
        Ok(match *rule {
            Rule::SameTypes(names) => format!("Rule::SameTypes(&{names:?})"),
            Rule::SameElementTypes(names) => format!("Rule::SameElementTypes(&{names:?})"),
            Rule::Same(aspect, names) => {
                format!("Rule::Same({}::def::Aspect::{aspect:?}, &{names:?})", self.root)
            }
            Rule::Parent(names) => format!("Rule::Parent(&{names:?})"),
            Rule::Groups { .. } => format!("Rule::{rule:?}"),
            Rule::Follows { from, to, steps } => {
                let steps = steps
                    .iter()
                    .map(|&step| format!("{}::def::{}", self.root, constraints::step(step)));
                let steps = Vec::from_iter(steps).join(", ");
                format!("Rule::Follows {{ from: {from:?}, to: {to:?}, steps: &[{steps}] }}")
            }
            _ => return Err(format!("no Rust is known for {rule:?}").into()),
        })
    }
}

/// The setting for TableGen's order of arguments, unless the sections have that order.
fn argument_order(row: &OpDef, entries: &[Entry]) -> Option<String> {
    let declared = Vec::from_iter(row.arguments().into_iter().map(ArgumentDef::name));
    let in_sections =
        entries.iter().filter(|entry| entry.0 != "results" && declared.contains(&entry.1));
    let is_same = in_sections.map(|entry| entry.1).eq(declared.iter().copied());
    (!is_same).then(|| format!("argument_order(&{declared:?})"))
}

fn list_setting(name: &str, items: &[String]) -> Option<String> {
    let line = items.join(", ");
    let lines: String = items.iter().map(|item| format!("            {item},\n")).collect();
    match line.len() {
        0 => None,
        1..=80 => Some(format!("{name}(&[{line}])")),
        _ => Some(format!("{name}(&[\n{lines}        ])")),
    }
}

fn write_section(out: &mut String, entries: &[Entry]) -> std::fmt::Result {
    let (section, texts) =
        (entries[0].0, Vec::from_iter(entries.iter().map(|entry| entry.2.as_str())));
    let line = format!("        {section} {{ {} }}", texts.join(", "));
    if line.len() <= 100 {
        return writeln!(out, "{line}");
    }
    writeln!(out, "        {section} {{")?;
    texts.iter().try_for_each(|text| writeln!(out, "            {text},"))?;
    writeln!(out, "        }}")
}

/// An accessor's name, followed by MLIR's where that differs.
fn accessor(name: &str) -> String {
    let method = names::method(name);
    if method == name { method } else { format!("{method} {name:?}") }
}
