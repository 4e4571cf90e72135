#![doc = include_str!("../README.md")]

mod classes;
mod cpp;
mod definitions;
mod gap;
mod keep;
mod kinds;
mod ops;
mod predicates;
mod records;

pub use classes::{KnownClass, op_class, op_name};
pub use definitions::{Closure, Definitions};
pub use gap::{Gap, GapKind, summarize};
pub use kinds::{
    KindFacts, KindName, Kinds, ParamFacts, enum_case, enum_quoting, enumeration, kind_name,
};
pub use ops::{Translation, Translator, cpp_name, label};
pub use records::{Record, Records};
