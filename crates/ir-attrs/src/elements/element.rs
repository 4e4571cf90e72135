//! One element of any type, and how elements of each type are laid out in bytes.

use crate::number::{Range, integer_shape, load_le, max_integer_bits};
use crate::{Context, Error, Float, FloatFormat, Limit, Result, Type, WideInt};

/// One element, whatever its type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Element<'a> {
    /// Of an integer type, or of `index`, which has 64 bits.
    Integer(WideInt),
    /// Of a float type.
    Float(Float),
    /// Of a complex type with integer parts: real, then imaginary.
    ComplexInteger(WideInt, WideInt),
    /// Of a complex type with float parts: real, then imaginary.
    ComplexFloat(Float, Float),
    /// Of any other type.
    String(&'a [u8]),
}

impl<'a> Element<'a> {
    /// The parts of a complex element. Any other element is its own real part.
    pub(crate) fn into_parts(self) -> [Self; 2] {
        match self {
            Self::ComplexInteger(real, imaginary) => [real, imaginary].map(Self::Integer),
            Self::ComplexFloat(real, imaginary) => [real, imaginary].map(Self::Float),
            other => [other, Self::String(b"")],
        }
    }

    /// The complex element with these parts, if they are numbers of one kind.
    pub(crate) fn from_parts(real: Self, imaginary: Self) -> Option<Self> {
        match (real, imaginary) {
            (Self::Integer(real), Self::Integer(imaginary)) => {
                Some(Self::ComplexInteger(real, imaginary))
            }
            (Self::Float(real), Self::Float(imaginary)) => {
                Some(Self::ComplexFloat(real, imaginary))
            }
            _ => None,
        }
    }
}

/// A number that is not complex. It takes whole bytes, little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Integer(u32, Range),
    Float(FloatFormat),
}

impl Scalar {
    #[inline]
    pub fn of(ty: Type) -> Option<Self> {
        let integer = integer_shape(ty).map(|(width, range)| Self::Integer(width, range));
        integer.or_else(|| ty.as_float().map(Self::Float))
    }

    #[inline]
    pub fn width(self) -> u32 {
        match self {
            Self::Integer(width, _) => width,
            Self::Float(format) => format.width(),
        }
    }

    #[inline]
    pub fn size(self) -> usize {
        self.width().div_ceil(8) as usize
    }

    /// Every element takes the whole width, so here the limit on digits bounds the type.
    pub fn check_width(self, ctx: &Context) -> Result<()> {
        if u64::from(self.width()) > max_integer_bits(ctx.limits()) {
            return Err(Error::limit(Limit::IntegerDigits, ctx.limits()));
        }
        Ok(())
    }

    /// Whether [`Scalar::normalize`] is sure to change nothing.
    pub fn is_normal(self, bytes: &[u8]) -> bool {
        match self.width().wrapping_neg() % 8 {
            0 => self != Self::Float(FloatFormat::F80),
            spare => bytes.chunks_exact(self.size()).all(|it| it[it.len() - 1] <= 0xFF >> spare),
        }
    }

    /// Gives each number in `bytes` its one encoding, so that equal numbers are equal bytes.
    pub fn normalize(self, bytes: &mut [u8]) {
        let (size, spare) = (self.size(), self.width().wrapping_neg() % 8);
        if spare > 0 {
            bytes.chunks_exact_mut(size).for_each(|number| number[size - 1] &= 0xFF >> spare);
        } else if self == Self::Float(FloatFormat::F80) {
            bytes
                .chunks_exact_mut(size)
                .for_each(|number| _ = self.store(&self.load(number), number));
        }
    }

    #[inline]
    fn load(self, bytes: &[u8]) -> Element<'static> {
        match self {
            Self::Integer(width, _) => Element::Integer(WideInt::from_le_bytes(width, bytes)),
            Self::Float(format) => Element::Float(Float::from_bits(format, load_le(bytes))),
        }
    }

    /// Writes `element`, or gives `None` if it has another type.
    fn store(self, element: &Element<'_>, bytes: &mut [u8]) -> Option<()> {
        match (self, element) {
            (Self::Integer(width, _), Element::Integer(value)) if value.width() == width => {
                value.store(bytes)
            }
            (Self::Float(format), Element::Float(value)) if value.format() == format => {
                bytes.copy_from_slice(&value.to_bits().to_le_bytes()[..self.size()]);
            }
            _ => return None,
        }
        Some(())
    }
}

/// An element type, taken apart. It is `pub` only because sealed traits name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementType {
    /// The type of a part, if the element is complex, and else of the element.
    pub(crate) part: Type,
    /// What `part` is, unless elements are strings.
    pub(crate) scalar: Option<Scalar>,
    pub(crate) complex: bool,
}

impl ElementType {
    #[inline]
    pub(crate) fn of(ctx: &Context, ty: Type) -> Self {
        let part = ty.as_complex(ctx);
        Self { complex: part.is_some(), ..Self::real(part.unwrap_or(ty)) }
    }

    /// For a type that is not complex.
    #[inline]
    pub(crate) fn real(ty: Type) -> Self {
        Self { part: ty, scalar: Scalar::of(ty), complex: false }
    }

    /// The type of the parts, if this one is complex.
    #[inline]
    pub(crate) fn parts(self) -> Option<Self> {
        self.complex.then_some(Self { complex: false, ..self })
    }

    /// The kind of number, unless elements are complex or strings.
    #[inline]
    pub(crate) fn plain(self) -> Option<Scalar> {
        self.scalar.filter(|_| !self.complex)
    }

    /// Whether an element is one bit.
    #[inline]
    pub(crate) fn is_bit(self) -> bool {
        matches!(self.plain(), Some(Scalar::Integer(1, _)))
    }

    /// The bytes of one element.
    #[inline]
    pub(crate) fn size(self) -> usize {
        self.scalar.map_or(0, Scalar::size) << usize::from(self.complex)
    }

    /// The element at `index`. Past the end of `bytes`, that is zero or the empty string.
    #[inline]
    pub(crate) fn load(self, bytes: &[u8], index: u64) -> Element<'static> {
        let Some(scalar) = self.scalar else { return Element::String(b"") };
        let start = usize::try_from(index).unwrap_or(usize::MAX).saturating_mul(self.size());
        let part = |start: usize| {
            scalar.load(bytes.get(start..start.saturating_add(scalar.size())).unwrap_or_default())
        };
        if !self.complex {
            return part(start);
        }
        Element::from_parts(part(start), part(start.saturating_add(scalar.size())))
            .unwrap_or(Element::String(b""))
    }

    pub(crate) fn zero(self) -> Element<'static> {
        self.load(&[], 0)
    }

    /// Writes a number into [`size`](Self::size) bytes, or gives `None` if it has another type.
    pub(crate) fn store(self, element: Element<'_>, bytes: &mut [u8]) -> Option<()> {
        let scalar = self.scalar?;
        if !self.complex {
            return scalar.store(&element, bytes);
        }
        let ([real, imaginary], (first, second)) =
            (element.into_parts(), bytes.split_at_mut(scalar.size()));
        scalar.store(&real, first).and(scalar.store(&imaginary, second))
    }

    /// Whether `element` has this type: other crates' attributes may give anything.
    pub(crate) fn admits(self, element: &Element<'_>) -> bool {
        let integer = |value: &WideInt| matches!(self.scalar, Some(Scalar::Integer(width, _)) if width == value.width());
        let float = |value: &Float| self.scalar == Some(Scalar::Float(value.format()));
        match element {
            Element::Integer(value) => !self.complex && integer(value),
            Element::Float(value) => !self.complex && float(value),
            Element::ComplexInteger(real, imaginary) => {
                self.complex && integer(real) && integer(imaginary)
            }
            Element::ComplexFloat(real, imaginary) => {
                self.complex && float(real) && float(imaginary)
            }
            Element::String(_) => self.scalar.is_none(),
        }
    }
}
