//! Takes one piece of input through the libraries, as the flags say.

use std::io::{self, Write};

use ir_attrs::{Context, Error};
use ir_ops::{Module, ParseOptions, PrintOptions, VerifyOptions, Warning};

use super::{Args, Pipeline, Printing};
use crate::cli::{Cli, Command};
use crate::io::source::{Piece, Source};
use crate::session::Session;

/// Below this size a second thread costs more than it saves.
const THREADED_BYTES: usize = 384 << 10;

/// `ashlar opt` without its files.
#[derive(Debug)]
pub struct Driver {
    session: Session,
    pipeline: Pipeline,
    parse: ParseOptions,
    verify: VerifyOptions,
    print: PrintOptions,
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
            Cli { command: Command::Opt(args), session } => {
                Ok(Self::new(args, session, &Source::new("<stdin>", "")))
            }
            _ => Err("the flags name another command".into()),
        }
    }

    /// What `ashlar opt` prints for `text`.
    ///
    /// # Errors
    ///
    /// The first error of the parser, the verifier, a pass or the printer.
    pub fn process(&self, text: &[u8]) -> Result<Vec<u8>, Error> {
        let context = self.context();
        let module = self.transform(&context, &Piece::whole(text), |_| {})?;
        let mut printed = Vec::new();
        self.print(&module, &mut printed).map_err(|error| Error::invalid(error.to_string()))?;
        Ok(printed)
    }

    pub(super) fn new(args: Args, session: Session, source: &Source) -> Self {
        let mut verify = VerifyOptions::default();
        if !args.mlir_disable_threading && source.text().len() >= THREADED_BYTES {
            verify.threads = std::thread::available_parallelism().map_or(1, usize::from);
        }
        let mut parse = session.parse_options(source);
        parse.implicit_module = !args.no_implicit_module;
        parse.threads = verify.threads;
        let print = print_options(&args.printing, verify.threads);
        Self { session, pipeline: args.pipeline, parse, verify, print }
    }

    pub(super) fn context(&self) -> Context {
        self.session.context()
    }

    /// Parses and verifies a piece, and runs the passes on it.
    pub(super) fn transform<'c>(
        &self,
        context: &'c Context,
        piece: &Piece<'_>,
        warn: impl FnMut(&Warning),
    ) -> Result<Module<'c>, Error> {
        let mut options = self.parse.clone();
        options.start = piece.start;
        let mut module = ir_ops::parse(context, piece.text, &options)?;
        module.verify(&self.verify)?.iter().for_each(warn);
        // A failed module is never printed, so there is no need for the copy that `run_pass` keeps.
        for pass in self.pipeline.passes() {
            pass.run(&mut module)?;
            module.verify(&self.verify)?;
        }
        Ok(module)
    }

    pub(super) fn print(&self, module: &Module<'_>, sink: &mut dyn Write) -> io::Result<()> {
        module.write_to(&mut *sink, &self.print)?;
        sink.write_all(b"\n")
    }
}

fn print_options(flags: &Printing, threads: usize) -> PrintOptions {
    let mut options = PrintOptions::default();
    options.generic = flags.mlir_print_op_generic;
    options.debug_info = flags.mlir_print_debuginfo;
    options.local_scope = flags.mlir_print_local_scope;
    options.attrs.elide_elements_above = flags.mlir_elide_elementsattrs_if_larger;
    if let Some(count) = flags.mlir_print_elementsattrs_with_hex_if_larger {
        options.attrs.hex_elements_above = count.try_into().ok();
    }
    options.threads = threads;
    options
}
