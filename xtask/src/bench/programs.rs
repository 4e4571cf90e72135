//! Builds or installs the programs that are timed.

use std::path::PathBuf;

use xshell::cmd;

use super::Bench;
use crate::Result;

const MLIRPASS_VERSION: &str = "0.4.1";

impl Bench {
    /// The program of `cargo build --release`, unless another is given.
    pub(super) fn ashlar(&self) -> Result<PathBuf> {
        if let Some(given) = &self.args.ashlar {
            return Ok(std::path::absolute(given)?);
        }
        let shell = crate::shell()?;
        cmd!(shell, "cargo build --quiet --release").quiet().run()?;
        Ok(crate::target_dir().join("release/ashlar"))
    }

    /// The Rust peer, which is installed into the build folder on first use.
    pub(super) fn mlirpass(&self) -> Result<Option<PathBuf>> {
        if self.args.no_mlirpass || self.args.mlirpass.is_some() {
            return Ok(self.args.mlirpass.clone());
        }
        let home = crate::target_dir().join(format!("mlirpass-{MLIRPASS_VERSION}"));
        let (shell, program) = (crate::shell()?, home.join("bin/mlirpass"));
        if !program.exists() {
            cmd!(
                shell,
                "cargo install --quiet --locked mlirpass --version {MLIRPASS_VERSION} --root {home}"
            )
            .run()?;
        }
        Ok(Some(program))
    }
}

/// Builds one of the programs of xtask/timed in release mode.
pub fn timed(name: &str) -> Result<PathBuf> {
    let shell = crate::shell()?;
    cmd!(shell, "cargo build --quiet --release --package timed --bin {name}").quiet().run()?;
    Ok(crate::target_dir().join("release").join(name))
}
