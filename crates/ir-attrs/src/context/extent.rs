//! What is recorded about a value when it is interned, so that nobody has to walk it to know.

use super::{Context, Handle, Tag};
use crate::limits::LONG_CHAIN;
use crate::{Error, ErrorKind, Limit, Limits, Result};

/// How far down a value goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Depth {
    /// The most steps on any path from it.
    steps: u32,
    /// The most of those that code follows by recursion. The others are links of a chain.
    levels: u32,
}

impl Depth {
    const FIELD_BITS: u32 = LONG_CHAIN.ilog2() + 1;
    /// Beyond a long chain both limits are the same, so only the steps are kept, from this number on.
    const STEPS_ONLY: u32 = 1 << (2 * Self::FIELD_BITS);

    /// That of a value that holds this one a level down.
    #[inline]
    pub(crate) fn nested(self) -> Self {
        Self { steps: self.steps + 1, levels: self.levels + 1 }
    }

    /// That of a value that holds this one as the next link of a chain.
    #[inline]
    pub(crate) fn linked(self) -> Self {
        Self { steps: self.steps + 1, ..self }
    }

    /// That of this value if it is printed through an alias, where recursion ends.
    #[inline]
    fn behind_alias(self) -> Self {
        Self { levels: 0, ..self }
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        Self { steps: self.steps.max(other.steps), levels: self.levels.max(other.levels) }
    }

    #[inline]
    pub(crate) fn fits(self, limits: &Limits) -> bool {
        self.levels <= limits.max_depth && self.steps <= limits.max_chain_length()
    }

    #[inline]
    pub(crate) fn check(self, limits: &Limits) -> Result<Self> {
        if self.fits(limits) { Ok(self) } else { Err(self.refusal(limits)) }
    }

    #[cold]
    fn refusal(self, limits: &Limits) -> Error {
        if self.levels > limits.max_depth {
            Error::limit(Limit::Depth, limits)
        } else {
            chain_too_long(limits)
        }
    }

    #[inline]
    fn to_bits(self) -> u32 {
        if self.steps <= LONG_CHAIN {
            self.steps << Self::FIELD_BITS | self.levels
        } else {
            Self::STEPS_ONLY + self.steps
        }
    }

    #[inline]
    fn from_bits(bits: u32) -> Self {
        match bits.checked_sub(Self::STEPS_ONLY) {
            Some(steps) => Self { steps, levels: steps },
            None => {
                Self { steps: bits >> Self::FIELD_BITS, levels: bits % (1 << Self::FIELD_BITS) }
            }
        }
    }
}

#[cold]
fn chain_too_long(limits: &Limits) -> Error {
    let message =
        format!("a chain of values exceeds the limit of {} links", limits.max_chain_length());
    Error::new(ErrorKind::Limit(Limit::Depth), message)
}

/// How deep a value nests, roughly how many bytes it prints as in a module, and whether a printer's first pass
/// must look inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub(crate) depth: Depth,
    pub(crate) size: u32,
    /// The value, or one inside it, has an alias, a distinct number or a resource.
    pub(crate) named: bool,
    /// The value, or one inside it, has an [`UnknownName`](crate::UnknownName).
    pub(crate) unknown: bool,
    /// The value is a [link](crate::DialectAttr::IS_LINK), and counts as short in those that hold it.
    pub(crate) is_link: bool,
}

impl Extent {
    pub(crate) const INLINE: Self = Self {
        depth: Depth { steps: 0, levels: 0 },
        size: 4,
        named: false,
        unknown: false,
        is_link: false,
    };
    /// A spare bit of [`Extent::to_bits`], for `named` as it first was: a handle carries that.
    pub(super) const FIRST_NAMED: u64 = 2;

    /// A value with no children that prints as about `bytes` bytes.
    pub(crate) fn leaf(bytes: usize) -> Self {
        Self { size: u32::try_from(bytes).unwrap_or(u32::MAX), ..Self::INLINE }
    }

    /// Marks the value as one that prints through an alias, a distinct number or a resource key.
    pub(crate) fn named(self) -> Self {
        Self { named: true, ..self }
    }

    /// Marks the value as a link of a chain.
    pub(crate) fn into_link(self) -> Self {
        Self { depth: self.depth.behind_alias(), is_link: true, ..self }
    }

    pub(super) fn to_bits(self) -> u64 {
        let flags =
            u64::from(self.is_link) << 3 | u64::from(self.unknown) << 2 | u64::from(self.named);
        u64::from(self.size) << 32 | u64::from(self.depth.to_bits() << 4) | flags
    }

    pub(super) fn from_bits(bits: u64) -> Self {
        let (named, unknown) = (bits & 1 != 0, bits & 4 != 0);
        Self {
            depth: Depth::from_bits(bits as u32 >> 4),
            size: (bits >> 32) as u32,
            named,
            unknown,
            is_link: bits & 8 != 0,
        }
    }
}

/// The children of a value, summed up.
///
/// The largest is not held against the size limit: one huge constant is fine, while values that
/// double each other are not. Locations and links share their parts freely, and print through aliases, so
/// they count as short.
#[derive(Clone, Copy, Default)]
pub(crate) struct Measure {
    deepest: Depth,
    total: u64,
    largest: u32,
    named: bool,
    unknown: bool,
}

impl Measure {
    #[inline]
    pub(crate) fn of(ctx: &Context, children: impl IntoIterator<Item = Handle>) -> Self {
        children.into_iter().fold(Self::default(), |measure, child| measure.with(ctx, child))
    }

    #[inline]
    pub(crate) fn with(self, ctx: &Context, handle: Handle) -> Self {
        let child = ctx.extent(handle);
        let size = if child.is_link || handle.is(Tag::Location) {
            Extent::INLINE.size
        } else {
            child.size
        };
        Self {
            deepest: self.deepest.max(child.depth),
            total: self.total.saturating_add(size.into()),
            largest: self.largest.max(size),
            named: self.named | child.named,
            unknown: self.unknown | child.unknown,
        }
    }

    /// Fails unless a value may hold these children.
    pub(crate) fn check(self, ctx: &Context) -> Result<()> {
        self.extent(ctx, 0, self.deepest.nested()).map(drop)
    }

    #[inline]
    fn extent(self, ctx: &Context, own_bytes: usize, depth: Depth) -> Result<Extent> {
        let limits = ctx.limits();
        depth.check(limits)?;
        if self.total - u64::from(self.largest) > u64::from(limits.max_expanded_size) {
            return Err(Error::limit(Limit::ExpandedSize, limits));
        }
        let size = u32::try_from(self.total.saturating_add(own_bytes as u64)).unwrap_or(u32::MAX);
        Ok(Extent { depth, size, named: self.named, unknown: self.unknown, is_link: false })
    }
}

impl Context {
    /// The extent of a value with these children and about `own_bytes` of text of its own.
    pub(crate) fn measure(
        &self,
        own_bytes: usize,
        children: impl IntoIterator<Item = Handle>,
    ) -> Result<Extent> {
        let children = Measure::of(self, children);
        children.extent(self, own_bytes, children.deepest.nested())
    }

    /// As [`Context::measure`], for a value that is a link of a chain.
    pub(crate) fn measure_link(
        &self,
        own_bytes: usize,
        children: impl IntoIterator<Item = Handle>,
    ) -> Result<Extent> {
        let children = Measure::of(self, children);
        children.extent(self, own_bytes, children.deepest.linked())
    }
}
