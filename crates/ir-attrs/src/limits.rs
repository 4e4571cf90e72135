//! Every limit on input, for all of Ashlar's crates.

/// Bounds that keep odd input from exhausting the stack, memory or time.
///
/// ```
/// use ir_attrs::{Context, ErrorKind, Limit, Limits};
///
/// let mut limits = Limits::default();
/// limits.max_depth = 2;
/// let error = Context::with_limits(limits).parse_attr("[[[[1]]]]").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Limit(Limit::Depth));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How deep attributes, types, affine expressions and regions may nest. The default, 128, is
    /// safe on a 2 MiB stack in a debug build. For more, see [`Limits::stack_size`]. Chains are held
    /// to [`Limits::max_chain_length`] instead.
    pub max_depth: u32,
    /// About how many bytes one attribute or type may take when printed, not counting its largest
    /// part. The default is 64 MiB.
    pub max_expanded_size: u32,
    /// How many digits an integer may have, read or printed. The default is 100,000.
    pub max_integer_digits: u32,
    /// How many elements an operation may write out where the input did not, as when a sparse
    /// constant is made dense. The default is 2^28.
    pub max_expanded_elements: u64,
}

/// Chains take no stack, so they may be this long under any limit on depth.
pub(crate) const LONG_CHAIN: u32 = 4096;

impl Limits {
    /// How long a path through a value may be, counting the steps that are not nesting: the terms of
    /// an affine sum, locations and [links](crate::DialectAttr::IS_LINK) that hold each other, and
    /// aliases in an unknown dialect's text. It is 4,096, or [`Limits::max_depth`] if that is more.
    #[inline]
    pub fn max_chain_length(&self) -> u32 {
        self.max_depth.max(LONG_CHAIN)
    }

    /// The bytes of stack that a thread needs to reach [`Limits::max_depth`] in any build.
    pub fn stack_size(&self) -> usize {
        const BYTES_PER_LEVEL: usize = 16 << 10;
        (self.max_depth as usize).saturating_mul(BYTES_PER_LEVEL).max(2 << 20)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_depth: 128,
            max_expanded_size: 64 << 20,
            max_integer_digits: 100_000,
            max_expanded_elements: 1 << 28,
        }
    }
}

/// Names one of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::max_depth`].
    Depth,
    /// [`Limits::max_expanded_size`].
    ExpandedSize,
    /// [`Limits::max_integer_digits`].
    IntegerDigits,
    /// [`Limits::max_expanded_elements`].
    ExpandedElements,
}

impl Limit {
    pub(crate) fn describe(self, limits: &Limits) -> String {
        let (what, bound, unit) = match self {
            Self::Depth => ("nesting", limits.max_depth.into(), "levels"),
            Self::ExpandedSize => ("the expanded value", limits.max_expanded_size.into(), "bytes"),
            Self::IntegerDigits => ("the integer", limits.max_integer_digits.into(), "digits"),
            Self::ExpandedElements => ("the expansion", limits.max_expanded_elements, "elements"),
        };
        format!("{what} exceeds the limit of {bound} {unit}")
    }
}
