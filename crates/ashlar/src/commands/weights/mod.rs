//! `ashlar weights`: a model's constants and resources, out of it and back in.

mod elements;
mod extract;
mod list;
mod model;
mod npy;
mod replace;
mod safetensors;

use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::session::Session;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ashlar weights list model.mlirbc
  ashlar weights extract model.mlirbc -o model.safetensors
  ashlar weights extract model.mlir main.3 -o bias.npy
  ashlar weights replace model.mlirbc tuned.safetensors -o tuned.mlirbc")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Show the name, type, size and uses of each weight, largest first
    List {
        /// A model as text, bytecode or a portable artifact, or - for standard input
        #[arg(value_name = "FILE")]
        model: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write weights to a .safetensors file, or one to a .npy file
    Extract {
        /// A model as text, bytecode or a portable artifact, or - for standard input
        #[arg(value_name = "FILE")]
        model: PathBuf,
        /// The weights to write [default: all but splats]
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// The file to write, whose ending gives its format; - writes safetensors
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
    },
    /// Write the model, in the format that it has, with the tensors of another file
    Replace {
        /// A model as text, bytecode or a portable artifact, or - for standard input
        #[arg(value_name = "FILE")]
        model: PathBuf,
        /// A .safetensors file, or a .npy file that is named after its weight
        #[arg(value_name = "NEW")]
        tensors: PathBuf,
        /// The weight that a .npy file is for
        #[arg(long, value_name = "NAME")]
        name: Option<String>,
        /// The file to write, which is replaced only if all goes well
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
    },
}

/// A format of tensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Container {
    Safetensors,
    Npy,
}

impl Container {
    fn for_output(path: &Path) -> Result<Self, Failure> {
        match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            Some("npy") => Ok(Self::Npy),
            Some("safetensors") | None => Ok(Self::Safetensors),
            Some(_) => {
                Err(Failure::new(format!("{} must end in .safetensors or .npy", path.display())))
            }
        }
    }
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<(), Failure> {
    match &args.action {
        Action::List { model, json } => list::run(session, model, *json),
        Action::Extract { model, names, output } => extract::run(session, model, names, output),
        Action::Replace { model, tensors, name, output } => {
            replace::run(session, model, tensors, name.as_deref(), output)
        }
    }
}
