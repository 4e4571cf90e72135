//! The printer: appends MLIR's text to a buffer of bytes.

mod aliases;
mod attrs;
mod cache;
mod collector;
mod dialect;
mod display;
mod output;
mod size;
mod tokens;
mod types;

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

pub use aliases::Aliases;
use cache::RenderCache;
pub(crate) use collector::LONGEST_INLINE_TUPLE;
use collector::Roots;
pub use display::EntityDisplay;
pub use output::PreparedText;
use size::Outermost;
pub(crate) use tokens::write_i64;

use crate::context::Tag;
use crate::{Attr, Context, Entity, Error, Limit, Result, Type};

/// How to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PrintOptions {
    /// Leaves out the values of an elements attribute that has more than this many and is no splat.
    pub elide_elements_above: Option<u64>,
    /// Prints a dense attribute with more elements than this in hex. The default is 100.
    pub hex_elements_above: Option<u64>,
    /// Leaves a resource out of the `{-# ... #-}` section if its value takes more bytes than this
    /// there, quotes included.
    pub elide_resources_above: Option<u64>,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self {
            elide_elements_above: None,
            hex_elements_above: Some(100),
            elide_resources_above: None,
        }
    }
}

/// Whether `: type` follows an attribute that has a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TypeSuffix {
    Always,
    /// Left out where the parser assumes it, as for an `i64` in an array.
    UnlessDefault,
    Never,
}

/// Writes attributes, types and the tokens that dialects make their own syntax of.
///
/// To print one attribute or type, use [`Attr::display`] or [`Type::display`]. Methods chain and
/// cannot fail; [`Printer::finish`] reports a limit that was reached on the way.
///
/// ```
/// use ir_attrs::{Context, PrintOptions, Printer, Type};
///
/// let ctx = Context::new();
/// let mut printer = Printer::new(&ctx, PrintOptions::default());
/// printer.text("cast (").types(&[Type::I32, Type::F32]).text(")");
/// assert_eq!(printer.finish()?, b"cast (i32, f32)");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
///
/// # Under an IR of your own
///
/// The printer of an IR wraps this one, and writes the rest of a file with these:
///
/// | For | Use |
/// |---|---|
/// | the pass that finds [`Aliases`] | [`collecting`](Self::collecting), [`is_collecting`](Self::is_collecting), [`Context::needs_collecting`] |
/// | the top level | [`leading_aliases`](Self::leading_aliases), [`trailing_aliases`](Self::trailing_aliases), [`resource_section`](Self::resource_section) |
/// | locations of ops and arguments | [`trailing_location`](Self::trailing_location), [`location_in_full`](Self::location_in_full) |
/// | writing a long text in parts | [`written`](Self::written), [`truncate`](Self::truncate), [`has_failed`](Self::has_failed) |
/// | writing on several threads | [`Aliases::needs_one_printer`], [`swap_text`](Self::swap_text), [`append`](Self::append) |
#[doc(alias = "AsmPrinter")]
pub struct Printer<'a> {
    ctx: &'a Context,
    pub(crate) out: Vec<u8>,
    options: PrintOptions,
    aliases: Option<&'a Aliases>,
    /// Present in the pass that finds aliases, where values are noted and not written.
    collector: Option<Box<Roots>>,
    cache: RenderCache,
    depth: u32,
    outermost: Outermost,
    size_limit: usize,
    pub(super) distinct_ids: FxHashMap<Attr, u64>,
    taken_distinct_ids: FxHashSet<u64>,
    next_distinct_id: u64,
    /// The recursive types whose bodies are being written.
    open_types: FxHashSet<Type>,
    /// Where long `<..>` groups of dialects' values lie in `out`, so that none is scanned twice.
    groups: Vec<std::ops::Range<usize>>,
    notes: Vec<Box<dyn std::any::Any + Send + Sync>>,
    error: Option<Error>,
    pub(crate) resources: crate::elements::PrintState,
}

impl<'a> Printer<'a> {
    /// A printer that writes every value in full.
    pub fn new(ctx: &'a Context, options: PrintOptions) -> Self {
        Self {
            ctx,
            out: Vec::new(),
            options,
            aliases: None,
            collector: None,
            cache: RenderCache::default(),
            depth: 0,
            outermost: Outermost::new(Attr::UNIT.into(), 0, 0),
            size_limit: ctx.limits().max_expanded_size as usize,
            distinct_ids: FxHashMap::default(),
            taken_distinct_ids: FxHashSet::default(),
            next_distinct_id: 0,
            open_types: FxHashSet::default(),
            groups: Vec::new(),
            notes: Vec::new(),
            error: None,
            resources: Default::default(),
        }
    }

    /// A printer that writes values through their aliases.
    pub fn with_aliases(ctx: &'a Context, options: PrintOptions, aliases: &'a Aliases) -> Self {
        Self { aliases: Some(aliases), ..Self::new(ctx, options) }
    }

    /// The context that values are read from.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    /// The options.
    #[inline]
    pub fn options(&self) -> PrintOptions {
        self.options
    }

    /// Records that the text is not usable. [`Printer::finish`] gives the first such error.
    pub fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    /// The text, unless something could not be printed.
    pub fn finish(self) -> Result<Vec<u8>> {
        self.error.map_or(Ok(self.out), Err)
    }

    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        if ty.0.is_inline() {
            self.type_in_full(ty);
        } else {
            self.stored(ty.into(), TypeSuffix::Always);
        }
        self
    }

    /// Writes an attribute, with its type if it has one.
    #[inline]
    pub fn attr(&mut self, attr: impl Into<Attr>) -> &mut Self {
        self.attr_with(attr.into(), TypeSuffix::Always)
    }

    /// Writes an attribute whose type the reader knows.
    #[doc(alias = "printAttributeWithoutType")]
    #[inline]
    pub fn attr_without_type(&mut self, attr: impl Into<Attr>) -> &mut Self {
        self.attr_with(attr.into(), TypeSuffix::Never)
    }

    pub(crate) fn attr_with(&mut self, attr: Attr, suffix: TypeSuffix) -> &mut Self {
        if !attr.0.is_inline() || attr.0.is(Tag::Location) {
            self.stored(attr.into(), suffix);
        } else if self.collector.is_none() {
            self.attr_in_full(attr, suffix);
        }
        self
    }

    fn stored(&mut self, entity: Entity, suffix: TypeSuffix) {
        match &mut self.collector {
            Some(collector) => collector.note(self.ctx, entity, suffix),
            None => self.through_cache(entity, suffix, |printer| {
                if !printer.alias(entity) {
                    printer.in_full(entity, suffix);
                }
            }),
        }
    }

    /// Writes the alias of `entity`, if it has one.
    fn alias(&mut self, entity: Entity) -> bool {
        let aliases = self.aliases.filter(|_| self.ctx.needs_collecting(entity));
        let name = aliases.and_then(|aliases| aliases.name_of(entity));
        name.map(|name| self.text(name)).is_some()
    }

    /// Writes `entity` itself, though its parts may be aliases.
    fn in_full(&mut self, entity: Entity, suffix: TypeSuffix) {
        self.deeper(entity, |printer| match entity {
            Entity::Attr(attr) => printer.attr_in_full(attr, suffix),
            Entity::Type(ty) => printer.type_in_full(ty),
        });
    }

    fn deeper(&mut self, entity: Entity, print: impl FnOnce(&mut Self)) {
        if self.depth == 0 {
            self.outermost = Outermost::new(entity, self.out.len(), self.size_limit);
            self.groups.clear();
        } else if self.out.len() > self.outermost.next_check {
            self.check_size();
        }
        // Interning does not bound the depth of recursive types, or of chains written out in full.
        if self.depth > self.ctx.limits().max_depth.saturating_mul(2) {
            self.fail(Error::limit(Limit::Depth, self.ctx.limits()));
        }
        if self.error.is_some() {
            self.text("...");
            return;
        }
        self.depth += 1;
        print(self);
        self.depth -= 1;
    }
}

impl fmt::Debug for Printer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Printer").field("options", &self.options).finish_non_exhaustive()
    }
}
