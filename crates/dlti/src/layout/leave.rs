//! Steps out of scopes again, so that one layout can serve a whole walk.

use super::DataLayout;
use super::combine::Mark;
use crate::{Scope, TargetSystemSpec};

/// The state of a layout before it stepped into a scope.
#[derive(Clone, Copy)]
pub(crate) struct Outside<'a> {
    scope: &'a dyn Scope,
    system: Option<&'a TargetSystemSpec>,
    entries: Mark,
}

impl<'a> DataLayout<'a> {
    pub(crate) fn outside(&self) -> Outside<'a> {
        Outside { scope: self.scope, system: self.system, entries: self.entries.mark() }
    }

    /// Steps out of the scopes that were entered since `outside`.
    pub(crate) fn unnest(&mut self, Outside { scope, system, entries }: Outside<'a>) {
        self.entries.unnest(entries);
        (self.scope, self.system) = (scope, system);
    }

    /// Drops all answers, as another scope has others.
    pub(crate) fn forget(&mut self) {
        let entries = std::mem::take(&mut self.entries);
        *self = Self { scope: self.scope, system: self.system, entries, ..Self::new(self.ctx) };
    }
}
