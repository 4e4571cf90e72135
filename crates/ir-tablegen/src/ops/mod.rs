//! `Op` records as rows.

mod attrs;
mod defaults;
mod properties;
mod traits;
mod types;

use ir_attrs::{Context, Error, Result};
use ir_ops::def::{
    Arity, AttrConstraint, AttrDef, Blocks, Effect, OpDef, RegionDef, Rule, SuccessorDef, Traits,
    TypeConstraint, ValueGroupDef,
};
use rustc_hash::FxHashMap;
pub use traits::cpp_name;

use crate::classes::{Classes, KnownClass, op_name};
use crate::cpp::{Expr, last_part};
use crate::predicates::tree::Tree;
use crate::predicates::{self, Subject};
use crate::{Gap, GapKind, Record, Records, keep};

/// Wrappers such as `OptionalAttr` nest a few deep. More is a cycle in a damaged file.
const MAX_WRAPPERS: usize = 16;

/// Turns `Op` records into rows. [`Definitions`](crate::Definitions) does that for a whole file;
/// this is for a tool that writes rows as source code.
///
/// The rows last until the process ends, as compiled-in ones do.
pub struct Translator<'r> {
    /// For the types that need no particular context, such as `f32`.
    ctx: Context,
    classes: Classes<'r>,
    /// By the name of their record, each with whether all of it is understood.
    types: FxHashMap<&'r str, (&'static TypeConstraint, bool)>,
    attrs: FxHashMap<&'r str, (&'static AttrConstraint, bool)>,
}

/// An op's row, and what that lacks.
#[derive(Debug)]
#[non_exhaustive]
pub struct Translation<'r> {
    /// The row. Its format is as written, and may name directives that are in C++.
    pub row: OpDef,
    /// What needs C++.
    pub gaps: Vec<Gap>,
    /// The traits among those.
    pub other_traits: Vec<Record<'r>>,
}

/// A row in the making.
struct Draft<'r> {
    record: Record<'r>,
    operands: Vec<ValueGroupDef>,
    results: Vec<ValueGroupDef>,
    attrs: Vec<AttrDef>,
    rules: Vec<Rule>,
    done: Translation<'r>,
}

impl Draft<'_> {
    fn note(&mut self, kind: GapKind, detail: &str) {
        self.done.gaps.push(Gap::new(kind, self.done.row.name, detail));
    }

    fn add_trait(&mut self, traits: Traits) {
        self.done.row.traits |= traits;
    }
}

impl<'r> Translator<'r> {
    /// A translator for the ops of one file, which may name these classes.
    pub fn new(records: &'r Records, classes: &[KnownClass]) -> Self {
        Self {
            ctx: Context::new(),
            classes: Classes::new(records, classes),
            types: FxHashMap::default(),
            attrs: FxHashMap::default(),
        }
    }

    /// The row for an `Op` record.
    ///
    /// # Errors
    ///
    /// Of kind [`Unsupported`](ir_attrs::ErrorKind::Unsupported) if an argument is stored in a way
    /// that only C++ knows, and otherwise if the record is damaged.
    pub fn op(&mut self, record: Record<'r>) -> Result<Translation<'r>> {
        let row = OpDef::new(keep::text(&op_name(record)));
        let mut draft = Draft {
            record,
            operands: Vec::new(),
            results: Vec::new(),
            attrs: Vec::new(),
            rules: Vec::new(),
            done: Translation { row, gaps: Vec::new(), other_traits: Vec::new() },
        };
        let order = self.add_arguments(&mut draft)?;
        for (name, result) in record.arguments("results") {
            let group = self.values(&mut draft, name, "result", result)?;
            draft.results.push(group);
        }
        let regions: Vec<_> =
            record.arguments("regions").map(|it| region(&mut draft, it)).collect();
        let successors = record.arguments("successors").map(|(name, successor)| {
            SuccessorDef::new(keep::text(name), arity_if(successor.is("VariadicSuccessor")))
        });
        draft.done.row.successors = keep::list(successors);
        draft.done.row.regions = keep::list(regions);
        self.add_traits(&mut draft)?;
        Ok(finish(draft, order))
    }

    /// Gives the names of the arguments, in their order.
    fn add_arguments(&mut self, draft: &mut Draft<'r>) -> Result<Vec<&'static str>> {
        let mut order = Vec::new();
        for (name, argument) in draft.record.arguments("arguments") {
            let constraint = undecorated(argument)?;
            if constraint.is("TypeConstraint") {
                let group = self.values(draft, name, "operand", argument)?;
                order.push(group.name);
                draft.operands.push(group);
                continue;
            }
            let attr = match constraint.is("Property") {
                true => self.property(draft, keep::text(name), constraint)?,
                false => self.attribute(draft, keep::text(name), constraint)?,
            };
            order.push(attr.name);
            draft.attrs.push(attr);
        }
        Ok(order)
    }

    fn values(
        &mut self,
        draft: &mut Draft<'r>,
        name: &str,
        noun: &str,
        value: Record<'r>,
    ) -> Result<ValueGroupDef> {
        let wrapper = undecorated(value)?;
        let arity =
            if wrapper.is("Optional") { Arity::Optional } else { arity_if(wrapper.is("Variadic")) };
        let name = keep::text(&if name.is_empty() {
            unused_name(draft, noun, arity)
        } else {
            name.to_owned()
        });
        if wrapper.is("VariadicOfVariadic") {
            let sizes = keep::text(wrapper.text("segmentAttrName"));
            draft.rules.push(Rule::Groups { operand: name, sizes });
        }
        let base = if arity == Arity::One { wrapper } else { wrapper.record("baseType")? };
        let (constraint, is_whole) = self.type_constraint(base)?;
        if !is_whole {
            draft.note(GapKind::Constraint, label(base));
        }
        let effects: Vec<_> = value.records("decorators").filter_map(effect).collect();
        if !effects.is_empty() {
            draft.add_trait(Traits::KNOWN_EFFECTS);
        }
        Ok(ValueGroupDef::new(name, arity, constraint).effects(keep::list(effects)))
    }

    fn subject<'a>(&'a self, variable: &'a str) -> Subject<'a, 'r> {
        Subject { ctx: &self.ctx, classes: &self.classes, variable }
    }

    /// What a constraint asks of `$_self`, and whether all of it is understood.
    fn condition(&self, constraint: Record<'_>) -> Result<(Tree, bool)> {
        predicates::condition(self.subject("$_self"), constraint)
    }
}

impl std::fmt::Debug for Translator<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Translator").finish_non_exhaustive()
    }
}

fn finish<'r>(mut draft: Draft<'r>, order: Vec<&'static str>) -> Translation<'r> {
    let record = draft.record;
    let format = record.text("assemblyFormat").split_whitespace().collect::<Vec<_>>().join(" ");
    if format.is_empty() && record.flag("hasCustomAssemblyFormat") {
        draft.add_trait(Traits::NEEDS_SYNTAX_HOOKS);
        draft.note(GapKind::Syntax, "");
    }
    if record.flag("hasVerifier") || record.flag("hasRegionVerifier") {
        draft.add_trait(Traits::NEEDS_VERIFY_HOOK);
        draft.note(GapKind::Verifier, "");
    }
    let Draft { operands, results, attrs, rules, mut done, .. } = draft;
    done.row = (done.row.operands(keep::list(operands)).results(keep::list(results)))
        .attrs(keep::list(attrs))
        .rules(keep::list(rules))
        .argument_order(keep::list(order));
    done.row.format = (!format.is_empty()).then(|| keep::text(&format));
    done
}

/// A name for a group that TableGen leaves unnamed.
fn unused_name(draft: &Draft<'_>, noun: &str, arity: Arity) -> String {
    let name = if arity == Arity::Variadic { format!("{noun}s") } else { noun.to_owned() };
    let groups = || draft.operands.iter().chain(&draft.results);
    if groups().any(|group| group.name == name) {
        format!("{name}{}", groups().count())
    } else {
        name
    }
}

fn region(draft: &mut Draft<'_>, (name, constraint): (&str, Record<'_>)) -> RegionDef {
    let test = constraint.get("predicate").and_then(|it| Expr::parse(it.text("predExpr")));
    let call = test.as_ref().and_then(Expr::as_call);
    let call =
        call.and_then(|(name, _, given)| Some((last_part(name), given.get(1)?.as_integer()?)));
    let blocks = match call {
        Some(("hasNItems", 1)) => Blocks::One,
        Some(("hasNItemsOrLess", 1)) => Blocks::AtMostOne,
        _ => Blocks::Any,
    };
    if blocks == Blocks::Any && test != Some(Expr::Name("true", "")) {
        draft.note(GapKind::Constraint, label(constraint));
    }
    let name = keep::text(if name.is_empty() { "body" } else { name });
    RegionDef::new(name, arity_if(constraint.is("VariadicRegion")), blocks)
}

fn arity_if(is_variadic: bool) -> Arity {
    if is_variadic { Arity::Variadic } else { Arity::One }
}

/// The constraint inside an `Arg` or a `Res`.
fn undecorated(value: Record<'_>) -> Result<Record<'_>> {
    if value.is("OpVariable") { value.record("constraint") } else { Ok(value) }
}

/// The record, and each that it wraps in the field `base`.
fn unwrapped<'r>(record: Record<'r>, base: &'static str) -> impl Iterator<Item = Record<'r>> {
    std::iter::successors(Some(record), move |outer| outer.get(base)).take(MAX_WRAPPERS)
}

/// What a gap calls a constraint or trait: its name or, if it has none, its summary or class.
pub fn label(record: Record<'_>) -> &str {
    let names = [record.text("summary"), record.class()];
    match record.is_anonymous() {
        true => names.into_iter().find(|name| !name.is_empty()).unwrap_or_default(),
        false => record.name(),
    }
}

fn effect(record: Record<'_>) -> Option<Effect> {
    match last_part(record.text("effect")) {
        "Allocate" => Some(Effect::Allocate),
        "Free" => Some(Effect::Free),
        "Read" => Some(Effect::Read),
        "Write" => Some(Effect::Write),
        _ => None,
    }
}

fn too_deep(record: Record<'_>) -> Error {
    Error::invalid(format!("the record `{}` nests too deeply", record.name().escape_debug()))
}
