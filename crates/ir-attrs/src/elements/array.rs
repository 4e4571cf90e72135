//! Dense arrays: a flat list of numbers with no shaped type.

use std::any::type_name;

use super::buffer::Buffer;
use super::dense::Data;
use super::element::{ElementType, Scalar};
use super::values::{Reader, Source};
use super::{FromElement, ToElement, Values};
use crate::context::{Extent, hash_of};
use crate::{Attr, Context, Error, ErrorKind, Result, Type};

/// `array<i32: 1, 2>`: a list of integers or floats that each take whole bytes, or of booleans.
///
/// ```
/// use ir_attrs::{Context, Type};
///
/// let ctx = Context::new();
/// let array = ctx.dense_array(Type::I64, &[4i64, 8])?;
/// assert_eq!(array.display(&ctx).to_string(), "array<i64: 4, 8>");
/// assert_eq!(array.as_dense_array(&ctx).unwrap().as_slice::<i64>()?, [4, 8]);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias("DenseArrayAttr", "DenseI32ArrayAttr", "DenseI64ArrayAttr"))]
#[derive(Debug, PartialEq, Eq)]
pub struct DenseArray {
    element: Type,
    len: usize,
    bytes: Buffer,
}

impl DenseArray {
    /// The type of each element.
    #[inline]
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The elements, laid out as [`ElementStorage::Contiguous`](super::ElementStorage::Contiguous) says.
    #[doc(alias = "getRawData")]
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The elements, with no copy. Fails unless `T` is the native type for them.
    #[doc(alias = "asArrayRef")]
    #[inline(always)]
    pub fn as_slice<'a, T: FromElement<'a>>(&'a self) -> Result<&'a [T]> {
        T::cast(&self.bytes)
            .filter(|_| T::suits(ElementType::real(self.element)))
            .ok_or_else(|| self.refuse(type_name::<T>()))
    }

    /// The elements in order. Fails if they cannot be read as `T`.
    pub fn values<'c, T: FromElement<'c>>(&'c self, ctx: &'c Context) -> Result<Values<'c, T>> {
        let ty = ElementType::real(self.element);
        if !T::suits(ty) {
            return Err(self.refuse(type_name::<T>()));
        }
        Values::new(Reader { ctx, ty, source: Source::Bytes(&self.bytes) }, self.len, false)
    }

    #[cold]
    fn refuse(&self, rust: &str) -> Error {
        let element = match (self.element.as_integer(), self.element.as_float()) {
            (Some(integer), _) => integer.to_string(),
            (_, format) => format.map(|format| format.to_string()).unwrap_or_default(),
        };
        Error::new(
            ErrorKind::Unsupported,
            format!("an array of {element} cannot be read as {rust}"),
        )
    }
}

/// The kind of number that `element` is, if a dense array can hold it.
pub(super) fn array_scalar(ctx: &Context, element: Type) -> Result<Scalar> {
    let fits = |scalar: &Scalar| {
        element != Type::INDEX && (scalar.width() == 1 || scalar.width().is_multiple_of(8))
    };
    let scalar = Scalar::of(element).filter(fits).ok_or_else(|| {
        let element = element.display(ctx).brief();
        Error::invalid(format!(
            "a dense array holds booleans, or integers or floats of whole bytes, not {element}"
        ))
    })?;
    scalar.check_width(ctx).map(|()| scalar)
}

impl Attr {
    /// The elements, if this is a dense array.
    #[inline]
    pub fn as_dense_array(self, ctx: &Context) -> Option<&DenseArray> {
        ctx.try_resolve(self.0)
    }

    /// The elements, if this is a dense array whose native type is `T`.
    #[inline]
    pub fn as_dense_array_slice<'c, T: FromElement<'c>>(self, ctx: &'c Context) -> Option<&'c [T]> {
        self.as_dense_array(ctx)?.as_slice().ok()
    }
}

impl Context {
    /// `array<element: values>`. [`ToElement`] lists the Rust types that suit each element type.
    pub fn dense_array<T: ToElement>(&self, element: Type, values: &[T]) -> Result<Attr> {
        array_scalar(self, element)?;
        match T::bytes(values).filter(|_| T::suits(ElementType::real(element))) {
            Some(bytes) => self.array_of_bytes(element, values.len(), bytes),
            None => self.array_of_bytes(
                element,
                values.len(),
                &Data::from_slice(self, element, values)?.bytes,
            ),
        }
    }

    /// An array of `len` elements, from bytes that are laid out as [`DenseArray::as_bytes`] says.
    pub fn dense_array_from_bytes(&self, element: Type, len: usize, bytes: &[u8]) -> Result<Attr> {
        let scalar = array_scalar(self, element)?;
        if len.checked_mul(scalar.size()) != Some(bytes.len()) {
            let (bytes, element) = (bytes.len(), element.display(self).brief());
            return Err(Error::invalid(format!("{bytes} bytes are not {len} values of {element}")));
        }
        if scalar.is_normal(bytes) {
            return self.array_of_bytes(element, len, bytes);
        }
        let mut normal = Buffer::copy_of(bytes);
        scalar.normalize(&mut normal);
        self.array_of_bytes(element, len, &normal)
    }

    pub(super) fn array_of_bytes(&self, element: Type, len: usize, bytes: &[u8]) -> Result<Attr> {
        let matches = |array: &DenseArray| {
            array.element == element && array.len == len && *array.bytes == *bytes
        };
        let make = || {
            let extent = Extent::leaf(12 + bytes.len().max(3 * len));
            Ok((DenseArray { element, len, bytes: Buffer::copy_of(bytes) }, extent))
        };
        self.intern(hash_of(&(element, len, bytes)), matches, make).map(Attr)
    }
}
