//! The pass before printing, which finds the values that get aliases.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Aliases, PrintOptions, Printer, TypeSuffix};
use crate::context::Tag;
use crate::dialect::OpaqueText;
use crate::{Attr, AttrKind, AttrView, Context, Entity, Location};

/// A tuple with more members gets an alias.
pub(crate) const LONGEST_INLINE_TUPLE: usize = 16;

pub(super) struct Visited {
    pub(super) entity: Entity,
    /// How many levels lie between this value and the deepest alias in it; 0 if there is none.
    pub(super) depth: u32,
    /// Only ops' locations use it, so it can be defined at the end of the file.
    pub(super) deferred: bool,
    children: SmallVec<[u32; 4]>,
}

/// A value that the printer was given.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Root {
    entity: Entity,
    deferred: bool,
    /// A child that is not printed.
    skipped: Option<Entity>,
}

/// What a collecting printer has been given, in order. A repeat would change nothing, and is left
/// out. The walk comes later, so that the lists of several printers can be joined.
#[derive(Default)]
pub(super) struct Roots {
    list: Vec<Root>,
    seen: FxHashSet<Root>,
}

impl Roots {
    #[inline]
    pub(super) fn note(&mut self, ctx: &Context, entity: Entity, suffix: TypeSuffix) {
        if ctx.needs_collecting(entity) {
            let skipped = match entity {
                Entity::Attr(attr) if suffix == TypeSuffix::Never => attr.ty(ctx).map(Entity::Type),
                _ => None,
            };
            self.add(Root { entity, deferred: false, skipped });
        }
    }

    pub(super) fn note_deferrable(&mut self, location: Location) {
        self.add(Root { entity: location.into(), deferred: true, skipped: None });
    }

    fn add(&mut self, root: Root) {
        if self.seen.insert(root) {
            self.list.push(root);
        }
    }
}

#[derive(Default)]
pub(super) struct Collector {
    /// In the order of first visit, parents before children.
    pub(super) visited: Vec<Visited>,
    indices: FxHashMap<Entity, u32>,
    /// Aliases that opaque text spells out, and that therefore keep their names.
    pub(super) pinned: Vec<(Box<str>, u32)>,
    pub(super) order_matters: bool,
    /// The walk's own stack, as chains of locations and of debug information are long.
    steps: Vec<Step>,
}

enum Step {
    Enter(Entity),
    /// The children of the value at this index have all been visited.
    Leave(u32),
}

impl Collector {
    /// Visits `root` and all that it holds but for its own child `skipped`, depth first.
    fn visit(&mut self, ctx: &Context, root: Entity, deferred: bool, skipped: Option<Entity>) {
        let first = self.visited.len() as u32;
        self.enter(ctx, root, deferred, skipped);
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Enter(entity) => self.enter(ctx, entity, deferred, None),
                Step::Leave(index) => self.leave(ctx, index, skipped.filter(|_| index == first)),
            }
        }
    }

    fn enter(&mut self, ctx: &Context, entity: Entity, deferred: bool, skipped: Option<Entity>) {
        let index = self.visited.len() as u32;
        let known = *self.indices.entry(entity).or_insert(index);
        if known != index {
            if !deferred {
                self.define_first(known);
            }
            return;
        }
        let depth = u32::from(alias_stem(ctx, entity).is_some());
        self.visited.push(Visited { entity, depth, deferred, children: SmallVec::new() });
        if let Entity::Attr(attr) = entity {
            self.order_matters |= matches!(attr.kind(), AttrKind::Distinct | AttrKind::Resource);
        }
        let base = self.steps.len();
        for_each_collected(ctx, entity, skipped, |child| self.steps.push(Step::Enter(child)));
        let aliases = entity.opaque_text(ctx).into_iter().flat_map(OpaqueText::aliases);
        self.steps.extend(aliases.map(|(_, mention)| Step::Enter(mention.entity)));
        if self.steps.len() > base {
            self.steps.push(Step::Leave(index));
            self.steps[base..].reverse();
        }
    }

    fn leave(&mut self, ctx: &Context, index: u32, skipped: Option<Entity>) {
        let Visited { entity, mut depth, .. } = self.visited[index as usize];
        let mut children = SmallVec::new();
        for_each_collected(ctx, entity, skipped, |child| {
            // Another thread may have given a recursive type its body meanwhile.
            let Some(&child) = self.indices.get(&child) else { return };
            children.push(child);
            let below = self.visited[child as usize].depth;
            depth = depth.max(below + u32::from(below > 0));
        });
        let text = entity.opaque_text(ctx);
        // MLIR parses the text of such a dialect, and so numbers the aliases in it afresh.
        let renumbers =
            text.is_some_and(|text| ctx.registry.opaque_aliases(&text.dialect).is_some());
        for (name, mention) in text.into_iter().flat_map(OpaqueText::aliases) {
            let child = self.indices[&mention.entity];
            children.push(child);
            depth = depth
                .max(self.visited[child as usize].depth.max(1).saturating_add(1 + mention.nesting));
            if !renumbers || alias_stem(ctx, mention.entity).is_none() {
                self.pinned.push((String::from_utf8_lossy(name).into(), child));
            }
        }
        let visited = &mut self.visited[index as usize];
        (visited.depth, visited.children) = (depth, children);
    }

    fn define_first(&mut self, index: u32) {
        let mut pending = SmallVec::<[u32; 8]>::from_slice(&[index]);
        while let Some(index) = pending.pop() {
            let visited = &mut self.visited[index as usize];
            if std::mem::take(&mut visited.deferred) {
                pending.extend_from_slice(&visited.children);
            }
        }
    }
}

fn for_each_collected(
    ctx: &Context,
    entity: Entity,
    skipped: Option<Entity>,
    mut visit: impl FnMut(Entity),
) {
    entity.for_each_child(ctx, |child| {
        if ctx.needs_collecting(child) && Some(child) != skipped {
            visit(child);
        }
    });
}

/// What the alias of `entity` is called before it is numbered, if it gets one.
pub(super) fn alias_stem(ctx: &Context, entity: Entity) -> Option<&str> {
    if let Some(value) = ctx.erased(entity.handle()) {
        return ctx.alias_stem_of(value);
    }
    match entity {
        Entity::Type(ty) => (ty.as_tuple(ctx)?.len() > LONGEST_INLINE_TUPLE).then_some("tuple"),
        Entity::Attr(attr) => match attr.view(ctx) {
            AttrView::AffineMap(_) => Some("map"),
            AttrView::IntegerSet(_) => Some("set"),
            AttrView::Location(_) => Some("loc"),
            AttrView::Distinct(inner) if inner != Attr::UNIT => Some("distinct"),
            AttrView::Opaque(opaque) => opaque.alias(ctx),
            _ => None,
        },
    }
}

impl Context {
    /// Whether [`Printer::collecting`] would find anything in a value. This takes constant time,
    /// so that the pass can skip most of a program.
    #[inline]
    pub fn needs_collecting(&self, entity: impl Into<Entity>) -> bool {
        let handle = entity.into().handle();
        // A recursive type gets its body after its handle.
        handle.is_named()
            || handle.is(Tag::Location)
            || handle.is(Tag::DialectType) && self.extent(handle).named
    }
}

impl<'a> Printer<'a> {
    /// A printer for the pass that finds aliases: it notes the values that it is given, in order,
    /// and its text is of no use. [`Aliases`] has an example.
    pub fn collecting(ctx: &'a Context) -> Self {
        Self { collector: Some(Box::default()), ..Self::new(ctx, PrintOptions::default()) }
    }

    /// Whether this printer was made by [`Printer::collecting`].
    #[inline]
    pub fn is_collecting(&self) -> bool {
        self.collector.is_some()
    }

    /// Notes what another collecting printer has noted, as if this one had been given it.
    pub fn collect_from(&mut self, other: Self) {
        if let (Some(ours), Some(theirs)) = (&mut self.collector, other.collector) {
            theirs.list.into_iter().for_each(|root| ours.add(root));
        }
    }

    /// Names the values that were noted. A printer that was not collecting has none.
    pub fn into_aliases(self) -> Aliases {
        let mut collector = Collector::default();
        for Root { entity, deferred, skipped } in self.collector.unwrap_or_default().list {
            collector.visit(self.ctx, entity, deferred, skipped);
        }
        Aliases::assign(self.ctx, &collector)
    }
}
