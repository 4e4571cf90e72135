//! Attributes: the handle, and the views of what it stands for.

mod dictionary;
mod location;
mod marks;
mod name;
mod named_list;
mod of_kind;
mod simple;

use std::fmt;

pub(crate) use dictionary::DictionaryData;
pub use dictionary::{Dictionary, DictionaryKey, DictionaryView, NamedAttr};
pub(crate) use location::LocationData;
pub use location::{Location, LocationView};
pub use name::Name;
pub(crate) use name::{NameData, TypedString, same_bytes};
pub use named_list::NamedAttrList;
pub use of_kind::AttrOf;
pub use simple::SymbolRef;
pub(crate) use simple::{ArrayData, DistinctData, TypeAttrData};

use crate::context::{Handle, Tag};
use crate::dialect::StoredAttr;
use crate::{
    AffineMap, Context, DenseArray, DenseElements, Float, IntegerAttr, IntegerSet, OpaqueAttr,
    ResourceElements, SparseElements, StridedLayout, Type,
};

/// A uniqued attribute. Equal attributes are equal handles.
///
/// Attributes are made by a [`Context`] and read through it, with [`Attr::view`] or an `as_`
/// method. [`Name`], [`Dictionary`], [`Location`], [`AffineMap`] and [`IntegerSet`] are attributes
/// whose kind is known, and convert with `into()`.
#[doc(alias = "Attribute")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attr(pub(crate) Handle);

/// Which kind an [`Attr`] is. Each case matches the [`AttrView`] of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum AttrKind {
    Unit,
    Integer,
    Float,
    String,
    Type,
    Array,
    DenseArray,
    Dictionary,
    SymbolRef,
    AffineMap,
    IntegerSet,
    Strided,
    Dense,
    Sparse,
    Resource,
    Distinct,
    Location,
    Opaque,
    Dialect,
}

/// What an [`Attr`] stands for, borrowed from its context.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum AttrView<'c> {
    /// `unit`.
    Unit,
    /// `42 : i32`. `true` and `false` are integers of type `i1`.
    Integer(IntegerAttr<'c>),
    /// `1.5 : f32`.
    Float(Float),
    /// `"text"`, and its type if it has one.
    String(Name, Option<Type>),
    /// A type used as an attribute.
    Type(Type),
    /// `[1, "two"]`.
    Array(&'c [Attr]),
    /// `array<i32: 1, 2>`.
    DenseArray(&'c DenseArray),
    /// `{a = 1, b}`.
    Dictionary(DictionaryView<'c>),
    /// `@outer::@inner`.
    SymbolRef(&'c SymbolRef),
    /// `affine_map<(d0) -> (d0 + 1)>`.
    AffineMap(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`.
    IntegerSet(IntegerSet),
    /// `strided<[4, 1], offset: ?>`.
    Strided(&'c StridedLayout),
    /// `dense<[1, 2]> : tensor<2xi32>`.
    Dense(&'c DenseElements),
    /// `sparse<[[0]], [1]> : tensor<2xi32>`.
    Sparse(&'c SparseElements),
    /// `dense_resource<key> : tensor<2xi32>`.
    Resource(&'c ResourceElements),
    /// `distinct[0]<inner>`, with the attribute inside.
    Distinct(Attr),
    /// `loc(...)`.
    Location(Location),
    /// An attribute that no registered dialect defines.
    Opaque(&'c OpaqueAttr),
    /// A registered attribute, with its kind's name. [`Attr::downcast`] gives its value.
    Dialect(&'static str),
    /// An attribute of a kind that was [defined](Context::define_kind) at run time, with the kind's
    /// name. [`Attr::parameters`] gives its value, and its [`AttrKind`] is `Dialect`.
    Defined(&'c str),
}

impl Attr {
    /// `unit`, whose presence is all that it says.
    #[doc(alias = "UnitAttr")]
    pub const UNIT: Self = Self(Handle::inline(Tag::Unit, 0));

    /// Which kind of attribute this is.
    #[inline]
    pub const fn kind(self) -> AttrKind {
        match self.0.tag() {
            Tag::Integer => AttrKind::Integer,
            Tag::Float => AttrKind::Float,
            Tag::Name | Tag::TypedString => AttrKind::String,
            Tag::TypeAttr => AttrKind::Type,
            Tag::Array => AttrKind::Array,
            Tag::DenseArray => AttrKind::DenseArray,
            Tag::Dictionary => AttrKind::Dictionary,
            Tag::SymbolRef => AttrKind::SymbolRef,
            Tag::AffineMap => AttrKind::AffineMap,
            Tag::IntegerSet => AttrKind::IntegerSet,
            Tag::Strided => AttrKind::Strided,
            Tag::Dense => AttrKind::Dense,
            Tag::Sparse => AttrKind::Sparse,
            Tag::ResourceElements => AttrKind::Resource,
            Tag::Distinct => AttrKind::Distinct,
            Tag::Location => AttrKind::Location,
            Tag::OpaqueAttr => AttrKind::Opaque,
            Tag::DialectAttr => AttrKind::Dialect,
            _ => AttrKind::Unit,
        }
    }

    /// What this attribute stands for.
    #[inline]
    pub fn view(self, ctx: &Context) -> AttrView<'_> {
        let handle = self.0;
        match handle.tag() {
            Tag::Integer => self.as_integer(ctx).map_or(AttrView::Unit, AttrView::Integer),
            Tag::Float => self.as_float(ctx).map_or(AttrView::Unit, AttrView::Float),
            Tag::Name => AttrView::String(Name(handle), None),
            Tag::TypedString => {
                let string = ctx.resolve::<TypedString>(handle);
                AttrView::String(string.text, Some(string.ty))
            }
            Tag::TypeAttr => AttrView::Type(ctx.resolve::<TypeAttrData>(handle).0),
            Tag::Array => AttrView::Array(&ctx.resolve::<ArrayData>(handle).0),
            Tag::DenseArray => AttrView::DenseArray(ctx.resolve(handle)),
            Tag::Dictionary => AttrView::Dictionary(Dictionary(handle).view(ctx)),
            Tag::SymbolRef => AttrView::SymbolRef(ctx.resolve(handle)),
            Tag::AffineMap => AttrView::AffineMap(AffineMap(handle)),
            Tag::IntegerSet => AttrView::IntegerSet(IntegerSet(handle)),
            Tag::Strided => AttrView::Strided(ctx.resolve(handle)),
            Tag::Dense => AttrView::Dense(ctx.resolve(handle)),
            Tag::Sparse => AttrView::Sparse(ctx.resolve(handle)),
            Tag::ResourceElements => AttrView::Resource(ctx.resolve(handle)),
            Tag::Distinct => AttrView::Distinct(ctx.resolve::<DistinctData>(handle).inner),
            Tag::Location => AttrView::Location(Location(handle)),
            Tag::OpaqueAttr => AttrView::Opaque(ctx.resolve(handle)),
            Tag::DialectAttr => {
                let value = &ctx.resolve::<StoredAttr>(handle).0;
                value
                    .static_name()
                    .map_or_else(|| AttrView::Defined(value.name()), AttrView::Dialect)
            }
            _ => AttrView::Unit,
        }
    }

    /// The type of the attribute's value, for the kinds that have one.
    #[doc(alias("TypedAttr", "getType"))]
    pub fn ty(self, ctx: &Context) -> Option<Type> {
        self.ty_of_view(ctx, self.view(ctx))
    }

    #[inline]
    pub(crate) fn ty_of_view(self, ctx: &Context, view: AttrView<'_>) -> Option<Type> {
        match view {
            AttrView::Integer(integer) => Some(integer.ty()),
            AttrView::Float(float) => Some(float.format().into()),
            AttrView::String(_, ty) => ty,
            AttrView::Dense(elements) => Some(elements.ty()),
            AttrView::Sparse(elements) => Some(elements.ty()),
            AttrView::Resource(elements) => Some(elements.ty()),
            AttrView::Opaque(opaque) => opaque.ty(),
            AttrView::Dialect(_) | AttrView::Defined(_) => ctx.resolve::<StoredAttr>(self.0).0.ty(),
            _ => None,
        }
    }
}

impl fmt::Debug for Attr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Attr({:?})", self.0)
    }
}
