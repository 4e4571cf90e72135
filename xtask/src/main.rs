//! Checks, conformance, benchmarks and code generation for Ashlar.

mod bench;
mod ci;
mod codegen;
mod conform;
mod consumers;
mod fuzz;
mod parallel;
mod reference;
mod rng;
mod wasm;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

/// Any failure of a task. It is printed, and nothing inspects it.
type Error = Box<dyn std::error::Error + Send + Sync>;
type Result<T, E = Error> = std::result::Result<T, E>;

/// The crates that a program may depend on.
const LIBRARIES: &[&str] = &[
    "ir-attrs",
    "ir-ops",
    "ir-bytecode",
    "ir-tablegen",
    "dlti",
    "llvm-dl",
    "memref-utils",
    "spirv-attrs",
    "spirv-binary",
    "ir-dialects",
    "llvm-lower",
];

/// Development tasks for Ashlar.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every check that needs only the Rust toolchain
    Ci,
    /// Time Ashlar and MLIR 22 side by side
    Bench(bench::Args),
    /// Write the generated tables from LLVM's installed definitions
    Codegen(codegen::Args),
    /// Use each crate from outside the checkout, by git URL and as a package
    Consumers,
    /// Fuzz the parsers and passes, with coverage feedback
    Fuzz(fuzz::Args),
    /// Compare Ashlar with MLIR 22 and print a scoreboard
    Conform(conform::Args),
    /// Run the libraries as WebAssembly under Node, and compare with the native answers
    Wasm(wasm::Args),
}

fn main() -> ExitCode {
    let outcome: Result<()> = match Task::parse() {
        Task::Ci => ci::run(),
        Task::Bench(args) => bench::run(args),
        Task::Codegen(args) => codegen::run(args),
        Task::Consumers => consumers::run(),
        Task::Fuzz(args) => fuzz::run(args),
        Task::Conform(args) => conform::run(args),
        Task::Wasm(args) => wasm::run(args),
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

/// A shell in the root of the workspace.
fn shell() -> Result<xshell::Shell> {
    let shell = xshell::Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
}

/// Every `.mlir` file under `folder`, in order of path.
fn mlir_files(folder: &Path) -> Result<Vec<PathBuf>> {
    files_under(folder, &["mlir"])
}

/// Every file under `folder` that has one of `extensions`, in order of path.
fn files_under(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)
        .map_err(|error| format!("cannot read {}: {error}", folder.display()))?
    {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path, extensions)?);
        } else if path.extension().is_some_and(|found| extensions.iter().any(|&it| found == it)) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// A message without its digits and quoted parts, to group it with its like.
fn kind_of_message(message: &str) -> String {
    message
        .split(['\'', '`', '"'])
        .step_by(2)
        .flat_map(str::chars)
        .filter(|c| !c.is_ascii_digit())
        .collect()
}
