//! The names of aliases, and their definitions.

use rustc_hash::FxHashMap;

use super::collector::{Collector, alias_stem};
use super::{Printer, TypeSuffix};
use crate::{Context, Entity};

#[derive(Debug)]
struct Definition {
    /// With its sigil.
    name: Box<str>,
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
    /// The definition that a value is printed through.
    used: FxHashMap<Entity, usize>,
    /// The names that opaque text spells out.
    pinned: FxHashMap<Box<[u8]>, Entity>,
    order_matters: bool,
}

impl Aliases {
    /// Whether the output must come from one printer, because it numbers distinct attributes or
    /// lists resources in the order in which it meets them.
    #[doc(hidden)]
    pub fn needs_one_printer(&self) -> bool {
        self.order_matters
    }

    #[inline]
    pub(super) fn name_of(&self, entity: Entity) -> Option<&str> {
        self.used.get(&entity).map(|&index| &*self.definitions[index].name)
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

        let mut counts = FxHashMap::<String, usize>::default();
        for (value, stem, pinned) in named {
            let (entity, deferred) = (value.entity, value.deferred);
            if stem.is_some() {
                aliases.used.insert(entity, aliases.definitions.len());
            }
            let names = match pinned {
                Some(names) => names.into_iter().map(Box::from).collect(),
                None => vec![aliases.next_name(entity, stem.unwrap_or_default(), &mut counts)],
            };
            aliases.definitions.extend(names.into_iter().map(|name| Definition {
                name,
                entity,
                deferred,
            }));
        }
        aliases
    }

    fn next_name(
        &self,
        entity: Entity,
        stem: &str,
        counts: &mut FxHashMap<String, usize>,
    ) -> Box<str> {
        let sigil = if matches!(entity, Entity::Attr(_)) { '#' } else { '!' };
        let stem = legal_stem(stem);
        let count = counts.entry(stem.clone()).or_default();
        loop {
            let name = match *count {
                0 => format!("{sigil}{stem}"),
                number => format!("{sigil}{stem}{number}"),
            };
            *count += 1;
            if !self.pinned.contains_key(name.as_bytes()) {
                return name.into();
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
    #[doc(hidden)]
    pub fn trailing_aliases(&mut self) -> &mut Self {
        self.definitions(true)
    }

    fn definitions(&mut self, deferred: bool) -> &mut Self {
        let all = self.aliases.map_or(&[][..], |aliases| &aliases.definitions);
        for definition in all.iter().filter(|definition| definition.deferred == deferred) {
            self.text(&definition.name).text(" = ").in_full(definition.entity, TypeSuffix::Always);
            self.text("\n");
        }
        self
    }
}
