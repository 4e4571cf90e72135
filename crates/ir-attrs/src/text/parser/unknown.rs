//! Keeps a registered kind as text when it cannot be read for a name that its dialect lacks.

use rustc_hash::FxHashMap;

use super::Parser;
use crate::dialect::closest;
use crate::{Entity, Error, ErrorKind, Kind, UnknownName};

#[derive(Default)]
pub(super) struct UnknownNames {
    /// Each that was met, in order. `None` stands for those in the value of an alias.
    met: Vec<Option<UnknownName>>,
    /// By description, so that a suggestion is looked for once.
    described: FxHashMap<String, UnknownName>,
    /// How many bodies of registered kinds are being read.
    open_bodies: u32,
    /// How many bodies were read a second time, as text.
    rereads: usize,
}

/// The state of [`UnknownNames`] at the start of a body.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    met: usize,
    rereads: usize,
}

impl UnknownNames {
    #[inline]
    pub(super) fn count(&self) -> usize {
        self.met.len()
    }

    #[inline]
    pub(super) fn open_body(&mut self) -> Mark {
        self.open_bodies += 1;
        Mark { met: self.met.len(), rereads: self.rereads }
    }

    #[inline]
    pub(super) fn close_body(&mut self) {
        self.open_bodies -= 1;
    }
}

impl Parser<'_> {
    /// The error for a `word` that is none of the `known` names, in the text of a dialect's
    /// attribute or type. `description` says so in a sentence. If the error ends that value, it is
    /// kept as [`UnknownName`] describes.
    #[cold]
    pub fn unknown_name<'k>(
        &mut self,
        description: String,
        word: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Error {
        let name = self.meet_unknown(description, word, known);
        Error::new(ErrorKind::Syntax, format!("{name:#}"))
    }

    pub(crate) fn meet_unknown<'k>(
        &mut self,
        description: String,
        word: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> UnknownName {
        let described = self.unknown.described.entry(description);
        let name =
            described.or_insert_with_key(|d| UnknownName::new(d.clone(), closest(word, known)));
        self.unknown.met.push(Some(name.clone()));
        name.clone()
    }

    #[inline]
    pub(super) fn meet_alias(&mut self, value: Entity) {
        if self.ctx.holds_unknown_name(value) {
            self.unknown.met.push(None);
        }
    }

    pub(super) fn unknown_since(&self, count: usize) -> Box<[UnknownName]> {
        self.unknown.met[count..].iter().flatten().cloned().collect()
    }

    /// The unknown names that `error` may be due to, if the open body is to be read again as text.
    ///
    /// Only the innermost and the outermost bodies that fail are, which keeps the cost linear.
    #[cold]
    pub(super) fn excuse(
        &mut self,
        error: &Error,
        mark: Mark,
        kind: Kind<'_>,
    ) -> Option<Box<[UnknownName]>> {
        let dialect = kind.name().split('.').next().unwrap_or_default();
        if self.unknown.count() == mark.met && self.options.lenient_dialects.contains(&dialect) {
            let (sigil, name) = (char::from(kind.sigil), kind.name());
            let description = format!("`{sigil}{name}` cannot be read: {}", error.message());
            self.unknown.met.push(Some(UnknownName::of_fault(description)));
        }
        let is_excused = self.options.keep_unknown_names
            && self.unknown.count() > mark.met
            && matches!(error.kind(), ErrorKind::Syntax | ErrorKind::Invalid)
            && (self.unknown.open_bodies == 1 || self.unknown.rereads == mark.rereads);
        if !is_excused {
            return None;
        }
        self.unknown.rereads += 1;
        Some(self.unknown_since(mark.met))
    }
}
