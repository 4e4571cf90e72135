//! Reading a module. One pass builds it as it goes; nothing is lexed ahead.

mod ahead;
mod file;
mod implied;
mod lines;
mod locations;
mod operation;
mod pieces;
mod regions;
mod scopes;
mod values;
mod words;

use std::fmt;
use std::ops::{Deref, DerefMut};

pub use file::{ParseOptions, parse};
use ir_attrs::{Context, Error, Parser};
pub use regions::{Argument, ArgumentSyntax};
use rustc_hash::FxHashMap;
pub use values::Operand;

use crate::def::OpInfo;
use crate::ir::OpName;
use crate::{Module, OpState};

/// The parser that an operation's custom syntax is read with. It dereferences to the [`Parser`]
/// of attributes and types, which has the methods for punctuation and keywords.
///
/// A parse hook starts just after the op's name, and fills in an [`OpState`]:
///
/// ```
/// use ir_ops::{OpParser, OpState};
///
/// /// Reads `%operand {attrs} : type`.
/// fn parse_negate(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> ir_attrs::Result<()> {
///     let operand = p.operand()?;
///     p.attr_dict(state)?;
///     let ty = p.colon_type()?;
///     state.operands.push(p.resolve(operand, ty)?);
///     state.result_types.push(ty);
///     Ok(())
/// }
/// ```
#[doc(alias = "OpAsmParser")]
pub struct OpParser<'a, 'c> {
    parser: Parser<'a>,
    module: Module<'c>,
    values: scopes::ValueScopes<'a>,
    labels: regions::Labels<'a>,
    deferred_locations: Vec<locations::Deferred>,
    current: Current<'c>,
    /// Op names as spelled in full, in either syntax.
    op_names: words::WordMap<'a, OpName<'c>>,
    /// Op names spelled without their dialect, by that dialect.
    short_op_names: FxHashMap<(&'static str, &'a str), &'c OpInfo>,
    normalized: operation::NormalizedCache<'c>,
    lines: lines::Lines<'c>,
    unchecked_ops: &'a [String],
    /// Buffers that finished ops have left, boxed to keep them off the stack of nested regions.
    #[allow(clippy::vec_box)]
    spare_states: Vec<Box<OpState<'c>>>,
    threads: usize,
    /// How often reading ahead has taken `module` away and begun another.
    parts_read: u32,
    /// How much of a block is read before reading ahead is tried in it.
    wait: usize,
}

/// The innermost op that is being read in its custom syntax.
#[derive(Clone, Copy)]
struct Current<'c> {
    name: &'c str,
    offset: usize,
    default_dialect: &'static str,
}

impl<'a, 'c> OpParser<'a, 'c> {
    fn new(parser: Parser<'a>, module: Module<'c>, current: Current<'c>, threads: usize) -> Self {
        let (length, wait) = (parser.source().len(), ahead::first_wait(module.context()));
        Self {
            lines: lines::Lines::for_source(length, module.context().thresholds()),
            parser,
            module,
            values: scopes::ValueScopes::new(length),
            labels: Default::default(),
            deferred_locations: Vec::new(),
            current,
            op_names: Default::default(),
            short_op_names: Default::default(),
            normalized: operation::NormalizedCache::new(length),
            unchecked_ops: &[],
            spare_states: Vec::new(),
            threads,
            parts_read: 0,
            wait,
        }
    }

    /// The context that the module is read into.
    #[inline]
    pub fn context(&self) -> &'c Context {
        self.module.context()
    }

    /// The module so far. It has no root until the whole text is read.
    #[inline]
    pub fn module(&self) -> &Module<'c> {
        &self.module
    }

    /// The module so far, for hooks that add to the regions that they have read.
    pub fn module_mut(&mut self) -> &mut Module<'c> {
        &mut self.module
    }

    /// The offset of the name of the op being read.
    #[doc(alias = "getNameLoc")]
    pub fn op_offset(&self) -> usize {
        self.current.offset
    }

    /// An error at the name of the op being read, worded as for [`Op::error`](crate::Op::error).
    #[cold]
    pub fn op_error(&self, message: impl fmt::Display) -> Error {
        self.error_at(self.current.offset, format!("`{}` {message}", self.current.name))
    }
}

impl<'a> Deref for OpParser<'a, '_> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl<'a> DerefMut for OpParser<'a, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Parser<'a> {
        &mut self.parser
    }
}

impl fmt::Debug for OpParser<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpParser").field("offset", &self.offset()).finish_non_exhaustive()
    }
}
