//! Working out the types that a custom syntax or a builder leaves out.

use std::ops::Range;

use ir_attrs::{Context, Error, Result, Type};
use smallvec::SmallVec;

use super::rule::{Derivation, Relation, Slot};
use super::{Arity, OpDef, OpInfo, Traits};
use crate::OpState;

/// How many groups of operands and results a row may have.
pub(super) const MAX_GROUPS: usize = BINS - 2;
/// Each group has a bin, and so have `operands` and `results` as wholes.
const BINS: usize = 32;

/// Items that are gathered under numbered names, in any order, without allocating for a few.
pub(super) struct Bins<T> {
    items: SmallVec<[T; 8]>,
    ranges: [(u32, u32); BINS],
}

impl<T: Copy> Bins<T> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { items: SmallVec::new(), ranges: [(0, 0); BINS] }
    }

    #[inline]
    pub(super) fn get(&self, bin: usize) -> &[T] {
        let (start, end) = self.ranges[bin];
        &self.items[start as usize..end as usize]
    }

    /// Adds an item. A module's ids are 32 bits wide too, so no op has more items than fit here.
    #[inline(always)]
    pub(super) fn push(&mut self, bin: usize, item: T) {
        let (start, end) = self.ranges[bin];
        let len = self.items.len() as u32;
        if start != end && end != len {
            return self.insert(bin, end, item);
        }
        self.ranges[bin] = (len - (end - start), len + 1);
        self.items.push(item);
    }

    #[cold]
    fn insert(&mut self, bin: usize, at: u32, item: T) {
        self.items.insert(at as usize, item);
        for range in self.ranges.iter_mut().filter(|range| range.0 >= at) {
            *range = (range.0 + 1, range.1 + 1);
        }
        self.ranges[bin].1 += 1;
    }

    pub(super) fn extend(&mut self, bin: usize, items: &[T]) {
        items.iter().for_each(|&item| self.push(bin, item));
    }

    /// Deals the items of `from` out to `bins`, each as many as `size` says. They must add up.
    pub(super) fn deal(&mut self, from: usize, bins: Range<usize>, size: impl Fn(usize) -> usize) {
        let mut start = self.ranges[from].0;
        for (index, bin) in bins.enumerate() {
            let end = start + size(index) as u32;
            (self.ranges[bin], start) = ((start, end), end);
        }
    }
}

/// The steps that give the type of each group of values from the types that are known.
#[derive(Debug, Default)]
pub(super) struct Plan {
    steps: Vec<(usize, Source)>,
    /// The groups whose types are known in the end, one bit each.
    known: u64,
    /// The groups that get one type for all their values.
    shared: u64,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Fixed(Type),
    From(Slot, Derivation),
}

impl Plan {
    /// Infers all that can be, from attributes and from the groups in `known`. `implied` has the
    /// type that each group's constraint implies, if any.
    pub(super) fn new(
        def: &OpDef,
        relations: &[Relation],
        implied: &[Option<Type>],
        known: u64,
    ) -> Self {
        let mut plan = Self { known, ..Self::default() };
        let edges = edges(def, relations);
        // The number of results in a variadic group cannot come from a single type.
        let takes_one = |to| to < def.operands.len() || def.value(to).arity == Arity::One;
        loop {
            let is_usable = |from| match from {
                Slot::Value(from) => plan.knows(from) && def.value(from).arity == Arity::One,
                Slot::Attr(_) => true,
            };
            let derived = edges.iter().find_map(|&(from, to, by)| {
                let fits = takes_one(to) || matches!(by, Derivation::List(_));
                (!plan.knows(to) && is_usable(from) && fits).then_some((to, Source::From(from, by)))
            });
            let fixed = || {
                let mut open =
                    (0..def.value_count()).filter(|&to| !plan.knows(to) && takes_one(to));
                open.find_map(|to| Some((to, Source::Fixed(implied[to]?))))
            };
            let Some((to, source)) = derived.or_else(fixed) else { return plan };
            plan.known |= 1 << to;
            if !matches!(source, Source::From(_, Derivation::List(_))) {
                plan.shared |= 1 << to;
            }
            plan.steps.push((to, source));
        }
    }

    /// The plan that gives every result's type from the operands, if there is one.
    pub(super) fn for_results(
        def: &OpDef,
        relations: &[Relation],
        implied: &[Option<Type>],
    ) -> Option<Self> {
        let plan = Self::new(def, relations, implied, mask(0..def.operands.len()));
        plan.knows_all(0..def.value_count()).then_some(plan)
    }

    /// The groups whose type comes from their constraint alone, each with that type.
    pub(super) fn fixed_types(&self) -> impl Iterator<Item = (usize, Type)> {
        self.steps.iter().filter_map(|&(group, source)| match source {
            Source::Fixed(ty) => Some((group, ty)),
            Source::From(..) => None,
        })
    }

    pub(super) fn knows(&self, group: usize) -> bool {
        self.known >> group & 1 == 1
    }

    pub(super) fn knows_all(&self, mut groups: Range<usize>) -> bool {
        groups.all(|group| self.knows(group))
    }

    /// Whether the group is given one type, however many values it has.
    #[inline]
    pub(super) fn is_shared(&self, group: usize) -> bool {
        self.shared >> group & 1 == 1
    }

    /// Fills in `types`. The message of an error continues a sentence that opens with the op's name.
    #[inline]
    pub(super) fn run(
        &self,
        ctx: &Context,
        info: &OpInfo,
        state: &OpState<'_>,
        types: &mut Bins<Type>,
    ) -> Result<(), String> {
        for &(to, source) in &self.steps {
            let (from, by) = match source {
                Source::Fixed(ty) => {
                    types.push(to, ty);
                    continue;
                }
                Source::From(Slot::Value(from), Derivation::Same) => {
                    types.ranges[to] = types.ranges[from];
                    continue;
                }
                Source::From(from, by) => (from, by),
            };
            let ty = match from {
                Slot::Value(from) => types.get(from).first().copied(),
                Slot::Attr(from) => state.property(info.names(ctx)[from]).and_then(|a| a.ty(ctx)),
            };
            let done = ty.and_then(|ty| match by {
                Derivation::List(derive) => derive(ctx, ty).map(|list| types.extend(to, list)),
                _ => by.single(ctx, ty).map(|ty| types.push(to, ty)),
            });
            done.ok_or_else(|| underivable(ctx, info.def, from, ty))?;
        }
        Ok(())
    }
}

#[cold]
fn underivable(ctx: &Context, def: &OpDef, from: Slot, ty: Option<Type>) -> String {
    match (from, ty) {
        (Slot::Value(index), Some(ty)) => super::check::wrong_type(ctx, def.value(index), ty),
        _ => format!("needs `{}` to have a type that the other types follow from", from.name(def)),
    }
}

/// Every way in which the type of a group follows from another.
fn edges(def: &OpDef, relations: &[Relation]) -> Vec<(Slot, usize, Derivation)> {
    let mut edges = Vec::new();
    let mut add = |from, to, by| {
        if let Slot::Value(to) = to {
            edges.push((from, to, by));
        }
    };
    for relation in relations {
        if let Relation::Types { from, to, by } = *relation {
            add(from, to, by);
            if matches!(by, Derivation::Same) {
                add(to, from, by);
            }
        }
    }
    let alike = match def.traits {
        traits if traits.contains(Traits::SAME_TYPES) => def.value_count(),
        traits if traits.contains(Traits::SAME_OPERAND_TYPES) => def.operands.len(),
        _ => 0,
    };
    for from in 0..alike {
        (0..alike).for_each(|to| add(Slot::Value(from), Slot::Value(to), Derivation::Same));
    }
    edges
}

/// One bit for each group in the range.
pub(super) fn mask(groups: Range<usize>) -> u64 {
    groups.fold(0, |mask, group| mask | 1 << group)
}

impl OpInfo {
    /// Sets the result types through the op's `infer_types` hook.
    pub(super) fn infer_by_hook(
        &self,
        ctx: &Context,
        operand_types: &[Type],
        state: &mut OpState<'_>,
    ) -> Result<()> {
        let missing = || Error::invalid(format!("`{}` needs its result types", self.name()));
        let infer = self.hooks.infer_types.ok_or_else(missing)?;
        let given = state.intern_attributes(ctx)?;
        let (properties, _) = self.normalize(ctx, given.inherent, given.discardable)?;
        infer(ctx, operand_types, properties, &mut state.result_types)
    }
}
