//! The layout of `!llvm.struct` by DLTI's rules.
//!
//! The entry for `!llvm.struct<()>` gives the least ABI and preferred alignment of all structs.

use dlti::{Alignment, DataLayout, Entry, LayoutType, TypeSize};
use ir_attrs::{Context, Result, Type};

use super::StructType;
use crate::FieldLayout;
use crate::rules::{Field, Placement, place_fields};

/// Where the fields of `ty` lie by DLTI's rules, or `None` if it is not an `!llvm.struct`.
///
/// For LLVM's own rules, see [`DataLayout::struct_layout_of`](crate::DataLayout::struct_layout_of).
pub fn field_layouts(layout: &DataLayout<'_>, ty: Type) -> Result<Option<Vec<FieldLayout>>> {
    let Some(structure) = ty.downcast::<StructType>(layout.context()) else { return Ok(None) };
    let total = layout.alloc_size(ty)?.minimum();
    Ok(Some(structure.place(layout)?.into_fields(total)))
}

/// Whether what is aligned to `old` is also aligned to `new`.
pub(super) fn is_relaxation(old: u64, new: u64) -> bool {
    old.max(1).is_multiple_of(new.max(1))
}

impl StructType {
    /// As in MLIR, an opaque struct counts as empty.
    fn place(&self, layout: &DataLayout<'_>) -> Result<Placement> {
        let field = |&ty| {
            let alignment = if self.is_packed() { 1 } else { layout.abi_alignment(ty)?.bytes() };
            Ok(Field {
                size: layout.size(ty)?.minimum(),
                alloc_size: layout.alloc_size(ty)?,
                alignment,
            })
        };
        place_fields(self.fields().into_iter().flatten().map(field))
    }

    /// `which` is 0 for the ABI alignment, and 1 for the preferred one.
    fn alignment(
        &self,
        layout: &DataLayout<'_>,
        entries: &[Entry],
        which: usize,
    ) -> Result<Alignment> {
        let least = entries.first().map(|entry| entry.alignments(layout.context())).transpose()?;
        let least = least.map_or(Alignment::ONE, |both| both[which].max(Alignment::ONE));
        let mut fields = self.fields().into_iter().flatten();
        fields.try_fold(least, |strictest, &ty| Ok(strictest.max(layout.abi_alignment(ty)?)))
    }
}

impl LayoutType for StructType {
    fn size_in_bits(&self, layout: &DataLayout<'_>, _: &[Entry]) -> Result<TypeSize> {
        Ok(self.place(layout)?.bits)
    }

    fn abi_alignment(&self, layout: &DataLayout<'_>, entries: &[Entry]) -> Result<Alignment> {
        if self.is_packed() { Ok(Alignment::ONE) } else { self.alignment(layout, entries, 0) }
    }

    fn preferred_alignment(
        &self,
        layout: &DataLayout<'_>,
        entries: &[Entry],
    ) -> Result<Option<Alignment>> {
        self.alignment(layout, entries, 1).map(Some)
    }

    fn verify_entries(&self, ctx: &Context, entries: &[Entry]) -> Result<()> {
        entries.iter().try_for_each(|entry| {
            let key = entry.key.as_type().and_then(|ty| ty.downcast::<Self>(ctx));
            if !key.is_some_and(|key| key.name().is_none() && key.fields() == Some(&[])) {
                return Err(
                    entry.error(ctx, "is for one struct, but only `!llvm.struct<()>` has an entry")
                );
            }
            entry.alignments(ctx).map(drop)
        })
    }

    fn are_compatible(&self, ctx: &Context, outer: &[Entry], inner: &[Entry]) -> bool {
        let abi = |entry: &Entry| entry.alignments(ctx).ok().map(|[abi, _]| abi.bits().max(8));
        let old = outer.first().and_then(abi);
        old.is_none_or(|old| inner.iter().filter_map(abi).all(|new| is_relaxation(old, new)))
    }
}
