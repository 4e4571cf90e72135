//! What types have in common that are known either by their body or by a name.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use crate::text::quote;
use crate::{Context, Error, ErrorKind, Name, Result, Type};

/// The state of a struct-like [`DialectType`](crate::DialectType). A literal one is equal to any
/// with the same body. A named one is equal by its name, and gets its body once, after it is
/// interned, so that the body can mention it.
///
/// [`Parser::inside`](crate::Parser::inside) and [`Printer::inside`](crate::Printer::inside) read
/// and write such a body.
#[derive(Clone, Debug)]
pub struct StructState<B> {
    name: Option<Name>,
    body: OnceLock<B>,
}

impl<B: Clone + PartialEq> StructState<B> {
    /// The state of a type with no name.
    #[inline]
    pub fn literal(body: B) -> Self {
        Self { name: None, body: body.into() }
    }

    /// The state of the type of this name, with no body yet.
    #[inline]
    pub fn named(name: Name) -> Self {
        Self { name: Some(name), body: OnceLock::new() }
    }

    /// The name, unless the type is literal.
    #[inline]
    pub fn name(&self) -> Option<Name> {
        self.name
    }

    /// The body, unless the type is named and has none yet.
    #[inline]
    pub fn body(&self) -> Option<&B> {
        self.body.get()
    }

    /// Gives the interned type `ty`, whose state this is, a body that holds `members`.
    ///
    /// # Errors
    ///
    /// If it has another body, or this one passes a limit.
    pub fn define(&self, ctx: &Context, ty: Type, body: &B, members: &[Type]) -> Result<()> {
        let set = || match self.body.get_or_init(|| body.clone()) == body {
            true => Ok(()),
            false => Err(Error::invalid(format!("{} has another body already", self.shown(ctx)))),
        };
        if self.body.get().is_some() { set() } else { ctx.complete_type(ty, members, set) }
    }

    /// The body, for [`DialectType::map_children`](crate::DialectType::map_children).
    ///
    /// # Errors
    ///
    /// If the type is named, as its name can have only the one body.
    pub fn replaceable_body(&self, ctx: &Context) -> Result<&B> {
        self.identity().1.ok_or_else(|| {
            let message = format!("nothing in {} can be replaced", self.shown(ctx));
            Error::new(ErrorKind::Unsupported, message)
        })
    }

    fn shown(&self, ctx: &Context) -> String {
        let name = self.name.map(|name| quote(name.as_bytes(ctx)));
        name.map_or("a literal struct".into(), |name| format!("the struct {name}"))
    }
}

impl<B> StructState<B> {
    fn identity(&self) -> (Option<Name>, Option<&B>) {
        (self.name, self.body.get().filter(|_| self.name.is_none()))
    }
}

impl<B: PartialEq> PartialEq for StructState<B> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<B: Eq> Eq for StructState<B> {}

impl<B: Hash> Hash for StructState<B> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
