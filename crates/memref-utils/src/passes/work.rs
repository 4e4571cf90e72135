//! What every pass needs while it runs: a rewriter, shared constants, and the cleanup at the end.
//!
//! Nothing is erased or replaced until [`Work::finish`], so the values in a pass's tables stay good.

use ir_attrs::{AffineExpr, Attr, Context, Dim, ErrorKind, Result, Type};
use ir_ops::dialects::arith;
use ir_ops::dialects::scf::{ForOp, IfOp, YieldOp};
use ir_ops::syntax::index_list::{self, MixedIndex};
use ir_ops::{
    BlockId, Constants, InsertPoint, Module, Op, OpId, OpState, Rewriter, Value, ValueDef,
};
use rustc_hash::FxHashMap;

use super::congruence::{Congruence, Congruences};
use super::roles::AffineRoles;
use super::scope::Scope;
use crate::index::{Emitter, IndexList, Strided};
use crate::ops::ReinterpretCastOp;
use crate::ranked::Ranked;

pub(super) type Mixed = IndexList<MixedIndex>;

pub(super) struct Work<'m, 'c> {
    pub ctx: &'c Context,
    pub rewriter: Rewriter<'m, 'c>,
    pub emitter: Emitter<'c>,
    pub roles: AffineRoles,
    congruences: Congruences,
    /// Ops with a lower index were there before the pass.
    first_new_op: usize,
    constants: Constants,
    first_old_ops: FxHashMap<BlockId, InsertPoint>,
    replacements: Vec<(Value, Value)>,
    doomed: Vec<OpId>,
    /// Values that have lost a use.
    released: Vec<Value>,
}

impl<'m, 'c> Work<'m, 'c> {
    pub fn new(module: &'m mut Module<'c>, scope: &Scope) -> Self {
        let (ctx, root, first_new_op) =
            (module.context(), module.root().id(), module.op_index_bound());
        Self {
            ctx,
            rewriter: Rewriter::before(module, root),
            emitter: Emitter::new(ctx),
            roles: AffineRoles::new(scope),
            congruences: Congruences::default(),
            first_new_op,
            constants: Constants::new(),
            first_old_ops: FxHashMap::default(),
            replacements: Vec::new(),
            doomed: Vec::new(),
            released: Vec::new(),
        }
    }

    pub fn op(&self, id: OpId) -> Op<'_> {
        self.rewriter.op(id)
    }

    pub fn ranked(&self, value: Value) -> Result<Ranked<'c>> {
        Ranked::new(self.ctx, self.rewriter.value_type(value))
    }

    /// Starts a computation whose ops go before `op`.
    pub fn before(&mut self, op: OpId) {
        self.rewriter.set_insertion_point(InsertPoint::Before(op));
        self.rewriter.set_default_loc(self.op(op).loc());
        self.emitter.clear();
    }

    /// Starts a computation whose ops dominate every use of `value`.
    pub fn after(&mut self, value: Value) {
        let point = match self.rewriter.value_def(value) {
            Some(ValueDef::Result { op, .. }) => InsertPoint::After(op),
            // The start of the block would be ahead of the shared constants.
            Some(ValueDef::Argument { block, .. }) => {
                *self.first_old_ops.entry(block).or_insert_with(|| {
                    let mut ops = self.rewriter.block(block).ops().map(Op::id);
                    ops.find(|op| op.index() < self.first_new_op)
                        .map_or(InsertPoint::End(block), InsertPoint::Before)
                })
            }
            None => return,
        };
        self.rewriter.set_insertion_point(point);
        self.rewriter.set_default_loc(self.rewriter.value_loc(value));
        self.emitter.clear();
    }

    pub fn input(&mut self, index: MixedIndex) -> AffineExpr {
        self.emitter.input(&self.rewriter, index)
    }

    pub fn inputs(&mut self, list: &[MixedIndex]) -> IndexList<AffineExpr> {
        self.emitter.inputs(&self.rewriter, list)
    }

    pub fn emit(&mut self, index: AffineExpr) -> Result<MixedIndex> {
        self.emitter.emit(&mut self.rewriter, index)
    }

    pub fn emit_all(&mut self, list: &[AffineExpr]) -> Result<Mixed> {
        self.emitter.emit_all(&mut self.rewriter, list)
    }

    pub fn value(&mut self, index: MixedIndex) -> Result<Value> {
        match index {
            MixedIndex::Static(constant) => self.constant(self.ctx.index_attr(constant)),
            MixedIndex::Dynamic(value) => Ok(value),
        }
    }

    pub fn index_value(&mut self, index: AffineExpr) -> Result<Value> {
        self.emit(index).and_then(|index| self.value(index))
    }

    pub fn congruence(&mut self, index: MixedIndex) -> Congruence {
        self.congruences.of(&self.rewriter, index)
    }

    /// The one result of a new op that has no attributes.
    pub fn make(&mut self, name: &str, operands: &[Value], result: Type) -> Result<Value> {
        let mut state = OpState::new(self.ctx, name);
        (state.operands, state.result_types) = (operands.to_vec(), vec![result]);
        let op = self.rewriter.create(state)?;
        Ok(self.op(op).result(0))
    }

    /// Makes a loop from 0 to `end`, moves into its body, and gives its variable.
    pub fn enter_for(&mut self, end: Value) -> Result<Value> {
        let (start, step) = (self.value(0.into())?, self.value(1.into())?);
        let made = ForOp::build(self.ctx, start, end, step, &[]).create(&mut self.rewriter)?;
        let body = self.enter(made, &[Type::INDEX])?;
        Ok(self.rewriter.block(body).arguments()[0])
    }

    /// Moves into the body of a new conditional.
    pub fn enter_if(&mut self, condition: Value) -> Result<()> {
        let made = IfOp::build(self.ctx, condition).result_types(&[]).create(&mut self.rewriter)?;
        self.enter(made, &[]).map(drop)
    }

    fn enter(&mut self, op: OpId, arguments: &[Type]) -> Result<BlockId> {
        let body = self.rewriter.start_block(self.op(op).region(0).id(), arguments);
        let last = YieldOp::build(self.ctx, &[]).create(&mut self.rewriter)?;
        self.rewriter.set_insertion_point(InsertPoint::Before(last));
        Ok(body)
    }

    /// A constant that is made once for each function, at its start.
    pub fn constant(&mut self, attr: Attr) -> Result<Value> {
        let ty = attr.ty(self.ctx).unwrap_or(Type::INDEX);
        self.constants.get(&mut self.rewriter, &arith::DIALECT, attr, ty)
    }

    pub fn reinterpret(
        &mut self,
        source: Value,
        ty: Type,
        layout: Strided<'_, MixedIndex>,
    ) -> Result<Value> {
        let [offset, sizes, strides] = [&[layout.offset], layout.sizes, layout.strides]
            .map(|list| index_list::split(list.iter().copied()));
        ReinterpretCastOp::build(
            self.ctx, source, &offset.1, &sizes.1, &strides.1, &offset.0, &sizes.0, &strides.0,
        )
        .result_types(&[ty])
        .value(&mut self.rewriter)
    }

    /// A contiguous run of `source`'s buffer, as a memref of rank 1.
    pub fn window(&mut self, source: Value, start: i64, length: MixedIndex) -> Result<Value> {
        let memref = self.rewriter.value_type(source).as_memref(self.ctx);
        let memref =
            memref.ok_or_else(|| ir_attrs::Error::invalid("only a memref has a buffer"))?;
        let ty = flat_type(
            self.ctx,
            memref.element_type(),
            memref.memory_space(),
            start,
            dim_of(length),
        )?;
        let layout = Strided { offset: start.into(), sizes: &[length], strides: &[1.into()] };
        self.reinterpret(source, ty, layout)
    }

    /// The parts of an op like `old`, with the same attributes, but no operands, results or regions.
    pub fn state_like(&self, old: OpId) -> OpState<'c> {
        let old = self.op(old);
        let mut state = OpState::new(self.ctx, old.name());
        for entry in old.properties().entries(self.ctx) {
            state.set_property(entry.name, entry.value);
        }
        state.add_attributes(self.ctx, old.discardable_attributes());
        state.loc = old.loc();
        state
    }

    /// An `alloc` or `alloca` like `old`, for `length` elements in a row.
    pub fn allocate_like(&mut self, old: OpId, element: Type, length: MixedIndex) -> Result<Value> {
        let space = self.ranked(self.op(old).result(0))?.memory_space();
        let mut state = self.state_like(old);
        state.operands = index_list::split([length]).1;
        state.set_operand_segments(self.ctx, &[state.operands.len(), 0])?;
        state.result_types.push(flat_type(self.ctx, element, space, 0, dim_of(length))?);
        let new = self.rewriter.create(state)?;
        Ok(self.op(new).result(0))
    }

    /// At the end, what defines the present operands of `op` goes if nothing needs it any more.
    pub fn release_operands(&mut self, op: OpId) {
        self.released.extend_from_slice(self.rewriter.op(op).operands());
    }

    pub fn set_operands(&mut self, op: OpId, values: &[Value]) {
        self.release_operands(op);
        if self.op(op).operands().len() == values.len() {
            (0..)
                .zip(values)
                .for_each(|(index, &value)| self.rewriter.set_operand(op, index, value));
        } else {
            self.rewriter.set_operands(op, values);
        }
    }

    /// At the end, these views go if nothing has come to need them.
    pub fn release(&mut self, unused: Vec<Value>) {
        self.released.extend(unused);
    }

    /// At the end, `new` takes over the uses of `old`.
    pub fn replace_later(&mut self, old: Value, new: Value) {
        self.replacements.push((old, new));
        self.released.push(old);
    }

    /// At the end, `op` goes. By then only ops that also go may use it.
    pub fn erase_later(&mut self, op: OpId) {
        self.doomed.push(op);
    }

    /// Replaces and erases what was put off. Then erases, if they are unused and harmless, the
    /// pass's own ops and those that were released.
    pub fn finish(mut self) -> Result<()> {
        let varying = self
            .roles
            .may_have_grown
            .then(|| self.roles.varying_symbols(&self.rewriter))
            .transpose()?;
        self.rewriter.replace_values(&self.replacements);
        for op in self.doomed.clone() {
            self.set_operands(op, &[]);
            if self.op(op).region_count() > 0 {
                let inner = Vec::from_iter(self.op(op).walk().map(Op::id));
                inner.into_iter().for_each(|inner| self.set_operands(inner, &[]));
            }
        }
        let module = &mut *self.rewriter;
        for &op in &self.doomed {
            // It may have gone with an op around it.
            if !module.op(op).is_erased() {
                module.erase_op(op)?;
            }
        }
        let new = module.ops_since(self.first_new_op).filter(|&op| unused_result(op).is_some());
        let released = self.released.iter().filter(|&&value| !module.has_uses(value));
        let unused = new.chain(released.filter_map(|&value| module.defining_op(value)));
        // Whether an allocation is dead is for another pass to say.
        let unused =
            Vec::from_iter(unused.filter(|op| !op.is_erased() && op.only_reads()).map(Op::id));
        module.erase_dead_ops(unused)?;
        varying.map_or(Ok(()), |varying| self.roles.mend_applies(&mut self.rewriter, varying))
    }
}

/// The first result of `op`, if nothing uses it.
pub(super) fn unused_result(op: Op<'_>) -> Option<Value> {
    op.results().first().copied().filter(|&result| !op.module().has_uses(result))
}

/// `None` for index arithmetic that overflows, where a pass leaves the IR as it is.
pub(super) fn unless_overflow<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Overflow => Ok(None),
        result => result.map(Some),
    }
}

pub(super) fn dim_of(index: MixedIndex) -> Dim {
    match index {
        MixedIndex::Static(constant) => Dim::new(constant),
        MixedIndex::Dynamic(_) => Dim::DYNAMIC,
    }
}

pub(super) fn flat_type(
    ctx: &Context,
    element: Type,
    space: Option<Attr>,
    start: i64,
    length: Dim,
) -> Result<Type> {
    let layout = (start != 0).then(|| ctx.strided_attr(&[Dim::new(1)], Dim::new(start)));
    ctx.memref_type(&[length], element, layout, space)
}
