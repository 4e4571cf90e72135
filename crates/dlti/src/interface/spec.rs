//! A list of entries, and the keys under which it keeps the target's properties.

use std::fmt;

use crate::Entry;

/// A fact about a target that belongs to no type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    /// `"big"` or `"little"`.
    Endianness,
    /// The memory space of anything that names none.
    DefaultMemorySpace,
    /// The memory space of stack allocations.
    AllocaMemorySpace,
    /// The memory space of functions.
    ProgramMemorySpace,
    /// The memory space of global variables.
    GlobalMemorySpace,
    /// The natural alignment of the stack, in bits.
    StackAlignment,
    /// How symbols are spelled.
    ManglingMode,
    /// A [`FunctionPointerAlignment`](crate::FunctionPointerAlignment).
    FunctionPointerAlignment,
    /// The integer widths that the processor handles natively.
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

/// The order of a value's bytes in memory. It displays as `little` or `big`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Endianness {
    /// The low byte comes first.
    Little,
    /// The high byte comes first.
    Big,
}

impl Endianness {
    /// Reads `little` or `big`.
    pub fn from_name(name: impl AsRef<[u8]>) -> Option<Self> {
        let name = name.as_ref();
        [Self::Little, Self::Big].into_iter().find(|order| order.name().as_bytes() == name)
    }

    /// `little` or `big`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Little => "little",
            Self::Big => "big",
        }
    }
}

impl fmt::Display for Endianness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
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
