//! Typed views of ops, and typed keys for their attributes.

pub(super) mod access;
mod builder;
mod key;
mod macros;
mod value;

use std::fmt;
use std::marker::PhantomData;

use ir_attrs::{Attr, Context, Dictionary, Error, NamedAttr, Result};

pub use builder::Builder;
pub use key::{AttrKey, Defaulted, KeyKind, Optional, Removable, Required};
pub use value::AttrValue;

use super::{OpDef, OpInfo, lookup_op};
use crate::ir::Declared;
use crate::{Module, Op, OpId};

/// A typed view made by [`define_ops!`](crate::define_ops), over an op or a bare dictionary.
/// Only that macro implements it, so it may gain items.
pub trait View<'m> {
    /// The type that marks the op's [keys](AttrKey).
    type Marker;
    /// What the view reads.
    type Source: AttrSource<'m>;

    /// What the view reads.
    fn source(&self) -> &Self::Source;
}

/// A kind of op, named by its typed view, as in [`Matched`](crate::Matched). Only
/// [`define_ops!`](crate::define_ops) implements it.
pub trait OpKind {
    /// The op's row.
    const DEF: &'static OpDef;
    /// The view, for any lifetime.
    type View<'m>;

    #[doc(hidden)]
    fn __view(op: Op<'_>) -> Self::View<'_>;
}

/// Where a view finds its attributes: an [`Op`], or [`Properties`].
pub trait AttrSource<'m>: sealed::Sealed {
    #[doc(hidden)]
    fn parts(&self) -> (&'m Context, Option<&'m OpInfo>);

    #[doc(hidden)]
    fn stored(&self, index: usize) -> Declared;

    #[doc(hidden)]
    fn complain(&self, message: String) -> Error;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for crate::Op<'_> {}
    impl<O> Sealed for super::Properties<'_, O> {}
}

impl<'m> AttrSource<'m> for Op<'m> {
    #[inline]
    fn parts(&self) -> (&'m Context, Option<&'m OpInfo>) {
        (self.context(), self.info())
    }

    #[inline]
    fn stored(&self, index: usize) -> Declared {
        self.declared(index)
    }

    fn complain(&self, message: String) -> Error {
        self.error(message)
    }
}

/// The attributes of an op of kind `O` in a bare dictionary, with no module around them.
///
/// A view's `from_dictionary` makes one. Entries that the op does not declare are kept as they are.
pub struct Properties<'c, O> {
    ctx: &'c Context,
    info: &'c OpInfo,
    dictionary: Dictionary,
    marker: PhantomData<fn() -> O>,
}

impl<O> Properties<'_, O> {
    /// The dictionary, with all changes so far.
    pub fn dictionary(&self) -> Dictionary {
        self.dictionary
    }

    /// Sets an attribute.
    ///
    /// # Errors
    ///
    /// If the value breaks the attribute's constraint. Nothing changes then.
    pub fn set<'v, T: AttrValue<'v>, K>(&mut self, key: AttrKey<O, T, K>, value: T) -> Result<()> {
        self.store(key.index(), key.encode(self.ctx, value)?)
    }

    /// Removes an attribute.
    ///
    /// # Errors
    ///
    /// If the context has no room for the new dictionary.
    pub fn remove<T, K: Removable>(&mut self, key: AttrKey<O, T, K>) -> Result<()> {
        self.store(key.index(), None)
    }

    fn store(&mut self, index: usize, value: Option<Attr>) -> Result<()> {
        let name = self.info.names(self.ctx)[index];
        let others = self.dictionary.entries(self.ctx).iter().filter(|entry| entry.name != name);
        let entry = value.map(|value| NamedAttr { name, value });
        self.dictionary = self.ctx.dictionary(&others.copied().chain(entry).collect::<Vec<_>>())?;
        Ok(())
    }
}

impl<'c, O> AttrSource<'c> for Properties<'c, O> {
    #[inline]
    fn parts(&self) -> (&'c Context, Option<&'c OpInfo>) {
        (self.ctx, Some(self.info))
    }

    #[inline]
    fn stored(&self, index: usize) -> Declared {
        let name = self.info.names(self.ctx).get(index);
        Declared { attr: name.and_then(|&name| self.dictionary.get(self.ctx, name)), case: None }
    }

    fn complain(&self, message: String) -> Error {
        Error::invalid(format!("`{}` {message}", self.info.name()))
    }
}

impl<O> Clone for Properties<'_, O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<O> Copy for Properties<'_, O> {}

impl<O> fmt::Debug for Properties<'_, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.info.name(), Attr::from(self.dictionary).display(self.ctx))
    }
}

/// Changes the attributes of an op of kind `O` in a module. A view's `edit` makes one.
pub struct Editor<'m, 'c, O> {
    module: &'m mut Module<'c>,
    op: OpId,
    marker: PhantomData<fn() -> O>,
}

impl<O> Editor<'_, '_, O> {
    /// Sets an attribute.
    ///
    /// # Errors
    ///
    /// If the value breaks the attribute's constraint. Nothing changes then.
    pub fn set<'v, T: AttrValue<'v>, K>(
        &mut self,
        key: AttrKey<O, T, K>,
        value: T,
    ) -> Result<&mut Self> {
        let ctx = self.module.context();
        match key.encode(ctx, value).map_err(|error| self.module.op(self.op).locate(error))? {
            Some(attr) => self.module.set_property(self.op, key.name(ctx), attr)?,
            None => _ = self.module.remove_property(self.op, key.name(ctx))?,
        }
        Ok(self)
    }

    /// Removes an attribute. One that has a default goes back to it.
    ///
    /// # Errors
    ///
    /// If the context has no room for the new properties.
    pub fn remove<T, K: Removable>(&mut self, key: AttrKey<O, T, K>) -> Result<&mut Self> {
        self.module.remove_property(self.op, key.name(self.module.context()))?;
        Ok(self)
    }
}

impl<O> fmt::Debug for Editor<'_, '_, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Editor").field(&self.module.op(self.op)).finish()
    }
}

fn registered<'c>(ctx: &'c Context, def: &'static OpDef) -> Result<&'c OpInfo> {
    let info = lookup_op(ctx, def.name).filter(|info| std::ptr::eq(info.def, def));
    info.ok_or_else(|| Error::invalid(format!("the dialect of `{}` is not registered", def.name)))
}
