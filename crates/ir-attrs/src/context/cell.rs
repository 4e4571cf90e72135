//! An attribute that is set once, by whichever thread comes first.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Handle;
use crate::Attr;

/// Half the size of a `OnceLock<Attr>`, for tables that have one for each op.
#[derive(Debug, Default)]
pub struct AttrCell(AtomicU64);

impl AttrCell {
    /// The attribute, if it has been set.
    #[inline]
    pub fn get(&self) -> Option<Attr> {
        Handle::try_from_bits(self.0.load(Ordering::Acquire)).map(Attr)
    }

    /// Does nothing if it has been set.
    #[inline]
    pub fn set(&self, attr: Attr) {
        _ = self.0.compare_exchange(0, attr.0.to_bits(), Ordering::AcqRel, Ordering::Acquire);
    }
}
