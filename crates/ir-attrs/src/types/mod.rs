//! Types: the handle, and the views of what it stands for.

mod aggregate;
mod dim;
mod scalar;
mod shaped;

use std::fmt;

pub use aggregate::FunctionType;
pub(crate) use aggregate::{ComplexData, TupleData};
pub use dim::Dim;
pub use scalar::{IntegerType, Signedness};
pub use shaped::{Container, MemRefType, ShapedType, TensorEncoding, TensorType, VectorType};

use crate::context::{Handle, Tag};
use crate::dialect::StoredType;
use crate::{Context, FloatFormat, OpaqueType};

/// A uniqued type. Equal types are equal handles.
///
/// Scalars need no context ([`Type::I32`], [`Type::integer`]). The rest are made by a [`Context`]
/// and read through it, with [`Type::view`] or an `as_` method.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(pub(crate) Handle);

/// Which kind a [`Type`] is. Each case matches the [`TypeView`] of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TypeKind {
    Integer,
    Index,
    Float,
    None,
    Complex,
    Tuple,
    Function,
    Vector,
    Tensor,
    MemRef,
    Opaque,
    Dialect,
}

/// What a [`Type`] stands for, borrowed from its context.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum TypeView<'c> {
    /// `i32`, `si8`, `ui64`.
    Integer(IntegerType),
    /// `index`.
    Index,
    /// `f32`, `bf16` and the rest.
    Float(FloatFormat),
    /// `none`.
    None,
    /// `complex<f32>`, with the type of its parts.
    Complex(Type),
    /// `tuple<i32, f32>`.
    Tuple(&'c [Type]),
    /// `(i32) -> f32`.
    Function(&'c FunctionType),
    /// `vector<4x[8]xf32>`.
    Vector(&'c VectorType),
    /// `tensor<?x4xf32>` or `tensor<*xf32>`.
    Tensor(&'c TensorType),
    /// `memref<?x4xf32>` or `memref<*xf32>`.
    MemRef(&'c MemRefType),
    /// A type that no registered dialect defines.
    Opaque(&'c OpaqueType),
    /// A registered type, with its kind's name. [`Type::downcast`] gives its value.
    Dialect(&'static str),
    /// A type of a kind that was [defined](Context::define_kind) at run time, with the kind's name.
    /// [`Type::parameters`] gives its value, and its [`TypeKind`] is `Dialect`.
    Defined(&'c str),
}

impl Type {
    /// Which kind of type this is.
    #[inline]
    pub const fn kind(self) -> TypeKind {
        match self.0.tag() {
            Tag::IntegerType => TypeKind::Integer,
            Tag::IndexType => TypeKind::Index,
            Tag::FloatType => TypeKind::Float,
            Tag::ComplexType => TypeKind::Complex,
            Tag::TupleType => TypeKind::Tuple,
            Tag::FunctionType => TypeKind::Function,
            Tag::VectorType => TypeKind::Vector,
            Tag::TensorType => TypeKind::Tensor,
            Tag::MemRefType => TypeKind::MemRef,
            Tag::OpaqueType => TypeKind::Opaque,
            Tag::DialectType => TypeKind::Dialect,
            _ => TypeKind::None,
        }
    }

    /// What this type stands for.
    #[inline]
    pub fn view(self, ctx: &Context) -> TypeView<'_> {
        match self.kind() {
            TypeKind::Integer => self.as_integer().map_or(TypeView::None, TypeView::Integer),
            TypeKind::Float => self.as_float().map_or(TypeView::None, TypeView::Float),
            TypeKind::Index => TypeView::Index,
            TypeKind::None => TypeView::None,
            TypeKind::Complex => TypeView::Complex(ctx.resolve::<ComplexData>(self.0).0),
            TypeKind::Tuple => TypeView::Tuple(&ctx.resolve::<TupleData>(self.0).0),
            TypeKind::Function => TypeView::Function(ctx.resolve(self.0)),
            TypeKind::Vector => TypeView::Vector(ctx.resolve(self.0)),
            TypeKind::Tensor => TypeView::Tensor(ctx.resolve(self.0)),
            TypeKind::MemRef => TypeView::MemRef(ctx.resolve(self.0)),
            TypeKind::Opaque => TypeView::Opaque(ctx.resolve(self.0)),
            TypeKind::Dialect => {
                let value = &ctx.resolve::<StoredType>(self.0).0;
                value
                    .static_name()
                    .map_or_else(|| TypeView::Defined(value.name()), TypeView::Dialect)
            }
        }
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.as_integer(), self.as_float()) {
            (Some(integer), _) => write!(f, "Type({integer})"),
            (_, Some(format)) => write!(f, "Type({})", format.name()),
            _ => write!(f, "Type({:?})", self.0),
        }
    }
}
