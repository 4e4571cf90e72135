//! A handle that knows the kind of its attribute.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use crate::{Attr, Context, DialectAttr, Param, ParamKind, ParamValue, Result};

/// An attribute that is known to be a `T`. It is as cheap to copy, compare and hash as an [`Attr`].
///
/// As a field of [`define_attr!`](crate::define_attr), it is written without its `#dialect.name`.
///
/// ```
/// use ir_attrs::{AttrOf, Context};
///
/// ir_attrs::define_attr! { struct Tile as "demo.tile" = "`<` $size `>`" { size: u32 } }
/// ir_attrs::define_attr! { struct Plan as "demo.plan" = "`<` $tile `>`" { tile: AttrOf<Tile> } }
///
/// let mut ctx = Context::new();
/// ctx.register_attr::<Tile>();
/// ctx.register_attr::<Plan>();
/// let plan = AttrOf::<Plan>::cast(&ctx, ctx.parse_attr("#demo.plan<<8>>")?).unwrap();
/// assert_eq!(plan.get(&ctx).tile, AttrOf::new(&ctx, Tile { size: 8 })?);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
pub struct AttrOf<T>(Attr, PhantomData<fn() -> T>);

impl<T: DialectAttr> AttrOf<T> {
    /// Interns `value`. It fails as [`Context::intern_attr`] does.
    pub fn new(ctx: &Context, value: T) -> Result<Self> {
        ctx.intern_attr(value).map(|attr| Self(attr, PhantomData))
    }

    /// `attr`, if it is a `T`.
    #[inline]
    pub fn cast(ctx: &Context, attr: Attr) -> Option<Self> {
        attr.downcast::<T>(ctx).map(|_| Self(attr, PhantomData))
    }

    /// The value.
    #[inline]
    pub fn get(self, ctx: &Context) -> &T {
        self.0.downcast(ctx).expect("its kind was checked when it was made")
    }
}

impl<T> AttrOf<T> {
    /// The attribute, without its kind.
    #[inline]
    pub fn attr(self) -> Attr {
        self.0
    }
}

impl<T: DialectAttr> ParamValue for AttrOf<T> {
    fn kind() -> ParamKind {
        ParamKind::StrippedAttr(T::NAME.into())
    }

    #[inline]
    fn to_param(&self) -> Param {
        Param::Attr(self.0)
    }

    #[inline]
    fn from_param(ctx: &Context, param: &Param) -> Option<Self> {
        Self::cast(ctx, param.as_attr()?)
    }
}

impl<T> From<AttrOf<T>> for Attr {
    #[inline]
    fn from(typed: AttrOf<T>) -> Self {
        typed.0
    }
}

// Derived, these would ask the same of `T`.
impl<T> Clone for AttrOf<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for AttrOf<T> {}

impl<T> PartialEq for AttrOf<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for AttrOf<T> {}

impl<T> Hash for AttrOf<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for AttrOf<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
