//! Checks a spec's entries, and merges those of nested specs.

use std::collections::hash_map::Entry as Slot;

use ir_attrs::{Attr, Context, Error, Name, Result, Type, TypeKind, TypeView};
use rustc_hash::FxHashMap;

use crate::{Endianness, Entry, Key, LayoutType, Property, Spec};

/// The types that share their entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Builtin(TypeKind),
    /// Each float format stands alone.
    Only(Type),
    Dialect(&'static str),
}

impl Class {
    fn of(ctx: &Context, ty: Type) -> Self {
        match ty.view(ctx) {
            TypeView::Float(_) => Self::Only(ty),
            TypeView::Dialect(name) => Self::Dialect(name),
            _ => Self::Builtin(ty.kind()),
        }
    }
}

/// Entries of one class, in order, with the first one's key.
#[derive(Clone, Debug)]
struct Bucket {
    class: Class,
    sample: Type,
    entries: Vec<Entry>,
}

fn buckets(ctx: &Context, spec: &dyn Spec) -> Vec<Bucket> {
    let mut buckets: Vec<Bucket> = Vec::new();
    for &entry in spec.entries() {
        let Key::Type(sample) = entry.key else { continue };
        let class = Class::of(ctx, sample);
        match buckets.iter_mut().find(|bucket| bucket.class == class) {
            Some(bucket) => bucket.entries.push(entry),
            None => buckets.push(Bucket { class, sample, entries: vec![entry] }),
        }
    }
    buckets
}

/// Checks that each entry of `spec` has a key of its own that can have a layout, and a value that fits it.
pub(crate) fn verify(ctx: &Context, spec: &dyn Spec) -> Result<()> {
    crate::attrs::verify_distinct(ctx, spec.entries())?;
    for Bucket { sample, entries, .. } in buckets(ctx, spec) {
        if sample == Type::INDEX {
            entries.iter().try_for_each(|entry| entry.unsigned(ctx).map(drop))?;
        } else if sample.is_number() {
            entries.iter().try_for_each(|entry| verify_number(ctx, entry))?;
        } else if let Some(own) = sample.interface::<dyn LayoutType>(ctx) {
            own.verify_entries(ctx, &entries)?;
        } else if let Some(entry) = entries.iter().find(|entry| !may_have_layout(ctx, entry.key)) {
            return Err(entry.error(ctx, "is for a type that takes no layout entries"));
        }
    }
    spec.entries().iter().try_for_each(|entry| verify_named(ctx, entry))
}

/// Whether `key` is an unknown type of a dialect that has types with a layout in MLIR.
fn may_have_layout(ctx: &Context, key: Key) -> bool {
    let unknown = key.as_type().and_then(|ty| ty.as_opaque(ctx));
    unknown.is_some_and(|ty| matches!(ty.dialect(), "llvm" | "ptr" | "test"))
}

fn verify_number(ctx: &Context, entry: &Entry) -> Result<()> {
    entry.alignments(ctx)?;
    let is_signless =
        entry.value.ty(ctx).is_some_and(|ty| ty.element_type_or_self(ctx) == Type::I64);
    if is_signless { Ok(()) } else { Err(entry.error(ctx, "must have signless elements")) }
}

fn verify_named(ctx: &Context, entry: &Entry) -> Result<()> {
    let Key::Name(name) = entry.key else { return Ok(()) };
    let name = name.as_bytes(ctx);
    let is_under = |prefix: &[u8]| name.len() > prefix.len() && name.starts_with(prefix);
    match Property::from_key(name) {
        Some(Property::Endianness) if endianness_of(ctx, entry.value).is_none() => {
            Err(entry.error(ctx, "must be \"big\" or \"little\""))
        }
        None if is_under(b"dlti.") || is_under(b"builtin.") => {
            Err(entry.error(ctx, "has a key that its dialect does not define"))
        }
        _ => Ok(()),
    }
}

pub(crate) fn endianness_of(ctx: &Context, value: Attr) -> Option<Endianness> {
    Endianness::from_name(value.as_string(ctx)?.as_bytes(ctx))
}

/// The entries in force within a chain of specs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Combined {
    buckets: Vec<Bucket>,
    named: FxHashMap<Name, Attr>,
    properties: [Option<Attr>; Property::COUNT],
}

impl Combined {
    /// Adds a spec that lies within all those so far.
    pub(crate) fn nest(&mut self, ctx: &Context, spec: &dyn Spec) -> Result<()> {
        for entry in spec.entries() {
            let Key::Name(name) = entry.key else { continue };
            if *self.named.entry(name).or_insert(entry.value) != entry.value {
                return Err(conflict(ctx, entry));
            }
            let is_key = |property| spec.key(property).as_bytes() == name.as_bytes(ctx);
            for (property, _) in Property::TABLE.into_iter().filter(|row| is_key(row.0)) {
                if *self.properties[property as usize].get_or_insert(entry.value) != entry.value {
                    return Err(conflict(ctx, entry));
                }
            }
        }
        for inner in buckets(ctx, spec) {
            match self.buckets.iter_mut().find(|outer| outer.class == inner.class) {
                Some(outer) => merge(ctx, &mut outer.entries, inner)?,
                None => self.buckets.push(inner),
            }
        }
        Ok(())
    }

    pub(crate) fn entries_for(&self, ctx: &Context, ty: Type) -> &[Entry] {
        let class = Class::of(ctx, ty);
        self.buckets
            .iter()
            .find(|bucket| bucket.class == class)
            .map_or(&[], |bucket| &bucket.entries)
    }

    pub(crate) fn named(&self, name: Name) -> Option<Attr> {
        self.named.get(&name).copied()
    }

    pub(crate) fn property(&self, property: Property) -> Option<Attr> {
        self.properties[property as usize]
    }
}

/// An inner entry replaces the outer one of the same key, if the type allows it.
fn merge(ctx: &Context, outer: &mut Vec<Entry>, inner: Bucket) -> Result<()> {
    let own = inner.sample.interface::<dyn LayoutType>(ctx);
    if own.is_some_and(|own| !own.are_compatible(ctx, outer, &inner.entries)) {
        let kind = Key::Type(inner.sample).describe(ctx);
        return Err(Error::invalid(format!(
            "the entries for {kind} and its like do not combine with those of an enclosing spec"
        )));
    }
    let mut places: FxHashMap<Key, usize> = outer.iter().map(|entry| entry.key).zip(0..).collect();
    for entry in inner.entries {
        match places.entry(entry.key) {
            Slot::Occupied(place) => outer[*place.get()] = entry,
            Slot::Vacant(place) => {
                place.insert(outer.len());
                outer.push(entry);
            }
        }
    }
    Ok(())
}

fn conflict(ctx: &Context, entry: &Entry) -> Error {
    entry.error(ctx, "does not combine with an enclosing spec, which gives another value")
}
