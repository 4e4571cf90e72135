//! The needs of real shaders, which MLIR lifts to text and writes back.

use std::fs;
use std::path::Path;

use super::judge::{self, Judge, Rules, Verdict};
use super::{declared, spelled, survey};
use crate::conform::spirv::TRANSLATE;
use crate::conform::{Case, Harness, Row};
use crate::rng::Rng;
use crate::{Result, parallel};

/// The name and the bytes of each `.spv` file in a folder.
pub struct Shaders(Vec<(String, Vec<u8>)>);

impl Shaders {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut shaders = Vec::new();
        for entry in
            fs::read_dir(folder).map_err(|it| format!("cannot read {}: {it}", folder.display()))?
        {
            let entry = entry?;
            if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(".spv") {
                shaders.push((name.to_owned(), fs::read(entry.path())?));
            }
        }
        if shaders.is_empty() {
            return Err(format!("{} holds no .spv file", folder.display()).into());
        }
        shaders.sort();
        Ok(Self(shaders))
    }

    pub fn all(&self) -> &[(String, Vec<u8>)] {
        &self.0
    }

    pub fn fingerprint(&self) -> u32 {
        let mix = |rng: Rng, (_, bytes): &(String, Vec<u8>)| rng.fork(&bytes.len().to_string());
        self.0.iter().fold(Rng::new(0), mix).bits() as u32
    }
}

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let Shaders(shaders) = harness.shaders.as_ref().ok_or("this row needs --shaders")?;
    let shaders = Vec::from_iter(shaders.iter().filter(|(name, _)| harness.selects(name)));
    let lift = |(name, bytes): &&(String, Vec<u8>)| {
        Ok(Case::new(
            name,
            harness.reference.run(TRANSLATE, &["--deserialize-spirv"], bytes)?.text(),
        ))
    };
    let cases = parallel::map(&shaders, lift).into_iter().collect::<Result<Vec<_>>>()?;
    judge::record(row, &cases, parallel::map(&cases, |case| judge_shader(harness, &case.input)))
}

fn judge_shader(harness: &Harness, text: &str) -> Result<Verdict> {
    let Some(judge) = Judge::of(harness, text)? else { return Ok(Verdict::Unwritable) };
    let declared = declared(text)?;
    if let Some(fault) = judge.fault(&declared, Rules::Universal)? {
        return Ok(Verdict::Invalid(fault));
    }
    let suits_vulkan = judge.fault(&declared, Rules::Vulkan)?.is_none();
    let mut verdict = Verdict::Unwritable;
    for offered in [None, Some(&declared)] {
        let survey = survey(text, offered)?;
        let vce = survey.vce();
        let wrong =
            |reason: String| Ok(Verdict::Wrong(format!("{reason}, with `{}`", spelled(&vce))));
        if let Some(need) = survey.needs().iter().find(|need| need.missing) {
            return wrong(format!("{} is reported missing", need.item));
        }
        if let Some(fault) = judge.fault(&vce, Rules::Universal)? {
            return wrong(fault);
        }
        if let Some(fault) = judge.fault(&vce, Rules::Vulkan)?.filter(|_| suits_vulkan) {
            return wrong(fault);
        }
        verdict = judge.survey(&survey)?;
        if matches!(verdict, Verdict::Wrong(_)) {
            break;
        }
    }
    Ok(verdict)
}
