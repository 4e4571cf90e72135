//! Reads the arguments and runs the command that they name.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::commands::{datalayout, layout, memref, spirv, translate, weights};
use crate::driver::Driver;
use crate::failure::Failure;
use crate::io::source::Source;
use crate::io::{diagnostic, output};
use crate::opt;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  ashlar opt kernel.mlir --mlir-print-op-generic -o generic.mlir
  ashlar weights extract model.mlirbc -o model.safetensors
  ashlar layout --target x86_64-unknown-linux-gnu '!llvm.struct<(i8, i64, i16)>'
  ashlar datalayout explain amdgcn-amd-amdhsa
  ashlar memref 'memref<3x5xi4>' --index 1,2 --storage-bits 8
  ashlar translate --deserialize-spirv shader.spv
  ashlar spirv interface shader.spv
  ashlar completions bash";

#[derive(Debug, Parser)]
#[command(name = "ashlar", version, about, after_help = EXAMPLES, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    session: Session,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Read, verify, transform and print MLIR, as mlir-opt does
    Opt(opt::Args),
    /// Write LLVM IR, or read and write SPIR-V binaries, as mlir-translate does
    Translate(translate::Args),
    /// List, extract and replace the weights of a model
    Weights(weights::Args),
    /// Show the size, alignment and field offsets of types on a target
    Layout(layout::Args),
    /// Import, export, explain and compare LLVM datalayout strings
    Datalayout(datalayout::Args),
    /// Show the strides and extent of a memref type, and where its elements land
    Memref(memref::Args),
    /// Ask about a SPIR-V module
    Spirv(spirv::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(ashlar completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

impl Cli {
    fn grammar() -> clap::Command {
        Session::share_load_dialect(Self::command())
    }

    /// Parses a command line, in which `opt` also takes `mlir-opt`'s spellings of flags.
    fn read(args: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let args = Vec::from_iter(args);
        // Building the other commands takes a tenth of a short run, and only messages need them.
        let quick = args.get(1).is_some_and(|command| command == "opt").then(|| {
            let root = Session::augment_args(clap::Command::new("ashlar").args_override_self(true));
            let grammar = root.subcommand(opt::Args::augment_args(clap::Command::new("opt")));
            Self::read_by(Session::share_load_dialect(grammar), args.clone())
        });
        quick.and_then(Result::ok).map_or_else(|| Self::read_by(Self::grammar(), args), Ok)
    }

    fn read_by(mut command: clap::Command, args: Vec<OsString>) -> Result<Self, clap::Error> {
        let args = opt::respell(&command, args);
        let matches = command.try_get_matches_from_mut(&args);
        let matches = matches.map_err(|error| opt::name_lacking_flag(&args, error))?;
        let mut cli: Self = clap::FromArgMatches::from_arg_matches(&matches)?;
        cli.session.add_later_dialects(&matches);
        Ok(cli)
    }

    fn run(mut self) -> Result<(), Failure> {
        self.session.load_dialects(diagnostic::note)?;
        let session = &self.session;
        let text = match self.command {
            Command::Opt(args) => return opt::run(args, session),
            Command::Translate(args) => return translate::run(&args, session),
            Command::Weights(args) => return weights::run(&args, session),
            Command::Layout(args) => layout::run(&args, session)?,
            Command::Datalayout(args) => datalayout::run(&args, session)?,
            Command::Memref(args) => memref::run(&args, session)?,
            Command::Spirv(args) => spirv::run(&args, session)?,
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::grammar(), "ashlar", &mut script);
                String::from_utf8_lossy(&script).into_owned()
            }
        };
        output::print(&text)
    }
}

impl Driver {
    /// The driver for `ashlar opt FLAGS`. It starts no threads, and ignores flags about files and
    /// splitting.
    ///
    /// # Errors
    ///
    /// The message that the command line gives for a bad flag.
    pub fn from_flags(flags: &[&str]) -> Result<Self, String> {
        let args = ["ashlar", "opt"].iter().chain(flags).map(Into::into);
        match Cli::read(args).map_err(|error| error.to_string())? {
            Cli { command: Command::Opt(args), mut session } => {
                session.load_dialects(|_, _| {}).map_err(|failure| format!("{failure:?}"))?;
                Ok(args.into_driver(&session, &Source::new("<stdin>", "")))
            }
            _ => Err("the flags name another command".into()),
        }
    }
}

/// Runs `ashlar` with the arguments of this process.
pub fn main() -> ExitCode {
    let cli = Cli::read(std::env::args_os()).unwrap_or_else(|error| error.exit());
    // The main thread's stack is too small for the nesting that the limits allow.
    let size = cli.session.limits().stack_size();
    // Ending the process from there spares the wait for this thread to wake.
    let run = || std::process::exit(exit_code(cli.run()).into());
    match std::thread::Builder::new().stack_size(size).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => {
            let stack = size >> 20;
            let message =
                format!("cannot start a thread with {stack} MiB of stack; lower --max-depth");
            exit_code(Err(Failure::new(message))).into()
        }
    }
}

fn exit_code(outcome: Result<(), Failure>) -> u8 {
    match outcome {
        Ok(()) => 0,
        Err(failure) => {
            diagnostic::report(&failure);
            1
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn flags_are_consistent() {
        super::Cli::grammar().debug_assert();
    }
}
