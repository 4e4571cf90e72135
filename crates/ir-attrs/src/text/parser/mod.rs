//! The parser: a cursor over bytes that always rests on the start of a token.

mod aliases;
mod attrs;
mod cache;
mod dialect;
mod errors;
mod locations;
mod recursive;
mod tokens;
mod types;
mod unknown;

use std::fmt;
use std::ops::DerefMut;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use cache::TextCache;
pub use locations::TrailingLocation;
pub use recursive::PostponedBodies;

use crate::{Attr, Context, Error, Limit, Result, Type};

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// How to read text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseOptions {
    /// Also read spellings of older MLIR, such as the dictionary `{a: 1}`.
    pub legacy_syntax: bool,
    /// Keep an attribute or type that has an [`UnknownName`](crate::UnknownName) as opaque text.
    /// Without this it is an error. Whoever sets it should tell the user of those names.
    pub keep_unknown_names: bool,
    /// With `keep_unknown_names`, any fault in an attribute or type of these dialects counts as
    /// an unknown name.
    pub lenient_dialects: &'static [&'static str],
}

/// Reads attributes, types and the tokens that dialects make their own syntax of.
///
/// To read one attribute or type, use [`Context::parse_attr`] or [`Context::parse_type`]. Methods
/// named `eat_` and `optional_` consume nothing when their token is not next. Errors have a byte
/// offset; [`Parser::parse_all`] or [`Error::locate`] adds the line and column.
///
/// ```
/// use ir_attrs::{Context, ParseOptions, Parser, Type};
///
/// let ctx = Context::new();
/// let mut parser = Parser::new(&ctx, "cast (i32, f32) // two", ParseOptions::default());
/// assert!(parser.eat_keyword("cast"));
/// let mut types = Vec::new();
/// parser.list("(", ")", |parser| parser.ty().map(|ty| types.push(ty)))?;
/// assert_eq!(types, [Type::I32, Type::F32]);
/// assert!(parser.at_end());
/// # Ok::<(), ir_attrs::Error>(())
/// ```
///
/// # Under an IR of your own
///
/// The parser of an IR wraps this one, and reads the rest of a file with these:
///
/// | For | Use |
/// |---|---|
/// | the top level | [`eat_alias_definition`](Self::eat_alias_definition), [`eat_resource_section`](Self::eat_resource_section) |
/// | an op's location | [`optional_trailing_location`](Self::optional_trailing_location), [`location_alias`](Self::location_alias) |
/// | regions, within the limit on depth | [`nested_in`](Self::nested_in) |
/// | reading on several threads | [`fork`](Self::fork) |
#[doc(alias = "AsmParser")]
pub struct Parser<'a> {
    ctx: &'a Context,
    source: &'a [u8],
    /// The source again if it is UTF-8, so that tokens are sliced from it with no check each.
    text: &'a str,
    position: usize,
    previous_end: usize,
    options: ParseOptions,
    depth: u32,
    is_fork: bool,
    /// Shared with forks, which define none.
    aliases: Option<Arc<aliases::Defined<'a>>>,
    pub(super) distinct: FxHashMap<u64, Attr>,
    /// The recursive types whose bodies are being read.
    open_types: FxHashSet<Type>,
    postponed: Option<PostponedBodies>,
    /// How far the last failed attempt to read an attribute inside opaque text got.
    failed_embedding_end: usize,
    unknown: unknown::UnknownNames,
    cache: TextCache,
    pub(crate) resources: crate::elements::ParseState,
}

impl<'a> Parser<'a> {
    /// A parser at the first token of `source`.
    pub fn new(
        ctx: &'a Context,
        source: &'a (impl AsRef<[u8]> + ?Sized),
        options: ParseOptions,
    ) -> Self {
        let source = source.as_ref();
        let mut parser =
            Self::unplaced(ctx, source, std::str::from_utf8(source).unwrap_or_default(), options);
        parser.seek(if source.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 });
        parser
    }

    /// A second parser at `offset` that knows the aliases so far, for reading ahead on another
    /// thread. It fails on what depends on the order of reading: alias definitions, distinct
    /// attributes, resources, recursive types and [expansions](Self::count_expansion). So what it does
    /// read, this parser would read the same, unless it defines more aliases on the way there.
    pub fn fork(&self, offset: usize) -> Self {
        let mut fork = Self {
            aliases: self.aliases.clone(),
            depth: self.depth,
            is_fork: true,
            ..Self::unplaced(self.ctx, self.source, self.text, self.options)
        };
        fork.seek(offset);
        fork
    }

    /// Fails in a [`Parser::fork`].
    #[doc(hidden)]
    pub fn require_in_order(&self) -> Result<()> {
        if self.is_fork {
            let message = "a forked parser cannot read what depends on the order of reading";
            return Err(Error::new(crate::ErrorKind::Unsupported, message).at(self.position));
        }
        Ok(())
    }

    fn unplaced(ctx: &'a Context, source: &'a [u8], text: &'a str, options: ParseOptions) -> Self {
        Self {
            ctx,
            source,
            text,
            is_fork: false,
            position: 0,
            previous_end: 0,
            options,
            depth: 0,
            aliases: None,
            distinct: FxHashMap::default(),
            open_types: FxHashSet::default(),
            postponed: None,
            failed_embedding_end: 0,
            unknown: Default::default(),
            cache: TextCache::for_source(source, ctx.thresholds()),
            resources: Default::default(),
        }
    }

    /// The context that values are interned in.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    /// The options.
    #[inline]
    pub fn options(&self) -> ParseOptions {
        self.options
    }

    /// The whole source.
    #[inline]
    pub fn source(&self) -> &'a [u8] {
        self.source
    }

    /// The source from the next token on.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.source.get(self.position..).unwrap_or_default()
    }

    /// The byte offset of the next token.
    #[inline]
    pub fn offset(&self) -> usize {
        self.position
    }

    /// The byte offset just after the last token that was consumed.
    #[inline]
    pub fn previous_end(&self) -> usize {
        self.previous_end
    }

    /// Whether no token is left.
    #[inline]
    pub fn at_end(&self) -> bool {
        self.position >= self.source.len()
    }

    /// The first byte of the next token, or 0 at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte_at(self.position)
    }

    /// Moves to the first token at or after `offset`, backwards too.
    #[inline]
    pub fn seek(&mut self, offset: usize) {
        self.previous_end = offset;
        // Most tokens are followed by another at once, or after one space.
        let next = offset.saturating_add(usize::from(self.byte_at(offset) == b' '));
        self.position = next;
        let byte = self.byte_at(next);
        if byte <= b' ' || byte == b'/' {
            self.skip_trivia();
        }
    }

    /// Consumes `length` bytes, and the space and comments after them.
    #[inline]
    pub fn advance(&mut self, length: usize) {
        self.seek(self.position.saturating_add(length));
    }

    /// Runs `parse` one level deeper. Every recursion goes through here, which bounds the stack.
    #[inline]
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.enter()?;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// [`Parser::nested`] for `host`, a parser that wraps this one.
    #[inline]
    pub fn nested_in<Host: DerefMut<Target = Self>, T>(
        host: &mut Host,
        parse: impl FnOnce(&mut Host) -> Result<T>,
    ) -> Result<T> {
        host.enter()?;
        let result = parse(host);
        host.depth -= 1;
        result
    }

    #[inline]
    fn enter(&mut self) -> Result<()> {
        if self.depth >= self.ctx.limits().max_depth {
            return Err(Error::limit(Limit::Depth, self.ctx.limits()).at(self.position));
        }
        self.depth += 1;
        Ok(())
    }

    /// Runs `parse` on the whole source, and gives any error its line and column.
    pub fn parse_all<T>(mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let whole = parse(&mut self).and_then(|value| match self.at_end() {
            true => Ok(value),
            false => Err(self.expected("the end of the text")),
        });
        whole.map_err(|error| error.at(self.position).locate(self.source))
    }

    #[inline]
    fn byte_at(&self, offset: usize) -> u8 {
        self.source.get(offset).copied().unwrap_or(0)
    }

    /// A token that is known to be ASCII.
    #[inline]
    fn token(&self, start: usize, length: usize) -> &'a str {
        match self.text.get(start..start + length) {
            Some(token) => token,
            None => std::str::from_utf8(&self.source[start..start + length]).unwrap_or_default(),
        }
    }

    fn skip_trivia(&mut self) {
        let mut rest = self.rest();
        loop {
            rest = match rest {
                [b' ', b' ', b' ', b' ', tail @ ..] => tail,
                [b' ' | b'\n' | b'\t' | b'\r' | 0, tail @ ..] => tail,
                [b'/', b'/', ..] => {
                    &rest[memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())..]
                }
                _ => break,
            };
        }
        self.position = self.source.len() - rest.len();
    }
}

impl fmt::Debug for Parser<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser").field("offset", &self.position).finish_non_exhaustive()
    }
}

impl Context {
    /// Reads one attribute, which alias definitions may precede. For other [`ParseOptions`], use
    /// [`Parser::parse_all`].
    #[doc(alias = "parseAttribute")]
    pub fn parse_attr(&self, text: impl AsRef<[u8]>) -> Result<Attr> {
        Parser::new(self, &text, ParseOptions::default()).parse_all(|parser| {
            while parser.eat_alias_definition()? {}
            parser.attr()
        })
    }

    /// Reads one type, which alias definitions may precede.
    pub fn parse_type(&self, text: impl AsRef<[u8]>) -> Result<Type> {
        Parser::new(self, &text, ParseOptions::default()).parse_all(|parser| {
            while parser.eat_alias_definition()? {}
            parser.ty()
        })
    }
}
