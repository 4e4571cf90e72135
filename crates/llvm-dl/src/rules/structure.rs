//! Where the fields of a struct lie.

use alloc::vec::Vec;

use super::{TypeLayout, too_large};
use crate::base::{Error, ErrorKind, Result, TypeSize};
use crate::datalayout::parts::Alignments;
use crate::{Align, DataLayout};

/// The place of one field. All three numbers are bytes, and are multiplied by `vscale` if the
/// struct is scalable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FieldLayout {
    /// From the start of the struct.
    pub offset: u64,
    /// What a store to the field may overwrite.
    pub store_size: u64,
    /// What is unused from there up to the next field, or to the end of the struct's allocation.
    pub padding: u64,
}

/// What placing a field depends on, in bytes. LLVM's rules and DLTI's differ only in these.
pub(crate) struct Field {
    pub(crate) size: u64,
    pub(crate) alloc_size: TypeSize,
    pub(crate) alignment: u64,
}

/// Fields one after another.
pub(crate) struct Placement {
    fields: Vec<FieldLayout>,
    /// The size, padded to `strictest`.
    pub(crate) bits: TypeSize,
    strictest: u64,
}

/// Puts each field at the next multiple of its alignment, and gives it its allocation size.
pub(crate) fn place_fields(fields: impl Iterator<Item = Result<Field>>) -> Result<Placement> {
    let (mut placed, mut end, mut strictest) = (Vec::new(), TypeSize::fixed(0), 1);
    for field in fields {
        let Field { size, alloc_size, alignment } = field?;
        if placed.is_empty() {
            end = alloc_size.with_minimum(0);
        } else if alloc_size.is_scalable() != end.is_scalable() {
            let message = "a struct with both scalable and fixed fields has no layout";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let offset = end.checked_align_to(alignment).ok_or_else(too_large)?;
        placed.push(FieldLayout { offset: offset.minimum(), store_size: size, padding: 0 });
        end = offset.checked_add(alloc_size).ok_or_else(too_large)?;
        strictest = strictest.max(alignment);
    }
    let bits = end.checked_align_to(strictest).and_then(|bytes| bytes.checked_mul(8));
    Ok(Placement { fields: placed, bits: bits.ok_or_else(too_large)?, strictest })
}

impl Placement {
    /// The fields of a struct that is allocated `total` bytes.
    pub(crate) fn into_fields(mut self, total: u64) -> Vec<FieldLayout> {
        let mut end = total;
        for field in self.fields.iter_mut().rev() {
            field.padding = end.saturating_sub(field.offset).saturating_sub(field.store_size);
            end = field.offset;
        }
        self.fields
    }
}

/// The layout of a struct and of its fields.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructLayout {
    layout: TypeLayout,
    fields: Vec<FieldLayout>,
}

impl StructLayout {
    /// The size and alignment of the whole.
    pub fn layout(&self) -> TypeLayout {
        self.layout
    }

    /// Each field's place and padding.
    pub fn fields(&self) -> &[FieldLayout] {
        &self.fields
    }

    /// Each field's offset in bytes.
    #[doc(alias = "getMemberOffsets", alias = "getElementOffset")]
    pub fn offsets(&self) -> Vec<u64> {
        self.fields.iter().map(|field| field.offset).collect()
    }
}

impl DataLayout {
    /// Lays out a struct in which each field is aligned. Its fields are all scalable, or none is.
    #[doc(alias = "getStructLayout")]
    pub fn structure(&self, fields: &[TypeLayout]) -> Result<StructLayout> {
        self.lay_out_fields(fields, false)
    }

    /// Lays out a struct in which no field is aligned. Each still takes its allocation size.
    pub fn packed_structure(&self, fields: &[TypeLayout]) -> Result<StructLayout> {
        self.lay_out_fields(fields, true)
    }

    pub(crate) fn lay_out_fields(
        &self,
        fields: &[TypeLayout],
        packed: bool,
    ) -> Result<StructLayout> {
        let placement = place_fields(fields.iter().map(|field| {
            let alignment = if packed { 1 } else { field.align.abi.bytes() };
            Ok(Field {
                size: field.store_size().minimum(),
                alloc_size: field.alloc_size(),
                alignment,
            })
        }))?;
        let (strictest, least) =
            (Align::covering(placement.strictest * 8), self.aggregate_alignments());
        let align = Alignments {
            abi: if packed { Align::ONE } else { strictest.max(least.abi) },
            preferred: strictest.max(least.preferred),
        };
        let layout = TypeLayout::checked(Some(placement.bits), align)?;
        Ok(StructLayout { layout, fields: placement.into_fields(layout.alloc_size().minimum()) })
    }
}
