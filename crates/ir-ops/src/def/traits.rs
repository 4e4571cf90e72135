//! The traits that an op either has or lacks, as a bit set.

use std::fmt;
use std::ops::{BitOr, BitOrAssign};

/// A set of op traits. The verifier checks those that constrain the op; the rest inform passes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Traits(u64);

macro_rules! traits {
    ($($(#[$meta:meta])* $name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }

        impl Traits {
            $($(#[$meta])* pub const $name: Self = Self(1 << Bit::$name as u32);)*
        }

        const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

traits! {
    /// Ends its block.
    TERMINATOR
    /// Its blocks need no terminator.
    NO_TERMINATOR
    /// Its regions use no value from outside.
    ISOLATED_FROM_ABOVE
    /// Its one block holds symbols with distinct names.
    SYMBOL_TABLE
    /// Has a `sym_name` that symbol references can name.
    SYMBOL
    /// In its regions, a value may be used before it is defined.
    #[doc(alias = "HasOnlyGraphRegion")]
    GRAPH_REGIONS
    /// Each region holds at most one block.
    SINGLE_BLOCK
    /// No region has arguments.
    NO_REGION_ARGUMENTS
    /// The `operandSegmentSizes` property tells how many operands each group holds.
    #[doc(alias = "AttrSizedOperandSegments")]
    OPERAND_SEGMENTS
    /// All operands and results have one type, up to dynamic dimensions.
    #[doc(alias = "SameOperandsAndResultType")]
    SAME_TYPES
    /// All operands have one type.
    #[doc(alias = "SameTypeOperands")]
    SAME_OPERAND_TYPES
    /// All operands and results have compatible shapes.
    #[doc(alias = "SameOperandsAndResultShape")]
    SAME_SHAPES
    /// All operands have compatible shapes.
    #[doc(alias = "SameOperandsShape")]
    SAME_OPERAND_SHAPES
    /// All operands and results have one element type.
    #[doc(alias = "SameOperandsAndResultElementType")]
    SAME_ELEMENT_TYPES
    /// All operands have one element type.
    #[doc(alias = "SameOperandsElementType")]
    SAME_OPERAND_ELEMENT_TYPES
    /// Applies to vectors and tensors element by element.
    ELEMENTWISE
    /// Has no effect on memory but those that its definition lists.
    #[doc(alias = "Pure", alias = "NoMemoryEffect", alias = "MemoryEffectOpInterface")]
    KNOWN_EFFECTS
    /// Has the effects of the ops in its regions.
    #[doc(alias = "RecursiveMemoryEffects")]
    RECURSIVE_EFFECTS
    /// Is safe to run where it otherwise would not: it cannot trap or loop.
    #[doc(alias = "AlwaysSpeculatable")]
    SPECULATABLE
    /// Is as safe to run as the ops in its regions are.
    RECURSIVELY_SPECULATABLE
    /// Values at the top level of its regions are valid affine symbols.
    AFFINE_SCOPE
    /// Stack allocations inside it end with it.
    #[doc(alias = "AutomaticAllocationScope")]
    ALLOCATION_SCOPE
    /// The order of its operands does not matter.
    COMMUTATIVE
    /// Its result is the value of its first attribute.
    CONSTANT_LIKE
    /// Hands all its operands to its parent.
    RETURN_LIKE
    /// Its first result is a view of its first operand.
    #[doc(alias = "ViewLikeOpInterface")]
    VIEW_LIKE
    /// Is a function.
    #[doc(alias = "FunctionOpInterface")]
    FUNCTION
    /// Calls a function.
    #[doc(alias = "CallOpInterface")]
    CALL
    /// Passes operands to its successors.
    #[doc(alias = "BranchOpInterface")]
    BRANCH
    /// Passes control and values between its regions.
    #[doc(alias = "RegionBranchOpInterface")]
    REGION_BRANCH
    /// Ends a region of a [`Traits::REGION_BRANCH`] op.
    #[doc(alias = "RegionBranchTerminatorOpInterface")]
    REGION_BRANCH_TERMINATOR
    /// Is a loop.
    #[doc(alias = "LoopLikeOpInterface")]
    LOOP_LIKE
    /// Converts its operand to another type.
    #[doc(alias = "CastOpInterface")]
    CAST
    /// Is incomplete without hooks to parse and print it: see
    /// [`OpInfo::validate`](super::OpInfo::validate).
    #[doc(hidden)]
    NEEDS_SYNTAX_HOOKS
    /// Is incomplete without a hook to verify it: see [`OpInfo::validate`](super::OpInfo::validate).
    #[doc(hidden)]
    NEEDS_VERIFY_HOOK
}

const FIRST_CUSTOM_BIT: u32 = 48;

impl Traits {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// One of 16 traits that each dialect may give a meaning of its own. So ask an op for one only
    /// after checking its dialect.
    ///
    /// # Panics
    ///
    /// If `index` is 16 or more.
    pub const fn custom(index: u32) -> Self {
        assert!(index < u64::BITS - FIRST_CUSTOM_BIT, "there are 16 custom traits");
        Self(1 << (FIRST_CUSTOM_BIT + index))
    }

    /// The traits in either set.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether every trait of `other` is here.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether any trait of `other` is here.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Traits {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Traits {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}

impl fmt::Debug for Traits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut set = f.debug_set();
        for bit in (0..u64::BITS).filter(|bit| self.0 >> bit & 1 == 1) {
            match NAMES.get(bit as usize) {
                Some(name) => set.entry(&format_args!("{name}")),
                None => set.entry(&format_args!("custom({})", bit - FIRST_CUSTOM_BIT)),
            };
        }
        set.finish()
    }
}
