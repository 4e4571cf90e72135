//! What one `AttrDef` or `TypeDef` record says, apart from any context.

use ir_attrs::{Container, Error, ErrorKind, KindDef, Param, ParamDef, ParamKind, Result};
use ir_ops::def::Predicate;

use super::{KindName, params};
use crate::predicates::Subject;
use crate::{Gap, GapKind, Record};

/// The interfaces that let a builtin container hold a type.
const ELEMENT_INTERFACES: [(&str, Container); 5] = [
    ("MemRefElementTypeInterface", Container::MemRef),
    ("VectorElementTypeInterface", Container::Vector),
    ("FloatType", Container::MemRef),
    ("FloatType", Container::Vector),
    ("FloatType", Container::Complex),
];

/// A kind of attribute or type as plain data, for a tool that writes it down.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KindFacts {
    /// What MLIR text calls it.
    pub name: KindName,
    /// Its parameters.
    pub params: Vec<ParamFacts>,
    /// Its format.
    pub format: String,
    /// Whether its values are printed through aliases that are named after the mnemonic.
    pub has_alias: bool,
    /// The builtin containers, besides tensors, that may hold it.
    pub containers: Vec<Container>,
    /// Why its values are kept as text, if they are. Its parameters and format mean nothing then.
    pub needs_cpp: Option<String>,
    /// The kinds that it writes without their names, and so must be able to read.
    pub(super) strips: Vec<KindName>,
    pub(super) gaps: Vec<Gap>,
}

/// One parameter of a [`KindFacts`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParamFacts {
    /// Its name.
    pub name: String,
    /// What it holds.
    pub kind: ParamKind,
    /// The value that it has where the text leaves it out.
    pub default: Option<Param>,
    /// What completes "must be", and that condition on each attribute or type that it holds.
    pub constraint: Option<(String, Predicate)>,
}

impl KindFacts {
    pub(super) fn new(
        subject: Subject<'_, '_>,
        record: Record<'_>,
        name: KindName,
    ) -> Result<Self> {
        // This checks the name, whatever becomes of the rest.
        KindDef::attr(&name.name, [], "")?;
        let interfaces = ELEMENT_INTERFACES.iter().filter(|row| has_trait(record, row.0));
        let mut facts = Self {
            name,
            params: Vec::new(),
            format: Vec::from_iter(record.text("assemblyFormat").split_whitespace()).join(" "),
            has_alias: record.flag("genMnemonicAlias"),
            containers: interfaces.map(|row| row.1).collect(),
            needs_cpp: None,
            strips: Vec::new(),
            gaps: Vec::new(),
        };
        match facts.add_params(subject, record).and_then(|()| facts.definition()) {
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                facts.needs_cpp = error.message().rsplit("`: ").next().map(str::to_owned);
            }
            other => drop(other?),
        }
        if record.flag("genVerifyDecl") {
            facts.note(GapKind::Verifier, "");
        }
        Ok(facts)
    }

    fn add_params(&mut self, subject: Subject<'_, '_>, record: Record<'_>) -> Result<()> {
        let has_params = record.dag("parameters").next().is_some();
        if record.flag("hasCustomAssemblyFormat") || has_params && self.format.is_empty() {
            return Err(needs_cpp("its syntax is written in C++"));
        }
        // Text is what the parser takes for a location or a layout that it does not know.
        if has_trait(record, "IsLocation") || has_trait(record, "MemRefLayoutAttrInterface") {
            return Err(needs_cpp("what it means as a location or a layout is written in C++"));
        }
        self.params = params::translate(subject, record, self)?;
        Ok(())
    }

    pub(super) fn definition(&self) -> Result<KindDef> {
        let params = self.params.iter().map(ParamFacts::definition);
        let def = match self.name.is_type {
            true => KindDef::ty(&self.name.name, params, &self.format)?,
            false => KindDef::attr(&self.name.name, params, &self.format)?,
        };
        let def = if self.has_alias { def.with_mnemonic_alias() } else { def };
        Ok(self.containers.iter().copied().fold(def.without_wrapping(), KindDef::as_element_of))
    }

    pub(super) fn note(&mut self, kind: GapKind, detail: &str) {
        self.gaps.push(Gap::new(kind, &self.name.to_string(), detail));
    }
}

impl ParamFacts {
    fn definition(&self) -> ParamDef {
        let mut def = ParamDef::new(&self.name, self.kind.clone());
        if let Some(default) = &self.default {
            def = def.with_default(default.clone());
        }
        match self.constraint.clone() {
            Some((words, test)) => def.with_constraint(words, move |ctx, it| test.holds(ctx, it)),
            None => def,
        }
    }
}

pub(super) fn has_trait(record: Record<'_>, name: &str) -> bool {
    record.records("traits").any(|it| it.text("trait").trim_end_matches("::Trait") == name)
}

pub(super) fn needs_cpp(reason: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, reason)
}
