//! Sorting an op's attributes into inherent and discardable ones.

use ir_attrs::{Attr, Context, Dictionary, Error, Name, NamedAttr, Result};
use smallvec::{SmallVec, smallvec};

use super::segments::sizes_attr;
use super::{OpInfo, Presence, native};
use crate::Op;

impl OpInfo {
    /// Whether the op declares anything to keep in `<{...}>`.
    #[inline]
    pub(crate) fn has_properties(&self) -> bool {
        !self.def.attrs.is_empty() || self.has_segments() || self.result_segments().is_some()
    }

    /// The value of the first attribute in the op's row.
    pub(crate) fn first_attr(&self, op: Op<'_>) -> Option<Attr> {
        self.def.attrs.first().and(op.declared(0).attr)
    }

    /// The position in [`OpInfo::names`] of an attribute that moves out of `{...}`.
    pub(super) fn inherent_index(&self, ctx: &Context, name: Name) -> Option<usize> {
        let index = self.property_index(ctx, name)?;
        self.def.attrs.get(index).is_none_or(|attr| !attr.is_native).then_some(index)
    }

    pub(crate) fn property_index(&self, ctx: &Context, name: Name) -> Option<usize> {
        let index = self.names(ctx).iter().position(|&known| known == name);
        let by_old_name =
            || self.segments().find(|it| it.old_name.as_bytes() == name.as_bytes(ctx));
        index.or_else(|| by_old_name().map(|segments| segments.index))
    }

    /// The entries of `properties` that the op's row does not describe.
    pub(crate) fn unknown_properties<'a>(
        &'a self,
        ctx: &'a Context,
        properties: Dictionary,
    ) -> impl Iterator<Item = &'a NamedAttr> {
        let entries = properties.entries(ctx).iter();
        entries.filter(move |entry| self.property_index(ctx, entry.name).is_none())
    }

    /// Whether `properties` has exactly those of the row, of which none is native or holds sizes.
    #[inline]
    pub(crate) fn are_complete(&self, ctx: &Context, properties: Dictionary) -> bool {
        let (names, entries) = (self.names(ctx), properties.entries(ctx));
        entries.len() == self.def.attrs.len()
            && entries.len() == names.len()
            && self.def.attrs.iter().all(|attr| !attr.is_native)
            && entries.iter().all(|entry| names.contains(&entry.name))
    }

    /// The properties and discardable attributes that an op made with the given ones has.
    ///
    /// Inherent attributes move out of `attributes`, where `properties` does not already give
    /// them. Defaults are filled in. The caller sees to [`OpInfo::unknown_properties`].
    pub(crate) fn normalize(
        &self,
        ctx: &Context,
        properties: Dictionary,
        attributes: Dictionary,
    ) -> Result<(Dictionary, Dictionary)> {
        let names = self.names(ctx);
        let mut values: SmallVec<[Option<Attr>; 8]> = smallvec![None; names.len()];
        let mut kept: SmallVec<[NamedAttr; 4]> = SmallVec::new();
        for &entry in attributes.entries(ctx) {
            match self.inherent_index(ctx, entry.name) {
                None => kept.push(entry),
                Some(index) if index < self.def.attrs.len() => values[index] = Some(entry.value),
                Some(index) => {
                    values[index] =
                        self.are_segment_sizes(ctx, index, entry.value).then_some(entry.value);
                }
            }
        }
        // In reverse, so that the present name of the segment sizes wins over the old one.
        for entry in properties.entries(ctx).iter().rev() {
            if let Some(index) = self.property_index(ctx, entry.name) {
                values[index] = Some(entry.value);
            }
        }
        self.fill_in(ctx, &mut values)?;
        let present = names.iter().zip(&values);
        let present = present.filter_map(|(&name, &value)| Some(NamedAttr { name, value: value? }));
        let present: SmallVec<[NamedAttr; 8]> = present.collect();
        let given = properties.entries(ctx);
        let is_same =
            present.len() == given.len() && present.iter().all(|entry| given.contains(entry));
        let properties = if is_same { properties } else { ctx.dictionary(&present)? };
        let is_same = kept.len() == attributes.entries(ctx).len();
        let attributes = if is_same { attributes } else { ctx.dictionary(&kept)? };
        Ok((properties, self.with_derived(ctx, properties, attributes)?))
    }

    fn fill_in(&self, ctx: &Context, values: &mut [Option<Attr>]) -> Result<()> {
        let defaults = &self.compiled(ctx)?.defaults;
        for ((attr, value), default) in self.def.attrs.iter().zip(&mut *values).zip(defaults) {
            if matches!(attr.presence, Presence::Stored(_)) {
                *value = value.or(*default);
            }
            if attr.is_native {
                *value = native::stored(ctx, attr, *value)?;
            }
        }
        for segments in self.segments() {
            let (index, groups) = (segments.index, segments.groups.len());
            match values[index] {
                None => values[index] = Some(sizes_attr(ctx, &vec![0; groups])?),
                Some(sizes) if self.are_segment_sizes(ctx, index, sizes) => {}
                Some(_) => {
                    let (op, name) = (self.name(), segments.name);
                    let message = format!("`{op}` needs `{name}` to be {groups} `i32` values");
                    return Err(Error::invalid(message));
                }
            }
        }
        Ok(())
    }
}

/// Names one inherent attribute of an op, whatever the type of its value: see [`Op::elide`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttrSlot(pub(super) usize);

impl<'m> Op<'m> {
    /// The filter for [`OpPrinter::attr_dict`](crate::OpPrinter::attr_dict) that leaves out the
    /// segment sizes, and the attributes that a print hook has already written.
    pub fn elide<'a>(self, slots: &'a [AttrSlot]) -> impl Fn(Name, Attr) -> bool + use<'a, 'm> {
        let info = self.info();
        let names = info.map_or(&[][..], |info| info.names(self.context()));
        let segments = info.map_or(names, |info| &names[info.def.attrs.len()..]);
        move |name, _| {
            segments.contains(&name) || slots.iter().any(|slot| names.get(slot.0) == Some(&name))
        }
    }
}
