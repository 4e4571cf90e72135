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
    is_timed_by_itself: bool,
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
            is_timed_by_itself: false,
        }
    }

    /// Expects this exit status in place of 0.
    pub fn ending_with(self, status: i32) -> Self {
        Self { status, ..self }
    }

    /// Takes the seconds from the last line of standard error, so that start-up does not count.
    pub fn timed_by_itself(self) -> Self {
        Self { is_timed_by_itself: true, ..self }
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

    /// Whether the program takes its flags and its file. It is an error if it cannot be started.
    pub fn succeeds(&self) -> Result<bool> {
        let mut command = Command::new(&self.program);
        let status =
            (command.args(&self.args).stdout(Stdio::null()).stderr(Stdio::null()).status())
                .map_err(|error| format!("cannot run {}: {error}", self.program.display()))?;
        Ok(status.code() == Some(self.status))
    }

    /// The wall-clock seconds of one run, whose output is discarded.
    pub fn seconds(&self) -> Result<f64> {
        let start = Instant::now();
        let output = Command::new(&self.program)
            .args(&self.args)
            .stdout(Stdio::null())
            .stderr(if self.is_timed_by_itself { Stdio::piped() } else { Stdio::null() })
            .output()?;
        let seconds = start.elapsed().as_secs_f64();
        if output.status.code() != Some(self.status) {
            return Err(format!("{} ended with {}", self.program.display(), output.status).into());
        }
        if self.is_timed_by_itself {
            return Ok(String::from_utf8(output.stderr)?
                .lines()
                .last()
                .unwrap_or_default()
                .parse()?);
        }
        Ok(seconds)
    }
}

/// The median seconds of two commands that take turns.
pub fn in_turns(first: &Invocation, second: &Invocation, runs: usize) -> Result<(f64, f64)> {
    let medians = all_in_turns(&[first, second], runs)?;
    Ok((medians[0], medians[1]))
}

/// The median seconds of commands that take turns: `runs` times, and more while that is quick.
pub fn all_in_turns(commands: &[&Invocation], runs: usize) -> Result<Vec<f64>> {
    const QUICK_SECONDS: f64 = 2.0;
    let (start, mut samples) = (Instant::now(), vec![Vec::new(); commands.len()]);
    let is_due = |run: &usize| *run < runs || start.elapsed().as_secs_f64() < QUICK_SECONDS;
    for _ in (0..10 * runs).take_while(is_due) {
        for (command, samples) in commands.iter().zip(&mut samples) {
            samples.push(command.seconds()?);
        }
    }
    Ok(samples.into_iter().map(median).collect())
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    (samples[(samples.len() - 1) / 2] + samples[samples.len() / 2]) / 2.0
}
