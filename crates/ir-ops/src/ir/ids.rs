//! The ids of operations, blocks, regions and values.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::storage::{Kind, Tag};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident: $kind:ident) => {
        $(#[$doc])*
        ///
        /// It has meaning only in the module that made it, and in clones of that module that were
        /// taken after it was made. Any other module panics on it.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name {
            pub(super) number: u32,
            pub(super) tag: Tag,
            /// Where its record lies. Once it is erased, another may get that place.
            pub(super) slot: u32,
        }

        impl $name {
            /// A small number, never reused within a module, for indexing side tables.
            #[inline]
            pub fn index(self) -> usize {
                self.number as usize
            }
        }

        impl Id for $name {
            const KIND: Kind = Kind::$kind;

            #[inline]
            fn identity(self) -> (u32, Tag) {
                (self.number, self.tag)
            }

            #[inline]
            fn slot(self) -> usize {
                self.slot as usize
            }
        }

        impl Hash for $name {
            /// Leaves out the tag, so that a table's order is the same in every run.
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.number.hash(state);
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.number)
            }
        }
    };
}

/// What all ids have.
pub(crate) trait Id: Copy + fmt::Debug {
    const KIND: Kind;

    /// Its index, and the tag of the module that made it.
    fn identity(self) -> (u32, Tag);

    /// For tables over what exists now, which stay small however much has been erased.
    fn slot(self) -> usize;
}

id! {
    /// Names an operation.
    OpId: Op
}
id! {
    /// Names a block.
    BlockId: Block
}
id! {
    /// Names a region.
    RegionId: Region
}
id! {
    /// An SSA value: an operation's result or a block's argument.
    Value: Value
}

impl Value {
    /// The result `count` places on, among those of one op.
    #[inline]
    pub(crate) fn plus(self, count: u32) -> Self {
        Self { number: self.number + count, slot: self.slot + count, ..self }
    }
}

#[cold]
#[track_caller]
pub(super) fn panic_erased(id: impl Id) -> ! {
    panic!("{id:?} has been erased")
}
