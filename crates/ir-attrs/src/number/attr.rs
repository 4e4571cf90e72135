//! Integer and float attributes. Most of them live in their handles.

use super::literal::Range;
use super::{Float, FloatFormat, WideInt};
use crate::context::{Extent, Handle, Tag, hash_of, leaf_handle};
use crate::{Attr, Context, Error, Limit, Limits, Result, Signedness, Type};

/// An inline integer has, from the top: its signed value, 8 bits of width, and 2 of type kind.
const TYPE_BITS: u32 = 10;
const VALUE_BITS: u32 = Handle::PAYLOAD_BITS - TYPE_BITS;
const INDEX_KIND: u64 = 3;
/// An inline float has its format below the top bits of its value; the other bits are zero.
const FORMAT_BITS: u32 = 5;

/// An integer attribute that does not fit its handle.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct IntegerData {
    ty: Type,
    value: WideInt,
}

/// The type and value of an integer attribute, such as `42 : i32` or `true`.
///
/// ```
/// use ir_attrs::Context;
///
/// let ctx = Context::new();
/// let integer = ctx.parse_attr("255 : i8")?.as_integer(&ctx).unwrap();
/// assert_eq!((integer.to_i64(), integer.value().to_u64()), (Some(-1), Some(255)));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntegerAttr<'c> {
    ty: Type,
    small: i64,
    stored: Option<&'c WideInt>,
}

impl IntegerAttr<'_> {
    /// An integer type, or `index`.
    #[inline]
    pub fn ty(self) -> Type {
        self.ty
    }

    /// The bits. An `index` has 64.
    #[inline]
    pub fn value(self) -> WideInt {
        let small =
            || WideInt::from_i64(integer_shape(self.ty).map_or(64, |(width, _)| width), self.small);
        self.stored.map_or_else(small, WideInt::clone)
    }

    /// The number, if it fits. Unsigned types and `i1` read as unsigned, the rest as signed.
    #[doc(alias("getInt", "getSInt"))]
    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        match self.stored {
            None if self.small >= 0 || !self.is_unsigned() => Some(self.small),
            _ if self.is_unsigned() => self.value().to_u64()?.try_into().ok(),
            _ => self.value().to_i64(),
        }
    }

    /// The number that [`to_i64`](Self::to_i64) reads, if it fits a `u64`.
    #[doc(alias = "getUInt")]
    #[inline]
    pub fn to_u64(self) -> Option<u64> {
        let value = self.value();
        if value.is_negative() && !self.is_unsigned() { None } else { value.to_u64() }
    }

    #[inline]
    pub(crate) fn is_unsigned(self) -> bool {
        self.ty == Type::I1 || matches!(integer_shape(self.ty), Some((_, Range::Unsigned)))
    }
}

/// The width of an integer or index type, and the literals that it takes.
#[inline]
pub(crate) fn integer_shape(ty: Type) -> Option<(u32, Range)> {
    let Some(integer) = ty.as_integer() else {
        return (ty == Type::INDEX).then_some((64, Range::Signed));
    };
    let range = match integer.signedness() {
        Signedness::Signless => Range::Either,
        Signedness::Signed => Range::Signed,
        Signedness::Unsigned => Range::Unsigned,
    };
    Some((integer.width(), range))
}

/// The most bits of a number within [`Limits::max_integer_digits`].
pub(crate) fn max_integer_bits(limits: &Limits) -> u64 {
    (u64::from(limits.max_integer_digits) * 3322).div_ceil(1000).max(128)
}

const fn inline_integer(kind: u64, width: u32, value: i64) -> Attr {
    Attr(Handle::inline(Tag::Integer, (value as u64) << TYPE_BITS | (width as u64) << 2 | kind))
}

/// How many low bits of a float must be zero for it to fit a handle.
#[inline]
fn dropped_bits(format: FloatFormat) -> u32 {
    format.width().saturating_sub(Handle::PAYLOAD_BITS - FORMAT_BITS)
}

impl Attr {
    /// `true`, an integer of type `i1`.
    pub const TRUE: Self = Self::bool(true);
    /// `false`, an integer of type `i1`.
    pub const FALSE: Self = Self::bool(false);

    /// `true` or `false`.
    #[doc(alias = "BoolAttr")]
    #[inline]
    pub const fn bool(value: bool) -> Self {
        inline_integer(Signedness::Signless as u64, 1, -(value as i64))
    }

    /// `value : i32`.
    #[doc(alias = "getI32IntegerAttr")]
    #[inline]
    pub const fn i32(value: i32) -> Self {
        inline_integer(Signedness::Signless as u64, 32, value as i64)
    }

    /// The value, if this is `true` or `false`.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self == Self::TRUE || self == Self::FALSE).then_some(self == Self::TRUE)
    }

    /// The type and value, if this is an integer attribute.
    #[inline]
    pub fn as_integer(self, ctx: &Context) -> Option<IntegerAttr<'_>> {
        if !self.0.is(Tag::Integer) {
            return None;
        } else if !self.0.is_inline() {
            let data = ctx.resolve::<IntegerData>(self.0);
            return Some(IntegerAttr { ty: data.ty, small: 0, stored: Some(&data.value) });
        }
        let payload = self.0.payload();
        let integer = |signedness| Type::small_integer(u32::from((payload >> 2) as u8), signedness);
        let ty = match payload & 3 {
            0 => integer(Signedness::Signless),
            1 => integer(Signedness::Signed),
            2 => integer(Signedness::Unsigned),
            _ => Type::INDEX,
        };
        let small = (payload << (64 - Handle::PAYLOAD_BITS)) as i64 >> (64 - VALUE_BITS);
        Some(IntegerAttr { ty, small, stored: None })
    }

    /// The number, if this is an integer attribute and it fits. See [`IntegerAttr::to_i64`].
    #[inline]
    pub fn as_i64(self, ctx: &Context) -> Option<i64> {
        self.as_integer(ctx)?.to_i64()
    }

    /// The number, if this is an integer attribute and it fits. A signless integer whose top bit
    /// is set is negative, and so does not. See [`IntegerAttr::to_u64`].
    #[inline]
    pub fn as_u64(self, ctx: &Context) -> Option<u64> {
        self.as_integer(ctx)?.to_u64()
    }

    /// The value, if this is a float attribute. Its format gives its type.
    #[doc(alias = "FloatAttr")]
    #[inline]
    pub fn as_float(self, ctx: &Context) -> Option<Float> {
        if !self.0.is(Tag::Float) {
            return None;
        } else if !self.0.is_inline() {
            return Some(*ctx.resolve(self.0));
        }
        let payload = self.0.payload();
        let format = FloatFormat::ALL[payload as usize % (1 << FORMAT_BITS)];
        Some(Float::from_bits(format, u128::from(payload >> FORMAT_BITS) << dropped_bits(format)))
    }
}

impl Context {
    /// `value : ty`. Fails unless `ty` is an integer type or `index` that holds the value, signed or
    /// unsigned if it is signless. To wrap instead, pass [`WideInt::from_i64`] to
    /// [`Context::wide_integer_attr`].
    #[inline]
    pub fn integer_attr(&self, ty: Type, value: i64) -> Result<Attr> {
        let (width, range) = self.shape_of_integer(ty)?;
        let signed = match width {
            0 => 0,
            1..64 => value << (64 - width) >> (64 - width),
            _ => value,
        };
        let fits_unsigned = || value >> width.min(63) == 0;
        let fits = match range {
            Range::Signed => signed == value,
            Range::Unsigned => fits_unsigned(),
            _ => signed == value || fits_unsigned(),
        };
        if !fits {
            return Err(self.out_of_range(ty, value));
        }
        Ok(self.narrow_integer_attr(ty, width, signed))
    }

    #[cold]
    fn out_of_range(&self, ty: Type, value: i64) -> Error {
        Error::invalid(format!("{value} does not fit {}", ty.display(self)))
    }

    /// `value : ty`. Fails unless `ty` is an integer type or `index` as wide as the value.
    #[inline]
    pub fn wide_integer_attr(&self, ty: Type, value: WideInt) -> Result<Attr> {
        let (width, _) = self.shape_of_integer(ty)?;
        if value.width() != width {
            let (bits, ty) = (value.width(), ty.display(self).brief());
            return Err(Error::invalid(format!(
                "an integer of {bits} bits is not a value of {ty}"
            )));
        }
        let unsigned = matches!(integer_shape(ty), Some((_, Range::Unsigned)));
        if width > 128 && value.significant_bits(unsigned) > max_integer_bits(self.limits()) {
            return Err(Error::limit(Limit::IntegerDigits, self.limits()));
        }
        Ok(self.checked_integer_attr(ty, value))
    }

    /// `value : i64`.
    #[doc(alias = "getI64IntegerAttr")]
    #[inline]
    pub fn i64_attr(&self, value: i64) -> Attr {
        self.narrow_integer_attr(Type::I64, 64, value)
    }

    /// `value : index`.
    #[doc(alias = "getIndexAttr")]
    #[inline]
    pub fn index_attr(&self, value: i64) -> Attr {
        self.narrow_integer_attr(Type::INDEX, 64, value)
    }

    /// The attribute of an `f32`, an `f64` or a [`Float`], with the type of its format.
    #[inline]
    pub fn float_attr(&self, value: impl Into<Float>) -> Attr {
        let value = value.into();
        let dropped = dropped_bits(value.format());
        if value.to_bits().trailing_zeros() < dropped {
            return Attr(leaf_handle(self.intern_value(value, |_| Ok(Extent::leaf(24)))));
        }
        let top = (value.to_bits() >> dropped) as u64;
        Attr(Handle::inline(Tag::Float, top << FORMAT_BITS | value.format() as u64))
    }

    /// The attribute of a value that is known to suit its type.
    #[inline]
    pub(crate) fn checked_integer_attr(&self, ty: Type, value: WideInt) -> Attr {
        if let Some(signed) = value.to_i64() {
            return self.narrow_integer_attr(ty, value.width(), signed);
        }
        let (hash, data) = (hash_of(&(ty, &value)), IntegerData { ty, value });
        let present = self.find(hash, |present: &IntegerData| *present == data);
        present.map_or_else(|| self.new_integer_attr(hash, data), Attr)
    }

    /// `signed` is the value of the type's `width` bits, read with a sign.
    #[inline]
    fn narrow_integer_attr(&self, ty: Type, width: u32, signed: i64) -> Attr {
        if matches!(signed >> (VALUE_BITS - 1), 0 | -1) && width <= u8::MAX.into() {
            let kind = ty.as_integer().map_or(INDEX_KIND, |ty| ty.signedness() as u64);
            return inline_integer(kind, width, signed);
        }
        let hash = hash_of(&(ty, signed));
        let matches = |data: &IntegerData| data.ty == ty && data.value.to_i64() == Some(signed);
        let data = || IntegerData { ty, value: WideInt::from_i64(width, signed) };
        self.find(hash, matches).map_or_else(|| self.new_integer_attr(hash, data()), Attr)
    }

    fn new_integer_attr(&self, hash: u64, data: IntegerData) -> Attr {
        let extent = Extent::leaf(8 + data.value.significant_bits(false) as usize / 3);
        Attr(leaf_handle(self.insert(hash, data, extent)))
    }

    #[inline]
    fn shape_of_integer(&self, ty: Type) -> Result<(u32, Range)> {
        let refuse =
            || Error::invalid(format!("an integer is not a value of {}", ty.display(self).brief()));
        integer_shape(ty).ok_or_else(refuse)
    }
}
