//! `ashlar spirv requirements`: a table or JSON for each module.

use std::path::Path;

use ir_attrs::Position;
use ir_ops::Op;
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
    let modules = module.root().walk().filter_map(ModuleOp::cast);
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
    fn new(source: &'m Source, module: ModuleOp<'m>) -> Self {
        // With no target environment, what the module declares is what it may use.
        let declared = || module.vce_triple().ok().flatten().map(Target::new);
        let target = Target::of_op(module.op()).or_else(declared);
        Self { source, module: module.op(), survey: Survey::of(module.op(), target.as_ref()) }
    }

    fn name(&self) -> Option<String> {
        Some(self.module.symbol_name()?.to_string_lossy(self.module.context()).into_owned())
    }

    fn line(&self, op: Op<'_>) -> u32 {
        Position::of(self.source.text(), op.loc().offset().unwrap_or(0)).line
    }

    fn op(&self, need: &Need) -> Op<'m> {
        self.module.module().op(need.op)
    }

    fn json(&self) -> Value {
        let vce = self.survey.vce();
        let need = |need: &Need| {
            json!({
                "kind": need.item.kind(),
                "name": need.item.to_string(),
                "op": self.op(need).name(),
                "line": self.line(self.op(need)),
                "alternatives": Value::from_iter(need.alternatives.iter().map(ToString::to_string)),
                "implied_by": need.implied_by.map(|capability| capability.as_str()),
                "missing": need.missing,
            })
        };
        json!({
            "module": self.name(),
            "line": self.line(self.module),
            "version": vce.version.as_str(),
            "capabilities": Value::from_iter(vce.capabilities.iter().map(|item| item.as_str())),
            "extensions": Value::from_iter(vce.extensions.iter().map(|item| item.as_str())),
            "needs": Value::from_iter(self.survey.needs().iter().map(need)),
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
                let op = self.op(need);
                text += &format!(
                    "  {kind:10}  {:width$}  {}, line {}",
                    need.item,
                    op.name(),
                    self.line(op)
                );
                text.extend(need.implied_by.map(|cause| format!(", through {cause}")));
                text.extend(need.alternatives.iter().map(|other| format!("; or {other}")));
                text += if need.missing { " (not in the target)\n" } else { "\n" };
            }
        }
        text
    }
}
