//! Reading the body of a type that is known by its name, and so may mention itself.

use std::fmt;

use super::Parser;
use crate::{Context, Result, Type};

type Definition = Box<dyn FnOnce(&Context) -> Result<()> + Send + Sync>;

/// The bodies that a [`Parser::fork`] has read, but not given to their types. A name takes only the
/// first, and a fork cannot know that no earlier text has another.
#[doc(hidden)]
#[derive(Default)]
pub struct PostponedBodies(Vec<Definition>);

impl PostponedBodies {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives the types their bodies, once all text before the fork's has been read.
    pub fn define(self, ctx: &Context) -> Result<()> {
        self.0.into_iter().try_for_each(|define| define(ctx))
    }
}

impl fmt::Debug for PostponedBodies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PostponedBodies").field(&self.0.len()).finish()
    }
}

impl Parser<'_> {
    /// Whether the body of the recursive type `ty` is being read.
    pub fn is_inside(&self, ty: Type) -> bool {
        self.open_types.contains(&ty)
    }

    /// Reads the body of the recursive type `ty`.
    #[doc(alias = "tryStartCyclicParse")]
    pub fn inside<T>(&mut self, ty: Type, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.require_in_order()?;
        self.inside_in_any_order(ty, body)
    }

    /// As [`Parser::inside`], for a caller that hands the body to [`Parser::define_in_order`].
    #[doc(hidden)]
    pub fn inside_in_any_order<T>(
        &mut self,
        ty: Type,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let is_outermost = self.open_types.insert(ty);
        let (start, unknown_names) = (self.position, self.unknown.count());
        let result = body(self);
        if is_outermost {
            self.open_types.remove(&ty);
        }
        // Types that refer to `ty` exist already, and could not tell that they hold such a name.
        if result.is_ok() && self.unknown.count() > unknown_names {
            return Err(self.error_at(start, "a recursive type cannot hold an unknown name"));
        }
        result
    }

    /// Runs `define`, which gives the type `ty` its first body, of these `members`. A fork
    /// [postpones](Parser::postpone_bodies) that, or fails.
    #[doc(hidden)]
    pub fn define_in_order(
        &mut self,
        ty: Type,
        members: &[Type],
        define: impl FnOnce(&Context) -> Result<()> + Send + Sync + 'static,
    ) -> Result<()> {
        let Some(postponed) = &mut self.postponed else {
            return self.require_in_order().and_then(|()| define(self.ctx));
        };
        postponed.0.push(Box::new(define));
        // The values that hold `ty` record its depth and size when they are interned.
        self.ctx.complete_type(ty, members, || Ok(()))
    }

    /// Lets this fork read named structs, and returns the bodies that it has read since the last
    /// call. Until those are defined, what needs to look into one fails.
    #[doc(hidden)]
    pub fn postpone_bodies(&mut self) -> PostponedBodies {
        self.postponed.replace(PostponedBodies::default()).unwrap_or_default()
    }
}
