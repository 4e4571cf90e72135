//! Telling a listener what has changed.

use crate::{BlockId, OpId, Value};

/// One change to a module, as a [`Listener`](crate::Listener) hears of it.
///
/// What moves is detached and then inserted. What lies inside it moves along unreported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edit {
    /// An op was made, alone or inside a copy.
    OpCreated(OpId),
    /// An op was put in a block, or made the root.
    #[doc(alias = "notifyOperationInserted")]
    OpInserted(OpId),
    /// An op was taken out of its block.
    OpDetached(OpId),
    /// An op's operands, successors, attributes or location changed.
    #[doc(alias = "notifyOperationModified")]
    OpModified(OpId),
    /// An op was erased. Each op inside it is reported too.
    #[doc(alias = "notifyOperationErased")]
    OpErased(OpId),
    /// A block was put in a region.
    #[doc(alias = "notifyBlockInserted")]
    BlockInserted(BlockId),
    /// A block was taken out of its region.
    BlockDetached(BlockId),
    /// A block gained or lost an argument, or one's location changed.
    BlockModified(BlockId),
    /// A block was erased, alone or inside an op.
    #[doc(alias = "notifyBlockErased")]
    BlockErased(BlockId),
    /// A value's type changed.
    ValueRetyped(Value),
    /// A value lost a use, so what defines it may now be dead.
    UseRemoved(Value),
    /// Every use of `old` became one of `new`. Each user is reported as modified too.
    #[doc(alias = "notifyOperationReplaced")]
    UsesReplaced {
        /// The value that has no uses now.
        old: Value,
        /// The value that took them over.
        new: Value,
    },
}

/// The edits that the outermost listener has yet to hear. With no listener, none is kept.
#[derive(Default)]
pub(crate) struct EditQueue(Option<Vec<Edit>>);

impl EditQueue {
    #[inline]
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn open(&mut self) {
        self.0.get_or_insert_default();
    }

    pub fn close(&mut self) {
        self.0 = None;
    }

    #[inline]
    pub fn push(&mut self, edit: Edit) {
        if let Some(edits) = &mut self.0 {
            edits.push(edit);
        }
    }

    /// All but the first `heard`.
    pub fn unheard(&self, heard: usize) -> &[Edit] {
        self.0.as_ref().and_then(|edits| edits.get(heard..)).unwrap_or_default()
    }

    pub fn truncate(&mut self, length: usize) {
        self.0.iter_mut().for_each(|edits| edits.truncate(length));
    }
}

impl Clone for EditQueue {
    /// Nobody listens to a clone.
    fn clone(&self) -> Self {
        Self::default()
    }
}
