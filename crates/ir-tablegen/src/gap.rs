//! The parts of a definition that only its C++ can say.

use std::fmt;

/// What is left out where a definition needs C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum GapKind {
    /// The whole op, which is kept as an unknown one.
    Op,
    /// An op's custom syntax. The op is read and printed in generic form.
    Syntax,
    /// An op's hand-written verifier.
    Verifier,
    /// A trait of an op.
    Trait,
    /// A constraint, or the part of it that is not understood.
    Constraint,
    /// The default of an attribute, which then counts as optional.
    Default,
    /// The syntax of an attribute or type, which is kept as text.
    Kind,
}

/// One thing that a definition leaves to C++.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Gap {
    /// What is left out.
    pub kind: GapKind,
    /// The op, attribute or type, as MLIR text names it.
    pub owner: String,
    /// The trait, constraint or directive at fault, or the reason. It may be empty.
    pub detail: String,
}

impl Gap {
    /// A gap in the definition of `owner`.
    pub fn new(kind: GapKind, owner: &str, detail: impl fmt::Display) -> Self {
        Self { kind, owner: owner.to_owned(), detail: detail.to_string() }
    }
}
