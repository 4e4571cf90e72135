//! The iterator over elements.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;
use std::slice;

use super::element::{Element, ElementType};
use super::{ElementsAttr, FromElement};
use crate::{Context, Error, Result};

/// How many elements at each end are checked ahead, of an attribute too large to check whole.
const SAMPLE: u64 = 512;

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
    #[inline]
    pub fn read<T: FromElement<'c>>(&self, index: u64) -> Result<T> {
        match self.slice::<T>().and_then(|slice| slice.get(index as usize)) {
            Some(native) => Ok(native.clone()),
            None => Ok(T::read(self.element(index)?, self.ty, self.ctx)),
        }
    }

    /// Fails if an attribute that is asked for each of its `len` elements gives one of another type.
    pub fn check(&self, len: u64) -> Result<()> {
        let Source::Attr(_) = self.source else { return Ok(()) };
        let is_whole = len <= self.ctx.limits().max_expanded_elements.max(2 * SAMPLE);
        let (head, tail) = if is_whole { (len, len) } else { (SAMPLE, len - SAMPLE) };
        (0..head).chain(tail..len).try_for_each(|index| self.element(index).map(drop))
    }

    /// The elements as a slice, if that takes constant time.
    #[inline]
    fn slice<T: FromElement<'c>>(&self) -> Option<&'c [T]> {
        match self.source {
            Source::Bytes(bytes) if !T::CAST_CHECKS_VALUES && T::fills(self.ty) => T::cast(bytes),
            _ => None,
        }
    }

    fn element(&self, index: u64) -> Result<Element<'c>> {
        let attr = match self.source {
            Source::Bytes(bytes) => return Ok(self.ty.load(bytes, index)),
            Source::Attr(attr) => attr,
        };
        let element = attr.element(self.ctx, index);
        if !self.ty.admits(&element) {
            let ty = attr.ty().display(self.ctx).brief();
            return Err(Error::invalid(format!(
                "an attribute of type {ty} gives {element:?} at index {index}, which has another type"
            )));
        }
        Ok(element)
    }
}

/// The elements of an attribute in row-major order, from [`Elements::values`](super::Elements::values).
///
/// Skipping from either end takes constant time. Over contiguous native numbers, `fold` and what
/// builds on it (`sum`, `for_each`) run as they do over a slice.
///
/// Another crate's [`ElementsAttr`] is checked before the iterator is made, so an element of the
/// wrong type is an error there. One that computes more than
/// [`max_expanded_elements`](crate::Limits::max_expanded_elements) may have no end in practice, so
/// only its two ends are checked. A wrong element between them ends the iteration: ask
/// [`Values::error`] afterwards.
#[doc(alias("ElementsAttrIterator", "ElementsAttrRange"))]
#[derive(Clone)]
#[must_use]
pub struct Values<'c, T>(Cursor<'c, T>);

#[derive(Clone)]
enum Cursor<'c, T> {
    Slice(slice::Iter<'c, T>),
    Splat(Range<usize>, T),
    /// With the index that could not be read, if any.
    Each(Range<usize>, Reader<'c>, Option<usize>),
}

impl<'c, T: FromElement<'c>> Values<'c, T> {
    #[inline]
    pub(super) fn new(reader: Reader<'c>, len: usize, splat: bool) -> Result<Self> {
        if let Some(slice) = reader.slice() {
            return Ok(Self(Cursor::Slice(slice.iter())));
        }
        if splat && len > 0 {
            return Ok(Self(Cursor::Splat(0..len, reader.read(0)?)));
        }
        Ok(Self(Cursor::Each(0..len, reader, None)))
    }

    /// Why the iteration has ended early, if it has.
    pub fn error(&self) -> Option<Error> {
        let Cursor::Each(_, reader, Some(index)) = self.0 else { return None };
        let changed = || Error::invalid(format!("the element at index {index} had another type"));
        Some(reader.element(index as u64).err().unwrap_or_else(changed))
    }
}

/// Makes the same move with whichever cursor there is.
macro_rules! step {
    ($values:ident, $($step:tt)*) => {
        match &mut $values.0 {
            Cursor::Slice(slice) => slice.$($step)*.cloned(),
            Cursor::Splat(indices, value) => indices.$($step)*.map(|_| value.clone()),
            // Lending out a copy lets the compiler keep the cursor in registers.
            Cursor::Each(indices, reader, failed) => {
                let index = indices.$($step)*?;
                let value = { *reader }.read(index as u64).ok();
                if value.is_none() {
                    (*indices, *failed) = (0..0, Some(index));
                }
                value
            }
        }
    };
}

impl<'c, T: FromElement<'c>> Iterator for Values<'c, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        step!(self, next())
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<T> {
        step!(self, nth(n))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.0 {
            Cursor::Slice(slice) => slice.size_hint(),
            Cursor::Splat(indices, _) | Cursor::Each(indices, ..) => indices.size_hint(),
        }
    }

    fn count(self) -> usize {
        self.len()
    }

    fn last(mut self) -> Option<T> {
        self.next_back()
    }

    #[inline]
    fn fold<B, F: FnMut(B, T) -> B>(self, init: B, mut f: F) -> B {
        match self.0 {
            Cursor::Slice(slice) => slice.cloned().fold(init, f),
            Cursor::Splat(indices, value) => indices.fold(init, |sum, _| f(sum, value.clone())),
            Cursor::Each(indices, reader, _) => {
                indices.map_while(|index| reader.read(index as u64).ok()).fold(init, f)
            }
        }
    }
}

impl<'c, T: FromElement<'c>> DoubleEndedIterator for Values<'c, T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        step!(self, next_back())
    }

    #[inline]
    fn nth_back(&mut self, n: usize) -> Option<T> {
        step!(self, nth_back(n))
    }
}

impl<'c, T: FromElement<'c>> ExactSizeIterator for Values<'c, T> {}
impl<'c, T: FromElement<'c>> FusedIterator for Values<'c, T> {}

impl<'c, T: FromElement<'c>> fmt::Debug for Values<'c, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Values").field("len", &self.len()).finish_non_exhaustive()
    }
}
