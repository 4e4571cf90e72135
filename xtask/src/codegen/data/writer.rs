//! Rows and kinds as the lines of a table.

use std::collections::BTreeMap;

use ir_attrs::{Enumeration, ParamKind};
use ir_ops::def::{
    Arity, AttrConstraint, AttrForm, Effect, OpDef, Presence, Rule, TypeConstraint, ValueGroupDef,
};
use ir_tablegen::KindFacts;

use super::values::{default, joined, predicate, scalar, step};
use crate::Result;

#[derive(Default)]
pub struct Writer {
    /// The lines that others name by number, for each first field.
    shared: BTreeMap<&'static str, Vec<String>>,
    lines: Vec<String>,
}

impl Writer {
    pub fn finish(self) -> String {
        let shared = ["enum", "type", "attr", "traits"].into_iter().flat_map(|sort| {
            self.shared.get(sort).into_iter().flatten().map(move |line| format!("{sort}\t{line}"))
        });
        shared.chain(self.lines.clone()).map(|line| format!("{}\n", line.trim_end())).collect()
    }

    fn share(&mut self, sort: &'static str, fields: &[String]) -> usize {
        let (lines, line) = (self.shared.entry(sort).or_default(), fields.join("\t"));
        lines.iter().position(|known| *known == line).unwrap_or_else(|| {
            lines.push(line);
            lines.len() - 1
        })
    }

    fn enumeration(&mut self, cases: &Enumeration) -> usize {
        let sort = match cases.separator() {
            None => "plain".to_owned(),
            Some(separator) if cases.listing_every_match() == *cases => {
                format!("every {separator}")
            }
            Some(separator) => format!("fewest {separator}"),
        };
        let mut fields = vec![cases.name().to_owned(), sort];
        fields.extend(cases.cases().map(|(spelling, number)| format!("{number} {spelling}")));
        self.share("enum", &fields)
    }

    fn type_constraint(&mut self, constraint: &TypeConstraint) -> Result<usize> {
        let mut fields = vec![predicate(constraint.predicate())?, constraint.description().into()];
        fields.extend(constraint.built_text().map(|text| format!("built {text}")));
        fields.extend(constraint.stripped_kind().map(|kind| format!("stripped {kind}")));
        Ok(self.share("type", &fields))
    }

    fn attr_constraint(&mut self, constraint: &AttrConstraint) -> Result<usize> {
        let form = match constraint.form() {
            AttrForm::Number(ty) => format!("Number {}", scalar(ty)),
            AttrForm::DenseArray(ty) => format!("DenseArray {}", scalar(ty)),
            AttrForm::Kind(name) => format!("Kind {name}"),
            AttrForm::Case(ty, cases, quoting) => {
                format!("Case {} {} {quoting:?}", scalar(ty), self.enumeration(cases))
            }
            AttrForm::Array(item) => format!("Array {}", self.attr_constraint(item)?),
            AttrForm::List(item) => format!("List {}", self.attr_constraint(item)?),
            AttrForm::Maybe(item) => format!("Maybe {}", self.attr_constraint(item)?),
            AttrForm::Named(word, inner) => {
                format!("Named {word} {}", self.attr_constraint(inner)?)
            }
            other => format!("{other:?}"),
        };
        // With its form, the description of an array goes on to that of its elements.
        let words = constraint.with_form(AttrForm::Any).description();
        Ok(self.share("attr", &[form, predicate(constraint.predicate())?, words]))
    }

    pub fn op(&mut self, op: &OpDef) -> Result<()> {
        let traits = Vec::from_iter(op.traits.iter_names().map(|(name, _)| name)).join(" ");
        let traits = self.share("traits", &[traits]).to_string();
        let mut fields = vec!["op".to_owned(), op.name.to_owned(), traits];
        for (side, groups) in [("in", op.operands), ("out", op.results)] {
            for &ValueGroupDef { name, arity, constraint, effects, .. } in groups {
                let (name, number) = (counted(name, arity), self.type_constraint(constraint)?);
                fields.push(format!("{side} {name} {number}{}", effect_words(effects)));
            }
        }
        for attr in op.attrs {
            let presence = match attr.presence {
                Presence::Stored(text) => format!(" = {text}"),
                Presence::Implied(text) => format!(" ?= {text}"),
                Presence::Optional => " ?".to_owned(),
                _ => String::new(),
            };
            let sort = if attr.is_native { "native" } else { "attr" };
            let number = self.attr_constraint(attr.constraint)?;
            fields.push(format!("{sort} {} {number}{presence}", attr.name));
        }
        for region in op.regions {
            fields.push(format!(
                "region {} {:?}",
                counted(region.name, region.arity),
                region.blocks
            ));
        }
        let successors = op.successors.iter().map(|it| counted(it.name, it.arity));
        fields.extend(successors.map(|name| format!("successor {name}")));
        for rule in op.rules {
            fields.push(self.rule(rule)?);
        }
        if !op.effects.is_empty() {
            fields.push(format!("effects{}", effect_words(op.effects)));
        }
        fields.extend(op.implicit_terminator.map(|name| format!("terminator {name}")));
        fields.extend(op.format.map(|format| format!("format {format}")));
        self.lines.push(fields.join("\t"));
        Ok(())
    }

    fn rule(&mut self, rule: &Rule) -> Result<String> {
        Ok(match *rule {
            Rule::SameTypes(names) => format!("same-types{}", joined(names)),
            Rule::SameElementTypes(names) => format!("same-elements{}", joined(names)),
            Rule::Same(aspect, names) => format!("same {aspect:?}{}", joined(names)),
            Rule::Meets(name, constraint) => {
                format!("meets {name} {}", self.type_constraint(constraint)?)
            }
            Rule::Follows { from, to, steps } => {
                format!("follows {from} {to}{}", joined(steps.iter().copied().map(step)))
            }
            Rule::Groups { operand, sizes } => format!("groups {operand} {sizes}"),
            Rule::Parent(names) => format!("parent{}", joined(names)),
            other => return Err(format!("a table cannot hold {other:?}").into()),
        })
    }

    pub fn kind(&mut self, kind: &KindFacts) -> Result<()> {
        if kind.needs_cpp.is_some() {
            self.lines.push(format!("text\t{}", kind.name));
            return Ok(());
        }
        let mut fields = vec!["kind".to_owned(), kind.name.to_string()];
        for param in &kind.params {
            fields.push(format!("param {} {}", param.name, self.param_kind(&param.kind)?));
            if let Some(value) = &param.default {
                fields.push(format!("default {}", default(value)?));
            }
            if let Some((words, test)) = &param.constraint {
                let number = self.share("type", &[predicate(test)?, words.clone()]);
                fields.push(format!("meets {number}"));
            }
        }
        fields.extend(kind.has_alias.then(|| "alias".to_owned()));
        fields.extend(kind.containers.iter().map(|container| format!("within {container:?}")));
        fields.push(format!("format {}", kind.format));
        self.lines.push(fields.join("\t"));
        Ok(())
    }

    fn param_kind(&mut self, kind: &ParamKind) -> Result<String> {
        Ok(match kind {
            ParamKind::Signed(bits) => format!("Signed {bits}"),
            ParamKind::Unsigned(bits) => format!("Unsigned {bits}"),
            ParamKind::Enum(cases, quoting) => {
                format!("Enum {} {quoting:?}", self.enumeration(cases))
            }
            ParamKind::DenseArray(ty) => format!("DenseArray {}", scalar(*ty)),
            ParamKind::StrippedAttr(name) => format!("StrippedAttr {name}"),
            ParamKind::StrippedType(name) => format!("StrippedType {name}"),
            ParamKind::List(item) => format!("List {}", self.param_kind(item)?),
            other => format!("{other:?}"),
        })
    }
}

fn counted(name: &str, arity: Arity) -> String {
    match arity {
        Arity::One => name.to_owned(),
        Arity::Optional => format!("{name}?"),
        Arity::Variadic => format!("{name}*"),
    }
}

fn effect_words(effects: &[Effect]) -> String {
    joined(effects.iter().map(|effect| format!("{effect:?}")))
}
