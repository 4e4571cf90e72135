//! Checks the entries of one spec.

use ir_attrs::{Attr, Context, Result, Type};

use super::class::{Bucket, buckets};
use crate::{Endianness, Entry, Key, LayoutType, Property, Spec};

/// Checks that each entry of `spec` has a key of its own that can have a layout, and a value that fits it.
pub(crate) fn verify(ctx: &Context, spec: &dyn Spec) -> Result<()> {
    crate::attrs::verify_distinct(ctx, spec.entries())?;
    for Bucket { sample, entries, .. } in buckets(ctx, spec.entries()) {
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
