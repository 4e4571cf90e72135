//! In custom syntax, sibling regions are numbered independently. Where there are many, such as the
//! bodies of functions, each is left to whichever thread prints it, just before it does.

use super::{Counters, Namer, Names, Spelling, ValueName};
use crate::text::print::OpPrinter;
use crate::{BlockId, Module, Op, Region, RegionId, Value, parallel};

/// Each thread needs its own copy of the words in scope.
const MOST_WORDS_IN_SCOPE: usize = 1024;

/// Where the numbering of a region ended, and so that of the regions inside it starts.
pub(super) struct Scope {
    counters: Counters,
    words: Vec<u32>,
}

/// One printer's names for the inside of the op that it is at.
pub(in crate::text::print) struct Local {
    namer: Namer,
    /// The region whose scope the namer has taken on.
    region: Option<RegionId>,
    is_in_use: bool,
}

impl Namer {
    /// Puts off `inner`, the regions of the ops in `region`, if there are enough.
    pub(super) fn defer(&mut self, region: Region<'_>, inner: &[Region<'_>]) -> bool {
        let ends = || Some([inner.first()?.parent()?, inner.last()?.parent()?]);
        let is_deferred = inner.len() >= parallel::fewest_ops(region.module().context())
            && self.taken.len() <= MOST_WORDS_IN_SCOPE
            && ends().is_some_and(|ends| parallel::is_worthwhile(&ends, 2));
        if is_deferred {
            let scope = Scope { counters: self.next, words: self.taken.clone() };
            self.names.deferred.insert(region.id(), scope);
        }
        is_deferred
    }
}

impl Local {
    #[inline]
    fn names(local: Option<&Self>) -> Option<&Names> {
        local.filter(|local| local.is_in_use).map(|local| &local.namer.names)
    }

    /// The table that has the name of `value`.
    #[inline]
    pub fn table_of<'n>(local: Option<&'n Self>, shared: &'n Names, value: Value) -> &'n Names {
        Self::names(local)
            .filter(|names| names.value(value).spelling != Spelling::Missing)
            .unwrap_or(shared)
    }

    pub(super) fn new(module: &Module<'_>) -> Box<Self> {
        Box::new(Self { namer: Namer::new(module), region: None, is_in_use: false })
    }

    pub(super) fn table(&self) -> &Names {
        &self.namer.names
    }

    /// Spares the names so far when the next op is numbered.
    pub(super) fn keep_names(&mut self) {
        self.namer.log = None;
    }

    pub(super) fn number(&mut self, op: Op<'_>, region: RegionId, scope: &Scope, shared: &Names) {
        let namer = &mut self.namer;
        if self.region.replace(region) != Some(region) {
            namer.return_to(scope.counters, 0);
            for &word in &scope.words {
                shared.word(word).clone_into(&mut namer.scratch);
                let word = namer.intern_scratch();
                namer.is_taken[word as usize] = true;
                namer.taken.push(word);
            }
        }
        namer.return_to(scope.counters, scope.words.len());
        // Invalid IR may use a value of the last op, and must print alike on any thread.
        for value in namer.log.get_or_insert_default().drain(..) {
            namer.names.spell(value, Spelling::Missing);
        }
        namer.number_regions(op.regions(), false);
        self.is_in_use = true;
    }
}

impl OpPrinter<'_> {
    /// Runs `print` with names for what is inside `op`, if choosing those was put off.
    #[inline]
    pub(in crate::text::print) fn with_local_names(
        &mut self,
        op: Op<'_>,
        print: impl FnOnce(&mut Self),
    ) {
        let has_local_names = self.make_local_names(op);
        print(self);
        if has_local_names {
            self.local.iter_mut().for_each(|local| local.is_in_use = false);
        }
    }

    /// Names what is inside `op`, if that was put off, and tells whether it did.
    #[inline]
    pub(in crate::text::print) fn make_local_names(&mut self, op: Op<'_>) -> bool {
        let may_be_deferred = op.region_count() > 0 && self.local_names().is_none();
        may_be_deferred && !self.is_collecting() && self.number_deferred(op).is_some()
    }

    #[inline(never)]
    fn number_deferred(&mut self, op: Op<'_>) -> Option<()> {
        let region = op.parent_region()?.id();
        let scope = self.names.deferred.get(&region)?;
        let new = || Local::new(op.module());
        self.local.get_or_insert_with(new).number(op, region, scope, self.names);
        Some(())
    }

    #[inline]
    pub(in crate::text::print) fn local_names(&self) -> Option<&Names> {
        Local::names(self.local.as_deref())
    }

    #[inline]
    pub(in crate::text::print) fn name_of(&self, value: Value) -> ValueName {
        Local::table_of(self.local.as_deref(), self.names, value).value(value)
    }

    pub(in crate::text::print) fn number_of(&self, block: BlockId) -> u32 {
        // A block is numbered in one table at most, and is 0 in the other.
        self.local_names().map_or(0, |names| names.block(block)).max(self.names.block(block))
    }
}
