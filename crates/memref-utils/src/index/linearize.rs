//! Elements that are packed into wider words.

use super::AffineOp::{self, CeilDiv, FloorDiv, Mod, Mul};
use super::algebra::Arithmetic;
use super::error::{IndexError, Result};
use super::{Bounds, IndexAlgebra, Strided, bounds, position, suffix_products};

/// How elements of one width fill words of another, from the low bits up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Packing {
    element_bits: u32,
    per_word: u32,
}

impl Packing {
    /// Elements of the first width in words of the second.
    ///
    /// # Errors
    ///
    /// Unless the first divides the second, and neither is 0.
    #[inline]
    pub const fn new(element_bits: u32, word_bits: u32) -> Result<Self> {
        if word_bits == 0 || !word_bits.is_multiple_of(element_bits) {
            return Err(IndexError::Widths { element_bits, word_bits });
        }
        Ok(Self { element_bits, per_word: word_bits / element_bits })
    }

    /// The width of an element.
    pub const fn element_bits(self) -> u32 {
        self.element_bits
    }

    /// The width of a word.
    pub const fn word_bits(self) -> u32 {
        self.element_bits * self.per_word
    }

    /// How many elements a word holds.
    pub const fn per_word(self) -> u32 {
        self.per_word
    }

    #[inline]
    fn divide<A: IndexAlgebra>(
        self,
        algebra: &mut A,
        index: A::Index,
        op: AffineOp,
    ) -> Result<A::Index> {
        algebra.with(index, op, self.per_word.into())
    }
}

/// How [`linearize`] rounds the size to whole words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LinearizedDivKind {
    /// Down, as MLIR does. That is too few words to allocate if the last is partly used.
    #[default]
    Floor,
    /// Up, so that a last word that is partly used counts.
    Ceil,
}

/// What [`linearize`] gives, with `k` elements to a word and `L = sum(index[i] * stride[i])`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "LinearizedMemRefInfo")]
#[non_exhaustive]
pub struct Linearized<T> {
    /// `floor(L / k)`.
    pub index: T,
    /// `L mod k`.
    pub intra_data_offset: T,
    /// `floor(offset / k)`.
    pub offset: T,
    /// `max(size[i] * stride[i] / k)`, or 1 at rank 0.
    pub size: T,
}

/// MLIR's linearization of a layout, and of an element of it if `indices` are given.
///
/// It drops the remainder of the offset, and its size is a safe bound only for positive, nested
/// strides. [`locate`] and [`word_bounds`] are exact for every layout.
///
/// ```
/// use memref_utils::index::{self, Integers, LinearizedDivKind::Ceil, Packing, Strided};
///
/// let layout = Strided { offset: 4, sizes: &[3, 5], strides: &[5, 1] };
/// let flat = index::linearize(&mut Integers, Packing::new(4, 8)?, layout, Some(&[1, 2]), Ceil)?;
/// assert_eq!((flat.index, flat.intra_data_offset, flat.offset, flat.size), (3, 1, 2, 8));
/// # Ok::<(), index::IndexError>(())
/// ```
///
/// # Errors
///
/// If the lists differ in length, a size is negative, or a number overflows.
#[inline]
#[doc(alias = "getLinearizedMemRefOffsetAndSize")]
pub fn linearize<A: IndexAlgebra>(
    algebra: &mut A,
    packing: Packing,
    layout: Strided<'_, A::Index>,
    indices: Option<&[A::Index]>,
    rounding: LinearizedDivKind,
) -> Result<Linearized<A::Index>> {
    layout.check(algebra)?;
    let zero = algebra.constant(0);
    let linear = match indices {
        Some(indices) => position(algebra, Strided { offset: zero, ..layout }, indices)?,
        None => zero,
    };
    let division = if rounding == LinearizedDivKind::Ceil { CeilDiv } else { FloorDiv };
    let mut longest = None;
    for (&size, &stride) in layout.sizes.iter().zip(layout.strides) {
        let length = algebra.mul(size, stride)?;
        longest = Some(longest.map_or(Ok(length), |longest| algebra.max(longest, length))?);
    }
    Ok(Linearized {
        index: packing.divide(algebra, linear, FloorDiv)?,
        intra_data_offset: packing.divide(algebra, linear, Mod)?,
        offset: packing.divide(algebra, layout.offset, FloorDiv)?,
        size: match longest {
            Some(longest) => packing.divide(algebra, longest, division)?,
            None => algebra.constant(1),
        },
    })
}

/// As [`linearize`], with the row-major strides of `sizes` and no indices.
///
/// # Errors
///
/// If a size is negative, or a number overflows.
pub fn linearize_row_major<A: IndexAlgebra>(
    algebra: &mut A,
    packing: Packing,
    offset: A::Index,
    sizes: &[A::Index],
    rounding: LinearizedDivKind,
) -> Result<Linearized<A::Index>> {
    let strides = suffix_products(algebra, sizes)?;
    linearize(algebra, packing, Strided { offset, sizes, strides: &strides }, None, rounding)
}

/// Where an element is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place<T> {
    /// Its word, counted from the start of the buffer.
    pub word: T,
    /// Its lowest bit in that word.
    pub bit: T,
}

/// The word and bit of an element, with the remainder of the offset carried.
///
/// # Errors
///
/// As for [`position`].
#[inline]
pub fn locate<A: IndexAlgebra>(
    algebra: &mut A,
    packing: Packing,
    layout: Strided<'_, A::Index>,
    indices: &[A::Index],
) -> Result<Place<A::Index>> {
    let position = position(algebra, layout, indices)?;
    let slot = packing.divide(algebra, position, Mod)?;
    let bit = algebra.with(slot, Mul, packing.element_bits.into())?;
    Ok(Place { word: packing.divide(algebra, position, FloorDiv)?, bit })
}

/// The shortest run of words that holds every element.
///
/// # Errors
///
/// As for [`bounds`].
pub fn word_bounds<A: IndexAlgebra>(
    algebra: &mut A,
    packing: Packing,
    layout: Strided<'_, A::Index>,
) -> Result<Bounds<A::Index>> {
    let Bounds { start, end } = bounds(algebra, layout)?;
    let start = packing.divide(algebra, start, FloorDiv)?;
    Ok(Bounds { start, end: packing.divide(algebra, end, CeilDiv)? })
}
