//! `ashlar opt`: reads MLIR, verifies it, runs passes on it and prints it.

mod pipeline;
mod spelling;
mod split;
mod stats;

use std::path::PathBuf;

use ir_ops::PrintOptions;
use pipeline::Pipeline;
pub(crate) use spelling::respell;

use crate::driver::Driver;
use crate::driver::format::Format;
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
  ashlar opt model.mlir --print-op-stats --mlir-elide-elementsattrs-if-larger=16

As with mlir-opt, a flag may start with one dash.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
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
    printing: Printing,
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
}

impl Printing {
    pub(crate) fn options(&self) -> PrintOptions {
        let mut options = PrintOptions::default();
        options.generic = self.mlir_print_op_generic;
        options.debug_info = self.mlir_print_debuginfo;
        options.local_scope = self.mlir_print_local_scope;
        options.attrs.elide_elements_above = self.mlir_elide_elementsattrs_if_larger;
        if let Some(count) = self.mlir_print_elementsattrs_with_hex_if_larger {
            options.attrs.hex_elements_above = count.try_into().ok();
        }
        options
    }
}

impl Args {
    /// The driver that these flags describe, for the text of `source`.
    pub(crate) fn into_driver(self, session: &Session, source: &Source) -> Driver {
        let mut driver = Driver {
            passes: self.pipeline.passes,
            observers: self.pipeline.observers,
            print: self.printing.options(),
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

pub(crate) fn run(args: Args, session: &Session) -> Result<(), Failure> {
    let source = Source::read(&args.input)?;
    let mut output = Output::open(&args.output)?;
    let pieces = split(&source, args.split_input_file.as_deref());
    let separator = format!("{}\n", args.output_split_marker);
    let driver = args.into_driver(session, &source);

    let mut has_failed = false;
    for (number, piece) in pieces.iter().enumerate() {
        if number > 0 {
            output.write(|sink| sink.write_all(separator.as_bytes()))?;
        }
        let context = driver.context();
        let warn = |warning: &_| diagnostic::warn(&source, piece, warning);
        match driver.transform(&context, piece.text, piece.start, warn) {
            Ok(module) => {
                output.write(|sink| driver.write(&module, sink))?;
                leave_to_exit(module, number + 1 == pieces.len());
            }
            Err(error) => {
                diagnostic::report(&source.failure_in(piece, &error));
                has_failed = true;
            }
        }
        leave_to_exit(context, number + 1 == pieces.len());
    }
    if has_failed { Err(Failure::Reported) } else { output.finish() }
}

/// The system frees the last piece faster than its destructors would.
pub(crate) fn leave_to_exit<T>(value: T, is_last: bool) {
    if is_last {
        std::mem::forget(value);
    }
}
