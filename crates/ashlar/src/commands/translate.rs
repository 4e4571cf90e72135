//! `ashlar translate`: between MLIR and other forms, as `mlir-translate` does.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use ir_attrs::Result;
use ir_ops::Module;

use crate::driver::format::Format;
use crate::failure::Failure;
use crate::io::diagnostic;
use crate::io::output::Output;
use crate::io::source::Source;
use crate::opt::{MARKER, Printing, leave_to_exit, require_one_piece, split, threads_for};
use crate::session::Session;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ashlar translate --mlir-to-llvmir lowered.mlir -o program.ll
  ashlar translate --deserialize-spirv shader.spv -o shader.mlir
  ashlar translate --serialize-spirv shader.mlir -o shader.spv

As with mlir-translate, a flag may start with one dash.")]
pub(crate) struct Args {
    /// The file to read, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,
    /// The file to write, which is replaced only if all goes well
    #[arg(short, long, alias = "o", value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// Treat the pieces between markers as separate inputs [default marker: "// -----"]
    #[arg(long, value_name = "MARKER", num_args = 0..=1, require_equals = true, default_missing_value = MARKER)]
    split_input_file: Option<String>,
    /// The line between the outputs of pieces [default: none]
    #[arg(long, value_name = "MARKER")]
    output_split_marker: Option<String>,
    /// Read exactly one op, and put no module around it
    #[arg(long)]
    no_implicit_module: bool,
    /// Has no effect: unknown dialects are always accepted
    #[arg(long)]
    allow_unregistered_dialect: bool,
    /// Do all work on one thread
    #[arg(long)]
    mlir_disable_threading: bool,
    #[command(flatten)]
    translation: TranslationFlags,
    #[command(flatten)]
    printing: Printing,
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = false)]
#[command(next_help_heading = "Translations")]
struct TranslationFlags {
    /// Write a module of the `llvm` dialect as LLVM IR text
    #[arg(long)]
    mlir_to_llvmir: bool,
    /// Write the file's `spirv.module` as a SPIR-V binary
    #[arg(long)]
    serialize_spirv: bool,
    /// Print a SPIR-V binary as a `spirv.module`
    #[arg(long)]
    deserialize_spirv: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Translation {
    ToLlvmIr,
    SerializeSpirv,
    DeserializeSpirv,
}

impl TranslationFlags {
    /// `clap` has checked that exactly one is set.
    fn chosen(&self) -> Translation {
        match self {
            Self { mlir_to_llvmir: true, .. } => Translation::ToLlvmIr,
            Self { serialize_spirv: true, .. } => Translation::SerializeSpirv,
            _ => Translation::DeserializeSpirv,
        }
    }
}

impl Translation {
    /// What it makes of a module. `None` stands for the module's own text.
    fn export(self, module: &Module<'_>, threads: usize) -> Result<Option<Vec<u8>>> {
        match self {
            Self::ToLlvmIr => {
                let mut options = llvm_lower::ExportOptions::default();
                options.threads = threads;
                llvm_lower::export_with(module, &options).map(|text| Some(text.into_bytes()))
            }
            Self::SerializeSpirv => spirv_binary::serialize(module).map(Some),
            Self::DeserializeSpirv => Ok(None),
        }
    }
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<(), Failure> {
    let translation = args.translation.chosen();
    let is_to_terminal = args.output == Path::new("-") && std::io::stdout().is_terminal();
    if translation == Translation::SerializeSpirv && is_to_terminal {
        return Err(Failure::new("a binary would garble the terminal; give a file with `-o`"));
    }
    let source = Source::read(&args.input)?;
    let mut driver = session.driver(&source);
    driver.parse.implicit_module = !args.no_implicit_module;
    if translation == Translation::DeserializeSpirv {
        if Format::of(source.text()) != Format::Spirv {
            let name = source.name();
            let message = format!("{name} is no SPIR-V binary: word 0 is not 0x07230203");
            return Err(Failure::new(message));
        }
        driver.parse.implicit_module = false;
    }
    driver.print = args.printing.options();
    if !args.mlir_disable_threading {
        driver.set_threads(threads_for(&source));
    }

    let (pieces, mut has_failed) = (split(&source, args.split_input_file.as_deref()), false);
    if translation == Translation::SerializeSpirv {
        require_one_piece(&source, &pieces, "a SPIR-V binary")?;
    }
    let mut output = Output::open(&args.output)?;
    for (number, piece) in (1..).zip(&pieces) {
        if let Some(marker) = args.output_split_marker.as_ref().filter(|_| number > 1) {
            output.write(|sink| writeln!(sink, "{marker}"))?;
        }
        let context = driver.context();
        let warn = |warning: &_| diagnostic::warn(&source, piece, warning);
        let module = driver.transform(&context, piece.text, piece.start, warn);
        match module
            .and_then(|module| Ok((translation.export(&module, driver.print.threads)?, module)))
        {
            Ok((exported, module)) => {
                output.write(|sink| match &exported {
                    Some(bytes) => sink.write_all(bytes),
                    None => module.write_to(sink, &driver.print),
                })?;
                leave_to_exit(module, number == pieces.len());
            }
            Err(error) => {
                diagnostic::report(&source.failure_in(piece, &error));
                has_failed = true;
            }
        }
        leave_to_exit(context, number == pieces.len());
    }
    if has_failed { Err(Failure::Reported) } else { output.finish() }
}
