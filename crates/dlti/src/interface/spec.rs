//! A list of entries, and the keys under which it keeps the target's properties.

use crate::Entry;

/// A fact about a target that belongs to no type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    /// `"big"` or `"little"`.
    #[doc(alias = "kDataLayoutEndiannessKey")]
    Endianness,
    /// The memory space of anything that names none.
    #[doc(alias = "kDataLayoutDefaultMemorySpaceKey")]
    DefaultMemorySpace,
    /// The memory space of stack allocations.
    #[doc(alias = "kDataLayoutAllocaMemorySpaceKey")]
    AllocaMemorySpace,
    /// The memory space of functions.
    #[doc(alias = "kDataLayoutProgramMemorySpaceKey")]
    ProgramMemorySpace,
    /// The memory space of global variables.
    #[doc(alias = "kDataLayoutGlobalMemorySpaceKey")]
    GlobalMemorySpace,
    /// The natural alignment of the stack, in bits.
    #[doc(alias = "kDataLayoutStackAlignmentKey")]
    StackAlignment,
    /// How symbols are spelled.
    #[doc(alias = "kDataLayoutManglingModeKey")]
    ManglingMode,
    /// A [`FunctionPointerAlignment`](crate::FunctionPointerAlignment).
    #[doc(alias = "kDataLayoutFunctionPointerAlignmentKey")]
    FunctionPointerAlignment,
    /// The integer widths that the processor handles natively.
    #[doc(alias = "kDataLayoutLegalIntWidthsKey")]
    LegalIntWidths,
}

impl Property {
    pub(crate) const COUNT: usize = 9;

    pub(crate) const TABLE: [(Self, &str); Self::COUNT] = [
        (Self::Endianness, "dlti.endianness"),
        (Self::DefaultMemorySpace, "dlti.default_memory_space"),
        (Self::AllocaMemorySpace, "dlti.alloca_memory_space"),
        (Self::ProgramMemorySpace, "dlti.program_memory_space"),
        (Self::GlobalMemorySpace, "dlti.global_memory_space"),
        (Self::StackAlignment, "dlti.stack_alignment"),
        (Self::ManglingMode, "dlti.mangling_mode"),
        (Self::FunctionPointerAlignment, "dlti.function_pointer_alignment"),
        (Self::LegalIntWidths, "dlti.legal_int_widths"),
    ];

    /// The key that `#dlti.dl_spec` uses.
    pub const fn key(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    /// The property that `#dlti.dl_spec` keeps under `key`.
    pub fn from_key(key: impl AsRef<[u8]>) -> Option<Self> {
        let key = key.as_ref();
        Self::TABLE.iter().find(|row| row.1.as_bytes() == key).map(|row| row.0)
    }
}

/// Entries that describe a target. [`LayoutSpec`](crate::LayoutSpec) is the usual one.
///
/// An attribute of another dialect serves as an op's spec once it is registered with
/// `ctx.register_interface::<T, dyn Spec>(|spec| spec)`.
#[doc(alias = "DataLayoutSpecInterface")]
pub trait Spec {
    /// The entries, each with a key of its own.
    #[doc(alias = "getEntries")]
    fn entries(&self) -> &[Entry];

    /// The key under which this spec keeps `property`.
    #[doc(alias = "getAllocaMemorySpaceIdentifier")]
    fn key(&self, property: Property) -> &str {
        property.key()
    }
}
