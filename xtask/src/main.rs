//! Checks, conformance, benchmarks and code generation for Ashlar.

#![allow(dead_code, unused_imports)]

mod conform;
mod parallel;
mod reference;
mod rng;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

/// Any failure of a task. It is printed, and nothing inspects it.
type Error = Box<dyn std::error::Error + Send + Sync>;
type Result<T, E = Error> = std::result::Result<T, E>;

/// Development tasks for Ashlar.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Compare Ashlar with MLIR 22 and print a scoreboard
    Conform(conform::Args),
}

fn main() -> ExitCode {
    let outcome: Result<()> = match Task::parse() {
        Task::Conform(args) => conform::run(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// The root of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

/// Cargo's build folder, where tasks keep what they write.
fn target_dir() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR")
        .map_or_else(|| root().join("target"), |dir| root().join(dir))
}
