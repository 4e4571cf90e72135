//! What a [`Scope`](crate::Scope) answers unless it overrides a method.
//!
//! The answers are MLIR's, which assume no target. Those for a type of another dialect come from
//! its [`LayoutType`].

use ir_attrs::{Error, ErrorKind, Result, Signedness, Type, TypeView, VectorType};

use crate::{Alignment, DataLayout, Entry, Key, LayoutType, TypeSize};

/// The bits that hold a value.
///
/// A vector's elements take whole bytes, and its last dimension is rounded up to a power of two.
/// The parts of a complex number are padded apart.
#[doc(alias = "getDefaultTypeSizeInBits")]
pub fn size_in_bits(layout: &DataLayout<'_>, ty: Type, entries: &[Entry]) -> Result<TypeSize> {
    if let Some(width) = ty.bit_width() {
        return Ok(TypeSize::fixed(width.into()));
    }
    let size = match ty.view(layout.context()) {
        TypeView::Index => return layout.size_in_bits(index_as_integer(layout, entries)?),
        TypeView::Vector(vector) => vector_bits(vector, layout.size(vector.element_type())?),
        TypeView::Complex(part) => {
            let (bits, align) = (layout.size_in_bits(part)?, complex_alignment(layout, part)?);
            let first = bits.checked_align_to(align.bytes() * 8);
            first.and_then(|first| first.checked_add(bits))
        }
        _ => return own_layout(layout, ty)?.size_in_bits(layout, entries),
    };
    size.ok_or_else(|| too_large(layout, ty))
}

/// The alignment that the ABI demands.
///
/// An integer takes the narrowest entry that is at least as wide, or else the widest. With no
/// entry, a number or vector is aligned to its size rounded up to a power of two, except that
/// integers of 64 bits or more are aligned to 4 bytes.
#[doc(alias = "getDefaultABIAlignment")]
pub fn abi_alignment(layout: &DataLayout<'_>, ty: Type, entries: &[Entry]) -> Result<Alignment> {
    if let Some([abi, _]) = given_alignments(layout, ty, entries)? {
        return Ok(abi);
    }
    match ty.view(layout.context()) {
        TypeView::Integer(integer) if integer.width() >= 64 => Ok(Alignment::from_bytes(4)),
        TypeView::Integer(integer) => Ok(power_of_two(integer.width().div_ceil(8).into())),
        TypeView::Float(_) | TypeView::Vector(_) => Ok(power_of_two(layout.size(ty)?.minimum())),
        TypeView::Index => layout.abi_alignment(index_as_integer(layout, entries)?),
        TypeView::Complex(part) => layout.abi_alignment(part),
        _ => own_layout(layout, ty)?.abi_alignment(layout, entries),
    }
}

/// The alignment to use where there is a choice.
#[doc(alias = "getDefaultPreferredAlignment")]
pub fn preferred_alignment(
    layout: &DataLayout<'_>,
    ty: Type,
    entries: &[Entry],
) -> Result<Alignment> {
    if let Some([_, preferred]) = given_alignments(layout, ty, entries)? {
        return Ok(preferred);
    }
    match ty.view(layout.context()) {
        TypeView::Integer(_) => Ok(power_of_two(layout.size(ty)?.minimum())),
        TypeView::Float(_) | TypeView::Vector(_) => layout.abi_alignment(ty),
        TypeView::Index => layout.preferred_alignment(index_as_integer(layout, entries)?),
        TypeView::Complex(part) => complex_alignment(layout, part),
        _ => match own_layout(layout, ty)?.preferred_alignment(layout, entries)? {
            Some(alignment) => Ok(alignment),
            None => layout.abi_alignment(ty),
        },
    }
}

/// The width of `index`, which is 64 with no entry, or what a type says of its own indices.
#[doc(alias = "getDefaultIndexBitwidth")]
pub fn index_width(layout: &DataLayout<'_>, ty: Type, entries: &[Entry]) -> Result<Option<u64>> {
    match ty.interface::<dyn LayoutType>(layout.context()) {
        Some(own) => own.index_width(layout, entries),
        None if ty == Type::INDEX => given_index_width(layout, entries).map(Some),
        None => Ok(None),
    }
}

fn given_index_width(layout: &DataLayout<'_>, entries: &[Entry]) -> Result<u64> {
    entries.first().map_or(Ok(64), |entry| entry.unsigned(layout.context()))
}

fn index_as_integer(layout: &DataLayout<'_>, entries: &[Entry]) -> Result<Type> {
    let width = given_index_width(layout, entries)?;
    Type::integer(u32::try_from(width).unwrap_or(u32::MAX), Signedness::Signless).map_err(|error| {
        Error::invalid(format!("the entry for `index` gives {width} bits, but {}", error.message()))
    })
}

/// The ABI and preferred alignment of the entry that governs an integer or float.
fn given_alignments(
    layout: &DataLayout<'_>,
    ty: Type,
    entries: &[Entry],
) -> Result<Option<[Alignment; 2]>> {
    let Some(width) = ty.bit_width() else { return Ok(None) };
    let distance = |entry: &&Entry| {
        let other = entry.key.as_type().and_then(Type::bit_width).unwrap_or_default();
        (other < width, other.abs_diff(width))
    };
    entries.iter().min_by_key(distance).map(|entry| entry.alignments(layout.context())).transpose()
}

/// MLIR takes the part's preferred alignment as if it had no entry. That is kept, but is never
/// less than the part needs.
fn complex_alignment(layout: &DataLayout<'_>, part: Type) -> Result<Alignment> {
    Ok(preferred_alignment(layout, part, &[])?.max(layout.abi_alignment(part)?))
}

fn vector_bits(vector: &VectorType, element_bytes: TypeSize) -> Option<TypeSize> {
    let mut dims = vector.shape().iter().rev().map(|dim| dim.to_raw().unsigned_abs());
    let row = dims.next().unwrap_or(1).checked_next_power_of_two()?;
    let bits = dims.chain([element_bytes.as_fixed()?, 8]).try_fold(row, u64::checked_mul)?;
    Some(if vector.is_scalable() { TypeSize::scalable(bits) } else { TypeSize::fixed(bits) })
}

/// As in MLIR, nothing stays nothing.
fn power_of_two(bytes: u64) -> Alignment {
    let rounded = bytes.checked_next_power_of_two().unwrap_or(u64::MAX);
    Alignment::from_bytes(if bytes == 0 { 0 } else { rounded })
}

fn own_layout<'a>(layout: &DataLayout<'a>, ty: Type) -> Result<&'a dyn LayoutType> {
    ty.interface::<dyn LayoutType>(layout.context()).ok_or_else(|| {
        let ty = Key::Type(ty).describe(layout.context());
        Error::new(ErrorKind::Unsupported, format!("{ty} has no data layout"))
    })
}

pub(crate) fn too_large(layout: &DataLayout<'_>, ty: Type) -> Error {
    let ty = Key::Type(ty).describe(layout.context());
    Error::new(ErrorKind::Overflow, format!("the size of {ty} in bits does not fit 64 bits"))
}
