//! A whole text: aliases, the root operation and resources, to memory or to a writer.

use std::io;

use ir_attrs::{Aliases, Printer, Result};

use super::names::Names;
use super::{OpPrinter, Place, Sink};
use crate::def::Traits;
use crate::text::TOP_LEVEL_DIALECT;
use crate::{Module, Op, parallel};

/// How much text gathers before it goes to the writer.
const CHUNK_SIZE: usize = 64 << 10;

/// How to print a module. The defaults give what `mlir-opt` prints with no flags.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[doc(alias = "OpPrintingFlags")]
pub struct PrintOptions {
    /// Prints every op in the generic syntax, as `--mlir-print-op-generic`.
    pub generic: bool,
    /// Prints locations, as `--mlir-print-debuginfo`.
    pub debug_info: bool,
    /// Prints no aliases and no last newline, as `--mlir-print-local-scope`. Resources are kept.
    pub local_scope: bool,
    /// When large constants are left out, or written in hex.
    pub attrs: ir_attrs::PrintOptions,
    /// How many threads may work at once. Below 2, the default, none is started. The text is the
    /// same for any number.
    pub threads: usize,
}

impl Module<'_> {
    /// The module as text.
    ///
    /// Custom syntax leaves out what a valid op implies, so print a module that does not verify
    /// with [`PrintOptions::generic`].
    ///
    /// # Errors
    ///
    /// If one of the context's limits is reached.
    pub fn print(&self, options: &PrintOptions) -> Result<String> {
        self.print_with(options, None).0.map(into_string)
    }

    /// Writes what [`Module::print`] returns, in parts of some tens of kilobytes.
    ///
    /// # Errors
    ///
    /// The writer's first, or else one that wraps the [`ir_attrs::Error`] for a limit.
    pub fn write_to(&self, mut writer: impl io::Write, options: &PrintOptions) -> io::Result<()> {
        let (rest, written) = self.print_with(options, Some(&mut writer));
        written?;
        writer.write_all(&rest.map_err(io::Error::other)?)
    }

    /// Returns the text that `writer` has not taken, and how writing the rest went.
    fn print_with(
        &self,
        options: &PrintOptions,
        writer: Option<&mut dyn io::Write>,
    ) -> (Result<Vec<u8>>, io::Result<()>) {
        let ctx = self.context();
        let is_large = self.op_index_bound() >= ctx.thresholds().choose(16 << 10, 2);
        let (marks, names) = super::aliases::marks(self, options.threads > 1 && is_large, || {
            Names::of(self.root(), options.generic)
        });
        let (found, is_divisible) = super::aliases::collect(self, &names, marks, options);
        let none = Aliases::default();
        let aliases = if options.local_scope { &none } else { &found };
        let printer = Printer::with_aliases(ctx, options.attrs, aliases);
        let mut p = OpPrinter::new(printer, self, &names, options);
        p.shared_aliases = is_divisible.then_some(aliases);
        p.sink = writer.map(|writer| Sink { writer, written: 0, outcome: Ok(()) });
        p.leading_aliases();
        p.operation(self.root());
        if !options.local_scope {
            p.text("\n").trailing_aliases();
        }
        p.resource_section(&self.resources);
        (p.printer.finish(), p.sink.map_or(Ok(()), |sink| sink.outcome))
    }
}

impl Op<'_> {
    /// This operation alone as text, with no aliases. Values are numbered within the nearest
    /// operation that is isolated from above, such as its function.
    ///
    /// ```
    /// use ir_ops::{ParseOptions, PrintOptions};
    ///
    /// let mut ctx = ir_attrs::Context::new();
    /// ir_ops::dialects::register_all(&mut ctx);
    /// let text = "func.func @f(%x: i1) -> i1 { return %x : i1 }";
    /// let module = ir_ops::parse(&ctx, text, &ParseOptions::default())?;
    /// let last = module.root().walk().last().unwrap();
    /// assert_eq!(last.print(&PrintOptions::default())?, "func.return %arg0 : i1");
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Module::print`].
    #[doc(alias = "dump")]
    pub fn print(self, options: &PrintOptions) -> Result<String> {
        let is_scope =
            |op: &Self| op.has_trait(Traits::ISOLATED_FROM_ABOVE) || op.parent().is_none();
        let names = Names::of(self.ancestors().find(is_scope).unwrap_or(self), options.generic);
        let printer = Printer::new(self.context(), options.attrs);
        let mut p = OpPrinter::new(printer, self.module(), &names, options);
        self.ancestors().any(|outer| p.make_local_names(outer));
        p.operation(self);
        p.printer.finish().map(into_string)
    }
}

fn into_string(text: Vec<u8>) -> String {
    String::from_utf8(text).unwrap_or_else(|error| escape_stray_bytes(error.as_bytes()))
}

/// Bytes that are not UTF-8 can stand only in the strings of an unknown dialect's attributes and
/// types, where an escape means the same.
fn escape_stray_bytes(text: &[u8]) -> String {
    let escape = |chunk: std::str::Utf8Chunk<'_>| {
        let stray = chunk.invalid().iter().map(|byte| format!("\\{byte:02X}"));
        std::iter::once(chunk.valid().to_owned()).chain(stray).collect::<String>()
    };
    text.utf8_chunks().map(escape).collect()
}

impl<'a> OpPrinter<'a> {
    pub(super) fn new(
        printer: Printer<'a>,
        module: &'a Module<'a>,
        names: &'a Names,
        options: &'a PrintOptions,
    ) -> Self {
        let place = Place { indent: 0, depth: 0, default_dialect: TOP_LEVEL_DIALECT };
        let (shared_aliases, sink, unvisited) = (None, None, Vec::new());
        Self {
            printer,
            module,
            names,
            local: None,
            elsewhere: None,
            stand_ins: Default::default(),
            options,
            shared_aliases,
            place,
            wants_generic: false,
            sink,
            unvisited,
            has_aliases: &[],
            may_collect_on_threads: false,
        }
    }

    /// How many bytes have been produced.
    #[inline]
    pub(super) fn length(&self) -> usize {
        self.written().len() + self.sink.as_ref().map_or(0, |sink| sink.written)
    }

    /// Takes back the text after the first `length` bytes, unless the writer has some of it.
    pub(super) fn rewind(&mut self, length: usize) -> bool {
        let kept = length.checked_sub(self.sink.as_ref().map_or(0, |sink| sink.written));
        kept.map(|kept| self.printer.truncate(kept)).is_some()
    }

    /// Hands a full buffer to the writer. Tells whether printing should go on.
    #[inline]
    pub(super) fn flush_if_full(&mut self) -> bool {
        self.written().len() < self.context().thresholds().choose(CHUNK_SIZE, 1) || self.emit(&[])
    }

    /// Appends `text`, passing it straight on if there is a writer. Tells whether printing should go on.
    fn emit(&mut self, text: &[u8]) -> bool {
        if self.has_failed() {
            return false;
        }
        let Some(sink) = &mut self.sink else {
            self.printer.append(text);
            return true;
        };
        let buffer = self.printer.written();
        if sink.outcome.is_ok() {
            sink.outcome = sink.writer.write_all(buffer).and_then(|()| sink.writer.write_all(text));
        }
        sink.written += buffer.len() + text.len();
        self.printer.truncate(0);
        sink.outcome.is_ok()
    }

    /// The ops from `first` up to `end`, if it pays to share them among threads.
    pub(super) fn long_run(&self, first: Op<'a>, end: Option<Op<'a>>) -> Option<Vec<Op<'a>>> {
        if !parallel::is_worthwhile(&[first, first.block()?.last_op()?], self.options.threads) {
            return None;
        }
        let all = std::iter::successors(Some(first), |op| op.next());
        let ops: Vec<_> = all.take_while(|&op| Some(op) != end).collect();
        (ops.len() >= parallel::fewest_ops(self.context())).then_some(ops)
    }

    /// Prints a line for each op from `first` up to `end`, on several threads, if that pays.
    /// Tells whether it did.
    #[inline(never)]
    pub(super) fn lines_on_threads(&mut self, first: Op<'a>, end: Option<Op<'a>>) -> bool {
        let Some(aliases) = self.shared_aliases else { return false };
        // Other printers would lack this one's local names.
        let has_own_names = self.local_names().is_some() || !self.stand_ins.is_empty();
        let Some(ops) = self.long_run(first, end).filter(|_| !has_own_names) else {
            return false;
        };
        let Self { module, names, options, place, .. } = *self;
        let start = || {
            let printer = Printer::with_aliases(module.context(), options.attrs, aliases);
            Self { place, ..Self::new(printer, module, names, options) }
        };
        let pool = parallel::BufferPool::default();
        let print_batch = |p: &mut Self, batch: &[Op<'a>]| {
            batch.iter().for_each(|&op| p.line(op));
            p.swap_text(pool.take().unwrap_or_default())
        };
        let collect = |text: Result<Vec<u8>>| {
            let mut text = text.map_err(|error| self.fail(error))?;
            if !self.emit(&text) {
                return Err(());
            }
            cov_mark::hit!(printed_on_threads);
            text.clear();
            pool.put_back(text);
            Ok(())
        };
        // The printer or the sink keeps any error.
        let batches = parallel::batches(&ops);
        _ = parallel::in_order(
            module.context(),
            &batches,
            options.threads,
            start,
            print_batch,
            collect,
        );
        true
    }
}
