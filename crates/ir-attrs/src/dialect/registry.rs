//! Which kinds a context can parse, and which interfaces they implement.

use std::any::{Any, TypeId};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::definition::split_name;
use super::kind::{RustKind, Source};
use crate::context::Handle;
use crate::{Attr, Context, DialectAttr, DialectType, Error, Kind, KindDef, Result, Type};

/// Turns a kind's value into the trait object `I`.
type Caster<I> = Box<dyn Fn(&dyn Any) -> Option<&I> + Send + Sync>;

/// Gives the stem of an attribute's alias for its mnemonic.
type AliasStem = fn(&str) -> Option<&str>;

#[derive(Default)]
pub(crate) struct Registry {
    /// By sigil, dialect and mnemonic.
    rust_kinds: FxHashMap<(u8, &'static str, &'static str), &'static RustKind>,
    /// By dialect.
    data_kinds: FxHashMap<Box<str>, LazyKinds>,
    /// By dialect. The others override these.
    deferred_kinds: FxHashMap<&'static str, fn() -> &'static KindTable>,
    /// The dialects of which every type is registered, and whether every attribute is too.
    closed: Vec<(Box<str>, bool)>,
    opaque_aliases: Vec<(&'static str, AliasStem)>,
    pub(crate) has_unknown_names: AtomicBool,
    /// From kind and trait to a [`Caster`].
    interfaces: FxHashMap<(TypeId, TypeId), Box<dyn Any + Send + Sync>>,
}

/// One dialect's kinds that are data.
#[derive(Default)]
struct LazyKinds {
    load: Option<fn() -> Vec<KindDef>>,
    loaded: OnceLock<KindTable>,
}

/// The kinds of one dialect, which contexts share: see [`Context::defer_kinds`].
#[derive(Debug, Default)]
pub struct KindTable {
    /// By mnemonic.
    attrs: FxHashMap<Box<str>, DataKind>,
    types: FxHashMap<Box<str>, DataKind>,
}

#[derive(Debug)]
enum DataKind {
    Defined(Arc<KindDef>),
    /// Only this name is known.
    Opaque(Box<str>),
}

impl DataKind {
    fn source(&self) -> Source<'_> {
        match self {
            Self::Defined(def) => Source::Data(def),
            Self::Opaque(name) => Source::Opaque(name),
        }
    }
}

impl LazyKinds {
    fn of(&self, sigil: u8) -> &FxHashMap<Box<str>, DataKind> {
        let kinds = self.loaded.get_or_init(|| {
            let mut kinds = KindTable::default();
            self.load.into_iter().flat_map(|load| load()).for_each(|def| kinds.define(def));
            kinds
        });
        kinds.of(sigil)
    }
}

impl KindTable {
    /// Adds a kind, in place of any that has its name.
    pub fn define(&mut self, def: KindDef) {
        let mnemonic = split(def.name()).1.into();
        self.of_mut(sigil_of(&def)).insert(mnemonic, DataKind::Defined(def.into()));
    }

    /// Adds a kind of attribute called `dialect.mnemonic`, whose values stay opaque text.
    pub fn define_opaque_attr(&mut self, name: &str) {
        self.attrs.insert(split(name).1.into(), DataKind::Opaque(name.into()));
    }

    /// Like [`KindTable::define_opaque_attr`], for a type.
    pub fn define_opaque_type(&mut self, name: &str) {
        self.types.insert(split(name).1.into(), DataKind::Opaque(name.into()));
    }

    fn of(&self, sigil: u8) -> &FxHashMap<Box<str>, DataKind> {
        if sigil == b'#' { &self.attrs } else { &self.types }
    }

    fn of_mut(&mut self, sigil: u8) -> &mut FxHashMap<Box<str>, DataKind> {
        if sigil == b'#' { &mut self.attrs } else { &mut self.types }
    }
}

impl Registry {
    pub(crate) fn mnemonics(&self, sigil: u8, dialect: &str) -> impl Iterator<Item = &str> {
        let rust = self.rust_kinds.keys().filter(move |key| (key.0, key.1) == (sigil, dialect));
        let data = self.data_kinds.get(dialect).into_iter().flat_map(move |it| it.of(sigil).keys());
        let deferred = self.deferred_kinds.get(dialect).into_iter();
        let deferred = deferred.flat_map(move |load| load().of(sigil).keys());
        rust.map(|key| key.2).chain(data.chain(deferred).map(|mnemonic| &**mnemonic))
    }

    #[inline]
    fn own_kind(&self, sigil: u8, dialect: &str, mnemonic: &str) -> Option<Source<'_>> {
        match self.rust_kinds.get(&(sigil, dialect, mnemonic)) {
            Some(&kind) => Some(Source::Rust(kind)),
            None => self.data_kinds.get(dialect)?.of(sigil).get(mnemonic).map(DataKind::source),
        }
    }

    fn deferred_kind(&self, sigil: u8, dialect: &str, mnemonic: &str) -> Option<Source<'_>> {
        self.deferred_kinds.get(dialect)?().of(sigil).get(mnemonic).map(DataKind::source)
    }

    pub(crate) fn is_closed(&self, sigil: u8, dialect: &str) -> bool {
        let closes =
            |(name, attrs): &(Box<str>, bool)| **name == *dialect && (*attrs || sigil == b'!');
        dialect == "builtin" || self.closed.iter().any(closes)
    }

    pub(crate) fn opaque_aliases(&self, dialect: &str) -> Option<AliasStem> {
        self.opaque_aliases.iter().find(|entry| entry.0 == dialect).map(|entry| entry.1)
    }

    fn add_rust_kind(&mut self, sigil: u8, kind: &'static RustKind) -> Result<()> {
        let (dialect, mnemonic) = split(kind.name);
        let data = self.data_kinds.get(dialect);
        if data.is_some_and(|kinds| kinds.of(sigil).contains_key(mnemonic))
            || self.rust_kinds.entry((sigil, dialect, mnemonic)).or_insert(kind).id != kind.id
        {
            return Err(defined_twice(sigil, kind.name));
        }
        Ok(())
    }
}

fn split(name: &str) -> (&str, &str) {
    name.split_once('.').unwrap_or((name, ""))
}

fn sigil_of(def: &KindDef) -> u8 {
    if def.is_type() { b'!' } else { b'#' }
}

fn defined_twice(sigil: u8, name: &str) -> Error {
    Error::invalid(format!("`{}{name}` has another definition already", char::from(sigil)))
}

impl Context {
    /// Lets the parser read types of the kind `T`. Doing so again changes nothing.
    ///
    /// # Panics
    ///
    /// If another kind of type has its name. [`Context::type_kind`] tells whether one does.
    #[track_caller]
    pub fn register_type<T: DialectType>(&mut self) {
        if let Err(error) = self.registry.add_rust_kind(b'!', RustKind::of_type::<T>()) {
            panic!("{error}");
        }
    }

    /// Lets the parser read attributes of the kind `T`. Doing so again changes nothing.
    ///
    /// # Panics
    ///
    /// If another kind of attribute has its name. [`Context::attr_kind`] tells whether one does.
    #[track_caller]
    pub fn register_attr<T: DialectAttr>(&mut self) {
        if let Err(error) = self.registry.add_rust_kind(b'#', RustKind::of_attr::<T>()) {
            panic!("{error}");
        }
    }

    /// Lets the parser read the text of the kind `T` as another spelling of a `Meant`. It panics as
    /// [`Context::register_attr`] does.
    #[track_caller]
    pub fn register_attr_synonym<T: DialectAttr, Meant: DialectAttr + From<T>>(&mut self) {
        if let Err(error) = self.registry.add_rust_kind(b'#', RustKind::of_synonym::<T, Meant>()) {
            panic!("{error}");
        }
    }

    /// Adds a kind that is defined at run time. Adding an equal one again changes nothing.
    ///
    /// # Errors
    ///
    /// If another definition has its name.
    pub fn define_kind(&mut self, def: KindDef) -> Result<()> {
        let def = Arc::new(def);
        self.add_data_kind(sigil_of(&def), def.name(), DataKind::Defined(def.clone()))
    }

    /// Declares that there is a kind of attribute of this name, whose values stay opaque text even
    /// in a [closed](Context::close_dialect) dialect. It fails as [`Context::define_kind`] does.
    pub fn define_opaque_attr(&mut self, name: &str) -> Result<()> {
        self.add_data_kind(b'#', name, DataKind::Opaque(name.into()))
    }

    /// Like [`Context::define_opaque_attr`], for a type.
    pub fn define_opaque_type(&mut self, name: &str) -> Result<()> {
        self.add_data_kind(b'!', name, DataKind::Opaque(name.into()))
    }

    fn add_data_kind(&mut self, sigil: u8, name: &str, kind: DataKind) -> Result<()> {
        let (dialect, mnemonic) = split_name(name)?;
        match (self.registry.own_kind(sigil, dialect, mnemonic), &kind) {
            (Some(Source::Data(old)), DataKind::Defined(new)) if old == new => return Ok(()),
            (Some(Source::Opaque(_)), DataKind::Opaque(_)) => return Ok(()),
            (Some(_), _) => return Err(defined_twice(sigil, name)),
            (None, _) => {}
        }
        // Looking for the name has loaded whatever there was to load.
        let lazy = self.registry.data_kinds.entry(dialect.into()).or_default();
        let mut kinds = lazy.loaded.take().unwrap_or_default();
        kinds.of_mut(sigil).insert(mnemonic.into(), kind);
        lazy.loaded = kinds.into();
        Ok(())
    }

    /// Adds all the kinds of a dialect at no cost: `load` runs when the first is looked for. Kinds
    /// of that dialect that are Rust types are registered before, and override those of `load`.
    ///
    /// # Errors
    ///
    /// If the dialect has kinds that are data already.
    pub fn define_kinds_lazily(&mut self, dialect: &str, load: fn() -> Vec<KindDef>) -> Result<()> {
        if self.registry.data_kinds.contains_key(dialect) {
            return Err(Error::invalid(format!("the kinds of `{dialect}` are defined already")));
        }
        let lazy = LazyKinds { load: Some(load), loaded: OnceLock::new() };
        self.registry.data_kinds.insert(dialect.into(), lazy);
        Ok(())
    }

    /// Like [`Context::define_kinds_lazily`], for kinds that are made once for all contexts. Each
    /// gives way to one of its name that is registered or defined in any other way.
    pub fn defer_kinds(&mut self, dialect: &'static str, load: fn() -> &'static KindTable) {
        self.registry.deferred_kinds.insert(dialect, load);
    }

    /// The kind of attribute that is called `dialect.mnemonic`.
    pub fn attr_kind(&self, name: &str) -> Option<Kind<'_>> {
        let (dialect, mnemonic) = split(name);
        self.find_kind(b'#', dialect, mnemonic)
    }

    /// The kind of type that is called `dialect.mnemonic`.
    pub fn type_kind(&self, name: &str) -> Option<Kind<'_>> {
        let (dialect, mnemonic) = split(name);
        self.find_kind(b'!', dialect, mnemonic)
    }

    #[inline]
    pub(crate) fn find_kind(&self, sigil: u8, dialect: &str, mnemonic: &str) -> Option<Kind<'_>> {
        let own = self.registry.own_kind(sigil, dialect, mnemonic);
        let source = own.or_else(|| self.registry.deferred_kind(sigil, dialect, mnemonic))?;
        Some(Kind { ctx: self, sigil, source })
    }

    /// Declares that all of a dialect's attributes and types are registered, so that any other
    /// name is an error, or an [`UnknownName`](crate::UnknownName) where those are kept. Without
    /// this, such a name passes through as opaque text.
    pub fn close_dialect(&mut self, dialect: &str) {
        self.registry.closed.push((dialect.into(), true));
    }

    /// Like [`Context::close_dialect`], for a dialect whose attributes stay opaque.
    pub fn close_dialect_types(&mut self, dialect: &str) {
        self.registry.closed.push((dialect.into(), false));
    }

    /// Has a module print opaque attributes of a dialect through the aliases that MLIR gives them.
    /// `stem` says what an alias is called before it is numbered, for a mnemonic that has one. The
    /// aliases that the dialect's text mentions are then numbered afresh too, as MLIR does.
    /// An attribute that is later [defined](Context::define_kind) keeps its alias.
    pub fn alias_opaque_attrs(&mut self, dialect: &'static str, stem: fn(&str) -> Option<&str>) {
        self.registry.opaque_aliases.push((dialect, stem));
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

impl Kind<'_> {
    /// Whether it is a [deferred](Context::defer_kinds) one, which another would replace.
    pub fn is_deferred(self) -> bool {
        let (dialect, mnemonic) = split(self.name());
        self.ctx.registry.own_kind(self.sigil, dialect, mnemonic).is_none()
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
