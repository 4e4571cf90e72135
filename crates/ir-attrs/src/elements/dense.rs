//! Dense elements: a value for every position, or one for all.

use std::any::type_name;

use super::buffer::Buffer;
use super::element::{Element, ElementType};
use super::interface::static_shape;
use super::{ElementStorage, ElementsAttr, ToElement};
use crate::{Attr, Context, Error, Result, SharedBytes, Type};

/// `dense<[1, 2]> : tensor<2xi32>`. [`Attr::as_elements`] reads its values.
///
/// Elements that are all equal are held once, as a splat, however they were given.
///
/// ```
/// use ir_attrs::Context;
///
/// let ctx = Context::new();
/// let ty = ctx.parse_type("tensor<3xf32>")?;
/// let dense = ctx.dense_elements(ty, &[0.5f32, 0.5, 0.5])?;
/// assert_eq!(dense.display(&ctx).to_string(), "dense<5.000000e-01> : tensor<3xf32>");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias("DenseElementsAttr", "DenseIntOrFPElementsAttr", "DenseStringElementsAttr"))]
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct DenseElements {
    ty: Type,
    pub(super) element: ElementType,
    /// The number of elements, or `u64::MAX` if that overflows.
    pub(super) len: u64,
    pub(super) data: Data,
}

/// The values of a dense attribute.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Data {
    /// How many values are held.
    pub count: u64,
    pub bytes: Buffer,
    /// For strings, where each ends in `bytes`.
    pub ends: Box<[usize]>,
}

impl Data {
    pub fn numbers(count: u64, bytes: Buffer) -> Self {
        Self { count, bytes, ends: Box::default() }
    }

    pub fn strings(bytes: &[u8], ends: Vec<usize>) -> Self {
        Self { count: ends.len() as u64, bytes: Buffer::copy_of(bytes), ends: ends.into() }
    }

    /// Values of a Rust type, checked against the element type `element`.
    pub fn collect<T: ToElement>(
        ctx: &Context,
        element: Type,
        values: impl ExactSizeIterator<Item = Result<T>>,
    ) -> Result<Self> {
        let ty = ElementType::of(ctx, element);
        let refuse = || {
            let (rust, element) = (type_name::<T>(), element.display(ctx).brief());
            Error::invalid(format!("a value given as {rust} is not an element of type {element}"))
        };
        if !T::suits(ty) {
            return Err(refuse());
        }
        let Some(scalar) = ty.scalar else {
            let (mut bytes, mut ends) = (Vec::new(), Vec::new());
            for value in values {
                let value = value?;
                let Some(Element::String(string)) = value.element(ty, ctx) else {
                    return Err(refuse());
                };
                bytes.extend_from_slice(string);
                ends.push(bytes.len());
            }
            return Ok(Self::strings(&bytes, ends));
        };
        scalar.check_width(ctx)?;
        let (count, size) = (values.len(), ty.size());
        let mut buffer = Buffer::zeroed(count as u64, size)?;
        let bytes = &mut *buffer;
        for (index, value) in (0..count).zip(values) {
            let (value, slot) = (value?, &mut bytes[index * size..][..size]);
            match T::bytes(std::slice::from_ref(&value)).filter(|_| T::fills(ty)) {
                Some(native) => slot[..native.len()].copy_from_slice(native),
                None => {
                    let stored = value.element(ty, ctx).and_then(|value| ty.store(value, slot));
                    stored.ok_or_else(|| {
                        let element = element.display(ctx).brief();
                        Error::invalid(format!("the value at index {index} does not fit {element}"))
                    })?;
                }
            }
        }
        Ok(Self::numbers(count as u64, buffer))
    }

    /// As [`collect`](Self::collect), with one copy for native values.
    pub fn from_slice<T: ToElement>(ctx: &Context, element: Type, values: &[T]) -> Result<Self> {
        let ty = ElementType::of(ctx, element);
        match T::bytes(values).filter(|_| T::suits(ty) && T::fills(ty)) {
            Some(bytes) => Ok(Self::numbers(values.len() as u64, Buffer::copy_of(bytes))),
            None => Self::collect(ctx, element, values.iter().cloned().map(Ok)),
        }
    }

    pub fn string(&self, index: usize) -> &[u8] {
        let start =
            index.checked_sub(1).and_then(|before| self.ends.get(before)).map_or(0, |&end| end);
        self.ends.get(index).map_or(b"", |&end| &self.bytes[start..end])
    }

    /// Keeps one value if all are equal.
    pub fn collapse(&mut self) {
        if self.count < 2 {
            return;
        }
        let size = (self.bytes.len() as u64 / self.count) as usize;
        let even = self.ends.iter().enumerate().all(|(index, &end)| end == (index + 1) * size);
        if even && self.bytes[size..] == self.bytes[..self.bytes.len() - size] {
            self.count = 1;
            self.bytes.truncate(size);
            self.ends = self.ends.first().copied().into_iter().collect();
        }
    }
}

impl DenseElements {
    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The same values under a type that has as many elements, of the same type.
    pub(crate) fn with_type(&self, ctx: &Context, ty: Type) -> Result<Attr> {
        let Data { count, ref bytes, ref ends } = self.data;
        ctx.dense(ty, Data { count, bytes: Buffer::copy_of(bytes), ends: ends.clone() })
    }

    /// Whether one value is held for all elements.
    pub fn is_splat(&self) -> bool {
        self.data.count == 1
    }

    /// The numbers that are held, laid out as [`ElementStorage::Contiguous`] says: one for a splat.
    /// `None` for strings.
    #[doc(alias = "getRawData")]
    pub fn as_bytes(&self) -> Option<&[u8]> {
        self.element.scalar.map(|_| &*self.data.bytes)
    }
}

impl ElementsAttr for DenseElements {
    fn ty(&self) -> Type {
        self.ty
    }

    fn element<'c>(&'c self, _: &'c Context, index: u64) -> Element<'c> {
        let index = if self.is_splat() { 0 } else { index };
        match self.as_bytes() {
            Some(bytes) => self.element.load(bytes, index),
            None => Element::String(self.data.string(index as usize)),
        }
    }

    fn storage<'c>(&'c self, _: &'c Context) -> Result<ElementStorage<'c>> {
        Ok(match self.as_bytes() {
            Some(bytes) if self.data.count == self.len => ElementStorage::Contiguous(bytes),
            _ if self.is_splat() => ElementStorage::Splat,
            _ => ElementStorage::Computed,
        })
    }

    fn aligned_bytes<'c>(&'c self, _: &'c Context) -> Option<&'c [u8]> {
        Some(self.data.bytes.aligned())
    }
}

impl Attr {
    /// The stored form, if this is a dense elements attribute.
    pub fn as_dense_elements(self, ctx: &Context) -> Option<&DenseElements> {
        ctx.try_resolve(self.0)
    }
}

impl Context {
    /// Dense elements of the shaped type `ty`, from every value in row-major order or from one for
    /// all. [`ToElement`] lists the Rust types that suit each element type.
    pub fn dense_elements<T: ToElement>(&self, ty: Type, values: &[T]) -> Result<Attr> {
        self.dense(ty, Data::from_slice(self, static_shape(self, ty)?.1, values)?)
    }

    /// Dense elements that all have one value. They take no more memory than one does.
    #[doc(alias = "SplatElementsAttr")]
    pub fn splat_elements<T: ToElement>(&self, ty: Type, value: T) -> Result<Attr> {
        self.dense_elements(ty, &[value])
    }

    /// Dense numbers from bytes that are laid out as [`ElementStorage::Contiguous`] says, for every
    /// element or for one.
    #[doc(alias = "getFromRawBuffer")]
    pub fn dense_elements_from_bytes(&self, ty: Type, bytes: &[u8]) -> Result<Attr> {
        self.dense_from_buffer(ty, Buffer::copy_of(bytes))
    }

    /// As [`Context::dense_elements_from_bytes`], with no copy unless the bytes are few or have
    /// unused bits to clear.
    pub fn dense_elements_from_shared(&self, ty: Type, bytes: SharedBytes) -> Result<Attr> {
        self.dense_from_buffer(ty, Buffer::sharing(bytes))
    }

    fn dense_from_buffer(&self, ty: Type, mut data: Buffer) -> Result<Attr> {
        let (_, element, len) = static_shape(self, ty)?;
        let element = ElementType::of(self, element);
        if let Some(scalar) = element.scalar.filter(|scalar| !scalar.is_normal(&data)) {
            scalar.normalize(&mut data);
        }
        match count_in_bytes(element, len.unwrap_or(u64::MAX), data.len()) {
            Some(count) => self.dense(ty, Data::numbers(count, data)),
            None => Err(wrong_byte_count(self, ty, data.len())),
        }
    }

    pub(super) fn dense_from_iter<T: ToElement>(
        &self,
        ty: Type,
        values: impl ExactSizeIterator<Item = Result<T>>,
    ) -> Result<Attr> {
        self.dense(ty, Data::collect(self, static_shape(self, ty)?.1, values)?)
    }

    pub(super) fn dense(&self, ty: Type, mut data: Data) -> Result<Attr> {
        let (_, element, len) = static_shape(self, ty)?;
        let (element, len) = (ElementType::of(self, element), len.unwrap_or(u64::MAX));
        element.scalar.map_or(Ok(()), |scalar| scalar.check_width(self))?;
        if data.count != len && data.count != 1 {
            let (count, ty) = (data.count, ty.display(self).brief());
            return Err(Error::invalid(format!("{count} values are not the elements of {ty}")));
        }
        if element.scalar.is_some() && element.size() == 0 {
            data.count = len.min(1);
        }
        data.collapse();
        let text_size = data.bytes.len().saturating_mul(2).saturating_add(4 * data.ends.len() + 16);
        self.intern_value(DenseElements { ty, element, len, data }, |_| {
            self.measure(text_size, [ty.0])
        })
        .map(Attr)
    }
}

/// How many numbers are in `bytes` bytes, if that is one or all `len`.
pub(super) fn count_in_bytes(element: ElementType, len: u64, bytes: usize) -> Option<u64> {
    element.scalar?;
    [len, 1]
        .into_iter()
        .find(|count| count.checked_mul(element.size() as u64) == Some(bytes as u64))
}

pub(super) fn wrong_byte_count(ctx: &Context, ty: Type, bytes: usize) -> Error {
    Error::invalid(format!(
        "{bytes} bytes are neither one element nor all elements of {}",
        ty.display(ctx).brief()
    ))
}
