//! Attributes and types as one thing, for code that walks both.

use crate::context::Handle;
use crate::dialect::{StoredAttr, StoredType};
use crate::{Attr, AttrView, Context, Location, LocationView, Type, TypeView};

/// An attribute or a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity {
    /// An attribute.
    Attr(Attr),
    /// A type.
    Type(Type),
}

impl<A: Into<Attr>> From<A> for Entity {
    #[inline]
    fn from(attr: A) -> Self {
        Self::Attr(attr.into())
    }
}

impl From<Type> for Entity {
    #[inline]
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl Entity {
    #[inline]
    pub(crate) fn handle(self) -> Handle {
        match self {
            Self::Attr(attr) => attr.0,
            Self::Type(ty) => ty.0,
        }
    }

    /// Visits the attributes and types that this one's text holds directly, in order.
    ///
    /// A dialect's type may contain itself, so a walker that descends must remember what it saw.
    /// It should keep its own stack too: see [`Limits::max_chain_length`](crate::Limits::max_chain_length).
    #[doc(alias = "walkImmediateSubElements")]
    pub fn for_each_child(self, ctx: &Context, mut visit: impl FnMut(Entity)) {
        match self {
            Self::Attr(attr) => attr_children(ctx, attr, &mut visit),
            Self::Type(ty) => type_children(ctx, ty, &mut visit),
        }
    }
}

fn each<T: Into<Entity>>(items: impl IntoIterator<Item = T>, visit: &mut dyn FnMut(Entity)) {
    items.into_iter().for_each(|item| visit(item.into()));
}

fn type_children(ctx: &Context, ty: Type, visit: &mut dyn FnMut(Entity)) {
    match ty.view(ctx) {
        TypeView::Integer(_) | TypeView::Index | TypeView::Float(_) | TypeView::None => {}
        TypeView::Complex(part) => visit(part.into()),
        TypeView::Tuple(members) => each(members.iter().copied(), visit),
        TypeView::Function(ty) => each(ty.inputs().iter().chain(ty.results()).copied(), visit),
        TypeView::Vector(ty) => visit(ty.element_type().into()),
        TypeView::Tensor(ty) => {
            visit(ty.element_type().into());
            each(ty.encoding(), visit);
        }
        TypeView::MemRef(ty) => {
            visit(ty.element_type().into());
            each(ty.layout().into_iter().chain(ty.memory_space()), visit);
        }
        TypeView::Opaque(ty) => each(ty.0.mentioned(), visit),
        TypeView::Dialect(_) | TypeView::Defined(_) => {
            ctx.resolve::<StoredType>(ty.0).0.for_each_child(visit)
        }
    }
}

fn attr_children(ctx: &Context, attr: Attr, visit: &mut dyn FnMut(Entity)) {
    match attr.view(ctx) {
        AttrView::Type(ty) => visit(ty.into()),
        AttrView::Array(items) => each(items.iter().copied(), visit),
        AttrView::Dictionary(entries) => each(entries.iter().map(|entry| entry.value), visit),
        AttrView::Distinct(inner) => visit(inner.into()),
        AttrView::Location(location) => match location.view(ctx) {
            LocationView::Named { child, .. } if child != Location::UNKNOWN => visit(child.into()),
            LocationView::CallSite { callee, caller } => each([callee, caller], visit),
            LocationView::Fused { locations, metadata } => {
                each(metadata, visit);
                each(locations.iter().copied(), visit);
            }
            _ => {}
        },
        AttrView::Opaque(opaque) => each(opaque.text.mentioned(), visit),
        AttrView::Dialect(_) | AttrView::Defined(_) => {
            ctx.resolve::<StoredAttr>(attr.0).0.for_each_child(visit)
        }
        _ => {}
    }
    each(attr.ty(ctx), visit);
}
