//! The Rust types that elements are read as and built from.

use super::element::{Element, ElementType, Scalar};
use crate::number::Range;
use crate::{Attr, Context, Float, FloatFormat, Type, WideInt};

/// A Rust type that elements can be read as. It is sealed.
///
/// | Rust type | Element types |
/// |---|---|
/// | `bool` | `i1`, `si1`, `ui1` |
/// | `i8` to `i128` | signless and signed integers of that width; `index` as `i64` |
/// | `u8` to `u128` | signless and unsigned integers of that width; `index` as `u64` |
/// | `f32`, `f64`; `half::f16` and `half::bf16` with the `half` feature | that format |
/// | [`WideInt`] | any integer type, `index` |
/// | [`Float`] | any float type |
/// | `(T, T)`, `[T; 2]` | complex types whose parts read as `T` |
/// | `&[u8]` | all other types, whose elements are strings |
/// | [`Element`], [`Attr`] | any; a complex number is an array of two attributes |
///
/// A width that no Rust type has, such as that of `i4`, reads as any wider Rust integer that holds
/// its values. A signless one is sign-extended for `i8` to `i128`, and zero-extended for the others.
pub trait FromElement<'c>: sealed::Read<'c> {}

/// A Rust type that elements can be built from: those of [`FromElement`], `&str`, `String` and
/// `Vec<u8>`. A number must fit the element type as a literal must, so an `i4` takes -8 to 15.
/// It is sealed.
pub trait ToElement: sealed::Write {}

impl<'c, T: sealed::Read<'c>> FromElement<'c> for T {}
impl<T: sealed::Write> ToElement for T {}

mod sealed {
    use super::{Context, Element, ElementType};

    pub trait Typed: Clone {
        fn suits(ty: ElementType) -> bool;

        /// Whether elements of `ty`, which suits `Self`, are as wide as it is.
        #[inline]
        fn fills(_ty: ElementType) -> bool {
            true
        }
    }

    pub trait Read<'c>: Typed + 'c {
        /// Whether [`cast`](Self::cast) has to look at every byte.
        const CAST_CHECKS_VALUES: bool = false;

        /// `element` has the type `ty`, which suits `Self`.
        fn read(element: Element<'c>, ty: ElementType, ctx: &'c Context) -> Self;

        /// Stored elements as a slice, if they are laid out as `Self` is.
        fn cast(_bytes: &[u8]) -> Option<&[Self]> {
            None
        }
    }

    pub trait Write: Typed {
        /// `None` if the value does not fit `ty`, which suits `Self`.
        fn element<'a>(&'a self, ty: ElementType, ctx: &'a Context) -> Option<Element<'a>>;

        /// `values` as stored elements, if they are laid out as those are.
        fn bytes(_values: &[Self]) -> Option<&[u8]> {
            None
        }
    }
}

pub(super) use sealed::Read;
use sealed::{Typed, Write};

const LITTLE_ENDIAN: bool = cfg!(target_endian = "little");

/// The bits of a number of at most 128, zero-extended.
#[inline]
fn bits(element: &Element<'_>) -> u128 {
    match element {
        Element::Integer(value) => value.to_u128().unwrap_or(0),
        Element::Float(value) => value.to_bits(),
        _ => 0,
    }
}

/// The width and range of an integer type. Unlike a literal, a Rust value may give `index` any bits.
#[inline]
fn integer(ty: ElementType) -> Option<(u32, Range)> {
    match ty.plain()? {
        Scalar::Integer(width, _) if ty.part == Type::INDEX => Some((width, Range::Either)),
        Scalar::Integer(width, range) => Some((width, range)),
        Scalar::Float(_) => None,
    }
}

/// Whether a Rust integer is one that `ty` is read as.
#[inline]
fn holds(rust_width: u32, is_signed: bool, ty: ElementType) -> bool {
    match integer(ty) {
        None => false,
        Some((_, Range::Signed)) if !is_signed => false,
        Some((width @ (1 | 8 | 16 | 32 | 64 | 128), range)) => {
            width == rust_width && !(is_signed && range == Range::Unsigned)
        }
        Some((width, _)) => width < rust_width,
    }
}

#[inline]
fn extend(element: &Element<'_>, is_signed: bool, ty: ElementType) -> u128 {
    match (element, integer(ty)) {
        (Element::Integer(value), Some((_, Range::Signed | Range::Either))) if is_signed => {
            value.to_i128().unwrap_or(0).cast_unsigned()
        }
        _ => bits(element),
    }
}

/// The element for a Rust integer, given by its sign and its bits extended to 128.
#[inline]
fn narrow(is_negative: bool, bits: u128, ty: ElementType) -> Option<Element<'static>> {
    let (width, range) = integer(ty)?;
    let magnitude_bits = u128::BITS - if is_negative { !bits } else { bits }.leading_zeros();
    let needed = magnitude_bits + u32::from(is_negative || range == Range::Signed);
    let fits = needed <= width && !(is_negative && range == Range::Unsigned);
    fits.then(|| Element::Integer(WideInt::from_u128(width, bits)))
}

macro_rules! native {
    ($rust:ty, |$ty:ident| suits: $suits:expr, fills: $fills:expr,
        read: |$element:ident| $read:expr, write: |$value:ident| $write:expr) => {
        impl Typed for $rust {
            #[inline]
            fn suits($ty: ElementType) -> bool {
                $suits
            }

            #[inline]
            fn fills($ty: ElementType) -> bool {
                $fills
            }
        }

        impl<'c> Read<'c> for $rust {
            const CAST_CHECKS_VALUES: bool = size_of::<Option<$rust>>() == size_of::<$rust>();

            #[inline]
            fn read($element: Element<'c>, $ty: ElementType, _: &'c Context) -> Self {
                $read
            }

            #[inline]
            fn cast(bytes: &[u8]) -> Option<&[Self]> {
                bytemuck::checked::try_cast_slice(bytes).ok().filter(|_| LITTLE_ENDIAN)
            }
        }

        impl Write for $rust {
            #[inline]
            fn element<'a>(&'a self, $ty: ElementType, _: &'a Context) -> Option<Element<'a>> {
                let $value = *self;
                $write
            }

            #[inline]
            fn bytes(values: &[Self]) -> Option<&[u8]> {
                LITTLE_ENDIAN.then(|| bytemuck::cast_slice(values))
            }
        }
    };
}

macro_rules! integers {
    (is_signed: $is_signed:literal, $($rust:ty),*) => {$(
        native!(
            $rust,
            |ty| suits: holds(<$rust>::BITS, $is_signed, ty),
            fills: matches!(ty.scalar, Some(Scalar::Integer(<$rust>::BITS, _))),
            read: |element| extend(&element, $is_signed, ty) as $rust,
            write: |value| narrow($is_signed && (value as i128) < 0, value as u128, ty)
        );
    )*};
}

macro_rules! floats {
    ($($rust:ty: $format:ident),*) => {$(
        native!(
            $rust,
            |_ty| suits: _ty.plain() == Some(Scalar::Float(FloatFormat::$format)),
            fills: true,
            read: |element| <$rust>::from_bits(bits(&element) as _),
            write: |value| Some(Element::Float(Float::from_bits(FloatFormat::$format, value.to_bits().into())))
        );
    )*};
}

native!(
    bool,
    |_ty| suits: _ty.is_bit(),
    fills: true,
    read: |element| bits(&element) != 0,
    write: |value| Some(Element::Integer(WideInt::from_u64(1, value.into())))
);
integers!(is_signed: true, i8, i16, i32, i64, i128);
integers!(is_signed: false, u8, u16, u32, u64, u128);
floats!(f32: F32, f64: F64);
#[cfg(feature = "half")]
floats!(half::f16: F16, half::bf16: BF16);

/// Types that one case of [`Element`] holds.
macro_rules! exact {
    ($($rust:ty: $case:ident or $zero:expr;)*) => {$(
        impl Typed for $rust {
            fn suits(ty: ElementType) -> bool {
                matches!(ty.plain(), Some(Scalar::$case(..)))
            }
        }

        impl<'c> Read<'c> for $rust {
            #[inline]
            fn read(element: Element<'c>, _: ElementType, _: &'c Context) -> Self {
                if let Element::$case(value) = element { value } else { $zero }
            }
        }

        impl Write for $rust {
            fn element<'a>(&'a self, _: ElementType, _: &'a Context) -> Option<Element<'a>> {
                Some(Element::$case(self.to_owned()))
            }
        }
    )*};
}

exact! {
    WideInt: Integer or WideInt::from_i64(0, 0);
    Float: Float or Float::from(0.0);
}

macro_rules! strings {
    ($($rust:ty),*) => {$(
        impl Typed for $rust {
            fn suits(ty: ElementType) -> bool {
                ty.scalar.is_none()
            }
        }

        impl Write for $rust {
            fn element<'a>(&'a self, _: ElementType, _: &'a Context) -> Option<Element<'a>> {
                Some(Element::String(self.as_ref()))
            }
        }
    )*};
}

strings!(&[u8], &str, String, Vec<u8>);

impl<'c> Read<'c> for &'c [u8] {
    fn read(element: Element<'c>, _: ElementType, _: &'c Context) -> Self {
        if let Element::String(bytes) = element { bytes } else { b"" }
    }
}

impl<T: Typed> Typed for [T; 2] {
    fn suits(ty: ElementType) -> bool {
        ty.parts().is_some_and(T::suits)
    }

    fn fills(ty: ElementType) -> bool {
        ty.parts().is_some_and(T::fills)
    }
}

impl<'c, T: Read<'c>> Read<'c> for [T; 2] {
    const CAST_CHECKS_VALUES: bool = T::CAST_CHECKS_VALUES;

    fn read(element: Element<'c>, ty: ElementType, ctx: &'c Context) -> Self {
        element.into_parts().map(|part| T::read(part, ElementType::real(ty.part), ctx))
    }

    fn cast(bytes: &[u8]) -> Option<&[Self]> {
        Some(T::cast(bytes)?.as_chunks().0)
    }
}

impl<T: Write> Write for [T; 2] {
    fn element<'a>(&'a self, ty: ElementType, ctx: &'a Context) -> Option<Element<'a>> {
        let part = ty.parts()?;
        Element::from_parts(self[0].element(part, ctx)?, self[1].element(part, ctx)?)
    }

    fn bytes(values: &[Self]) -> Option<&[u8]> {
        T::bytes(values.as_flattened())
    }
}

impl<T: Typed> Typed for (T, T) {
    fn suits(ty: ElementType) -> bool {
        <[T; 2]>::suits(ty)
    }
}

impl<'c, T: Read<'c>> Read<'c> for (T, T) {
    fn read(element: Element<'c>, ty: ElementType, ctx: &'c Context) -> Self {
        <[T; 2]>::read(element, ty, ctx).into()
    }
}

impl<T: Write> Write for (T, T) {
    fn element<'a>(&'a self, ty: ElementType, ctx: &'a Context) -> Option<Element<'a>> {
        let part = ty.parts()?;
        Element::from_parts(self.0.element(part, ctx)?, self.1.element(part, ctx)?)
    }
}

impl Typed for Element<'_> {
    fn suits(_: ElementType) -> bool {
        true
    }
}

impl<'c> Read<'c> for Element<'c> {
    fn read(element: Element<'c>, _: ElementType, _: &'c Context) -> Self {
        element
    }
}

impl Write for Element<'_> {
    fn element<'a>(&'a self, _: ElementType, _: &'a Context) -> Option<Element<'a>> {
        Some(self.clone())
    }
}

impl Typed for Attr {
    fn suits(_: ElementType) -> bool {
        true
    }
}

impl<'c> Read<'c> for Attr {
    fn read(element: Element<'c>, ty: ElementType, ctx: &'c Context) -> Self {
        // The shaped type nests deeper than these do, so they are within the limits.
        match element {
            Element::Integer(value) => ctx.checked_integer_attr(ty.part, value),
            Element::Float(value) => ctx.float_attr(value),
            Element::String(bytes) => ctx.typed_string_attr(bytes, ty.part).unwrap_or(Attr::UNIT),
            complex => ctx.array_attr(&<[Attr; 2]>::read(complex, ty, ctx)).unwrap_or(Attr::UNIT),
        }
    }
}

impl Write for Attr {
    fn element<'a>(&'a self, _: ElementType, ctx: &'a Context) -> Option<Element<'a>> {
        if let Some([real, imaginary]) = self.as_array(ctx) {
            return Element::from_parts(number(*real, ctx)?, number(*imaginary, ctx)?);
        }
        number(*self, ctx).or_else(|| Some(Element::String(self.as_string(ctx)?.as_bytes(ctx))))
    }
}

fn number(attr: Attr, ctx: &Context) -> Option<Element<'static>> {
    let integer = attr.as_integer(ctx).map(|integer| Element::Integer(integer.value()));
    integer.or_else(|| attr.as_float(ctx).map(Element::Float))
}
