//! What ties the pieces of text in a binary file to the rest of that file.

use rustc_hash::FxHashMap;

use crate::{Attr, Name, Parser, Printer, Resource};

/// What the numbers of distinct attributes and the keys of resources stand for in one file.
#[derive(Clone, Debug, Default)]
pub struct References {
    /// By the number in `distinct[0]<>`.
    pub distinct: FxHashMap<u64, Attr>,
    /// By the key in `dense_resource<key>`.
    pub resources: FxHashMap<Name, Resource>,
}

impl Parser<'_> {
    /// Exchanges what this parser knows for what the parser of another piece has found.
    #[doc(hidden)]
    pub fn swap_references(&mut self, references: &mut References) {
        std::mem::swap(&mut self.distinct, &mut references.distinct);
        self.resources.swap_keys(&mut references.resources);
    }
}

impl Printer<'_> {
    /// The distinct attributes in the text so far, each with its number.
    #[doc(hidden)]
    pub fn distinct_numbers(&self) -> impl Iterator<Item = (Attr, u64)> {
        self.distinct_ids.iter().map(|(&attr, &number)| (attr, number))
    }

    /// The resources that the text so far refers to.
    #[doc(hidden)]
    pub fn used_resources(&self) -> &[Resource] {
        self.resources.used()
    }
}
