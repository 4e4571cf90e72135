//! `ashlar opt` without its flags and files: the dialects, the passes, and the steps that take a
//! text through them.

mod dialects;
pub(crate) mod format;
pub(crate) mod options;
mod passes;
pub(crate) mod projects;
pub(crate) mod reading;
mod releases;

use std::fmt;
use std::io::{self, Write};

pub use dialects::{CLASSES, LoadedDialects, context};
use ir_attrs::{Context, Error, Limits, Position, Result, SharedBytes, Thresholds};
use ir_bytecode::{Encoded, WriteOptions};
use ir_ops::{Module, ParseOptions, PrintOptions, VerifyOptions, Warning};
pub use passes::{BoxedPass, NamedPass, PASSES};
use reading::Reading;

/// Reads, verifies, transforms and prints texts. The default does what `ashlar opt` does with no
/// flags, but on the calling thread and with the libraries' default limits.
#[derive(Default)]
#[non_exhaustive]
pub struct Driver {
    /// Those of each context that it makes.
    pub limits: Limits,
    /// Those of each context too.
    pub thresholds: Thresholds,
    /// The dialects that it knows besides the built-in ones.
    pub dialects: LoadedDialects,
    /// How to read.
    pub parse: ParseOptions,
    /// The input, if it is known in advance. Large constants in bytecode then share it.
    pub buffer: Option<SharedBytes>,
    /// How to verify, after reading and after each pass. The passes use as many threads.
    pub verify: VerifyOptions,
    /// Whether to take IR that does not verify. It prints in generic form. Before any pass runs,
    /// each kind of op that has a fault is made an unknown one.
    pub no_verify: bool,
    /// The passes, in the order in which they run.
    pub passes: Vec<BoxedPass>,
    /// What looks at the module between the passes.
    pub observers: Vec<Observer>,
    /// How to print.
    pub print: PrintOptions,
    /// How to write bytecode, if that takes the place of printing.
    pub bytecode: Option<WriteOptions>,
}

/// Looks at a module, valid or not, and changes nothing.
#[derive(Clone, Copy, Debug)]
pub struct Observer {
    /// How many passes run before it.
    pub after_passes: usize,
    /// What it does.
    pub look: fn(&Module<'_>),
}

impl Driver {
    /// Lets every step work on this many threads.
    pub fn set_threads(&mut self, threads: usize) {
        (self.parse.threads, self.verify.threads, self.print.threads) = (threads, threads, threads);
        self.bytecode.iter_mut().for_each(|options| options.threads = threads);
    }

    /// What `ashlar opt` prints for `text`. Warnings are dropped.
    ///
    /// # Errors
    ///
    /// The first error of the parser, the verifier, a pass or the printer.
    pub fn process(&self, text: &[u8]) -> Result<Vec<u8>> {
        let context = self.context();
        let module = self.transform(&context, text, self.parse.start, |_| {})?;
        let mut printed = Vec::new();
        self.write(&module, &mut printed).map_err(|error| {
            error.downcast().unwrap_or_else(|other| Error::invalid(other.to_string()))
        })?;
        Ok(printed)
    }

    /// A context for [`Driver::transform`].
    pub fn context(&self) -> Context {
        let mut context = self.dialects.context(self.limits.clone());
        context.set_thresholds(self.thresholds);
        context
    }

    /// Reads and verifies a text that begins at `start` in its file, and runs the passes on it.
    ///
    /// # Errors
    ///
    /// The first error of the parser, the verifier or a pass.
    pub fn transform<'c>(
        &self,
        context: &'c Context,
        text: &[u8],
        start: Position,
        warn: impl FnMut(&Warning),
    ) -> Result<Module<'c>> {
        let mut reading = Reading {
            context,
            text,
            buffer: self.buffer.as_ref(),
            parse: self.parse.clone(),
            verify: &self.verify,
        };
        reading.parse.start = start;
        let (mut module, warnings) = match self.no_verify {
            false => reading.verified()?,
            true if self.passes.is_empty() => (reading.unverified()?, Vec::new()),
            true => reading.without_faults()?,
        };
        warnings.iter().for_each(warn);
        self.observe(&module, 0);
        // A failed module is never printed, so there is no need to undo a pass as `run_pass` does.
        for (done, pass) in (1..).zip(&self.passes) {
            pass.run_on_threads(&mut module, self.verify.threads)?;
            module.verify(&self.verify)?;
            self.observe(&module, done);
        }
        Ok(module)
    }

    fn observe(&self, module: &Module<'_>, passes_done: usize) {
        let due = self.observers.iter().filter(|observer| observer.after_passes == passes_done);
        due.for_each(|observer| (observer.look)(module));
    }

    /// Prints `module`, and the empty line that `mlir-opt` ends with. Or writes its bytecode.
    ///
    /// # Errors
    ///
    /// As for [`Module::write_to`].
    pub fn write(&self, module: &Module<'_>, sink: &mut dyn Write) -> io::Result<()> {
        if let Some(options) = &self.bytecode {
            return Encoded::new(module, options).map_err(io::Error::other)?.write_to(sink);
        }
        let mut options = self.print.clone();
        // Custom syntax leaves out what a valid op implies.
        options.generic = options.generic || self.no_verify && module.verify(&self.verify).is_err();
        module.write_to(&mut *sink, &options)?;
        sink.write_all(b"\n")
    }
}

impl fmt::Debug for Driver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Driver").field("limits", &self.limits).field("parse", &self.parse))
            .field("print", &self.print)
            .finish_non_exhaustive()
    }
}
