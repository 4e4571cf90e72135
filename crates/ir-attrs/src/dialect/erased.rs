//! Interning of dialect values, whose Rust types the context does not know.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::hash::Hash;

use smallvec::SmallVec;

use crate::context::{Extent, Handle, Stored, hash_of};
use crate::{
    Attr, ChildMap, Container, Context, DialectAttr, DialectType, Entity, Param, Printer, Result,
    ShapedType, Type,
};

/// What the context needs of the value of a [`DialectType`], a [`DialectAttr`] or a [`KindDef`](crate::KindDef).
pub(crate) trait Erased: Any + Send + Sync {
    fn name(&self) -> &str;
    /// The name, if the kind is a Rust type.
    fn static_name(&self) -> Option<&'static str> {
        None
    }
    /// The name, if this is an attribute whose kind was defined at run time.
    fn as_defined_attr(&self) -> Option<&str> {
        None
    }
    fn value(&self) -> &dyn Any;
    fn equals(&self, other: &dyn Erased) -> bool;
    fn print(&self, printer: &mut Printer<'_>);
    fn for_each_child(&self, visit: &mut dyn FnMut(Entity));
    fn map_children(&self, map: &ChildMap<'_>) -> Result<Handle>;
    fn parameters(&self) -> Option<Cow<'_, [Param]>>;
    /// Checks a new value's parameters and visits its children. Gives the size of its other text.
    fn survey(&self, ctx: &Context, visit: &mut dyn FnMut(Entity)) -> Result<usize>;
    fn verify(&self, _: &Context) -> Result<()> {
        Ok(())
    }
    fn alias(&self) -> Option<&str>;
    fn is_link(&self) -> bool {
        false
    }
    fn ty(&self) -> Option<Type> {
        None
    }
    fn with_type(&self, _: &Context, _: Type) -> Option<Result<Attr>> {
        None
    }
    fn can_be_element_of(&self, _: Container) -> bool {
        false
    }
    fn shaped(&self) -> Option<ShapedType<'_>> {
        None
    }
}

macro_rules! erase {
    ($kind:ident as $wrapper:ident in $stored:ident { $($own:item)* }) => {
        #[derive(PartialEq, Hash)]
        struct $wrapper<T>(T);

        impl<T: $kind> Erased for $wrapper<T> {
            fn name(&self) -> &str { T::NAME }
            fn static_name(&self) -> Option<&'static str> { Some(T::NAME) }
            fn value(&self) -> &dyn Any { &self.0 }
            fn equals(&self, other: &dyn Erased) -> bool { cast(other) == Some(self) }
            fn print(&self, printer: &mut Printer<'_>) { self.0.print(printer) }
            fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) { self.0.for_each_child(visit) }
            fn verify(&self, ctx: &Context) -> Result<()> { self.0.verify(ctx) }
            fn alias(&self) -> Option<&str> { self.0.alias() }
            fn parameters(&self) -> Option<Cow<'_, [Param]>> {
                Some(T::DECLARATION?.params(&self.0).into_vec().into())
            }
            fn survey(&self, ctx: &Context, visit: &mut dyn FnMut(Entity)) -> Result<usize> {
                let Some(declaration) = T::DECLARATION else {
                    self.0.for_each_child(visit);
                    return Ok(0);
                };
                (declaration.definition)()?.survey(ctx, &declaration.params(&self.0), visit)
            }
            $($own)*
        }

        pub(crate) struct $stored(pub(crate) Box<dyn Erased>);

        impl PartialEq for $stored {
            fn eq(&self, other: &Self) -> bool { self.0.equals(&*other.0) }
        }

        impl Slot for $stored {
            fn new(value: Box<dyn Erased>) -> Self { Self(value) }
            fn get(&self) -> &dyn Erased { &*self.0 }
        }
    };
}

pub(super) trait Slot: Stored {
    fn new(value: Box<dyn Erased>) -> Self;
    fn get(&self) -> &dyn Erased;
}

erase!(DialectType as TypeValue in StoredType {
    fn can_be_element_of(&self, container: Container) -> bool { self.0.can_be_element_of(container) }
    fn shaped(&self) -> Option<ShapedType<'_>> { self.0.shaped() }
    fn map_children(&self, map: &ChildMap<'_>) -> Result<Handle> {
        Ok(map.context().intern_type(self.0.map_children(map)?)?.0)
    }
});

erase!(DialectAttr as AttrValue in StoredAttr {
    fn is_link(&self) -> bool { T::IS_LINK && self.0.alias().is_some() }
    fn ty(&self) -> Option<Type> { self.0.ty() }
    fn with_type(&self, ctx: &Context, ty: Type) -> Option<Result<Attr>> {
        let declared = || T::DECLARATION?.with_type(ctx, &self.0, ty);
        Some(self.0.with_type(ty).map(Ok).or_else(declared)?.and_then(|typed| ctx.intern_attr(typed)))
    }
    fn map_children(&self, map: &ChildMap<'_>) -> Result<Handle> {
        Ok(map.context().intern_attr(self.0.map_children(map)?)?.0)
    }
});

#[inline]
pub(super) fn cast<W: Any>(value: &dyn Erased) -> Option<&W> {
    (value as &dyn Any).downcast_ref()
}

impl Context {
    /// Interns a dialect's type, after [`DialectType::verify`] if it is new.
    #[inline]
    pub fn intern_type<T: DialectType>(&self, value: T) -> Result<Type> {
        self.intern_erased::<StoredType, _>(TypeValue(value)).map(Type)
    }

    /// Interns a dialect's attribute, after [`DialectAttr::verify`] if it is new.
    #[inline]
    pub fn intern_attr<T: DialectAttr>(&self, value: T) -> Result<Attr> {
        self.intern_erased::<StoredAttr, _>(AttrValue(value)).map(Attr)
    }

    /// Gives a recursive type its body.
    ///
    /// Such a type is equal by name alone, and keeps its body in a `OnceLock` that
    /// [`DialectType::for_each_child`] visits. This holds `body` to the limits, and only then calls `set`.
    pub fn complete_type(
        &self,
        ty: Type,
        body: &[Type],
        set: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let mut extent = self.measure(2 * body.len(), body.iter().map(|member| member.0))?;
        let before = self.extent(ty.0);
        set()?;
        if self.try_resolve::<StoredType>(ty.0).is_some() {
            extent.named |= before.named;
            self.set_extent::<StoredType>(ty.0, extent);
        }
        Ok(())
    }

    fn intern_erased<S: Slot, W: Erased + PartialEq + Hash>(&self, value: W) -> Result<Handle> {
        let hash = hash_of(&(TypeId::of::<W>(), &value));
        if let Some(handle) = self.find(hash, |present: &S| cast(present.get()) == Some(&value)) {
            return Ok(handle);
        }
        let extent = self.check_erased(&value)?;
        self.insert(hash, S::new(Box::new(value)), extent)
    }

    pub(super) fn check_erased(&self, value: &dyn Erased) -> Result<Extent> {
        let mut children = SmallVec::<[Handle; 8]>::from_iter(value.ty().map(|ty| ty.0));
        let own_bytes = value.survey(self, &mut |child| children.push(child.handle()))?;
        let mut extent = self.measure(value.name().len() + 8 + own_bytes, children)?;
        extent.named |= self.alias_stem_of(value).is_some();
        value.verify(self)?;
        Ok(if value.is_link() { extent.into_link() } else { extent })
    }

    /// What the alias of a value is called before it is numbered, if it gets one.
    pub(crate) fn alias_stem_of<'v>(&self, value: &'v dyn Erased) -> Option<&'v str> {
        value.alias().or_else(|| {
            let (dialect, mnemonic) = value.as_defined_attr()?.split_once('.')?;
            self.registry.opaque_aliases(dialect)?(mnemonic)
        })
    }

    /// The value behind a handle of a registered kind.
    #[inline]
    pub(crate) fn erased(&self, handle: Handle) -> Option<&dyn Erased> {
        let ty = self.try_resolve(handle).map(StoredType::get);
        ty.or_else(|| self.try_resolve(handle).map(StoredAttr::get))
    }
}

impl Type {
    /// The value, if this type is of the kind `T`.
    #[doc(alias = "dyn_cast")]
    #[inline]
    pub fn downcast<T: DialectType>(self, ctx: &Context) -> Option<&T> {
        cast::<TypeValue<T>>(ctx.try_resolve::<StoredType>(self.0)?.get()).map(|value| &value.0)
    }
}

impl Attr {
    /// The value, if this attribute is of the kind `T`.
    #[doc(alias = "dyn_cast")]
    #[inline]
    pub fn downcast<T: DialectAttr>(self, ctx: &Context) -> Option<&T> {
        cast::<AttrValue<T>>(ctx.try_resolve::<StoredAttr>(self.0)?.get()).map(|value| &value.0)
    }
}
