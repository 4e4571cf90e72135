//! The read view of an operation.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::successors;

use ir_attrs::{Attr, Context, Dictionary, DictionaryKey, Result, Type};

use super::ids::panic_erased;
use super::storage::{Kind, OpData, OpExtra, OpSlot, Origin};
use super::{Block, BlockId, Declared, Loc, Module, OpId, OpName, Region, Value};
use crate::def::{OpInfo, Traits};

/// An operation, borrowed from its module.
#[derive(Clone, Copy)]
#[doc(alias = "Operation")]
pub struct Op<'m> {
    module: &'m Module<'m>,
    data: &'m OpData<'m>,
    slot: OpSlot,
    number: u32,
}

impl<'m> Op<'m> {
    #[inline]
    pub(super) fn new(
        module: &'m Module<'m>,
        data: &'m OpData<'m>,
        slot: OpSlot,
        number: u32,
    ) -> Self {
        Self { module, data, slot, number }
    }

    /// Where its record lies, for an edit. Panics if it is erased.
    #[inline]
    #[track_caller]
    pub(super) fn live_slot(self) -> OpSlot {
        if self.is_erased() {
            panic_erased(self.id());
        }
        self.slot
    }

    pub(crate) fn check_live(self) -> Result<()> {
        if self.is_erased() { Err(self.error("has been erased")) } else { Ok(()) }
    }

    pub(super) fn is_root(self) -> bool {
        self.module.root == Some(self.slot) && !self.is_erased()
    }

    /// The id that names this operation in changes to the module.
    #[inline]
    pub fn id(self) -> OpId {
        let tag = self.module.ids.tag_of(Kind::Op, self.number);
        OpId { number: self.number, tag, slot: self.slot.get() }
    }

    /// The module that owns it.
    #[inline]
    pub fn module(self) -> &'m Module<'m> {
        self.module
    }

    /// The context of its types and attributes.
    #[inline]
    pub fn context(self) -> &'m Context {
        self.module.context()
    }

    /// The full name, such as `arith.addi`. Of a name that is not UTF-8, the part that is.
    #[inline]
    pub fn name(self) -> &'m str {
        match self.info() {
            Some(info) => info.name(),
            None => self.op_name().as_str(self.context()),
        }
    }

    /// The name of its dialect: all before the first dot.
    pub fn dialect(self) -> &'m str {
        if let Some(info) = self.info() {
            return info.dialect_name();
        }
        let name = self.name();
        name.split_once('.').map_or(name, |(dialect, _)| dialect)
    }

    #[inline]
    pub(crate) fn op_name(self) -> OpName<'m> {
        self.module.name_of(self.data)
    }

    #[inline]
    pub(super) fn extra(self) -> &'m OpExtra {
        self.module.extras.get(self.data.extra as usize).unwrap_or(&OpExtra::NONE)
    }

    /// Its definition, if its dialect is registered.
    #[inline]
    #[doc(alias = "getRegisteredInfo")]
    pub fn info(self) -> Option<&'m OpInfo> {
        self.data.info
    }

    /// Whether it is known to have all of `traits`.
    #[inline]
    pub fn has_trait(self, traits: Traits) -> bool {
        self.info().is_some_and(|info| info.traits().contains(traits))
    }

    /// Whether it has all of `traits`, or is unknown and so may.
    #[inline]
    pub fn might_have_trait(self, traits: Traits) -> bool {
        self.info().is_none_or(|info| info.traits().contains(traits))
    }

    /// The operands.
    #[inline]
    pub fn operands(self) -> &'m [Value] {
        self.module.operands.targets.run(self.data.operands)
    }

    /// The operand at `index`.
    #[inline]
    #[track_caller]
    pub fn operand(self, index: usize) -> Value {
        self.operands()[index]
    }

    /// The type of the operand at `index`.
    #[inline]
    #[track_caller]
    pub fn operand_type(self, index: usize) -> Type {
        self.module.value_types[self.operand(index).slot]
    }

    /// The types of the operands.
    #[inline]
    pub fn operand_types(self) -> impl ExactSizeIterator<Item = Type> + Clone + 'm {
        self.module.types_of_own(self.operands())
    }

    /// The results.
    #[inline]
    pub fn results(self) -> &'m [Value] {
        self.module.value_ids.run(self.data.results)
    }

    /// The result at `index`.
    #[inline]
    #[track_caller]
    pub fn result(self, index: usize) -> Value {
        self.results()[index]
    }

    /// The types of the results.
    #[inline]
    pub fn result_types(self) -> &'m [Type] {
        self.module.value_types.run(self.data.results)
    }

    /// The regions.
    #[inline]
    pub fn regions(
        self,
    ) -> impl ExactSizeIterator<Item = Region<'m>> + DoubleEndedIterator + Clone {
        let slots = self.module.region_lists.run(self.extra().regions);
        slots.iter().map(move |&slot| self.module.region_at(slot))
    }

    /// The region at `index`.
    #[inline]
    #[track_caller]
    pub fn region(self, index: usize) -> Region<'m> {
        self.module.region_at(self.module.region_lists.run(self.extra().regions)[index])
    }

    /// How many regions it has.
    #[inline]
    pub fn region_count(self) -> usize {
        self.extra().regions.len as usize
    }

    /// How many operands, results, regions and successors it has.
    #[inline]
    pub(crate) fn part_counts(self) -> [usize; 4] {
        let OpExtra { regions, successors, .. } = *self.extra();
        [self.data.operands, self.data.results, regions, successors].map(|span| span.len as usize)
    }

    /// The blocks to which it may branch.
    #[inline]
    pub fn successors(self) -> &'m [BlockId] {
        self.module.successors.targets.run(self.extra().successors)
    }

    /// The inherent attributes: `<{...}>` in the generic syntax.
    #[inline]
    pub fn properties(self) -> Dictionary {
        self.module.properties_in(self.data.declared)
    }

    /// The properties as written. An unknown op may have any attribute there.
    #[inline]
    #[doc(alias = "getPropertiesAsAttribute")]
    pub fn raw_properties(self) -> Option<Attr> {
        match self.properties() {
            Dictionary::EMPTY if self.data.info.is_some() => None,
            Dictionary::EMPTY => self.module.opaque_properties_in(self.data.declared),
            properties => Some(properties.into()),
        }
    }

    /// The discardable attributes: `{...}` in the generic syntax.
    #[inline]
    #[doc(alias = "getDiscardableAttrDictionary")]
    pub fn discardable_attributes(self) -> Dictionary {
        self.data.attributes
    }

    /// An inherent attribute.
    #[inline]
    #[doc(alias = "getInherentAttr")]
    pub fn property(self, name: impl DictionaryKey) -> Option<Attr> {
        self.properties().get(self.context(), name)
    }

    /// The property at `index` of its row, which goes on with the segment sizes.
    #[inline]
    pub(crate) fn declared(self, index: usize) -> Declared {
        self.module.declared_in(self.data.declared, index)
    }

    /// The inherent attribute called `name`, or else the discardable one.
    #[doc(alias = "getAttr")]
    pub fn attribute(self, name: impl DictionaryKey) -> Option<Attr> {
        let ctx = self.context();
        self.properties().get(ctx, name).or_else(|| self.data.attributes.get(ctx, name))
    }

    /// Where it comes from.
    #[inline]
    pub fn loc(self) -> Loc {
        Loc { offset: self.data.offset, explicit: self.extra().location }
    }

    /// The block that holds it.
    #[inline]
    pub fn block(self) -> Option<Block<'m>> {
        self.data.block.map(|slot| self.module.block_at(slot))
    }

    /// The region that holds its block.
    #[inline]
    pub fn parent_region(self) -> Option<Region<'m>> {
        self.block()?.region()
    }

    /// The operation that holds its region.
    #[inline]
    #[doc(alias = "getParentOp")]
    pub fn parent(self) -> Option<Self> {
        self.block()?.parent()
    }

    /// Its parent, that one's parent, and so on.
    pub fn ancestors(self) -> impl Iterator<Item = Self> + Clone {
        successors(self.parent(), |op| op.parent())
    }

    /// Whether `other` is this operation or lies inside it.
    #[doc(alias = "isAncestor")]
    pub fn contains(self, other: Op<'_>) -> bool {
        other == self || other.ancestors().any(|ancestor| ancestor == self)
    }

    /// The operation after it in its block.
    #[inline]
    pub fn next(self) -> Option<Self> {
        self.data.next.map(|slot| self.module.op_at(slot))
    }

    /// The operation before it in its block.
    #[inline]
    pub fn prev(self) -> Option<Self> {
        self.data.prev.map(|slot| self.module.op_at(slot))
    }

    /// Whether it comes before `other` in the same block. Takes constant time.
    #[inline]
    #[doc(alias = "isBeforeInBlock")]
    pub fn is_before(self, other: Op<'_>) -> bool {
        self.data.block.is_some()
            && self.data.block == other.data.block
            && self.data.order < other.data.order
            && std::ptr::eq(self.module, other.module)
    }

    /// Whether `operand`, one of its own, is defined ahead of it in its block, or likewise ahead of
    /// one of the ops `around` it. If `is_in_graph`, anywhere in its block will do.
    #[inline]
    pub(crate) fn follows_definition_of(
        self,
        operand: Value,
        is_in_graph: bool,
        mut around: impl Iterator<Item = Self>,
    ) -> bool {
        let module = self.module;
        // No op has the order 0.
        let (block, order) = match module.values[operand.slot].origin {
            Origin::Result(definer) => (module.ops[definer].block, module.ops[definer].order),
            Origin::Argument(entry) => (Some(module.argument_data[entry].block), 0),
            Origin::Placeholder | Origin::Gone => return false,
        };
        let follows = |op: Self| op.data.block == block && order < op.data.order;
        block.is_some()
            && (follows(self) || is_in_graph && self.data.block == block || around.any(follows))
    }

    /// Whether it, or an operation around it, has been erased.
    #[inline]
    pub fn is_erased(self) -> bool {
        self.data.is_erased
    }

    /// This operation and all inside it, each before those inside it.
    pub fn walk(self) -> impl Iterator<Item = Self> + Clone {
        self.walk_into(|_| true)
    }

    /// Like [`Op::walk`], but skips the regions of the operations that `enter` refuses.
    pub fn walk_into(
        self,
        enter: impl Fn(Self) -> bool + Clone,
    ) -> impl Iterator<Item = Self> + Clone {
        let mut next = Some(self);
        std::iter::from_fn(move || {
            let op = next?;
            let inside = op.region_count() > 0 && enter(op);
            next = match op.data.next {
                Some(sibling) if !inside && op.slot != self.slot => {
                    Some(self.module.op_at(sibling))
                }
                _ => op.next_in_walk(self, inside),
            };
            Some(op)
        })
    }

    #[inline(never)]
    fn next_in_walk(self, root: Self, inside: bool) -> Option<Self> {
        let first = inside.then(|| self.first_op_from(0)).flatten();
        first.or_else(|| self.next_within(root))
    }

    /// The first operation in the regions from `index` on.
    fn first_op_from(self, index: usize) -> Option<Self> {
        (index..self.region_count()).find_map(|index| {
            successors(self.region(index).entry(), |block| block.next()).find_map(Block::first_op)
        })
    }

    /// The next operation of a walk of `root`, leaving out those inside this one.
    fn next_within(mut self, root: Self) -> Option<Self> {
        while self != root {
            if let Some(next) = self.next() {
                return Some(next);
            }
            let block = self.block()?;
            let (region, parent) = (block.region()?, block.parent()?);
            let in_region =
                successors(block.next(), |block| block.next()).find_map(Block::first_op);
            if let Some(next) = in_region.or_else(|| parent.first_op_from(region.index() + 1)) {
                return Some(next);
            }
            self = parent;
        }
        None
    }
}

impl PartialEq for Op<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
            && (std::ptr::eq(self.module, other.module) || self.id() == other.id())
    }
}

impl Eq for Op<'_> {}

impl Hash for Op<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl fmt::Debug for Op<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.name(), self.number)
    }
}
