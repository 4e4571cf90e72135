//! The parts of a definition that only its C++ can say.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// What is left out where a definition needs C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum GapKind {
    /// The whole op, which is kept as an unknown one.
    Op,
    /// An op's custom syntax. The op is read and printed in generic form.
    Syntax,
    /// A hand-written verifier.
    Verifier,
    /// A trait of an op.
    Trait,
    /// A constraint, or the part of it that is not understood.
    Constraint,
    /// The default of an attribute, which then counts as optional.
    Default,
    /// The syntax of an attribute or type, which is kept as text.
    Kind,
    /// The whole definition, since the context has one of that name compiled in.
    BuiltIn,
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

/// One sentence for each kind of gap, with the first few names. Each is safe to show on a terminal.
pub fn summarize(gaps: &[Gap]) -> Vec<String> {
    const SHOWN: usize = 6;
    let mut names = BTreeMap::<GapKind, BTreeSet<&str>>::new();
    for gap in gaps {
        let is_shared =
            matches!(gap.kind, GapKind::Trait | GapKind::Constraint) && !gap.detail.is_empty();
        names.entry(gap.kind).or_default().insert(if is_shared { &gap.detail } else { &gap.owner });
    }
    let sentence = |(kind, names): (GapKind, BTreeSet<&str>)| {
        let shown = names
            .iter()
            .take(SHOWN)
            .map(|name| format!("`{}`", name.replace(char::is_control, " ")));
        let more = names.len().saturating_sub(SHOWN);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        format!("{}: {}{more}", kind.consequence(), Vec::from_iter(shown).join(", "))
    };
    names.into_iter().map(sentence).collect()
}

impl GapKind {
    fn consequence(self) -> &'static str {
        match self {
            Self::Op => "these ops need C++, and are kept as unknown ones",
            Self::Syntax => "these ops are read and printed only in generic form",
            Self::Verifier => "the C++ verifiers of these are not run",
            Self::Trait => "these traits are not checked",
            Self::Constraint => "these constraints are checked only as far as they need no C++",
            Self::Default => "an attribute of these gets no default",
            Self::Kind => "these attributes and types are kept as text",
            Self::BuiltIn => "these keep the definition that is built in",
        }
    }
}
