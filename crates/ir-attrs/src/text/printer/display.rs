//! One attribute or type as `std::fmt` text.

use std::fmt;

use super::{PrintOptions, Printer};
use crate::{Attr, Context, Dictionary, Entity, Location, Type};

/// Shows an attribute or type as MLIR text, with no aliases. What would pass the context's
/// [`Limits`](crate::Limits) is shown as `...`; a [`Printer`] gives an error for it.
#[derive(Clone, Copy)]
pub struct EntityDisplay<'c> {
    ctx: &'c Context,
    entity: Entity,
    brief: bool,
}

impl EntityDisplay<'_> {
    /// Shortens the text to what suits a message.
    #[must_use]
    pub fn brief(self) -> Self {
        Self { brief: true, ..self }
    }
}

impl fmt::Display for EntityDisplay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST_BRIEF: usize = 200;
        let elide_elements_above = self.brief.then_some(16);
        let options = PrintOptions { elide_elements_above, ..PrintOptions::default() };
        let mut printer = Printer::new(self.ctx, options);
        if self.brief {
            printer.size_limit = LONGEST_BRIEF;
        }
        match self.entity {
            Entity::Attr(attr) => printer.attr(attr),
            Entity::Type(ty) => printer.ty(ty),
        };
        if self.brief && printer.out.len() > LONGEST_BRIEF {
            printer.out.truncate(LONGEST_BRIEF);
            printer.text("...");
        }
        f.pad(&String::from_utf8_lossy(&printer.out))
    }
}

impl fmt::Debug for EntityDisplay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

macro_rules! display_methods {
    ($($handle:ty),*) => {$(
        impl $handle {
            /// The MLIR text of this value, for `format!` and `to_string`.
            pub fn display(self, ctx: &Context) -> EntityDisplay<'_> {
                EntityDisplay { ctx, entity: self.into(), brief: false }
            }
        }
    )*};
}

display_methods!(Attr, Type, Dictionary, Location);
