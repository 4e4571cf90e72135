//! `--spirv-update-vce` on random modules and targets, beside MLIR's. `spirv-val` judges both.

use spirv_attrs::attrs::Vce;
use spirv_attrs::enums::{Capability, Extension, Version};
use spirv_attrs::requirements::{Item, Survey, Target};

use super::binary::BUFFER_BLOCK;
use super::judge::{self, Judge, Verdict};
use super::probes::{self, Probe};
use super::{declared, judge_without_target, spelled, survey};
use crate::conform::{Case, Grade, Harness, Outcome, Row, ours};
use crate::reference::Answer;
use crate::rng::Rng;
use crate::{Result, parallel};

const RANDOM_MODULES: usize = 1000;
const FLAGS: [&str; 1] = ["--spirv-update-vce"];

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut probes = probes::all();
    probes.retain(|probe| !probe.body.contains(BUFFER_BLOCK));
    let verdicts = parallel::map(&probes, |probe| judge_without_target(harness, &probe.case("")));
    let verdicts = verdicts.into_iter().collect::<Result<Vec<_>>>()?;
    let is_valid =
        |(_, it): &(&Probe, &Verdict)| matches!(it, Verdict::Right(_) | Verdict::Wrong(_));
    let valid =
        Vec::from_iter(probes.iter().zip(&verdicts).filter(is_valid).map(|(probe, _)| probe));

    let mut rng = harness.rng("update-vce");
    let drawn =
        Vec::from_iter((0..RANDOM_MODULES).map(|_| (mixture(&mut rng, &valid), offer(&mut rng))));
    let cases = Vec::from_iter(drawn.iter().enumerate().map(|(index, (probe, offered))| {
        let env = format!("#spirv.target_env<{}, #spirv.resource_limits<>>", spelled(offered));
        Case::new(index, probe.case(&format!(" attributes {{spirv.target_env = {env}}}")).input)
    }));
    let (theirs, ours) = (harness.reference.opt(&FLAGS, &cases)?, ours::opt(&FLAGS, &cases)?);
    let outcomes = parallel::map(&Vec::from_iter(0..cases.len()), |&index| {
        let (probe, offered) = &drawn[index];
        let text = probe.case("").input;
        let judge = Judge::of(harness, &text)?.ok_or("MLIR cannot write a mixture")?;
        let outcome = grade(&judge, &text, offered, &theirs[index], &ours[index])?;
        Ok(outcome.with(&theirs[index], &ours[index]))
    });
    row.record_all(&cases, outcomes.into_iter().collect::<Result<_>>()?);
    Ok(())
}

fn grade(
    judge: &Judge<'_>,
    text: &str,
    offered: &Vce,
    theirs: &Answer,
    ours: &Answer,
) -> Result<Outcome> {
    let (target, survey) = (Target::new(offered), survey(text, Some(offered))?);
    let their_vce = theirs.text().map(declared).transpose()?;
    let fault = |reason: &str| Ok(Outcome::new(Grade::ReferenceFault, reason));
    let wrong = |reason: String| Ok(Outcome::wrong(reason));
    let our_vce = match ours {
        Answer::Crashed(panic) => return wrong(panic.clone()),
        Answer::Accepted(printed) => declared(printed)?,
        Answer::Refused { message, .. } => {
            let is_by_specification = lacks_what_is_unchecked(judge, text, &survey, &target)?;
            let theirs_is_valid = their_vce.as_ref().map_or(Ok(false), |vce| judge.accepts(vce))?;
            let has_valid = theirs_is_valid || judge.generous_declaration(Some(&target))?.is_some();
            return match their_vce {
                _ if has_valid && !is_by_specification => {
                    wrong(format!("we refuse, though the target has enough: {message}"))
                }
                None => Ok(Outcome::identical()),
                Some(_) if theirs_is_valid => {
                    fault("the reference misses what the specification demands")
                }
                Some(_) => {
                    fault("the reference declares too little, and the target has too little")
                }
            };
        }
    };
    if let Some(item) = judge::items(&our_vce).find(|&item| !offers(&target, item)) {
        return wrong(format!("the target lacks {item}"));
    }
    if our_vce != survey.vce() {
        return wrong("the pass and the survey differ".to_owned());
    }
    match judge.survey(&survey)? {
        Verdict::Right(_) => {}
        Verdict::Wrong(reason) => return wrong(reason),
        Verdict::Invalid(fault) => return Ok(judge::never_valid(&fault)),
        Verdict::Unwritable => return wrong("MLIR cannot translate it".to_owned()),
    }
    match their_vce {
        None => fault("the reference refuses, though the target has enough"),
        Some(_) if theirs == ours => Ok(Outcome::identical()),
        Some(vce) if !judge.accepts(&vce)? => fault("the reference's declaration is invalid"),
        Some(vce)
            if judge.surplus(&vce)?.iter().any(|&it| !judge.specification_demands(it, &vce)) =>
        {
            fault("the reference declares more than is needed")
        }
        Some(_) => Ok(Outcome::new(Grade::SameMeaning, "another valid declaration")),
    }
}

/// Whether the target lacks something that the specification demands, and `spirv-val` does not.
fn lacks_what_is_unchecked(
    judge: &Judge<'_>,
    text: &str,
    survey: &Survey,
    target: &Target,
) -> Result<bool> {
    use Capability::{Float16, Int8, Int16};
    let vce = survey.vce();
    let is_lacking = |&item: &Item| match item {
        Item::Capability(it) if target.check(&it.availability().into()).is_err() => true,
        _ => !offers(target, item),
    };
    for item in judge::items(&vce).filter(is_lacking) {
        let is_unchecked = match item {
            // It lets any capability for storage pass for these, in a kernel or an unused value.
            Item::Capability(Int8 | Int16 | Float16) => !judge.surplus(&vce)?.contains(&item),
            // It forgets an instruction's version once a capability enables that.
            Item::Version(Version::V1_3) => text.contains("spirv.GroupNonUniform"),
            _ => judge.specification_demands(item, &vce),
        };
        if is_unchecked {
            return Ok(true);
        }
    }
    Ok(false)
}

fn offers(target: &Target, item: Item) -> bool {
    match item {
        Item::Version(version) => version <= target.version(),
        Item::Capability(capability) => target.has_capability(capability),
        Item::Extension(extension) => target.has_extension(extension),
    }
}

/// Up to three valid modules as one, with their symbols kept apart.
fn mixture(rng: &mut Rng, probes: &[&Probe]) -> Probe {
    let first = *rng.pick(probes);
    let alike = Vec::from_iter(probes.iter().copied().filter(|it| it.models == first.models));
    let mut mixture = first.clone();
    for index in 0..rng.below(3) {
        mixture.body += &rng.pick(&alike).body.replace('@', &format!("@part{index}_"));
    }
    mixture
}

/// A random target. It has `Linkage`, without which the pass takes a library as unfinished.
fn offer(rng: &mut Rng) -> Vce {
    let (version, share) = (*rng.pick(&Version::ALL[2..]), *rng.pick(&[70, 90, 100]));
    let mut capabilities = Capability::ALL.to_vec();
    capabilities.retain(|&it| it == Capability::Linkage || rng.chance(share));
    let extensions = Extension::ALL.iter().copied().filter(|_| rng.chance(share)).collect();
    Vce { version, capabilities, extensions }
}
