//! The eight bytes behind every public handle.
//!
//! The top byte is the tag and a flag. An inline handle keeps its whole value in the other 56 bits
//! and belongs to no context. A stored handle keeps its extent's `named` flag, a 23-bit context id
//! and a 32-bit index.

use std::fmt;
use std::num::NonZeroU64;

macro_rules! tags {
    ($first:ident $(, $tag:ident)* $(,)?) => {
        /// What a handle stands for, and so which store holds it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub(crate) enum Tag { $first = 1, $($tag),* }

        impl Tag {
            /// Indexed by a handle's seven tag bits, so that decoding needs no bounds check.
            const BY_BITS: [Tag; 128] = {
                let mut table = [Tag::$first; 128];
                $(table[Tag::$tag as usize] = Tag::$tag;)*
                table
            };
        }
    };
}

tags! {
    IntegerType, IndexType, FloatType, NoneType, ComplexType, TupleType, FunctionType, VectorType,
    TensorType, MemRefType, OpaqueType, DialectType,
    Unit, Integer, Float, Name, TypedString, TypeAttr, Array, DenseArray, Dictionary, SymbolRef,
    AffineMap, IntegerSet, Strided, Dense, Sparse, ResourceElements, Distinct, Location,
    OpaqueAttr, DialectAttr,
    AffineDim, AffineSymbol, AffineConstant, AffineBinary,
}

/// An untyped handle. Equal values have equal bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Handle(NonZeroU64);

impl Handle {
    /// How many bits of payload an inline handle has.
    pub(crate) const PAYLOAD_BITS: u32 = 56;
    pub(crate) const CONTEXT_ID_MASK: u32 = (1 << 23) - 1;
    const PAYLOAD_MASK: u64 = (1 << Self::PAYLOAD_BITS) - 1;
    const STORED: u64 = 1 << 63;
    const NAMED: u64 = 1 << 55;

    /// A handle that holds the low 56 bits of `payload`.
    #[inline]
    pub(crate) const fn inline(tag: Tag, payload: u64) -> Self {
        Self::from_bits((tag as u64) << Self::PAYLOAD_BITS | payload & Self::PAYLOAD_MASK)
    }

    #[inline]
    pub(crate) const fn stored(tag: Tag, context: u32, index: u32, named: bool) -> Self {
        let tag = (tag as u64) << Self::PAYLOAD_BITS | if named { Self::NAMED } else { 0 };
        Self::from_bits(Self::STORED | tag | (context as u64) << 32 | index as u64)
    }

    #[inline]
    const fn from_bits(bits: u64) -> Self {
        // Tags start at 1, so the bits are never zero.
        match NonZeroU64::new(bits) {
            Some(bits) => Self(bits),
            None => Self(NonZeroU64::MAX),
        }
    }

    #[inline]
    pub(super) fn try_from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }

    #[inline]
    pub(super) const fn to_bits(self) -> u64 {
        self.0.get()
    }

    #[inline]
    pub(crate) const fn tag(self) -> Tag {
        Tag::BY_BITS[(self.0.get() >> Self::PAYLOAD_BITS) as usize & 127]
    }

    /// Whether the tag is `tag`, without decoding it.
    #[inline]
    pub(crate) const fn is(self, tag: Tag) -> bool {
        (self.0.get() >> Self::PAYLOAD_BITS) as u8 & 127 == tag as u8
    }

    #[inline]
    pub(crate) const fn is_inline(self) -> bool {
        self.0.get() & Self::STORED == 0
    }

    /// Whether a stored value was `named` when it was interned.
    #[inline]
    pub(crate) const fn is_named(self) -> bool {
        self.0.get() & (Self::STORED | Self::NAMED) == Self::STORED | Self::NAMED
    }

    /// Picks one of `2^bits` slots, and different ones for neighbours in a store.
    #[inline]
    pub(crate) const fn slot(self, bits: u32) -> usize {
        (self.0.get().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - bits)) as usize
    }

    /// The 56 bits of an inline handle.
    #[inline]
    pub(crate) const fn payload(self) -> u64 {
        self.0.get() & Self::PAYLOAD_MASK
    }

    #[inline]
    pub(crate) const fn context_id(self) -> u32 {
        (self.0.get() >> 32) as u32 & Self::CONTEXT_ID_MASK
    }

    #[inline]
    pub(crate) const fn index(self) -> u32 {
        self.0.get() as u32
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_inline() {
            write!(f, "{:?}={:#x}", self.tag(), self.payload())
        } else {
            write!(f, "{:?}#{}", self.tag(), self.index())
        }
    }
}
