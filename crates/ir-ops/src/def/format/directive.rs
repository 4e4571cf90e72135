//! Hand-written pieces of a format.

use std::fmt;

use ir_attrs::{Attr, Result, Type};

use super::Part;
use super::parse::Frame;
use super::print::Subject;
use crate::def::AttrDef;
use crate::{BlockId, Op, OpParser, OpPrinter, Operand, Region, RegionId, Value};

/// What `custom<Name>(...)` in a format runs.
///
/// Its functions reach the arguments by position. An argument of another kind than a method
/// expects, or a position past the last, reads as empty and ignores what it is given.
#[derive(Debug)]
pub struct Directive {
    pub(super) name: &'static str,
    pub(super) parse: Parse,
    pub(super) print: Print,
}

type Parse = fn(&mut OpParser<'_, '_>, &mut ParsedArgs<'_>) -> Result<()>;
type Print = fn(&mut OpPrinter<'_>, &PrintedArgs<'_>) -> Result<()>;

impl Directive {
    /// A directive. The space before it is already written when `print` runs. If `print` fails, the
    /// op is written in the generic form.
    pub const fn new(name: &'static str, parse: Parse, print: Print) -> Self {
        Self { name, parse, print }
    }
}

/// Where a [`Directive`] puts what it reads.
pub struct ParsedArgs<'a> {
    pub(super) frame: &'a mut Frame,
    pub(super) parts: &'a [Part],
}

impl ParsedArgs<'_> {
    /// Sets an attribute.
    pub fn set_attr(&mut self, argument: usize, attr: Attr) {
        if let Some(&Part::Attr(index)) = self.parts.get(argument) {
            self.frame.attrs.push((index, attr));
        }
    }

    /// Adds an operand.
    pub fn push_operand(&mut self, argument: usize, operand: Operand) {
        if let Some(&Part::Operands(values)) = self.parts.get(argument) {
            self.frame.operands.push(self.frame.bin(values), operand);
        }
    }

    /// Ends one list of an operand that is a list of lists: see
    /// [`Rule::Groups`](crate::def::Rule::Groups).
    pub fn end_group(&mut self, argument: usize) {
        if let Some(&Part::Operands(values)) = self.parts.get(argument) {
            let bin = self.frame.bin(values);
            self.frame.list_ends.push((bin, self.frame.operands.get(bin).len()));
        }
    }

    /// Adds a type.
    pub fn push_type(&mut self, argument: usize, ty: Type) {
        if let Some(&Part::Types(values)) = self.parts.get(argument) {
            self.frame.types.push(self.frame.bin(values), ty);
        }
    }

    /// Adds a successor.
    pub fn push_successor(&mut self, argument: usize, block: BlockId) {
        if let Some(&Part::Successor(index)) = self.parts.get(argument) {
            self.frame.successors.push((index, block));
        }
    }

    /// Adds a region.
    pub fn push_region(&mut self, argument: usize, region: RegionId) {
        if let Some(&Part::Region(index)) = self.parts.get(argument) {
            self.frame.regions.push((index, region));
        }
    }

    /// The attribute read so far, as for `ref($name)`.
    pub fn attr(&self, argument: usize) -> Option<Attr> {
        match self.parts.get(argument) {
            Some(&Part::Attr(index)) => {
                self.frame.attrs.iter().rfind(|read| read.0 == index).map(|read| read.1)
            }
            _ => None,
        }
    }

    /// The definition of an attribute, for a directive that serves attributes of several kinds.
    pub fn attr_def(&self, argument: usize) -> Option<&'static AttrDef> {
        match self.parts.get(argument) {
            Some(&Part::Attr(index)) => self.frame.def.attrs.get(index),
            _ => None,
        }
    }

    /// The operands read so far, as for `ref($name)`.
    pub fn operands(&self, argument: usize) -> &[Operand] {
        match self.parts.get(argument) {
            Some(&Part::Operands(values)) => self.frame.operands.get(self.frame.bin(values)),
            _ => &[],
        }
    }

    /// The types read so far, as for `ref(type($name))`.
    pub fn types(&self, argument: usize) -> &[Type] {
        match self.parts.get(argument) {
            Some(&Part::Types(values)) => self.frame.types.get(self.frame.bin(values)),
            _ => &[],
        }
    }

    /// The text of a string argument.
    pub fn literal(&self, argument: usize) -> &'static str {
        literal(self.parts, argument)
    }
}

/// What a [`Directive`] is to write.
pub struct PrintedArgs<'a> {
    pub(super) subject: Subject<'a, 'a>,
    pub(super) parts: &'a [Part],
}

impl<'a> PrintedArgs<'a> {
    /// The op.
    pub fn op(&self) -> Op<'a> {
        self.subject.op
    }

    /// An attribute, if the op has it.
    pub fn attr(&self, argument: usize) -> Option<Attr> {
        match self.parts.get(argument) {
            Some(&Part::Attr(index)) => self.subject.attr(index),
            _ => None,
        }
    }

    /// The operands of `$name`, or the values whose types `type(..)` stands for.
    pub fn values(&self, argument: usize) -> &'a [Value] {
        match self.parts.get(argument) {
            Some(&(Part::Operands(values) | Part::Types(values))) => self.subject.values(values),
            _ => &[],
        }
    }

    /// The successors.
    pub fn successors(&self, argument: usize) -> &'a [BlockId] {
        match self.parts.get(argument) {
            Some(&Part::Successor(index)) => self.subject.successors(index),
            _ => &[],
        }
    }

    /// The regions.
    pub fn regions(&self, argument: usize) -> impl ExactSizeIterator<Item = Region<'a>> + use<'a> {
        self.subject.regions(match self.parts.get(argument) {
            Some(&Part::Region(index)) => index,
            _ => usize::MAX,
        })
    }

    /// The text of a string argument.
    pub fn literal(&self, argument: usize) -> &'static str {
        literal(self.parts, argument)
    }
}

fn literal(parts: &[Part], argument: usize) -> &'static str {
    match parts.get(argument) {
        Some(Part::Literal(text)) => text,
        _ => "",
    }
}

impl fmt::Debug for ParsedArgs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ParsedArgs").field(&self.parts).finish()
    }
}

impl fmt::Debug for PrintedArgs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PrintedArgs").field(&self.parts).finish()
    }
}
