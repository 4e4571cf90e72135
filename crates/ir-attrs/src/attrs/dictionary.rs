//! Dictionaries: attributes under names, sorted bytewise.

use std::fmt;

use smallvec::SmallVec;

use super::marks::Marks;
use super::name::{NameData, same_bytes};
use super::{Attr, Name};
use crate::context::{Extent, Handle, Tag, hash_of};
use crate::{Context, Error, Result};

/// Up to this many entries, comparing every handle beats sorting or bisecting by text.
const SCAN_LIMIT: usize = 16;

/// An attribute under a name.
#[doc(alias = "NamedAttribute")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    /// The key.
    pub name: Name,
    /// The value.
    pub value: Attr,
}

impl NamedAttr {
    /// Pairs a name with a value.
    #[inline]
    pub fn new(name: Name, value: impl Into<Attr>) -> Self {
        Self { name, value: value.into() }
    }
}

#[derive(PartialEq)]
pub(crate) struct DictionaryData {
    entries: Box<[NamedAttr]>,
    marks: Marks,
}

/// An attribute that maps names to attributes. The order in which they were given doesn't matter.
///
/// ```
/// use ir_attrs::{Attr, Context, NamedAttr};
///
/// let ctx = Context::new();
/// let dictionary = ctx.dictionary(&[
///     NamedAttr::new(ctx.name("fn"), ctx.symbol_ref_attr(ctx.name("f"), &[])),
///     NamedAttr::new(ctx.name("bar"), Attr::FALSE),
/// ])?;
/// assert_eq!(dictionary.get(&ctx, "bar"), Some(Attr::FALSE));
/// assert_eq!(dictionary.display(&ctx).to_string(), "{bar = false, fn = @f}");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "DictionaryAttr")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dictionary(pub(crate) Handle);

impl Dictionary {
    /// `{}`.
    pub const EMPTY: Self = Self(Handle::inline(Tag::Dictionary, 0));

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// The entries, sorted bytewise by name.
    #[inline]
    pub fn entries(self, ctx: &Context) -> &[NamedAttr] {
        if self.is_empty() { &[] } else { &ctx.resolve::<DictionaryData>(self.0).entries }
    }

    /// A view for several lookups.
    #[inline(always)]
    pub fn view(self, ctx: &Context) -> DictionaryView<'_> {
        if self.is_empty() {
            return DictionaryView { ctx, entries: &[], marks: Marks::default() };
        }
        let DictionaryData { entries, marks } = ctx.resolve(self.0);
        DictionaryView { ctx, entries, marks: *marks }
    }

    /// The value under a string or an interned [`Name`].
    #[inline]
    pub fn get(self, ctx: &Context, key: impl DictionaryKey) -> Option<Attr> {
        self.view(ctx).get(key)
    }
}

impl Default for Dictionary {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<Dictionary> for Attr {
    #[inline]
    fn from(dictionary: Dictionary) -> Self {
        Self(dictionary.0)
    }
}

impl Attr {
    /// This attribute as a dictionary, if it is one.
    #[inline]
    pub fn as_dictionary(self) -> Option<Dictionary> {
        self.0.is(Tag::Dictionary).then_some(Dictionary(self.0))
    }
}

/// The entries of a [`Dictionary`], borrowed from its context.
#[derive(Clone, Copy)]
pub struct DictionaryView<'c> {
    ctx: &'c Context,
    entries: &'c [NamedAttr],
    marks: Marks,
}

impl<'c> DictionaryView<'c> {
    /// The value under a string or an interned [`Name`].
    #[inline]
    pub fn get(self, key: impl DictionaryKey) -> Option<Attr> {
        key.look_up(self)
    }

    #[inline]
    fn by_text(self, text: &[u8]) -> Option<Attr> {
        let Self { ctx, entries, marks } = self;
        let is_it = |name: Name| same_bytes(&ctx.resolve_inner::<NameData>(name.0).bytes, text);
        match entries.get(marks.first_like(text)) {
            Some(entry) if is_it(entry.name) => Some(entry.value),
            None if entries.len() <= Marks::COUNT => None,
            _ => find_by_hash(ctx, entries, text),
        }
    }

    #[inline]
    fn by_name(self, name: Name) -> Option<Attr> {
        find_by_name(self.ctx, self.entries, name)
    }

    /// The entries, sorted bytewise by name.
    #[inline]
    pub fn entries(self) -> &'c [NamedAttr] {
        self.entries
    }

    /// The entries, in order.
    #[inline]
    pub fn iter(self) -> std::slice::Iter<'c, NamedAttr> {
        self.entries.iter()
    }

    /// The number of entries.
    #[inline]
    pub fn len(self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.entries.is_empty()
    }
}

#[inline(never)]
fn find_by_hash(ctx: &Context, entries: &[NamedAttr], text: &[u8]) -> Option<Attr> {
    find_by_name(ctx, entries, ctx.find_name(text)?)
}

#[inline]
fn find_by_name(ctx: &Context, entries: &[NamedAttr], name: Name) -> Option<Attr> {
    if entries.len() <= SCAN_LIMIT {
        return entries.iter().find(|entry| entry.name == name).map(|entry| entry.value);
    }
    bisect(ctx, entries, name).ok().map(|position| entries[position].value)
}

fn bisect(ctx: &Context, entries: &[NamedAttr], name: Name) -> Result<usize, usize> {
    let text = name.as_bytes(ctx);
    entries.binary_search_by(|entry| entry.name.as_bytes(ctx).cmp(text))
}

impl<'c> IntoIterator for DictionaryView<'c> {
    type Item = &'c NamedAttr;
    type IntoIter = std::slice::Iter<'c, NamedAttr>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for DictionaryView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ctx = self.ctx;
        let entries = self.iter().map(|e| (e.name.to_string_lossy(ctx), e.value.display(ctx)));
        f.debug_map().entries(entries).finish()
    }
}

/// A key of a dictionary: an interned [`Name`], or a reference to a string or bytes.
pub trait DictionaryKey: Copy + sealed::Key {}

mod sealed {
    use crate::{Attr, Context, DictionaryView, Name};

    pub trait Key {
        fn look_up(self, view: DictionaryView<'_>) -> Option<Attr>;
        fn find(self, ctx: &Context) -> Option<Name>;
        fn intern(self, ctx: &Context) -> Name;
    }
}

impl DictionaryKey for Name {}

impl sealed::Key for Name {
    #[inline]
    fn look_up(self, view: DictionaryView<'_>) -> Option<Attr> {
        view.by_name(self)
    }

    #[inline]
    fn find(self, _: &Context) -> Option<Name> {
        Some(self)
    }

    #[inline]
    fn intern(self, _: &Context) -> Name {
        self
    }
}

impl<T: AsRef<[u8]> + ?Sized> DictionaryKey for &T {}

impl<T: AsRef<[u8]> + ?Sized> sealed::Key for &T {
    #[inline]
    fn look_up(self, view: DictionaryView<'_>) -> Option<Attr> {
        view.by_text(self.as_ref())
    }

    #[inline]
    fn find(self, ctx: &Context) -> Option<Name> {
        ctx.find_name(self)
    }

    #[inline]
    fn intern(self, ctx: &Context) -> Name {
        ctx.name(self)
    }
}

pub(super) fn empty_key() -> Error {
    Error::invalid("a dictionary key cannot be empty")
}

/// Entries' hashes are added up. The fast hash is nearly linear, so without more mixing all
/// dictionaries whose numbers have one sum would collide.
#[inline]
fn entry_hash(entry: &NamedAttr) -> u64 {
    let product = u128::from(hash_of(entry)) * 0x9E37_79B9_7F4A_7C15;
    let folded = product as u64 ^ (product >> 64) as u64;
    (folded ^ folded >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

impl Context {
    /// A dictionary of these entries, in any order. Fails on an empty or repeated name.
    pub fn dictionary(&self, entries: &[NamedAttr]) -> Result<Dictionary> {
        if entries.is_empty() {
            return Ok(Dictionary::EMPTY);
        }
        // The hash ignores order, so a small dictionary that is present is found with no sort.
        let hash = entries.iter().fold(0u64, |sum, entry| sum.wrapping_add(entry_hash(entry)));
        let matches = |present: &DictionaryData| {
            *present.entries == *entries
                || present.entries.len() == entries.len()
                    && entries.len() <= SCAN_LIMIT
                    && present.entries.iter().all(|entry| entries.contains(entry))
        };
        self.intern(hash, matches, || self.new_dictionary(entries)).map(Dictionary)
    }

    fn new_dictionary(&self, entries: &[NamedAttr]) -> Result<(DictionaryData, Extent)> {
        let name_of = |entry: &NamedAttr| self.resolve::<NameData>(entry.name.0);
        // A copy of the prefix keeps a long sort out of the names' memory.
        let keyed = entries.iter().map(|entry| (name_of(entry), entry));
        let mut keyed: SmallVec<[_; SCAN_LIMIT]> =
            keyed.map(|(name, entry)| (name.prefix, name, entry)).collect();
        let keyed = &mut *keyed;
        keyed.sort_unstable_by_key(|&(prefix, ..)| prefix);
        for alike in keyed.chunk_by_mut(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            alike.sort_unstable_by_key(|(_, name, _)| name.bytes.as_slice());
            if let Some(pair) = alike.windows(2).find(|pair| pair[0].2.name == pair[1].2.name) {
                return Err(self.repeated_name(pair[0].2.name));
            }
        }
        if keyed.first().is_some_and(|(_, name, _)| name.bytes.is_empty()) {
            return Err(empty_key());
        }
        let marks = Marks::new(keyed.iter().map(|(_, name, _)| name.mark));
        let own_bytes = 2 + keyed.iter().map(|(_, name, _)| name.bytes.len() + 5).sum::<usize>();
        let extent = self.measure(own_bytes, entries.iter().map(|entry| entry.value.0))?;
        let entries = keyed.iter().map(|&(.., &entry)| entry).collect();
        Ok((DictionaryData { entries, marks }, extent))
    }

    pub(crate) fn repeated_name(&self, name: Name) -> Error {
        let name = crate::text::quote(name.as_bytes(self));
        Error::invalid(format!("the key {name} appears twice in one dictionary"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_whose_values_have_one_sum_hash_apart() {
        let ctx = Context::new();
        let hash = |key, value| entry_hash(&NamedAttr::new(ctx.name(key), Attr::i32(value)));
        let sums = (0..10_000).map(|n| hash("a", n).wrapping_add(hash("b", 10_000 - n)));
        assert_eq!(std::collections::BTreeSet::from_iter(sums).len(), 10_000);
    }
}
