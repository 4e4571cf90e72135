//! Runs the Rust code of the README and of the pages under docs/, as doctests.
//!
//! Their commands are run by the `manual` test of `ashlar`, which has the program at hand.

use std::path::PathBuf;

use serde_json::Value;
use xshell::{Shell, cmd};

use crate::{LIBRARIES, Result};

pub fn test(shell: &Shell) -> Result<()> {
    let messages = cmd!(
        shell,
        "cargo test --workspace --all-features --all-targets --no-run --message-format json"
    )
    .read()?;
    let mut externs = Vec::new();
    for line in messages.lines() {
        let message: Value = serde_json::from_str(line)?;
        let name = message["target"]["name"].as_str().unwrap_or_default();
        if message["profile"]["test"] == false
            && LIBRARIES.contains(&name.replace('_', "-").as_str())
        {
            externs.extend(
                message["filenames"][0].as_str().map(|file| format!("--extern={name}={file}")),
            );
        }
    }
    let (externs, dependencies) = (&externs, crate::target_dir().join("debug/deps"));
    for page in shell.read_dir("docs")?.into_iter().chain([PathBuf::from("README.md")]) {
        if page.extension().is_some_and(|extension| extension == "md") {
            cmd!(shell, "rustdoc --test {page} --edition 2024 -L {dependencies} {externs...}")
                .quiet()
                .run()?;
        }
    }
    Ok(())
}
