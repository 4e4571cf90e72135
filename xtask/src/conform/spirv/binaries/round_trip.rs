//! What must hold for any valid binary.

use ir_attrs::Attr;
use spirv_attrs::generic::{OTHER_CAPABILITIES, OTHER_EXTENSIONS};
use spirv_attrs::ops::ModuleOp;
use spirv_attrs::requirements::{Survey, Target};

use super::meaning::difference;
use super::{context, fault, to_binary, to_text};
use crate::Result;
use crate::conform::spirv::TRANSLATE;
use crate::conform::{Grade, Harness, Outcome};

/// Binary, text, binary: the result validates, and has the same instructions and decorations.
pub fn keeps_all(harness: &Harness, binary: &[u8]) -> Result<Option<Outcome>> {
    let text = match to_text(binary) {
        Ok(text) => text,
        Err(error) => return Ok(Some(Outcome::new(Grade::NotCovered, error))),
    };
    let complaint = match to_binary(&text) {
        Ok(written) => fault(harness, &written)?.or(difference(harness, binary, &written)?),
        Err(error) => Some(error.to_string()),
    };
    Ok(Some(complaint.map_or_else(Outcome::identical, |it| Outcome::wrong(it).with("", text))))
}

/// If MLIR reads the binary, it gives the same text, and reads what we write for that.
pub fn matches_mlir(harness: &Harness, binary: &[u8]) -> Result<Option<Outcome>> {
    let lift = |binary: &[u8]| harness.reference.run(TRANSLATE, &["--deserialize-spirv"], binary);
    let Ok(theirs) = lift(binary)?.into_result() else { return Ok(None) };
    let theirs = String::from_utf8(theirs)?;
    let (ours, written) = match to_text(binary).and_then(|text| Ok((to_binary(&text)?, text))) {
        Ok((written, ours)) => (ours, written),
        Err(error) => return Ok(Some(Outcome::wrong(error))),
    };
    // MLIR's regions give another continue target to a loop whose continue construct has several blocks.
    let has_plain_loop = ours.contains("spirv.LoopMerge");
    let outcome = if let Err(error) = lift(&written)?.into_result() {
        Outcome::wrong(format!("MLIR does not read what is written: {error}"))
    } else if ours == theirs {
        return Ok(Some(Outcome::identical()));
    } else if op_names(&ours, has_plain_loop) != op_names(&theirs, has_plain_loop) {
        Outcome::wrong("other ops")
    } else {
        // Ours is judged by the round trip. Theirs is excused only if it cannot make one.
        match to_binary(&theirs) {
            Err(_)
                if harness.reference.run(TRANSLATE, SERIALIZE, &theirs)?.into_result().is_err() =>
            {
                Outcome::new(Grade::ReferenceFault, "MLIR cannot read its own text")
            }
            Err(error) => Outcome::wrong(error),
            Ok(written) if difference(harness, binary, &written)?.is_some() => {
                Outcome::new(Grade::ReferenceFault, "MLIR's text has lost something")
            }
            Ok(_) => Outcome::new(Grade::SameMeaning, "another order"),
        }
    };
    Ok(Some(outcome.with(theirs, ours)))
}

pub const SERIALIZE: &[&str] = &["--no-implicit-module", "--serialize-spirv"];

/// The ops of a text, in the order of the alphabet, without those that only hold decorations.
fn op_names(text: &str, is_structure_ignored: bool) -> Vec<&str> {
    let name = |line| {
        let line = str::trim_start(line);
        let op = line.strip_prefix('%').and_then(|it| it.split_once(" = ")).map_or(line, |it| it.1);
        op.trim_start_matches('"').split([' ', '"']).next().filter(|it| it.starts_with("spirv."))
    };
    let mut names = Vec::from_iter(text.lines().filter_map(name));
    let structure = ["mlir.loop", "mlir.merge", "LoopMerge", "Label", "Branch"];
    names.retain(|name| !is_structure_ignored || !structure.iter().any(|it| name.ends_with(it)));
    names.retain(|&name| name != spirv_attrs::generic::DECORATE);
    names.sort_unstable();
    names
}

/// It lacks nothing, and validates with nothing but the deduced version, capabilities and extensions.
pub fn needs_suffice(harness: &Harness, binary: &[u8]) -> Result<Option<Outcome>> {
    let ctx = context();
    let Ok(mut module) = spirv_binary::deserialize(&ctx, binary) else { return Ok(None) };
    let declared = ModuleOp::cast(module.root()).and_then(Target::declared_by);
    let offered = Survey::of(module.root(), declared.as_ref());
    let lacking = offered.needs().iter().filter(|it| it.missing).map(|it| it.item.to_string());
    let others = offered.others().iter().filter(|it| it.missing).map(|it| it.name.clone());
    // The specification demands this of a shader that uses the built-in, and `spirv-val` does not.
    let text = module.to_string();
    let is_unchecked =
        |name: &str| name == "ClipDistance" && text.contains("built_in(\"ClipDistance\")");
    if let Some(name) = lacking.chain(others).find(|name| !is_unchecked(name)) {
        return Ok(Some(Outcome::wrong(format!("it is said to lack {name}"))));
    }
    let (survey, root) = (Survey::of(module.root(), None), module.root().id());
    if let Some(op) = survey.not_understood() {
        return Ok(Some(Outcome::wrong(format!("`{}` is not understood", module.op(op).name()))));
    }
    let vce = ctx.intern_attr(survey.vce())?;
    module.set_property(root, ModuleOp::VCE_TRIPLE.name(&ctx), vce)?;
    for (kind, list) in [("capability", OTHER_CAPABILITIES), ("extension", OTHER_EXTENSIONS)] {
        let needed = survey.others().iter().filter(|it| it.kind == kind && it.op.is_some());
        let names: Vec<Attr> = needed.map(|it| ctx.string_attr(&it.name)).collect();
        module.set_attribute(root, ctx.name(list), ctx.array_attr(&names)?)?;
    }
    let complaint = fault(harness, &spirv_binary::serialize(&module)?)?;
    let wrong = |fault| Outcome::wrong(format!("{fault}, with `{}`", vce.display(&ctx)));
    Ok(Some(complaint.map_or_else(Outcome::identical, wrong)))
}
