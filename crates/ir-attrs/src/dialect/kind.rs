//! A registered kind, for code that knows it only by name.

use std::any::TypeId;
use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::OpaqueText;
use super::definition::DefinedValue;
use crate::context::Handle;
use crate::{
    Attr, Context, Declaration, DialectAttr, DialectType, Entity, Error, ErrorKind, KindDef, Param,
    Parser, Result, Type,
};

/// A kind of attribute or type that a context knows, however it was defined.
///
/// ```
/// use ir_attrs::{Context, Enumeration, KindDef, Param, ParseOptions, Parser};
///
/// let mut ctx = Context::new();
/// let cases = Enumeration::new("Axis", [("x", 0), ("y", 1)])?;
/// ctx.define_kind(KindDef::enum_attr("demo.axis", cases, "`<` $value `>`")?)?;
///
/// let kind = ctx.attr_kind("demo.axis").unwrap();
/// let read = Parser::new(&ctx, "<y>", ParseOptions::default()).parse_all(|p| kind.parse_stripped(p))?;
/// assert_eq!(read, kind.build(&[Param::Integer(1)])?);
/// assert_eq!(read.kind_name(&ctx), Some("demo.axis"));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Kind<'c> {
    pub(super) ctx: &'c Context,
    pub(crate) sigil: u8,
    pub(super) source: Source<'c>,
}

#[derive(Clone, Copy)]
pub(super) enum Source<'c> {
    Rust(&'static RustKind),
    Data(&'c Arc<KindDef>),
    /// Only its name is known.
    Opaque(&'c str),
}

/// The functions of a [`DialectType`] or [`DialectAttr`].
pub(super) struct RustKind {
    pub(super) id: TypeId,
    pub(super) name: &'static str,
    parse: fn(&mut Parser<'_>) -> Result<Handle>,
    definition: Option<fn() -> Result<&'static KindDef>>,
    build: fn(&Context, &[Param]) -> Result<Handle>,
}

macro_rules! rust_kind {
    ($of:ident, $kind:ident, $intern:ident) => {
        pub(super) fn $of<T: $kind>() -> &'static Self {
            &const {
                Self {
                    id: TypeId::of::<T>(),
                    name: T::NAME,
                    parse: |parser| Ok(parser.context().$intern(T::parse(parser)?)?.0),
                    definition: match T::DECLARATION {
                        Some(Declaration { definition, .. }) => Some(definition),
                        None => None,
                    },
                    build: |ctx, params| {
                        let declaration = T::DECLARATION.ok_or_else(|| no_parameters(T::NAME))?;
                        (declaration.definition)()?.check(ctx, params)?;
                        Ok(ctx.$intern(declaration.build(ctx, params)?)?.0)
                    },
                }
            }
        }
    };
}

impl RustKind {
    rust_kind!(of_type, DialectType, intern_type);
    rust_kind!(of_attr, DialectAttr, intern_attr);

    pub(super) fn of_synonym<T: DialectAttr, Meant: DialectAttr + From<T>>() -> &'static Self {
        &const {
            Self {
                id: TypeId::of::<T>(),
                name: T::NAME,
                parse: |parser| Ok(parser.context().intern_attr(Meant::from(T::parse(parser)?))?.0),
                definition: None,
                build: |_, _| Err(no_parameters(T::NAME)),
            }
        }
    }
}

fn no_parameters(name: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("`{name}` has no list of parameters"))
}

impl<'c> Kind<'c> {
    /// `dialect.mnemonic`.
    pub fn name(self) -> &'c str {
        match self.source {
            Source::Rust(kind) => kind.name,
            Source::Data(def) => def.name(),
            Source::Opaque(name) => name,
        }
    }

    /// Its parameters and format, unless it is hand-written or opaque.
    #[inline]
    pub fn definition(self) -> Option<&'c KindDef> {
        match self.source {
            Source::Rust(kind) => (kind.definition?)().ok(),
            Source::Data(def) => Some(def),
            Source::Opaque(_) => None,
        }
    }

    /// Whether it is a [`DialectType`] or [`DialectAttr`], and not defined at run time.
    pub fn is_rust_type(self) -> bool {
        matches!(self.source, Source::Rust(_))
    }

    /// Whether only its name is known, so that its values are text.
    #[inline]
    pub fn is_opaque(self) -> bool {
        matches!(self.source, Source::Opaque(_))
    }

    /// Whether a value is of this kind.
    #[doc(alias = "isa")]
    pub fn contains(self, value: impl Into<Entity>) -> bool {
        let value = value.into();
        if matches!(value, Entity::Attr(_)) != (self.sigil == b'#') {
            return false;
        }
        match self.source {
            Source::Opaque(name) => value.is_of_kind(self.ctx, name),
            _ => value.kind_name(self.ctx) == Some(self.name()),
        }
    }

    /// The value that has these parameters.
    ///
    /// # Errors
    ///
    /// If they don't fit the [definition](Kind::definition), or there is none.
    pub fn build(self, params: &[Param]) -> Result<Entity> {
        let handle = match self.source {
            Source::Rust(kind) => (kind.build)(self.ctx, params),
            Source::Data(def) => DefinedValue::intern(self.ctx, def, params),
            Source::Opaque(name) => Err(no_parameters(name)),
        };
        handle.map(|handle| self.entity(handle))
    }

    /// Reads a value, in full or as only what follows its name. That is what
    /// [`Printer::stripped_attr`](crate::Printer::stripped_attr) and `stripped_type` write.
    pub fn parse_stripped(self, parser: &mut Parser<'_>) -> Result<Entity> {
        parser.stripped(self)
    }

    /// Reads what follows the name.
    #[inline]
    pub(crate) fn parse_body(self, parser: &mut Parser<'_>) -> Result<Handle> {
        match self.source {
            Source::Rust(kind) => (kind.parse)(parser),
            Source::Data(def) => DefinedValue::intern(self.ctx, def, &def.parse(parser)?),
            Source::Opaque(name) => {
                Err(parser.expected(&format!("`{}{name}`", char::from(self.sigil))))
            }
        }
    }

    pub(crate) fn entity(self, handle: Handle) -> Entity {
        if self.sigil == b'#' { Attr(handle).into() } else { Type(handle).into() }
    }
}

impl fmt::Debug for Kind<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Kind({}{})", char::from(self.sigil), self.name())
    }
}

impl Entity {
    /// Whether its text has the name `dialect.mnemonic`, be that kind registered or not.
    #[inline]
    pub fn is_of_kind(self, ctx: &Context, name: &str) -> bool {
        let is_named =
            |text: &OpaqueText| name.split_once('.') == Some((&text.dialect, text.mnemonic()));
        match self.kind_name(ctx) {
            Some(own) => own == name,
            None => self.opaque_text(ctx).is_some_and(is_named),
        }
    }
}

macro_rules! kind_queries {
    ($($value:ty),*) => {$(
        impl $value {
            /// `dialect.mnemonic`, if this is of a kind that a dialect defines and is not opaque.
            #[inline]
            pub fn kind_name(self, ctx: &Context) -> Option<&str> {
                Some(ctx.erased(Entity::from(self).handle())?.name())
            }

            /// The parameters, if this is of a kind that has a [`KindDef`]. With them,
            /// [`Kind::build`] gives this value.
            pub fn parameters(self, ctx: &Context) -> Option<Cow<'_, [Param]>> {
                ctx.erased(Entity::from(self).handle())?.parameters()
            }
        }
    )*};
}

kind_queries!(Attr, Type, Entity);
