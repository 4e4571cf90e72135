//! Short lists with an entry for each dimension.

use core::fmt;
use core::ops::{Deref, DerefMut};

use smallvec::SmallVec;

/// A list with an entry for each dimension, used as a slice. Up to six entries need no allocation.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct IndexList<T>(pub(crate) SmallVec<[T; 6]>);

impl<T> Default for IndexList<T> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<T> Deref for IndexList<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for IndexList<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> FromIterator<T> for IndexList<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl<'a, T> IntoIterator for &'a IndexList<T> {
    type Item = &'a T;
    type IntoIter = core::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: PartialEq, const N: usize> PartialEq<[T; N]> for IndexList<T> {
    fn eq(&self, other: &[T; N]) -> bool {
        **self == *other
    }
}

impl<T: fmt::Debug> fmt::Debug for IndexList<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
