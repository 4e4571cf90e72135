//! Sorting an op's attributes into inherent and discardable ones.

use ir_attrs::{Attr, Context, Dictionary, Error, Name, NamedAttr, Result, Type};
use smallvec::{SmallVec, smallvec};

use super::info::SEGMENT_SIZES;
use super::view::AttrValue;
use super::{AttrForm, OpInfo, Presence};
use crate::{Op, OpState};

/// The name that the segment sizes had before MLIR 17, which MLIR still reads.
const OLD_SEGMENT_SIZES: &str = "operand_segment_sizes";

impl OpInfo {
    /// Whether the op declares anything to keep in `<{...}>`.
    pub(crate) fn has_properties(&self) -> bool {
        !self.def.attrs.is_empty() || self.has_segments()
    }

    /// The value of the first attribute in the op's row.
    pub(crate) fn first_attr(&self, op: Op<'_>) -> Option<Attr> {
        self.def.attrs.first().and(op.declared(0).attr)
    }

    /// The position in [`OpInfo::names`] of an attribute that moves out of `{...}`.
    pub(super) fn inherent_index(&self, ctx: &Context, name: Name) -> Option<usize> {
        let index = self.property_index(ctx, name)?;
        let form = self.def.attrs.get(index).map(|attr| attr.constraint.form());
        (!matches!(form, Some(AttrForm::UnitProperty))).then_some(index)
    }

    pub(crate) fn property_index(&self, ctx: &Context, name: Name) -> Option<usize> {
        let is_old_name =
            || self.has_segments() && name.as_bytes(ctx) == OLD_SEGMENT_SIZES.as_bytes();
        let index = self.names(ctx).iter().position(|&known| known == name);
        index.or_else(|| is_old_name().then_some(self.def.attrs.len()))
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

    pub(super) fn are_segment_sizes(&self, ctx: &Context, attr: Attr) -> bool {
        <&[i32]>::from_attr(ctx, attr).is_some_and(|sizes| sizes.len() == self.def.operands.len())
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
                    values[index] = self.are_segment_sizes(ctx, entry.value).then_some(entry.value);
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
        Ok((properties, if is_same { attributes } else { ctx.dictionary(&kept)? }))
    }

    fn fill_in(&self, ctx: &Context, values: &mut [Option<Attr>]) -> Result<()> {
        let defaults = &self.compiled(ctx)?.defaults;
        for ((attr, value), default) in self.def.attrs.iter().zip(&mut *values).zip(defaults) {
            if matches!(attr.presence, Presence::Stored(_)) {
                *value = value.or(*default);
            }
            if matches!(attr.constraint.form(), AttrForm::UnitProperty)
                && *value == Some(Attr::TRUE)
            {
                *value = Some(Attr::UNIT);
            }
        }
        let groups = self.def.operands.len();
        match values.get_mut(self.def.attrs.len()) {
            Some(Some(sizes)) if !self.are_segment_sizes(ctx, *sizes) => {
                let name = self.name();
                let message =
                    format!("`{name}` needs `{SEGMENT_SIZES}` to be {groups} `i32` values");
                return Err(Error::invalid(message));
            }
            Some(sizes @ None) => *sizes = Some(sizes_attr(ctx, &vec![0; groups])?),
            _ => {}
        }
        Ok(())
    }
}

/// Sizes as an `array<i32>`.
pub(super) fn sizes_attr(ctx: &Context, sizes: &[usize]) -> Result<Attr> {
    let sizes: Option<SmallVec<[i32; 8]>> =
        sizes.iter().map(|&size| size.try_into().ok()).collect();
    ctx.dense_array(Type::I32, &sizes.ok_or_else(|| Error::invalid("too many operands"))?)
}

impl OpState<'_> {
    /// Records how many operands each group holds, if the op keeps that in `operandSegmentSizes`.
    ///
    /// # Errors
    ///
    /// If a size does not fit an `i32`.
    pub fn set_operand_segments(&mut self, ctx: &Context, sizes: &[usize]) -> Result<()> {
        let info = self.info().filter(|info| info.has_segments());
        if let Some(&name) = info.and_then(|info| info.names(ctx).last()) {
            self.set_property(name, sizes_attr(ctx, sizes)?);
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
        let segments = names.last().copied().filter(|_| info.is_some_and(OpInfo::has_segments));
        move |name, _| {
            Some(name) == segments || slots.iter().any(|slot| names.get(slot.0) == Some(&name))
        }
    }
}
