//! Real shaders: GLSL that `glslang` compiles and MLIR lifts, and the example that the API builds.

#[allow(dead_code)]
#[path = "../../../../../crates/spirv-binary/examples/compute.rs"]
pub mod compute;

use ir_attrs::Context;

use super::TRANSLATE;
use crate::Result;
use crate::conform::{Case, Harness, Outcome, Refusals, Row};
use crate::reference::{GENERIC, khronos};

macro_rules! shaders {
    ($($name:literal),*) => { [$(($name, include_str!($name))),*] };
}

pub const SHADERS: [(&str, &str); 5] =
    shaders!["transform.vert", "blur.frag", "cutout.frag", "histogram.comp", "product.comp"];

pub fn lifted(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut cases = Vec::new();
    for (name, source) in SHADERS {
        for target in ["vulkan1.0", "vulkan1.2"] {
            let binary = compile(source, name, target)?;
            let text = harness.reference.run(TRANSLATE, &["--deserialize-spirv"], binary)?;
            let text = String::from_utf8(text.into_result()?)?;
            cases.push(Case::new(format!("{name}-{target}"), text));
        }
    }
    let generic = harness.reference.opt(&[GENERIC], &cases)?;
    for (index, answer) in generic.iter().enumerate() {
        let name = format!("{}-generic", cases[index].name);
        let text = answer.text().ok_or_else(|| format!("{name} is not valid: {answer}"))?;
        cases.push(Case::new(name, text));
    }
    for flags in [&[][..], &[GENERIC]] {
        row.record_all(&cases, harness.compare(flags, &cases, Refusals::AnyLine)?);
    }
    Ok(())
}

/// `glslang` writes its binary only to a file. The stage is what `name` ends with.
pub fn compile(source: &str, name: &str, target: &str) -> Result<Vec<u8>> {
    compile_with(source, name, target, &[])
}

pub fn compile_with(source: &str, name: &str, target: &str, flags: &[&str]) -> Result<Vec<u8>> {
    let stage = name.rsplit('.').next().unwrap_or_default();
    let (shell, folder) = (crate::shell()?, tempfile::tempdir()?);
    let path = folder.path().join("shader.spv");
    xshell::cmd!(
        shell,
        "glslangValidator -V --stdin -S {stage} --target-env {target} {flags...} -o {path}"
    )
    .stdin(source)
    .read()?;
    Ok(std::fs::read(path)?)
}

pub fn example(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut ctx = Context::new();
    spirv_attrs::register(&mut ctx);
    let flags = ["--target-env", "vulkan1.1", "-"];
    let checked = harness.reference.run(&khronos::validator()?, &flags, compute::shader(&ctx)?)?;
    let outcome = checked.into_result().map_or_else(Outcome::wrong, |_| Outcome::identical());
    row.record(&Case::new("compute", ""), outcome);
    Ok(())
}
