//! `ashlar spirv requirements`: a table or JSON for each module.

use std::path::Path;

use ir_ops::{Op, OpId};
use serde_json::{Value, json};
use spirv_attrs::ops::ModuleOp;
use spirv_attrs::requirements::{Need, OtherNeed, Survey, Target};

use crate::driver::format::Format;
use crate::failure::Failure;
use crate::io::excerpt::visible;
use crate::io::source::Source;
use crate::session::Session;

/// A binary can declare an extension of any length.
const WIDEST_NAME: usize = 64;

struct Report<'m> {
    source: &'m Source,
    module: Op<'m>,
    survey: Survey,
}

pub(super) fn run(file: &Path, as_json: bool, session: &Session) -> Result<String, Failure> {
    let (source, context) = (Source::read(file)?, session.context());
    let module = session.read_module(&context, &source)?;
    let modules = module.root().walk().filter(|op| op.name() == ModuleOp::NAME);
    let reports: Vec<_> = modules.map(|module| Report::new(&source, module)).collect();
    if reports.is_empty() {
        return Err(super::no_module(&source));
    }
    Ok(match as_json {
        true => format!("{:#}\n", Value::from_iter(reports.iter().map(Report::json))),
        false => reports.iter().map(Report::table).collect::<Vec<_>>().join("\n"),
    })
}

impl<'m> Report<'m> {
    fn new(source: &'m Source, module: Op<'m>) -> Self {
        // With no target environment, what the module declares is what it may use.
        let declared = || Target::declared_by(ModuleOp::cast(module)?);
        let target = Target::of_op(module).or_else(declared);
        Self { source, module, survey: Survey::of(module, target.as_ref()) }
    }

    fn name(&self) -> Option<String> {
        Some(self.module.symbol_name()?.to_string_lossy(self.module.context()).into_owned())
    }

    /// Where an op stands: at which line, or at which word of a binary.
    fn whereabouts(&self, op: Op<'_>) -> (&'static str, usize) {
        let offset = op.loc().offset().unwrap_or(0);
        match Format::of(self.source.text()).unit() {
            Some((unit, bytes)) => (unit, offset / bytes),
            None => ("line", self.source.position(offset).line as usize),
        }
    }

    /// `object` with the place of `op`.
    fn placed(&self, op: Op<'_>, mut object: Value) -> Value {
        let (unit, number) = self.whereabouts(op);
        object[unit] = number.into();
        object
    }

    /// The kind and name of each thing that the module declares, and that nothing needs.
    fn unneeded(&self) -> Vec<(&'static str, String)> {
        let declared = ModuleOp::cast(self.module).and_then(|it| it.vce_triple().ok()?);
        let own = declared.map(|vce| self.survey.unneeded(vce)).unwrap_or_default();
        let others = self.survey.others().iter().filter(|it| it.op.is_none());
        let own = own.into_iter().map(|item| (item.kind(), item.to_string()));
        own.chain(others.map(|it| (it.kind, it.name.clone()))).collect()
    }

    /// What the module needs that MLIR has no name for.
    fn others(&self) -> impl Iterator<Item = (&OtherNeed, OpId)> {
        self.survey.others().iter().filter_map(|it| Some((it, it.op?)))
    }

    fn op(&self, id: OpId) -> Op<'m> {
        self.module.module().op(id)
    }

    fn place(&self, id: OpId) -> String {
        let (unit, number) = self.whereabouts(self.op(id));
        format!("{}, {unit} {number}", visible(self.op(id).name().as_bytes()))
    }

    fn json(&self) -> Value {
        let vce = self.survey.vce();
        let need = |need: &Need| {
            self.placed(self.op(need.op), json!({
                "kind": need.item.kind(),
                "name": need.item.to_string(),
                "op": self.op(need.op).name(),
                "alternatives": Value::from_iter(need.alternatives.iter().map(ToString::to_string)),
                "implied_by": need.implied_by.map(|capability| capability.as_str()),
                "missing": need.missing,
                "core_version": need.core_version.map(|version| version.as_str()),
                "presumed": need.presumed,
            }))
        };
        let other = |(need, op): (&OtherNeed, OpId)| {
            self.placed(
                self.op(op),
                json!({
                    "kind": need.kind,
                    "name": need.name,
                    "op": self.op(op).name(),
                    "alternatives": [],
                    "implied_by": null,
                    "missing": need.missing,
                    "core_version": null,
                    "presumed": need.presumed,
                }),
            )
        };
        let limit = self.survey.version_limit().map(|limit| {
            let (op, version) = (self.op(limit.op), limit.version.as_str());
            self.placed(op, json!({ "version": version, "op": op.name(), "rule": limit.rule }))
        });
        let unknown = self.survey.not_understood().map(|id| self.op(id));
        let named =
            |kind| self.others().filter(move |it| it.0.kind == kind).map(|it| it.0.name.as_str());
        let capabilities =
            vce.capabilities.iter().map(|item| item.as_str()).chain(named("capability"));
        let extensions = vce.extensions.iter().map(|item| item.as_str()).chain(named("extension"));
        let unneeded =
            self.unneeded().into_iter().map(|(kind, name)| json!({ "kind": kind, "name": name }));
        self.placed(self.module, json!({
            "module": self.name(),
            "version": vce.version.as_str(),
            "capabilities": Value::from_iter(capabilities),
            "extensions": Value::from_iter(extensions),
            "needs": Value::from_iter(self.survey.needs().iter().map(need).chain(self.others().map(other))),
            "unneeded": Value::from_iter(unneeded),
            "version_limit": limit,
            "not_understood": unknown.map(|op| self.placed(op, json!({ "op": op.name() }))),
        }))
    }

    fn table(&self) -> String {
        let name = self.name().map(|name| format!(" @{}", visible(name.as_bytes())));
        let (unit, number) = self.whereabouts(self.module);
        let mut text =
            format!("{}{} ({unit} {number})\n", ModuleOp::NAME, name.unwrap_or_default());
        let (needs, unneeded) = (self.survey.needs(), self.unneeded());
        let others =
            self.survey.others().iter().map(|it| &it.name).chain(unneeded.iter().map(|it| &it.1));
        let lengths =
            needs.iter().map(|need| need.item.to_string().len()).chain(others.map(String::len));
        let width = lengths.max().unwrap_or(0).min(WIDEST_NAME);
        for kind in ["version", "capability", "extension"] {
            for need in needs.iter().filter(|need| need.item.kind() == kind) {
                text += &format!("  {kind:10}  {:width$}  {}", need.item, self.place(need.op));
                text.extend(need.implied_by.map(|cause| format!(", through {cause}")));
                text.extend(need.presumed.then_some(", presumed"));
                text.extend(need.alternatives.iter().map(|other| format!("; or {other}")));
                text.extend(need.core_version.map(|version| format!("; or {version}")));
                text += if need.missing { " (not in the target)\n" } else { "\n" };
            }
            for (need, op) in self.others().filter(|it| it.0.kind == kind) {
                text += &format!(
                    "  {kind:10}  {:width$}  {}",
                    visible(need.name.as_bytes()),
                    self.place(op)
                );
                text.extend(need.presumed.then_some(", presumed"));
                text += if need.missing { " (not declared)\n" } else { "\n" };
            }
        }
        for (kind, name) in unneeded {
            let name = visible(name.as_bytes());
            text += &format!(
                "  {:10}  {name:width$}  a declared {kind} that nothing needs\n",
                "unneeded"
            );
        }
        if let Some(limit) = self.survey.version_limit() {
            text += &format!(
                "  {:10}  {:width$}  {}",
                "at most",
                limit.version.as_str(),
                self.place(limit.op)
            );
            text.extend(limit.rule.map(|rule| format!("; after that {rule}")));
            let conflicts = limit.version < self.survey.vce().version;
            text += if conflicts { " (no version is valid)\n" } else { "\n" };
        }
        text.extend(
            self.survey
                .not_understood()
                .map(|op| format!("  {} is not understood, and may need more\n", self.place(op))),
        );
        text
    }
}
