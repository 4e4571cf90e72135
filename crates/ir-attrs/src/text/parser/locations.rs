//! The grammar of locations.

use smallvec::SmallVec;

use super::Parser;
use crate::text::quote;
use crate::{Attr, Location, Position, Result};

/// The `loc(...)` after an op or a block argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrailingLocation<'a> {
    /// A location that is known now.
    Known(Location),
    /// An alias that may be defined later in the file, for [`Parser::location_alias`].
    Deferred {
        /// The name, without `#`.
        alias: &'a str,
        /// Where it was used.
        offset: usize,
    },
}

impl<'a> Parser<'a> {
    /// Reads `loc(...)` if it is next.
    #[inline]
    pub fn optional_trailing_location(&mut self) -> Result<Option<TrailingLocation<'a>>> {
        if !self.eat_keyword("loc") {
            return Ok(None);
        }
        self.delimited("(", ")", |parser| {
            let offset = parser.position;
            match parser.peek_alias(b'#') {
                Some(alias) if parser.attr_alias(alias).is_none() => {
                    parser.advance(alias.len() + 1);
                    Ok(Some(TrailingLocation::Deferred { alias, offset }))
                }
                _ => Ok(Some(TrailingLocation::Known(parser.location_body()?))),
            }
        })
    }

    /// Resolves a [`TrailingLocation::Deferred`], once the whole file is read.
    pub fn location_alias(&self, alias: &str, offset: usize) -> Result<Location> {
        match self.attr_alias(alias) {
            Some(attr) => self.as_location(attr, offset),
            None => {
                let alias = quote(format!("#{alias}").as_bytes());
                Err(self.error_at(offset, format!("the location alias {alias} is never defined")))
            }
        }
    }

    fn as_location(&self, attr: Attr, offset: usize) -> Result<Location> {
        attr.as_location().ok_or_else(|| {
            self.error_at(offset, format!("{} is not a location", attr.display(self.ctx).brief()))
        })
    }

    /// What stands inside `loc(...)`.
    pub(super) fn location_body(&mut self) -> Result<Location> {
        let start = self.position;
        let location = self.nested(|parser| match parser.peek() {
            b'#' => parser.attr().and_then(|attr| parser.as_location(attr, start)),
            b'"' => parser.file_or_named_location(),
            _ if parser.eat_keyword("unknown") => Ok(Location::UNKNOWN),
            _ if parser.eat_keyword("callsite") => parser.delimited("(", ")", Self::call_site),
            _ if parser.eat_keyword("fused") => parser.fused_location(),
            _ => Err(parser.expected("a location")),
        });
        location.map_err(|error| error.at(start))
    }

    fn file_or_named_location(&mut self) -> Result<Location> {
        let name = self.ctx.name(self.string()?);
        if self.is_at("(") {
            return self.ctx.named_location(name, self.delimited("(", ")", Self::location_body)?);
        }
        if !self.eat(":") {
            return self.ctx.named_location(name, Location::UNKNOWN);
        }
        let line = self.builtin_integer()?;
        if !self.eat(":") {
            return Ok(self.ctx.file_location(name, Position { line, column: 0 }));
        }
        let start = Position { line, column: self.builtin_integer()? };
        if !self.eat_keyword("to") {
            // In this form alone, MLIR takes no name for standard input.
            let file = if name.as_bytes(self.ctx).is_empty() { self.ctx.name("-") } else { name };
            return Ok(self.ctx.file_location(file, start));
        }
        let line = self.optional_integer()?.unwrap_or(line);
        self.expect(":")?;
        let end = Position { line, column: self.builtin_integer()? };
        Ok(self.ctx.file_range_location(name, start, end))
    }

    /// Reads a call stack with a loop, as it may be long. The outermost `)` is left.
    fn call_site(&mut self) -> Result<Location> {
        let mut callees = SmallVec::<[Location; 4]>::new();
        loop {
            callees.push(self.location_body()?);
            self.expect_keyword("at")?;
            if !self.eat_keyword("callsite") {
                break;
            }
            self.expect("(")?;
        }
        let mut caller = self.location_body()?;
        while let Some(callee) = callees.pop() {
            caller = self.ctx.call_site_location(callee, caller)?;
            if !callees.is_empty() {
                self.expect(")")?;
            }
        }
        Ok(caller)
    }

    fn fused_location(&mut self) -> Result<Location> {
        let metadata = self.is_at("<").then(|| self.delimited("<", ">", Self::attr));
        let metadata = metadata.transpose()?;
        let mut locations = Vec::new();
        self.list("[", "]", |parser| parser.location_body().map(|part| locations.push(part)))?;
        self.ctx.fused_location(&locations, metadata)
    }
}
