//! `ashlar opt`: reads MLIR, verifies it, runs passes on it and prints it.

mod lacking;
mod nesting;
mod pipeline;
mod spelling;
mod split;
mod stats;
mod watch;

use std::path::PathBuf;

use ir_bytecode::{Encoded, LATEST_VERSION, WriteOptions};
use ir_ops::{Module, PrintOptions};
pub(crate) use lacking::name_lacking_flag;
use pipeline::Pipeline;
pub(crate) use spelling::respell;
use watch::Watching;

use crate::driver::Driver;
use crate::driver::format::Format;
use crate::driver::projects::tool_of;
use crate::failure::Failure;
use crate::io::diagnostic;
use crate::io::output::Output;
use crate::io::source::{Piece, Source};
use crate::session::Session;

pub(crate) const MARKER: &str = "// -----";
/// Below this size a second thread costs more than it saves.
const THREADED_BYTES: usize = 384 << 10;

const EXAMPLES: &str = "\
Examples:
  ashlar opt kernel.mlir
  ashlar opt kernel.mlir --fold-memref-alias-ops --flatten-memref -o flat.mlir
  ashlar opt model.mlir --emit-bytecode -o model.mlirbc
  ashlar opt model.mlir --print-op-stats --mlir-elide-elementsattrs-if-larger=16

As with mlir-opt, a flag may start with one dash.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The file to read, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,
    /// The file to write, which is replaced only if all goes well
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// Treat the pieces between markers as separate inputs [default marker: "// -----"]
    #[arg(long, value_name = "MARKER", num_args = 0..=1, require_equals = true, default_missing_value = MARKER)]
    split_input_file: Option<String>,
    /// The line between the outputs of pieces
    #[arg(long, value_name = "MARKER", default_value = MARKER)]
    output_split_marker: String,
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
    pipeline: Pipeline,
    #[command(flatten)]
    watching: Watching,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    bytecode: Bytecode,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Bytecode")]
struct Bytecode {
    /// Write MLIR bytecode in place of text
    #[arg(long)]
    emit_bytecode: bool,
    /// Write this version of the format, from 0 to 6 [default: 6]
    #[arg(long, value_name = "N", requires = "emit_bytecode", value_parser = clap::value_parser!(u32).range(..=i64::from(LATEST_VERSION)))]
    emit_bytecode_version: Option<u32>,
    /// Leave the data of resources out of bytecode
    #[arg(long)]
    elide_resource_data_from_bytecode: bool,
}

impl Bytecode {
    fn options(&self) -> Option<WriteOptions> {
        let mut options = WriteOptions::default();
        options.version = self.emit_bytecode_version.unwrap_or(options.version);
        options.elide_resources = self.elide_resource_data_from_bytecode;
        options.is_known_to_reader = |dialect| dialect == "test" || tool_of(dialect).is_some();
        self.emit_bytecode.then_some(options)
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Printing")]
pub(crate) struct Printing {
    /// Print every op in generic form
    #[arg(long)]
    mlir_print_op_generic: bool,
    /// Print locations
    #[arg(long)]
    mlir_print_debuginfo: bool,
    /// Print attributes, types and locations in place, without aliases
    #[arg(long)]
    mlir_print_local_scope: bool,
    /// Leave out the values of constants that have more elements than this
    #[arg(long, value_name = "COUNT")]
    mlir_elide_elementsattrs_if_larger: Option<u64>,
    /// Print constants that have more elements than this in hex, or none for -1 [default: 100]
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true)]
    mlir_print_elementsattrs_with_hex_if_larger: Option<i64>,
    /// Leave out resources whose text has more characters than this
    #[arg(long, value_name = "COUNT")]
    mlir_elide_resource_strings_if_larger: Option<u64>,
}

impl Printing {
    pub(crate) fn options(&self) -> PrintOptions {
        let mut options = PrintOptions::default();
        options.generic = self.mlir_print_op_generic;
        options.debug_info = self.mlir_print_debuginfo;
        options.local_scope = self.mlir_print_local_scope;
        options.attrs.elide_elements_above = self.mlir_elide_elementsattrs_if_larger;
        options.attrs.elide_resources_above = self.mlir_elide_resource_strings_if_larger;
        if let Some(count) = self.mlir_print_elementsattrs_with_hex_if_larger {
            options.attrs.hex_elements_above = count.try_into().ok();
        }
        options
    }
}

impl Args {
    /// The driver that these flags describe, for the text of `source`.
    pub(crate) fn into_driver(mut self, session: &Session, source: &Source) -> Driver {
        let mut driver = Driver {
            passes: self.pipeline.passes(&self.watching, &self.printing.options()),
            observers: self.pipeline.observers,
            print: self.printing.options(),
            bytecode: self.bytecode.options(),
            ..session.driver(source)
        };
        driver.parse.implicit_module = !self.no_implicit_module;
        if !self.mlir_disable_threading {
            driver.set_threads(threads_for(source));
        }
        driver
    }
}

pub(crate) fn threads_for(source: &Source) -> usize {
    match source.text().len() {
        ..THREADED_BYTES => 1,
        _ => std::thread::available_parallelism().map_or(1, usize::from),
    }
}

/// The pieces that `--split-input-file` asks for. A binary is never cut.
pub(crate) fn split<'s>(source: &'s Source, marker: Option<&str>) -> Vec<Piece<'s>> {
    match marker.filter(|_| Format::of(source.text()) == Format::Text) {
        None => vec![Piece::whole(source.text())],
        Some("") => split::pieces(source.text(), MARKER),
        Some(marker) => split::pieces(source.text(), marker),
    }
}

/// Nothing can part binaries that follow one another in a file.
pub(crate) fn require_one_piece(
    source: &Source,
    pieces: &[Piece<'_>],
    binary: &str,
) -> Result<(), Failure> {
    let Some(second) = pieces.get(1) else { return Ok(()) };
    let message = format!("{binary} holds one module, but --split-input-file starts another here");
    Err(source.failure_at(second.offset, message))
}

pub(crate) fn run(args: Args, session: &Session) -> Result<(), Failure> {
    let source = Source::read(&args.input)?;
    let open = if args.bytecode.emit_bytecode { Output::open_binary } else { Output::open };
    let pieces = split(&source, args.split_input_file.as_deref());
    if args.bytecode.emit_bytecode {
        require_one_piece(&source, &pieces, "a bytecode file")?;
    }
    let mut output = open(&args.output)?;
    let separator = format!("{}\n", args.output_split_marker);
    let watching = args.watching.clone();
    let driver = args.into_driver(session, &source);

    let mut has_failed = false;
    for (number, piece) in pieces.iter().enumerate() {
        if number > 0 {
            output.write(|sink| sink.write_all(separator.as_bytes()))?;
        }
        let context = driver.context();
        let warn = |warning: &_| diagnostic::warn(&source, piece, warning);
        let transform = || driver.transform(&context, piece.text, piece.start, warn);
        let module = watching.time("Parser and verifier", transform);
        match module.and_then(|module| {
            Ok((watching.time("Output", || emit(&driver, &module, &mut output))?, module))
        }) {
            Ok((written, module)) => {
                written?;
                leave_to_exit(module, number + 1 == pieces.len());
            }
            Err(error) => {
                diagnostic::report(&source.failure_in(piece, &error));
                has_failed = true;
            }
        }
        leave_to_exit(context, number + 1 == pieces.len());
    }
    watching.report_times();
    if has_failed { Err(Failure::Reported) } else { output.finish() }
}

/// The outer error is about the module, and has a place in it. The inner one is about the output.
fn emit(
    driver: &Driver,
    module: &Module<'_>,
    output: &mut Output,
) -> ir_attrs::Result<Result<(), Failure>> {
    Ok(match &driver.bytecode {
        Some(options) => {
            let encoded = Encoded::new(module, options)?;
            output.write(|sink| encoded.write_to(sink))
        }
        None => output.write(|sink| driver.write(module, sink)),
    })
}

/// The system frees the last piece faster than its destructors would.
pub(crate) fn leave_to_exit<T>(value: T, is_last: bool) {
    if is_last {
        std::mem::forget(value);
    }
}
