//! The traits that an op either has or lacks, as a bit set.

use std::fmt;

/// A set of op traits. The verifier checks those that constrain the op; the rest inform passes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Traits(u64);

bitflags::bitflags! {
    impl Traits: u64 {
        /// Ends its block.
        const TERMINATOR = 1 << 0;
        /// Its blocks need no terminator.
        const NO_TERMINATOR = 1 << 1;
        /// Its regions use no value from outside.
        const ISOLATED_FROM_ABOVE = 1 << 2;
        /// Its one block holds symbols with distinct names.
        const SYMBOL_TABLE = 1 << 3;
        /// Has a `sym_name` that symbol references can name.
        const SYMBOL = 1 << 4;
        /// In its regions, a value may be used before it is defined.
        #[doc(alias = "HasOnlyGraphRegion")]
        const GRAPH_REGIONS = 1 << 5;
        /// Each region holds at most one block.
        const SINGLE_BLOCK = 1 << 6;
        /// No region has arguments.
        const NO_REGION_ARGUMENTS = 1 << 7;
        /// The `operandSegmentSizes` property tells how many operands each group holds.
        #[doc(alias = "AttrSizedOperandSegments")]
        const OPERAND_SEGMENTS = 1 << 8;
        /// The `resultSegmentSizes` property tells how many results each group holds.
        #[doc(alias = "AttrSizedResultSegments")]
        const RESULT_SEGMENTS = 1 << 9;
        /// All groups of operands whose size can vary have one size.
        #[doc(alias = "SameVariadicOperandSize")]
        const EQUAL_OPERAND_GROUPS = 1 << 10;
        /// All groups of results whose size can vary have one size.
        #[doc(alias = "SameVariadicResultSize")]
        const EQUAL_RESULT_GROUPS = 1 << 11;
        /// All operands and results have one type, up to dynamic dimensions.
        #[doc(alias = "SameOperandsAndResultType")]
        const SAME_TYPES = 1 << 12;
        /// All operands have one type.
        #[doc(alias = "SameTypeOperands")]
        const SAME_OPERAND_TYPES = 1 << 13;
        /// All operands and results have compatible shapes.
        #[doc(alias = "SameOperandsAndResultShape")]
        const SAME_SHAPES = 1 << 14;
        /// All operands have compatible shapes.
        #[doc(alias = "SameOperandsShape")]
        const SAME_OPERAND_SHAPES = 1 << 15;
        /// All operands and results have one element type.
        #[doc(alias = "SameOperandsAndResultElementType")]
        const SAME_ELEMENT_TYPES = 1 << 16;
        /// All operands have one element type.
        #[doc(alias = "SameOperandsElementType")]
        const SAME_OPERAND_ELEMENT_TYPES = 1 << 17;
        /// Applies to vectors and tensors element by element.
        const ELEMENTWISE = 1 << 18;
        /// Has no effect on memory but those that its definition lists.
        #[doc(alias = "Pure", alias = "NoMemoryEffect", alias = "MemoryEffectOpInterface")]
        const KNOWN_EFFECTS = 1 << 19;
        /// Has the effects of the ops in its regions.
        #[doc(alias = "RecursiveMemoryEffects")]
        const RECURSIVE_EFFECTS = 1 << 20;
        /// Is safe to run where it otherwise would not: it cannot trap or loop.
        #[doc(alias = "AlwaysSpeculatable")]
        const SPECULATABLE = 1 << 21;
        /// Is as safe to run as the ops in its regions are.
        const RECURSIVELY_SPECULATABLE = 1 << 22;
        /// Values at the top level of its regions are valid affine symbols.
        const AFFINE_SCOPE = 1 << 23;
        /// Stack allocations inside it end with it.
        #[doc(alias = "AutomaticAllocationScope")]
        const ALLOCATION_SCOPE = 1 << 24;
        /// The order of its operands does not matter.
        const COMMUTATIVE = 1 << 25;
        /// Its result is the value of its first attribute.
        const CONSTANT_LIKE = 1 << 26;
        /// Hands all its operands to its parent.
        const RETURN_LIKE = 1 << 27;
        /// Its first result is a view of its first operand.
        #[doc(alias = "ViewLikeOpInterface")]
        const VIEW_LIKE = 1 << 28;
        /// Is a function.
        #[doc(alias = "FunctionOpInterface")]
        const FUNCTION = 1 << 29;
        /// Calls a function.
        #[doc(alias = "CallOpInterface")]
        const CALL = 1 << 30;
        /// Passes operands to its successors.
        #[doc(alias = "BranchOpInterface")]
        const BRANCH = 1 << 31;
        /// Passes control and values between its regions.
        #[doc(alias = "RegionBranchOpInterface")]
        const REGION_BRANCH = 1 << 32;
        /// Ends a region of a [`Traits::REGION_BRANCH`] op.
        #[doc(alias = "RegionBranchTerminatorOpInterface")]
        const REGION_BRANCH_TERMINATOR = 1 << 33;
        /// Is a loop.
        #[doc(alias = "LoopLikeOpInterface")]
        const LOOP_LIKE = 1 << 34;
        /// Converts its operand to another type.
        #[doc(alias = "CastOpInterface")]
        const CAST = 1 << 35;
        /// Is incomplete without hooks to parse and print it: see
        /// [`OpInfo::validate`](super::OpInfo::validate).
        #[doc(hidden)]
        const NEEDS_SYNTAX_HOOKS = 1 << 36;
        /// Is incomplete without a hook to verify it: see [`OpInfo::validate`](super::OpInfo::validate).
        #[doc(hidden)]
        const NEEDS_VERIFY_HOOK = 1 << 37;

        // The custom traits.
        const _ = u64::MAX << FIRST_CUSTOM_BIT;
    }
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
}

impl fmt::Debug for Traits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut set = f.debug_set();
        for (name, _) in self.iter_names() {
            set.entry(&format_args!("{name}"));
        }
        for index in (0..u64::BITS - FIRST_CUSTOM_BIT).filter(|&at| self.contains(Self::custom(at)))
        {
            set.entry(&format_args!("custom({index})"));
        }
        set.finish()
    }
}
