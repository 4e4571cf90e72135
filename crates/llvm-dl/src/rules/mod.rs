//! LLVM's rules for sizes, alignments and offsets.
//!
//! Layouts compose from the inside out, so a caller with types of its own needs no context.

#[cfg(feature = "attrs")]
mod ir_types;
mod structure;

#[cfg(feature = "attrs")]
pub(crate) use self::structure::{Field, Placement, place_fields};
pub use self::structure::{FieldLayout, StructLayout};
use crate::base::{Error, ErrorKind, Result, TypeSize};
use crate::datalayout::parts::{Alignments, Family};
use crate::{AddressSpace, Align, DataLayout};

/// The size and alignment of a type on one target. Every size fits a `u64` when counted in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeLayout {
    bits: TypeSize,
    align: Alignments,
}

impl TypeLayout {
    /// `bits` is `None` if working it out overflowed.
    fn checked(bits: Option<TypeSize>, align: Alignments) -> Result<Self> {
        let fits = |bits: &TypeSize| bits.checked_align_to(align.abi.bits()).is_some();
        bits.filter(fits).map(|bits| Self { bits, align }).ok_or_else(too_large)
    }

    /// The bits that hold a value: 36 for `i36`.
    #[doc(alias = "getTypeSizeInBits")]
    pub fn size_in_bits(self) -> TypeSize {
        self.bits
    }

    /// The bytes that a store may overwrite: 5 for `i36`.
    #[doc(alias = "getTypeStoreSize")]
    pub fn store_size(self) -> TypeSize {
        self.bits.bits_to_bytes()
    }

    /// The bytes from one value to the next in an array, as C's `sizeof` counts: 8 for `i36`.
    #[doc(alias = "getTypeAllocSize")]
    pub fn alloc_size(self) -> TypeSize {
        let bytes = self.store_size();
        bytes.with_minimum(bytes.minimum().next_multiple_of(self.align.abi.bytes()))
    }

    /// The alignment that the ABI demands.
    #[doc(alias = "getABITypeAlign")]
    pub fn abi_alignment(self) -> Align {
        self.align.abi
    }

    /// The alignment to use where there is a choice, as for a variable.
    #[doc(alias = "getPrefTypeAlign")]
    pub fn preferred_alignment(self) -> Align {
        self.align.preferred
    }
}

#[cold]
pub(crate) fn too_large() -> Error {
    Error::new(ErrorKind::Overflow, "the size in bits does not fit 64 bits")
}

impl DataLayout {
    fn scalar(&self, family: Family, width: u32) -> TypeLayout {
        TypeLayout {
            bits: TypeSize::fixed(width.into()),
            align: self.alignments(family, width.into()),
        }
    }

    /// The layout of an integer of `width` bits.
    pub fn integer(&self, width: u32) -> TypeLayout {
        self.scalar(Family::Integer, width)
    }

    /// The layout of a float of `width` bits: 16, 32, 64, 80 or 128 for LLVM's own.
    pub fn float(&self, width: u32) -> TypeLayout {
        self.scalar(Family::Float, width)
    }

    /// The layout of a pointer into an address space.
    pub fn pointer(&self, space: impl Into<AddressSpace>) -> TypeLayout {
        let spec = self.pointer_spec(space);
        TypeLayout { bits: TypeSize::fixed(spec.width.into()), align: spec.align }
    }

    /// The layout of `count` values in a vector, where they have no padding between them.
    pub fn vector(&self, element: TypeLayout, count: u64) -> Result<TypeLayout> {
        self.vector_of(element, TypeSize::fixed(count))
    }

    /// The layout of a vector of `vscale` times `count` values.
    pub fn scalable_vector(&self, element: TypeLayout, count: u64) -> Result<TypeLayout> {
        self.vector_of(element, TypeSize::scalable(count))
    }

    fn vector_of(&self, element: TypeLayout, count: TypeSize) -> Result<TypeLayout> {
        let width = element.bits.as_fixed().ok_or_else(|| {
            Error::new(ErrorKind::Unsupported, "the elements of a vector cannot be scalable")
        })?;
        let bits = count.checked_mul(width).ok_or_else(too_large)?;
        TypeLayout::checked(Some(bits), self.alignments(Family::Vector, bits.minimum()))
    }

    /// The layout of an array of `count` values.
    pub fn array(&self, element: TypeLayout, count: u64) -> Result<TypeLayout> {
        let bytes = element.alloc_size().checked_mul(count);
        TypeLayout::checked(bytes.and_then(|bytes| bytes.checked_mul(8)), element.align)
    }
}
