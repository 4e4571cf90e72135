//! Definitions and uses of aliases.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Parser;
use crate::text::quote;
use crate::{Attr, Entity, Error, Result, Type};

#[derive(Clone, Default)]
pub(super) struct Defined<'a> {
    attrs: FxHashMap<&'a str, Attr>,
    types: FxHashMap<&'a str, Type>,
}

impl<'a> Parser<'a> {
    /// Reads `#name = attribute` or `!name = type` if it is next, and tells whether it did.
    pub fn eat_alias_definition(&mut self) -> Result<bool> {
        let (start, before, sigil) = (self.position, self.previous_end, self.peek());
        let Some(name) = self.peek_prefixed(sigil).filter(|_| matches!(sigil, b'#' | b'!')) else {
            return Ok(false);
        };
        self.advance(name.len() + 1);
        if !self.eat("=") {
            (self.position, self.previous_end) = (start, before);
            return Ok(false);
        }
        self.require_in_order()?;
        let shown = || quote(&self.source[start..=start + name.len()]);
        if name.contains('.') {
            return Err(
                self.error_at(start, format!("{} has a dot, as only dialects' names may", shown()))
            );
        }
        if self.alias_value(sigil, name).is_some() {
            return Err(self.error_at(start, format!("the alias {} is defined twice", shown())));
        }
        if sigil == b'#' {
            let attr = self.attr()?;
            self.defined_mut().attrs.insert(name, attr);
        } else {
            let ty = self.ty()?;
            self.defined_mut().types.insert(name, ty);
        }
        Ok(true)
    }

    fn defined_mut(&mut self) -> &mut Defined<'a> {
        Arc::make_mut(self.aliases.get_or_insert_default())
    }

    /// The name in the next token, if it can only be an alias: it has no dot and no body.
    #[inline]
    pub(super) fn peek_alias(&self, sigil: u8) -> Option<&'a str> {
        let has_body = |name: &str| self.byte_at(self.position + 1 + name.len()) == b'<';
        self.peek_prefixed(sigil).filter(|name| !has_body(name) && !name.as_bytes().contains(&b'.'))
    }

    #[inline]
    pub(super) fn alias_value(&self, sigil: u8, name: &str) -> Option<Entity> {
        match sigil {
            b'#' => self.attr_alias(name).map(Entity::Attr),
            _ => self.type_alias(name).map(Entity::Type),
        }
    }

    #[inline]
    pub(super) fn attr_alias(&self, name: &str) -> Option<Attr> {
        self.aliases.as_ref()?.attrs.get(name).copied()
    }

    #[inline]
    pub(super) fn type_alias(&self, name: &str) -> Option<Type> {
        self.aliases.as_ref()?.types.get(name).copied()
    }

    #[cold]
    pub(super) fn undefined_alias(&self, name: &str) -> Error {
        let alias = quote(&self.rest()[..=name.len()]);
        self.error(format!("the alias {alias} is not defined before this use"))
    }
}
