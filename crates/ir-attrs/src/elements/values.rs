//! The iterator over elements.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;

use super::element::{Element, ElementType};
use super::{ElementsAttr, FromElement};
use crate::Context;

/// Where elements come from when they cannot be lent as a slice.
#[derive(Clone, Copy)]
pub(super) enum Source<'c> {
    Bytes(&'c [u8]),
    Attr(&'c dyn ElementsAttr),
}

/// Reads elements one at a time.
#[derive(Clone, Copy)]
pub(super) struct Reader<'c> {
    pub ctx: &'c Context,
    pub ty: ElementType,
    pub source: Source<'c>,
}

impl<'c> Reader<'c> {
    pub fn read<T: FromElement<'c>>(self, index: u64) -> T {
        T::read(self.element(index), self.ty, self.ctx)
    }

    fn element(self, index: u64) -> Element<'c> {
        match self.source {
            Source::Bytes(bytes) => self.ty.load(bytes, index),
            Source::Attr(attr) => self.ty.admit(attr.element(self.ctx, index)),
        }
    }
}

/// The elements of an attribute in row-major order, from [`Elements::values`](super::Elements::values).
///
/// Skipping from either end takes constant time. Over contiguous native numbers, `fold` and what
/// builds on it (`sum`, `for_each`) run as they do over a slice.
#[derive(Clone)]
#[must_use]
pub struct Values<'c, T> {
    indices: Range<usize>,
    cursor: Cursor<'c, T>,
}

#[derive(Clone)]
enum Cursor<'c, T> {
    Slice(&'c [T]),
    Splat(T),
    Each(Reader<'c>),
}

impl<'c, T: FromElement<'c>> Values<'c, T> {
    pub(super) fn new(reader: Reader<'c>, len: usize, splat: bool) -> Self {
        let slice = match reader.source {
            Source::Bytes(bytes) if !T::CAST_CHECKS_VALUES => T::cast(bytes),
            _ => None,
        };
        let cursor = match slice {
            _ if splat && len > 0 => Cursor::Splat(reader.read(0)),
            Some(slice) => Cursor::Slice(slice),
            None => Cursor::Each(reader),
        };
        Self { indices: 0..len, cursor }
    }

    #[inline]
    fn at(&self, index: Option<usize>) -> Option<T> {
        let index = index?;
        match &self.cursor {
            Cursor::Slice(slice) => slice.get(index).cloned(),
            Cursor::Splat(value) => Some(value.clone()),
            Cursor::Each(reader) => Some(reader.read(index as u64)),
        }
    }
}

impl<'c, T: FromElement<'c>> Iterator for Values<'c, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let index = self.indices.next();
        self.at(index)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<T> {
        let index = self.indices.nth(n);
        self.at(index)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }

    fn count(self) -> usize {
        self.len()
    }

    fn last(mut self) -> Option<T> {
        self.next_back()
    }

    #[inline]
    fn fold<B, F: FnMut(B, T) -> B>(self, init: B, mut f: F) -> B {
        match self.cursor {
            Cursor::Slice(slice) => slice[self.indices].iter().cloned().fold(init, f),
            Cursor::Splat(value) => self.indices.fold(init, |sum, _| f(sum, value.clone())),
            Cursor::Each(reader) => {
                self.indices.fold(init, |sum, index| f(sum, reader.read(index as u64)))
            }
        }
    }
}

impl<'c, T: FromElement<'c>> DoubleEndedIterator for Values<'c, T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        self.nth_back(0)
    }

    #[inline]
    fn nth_back(&mut self, n: usize) -> Option<T> {
        let index = self.indices.nth_back(n);
        self.at(index)
    }
}

impl<'c, T: FromElement<'c>> ExactSizeIterator for Values<'c, T> {}
impl<'c, T: FromElement<'c>> FusedIterator for Values<'c, T> {}

impl<T> fmt::Debug for Values<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Values").field("indices", &self.indices).finish_non_exhaustive()
    }
}
