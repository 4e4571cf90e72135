//! What SPIR-V modules need. MLIR is often wrong here, so `spirv-val` is the judge.

mod availability;
mod binary;
mod judge;
pub(super) mod probes;
mod shaders;
mod update_vce;

use std::fmt::Display;

use ir_ops::ParseOptions;
use spirv_attrs::attrs::Vce;
use spirv_attrs::ops::ModuleOp;
use spirv_attrs::requirements::{Survey, Target};

use crate::conform::{Case, Harness, Row};
use crate::{Result, parallel};
pub use availability::run as availability;
use judge::{Judge, Verdict};
pub use shaders::{Shaders, run as of_shaders};
pub use update_vce::run as update_vce;

/// Each enum case, type and op in a module of its own, with no target.
pub fn generated(harness: &Harness, row: &mut Row) -> Result<()> {
    judge::check_generous_declarations(harness)?;
    let mut cases = Vec::from_iter(probes::all().iter().map(|probe| probe.case("")));
    cases.retain(|case| harness.selects(&case.name));
    let verdicts = parallel::map(&cases, |case| judge_without_target(harness, case));
    judge::record(row, &cases, verdicts)
}

fn judge_without_target(harness: &Harness, case: &Case) -> Result<Verdict> {
    let Some(judge) = Judge::of(harness, &case.input)? else { return Ok(Verdict::Unwritable) };
    judge.survey(&survey(&case.input, None)?)
}

/// What Ashlar says that the module in `text` needs of a target that offers `offered`.
fn survey(text: &str, offered: Option<&Vce>) -> Result<Survey> {
    with_module(text, |module| Survey::of(module.op(), offered.map(Target::new).as_ref()))
}

/// What the module in `text` declares.
fn declared(text: &str) -> Result<Vce> {
    let vce = with_module(text, |module| module.vce_triple().map(|vce| vce.cloned()))??;
    vce.ok_or_else(|| "the module declares nothing".into())
}

fn with_module<T>(text: &str, read: impl FnOnce(ModuleOp<'_>) -> T) -> Result<T> {
    let ctx = ashlar::context(Default::default());
    let module = ir_ops::parse(&ctx, text, &ParseOptions::default())?;
    Ok(read(module.root().walk().find_map(ModuleOp::cast).ok_or("there is no module")?))
}

fn join<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn spelled(vce: &Vce) -> String {
    format!(
        "#spirv.vce<{}, [{}], [{}]>",
        vce.version,
        join(&vce.capabilities),
        join(&vce.extensions)
    )
}
