//! The MLIR inside PyPI's `jaxlib`, as the reference for StableHLO, which Debian's lacks.

use std::path::PathBuf;

use super::{Answer, process};
use crate::Result;

/// Among the flags of a question, has JAX answer it in place of `mlir-opt`.
pub const JAX: &str = "--reference=jax";

/// Its start-up takes seconds, and a crash costs only the piece that causes it.
pub(super) const BATCH_PIECES: usize = 4096;

const OPT: &str = include_str!("opt.py");
const REQUIREMENTS: &str = include_str!("requirements.txt");

/// The interpreter of the virtual environment that has JAX.
pub fn python() -> Result<String> {
    let prefix = std::env::var_os("ASHLAR_JAX")
        .map_or_else(|| crate::target_dir().join("jax"), PathBuf::from);
    let path = prefix.join("bin/python");
    if path.exists() {
        return Ok(path.to_string_lossy().into_owned());
    }
    Err(format!(
        "{} is missing: let .ci/run install JAX, or set ASHLAR_JAX to a virtual environment that has it",
        path.display()
    )
    .into())
}

/// What decides its answers, for the cache. Fails unless the pinned versions are installed.
pub(super) fn version() -> Result<Vec<u8>> {
    let freeze = process::run(&python()?, &["-m", "pip", "freeze"], &[])?.text();
    match REQUIREMENTS.lines().find(|&pin| !freeze.lines().any(|line| line == pin)) {
        Some(pin) => Err(format!("the scores hold for {pin}, which {} lacks", python()?).into()),
        None => Ok([REQUIREMENTS, OPT].concat().into_bytes()),
    }
}

/// One answer for each piece.
pub(super) fn ask(flags: &[&str], pieces: &[&str]) -> Result<Vec<Answer>> {
    let args = [&["-c", OPT], flags].concat();
    let lines = process::run(&python()?, &args, &serde_json::to_vec(pieces)?)?.into_result()?;
    let decode = |line: &str| -> Result<Answer> {
        let record: String = serde_json::from_str(line)?;
        Ok(Answer::decode(record.as_bytes()).ok_or("JAX's script has written no answer")?)
    };
    std::str::from_utf8(&lines)?.lines().map(decode).collect()
}
