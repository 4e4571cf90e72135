//! Bytes that attributes borrow from a file that was read, with no copy.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

/// A part of a buffer that several owners keep alive, such as a file that was read or mapped.
///
/// ```
/// use ir_attrs::{Context, SharedBytes};
///
/// let file = SharedBytes::new(Vec::from_iter(0..200));
/// let ctx = Context::new();
/// let ty = ctx.parse_type("tensor<100xi8>")?;
/// let dense = ctx.dense_elements_from_shared(ty, file.slice(50..150))?;
/// let bytes = dense.as_dense_elements(&ctx).unwrap().as_bytes().unwrap();
/// assert!(std::ptr::eq(bytes, &file[50..150]));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone)]
pub struct SharedBytes {
    owner: Arc<dyn AsRef<[u8]> + Send + Sync>,
    range: Range<usize>,
}

impl SharedBytes {
    /// All the bytes of `owner`, which must give the same ones each time.
    pub fn new(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self { range: 0..owner.as_ref().len(), owner: Arc::new(owner) }
    }

    /// A part of these bytes. It keeps the whole buffer alive.
    ///
    /// # Panics
    ///
    /// If `range` is out of bounds.
    #[must_use]
    #[track_caller]
    pub fn slice(&self, range: Range<usize>) -> Self {
        let (start, len) = (self.range.start + range.start, self[range].len());
        Self { owner: self.owner.clone(), range: start..start + len }
    }
}

impl Deref for SharedBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &(*self.owner).as_ref()[self.range.clone()]
    }
}

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl From<Vec<u8>> for SharedBytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self::new(bytes)
    }
}

/// Copies the bytes.
impl From<&[u8]> for SharedBytes {
    fn from(bytes: &[u8]) -> Self {
        Self::new(bytes.to_vec())
    }
}

impl fmt::Debug for SharedBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{} bytes]", self.range.len())
    }
}
