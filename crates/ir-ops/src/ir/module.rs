//! The owner of all operations, regions, blocks and values.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use ir_attrs::{Context, Dictionary, Entity, FileResources, Type};

use super::edit::EditQueue;
use super::storage::{
    Arena, ArgumentData, BlockData, BlockSlot, Checkpoint, DeclaredPool, ErasedRecords, FreeRuns,
    IdSpace, Kind, OpData, OpExtra, OpSlot, RegionData, RegionSlot, UseLists, ValueData,
};
use super::symbols::SymbolIndex;
use super::{Block, BlockId, Edit, Id, Loc, Op, OpId, OpState, Region, RegionId, SourceMap, Value};

/// A tree of operations under one root, usually a `builtin.module`.
///
/// Read it through the views [`Op`], [`Block`] and [`Region`], and change it through `&mut` with
/// their ids. An id stays valid when its operation is moved or erased, and never comes to name
/// another. A clone takes over the ids made so far.
///
/// What is erased can be asked [`Op::is_erased`] for good. The rest of it stays readable for at
/// least 1,024 further erasures. Then its room is reused, and it reads as empty.
///
/// # Panics
///
/// Any method does on another module's id, or an index out of range. An edit that involves
/// something erased is an error if the method returns a `Result`, and panics otherwise.
#[derive(Clone)]
pub struct Module<'c> {
    context: &'c Context,
    /// `None` while the module is being read.
    pub(super) root: Option<OpSlot>,
    pub(super) source: Option<Arc<SourceMap>>,
    pub(super) ids: IdSpace,
    pub(super) ops: Arena<OpData<'c>>,
    pub(super) extras: Arena<OpExtra>,
    pub(super) blocks: Arena<BlockData>,
    pub(super) regions: Arena<RegionData>,
    pub(super) values: Arena<ValueData>,
    /// Runs parallel to `values`.
    pub(super) value_types: Arena<Type>,
    /// Runs parallel to `values`, so that an op's results are a slice like its operands.
    pub(super) value_ids: Arena<Value>,
    pub(super) operands: UseLists<Value>,
    pub(super) successors: UseLists<BlockId>,
    pub(super) arguments: Arena<Value>,
    /// Runs parallel to `arguments`.
    pub(super) argument_data: Arena<ArgumentData>,
    pub(super) region_lists: Arena<RegionSlot>,
    pub(super) declared: DeclaredPool<'c>,
    pub(super) free: FreeRuns,
    /// Until room is reclaimed or rolled back, a value's slot holds it for sure.
    pub(super) may_reuse_slots: bool,
    pub(super) erased: ErasedRecords,
    /// The ops by index, some erased ones included. Empty as long as `ops` is in that order.
    pub(super) creation_order: Arena<OpId>,
    /// One for each open transaction.
    pub(super) checkpoints: Vec<Checkpoint>,
    pub(crate) edits: EditQueue,
    pub(super) symbols: SymbolIndex,
    /// What the text's `{-# ... #-}` section holds for others.
    pub(crate) resources: FileResources,
    verify_memo: Memo,
}

/// What verifier hooks have found out, kept for one run of the verifier. Each has its own type.
#[derive(Default)]
struct Memo(Mutex<Vec<Box<dyn std::any::Any + Send>>>);

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<'c> Module<'c> {
    /// A `builtin.module` with an empty body.
    pub fn new(context: &'c Context) -> Self {
        let mut module = Self::rootless(context, None);
        let body = module.create_block(&[]);
        module.wrap_as_root(body, Loc::UNKNOWN);
        module
    }

    /// Empty arenas, for the parser, which finds the root last.
    pub(crate) fn rootless(context: &'c Context, source: Option<Arc<SourceMap>>) -> Self {
        Self {
            context,
            root: None,
            source,
            ids: IdSpace::new(),
            ops: Arena::default(),
            extras: Arena::default(),
            blocks: Arena::default(),
            regions: Arena::default(),
            values: Arena::default(),
            value_types: Arena::default(),
            value_ids: Arena::default(),
            operands: UseLists::default(),
            successors: UseLists::default(),
            arguments: Arena::default(),
            argument_data: Arena::default(),
            region_lists: Arena::default(),
            declared: DeclaredPool::default(),
            free: FreeRuns::default(),
            may_reuse_slots: false,
            erased: ErasedRecords::default(),
            creation_order: Arena::default(),
            checkpoints: Vec::new(),
            edits: EditQueue::default(),
            symbols: SymbolIndex::default(),
            resources: FileResources::default(),
            verify_memo: Memo::default(),
        }
    }

    /// Makes a `builtin.module` around `body` the root.
    pub(crate) fn wrap_as_root(&mut self, body: BlockId, loc: Loc) {
        let region = self.create_region();
        self.link_block(region, body);
        let mut state = OpState::new(self.context, "builtin.module");
        state.regions.push(region);
        state.loc = loc;
        let declared = self.declare(state.name, Dictionary::EMPTY);
        self.root = Some(OpSlot::new(self.push_op(&state, Dictionary::EMPTY, declared).slot));
    }

    /// Makes `op` the root, taking it out of its block.
    #[track_caller]
    pub fn set_root(&mut self, op: OpId) {
        let slot = self.op(op).live_slot();
        self.detach_op(op);
        self.root = Some(slot);
        self.edits.push(Edit::OpInserted(op));
    }

    /// Runs `work` with `op` as the root, so that a pass sees only what lies inside it. The op stays
    /// in its place, and symbols and data layouts are still found around it.
    #[doc(alias = "nest", alias = "OpPassManager")]
    pub fn with_root<T>(&mut self, op: OpId, work: impl FnOnce(&mut Self) -> T) -> T {
        let inner = self.op(op).live_slot();
        let outer = self.root.replace(inner);
        let outcome = work(self);
        self.root = outer;
        outcome
    }

    /// The context that holds this module's types and attributes.
    #[inline]
    pub fn context(&self) -> &'c Context {
        self.context
    }

    /// The outermost operation.
    ///
    /// # Panics
    ///
    /// In a parse hook, as the root is known only when the whole text is read.
    #[track_caller]
    pub fn root(&self) -> Op<'_> {
        self.op_at(self.root.expect("a module has no root while it is being read"))
    }

    /// The first block of the root's first region.
    #[track_caller]
    pub fn body(&self) -> Option<Block<'_>> {
        self.root().regions().next()?.entry()
    }

    /// A view of an operation.
    #[inline]
    #[track_caller]
    pub fn op(&self, id: OpId) -> Op<'_> {
        self.ids.check(id);
        let data = self.ops.get(id.slot()).filter(|data| data.number == id.number);
        Op::new(self, data.unwrap_or(&OpData::GONE), OpSlot::new(id.slot), id.number)
    }

    /// A view of a block.
    #[inline]
    #[track_caller]
    pub fn block(&self, id: BlockId) -> Block<'_> {
        self.ids.check(id);
        let data = self.blocks.get(id.slot()).filter(|data| data.number == id.number);
        Block::new(self, data.unwrap_or(&BlockData::GONE), BlockSlot::new(id.slot), id.number)
    }

    /// A view of a region.
    #[inline]
    #[track_caller]
    pub fn region(&self, id: RegionId) -> Region<'_> {
        self.ids.check(id);
        let data = self.regions.get(id.slot()).filter(|data| data.number == id.number);
        Region::new(self, data.unwrap_or(&RegionData::GONE), RegionSlot::new(id.slot), id.number)
    }

    #[inline]
    pub(super) fn op_at(&self, slot: OpSlot) -> Op<'_> {
        let data = &self.ops[slot];
        Op::new(self, data, slot, data.number)
    }

    #[inline]
    pub(super) fn block_at(&self, slot: BlockSlot) -> Block<'_> {
        let data = &self.blocks[slot];
        Block::new(self, data, slot, data.number)
    }

    #[inline]
    pub(super) fn region_at(&self, slot: RegionSlot) -> Region<'_> {
        let data = &self.regions[slot];
        Region::new(self, data, slot, data.number)
    }

    /// The ops that have an operand, a result or an argument of a type for which `wanted` holds.
    /// This reads the arenas in order, which is quicker than a walk.
    pub(crate) fn ops_with_type(
        &self,
        wanted: impl Fn(Entity) -> bool,
    ) -> impl Iterator<Item = Op<'_>> {
        let values = self.value_ids.iter().zip(&*self.value_types);
        let values = values.filter(move |(_, ty)| wanted((**ty).into()));
        values.flat_map(|(&value, _)| self.value_owner(value).into_iter().chain(self.users(value)))
    }

    /// Likewise, those among the ops in `slots` that have such a dictionary.
    pub(crate) fn ops_with_attributes(
        &self,
        slots: Range<usize>,
        wanted: impl Fn(Entity) -> bool,
    ) -> impl Iterator<Item = Op<'_>> {
        slots.map(|slot| self.op_at(OpSlot::new(slot as u32))).filter(move |op| {
            op.raw_properties().is_some_and(|attr| wanted(attr.into()))
                || wanted(op.discardable_attributes().into())
        })
    }

    /// The length of a table by [slot](Id::slot) for ops.
    pub(crate) fn op_slot_bound(&self) -> usize {
        self.ops.len()
    }

    /// The ops that are not erased and whose [index](OpId::index) is at least `index`, in the
    /// order in which they were made. With an earlier [`Module::op_index_bound`], the new ops.
    pub fn ops_since(&self, index: usize) -> impl Iterator<Item = Op<'_>> {
        let listed = &*self.creation_order;
        let in_place = if listed.is_empty() { self.ops.end() } else { 0 };
        let ops = &(*self.ops)[..in_place as usize];
        // No more than this many are new, so only the end of a list needs searching.
        let most = self.op_index_bound().saturating_sub(index);
        let old = ops.len().saturating_sub(most);
        let first = (old + ops[old..].partition_point(|op| (op.number as usize) < index)) as u32;
        let listed = &listed[listed.len().saturating_sub(most)..];
        let listed = &listed[listed.partition_point(|id| id.index() < index)..];
        let in_place = (first..in_place).map(|slot| self.op_at(OpSlot::new(slot)));
        in_place.chain(listed.iter().map(|&id| self.op(id))).filter(|op| !op.is_erased())
    }

    pub(crate) fn verify_memo(&self) -> &Mutex<Vec<Box<dyn std::any::Any + Send>>> {
        &self.verify_memo.0
    }

    /// One more than the highest [`OpId::index`] so far: the length of a side table.
    pub fn op_index_bound(&self) -> usize {
        self.ids.count(Kind::Op) as usize
    }

    /// One more than the highest [`BlockId::index`] so far.
    pub fn block_index_bound(&self) -> usize {
        self.ids.count(Kind::Block) as usize
    }

    /// One more than the highest [`Value::index`] so far.
    pub fn value_index_bound(&self) -> usize {
        self.ids.count(Kind::Value) as usize
    }

    /// The lengths of tables by [slot](Id::slot), for values and for blocks.
    pub(crate) fn slot_bounds(&self) -> (usize, usize) {
        (self.values.len(), self.blocks.len())
    }
}

impl fmt::Debug for Module<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module").field("ops", &self.ops.len()).finish_non_exhaustive()
    }
}
