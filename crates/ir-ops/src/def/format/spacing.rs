//! Where the spaces of a format go.

/// What decides whether a space comes next. It runs through a group as if the group were there.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Spacing {
    /// After the op's name, and after any value.
    pub(super) const START: Self = Self { wants_space: true, after_punctuation: false };

    /// A literal, with the space before it.
    pub(super) fn literal(&mut self, literal: &str) -> String {
        let hugs = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let is_one_of = |set: &str| literal.len() == 1 && set.contains(literal);
        let space = if self.wants_space && !is_one_of(hugs) { " " } else { "" };
        *self = Self { wants_space: !is_one_of("<({["), after_punctuation: !is_keyword(literal) };
        format!("{space}{literal}")
    }

    /// The space before a value.
    pub(super) fn value(&mut self) -> &'static str {
        let space = if self.wants_space || !self.after_punctuation { " " } else { "" };
        *self = Self::START;
        space
    }

    /// Notes a space that the format spells out, or an empty one.
    pub(super) fn explicit(&mut self, space: &str) {
        *self = Self { wants_space: false, after_punctuation: space.is_empty() };
    }

    /// Notes a dictionary, which writes its own space if it is there.
    pub(super) fn dictionary(&mut self) {
        self.after_punctuation = false;
    }
}

pub(super) fn is_keyword(literal: &str) -> bool {
    literal.starts_with(|c: char| c == '_' || c.is_ascii_alphabetic())
}
