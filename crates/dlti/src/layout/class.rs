//! Which entries a type sees: those whose key is of its class.

use ir_attrs::{Context, Type, TypeKind, TypeView};

use crate::{Entry, Key};

/// The types that share their entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Builtin(TypeKind),
    /// Each float format stands alone.
    Only(Type),
    Dialect(&'static str),
}

impl Class {
    pub(crate) fn of(ctx: &Context, ty: Type) -> Self {
        match ty.view(ctx) {
            TypeView::Float(_) => Self::Only(ty),
            TypeView::Dialect(name) => Self::Dialect(name),
            _ => Self::Builtin(ty.kind()),
        }
    }
}

/// Entries of one class, in order, with the first one's key.
#[derive(Clone, Debug)]
pub(super) struct Bucket {
    pub(super) class: Class,
    pub(super) sample: Type,
    pub(super) entries: Vec<Entry>,
}

pub(super) fn buckets(ctx: &Context, entries: &[Entry]) -> Vec<Bucket> {
    let mut buckets: Vec<Bucket> = Vec::new();
    for &entry in entries {
        let Key::Type(sample) = entry.key else { continue };
        let class = Class::of(ctx, sample);
        match buckets.iter_mut().find(|bucket| bucket.class == class) {
            Some(bucket) => bucket.entries.push(entry),
            None => buckets.push(Bucket { class, sample, entries: vec![entry] }),
        }
    }
    buckets
}

/// Those of `entries` that bear on `ty`: the ones whose key is a type of the same kind. All integers
/// are of one kind, and so are all pointers, but each float format stands alone.
///
/// ```
/// use ir_attrs::{Attr, Context, Type};
///
/// let entries = [Type::I8, Type::F32, Type::I64].map(|key| dlti::Entry::new(key, Attr::UNIT));
/// assert_eq!(dlti::filter_entries(&Context::new(), &entries, Type::I32).count(), 2);
/// ```
#[doc(alias = "filterEntriesForType")]
pub fn filter_entries<'a>(
    ctx: &'a Context,
    entries: &'a [Entry],
    ty: Type,
) -> impl Iterator<Item = &'a Entry> {
    let class = Class::of(ctx, ty);
    entries
        .iter()
        .filter(move |entry| entry.key.as_type().is_some_and(|key| Class::of(ctx, key) == class))
}
