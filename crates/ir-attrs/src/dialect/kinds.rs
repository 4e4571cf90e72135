//! The traits that make a Rust type a kind of attribute or type.

use std::any::Any;
use std::fmt::Debug;
use std::hash::Hash;

use crate::{
    ChildMap, Container, Context, Declaration, Entity, Error, ErrorKind, Parser, Printer, Result,
    ShapedType, Type,
};

/// A kind of type that a dialect defines. Values that are equal become the same [`Type`].
///
/// [`define_type!`](crate::define_type) implements this from a format. By hand:
///
/// ```
/// use ir_attrs::{Context, DialectType, Entity, Parser, Printer, Result, Type};
///
/// #[derive(Debug, PartialEq, Eq, Hash)]
/// struct Boxed(Type);
///
/// impl DialectType for Boxed {
///     const NAME: &'static str = "demo.box";
///
///     fn parse(parser: &mut Parser<'_>) -> Result<Self> {
///         parser.delimited("<", ">", Parser::ty).map(Boxed)
///     }
///
///     fn print(&self, printer: &mut Printer<'_>) {
///         printer.text("<").ty(self.0).text(">");
///     }
///
///     fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
///         visit(self.0.into());
///     }
/// }
///
/// let mut ctx = Context::new();
/// ctx.register_type::<Boxed>();
/// let ty = ctx.parse_type("!demo.box< f32 >")?;
/// assert_eq!(ty, ctx.intern_type(Boxed(Type::F32))?);
/// assert_eq!(ty.downcast(&ctx), Some(&Boxed(Type::F32)));
/// assert_eq!(ty.display(&ctx).to_string(), "!demo.box<f32>");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
pub trait DialectType: Any + Send + Sync + Debug + Eq + Hash + Sized {
    /// `dialect.mnemonic`.
    const NAME: &'static str;

    /// Set by the macros, for a kind that has a list of parameters.
    #[doc(hidden)]
    const DECLARATION: Option<Declaration<Self>> = None;

    /// Reads what follows the name.
    fn parse(parser: &mut Parser<'_>) -> Result<Self>;

    /// Writes what follows the name.
    fn print(&self, printer: &mut Printer<'_>);

    /// Visits each attribute and type that the value holds, in the order of its text. Aliases
    /// and the limits on depth and size see only what it visits.
    fn for_each_child(&self, visit: &mut dyn FnMut(Entity));

    /// This value with what `map` gives for each of its children, for [`Entity::map_children`]. It
    /// is called only if one changes. Without it, that is an error.
    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        map_declared(Self::DECLARATION, Self::NAME, self, map)
    }

    /// Checks a value before it is first interned.
    fn verify(&self, _ctx: &Context) -> Result<()> {
        Ok(())
    }

    /// The stem of the alias that a module prints this value through, if any.
    fn alias(&self) -> Option<&str> {
        None
    }

    /// Whether a builtin container may hold this type.
    fn can_be_element_of(&self, container: Container) -> bool {
        container == Container::Tensor
    }

    /// The shape and element type, for a type that has them as a tensor does.
    fn shaped(&self) -> Option<ShapedType<'_>> {
        None
    }
}

/// A kind of attribute that a dialect defines. It is written like a [`DialectType`], or with
/// [`define_attr!`](crate::define_attr).
///
/// ```
/// use ir_attrs::{Context, DialectAttr, Entity, Parser, Printer, Result};
///
/// #[derive(Debug, PartialEq, Eq, Hash)]
/// struct Lanes(u32);
///
/// impl DialectAttr for Lanes {
///     const NAME: &'static str = "demo.lanes";
///
///     fn parse(parser: &mut Parser<'_>) -> Result<Self> {
///         parser.delimited("<", ">", Parser::integer).map(Lanes)
///     }
///
///     fn print(&self, printer: &mut Printer<'_>) {
///         printer.text("<").integer(self.0).text(">");
///     }
///
///     fn for_each_child(&self, _: &mut dyn FnMut(Entity)) {}
/// }
///
/// let mut ctx = Context::new();
/// ctx.register_attr::<Lanes>();
/// assert_eq!(ctx.parse_attr("#demo.lanes<0x10>")?.downcast(&ctx), Some(&Lanes(16)));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
pub trait DialectAttr: Any + Send + Sync + Debug + Eq + Hash + Sized {
    /// `dialect.mnemonic`.
    const NAME: &'static str;

    /// Whether values that have an [alias](DialectAttr::alias) are links of a chain, as those of
    /// debug information are. They may then hold one another up to
    /// [`Limits::max_chain_length`](crate::Limits::max_chain_length) deep and share parts freely, so
    /// code that walks them must keep its own stack and remember what it has seen.
    const IS_LINK: bool = false;

    /// Set by the macros, for a kind that has a list of parameters.
    #[doc(hidden)]
    const DECLARATION: Option<Declaration<Self>> = None;

    /// Reads what follows the name.
    fn parse(parser: &mut Parser<'_>) -> Result<Self>;

    /// Writes what follows the name.
    fn print(&self, printer: &mut Printer<'_>);

    /// Visits each attribute and type that the value holds, in the order of its text. Aliases
    /// and the limits on depth and size see only what it visits.
    fn for_each_child(&self, visit: &mut dyn FnMut(Entity));

    /// This value with what `map` gives for each of its children, for [`Entity::map_children`]. It
    /// is called only if one changes. Without it, that is an error.
    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        map_declared(Self::DECLARATION, Self::NAME, self, map)
    }

    /// Checks a value before it is first interned.
    fn verify(&self, _ctx: &Context) -> Result<()> {
        Ok(())
    }

    /// The stem of the alias that a module prints this value through, if any.
    fn alias(&self) -> Option<&str> {
        None
    }

    /// The type that is printed after a colon, for an attribute that has one.
    fn ty(&self) -> Option<Type> {
        Self::DECLARATION?.ty(self)
    }

    /// This value with the type that was written after a colon. `None` drops the type, as MLIR
    /// does for an attribute that has none.
    fn with_type(&self, _ty: Type) -> Option<Self> {
        None
    }
}

fn map_declared<T>(
    declaration: Option<Declaration<T>>,
    name: &str,
    value: &T,
    map: &ChildMap<'_>,
) -> Result<T> {
    let refusal =
        || Error::new(ErrorKind::Unsupported, format!("nothing in a `{name}` can be replaced"));
    declaration.ok_or_else(refusal)?.map_children(value, map)
}
