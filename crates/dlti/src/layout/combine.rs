//! Merges the entries of nested specs.

use std::collections::hash_map::Entry as Slot;

use ir_attrs::{Attr, Context, Error, Name, Result, Type};
use rustc_hash::FxHashMap;

use super::class::{Bucket, Class, buckets};
use crate::{Entry, Key, LayoutType, Property, Spec};

/// The entries in force within a chain of specs. Stepping into a spec, and out of it again, costs
/// as much as that spec is long, however long the enclosing ones are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Combined {
    buckets: Vec<Bucket>,
    /// Where each type key stands in its bucket.
    places: FxHashMap<Key, usize>,
    named: FxHashMap<Name, Attr>,
    properties: [Option<Attr>; Property::COUNT],
    changes: Vec<Change>,
}

/// One step of [`Combined::nest`], with what it takes to undo it.
#[derive(Clone, Copy, Debug)]
enum Change {
    Named(Name),
    Property(Property),
    Bucket,
    Pushed { bucket: usize },
    Replaced { bucket: usize, place: usize, old: Entry },
}

/// A state that [`Combined::unnest`] can go back to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark(usize);

impl Combined {
    /// Adds a spec that lies within all those so far.
    pub(crate) fn nest(&mut self, ctx: &Context, spec: &dyn Spec) -> Result<()> {
        for entry in spec.entries() {
            let Key::Name(name) = entry.key else { continue };
            let in_force = self.named.entry(name).or_insert_with(|| {
                self.changes.push(Change::Named(name));
                entry.value
            });
            agree(ctx, *in_force, entry)?;
            let is_key = |property| spec.key(property).as_bytes() == name.as_bytes(ctx);
            for (property, _) in Property::TABLE.into_iter().filter(|row| is_key(row.0)) {
                let in_force = self.properties[property as usize].get_or_insert_with(|| {
                    self.changes.push(Change::Property(property));
                    entry.value
                });
                agree(ctx, *in_force, entry)?;
            }
        }
        buckets(ctx, spec.entries()).into_iter().try_for_each(|inner| self.merge(ctx, inner))
    }

    /// An inner entry replaces the outer one of the same key, if the type allows it.
    fn merge(&mut self, ctx: &Context, inner: Bucket) -> Result<()> {
        let bucket = match self.buckets.iter().position(|outer| outer.class == inner.class) {
            Some(bucket) => {
                self.check_compatible(ctx, &self.buckets[bucket].entries, &inner)?;
                bucket
            }
            None => {
                self.changes.push(Change::Bucket);
                self.buckets.push(Bucket { entries: Vec::new(), ..inner });
                self.buckets.len() - 1
            }
        };
        let entries = &mut self.buckets[bucket].entries;
        for entry in inner.entries {
            self.changes.push(match self.places.entry(entry.key) {
                Slot::Occupied(slot) => {
                    let place = *slot.get();
                    let old = std::mem::replace(&mut entries[place], entry);
                    Change::Replaced { bucket, place, old }
                }
                Slot::Vacant(slot) => {
                    slot.insert(entries.len());
                    entries.push(entry);
                    Change::Pushed { bucket }
                }
            });
        }
        Ok(())
    }

    fn check_compatible(&self, ctx: &Context, outer: &[Entry], inner: &Bucket) -> Result<()> {
        let Some(own) = inner.sample.interface::<dyn LayoutType>(ctx) else { return Ok(()) };
        let is_compatible = match own.related_keys(ctx, &inner.entries) {
            None => own.are_compatible(ctx, outer, &inner.entries),
            Some(keys) => {
                let in_force = |&key: &Type| {
                    let entry = outer.get(*self.places.get(&key.into())?)?;
                    (entry.key == key.into()).then_some(*entry)
                };
                let related: Vec<Entry> = keys.iter().filter_map(in_force).collect();
                own.are_compatible(ctx, &related, &inner.entries)
            }
        };
        if is_compatible {
            return Ok(());
        }
        let kind = Key::Type(inner.sample).describe(ctx);
        Err(Error::invalid(format!(
            "the entries for {kind} and its like do not combine with those of an enclosing spec"
        )))
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.changes.len())
    }

    /// Takes out the specs that were added since `mark`.
    pub(crate) fn unnest(&mut self, mark: Mark) {
        for change in self.changes.drain(mark.0..).rev() {
            match change {
                Change::Named(name) => drop(self.named.remove(&name)),
                Change::Property(property) => self.properties[property as usize] = None,
                Change::Bucket => drop(self.buckets.pop()),
                Change::Pushed { bucket } => {
                    if let Some(entry) = self.buckets[bucket].entries.pop() {
                        self.places.remove(&entry.key);
                    }
                }
                Change::Replaced { bucket, place, old } => {
                    self.buckets[bucket].entries[place] = old
                }
            }
        }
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

fn agree(ctx: &Context, in_force: Attr, entry: &Entry) -> Result<()> {
    if in_force == entry.value {
        return Ok(());
    }
    Err(entry.error(ctx, "does not combine with an enclosing spec, which gives another value"))
}
