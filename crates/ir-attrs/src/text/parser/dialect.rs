//! The grammar of `!dialect.name<...>` and `#dialect<...>`, for registered and unknown kinds.

use smallvec::SmallVec;

use super::Parser;
use crate::context::Handle;
use crate::dialect::{Mention, OpaqueText};
use crate::text::{identifier_length, is_identifier, quote};
use crate::{Attr, DialectAttr, DialectType, Entity, Error, Kind, Result, Type, UnknownName};

/// The start of a dialect's attribute or type, up to its mnemonic.
#[derive(Clone, Copy)]
struct Head<'a> {
    start: usize,
    dialect: &'a str,
    mnemonic: &'a str,
    /// The offset of the mnemonic, or of the `<` in `!dialect<...>`.
    body: usize,
    wrapped: bool,
    /// The offset after the mnemonic.
    end: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn dialect_type_or_alias(&mut self) -> Result<Type> {
        if let Some(name) = self.peek_alias(b'!') {
            let ty = self.type_alias(name).ok_or_else(|| self.undefined_alias(name))?;
            self.advance(name.len() + 1);
            self.meet_alias(ty.into());
            return Ok(ty);
        }
        self.cached(b'>', |parser| parser.dialect_value(b'!')).map(Type)
    }

    pub(super) fn dialect_attr_or_alias(&mut self, ty: Option<Type>) -> Result<Attr> {
        if let Some(name) = self.peek_alias(b'#') {
            let attr = self.attr_alias(name).ok_or_else(|| self.undefined_alias(name))?;
            self.advance(name.len() + 1);
            self.meet_alias(attr.into());
            return Ok(attr);
        }
        let untyped = Attr(self.cached(b'>', |parser| parser.dialect_value(b'#'))?);
        let ty = if self.eat(":") { Some(self.ty()?) } else { ty };
        match (ty, untyped.as_opaque(self.ctx), self.ctx.erased(untyped.0)) {
            (Some(_), Some(opaque), _) => self.ctx.opaque_attr(opaque.text.clone(), ty),
            (Some(ty), _, Some(value)) => value.with_type(self.ctx, ty).unwrap_or(Ok(untyped)),
            _ => Ok(untyped),
        }
    }

    fn dialect_value(&mut self, sigil: u8) -> Result<Handle> {
        let head = self.head(sigil)?;
        let value = match self.ctx.find_kind(sigil, head.dialect, head.mnemonic) {
            Some(kind) if kind.is_opaque() => self.opaque(head, Box::default()),
            Some(kind) => self.registered(head, kind),
            None => self.unregistered(head),
        };
        value.map_err(|error| error.at(head.start))
    }

    fn head(&mut self, sigil: u8) -> Result<Head<'a>> {
        let start = self.position;
        let name =
            self.peek_prefixed(sigil).ok_or_else(|| self.error("a name must follow the sigil"))?;
        let name_end = start + 1 + name.len();
        if let Some((dialect, mnemonic)) = name.split_once('.') {
            let body = name_end - mnemonic.len();
            return Ok(Head { start, dialect, mnemonic, body, wrapped: false, end: name_end });
        }
        self.seek(name_end + 1);
        let mnemonic = self.peek_identifier().unwrap_or_default();
        let end = self.position + mnemonic.len();
        Ok(Head { start, dialect: name, mnemonic, body: name_end, wrapped: true, end })
    }

    fn registered(&mut self, head: Head<'a>, kind: Kind<'a>) -> Result<Handle> {
        self.seek(head.end);
        let mark = self.unknown.open_body();
        let value = self.nested(|parser| parser.registered_body(head, kind));
        let value = value.or_else(|error| match self.excuse(&error, mark, kind) {
            Some(unknown) => self.opaque(head, unknown),
            None => Err(error),
        });
        self.unknown.close_body();
        value
    }

    fn registered_body(&mut self, head: Head<'a>, kind: Kind<'a>) -> Result<Handle> {
        if head.wrapped {
            let value = kind.parse_body(self)?;
            return self.expect(">").map(|()| value);
        }
        let has_body = self.byte_at(head.end) == b'<';
        match kind.definition() {
            Some(def) if has_body && !def.has_format() => {
                self.delimited("<", ">", |p| kind.parse_body(p))
            }
            // What follows is no part of the value, though its format might take it.
            Some(def) if !has_body && def.has_format() => {
                let value = kind.parse_body(&mut Parser::new(self.ctx, "", self.options));
                value.map_err(|error| match error.offset() {
                    Some(_) => self.error_at(head.end, "expected `<` right after the name"),
                    None => error,
                })
            }
            _ => kind.parse_body(self),
        }
    }

    fn unregistered(&mut self, head: Head<'a>) -> Result<Handle> {
        let Head { start, dialect, mnemonic, .. } = head;
        if !is_identifier(dialect.as_bytes()) {
            let shown = quote(dialect.as_bytes());
            return Err(self.error_at(start, format!("{shown} cannot be the name of a dialect")));
        }
        let (sigil, before) = (self.byte_at(start), self.unknown.count());
        if self.ctx.registry.is_closed(sigil, dialect) {
            let error = self.no_such_kind(sigil, dialect, mnemonic);
            // No release writes a builtin kind with its dialect, or one whose name is no identifier.
            let may_be_newer = dialect != "builtin" && is_identifier(mnemonic.as_bytes());
            if !self.options.keep_unknown_names || !may_be_newer {
                return Err(error.at(start));
            }
        }
        self.opaque(head, self.unknown_since(before))
    }

    #[cold]
    fn no_such_kind(&mut self, sigil: u8, dialect: &str, mnemonic: &str) -> Error {
        let what = if sigil == b'#' { "attribute" } else { "type" };
        let (owner, name) = (quote(dialect.as_bytes()), quote(mnemonic.as_bytes()));
        let known = self.ctx.registry.mnemonics(sigil, dialect);
        self.unknown_name(format!("the dialect {owner} has no {what} {name}"), mnemonic, known)
    }

    fn opaque(&mut self, head: Head<'a>, unknown: Box<[UnknownName]>) -> Result<Handle> {
        let open = if head.wrapped { head.body } else { head.end };
        let first = head.body + usize::from(head.wrapped);
        let mut mentions = Vec::new();
        let end = match self.byte_at(open) {
            b'<' => self.nested(|parser| parser.scan_body(open, first, &mut mentions))?,
            _ => open,
        };
        self.seek(end);
        let body = self.source[first..end - usize::from(head.wrapped)].into();
        let dialect = head.dialect.into();
        let text = OpaqueText { dialect, body, mentions: mentions.into(), unknown };
        match self.byte_at(head.start) {
            b'#' => self.ctx.opaque_attr(text, None).map(|attr| attr.0),
            _ => self.ctx.opaque_type(text).map(|ty| ty.0),
        }
    }

    /// Finds the end of the bracketed text at `open`, and what it mentions, counted from `first`.
    fn scan_body(
        &mut self,
        open: usize,
        first: usize,
        mentions: &mut Vec<Mention>,
    ) -> Result<usize> {
        let mut closers = SmallVec::<[u8; 32]>::new();
        // For each open bracket, whether locations stand in it.
        let mut in_location = SmallVec::<[bool; 32]>::new();
        let (mut at, mut last_word) = (open, open);
        loop {
            let rest = &self.source[at..];
            let mut next = at + 1;
            let mut mentioned = None;
            match rest {
                [] => return Err(self.error_at(open, "this `<` is never closed")),
                [b'-', b'>', ..] => next += 1,
                [bracket @ (b'(' | b'<' | b'[' | b'{'), ..] => {
                    let is_inside = in_location.last() == Some(&true);
                    let follows_loc = || self.source[last_word..at].trim_ascii_end() == b"loc";
                    in_location.push(match bracket {
                        b'(' => is_inside || follows_loc(),
                        other => is_inside && *other == b'[',
                    });
                    closers.push(if *bracket == b'(' { b')' } else { bracket + 2 });
                }
                [bracket @ (b'>' | b']' | b'}' | b')'), ..] => {
                    in_location.pop();
                    if closers.pop() != Some(*bracket) {
                        let bracket = char::from(*bracket);
                        return Err(self.error_at(at, format!("this `{bracket}` closes nothing")));
                    }
                    if closers.is_empty() {
                        return Ok(next);
                    }
                }
                [b'"', ..] => {
                    self.position = at;
                    self.string()?;
                    next = self.previous_end;
                }
                [sigil @ (b'#' | b'!'), ..] => {
                    self.position = at;
                    let starts_arrow = |name: &str| rest[name.len()..].starts_with(b"->");
                    let name = self.peek_alias(*sigil).filter(|name| !starts_arrow(name));
                    mentioned = name.and_then(|name| self.alias_value(*sigil, name));
                    mentioned.into_iter().for_each(|value| self.meet_alias(value));
                    next += name.map_or(0, str::len);
                }
                _ => {
                    let word = &rest[..identifier_length(rest)];
                    next = at + word.len().max(1);
                    last_word = if word.is_empty() { last_word } else { at };
                    if matches!(word, b"distinct" | b"dense_resource") {
                        mentioned = self.embedded_attr(at)?.map(Into::into);
                        next = if mentioned.is_some() { self.previous_end } else { next };
                    }
                }
            }
            if let Some(entity) = mentioned {
                // `!d<name<..>>` is the same value as `!d.name<..>`, so both its brackets are its own.
                let own = 1 + usize::from(open < first && closers.get(1) == Some(&b'>'));
                let around =
                    closers.iter().skip(own).take(64).filter(|closer| b">]".contains(closer));
                let nesting = around.count() as u32;
                let (range, is_in_location) =
                    (at - first..next - first, in_location.last() == Some(&true));
                mentions.push(Mention { range, entity, nesting, is_in_location });
            }
            at = next;
        }
    }

    /// The attribute at `offset` in opaque text, where the same word may mean anything else.
    fn embedded_attr(&mut self, offset: usize) -> Result<Option<Attr>> {
        self.require_in_order()?;
        // A failed attempt may have read far, so after one the rest of a nest is plain text.
        if offset < self.failed_embedding_end {
            return Ok(None);
        }
        self.position = offset;
        match self.attr() {
            Ok(attr) => Ok(Some(attr)),
            Err(error) if matches!(error.kind(), crate::ErrorKind::Limit(_)) => Err(error),
            Err(error) => {
                self.failed_embedding_end = self.position.max(error.offset().unwrap_or(0));
                Ok(None)
            }
        }
    }

    /// Reads a type of the kind `T`, in full or as only what follows its name.
    #[doc(alias = "parseCustomTypeWithFallback")]
    pub fn stripped_type<T: DialectType>(&mut self) -> Result<Type> {
        let start = self.position;
        if self.peek() != b'!' {
            return self.ctx.intern_type(self.nested(T::parse)?).map_err(|error| error.at(start));
        }
        let ty = self.ty()?;
        ty.downcast::<T>(self.ctx).map(|_| ty).ok_or_else(|| self.wrong_kind(start, '!', T::NAME))
    }

    /// Reads an attribute of the kind `T`, in full or as only what follows its name.
    #[doc(alias = "parseCustomAttributeWithFallback")]
    pub fn stripped_attr<T: DialectAttr>(&mut self) -> Result<Attr> {
        let start = self.position;
        if self.peek() != b'#' {
            return self.ctx.intern_attr(self.nested(T::parse)?).map_err(|error| error.at(start));
        }
        let attr = self.attr()?;
        attr.downcast::<T>(self.ctx)
            .map(|_| attr)
            .ok_or_else(|| self.wrong_kind(start, '#', T::NAME))
    }

    pub(crate) fn stripped(&mut self, kind: Kind<'_>) -> Result<Entity> {
        let start = self.position;
        let value = match (self.peek() == kind.sigil, kind.sigil) {
            (true, b'#') => Entity::Attr(self.attr()?),
            (true, _) => Entity::Type(self.ty()?),
            (false, _) if kind.is_opaque() && self.peek() == b'<' => {
                return self.nested(|parser| parser.stripped_opaque(kind));
            }
            (false, _) => {
                let value = self.nested(|parser| kind.parse_body(parser));
                return value.map(|value| kind.entity(value)).map_err(|error| error.at(start));
            }
        };
        if !kind.contains(value) {
            return Err(self.wrong_kind(start, kind.sigil.into(), kind.name()));
        }
        Ok(value)
    }

    /// Keeps the `<...>` that comes next as the text of a value of `kind`.
    fn stripped_opaque(&mut self, kind: Kind<'_>) -> Result<Entity> {
        let (dialect, mnemonic) = kind.name().split_once('.').unwrap_or_default();
        let (open, mut mentions) = (self.position, Vec::new());
        let end = self.scan_body(open, open, &mut mentions)?;
        self.seek(end);
        for Mention { range, .. } in &mut mentions {
            *range = range.start + mnemonic.len()..range.end + mnemonic.len();
        }
        let body = [mnemonic.as_bytes(), &self.source[open..end]].concat().into();
        let (dialect, mentions) = (dialect.into(), mentions.into());
        let text = OpaqueText { dialect, body, mentions, unknown: Box::default() };
        match kind.sigil {
            b'#' => self.ctx.opaque_attr(text, None).map(Entity::Attr),
            _ => self.ctx.opaque_type(text).map(Entity::Type),
        }
    }

    /// Whether `name =` is next.
    pub(crate) fn is_at_field(&mut self) -> bool {
        let before = (self.position, self.previous_end);
        let is_field = self.optional_identifier().is_some() && self.is_at("=");
        (self.position, self.previous_end) = before;
        is_field
    }

    /// Consumes the separator of a list, unless `name = ...` follows it.
    pub(crate) fn eat_joiner(&mut self, separator: &str) -> bool {
        let before = (self.position, self.previous_end);
        let is_joiner = self.eat(separator) && !self.is_at_field();
        if !is_joiner {
            (self.position, self.previous_end) = before;
        }
        is_joiner
    }

    fn wrong_kind(&self, start: usize, sigil: char, name: &str) -> Error {
        let found = quote(&self.source[start..self.previous_end]);
        self.error_at(start, format!("expected `{sigil}{name}`, found {found}"))
    }

    /// Reads any type, where those of `dialect` may leave out `!dialect.`.
    pub fn type_within(&mut self, dialect: &str) -> Result<Type> {
        let start = self.position;
        let mnemonic = self.peek_identifier().unwrap_or_default();
        let Some(kind) = self.ctx.find_kind(b'!', dialect, mnemonic) else {
            return match self.optional_type()? {
                Some(ty) => Ok(ty),
                None if !self.may_be_type(mnemonic) => Err(self.expected("a type")),
                None => Err(self.no_such_kind(b'!', dialect, mnemonic).at(start)),
            };
        };
        self.advance(mnemonic.len());
        self.nested(|parser| kind.parse_body(parser)).map(Type).map_err(|error| error.at(start))
    }

    /// Whether the word that is next stands where a type would, and is no stray one before it.
    fn may_be_type(&self, word: &str) -> bool {
        let after = self.rest()[word.len()..].trim_ascii_start();
        !word.is_empty() && after.first().is_some_and(|next| b"<>(),".contains(next))
    }
}
