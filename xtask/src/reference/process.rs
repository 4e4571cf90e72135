//! Runs one of the reference's programs, which may crash or hang.

use std::io::{Read, Seek, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use super::cache::{put_bytes, put_number, take_bytes, take_number};
use crate::Result;

const TIME_LIMIT: Duration = Duration::from_secs(120);

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success,
    /// It exited with a status other than 0.
    Failure,
    /// A signal ended it, or it ran out of time.
    Crash,
}

/// All that a program wrote.
#[derive(Clone, Debug)]
pub struct Output {
    pub status: Status,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Output {
    /// The standard output as text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    /// The standard output, or the program's complaint if it did not succeed.
    pub fn into_result(self) -> Result<Vec<u8>> {
        match self.status {
            Status::Success => Ok(self.stdout),
            Status::Failure | Status::Crash => Err(self.stderr.into()),
        }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let mut record = Vec::new();
        put_number(&mut record, self.status as u64);
        put_bytes(&mut record, &self.stdout);
        put_bytes(&mut record, self.stderr.as_bytes());
        record
    }

    pub(super) fn decode(mut record: &[u8]) -> Option<Self> {
        let statuses = [Status::Success, Status::Failure, Status::Crash];
        Some(Self {
            status: *statuses.get(take_number(&mut record)? as usize)?,
            stdout: take_bytes(&mut record)?.to_vec(),
            stderr: String::from_utf8_lossy(take_bytes(&mut record)?).into_owned(),
        })
    }
}

/// Runs `program` on `input`. Files stand in for pipes, so that neither side can block the other.
pub fn run(program: &str, args: &[&str], input: &[u8]) -> Result<Output> {
    let (mut stdin, stdout, stderr) =
        (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut child = Command::new(program)
        .args(args)
        // Naming the frames of a crash takes seconds.
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .stdin(stdin)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?)
        .spawn()
        .map_err(|error| {
            format!("cannot run `{program}`: {error}; .ci/run names the packages of the reference")
        })?;
    let start = Instant::now();
    let exit = loop {
        match child.try_wait()? {
            Some(exit) => break exit,
            None if start.elapsed() > TIME_LIMIT => child.kill()?,
            None => {}
        }
        std::thread::sleep(Duration::from_millis(3));
    };
    let status = match exit.code() {
        Some(0) => Status::Success,
        Some(_) => Status::Failure,
        None => Status::Crash,
    };
    let stderr = String::from_utf8_lossy(&contents(stderr)?).into_owned();
    Ok(Output { status, stdout: contents(stdout)?, stderr })
}

fn contents(mut file: std::fs::File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
