//! A dictionary that can be changed.

use smallvec::SmallVec;

use super::{Attr, Dictionary, DictionaryKey, NamedAttr};
use crate::{Context, Result};

/// The named attributes that an op carries: a [`Dictionary`] that each change replaces.
///
/// A change interns a new dictionary, so build a long list at once with [`Context::dictionary`].
///
/// ```
/// use ir_attrs::{Attr, Context, NamedAttrList};
///
/// let ctx = Context::new();
/// let mut list = NamedAttrList::new();
/// list.set(&ctx, "inline", Attr::UNIT)?;
/// assert_eq!(list.get(&ctx, "inline"), Some(Attr::UNIT));
/// assert_eq!(list.remove(&ctx, "inline"), Some(Attr::UNIT));
/// assert_eq!(list.remove(&ctx, "inline"), None);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NamedAttrList(Dictionary);

impl NamedAttrList {
    /// An empty list.
    #[inline]
    pub const fn new() -> Self {
        Self(Dictionary::EMPTY)
    }

    /// The list as it stands.
    #[inline]
    pub const fn dictionary(self) -> Dictionary {
        self.0
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The entries, sorted bytewise by name.
    #[inline]
    pub fn entries(self, ctx: &Context) -> &[NamedAttr] {
        self.0.entries(ctx)
    }

    /// The value under a string or an interned name.
    #[inline]
    pub fn get(self, ctx: &Context, key: impl DictionaryKey) -> Option<Attr> {
        self.0.get(ctx, key)
    }

    /// Sets a value and returns the one that it replaces. On failure the list is unchanged.
    pub fn set(
        &mut self,
        ctx: &Context,
        key: impl DictionaryKey,
        value: impl Into<Attr>,
    ) -> Result<Option<Attr>> {
        let entry = NamedAttr::new(key.intern(ctx), value);
        let view = self.0.view(ctx);
        let mut entries = SmallVec::<[NamedAttr; 8]>::from_slice(view.entries());
        let replaced = match view.bisect(entry.name) {
            Ok(position) => Some(std::mem::replace(&mut entries[position], entry).value),
            Err(position) => {
                entries.insert(position, entry);
                None
            }
        };
        self.0 = ctx.dictionary(&entries)?;
        Ok(replaced)
    }

    /// Removes an entry and returns its value, or `None` if there was none.
    #[doc(alias = "erase")]
    pub fn remove(&mut self, ctx: &Context, key: impl DictionaryKey) -> Option<Attr> {
        let view = self.0.view(ctx);
        let position = view.bisect(key.find(ctx)?).ok()?;
        let mut entries = SmallVec::<[NamedAttr; 8]>::from_slice(view.entries());
        let removed = entries.remove(position);
        // Part of a dictionary that is within the limits is within them too.
        self.0 = ctx.dictionary(&entries).ok()?;
        Some(removed.value)
    }
}

impl From<Dictionary> for NamedAttrList {
    #[inline]
    fn from(dictionary: Dictionary) -> Self {
        Self(dictionary)
    }
}

impl From<NamedAttrList> for Dictionary {
    #[inline]
    fn from(list: NamedAttrList) -> Self {
        list.0
    }
}
