//! The names of aliases, and their definitions.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::collector::{Collector, Visited, alias_stem};
use super::{Printer, TypeSuffix};
use crate::{Context, Entity};

/// Where a name, with its sigil, is in [`Aliases::names`].
type Span = Range<usize>;

#[derive(Debug)]
struct Definition {
    name: Span,
    entity: Entity,
    deferred: bool,
}

/// The aliases of one output, named and ordered as MLIR does. Threads may share it.
///
/// ```
/// use ir_attrs::{Context, PrintOptions, Printer};
///
/// let ctx = Context::new();
/// let ty = ctx.parse_type("memref<4xf32, affine_map<(i) -> (i + 1)>>")?;
///
/// let mut first_pass = Printer::collecting(&ctx);
/// first_pass.ty(ty);
/// let aliases = first_pass.into_aliases();
///
/// let mut printer = Printer::with_aliases(&ctx, PrintOptions::default(), &aliases);
/// printer.leading_aliases().ty(ty);
/// assert_eq!(printer.finish()?, b"#map = affine_map<(d0) -> (d0 + 1)>\nmemref<4xf32, #map>");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Aliases {
    definitions: Vec<Definition>,
    names: String,
    /// The name that a value is printed through.
    used: FxHashMap<Entity, Span>,
    /// The names that opaque text spells out.
    pinned: FxHashMap<Box<[u8]>, Entity>,
    order_matters: bool,
}

impl Aliases {
    /// Whether the output must come from one printer, because it numbers distinct attributes or
    /// lists resources in the order in which it meets them.
    pub fn needs_one_printer(&self) -> bool {
        self.order_matters
    }

    pub(super) fn is_empty(&self) -> bool {
        self.definitions.is_empty()
    }

    #[inline]
    pub(super) fn name_of(&self, entity: Entity) -> Option<&str> {
        self.used.get(&entity).map(|name| &self.names[name.clone()])
    }

    pub(super) fn keeps(&self, name: &[u8], entity: Entity) -> bool {
        self.pinned.get(name) == Some(&entity)
    }

    pub(super) fn assign(ctx: &Context, collector: &Collector) -> Self {
        let mut aliases = Self { order_matters: collector.order_matters, ..Self::default() };
        let mut pinned_names = FxHashMap::<usize, Vec<&str>>::default();
        for (name, index) in &collector.pinned {
            // Two files may have given one name to different values; the first keeps it.
            if !aliases.pinned.contains_key(name.as_bytes()) {
                aliases
                    .pinned
                    .insert(name.as_bytes().into(), collector.visited[*index as usize].entity);
                pinned_names.entry(*index as usize).or_default().push(name);
            }
        }
        let mut named: Vec<_> = (collector.visited.iter().enumerate())
            .map(|(index, value)| {
                (value, alias_stem(ctx, value.entity), pinned_names.remove(&index))
            })
            .filter(|(_, stem, pinned)| stem.is_some() || pinned.is_some())
            .collect();
        named.sort_by_key(|&(value, stem, _)| {
            (value.depth, matches!(value.entity, Entity::Attr(_)), stem)
        });

        aliases.used.reserve(named.len());
        let (mut legal_stems, mut counts) = (FxHashMap::default(), FxHashMap::default());
        for (&Visited { entity, deferred, .. }, stem, pinned) in named {
            let first = aliases.definitions.len();
            let define = |aliases: &mut Self, start| {
                let name = start..aliases.names.len();
                aliases.definitions.push(Definition { name, entity, deferred });
            };
            for name in pinned.iter().flatten() {
                let start = aliases.names.len();
                aliases.names.push_str(name);
                define(&mut aliases, start);
            }
            let Some(stem) = stem else { continue };
            if pinned.is_none() {
                let legal: &Rc<str> =
                    legal_stems.entry(stem).or_insert_with(|| legal_stem(stem).into());
                let start =
                    aliases.push_next_name(entity, legal, counts.entry(legal.clone()).or_default());
                define(&mut aliases, start);
            }
            aliases.used.insert(entity, aliases.definitions[first].name.clone());
        }
        aliases
    }

    /// Appends the first free name from `count` on, and tells where it starts.
    fn push_next_name(&mut self, entity: Entity, stem: &str, count: &mut usize) -> usize {
        let start = self.names.len();
        loop {
            self.names.truncate(start);
            self.names.push(if matches!(entity, Entity::Attr(_)) { '#' } else { '!' });
            self.names.push_str(stem);
            if *count > 0 {
                self.names.push_str(itoa::Buffer::new().format(*count));
            }
            *count += 1;
            if !self.pinned.contains_key(&self.names.as_bytes()[start..]) {
                return start;
            }
        }
    }
}

/// `stem` with what cannot stand in an alias replaced, and with no digit at its end, where it would
/// run into the number.
fn legal_stem(stem: &str) -> String {
    let legal = |c: char| if c.is_ascii_alphanumeric() || "$-".contains(c) { c } else { '_' };
    let mut stem: String = stem.chars().map(legal).collect();
    if !stem.starts_with(|c: char| !c.is_ascii_digit()) {
        stem.insert(0, '_');
    }
    if stem.ends_with(|c: char| c.is_ascii_digit()) {
        stem.push('_');
    }
    stem
}

impl Printer<'_> {
    /// Writes the definitions that go at the top of a file, a line each.
    pub fn leading_aliases(&mut self) -> &mut Self {
        self.definitions(false)
    }

    /// Writes the definitions that only ops' locations use, which go at the end of a file.
    pub fn trailing_aliases(&mut self) -> &mut Self {
        self.definitions(true)
    }

    fn definitions(&mut self, deferred: bool) -> &mut Self {
        let Some(aliases) = self.aliases else { return self };
        for definition in aliases.definitions.iter().filter(|it| it.deferred == deferred) {
            self.text(&aliases.names[definition.name.clone()])
                .text(" = ")
                .in_full(definition.entity, TypeSuffix::Always);
            self.text("\n");
        }
        self
    }
}
