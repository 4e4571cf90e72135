//! Times whole processes.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

/// A command line that reads one file and prints to standard output.
pub struct Invocation {
    program: PathBuf,
    args: Vec<std::ffi::OsString>,
    status: i32,
}

/// What one run printed, and its peak memory.
pub struct Trial {
    pub output: Vec<u8>,
    pub megabytes: f64,
}

impl Invocation {
    pub fn new(program: impl Into<PathBuf>, flags: &[&str], file: &Path) -> Self {
        Self {
            program: program.into(),
            args: flags.iter().map(Into::into).chain([file.into()]).collect(),
            status: 0,
        }
    }

    /// Expects this exit status in place of 0.
    pub fn ending_with(self, status: i32) -> Self {
        Self { status, ..self }
    }

    /// Runs under GNU time, which also warms the file cache for the timed runs.
    pub fn trial(&self) -> Result<Trial> {
        let mut command = Command::new("time");
        let output = (command.args(["-f", "%M"]).arg(&self.program).args(&self.args).output())
            .map_err(|error| format!("cannot run GNU `time`, which measures memory: {error}"))?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        if output.status.code() != Some(self.status) {
            return Err(format!("{} failed: {stderr:.600}", self.program.display()).into());
        }
        let kibibytes: f64 = stderr.lines().last().unwrap_or_default().parse()?;
        Ok(Trial { output: output.stdout, megabytes: kibibytes * 1024.0 / 1e6 })
    }

    /// The wall-clock seconds of one run, whose output is discarded.
    pub fn seconds(&self) -> Result<f64> {
        let start = Instant::now();
        let status = Command::new(&self.program)
            .args(&self.args)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()?;
        let seconds = start.elapsed().as_secs_f64();
        if status.code() == Some(self.status) {
            Ok(seconds)
        } else {
            Err(format!("{} ended with {status}", self.program.display()).into())
        }
    }
}

/// The median seconds of two commands that take turns: `runs` times, and more while that is quick.
pub fn in_turns(first: &Invocation, second: &Invocation, runs: usize) -> Result<(f64, f64)> {
    const QUICK_SECONDS: f64 = 2.0;
    let start = Instant::now();
    let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
    while firsts.len() < runs
        || (start.elapsed().as_secs_f64() < QUICK_SECONDS && firsts.len() < 10 * runs)
    {
        firsts.push(first.seconds()?);
        seconds.push(second.seconds()?);
    }
    Ok((median(firsts), median(seconds)))
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    (samples[(samples.len() - 1) / 2] + samples[samples.len() / 2]) / 2.0
}
