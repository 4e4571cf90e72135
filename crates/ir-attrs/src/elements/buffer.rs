//! Bytes that are aligned for every native number, so that they can be lent as a typed slice, or
//! that lie in a file's buffer and are aligned on demand.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use smallvec::SmallVec;

use crate::{Error, ErrorKind, Result, SharedBytes};

#[derive(Clone, Default)]
pub(crate) struct Buffer {
    words: SmallVec<[u128; INLINE_WORDS]>,
    len: usize,
    /// If present, `words` is empty.
    shared: Option<Box<Shared>>,
}

#[derive(Clone)]
struct Shared {
    bytes: SharedBytes,
    aligned_copy: OnceLock<Buffer>,
}

/// Fewer bytes are copied, which is cheaper and does not keep a whole file alive.
const FEWEST_SHARED: usize = 64;

/// A splat or a short list needs no allocation.
const INLINE_WORDS: usize = 2;
const WORD: usize = size_of::<u128>();

impl Buffer {
    /// Room for `count` values of `size` bytes. Fresh pages are not touched until they are written.
    pub fn zeroed(count: u64, size: usize) -> Result<Self> {
        let len = usize::try_from(count).ok().and_then(|count| count.checked_mul(size));
        let buffer = len.and_then(|len| {
            let words = match len.div_ceil(WORD) {
                count @ ..=INLINE_WORDS => SmallVec::from_buf_and_len([0; INLINE_WORDS], count),
                count => SmallVec::from_vec(bytemuck::try_zeroed_vec(count).ok()?),
            };
            Some(Self { words, len, shared: None })
        });
        buffer.ok_or_else(|| {
            Error::new(
                ErrorKind::Overflow,
                format!("there is no memory for {count} values of {size} bytes"),
            )
        })
    }

    pub fn copy_of(bytes: &[u8]) -> Self {
        let words = smallvec::smallvec![0; bytes.len().div_ceil(WORD)];
        let mut buffer = Self { words, len: bytes.len(), shared: None };
        buffer.copy_from_slice(bytes);
        buffer
    }

    pub fn sharing(bytes: SharedBytes) -> Self {
        let len = bytes.len();
        if len < FEWEST_SHARED {
            return Self::copy_of(&bytes);
        }
        let shared = Box::new(Shared { bytes, aligned_copy: OnceLock::new() });
        Self { words: SmallVec::new(), len, shared: Some(shared) }
    }

    /// The bytes, aligned for every native number. Shared ones may have to be copied, once.
    pub fn aligned(&self) -> &[u8] {
        match &self.shared {
            Some(shared) if !shared.bytes.as_ptr().addr().is_multiple_of(WORD) => {
                shared.aligned_copy.get_or_init(|| Self::copy_of(&shared.bytes))
            }
            _ => self,
        }
    }

    /// Keeps the first `len` bytes and frees the rest.
    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            *self = Self::copy_of(&self[..len]);
        }
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.shared {
            None => &bytemuck::cast_slice(&self.words)[..self.len],
            Some(shared) => &shared.bytes,
        }
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        if let Some(shared) = self.shared.take() {
            *self = Self::copy_of(&shared.bytes);
        }
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.len]
    }
}

impl PartialEq for Buffer {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Buffer {}

impl Hash for Buffer {
    // Every byte counts. Hashing a sample would be quicker, but constants that differ in one place,
    // such as one-hot rows, would then all collide.
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl fmt::Debug for Buffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{} bytes]", self.len)
    }
}
