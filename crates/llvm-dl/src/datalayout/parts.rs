//! The values that a datalayout string sets.

use core::fmt;

/// An alignment: a number of bytes that is a power of two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align {
    log2: u8,
}

impl Align {
    /// One byte.
    pub const ONE: Self = Self { log2: 0 };

    /// `None` unless `bytes` is a power of two whose bits can be counted in a `u64`.
    pub const fn from_bytes(bytes: u64) -> Option<Self> {
        if bytes.is_power_of_two() && bytes <= 1 << 60 {
            Some(Self { log2: bytes.trailing_zeros() as u8 })
        } else {
            None
        }
    }

    /// The smallest alignment that is at least as many bits.
    pub(crate) const fn covering(bits: u64) -> Self {
        let log2 = bits.div_ceil(8).next_power_of_two().trailing_zeros() as u8;
        Self { log2: if log2 > 60 { 60 } else { log2 } }
    }

    /// The alignment in bytes.
    #[doc(alias = "value")]
    pub const fn bytes(self) -> u64 {
        1 << self.log2
    }

    /// The alignment in bits, as a datalayout string has it.
    pub const fn bits(self) -> u64 {
        8 << self.log2
    }
}

#[cfg(feature = "attrs")]
impl From<Align> for dlti::Alignment {
    fn from(align: Align) -> Self {
        Self::from_bits(align.bits())
    }
}

impl fmt::Debug for Align {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Align({})", self.bytes())
    }
}

/// The number of an address space. Functions that take one also take a plain `u32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AddressSpace(u32);

impl AddressSpace {
    /// The space of this number.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// The number.
    pub const fn get(self) -> u32 {
        self.0
    }
}

impl From<u32> for AddressSpace {
    fn from(number: u32) -> Self {
        Self(number)
    }
}

impl From<AddressSpace> for u32 {
    fn from(space: AddressSpace) -> Self {
        space.0
    }
}

impl PartialEq<u32> for AddressSpace {
    fn eq(&self, number: &u32) -> bool {
        self.0 == *number
    }
}

impl fmt::Display for AddressSpace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The two alignments of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Alignments {
    pub(crate) abi: Align,
    pub(crate) preferred: Align,
}

impl Alignments {
    pub(crate) const fn both(align: Align) -> Self {
        Self { abi: align, preferred: align }
    }

    pub(crate) const fn of_bits(abi: u64, preferred: u64) -> Self {
        Self { abi: Align::covering(abi), preferred: Align::covering(preferred) }
    }
}

/// The families of types whose alignment is given by width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Integer,
    Float,
    Vector,
}

impl Family {
    pub(crate) const ALL: [Self; 3] = [Self::Integer, Self::Float, Self::Vector];

    pub(crate) fn letter(self) -> char {
        ['i', 'f', 'v'][self as usize]
    }

    /// What LLVM assumes, sorted by width.
    pub(crate) fn defaults(self) -> &'static [(u32, Alignments)] {
        const fn natural(bits: u32) -> (u32, Alignments) {
            (bits, Alignments::of_bits(bits as u64, bits as u64))
        }
        match self {
            Self::Integer => {
                &const { [natural(8), natural(16), natural(32), (64, Alignments::of_bits(32, 64))] }
            }
            Self::Float => &const { [natural(16), natural(32), natural(64), natural(128)] },
            Self::Vector => &const { [natural(64), natural(128)] },
        }
    }
}

/// The pointers of one address space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PointerSpec {
    pub(crate) width: u32,
    pub(crate) index_width: u32,
    pub(crate) align: Alignments,
    pub(crate) unstable: bool,
    pub(crate) external_state: bool,
}

impl PointerSpec {
    pub(crate) const DEFAULT: Self = Self {
        width: 64,
        index_width: 64,
        align: Alignments::of_bits(64, 64),
        unstable: false,
        external_state: false,
    };

    /// The width of a pointer in bits.
    #[doc(alias = "getPointerSizeInBits")]
    pub fn width(self) -> u32 {
        self.width
    }

    /// The width in bits of the integers that address arithmetic uses.
    #[doc(alias = "getIndexSizeInBits")]
    pub fn index_width(self) -> u32 {
        self.index_width
    }

    /// The alignment that the ABI demands.
    #[doc(alias = "getPointerABIAlignment")]
    pub fn abi_alignment(self) -> Align {
        self.align.abi
    }

    /// The alignment to use where there is a choice.
    #[doc(alias = "getPointerPrefAlignment")]
    pub fn preferred_alignment(self) -> Align {
        self.align.preferred
    }

    /// Whether a pointer's bits may change while it lives, as under a moving collector.
    #[doc(alias = "hasUnstableRepresentation")]
    pub fn is_unstable(self) -> bool {
        self.unstable
    }

    /// Whether part of a stored pointer is kept outside its bytes, as a capability's tag is.
    #[doc(alias = "hasExternalState")]
    pub fn has_external_state(self) -> bool {
        self.external_state
    }

    /// Whether a pointer is anything more than an integer address.
    #[doc(alias = "isNonIntegralAddressSpace")]
    pub fn is_non_integral(self) -> bool {
        self.unstable || self.external_state || self.width != self.index_width
    }

    /// The letters that follow `p`.
    pub(crate) fn flags(self) -> &'static str {
        ["", "u", "e", "ue"][usize::from(self.unstable) + 2 * usize::from(self.external_state)]
    }
}

/// How function pointers are aligned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FunctionPointerAlign {
    /// `Fi`: this alignment, whatever the function's own.
    Independent(Align),
    /// `Fn`: this alignment or the function's own, whichever is greater.
    MultipleOfFunction(Align),
}

#[cfg(feature = "attrs")]
impl From<FunctionPointerAlign> for dlti::FunctionPointerAlignment {
    fn from(align: FunctionPointerAlign) -> Self {
        match align {
            FunctionPointerAlign::Independent(to) => Self::new(to.into(), false),
            FunctionPointerAlign::MultipleOfFunction(to) => Self::new(to.into(), true),
        }
    }
}

/// The use that an address space is singled out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SpaceRole {
    Program,
    Alloca,
    Globals,
}

impl SpaceRole {
    pub(crate) const ALL: [Self; 3] = [Self::Program, Self::Alloca, Self::Globals];

    pub(crate) fn letter(self) -> char {
        ['P', 'A', 'G'][self as usize]
    }

    pub(crate) fn residents(self) -> &'static str {
        ["functions", "stack allocations", "global variables"][self as usize]
    }
}

/// How symbols are spelled in an object file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mangling {
    /// `m:e`
    Elf,
    /// `m:l`
    Goff,
    /// `m:o`
    MachO,
    /// `m:m`
    Mips,
    /// `m:w`
    WindowsCoff,
    /// `m:x`
    WindowsCoffX86,
    /// `m:a`
    Xcoff,
}

impl Mangling {
    /// Each style in order, with its letter, name, and private and global prefix.
    const TABLE: [(Self, char, &str, &str, &str); 7] = [
        (Self::Elf, 'e', "ELF", ".L", ""),
        (Self::Goff, 'l', "GOFF", "L#", ""),
        (Self::MachO, 'o', "Mach-O", "L", "_"),
        (Self::Mips, 'm', "MIPS", "$", ""),
        (Self::WindowsCoff, 'w', "Windows COFF", ".L", ""),
        (Self::WindowsCoffX86, 'x', "Windows x86 COFF", "L", "_"),
        (Self::Xcoff, 'a', "XCOFF", "L..", ""),
    ];

    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        Self::TABLE.iter().find(|row| row.1 == char::from(letter)).map(|row| row.0)
    }

    /// The letter after `m:`.
    pub fn letter(self) -> char {
        Self::TABLE[self as usize].1
    }

    /// What a private symbol starts with.
    #[doc(alias = "getPrivateGlobalPrefix")]
    pub fn private_prefix(self) -> &'static str {
        Self::TABLE[self as usize].3
    }

    /// What any other symbol starts with.
    #[doc(alias = "getGlobalPrefix")]
    pub fn global_prefix(self) -> &'static str {
        Self::TABLE[self as usize].4
    }
}

impl fmt::Display for Mangling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::TABLE[*self as usize].2)
    }
}
