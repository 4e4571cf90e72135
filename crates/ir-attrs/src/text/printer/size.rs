//! The limit on a value's text. Interning bounds its size as printed with aliases; without them it
//! can be far more.

use rustc_hash::FxHashMap;

use super::Printer;
use crate::context::Tag;
use crate::{Context, Entity, Error, Limit};

/// No value's text is more than this many times the estimate made when it was interned.
const SLACK: u64 = 32;
/// After this many bytes of one value, it pays to work out how many are to come.
const FORECAST_AFTER: usize = 64 << 10;

/// The value that is being written at depth 0.
pub(super) struct Outermost {
    entity: Entity,
    start: usize,
    /// The length of the output beyond which [`Printer::check_size`] is due.
    pub(super) next_check: usize,
}

impl Outermost {
    #[inline]
    pub(super) fn new(entity: Entity, start: usize, limit: usize) -> Self {
        Self { entity, start, next_check: start + limit.min(FORECAST_AFTER) }
    }
}

impl Printer<'_> {
    #[cold]
    pub(super) fn check_size(&mut self) {
        let Outermost { entity, start, next_check } = self.outermost;
        let mut size = (self.out.len() - start) as u64;
        self.outermost.next_check = start.saturating_add(self.size_limit);
        let is_early = next_check < self.outermost.next_check;
        if is_early && self.aliases.is_none_or(|aliases| aliases.is_empty()) {
            size = size.max(forecast(self.ctx, entity));
        }
        let with_aliases = u64::from(self.ctx.extent(entity.handle()).size);
        if self.error.is_none() && size > (with_aliases * SLACK).max(self.size_limit as u64) {
            self.fail(Error::limit(Limit::ExpandedSize, self.ctx.limits()));
        }
    }
}

/// About how many bytes `value` takes with its locations, links and mentions written out. What dialects'
/// types hold is left out, as they may hold themselves.
fn forecast(ctx: &Context, value: Entity) -> u64 {
    let size = |entity: Entity| u64::from(ctx.extent(entity.handle()).size);
    let may_grow =
        |entity: Entity| ctx.needs_collecting(entity) && !entity.handle().is(Tag::DialectType);
    let is_link = |it: Entity| it.handle().is(Tag::Location) || ctx.extent(it.handle()).is_link;
    let mut growth = FxHashMap::<Entity, u64>::default();
    let mut pending = vec![value];
    while let Some(entity) = pending.pop() {
        if growth.contains_key(&entity) {
            continue;
        }
        let (rest, is_opaque, mut sum) = (pending.len(), entity.opaque_text(ctx).is_some(), 0u64);
        pending.push(entity);
        entity.for_each_child(ctx, |child| {
            let uncounted = if is_opaque || is_link(child) { size(child) } else { 0 };
            match growth.get(&child) {
                None if may_grow(child) => pending.push(child),
                known => {
                    sum = sum
                        .saturating_add(known.map_or(0, |&bytes| bytes))
                        .saturating_add(uncounted)
                }
            }
        });
        if pending.len() == rest + 1 {
            pending.pop();
            growth.insert(entity, sum);
        }
    }
    size(value).saturating_add(growth[&value])
}
