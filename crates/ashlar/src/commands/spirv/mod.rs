//! `ashlar spirv`: questions about a SPIR-V module.

mod requirements;

use std::path::PathBuf;

use crate::failure::Failure;
use crate::session::Session;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// List the version, capabilities and extensions that each module needs, and the op that needs each
    #[command(after_help = "Example:\n  ashlar spirv requirements kernel.mlir --json")]
    Requirements {
        /// The MLIR file, or `-` for standard input
        #[arg(default_value = "-")]
        file: PathBuf,
        /// Print an array with an object for each module
        #[arg(long)]
        json: bool,
    },
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<String, Failure> {
    let Command::Requirements { file, json } = &args.command;
    requirements::run(file, *json, session)
}
