//! `ashlar spirv requirements`: a table or JSON for each module.

use std::path::Path;

use ir_ops::{Op, OpId};
use serde_json::{Value, json};
use spirv_attrs::ops::ModuleOp;
use spirv_attrs::requirements::{Need, Survey, Target};

use crate::failure::Failure;
use crate::io::excerpt::visible;
use crate::io::source::Source;
use crate::session::Session;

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
        return Err(Failure::new(format!("{} holds no `{}`", source.name(), ModuleOp::NAME)));
    }
    Ok(match as_json {
        true => format!("{:#}\n", Value::from_iter(reports.iter().map(Report::json))),
        false => reports.iter().map(Report::table).collect::<Vec<_>>().join("\n"),
    })
}

impl<'m> Report<'m> {
    fn new(source: &'m Source, module: Op<'m>) -> Self {
        // With no target environment, what the module declares is what it may use.
        let declared = || ModuleOp::cast(module)?.vce_triple().ok()?.map(Target::new);
        let target = Target::of_op(module).or_else(declared);
        Self { source, module, survey: Survey::of(module, target.as_ref()) }
    }

    fn name(&self) -> Option<String> {
        Some(self.module.symbol_name()?.to_string_lossy(self.module.context()).into_owned())
    }

    fn line(&self, op: Op<'_>) -> u32 {
        self.source.position(op.loc().offset().unwrap_or(0)).line
    }

    fn op(&self, id: OpId) -> Op<'m> {
        self.module.module().op(id)
    }

    fn place(&self, id: OpId) -> String {
        format!("{}, line {}", visible(self.op(id).name().as_bytes()), self.line(self.op(id)))
    }

    fn json(&self) -> Value {
        let vce = self.survey.vce();
        let need = |need: &Need| {
            json!({
                "kind": need.item.kind(),
                "name": need.item.to_string(),
                "op": self.op(need.op).name(),
                "line": self.line(self.op(need.op)),
                "alternatives": Value::from_iter(need.alternatives.iter().map(ToString::to_string)),
                "implied_by": need.implied_by.map(|capability| capability.as_str()),
                "missing": need.missing,
                "core_version": need.core_version.map(|version| version.as_str()),
                "presumed": need.presumed,
            })
        };
        let limit = self.survey.version_limit().map(|limit| {
            let op = self.op(limit.op);
            let version = limit.version.as_str();
            json!({ "version": version, "op": op.name(), "line": self.line(op), "rule": limit.rule })
        });
        let unknown = self.survey.not_understood().map(|id| self.op(id));
        json!({
            "module": self.name(),
            "line": self.line(self.module),
            "version": vce.version.as_str(),
            "capabilities": Value::from_iter(vce.capabilities.iter().map(|item| item.as_str())),
            "extensions": Value::from_iter(vce.extensions.iter().map(|item| item.as_str())),
            "needs": Value::from_iter(self.survey.needs().iter().map(need)),
            "version_limit": limit,
            "not_understood": unknown.map(|op| json!({ "op": op.name(), "line": self.line(op) })),
        })
    }

    fn table(&self) -> String {
        let name = self.name().map(|name| format!(" @{}", visible(name.as_bytes())));
        let mut text = format!(
            "{}{} (line {})\n",
            ModuleOp::NAME,
            name.unwrap_or_default(),
            self.line(self.module)
        );
        let needs = self.survey.needs();
        let width = needs.iter().map(|need| need.item.to_string().len()).max().unwrap_or(0);
        for kind in ["version", "capability", "extension"] {
            for need in needs.iter().filter(|need| need.item.kind() == kind) {
                text += &format!("  {kind:10}  {:width$}  {}", need.item, self.place(need.op));
                text.extend(need.implied_by.map(|cause| format!(", through {cause}")));
                text.extend(need.presumed.then_some(", presumed"));
                text.extend(need.alternatives.iter().map(|other| format!("; or {other}")));
                text.extend(need.core_version.map(|version| format!("; or {version}")));
                text += if need.missing { " (not in the target)\n" } else { "\n" };
            }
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
