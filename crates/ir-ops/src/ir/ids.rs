//! Typed indices into a module's arenas.

use std::fmt;
use std::num::NonZeroU32;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It has meaning only in the module that made it, and in clones of that module.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(NonZeroU32);

        impl $name {
            #[inline]
            pub(crate) fn new(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(narrow(index)))
            }

            /// The id `count` places on.
            #[inline]
            pub(crate) fn plus(self, count: u32) -> Self {
                Self(self.0.saturating_add(count))
            }

            /// A small number, never reused within a module, for indexing side tables.
            #[inline]
            pub fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.index())
            }
        }
    };
}

id! {
    /// Names an operation.
    OpId
}
id! {
    /// Names a block.
    BlockId
}
id! {
    /// Names a region.
    RegionId
}
id! {
    /// An SSA value: an operation's result or a block's argument.
    Value
}

/// Narrows an arena length. Like a `Vec` that outgrows memory, a full arena panics; no text can
/// fill one, as the parser refuses input of 4 GiB.
#[inline]
pub(super) fn narrow(length: usize) -> u32 {
    assert!(length < u32::MAX as usize, "a module holds fewer than 2^32 entities of each kind");
    length as u32
}
