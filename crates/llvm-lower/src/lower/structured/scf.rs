//! Loops and choices as branches.

use ir_attrs::{Dim, Result, Type};
use ir_ops::dialects::arith::{self, AddIOp, CmpIOp, CmpIPredicate, IndexCastOp, SubIOp};
use ir_ops::dialects::builtin::UnrealizedConversionCastOp;
use ir_ops::dialects::cf::{BranchOp, CondBranchOp, SwitchOp};
use ir_ops::dialects::scf::{
    ConditionOp, ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp, YieldOp,
};
use ir_ops::{BlockId, BlockPoint, InsertPoint, Op, OpId, Rewriter, Value};

use super::{parallel, terminator};

/// Whether it is an `scf` op that becomes branches.
pub(in crate::lower) fn is_structured(op: Op<'_>) -> bool {
    let names =
        [ForOp::NAME, IfOp::NAME, WhileOp::NAME, IndexSwitchOp::NAME, ExecuteRegionOp::NAME];
    op.info().is_some() && names.contains(&op.name()) || parallel::is_parallel(op)
}

/// Lowers an op that is structured and not parallel. The rewriter stands before it.
pub(super) fn lower(at: &mut Rewriter<'_, '_>, id: OpId, index_widths: &[u32]) -> Result<()> {
    let exit = at.split_block(InsertPoint::After(id))?;
    let results = match at.op(id).name() {
        ForOp::NAME => counted_loop(at, id, exit, index_widths)?,
        WhileOp::NAME => open_loop(at, id, exit)?,
        _ => choice(at, id, exit)?,
    };
    at.replace_op(id, results)
}

fn jump(at: &mut Rewriter<'_, '_>, to: BlockId, arguments: &[Value]) -> Result<OpId> {
    BranchOp::build(at.context(), arguments).successors(&[to]).create(at)
}

/// Moves a region's blocks ahead of `exit`, and gives the first of them.
fn inline(at: &mut Rewriter<'_, '_>, id: OpId, region: usize, exit: BlockId) -> Result<BlockId> {
    let region = at.op(id).region(region);
    let (region, entry) = (region.id(), region.entry().map_or(exit, |entry| entry.id()));
    at.inline_region(region, BlockPoint::Before(exit)).map(|()| entry)
}

/// Turns each `scf.yield` of a region into a branch to `target`.
fn redirect_yields(
    at: &mut Rewriter<'_, '_>,
    id: OpId,
    region: usize,
    target: BlockId,
) -> Result<Option<OpId>> {
    let ends =
        at.op(id).region(region).blocks().filter_map(|block| YieldOp::cast(block.last_op()?));
    let mut last = None;
    for (end, values) in Vec::from_iter(ends.map(|end| (end.id(), end.op().operands().to_vec()))) {
        let at = &mut Rewriter::before(at, end);
        last = Some(jump(at, target, &values)?);
        at.erase_op(end)?;
    }
    Ok(last)
}

/// LLVM looks for a loop's annotation on the branch that goes back.
fn annotate(at: &mut Rewriter<'_, '_>, id: OpId, latch: OpId) -> Result<()> {
    let ctx = at.context();
    for entry in at.op(id).discardable_attributes().entries(ctx) {
        if entry.value.downcast::<ir_dialects::llvm::LoopAnnotationAttr>(ctx).is_some() {
            at.set_attribute(
                latch,
                ir_dialects::llvm::BrOp::LOOP_ANNOTATION.name(ctx),
                entry.value,
            )?;
        }
    }
    Ok(())
}

/// What an `scf.for` counts with.
#[derive(Clone, Copy)]
struct Counter {
    variable: Value,
    end: Value,
    step: Value,
    is_unsigned: bool,
}

impl Counter {
    fn is_before_end(self, at: &mut Rewriter<'_, '_>, value: Value) -> Result<Value> {
        let less = if self.is_unsigned { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
        CmpIOp::build(at.context(), value, self.end, less).value(at)
    }

    /// Whether the next value is before the end, found without that value, which may wrap around.
    /// The variable keeps its plain steps, so LLVM can still count the rounds.
    fn has_next(self, at: &mut Rewriter<'_, '_>) -> Result<Value> {
        let left = SubIOp::build(at.context(), self.end, self.variable).value(at)?;
        CmpIOp::build(at.context(), left, self.step, CmpIPredicate::Ugt).value(at)
    }

    fn may_wrap(self, at: &Rewriter<'_, '_>, index_widths: &[u32]) -> bool {
        let known = |value| {
            // In a loop that a pattern has made, a constant may be lowered already.
            let cast =
                at.defining_op(value).filter(|&op| UnrealizedConversionCastOp::cast(op).is_some());
            let value = if let Some(&[source]) = cast.map(Op::operands) { source } else { value };
            let number = arith::constant_value(at, value)?.as_integer(at.context())?.value();
            if self.is_unsigned { number.to_u64().map(i128::from) } else { number.to_i128() }
        };
        let (end, step) = match (known(self.end), known(self.step)) {
            (_, Some(1)) => return false,
            (Some(end), Some(step)) => (end, step),
            _ => return true,
        };
        let own = at.value_type(self.variable).bit_width();
        let widths = if own.is_some() { own.as_slice() } else { index_widths };
        let limits = widths
            .iter()
            .map(|width| 1i128 << (width.clamp(&1, &126) - u32::from(!self.is_unsigned)));
        // A width that cannot hold the end is not the one that the loop is meant for.
        let tightest = limits.filter(|&limit| (-limit..limit).contains(&end)).min();
        tightest.is_none_or(|limit| end.saturating_add(step) > limit)
    }
}

fn counted_loop(
    at: &mut Rewriter<'_, '_>,
    id: OpId,
    exit: BlockId,
    index_widths: &[u32],
) -> Result<Vec<Value>> {
    let (ctx, op) = (at.context(), at.op(id));
    let view = ForOp::cast(op).ok_or_else(|| op.error("is no loop"))?;
    let variable = view.induction_variable().ok_or_else(|| op.error("has no variable"))?;
    let is_unsigned = view.unsigned_cmp()?;
    let counter = Counter { variable, end: view.upper_bound(), step: view.step(), is_unsigned };
    let mut first = [&[view.lower_bound()], view.init_args()].concat();
    let (results, end) = (view.carried_arguments().to_vec(), terminator(op, 0)?);
    let (end, mut next) = (end.id(), end.operands().to_vec());

    let header = inline(at, id, 0, exit)?;
    // If the variable may wrap around, the header is told whether to go on.
    let verdict = counter.may_wrap(at, index_widths).then(|| at.add_argument(header, Type::I1));
    if verdict.is_some() {
        first.push(counter.is_before_end(at, first[0])?);
    }
    jump(at, header, &first)?;
    let body = at.split_block(InsertPoint::Start(header))?;
    at.set_insertion_point(InsertPoint::End(header));
    let goes_on = verdict.map_or_else(|| counter.is_before_end(at, variable), Ok)?;
    CondBranchOp::build(ctx, goes_on, &[], &[]).successors(&[body, exit]).create(at)?;

    at.set_insertion_point(InsertPoint::Before(end));
    next.insert(0, AddIOp::build(ctx, variable, counter.step).value(at)?);
    if verdict.is_some() {
        next.push(counter.has_next(at)?);
    }
    let latch = jump(at, header, &next)?;
    at.erase_op(end)?;
    annotate(at, id, latch).map(|()| results)
}

fn open_loop(at: &mut Rewriter<'_, '_>, id: OpId, exit: BlockId) -> Result<Vec<Value>> {
    let (ctx, op) = (at.context(), at.op(id));
    let test = ConditionOp::cast(terminator(op, 0)?).ok_or_else(|| op.error("has no condition"))?;
    let (first, results) = (op.operands().to_vec(), test.args().to_vec());
    let (test, condition) = (test.id(), test.condition());

    let before = inline(at, id, 0, exit)?;
    jump(at, before, &first)?;
    if let Some(latch) = redirect_yields(at, id, 1, before)? {
        annotate(at, id, latch)?;
    }
    let after = inline(at, id, 1, exit)?;
    at.set_insertion_point(InsertPoint::Before(test));
    CondBranchOp::build(ctx, condition, &results, &[]).successors(&[after, exit]).create(at)?;
    at.erase_op(test).map(|()| results)
}

/// An op that runs one of its regions once.
fn choice(at: &mut Rewriter<'_, '_>, id: OpId, exit: BlockId) -> Result<Vec<Value>> {
    let (ctx, types) = (at.context(), at.op(id).result_types().to_vec());
    let results = types.iter().map(|&ty| at.add_argument(exit, ty)).collect();
    let mut arms = Vec::new();
    for region in 0..at.op(id).region_count() {
        redirect_yields(at, id, region, exit)?;
        arms.push(inline(at, id, region, exit)?);
    }
    let op = at.op(id);
    if let Some(condition) = IfOp::cast(op).map(IfOp::condition) {
        CondBranchOp::build(ctx, condition, &[], &[]).successors(&arms).create(at)?;
    } else if let Some(switch) = IndexSwitchOp::cast(op).filter(|_| arms.len() > 1) {
        let (index, cases) = (switch.arg(), switch.cases()?);
        let (count, segments) = (Dim::new(cases.len() as i64), vec![0; cases.len()]);
        let cases = ctx.dense_elements(ctx.vector_type(&[count], Type::I64)?, cases)?;
        let flag = IndexCastOp::build(ctx, index).result_types(&[Type::I64]).value(at)?;
        let switch = SwitchOp::build(ctx, flag, &[], &[], &segments);
        switch.set(SwitchOp::CASE_VALUES, cases).successors(&arms).create(at)?;
    } else {
        jump(at, arms.first().copied().unwrap_or(exit), &[])?;
    }
    Ok(results)
}
