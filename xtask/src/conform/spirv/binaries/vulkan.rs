//! Runs compute shaders on Mesa's software driver, before and after a round trip.

use std::path::Path;

use xshell::cmd;

use super::{compile, context, optimize, to_binary, to_text};
use crate::Result;
use crate::conform::spirv::shaders::compute;
use crate::conform::{Case, Harness, Outcome, Row};

pub const BRANCHY: (&str, &str) = ("branchy.comp", include_str!("../shaders/branchy.comp"));

/// Each shader has one invocation for each of these floats, in workgroups of 64.
const FLOATS: usize = 256;
const WORKGROUPS: &str = "4";

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let (shell, folder) = (crate::shell()?, tempfile::tempdir()?);
    let runner = folder.path().join("dispatch");
    cmd!(shell, "clang-22 xtask/peer/dispatch.c -lvulkan -o {runner}").quiet().run()?;
    let input = Vec::from_iter((0..FLOATS).map(|index| index as f32 * 0.37 + 1.0));
    let numbers = |binary: &[u8]| dispatch(&runner, binary, &input);

    let compiled = compile(BRANCHY.1, BRANCHY.0, "vulkan1.1")?;
    for (name, binary) in [("optimized", optimize(harness, &compiled)?), ("compiled", compiled)] {
        let before = numbers(&binary)?;
        if before == shown(&input) {
            return Err("the shader has changed nothing".into());
        }
        let text = to_text(&binary)?;
        row.record(
            &Case::new(name, &text),
            Outcome::of_texts(&before, &numbers(&to_binary(&text)?)?),
        );
    }
    let doubled = shown(&Vec::from_iter(input.iter().map(|number| number * 2.0)));
    row.record(
        &Case::new("example", ""),
        Outcome::of_texts(&doubled, &numbers(&compute::shader(&context())?)?),
    );
    Ok(())
}

/// The buffer at set 0 and binding 0, after the shader has run on it.
fn dispatch(runner: &Path, binary: &[u8], input: &[f32]) -> Result<String> {
    let (shell, shader) = (crate::shell()?, runner.with_extension("spv"));
    std::fs::write(&shader, binary)?;
    let bytes = Vec::from_iter(input.iter().flat_map(|number| number.to_ne_bytes()));
    let output = cmd!(shell, "{runner} {shader} {WORKGROUPS}")
        .quiet()
        .ignore_status()
        .stdin(bytes)
        .output()?;
    if !output.status.success() {
        return Err(
            format!("the shader did not run: {}", String::from_utf8_lossy(&output.stderr)).into()
        );
    }
    Ok(shown(&Vec::from_iter(output.stdout.as_chunks().0.iter().copied().map(f32::from_ne_bytes))))
}

fn shown(numbers: &[f32]) -> String {
    numbers.iter().map(|number| format!("{number:?}\n")).collect()
}
