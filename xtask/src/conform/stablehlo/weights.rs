//! `ashlar weights` on a model that JAX makes of NumPy arrays, and then runs.

use std::collections::BTreeMap;

use xshell::cmd;

use crate::Result;
use crate::conform::{Case, Harness, Outcome, Row};
use crate::reference::jax::python;

pub fn run(_: &Harness, row: &mut Row) -> Result<()> {
    let (shell, folder) = (crate::shell()?, tempfile::tempdir()?);
    // With this package too, the libraries have the features that they were just built with.
    cmd!(shell, "cargo build --quiet --package ashlar --package xtask --bin ashlar")
        .quiet()
        .run()?;
    let (python, ashlar, folder) =
        (python()?, crate::target_dir().join("debug/ashlar"), folder.path());
    let script = cmd!(shell, "{python} - {ashlar} {folder}").stdin(include_str!("weights.py"));
    let answers: BTreeMap<String, [String; 2]> = serde_json::from_str(&script.read()?)?;
    for (name, [expected, actual]) in answers {
        row.record(&Case::new(name, ""), Outcome::of_texts(&expected, &actual));
    }
    Ok(())
}
