//! Operations as text: the generic syntax, and the API that custom syntax is written against.

mod parse;
mod print;
mod suggest;

pub use parse::{Argument, ArgumentSyntax, OpParser, Operand, ParseOptions, parse};
pub use print::{Namer, OpPrinter, PrintOptions, RegionStyle};
pub(crate) use suggest::{op_suggestion, suggestion};

/// The dialect whose ops go without a prefix outside every other op.
const TOP_LEVEL_DIALECT: &str = "builtin";
