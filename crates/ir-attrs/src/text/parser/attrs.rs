//! The grammar of builtin attributes. Numbers, elements and affine maps keep theirs with them.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Parser;
use crate::text::identifier_length;
use crate::{Attr, AttrView, Dictionary, Name, NamedAttr, Result, Type};
use crate::{affine, elements, layout, number};

/// Reads what follows a keyword, given the type that the context of the attribute implies.
type KeywordBody = fn(&mut Parser<'_>, Option<Type>) -> Result<Attr>;

impl Parser<'_> {
    /// Reads an attribute.
    #[doc(alias = "parseAttribute")]
    #[inline]
    pub fn attr(&mut self) -> Result<Attr> {
        self.optional_attr(None)?.ok_or_else(|| self.expected("an attribute"))
    }

    /// Reads an attribute whose type is known, and so is not written after it.
    #[inline]
    pub fn attr_of_type(&mut self, ty: Type) -> Result<Attr> {
        self.optional_attr(Some(ty))?.ok_or_else(|| self.expected("an attribute"))
    }

    /// Reads an attribute if one starts here. With `ty`, no type is written after it.
    pub fn optional_attr(&mut self, ty: Option<Type>) -> Result<Option<Attr>> {
        let start = self.position;
        let attr = match self.peek() {
            b'0'..=b'9' => number::parse_number_attr(self, ty),
            b'-' if self.is_at("-") => number::parse_number_attr(self, ty),
            b'"' => self.string_attr(ty),
            b'[' => self.nested(Self::array),
            b'{' => self.dictionary().map(Attr::from),
            b'@' => self.symbol_ref(),
            b'#' => self.dialect_attr_or_alias(ty),
            _ => return self.keyword_attr(ty).map_err(|error| error.at(start)),
        };
        attr.map(Some).map_err(|error| error.at(start))
    }

    fn keyword_attr(&mut self, ty: Option<Type>) -> Result<Option<Attr>> {
        let word = &self.rest()[..identifier_length(self.rest())];
        let body: KeywordBody = match word {
            b"true" => |_, _| Ok(Attr::TRUE),
            b"false" => |_, _| Ok(Attr::FALSE),
            b"unit" => |_, _| Ok(Attr::UNIT),
            b"dense" => elements::parse_dense,
            b"array" => elements::parse_dense_array,
            b"sparse" => elements::parse_sparse,
            b"dense_resource" => |parser, ty| {
                parser.require_in_order()?;
                elements::parse_resource(parser, ty)
            },
            b"affine_map" => |parser, _| affine::parse_map_attr(parser),
            b"affine_set" => |parser, _| affine::parse_set_attr(parser),
            b"strided" => |parser, _| layout::parse_strided(parser),
            b"distinct" => |parser, _| parser.distinct_body(),
            b"loc" => |parser, _| parser.delimited("(", ")", Parser::location_body).map(Attr::from),
            _ => return Ok(self.optional_type()?.map(|ty| self.ctx.type_attr(ty))),
        };
        self.advance(word.len());
        self.nested(|parser| body(parser, ty)).map(Some)
    }

    fn string_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let text = self.string()?;
        let ty = match ty {
            None if self.eat(":") => self.ty()?,
            _ => ty.unwrap_or(Type::NONE),
        };
        self.ctx.typed_string_attr(text, ty)
    }

    fn array(&mut self) -> Result<Attr> {
        let mut items = SmallVec::<[Attr; 8]>::new();
        self.list("[", "]", |parser| parser.attr().map(|item| items.push(item)))?;
        self.ctx.array_attr(&items)
    }

    /// Reads `{name = value, flag}`.
    pub fn dictionary(&mut self) -> Result<Dictionary> {
        if !self.is_at("{") {
            return Err(self.expected("`{`"));
        }
        self.cached(b'}', |parser| Ok(parser.nested(Self::dictionary_entries)?.0)).map(Dictionary)
    }

    fn dictionary_entries(&mut self) -> Result<Dictionary> {
        let start = self.position;
        let mut entries = SmallVec::<[NamedAttr; 8]>::new();
        let mut offsets = SmallVec::<[usize; 8]>::new();
        self.list("{", "}", |parser| {
            offsets.push(parser.position);
            parser.named_attr().map(|entry| entries.push(entry))
        })?;
        self.ctx.dictionary(&entries).map_err(|error| {
            let mut seen = FxHashSet::default();
            match entries.iter().position(|entry| !seen.insert(entry.name)) {
                Some(index) => self.ctx.repeated_name(entries[index].name).at(offsets[index]),
                None => error.at(start),
            }
        })
    }

    fn named_attr(&mut self) -> Result<NamedAttr> {
        if self.is_at("\"\"") {
            return Err(self.error("a dictionary key cannot be empty"));
        }
        let name = self.keyword_or_string()?;
        if self.is_at(":") {
            self.require_legacy_syntax("`name: value` in a dictionary")?;
        }
        let value = if self.eat("=") || self.eat(":") { self.attr()? } else { Attr::UNIT };
        Ok(NamedAttr { name, value })
    }

    /// Reads `@root::@nested`.
    pub fn symbol_ref(&mut self) -> Result<Attr> {
        let root = self.symbol_name()?;
        let mut nested = SmallVec::<[Name; 2]>::new();
        while self.is_at(":") {
            let before = self.previous_end;
            if !(self.eat(":") && self.eat(":")) {
                self.seek(before);
                break;
            }
            nested.push(self.symbol_name()?);
        }
        Ok(self.ctx.symbol_ref_attr(root, &nested))
    }

    fn distinct_body(&mut self) -> Result<Attr> {
        self.require_in_order()?;
        let id: u64 = self.delimited("[", "]", Self::builtin_integer)?;
        let inner = self.delimited("<", ">", |parser| parser.optional_attr(None))?;
        let inner = inner.unwrap_or(Attr::UNIT);
        let Some(&known) = self.distinct.get(&id) else {
            let attr = self.ctx.distinct_attr(inner)?;
            self.distinct.insert(id, attr);
            return Ok(attr);
        };
        match known.view(self.ctx) {
            AttrView::Distinct(first) if first == inner => Ok(known),
            _ => {
                Err(crate::Error::invalid(format!("distinct[{id}] held another attribute before")))
            }
        }
    }
}
