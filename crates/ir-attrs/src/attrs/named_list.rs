//! A dictionary that can be changed.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::dictionary::empty_key;
use super::{Attr, Dictionary, DictionaryKey, Name, NamedAttr};
use crate::context::Measure;
use crate::{Context, Result};

/// The named attributes that an op carries: a [`Dictionary`] that can be changed.
///
/// A change or a lookup takes constant time. The entries are sorted and interned only when they are
/// asked for as a whole.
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
///
/// It is not `Copy`, so a change cannot be lost on a copy that nobody asked for:
///
/// ```compile_fail,E0507
/// struct Op(ir_attrs::NamedAttrList);
///
/// fn mark(ctx: &ir_attrs::Context, op: &Op) {
///     let mut copy = op.0;
///     copy.set(ctx, "seen", ir_attrs::Attr::UNIT).unwrap();
/// }
/// ```
///
/// Nor can a getter hand one out:
///
/// ```compile_fail,E0507
/// struct Op(ir_attrs::NamedAttrList);
///
/// fn attrs(op: &Op) -> ir_attrs::NamedAttrList {
///     op.0
/// }
/// ```
///
/// `from` and `clone` make a list of its own. Changing that leaves the original as it was.
#[doc(alias = "NamedAttributeList")]
#[derive(Clone)]
pub struct NamedAttrList(State);

#[derive(Clone)]
enum State {
    Unchanged(Dictionary),
    Changed(Box<Draft>),
}

/// Entries that are known to make a valid dictionary.
struct Draft {
    /// Shares the stores of the caller's context, to intern the dictionary in.
    ctx: Context,
    values: FxHashMap<Name, Attr>,
    /// Of these values and of earlier ones. What is within the limits stays so with fewer parts.
    bound: Measure,
    interned: OnceLock<Dictionary>,
}

impl Draft {
    fn of(ctx: &Context, dictionary: Dictionary) -> Self {
        let entries = dictionary.entries(ctx);
        Self {
            ctx: ctx.with_same_stores(),
            values: entries.iter().map(|entry| (entry.name, entry.value)).collect(),
            bound: Measure::of(ctx, entries.iter().map(|entry| entry.value.0)),
            interned: dictionary.into(),
        }
    }

    fn set(&mut self, ctx: &Context, name: Name, value: Attr) -> Result<Option<Attr>> {
        if name.as_bytes(&self.ctx).is_empty() {
            return Err(empty_key());
        }
        let mut bound = self.bound.with(ctx, value.0);
        if bound.check(ctx).is_err() {
            let others = self.values.iter().filter(|&(&other, _)| other != name);
            bound = Measure::of(ctx, others.map(|(_, other)| other.0)).with(ctx, value.0);
            bound.check(ctx)?;
        }
        self.bound = bound;
        self.interned.take();
        Ok(self.values.insert(name, value))
    }

    fn intern(&self) -> Dictionary {
        let entries = self.values.iter().map(|(&name, &value)| NamedAttr { name, value });
        let entries: SmallVec<[NamedAttr; 8]> = entries.collect();
        self.ctx.dictionary(&entries).expect("each entry was checked when it was set")
    }
}

impl Clone for Draft {
    fn clone(&self) -> Self {
        let (values, interned) = (self.values.clone(), self.interned.clone());
        Self { ctx: self.ctx.with_same_stores(), values, bound: self.bound, interned }
    }
}

impl NamedAttrList {
    /// An empty list.
    #[inline]
    pub const fn new() -> Self {
        Self(State::Unchanged(Dictionary::EMPTY))
    }

    /// The list as it stands.
    #[doc(alias("getDictionary", "getDictionaryAttr"))]
    #[inline]
    pub fn dictionary(&self) -> Dictionary {
        match &self.0 {
            State::Unchanged(dictionary) => *dictionary,
            State::Changed(draft) => *draft.interned.get_or_init(|| draft.intern()),
        }
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(&self) -> bool {
        match &self.0 {
            State::Unchanged(dictionary) => dictionary.is_empty(),
            State::Changed(draft) => draft.values.is_empty(),
        }
    }

    /// The entries, sorted bytewise by name.
    #[inline]
    pub fn entries<'c>(&self, ctx: &'c Context) -> &'c [NamedAttr] {
        self.dictionary().entries(ctx)
    }

    /// The value under a string or an interned name.
    #[inline]
    pub fn get(&self, ctx: &Context, key: impl DictionaryKey) -> Option<Attr> {
        match &self.0 {
            State::Unchanged(dictionary) => dictionary.get(ctx, key),
            State::Changed(draft) => draft.values.get(&key.find(ctx)?).copied(),
        }
    }

    /// Sets a value and returns the one that it replaces. On failure the list is unchanged.
    pub fn set(
        &mut self,
        ctx: &Context,
        key: impl DictionaryKey,
        value: impl Into<Attr>,
    ) -> Result<Option<Attr>> {
        self.draft(ctx).set(ctx, key.intern(ctx), value.into())
    }

    /// Removes an entry and returns its value, or `None` if there was none.
    #[doc(alias = "erase")]
    pub fn remove(&mut self, ctx: &Context, key: impl DictionaryKey) -> Option<Attr> {
        let name = key.find(ctx).filter(|&name| self.get(ctx, name).is_some())?;
        let draft = self.draft(ctx);
        draft.interned.take();
        draft.values.remove(&name)
    }

    fn draft(&mut self, ctx: &Context) -> &mut Draft {
        if let State::Unchanged(dictionary) = self.0 {
            self.0 = State::Changed(Box::new(Draft::of(ctx, dictionary)));
        }
        let State::Changed(draft) = &mut self.0 else { unreachable!("it has just been made") };
        draft
    }
}

impl Default for NamedAttrList {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for NamedAttrList {
    fn eq(&self, other: &Self) -> bool {
        self.dictionary() == other.dictionary()
    }
}

impl Eq for NamedAttrList {}

impl Hash for NamedAttrList {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.dictionary().hash(state);
    }
}

impl fmt::Debug for NamedAttrList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NamedAttrList").field(&self.dictionary()).finish()
    }
}

impl From<Dictionary> for NamedAttrList {
    #[inline]
    fn from(dictionary: Dictionary) -> Self {
        Self(State::Unchanged(dictionary))
    }
}

impl From<NamedAttrList> for Dictionary {
    #[inline]
    fn from(list: NamedAttrList) -> Self {
        list.dictionary()
    }
}
