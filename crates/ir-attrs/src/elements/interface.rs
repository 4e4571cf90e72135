//! The elements interface: the trait that attributes implement, and the view that reads them.

use std::any::type_name;
use std::borrow::Cow;
use std::fmt;

use super::element::{Element, ElementType};
use super::values::{Reader, Source};
use super::{DenseElements, FromElement, ResourceElements, SparseElements, ToElement, Values};
use crate::context::Tag;
use crate::{Attr, Context, Dim, Error, ErrorKind, Limit, Result, Type};

/// An attribute that holds a shaped array of elements. Callers read it through [`Elements`].
///
/// Dense, sparse and resource attributes implement this. Another crate's attribute does so and
/// registers the interface; this one computes its elements:
///
/// ```
/// use ir_attrs::{Context, DialectAttr, Element, ElementsAttr, Parser, Printer, Result, Type, WideInt};
///
/// #[derive(Debug, PartialEq, Eq, Hash)]
/// struct Iota(Type);
///
/// impl DialectAttr for Iota {
///     const NAME: &'static str = "demo.iota";
///     fn parse(p: &mut Parser<'_>) -> Result<Self> {
///         p.expect("<")?;
///         let ty = p.ty()?;
///         p.expect(">")?;
///         Ok(Self(ty))
///     }
///     fn print(&self, p: &mut Printer<'_>) {
///         p.text("<");
///         p.ty(self.0);
///         p.text(">");
///     }
/// #   fn for_each_child(&self, _: &mut dyn FnMut(ir_attrs::Entity)) {}
/// }
///
/// impl ElementsAttr for Iota {
///     fn ty(&self) -> Type {
///         self.0
///     }
///     fn element<'c>(&'c self, _: &'c Context, index: u64) -> Element<'c> {
///         Element::Integer(WideInt::from_u64(64, index))
///     }
/// }
///
/// let mut ctx = Context::new();
/// ctx.register_attr::<Iota>();
/// ctx.register_interface::<Iota, dyn ElementsAttr>(|iota| iota);
/// let iota = ctx.parse_attr("#demo.iota<tensor<1000000x1000xi64>>")?.as_elements(&ctx).unwrap();
/// assert_eq!(iota.value_at::<i64>(&[7, 5])?, 7005);
/// assert_eq!(iota.values::<i64>()?.next_back(), Some(999_999_999));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
pub trait ElementsAttr {
    /// A shaped type with a static shape.
    fn ty(&self) -> Type;

    /// The element at a row-major index, which is in bounds. It must have the element type, in
    /// width too: reading one that does not is an error.
    fn element<'c>(&'c self, ctx: &'c Context, index: u64) -> Element<'c>;

    /// How the elements are held, so that they can be read faster. An error means that they
    /// cannot be read at all.
    fn storage<'c>(&'c self, _ctx: &'c Context) -> Result<ElementStorage<'c>> {
        Ok(ElementStorage::Computed)
    }

    /// Contiguous bytes again, for a Rust type that they were not aligned for.
    #[doc(hidden)]
    fn aligned_bytes<'c>(&'c self, _ctx: &'c Context) -> Option<&'c [u8]> {
        None
    }
}

/// How an [`ElementsAttr`] holds its elements.
#[doc(alias = "ElementsAttrIndexer")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ElementStorage<'c> {
    /// Every number in row-major order, little-endian, in as few whole bytes as hold it: one for an
    /// `i1`, three for a `tf32`. Bytes that are aligned for a Rust type are lent as a slice of it.
    Contiguous(&'c [u8]),
    /// Every element is the same.
    Splat,
    /// Elements are asked for one at a time.
    Computed,
}

/// Reads the elements of any [`ElementsAttr`], however it holds them.
///
/// [`FromElement`] lists the Rust types that they can be read as.
///
/// ```
/// use ir_attrs::{Context, Type};
///
/// let ctx = Context::new();
/// let dense = ctx.parse_attr("dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>")?;
/// let elements = dense.as_elements(&ctx).unwrap();
/// assert_eq!(elements.values::<i32>()?.sum::<i32>(), 10);
/// assert_eq!(*elements.to_slice::<i32>()?, [1, 2, 3, 4]);
/// assert_eq!(elements.value_at::<i32>(&[1, 0])?, 3);
/// assert!(elements.values::<f32>().is_err());
///
/// let odd = elements.map(Type::I1, |value: i32| value % 2 == 1)?;
/// assert_eq!(odd, ctx.parse_attr("dense<[[true, false], [true, false]]> : tensor<2x2xi1>")?);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Elements<'c> {
    ctx: &'c Context,
    attr: &'c dyn ElementsAttr,
    shape: &'c [Dim],
    element: Type,
    len: u64,
    splat: bool,
    /// The elements were checked when the attribute was made.
    is_builtin: bool,
    /// Settled once, so that each access is quick. `None` if the elements could not be read then.
    reader: Option<Reader<'c>>,
}

impl Attr {
    /// The elements, if this attribute implements [`ElementsAttr`] and their number is static and
    /// fits an `i64`.
    pub fn as_elements(self, ctx: &Context) -> Option<Elements<'_>> {
        let attr: &dyn ElementsAttr = match self.0.tag() {
            Tag::Dense => ctx.resolve::<DenseElements>(self.0),
            Tag::Sparse => ctx.resolve::<SparseElements>(self.0),
            Tag::ResourceElements => ctx.resolve::<ResourceElements>(self.0),
            _ => return Elements::new(ctx, self.interface::<dyn ElementsAttr>(ctx)?).ok(),
        };
        Elements::new(ctx, attr).ok().map(|elements| Elements { is_builtin: true, ..elements })
    }
}

/// The sizes, element type and element count of a type that elements can have.
pub(super) fn static_shape(ctx: &Context, ty: Type) -> Result<(&[Dim], Type, Result<u64>)> {
    match ty.as_shaped(ctx).filter(|shaped| shaped.has_static_shape()) {
        Some(shaped) => {
            Ok((shaped.shape().unwrap_or_default(), shaped.element_type(), shaped.element_count()))
        }
        None => Err(Error::invalid(format!(
            "elements need a type with a static shape, not {}",
            ty.display(ctx).brief()
        ))),
    }
}

/// The row-major index of a position. It wraps only where the number of elements overflows.
pub(super) fn flat_index(shape: &[Dim], position: &[u64]) -> Result<u64> {
    let flat = shape.iter().zip(position).try_fold(0u64, |flat, (size, &index)| {
        let size = size.to_raw() as u64;
        (index < size).then(|| flat.wrapping_mul(size).wrapping_add(index))
    });
    flat.filter(|_| position.len() == shape.len()).ok_or_else(|| {
        let position: Vec<_> = position.iter().map(|&index| index as i64).collect();
        let shape: Vec<_> = shape.iter().map(|size| size.to_raw()).collect();
        Error::new(
            ErrorKind::OutOfBounds,
            format!("position {position:?} is outside the shape {shape:?}"),
        )
    })
}

fn unsupported(message: String) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}

impl<'c> Elements<'c> {
    /// A view of `attr`, which need not be interned. Fails unless its type has a static shape.
    pub fn new(ctx: &'c Context, attr: &'c dyn ElementsAttr) -> Result<Self> {
        let (shape, element, len) = static_shape(ctx, attr.ty())?;
        let mut elements = Self {
            ctx,
            attr,
            shape,
            element,
            len: len?,
            splat: false,
            is_builtin: false,
            reader: None,
        };
        elements.splat =
            elements.len == 1 || matches!(attr.storage(ctx), Ok(ElementStorage::Splat));
        elements.reader = elements.open().ok();
        Ok(elements)
    }

    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.attr.ty()
    }

    /// The type of each element.
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The sizes, all static.
    pub fn shape(&self) -> &'c [Dim] {
        self.shape
    }

    /// The number of elements.
    #[doc(alias = "getNumElements")]
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether one value is held for all elements. Dense elements that are all equal always are.
    pub fn is_splat(&self) -> bool {
        self.splat
    }

    /// Every element, in row-major order. Fails if they cannot be read as `T`.
    ///
    /// Another crate's computed elements are first checked, as [`Values`] describes. To read only a
    /// few of those, use [`Elements::value`].
    #[doc(alias("getValues", "tryGetValues", "try_value_begin", "value_begin"))]
    #[inline]
    pub fn values<T: FromElement<'c>>(&self) -> Result<Values<'c, T>> {
        let len = usize::try_from(self.len).map_err(|_| {
            Error::new(ErrorKind::Overflow, "the number of elements does not fit a usize")
        })?;
        let reader = self.reader::<T>()?;
        if !self.is_builtin && !self.is_splat() {
            reader.check(self.len)?;
        }
        Values::new(reader, len, self.is_splat())
    }

    /// The element at a row-major index.
    #[inline]
    pub fn value<T: FromElement<'c>>(&self, index: u64) -> Result<T> {
        if index >= self.len {
            let message = format!("index {index} is outside the {} elements", self.len);
            return Err(Error::new(ErrorKind::OutOfBounds, message));
        }
        self.reader::<T>()?.read(if self.is_splat() { 0 } else { index })
    }

    /// The element at a position, which has one index for each dimension.
    pub fn value_at<T: FromElement<'c>>(&self, position: &[u64]) -> Result<T> {
        self.value(self.flat_index(position)?)
    }

    /// The row-major index of a position, which has one index for each dimension.
    #[doc(alias = "getFlattenedIndex")]
    pub fn flat_index(&self, position: &[u64]) -> Result<u64> {
        flat_index(self.shape, position)
    }

    /// The value of every element, if this [is a splat](Self::is_splat) and is not empty.
    #[doc(alias = "getSplatValue")]
    pub fn splat_value<T: FromElement<'c>>(&self) -> Result<Option<T>> {
        let reader = self.reader::<T>()?;
        (self.is_splat() && !self.is_empty()).then(|| reader.read(0)).transpose()
    }

    /// Every element, with no copy. Fails unless they are contiguous, native values of type `T`;
    /// several that are all equal are a splat, and so are not. [`Elements::to_slice`] takes those too.
    /// Elements that [share](crate::SharedBytes) a file's buffer, and are not aligned for `T` there,
    /// are copied on the first call.
    pub fn as_slice<T: FromElement<'c>>(&self) -> Result<&'c [T]> {
        self.borrowed()?.ok_or_else(|| {
            let held = if self.is_splat() { "held as a splat, not" } else { "not held" };
            let rust = type_name::<T>();
            unsupported(format!(
                "the elements are {held} as a slice of {rust}; `to_slice` copies them"
            ))
        })
    }

    /// Every element, borrowed where [`Elements::as_slice`] can and copied where it cannot. Fails
    /// if they cannot be read as `T`, or if a splat or sparse attribute would grow beyond
    /// [`max_expanded_elements`](crate::Limits::max_expanded_elements).
    pub fn to_slice<T: FromElement<'c>>(&self) -> Result<Cow<'c, [T]>> {
        if let Some(slice) = self.borrowed()? {
            return Ok(slice.into());
        }
        let count = self.checked_count(self.len)?;
        if let Some(value) = self.splat_value()? {
            return Ok(vec![value; count].into());
        }
        let reader = self.reader::<T>()?;
        (0..self.len).map(|index| reader.read(index)).collect()
    }

    fn borrowed<T: FromElement<'c>>(&self) -> Result<Option<&'c [T]>> {
        let reader = self.reader::<T>()?;
        Ok(match reader.source {
            _ if self.is_empty() => Some(&[]),
            Source::Bytes(bytes) if T::fills(reader.ty) => T::cast(bytes).or_else(|| {
                let is_misaligned = !bytes.as_ptr().cast::<T>().is_aligned();
                T::cast(is_misaligned.then(|| self.attr.aligned_bytes(self.ctx))??)
            }),
            _ => None,
        })
    }

    /// `len`, unless that many elements are beyond the limit and are not in memory already.
    fn checked_count(&self, len: u64) -> Result<usize> {
        let (source, limits) = (self.reader::<Element<'c>>()?.source, self.ctx.limits());
        let held = matches!(source, Source::Bytes(bytes) if !bytes.is_empty());
        let count = usize::try_from(len).ok();
        (count.filter(|_| held || len <= limits.max_expanded_elements.max(1)))
            .ok_or_else(|| Error::limit(Limit::ExpandedElements, limits))
    }

    /// A dense attribute with the same elements and the type `ty`, which has the same element type
    /// and number of elements.
    pub fn reshape(&self, ty: Type) -> Result<Attr> {
        let (_, element, len) = static_shape(self.ctx, ty)?;
        if element != self.element || len? != self.len {
            let (from, to) = (self.ty().display(self.ctx).brief(), ty.display(self.ctx).brief());
            return Err(Error::invalid(format!("{from} cannot be reshaped to {to}")));
        }
        match self.reader::<Element<'c>>()?.source {
            Source::Bytes(bytes) => self.ctx.dense_elements_from_bytes(ty, bytes),
            Source::Attr(_) => self.collect(ty, |element: Element<'c>| element),
        }
    }

    /// A dense attribute with the same type and elements.
    pub fn to_dense(&self) -> Result<Attr> {
        self.reshape(self.ty())
    }

    /// A dense attribute of the same shape, with `f` of each element. For a splat, `f` runs once.
    #[doc(alias = "mapValues")]
    pub fn map<T: FromElement<'c>, U: ToElement>(
        &self,
        element_type: Type,
        f: impl FnMut(T) -> U,
    ) -> Result<Attr> {
        self.collect(self.ty().with_element_type(self.ctx, element_type)?, f)
    }

    fn collect<T: FromElement<'c>, U: ToElement>(
        &self,
        ty: Type,
        mut f: impl FnMut(T) -> U,
    ) -> Result<Attr> {
        let reader = self.reader::<T>()?;
        let count = self.checked_count(if self.is_splat() { self.len.min(1) } else { self.len })?;
        match reader.source {
            Source::Bytes(_) => {
                self.ctx.dense_from_iter(ty, Values::new(reader, count, false)?.map(f).map(Ok))
            }
            Source::Attr(_) => self
                .ctx
                .dense_from_iter(ty, (0..count).map(|index| reader.read(index as u64).map(&mut f))),
        }
    }

    #[inline]
    fn reader<T: FromElement<'c>>(&self) -> Result<Reader<'c>> {
        let reader = self.reader.map_or_else(|| self.open(), Ok)?;
        if T::suits(reader.ty) { Ok(reader) } else { Err(self.unsuited(type_name::<T>())) }
    }

    #[cold]
    fn unsuited(&self, rust: &str) -> Error {
        let element = self.element.display(self.ctx).brief();
        unsupported(format!("elements of type {element} cannot be read as {rust}"))
    }

    fn open(&self) -> Result<Reader<'c>> {
        let (ctx, ty) = (self.ctx, ElementType::of(self.ctx, self.element));
        let name = || self.element.display(ctx).brief();
        let source = match self.attr.storage(ctx)? {
            ElementStorage::Splat | ElementStorage::Computed => Source::Attr(self.attr),
            ElementStorage::Contiguous(_) if ty.scalar.is_none() => {
                return Err(unsupported(format!(
                    "elements of type {} cannot be read from bytes",
                    name()
                )));
            }
            ElementStorage::Contiguous(bytes)
                if self.len.checked_mul(ty.size() as u64) != Some(bytes.len() as u64) =>
            {
                let (bytes, len) = (bytes.len(), self.len);
                return Err(Error::invalid(format!(
                    "{bytes} bytes are not {len} elements of type {}",
                    name()
                )));
            }
            ElementStorage::Contiguous(bytes) => Source::Bytes(bytes),
        };
        Ok(Reader { ctx, ty, source })
    }
}

impl fmt::Debug for Elements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Elements({})", self.ty().display(self.ctx).brief())
    }
}
