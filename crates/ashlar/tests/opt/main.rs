//! `ashlar opt` from the outside: arguments, files, streams and exit statuses.

mod bytecode;
mod dialects;
mod errors;
mod files;
mod flags;
mod limits;
mod pipelines;
mod releases;
mod resources;
mod stats;
mod unverified;

use std::io::Write;
use std::process::{Command, Stdio};

const ASHLAR: &str = env!("CARGO_BIN_EXE_ashlar");
const ONE_OP: &str = "\"my.op\"() : () -> ()\n";
const ONE_OP_PRINTED: &str = "module {\n  \"my.op\"() : () -> ()\n}\n\n";

#[derive(Debug, PartialEq, Eq)]
struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Run {
    fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_ref()).unwrap();
        std::io::Seek::rewind(&mut stdin).unwrap();
        let output = command
            .env_remove("CLICOLOR_FORCE")
            .stdin(stdin)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    fn printed(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    #[track_caller]
    fn error(self) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (Some(1), ""), "{}", self.stderr);
        self.stderr
    }
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(ASHLAR);
    command.arg("opt").args(args);
    command
}

fn opt(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    Run::of(&mut command(args), input)
}
