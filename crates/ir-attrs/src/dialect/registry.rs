//! Which kinds a context can parse, and which interfaces they implement.

use std::any::{Any, TypeId};
use std::sync::atomic::AtomicBool;

use rustc_hash::FxHashMap;

use crate::context::Handle;
use crate::{Attr, Context, DialectAttr, DialectType, Parser, Result, Type};

/// Reads what follows a kind's name.
pub(crate) type ParseBody = fn(&mut Parser<'_>) -> Result<Handle>;

/// Turns a kind's value into the trait object `I`.
type Caster<I> = Box<dyn Fn(&dyn Any) -> Option<&I> + Send + Sync>;

/// Keyed by dialect and mnemonic.
type Kinds = FxHashMap<(&'static str, &'static str), ParseBody>;

#[derive(Default)]
pub(crate) struct Registry {
    pub(crate) types: Kinds,
    pub(crate) attrs: Kinds,
    /// The sigils and dialects under which every name is registered.
    closed: Vec<(u8, &'static str)>,
    pub(crate) has_unknown_names: AtomicBool,
    /// From kind and trait to a [`Caster`].
    interfaces: FxHashMap<(TypeId, TypeId), Box<dyn Any + Send + Sync>>,
}

impl Registry {
    pub(crate) fn mnemonics(&self, sigil: u8, dialect: &str) -> impl Iterator<Item = &str> {
        let kinds = if sigil == b'#' { &self.attrs } else { &self.types };
        kinds.keys().filter(move |name| name.0 == dialect).map(|name| name.1)
    }

    pub(crate) fn is_closed(&self, sigil: u8, dialect: &str) -> bool {
        dialect == "builtin" || self.closed.contains(&(sigil, dialect))
    }
}

fn split(name: &'static str) -> (&'static str, &'static str) {
    name.split_once('.').unwrap_or((name, ""))
}

impl Context {
    /// Lets the parser read types of the kind `T`.
    pub fn register_type<T: DialectType>(&mut self) {
        self.registry.types.insert(split(T::NAME), |parser| {
            let value = T::parse(parser)?;
            Ok(parser.context().intern_type(value)?.0)
        });
    }

    /// Lets the parser read attributes of the kind `T`.
    pub fn register_attr<T: DialectAttr>(&mut self) {
        self.registry.attrs.insert(split(T::NAME), |parser| {
            let value = T::parse(parser)?;
            Ok(parser.context().intern_attr(value)?.0)
        });
    }

    /// Declares that all of a dialect's attributes and types are registered, so that any other
    /// name is an error, or an [`UnknownName`](crate::UnknownName) where those are kept. Without
    /// this, such a name passes through as opaque text.
    pub fn close_dialect(&mut self, dialect: &'static str) {
        self.registry.closed.push((b'#', dialect));
        self.close_dialect_types(dialect);
    }

    /// Like [`Context::close_dialect`], for a dialect whose attributes stay opaque.
    pub fn close_dialect_types(&mut self, dialect: &'static str) {
        self.registry.closed.push((b'!', dialect));
    }

    /// Records that the kind `T` implements the trait object type `I`. The kind and the trait may
    /// come from different crates.
    ///
    /// ```
    /// # use ir_attrs::{Context, DialectType, Parser, Printer, Result};
    /// # #[derive(Debug, PartialEq, Eq, Hash)]
    /// # struct Token;
    /// # impl DialectType for Token {
    /// #     const NAME: &'static str = "demo.token";
    /// #     fn parse(_: &mut Parser<'_>) -> Result<Self> { Ok(Token) }
    /// #     fn print(&self, _: &mut Printer<'_>) {}
    /// #     fn for_each_child(&self, _: &mut dyn FnMut(ir_attrs::Entity)) {}
    /// # }
    /// trait Cost {
    ///     fn cost(&self) -> u32;
    /// }
    ///
    /// impl Cost for Token {
    ///     fn cost(&self) -> u32 { 3 }
    /// }
    ///
    /// let mut ctx = Context::new();
    /// ctx.register_interface::<Token, dyn Cost>(|token| token);
    /// let ty = ctx.intern_type(Token)?;
    /// assert_eq!(ty.interface::<dyn Cost>(&ctx).map(Cost::cost), Some(3));
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    pub fn register_interface<T: Any, I: ?Sized + 'static>(&mut self, cast: fn(&T) -> &I) {
        let caster: Caster<I> = Box::new(move |value| value.downcast_ref().map(cast));
        self.registry.interfaces.insert((TypeId::of::<T>(), TypeId::of::<I>()), Box::new(caster));
    }

    fn interface<I: ?Sized + 'static>(&self, handle: Handle) -> Option<&I> {
        let value = self.erased(handle)?.value();
        let caster = self.registry.interfaces.get(&(value.type_id(), TypeId::of::<I>()))?;
        caster.downcast_ref::<Caster<I>>()?(value)
    }
}

impl Type {
    /// This type as the trait object `I`, if [`Context::register_interface`] tied its kind to it.
    pub fn interface<I: ?Sized + 'static>(self, ctx: &Context) -> Option<&I> {
        ctx.interface(self.0)
    }
}

impl Attr {
    /// This attribute as the trait object `I`, if [`Context::register_interface`] tied its kind
    /// to it.
    pub fn interface<I: ?Sized + 'static>(self, ctx: &Context) -> Option<&I> {
        ctx.interface(self.0)
    }
}
