//! Every op of the dialect, written by MLIR and by Ashlar.

use spirv_attrs::ops::GlobalVariableOp;
use spirv_attrs::requirements::Survey;

use super::meaning::difference;
use super::round_trip::{SERIALIZE, keeps_all, matches_mlir};
use super::{context, fault, to_binary, to_text};
use crate::Result;
use crate::conform::spirv::TRANSLATE;
use crate::conform::spirv::needs::probes;
use crate::conform::{Grade, Harness, Outcome, Row};

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut seeds = probes::seeds();
    seeds.retain(|seed| harness.selects(&seed.name));
    let outcomes = crate::parallel::map(&seeds, |seed| {
        // The first kind of module in which the seed is valid.
        let mut all = probes::of_seed(seed).into_iter().map(|probe| judge(harness, &probe));
        all.find_map(Result::transpose).transpose()
    });
    let mut invalid = Vec::new();
    for (seed, outcome) in seeds.iter().zip(outcomes) {
        match outcome? {
            Some(outcome) => row.record(seed, outcome),
            None => invalid.push(&*seed.name),
        }
    }
    row.note(format_args!("left out, as MLIR writes no valid binary: {}", invalid.join(", ")));
    Ok(())
}

/// `None` if MLIR writes no valid binary for it.
fn judge(harness: &Harness, probe: &probes::Probe) -> Result<Option<Outcome>> {
    let ctx = context();
    let module = ir_ops::parse(&ctx, probe.case("").input, &Default::default())?;
    let vce = ctx.intern_attr(Survey::of(module.root(), None).vce())?;
    let text = probe.case(&format!(" requires {}", vce.display(&ctx))).input;
    let Ok(theirs) = harness.reference.run(TRANSLATE, SERIALIZE, &text)?.into_result() else {
        return Ok(None);
    };
    if fault(harness, &theirs)?.is_some() {
        return Ok(None);
    }
    let ours = match to_binary(&text) {
        Ok(ours) => ours,
        Err(error) => return Ok(Some(Outcome::wrong(error).with("", text))),
    };
    if let Some(fault) = fault(harness, &ours)? {
        return Ok(Some(Outcome::wrong(fault).with("", text)));
    }
    for check in [keeps_all, matches_mlir] {
        if let Some(outcome) = check(harness, &theirs)?.filter(|it| it.grade != Grade::Identical) {
            return Ok(Some(outcome));
        }
    }
    let Some(change) = difference(harness, &theirs, &ours)? else {
        return Ok(Some(Outcome::identical()));
    };
    let (theirs, ours) = (to_text(&theirs)?, to_text(&ours)?);
    let has_no_variable = !text.contains(GlobalVariableOp::NAME);
    let outcome = match has_no_variable && theirs.replace(", Block>", ">") == ours {
        true => Outcome::new(Grade::ReferenceFault, "MLIR makes a block of what is no buffer"),
        false => Outcome::wrong(change),
    };
    Ok(Some(outcome.with(theirs, ours)))
}
