//! Vector, tensor and memref types.

use smallvec::SmallVec;

use super::{Dim, Type, TypeKind};
use crate::context::{Extent, hash_of};
use crate::dialect::StoredType;
use crate::{Attr, AttrKind, Context, Error, ErrorKind, Result};

/// Usual ranks sit in the type itself, which saves an allocation and a cache miss.
type Shape = SmallVec<[Dim; 4]>;

/// A vector type: a static shape whose dimensions may be scalable.
#[derive(Debug, PartialEq, Eq)]
pub struct VectorType {
    shape: Shape,
    scalable: SmallVec<[bool; 16]>,
    element: Type,
}

impl VectorType {
    /// The sizes, all static and positive. A scalable dimension gives its least size.
    #[inline]
    pub fn shape(&self) -> &[Dim] {
        &self.shape
    }

    /// For each dimension, whether it is scalable.
    #[inline]
    pub fn scalable_dims(&self) -> &[bool] {
        &self.scalable
    }

    /// Whether any dimension is scalable.
    pub fn is_scalable(&self) -> bool {
        self.scalable.contains(&true)
    }

    /// The type of the elements.
    #[inline]
    pub fn element_type(&self) -> Type {
        self.element
    }
}

/// A ranked or unranked tensor type.
#[doc(alias("RankedTensorType", "UnrankedTensorType"))]
#[derive(Debug, PartialEq, Eq)]
pub struct TensorType {
    shape: Option<Shape>,
    element: Type,
    encoding: Option<Attr>,
}

impl TensorType {
    /// The sizes, or `None` when unranked.
    #[inline]
    pub fn shape(&self) -> Option<&[Dim]> {
        self.shape.as_deref()
    }

    /// The type of the elements.
    #[inline]
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The attribute after the element type.
    #[inline]
    pub fn encoding(&self) -> Option<Attr> {
        self.encoding
    }
}

/// A ranked or unranked memref type.
#[doc(alias("BaseMemRefType", "UnrankedMemRefType"))]
#[derive(Debug, PartialEq, Eq)]
pub struct MemRefType {
    shape: Option<Shape>,
    element: Type,
    layout: Option<Attr>,
    memory_space: Option<Attr>,
}

impl MemRefType {
    /// The sizes, or `None` when unranked.
    #[inline]
    pub fn shape(&self) -> Option<&[Dim]> {
        self.shape.as_deref()
    }

    /// The type of the elements.
    #[inline]
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The layout, or `None` for the identity map.
    #[inline]
    pub fn layout(&self) -> Option<Attr> {
        self.layout
    }

    /// The memory space, or `None` for the default one.
    #[inline]
    pub fn memory_space(&self) -> Option<Attr> {
        self.memory_space
    }
}

/// What vectors, tensors, memrefs and shaped dialect types have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShapedType<'c> {
    shape: Option<&'c [Dim]>,
    element: Type,
}

impl<'c> ShapedType<'c> {
    /// A view with these sizes, or an unranked one.
    #[inline]
    pub fn new(shape: Option<&'c [Dim]>, element: Type) -> Self {
        Self { shape, element }
    }

    /// The sizes, or `None` when unranked.
    #[inline]
    pub fn shape(self) -> Option<&'c [Dim]> {
        self.shape
    }

    /// The number of dimensions, or `None` when unranked.
    #[inline]
    pub fn rank(self) -> Option<usize> {
        self.shape.map(<[Dim]>::len)
    }

    /// The type of the elements.
    #[inline]
    pub fn element_type(self) -> Type {
        self.element
    }

    /// Whether the rank and every size are known.
    pub fn has_static_shape(self) -> bool {
        self.shape.is_some_and(|shape| !shape.contains(&Dim::DYNAMIC))
    }

    /// The product of the sizes. Fails unless it is static and fits an `i64`.
    #[doc(alias = "getNumElements")]
    pub fn element_count(self) -> Result<u64> {
        let Some(shape) = self.shape.filter(|_| self.has_static_shape()) else {
            return Err(Error::new(ErrorKind::Unsupported, "the shape is not static"));
        };
        if shape.contains(&Dim::new(0)) {
            return Ok(0);
        }
        let product = shape.iter().try_fold(1i64, |count, size| count.checked_mul(size.to_raw()));
        product.and_then(|count| u64::try_from(count).ok()).ok_or_else(|| {
            Error::new(ErrorKind::Overflow, "the number of elements does not fit in 64 bits")
        })
    }
}

/// A builtin type that holds elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Container {
    /// `vector<...>`.
    Vector,
    /// `tensor<...>`.
    Tensor,
    /// `memref<...>`.
    MemRef,
    /// `complex<...>`.
    Complex,
}

/// An attribute that only some tensor types can have as their encoding. Tie it to its kind with
/// [`Context::register_interface`].
#[doc(alias = "VerifiableTensorEncoding")]
pub trait TensorEncoding {
    /// Checks a tensor type with this encoding before it is first interned.
    fn verify_encoding(&self, ctx: &Context, shape: &[Dim], element: Type) -> Result<()>;
}

impl Context {
    /// `vector<shape x element>`. Sizes must be static and positive.
    pub fn vector_type(&self, shape: &[Dim], element: Type) -> Result<Type> {
        let fixed = SmallVec::<[bool; 8]>::from_elem(false, shape.len());
        self.scalable_vector_type(shape, &fixed, element)
    }

    /// A vector type with a flag for each dimension that tells whether it is scalable.
    pub fn scalable_vector_type(
        &self,
        shape: &[Dim],
        scalable: &[bool],
        element: Type,
    ) -> Result<Type> {
        let matches = |ty: &VectorType| {
            ty.element == element && *ty.shape == *shape && *ty.scalable == *scalable
        };
        let make = || {
            if scalable.len() != shape.len() {
                return Err(Error::invalid("a vector needs one scalable flag for each dimension"));
            }
            let extent = self.check_shaped(Container::Vector, Some(shape), element, [None; 2])?;
            Ok((
                VectorType {
                    shape: Shape::from_slice(shape),
                    scalable: SmallVec::from_slice(scalable),
                    element,
                },
                extent,
            ))
        };
        self.intern(hash_of(&(shape, scalable, element)), matches, make).map(Type)
    }

    /// `tensor<shape x element, encoding>`.
    pub fn tensor_type(
        &self,
        shape: &[Dim],
        element: Type,
        encoding: Option<Attr>,
    ) -> Result<Type> {
        self.any_tensor(Some(shape), element, encoding)
    }

    /// `tensor<* x element>`.
    pub fn unranked_tensor_type(&self, element: Type) -> Result<Type> {
        self.any_tensor(None, element, None)
    }

    /// `memref<shape x element, layout, memory_space>`.
    ///
    /// An identity map is the same as no layout, and the integer 0 the same as no memory space.
    pub fn memref_type(
        &self,
        shape: &[Dim],
        element: Type,
        layout: Option<Attr>,
        memory_space: Option<Attr>,
    ) -> Result<Type> {
        let layout =
            layout.filter(|&map| !crate::layout::is_default_layout(self, map, shape.len()));
        self.any_memref(Some(shape), element, layout, memory_space)
    }

    /// `memref<* x element, memory_space>`.
    pub fn unranked_memref_type(&self, element: Type, memory_space: Option<Attr>) -> Result<Type> {
        self.any_memref(None, element, None, memory_space)
    }

    fn any_tensor(
        &self,
        shape: Option<&[Dim]>,
        element: Type,
        encoding: Option<Attr>,
    ) -> Result<Type> {
        let matches = |ty: &TensorType| {
            ty.element == element && ty.shape() == shape && ty.encoding == encoding
        };
        let make = || {
            let extent = self.check_shaped(Container::Tensor, shape, element, [encoding, None])?;
            if let Some(rules) = encoding.and_then(|it| it.interface::<dyn TensorEncoding>(self)) {
                rules.verify_encoding(self, shape.unwrap_or_default(), element)?;
            }
            Ok((TensorType { shape: shape.map(Shape::from_slice), element, encoding }, extent))
        };
        self.intern(hash_of(&(shape, element, encoding)), matches, make).map(Type)
    }

    fn any_memref(
        &self,
        shape: Option<&[Dim]>,
        element: Type,
        layout: Option<Attr>,
        memory_space: Option<Attr>,
    ) -> Result<Type> {
        let memory_space = memory_space.filter(|space| space.as_i64(self) != Some(0));
        let key = (shape, element, layout, memory_space);
        let matches = |ty: &MemRefType| (ty.shape(), ty.element, ty.layout, ty.memory_space) == key;
        let make = || {
            let extent =
                self.check_shaped(Container::MemRef, shape, element, [layout, memory_space])?;
            if let (Some(layout), Some(shape)) = (layout, shape) {
                crate::layout::verify_layout(self, layout, shape)?;
            }
            if let Some(space) = memory_space.filter(|&space| !can_be_memory_space(space)) {
                let space = space.display(self);
                return Err(Error::invalid(format!("{space} cannot be a memory space")));
            }
            Ok((
                MemRefType { shape: shape.map(Shape::from_slice), element, layout, memory_space },
                extent,
            ))
        };
        self.intern(hash_of(&key), matches, make).map(Type)
    }

    fn check_shaped(
        &self,
        container: Container,
        shape: Option<&[Dim]>,
        element: Type,
        attrs: [Option<Attr>; 2],
    ) -> Result<Extent> {
        let name = ["vector", "tensor", "memref", "complex"][container as usize];
        let shape = shape.unwrap_or_default();
        let allowed = |size: &Dim| match container {
            Container::Vector => size.to_raw() > 0,
            _ => size.get().is_none_or(|size| size >= 0),
        };
        if let Some(size) = shape.iter().find(|size| !allowed(size)) {
            return Err(Error::invalid(format!("a {name} cannot have a dimension of size {size}")));
        }
        if !element.can_be_element_of(self, container) {
            let element = element.display(self);
            return Err(Error::invalid(format!("a {name} cannot hold elements of type {element}")));
        }
        let children = attrs.into_iter().flatten().map(|attr| attr.0).chain([element.0]);
        self.measure(8 + 3 * shape.len(), children)
    }
}

fn can_be_memory_space(space: Attr) -> bool {
    use AttrKind::{Dialect, Dictionary, Integer, Opaque, String};
    matches!(space.kind(), Integer | String | Dictionary | Opaque | Dialect)
}

impl Type {
    /// The shape and element type, if this is a vector type.
    #[inline]
    pub fn as_vector(self, ctx: &Context) -> Option<&VectorType> {
        ctx.try_resolve(self.0)
    }

    /// The shape, element type and encoding, if this is a tensor type.
    #[inline]
    pub fn as_tensor(self, ctx: &Context) -> Option<&TensorType> {
        ctx.try_resolve(self.0)
    }

    /// The shape, element type, layout and memory space, if this is a memref type.
    #[inline]
    pub fn as_memref(self, ctx: &Context) -> Option<&MemRefType> {
        ctx.try_resolve(self.0)
    }

    /// The shape and element type of a vector, tensor, memref or shaped dialect type.
    #[inline]
    pub fn as_shaped(self, ctx: &Context) -> Option<ShapedType<'_>> {
        match self.kind() {
            TypeKind::Vector => {
                self.as_vector(ctx).map(|ty| ShapedType::new(Some(&ty.shape), ty.element))
            }
            TypeKind::Tensor => {
                self.as_tensor(ctx).map(|ty| ShapedType::new(ty.shape(), ty.element))
            }
            TypeKind::MemRef => {
                self.as_memref(ctx).map(|ty| ShapedType::new(ty.shape(), ty.element))
            }
            TypeKind::Dialect => ctx.resolve::<StoredType>(self.0).0.shaped(),
            _ => None,
        }
    }

    /// The element type of a shaped type, or else this type.
    #[doc(alias = "getElementTypeOrSelf")]
    #[inline]
    pub fn element_type_or_self(self, ctx: &Context) -> Type {
        self.as_shaped(ctx).map_or(self, ShapedType::element_type)
    }

    /// The type whose [`Type::element_type_or_self`] is `element`: this vector, tensor or memref
    /// with other elements, or `element` itself if this type has no shape. Fails for a dialect's
    /// shaped type, which cannot be rebuilt from here.
    #[doc(alias = "cloneWith")]
    pub fn with_element_type(self, ctx: &Context, element: Type) -> Result<Type> {
        if let Some(ty) = self.as_vector(ctx) {
            ctx.scalable_vector_type(&ty.shape, &ty.scalable, element)
        } else if let Some(ty) = self.as_tensor(ctx) {
            ctx.any_tensor(ty.shape(), element, ty.encoding)
        } else if let Some(ty) = self.as_memref(ctx) {
            ctx.any_memref(ty.shape(), element, ty.layout, ty.memory_space)
        } else if self.as_shaped(ctx).is_some() {
            let message = format!("{} cannot be given other elements", self.display(ctx).brief());
            Err(Error::new(ErrorKind::Unsupported, message))
        } else {
            Ok(element)
        }
    }

    /// Whether `container` may hold this type. A type of an unknown dialect fits any shaped one.
    #[doc(alias = "isValidElementType")]
    pub fn can_be_element_of(self, ctx: &Context, container: Container) -> bool {
        match self.kind() {
            TypeKind::Integer | TypeKind::Float => true,
            TypeKind::Index | TypeKind::Opaque => container != Container::Complex,
            TypeKind::Complex | TypeKind::Vector => {
                matches!(container, Container::Tensor | Container::MemRef)
            }
            TypeKind::MemRef => container == Container::MemRef,
            TypeKind::Dialect => ctx.resolve::<StoredType>(self.0).0.can_be_element_of(container),
            _ => false,
        }
    }
}
