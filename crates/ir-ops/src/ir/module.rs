//! The owner of all operations, regions, blocks and values.

use std::fmt;
use std::sync::{Arc, Mutex};

use ir_attrs::{Attr, Context, Dictionary, Entity, FileResources, Type};
use rustc_hash::FxHashMap;

use super::storage::{BlockData, OpData, OpExtra, Origin, RegionData, UseLink, ValueData};
use super::symbols::SymbolIndex;
use super::{Block, BlockId, Declared, Loc, Op, OpId, OpState, Region, RegionId, SourceMap, Value};

/// A tree of operations under one root, usually a `builtin.module`.
///
/// Read it through the views [`Op`], [`Block`] and [`Region`], and change it through `&mut` with
/// their ids. An id stays valid when its operation is moved or erased. A method that is given
/// another module's id, or an index out of range, may panic.
#[derive(Clone)]
pub struct Module<'c> {
    context: &'c Context,
    /// `None` while the module is being read.
    root: Option<OpId>,
    pub(super) source: Option<Arc<SourceMap>>,
    pub(super) ops: Vec<OpData<'c>>,
    pub(super) extras: Vec<OpExtra>,
    pub(super) blocks: Vec<BlockData>,
    pub(super) regions: Vec<RegionData>,
    pub(super) values: Vec<ValueData>,
    pub(super) value_types: Vec<Type>,
    /// Holds `Value(i)` at `i`, so that an op's results are a slice like its operands.
    pub(super) value_ids: Vec<Value>,
    pub(super) operands: Vec<Value>,
    /// Runs parallel to `operands`.
    pub(super) use_links: Vec<UseLink>,
    pub(super) arguments: Vec<Value>,
    /// Runs parallel to `arguments`.
    pub(super) argument_locs: Vec<Loc>,
    pub(super) region_lists: Vec<RegionId>,
    pub(super) successor_lists: Vec<BlockId>,
    pub(super) declared: Vec<Declared>,
    /// The properties of unknown ops that are anything but a dictionary with entries.
    pub(super) opaque_properties: FxHashMap<OpId, Attr>,
    pub(super) symbols: SymbolIndex,
    /// What the text's `{-# ... #-}` section holds for others.
    pub(crate) resources: FileResources,
    verify_memo: Memo,
}

/// What verifier hooks have found out about values, kept for one run of the verifier.
#[derive(Default)]
struct Memo(Mutex<FxHashMap<Value, u8>>);

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What defines a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueDef {
    /// An operation does.
    Result {
        /// The operation.
        op: OpId,
        /// The position among its results.
        index: usize,
    },
    /// A block does.
    Argument {
        /// The block.
        block: BlockId,
        /// The position among its arguments.
        index: usize,
    },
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
    pub(crate) fn rootless(context: &'c Context, source: Option<SourceMap>) -> Self {
        Self {
            context,
            root: None,
            source: source.map(Arc::new),
            ops: Vec::new(),
            extras: Vec::new(),
            blocks: Vec::new(),
            regions: Vec::new(),
            values: Vec::new(),
            value_types: Vec::new(),
            value_ids: Vec::new(),
            operands: Vec::new(),
            use_links: Vec::new(),
            arguments: Vec::new(),
            argument_locs: Vec::new(),
            region_lists: Vec::new(),
            successor_lists: Vec::new(),
            declared: Vec::new(),
            opaque_properties: FxHashMap::default(),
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
        self.root = Some(self.push_op(&state, Dictionary::EMPTY, declared));
    }

    /// Makes `op` the root, taking it out of its block.
    pub fn set_root(&mut self, op: OpId) {
        self.detach_op(op);
        self.root = Some(op);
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
    pub fn root(&self) -> Op<'_> {
        self.op(self.root.expect("a module has no root while it is being read"))
    }

    pub(super) fn is_root(&self, op: OpId) -> bool {
        self.root == Some(op)
    }

    /// The first block of the root's first region.
    pub fn body(&self) -> Option<Block<'_>> {
        self.root().regions().next()?.entry()
    }

    /// A view of an operation.
    #[inline]
    pub fn op(&self, id: OpId) -> Op<'_> {
        Op::new(self, id)
    }

    /// A view of a block.
    #[inline]
    pub fn block(&self, id: BlockId) -> Block<'_> {
        Block::new(self, id)
    }

    /// A view of a region.
    #[inline]
    pub fn region(&self, id: RegionId) -> Region<'_> {
        Region::new(self, id)
    }

    /// The type of a value.
    #[inline]
    #[doc(alias = "getType")]
    pub fn value_type(&self, value: Value) -> Type {
        self.value_types[value.index()]
    }

    /// What defines a value. `None` only while parsing, for a name that is defined further on.
    #[inline]
    pub fn value_def(&self, value: Value) -> Option<ValueDef> {
        match self.values[value.index()].origin {
            Origin::Result(op) => {
                let index = value.index() - self.ops[op.index()].results.start as usize;
                Some(ValueDef::Result { op, index })
            }
            Origin::Argument(block, index) => {
                Some(ValueDef::Argument { block, index: index as usize })
            }
            Origin::Placeholder => None,
        }
    }

    /// The operation that has `value` as a result.
    #[inline]
    #[doc(alias = "getDefiningOp")]
    pub fn defining_op(&self, value: Value) -> Option<Op<'_>> {
        match self.values[value.index()].origin {
            Origin::Result(op) => Some(self.op(op)),
            _ => None,
        }
    }

    /// The block in which a value is defined.
    #[inline]
    #[doc(alias = "getParentBlock")]
    pub fn value_block(&self, value: Value) -> Option<Block<'_>> {
        match self.values[value.index()].origin {
            Origin::Result(op) => self.op(op).block(),
            Origin::Argument(block, _) => Some(self.block(block)),
            Origin::Placeholder => None,
        }
    }

    /// Where a value comes from in the source.
    pub fn value_loc(&self, value: Value) -> Loc {
        match self.values[value.index()].origin {
            Origin::Result(op) => self.op(op).loc(),
            Origin::Argument(block, index) => {
                self.argument_locs[self.blocks[block.index()].arguments.range()][index as usize]
            }
            Origin::Placeholder => Loc::UNKNOWN,
        }
    }

    /// By id, whether `wanted` holds for a type or a dictionary of an op, or of one inside it.
    /// `None` if that is so for no op. This reads the arenas in order, which is quicker than a walk.
    pub(crate) fn mentions(&self, wanted: impl Fn(Entity) -> bool) -> Option<Vec<bool>> {
        let mut marks = None;
        let mut mark = |op: Op<'_>| {
            let marks = marks.get_or_insert_with(|| vec![false; self.ops.len()]);
            let mut next = Some(op);
            while let Some(op) = next.filter(|op| !marks[op.id().index()]) {
                marks[op.id().index()] = true;
                next = op.parent();
            }
        };
        for (&value, _) in
            self.value_ids.iter().zip(&self.value_types).filter(|(_, ty)| wanted((**ty).into()))
        {
            let owner = self.defining_op(value).or_else(|| self.value_block(value)?.parent());
            owner.into_iter().chain(self.users(value)).for_each(&mut mark);
        }
        for (index, op) in self.ops.iter().enumerate() {
            if wanted(self.properties_in(op.declared).into()) || wanted(op.attributes.into()) {
                mark(self.op(OpId::new(index)));
            }
        }
        let opaque = self.opaque_properties.iter().filter(|(_, attr)| wanted((**attr).into()));
        opaque.for_each(|(&op, _)| mark(self.op(op)));
        marks
    }

    /// The ops that are not erased and whose [index](OpId::index) is at least `index`, in the
    /// order in which they were made. With an earlier [`Module::op_index_bound`], the new ops.
    pub fn ops_since(&self, index: usize) -> impl Iterator<Item = Op<'_>> {
        (index..self.ops.len()).map(|index| self.op(OpId::new(index))).filter(|op| !op.is_erased())
    }

    pub(crate) fn verify_memo(&self) -> &Mutex<FxHashMap<Value, u8>> {
        &self.verify_memo.0
    }

    /// One more than the highest [`OpId::index`] so far: the length of a side table.
    pub fn op_index_bound(&self) -> usize {
        self.ops.len()
    }

    /// One more than the highest [`BlockId::index`] so far.
    pub fn block_index_bound(&self) -> usize {
        self.blocks.len()
    }

    /// One more than the highest [`Value::index`] so far.
    pub fn value_index_bound(&self) -> usize {
        self.values.len()
    }
}

impl fmt::Debug for Module<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module").field("ops", &self.ops.len()).finish_non_exhaustive()
    }
}
