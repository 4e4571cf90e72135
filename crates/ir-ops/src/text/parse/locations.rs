//! The `loc(...)` after an operation or an argument, whose alias may be defined further on.

use ir_attrs::{Location, Result};

use super::OpParser;
use super::pieces::excerpt;
use super::values::name_after;
use crate::{OpId, Value};

/// A location as it stands in the text.
#[derive(Clone, Copy, Debug)]
pub(super) enum Written {
    Known(Location),
    /// The offset of an alias, which is looked up when the whole text is read.
    Alias(usize),
}

/// What a location belongs to.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Op(OpId),
    Argument(Value),
    Nothing,
}

pub(super) struct Deferred {
    target: Target,
    offset: usize,
}

impl OpParser<'_, '_> {
    #[inline]
    pub(super) fn optional_location(&mut self) -> Result<Option<Written>> {
        if self.peek() == b'l' && self.eat_keyword("loc") { self.location().map(Some) } else { Ok(None) }
    }

    #[inline(never)]
    fn location(&mut self) -> Result<Written> {
        self.expect("(")?;
        let start = self.offset();
        let written = if self.peek() == b'#' && !name_after(self.source, start).contains(&b'.') {
            self.sigil_name(b'#', "an alias").map(|_| Written::Alias(start))?
        } else {
            Written::Known(self.parse_location_body()?)
        };
        self.expect(")").map(|()| written)
    }

    /// Reads a `loc(...)` that belongs to nothing, if one comes next.
    pub fn skip_location(&mut self) -> Result<()> {
        if let Some(written) = self.optional_location()? {
            self.apply_location(Target::Nothing, written);
        }
        Ok(())
    }

    pub(super) fn apply_location(&mut self, target: Target, written: Written) {
        let module = &mut self.module;
        match (target, written) {
            (_, Written::Alias(offset)) => self.deferred_locations.push(Deferred { target, offset }),
            (Target::Op(op), Written::Known(location)) => {
                module.set_loc(op, module.op(op).loc().with_location(location));
            }
            (Target::Argument(value), Written::Known(location)) => {
                module.set_value_loc(value, module.value_loc(value).with_location(location));
            }
            (Target::Nothing, _) => {}
        }
    }

    pub(super) fn resolve_deferred_locations(&mut self) -> Result<()> {
        for Deferred { target, offset } in std::mem::take(&mut self.deferred_locations) {
            let name = name_after(self.source, offset);
            let fault = |fault| self.error_at(offset, format!("`#{}` {fault}", excerpt(name)));
            let attr = self.attr_alias(name).ok_or_else(|| fault("is never defined"))?;
            let location = attr.as_location().ok_or_else(|| fault("is not a location"))?;
            self.apply_location(target, Written::Known(location));
        }
        Ok(())
    }
}
