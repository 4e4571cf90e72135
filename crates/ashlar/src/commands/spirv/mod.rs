//! `ashlar spirv`: questions about a SPIR-V module.

mod interface;
mod requirements;

use std::path::PathBuf;

use crate::failure::Failure;
use crate::io::source::Source;
use crate::session::Session;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// List the version, capabilities and extensions that each module needs, and the op that needs each
    #[command(after_help = "Example:\n  ashlar spirv requirements shader.spv --json")]
    Requirements(Input),
    /// List entry points, workgroup sizes, inputs, outputs and bindings, and draw each buffer
    #[command(after_help = "Example:\n  ashlar spirv interface shader.spv")]
    Interface(Input),
}

#[derive(Debug, clap::Args)]
struct Input {
    /// The MLIR or .spv file, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print an array with an object for each module
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<String, Failure> {
    match &args.command {
        Command::Requirements(input) => requirements::run(&input.file, input.json, session),
        Command::Interface(input) => interface::run(&input.file, input.json, session),
    }
}

fn no_module(source: &Source) -> Failure {
    Failure::new(format!("{} holds no `{}`", source.name(), spirv_attrs::ops::ModuleOp::NAME))
}
