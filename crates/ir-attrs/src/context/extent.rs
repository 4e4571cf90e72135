//! What is recorded about a value when it is interned, so that nobody has to walk it to know.

use super::{Context, Handle, Tag};
use crate::{Error, Limit, Result};

/// How deep a value nests, roughly how many bytes it prints as in a module, and whether a printer's first pass
/// must look inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub(crate) depth: u32,
    pub(crate) size: u32,
    /// The value, or one inside it, has an alias, a distinct number or a resource.
    pub(crate) named: bool,
    /// The value, or one inside it, has an [`UnknownName`](crate::UnknownName).
    pub(crate) unknown: bool,
}

impl Extent {
    pub(crate) const INLINE: Self = Self { depth: 0, size: 4, named: false, unknown: false };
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

    pub(super) fn to_bits(self) -> u64 {
        let flags = u64::from(self.unknown) << 2 | u64::from(self.named);
        u64::from(self.size) << 32 | u64::from(self.depth << 3) | flags
    }

    pub(super) fn from_bits(bits: u64) -> Self {
        let (named, unknown) = (bits & 1 != 0, bits & 4 != 0);
        Self { depth: bits as u32 >> 3, size: (bits >> 32) as u32, named, unknown }
    }
}

impl Context {
    /// The extent of a value with these children and about `own_bytes` of text of its own.
    ///
    /// The largest child is not held against the size limit: one huge constant is fine, while
    /// values that double each other are not. Locations share their parts freely, and print
    /// through aliases, so they count as short.
    pub(crate) fn measure(
        &self,
        own_bytes: usize,
        children: impl IntoIterator<Item = Handle>,
    ) -> Result<Extent> {
        let (mut depth, mut total, mut largest, mut named) = (0, 0u64, 0, false);
        let mut unknown = false;
        for handle in children {
            let mut child = self.extent(handle);
            if handle.is(Tag::Location) {
                child.size = Extent::INLINE.size;
            }
            depth = depth.max(child.depth);
            total = total.saturating_add(u64::from(child.size));
            largest = largest.max(u64::from(child.size));
            named |= child.named;
            unknown |= child.unknown;
        }
        let limits = self.limits();
        if depth >= limits.max_depth {
            return Err(Error::limit(Limit::Depth, limits));
        }
        if total - largest > u64::from(limits.max_expanded_size) {
            return Err(Error::limit(Limit::ExpandedSize, limits));
        }
        let size = u32::try_from(total.saturating_add(own_bytes as u64)).unwrap_or(u32::MAX);
        Ok(Extent { depth: depth + 1, size, named, unknown })
    }
}
