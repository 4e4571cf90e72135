//! Declarative syntax. A format is compiled once into a [`Program`], which both parses and prints.

mod attr;
mod compile;
mod directive;
mod index_list;
mod parse;
mod print;
mod tokens;

pub use directive::{Directive, ParsedArgs, PrintedArgs};

use super::infer::Plan;

pub(super) struct Program {
    steps: Vec<Step>,
    /// How the types that the syntax leaves out are found.
    plan: Plan,
    /// Whether the `infer_types` hook gives the result types.
    infers_by_hook: bool,
    /// The attributes that have a place of their own, one bit each.
    placed_attrs: u64,
    /// Each operand that is a list of lists, with the attribute for their lengths.
    lists: Vec<(usize, usize)>,
    /// Which of `operands`, `type(operands)` and `type(results)` the format holds.
    has_all_operands: bool,
    has_all_operand_types: bool,
    has_all_result_types: bool,
}

struct Step {
    /// What is printed first: spaces and literals.
    text: Text,
    /// Punctuation that is read first. It saves a step of its own.
    mark: Option<u8>,
    element: Element,
}

impl Step {
    fn new(text: &str, element: Element) -> Self {
        Self { text: Text::new(text.as_bytes()), mark: None, element }
    }
}

/// A piece of output. A short one is padded, so that copying it takes one fixed-size move.
enum Text {
    Empty,
    Short([u8; 16], usize),
    Long(Box<[u8]>),
}

impl Text {
    fn new(bytes: &[u8]) -> Self {
        let mut padded = [0; 16];
        match padded.get_mut(..bytes.len()) {
            Some([]) => return Self::Empty,
            Some(start) => start.copy_from_slice(bytes),
            None => return Self::Long(bytes.into()),
        }
        Self::Short(padded, bytes.len())
    }

    #[inline]
    fn append_to(&self, out: &mut Vec<u8>) {
        match self {
            Self::Empty => {}
            Self::Short(padded, len) => {
                let end = out.len() + len;
                out.extend_from_slice(padded);
                out.truncate(end);
            }
            Self::Long(bytes) => out.extend_from_slice(bytes),
        }
    }
}

enum Element {
    Keyword(&'static str),
    Punctuation(&'static str),
    Space,
    Newline,
    Part(Part),
    /// The most common parts: a group of exactly one operand, and the type of a single value.
    Operand(usize),
    Type(usize),
    /// A flag that is set by the presence of its group, and has no text.
    Flag(usize),
    FunctionType(Values, Values),
    AttrDict {
        keyword: bool,
    },
    Custom(&'static Directive, Vec<Part>),
    Group {
        anchor: Part,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
}

/// Something that a format names, by its position in the definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Operands(Values),
    Types(Values),
    Attr(usize),
    Region(usize),
    Successor(usize),
    /// A string argument of a directive.
    Literal(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Values {
    /// A group of operands or, counting on, of results.
    Group(usize),
    AllOperands,
    AllResults,
}
