//! Declarative syntax. A format is compiled once into a [`Program`], which both parses and prints.

mod ambiguity;
mod attr;
mod compile;
mod complete;
mod directive;
mod index_list;
mod lookahead;
mod parse;
mod print;
mod spacing;
mod tokens;
mod tune;

pub use directive::{Directive, ParsedArgs, PrintedArgs};

use ir_attrs::{PreparedText, Type};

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
    /// Each describes ops that the format cannot hold.
    hazards: Vec<Hazard>,
    has_prop_dict: bool,
    /// Which of `operands`, `type(operands)` and `type(results)` the format holds.
    has_all_operands: bool,
    has_all_operand_types: bool,
    has_all_result_types: bool,
}

struct Step {
    /// What is printed first: spaces and literals.
    text: PreparedText,
    /// Punctuation that is read first. It saves a step of its own.
    mark: Option<u8>,
    element: Element,
}

impl Step {
    fn new(text: &str, element: Element) -> Self {
        Self { text: PreparedText::new(text), mark: None, element }
    }

    /// Whether it only lays the text out, and reads nothing.
    fn is_blank(&self) -> bool {
        matches!(self.element, Element::Space | Element::Newline)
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
    PropDict,
    /// An attribute in full, whatever its form.
    QualifiedAttr(usize),
    /// The type of a single value, without the name of this kind.
    StrippedType(usize, &'static str),
    Group(Box<Group>),
    /// An `oilist`.
    Clauses(Vec<Group>),
}

/// An optional group, or a clause of an `oilist`.
struct Group {
    /// It is printed if one of these is present.
    anchors: Vec<Part>,
    /// Whether the anchors stand in `otherwise`, and so decide for that.
    is_inverted: bool,
    /// As much of the start of `then` as it takes to tell it from what else may come.
    opening: Vec<Start>,
    then: Vec<Step>,
    otherwise: Vec<Step>,
}

impl Group {
    fn new(anchors: Vec<Part>, then: Vec<Step>) -> Self {
        Self { anchors, is_inverted: false, opening: Vec::new(), then, otherwise: Vec::new() }
    }
}

/// How the text of an element starts.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    Literal(&'static str),
    Operand,
    Type,
    Attr(usize),
    Unknown,
}

/// A kind of op whose custom syntax would not read back as it is.
enum Hazard {
    /// With `part` there or not, as given, one of `later` is read as that part.
    Swallows { part: Part, is_there: bool, later: Vec<Part> },
    /// The attribute takes a `:` for its own. One follows if any of `colon` is there, or always.
    TakesType { attr: usize, colon: Vec<Part> },
    /// The group has another type than the one that is implied.
    OtherType(usize, Type),
    /// One of `others` is there, in a group that none of its `anchors` brings out.
    Hidden { anchors: Vec<Part>, others: Vec<Part> },
    /// This native property is set.
    NoPlace(usize),
    /// A discardable attribute has the name and value of this native property.
    Repeated(usize),
}

/// Something that a format names, by its position in the definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Operands(Values),
    Types(Values),
    Attr(usize),
    Region(usize),
    Successor(usize),
    AllRegions,
    AllSuccessors,
    /// What `attr-dict` holds.
    Dictionary,
    /// What `prop-dict` holds.
    Properties,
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
