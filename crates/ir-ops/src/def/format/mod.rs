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
    /// What is printed first: a space, a literal, both or nothing.
    text: Box<str>,
    element: Element,
}

enum Element {
    Keyword(&'static str),
    Punctuation(&'static str),
    Space,
    Newline,
    Part(Part),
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
