//! Writing a module: names are chosen, aliases are collected, and then the text is produced.

mod aliases;
mod display;
mod file;
mod names;
mod operation;
mod pieces;
mod regions;

use std::ops::{Deref, DerefMut};
use std::{fmt, io};

pub use file::PrintOptions;
use ir_attrs::{Aliases, Attr, Printer};
pub use names::Namer;
pub use regions::RegionStyle;

use crate::Module;

/// The printer that an operation's custom syntax is written with. It dereferences to the
/// [`Printer`] of attributes and types, which has the methods for plain text.
///
/// A print hook starts just after the op's name, and so with a space of its own. It may be run
/// twice: once more, with its text dropped, to find the values that get aliases.
///
/// ```
/// use ir_ops::{Op, OpPrinter};
///
/// /// Writes `%operand {attrs} : type`.
/// fn print_negate(p: &mut OpPrinter<'_>, op: Op<'_>) -> ir_attrs::Result<()> {
///     p.text(" ");
///     p.operands(op.operands());
///     p.discardable_attr_dict(op);
///     p.text(" : ");
///     p.value_types(op.results());
///     Ok(())
/// }
/// ```
#[doc(alias = "OpAsmPrinter")]
pub struct OpPrinter<'a> {
    printer: Printer<'a>,
    module: &'a Module<'a>,
    names: &'a names::Names,
    local: Option<Box<names::Local>>,
    /// Names for the values that invalid IR takes from other functions.
    elsewhere: Option<Box<names::Local>>,
    /// Region arguments that go by the names of other values.
    stand_ins: rustc_hash::FxHashMap<crate::Value, crate::Value>,
    options: &'a PrintOptions,
    /// For the printers of other threads. `None` where this one may start none.
    shared_aliases: Option<&'a Aliases>,
    place: Place,
    /// Set by a hook that cannot show its op.
    wants_generic: bool,
    sink: Option<Sink<'a>>,
    /// Properties that the pass for aliases has left out, as MLIR does.
    unvisited: Vec<Attr>,
    /// By id, the ops in which that pass has something to find.
    has_aliases: &'a [bool],
    /// Set in the one collecting printer that may hand work to others.
    may_collect_on_threads: bool,
}

/// What the text of an op depends on, of the ops around it.
#[derive(Clone, Copy)]
struct Place {
    /// In spaces.
    indent: usize,
    /// In regions.
    depth: u32,
    default_dialect: &'static str,
}

/// Takes the text in parts, as it is produced.
struct Sink<'a> {
    writer: &'a mut dyn io::Write,
    /// How many bytes have left the buffer.
    written: usize,
    outcome: io::Result<()>,
}

impl<'a> OpPrinter<'a> {
    /// The module being printed.
    #[inline]
    pub fn module(&self) -> &'a Module<'a> {
        self.module
    }

    /// Drops what the hook has written, and prints the op in the generic syntax. For an op that
    /// holds something that its custom syntax has no room for. Call it before printing a region.
    pub fn fall_back_to_generic(&mut self) {
        self.wants_generic = true;
    }
}

impl<'a> Deref for OpPrinter<'a> {
    type Target = Printer<'a>;

    #[inline]
    fn deref(&self) -> &Printer<'a> {
        &self.printer
    }
}

impl<'a> DerefMut for OpPrinter<'a> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Printer<'a> {
        &mut self.printer
    }
}

impl fmt::Debug for OpPrinter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpPrinter").field("options", self.options).finish_non_exhaustive()
    }
}
